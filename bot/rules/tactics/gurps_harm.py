"""These functions work out what a GURPS attack does on average, by asking the rules about a few typical rolls."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from bot.rules.gurps.damage import Damage
from bot.rules.gurps.damage_notation import read_stored_damage
from bot.rules.gurps.explosions import explosion_of, felt_at, fragment_hits, kind_at
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.shields.base import Blow
from bot.rules.gurps.to_hit import ToHit, for_shots, hits_scored
from bot.rules.values.effects import Effects, Influence
from bot.rules.values.locations import Called, Location
from bot.rules.values.success import LEAST_SKILL, every_roll

_SPREAD_OF_A_DIE = 1.708
# Six rolls stand for all: each is so many standard deviations from the average, and has this weight.
_TYPICAL_ROLLS = ((-1.6, 0.13), (-0.65, 0.24), (0, 0.26), (0.65, 0.24), (1.45, 0.12), (2.6, 0.01))


class Odds(NamedTuple):
    """These are the odds of one attack."""

    to_hit: float
    lands: float  # in spite of the defence
    hits: float  # how many land on average, if any does


@lru_cache(maxsize=4096)
def level_of(
    skill: int, yards: int | None, shots: int, location: Called | None, is_hurried: bool, is_melee: bool
) -> int:
    """Give the level that an attack rolls against. `skill` includes whatever else is simply added to it."""
    to_hit = ToHit(skill=skill, yards=yards, rapid_fire=for_shots(shots), location=location)
    return (to_hit.in_a_hurry(is_melee=is_melee) if is_hurried else to_hit).level


@lru_cache(maxsize=4096)
def odds_at(level: int, shots: int, recoil: int, defence: int | None) -> Odds:
    if level < LEAST_SKILL:
        return Odds(0, 0, 0)
    to_hit = lands = hits = 0.0
    for check, chance in every_roll(level):
        if scored := hits_scored(check, None, shots, recoil):
            to_hit += chance
            avoided = [(0, 1.0)]
            if defence is not None and not check.critical:
                avoided = [(roll.dodges(scored), its_chance) for roll, its_chance in every_roll(defence)]
            lands += chance * sum(its_chance for dodged, its_chance in avoided if dodged < scored)
            hits += chance * sum(its_chance * (scored - dodged) for dodged, its_chance in avoided)
    return Odds(to_hit, lands, hits / lands)


class Harm(NamedTuple):
    """This is what one hit does to a unit on average, whatever state its pools are in."""

    # For each pool while it is the outermost that is up: the wear on it, and the injury from what gets through.
    # It is None for a pool that the damage passes by.
    on_pools: tuple[tuple[float, float] | None, ...]
    injury: float  # once no pool is up

    def share(self, hits: float, points: Sequence[int], life: float) -> float:
        """Give the share that these hits take of a unit with these points in its pools and this much life left.

        It can be worn down pool by pool, or hurt through them, and the quicker way counts. A pool's last few points
        still take a whole hit to wear away, so they count as that much.
        """
        worn = hurt = 0.0
        whole = life + sum(points)
        for left, on_it in zip(points, self.on_pools, strict=True):
            if left and on_it and hits > 0:
                wear, injury = on_it
                taken = min(hits, ceil(left / wear)) if wear else hits
                worn += taken * wear
                whole += max(0, taken * wear - left)
                hurt += taken * injury
                hits -= taken
        hurt += hits * self.injury
        return min(1, max(hurt / life, (worn + hurt) / whole))


class Exposure(NamedTuple):
    """This says how a hit meets its target."""

    facing: str
    location: Location | None = None
    is_halved: bool = False
    yards_from_a_blast: int = 0
    dr: int = 0  # that effects add
    screens_down: bool = False


def harm_to(unit: GurpsUnit, damage: Damage, exposure: Exposure) -> Harm:
    pools = [pool.worn_to(1, 1) for pool in unit.pools]
    wears, leaks, injury, meets = [0.0] * len(pools), [0.0] * len(pools), 0.0, set()
    for blow, weight in _typical_blows(damage, exposure):
        injury += weight * unit.hp_lost_to(blow)
        through = blow.points
        for place, pool in enumerate(pools):
            if pool.lets_by(blow):
                continue
            meets.add(place)
            wears[place] += weight * pool.wear(blow)
            through = pool.take(blow)[1].through
            if through and not any(inner.gauges() and not inner.lets_by(blow) for inner in pools[place + 1 :]):
                leaks[place] += weight * unit.hp_lost_to(blow._replace(points=through))
    on_pools = tuple((wears[place], leaks[place]) if place in meets else None for place in range(len(pools)))
    return Harm(on_pools, injury)


def _typical_blows(damage: Damage, exposure: Exposure) -> list[tuple[Blow, float]]:
    effects = Effects(dr=exposure.dr, screens_down=exposure.screens_down)
    influences = (Influence(name="", effects=effects, source="zone"),) if effects else ()
    yards = Fraction(exposure.yards_from_a_blast)
    blows = []
    for part in damage.parts:
        for deviations, weight in _TYPICAL_ROLLS:
            pips = round(3.5 * part.dice + deviations * _SPREAD_OF_A_DIE * sqrt(part.dice))
            rolled = part.total(max(part.dice, min(pips, 6 * part.dice))) // (2 if exposure.is_halved else 1)
            if points := felt_at(yards, part, rolled):
                blow = Blow(points, kind_at(yards, part), exposure.facing, False, (), exposure.location, influences)
                blows.append((blow, weight))
    return blows


@lru_cache(maxsize=1024)
def fragments_at(damage: str, yards: int, size: int) -> tuple[str, float]:
    """Give the damage of an explosion's fragments, and how many of them hit a unit at this distance on average."""
    explosion = explosion_of(read_stored_damage(damage))
    skill = explosion.fragments_skill(Fraction(yards), size)
    if explosion.fragments is None or (yards and skill is None):
        return "", 0
    hits = 1 if skill is None else sum(chance * fragment_hits(check) for check, chance in every_roll(skill))
    return str(explosion.fragments), hits


@lru_cache(maxsize=256)
def blast_radius(damage: str) -> float:
    return float(explosion_of(read_stored_damage(damage)).reach)

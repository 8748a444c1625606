"""A GURPS attack on the console: how it can be aimed, and what it is likely to do."""

from fractions import Fraction
from itertools import islice

from bot.rules import actions
from bot.rules.aiming import Aim, Band, Forecast, Outcome, Sights
from bot.rules.encounter.state import Header
from bot.rules.gurps.explosions import explodes, explosion_of, fragments_in
from bot.rules.gurps.facings import read_facing
from bot.rules.gurps.firing import shot_of
from bot.rules.gurps.locations import CALLS, SECTIONS, TO_HIT
from bot.rules.gurps.moves.hits import damage_of
from bot.rules.gurps.notation import read_stored_damage
from bot.rules.gurps.reach import Reach
from bot.rules.gurps.shields.base import Blow
from bot.rules.gurps.success import chance_of_success, every_roll
from bot.rules.gurps.to_hit import for_range, range_bands
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.identity import Weapon

ATTACK_OPTIONS = ("modifier", "skill", "shots", "rolled", "wounding")

_BANDS = 22  # which with a weapon's own two fit one menu


def aims(attacker: GurpsUnit, weapon: Weapon, target: GurpsUnit) -> dict[Aim, str]:
    facings = target.shield.facing_names
    return dict.fromkeys([Aim(facing=facing) for facing in facings] if len(facings) > 1 else [Aim()], weapon.damage)


def sights(weapon: Weapon, target: GurpsUnit | None) -> Sights:
    damage, is_a_vessel = read_stored_damage(weapon.damage), target and target.armor.has_sections
    calls = [call for call in CALLS if target is None or (call in SECTIONS) == is_a_vessel]
    return Sights(
        bands=_bands(weapon.reach),
        locations={} if damage.location else {call: TO_HIT.get(call, 0) for call in calls if call != "torso"},
        accuracy=weapon.accuracy,
        explodes=explodes(damage),
        has_fragments=explodes(damage) and bool(fragments_in(damage)),
    )


def _bands(reach: Reach | None) -> list[Band]:
    edges = set(map(Fraction, islice(range_bands(), _BANDS)))
    if reach:
        edges = {edge for edge in (*edges, reach.half, reach.most) if edge and edge <= reach.most}
    return [Band(edge, for_range(edge), bool(reach and reach.halves(edge))) for edge in sorted(edges)]


def forecast(header: Header, attack: actions.Attack, attacker: GurpsUnit, target: GurpsUnit | None) -> Forecast | None:
    damage = damage_of(attack, 1)
    shot = shot_of(attacker, attack, target.size if target else 0, damage.location)
    level, share = shot.to_hit.level, 2 if shot.halved else 1
    to_hit = chance_of_success(level)
    hits = sum(chance * check.hits(shot.shots, attack.recoil) for check, chance in every_roll(level)) / to_hit
    parts = list(damage.parts)
    average, best = [part.average // share for part in parts], [part.most // share for part in parts]
    if attack.blast and (fragments := explosion_of(damage).fragments):  # one is sure to hit
        parts, average, best = [*parts, fragments], [*average, fragments.average], [*best, fragments.most]
    if target is None:
        return Forecast(to_hit, Outcome(sum(average)), hits=hits, roll=shot.to_hit)

    facing, called = (
        read_facing(attack.facing, target.shield.facing_names),
        target.place_struck(damage.location, attack.facing),
    )
    location = None if called == "random" else called

    def outcome(rolls: list[int]) -> Outcome:
        struck = target
        for part, points in zip(parts, rolls, strict=True):
            struck, _ = struck.take(Blow(points, part, facing, attack.bypass, location=location), attack.wounding)
        return Outcome(sum(rolls), struck.condition())

    dodge = 0 if attack.blast else target.chance_to_dodge
    return Forecast(to_hit, outcome(average), outcome(best), target.condition(), hits, dodge, shot.to_hit)

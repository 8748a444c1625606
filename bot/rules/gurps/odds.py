"""The odds of a GURPS attack: what one hit does, and how many bring the shield down."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from bot.rules.gurps.attrition import Attrition, attacks_until_down, hits_until_down
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.explosions import felt_at, kind_at
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.shields.base import Blow
from bot.rules.values import limits
from bot.rules.values.effects import total
from bot.rules.values.locations import BY_ROLL, Location
from bot.rules.values.status import FINE
from bot.rules.values.success import every_roll


class Odds(NamedTuple):
    through: float  # the chance that the next hit gets any damage past the shield and its layers
    injures: float  # the chance that it gets past the armor too
    mean_injury: float
    attrition: Attrition | None  # None where there is no shield to bring down
    recovers: bool


def damage_chances(damage: Damage) -> dict[int, float]:
    limits.ODDS_DICE.check(damage.dice)
    pips = np.ones(1)
    for _ in range(damage.dice):
        pips = np.convolve(pips, np.full(6, 1 / 6))
    chances: dict[int, float] = defaultdict(float)
    for thrown, chance in enumerate(pips.tolist(), damage.dice):
        chances[damage.total(thrown)] += chance
    return chances


class Exposure(NamedTuple):
    """Where the unit is in relation to the damage: the side struck, its distance from a blast, and half range."""

    side: str | None = None  # as it was typed
    distance: Fraction | None = None
    halved: bool = False
    near_misses: float = 0  # the share of the hits that strike the torso, and not where they were aimed


def _location_chances(unit: GurpsUnit, damage: Damage, side: str, near_misses: float) -> dict[Location | None, float]:
    called = unit.place_struck(damage.location, side)
    if called != "random":
        return {called: 1 - near_misses, "torso": near_misses} if near_misses else {called: 1}
    chances: dict[Location | None, float] = defaultdict(float)
    for check, chance in every_roll(0):
        chances[BY_ROLL[check.total]] += chance
    return chances


def outcomes(unit: GurpsUnit, damage: Damage, facing: str, exposure: Exposure) -> Iterator[tuple[list[Blow], float]]:
    """Yield each way that one hit can fall: its blows, of which linked damage has several, and its chance."""
    distance, acting = exposure.distance or Fraction(0), unit.influences()
    rolls = [damage_chances(part).items() for part in damage.parts]
    locations = _location_chances(unit, damage, exposure.side or facing, exposure.near_misses)
    limits.ODDS_WAYS.check(len(locations) * prod(map(len, rolls)))
    kinds = [kind_at(distance, part) for part in damage.parts]
    for (location, its_chance), thrown in product(locations.items(), product(*rolls)):
        rolled = (points // (2 if exposure.halved else 1) for points, _ in thrown)
        felt = (felt_at(distance, part, points) for part, points in zip(damage.parts, rolled, strict=True))
        blows = [
            Blow(points, kind, facing, location=location, influences=acting)
            for points, kind in zip(felt, kinds, strict=True)
        ]
        yield [blow for blow in blows if blow.points or not distance], its_chance * prod(chance for _, chance in thrown)


def odds(
    unit: GurpsUnit,
    damage: Damage,
    facing: str,
    per_round: int | None = None,
    exposure: Exposure | None = None,
    hits_an_attack: dict[int, float] | None = None,
) -> Odds:
    """Work out the odds of one hit on the unit. With `hits_an_attack`, the attrition counts attacks, not hits."""
    shield, acting = unit.shield, unit.influences()
    bare = unit.but(ht=None, status=FINE)  # HT rolls play no part, and would slow each try
    through = injures = injury = 0.0
    wear: dict[int, float] = defaultdict(float)
    for blows, chance in outcomes(unit, damage, facing, exposure or Exposure()):
        struck, wounds = bare, []
        for blow in blows:
            struck, wound = struck.take(blow)
            wounds.append(wound)
        through += chance * any(wound.through for wound in wounds)
        injures += chance * any(wound.injury for wound in wounds)
        injury += chance * sum(wound.injury for wound in wounds)
        wear[sum(shield.wear(blow) for blow in blows if not shield.lets_by(blow))] += chance
    endurance = shield.endurance(facing)
    if total(acting, "no_recharge"):
        endurance = endurance._replace(regain=0)
    attrition = None
    if endurance.full and hits_an_attack:
        attrition = attacks_until_down(wear, hits_an_attack, endurance, per_round)
    elif endurance.full:
        attrition = hits_until_down(wear, endurance, per_round)
    return Odds(through, injures, injury, attrition, recovers=bool(endurance.regain))

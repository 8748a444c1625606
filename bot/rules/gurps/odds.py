"""The odds of a GURPS attack: what one hit does, and how many bring the shield down."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from bot.rules import limits
from bot.rules.gurps.attrition import Attrition, hits_until_down
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.shields.base import Blow
from bot.rules.gurps.unit import GurpsUnit


class Odds(NamedTuple):
    through: float  # the chance that the next hit gets any damage past the shield
    injures: float  # and past the armor
    mean_injury: float
    attrition: Attrition | None  # None where there is no shield to bring down
    recovers: bool


def damage_chances(damage: Damage) -> dict[int, float]:
    limits.ODDS_DICE.check(damage.dice)
    pips = np.ones(1)
    for _ in range(damage.dice):
        pips = np.convolve(pips, np.full(6, 1 / 6))
    chances: dict[int, float] = defaultdict(float)
    for total, chance in enumerate(pips.tolist(), damage.dice):
        chances[damage.total(total)] += chance
    return chances


def odds(unit: GurpsUnit, damage: Damage, facing: str, per_round: int | None = None) -> Odds:
    shield = unit.shield
    through = injures = injury = 0.0
    wear: dict[int, float] = defaultdict(float)
    for points, chance in damage_chances(damage).items():
        blow = Blow(points, damage, facing)
        wound = unit.take(blow)[1]
        through += chance * (wound.screen.through > 0)
        injures += chance * (wound.injury > 0)
        injury += chance * wound.injury
        wear[0 if wound.screen.passed else shield.wear(blow)] += chance
    endurance = shield.endurance(facing)
    attrition = hits_until_down(wear, endurance, per_round) if endurance.full else None
    return Odds(through, injures, injury, attrition, recovers=bool(endurance.regain))

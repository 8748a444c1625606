"""3d6 against a skill, and what rapid fire and dodging make of the margin."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from bot.rules.values.dice import FACES, Dice, entered_or
from bot.rules.values.model import Frozen
from bot.rules.values.refusal import Refusal

DICE_A_CHECK = 3
LEAST_SKILL = 3  # an attack at a lower skill may not be rolled

_WAYS_TO_ROLL = Counter(map(sum, product(FACES, repeat=DICE_A_CHECK)))


class Check(Frozen):
    skill: int
    total: int
    dice: tuple[int, ...] = ()
    entered: bool = False

    @property
    def margin(self) -> int:
        return self.skill - self.total

    @property
    def success(self) -> bool:
        return self.total <= 4 or self.total <= min(self.skill, 16)

    @property
    def critical(self) -> bool:
        if self.success:
            return self.total <= 4 or (self.total <= 6 and self.margin >= 10)
        return self.total == 18 or (self.total == 17 and self.skill <= 15) or self.margin <= -10

    @property
    def fails_by_one(self) -> bool:
        """Whether it fails by just 1. A 17 or an 18 does not count, since those fail at any skill."""
        return self.margin == -1 and not self.success and self.total <= 16

    def hits(self, shots: int, recoil: int) -> int:
        return min(shots, 1 + max(0, self.margin) // recoil) if self.success else 0

    def dodges(self, hits: int) -> int:
        if not self.success:
            return 0
        return hits if self.critical else min(hits, 1 + self.margin)


@lru_cache(maxsize=64)
def every_roll(skill: int) -> Sequence[tuple[Check, float]]:
    """A check for each total that 3d6 can roll, with its chance."""
    return [(Check(skill=skill, total=total), ways / _WAYS_TO_ROLL.total()) for total, ways in _WAYS_TO_ROLL.items()]


@lru_cache(maxsize=64)
def chance_of_success(skill: int) -> float:
    return sum(chance for check, chance in every_roll(skill) if check.success)


def roll_against(skill: int, dice: Dice, rolled: tuple[int, ...] = ()) -> Check:
    if len(rolled) == 1:
        if not 3 <= rolled[0] <= 18:
            raise Refusal("bad_total", total=rolled[0])
        return Check(skill=skill, total=rolled[0], entered=True)
    with entered_or(dice, rolled) as cup:
        faces = cup.roll(DICE_A_CHECK)
    return Check(skill=skill, total=sum(faces), dice=faces, entered=bool(rolled))

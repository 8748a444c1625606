"""What an attack needs besides a weapon and a target, and what it is likely to do."""

from typing import NamedTuple

from bot.rules.condition import Condition
from bot.rules.model import Exact, Frozen


class Aim(Frozen):
    """The facing that it strikes, or its range, where the game asks for one."""

    facing: str | None = None
    range: Exact | None = None

    def covers(self, other: "Aim") -> bool:
        """A range stands for the whole band that ends there."""
        return self.facing == other.facing and (self.range or 0) >= (other.range or 0)


class Outcome(NamedTuple):
    damage: float
    after: Condition | None = None  # the target, where that can be worked out and seen


class Forecast(NamedTuple):
    to_hit: float
    average: Outcome  # of one hit
    best: Outcome | None = None
    before: Condition | None = None  # None where the target's figures are hidden
    hits: float = 1  # on average, when it does hit
    dodge: float = 0

"""What an attack needs besides a weapon and a target, and what it is likely to do."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.rules.condition import Condition
from bot.rules.gurps.to_hit import ToHit
from bot.rules.identity import Ref
from bot.rules.model import Exact, Frozen, Sparse
from bot.rules.thrust.arcs import read_arcs


class Aim(Frozen):
    """The facing that it strikes, or its range and arcs, where the game asks for one."""

    facing: str | None = None
    range: Exact | None = None
    arc: Sparse[str | None] = None

    def covers(self, other: "Aim") -> bool:
        """A range stands for the whole band that ends there, and none for any."""
        if self.arc and not (other.arc and set(read_arcs(other.arc)) <= set(read_arcs(self.arc))):
            return False
        return self.facing == other.facing and (self.range is None or self.range >= (other.range or 0))

    def without(self, other: "Aim | None") -> "Aim":
        """Less the figures that the other has."""
        return self.but(**dict.fromkeys(other.given())) if other else self


class Band(NamedTuple):
    edge: Fraction  # the far one
    to_hit: int
    halves: bool


class Sights(NamedTuple):
    """What an attack can be refined by, with what each adds to the roll."""

    bands: Sequence[Band] = ()
    locations: Mapping[str, int] = {}
    accuracy: int = 0
    explodes: bool = False
    has_fragments: bool = False
    systems: Sequence[str] = ()  # that a needle can be aimed at


class Reaches(NamedTuple):
    """Around one unit on the map."""

    sides: Sequence[str]  # its arcs or facings, clockwise from the bow
    ranges: Sequence[float]  # in the map's units


class Defender(NamedTuple):
    """Guns of one kind that can fire in point defence."""

    unit: Ref
    gun: str
    ready: int
    usually: int  # how many fire unless others are chosen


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
    roll: ToHit | None = None
    salvo: str = ""  # where the ship's systems decide it
    pds: int = 0  # that it allows for, where the attack would wait for point defence

"""The fine aim that an attack can be given, and what the attack is likely to do."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.rules.base_unit import Defence
from bot.rules.gurps.to_hit import ToHit
from bot.rules.values.effects import Influences
from bot.rules.values.gauges import Condition


class Band(NamedTuple):
    """A GURPS range band."""

    edge: Fraction  # the far one
    to_hit: int
    halves: bool


class AimOptions(NamedTuple):
    """The ranges, locations and systems that an attack can be aimed at, with what each adds to the roll."""

    bands: Sequence[Band] = ()
    locations: Mapping[str, int] = {}
    accuracy: int = 0
    explodes: bool = False
    has_fragments: bool = False
    systems: Sequence[str] = ()  # that a needle can be aimed at


class Reaches(NamedTuple):
    """The lines and the rings that the map draws around a unit."""

    sides: Sequence[str]  # its arcs or facings, clockwise from the bow
    ranges: Sequence[float]  # in the map's units


class Circumstances(NamedTuple):
    """These are the conditions and zones that act on the two ends of an attack, as far as the viewer knows of them."""

    on_the_attacker: Influences
    on_the_target: Influences


class LikelyHit(NamedTuple):
    damage: float
    after: Condition | None = None  # the target, where that can be worked out and seen


class Matchup(NamedTuple):
    """This says what a weapon does to the first of a target's bars that is up."""

    bar: str
    times: Fraction | None  # what its kind of damage costs that bar, as a multiple of the usual. None if it passes
    cost: int  # of an average hit


class Forecast(NamedTuple):
    """The odds of one attack, as the console shows them."""

    to_hit: float
    average: LikelyHit  # of one hit
    best: LikelyHit | None = None
    before: Condition | None = None  # None where the target's figures are hidden
    hits: float = 1  # on average, when it does hit
    dodge: float = 0
    roll: ToHit | None = None
    salvo: str = ""  # where the ship's systems decide it
    pds: int = 0  # how many of the target's PDS it allows for
    near_miss: float = 0  # the part of `to_hit` that misses the called location, and hits the torso
    defence: Defence = "dodge"  # the target's best, which `dodge` is the chance of
    influences: Influences = ()  # those that it allows for on the target's defences, armor and screens
    amp: int = 0  # of the points of `average` and `best`
    matchup: Matchup | None = None  # only against a target that has layers or weaknesses

    @property
    def cost_of_an_attack(self) -> float:
        """Give what the attack takes from the bar that is up, on average, before any defence."""
        return self.to_hit * self.hits * self.matchup.cost if self.matchup else 0

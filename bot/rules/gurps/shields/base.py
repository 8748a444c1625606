"""What every kind of shield can be asked. What only some can do is in `capabilities.py`."""

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple, Self

from bot.rules.condition import Gauge, Idle
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.facings import FACINGS, Facings, check_side
from bot.rules.gurps.injury import Body
from bot.rules.gurps.locations import Location
from bot.rules.gurps.shields.power import Budget
from bot.rules.gurps.shields.terms import NoTerms, Terms
from bot.rules.gurps.shields.variants import Variant
from bot.rules.gurps.shields.weakness import Weakness
from bot.rules.model import Count, Exact, Frozen, Positive
from bot.rules.refusal import Refusal

Passed = Literal["no screen", "bypass", "lowered", "dropped", "burned out", "empty", "variant"]


class Blow(NamedTuple):
    """One hit, with its damage already rolled."""

    points: int
    damage: Damage
    facing: str
    bypass: bool = False
    dice: tuple[int, ...] = ()
    location: Location | None = None


class Absorbed(Frozen):
    """The working of one blow against a shield."""

    through: int
    passed: Passed | None = None
    dr: int = 0  # as it counted against this blow
    cost: int = 0
    terms: Terms = NoTerms()


class Endurance(NamedTuple):
    """How much more wear a facing can take, and what a tick gives back while it is under fire."""

    left: int
    full: int
    regain: int = 0
    slack: int = 0  # a tick that comes this close to full makes it full
    bleed: int = 0  # lost at each tick while above full


class ShieldEdit(Frozen):
    """None leaves a figure alone, and 0 clears an optional one."""

    points: Count | None = None
    dr: Positive | None = None
    facings: Facings | None = None
    levels: Positive | None = None
    toughness: Count | None = None
    pool: Count | None = None
    power: Exact | None = None
    spare_power: Exact | None = None
    delay: Count | None = None
    rate: Count | None = None
    overflow: bool | None = None
    variants: tuple[Variant, ...] | None = None
    divisors_wear: bool | None = None
    weakness: Weakness | None = None


class Shield(Frozen):
    """The defaults are those of no shield at all, so a kind that holds points overrides nearly all of them."""

    default_body: ClassVar[Body] = "living"
    editable: ClassVar[tuple[str, ...]] = ()

    @property
    def facing_names(self) -> tuple[str, ...]:
        """The facings that a hit must choose between."""
        return FACINGS[1]

    @property
    def has_standing_order(self) -> bool:
        return False

    @property
    def budget(self) -> Budget | None:
        """None where power is not counted."""
        return None

    @abstractmethod
    def gauges(self) -> tuple[Gauge, ...]: ...

    @abstractmethod
    def passes(self, blow: Blow) -> Passed | None:
        """Why the blow goes by untouched, if it does."""

    def take(self, blow: Blow) -> tuple[Self, Absorbed]:
        if passed := self.passes(blow):
            return self, Absorbed(through=blow.points, passed=passed)
        return self.absorb(blow)

    def absorb(self, blow: Blow) -> tuple[Self, Absorbed]:
        """Take a blow that does not pass."""
        return self, Absorbed(through=blow.points)

    def wear(self, blow: Blow) -> int:
        """What a blow that does not pass takes from `endurance`."""
        return 0

    def endurance(self, facing: str) -> Endurance:
        return Endurance(0, 0)

    def steady_for(self, ticks: int) -> int:
        """How many of the coming ticks are so alike that `ticked` can pass them in one go."""
        return ticks

    def ticked(self, times: int = 1) -> Self:
        return self

    def idle_order(self, earlier: "Shield") -> Idle | None:
        """Why the standing order that it had `earlier` gave nothing at its last tick, if it did not."""
        return None

    def refreshed(self) -> Self:
        """As new."""
        return self

    def restored(self, points: int | None, facing: str | None) -> Self:
        check_side(facing)
        return self

    def switched(self, up: bool, facing: str | None) -> Self:
        raise Refusal("no_screen")

    def edited(self, edit: ShieldEdit, facing: str | None) -> Self:
        return self

    if not TYPE_CHECKING:
        # These were released on every kind. Hidden from mypy, they leave new code to ask for the capability.

        def forecast(self) -> tuple[int, int]:
            raise Refusal("no_screen")

        def donors_to(self, facing: str) -> dict[str, int]:
            return {}

        def reinforced_at(self, typed: str) -> Self:
            raise Refusal("cannot_shift")

"""What every kind of shield can do, and the transfers that only some kinds can make."""

from abc import abstractmethod
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, final

from typing_extensions import TypedDict  # pydantic cannot use the standard one before Python 3.12

from bot.rules.gurps.damage import Damage
from bot.rules.gurps.facings import FACINGS, Facings, check_side
from bot.rules.gurps.injury import Body
from bot.rules.gurps.shields.power import Budget
from bot.rules.gurps.shields.variants import Variant, Weakness, read_variants, read_weakness
from bot.rules.values.effects import Influences, total
from bot.rules.values.fields import Measure, OneOf, Text, Whole, YesOrNo
from bot.rules.values.gauges import Gauge, Idle
from bot.rules.values.locations import Location
from bot.rules.values.model import Count, Exact, Frozen, Positive
from bot.rules.values.refusal import Refusal


@final
class PoweredTerms(TypedDict):
    toughness: int
    full_dr: int


@final
class VideoGameTerms(TypedDict):
    multiplier: str
    lost: int  # the excess over what emptied it


@final
class SemiAblativeTerms(TypedDict):
    full_dr: int
    wear: int
    carried: int  # from earlier blows


@final
class NoTerms(TypedDict):
    """The terms of a blow that passed the shield untouched, which has no working."""


Terms = PoweredTerms | VideoGameTerms | SemiAblativeTerms | NoTerms


Passed = Literal["no screen", "bypass", "lowered", "dropped", "burned out", "empty", "variant", "screens down"]


class Blow(NamedTuple):
    """One hit, with its damage already rolled."""

    points: int
    damage: Damage
    facing: str
    bypass: bool = False
    dice: tuple[int, ...] = ()
    location: Location | None = None
    influences: Influences = ()  # those on the unit that it strikes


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
    """New figures for a GURPS shield. A figure that is None is left alone."""

    points: Annotated[Count | None, Whole("Points now, or Energy Levels gained", least=0)] = None
    dr: Annotated[Positive | None, Whole("The screen's DR")] = None
    facings: Annotated[Facings | None, OneOf("How many facings (1)")] = None
    levels: Annotated[Positive | None, Whole("Energy Levels (8)")] = None
    toughness: Annotated[Count | None, Whole("Damage that costs nothing; 0 goes back to half the DR", clears=True)] = (
        None
    )
    pool: Annotated[Count | None, Whole("Points in each facing; 0 goes back to the rule", clears=True)] = None
    power: Annotated[Exact | None, Measure("Power draw in MW", clears=True)] = None
    spare_power: Annotated[Exact | None, Measure("Most MW that can be diverted", clears=True)] = None
    delay: Annotated[Count | None, Whole("Quiet turns before it recovers (2)", least=0)] = None
    rate: Annotated[Count | None, Whole("Percent regained a turn (10)")] = None
    overflow: Annotated[bool | None, YesOrNo("Excess damage passes; no delay")] = None
    variants: Annotated[tuple[Variant, ...] | None, Text("Such as velocity, adjustable", read_variants)] = None
    divisors_wear: Annotated[bool | None, YesOrNo("Armor divisors wear a semi-ablative screen faster")] = None
    weakness: Annotated[Weakness | None, Text("Such as burn x2, pi x0.5", read_weakness)] = None


class Shield(Frozen):
    """The base of every shield. Its defaults are those of no shield, so a real one overrides most of them."""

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
        """This turn's spare power, or None if power is not counted."""
        return None

    @abstractmethod
    def gauges(self) -> tuple[Gauge, ...]: ...

    @abstractmethod
    def passes(self, blow: Blow) -> Passed | None:
        """Why the blow goes by untouched, if it does."""

    def lets_by(self, blow: Blow) -> Passed | None:
        """Say why the blow goes by untouched, if it does, whether that is the shield's doing or an effect's."""
        return self.passes(blow) or ("screens down" if total(blow.influences, "screens_down") else None)

    def take(self, blow: Blow) -> tuple[Self, Absorbed]:
        if passed := self.lets_by(blow):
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

    def stalled(self, times: int) -> Self:
        """Give the shield after ticks at which it may regain no points. All else about it runs on."""
        return self

    def idle_order(self, earlier: "Shield") -> Idle | None:
        """Why the standing order that it had `earlier` gave nothing at its last tick, if it did not."""
        return None

    def refreshed(self) -> Self:
        """The shield as it was when new."""
        return self

    def restored(self, points: int | None, facing: str | None) -> Self:
        check_side(facing)
        return self

    def switched(self, up: bool, facing: str | None) -> Self:
        raise Refusal("no_screen")

    def edited(self, edit: ShieldEdit, facing: str | None) -> Self:
        return self

    def figures(self) -> dict[str, Any]:
        """What it is built to, as the fields of a `ShieldEdit`. The points that it has left are not among them."""
        return {option: getattr(self, self._field_for(option)) for option in self.editable if option != "points"}

    def _field_for(self, option: str) -> str:
        return option

    def worn_to(self, left: int, out_of: int) -> Self:
        """The shield with this share of its points."""
        return self


class Unshielded(Shield):
    kind: Literal["unshielded"] = "unshielded"

    def gauges(self) -> tuple[Gauge, ...]:
        return ()

    def passes(self, blow: Blow) -> Passed:
        return "no screen"


class Transfer(NamedTuple):
    donor: str
    receiver: str
    amount: int


class Transfers(Shield):
    """A shield that moves points between its facings, on a skill roll."""

    @property
    @abstractmethod
    def transfers_without_a_roll(self) -> bool: ...

    @abstractmethod
    def donors_to(self, facing: str) -> dict[str, int]:
        """The facings that could give this one points now, and how many each."""

    @abstractmethod
    def plan_transfer(self, to: str, source: str | None, amount: int | None) -> Transfer:
        """The transfer that was asked for, if it is allowed. Nothing is rolled or spent yet."""

    @abstractmethod
    def after_transfer(self, transfer: Transfer, *, success: bool) -> Self: ...

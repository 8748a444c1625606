"""What every kind of shield can do, and the transfers that only some kinds can make."""

from abc import abstractmethod
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, final

from typing_extensions import TypedDict  # pydantic cannot use the standard one before Python 3.12

from bot.rules.gurps.damage import Damage
from bot.rules.gurps.facings import FACINGS, Facings, check_side
from bot.rules.gurps.injury import Body
from bot.rules.gurps.shields.power import Budget
from bot.rules.gurps.shields.variants import VariantOrTrait, read_variants
from bot.rules.gurps.weakness import Weakness, read_weakness
from bot.rules.values.effects import Influences, total
from bot.rules.values.fields import Measure, OneOf, Text, Whole, YesOrNo
from bot.rules.values.gauges import Gauge, Idle
from bot.rules.values.locations import Location
from bot.rules.values.model import Count, Exact, Frozen, IfGiven, Positive, Sparse
from bot.rules.values.names import read_label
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


Passed = Literal[
    "no screen", "bypass", "lowered", "dropped", "burned out", "empty", "variant", "weakness", "screens down",
]  # fmt: skip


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
    rate: Annotated[Count | None, Whole("Percent regained a turn (10); 0 for none", least=0)] = None
    overflow: Annotated[bool | None, YesOrNo("Excess damage passes; no delay")] = None
    variants: Annotated[tuple[VariantOrTrait, ...] | None, Text(
        "Such as velocity, adjustable, adaptive, amp 25, nova 4d burn ex", read_variants
    )] = None  # fmt: skip
    divisors_wear: Annotated[bool | None, YesOrNo("Armor divisors wear a semi-ablative screen faster")] = None
    weakness: Annotated[Weakness | None, Text("Such as burn x2, pi x0.5, ion passes", read_weakness)] = None
    model: Annotated[IfGiven[str], Text("What it is called as a spare or as loot", read_label, clears=True)] = None


class Shield(Frozen):
    """The base of every shield. Its defaults are those of no shield, so a real one overrides most of them."""

    default_body: ClassVar[Body] = "living"
    editable: ClassVar[tuple[str, ...]] = ()

    model: Sparse[str] = ""  # the name that it has as a spare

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

    @property
    def adapts(self) -> bool:
        """Say whether a hit can change what the next one costs."""
        return False

    @property
    def wear_key(self) -> object:
        """Give a key that stays the same for as long as each blow would cost the full shield the same."""
        return self.model

    @property
    def nova(self) -> str | None:
        """Give the damage of the shield's nova, if it has one."""
        return None

    @property
    def ready_nova(self) -> str | None:
        """Give the damage that would go off if a hit emptied the shield now, if any would."""
        return None

    @property
    def amp(self) -> int:
        """Give the points that the shield adds to an attack when it is full."""
        return 0

    @property
    def ready_amp(self) -> int:
        """Give the points that the shield would add to an attack now."""
        return 0

    def drained(self, points: int) -> Self:
        """Give the shield less what its amp has spent. That is no hit, so it restarts no delay and sets off no nova."""
        return self

    @property
    def kinds_known(self) -> tuple[str, ...]:
        """List the kinds of damage that its weaknesses name."""
        return ()

    @abstractmethod
    def gauges(self) -> tuple[Gauge, ...]: ...

    def gauge_on(self, facing: str) -> Gauge:
        """Give the bar that a blow on this facing wears. An unshielded unit has none, so do not ask for its."""
        gauges = self.gauges()
        return next((gauge for gauge in gauges if gauge.name == facing), gauges[0])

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

    def multiplier(self, blow: Blow) -> Fraction:
        """Give what the blow's kind of damage costs the shield, as a multiple of the usual."""
        return Fraction(1)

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

    def after_ticks(self, times: int, *, recharges: bool = True) -> Self:
        shield = self
        while times:
            # The last tick is taken alone, since it decides whether the screen is left dropped.
            leap = max(1, shield.steady_for(times - 1))
            shield = shield.ticked(leap) if recharges else shield.stalled(leap)
            times -= leap
        return shield

    def idle_order(self, earlier: "Shield") -> Idle | None:
        """Why the standing order that it had `earlier` gave nothing at its last tick, if it did not."""
        return None

    def refreshed(self) -> Self:
        """The shield as it was when new."""
        return self

    def just_put_on(self) -> Self:
        """Give the shield as it starts when it is swapped in during a fight, which is empty."""
        return self.refreshed().worn_to(0, 1)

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

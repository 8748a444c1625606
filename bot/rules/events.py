"""What happened, with the numbers of the working. These are stored: add fields, but never change one."""

from typing import Annotated, Literal

from pydantic import Field, WrapValidator

from bot.rules.actions import Overrides, Settings
from bot.rules.condition import Condition, Idle
from bot.rules.encounter.state import TurnOrder
from bot.rules.gurps.injury import Milestone
from bot.rules.gurps.shields.powered import RechargeOrder
from bot.rules.gurps.success import Check
from bot.rules.gurps.unit import Wound
from bot.rules.identity import Person, Ref, Weapon
from bot.rules.model import Exact, Frozen
from bot.rules.thrust.ship import Threshold
from bot.rules.thrust.weapons import Shot

# To the encounter


class Opened(Frozen):
    type: Literal["opened"] = "opened"
    title: str | None = None
    by_adding: bool = False  # a unit to a channel with no fight
    left_units_behind: bool = False
    order: TurnOrder | None = None


class Ended(Frozen):
    type: Literal["ended"] = "ended"


class Configured(Frozen):
    type: Literal["configured"] = "configured"
    settings: Settings


class TechShifted(Frozen):
    type: Literal["tech-shifted"] = "tech-shifted"


class TurnBegan(Frozen):
    type: Literal["turn"] = "turn"
    round: int
    up: Ref | None = None
    side: str | None = None  # where all of that unit's side is up with it


class Finished(Frozen):
    type: Literal["finished"] = "finished"
    person: Person
    units: tuple[Ref, ...] = ()  # theirs, which decide who may know


class TimedOut(Frozen):
    type: Literal["timed-out"] = "timed-out"
    passing: tuple[Person, ...]


class Amended(Frozen):
    type: Literal["amended"] = "amended"
    step: int
    void: bool
    options: tuple[str, ...] = ()  # their names alone, since a value could be a secret
    retold: bool = False  # the steps that it changed are now told with their new figures


# To a unit


# One that the rules have just made is taken as it is, and not built again gauge by gauge.
_Condition = Annotated[Condition, WrapValidator(lambda value, read: value if type(value) is Condition else read(value))]


class UnitEvent(Frozen):
    unit: Ref
    before: _Condition
    after: _Condition


class Joined(UnitEvent):
    type: Literal["joined"] = "joined"


class Left(UnitEvent):
    type: Literal["left"] = "left"


class Edited(UnitEvent):
    type: Literal["edited"] = "edited"
    options: tuple[str, ...]
    name_lost: str | None = None  # by an unseen unit, to a newcomer


class Corrected(UnitEvent):
    type: Literal["corrected"] = "corrected"
    hits_waiting: int | None = None  # told only if the attacks on it have changed


class Ticked(UnitEvent):
    type: Literal["ticked"] = "ticked"
    idle: Idle | None = None  # why its standing order gave nothing


class CaughtUp(UnitEvent):
    """The ticks that waited for an answer, and the hits that landed meanwhile, worked again after it."""

    type: Literal["caught-up"] = "caught-up"
    ticks: int
    hits: int
    milestones: tuple[Milestone, ...]
    idle: Idle | None


class CrewChanged(UnitEvent):
    type: Literal["crew"] = "crew"
    person: Person
    removed: bool


class Armed(UnitEvent):
    type: Literal["armed"] = "armed"
    weapon: Weapon
    removed: bool = False


class UnderFire(UnitEvent):
    """`weapon` and `damage` are None where the reader may not see the attacker's figures."""

    by: Ref | None = None
    weapon: str | None = None
    damage: str | None


class Struck(UnderFire):
    type: Literal["struck"] = "struck"
    shield: str  # its kind
    facing: str
    wounds: tuple[Wound, ...]
    can_shift: bool = False  # power to the facing that was hit
    entered: bool = False


class Fired(UnderFire):
    type: Literal["fired"] = "fired"
    screen: str
    range: Exact | None
    shots: tuple[Shot, ...]
    threshold: Threshold | None
    entered: bool = False
    threshold_entered: bool = False
    out_of_range: str | None = None  # the part of the salvo that did not fire
    overrides: Overrides | None = None


class Aimed(UnderFire):
    type: Literal["aimed"] = "aimed"
    check: Check | None
    shots: int | None
    hits: int
    facing: str
    attack: int | None  # its id, while it waits for an answer
    overrides: Overrides | None = None
    auto_rolled: bool = False  # its answer follows at once


class Dodged(UnitEvent):
    type: Literal["dodged"] = "dodged"
    check: Check | None
    dodged: int
    hits: int
    reeling: bool = False
    modifier: int = 0
    by: Ref | None = None  # whose attack it was, where that is not in the same step


class Shifted(UnitEvent):
    type: Literal["shifted"] = "shifted"
    check: Check | None
    donor: str
    receiver: str
    amount: int


class Reinforced(UnitEvent):
    type: Literal["reinforced"] = "reinforced"


class Recharged(UnitEvent):
    type: Literal["recharged"] = "recharged"
    order: RechargeOrder
    diverted: Exact
    mw_per_point: Exact | None
    yields: int
    dropped_for: int
    idle: Idle | None = None  # why a standing order gives nothing this turn


class OrderCancelled(UnitEvent):
    type: Literal["order-cancelled"] = "order-cancelled"


class Switched(UnitEvent):
    type: Literal["switched"] = "switched"
    up: bool


class Restored(UnitEvent):
    type: Literal["restored"] = "restored"


class Repaired(UnitEvent):
    type: Literal["repaired"] = "repaired"
    die: int | None = None
    needed: int | None = None
    entered: bool = False


# Every event is in one of these groups, by which the type check finds each place that must handle it.
OnTheEncounter = Opened | Ended | Configured | TechShifted | TurnBegan | Finished | TimedOut | Amended
Bookkeeping = Joined | Left | Edited | Corrected | Ticked | CaughtUp | CrewChanged | Armed | OrderCancelled
OnATarget = Struck | Fired | Aimed
WithWorking = OnATarget | Dodged | Shifted | Reinforced | Recharged | Switched | Restored | Repaired
OnAUnit = Bookkeeping | WithWorking
Event = Annotated[OnTheEncounter | OnAUnit, Field(discriminator="type")]

"""What happened, with the numbers of the working. These are stored: add fields, but never change one."""

from typing import Annotated, Literal

from pydantic import Field, WrapValidator

from bot.rules.actions import Overrides, Settings
from bot.rules.aiming import Aim
from bot.rules.condition import Condition, Idle
from bot.rules.encounter.state import Clock, TurnOrder
from bot.rules.gurps.injury import Milestone
from bot.rules.gurps.locations import Called
from bot.rules.gurps.shields.power import PowerUse
from bot.rules.gurps.shields.powered import RechargeOrder
from bot.rules.gurps.status import Reason, Ruled
from bot.rules.gurps.success import Check
from bot.rules.gurps.supplies import Supply
from bot.rules.gurps.to_hit import ToHit
from bot.rules.gurps.wounds import Wound
from bot.rules.identity import Person, Ref, Weapon
from bot.rules.map.courses import Course, Sealed
from bot.rules.map.geometry import Point
from bot.rules.map.position import Position
from bot.rules.model import Exact, Frozen, Sparse
from bot.rules.thrust.held import Held
from bot.rules.thrust.ship import Threshold
from bot.rules.thrust.systems import System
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
    drops_orders: Sparse[bool] = False  # any that were sealed


class TechShifted(Frozen):
    type: Literal["tech-shifted"] = "tech-shifted"


class TurnBegan(Frozen):
    type: Literal["turn"] = "turn"
    round: int
    up: Ref | None = None
    side: str | None = None  # where all of that unit's side is up with it
    by_way_of: tuple[Clock, ...] = ()  # the turns that were lost to a roll, for a replay


class Revealed(Frozen):
    """The sealed orders are opened. Each unit's move follows, and then its ordnance."""

    type: Literal["revealed"] = "revealed"
    round: int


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


class Supplied(UnitEvent):
    type: Literal["supplied"] = "supplied"
    supply: Supply
    removed: bool = False


class Reloaded(UnitEvent):
    type: Literal["reloaded"] = "reloaded"
    weapon: str
    shots: int


class ConditionSet(UnitEvent):
    type: Literal["condition"] = "condition"
    name: str
    rounds: int | None = None
    removed: bool = False


class Placed(UnitEvent):
    type: Literal["placed"] = "placed"
    position: Position | None


class Plotted(UnitEvent):
    type: Literal["plotted"] = "plotted"
    orders: Sealed | None  # None for anyone who may not read them
    position: Position | None = None  # from which they start
    followed: Ref | None = None
    overrules: Sparse[bool] = False  # orders that its author could not read


class Moved(UnitEvent):
    type: Literal["moved"] = "moved"
    course: Course
    position: Position
    followed: Ref | None = None
    lapsed: bool = False  # its order had become impossible, so it held course


class OrdnanceLaunched(UnitEvent):
    """At a point. The attacks on what it finds there come after all the launches."""

    type: Literal["ordnance-launched"] = "ordnance-launched"
    gun: str | None
    at: Point
    fate: Literal["found", "nothing there", "not fired", "too many"]  # of the units that the channel knows


class HtRoll(Frozen):
    reason: Reason
    modifier: int
    check: Check


class HtRolled(UnitEvent):
    type: Literal["ht-rolled"] = "ht-rolled"
    rolls: tuple[HtRoll, ...]


class UnderFire(UnitEvent):
    """`weapon` and `damage` are None where the reader may not see the attacker's figures."""

    by: Ref | None = None
    weapon: str | None = None
    damage: str | None
    measured: Sparse[Aim | None] = None  # what the map supplied


class Struck(UnderFire):
    type: Literal["struck"] = "struck"
    shield: str  # its kind
    facing: str
    wounds: tuple[Wound, ...]
    can_shift: bool = False  # power to the facing that was hit
    entered: bool = False
    follows: Sparse[bool] = False  # the event before it, as linked damage or as part of a blast
    halved: Sparse[bool] = False  # by its range
    location_dice: Sparse[tuple[int, ...]] = ()  # three for each hit


class Blasted(UnderFire):
    """A unit is at this distance from an explosion. Any hits follow: the blast's, and then the fragments'."""

    type: Literal["blasted"] = "blasted"
    distance: Exact
    dice: tuple[int, ...] = ()  # the one roll that serves all
    rolled: tuple[int, ...] = ()  # what it came to, for each linked damage and each explosion
    halved: bool = False
    entered: bool = False
    felt: int = 0  # here, in all
    fragment_checks: tuple[Check, ...] = ()
    fragments: int = 0  # that hit


class ShipFire(UnderFire):
    range: Exact | None
    out_of_range: str | None = None  # the part of a saved salvo that did not fire
    overrides: Overrides | None = None
    arc: Sparse[str | None] = None
    from_systems: Sparse[bool] = False  # and not from a saved weapon
    held: Sparse[Held] = {}  # those of them that did not fire


class Fired(ShipFire):
    type: Literal["fired"] = "fired"
    screen: str
    shots: tuple[Shot, ...]
    threshold: Threshold | None
    entered: bool = False
    threshold_entered: bool = False
    follows: Sparse[bool] = False  # point defence
    system: Sparse[str | None] = None  # that any needle was aimed at
    needled: Sparse[tuple[System, ...]] = ()


class OrdnanceFired(ShipFire):
    type: Literal["ordnance"] = "ordnance"
    attack: int | None  # its id, if it waits. Otherwise its point defence follows at once
    pds: int | None = None  # that the unit has ready


class Intercepted(UnderFire):
    """The unit's point defence, which may be none at all. What is left of the attack follows."""

    type: Literal["intercepted"] = "intercepted"
    shots: tuple[Shot, ...]
    for_a_friend: bool = False
    entered: bool = False


class ShotDown(UnitEvent):
    """Fighters of this group, by the point defence of the ship that it attacked."""

    type: Literal["shot-down"] = "shot-down"


class Launched(UnitEvent):
    """The groups join or leave after it."""

    type: Literal["launched"] = "launched"
    groups: int
    recalled: bool = False


class Aimed(UnderFire):
    type: Literal["aimed"] = "aimed"
    check: Check | None
    shots: int | None
    hits: int
    facing: str
    attack: int | None  # its id, while it waits for an answer
    overrides: Overrides | None = None
    auto_rolled: bool = False  # its answer follows at once
    to_hit: ToHit | None = None
    location: Called | None = None
    halved: bool = False  # by its range
    at_a_spot: bool = False  # and not at the unit, which is only near it
    missed_by: int | None = None  # in yards, from that spot
    ammo_left: int | None = None
    shots_wanted: int | None = None  # where fewer were left
    power: PowerUse | None = None


class Dodged(UnitEvent):
    type: Literal["dodged"] = "dodged"
    check: Check | None
    dodged: int
    hits: int
    reeling: bool = False
    modifier: int = 0
    by: Ref | None = None  # whose attack it was, where that is not in the same step
    penalties: dict[Ruled, int] = {}


class Shifted(UnitEvent):
    type: Literal["shifted"] = "shifted"
    check: Check | None
    donor: str
    receiver: str
    amount: int
    shock: int = 0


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
    power: PowerUse | None = None


class OrderCancelled(UnitEvent):
    type: Literal["order-cancelled"] = "order-cancelled"


class Switched(UnitEvent):
    type: Literal["switched"] = "switched"
    up: bool


class Restored(UnitEvent):
    type: Literal["restored"] = "restored"
    follows: bool = False  # the use of a supply


class Used(UnitEvent):
    type: Literal["used"] = "used"
    supply: Supply  # as that leaves it


class Repaired(UnitEvent):
    type: Literal["repaired"] = "repaired"
    die: int | None = None
    needed: int | None = None
    entered: bool = False
    system: Sparse[System | None] = None  # as that leaves it, on a ship that lists its systems
    parties_left: Sparse[int] = 0


# Every event is in one of these groups, by which the type check finds each place that must handle it.
OnTheEncounter = Opened | Ended | Configured | TechShifted | TurnBegan | Revealed | Finished | TimedOut | Amended
Bookkeeping = Joined | Left | Edited | Corrected | Ticked | CaughtUp | CrewChanged | Armed | OrderCancelled
InBrief = Supplied | Reloaded | ConditionSet | HtRolled
OfFighters = Launched | ShotDown
OnTheMap = Placed | Plotted | Moved | OrdnanceLaunched
OnATarget = Struck | Fired | Aimed | Blasted | OrdnanceFired | Intercepted
OnItsDefenses = Shifted | Reinforced | Recharged | Switched | Restored | Repaired | Used
WithWorking = OnATarget | Dodged | OnItsDefenses
OnAUnit = Bookkeeping | InBrief | OfFighters | OnTheMap | WithWorking
MayWait = Aimed | OrdnanceFired  # for an answer, under the id in `attack`
Event = Annotated[OnTheEncounter | OnAUnit, Field(discriminator="type")]

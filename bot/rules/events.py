"""What happened in a step, with the numbers of the working. Events are stored, so add fields but never change one.

The mark around each field's type says who may see it. An event whose `type` has no mark is hidden altogether.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated, Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, WrapSerializer, WrapValidator

from bot.rules.actions import Settings
from bot.rules.base_unit import Aim, Defence, Extra, Overrides, Person, Ref, Weapon
from bot.rules.gurps.gurps_unit import Supply
from bot.rules.gurps.injury import Milestone
from bot.rules.gurps.loot import Item
from bot.rules.gurps.shields.power import PowerUse
from bot.rules.gurps.shields.powered import RechargeOrder
from bot.rules.gurps.to_hit import ToHit
from bot.rules.gurps.wounds import Wound
from bot.rules.map.courses import Course, Destination, Sealed
from bot.rules.map.geometry import Point, Position
from bot.rules.map.zones import Zone
from bot.rules.state.duel import Duel
from bot.rules.state.encounter import Clock, TurnOrder
from bot.rules.state.result import UNDECIDED, Result, Tally
from bot.rules.state.script import SceneClock
from bot.rules.thrust.damage import Shot
from bot.rules.thrust.gunnery import Held
from bot.rules.thrust.ship import Threshold
from bot.rules.thrust.systems import System
from bot.rules.values.effects import NO_EFFECTS, Effects, Influences
from bot.rules.values.fields import IfAttackerOpen, IfBothOpen, IfGm, IfOpen, Public
from bot.rules.values.gauges import Condition, Idle
from bot.rules.values.locations import Called
from bot.rules.values.model import Exact, Frozen, Sparse
from bot.rules.values.status import Reason, Ruled
from bot.rules.values.success import Check

# Events that happen to the fight


class Opened(Frozen):
    type: Public[Literal["opened"]] = "opened"
    title: Public[str | None] = None
    by_adding: Public[bool] = False  # it was opened by adding a unit to a channel with no fight
    left_units_behind: Public[bool] = False
    order: Public[TurnOrder | None] = None
    settings: Public[Sparse[Settings | None]] = None
    briefing: Public[Sparse[str | None]] = None
    duel: Public[Sparse[Duel | None]] = None


class Ended(Frozen):
    type: Public[Literal["ended"]] = "ended"
    result: Public[Sparse[Result]] = UNDECIDED
    tally: Public[Tally] = Tally()
    has_loot: Public[Sparse[bool]] = False


class Decided(Frozen):
    """A side has won, or no more than one can still fight."""

    type: Public[Literal["decided"]] = "decided"
    result: Public[Result]
    tally: Public[Tally]


class StillToCome(Frozen):
    """The fight looks decided, but these units are unseen or have yet to arrive."""

    type: IfGm[Literal["still-to-come"]] = "still-to-come"
    unseen: IfGm[tuple[Ref, ...]]
    to_come: IfGm[tuple[Ref, ...]]


class PlayedOn(Frozen):
    """The table goes on with a fight that was decided."""

    type: Public[Literal["played-on"]] = "played-on"


class GoalsSet(Frozen):
    """These goals and clocks are added to the fight."""

    type: Public[Literal["goals"]] = "goals"
    goals: Public[tuple[str, ...]]
    clocks: Public[tuple[SceneClock, ...]]


class Planned(Frozen):
    """`When` lines are added to the fight, with any units that they will bring."""

    type: IfGm[Literal["planned"]] = "planned"
    lines: IfGm[int]
    to_come: IfGm[tuple[Ref, ...]]


class ClockSet(Frozen):
    """A GM has moved this clock."""

    type: Public[Literal["clock"]] = "clock"
    clock: Public[SceneClock]


class Cued(Frozen):
    """A `When` line fires. The events of its effects follow."""

    type: IfGm[Literal["cued"]] = "cued"
    line: IfGm[str]


class Said(Frozen):
    """A `When` line shows this text to everyone."""

    type: Public[Literal["said"]] = "said"
    text: Public[str]


class Readied(Frozen):
    """A duellist is ready. If they are the last, both fleets' `Joined` events follow."""

    type: Public[Literal["readied"]] = "readied"
    person: Public[Person]
    side: Public[str]
    is_the_last: Public[bool]


class Configured(Frozen):
    type: Public[Literal["configured"]] = "configured"
    settings: Public[Settings]
    drops_orders: Public[Sparse[bool]] = False  # any sealed orders were dropped


class ZoneSet(Frozen):
    """A zone comes, changes or goes. Only a GM is told of one that is unseen."""

    type: Public[Literal["zone"]] = "zone"
    zone: Public[Zone]
    how: Public[Literal["added", "changed", "removed", "revealed", "hidden"]]
    as_last_seen: Public[Sparse[Zone | None]] = None  # set if it has been hidden
    stops_a_command: Public[Sparse[bool]] = False  # it was revealed in place of what someone tried to do


class TechShifted(Frozen):
    type: Public[Literal["tech-shifted"]] = "tech-shifted"


class TurnBegan(Frozen):
    type: Public[Literal["turn"]] = "turn"
    round: Public[int]
    up: Public[Ref | None] = None
    side: Public[str | None] = None  # set if that unit's whole side is up with it
    by_way_of: tuple[Clock, ...] = ()  # the turns that were lost to a roll, for a replay
    clock: Sparse[Clock | None] = None  # for a replay too, where the step may go on to a later turn
    passed: Public[Sparse[tuple[Ref, ...]]] = ()  # the players' units that had yet to act in the last turn


class Revealed(Frozen):
    """The sealed orders are opened. Each unit's move follows, and then its ordnance."""

    type: Public[Literal["revealed"]] = "revealed"
    round: Public[int]
    passed: Public[Sparse[tuple[Ref, ...]]] = ()  # the players' units that had yet to be given an order


class Finished(Frozen):
    type: Public[Literal["finished"]] = "finished"
    person: Public[Person]
    units: tuple[Ref, ...] = ()  # the person's units, which decide who may see the event


class TimedOut(Frozen):
    type: Public[Literal["timed-out"]] = "timed-out"
    passing: Public[tuple[Person, ...]]


class TacticsBegan(Frozen):
    """The events that follow are of units that play by their tactics."""

    type: Public[Literal["tactics"]] = "tactics"
    is_cut_short: Public[Sparse[bool]] = False


class WentSolo(Frozen):
    """One person takes the whole of this side, to play alone."""

    type: Public[Literal["solo"]] = "solo"
    person: Public[Person]
    side: Public[str | None]


class Amended(Frozen):
    type: Public[Literal["amended"]] = "amended"
    step: Public[int]
    void: Public[bool]
    options: Public[tuple[str, ...]] = ()  # their names alone, since a value could be a secret
    retold: Public[bool] = False  # the steps that it changed are now shown with their new figures


# Events that happen to a unit


def _stored(condition: Condition, write: SerializerFunctionWrapHandler) -> Any:
    """Write a condition without its last field if it has no layers, as most have none."""
    return write(condition) if condition.layers else write(condition)[:-1]


# A condition that the rules have just made is accepted as it is, and not validated again gauge by gauge.
_Condition = Annotated[
    Condition,
    WrapValidator(lambda value, read: value if type(value) is Condition else read(value)),
    WrapSerializer(_stored),
]


class UnitEvent(Frozen):
    unit: Public[Ref]
    before: IfOpen[_Condition]
    after: IfOpen[_Condition]


class Joined(UnitEvent):
    type: Public[Literal["joined"]] = "joined"
    arrives: Public[Sparse[bool]] = False  # a `When` line brings it


class Left(UnitEvent):
    type: Public[Literal["left"]] = "left"


class Edited(UnitEvent):
    type: Public[Literal["edited"]] = "edited"
    options: IfOpen[tuple[str, ...]]
    name_lost: IfOpen[str | None] = None  # the name that an unseen unit gave up to a newcomer
    reveals: Public[Sparse[bool]] = False  # the unit was unseen, and no longer is


class Corrected(UnitEvent):
    type: Public[Literal["corrected"]] = "corrected"
    hits_waiting: IfOpen[int | None] = None  # None unless the attacks on it have changed


class Ticked(UnitEvent):
    type: Public[Literal["ticked"]] = "ticked"
    idle: IfOpen[Idle | None] = None  # why its standing order gave nothing
    stalled_by: IfOpen[Sparse[Influences]] = ()  # what kept its shield from recharging
    is_spared: IfOpen[Sparse[bool]] = False  # its damage each turn was past the step's limit on hits


class CaughtUp(UnitEvent):
    """After an answer, the ticks that waited for it have passed and the hits since have been applied again."""

    type: Public[Literal["caught-up"]] = "caught-up"
    ticks: IfOpen[int]
    hits: IfOpen[int]
    milestones: IfOpen[tuple[Milestone, ...]]
    idle: IfOpen[Idle | None]


class CrewChanged(UnitEvent):
    type: Public[Literal["crew"]] = "crew"
    person: IfOpen[Person]
    removed: IfOpen[bool]


class Armed(UnitEvent):
    type: Public[Literal["armed"]] = "armed"
    weapon: IfOpen[Weapon]
    removed: IfOpen[bool] = False


class Supplied(UnitEvent):
    type: Public[Literal["supplied"]] = "supplied"
    supply: IfOpen[Supply]
    removed: IfOpen[bool] = False


class Gave(UnitEvent):
    """The unit parts with an item, whether it hands that over or has fallen. The other unit's event follows."""

    type: Public[Literal["gave"]] = "gave"
    item: IfOpen[Item]
    is_loot: IfOpen[Sparse[bool]] = False


class Received(UnitEvent):
    """The unit gets the item that another has just parted with."""

    type: Public[Literal["received"]] = "received"
    item: IfOpen[Item]  # under the name that it has now
    is_loot: IfOpen[Sparse[bool]] = False


class HadNoRoom(UnitEvent):
    """A hidden unit cannot carry what it is offered. This is a step, since a refusal could be used to pry."""

    type: Public[Literal["no-room"]] = "no-room"
    giver: Ref | None = None


class Amped(UnitEvent):
    """The unit's shield or layers pay for the points that its attack, which comes just before, has gained."""

    type: Public[Literal["amped"]] = "amped"
    points: IfOpen[int]


class Nova(UnitEvent):
    """A shield or a layer has broken and set off its nova. Any blast follows. Unseen units do not count in `fate`."""

    type: Public[Literal["nova"]] = "nova"
    damage: IfOpen[str]
    fate: Public[Literal["catches some", "catches nobody", "waits", "fizzles"]]
    unseen_spared: IfGm[Sparse[int]] = 0  # how many unseen units it passed over, since the step had met its limit


class Reloaded(UnitEvent):
    type: Public[Literal["reloaded"]] = "reloaded"
    weapon: IfOpen[str]
    shots: IfOpen[int]
    extra: IfOpen[Sparse[Extra | None]] = None


class ConditionSet(UnitEvent):
    type: Public[Literal["condition"]] = "condition"
    name: IfOpen[str]
    rounds: IfOpen[int | None] = None
    removed: IfOpen[bool] = False
    effects: IfOpen[Sparse[Effects]] = NO_EFFECTS


class Placed(UnitEvent):
    type: Public[Literal["placed"]] = "placed"
    position: Public[Position | None]


class Plotted(UnitEvent):
    type: Public[Literal["plotted"]] = "plotted"
    orders: IfOpen[Sealed | None]  # None for anyone who may not read them
    position: IfOpen[Position | None] = None  # where the order starts from
    followed: IfOpen[Ref | None] = None
    overrules: Public[Sparse[bool]] = False  # it replaces an order that its author could not read


class Moved(UnitEvent):
    type: Public[Literal["moved"]] = "moved"
    course: Public[Course]
    position: Public[Position]
    followed: Public[Ref | None] = None
    lapsed: IfOpen[bool] = False  # its order had become impossible, so it held course
    destination: Public[Sparse[Destination | None]] = None  # outside plotted orders. Its unit is `followed`
    inside: Public[Sparse[Influences]] = ()  # the seen zones in which it ends
    is_hurried: IfOpen[Sparse[bool]] = False  # it went more than a step
    slowed_by: IfOpen[Sparse[str | None]] = None


class OrdnanceLaunched(UnitEvent):
    """Ordnance is launched at a point. Its attacks on what it finds there come after all the launches."""

    type: Public[Literal["ordnance-launched"]] = "ordnance-launched"
    gun: IfOpen[str | None]
    at: Public[Point]
    fate: Public[Literal["found", "nothing there", "not fired", "too many"]]  # ignoring unseen units


class HtRoll(Frozen):
    reason: Reason
    modifier: int
    check: Check
    trait: Sparse[str | None] = None  # the one that is counted in the modifier


class HtRolled(UnitEvent):
    type: Public[Literal["ht-rolled"]] = "ht-rolled"
    rolls: IfOpen[tuple[HtRoll, ...]]


class Hazard(Frozen):
    """A hazard is the condition or the zone that deals a hit at a unit's tick."""

    name: str
    damage: str
    dice: Sparse[tuple[int, ...]] = ()  # those that were rolled to turn it into points for a ship


class UnderFire(UnitEvent):
    """The base of events for hits and attacks. `weapon` and `damage` are None if the attacker's figures are hidden."""

    by: Public[Ref | None] = None
    weapon: IfAttackerOpen[str | None] = None
    damage: IfAttackerOpen[str | None]
    measured: IfAttackerOpen[Sparse[Aim | None]] = None  # what the map supplied
    extra: IfAttackerOpen[Sparse[Extra | None]] = None
    hazard: IfOpen[Sparse[Hazard | None]] = None
    influences: IfOpen[Sparse[Influences]] = ()  # those that counted for the unit's armor and screens


class Struck(UnderFire):
    type: Public[Literal["struck"]] = "struck"
    shield: IfOpen[str]  # the shield's kind
    facing: IfOpen[str]
    wounds: IfOpen[tuple[Wound, ...]]
    can_shift: IfOpen[bool] = False  # power can be shifted to the facing that was hit
    entered: IfOpen[bool] = False
    follows: IfOpen[Sparse[bool]] = False  # it continues the event before, as linked damage or as part of a blast
    halved: IfBothOpen[Sparse[bool]] = False  # the damage is halved by the range
    location_dice: IfBothOpen[Sparse[tuple[int, ...]]] = ()  # three for each hit
    amp: IfBothOpen[Sparse[int]] = 0  # of the first wound's points
    words_known: IfBothOpen[Sparse[tuple[str, ...]]] = ()  # those of the damage that the unit has a weakness for
    nova_is_held: IfOpen[Sparse[bool]] = False  # it has set a nova off, which waits for the unit's answer


class Blasted(UnderFire):
    """A unit is at this distance from an explosion. Any hits follow: the blast's, and then the fragments'."""

    type: Public[Literal["blasted"]] = "blasted"
    distance: Public[Exact | None]  # a view leaves out the distance from an unseen unit's nova
    is_a_nova: Public[Sparse[bool]] = False  # so it is centred on the unit that it is `by`
    dice: IfAttackerOpen[tuple[int, ...]] = ()  # the one damage roll that serves for every unit in the blast
    rolled: IfAttackerOpen[tuple[int, ...]] = ()  # the damage, for each linked part and each explosion
    halved: IfAttackerOpen[bool] = False
    entered: Public[bool] = False
    felt: IfBothOpen[int] = 0  # the total damage at this distance
    fragment_checks: IfBothOpen[tuple[Check, ...]] = ()
    fragments: IfOpen[int] = 0  # how many hit
    amp: IfAttackerOpen[Sparse[int]] = 0  # of the first that was `rolled`


class ShipFire(UnderFire):
    range: IfAttackerOpen[Exact | None]
    out_of_range: IfAttackerOpen[str | None] = None  # the part of a saved salvo that did not fire
    overrides: IfAttackerOpen[Overrides | None] = None
    arc: IfAttackerOpen[Sparse[str | None]] = None
    from_systems: IfAttackerOpen[Sparse[bool]] = False  # the ship's own guns fired, and not a saved weapon
    held: IfAttackerOpen[Sparse[Held]] = {}  # the guns that did not fire, and why


class Fired(ShipFire):
    type: Public[Literal["fired"]] = "fired"
    screen: IfOpen[str]
    shots: IfOpen[tuple[Shot, ...]]
    threshold: IfOpen[Threshold | None]
    entered: IfOpen[bool] = False
    threshold_entered: IfOpen[bool] = False
    follows: IfOpen[Sparse[bool]] = False  # it comes after point defence
    system: IfBothOpen[Sparse[str | None]] = None  # the system that any needle was aimed at
    needled: IfOpen[Sparse[tuple[System, ...]]] = ()


class OrdnanceFired(ShipFire):
    type: Public[Literal["ordnance"]] = "ordnance"
    attack: Public[int | None]  # its id, if it waits. Otherwise its point defence follows at once
    pds: IfOpen[int | None] = None  # how many PDS the target has ready


class Intercepted(UnderFire):
    """The unit fires its point defence, if it has any. What is left of the attack follows."""

    type: Public[Literal["intercepted"]] = "intercepted"
    shots: IfOpen[tuple[Shot, ...]]
    for_a_friend: IfOpen[bool] = False
    entered: IfOpen[bool] = False


class ShotDown(UnitEvent):
    """Fighters of this group are shot down by the point defence of the ship that it attacked."""

    type: Public[Literal["shot-down"]] = "shot-down"


class Launched(UnitEvent):
    """A carrier launches or recalls fighter groups. Their own `Joined` or `Left` events follow."""

    type: Public[Literal["launched"]] = "launched"
    groups: IfOpen[int]
    recalled: IfOpen[bool] = False


class Scatter(Frozen):
    """This says where a blast lands that has missed its spot on the map."""

    die: int
    at: Point


class Aimed(UnderFire):
    type: Public[Literal["aimed"]] = "aimed"
    check: IfAttackerOpen[Check | None]
    shots: IfAttackerOpen[int | None]
    hits: Public[int]
    facing: Public[str]
    attack: Public[int | None]  # its id, while it waits for an answer
    overrides: IfAttackerOpen[Overrides | None] = None
    auto_rolled: Public[bool] = False  # its answer follows at once
    to_hit: IfAttackerOpen[ToHit | None] = None
    location: Public[Called | None] = None
    near_miss: Public[Sparse[bool]] = False  # it missed that location by 1, and hit the torso
    halved: IfAttackerOpen[bool] = False  # the damage is halved by the range
    at_a_spot: Public[bool] = False  # it was aimed at a spot near the unit
    missed_by: Public[int | None] = None  # in yards, from that spot
    ammo_left: IfAttackerOpen[int | None] = None
    shots_wanted: IfAttackerOpen[int | None] = None  # set if fewer shots were left than were asked for
    power: IfAttackerOpen[PowerUse | None] = None
    is_melee: Public[Sparse[bool]] = False
    defences: IfOpen[Sparse[tuple[Defence, ...]]] = ()  # those that the unit has against a melee weapon, best first
    scatter: Public[Sparse[Scatter | None]] = None


class Dodged(UnitEvent):
    type: Public[Literal["dodged"]] = "dodged"
    check: IfOpen[Check | None]
    dodged: IfOpen[int]
    hits: IfOpen[int]
    reeling: IfOpen[bool] = False
    modifier: IfOpen[int] = 0
    by: IfOpen[Ref | None] = None  # whose attack it was, where that is not in the same step
    penalties: IfOpen[dict[Ruled, int]] = {}
    defence: Public[Annotated[Defence, Field(exclude_if=lambda defence: defence == "dodge")]] = "dodge"
    earlier_parries: IfOpen[Sparse[int]] = 0
    influences: IfOpen[Sparse[Influences]] = ()


class Shifted(UnitEvent):
    type: Public[Literal["shifted"]] = "shifted"
    check: IfOpen[Check | None]
    donor: IfOpen[str]
    receiver: IfOpen[str]
    amount: IfOpen[int]
    shock: IfOpen[int] = 0


class Reinforced(UnitEvent):
    type: Public[Literal["reinforced"]] = "reinforced"


class Recharged(UnitEvent):
    type: Public[Literal["recharged"]] = "recharged"
    order: IfOpen[RechargeOrder]
    diverted: IfOpen[Exact]
    mw_per_point: IfOpen[Exact | None]
    yields: IfOpen[int]
    dropped_for: IfOpen[int]
    idle: IfOpen[Idle | None] = None  # why a standing order gives nothing this turn
    power: IfOpen[PowerUse | None] = None
    yields_a_turn: IfOpen[Sparse[int]] = 0  # for a standing order, which has all the spare power in later turns
    starves_each_turn: IfOpen[Sparse[tuple[str, ...]]] = ()  # the weapons for which that can leave too little


class OrderCancelled(UnitEvent):
    type: Public[Literal["order-cancelled"]] = "order-cancelled"


class Switched(UnitEvent):
    type: Public[Literal["switched"]] = "switched"
    up: IfOpen[bool]


class Restored(UnitEvent):
    type: Public[Literal["restored"]] = "restored"
    in_full: Public[Sparse[bool]] = False  # with its ammunition and supplies, between fights
    follows: IfOpen[bool] = False  # it comes from the use of a supply


class Used(UnitEvent):
    type: Public[Literal["used"]] = "used"
    supply: IfOpen[Supply]  # as it is after the use
    taken_off: IfOpen[Sparse[Supply | None]] = None  # the shield that a spare has replaced
    extra: IfOpen[Sparse[Extra | None]] = None


class Repaired(UnitEvent):
    type: Public[Literal["repaired"]] = "repaired"
    die: IfOpen[int | None] = None
    needed: IfOpen[int | None] = None
    entered: IfOpen[bool] = False
    system: IfOpen[Sparse[System | None]] = None  # as it is after the repair, on a ship that lists its systems
    parties_left: IfOpen[Sparse[int]] = 0


# Every event is in one of these groups, so that the type checker finds each place that must handle a new one.
OfTheStory = GoalsSet | Planned | ClockSet | Cued | Said | Decided | StillToCome | PlayedOn | Ended
OnTheEncounter = (
    Opened | Configured | TechShifted | TurnBegan | Revealed | Finished | TimedOut | Amended | Readied | TacticsBegan
    | WentSolo
)  # fmt: skip
# Changes to a unit that are no part of its turn.
Bookkeeping = Joined | Left | Edited | Corrected | Ticked | CaughtUp | CrewChanged | Armed | OrderCancelled
InBrief = Supplied | Reloaded | ConditionSet | HtRolled | Amped | Nova  # a line or two each, as for most deeds
HandedOver = Gave | Received | HadNoRoom
OfFighters = Launched | ShotDown
OnTheMap = Placed | Plotted | Moved | OrdnanceLaunched
OnATarget = Struck | Fired | Aimed | Blasted | OrdnanceFired | Intercepted
# Work on a unit's screens or HP, which is told with its gauges before and after.
OnItsDefenses = Shifted | Reinforced | Recharged | Switched | Restored | Repaired | Used
WithWorking = OnATarget | Dodged | OnItsDefenses  # a card shows their dice and sums
OnAUnit = Bookkeeping | InBrief | HandedOver | OfFighters | OnTheMap | WithWorking
UsesATurn = UnderFire | Reloaded | Used  # these say in `extra` if they were beyond the turn's allowance
MayWait = Aimed | OrdnanceFired  # these may wait for an answer, under the id in `attack`
Event = Annotated[OnTheEncounter | OfTheStory | ZoneSet | OnAUnit, Field(discriminator="type")]


def before_the_sequel(happened: Sequence[Event]) -> list[Event]:
    """Give the events of a step's own action. The rest, from novas, `When` lines and any ending, are its sequel."""
    return list(takewhile(lambda event: event.type not in {"nova", "cued", "decided"}, happened))

"""What is left of a fight once an audience's secrets are taken out. Cards are drawn from these alone."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

from bot.rules.base_unit import Aim, Defence, Extra, Overrides, Person, Ref
from bot.rules.events import Blasted, Event, MayWait, UnderFire, UnitEvent, UsesATurn
from bot.rules.history.step import StepState
from bot.rules.ledger import Debt
from bot.rules.map.geometry import Position
from bot.rules.map.zones import Zone
from bot.rules.questions import Question
from bot.rules.state.duel import Duel
from bot.rules.state.encounter import Header, Unit
from bot.rules.state.result import Result
from bot.rules.thrust.gunnery import Held
from bot.rules.values.gauges import Condition, Gauge
from bot.rules.values.locations import Called
from bot.rules.values.status import HELPLESS, Ruled

ShieldWord = Literal["holding", "strained", "failing", "down"]
HealthWord = Literal["unhurt", "hurt", "badly hurt", "crippled", "destroyed"]


class Words(NamedTuple):
    """A masked unit's state, in words and with no figures."""

    shields: tuple[tuple[str, ShieldWord], ...]  # by facing
    health: HealthWord | None
    conditions: tuple[Ruled, ...] = ()
    layers: tuple[tuple[str, ShieldWord], ...] = ()  # by name

    @property
    def is_down(self) -> bool:
        """Say whether the unit is destroyed, unconscious or out."""
        return self.health == "destroyed" or not HELPLESS.isdisjoint(self.conditions)


def words(condition: Condition) -> Words:
    shields = tuple((gauge.name, _shield_word(gauge)) for gauge in condition.shields)
    health = _health_word(condition.health) if condition.health else None
    conditions = condition.status.ruled if condition.status else ()
    layers = tuple((gauge.name, _shield_word(gauge)) for gauge in condition.layers)
    return Words(shields, "destroyed" if condition.destroyed else health, conditions, layers)


def _shield_word(gauge: Gauge) -> ShieldWord:
    if not gauge.up:
        return "down"
    thirds = 3 * gauge.current
    return "holding" if thirds > 2 * gauge.normal else "strained" if thirds > gauge.normal else "failing"


def _health_word(gauge: Gauge) -> HealthWord:
    if gauge.current <= 0:
        return "crippled"
    if gauge.current == gauge.normal:
        return "unhurt"
    return "badly hurt" if 3 * gauge.current < gauge.normal else "hurt"


E = TypeVar("E")
People = dict[Person, int]  # their Discord ids


class OpenUnit(NamedTuple):
    unit: Unit

    @property
    def ref(self) -> Ref:
        return self.unit

    @property
    def side(self) -> str | None:
        return self.unit.side

    @property
    def position(self) -> Position | None:
        return self.unit.position

    @property
    def is_a_group(self) -> bool:
        return self.unit.is_a_fighter_group

    @property
    def is_destroyed(self) -> bool:
        return self.unit.destroyed

    @property
    def is_down(self) -> bool:
        return self.unit.has_fallen


class MaskedUnit(NamedTuple):
    ref: Ref
    side: str | None
    words: Words
    position: Position | None = None
    is_a_group: bool = False  # of fighters

    @property
    def is_destroyed(self) -> bool:
        return self.words.health == "destroyed"

    @property
    def is_down(self) -> bool:
        return self.words.is_down


UnitView = OpenUnit | MaskedUnit


class AttackView(NamedTuple):
    id: int
    target: Ref
    by: Ref | None
    hits: int
    facing: str
    defenders: list[Person]
    overrides: Overrides | None = None  # those that have yet to take effect
    location: Called | None = None
    ordnance: str | None = None  # for point defence; empty if its attacker is hidden
    is_melee: bool = False


class RollView(NamedTuple):
    """A unit that owes HT rolls."""

    unit: Ref
    rollers: list[Person]


class EncounterView(NamedTuple):
    header: Header
    units: list[UnitView]  # in turn order, where there is one
    up: list[Ref]  # one unit, or a side
    awaited: list[Person]
    gms: list[Person]
    attacks: list[AttackView]
    waits_for_a_gm: bool
    side_up: str | None = None
    deadline: int | None = None  # as a Unix time, while it runs
    deadline_rests: bool = False  # nobody has acted for a whole round
    rolls: Sequence[RollView] = ()
    without_orders: Sequence[Ref] = ()  # the units whose orders the plotted move waits for
    all_have_acted: bool = False  # those who are awaited have only their Done to give
    to_come: Sequence[OpenUnit] = ()  # for a GM, the units that have yet to arrive
    referees: Sequence[Person] = ()  # who moves time on and ends the fight
    is_a_gms: bool = False
    zones: Sequence[Zone] = ()
    novas: Sequence[Ref] = ()  # the units with one that waits for a GM to say who is near
    has_loot: bool = False
    offers_a_plan: bool = False
    enemy_is_run_by: Sequence[Person] | None = None  # the players, while the fight waits for one to press Enemy turn

    @property
    def has_a_map(self) -> bool:
        return any(unit.position for unit in self.units) or any(zone.at for zone in self.zones)


class MaskedEvent(NamedTuple):
    """All that an outsider learns of an event on a masked unit."""

    type: str
    unit: Ref
    words: Words
    by: Ref | None = None
    damage: str | None = None
    out_of_range: str | None = None
    overrides: Overrides | None = None
    blast: Blasted | None = None  # its roll and its distance
    held: Held = {}
    measured: Aim | None = None
    extra: Extra | None = None
    defence: Defence | None = None


EventView = Event | MaskedEvent


def left_waiting(happened: Sequence[EventView]) -> list[int]:
    """The ids of the attacks that these events leave waiting. An amendment that shows answers leaves none."""
    kinds = {event.type for event in happened}
    if "amended" in kinds and kinds & {"dodged", "intercepted"}:
        return []
    return [event.attack for event in happened if isinstance(event, MayWait) and event.attack]


def left_owing(happened: Sequence[EventView]) -> list[UnitEvent]:
    """The last event on each unit that these events have left with more HT rolls to make."""
    last: dict[int, UnitEvent] = {}
    more = set()
    for event in happened:
        if isinstance(event, UnitEvent):
            last[event.unit.id] = event
            if event.after.status and event.after.rolls_owed > event.before.rolls_owed:
                more.add(event.unit.id)
    return [event for unit, event in last.items() if unit in more and event.after.rolls_owed] if more else []


class Exchange(NamedTuple):
    """One thing that happened: an event, with any hits and HT rolls that it led to."""

    attacker: Ref | None
    target: Ref | None  # the unit that it happened to, if not the encounter
    events: tuple[EventView, ...]
    is_a_sequel: bool = False  # it is the work of a nova, a `When` line or an ending, and not of the action

    @property
    def measured(self) -> Aim | None:
        """The aim that the map supplied."""
        first = self.events[0]
        if isinstance(first, MaskedEvent):
            return first.blast.measured if first.blast else first.measured
        return first.measured if isinstance(first, UnderFire) else None

    @property
    def extra(self) -> Extra | None:
        """How far this exchange went beyond its unit's allowance for the turn, or None if it fitted."""
        first = self.events[0]
        return first.extra if isinstance(first, UsesATurn | MaskedEvent) else None

    @property
    def is_a_roll(self) -> bool:
        """Whether the exchange makes HT rolls that an earlier step left owing."""
        return self.events[0].type == "ht-rolled"

    @property
    def is_an_answer_or_a_roll(self) -> bool:
        """Whether the exchange gives an answer or a roll that an earlier step asked for, or follows from one."""
        return self.events[0].type in {"dodged", "intercepted", "fired", "shot-down", "caught-up", "ht-rolled"}

    def has(self, *types: str) -> bool:
        """Whether an event of one of these types is in it, open or masked."""
        return not {event.type for event in self.events}.isdisjoint(types)


class StepView(NamedTuple):
    id: int
    author: Person | None  # withheld where it would tell who runs an unseen unit
    state: StepState
    round: int
    exchanges: list[Exchange]
    units: dict[int, UnitView]  # those that the step changed, as it left them
    has_figures: bool  # it has figures that only a masked unit's crew and the GMs may see
    amended_in: int | None = None
    now: "StepView | None" = None  # what an amendment made of it
    replayed_in: int | None = None  # the amendment of an earlier step that gave it these figures
    answered: frozenset[int] = frozenset()  # those of its attacks that no longer wait
    follow_ups: "tuple[StepView, ...]" = ()  # the later steps that answered them, or made the HT rolls that followed
    rolled: frozenset[int] = frozenset()  # the units that it left owing HT rolls, and that no longer do
    turn_going_on: EncounterView | None = None  # the fight as the channel sees it, while a turn that it began lasts
    round_is_over: EncounterView | None = None  # likewise, if its card is the newest and every player has acted
    fight: int = 0
    is_between_fights: bool = False
    duel: Duel | None = None  # as the step left it
    zones: Sequence[Zone] = ()  # likewise

    @property
    def events(self) -> list[EventView]:
        return [event for exchange in self.exchanges for event in exchange.events]

    @property
    def waiting(self) -> list[int]:
        """The ids of the attacks for which the step's card asks an answer."""
        return [attack for attack in left_waiting((self.now or self).events) if attack not in self.answered]

    @property
    def owing(self) -> list[UnitEvent]:
        """The last event on each unit for which the step's card asks an HT roll."""
        told = [self.now or self, *(each for each in self.follow_ups if each.answers_or_rolls)]
        owing = left_owing([event for step in told for event in step.events])
        return [event for event in owing if event.unit.id not in self.rolled]

    @property
    def as_amended(self) -> list[Exchange]:
        """Its exchanges as any amendment has left them. A step that was voided has none."""
        if self.amended_in:
            return self.now.exchanges if self.now else []
        return self.exchanges

    @property
    def answers_or_rolls(self) -> list[Exchange]:
        return [exchange for exchange in self.exchanges if exchange.is_an_answer_or_a_roll]

    def has(self, *types: str) -> bool:
        """Whether an event of one of these types is in it, open or masked."""
        return any(exchange.has(*types) for exchange in self.exchanges)

    def events_of(self, kind: type[E]) -> list[E]:
        return [event for exchange in self.exchanges for event in exchange.events if isinstance(event, kind)]


class Posted(NamedTuple):
    """A step's public card that is now out of date. With no view, nothing of it may be seen any more."""

    message: int
    view: StepView | None


class Played(NamedTuple):
    """A step that has just been taken. With a private view, the command is answered privately."""

    public: StepView | None
    private: StepView | None
    table: EncounterView | None  # only where the step leaves someone to act
    people: People
    new_gm: Person | None = None
    retaken: dict[int, tuple[int, ...]] = {}  # for an amendment: its id, and the steps that it changed
    called: tuple[Person, ...] = ()  # those who are waited for because of it
    outdated: frozenset[Debt] = frozenset()  # the answers and rolls whose earlier cards are now out of date
    first_wait_on_a_gm: bool = False
    is_bookkeeping: bool = False  # it says Done or seals orders, and the channel may know that
    is_the_last_to_act: bool = False  # it calls the GMs, since the players now have only their Done to give
    orders_shown: tuple[Ref, ...] = ()  # the units whose orders are sealed again, though a move has shown them


class Asked(NamedTuple):
    """A question for the caller. Nothing has changed yet."""

    id: int  # under which its proposals are stored
    question: Question
    previews: tuple[StepView, ...] = ()  # what each choice would do


class Wish(NamedTuple):
    """A wish is a duellist's request as it is told in words, where a preview would give away dice or a secret."""

    kind: Literal["duel", "next", "hit", "roll", "amend", "void", "undo", "redo"]
    targets: Sequence[Ref] = ()
    details: Mapping[str, object] = {}  # the options that were typed
    steps: Sequence[StepView] = ()
    has_secrets: bool = False  # so its command gets a private reply


class Requested(NamedTuple):
    """This is an action that waits for approval. Nothing has changed yet, and the views show what it would do."""

    id: int
    person: Person
    approvers: list[Person]
    people: People
    is_to_an_opponent: bool = False  # and not to the GMs
    public: StepView | None = None  # None where it is a secret
    private: StepView | None = None
    wish: Wish | None = None


class RosterChanged(NamedTuple):
    unit: UnitView
    how: Literal["saved", "replaced", "deleted"]


class GmsChanged(NamedTuple):
    """Who has become a GM of the channel and who has ceased to be, by their Discord ids."""

    appointed: int | None = None
    removed: int | None = None
    needs_manage_server: bool = False  # the channel is left with secrets and no GM


class Redo(NamedTuple):
    """What it takes to bring back all that one command undid."""

    oldest: int
    steps: int


class Told(NamedTuple):
    """The two views of one step: the channel's and the caller's."""

    public: StepView | None
    private: StepView | None
    message: int | None = None  # its public card


class Rewound(NamedTuple):
    """Steps that have been undone or redone, and what that did to the units. Each step is read when it is wanted."""

    redo: Redo | None  # None for steps that were redone
    steps: Iterator[Told]
    changes: Told
    corrected: Iterator[Posted]  # the cards changed by any amendments or answers among the steps
    people: People
    table: EncounterView | None = None  # set only if someone is called
    called: tuple[Person, ...] = ()
    orders_shown: tuple[Ref, ...] = ()  # the units whose orders are sealed again, though a move has shown them
    is_quiet: bool = False  # the channel got no card for the steps, and needs none for this


class LogPage(NamedTuple):
    fight: int
    unit: Ref | None
    steps: list[StepView]  # newest first
    older: int | None  # where the next page starts
    people: People


class PastFight(NamedTuple):
    number: int
    title: str | None
    began: int
    rounds: int
    steps: int
    live: bool
    result: Result

"""A channel's fight, which the code calls an `Encounter`."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from operator import attrgetter
from typing import Annotated, Literal, NamedTuple

from pydantic import FailFast, Field

from bot.rules.base_unit import Person
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.map.zones import Zone
from bot.rules.state.duel import Duel
from bot.rules.state.result import UNDECIDED, Result
from bot.rules.state.script import SceneClock, WhenLine
from bot.rules.thrust.ship import Ship
from bot.rules.values.fields import IfGm, Public
from bot.rules.values.model import Bulky, Count, Exact, Frozen, Positive, Sparse
from bot.rules.values.refusal import Refusal

Unit = Annotated[GurpsUnit | Ship, Field(discriminator="game")]
TurnOrder = Literal["free", "turns", "sides", "plotted"]
AutoRoll = Literal["off", "gm", "all"]
Trust = Literal["open", "gm"]
Enemies = Literal["gm", "anyone"]


class Header(Frozen):
    """Everything about a fight but its units.

    The lists of units and zones and the count of ids have no `Public` mark, since they would betray what is unseen.
    """

    number: Public[Count] = 0  # 0 until the channel has had one
    live: Public[bool] = False
    title: Public[str | None] = None
    order: Public[TurnOrder] = "free"
    trust: Public[Trust] = "open"
    rerolls: Public[bool] = False
    reminders: Public[Count] = 0  # hours
    round: Public[Positive] = 1
    turn: Public[Count] = 0  # counts on across encounters, so that a button can tell that it is stale
    up: tuple[int, ...] = ()  # whose turn it is, with any unseen units that were passed on the way
    in_passing: Sparse[tuple[int, ...]] = ()  # those of `up` that were only passed, even if they can now act
    ticked: tuple[int, ...] = ()  # the units that have had their tick this round
    done: Public[tuple[Person, ...]] = ()
    acted: Sparse[tuple[int, ...]] = ()  # the units that have acted this turn
    engaged: Public[bool] = False  # a hit or an attack has been made this round
    serial: Count = 0  # the last id given to a unit or an attack
    auto_roll: Public[AutoRoll] = "off"  # for units whose crews have not chosen
    deadline: Public[Count] = 0  # hours
    scale: Public[Sparse[Exact | None]] = None  # yards to one unit of the map
    moved: Public[Sparse[bool]] = False  # this round's plotted move has been made
    goals: Public[Sparse[tuple[str, ...]]] = ()
    clocks: Public[Sparse[tuple[SceneClock, ...]]] = ()
    when_lines: IfGm[Sparse[Bulky[WhenLine]]] = ()
    fired: IfGm[Sparse[tuple[Count, ...]]] = ()  # the places in that list of the lines that have fired
    result: Public[Sparse[Result]] = UNDECIDED
    is_decided: Public[Sparse[bool]] = False  # it waits to be ended or played on, and for nobody's turn
    won_after: Public[Sparse[Positive | None]] = None  # the round whose end brought a win, until the table plays on
    duel: Public[Sparse[Duel | None]] = None
    is_overdue: Public[Sparse[bool]] = False  # a duel's turn is past its deadline, so either player may end it
    zones: Sparse[Bulky[Zone]] = ()
    enemies: Public[Annotated[Enemies, Field(exclude_if=lambda who: who == "gm")]] = "gm"  # who may run their turn
    soloist: Public[Sparse[Person | None]] = None  # the one person who plays the heroes, and who is no GM meanwhile

    @property
    def yard(self) -> Fraction:
        """Give the length of a yard on the map. With no scale, it is one of the map's units."""
        return 1 / self.scale if self.scale else Fraction(1)

    @property
    def zones_in_force(self) -> tuple[Zone, ...]:
        """Give the zones, or none once the fight is over. They are then kept only for its export and its scene."""
        return self.zones if self.live else ()

    @property
    def rounds_fought(self) -> int:
        """Count the rounds that the fight has lasted, without one that had only just begun when a side won."""
        return self.won_after or self.round

    @property
    def is_a_duel(self) -> bool:
        """Say whether a duel is going on."""
        return self.live and self.duel is not None

    @property
    def anyone_runs_the_enemy(self) -> bool:
        """Say whether a player may start the turn of the GMs' units, which then never wait for a GM."""
        return (self.enemies == "anyone" or self.soloist is not None) and self.duel is None

    @property
    def is_mustering(self) -> bool:
        return self.live and self.duel is not None and self.duel.is_mustering

    @property
    def is_in_play(self) -> bool:
        """Say whether turns are being taken, which they are not in a duel's muster or once a fight is decided."""
        return self.live and not (self.is_decided or self.is_mustering)

    @property
    def in_turns(self) -> bool:
        return self.order in {"turns", "sides"}

    @property
    def is_plotted(self) -> bool:
        return self.order == "plotted"

    @property
    def takes_orders(self) -> bool:
        return self.is_plotted and not self.moved


class Clock(NamedTuple):
    """The round and the turn that a fight has reached, copied from its header."""

    round: int
    up: tuple[int, ...]
    ticked: tuple[int, ...]

    @classmethod
    def of(cls, header: Header) -> "Clock":
        return cls(header.round, header.up, header.ticked)


class Encounter(Frozen):
    header: Header = Header()
    units: Annotated[tuple[Unit, ...], FailFast()] = ()  # in order of joining, which is also by id
    # The units that have yet to arrive, or have left. They are kept apart, so that nothing can see or reach them.
    absent: Annotated[Sparse[tuple[Unit, ...]], FailFast()] = ()

    @property
    def everyone(self) -> list[Unit]:
        """List the units that are present and those that are absent, in order of joining."""
        return sorted((*self.units, *self.absent), key=attrgetter("id"))

    @property
    def withdrawn(self) -> list[Unit]:
        """List the units that a `When` line has taken out of the fight."""
        return [unit for unit in self.absent if unit.absence == "gone"]

    def unit(self, unit_id: int) -> Unit:
        for unit in self.units:
            if unit.id == unit_id:
                return unit
        raise Refusal("unit_gone")


_Changes = dict[int, Unit | None]


class Snapshot(Frozen):
    """The state before or after a step: the header, and the units that it changed. None stands for no such unit."""

    header: Header
    units: _Changes
    absent: Sparse[_Changes] = {}

    @property
    def present_or_absent(self) -> _Changes:
        """Give each changed unit by its id, whether it is in the fight or absent from it."""
        if not self.absent:
            return self.units
        return {key: self.units.get(key) or self.absent.get(key) for key in self.units | self.absent}

    def onto(self, encounter: Encounter) -> Encounter:
        units, absent = _changed(encounter.units, self.units), _changed(encounter.absent, self.absent)
        return encounter.but(header=self.header, units=units, absent=absent)


def _changed(old: tuple[Unit, ...], changes: Mapping[int, Unit | None]) -> tuple[Unit, ...]:
    if not changes:
        return old
    units = {unit.id: unit for unit in old} | dict(changes)
    return tuple(filter(None, (units[key] for key in sorted(units))))


def _differing(before: Iterable[Unit], after: Iterable[Unit]) -> tuple[_Changes, _Changes]:
    old = {unit.id: unit for unit in before}
    new = {unit.id: unit for unit in after}
    changed = [key for key in old | new if old.get(key) is not new.get(key) and old.get(key) != new.get(key)]
    return {key: old.get(key) for key in changed}, {key: new.get(key) for key in changed}


def snapshots(before: Encounter, after: Encounter) -> tuple[Snapshot, Snapshot]:
    old, new = _differing(before.units, after.units)
    old_absent, new_absent = _differing(before.absent, after.absent) if before.absent or after.absent else ({}, {})
    return (
        Snapshot(header=before.header, units=old, absent=old_absent),
        Snapshot(header=after.header, units=new, absent=new_absent),
    )

"""A channel's fight, which the code calls an `Encounter`."""

from typing import Annotated, Literal, NamedTuple

from pydantic import FailFast, Field

from bot.rules.base_unit import Person
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.thrust.ship import Ship
from bot.rules.values.fields import Public
from bot.rules.values.model import Count, Exact, Frozen, Positive, Sparse
from bot.rules.values.refusal import Refusal

Unit = Annotated[GurpsUnit | Ship, Field(discriminator="game")]
TurnOrder = Literal["free", "turns", "sides", "plotted"]
AutoRoll = Literal["off", "gm", "all"]
Trust = Literal["open", "gm"]


class Header(Frozen):
    """Everything about a fight but its units.

    The lists of units and the count of ids have no `Public` mark, since they would betray what is unseen.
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

    def unit(self, unit_id: int) -> Unit:
        for unit in self.units:
            if unit.id == unit_id:
                return unit
        raise Refusal("unit_gone")


class Snapshot(Frozen):
    """The state before or after a step: the header, and the units that it changed. None is an absent unit."""

    header: Header
    units: dict[int, Unit | None]

    def onto(self, encounter: Encounter) -> Encounter:
        units = {unit.id: unit for unit in encounter.units} | self.units
        return encounter.but(header=self.header, units=tuple(filter(None, (units[key] for key in sorted(units)))))


def snapshots(before: Encounter, after: Encounter) -> tuple[Snapshot, Snapshot]:
    old = {unit.id: unit for unit in before.units}
    new = {unit.id: unit for unit in after.units}
    changed = [key for key in old | new if old.get(key) is not new.get(key) and old.get(key) != new.get(key)]
    return (
        Snapshot(header=before.header, units={key: old.get(key) for key in changed}),
        Snapshot(header=after.header, units={key: new.get(key) for key in changed}),
    )

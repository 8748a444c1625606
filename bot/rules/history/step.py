"""One command, as the log keeps it."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import Literal, NamedTuple, Self

from bot.rules.actions import Action, Part, Strike, parts_of, together
from bot.rules.base_unit import Person
from bot.rules.events import Amended, Event, before_the_sequel
from bot.rules.state.encounter import Clock, Header, Snapshot
from bot.rules.values.dice import Throw
from bot.rules.values.model import Frozen, Sparse
from bot.rules.values.names import folded

StepState = Literal["live", "undone", "abandoned"]


class RolledAction(Frozen):
    """An action with the bot's dice for it. With no action, the step has been voided."""

    action: Action | None
    throws: tuple[Throw, ...] = ()
    cuts: tuple[int, ...] = ()  # where the throws of each later part begin
    gms: tuple[Person, ...] = ()  # the people who were not players at the time, where the rules needed to know

    def rolled_parts(self) -> list[tuple[Part, tuple[Throw, ...]]]:
        shares = (self.throws[start:end] for start, end in pairwise((0, *self.cuts, len(self.throws))))
        return list(zip(parts_of(self.action), shares, strict=True)) if self.action else []

    def with_parts(self, rolled_parts: Sequence[tuple[Part, Sequence[Throw]]]) -> Self:
        """This step with other parts, each with its throws."""
        parts, shares = zip(*rolled_parts, strict=True)
        cuts = tuple(accumulate(map(len, shares[:-1])))
        return self.but(action=together(parts), throws=tuple(chain(*shares)), cuts=cuts)


class Retake(RolledAction):
    """An earlier step, as an amendment played it again. Format 1 kept only its action and dice."""

    events: tuple[Event, ...] | None = None
    clock: Clock | None = None  # the round and turn after it


class Retold(NamedTuple):
    amendment: int
    retake: Retake


class Record(RolledAction):
    """What a step did. An amendment has no action, and its `retaken` holds the ids of the steps that it changed."""

    events: tuple[Event, ...]
    before: Snapshot
    after: Snapshot
    retaken: tuple[int, ...] = ()
    is_agreed: Sparse[bool] = False  # a duellist's opponent approved it, and so must approve its undoing

    @property
    def amends(self) -> int | None:
        return next((event.step for event in self.events if isinstance(event, Amended)), None)

    @property
    def own_events(self) -> list[Event]:
        """Give the events of the action itself, without those of its novas, its `When` lines or an ending."""
        return before_the_sequel(self.events)

    def is_independent_of(self, later: "Record") -> bool:
        """Whether this step can be undone from beneath that one."""
        if self.before.header.turn != self.after.header.turn or later.retaken:
            return False
        if self.before.header.fired != self.after.header.fired != later.after.header.fired:
            return False  # a line that fired later may have followed from this step's
        # A blast on the map may have caught an unseen unit, and the answer must not tell whether it did.
        if any(isinstance(part, Strike) and part.centred for part in parts_of(self.action)):
            return False
        if any(event.type == "nova" for event in self.events):
            return False
        names = {(folded(unit.name), unit.mustered_for) for unit in self.before.units.values() if unit}
        later_names = {(folded(unit.name), unit.mustered_for) for unit in later.after.units.values() if unit}
        changed = self.after.present_or_absent.keys()
        return changed.isdisjoint(later.after.present_or_absent) and names.isdisjoint(later_names)

    def undoing(self, now: Header) -> Snapshot:
        return self.before.but(header=_moved(now, self.after.header, self.before.header))

    def redoing(self, now: Header) -> Snapshot:
        return self.after.but(header=_moved(now, self.before.header, self.after.header))


def _moved(now: Header, start: Header, end: Header) -> Header:
    """Apply one step's change, from `start` to `end`, to the header. Changes by skipped steps are kept."""
    moved = {name: value for name, value in end if getattr(now, name) == getattr(start, name)}
    for name in {"acted", "done", "fired"} - moved.keys():  # a hidden step has added to the list since
        added_since = (each for each in getattr(now, name) if each not in getattr(start, name))
        moved[name] = tuple(dict.fromkeys((*getattr(end, name), *added_since)))
    # Ids are never given out twice, or an old button could reach a new unit or attack.
    return now.but(**moved | {"serial": max(now.serial, end.serial)})


class Step(NamedTuple):
    id: int
    author: Person
    record: Record
    state: StepState = "live"
    undone_by: Person | None = None
    message: int | None = None
    amended_in: int | None = None
    retold: Retold | None = None  # the step as the newest amendment that changed it played it

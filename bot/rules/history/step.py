"""One command, as the log keeps it."""

from typing import Literal, NamedTuple

from pydantic import Field

from bot.rules.actions import Action
from bot.rules.encounter.state import Snapshot
from bot.rules.events import Amended, Event
from bot.rules.identity import Person
from bot.rules.model import Frozen

StepState = Literal["live", "undone", "abandoned"]


class RolledAction(Frozen):
    """An action with the bot's dice for it. With no action, the step has been voided."""

    action: Action | None
    dice: tuple[int, ...] = ()


class Record(RolledAction):
    """An amendment has no action of its own: `retakes` holds the earlier steps that it changed, by id."""

    events: tuple[Event, ...]
    before: Snapshot
    after: Snapshot
    retakes: dict[int, RolledAction] = Field(default_factory=dict)

    @property
    def amends(self) -> int | None:
        return next((event.step for event in self.events if isinstance(event, Amended)), None)


class Step(NamedTuple):
    id: int
    author: Person
    record: Record
    state: StepState = "live"
    undone_by: Person | None = None
    message: int | None = None
    amended_in: int | None = None

"""Simultaneous fire: each unit notes what it had when the move ended, and fights with that until the round is over."""

from collections.abc import Sequence

from bot.rules.base_unit import AsMoved
from bot.rules.moves.draft import Draft
from bot.rules.state import events
from bot.rules.state.encounter import Unit
from bot.rules.state.events import Event

_NO_FIGURES = {"name", "side", "visibility", "auto-roll", "speed", "thrust"}
_DISABLING = {"stunned", "unconscious", "out"}


def keep_as_moved(draft: Draft, since: int) -> None:
    """Update what each unit fights with until the round ends, after the events from index `since` on."""
    set_by_hand = _set_by_hand(draft.events[since:])
    for unit in list(draft.units.values()):
        noted = _as_moved(unit, None if unit.id in set_by_hand else unit.as_moved, has_moved=draft.header.moved)
        if noted != unit.as_moved:
            draft.units[unit.id] = unit.but(as_moved=noted)


def _set_by_hand(happened: Sequence[Event]) -> set[int]:
    """The ids of the units whose figures or conditions were set by hand, which takes effect at once."""
    edited = {each.unit.id for each in happened if isinstance(each, events.Edited) and set(each.options) - _NO_FIGURES}
    ruled = {each.unit.id for each in happened if isinstance(each, events.ConditionSet) and each.name in _DISABLING}
    return edited | ruled


def _as_moved(unit: Unit, noted: AsMoved | None, *, has_moved: bool) -> AsMoved | None:
    if unit.ticks_waiting:  # it owes an answer from an earlier round, so that round is not over for it
        return noted
    if not has_moved:
        return None
    is_restored = noted and noted.health <= 0 < unit.as_it_stands().health
    if noted and not is_restored:
        return noted
    return None if unit.owes_a_roll else unit.as_it_stands()

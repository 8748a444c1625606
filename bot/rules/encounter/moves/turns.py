"""The passing of turns and rounds."""

from collections import Counter
from collections.abc import Iterable

from bot.rules import actions, events, limits
from bot.rules.encounter.draft import Draft
from bot.rules.encounter.state import Header, Unit
from bot.rules.refusal import Refusal


def by_speed(units: Iterable[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: (-(unit.speed or 0), unit.id))


def takes_a_turn(unit: Unit) -> bool:
    """Stopping for an unseen unit would give it away, so it ticks as the order passes it."""
    return unit.visibility != "unseen" and not unit.destroyed


def is_on_time(header: Header, unit: Unit) -> bool:
    """Whether a screen dropped now will have been down for a whole turn by the unit's next tick."""
    return not header.engaged if header.order == "free" else unit.id in header.up


def advance(draft: Draft, action: actions.Next) -> None:
    header, rounds = draft.header, action.rounds or 1
    limits.UNIT_ROUNDS.check(rounds * max(1, len(draft.units)))
    in_turns = header.order == "turns"
    everyone = by_speed(draft.units.values()) if in_turns else list(draft.units.values())
    waiting = [unit for unit in everyone if unit.id not in header.ticked]
    ticks: Counter[int] = Counter()

    next_turn = in_turns and action.rounds is None
    if next_turn and header.round == 1 and not header.up and not header.engaged:
        draft.set(ticked=())  # nothing has happened yet, so the first turn belongs to round 1
        waiting = everyone
    elif not (next_turn and any(map(takes_a_turn, waiting))):
        ticks.update(unit.id for unit in waiting)
        ticks.update({unit.id: rounds - 1 for unit in everyone})
        draft.set(round=header.round + rounds, ticked=(), engaged=False)
        waiting = everyone

    up = next(filter(takes_a_turn, waiting), None) if in_turns else None
    starting = tuple(unit.id for unit in (waiting[: waiting.index(up) + 1] if up else waiting))
    ticks.update(starting)
    draft.set(turn=header.turn + 1, ticked=draft.header.ticked + starting, up=starting if up else (), done=())
    draft.events.append(events.TurnBegan(round=draft.header.round, up=up.ref if up else None))
    for unit in everyone:
        _tick(draft, unit, ticks[unit.id])


def _tick(draft: Draft, unit: Unit, times: int) -> None:
    later = unit.ticked(times)
    if later is not unit and later.condition() != unit.condition():
        draft.change(later, events.Ticked)
    draft.units[unit.id] = later


def finish(draft: Draft, action: actions.Done) -> None:
    if action.person in draft.header.done:
        raise Refusal("already_done")
    draft.set(done=(*draft.header.done, action.person))
    draft.events.append(events.Finished(person=action.person))

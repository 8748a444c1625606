"""The passing of turns and rounds."""

from collections.abc import Iterable

from bot.rules import actions, events, limits
from bot.rules.encounter.draft import Draft
from bot.rules.encounter.state import Clock, Header, Unit
from bot.rules.refusal import Refusal


def by_speed(units: Iterable[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: (-(unit.speed or 0), unit.id))


def takes_a_turn(unit: Unit) -> bool:
    """Stopping for an unseen unit would give it away, so it ticks as the order passes it."""
    return unit.visibility != "unseen" and not unit.destroyed


def is_on_time(header: Header, unit: Unit) -> bool:
    """Whether a screen dropped now will have been down for a whole turn by the unit's next tick."""
    return not header.engaged if header.order == "free" else unit.id in header.up


def _in_order(draft: Draft) -> list[Unit]:
    return by_speed(draft.units.values()) if draft.header.order == "turns" else list(draft.units.values())


def advance(draft: Draft, action: actions.Next) -> None:
    limits.UNIT_ROUNDS.check((action.rounds or 1) * max(1, len(draft.units)))
    move_to(draft, _next_stop(draft.header, _in_order(draft), action.rounds))


def _next_stop(header: Header, everyone: list[Unit], rounds: int | None) -> Clock:
    in_turns = header.order == "turns"
    # Until somebody has been up, the first turn still belongs to round 1.
    ticked = () if header.round == 1 and not header.up else header.ticked
    waiting = [unit for unit in everyone if unit.id not in ticked]
    round_number = header.round
    if not (in_turns and rounds is None and any(map(takes_a_turn, waiting))):
        round_number, ticked, waiting = round_number + (rounds or 1), (), everyone
    up = next(filter(takes_a_turn, waiting), None) if in_turns else None
    starting = tuple(unit.id for unit in (waiting[: waiting.index(up) + 1] if up else waiting))
    return Clock(round_number, starting if up else (), ticked + starting)


def move_to(draft: Draft, clock: Clock) -> None:
    """Begin that turn, and give each unit the ticks that fall on the way."""
    header, rounds = draft.header, clock.round - draft.header.round
    draft.set(**clock._asdict(), turn=header.turn + 1, done=(), engaged=header.engaged and not rounds)
    up = draft.units.get(clock.up[-1]) if clock.up else None
    draft.events.append(events.TurnBegan(round=clock.round, up=up and up.ref))
    had_ticked, have_ticked = set(header.ticked), set(clock.ticked)
    for unit in _in_order(draft):
        if rounds:
            _tick(draft, unit, (unit.id not in had_ticked) + rounds - 1 + (unit.id in have_ticked))
        elif unit.id in clock.up:
            _tick(draft, unit, 1)


def _tick(draft: Draft, unit: Unit, times: int) -> None:
    later = unit.ticked(times)
    idle = later.idle_order(unit) if times else None
    if idle or (later is not unit and later.condition() != unit.condition()):
        draft.change(later, events.Ticked, idle=idle)
    draft.units[unit.id] = later


def finish(draft: Draft, action: actions.Done) -> None:
    if action.person in draft.header.done:
        raise Refusal("already_done")
    draft.set(done=(*draft.header.done, action.person))
    theirs = tuple(unit.ref for unit in draft.units.values() if action.person in unit.crew)
    draft.events.append(events.Finished(person=action.person, units=theirs))

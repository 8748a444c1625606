"""The passing of turns and rounds."""

from collections.abc import Iterable, Iterator

from bot.rules import actions, events
from bot.rules.moves.draft import Draft
from bot.rules.moves.games import game_of
from bot.rules.moves.plotted_move import reveal
from bot.rules.moves.ticks import tick
from bot.rules.state.encounter import Clock, Header, Unit
from bot.rules.state.turn_order import in_order, side_up, takes_a_turn, takes_a_turn_after
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal, refuse_options


def _in_order(draft: Draft) -> list[Unit]:
    return in_order(draft.units.values(), draft.header.order)


def advance(draft: Draft, action: actions.Next) -> None:
    if draft.header.is_plotted:
        refuse_options("plotted orders go one move at a time", rounds=action.rounds)
    if draft.header.takes_orders:
        reveal(draft)
        return
    limits.UNIT_ROUNDS.check((action.rounds or 1) * max(1, len(draft.units)))
    move_through(draft, _coming_turns(draft, action.rounds))


def _coming_turns(draft: Draft, rounds: int | None) -> Iterator[Clock]:
    """Yield the next turn, and then another for each that is lost to a roll at its tick, so nobody is called."""
    yield _next_turn(draft.header, _in_order(draft), rounds)
    while _turn_is_lost(draft):
        yield _next_turn(draft.header, _in_order(draft), None)


def _turn_is_lost(draft: Draft) -> bool:
    up = [draft.units[unit] for unit in draft.header.up]
    return bool(up) and not any(map(takes_a_turn, up)) and any(map(takes_a_turn, draft.units.values()))


def move_through(draft: Draft, turns: Iterable[Clock]) -> None:
    """Go through these turns. Only the last is announced, followed by all the ticks and rolls on the way."""
    start = len(draft.events)
    passed = []
    for clock in turns:
        first_event = len(draft.events)
        began = _move_to(draft, clock)
        roll_unasked(draft, first_event)
        passed.append(clock)
    draft.events.insert(start, began.but(by_way_of=tuple(passed[:-1]), clock=clock if draft.is_one_by_one else None))


def _had_their_turn(header: Header) -> tuple[int, ...]:
    """The units that have had their turn this round. None has in round 1 until somebody has been up."""
    return () if header.round == 1 and not header.up else header.ticked


def _next_turn(header: Header, everyone: list[Unit], rounds: int | None) -> Clock:
    ticked = _had_their_turn(header)
    waiting = [unit for unit in everyone if unit.id not in ticked]
    round_number = header.round
    is_over = not (header.in_turns and any(takes_a_turn_after(1, unit) for unit in waiting))
    if is_over or rounds:
        round_number += rounds or 1
        skips_nobody = is_over and round_number == header.round + 1
        ticked, waiting = (), _for_a_new_round(header, everyone) if skips_nobody else everyone
    passed = round_number - header.round
    ticks = {unit.id: passed + (unit.id not in header.ticked) if passed else 1 for unit in waiting}
    able = (unit for unit in waiting if takes_a_turn_after(ticks[unit.id], unit))
    up = next(able, None) if header.in_turns else None
    if up is None:
        return Clock(round_number, (), ticked + tuple(unit.id for unit in waiting))
    allies = [unit for unit in everyone if unit.side_key == up.side_key] if header.order == "sides" else []
    with_it = dict.fromkeys(unit.id for unit in (*waiting[: waiting.index(up)], *allies) if unit is not up)
    starting = (*with_it, up.id)
    return Clock(round_number, starting, tuple(dict.fromkeys(ticked + starting)))


def _for_a_new_round(header: Header, everyone: list[Unit]) -> list[Unit]:
    """The units in their order, except that a side which has just been up does not go first if another can."""
    leader = next((unit for unit in everyone if header.order == "sides" and unit.id in header.up[-1:]), None)
    if not (leader and any(takes_a_turn_after(1, unit) for unit in everyone if unit.side_key != leader.side_key)):
        return everyone
    return sorted(everyone, key=lambda unit: unit.side_key == leader.side_key)


def _move_to(draft: Draft, clock: Clock) -> events.TurnBegan:
    """Begin that turn, and give each unit the ticks that fall on the way."""
    header = draft.header
    rounds = clock.round - header.round
    up = draft.units.get(clock.up[-1]) if clock.up else None
    passed = (draft.units[unit] for unit in clock.up[:-1] if unit in draft.units)
    in_passing = tuple(unit.id for unit in passed if up and (header.order != "sides" or unit.side_key != up.side_key))
    draft.begin_turn(**clock._asdict(), in_passing=in_passing, moved=False, engaged=header.engaged and not rounds)
    if rounds == 1 and header.when_lines:
        draft.as_the_round_ended = dict(draft.units)
    had_ticked = set(header.ticked)
    have_ticked = set(clock.ticked)
    coming_up = set(clock.up).difference(_had_their_turn(header))  # one that has changed sides ticks only once
    for unit in _in_order(draft):
        if rounds:
            tick(draft, unit, (unit.id not in had_ticked) + rounds - 1 + (unit.id in have_ticked))
        elif unit.id in coming_up:
            tick(draft, unit, 1)
    return events.TurnBegan(round=clock.round, up=up.ref if up else None, side=side_up(header, up))


def finish(draft: Draft, action: actions.Done) -> None:
    if action.person in draft.header.done:
        raise Refusal("already_done")
    draft.set(done=(*draft.header.done, action.person))
    theirs = tuple(unit.ref for unit in draft.units.values() if action.person in unit.crew)
    draft.events.append(events.Finished(person=action.person, units=theirs))


def time_out(draft: Draft, action: actions.TimeOut) -> None:
    draft.set(done=tuple(dict.fromkeys(draft.header.done + action.passing)), is_overdue=bool(draft.header.duel))
    draft.events.append(events.TimedOut(passing=action.passing))


def roll_unasked(draft: Draft, since: int) -> None:
    """Make the HT rolls that the events from index `since` on have left owing, for units that auto-roll."""
    owing = (event for event in draft.events[since:] if isinstance(event, events.UnitEvent) and event.after.status)
    for unit_id in dict.fromkeys(event.unit.id for event in owing):
        unit = draft.units.get(unit_id)
        if unit and unit.owes_a_roll and draft.auto_rolls(unit):
            game_of(unit).roll_what_is_owed(draft, unit)

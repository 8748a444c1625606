"""The step that the clock takes when a deadline passes."""

from bot.rules import actions
from bot.rules.console.answers import answering_all
from bot.rules.history.step import Record
from bot.rules.refusal import Refusal
from bot.rules.secrecy.views import Played
from bot.store import steps
from bot.table.committing import commit, made_ready
from bot.table.rehearsal import rehearse
from bot.table.seat import Seat, public_scene

_THE_CLOCK = 0  # as a step's author: it is nobody's key, so only a GM can undo the step


def run_out(seat: Seat) -> Played | None:
    """None if someone has acted in the meantime, or only GMs are left to wait for."""
    encounter, due = seat.encounter, seat.channel.deadline
    if due is None or due > seat.call.now:
        return None
    seat.set_deadline(None)
    if not seat.channel.party.waits_for_a_player(encounter):
        return None
    was_quiet = not _has_anyone_acted(seat)
    record = _rehearsed(seat)
    played = commit(seat, made_ready(seat, record), _THE_CLOCK)
    if was_quiet and record.after.header.round > encounter.header.round:
        seat.set_deadline(None)
    return played._replace(table=public_scene(seat.channel).view)


def _rehearsed(seat: Seat) -> Record:
    encounter, party = seat.encounter, seat.channel.party
    awaited = party.awaited(encounter)
    passing = tuple(person for person in awaited if person in party.players)
    theirs = [unit for unit in encounter.units if party.players_of(unit)]
    rolls: list[actions.Part] = [*answering_all(theirs, dodge=True)]
    rolls += [actions.RollHT(unit=unit.id, if_owed=True) for unit in theirs if unit.incoming or unit.owes_a_roll]
    moving_on = [actions.Next()] if passing and len(passing) == len(awaited) else []
    while True:
        try:
            record = rehearse(seat, actions.together([actions.TimeOut(passing=passing), *rolls, *moving_on]))
        except Refusal:  # too many dice for one step, so the rest wait for the next
            if not rolls:
                raise
            rolls = rolls[: len(rolls) // 2]
        else:
            assert isinstance(record, Record)  # it leaves nothing out
            return record


def _has_anyone_acted(seat: Seat) -> bool:
    """In this round. Beginning it does not count, and nor does what the channel cannot see."""
    header, outsider = seat.encounter.header, seat.projection(private=False)
    for step in steps.live(seat.db, seat.channel.id, header.number):
        began_in = step.record.before.header
        if began_in.number == header.number and began_in.round < header.round:
            break
        if step.author != _THE_CLOCK and outsider.step(step):
            return True
    return False

"""A turn's buttons, and its deadline."""

from bot.rules import actions
from bot.rules.choices.deadline import deadline_steps
from bot.rules.history.step import Record
from bot.rules.secrecy.views import Played
from bot.rules.values.refusal import Refusal
from bot.store import steps
from bot.table.commits import commit, pack_step
from bot.table.rehearsal import rehearse_whole
from bot.table.seat import Seat, public_view


def in_turn(seat: Seat, turn: int, action: actions.Action) -> actions.Action:
    """Give the action back if it is still the button's turn, so that two presses cannot pass two turns."""
    must_be_the_turn(seat, turn)
    return action


def must_be_the_turn(seat: Seat, turn: int) -> None:
    if turn != seat.encounter.header.turn:
        raise Refusal("turn_over")


def in_fight(seat: Seat, fight: int, action: actions.Action) -> actions.Action:
    """Give a button's action back, or refuse it if the fight that the button belongs to is no longer going on."""
    if fight != seat.encounter.header.number:
        raise Refusal("fight_has_passed")
    seat.must_be_live()
    return action


def plot_moves(seat: Seat, opening: int) -> actions.Configure:
    """Switch to plotted moves, if this is still the fight that the step `opening` began."""
    header = seat.encounter.header
    first = steps.opening(seat.db, seat.channel.id, header.number)
    if first is None or first.id != opening:
        raise Refusal("turn_over")
    if header.is_plotted:
        raise Refusal("already_so")
    return actions.Configure(settings=actions.Settings(order="plotted"))


_THE_CLOCK = 0  # the author of a deadline's step. It is nobody's key, so only a GM can undo that step


def run_out(seat: Seat) -> Played | None:
    """Take the deadline's step, unless someone has acted in the meantime or only GMs are left to wait for."""
    encounter, due = seat.encounter, seat.channel.deadline
    if due is None or due > seat.call.now:
        return None
    seat.set_deadline(None)
    if not seat.ledger.waits_for_a_player:
        return None
    was_quiet = not _has_anyone_acted(seat)
    record = _rehearsed(seat)
    played = commit(seat, pack_step(seat, record), _THE_CLOCK)
    if was_quiet and record.after.header.round > encounter.header.round:
        seat.set_deadline(None)  # a whole round went by with nobody acting, so the clock rests
    return played._replace(table=public_view(seat.channel).fight)


def _rehearsed(seat: Seat) -> Record:
    """Rehearse the largest of the deadline's steps that the rules allow. Rolls that it leaves out wait for the next."""
    for action in deadline_steps(seat.encounter, seat.channel.party):
        try:
            return rehearse_whole(seat, action)
        except Refusal as refusal:
            refused = refusal
    raise refused


def _has_anyone_acted(seat: Seat) -> bool:
    """Whether a person has acted in this round. Beginning it does not count, nor does what the channel cannot see."""
    header = seat.encounter.header
    outsider = seat.projection(private=False)
    for step in steps.live(seat.db, seat.channel.id, header.number):
        began_in = step.record.before.header
        if began_in.number == header.number and began_in.round < header.round:
            break
        if step.author != _THE_CLOCK and outsider.step(step):
            return True
    return False

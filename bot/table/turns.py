"""From Done or a turn's button to the action that it means."""

from bot.rules import actions
from bot.rules.refusal import Refusal
from bot.store import steps
from bot.table.seat import Seat


def in_turn(seat: Seat, turn: int, action: actions.Action) -> actions.Action:
    """A button names the turn that it was made for, so that two presses cannot pass two turns."""
    if turn != seat.encounter.header.turn:
        raise Refusal("turn_over")
    return action


def done(seat: Seat) -> actions.Done | actions.Next:
    return seat.channel.party.finishing(seat.encounter, seat.me)


def plot_moves(seat: Seat, opening: int) -> actions.Configure:
    """For the fight that began with that step."""
    header = seat.encounter.header
    first = steps.opening(seat.db, seat.channel.id, header.number)
    if first is None or first.id != opening:
        raise Refusal("turn_over")
    if header.is_plotted:
        raise Refusal("already_so")
    return actions.Configure(settings=actions.Settings(order="plotted"))

"""From Done or a turn's button to the action that it means."""

from bot.rules import actions
from bot.rules.refusal import Refusal
from bot.table.seat import Seat


def in_turn(seat: Seat, turn: int, action: actions.Action) -> actions.Action:
    """A button names the turn that it was made for, so that two presses cannot pass two turns."""
    if turn != seat.encounter.header.turn:
        raise Refusal("turn_over")
    return action


def done(seat: Seat) -> actions.Done | actions.Next:
    return seat.channel.party.finishing(seat.encounter, seat.me)

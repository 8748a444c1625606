"""What an action or an amendment would do, with the channel's dice. Nothing is saved."""

from collections.abc import Iterator

from bot.rules.actions import Action
from bot.rules.dice import Dice, secret_faces
from bot.rules.encounter.state import snapshots
from bot.rules.history.amend import Amendment, amend
from bot.rules.history.step import Record
from bot.rules.questions import Unsettled
from bot.rules.reducer import Applied, attempt
from bot.rules.refusal import Refusal
from bot.store import steps
from bot.table.seat import Seat


def _faces(seat: Seat) -> Iterator[int]:
    header = seat.encounter.header
    return secret_faces(seat.channel.secret, header.number, header.drawn)


def rehearse(seat: Seat, action: Action) -> Record | Unsettled:
    dice = Dice(_faces(seat))
    try:
        outcome = attempt(seat.encounter, action, dice)
    except Refusal as refusal:
        raise seat.projection().refusal(refusal, action) from None
    if not isinstance(outcome, Applied):
        return outcome
    before, after = snapshots(seat.encounter, outcome.encounter)
    return Record(action=action, dice=tuple(dice.thrown), events=outcome.events, before=before, after=after)


def rehearse_amendment(seat: Seat, amendment: Amendment) -> Record:
    seat.audience.must_be_gm("amend a step")
    log = steps.live(seat.db, seat.channel.id, seat.encounter.header.number)
    return amend(seat.encounter, log, amendment, _faces(seat))

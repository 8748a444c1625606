"""Works out what an action or an amendment would do, with the channel's dice. Nothing is saved."""

from functools import partial

from bot.rules import actions
from bot.rules.actions import Action
from bot.rules.events import Event
from bot.rules.history.amendments import Amending, amend
from bot.rules.history.corrections import Amendment
from bot.rules.history.step import Record, Step
from bot.rules.moves.reducer import Applied, attempt
from bot.rules.questions import Unsettled
from bot.rules.secrecy.blind_checks import check_entered_dice, check_room
from bot.rules.secrecy.views import StepView
from bot.rules.state.encounter import Encounter, snapshots
from bot.rules.values.dice import Dice, secret_faces
from bot.rules.values.refusal import Foiled, Refusal
from bot.store import steps
from bot.table.dice import kept_for
from bot.table.seat import Seat


def next_dice(seat: Seat) -> Dice:
    """The dice for the channel's next step. No step's id is used twice, so no new dice are either."""
    fresh = secret_faces(seat.channel.secret, seat.channel.last_step + 1, 0)
    return kept_for(seat, seat.audience.person).dice(fresh) if seat.channel.has_kept_dice else Dice(fresh)


def rehearse(seat: Seat, action: Action) -> Record | Unsettled:
    """Give the record that the action would make, or the question that must be answered first.

    A refusal leaves no trace, so it may not depend on a zone that the caller does not know of. If such a zone is all
    that stops the action, the record is of that zone's discovery.
    """
    known = seat.known_fight
    check_entered_dice(known, action, seat.audience)
    as_expected = _rehearse_in(known, seat, action)
    if known is seat.encounter or not isinstance(as_expected, Record):
        return as_expected
    try:
        return _rehearse_in(seat.encounter, seat, action)
    except Foiled as foiled:
        return _rehearse_in(seat.encounter, seat, actions.Discover(zones=foiled.zones))


def _rehearse_in(encounter: Encounter, seat: Seat, action: Action) -> Record | Unsettled:
    dice = next_dice(seat)
    gms = seat.channel.party.non_players(encounter)
    outcome = attempt(encounter, action, dice, gms)
    if not isinstance(outcome, Applied):
        return outcome
    check_room(encounter, action, outcome.events, seat.audience)
    before, after = snapshots(encounter, outcome.encounter)
    rolled = {"throws": dice.throws, "cuts": tuple(dice.cuts), "gms": gms}
    happened = _with_those_passed(seat, action, outcome.events)
    record = Record(action=action, **rolled, events=happened, before=before, after=after, is_agreed=seat.has_leave)
    return _with_an_unused_turn(seat, record)


def _with_those_passed(seat: Seat, action: Action, happened: tuple[Event, ...]) -> tuple[Event, ...]:
    """The events of the action. For a Next, the first is made to name the players who are passed without acting.

    This is done here because the rules cannot tell a player from a GM.
    """
    if not isinstance(action, actions.Next):
        return happened
    began, *others = happened
    return began.but(passed=tuple(seat.ledger.passed_by(seat.audience.person))), *others


def rehearse_whole(seat: Seat, action: Action) -> Record:
    """As `rehearse`, for an action that is known to leave nothing out."""
    record = rehearse(seat, action)
    assert isinstance(record, Record)
    return record


def rehearse_composed(seat: Seat, action: Action) -> Record:
    """Give the record of a whole action that the bot has composed on the real fight, with all of its zones."""
    record = _rehearse_in(seat.encounter, seat, action)
    assert isinstance(record, Record)
    return record


def rehearse_as_expected(seat: Seat, action: Action) -> Record:
    """Give the record that the caller would expect of a whole action. It is for showing, and is never saved."""
    record = _rehearse_in(seat.known_fight, seat, action)
    assert isinstance(record, Record)
    return record


def rehearse_amendment(seat: Seat, amendment: Amendment) -> Amending:
    must_be_able_to_amend(seat)
    log = steps.live(seat.db, seat.channel.id, seat.encounter.header.number)
    try:
        record, retakes = amend(seat.encounter, log, amendment, partial(secret_faces, seat.channel.secret))
    except Refusal as refusal:
        if seat.opponent and refusal.reason == "later_step_illegal":  # that step or its cause may be a secret
            raise Refusal("later_step_is_in_the_way") from None
        raise
    return Amending(_with_an_unused_turn(seat, record.but(is_agreed=seat.has_leave)), retakes)


def must_be_able_to_amend(seat: Seat) -> None:
    """Refuse anyone who is neither a GM nor a duellist. A duellist's amendment then waits for their opponent."""
    header = seat.encounter.header
    if header.duel and not header.live:
        raise Refusal("duel_is_over")
    if header.is_mustering:
        raise Refusal("duel_is_mustering")
    if not seat.opponent:
        seat.audience.must_be_gm("amend a step")


def _with_an_unused_turn(seat: Seat, record: Record) -> Record:
    """Give a new turn a number that was never used, or an undone turn's buttons would work in it."""
    before, after = record.before, record.after
    if after.header.turn == before.header.turn:
        return record
    return record.but(after=after.but(header=after.header.but(turn=seat.channel.last_turn + 1)))


def preview(seat: Seat, record: Record, *, private: bool = True) -> StepView | None:
    """The step as it would be told, among the units that it has and those that it would bring.

    Only a GM is shown its sequel, since anyone else could learn of a `When` line by asking and then cancelling.
    """
    if not (private and seat.audience.is_gm):
        record = record.but(events=tuple(record.own_events))
    brought = record.after.but(units={key: unit for key, unit in record.after.units.items() if unit})
    return seat.projection_of(brought.onto(seat.encounter), private=private).step(Step(0, seat.me, record))

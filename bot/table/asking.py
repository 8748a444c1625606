"""Putting a question to the caller. Its choices are stored, and answering consumes them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, assert_never

from bot.rules import actions, events
from bot.rules.actions import Action
from bot.rules.gurps.moves.screens import donors_to
from bot.rules.history.amend import Amendment
from bot.rules.history.step import Record
from bot.rules.identity import Person
from bot.rules.questions import (
    ChangeRoster,
    ConfirmAmendment,
    HowToRecharge,
    ReplaceFight,
    Unsettled,
    WhichArc,
    WhichDonor,
    WhichFacing,
)
from bot.rules.refusal import Refusal
from bot.rules.secrecy.views import Asked, StepView
from bot.store import offers, steps
from bot.store.offers import Choice, RosterChange
from bot.table.rehearsal import preview, rehearse, rehearse_amendment
from bot.table.seat import Seat


def _offer(
    seat: Seat, choices: Sequence[Choice], *, while_unchanged: bool = False, guests: set[Person] | None = None
) -> int:
    head = steps.newest_live_id(seat.db, seat.channel.id) if while_unchanged else None
    offer = offers.Offer(choices=tuple(choices), head=head)
    return offers.add(seat.db, seat.channel.id, seat.me, seat.encounter.header.turn, offer, guests)


def _preview(seat: Seat, record: Record) -> StepView:
    view = preview(seat, record)
    assert view
    return view


def settle(seat: Seat, action: Action, question: Unsettled) -> Asked:
    """Offer each way of filling in what the action has left out."""
    match question:
        case WhichFacing():
            return Asked(_offer(seat, [_facing(action, question, each) for each in question.facings]), question)
        case WhichArc():
            return Asked(_offer(seat, [_in_arc(action, question, arc) for arc in question.salvos]), question)
        case HowToRecharge():
            return _how_to_recharge(seat, question)
        case _:
            assert_never(question)


def _facing(action: Action, question: WhichFacing, facing: str) -> Action:
    """One answer serves for all who fire at that target."""

    return actions.together(
        part.on_facing(question.unit.id, facing) if isinstance(part, actions.Strike) else part.but(facing=facing)
        for part in actions.parts_of(action)
    )


def _in_arc(action: Action, question: WhichArc, arc: str) -> Action:
    pair = question.unit.id, question.target.id
    return actions.together(
        part.but(arc=arc) if isinstance(part, actions.Attack) and (part.by, part.target) == pair else part
        for part in actions.parts_of(action)
    )


def _how_to_recharge(seat: Seat, question: HowToRecharge) -> Asked:
    """Only the ways that would work are offered."""
    ways, previews, refusals = [], [], []
    for way in question.ways:
        try:
            record = rehearse(seat, way)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            assert isinstance(record, Record)  # a way leaves nothing out
            ways.append(way)
            previews.append(_preview(seat, record))
    if not ways:
        raise refusals[0]
    return Asked(_offer(seat, ways), question._replace(ways=tuple(ways)), tuple(previews))


def who_stays(seat: Seat, action: actions.Start | actions.Resume) -> ReplaceFight:
    here = {unit.id: unit for unit in seat.encounter.units}
    coming = action.units if isinstance(action, actions.Start) else ()
    coming_ids = {unit.id for unit in coming}
    from_earlier = coming_ids - here.keys() - {0}  # a unit from another channel or an example has no id
    return ReplaceFight(
        live=seat.encounter.header.live,
        staying=[unit.ref for unit in coming if unit.id not in from_earlier],
        returning=[unit.ref for unit in coming if unit.id in from_earlier],
        # A fighter group stays or goes with its carrier.
        going=[unit.ref for unit in here.values() if unit.id not in coming_ids and not unit.flies_in_company],
        unanswered=sum(len(unit.incoming) for unit in here.values()),
    )


def replace_fight(seat: Seat, action: actions.Start | actions.Resume, question: ReplaceFight) -> Asked:
    """Units that an earlier fight left behind can be refused, with a second choice."""
    choices = [action]
    if isinstance(action, actions.Start) and (returning := {unit.id for unit in question.returning}):
        choices.append(action.but(units=tuple(unit for unit in action.units if unit.id not in returning)))
    return Asked(_offer(seat, choices, while_unchanged=True, guests=seat.guests_of(action)), question)


def confirm_roster_change(seat: Seat, change: RosterChange, question: ChangeRoster) -> Asked:
    return Asked(_offer(seat, [change]), question)


class TriedOut(NamedTuple):
    amendment: Amendment
    as_it_stands: StepView
    as_amended: StepView


def try_amendment(seat: Seat, amendment: Amendment) -> TriedOut:
    view = _preview(seat, rehearse_amendment(seat, amendment).record)
    step = steps.get(seat.db, seat.channel.id, amendment.step)
    as_it_stands = step and seat.projection().step(step)
    assert as_it_stands
    return TriedOut(amendment, as_it_stands.now or as_it_stands, view)


def confirm_amendment(seat: Seat, tried: TriedOut) -> Asked:
    question = ConfirmAmendment(tried.amendment.step, tried.amendment.void)
    offer = _offer(seat, [tried.amendment], while_unchanged=True)
    return Asked(offer, question, (tried.as_it_stands, tried.as_amended))


def which_donor(seat: Seat, step_id: int) -> Asked:
    """For the button on a hit's card: power to the facing that it struck."""
    step = steps.get(seat.db, seat.channel.id, step_id)
    if not step or step.state != "live" or step.record.after.header.turn != seat.encounter.header.turn:
        raise Refusal("turn_over")
    struck = _hit_to_answer(seat, step.record)
    unit = seat.encounter.unit(struck.unit.id)
    seat.audience.must_run(struck.unit.but(crew=unit.crew))  # under the name that the card shows
    unit.must_have_answered()
    donors = donors_to(unit, struck.facing)
    if not donors:
        raise Refusal("nothing_to_transfer", because="no facing can give to that one this turn")
    ways = [actions.ShiftPower(unit=unit.id, to=struck.facing, source=donor) for donor in donors]
    return Asked(_offer(seat, ways), WhichDonor(unit.ref, donors))


def _hit_to_answer(seat: Seat, record: Record) -> events.Struck:
    """A card with several hits has one button for all. Failing a hit of the caller's, one that the card shows."""
    hits = [event for event in record.events if isinstance(event, events.Struck)]
    mine = {unit.id for unit in seat.units_run()}
    return max(hits, key=lambda hit: (hit.can_shift, hit.unit.id in mine, hit.unit.visibility == "open"))


def chosen(seat: Seat, offer_id: int, index: int) -> Choice:
    offer = offers.get(seat.db, offer_id, seat.channel.id, seat.audience.person, seat.encounter.header.turn)
    if offer is None or index >= len(offer.choices):
        raise Refusal("offer_gone")
    if offer.head is not None and offer.head != steps.newest_live_id(seat.db, seat.channel.id):
        raise Refusal("offer_stale")
    return offer.choices[index]


@contextmanager
def answering(seat: Seat, offer_id: int) -> Iterator[None]:
    """The offer is closed last, so that the people whom it brings have been seated by then."""
    if not offers.is_open(seat.db, offer_id, seat.channel.id, seat.me, seat.encounter.header.turn):
        raise Refusal("offer_gone")
    yield
    offers.close(seat.db, offer_id)


def decline(seat: Seat, offer_id: int) -> None:
    with answering(seat, offer_id):
        pass

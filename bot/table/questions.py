"""Putting a question to the caller. What each answer would do is stored, and answering uses that up."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, assert_never

from bot.rules.base_unit import Person
from bot.rules.history.amendments import Amendment
from bot.rules.history.step import Record
from bot.rules.moves.gurps.screens import donors_to
from bot.rules.secrecy.views import Asked, StepView
from bot.rules.state import actions, events
from bot.rules.state.actions import Action
from bot.rules.state.questions import (
    ChangeRoster,
    ConfirmAmendment,
    HowToRecharge,
    ReplaceFight,
    Unsettled,
    WhichArc,
    WhichDonor,
    WhichFacing,
)
from bot.rules.values.refusal import Refusal
from bot.store import questions, steps
from bot.store.questions import Proposal, RosterChange
from bot.table.rehearsal import preview, rehearse_amendment, rehearse_whole
from bot.table.seat import Seat


def _ask(
    seat: Seat, proposals: Sequence[Proposal], *, while_unchanged: bool = False, guests: set[Person] | None = None
) -> int:
    head = steps.newest_live_id(seat.db, seat.channel.id) if while_unchanged else None
    stored = questions.OpenQuestion(proposals=tuple(proposals), head=head)
    return questions.add(seat.db, seat.channel.id, seat.me, seat.encounter.header.turn, stored, guests)


def _preview(seat: Seat, record: Record) -> StepView:
    view = preview(seat, record)
    assert view
    return view


def settle(seat: Seat, action: Action, question: Unsettled) -> Asked:
    """Ask for each way of filling in what the action has left out."""
    match question:
        case WhichFacing():
            return Asked(_ask(seat, [_facing(action, question, each) for each in question.facings]), question)
        case WhichArc():
            return Asked(_ask(seat, [_in_arc(action, question, arc) for arc in question.salvos]), question)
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
            record = rehearse_whole(seat, way)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            ways.append(way)
            previews.append(_preview(seat, record))
    if not ways:
        raise refusals[0]
    return Asked(_ask(seat, ways), question._replace(ways=tuple(ways)), tuple(previews))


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
        going=[unit.ref for unit in here.values() if unit.id not in coming_ids and not unit.is_a_fighter_group],
        unanswered=sum(len(unit.incoming) for unit in here.values()),
    )


def replace_fight(seat: Seat, action: actions.Start | actions.Resume, question: ReplaceFight) -> Asked:
    """Units that an earlier fight left behind can be refused, with a second button."""
    proposals = [action]
    if isinstance(action, actions.Start) and (returning := {unit.id for unit in question.returning}):
        proposals.append(action.but(units=tuple(unit for unit in action.units if unit.id not in returning)))
    return Asked(_ask(seat, proposals, while_unchanged=True, guests=seat.guests_of(action)), question)


def confirm_roster_change(seat: Seat, change: RosterChange, question: ChangeRoster) -> Asked:
    return Asked(_ask(seat, [change]), question)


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
    stored = _ask(seat, [tried.amendment], while_unchanged=True)
    return Asked(stored, question, (tried.as_it_stands, tried.as_amended))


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
    return Asked(_ask(seat, ways), WhichDonor(unit.ref, donors))


def _hit_to_answer(seat: Seat, record: Record) -> events.Struck:
    """A card with several hits has one button for all. Failing a hit of the caller's, one that the card shows."""
    hits = [event for event in record.events if isinstance(event, events.Struck)]
    mine = {unit.id for unit in seat.units_run()}
    return max(hits, key=lambda hit: (hit.can_shift, hit.unit.id in mine, hit.unit.visibility == "open"))


def chosen(seat: Seat, question_id: int, index: int) -> Proposal:
    stored = questions.get(seat.db, question_id, seat.channel.id, seat.audience.person, seat.encounter.header.turn)
    if stored is None or index >= len(stored.proposals):
        raise Refusal("question_gone")
    if stored.head is not None and stored.head != steps.newest_live_id(seat.db, seat.channel.id):
        raise Refusal("question_stale")
    return stored.proposals[index]


@contextmanager
def answering(seat: Seat, question_id: int) -> Iterator[None]:
    """Close the question after its answer has been carried out, by when anyone whom that brings has a seat."""
    if not questions.is_open(seat.db, question_id, seat.channel.id, seat.me, seat.encounter.header.turn):
        raise Refusal("question_gone")
    yield
    questions.close(seat.db, question_id)


def decline(seat: Seat, question_id: int) -> None:
    with answering(seat, question_id):
        pass

"""Questions to the caller. Each is stored with its proposals, and can be answered only once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import assert_never

from bot.rules import actions, events
from bot.rules.actions import Action
from bot.rules.base_unit import Person, Ref
from bot.rules.history.step import Record
from bot.rules.moves.gurps.screens import donors_to
from bot.rules.questions import (
    HowToRecharge,
    Question,
    ReplaceFight,
    Unsettled,
    WhichArc,
    WhichDonor,
    WhichFacing,
    WhoWillSee,
)
from bot.rules.secrecy.views import Asked
from bot.rules.values.refusal import Refusal
from bot.store import questions, steps
from bot.store.questions import Proposal
from bot.table.rehearsal import preview, rehearse_as_expected
from bot.table.seat import Seat


def ask(
    seat: Seat, proposals: Sequence[Proposal], *, while_unchanged: bool = False, guests: set[Person] | None = None
) -> int:
    """Store a question, and give its id. With `while_unchanged`, any later step makes it stale."""
    head = steps.newest_live_id(seat.db, seat.channel.id) if while_unchanged else None
    stored = questions.OpenQuestion(proposals=tuple(proposals), head=head)
    return questions.add(seat.db, seat.channel.id, seat.me, seat.encounter.header.turn, stored, guests)


def ask_to_confirm(seat: Seat, action: Action, question: Question) -> Asked:
    return Asked(ask(seat, [action]), question)


def settle(seat: Seat, action: Action, question: Unsettled) -> Asked:
    """Ask the caller to fill in what the action has left out."""
    match question:
        case WhichFacing():
            return Asked(ask(seat, [_on_facing(action, question, each) for each in question.facings]), question)
        case WhichArc():
            return Asked(ask(seat, [_in_arc(action, question, arc) for arc in question.salvos]), question)
        case HowToRecharge():
            return _how_to_recharge(seat, question)
        case _:
            assert_never(question)


def _on_facing(action: Action, question: WhichFacing, facing: str) -> Action:
    """The action with the facing filled in. One answer serves for all who fire at that target."""
    return actions.together(
        part.on_facing(question.unit.id, facing)
        if isinstance(part, actions.Strike | actions.SetOffNova)
        else part.but(facing=facing)
        for part in actions.parts_of(action)
    )


def _in_arc(action: Action, question: WhichArc, arc: str) -> Action:
    pair = question.unit.id, question.target.id
    return actions.together(
        part.but(arc=arc) if isinstance(part, actions.Attack) and (part.by, part.target) == pair else part
        for part in actions.parts_of(action)
    )


def _how_to_recharge(seat: Seat, question: HowToRecharge) -> Asked:
    """Ask how to recharge, proposing only the ways that would work."""
    ways, previews, refusals = [], [], []
    for way in question.ways:
        try:
            record = rehearse_as_expected(seat, way)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            view = preview(seat, record)
            assert view
            ways.append(way)
            previews.append(view)
    if not ways:
        raise refusals[0]
    return Asked(ask(seat, ways), question._replace(ways=tuple(ways)), tuple(previews))


def who_will_see(seat: Seat, action: Action, hidden: list[Ref]) -> Asked:
    gms = [seat.channel.people[gm] for gm in sorted(seat.channel.party.gms)]
    return ask_to_confirm(seat, action, WhoWillSee(hidden, gms))


def replace_fight(seat: Seat, action: actions.Start | actions.Resume, question: ReplaceFight) -> Asked:
    """Ask whether to replace the fight. A second proposal leaves out the units that would return from earlier ones."""
    proposals = [action]
    returning = {unit.id for unit in question.returning}
    if isinstance(action, actions.Start) and returning:
        proposals.append(action.but(units=tuple(unit for unit in action.units if unit.id not in returning)))
    return Asked(ask(seat, proposals, while_unchanged=True, guests=seat.guests_of(action)), question)


def which_donor(seat: Seat, step_id: int) -> Asked:
    """Ask which facing should give power to the one that a hit struck. A button on the hit's card leads here."""
    step = seat.step(step_id)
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
    return Asked(ask(seat, ways), WhichDonor(unit.ref, donors))


def _hit_to_answer(seat: Seat, record: Record) -> events.Struck:
    """The hit that a card's one Shift button is for: one of the caller's if possible, or else one that is shown."""
    hits = [event for event in record.events if isinstance(event, events.Struck)]
    mine = {unit.id for unit in seat.units_run()}
    return max(hits, key=lambda hit: (hit.can_shift, hit.unit.id in mine, hit.unit.visibility == "open"))


def chosen(seat: Seat, question_id: int, index: int) -> Proposal:
    """The proposal that the caller chose, if the question still stands."""
    stored = questions.get(seat.db, question_id, seat.channel.id, seat.audience.person, seat.encounter.header.turn)
    if stored is None or index >= len(stored.proposals):
        raise Refusal("question_gone")
    if stored.head is not None and stored.head != steps.newest_live_id(seat.db, seat.channel.id):
        raise Refusal("question_stale")
    return stored.proposals[index]


@contextmanager
def answering(seat: Seat, question_id: int) -> Iterator[None]:
    """Check that the question is open, and close it after the block, by when any guests of its answer have seats."""
    if not questions.is_open(seat.db, question_id, seat.channel.id, seat.me, seat.encounter.header.turn):
        raise Refusal("question_gone")
    yield
    questions.close(seat.db, question_id)


def decline(seat: Seat, question_id: int) -> None:
    with answering(seat, question_id):
        pass

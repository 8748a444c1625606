"""Playing an action: it becomes a step, a question to the caller, or a request to a GM."""

from typing import NamedTuple

from bot.rules import actions, permissions, trust
from bot.rules.actions import Action
from bot.rules.history.corrections import Amendment
from bot.rules.history.step import Record
from bot.rules.secrecy.privacy import newly_hidden
from bot.rules.secrecy.views import Asked, GmsChanged, Played, Requested, RosterChanged, left_waiting
from bot.rules.state.encounter import Encounter
from bot.store import step_notes, steps
from bot.store.questions import RosterChange, StepDown
from bot.table import approvals, members, questions
from bot.table.commits import Opening, PackedStep, commit, pack_step
from bot.table.left_behind import who_stays
from bot.table.rehearsal import rehearse, rehearse_amendment, rehearse_whole
from bot.table.roster import Roster
from bot.table.seat import Seat

Outcome = Played | Asked | Requested | RosterChanged | GmsChanged


class PlannedImport(NamedTuple):
    action: actions.Resume
    step: PackedStep


class PlannedAmendment(NamedTuple):
    step: PackedStep
    retakes: dict[int, steps.Packed]
    waiting: dict[int, list[int]]  # by retaken step: the attacks for which its card now asks


PlannedAnswer = Action | PlannedImport | PlannedAmendment | RosterChange | StepDown


def pack_import(seat: Seat, action: actions.Resume) -> PackedStep:
    """Rehearse and pack an import, which is too slow to do on the writer."""
    record = rehearse_whole(seat, action)
    # The stored action is left empty: it is never played again, and its units are in the snapshot already.
    return pack_step(seat, record.but(action=actions.Resume(encounter=Encounter())))


def play(seat: Seat, action: Action, *, confirmed: bool = False, packed: PackedStep | None = None) -> Outcome:
    """Check the action and commit it, unless the caller must first answer a question or a GM must approve."""
    is_new_gm = False
    if isinstance(action, Opening):
        is_new_gm = seat.claim_if_vacant()
    else:
        seat.must_be_live()
    permissions.check(seat.encounter, action, seat.audience, seat.channel.party)
    trust.check(seat.encounter, action, seat.audience)
    if isinstance(action, actions.Start | actions.Resume) and not confirmed:
        question = who_stays(seat, action)
        if question.must_be_asked:
            return questions.replace_fight(seat, action, question)
    record = packed.record if packed else rehearse(seat, action)
    if not isinstance(record, Record):
        return questions.settle(seat, action, record)
    if not (confirmed or seat.audience.is_gm or seat.channel.is_vacant) and (hidden := newly_hidden(record)):
        return questions.who_will_see(seat, action, hidden)
    if trust.needs_approval(seat.encounter, action, seat.audience):
        return approvals.request(seat, action, record)
    if isinstance(action, actions.Start | actions.Resume):
        seat.welcome(seat.guests_of(action))
    return commit(seat, packed or pack_step(seat, record), seat.me)._replace(new_gm=seat.me if is_new_gm else None)


def plan_answer(seat: Seat, question_id: int, index: int) -> PlannedAnswer:
    """Find the proposal that the caller chose, and do its slow work. This only reads."""
    proposal = questions.chosen(seat, question_id, index)
    if isinstance(proposal, Amendment):
        record, retakes = rehearse_amendment(seat, proposal)
        rows = {step: steps.pack(seat.db, seat.channel.id, retake) for step, retake in retakes.items()}
        waiting = {step: left_waiting(retake.events or ()) for step, retake in retakes.items()}
        return PlannedAmendment(pack_step(seat, record), rows, waiting)
    return PlannedImport(proposal, pack_import(seat, proposal)) if isinstance(proposal, actions.Resume) else proposal


def answer(question_id: int, seat: Seat, proposal: PlannedAnswer) -> Outcome:
    """Carry out the proposal that the caller chose, and close the question."""
    with questions.answering(seat, question_id):
        if isinstance(proposal, PlannedAmendment):
            played = commit(seat, proposal.step, seat.me)
            steps.add_retakes(seat.db, seat.channel.id, seat.channel.last_step, proposal.retakes)
            for step, waiting in proposal.waiting.items():
                step_notes.note_attacks(seat.db, seat.channel.id, step, waiting, asks=True)
            return played._replace(retaken={seat.channel.last_step: proposal.step.record.retaken})
        if isinstance(proposal, PlannedImport):
            return play(seat, proposal.action, confirmed=True, packed=proposal.step)
        if isinstance(proposal, RosterChange):
            return Roster(seat).confirm(proposal)
        if isinstance(proposal, StepDown):
            return members.appoint(seat, proposal.gm, remove=True, confirmed=True)
        return play(seat, proposal, confirmed=True)


def approve(seat: Seat, request: int) -> tuple[Outcome, approvals.Answered]:
    action, answered = approvals.grant(seat, request)
    return play(seat, action), answered

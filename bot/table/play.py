"""Taking a step, or asking first."""

from typing import NamedTuple

from bot.rules import permissions, trust
from bot.rules.history.amendments import Amendment
from bot.rules.history.step import Record
from bot.rules.secrecy.views import Asked, Played, Requested, RosterChanged, left_waiting
from bot.rules.state import actions
from bot.rules.state.actions import Action
from bot.rules.state.encounter import Encounter
from bot.store import step_notes, steps
from bot.store.questions import RosterChange
from bot.table import approvals, questions
from bot.table.commits import Opening, Ready, commit, made_ready
from bot.table.rehearsal import rehearse, rehearse_amendment, rehearse_whole
from bot.table.roster import Roster
from bot.table.seat import Seat

Outcome = Played | Asked | Requested | RosterChanged


class ReadyImport(NamedTuple):
    action: actions.Resume
    step: Ready


class ReadyAmendment(NamedTuple):
    step: Ready
    retakes: dict[int, steps.Packed]
    waiting: dict[int, list[int]]  # by retaken step: the attacks for which its card now asks


ReadyAnswer = Action | ReadyImport | ReadyAmendment | RosterChange


def ready_import(seat: Seat, action: actions.Resume) -> Ready:
    record = rehearse_whole(seat, action)
    # It is never played again, and its units are in the snapshot already.
    return made_ready(seat, record.but(action=actions.Resume(encounter=Encounter())))


def play(seat: Seat, action: Action, *, confirmed: bool = False, ready: Ready | None = None) -> Outcome:
    if isinstance(action, Opening):
        new_gm = seat.claim_if_vacant()
    else:
        new_gm = False
        seat.must_be_live()
    permissions.check(seat.encounter, action, seat.audience, seat.channel.party)
    trust.check(seat.encounter, action, seat.audience)
    if isinstance(action, actions.Start | actions.Resume) and seat.encounter.header.live and not confirmed:
        return questions.replace_fight(seat, action, questions.who_stays(seat, action))
    record = ready.record if ready else rehearse(seat, action)
    if not isinstance(record, Record):
        return questions.settle(seat, action, record)
    if trust.needs_approval(seat.encounter, action, seat.audience):
        return approvals.request(seat, action, record)
    if isinstance(action, actions.Start | actions.Resume):
        seat.welcome(seat.guests_of(action))
    return commit(seat, ready or made_ready(seat, record), seat.me)._replace(new_gm=seat.me if new_gm else None)


def plan_answer(seat: Seat, question_id: int, index: int) -> ReadyAnswer:
    proposal = questions.chosen(seat, question_id, index)
    if isinstance(proposal, Amendment):
        record, retakes = rehearse_amendment(seat, proposal)
        packed = {step: steps.pack(seat.db, seat.channel.id, retake) for step, retake in retakes.items()}
        waiting = {step: left_waiting(retake.events or ()) for step, retake in retakes.items()}
        return ReadyAmendment(made_ready(seat, record), packed, waiting)
    return ReadyImport(proposal, ready_import(seat, proposal)) if isinstance(proposal, actions.Resume) else proposal


def answer(question_id: int, seat: Seat, proposal: ReadyAnswer) -> Outcome:
    with questions.answering(seat, question_id):
        if isinstance(proposal, ReadyAmendment):
            played = commit(seat, proposal.step, seat.me)
            steps.add_retakes(seat.db, seat.channel.id, seat.channel.last_step, proposal.retakes)
            for step, waiting in proposal.waiting.items():
                step_notes.note_attacks(seat.db, seat.channel.id, step, waiting, asks=True)
            return played._replace(retaken={seat.channel.last_step: proposal.step.record.retaken})
        if isinstance(proposal, ReadyImport):
            return play(seat, proposal.action, confirmed=True, ready=proposal.step)
        if isinstance(proposal, RosterChange):
            return Roster(seat).confirm(proposal)
        return play(seat, proposal, confirmed=True)


def approve(seat: Seat, request: int) -> tuple[Outcome, approvals.Answered]:
    action, answered = approvals.grant(seat, request)
    return play(seat, action), answered

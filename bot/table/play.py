"""An action that is played becomes a step, a question to the caller, or a request for approval."""

from typing import NamedTuple

from bot.rules import actions, duel_rights, permissions, trust
from bot.rules.actions import Action
from bot.rules.history.corrections import Amendment
from bot.rules.history.step import Record
from bot.rules.moves.reducer import must_have_a_fight_for
from bot.rules.secrecy.privacy import newly_hidden
from bot.rules.secrecy.views import Asked, GmsChanged, Played, Requested, RosterChanged, left_waiting
from bot.rules.state.encounter import Encounter
from bot.rules.state.party import Audience
from bot.rules.values.refusal import Refusal
from bot.store import step_notes, steps
from bot.store.approvals import Rewinding
from bot.store.questions import RosterChange, StepDown
from bot.table import approvals, duels, members, questions, undo
from bot.table.commits import PackedStep, commit, pack_step
from bot.table.left_behind import who_stays
from bot.table.rehearsal import rehearse, rehearse_amendment, rehearse_whole
from bot.table.roster import Roster
from bot.table.seat import Seat

Outcome = Played | Asked | Requested | RosterChanged | GmsChanged

_A_SOLOIST_MAY = actions.End | actions.PlayOn  # though these would usually need a GM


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
    """Check the action and commit it, unless the caller must first answer a question or someone must approve."""
    must_have_a_fight_for(seat.encounter.header, action)
    is_new_gm = isinstance(action, actions.Add | actions.Start | actions.Resume) and seat.claim_if_vacant()
    needs_approval = _needs_approval(seat, action)
    if isinstance(action, actions.Start | actions.Resume) and not confirmed:
        question = who_stays(seat, action)
        if question.must_be_asked:
            return questions.replace_fight(seat, action, question)
    record = packed.record if packed else rehearse(seat, action)
    if not isinstance(record, Record):
        return questions.settle(seat, action, record)
    needs_no_warning = seat.audience.is_gm or seat.channel.is_vacant or seat.encounter.header.is_a_duel
    if not (confirmed or needs_no_warning) and (hidden := newly_hidden(record)):
        return questions.who_will_see(seat, action, hidden)
    if needs_approval:
        return approvals.request(seat, action, record)
    if isinstance(action, actions.Start | actions.Resume):
        seat.welcome(seat.guests_of(action))
    return commit(seat, packed or pack_step(seat, record), seat.me)._replace(new_gm=seat.me if is_new_gm else None)


def _needs_approval(seat: Seat, action: Action) -> bool:
    """Say whether the action must wait for a GM or an opponent. It is refused if not even they could allow it."""
    encounter, party = seat.encounter, seat.channel.party

    def check(who: Audience) -> None:
        permissions.check(encounter, action, who, party)
        trust.check(encounter, action, who)

    who = seat.audience
    if seat.is_solo and (seat.is_a_gm_playing_solo or isinstance(action, _A_SOLOIST_MAY)):
        who = who._replace(has_leave=True)
    if encounter.header.is_a_duel:
        is_a_gm_looking_on = who.person in seat.channel.members.gms and not seat.opponent
        who = duel_rights.standing(
            encounter, action, who._replace(has_leave=who.has_leave or is_a_gm_looking_on), party
        )
    try:
        check(who)
    except Refusal:
        if not duel_rights.may_be_asked_for(encounter, action):
            raise
        check(who._replace(has_leave=True))
        return True
    return trust.needs_approval(encounter, action, who)


def plan_answer(seat: Seat, question_id: int, index: int) -> PlannedAnswer:
    """Find the proposal that the caller chose, and do its slow work. This only reads."""
    proposal = questions.chosen(seat, question_id, index)
    if isinstance(proposal, Amendment):
        return _plan_amendment(seat, proposal)
    return PlannedImport(proposal, pack_import(seat, proposal)) if isinstance(proposal, actions.Resume) else proposal


def _plan_amendment(seat: Seat, amendment: Amendment) -> PlannedAmendment:
    record, retakes = rehearse_amendment(seat, amendment)
    rows = {step: steps.pack(seat.db, seat.channel.id, retake) for step, retake in retakes.items()}
    waiting = {step: left_waiting(retake.events or ()) for step, retake in retakes.items()}
    return PlannedAmendment(pack_step(seat, record), rows, waiting)


def _amend(seat: Seat, planned: PlannedAmendment) -> Played:
    played = commit(seat, planned.step, seat.me)
    steps.add_retakes(seat.db, seat.channel.id, seat.channel.last_step, planned.retakes)
    for step, waiting in planned.waiting.items():
        step_notes.note_attacks(seat.db, seat.channel.id, step, waiting, asks=True)
    return played._replace(retaken={seat.channel.last_step: planned.step.record.retaken})


def answer(question_id: int, seat: Seat, proposal: PlannedAnswer) -> Outcome:
    """Carry out the proposal that the caller chose, and close the question."""
    with questions.answering(seat, question_id):
        if isinstance(proposal, PlannedAmendment):
            return _amend(seat, proposal)
        if isinstance(proposal, PlannedImport):
            return play(seat, proposal.action, confirmed=True, packed=proposal.step)
        if isinstance(proposal, RosterChange):
            return Roster(seat).confirm(proposal)
        if isinstance(proposal, StepDown):
            return members.appoint(seat, proposal.gm, remove=True, confirmed=True)
        return play(seat, proposal, confirmed=True)


PlannedApproval = Action | PlannedAmendment | undo.Rewind


def plan_approval(seat: Seat, request: int) -> PlannedApproval:
    """Do the slow work of a request that the caller approves. This only reads."""
    actor, proposed = approvals.granted(seat, request)
    if isinstance(proposed, Rewinding):
        return duels.plan_rewind(actor, proposed)
    return _plan_amendment(actor, proposed) if isinstance(proposed, Amendment) else proposed


def approve(request: int, seat: Seat, planned: PlannedApproval) -> tuple[Outcome | undo.Rewind, approvals.Answered]:
    """Carry out a request, and close it. An opponent is not shown what only its asker may see."""
    actor, _ = approvals.granted(seat, request)
    answered = approvals.close(seat, request)
    if isinstance(planned, undo.Rewind):
        return undo.carry_out(actor, planned), answered
    try:
        outcome = _amend(actor, planned) if isinstance(planned, PlannedAmendment) else play(actor, planned)
    except Refusal as refusal:
        is_the_askers_business = actor is not seat and not isinstance(planned, actions.BeginDuel)
        raise Refusal("request_stale") if is_the_askers_business else refusal from None
    if actor is seat:
        return outcome, answered
    if not isinstance(outcome, Played):
        raise Refusal("request_stale")
    return outcome._replace(private=None), answered

"""Taking a step, or asking first."""

from typing import NamedTuple

from bot.rules import actions
from bot.rules.actions import Action
from bot.rules.encounter import permissions, trust
from bot.rules.encounter.state import Encounter
from bot.rules.history.amend import Amendment
from bot.rules.history.step import Record
from bot.rules.reducer import is_needless
from bot.rules.secrecy.views import Asked, Played, Requested, RosterChanged, left_waiting
from bot.store import attacks, steps
from bot.store.offers import RosterChange
from bot.table import approving, asking
from bot.table.committing import Opening, Ready, commit, made_ready
from bot.table.rehearsal import rehearse, rehearse_amendment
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


Chosen = Action | ReadyImport | ReadyAmendment | RosterChange


def ready_import(seat: Seat, action: actions.Resume) -> Ready:
    record = rehearse(seat, action)
    assert isinstance(record, Record)  # it leaves nothing out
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
        return asking.replace_fight(seat, action, asking.who_stays(seat, action))
    record = ready.record if ready else rehearse(seat, action)
    if not isinstance(record, Record):
        return asking.settle(seat, action, record)
    if trust.needs_approval(seat.encounter, action, seat.audience):
        return approving.request(seat, action, record)
    if isinstance(action, actions.Start | actions.Resume):
        seat.welcome(seat.guests_of(action))
    return commit(seat, ready or made_ready(seat, record), seat.me)._replace(new_gm=seat.me if new_gm else None)


def for_each(seat: Seat, typed: str | None, action: actions.Part) -> Action:
    """A unit that is so already must not get the others refused."""
    units = seat.units(typed)
    parts = [action.but(unit=unit.id) for unit in units]
    if not (units[1:] and isinstance(action, actions.Reload | actions.SetCondition)):
        return actions.together(parts)
    for unit in units:  # before anything can depend on its figures
        seat.audience.must_run(unit)
    return actions.together([part for part in parts if not is_needless(seat.encounter, part)] or parts)


def plan_choice(seat: Seat, offer_id: int, index: int) -> Chosen:
    choice = asking.chosen(seat, offer_id, index)
    if isinstance(choice, Amendment):
        record, retakes = rehearse_amendment(seat, choice)
        packed = {step: steps.pack(seat.db, seat.channel.id, retake) for step, retake in retakes.items()}
        waiting = {step: left_waiting(retake.events or ()) for step, retake in retakes.items()}
        return ReadyAmendment(made_ready(seat, record), packed, waiting)
    return ReadyImport(choice, ready_import(seat, choice)) if isinstance(choice, actions.Resume) else choice


def choose(offer_id: int, seat: Seat, choice: Chosen) -> Outcome:
    with asking.answering(seat, offer_id):
        if isinstance(choice, ReadyAmendment):
            played = commit(seat, choice.step, seat.me)
            steps.add_retakes(seat.db, seat.channel.id, seat.channel.last_step, choice.retakes)
            for step, waiting in choice.waiting.items():
                attacks.note(seat.db, seat.channel.id, step, waiting, asks=True)
            return played._replace(retaken={seat.channel.last_step: choice.step.record.retaken})
        if isinstance(choice, ReadyImport):
            return play(seat, choice.action, confirmed=True, ready=choice.step)
        if isinstance(choice, RosterChange):
            return Roster(seat).confirm(choice)
        return play(seat, choice, confirmed=True)


def approve(seat: Seat, request: int) -> tuple[Outcome, approving.Answered]:
    action, answered = approving.grant(seat, request)
    return play(seat, action), answered

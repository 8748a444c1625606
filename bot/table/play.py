"""Taking a step, or asking first."""

from typing import NamedTuple

from bot.rules import actions
from bot.rules.actions import Action
from bot.rules.encounter import permissions, trust
from bot.rules.encounter.state import Encounter
from bot.rules.history.amend import Amendment
from bot.rules.history.step import Record, Step
from bot.rules.identity import Person
from bot.rules.secrecy.privacy import is_played_in_private
from bot.rules.secrecy.views import Asked, Played, Requested, RosterChanged
from bot.store import channels, partings, steps
from bot.store.offers import RosterChange
from bot.table import approving, asking, news
from bot.table.rehearsal import rehearse, rehearse_amendment
from bot.table.roster import Roster
from bot.table.seat import Seat

Outcome = Played | Asked | Requested | RosterChanged
Opening = actions.Add | actions.Start | actions.Resume
_MAY_CALL_ON_SOMEONE = actions.Next | actions.Done | actions.Attack | actions.End | None  # an amendment has no action


class Ready(NamedTuple):
    """A step with its slow work done, so that the writer has only to store it."""

    record: Record
    packed: steps.Packed
    changes: channels.Changes


class ReadyImport(NamedTuple):
    action: actions.Resume
    step: Ready


class ReadyAmendment(NamedTuple):
    step: Ready
    retakes: dict[int, steps.Packed]


Chosen = Action | ReadyImport | ReadyAmendment | RosterChange


def _ready(seat: Seat, record: Record) -> Ready:
    return Ready(record, steps.pack(seat.db, seat.channel.id, record), seat.pack(record.after))


def ready_import(seat: Seat, action: actions.Resume) -> Ready:
    record = rehearse(seat, action)
    assert isinstance(record, Record)  # it leaves nothing out
    # It is never played again, and its units are in the snapshot already.
    return _ready(seat, record.but(action=actions.Resume(encounter=Encounter())))


def play(seat: Seat, action: Action, *, confirmed: bool = False, ready: Ready | None = None) -> Outcome:
    if isinstance(action, Opening):
        new_gm = seat.claim_if_vacant()
    else:
        new_gm = False
        seat.must_be_live()
    permissions.check(seat.encounter, action, seat.audience)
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
    return _commit(seat, ready or _ready(seat, record))._replace(new_gm=seat.me if new_gm else None)


def _commit(seat: Seat, ready: Ready) -> Played:
    record = ready.record
    step = Step(seat.channel.last_step + 1, seat.me, record)
    steps.append(seat.db, seat.channel.id, step, ready.packed, seat.call.now)
    partings.note(seat.db, seat.channel.id, step)
    before = seat.encounter
    seat.save(ready.changes, step.id)
    news.spread(seat, step)
    outsider = seat.projection(private=False)
    secret = is_played_in_private(record)
    public = None if secret and isinstance(record.action, actions.SetUp) else outsider.step(step)
    private = seat.projection().step(step) if secret or public is None else None
    if public is None and private is None:  # the caller has just left a hidden unit's crew
        private = seat.projection_of(before).step(step)
    handed_to = _handed_to(seat, before, record.action)
    calls_on_someone = handed_to or isinstance(record.action, _MAY_CALL_ON_SOMEONE)
    table = outsider.encounter(seat.channel.party) if calls_on_someone else None
    return Played(public, private, table, seat.channel.people, handed_to=handed_to)


def _handed_to(seat: Seat, before: Encounter, action: Action | None) -> tuple[Person, ...]:
    if not (isinstance(action, actions.Remove) or (isinstance(action, actions.SetCrew) and action.remove)):
        return ()
    party = seat.channel.party
    return tuple(sorted(party.called_on(seat.encounter) - party.called_on(before)))


def plan_choice(seat: Seat, offer_id: int, index: int) -> Chosen:
    choice = asking.chosen(seat, offer_id, index)
    if isinstance(choice, Amendment):
        record, retakes = rehearse_amendment(seat, choice)
        packed = {step: steps.pack(seat.db, seat.channel.id, retake) for step, retake in retakes.items()}
        return ReadyAmendment(_ready(seat, record), packed)
    return ReadyImport(choice, ready_import(seat, choice)) if isinstance(choice, actions.Resume) else choice


def choose(offer_id: int, seat: Seat, choice: Chosen) -> Outcome:
    with asking.answering(seat, offer_id):
        if isinstance(choice, ReadyAmendment):
            played = _commit(seat, choice.step)
            steps.add_retakes(seat.db, seat.channel.id, seat.channel.last_step, choice.retakes)
            return played._replace(retaken={seat.channel.last_step: choice.step.record.retaken})
        if isinstance(choice, ReadyImport):
            return play(seat, choice.action, confirmed=True, ready=choice.step)
        if isinstance(choice, RosterChange):
            return Roster(seat).confirm(choice)
        return play(seat, choice, confirmed=True)


def approve(seat: Seat, request: int) -> tuple[Outcome, approving.Answered]:
    action, answered = approving.grant(seat, request)
    return play(seat, action), answered

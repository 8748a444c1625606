"""Taking a step, or asking first."""

from bot.rules import actions
from bot.rules.actions import Action
from bot.rules.encounter import permissions, trust
from bot.rules.encounter.state import Encounter
from bot.rules.history.amend import Amending, Amendment
from bot.rules.history.step import Record, Step
from bot.rules.identity import Person
from bot.rules.secrecy.privacy import is_played_in_private
from bot.rules.secrecy.views import Asked, Played, Requested, RosterChanged
from bot.store import partings, steps
from bot.store.offers import RosterChange
from bot.table import approving, asking, news
from bot.table.rehearsal import rehearse, rehearse_amendment
from bot.table.roster import Roster
from bot.table.seat import Seat

Outcome = Played | Asked | Requested | RosterChanged
Opening = actions.Add | actions.Start | actions.Resume
_MAY_CALL_ON_SOMEONE = actions.Next | actions.Done | actions.Attack | actions.End | None  # an amendment has no action


def play(seat: Seat, action: Action, *, confirmed: bool = False) -> Outcome:
    if isinstance(action, Opening):
        new_gm = seat.claim_if_vacant()
    else:
        new_gm = False
        seat.must_be_live()
    permissions.check(seat.encounter, action, seat.audience)
    trust.check(seat.encounter, action, seat.audience)
    if isinstance(action, actions.Start | actions.Resume) and seat.encounter.header.live and not confirmed:
        return asking.replace_fight(seat, action, asking.who_stays(seat, action))
    record = rehearse(seat, action)
    if not isinstance(record, Record):
        return asking.settle(seat, action, record)
    if trust.needs_approval(seat.encounter, action, seat.audience):
        return approving.request(seat, action, record)
    if isinstance(action, actions.Start | actions.Resume):
        seat.welcome(seat.guests_of(action))
    if isinstance(action, actions.Resume):  # never played again, and its units are in the snapshot already
        record = record.but(action=actions.Resume(encounter=Encounter()))
    return _commit(seat, record)._replace(new_gm=seat.me if new_gm else None)


def _commit(seat: Seat, record: Record) -> Played:
    step = Step(seat.channel.last_step + 1, seat.me, record)
    steps.append(seat.db, seat.channel.id, step, seat.call.now)
    partings.note(seat.db, seat.channel.id, step)
    before = seat.encounter
    seat.save(record.after, step.id)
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


def plan_choice(seat: Seat, offer_id: int, index: int) -> Action | Amending | RosterChange:
    choice = asking.chosen(seat, offer_id, index)
    return rehearse_amendment(seat, choice) if isinstance(choice, Amendment) else choice


def choose(offer_id: int, seat: Seat, choice: Action | Amending | RosterChange) -> Outcome:
    with asking.answering(seat, offer_id):
        if isinstance(choice, Amending):
            played = _commit(seat, choice.record)
            steps.add_retakes(seat.db, seat.channel.id, seat.channel.last_step, choice.retakes)
            return played._replace(retaken={seat.channel.last_step: choice.record.retaken})
        if isinstance(choice, RosterChange):
            return Roster(seat).confirm(choice)
        return play(seat, choice, confirmed=True)


def approve(seat: Seat, request: int) -> tuple[Outcome, approving.Answered]:
    action, answered = approving.grant(seat, request)
    return play(seat, action), answered

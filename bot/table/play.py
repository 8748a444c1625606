"""Taking a step, or asking first."""

from bot.rules import actions
from bot.rules.actions import Action
from bot.rules.encounter import permissions
from bot.rules.history.amend import Amendment
from bot.rules.history.step import Record, Step
from bot.rules.secrecy.privacy import is_played_in_private
from bot.rules.secrecy.projection import Projection
from bot.rules.secrecy.views import Asked, Played
from bot.store import steps
from bot.table import asking, history
from bot.table.rehearsal import rehearse, rehearse_amendment
from bot.table.seat import Seat

Outcome = Played | Asked
Opening = actions.Add | actions.Start | actions.Resume


def play(seat: Seat, action: Action, *, confirmed: bool = False) -> Outcome:
    if isinstance(action, Opening):
        new_gm = seat.claim_if_vacant()
    else:
        new_gm = False
        seat.must_be_live()
    permissions.check(seat.encounter, action, seat.audience)
    if isinstance(action, actions.Start | actions.Resume) and seat.encounter.header.live and not confirmed:
        return asking.replace_fight(seat, action)
    record = rehearse(seat, action)
    if not isinstance(record, Record):
        return asking.settle(seat, action, record)
    return _commit(seat, record)._replace(new_gm=seat.me if new_gm else None)


def _commit(seat: Seat, record: Record) -> Played:
    step = Step(seat.channel.last_step + 1, seat.me, record)
    steps.append(seat.db, seat.channel.id, step, seat.call.now)
    seat.save(record.after, step.id)
    outsider = seat.projection(private=False)
    secret = is_played_in_private(record)
    public = None if secret and isinstance(record.action, actions.SetUp) else outsider.step(step)
    private = seat.projection().step(step) if secret or public is None else None
    if public is None and private is None:  # the caller has just left a hidden unit's crew
        private = Projection(record.before.onto(seat.encounter), seat.audience).step(step)
    calls_on_someone = isinstance(record.action, actions.Next | actions.Done | actions.Attack)
    table = outsider.encounter(seat.channel.party) if calls_on_someone else None
    return Played(public, private, table, seat.channel.people)


def choose(seat: Seat, offer_id: int, index: int) -> Outcome:
    choice = asking.take_choice(seat, offer_id, index)
    if isinstance(choice, Amendment):
        played = _commit(seat, rehearse_amendment(seat, choice))
        return played._replace(outdated=history.posted(seat, [choice.step]))
    return play(seat, choice, confirmed=True)

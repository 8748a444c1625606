"""Under `trust:gm`, what a player brings into a fight or takes out of it waits for a GM."""

from typing import NamedTuple

from bot.rules import permissions
from bot.rules.history.step import Record
from bot.rules.secrecy.privacy import is_played_in_private
from bot.rules.secrecy.views import Requested
from bot.rules.state import actions, events
from bot.rules.state.actions import Action
from bot.rules.state.party import Audience
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.store import approvals
from bot.table.rehearsal import preview, rehearse_whole
from bot.table.seat import Seat


class Answered(NamedTuple):
    withdrawn: bool  # by whoever asked
    about: str | None  # None for a secret
    to_tell: int | None  # the Discord id of whoever asked


def _fight(seat: Seat) -> int:
    """Between fights, a request is for the next."""
    header = seat.encounter.header
    return header.number if header.live else header.number + 1


def _about(record: Record) -> str:
    first = actions.parts_of(record.action)[0]
    if isinstance(first, actions.SaveWeapon):
        return first.weapon.name
    if isinstance(first, actions.SaveSupply):
        return first.name
    return next(event.unit.name for event in record.events if isinstance(event, events.Joined | events.Left))


def request(seat: Seat, action: Action, record: Record) -> Requested:
    channel, secret = seat.channel, is_played_in_private(record)
    limits.APPROVALS.check(approvals.count(seat.db, channel.id, _fight(seat), seat.me) + 1)
    waiting = approvals.Waiting(seat.me, approvals.Approval(action=action, about=None if secret else _about(record)))
    request_id = approvals.add(seat.db, channel.id, _fight(seat), waiting)
    view = preview(seat, record, private=secret)
    public, private = (None, view) if secret else (view, None)
    return Requested(request_id, seat.me, public, private, sorted(channel.party.gms), channel.people)


def _waiting(seat: Seat, request_id: int) -> approvals.Waiting:
    waiting = approvals.get(seat.db, seat.channel.id, _fight(seat), request_id)
    if waiting is None:
        raise Refusal("request_gone")
    if waiting.person != seat.audience.person:
        seat.audience.must_be_gm("answer another player's request")
    return waiting


def review(seat: Seat, request_id: int) -> Requested:
    person, approval = _waiting(seat, request_id)
    record = rehearse_whole(seat, approval.action)
    view = preview(seat, record)
    if view is None:  # whoever asked has left the crew since
        raise Refusal("no_figures")
    return Requested(request_id, person, None, view, [], seat.channel.people)


def _close(seat: Seat, request_id: int, waiting: approvals.Waiting) -> Answered:
    approvals.delete(seat.db, request_id)
    withdrawn, about = waiting.person == seat.me, waiting.approval.about
    return Answered(withdrawn, about, seat.channel.people[waiting.person] if about and not withdrawn else None)


def grant(seat: Seat, request_id: int) -> tuple[Action, Answered]:
    seat.audience.must_be_gm("approve a request")
    waiting = _waiting(seat, request_id)
    # They may have left the unit's crew since they asked.
    permissions.check(seat.encounter, waiting.approval.action, Audience(waiting.person), seat.channel.party)
    return waiting.approval.action, _close(seat, request_id, waiting)


def decline(seat: Seat, request_id: int) -> Answered:
    return _close(seat, request_id, _waiting(seat, request_id))

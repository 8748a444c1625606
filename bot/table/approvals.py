"""Under `trust:gm`, what a player brings into a fight or takes out of it waits for a GM."""

from typing import NamedTuple

from bot.rules import actions, events, permissions
from bot.rules.actions import Action
from bot.rules.history.step import Record
from bot.rules.secrecy.privacy import is_played_in_private
from bot.rules.secrecy.views import Requested
from bot.rules.state.party import Audience
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.store import approvals
from bot.table.rehearsal import preview, rehearse_whole
from bot.table.seat import Seat


class Answered(NamedTuple):
    withdrawn: bool  # whoever asked has taken it back
    about: str | None  # the name of what was asked for, or None if that is a secret
    to_tell: int | None  # the Discord id of whoever asked, if they are to be pinged


def _fight(seat: Seat) -> int:
    """The number of the fight that a request belongs to. Between fights, that is the next one."""
    header = seat.encounter.header
    return header.number if header.live else header.number + 1


def _about(record: Record) -> str:
    """The name of the weapon, supply or unit that a request is about."""
    first = actions.parts_of(record.action)[0]
    if isinstance(first, actions.SaveWeapon):
        return first.weapon.name
    if isinstance(first, actions.SaveSupply):
        return first.name
    return next(event.unit.name for event in record.events if isinstance(event, events.Joined | events.Left))


def request(seat: Seat, action: Action, record: Record) -> Requested:
    """Store the action as a request that waits for a GM."""
    channel = seat.channel
    secret = is_played_in_private(record, seat.named)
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
    """Show a request's figures in private, to a GM or to whoever asked."""
    person, approval = _waiting(seat, request_id)
    record = rehearse_whole(seat, approval.action)
    view = preview(seat, record)
    if view is None:  # whoever asked has left the crew since
        raise Refusal("no_figures")
    return Requested(request_id, person, None, view, [], seat.channel.people)


def _close(seat: Seat, request_id: int, waiting: approvals.Waiting) -> Answered:
    approvals.delete(seat.db, request_id)
    withdrawn = waiting.person == seat.me
    about = waiting.approval.about
    return Answered(withdrawn, about, seat.channel.people[waiting.person] if about and not withdrawn else None)


def grant(seat: Seat, request_id: int) -> tuple[Action, Answered]:
    """Close a request as approved, and give its action for the caller to play."""
    seat.audience.must_be_gm("approve a request")
    waiting = _waiting(seat, request_id)
    # They may have left the unit's crew since they asked.
    permissions.check(seat.encounter, waiting.approval.action, Audience(waiting.person), seat.channel.party)
    return waiting.approval.action, _close(seat, request_id, waiting)


def decline(seat: Seat, request_id: int) -> Answered:
    return _close(seat, request_id, _waiting(seat, request_id))

"""A request is an action that waits for approval: a GM's under `trust:gm`, or in a duel, the opponent's."""

from typing import NamedTuple

from bot.rules import actions, events, permissions
from bot.rules.actions import Action
from bot.rules.base_unit import Person
from bot.rules.history.step import Record
from bot.rules.secrecy.privacy import is_played_in_private
from bot.rules.secrecy.views import Requested, Wish
from bot.rules.state.party import Audience
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.store import approvals
from bot.store.approvals import Approval, Proposed
from bot.table.rehearsal import preview, rehearse_whole
from bot.table.seat import Seat


class Answered(NamedTuple):
    withdrawn: bool  # whoever asked has taken it back
    about: str | None  # the name of what was asked for, or None if that is a secret
    to_tell: int | None  # the Discord id of whoever asked, if they are to be pinged
    is_a_challenge: bool


def _fight(seat: Seat) -> int:
    """The number of the fight that a request belongs to. Between fights, that is the next one."""
    header = seat.encounter.header
    return header.number if header.live else header.number + 1


def _about(record: Record) -> str | None:
    """The name of the weapon, supply or unit that a request is about."""
    first = actions.parts_of(record.action)[0]
    if isinstance(first, actions.SaveWeapon):
        return first.weapon.name
    if isinstance(first, actions.SaveSupply | actions.Loot):
        return first.name
    return next((event.unit.name for event in record.own_events if isinstance(event, events.UnitEvent)), None)


def _stored(seat: Seat, approval: Approval) -> Requested:
    channel = seat.channel
    if approval.approver and approval.approver not in channel.people:
        raise Refusal("opponent_is_gone")
    limits.APPROVALS.check(approvals.count(seat.db, channel.id, _fight(seat), seat.me) + 1)
    request_id = approvals.add(seat.db, channel.id, _fight(seat), approvals.Waiting(seat.me, approval))
    approvers = [approval.approver] if approval.approver else sorted(channel.party.gms)
    return Requested(request_id, seat.me, approvers, channel.people, is_to_an_opponent=bool(approval.approver))


def request(seat: Seat, action: Action, record: Record) -> Requested:
    """Store the action as a request, and show what it would do."""
    if seat.opponent and (wish := _wish_behind(seat, action, record)):
        return ask_for(seat, action, wish, seat.opponent)
    secret = is_played_in_private(record, seat.named)
    requested = _stored(seat, Approval(action=action, about=None if secret else _about(record), approver=seat.opponent))
    # A GM can press Figures. An opponent cannot, and so is shown all that the channel would learn.
    public = preview(seat, record, private=False) if seat.opponent or not secret else None
    return requested._replace(public=public, private=preview(seat, record) if secret else None)


def _wish_behind(seat: Seat, action: Action, record: Record) -> Wish | None:
    """Put a duellist's request into words, if a preview would give away dice, sealed orders or a hidden unit."""
    first, *_ = parts = actions.parts_of(action)
    if isinstance(first, actions.Next):
        return Wish("next", details={"rounds": first.rounds} if first.rounds else {})
    if isinstance(first, actions.Hit):
        targets = [
            seat.encounter.unit(target) for hit in parts if isinstance(hit, actions.Hit) for target in hit.targets
        ]
        is_secret = is_played_in_private(record, seat.named)
        typed = first.model_dump(mode="json", exclude_defaults=True, exclude={"target", "by", "blast", "centred"})
        seen = [unit.ref for unit in targets if unit.visibility != "unseen"]
        return Wish("hit", seen, typed, has_secrets=is_secret)
    return Wish("roll", has_secrets=True) if record.throws else None


def ask_for(seat: Seat, proposed: Proposed, wish: Wish, opponent: Person) -> Requested:
    """Store a request to an opponent that is told in words, and not previewed."""
    turn = seat.encounter.header.turn if wish.kind == "next" else None
    return _stored(seat, Approval(action=proposed, about=None, approver=opponent, turn=turn))._replace(wish=wish)


def _left_from_the_fight(seat: Seat, request_id: int) -> approvals.Waiting | None:
    """Fetch a request that was made in the fight that has just ended, if it is for what can be done between fights."""
    waiting = approvals.get(seat.db, seat.channel.id, seat.encounter.header.number, request_id)
    if waiting and not waiting.approval.approver:
        assert isinstance(waiting.approval.action, actions.BaseAction | actions.Together)
        return waiting if all(part.suits_a_rest for part in actions.parts_of(waiting.approval.action)) else None
    return None


def _waiting(seat: Seat, request_id: int) -> approvals.Waiting:
    """Fetch a request, and refuse unless the caller made it or may answer it."""
    waiting = approvals.get(seat.db, seat.channel.id, _fight(seat), request_id)
    waiting = waiting or _left_from_the_fight(seat, request_id)
    if waiting is None:
        raise Refusal("request_gone")
    approver = waiting.approval.approver
    if approver and seat.audience.person not in {waiting.person, approver}:
        raise Refusal("not_asked")
    if not approver and waiting.person != seat.audience.person:
        seat.audience.must_be_gm("answer another player's request")
    return waiting


def review(seat: Seat, request_id: int) -> Requested:
    """Show a request's figures in private, to a GM or to whoever asked."""
    person, approval = _waiting(seat, request_id)
    if approval.approver or not isinstance(approval.action, actions.BaseAction | actions.Together):
        raise Refusal("no_figures")
    view = preview(seat, rehearse_whole(seat, approval.action))
    if view is None:  # whoever asked has left the crew since
        raise Refusal("no_figures")
    return Requested(request_id, person, [], seat.channel.people, private=view)


def close(seat: Seat, request_id: int) -> Answered:
    """Delete a request that the caller has approved, declined or withdrawn."""
    person, approval = _waiting(seat, request_id)
    approvals.delete(seat.db, request_id)
    withdrawn = person == seat.me
    is_told = (approval.about or approval.approver) and not withdrawn
    to_tell = seat.channel.people[person] if is_told else None
    return Answered(withdrawn, approval.about, to_tell, isinstance(approval.action, actions.BeginDuel))


def granted(seat: Seat, request_id: int) -> tuple[Seat, Proposed]:
    """Give the seat from which an approved request is carried out, and what it proposes.

    That seat is the approving GM's, or in a duel, the asker's.
    """
    person, approval = _waiting(seat, request_id)
    if person == seat.audience.person:
        raise Refusal("own_request")
    if approval.turn not in {None, seat.encounter.header.turn}:
        raise Refusal("request_stale")
    if approval.approver:
        return seat.of(person, has_leave=True), approval.action
    assert isinstance(approval.action, actions.BaseAction | actions.Together)
    # They may have left the unit's crew since they asked.
    permissions.check(
        seat.encounter, approval.action, Audience(person, person in seat.channel.party.gms), seat.channel.party
    )
    return seat, approval.action

"""These functions run a duel's challenge and its muster, and ask an opponent to approve an amendment or an undo."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.rules import actions
from bot.rules.history.corrections import Amendment
from bot.rules.map.zones import Zone
from bot.rules.questions import ConfirmConcession
from bot.rules.secrecy.views import Asked, Requested, UnitView, Wish
from bot.rules.values.refusal import Refusal
from bot.store.approvals import Rewinding
from bot.table import approvals, undo
from bot.table.questions import ask_to_confirm
from bot.table.rehearsal import rehearse_amendment, rehearse_whole
from bot.table.roster import Roster
from bot.table.seat import Seat
from bot.table.turns import in_fight


def challenge(seat: Seat, user: int, settings: actions.Settings) -> Requested:
    """Offer a duel to the person with this Discord id."""
    action = actions.BeginDuel(challenger=seat.me, opponent=seat.person(user), settings=settings)
    header = rehearse_whole(seat, action).after.header
    return approvals.ask_for(
        seat, action, Wish("duel", details=settings.but(deadline=header.deadline).given()), action.opponent
    )


class Muster(NamedTuple):
    """A muster is what a duellist is shown of their own fleet before both players are ready."""

    side: str
    fleet: list[UnitView]  # as it will appear
    saved: dict[int, UnitView]  # their own roster entries, by id
    is_ready: bool
    fight: int
    zones: Sequence[Zone]


def muster_of(seat: Seat) -> Muster | None:
    """Give the caller's muster, if they are in a duel whose fleets have yet to appear."""
    header = seat.encounter.header
    if not (header.duel and header.is_a_duel):
        return None
    if not seat.opponent:
        raise Refusal("not_a_duellist")
    if not header.is_mustering:
        return None
    fleet = [seat.sheet(unit.mustered(), private=True) for unit in seat.units_run()]
    is_ready = seat.me in header.duel.ready
    return Muster(header.duel.side_of(seat.me), fleet, Roster(seat).own_views(), is_ready, header.number, header.zones)


def own_muster(seat: Seat) -> Muster:
    """Give the caller's muster, or refuse if the time for bringing in fleets is over."""
    muster = muster_of(seat)
    if muster is None:
        raise Refusal("muster_is_over")
    return muster


def plan_rewind(asker: Seat, proposed: Rewinding) -> undo.Rewind:
    """Plan an undo or a redo that has been approved, if it would still reach the steps that were asked for."""
    try:
        rewind = (undo.plan_redo if proposed.is_a_redo else undo.plan_undo)(asker, len(proposed.steps))
    except Refusal:
        raise Refusal("request_stale") from None
    if tuple(rewind.step_ids) != proposed.steps:
        raise Refusal("request_stale")
    return rewind._replace(is_agreed=True)


def fit_to_ask_for(seat: Seat, amendment: Amendment) -> Amendment:
    """Check an amendment before an opponent is asked to approve it, and give it back.

    Whether a later step stands in its way could depend on new dice, so that is told only once the opponent agrees.
    """
    try:
        rehearse_amendment(seat, amendment)
    except Refusal as refusal:
        if refusal.reason != "later_step_is_in_the_way":
            raise
    return amendment


def ask_to_amend(seat: Seat, amendment: Amendment) -> Requested:
    assert seat.opponent
    named = [amendment.target, *(caught.unit for caught in amendment.blast)]
    targets = [unit.ref for unit in seat.encounter.units if unit.id in named and unit.visibility != "unseen"]
    details = {option: typed for option, typed in amendment.options.items() if option != "target"}
    steps = list(seat.views_of([amendment.step], private=False))
    wish = Wish("void" if amendment.void else "amend", targets, details, steps, has_secrets=True)
    return approvals.ask_for(seat, amendment, wish, seat.opponent)


def ask_to_concede(seat: Seat, fight: int) -> Asked:
    action = in_fight(seat, fight, actions.Concede(person=seat.me))
    duel = seat.encounter.header.duel
    if not (duel and seat.opponent):
        raise Refusal("not_a_duellist")
    return ask_to_confirm(seat, action, ConfirmConcession(duel.side_of(seat.me)))


def plan_or_propose(plan: Callable[[Seat], undo.Rewind], seat: Seat) -> undo.Rewind:
    """Plan an undo or a redo. One that a duellist may not make alone is planned as if it had been agreed."""
    try:
        return plan(seat)
    except Refusal:
        if not seat.last_opponent or seat.encounter.header.is_mustering:
            raise
    return plan(seat.of(seat.me, has_leave=True))._replace(is_agreed=True)


def carry_out_or_ask(seat: Seat, rewind: undo.Rewind) -> undo.Rewind | Requested:
    """Carry out a planned undo or redo, or if it needs the opponent's agreement, ask for that."""
    if not (rewind.is_agreed and seat.last_opponent):
        return undo.carry_out(seat, rewind)
    proposed = Rewinding(is_a_redo=rewind.state == "live", steps=tuple(rewind.step_ids))
    wish = Wish("redo" if proposed.is_a_redo else "undo", steps=list(seat.views_of(proposed.steps, private=False)))
    return approvals.ask_for(seat, proposed, wish, seat.last_opponent)

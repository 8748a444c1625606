"""Starting a fight, and choosing which units carry over into it."""

from typing import Literal

from bot.rules import actions
from bot.rules.base_unit import Refresh
from bot.rules.moves.thrust.fighters import back_aboard
from bot.rules.state.encounter import TurnOrder, Unit
from bot.rules.values.names import free_unit_name
from bot.rules.values.refusal import Refusal
from bot.store import channels
from bot.table.left_behind import Waiting, left_behind, may_go_on, under_every_id
from bot.table.play import Outcome, play
from bot.table.seat import Seat

Keep = Literal["players", "all", "none"]


def start(seat: Seat, title: str | None, order: TurnOrder, keep: Keep, refresh: Refresh, source: int | None) -> Outcome:
    origin = _origin(seat, source)
    units = _refreshed(_kept(seat, origin, keep), refresh)
    if origin.id != seat.channel.id:
        units = _brought_here(seat, origin, units)
    return play(seat, actions.Start(title=title, order=order, units=tuple(units)))


def the_party(seat: Seat, refresh: Refresh) -> list[Unit]:
    """The players' units, as they would go into a new fight here."""
    return _refreshed(_kept(seat, seat.channel, "players"), refresh)


def of_the_party(seat: Seat) -> set[int]:
    """Give the ids of the players' units."""
    return {unit.id for unit in _kept(seat, seat.channel, "players")}


def _refreshed(units: list[Unit], refresh: Refresh) -> list[Unit]:
    return [unit.refreshed(refresh) for unit in back_aboard(units, refresh)]


def _origin(seat: Seat, source: int | None) -> channels.Channel:
    """The channel that the units come from: this one, or another in which the caller is a GM."""
    if source is None or source == seat.channel.id:
        return seat.channel
    if source not in channels.run_by(seat.db, seat.me, seat.call.guild):
        raise Refusal("not_gm_there")
    return channels.load(seat.db, source)


def _kept(seat: Seat, origin: channels.Channel, keep: Keep) -> list[Unit]:
    if keep == "none":
        return []
    as_players = {
        (gm, later)
        for gm, unit in channels.units_as_players(seat.db, origin.id)
        for later in under_every_id(seat, origin.id, unit)
    }

    def is_a_players(unit: Unit) -> bool:
        return any(person in origin.members.players or (person, unit.id) in as_players for person in unit.crew)

    here = may_go_on(origin.encounter.everyone)
    at_hand = [*(Waiting(unit, "like any other") for unit in here), *left_behind(seat, origin)]
    ids = {
        unit.id
        for unit, comes_back in at_hand
        if comes_back != "never" and (is_a_players(unit) or (keep == "all" and comes_back == "like any other"))
    }
    kept: list[Unit] = []
    for unit, _ in at_hand:
        if unit.id in ids or unit.carrier in ids:
            kept.append(unit.but(name=free_unit_name(unit.name, [other.name for other in kept])))
    return kept


def _brought_here(seat: Seat, origin: channels.Channel, units: list[Unit]) -> list[Unit]:
    """Ready another channel's units for this one, unless that would show a secret to this channel's other GMs."""
    outsiders = seat.channel.members.gms - origin.members.gms
    if any(unit.visibility != "open" and outsiders - set(unit.crew) for unit in units):
        raise Refusal("other_gms")
    return [unit.but(id=0) for unit in units]  # their ids mean other units here

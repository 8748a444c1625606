"""How someone with no unit joins a fight: by an open seat, from the roster, or with a stat block."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules import actions
from bot.rules.base_unit import Ref
from bot.rules.secrecy.views import UnitView
from bot.rules.state.encounter import Unit
from bot.rules.values.names import folded
from bot.rules.values.refusal import Refusal
from bot.table import new_units
from bot.table.roster import Roster
from bot.table.seat import Seat


class OpenSeat(NamedTuple):
    unit: UnitView
    seats: int  # how many are still open


class WaysIn(NamedTuple):
    """The open seats and the saved units with which someone can join the fight."""

    seats: list[OpenSeat]
    saved: dict[int, UnitView]  # the caller's own roster entries, by id
    withdrawn: list[Ref]  # their units that have left the fight


def _with_open_seats(seat: Seat) -> list[Unit]:
    return [unit for unit in seat.encounter.units if seat.channel.party.open_seats(unit)]


def has_yet_to_join(seat: Seat) -> bool:
    """Whether the caller needs a unit: they run none, or all of theirs are destroyed and a seat is open."""
    run = seat.units_run()
    if not seat.encounter.header.live or (run and seat.audience.is_gm):
        return False
    has_lost_all = all(unit.in_action.destroyed and not unit.incoming for unit in run)
    return not run or (has_lost_all and bool(_with_open_seats(seat)))


def ways_in(seat: Seat) -> WaysIn:
    party, projection = seat.channel.party, seat.projection()
    seats = [OpenSeat(projection.unit(unit), party.open_seats(unit)) for unit in _with_open_seats(seat)]
    withdrawn = [unit.ref for unit in seat.encounter.withdrawn if seat.audience.person in unit.crew]
    return WaysIn(seats, Roster(seat).own_views(), withdrawn)


def _must_have_yet_to_join(seat: Seat) -> None:
    seat.must_be_live()
    if not has_yet_to_join(seat):
        raise Refusal("joined_already")


def taking(seat: Seat, unit_id: int) -> actions.TakeSeat:
    _must_have_yet_to_join(seat)
    unit = next((unit for unit in _with_open_seats(seat) if unit.id == unit_id), None)
    if unit is None:
        raise Refusal("seat_taken")
    minding = tuple(person for person in unit.crew if person not in seat.channel.party.players)
    return actions.TakeSeat(unit=unit.id, person=seat.me, leaving=minding)


def bringing(seat: Seat, entry: int) -> actions.Add:
    if not seat.encounter.header.is_mustering:
        _must_have_yet_to_join(seat)
    unit = Roster(seat).own(entry)
    return on_the_players_side(seat, new_units.add_with_free_names(seat, [unit], new_units.Arrival()))


def on_the_players_side(seat: Seat, add: actions.Add) -> actions.Add:
    """Give any unit that has no side the one that the players' units share, if they share one."""
    side = _shared_side([unit for unit in seat.encounter.units if _is_a_hero(seat, unit)])
    return add.but(units=tuple(unit.but(side=unit.side or side) for unit in add.units))


def _is_a_hero(seat: Seat, unit: Unit) -> bool:
    party = seat.channel.party
    return unit.visibility != "unseen" and bool(party.players_of(unit) or party.open_seats(unit))


def _shared_side(units: Sequence[Unit]) -> str | None:
    return units[0].side if len({folded(unit.side or "") for unit in units}) == 1 else None

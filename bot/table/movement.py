"""Turns the options of /place, /plot and /launch into actions."""

from bot.rules import actions
from bot.rules.map.courses import Course, Launching, Sealed
from bot.rules.map.geometry import Point
from bot.rules.map.typed_orders import read_launches, read_order
from bot.rules.moves.games import game_of
from bot.rules.moves.placement import abreast
from bot.rules.moves.sealed_orders import can_take_an_order, must_be_a_mark, must_take_orders, position_of
from bot.rules.state.encounter import Unit
from bot.rules.thrust.hangars import is_a_carrier
from bot.rules.values.refusal import Refusal, naming
from bot.table.seat import Seat


def place(
    seat: Seat, typed: str, at: Point | None, heading: int | None = None, velocity: int | None = None
) -> actions.Action:
    units = seat.units_to_run(typed)  # checked here, since any that are in place already are left out of the action
    return actions.together(abreast(units, at, heading, velocity))


def plot(seat: Seat, typed: str | None, order: str | None, launch: str | None) -> actions.Action:
    """Seal an order for each unit. An option that is left out stays as it was sealed, if the caller may read that."""
    seat.must_be_live()
    must_take_orders(seat.encounter.header)
    if order is None and launch is None:
        raise Refusal("no_order_given")
    units = units_to_plot(seat, typed)
    plots = []
    projection = seat.projection()
    for unit in units:
        seat.audience.must_run(unit)
        with naming(unit.name if len(units) > 1 else None):
            readable = projection.sealed(unit)
            if order is None and unit.sealed and not readable:
                raise Refusal("orders_unread", unit=unit.name)
            sealed = readable or Sealed()
            orders = Sealed(
                course=sealed.course if order is None else _course(seat, order),
                launches=sealed.launches if launch is None else _launches(seat, unit, launch),
                readers=seat.channel.party.readers(unit, seat.me),
            )
        plots.append(actions.Plot(unit=unit.id, orders=orders))
    return seat.ledger.sealed_by(seat.me, plots)


def units_to_plot(seat: Seat, typed: str | None) -> list[Unit]:
    """The units that /plot is for. A pattern or a missing name matches only those that can take an order."""
    party, person = seat.channel.party, seat.audience.person
    able = list(filter(can_take_an_order, seat.encounter.units))
    theirs = [unit for unit in able if person in party.acting_for(unit)]
    if typed is None and len(theirs) == 1:
        return theirs
    listed = seat.listed(typed)
    able_ids = {unit.id for unit in able}
    return [unit for unit, by_pattern in listed if unit.id in able_ids or not by_pattern] or [listed[0].unit]


def _course(seat: Seat, typed: str) -> Course:
    order = read_order(typed)
    return order if isinstance(order, Course) else Course(follows=_mark(seat, order).id)


def _mark(seat: Seat, name: str) -> Unit:
    """The unit that an order heads for or aims at. An unknown name with no letters is refused as a mistyped point."""
    try:
        return seat.unit(name)
    except Refusal:
        if any(map(str.isalpha, name)):
            raise
        raise Refusal("bad_point", typed=name) from None


def _launches(seat: Seat, unit: Unit, typed: str) -> tuple[Launching, ...]:
    launchers = game_of(unit).launchers
    launches: list[Launching] = []
    for weapon, aim in read_launches(typed, seat.names()):
        if launchers is None:
            raise Refusal("no_launcher", unit=unit.name)
        mark = None if isinstance(aim, Point) else _mark(seat, aim)
        point = _ahead_of(unit, mark) if mark else aim
        for gun in launchers.named(unit, weapon):
            if mark:
                launchers.must_lock_on(unit, gun, mark, seat.channel.party.gms)
            launches.append(Launching(gun=gun, at=point))
    return tuple(launches)


def _ahead_of(unit: Unit, mark: Unit) -> Point:
    """The point that the mark will reach if it coasts."""
    must_be_a_mark(unit, mark)
    return position_of(mark).at if mark.destroyed else position_of(mark).coasts_to


def only_carrier(seat: Seat) -> Unit:
    """The unit that /launch is for by default. It is the caller's only carrier, since its groups count as units too."""
    carriers = list(filter(is_a_carrier, seat.own_units()))
    return carriers[0] if len(carriers) == 1 else seat.unit(None)

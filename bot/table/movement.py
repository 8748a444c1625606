"""These functions turn the options of /place, /move, /plot and /launch into actions."""

from bot.rules import actions
from bot.rules.map.courses import Course, Destination, Launching, Sealed
from bot.rules.map.geometry import Point
from bot.rules.map.typed_orders import TypedDestination, as_a_point, read_launches, read_order
from bot.rules.moves.games import game_of
from bot.rules.moves.movement import can_move, course_to
from bot.rules.moves.placement import abreast
from bot.rules.moves.reducer import is_needless
from bot.rules.moves.sealed_orders import can_take_an_order, must_be_a_mark, must_take_orders, position_of
from bot.rules.state.encounter import Unit
from bot.rules.state.gate import hindrance
from bot.rules.thrust.hangars import is_a_carrier
from bot.rules.values.lists import find_one
from bot.rules.values.names import find, fitting, named_in_full
from bot.rules.values.refusal import Refusal, naming
from bot.table.seat import Seat
from bot.table.unit_lists import LeftOut, without_skipped


def place(
    seat: Seat, typed: str, at: Point | None, heading: int | None = None, velocity: int | None = None
) -> actions.Action:
    units = seat.units_to_run(typed)  # checked here, since any that are in place already are left out of the action
    return actions.together(abreast(units, at, heading, velocity))


def move(seat: Seat, typed: str | None, to: str, left_out: LeftOut) -> actions.Action:
    """Move each unit, or under plotted orders, seal that as its order."""
    seat.must_be_live()
    header = seat.encounter.header
    if header.is_plotted:
        must_take_orders(header)
        units, wanted = units_to_plot(seat, typed), _where_to(seat, to)
        others = [unit for unit in units if not _is_the_mark(unit, wanted)]
        return _seal(seat, others or units, wanted, None)
    listed = seat.listed(typed)
    for unit, _ in listed:  # checked first, so that no refusal can give away its figures
        seat.audience.must_run(unit)
    wanted = _where_to(seat, to)
    way = {"order": wanted} if isinstance(wanted, Course) else {"to": wanted}

    def why_it_stays(unit: Unit) -> str | None:
        if _is_the_mark(unit, wanted):
            return "the destination"
        return hindrance(unit) or (
            "moved already" if unit.pace else None if can_move(header, unit) else "unable to move"
        )

    can_any_go = not all(why_it_stays(unit) for unit, _ in listed)
    units = without_skipped(listed, why_it_stays, left_out) if can_any_go else [listed[0].unit]
    parts = [actions.Move(unit=unit.id, **way) for unit in units]
    return actions.together([part for part in parts if not is_needless(seat.known_fight, part)] or parts)


def _is_the_mark(unit: Unit, wanted: Course | Destination) -> bool:
    return isinstance(wanted, Destination) and wanted.unit == unit.id


def _where_to(seat: Seat, typed: str) -> Course | Destination:
    """Read the `to` of /move. It is a name or a point, or anything that /plot takes as an order."""
    point = as_a_point(typed)
    if point or named_in_full(typed, _marks(seat)):
        return _destination(seat, TypedDestination("to", point or typed))
    try:
        return _order(seat, typed)
    except Refusal as refusal:
        if refusal.reason != "bad_order":
            raise
    return _destination(seat, TypedDestination("to", typed))


def plot(seat: Seat, typed: str | None, order: str | None, launch: str | None) -> actions.Action:
    seat.must_be_live()
    must_take_orders(seat.encounter.header)
    if order is None and launch is None:
        raise Refusal("no_order_given")
    units = units_to_plot(seat, typed)
    return _seal(seat, units, None if order is None else _order(seat, order), launch)


def _seal(seat: Seat, units: list[Unit], order: Course | Destination | None, launch: str | None) -> actions.Action:
    """Seal an order for each unit. What is left out stays as it was sealed, if the caller may read that."""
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
                course=sealed.course if order is None else _course(seat, unit, order),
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


def _course(seat: Seat, unit: Unit, order: Course | Destination) -> Course:
    if isinstance(order, Course):
        return order
    known = {each.id: each for each in seat.projection().known_units()}
    return course_to(seat.known_fight.header, known, unit, order)


def _order(seat: Seat, typed: str) -> Course | Destination:
    order = read_order(typed)
    return order if isinstance(order, Course) else _destination(seat, order)


def _marks(seat: Seat) -> list[str]:
    """List the names of the units and the zones that the caller knows of."""
    return list(dict.fromkeys([*seat.names(), *(zone.name for zone in seat.projection().known_zones())]))


def _destination(seat: Seat, typed: TypedDestination) -> Destination:
    """Find what a typed destination names."""
    way, mark = typed
    zones = [zone.name for zone in seat.projection().known_zones()]
    if isinstance(mark, Point):
        if way == "behind":
            raise Refusal("behind_needs_a_zone")
        return Destination(way=way, at=mark)
    if mark.lower().startswith("the ") and not fitting(mark, _marks(seat)):
        mark = mark[len("the ") :]
    if way == "behind":
        return Destination(way=way, zone=find(mark, zones, "zone"))
    if zones and any(map(str.isalpha, mark)):
        mark = find_one(mark, _marks(seat), "unit or zone")
    if mark not in zones:
        return Destination(way=way, unit=_mark(seat, mark).id)
    if mark in seat.names():
        raise Refusal("unit_or_zone", name=mark)
    return Destination(way=way, zone=mark)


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

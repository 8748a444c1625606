"""A unit moves once in its turn, on foot or by its drive. These functions work out its course, and take it there."""

from collections.abc import Mapping
from fractions import Fraction
from math import dist, inf

from bot.rules import actions, events
from bot.rules.map.courses import Course, Destination, end_of, nearest_course, sent
from bot.rules.map.geometry import CLOCK, ROUNDING, Point, Position, distance, turned
from bot.rules.map.typed_orders import check_point
from bot.rules.map.zones import Zone, seen_zones, zone_called
from bot.rules.moves.draft import Draft
from bot.rules.moves.sealed_orders import check_course, must_be_a_mark, position_of
from bot.rules.state.encounter import Header, Unit
from bot.rules.values.effects import Influences
from bot.rules.values.refusal import Refusal


def can_move(header: Header, unit: Unit) -> bool:
    """Say whether the unit is on the map and has a drive, a Move or a fighter group's wings."""
    return bool(unit.position and (unit.drive or unit.farthest(header.yard)))


def course_to(header: Header, units: Mapping[int, Unit], unit: Unit, destination: Destination) -> Course:
    """Work out the course that takes the unit as near to its destination as this turn allows, or as far from it."""
    position = position_of(unit)
    spot = _spot_of(header, units, unit, destination)
    is_away = destination.way == "away from"
    if unit.drive:
        return nearest_course(position, unit.drive, spot, is_away=is_away)
    farthest = unit.farthest(header.yard)
    if farthest is None and (is_away or not header.is_plotted):
        raise Refusal("no_move", unit=unit.name)
    if is_away and farthest:
        return Course(to=_away_from(position, spot, float(farthest)).kept())
    if destination.unit is None:
        return Course(to=sent(position, spot, farthest).at)
    if header.is_plotted:
        return Course(follows=destination.unit)
    return Course(to=sent(position, spot, farthest, stops_short_by(header, unit)).at)


def stops_short_by(header: Header, unit: Unit) -> Fraction:
    """Give the distance from another unit at which this one stops. That is a yard on foot, and otherwise nothing."""
    return header.yard if unit.yards_a_turn else Fraction(0)


def unhurried_distance(header: Header, unit: Unit) -> float:
    """Give how far the unit can go on the map with no penalty to its attack."""
    return float(unit.step * header.yard) + ROUNDING if unit.step else inf


def _spot_of(header: Header, units: Mapping[int, Unit], unit: Unit, destination: Destination) -> Point:
    """Find the point that a destination stands for. Under plotted orders, a unit's is where it would coast to."""
    if destination.at:
        check_point(destination.at)
        return destination.at
    if destination.unit is not None:
        if destination.unit not in units:
            raise Refusal("unit_gone")
        mark = units[destination.unit]
        must_be_a_mark(unit, mark)
        return position_of(mark).coasts_to if header.is_plotted and not mark.destroyed else position_of(mark).at
    zone = zone_called(destination.zone, header.zones)
    if zone is None:
        raise Refusal("zone_gone")
    if zone.is_unseen:
        raise Refusal("unseen_mark", unit=zone.name)
    if zone.at is None:
        raise Refusal("zone_is_everywhere", zone=zone.name)
    return _behind(header, units, unit, zone) if destination.way == "behind" else zone.at


def enemies_by_distance(units: Mapping[int, Unit], unit: Unit) -> list[Unit]:
    """List the unit's enemies that are on the map, seen and still fighting, with the nearest first."""
    start = position_of(unit).at
    placed = (other for other in units.values() if other.position and other.visibility != "unseen")
    others = [other for other in placed if other.id != unit.id and not other.has_fallen]
    enemies = [other for other in others if not unit.is_allied_with(other)] or ([] if unit.side else others)
    return sorted(enemies, key=lambda other: dist(start, position_of(other).at))


def _behind(header: Header, units: Mapping[int, Unit], unit: Unit, zone: Zone) -> Point:
    """Find the point that is a yard outside the zone, on the far side from the unit's nearest enemy."""
    assert zone.at
    enemies = enemies_by_distance(units, unit)
    if not enemies:
        raise Refusal("nobody_to_hide_from", unit=unit.name)
    beyond = float(zone.radius + (1 if unit.drive else header.yard)) + ROUNDING
    return _away_from(Position(at=zone.at), position_of(enemies[0]).at, beyond).kept()


def _away_from(position: Position, spot: Point, length: float) -> Point:
    """Give the point at this distance from a position, straight away from the spot, or astern if it is on it."""
    if position.at == spot:
        return spot.ahead(turned(position.heading, CLOCK // 2), length)
    return position.at.part_way(spot, -length / dist(position.at, spot))


def planned_move(header: Header, units: Mapping[int, Unit], action: actions.Move) -> tuple[Course, Position]:
    """Work out a move's course and where it ends, or refuse the move."""
    unit = units[action.unit]
    if header.is_plotted:
        raise Refusal("move_is_plotted")
    start = position_of(unit)
    if not can_move(header, unit):
        raise Refusal("no_move", unit=unit.name)
    if unit.pace:
        raise Refusal("has_moved", unit=unit.name)
    course = course_to(header, units, unit, action.to) if action.to else action.order
    check_course(header, unit, course, units)
    end = end_of(start, course)
    if end is None or (end.at, end.heading, end.velocity) == (start.at, start.heading, start.velocity):
        raise Refusal("is_there_already", unit=unit.name)
    return course, end


def move(draft: Draft, action: actions.Move) -> None:
    unit = draft.unit(action.unit)
    course, end = planned_move(draft.header, draft.units, action)
    told = None if draft.is_one_by_one else action.to  # what a tactic makes for is a secret
    mark = draft.units.get(told.unit or 0) if told else None
    go(draft, unit, course, end, destination=told, followed=mark and mark.ref)


def go(draft: Draft, unit: Unit, course: Course, end: Position, **facts: object) -> None:
    """Put the unit at the end of its course, and note how far it went. A unit that leaves its spot leaves its cover."""
    header = draft.header
    gone = distance(position_of(unit).at, end.at)
    is_hurried = gone > unhurried_distance(header, unit)
    moved = unit.but(position=end, pace="hurried" if is_hurried else "steady")
    told = {
        "is_hurried": is_hurried,
        "slowed_by": unit.slowed_by if gone else None,
        "inside": _zones_at(header, end.at),
    }
    draft.change(moved.out_of_cover() if gone else moved, events.Moved, course=course, position=end, **told, **facts)


def _zones_at(header: Header, point: Point) -> Influences:
    return tuple(zone.influence for zone in seen_zones(header.zones) if zone.at and zone.holds(point))

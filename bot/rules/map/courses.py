"""A movement order: what a drive allows, and where it ends."""

from fractions import Fraction
from functools import lru_cache
from math import dist
from typing import Literal, NamedTuple

from bot.rules.map.geometry import CLOCK, ROUNDING, Point, Position, bearing, distance, turned
from bot.rules.values import limits
from bot.rules.values.model import Frozen, Sparse
from bot.rules.values.refusal import Refusal


class Course(Frozen):
    """A turn and a change of velocity, or a goal for a unit with no drive. An empty course holds course."""

    turn: Sparse[int] = 0  # points to starboard, or below 0, to port
    change: Sparse[int] = 0
    to: Sparse[Point | None] = None
    follows: Sparse[int | None] = None  # the id of a unit: this one goes to where that one's move ends


HOLD = Course()


Way = Literal["to", "away from", "behind"]


class Destination(Frozen):
    """A destination is the point, the unit or the zone that a unit makes for, gets away from or hides behind."""

    way: Way = "to"
    at: Sparse[Point | None] = None
    unit: Sparse[int | None] = None
    zone: Sparse[str | None] = None


class Launching(Frozen):
    """One piece of ordnance, and the point that it is aimed at."""

    gun: str
    at: Point


class Sealed(Frozen):
    """A unit's sealed order, kept until the plotted move. If it has no course, its order is still awaited."""

    course: Course | None = None
    launches: tuple[Launching, ...] = ()
    readers: tuple[int, ...] = ()  # the only people who may see them, with their author first
    revision: Sparse[int] = 0  # counts sealings, so that sealing the same order again looks like any other change


class Drive(NamedTuple):
    thrust: int
    is_advanced: bool = False

    def most_turn(self, position: Position) -> int:
        if self.is_advanced:
            return self.thrust
        return int(not position.has_turned) if self.thrust == 1 else self.thrust // 2

    def changes(self, position: Position, turn: int) -> range:
        """The changes of velocity that the drive can make along with that turn."""
        left = self.thrust - abs(turn)
        return range(-min(left, position.velocity), min(left, limits.VELOCITY.most - position.velocity) + 1)


def simplest_courses(position: Position, drive: Drive) -> list[Course]:
    """List the courses that the drive allows, simplest first. They are only suggestions, so thrust is capped."""
    drive = drive._replace(thrust=min(drive.thrust, CLOCK))
    most = drive.most_turn(position)
    turns = range(-most, most + 1)
    courses = (Course(turn=turn, change=change) for turn in turns for change in drive.changes(position, turn))
    return sorted(courses, key=lambda each: (bool(each.turn and each.change), abs(each.turn) + abs(each.change)))


def check(course: Course, position: Position, drive: Drive | None, farthest: Fraction | None) -> None:
    """Refuse a course that the unit cannot follow. `farthest` limits how far a unit with no drive can go."""
    if drive:
        _check_thrust(course, position, drive)
    elif course.turn or course.change:
        raise Refusal("no_thrust")
    elif course.to and farthest and distance(position.at, course.to) > farthest + ROUNDING:
        raise Refusal("too_far_to_go", away=distance(position.at, course.to), most=farthest)


def _check_thrust(course: Course, position: Position, drive: Drive) -> None:
    needed = abs(course.turn) + abs(course.change)
    most = drive.most_turn(position)
    if course.to is not None or course.follows is not None:
        raise Refusal("has_thrust")
    if needed > drive.thrust:
        raise Refusal("too_much_thrust", needed=needed, thrust=drive.thrust)
    if abs(course.turn) > most:
        raise Refusal("turn_too_sharp", thrust=drive.thrust, most=most) if most else Refusal("turned_last_move")
    if position.velocity + course.change < 0:
        raise Refusal("negative_velocity", velocity=position.velocity)
    limits.VELOCITY.check(position.velocity + course.change)


def steered(position: Position, course: Course) -> Position:
    """Where a course ends: make half the turn and half the distance, each rounded down, then the rest of each."""
    velocity = position.velocity + course.change
    half_way, end = legs(position, course.turn, velocity)
    heading = turned(position.heading, course.turn)
    track = (position.at, half_way.kept()) if velocity else ()
    return Position(at=end, heading=heading, velocity=velocity, track=track, has_turned=bool(course.turn))


def legs(position: Position, turn: int, velocity: int) -> tuple[Point, Point]:
    """Give the points at which the two halves of a move end."""
    half_way = position.at.ahead(turned(position.heading, int(turn / 2)), velocity // 2)
    return half_way, half_way.ahead(turned(position.heading, turn), velocity - velocity // 2)


@lru_cache(maxsize=1024)  # a console works each out more than once
def nearest_course(position: Position, drive: Drive, spot: Point, *, is_away: bool = False) -> Course:
    """Find the legal course that ends nearest to the spot, or farthest from it.

    Of courses that end equally near, one that turns the right way wins, or a ship at rest would never come about.
    """
    sign = -1 if is_away else 1

    def rank(course: tuple[int, int]) -> tuple[float, float, int]:
        turn, change = course
        _, end = legs(position, turn, position.velocity + change)
        next_step = end.ahead(turned(position.heading, turn), 1)
        return sign * round(dist(end, spot), 2), sign * round(dist(next_step, spot), 2), abs(turn) + abs(change)

    most = min(drive.most_turn(position), CLOCK)  # a longer turn ends where one of these does
    turns = range(-most, most + 1)
    turn, change = min(
        ((turn, each) for turn in turns for each in _worth_trying(position, drive, turn, spot)), key=rank
    )
    return Course(turn=turn, change=change)


def _worth_trying(position: Position, drive: Drive, turn: int, spot: Point) -> list[int]:
    """List the few changes of velocity that, with this turn, could end nearest to the spot or farthest from it.

    The ends of one turn lie almost on a line, so only its extremes and the part abreast of the spot need trying.
    """
    changes = drive.changes(position, turn)
    start, (_, by_two) = position.at, legs(position, turn, 2)
    along = (spot.x - start.x) * (by_two.x - start.x) + (spot.y - start.y) * (by_two.y - start.y)
    abreast = round(2 * along / max(dist(start, by_two) ** 2, 0.01)) - position.velocity
    return sorted({*changes[:2], *changes[-2:], *(each for each in range(abreast - 3, abreast + 4) if each in changes)})


def sent(position: Position, goal: Point, farthest: Fraction | None = None, short_by: Fraction | int = 0) -> Position:
    """Give where a unit ends that goes straight for the goal, as far as it can. It stops, facing the way it went."""
    away = distance(position.at, goal)
    length = min(away - short_by, farthest or away)
    if length <= 0:
        return position.at_rest()
    end = position.at.part_way(goal, float(length / away)) if length < away else goal
    return Position(at=end, heading=bearing(position.at, goal), track=(position.at,))


def end_of(position: Position, course: Course) -> Position | None:
    """Where the course ends, or None if it follows another unit and so depends on that unit's order."""
    if course.follows is not None:
        return None
    return sent(position, course.to) if course.to else steered(position, course)

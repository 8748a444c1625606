"""A movement order: what a drive allows, and where it ends."""

from typing import NamedTuple

from bot.rules.map.geometry import CLOCK, Point, Position, bearing, distance, turned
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


def check(course: Course, position: Position, drive: Drive | None, farthest: int | None) -> None:
    """Refuse a course that the unit cannot follow. `farthest` limits how far a unit with no drive can go."""
    if drive:
        _check_thrust(course, position, drive)
    elif course.turn or course.change:
        raise Refusal("no_thrust")
    elif course.to and farthest and distance(position.at, course.to) > farthest:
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
    half_way = position.at.ahead(turned(position.heading, int(course.turn / 2)), velocity // 2)
    heading = turned(position.heading, course.turn)
    end = half_way.ahead(heading, velocity - velocity // 2)
    track = (position.at, half_way.kept()) if velocity else ()
    return Position(at=end, heading=heading, velocity=velocity, track=track, has_turned=bool(course.turn))


def sent(position: Position, goal: Point, farthest: int | None = None) -> Position:
    """Where a unit ends that goes straight to the goal, or as far as it can. It stops, facing the way it went."""
    away = distance(position.at, goal)
    if not away:
        return position.at_rest()
    end = position.at.part_way(goal, farthest / float(away)) if farthest and away > farthest else goal
    return Position(at=end, heading=bearing(position.at, goal), track=(position.at,))


def end_of(position: Position, course: Course) -> Position | None:
    """Where the course ends, or None if it follows another unit and so depends on that unit's order."""
    if course.follows is not None:
        return None
    return sent(position, course.to) if course.to else steered(position, course)

"""Points, clock headings and sectors. x runs east and y north, and 12 o'clock is north."""

from collections.abc import Sequence
from fractions import Fraction
from math import atan2, cos, degrees, floor, hypot, radians, sin
from typing import Annotated, NamedTuple, Self, TypeVar

from pydantic import AfterValidator, Field

from bot.rules.values.model import Count, Frozen, Sparse

CLOCK = 12  # points
_A_POINT = 360 / CLOCK  # degrees
_EXACT_UP_TO = 10**13  # a float holds hundredths up to here. Imports stop well short, so no unit coasts this far
# Coordinates are rounded to 0.01, so a point that is meant to be on a slanting line can be this far off it.
_ON_A_LINE = 0.007
ROUNDING = 0.015  # the most by which that rounding can lengthen a distance


def kept(coordinate: float) -> float:
    return round(coordinate, 2) + 0.0  # the sum turns -0.0 into 0.0


Coordinate = Annotated[float, Field(ge=-_EXACT_UP_TO, le=_EXACT_UP_TO), AfterValidator(kept)]


class Point(NamedTuple):
    x: Coordinate
    y: Coordinate

    def kept(self) -> "Point":
        return Point(kept(self.x), kept(self.y))

    def ahead(self, heading: float, length: float) -> "Point":
        angle = radians(heading * _A_POINT)
        return Point(self.x + length * sin(angle), self.y + length * cos(angle))

    def part_way(self, end: "Point", share: float) -> "Point":
        return Point(self.x + (end.x - self.x) * share, self.y + (end.y - self.y) * share)


def turned(heading: int, points: int) -> int:
    """The heading after a turn of this many points clockwise, which is to starboard."""
    return (heading + points - 1) % CLOCK + 1


def _offset(start: Point, end: Point) -> tuple[int, int]:
    """The offset east and north in whole hundredths, so that rounding is the same anywhere on the map."""
    return round(100 * (end.x - start.x)), round(100 * (end.y - start.y))


def distance(start: Point, end: Point) -> Fraction:
    """The distance between two points, rounded to 0.01."""
    return Fraction(round(hypot(*_offset(start, end))), 100)


def sector(start: Point, heading: int, end: Point, sectors: int) -> int:
    """The sector that `end` is in, clockwise from 0 dead ahead. A boundary belongs to the one nearer the bow."""
    east, north = _offset(start, end)
    if not (east or north):
        return 0
    off_the_bow = (degrees(atan2(east, north)) - heading * _A_POINT + 180) % 360 - 180
    slack = min(1, degrees(100 * _ON_A_LINE / hypot(east, north)))
    away = floor((abs(off_the_bow) - slack) * sectors / 360 + 0.5)
    return (away if off_the_bow > 0 else -away) % sectors


def bearing(start: Point, end: Point) -> int:
    """The clock heading that points most nearly from `start` to `end`."""
    return sector(start, CLOCK, end, CLOCK) or CLOCK


T = TypeVar("T")


class Position(Frozen):
    at: Point
    heading: Annotated[int, Field(ge=1, le=CLOCK)] = CLOCK
    velocity: Count = 0
    track: Sparse[Annotated[tuple[Point, ...], Field(max_length=2)]] = ()  # where each leg of its last move began
    has_turned: Sparse[bool] = False  # in its last move

    @property
    def coasts_to(self) -> Point:
        return self.at.ahead(self.heading, self.velocity).kept()

    def side_towards(self, point: Point, sides: Sequence[T]) -> T:
        """Which of these equal arcs or facings, listed clockwise from the bow, faces the point."""
        return sides[sector(self.at, self.heading, point, len(sides))]

    def at_rest(self) -> Self:
        return self.but(velocity=0, track=(), has_turned=False)

"""A unit's place on the map."""

from collections.abc import Sequence
from typing import Annotated, Self, TypeVar

from pydantic import Field

from bot.rules.map.geometry import CLOCK, Point, sector
from bot.rules.model import Count, Frozen, Sparse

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
        """Of equal arcs or facings, which are listed clockwise from the bow."""
        return sides[sector(self.at, self.heading, point, len(sides))]

    def at_rest(self) -> Self:
        return self.but(velocity=0, track=(), has_turned=False)

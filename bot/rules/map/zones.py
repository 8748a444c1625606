"""A zone is a named circle on the map, or the whole fight, with the effects that it has on the units inside it."""

from collections.abc import Iterable
from fractions import Fraction
from math import dist
from typing import Self

from pydantic import model_validator

from bot.rules.map.geometry import Point
from bot.rules.values.effects import NO_EFFECTS, Effects, Influence
from bot.rules.values.model import Exact, Frozen, Sparse, require
from bot.rules.values.names import folded

_ON_THE_EDGE = 0.005  # distances are rounded to 0.01, so a point this far outside is measured as on the edge


class Zone(Frozen):
    """A zone is a named circle. With no `at` it covers the whole fight, and with no effects it is a landmark."""

    name: str
    at: Sparse[Point | None] = None
    radius: Sparse[Exact] = Fraction(0)  # in the map's units
    effects: Sparse[Effects] = NO_EFFECTS
    is_unseen: Sparse[bool] = False

    @model_validator(mode="after")
    def _has_a_place_if_it_needs_one(self) -> Self:
        needs_a_place = self.radius or self.effects.blocks_fire or not self.effects
        require(bool(self.at or not needs_a_place), "this zone needs a place on the map")
        return self

    @property
    def influence(self) -> Influence:
        return Influence(name=self.name, effects=self.effects, source="unseen zone" if self.is_unseen else "zone")

    def holds(self, point: Point | None, margin: float = 0) -> bool:
        """Say whether a unit at this point is inside, or within the margin of the edge. None is off the map."""
        if self.at is None:
            return True
        return point is not None and dist(self.at, point) < float(self.radius) + margin + _ON_THE_EDGE

    def blocks(self, start: Point, end: Point) -> bool:
        """Say whether the zone stops fire between these points. It does not if either is inside it."""
        if not (self.effects.blocks_fire and self.at) or start == end:
            return False
        along = (self.at.x - start.x) * (end.x - start.x) + (self.at.y - start.y) * (end.y - start.y)
        share = along / dist(start, end) ** 2  # of the way to the end, at the point that is nearest to the centre
        return 0 < share < 1 and self.holds(start.part_way(end, share)) and not (self.holds(start) or self.holds(end))


def zone_called(name: str | None, zones: Iterable[Zone]) -> Zone | None:
    return next((zone for zone in zones if folded(zone.name) == folded(name or "")), None)


def seen_zones(zones: Iterable[Zone]) -> tuple[Zone, ...]:
    return tuple(zone for zone in zones if not zone.is_unseen)

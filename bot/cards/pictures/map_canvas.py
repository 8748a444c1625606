"""The canvas of a map: which part of the map it shows, and where there is still room for a symbol or a name."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from math import ceil, dist, floor, log10
from typing import NamedTuple

from bot.cards.pictures.canvas import ZOOM, Canvas, Pixel, around, width_of
from bot.cards.pictures.colours import DIM, GROUND, Colour
from bot.cards.pictures.markers import CROWD, Patch, Tableau
from bot.rules.map.geometry import Point
from bot.rules.thrust.point_defence import REACH

_WIDTH = 800
_WIDTH_FOR_A_CROWD = 1600
_FLATTEST = 0.7  # the least height of a picture, as a share of its width
_MARGIN = 100  # pixels beyond the outermost unit
_LEAST_SPAN = 12  # units of the map
_GRID_LINES = 7  # across, at most
_MOST_DIRECTIONS = 24  # in which a symbol is tried, at one distance from its true place
SMALL_PRINT = 27
_DASH = 14  # pixels, with its gap
_MOST_DASHES = 60
_BESIDE = (180, 0, 90, 270, 135, 225, 45, 315, 160, 200, 20, 340, 110, 250, 70, 290)  # bearings, the best first
_CELL = 6  # pixels


class Frame(NamedTuple):
    """The size of a picture, and the part of the map that fills it."""

    width: int
    height: int
    centre: Point
    scale: float  # pixels to one unit of the map

    def pixel(self, point: Point) -> Pixel:
        east = point.x - self.centre.x
        north = point.y - self.centre.y
        return self.width / 2 + east * self.scale, self.height / 2 - north * self.scale

    def holds(self, point: Point) -> bool:
        x, y = self.pixel(point)
        return 0 <= x <= self.width and 0 <= y <= self.height

    def grid(self) -> tuple[list[int], list[int]]:
        """The round figures at which grid lines cross the x axis, and those for the y axis."""
        least = self.width / self.scale / _GRID_LINES
        step = next(step for times in (1, 2, 5, 10) if (step := times * 10 ** floor(log10(least))) >= least)

        def lines(middle: float, pixels: int) -> list[int]:
            half = pixels / 2 / self.scale
            return [step * line for line in range(ceil((middle - half) / step), floor((middle + half) / step) + 1)]

        return lines(self.centre.x, self.width), lines(self.centre.y, self.height)


def _span(points: Sequence[Point]) -> float:
    """The side of a square that holds the points."""
    return max(_LEAST_SPAN, *(max(axis) - min(axis) for axis in zip(*points, strict=True)))


def points_to_show(tableau: Tableau) -> list[Point]:
    """List the points that the frame must hold. It leaves out the far fallen, and what is far from a console's unit."""
    overlay = tableau.overlay
    markers = list(tableau.markers)
    standing = [each for each in markers if not each.is_down] or markers
    if own := next((each.position for each in markers if each.id == overlay.own), None):
        away = {each.id: dist(own.at, each.position.at) for each in markers}
        foes = [away[each.id] for each in standing if each.id != overlay.own]
        near = 5 * max(_LEAST_SPAN, own.velocity, min(foes, default=0))
        standing = [
            each
            for each in markers
            if each.id in {overlay.own, overlay.target} or (each in standing and away[each.id] <= near)
        ]
    points = [at for each in standing for at in (each.position.at, *each.position.track)]
    points += [each.position.coasts_to for each in standing]
    points += [*(end.at for end in overlay.order_ends), *([overlay.plotted.at] if overlay.plotted else [])]
    points += [at.ahead(heading, REACH / 2) for at in overlay.aimed_at for heading in (3, 6, 9, 12)]
    points = points or [at for patch in tableau.patches for at in _corners_of(patch)]
    widest = 2 * _span(points)
    fallen = (each.position.at for each in markers if each.is_down)
    corners = [Point(*map(edge, zip(*points, strict=True))) for edge in (min, max)]
    points += (at for at in fallen if _span([*corners, at]) <= widest)
    for patch in tableau.patches:
        if _span([*corners, *_corners_of(patch)]) <= widest:
            points += _corners_of(patch)
        elif overlay.own is None:
            points.append(_nearest_part_of(patch, corners[0].part_way(corners[1], 0.5)))
    return points


def _corners_of(patch: Patch) -> list[Point]:
    """Give two corners of a square that holds most of the zone. The picture's margin holds the rest."""
    return [Point(patch.at.x + way * patch.radius / 2, patch.at.y + way * patch.radius / 2) for way in (-1, 1)]


def _nearest_part_of(patch: Patch, start: Point) -> Point:
    away = dist(start, patch.at)
    return start.part_way(patch.at, 1 - patch.radius / away) if away > patch.radius else start


def frame_for(points: Sequence[Point], units: int, *, is_square: bool = False) -> Frame:
    width = _WIDTH_FOR_A_CROWD if units > CROWD else _WIDTH
    west, south = map(min, zip(*points, strict=True))
    east, north = map(max, zip(*points, strict=True))
    scale = (width - 2 * _MARGIN) / _span(points)
    needed = max(round((north - south) * scale) + 2 * _MARGIN, round(_FLATTEST * width) + 10 * units)
    height = width if is_square else min(width, needed)
    return Frame(width, height, Point((west + east) / 2, (south + north) / 2), scale)


def spread_out(spots: Iterable[Pixel], apart: float, frame: Frame) -> list[Pixel]:
    """Move spots apart. Each goes no farther than it takes to clear those before it."""
    placed: list[Pixel] = []
    near: dict[tuple[float, float], list[Pixel]] = {}  # by square, with those in the squares around it

    def tries(spot: Pixel) -> Iterator[Pixel]:
        yield spot
        for ring in count(1):
            ways = min(6 * ring, _MOST_DIRECTIONS)
            ats = (around(spot, apart * ring / 2, 360 * (way + ring % 2 / 2) / ways) for way in range(ways))
            yield from ((x, y) for x, y in ats if apart < x < frame.width - apart and apart < y < frame.height - apart)

    def is_clear(at: Pixel) -> bool:
        return all(dist(at, other) >= apart for other in near.get((at[0] // apart, at[1] // apart), ()))

    for spot in spots:
        x, y = next(filter(is_clear, tries(spot)))
        placed.append((x, y))
        for across, down in product((-1, 0, 1), repeat=2):
            near.setdefault((x // apart + across, y // apart + down), []).append((x, y))
    return placed


def between(start: Pixel, end: Pixel, share: float) -> Pixel:
    """The point that is a share of the way from start to end."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def about(cls, centre: Pixel, width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, centre[0] + width / 2, centre[1] + height / 2)

    @property
    def centre(self) -> Pixel:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def nearest_to(self, spot: Pixel) -> Pixel:
        return min(max(spot[0], self.left), self.right), min(max(spot[1], self.top), self.bottom)

    def distance_to(self, spot: Pixel) -> float:
        return dist(spot, self.nearest_to(spot))


class FreeSpace:
    """The parts of a picture that are still clear. It is kept in small squares, so that a crowd is placed quickly."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._taken: set[tuple[int, int]] = set()

    @staticmethod
    def _cells(box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (floor(edge / _CELL) for edge in box)
        return product(range(left, right + 1), range(top, bottom + 1))

    def take(self, box: Box) -> None:
        self._taken.update(self._cells(box))

    def claim(self, box: Box) -> bool:
        """Take the box if it is clear and inside the picture, and say whether it was."""
        is_inside = min(box) >= 0 and box.right <= self._frame.width and box.bottom <= self._frame.height
        if is_clear := is_inside and self._taken.isdisjoint(self._cells(box)):
            self.take(box)
        return is_clear


def boxes_beside(spot: Pixel, gaps: Iterable[float], width: float, height: float) -> Iterator[Box]:
    """Boxes of that size around the spot, the nearest first, and at each distance the one below it first."""
    for gap, bearing in product(gaps, _BESIDE):
        across, down = around((0, 0), 1, bearing)
        centre = spot[0] + across * gap + round(across) * width / 2, spot[1] + down * gap + round(down) * height / 2
        yield Box.about(centre, width, height)


class MapCanvas(Canvas):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame.width, frame.height)
        self.frame = frame
        self.space = FreeSpace(frame)

    def dashes(self, start: Pixel, end: Pixel, colour: Colour) -> None:
        pieces = min(_MOST_DASHES, int(dist(start, end) / _DASH) + 1)
        for piece in range(pieces):
            self.line([between(start, end, (piece + part) / pieces) for part in (0, 0.5)], colour)

    def blank(self, box: Box) -> None:
        self.pen.rectangle([edge * ZOOM for edge in box], GROUND)

    def write_if_clear(self, text: str, spots: Iterable[Pixel], colour: Colour = DIM) -> None:
        """Write small print at the first of the spots that is clear, if any is."""
        width = width_of(text, SMALL_PRINT)
        for spot in spots:
            if self.space.claim(Box.about(spot, width, SMALL_PRINT)):
                self.write(spot, text, colour, SMALL_PRINT)
                return

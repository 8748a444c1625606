"""Which part of the map a picture shows, and where on it there is room for symbols and labels."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from math import ceil, dist, floor, log10
from typing import NamedTuple

from bot.cards.pictures.canvas import Pixel, around
from bot.cards.pictures.markers import CROWD, Tableau
from bot.rules.map.geometry import Point
from bot.rules.thrust.point_defence import REACH

_WIDTH, _WIDTH_FOR_A_CROWD = 800, 1600
_FLATTEST = 0.7  # of its width
_MARGIN = 100  # pixels beyond the outermost unit
_LEAST_SPAN = 12
_GRID_LINES = 7  # across, at most
_MOST_WAYS = 24  # in which a symbol is tried, at one distance from its true place
_BESIDE = (180, 0, 90, 270, 135, 225, 45, 315, 160, 200, 20, 340, 110, 250, 70, 290)  # bearings, the best first
_CELL = 6  # pixels


class Frame(NamedTuple):
    width: int
    height: int
    centre: Point
    scale: float  # pixels to one unit of the map

    def pixel(self, point: Point) -> Pixel:
        east, north = point.x - self.centre.x, point.y - self.centre.y
        return self.width / 2 + east * self.scale, self.height / 2 - north * self.scale

    def holds(self, point: Point) -> bool:
        x, y = self.pixel(point)
        return 0 <= x <= self.width and 0 <= y <= self.height

    def grid(self) -> tuple[list[int], list[int]]:
        """The round figures at which its lines cross each axis."""
        least = self.width / self.scale / _GRID_LINES
        step = next(step for times in (1, 2, 5, 10) if (step := times * 10 ** floor(log10(least))) >= least)

        def lines(middle: float, pixels: int) -> list[int]:
            half = pixels / 2 / self.scale
            return [step * line for line in range(ceil((middle - half) / step), floor((middle + half) / step) + 1)]

        return lines(self.centre.x, self.width), lines(self.centre.y, self.height)


def _span(points: Sequence[Point]) -> float:
    return max(_LEAST_SPAN, *(max(axis) - min(axis) for axis in zip(*points, strict=True)))


def points_to_show(tableau: Tableau) -> list[Point]:
    """A wreck that the fight has left far behind is let go. So is what is far from a console's own unit."""
    overlay, markers = tableau.overlay, list(tableau.markers)
    standing = [each for each in markers if not each.is_a_wreck] or markers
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
    points += [each.position.coasts_to for each in standing if not each.is_a_wreck]
    points += [*(choice.at for choice in overlay.choices), *([overlay.plotted.at] if overlay.plotted else [])]
    points += [at.ahead(heading, REACH / 2) for at in overlay.aimed_at for heading in (3, 6, 9, 12)]
    widest = 2 * _span(points)
    wrecks = (each.position.at for each in markers if each.is_a_wreck)
    corners = [Point(*map(edge, zip(*points, strict=True))) for edge in (min, max)]
    return [*points, *(at for at in wrecks if _span([*corners, at]) <= widest)]


def frame_for(points: Sequence[Point], units: int, *, is_square: bool = False) -> Frame:
    width = _WIDTH_FOR_A_CROWD if units > CROWD else _WIDTH
    (west, east), (south, north) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
    scale = (width - 2 * _MARGIN) / _span(points)
    needed = max(round((north - south) * scale) + 2 * _MARGIN, round(_FLATTEST * width) + 10 * units)
    height = width if is_square else min(width, needed)
    return Frame(width, height, Point((west + east) / 2, (south + north) / 2), scale)


def spread_out(spots: Iterable[Pixel], apart: float, frame: Frame) -> list[Pixel]:
    """Each is moved no farther than it takes to clear those before it."""
    placed: list[Pixel] = []
    near: dict[tuple[float, float], list[Pixel]] = {}  # by square, with those in the squares around it

    def tries(spot: Pixel) -> Iterator[Pixel]:
        yield spot
        for ring in count(1):
            ways = min(6 * ring, _MOST_WAYS)
            ats = (around(spot, apart * ring / 2, 360 * (way + ring % 2 / 2) / ways) for way in range(ways))
            yield from (
                at for at in ats if apart < at[0] < frame.width - apart and apart < at[1] < frame.height - apart
            )

    def is_clear(at: Pixel) -> bool:
        return all(dist(at, other) >= apart for other in near.get((at[0] // apart, at[1] // apart), ()))

    for spot in spots:
        x, y = at = next(filter(is_clear, tries(spot)))
        placed.append(at)
        for across, down in product((-1, 0, 1), repeat=2):
            near.setdefault((x // apart + across, y // apart + down), []).append(at)
    return placed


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


class Room:
    """What of a picture is still clear, in small squares, so that a crowd is placed quickly."""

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
        """Takes it, if it is clear."""
        is_inside = min(box) >= 0 and box.right <= self._frame.width and box.bottom <= self._frame.height
        if is_clear := is_inside and self._taken.isdisjoint(self._cells(box)):
            self.take(box)
        return is_clear

    def claim_beside(self, spot: Pixel, gaps: Iterable[float], width: float, height: float) -> Box | None:
        """The nearest clear box of that size, below the spot if it can be."""
        for gap, bearing in product(gaps, _BESIDE):
            across, down = around((0, 0), 1, bearing)
            centre = spot[0] + across * gap + round(across) * width / 2, spot[1] + down * gap + round(down) * height / 2
            if self.claim(box := Box.about(centre, width, height)):
                return box
        return None

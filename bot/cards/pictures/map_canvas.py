"""The canvas of a map, which keeps track of where there is still room to write."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import dist, floor
from typing import NamedTuple

from bot.cards.pictures.canvas import DIM, GROUND, ZOOM, Canvas, Colour, Pixel, around, width_of
from bot.cards.pictures.map_frame import Frame

SMALL_PRINT = 27
_DASH = 14  # pixels, with its gap
_MOST_DASHES = 60
_BESIDE = (180, 0, 90, 270, 135, 225, 45, 315, 160, 200, 20, 340, 110, 250, 70, 290)  # bearings, the best first
_CELL = 6  # pixels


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

    def claim_beside(self, spot: Pixel, gaps: Iterable[float], width: float, height: float) -> Box | None:
        """Take the nearest clear box of that size, below the spot if it can be."""
        for gap, bearing in product(gaps, _BESIDE):
            across, down = around((0, 0), 1, bearing)
            centre = spot[0] + across * gap + round(across) * width / 2, spot[1] + down * gap + round(down) * height / 2
            if self.claim(box := Box.about(centre, width, height)):
                return box
        return None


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

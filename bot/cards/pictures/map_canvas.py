"""What a map is drawn on: its strokes and lettering, and which of it is still clear."""

from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from math import dist
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.cards.pictures.canvas import DIM, FINE, GROUND, Colour, Pixel, fine
from bot.cards.pictures.map_frame import Box, Frame, Room

SMALL_PRINT = 27
_DASH, _MOST_DASHES = 14, 60


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """matplotlib's has many more letters than Pillow's. It is found without loading matplotlib."""
    package = find_spec("matplotlib")
    assert package
    assert package.origin
    return ImageFont.truetype(Path(package.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf", size * FINE)


def width_of(text: str, size: int = SMALL_PRINT) -> float:
    return font(size).getlength(text) / FINE


def between(start: Pixel, end: Pixel, share: float) -> Pixel:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Surface:
    def __init__(self, frame: Frame) -> None:
        self.frame, self.room = frame, Room(frame)
        self.image = Image.new("RGB", (frame.width * FINE, frame.height * FINE), GROUND)
        self.pen = ImageDraw.Draw(self.image)

    def line(self, points: Iterable[Pixel], colour: Colour, width: float = 2) -> None:
        self.pen.line(fine(list(points)), colour, round(width * FINE), joint="curve")

    def dashes(self, start: Pixel, end: Pixel, colour: Colour) -> None:
        pieces = min(_MOST_DASHES, int(dist(start, end) / _DASH) + 1)
        for piece in range(pieces):
            self.line([between(start, end, (piece + part) / pieces) for part in (0, 0.5)], colour)

    def circle(self, centre: Pixel, radius: float, colour: Colour, width: int = 2) -> None:
        self.pen.circle(fine([centre])[0], radius * FINE, None, colour, width * FINE)

    def dot(self, centre: Pixel, radius: float, colour: Colour) -> None:
        self.pen.circle(fine([centre])[0], radius * FINE, colour)

    def blank(self, box: Box) -> None:
        self.pen.rectangle([edge * FINE for edge in box], GROUND)

    def write(self, centre: Pixel, text: str, colour: Colour, size: int = SMALL_PRINT) -> None:
        self.pen.text(fine([centre])[0], text, colour, font(size), anchor="mm")

    def note(self, text: str, spots: Iterable[Pixel], colour: Colour = DIM) -> None:
        """Small print, at the first of the spots that is clear, if any is."""
        width = width_of(text)
        for spot in spots:
            if self.room.claim(Box.about(spot, width, SMALL_PRINT)):
                self.write(spot, text, colour)
                return

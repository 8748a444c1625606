"""The font and the canvas that the shield diagram, the ship sheet and the map share."""

from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from math import atan2, cos, degrees, radians, sin
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.cards.pictures.colours import GROUND, Colour

Pixel = tuple[float, float]

ZOOM = 2  # Pillow does not smooth edges, so a picture is drawn this many times too large and then reduced


_SMALLEST_TEXT = 10


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """The font of every picture. It comes with matplotlib, which is slow to load and so is not imported here."""
    package = find_spec("matplotlib")
    assert package
    assert package.origin
    return ImageFont.truetype(Path(package.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf", size * ZOOM)


def width_of(text: str, size: int) -> float:
    return font(size).getlength(text) / ZOOM


def zoomed(points: Iterable[Pixel]) -> list[Pixel]:
    """Where points of the finished picture are on the larger image that a canvas's `pen` draws on."""
    return [(x * ZOOM, y * ZOOM) for x, y in points]


def around(centre: Pixel, radius: float, bearing: float) -> Pixel:
    """The point at a distance from the centre, on a bearing in degrees clockwise from the top."""
    return centre[0] + radius * sin(radians(bearing)), centre[1] - radius * cos(radians(bearing))


def bearing_of(start: Pixel, end: Pixel) -> float:
    """Give the bearing from one pixel to another, in degrees clockwise from the top."""
    return degrees(atan2(end[0] - start[0], start[1] - end[1]))


class Canvas:
    """A picture that is being drawn. Its methods take positions and sizes in pixels of the finished picture."""

    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width * ZOOM, height * ZOOM), GROUND)
        self.pen = ImageDraw.Draw(self.image)

    def line(self, points: Iterable[Pixel], colour: Colour, width: float = 2) -> None:
        self.pen.line(zoomed(points), colour, round(width * ZOOM), joint="curve")

    def circle(
        self, centre: Pixel, radius: float, fill: Colour | None = None, edge: Colour | None = None, width: int = 2
    ) -> None:
        self.pen.circle(zoomed([centre])[0], radius * ZOOM, fill, edge, width * ZOOM)

    def write(
        self, at: Pixel, text: str, colour: Colour, size: int, *, within: float | None = None, anchor: str = "mm"
    ) -> None:
        """Write text, in smaller type if it is wider than `within`. The anchor is Pillow's, and "mm" centres it."""
        while within and size > _SMALLEST_TEXT and width_of(text, size) > within:
            size -= 1
        self.pen.text(zoomed([at])[0], text, colour, font(size), anchor=anchor)

    def finished(self) -> Image.Image:
        return self.image.reduce(ZOOM)

    def png(self) -> bytes:
        picture = BytesIO()
        self.finished().save(picture, "PNG", compress_level=3)
        return picture.getvalue()

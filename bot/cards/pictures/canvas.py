"""The colours and the type of the pictures that are drawn in play."""

from functools import cache
from math import cos, radians, sin

from PIL import ImageFont

from bot.rules.condition import Gauge

Colour = tuple[int, int, int]
Pixel = tuple[float, float]

FINE = 2  # they are drawn at this scale and reduced, since Pillow does not smooth edges

GROUND, TRACK, INK, DIM = (11, 17, 32), (27, 38, 62), (236, 242, 252), (150, 165, 194)
BLUE, AMBER, RED, VIOLET = (72, 196, 255), (255, 194, 75), (255, 99, 92), (206, 160, 255)


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * FINE)


def fine(points: list[Pixel]) -> list[Pixel]:
    return [(x * FINE, y * FINE) for x, y in points]


def colour_of(gauge: Gauge) -> Colour:
    if not gauge.up:
        return DIM if gauge.current else RED
    if gauge.current > gauge.normal:
        return VIOLET
    return BLUE if gauge.percent > 66 else AMBER if gauge.percent > 33 else RED


def around(centre: Pixel, radius: float, bearing: float) -> Pixel:
    """The bearing is in degrees, clockwise from the top."""
    return centre[0] + radius * sin(radians(bearing)), centre[1] - radius * cos(radians(bearing))

"""The colours and the type of the pictures that are drawn in play."""

from functools import cache

from PIL import ImageFont

Colour = tuple[int, int, int]
Point = tuple[float, float]

FINE = 2  # they are drawn at this scale and reduced, since Pillow does not smooth edges

GROUND, TRACK, INK, DIM = (11, 17, 32), (27, 38, 62), (236, 242, 252), (150, 165, 194)
BLUE, AMBER, RED, VIOLET = (72, 196, 255), (255, 194, 75), (255, 99, 92), (206, 160, 255)


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * FINE)


def fine(points: list[Point]) -> list[Point]:
    return [(x * FINE, y * FINE) for x, y in points]

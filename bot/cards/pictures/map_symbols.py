"""One unit on the map: a silhouette in its side's colour and shape, ringed by its facings."""

from math import cos, radians, sin

from PIL import ImageDraw

from bot.cards.pictures.canvas import ZOOM, Pixel, zoomed
from bot.cards.pictures.colours import GROUND, RED, Colour, colour_of
from bot.cards.pictures.markers import SIDE_COLOURS, Marker
from bot.rules.values.gauges import Gauge

Outline = list[tuple[float, float]]

# Each colour with the starboard half of its shape, from the bow. The first colours are unlike any shield ring's.
_SIDES: dict[str, tuple[Colour, Outline]] = {
    "green": ((112, 230, 160), [(0, -1), (0.2, -0.3), (0.75, 0.45), (0.75, 0.75), (0.3, 0.55), (0, 0.7)]),
    "pink": ((255, 138, 200), [(0, -1), (0.7, 0), (0.24, -0.15), (0.3, 0.9), (0, 0.75)]),
    "white": ((236, 242, 252), [(0, -1), (0.55, 0.8), (0, 0.8)]),
    "yellow": ((226, 232, 92), [(0, -1), (0.38, -0.5), (0.38, 0.85), (0, 0.55)]),
    "orange": ((255, 170, 110), [(0, -1), (0.25, 0), (0.6, -0.5), (0.8, 0.3), (0, 0.85)]),
    "blue": ((120, 156, 255), [(0, -1), (0.7, 0.85), (0, 0.35)]),
    "red": ((255, 112, 104), [(0, -1), (0.25, 0.1), (0.8, 0.5), (0, 0.9)]),
}
_EMPTY = (58, 72, 104)
_FALLEN = (104, 112, 132)
_GAP = 7  # degrees either side of a facing
_WINGMEN = [(0, -0.5), (-0.55, 0.4), (0.55, 0.4)]


def side_colour(side: int) -> Colour:
    return _SIDES[SIDE_COLOURS[side % len(_SIDES)]][0]


def _turned(outline: Outline, centre: Pixel, size: float, heading: int) -> list[Pixel]:
    across = sin(radians(30 * heading))
    along = cos(radians(30 * heading))
    return [
        (centre[0] + size * (x * along - y * across), centre[1] + size * (x * across + y * along)) for x, y in outline
    ]


def silhouette(side: int, centre: Pixel, size: float, heading: int) -> list[Pixel]:
    """The outline of a side's shape. Past seven sides, the colours come round again with other shapes."""
    _, half = _SIDES[SIDE_COLOURS[(side + side // len(_SIDES)) % len(_SIDES)]]
    return zoomed(_turned(half + [(-x, y) for x, y in reversed(half)], centre, size, heading))


def _facing(pen: ImageDraw.ImageDraw, gauge: Gauge, centre: Pixel, radius: float, start: float, end: float) -> None:
    """Draw one facing of the ring. It is as thick as it is strong, and dashed while it is switched off."""

    def arc(thickness: float, colour: Colour, first: float = start, last: float = end) -> None:
        outer = 0.72 * radius + thickness
        corners = zoomed([(centre[0] - outer, centre[1] - outer), (centre[0] + outer, centre[1] + outer)])
        pen.arc(corners, first, last, colour, max(2, round(thickness * ZOOM)))

    full = 0.28 * radius
    if gauge.up:
        arc(full, _EMPTY)
        arc(full * min(1.4, max(0.25, gauge.current / gauge.normal)), colour_of(gauge))
        return
    for dash in range(round(start), round(end) - 5, 22):
        arc(full / 3, colour_of(gauge), dash, min(end, dash + 11))


def draw_unit(pen: ImageDraw.ImageDraw, marker: Marker, centre: Pixel, radius: float) -> None:
    heading = marker.position.heading
    colour = _FALLEN if marker.is_down else side_colour(marker.side)
    ring = () if marker.is_down else marker.ring
    for place, gauge in enumerate(ring):
        span = 360 / len(ring)
        middle = 30 * heading - 90 + place * span  # Pillow's angles start from east
        half = span / 2 - (_GAP if len(ring) > 1 else 0)
        _facing(pen, gauge, centre, radius, middle - half, middle + half)
    size = radius * (0.62 if ring else 0.72)
    for spot in _turned(_WINGMEN, centre, size, heading) if marker.is_a_group else [centre]:
        pen.polygon(silhouette(marker.side, spot, size / 2 if marker.is_a_group else size, heading), colour, GROUND)
    if marker.is_down:
        for stroke in ([(-0.7, -0.7), (0.7, 0.7)], [(-0.7, 0.7), (0.7, -0.7)]):
            pen.line(zoomed(_turned(stroke, centre, size, 0)), RED, 3 * ZOOM)

"""The colours that the shield diagram, the ship sheet and the map share."""

from bot.rules.values.gauges import Gauge

Colour = tuple[int, int, int]

GROUND = (11, 17, 32)
TRACK = (27, 38, 62)
INK = (236, 242, 252)
DIM = (150, 165, 194)
BLUE = (72, 196, 255)
AMBER = (255, 194, 75)
RED = (255, 99, 92)
VIOLET = (206, 160, 255)


def colour_of(gauge: Gauge) -> Colour:
    if not gauge.up:
        return DIM if gauge.current else RED
    if gauge.current > gauge.normal:
        return VIOLET
    return BLUE if gauge.percent > 66 else AMBER if gauge.percent > 33 else RED

"""These functions draw the zones, which lie under everything else on the map."""

from math import degrees, dist

from PIL import ImageDraw

from bot.cards.pictures.canvas import ZOOM, Pixel, around, bearing_of, zoomed
from bot.cards.pictures.colours import BLUE, DIM, INK, RED, VIOLET, Colour
from bot.cards.pictures.map_canvas import SMALL_PRINT, MapCanvas
from bot.cards.pictures.markers import Patch, PatchKind

# Each kind has a colour, and an opacity out of 255.
_LOOKS: dict[PatchKind, tuple[Colour, int]] = {
    "wall": (DIM, 130),
    "hazard": (RED, 55),
    "shelter": (BLUE, 45),
    "other": (VIOLET, 45),
    "landmark": (INK, 0),
}
_SMALLEST = 9  # pixels of radius, so that a zone with none can be seen
_PIECES = 48  # of the arc of a zone that is much larger than the picture


def draw_zone(canvas: MapCanvas, patch: Patch) -> None:
    colour, opacity = _LOOKS[patch.kind]
    centre, radius = _circle_of(canvas, patch)
    width, middle = canvas.frame.width, canvas.frame.pixel(canvas.frame.centre)
    pen = ImageDraw.Draw(canvas.image, "RGBA")
    if dist(centre, middle) > radius + width:
        return
    if radius <= 2 * width:
        pen.circle(zoomed([centre])[0], radius * ZOOM, (*colour, opacity), (*colour, 200), 2 * ZOOM)
    elif dist(centre, middle) + width < radius:
        pen.rectangle((0, 0, *canvas.image.size), (*colour, opacity))
    else:  # Pillow cannot draw so large a circle, so only the piece that crosses the picture is drawn
        facing, spread = bearing_of(centre, middle), degrees(1.5 * width / radius)
        bearings = [facing + spread * (2 * piece / _PIECES - 1) for piece in range(_PIECES + 1)]
        edge = [around(centre, radius, bearing) for bearing in bearings]
        within = [around(centre, radius - 2 * width, bearing) for bearing in reversed(bearings)]
        pen.polygon(zoomed([*edge, *within]), (*colour, opacity))
        canvas.line(edge, colour)


def name_zone(canvas: MapCanvas, patch: Patch) -> None:
    """Write the zone's name inside it if there is room, or else beside it."""
    if not patch.label:
        return
    centre, radius = _circle_of(canvas, patch)
    inwards = bearing_of(centre, canvas.frame.pixel(canvas.frame.centre))
    inside = [centre, *(around(centre, radius - SMALL_PRINT, bearing) for bearing in (0, 180, inwards))]
    gaps = (radius + times * 0.7 * SMALL_PRINT for times in (1, 2, 3, 4))
    beside = [around(centre, gap, bearing) for gap in gaps for bearing in (180, 0, 135, 225, 45, 315, 90, 270)]
    is_roomy = radius > 2.5 * SMALL_PRINT
    canvas.write_if_clear(patch.label, [*inside, *beside] if is_roomy else beside, _LOOKS[patch.kind][0])


def _circle_of(canvas: MapCanvas, patch: Patch) -> tuple[Pixel, float]:
    return canvas.frame.pixel(patch.at), max(_SMALLEST, patch.radius * canvas.frame.scale)

"""The shield diagram: a ship ringed by its facings, on a dark ground that suits either theme.

Each state has a pattern and a word as well as a colour. No user's text is drawn.
"""

from collections.abc import Iterator
from io import BytesIO
from math import cos, radians, sin

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.cards.kit.gauges import reading
from bot.cards.pictures.canvas import (
    BLUE,
    DIM,
    FINE,
    GROUND,
    INK,
    RED,
    TRACK,
    VIOLET,
    Colour,
    Pixel,
    around,
    colour_of,
    fine,
    font,
)
from bot.rules.condition import Condition, Gauge

WIDTH, HEIGHT = 800, 700
_CENTRE = (WIDTH / 2, 350)
_INNER, _OUTER = 150, 206
_GAP = 3.5  # degrees either side of a facing

# The starboard half of each shape, from the bow; the port half is its mirror.
_HULL = [(0, -112), (11, -84), (17, -36), (30, -8), (74, 36), (80, 72), (44, 56), (30, 60), (26, 82), (0, 76)]
_SPINE = [(0, -98), (6, -76), (9, -20), (14, 30), (10, 62), (0, 66)]
_CANOPY = [(0, -62), (5, -50), (5, -32), (0, -26)]
_FIGURE = [(0, -52), (26, -48), (42, -34), (52, 24), (39, 27), (29, -14), (27, 30), (30, 98), (10, 98), (0, 36)]


def _at(radius: float, bearing: float) -> Pixel:
    """Bearings run clockwise from the bow."""
    return around(_CENTRE, radius, bearing)


def _arc(radius: float, start: float, end: float) -> list[Pixel]:
    steps = max(2, int(abs(end - start)))
    return [_at(radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def _band(inner: float, outer: float, start: float, end: float) -> list[Pixel]:
    return fine(_arc(outer, start, end) + _arc(inner, end, start))


def _pieces(start: float, end: float, about: float) -> Iterator[tuple[float, float]]:
    count = max(1, round((end - start) / about))
    size = (end - start) / count
    return ((start + size * piece, start + size * (piece + 1)) for piece in range(count))


class _Canvas:
    def __init__(self) -> None:
        size = (WIDTH * FINE, HEIGHT * FINE)
        self.image = Image.new("RGB", size, GROUND)
        self.pen = ImageDraw.Draw(self.image)
        self.glow = Image.new("RGB", (WIDTH // 4, HEIGHT // 4))

    def lit(self, shape: list[Pixel], colour: Colour) -> None:
        self.pen.polygon(shape, fill=colour)
        halo = (colour[0] // 2, colour[1] // 2, colour[2] // 2)
        ImageDraw.Draw(self.glow).polygon([(x / FINE / 4, y / FINE / 4) for x, y in shape], fill=halo)

    def stroke(self, points: list[Pixel], colour: Colour, width: int) -> None:
        self.pen.line(fine(points), fill=colour, width=width * FINE)

    def disc(self, centre: Pixel, radius: float, fill: Colour | None, outline: Colour | None = None) -> None:
        self.pen.circle((centre[0] * FINE, centre[1] * FINE), radius * FINE, fill, outline, 2 * FINE)

    def write(self, at: Pixel, text: str, size: int, colour: Colour, room: float = 176) -> None:
        while size > 10 and self.pen.textlength(text, font(size)) > room * FINE:
            size -= 2
        self.pen.text(fine([at])[0], text, colour, font(size), anchor="mm", stroke_width=1)

    def png(self) -> bytes:
        glow = self.glow.filter(ImageFilter.GaussianBlur(4)).resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR)
        picture = BytesIO()
        ImageChops.screen(self.image.reduce(FINE), glow).save(picture, "PNG", compress_level=3)
        return picture.getvalue()


def _sky(canvas: _Canvas) -> None:
    for star in range(90):  # scattered by the golden angle, so that every picture has the same sky
        shade = 50 + star * 37 % 60
        canvas.disc(_at(225 + star * 3.4, star * 137.508), 1 + star % 3 / 3, (shade, shade + 8, shade + 28))
    canvas.disc(_CENTRE, _INNER - 14, (15, 24, 45), TRACK)


def _mirrored(half: list[tuple[int, int]]) -> list[Pixel]:
    whole = half + [(-x, y) for x, y in reversed(half)]
    return fine([(_CENTRE[0] + x, _CENTRE[1] + y) for x, y in whole])


def _wearer(canvas: _Canvas, condition: Condition) -> None:
    body, edge = ((58, 44, 54), RED) if condition.destroyed else ((74, 92, 128), (190, 206, 236))
    if condition.shields[0].kind == "personal shield":
        canvas.pen.polygon(_mirrored(_FIGURE), body, edge, 2 * FINE)
        canvas.disc((_CENTRE[0], _CENTRE[1] - 78), 21, body, edge)
        return
    if not condition.destroyed:
        for side in (-1, 1):
            flame = [(side * 8, 78), (side * 25, 82), (side * 16, 116)]
            canvas.lit(fine([(_CENTRE[0] + x, _CENTRE[1] + y) for x, y in flame]), (255, 176, 96))
    canvas.pen.polygon(_mirrored(_HULL), body, edge, 2 * FINE)
    canvas.pen.polygon(_mirrored(_SPINE), (112, 132, 172))
    canvas.pen.polygon(_mirrored(_CANOPY), BLUE)


def _facing(canvas: _Canvas, gauge: Gauge, start: float, end: float) -> None:
    colour = colour_of(gauge)
    share = min(1, gauge.current / gauge.normal)
    reach = _INNER + max(4, (_OUTER - _INNER) * share)
    if "burned out" in gauge.marks:
        canvas.pen.polygon(_band(_INNER, _OUTER, start, end), (44, 20, 30))
        for left, right in _pieces(start, end, 14):
            canvas.stroke([_at(_INNER + 10, left + 2), _at(_OUTER - 10, right - 2)], RED, 4)
            canvas.stroke([_at(_INNER + 10, right - 2), _at(_OUTER - 10, left + 2)], RED, 4)
    elif gauge.up or not gauge.current:
        canvas.pen.polygon(_band(_INNER, _OUTER, start, end), TRACK)
        if gauge.current:
            canvas.lit(_band(_INNER, reach, start, end), colour)
    else:  # switched off: hollow and dashed, with its charge still marked
        for left, right in _pieces(start, end, 7):
            for radius in {_INNER, reach}:
                canvas.stroke(_arc(radius, left + 1.4, right - 1.4), colour, 4)
    if gauge.current > gauge.normal:
        height = 10 + 14 * (gauge.current / gauge.normal - 1)
        for left, right in _pieces(start, end, 7):
            canvas.lit(
                fine([_at(_OUTER + 4, left), _at(_OUTER + 4 + height, (left + right) / 2), _at(_OUTER + 4, right)]),
                VIOLET,
            )
    if "locked" in gauge.marks:
        _padlock(canvas, _at((_INNER + _OUTER) / 2, (start + end) / 2))


def _padlock(canvas: _Canvas, at: Pixel) -> None:
    x, y = at
    canvas.disc(at, 25, GROUND, INK)
    canvas.pen.arc(fine([(x - 9, y - 16), (x + 9, y + 6)]), 170, 370, INK, 4 * FINE)
    canvas.pen.rounded_rectangle(fine([(x - 13, y - 4), (x + 13, y + 14)]), 3 * FINE, INK)


def _label(canvas: _Canvas, gauge: Gauge, bearing: float) -> None:
    across, down = sin(radians(bearing)), -cos(radians(bearing))
    name, marks = gauge.name.upper(), " + ".join(gauge.marks).upper()
    figure = reading(gauge) if gauge.in_levels or gauge.kind == "generators" else f"{gauge.percent}%"
    if abs(across) < 0.1:
        y = _CENTRE[1] + down * 283
        canvas.write((_CENTRE[0], y - 22), f"{name}  ·  {marks}" if marks else name, 26, INK if marks else DIM, 700)
        canvas.write((_CENTRE[0], y + 20), figure, 50, colour_of(gauge), 400)
        return
    x, y = _CENTRE[0] + (308 if across > 0 else -308), _CENTRE[1] + down * 270
    canvas.write((x, y - 40), name, 26, DIM)
    canvas.write((x, y + 2), figure, 50, colour_of(gauge), 150)
    for row, mark in enumerate(gauge.marks):
        canvas.write((x, y + 44 + 26 * row), mark.upper(), 24, INK, 168)


def _health(canvas: _Canvas, gauge: Gauge) -> None:
    canvas.write((112, HEIGHT - 66), f"{gauge.name.upper()} {reading(gauge)}", 26, INK)
    canvas.pen.rectangle(fine([(24, HEIGHT - 42), (200, HEIGHT - 28)]), TRACK)
    if gauge.current > 0:
        canvas.lit(
            fine(
                [
                    (24, HEIGHT - 42),
                    (24 + 1.76 * gauge.percent, HEIGHT - 42),
                    (24 + 1.76 * gauge.percent, HEIGHT - 28),
                    (24, HEIGHT - 28),
                ]
            ),
            colour_of(gauge),
        )


def draw(condition: Condition) -> bytes:
    canvas = _Canvas()
    _sky(canvas)
    _wearer(canvas, condition)
    span = 360 / len(condition.shields)
    half = span / 2 - (_GAP if span < 360 else 0)
    for place, gauge in enumerate(condition.shields):
        _facing(canvas, gauge, place * span - half, place * span + half)
        _label(canvas, gauge, place * span)
    if condition.health:
        _health(canvas, condition.health)
    return canvas.png()

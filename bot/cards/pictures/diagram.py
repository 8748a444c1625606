"""The shield diagram: a ship ringed by its facings, on a dark ground that suits either theme.

Each state has a pattern and a word as well as a colour. No user's text is drawn.
"""

from collections.abc import Iterator

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.cards.kit.gauges import reading
from bot.cards.pictures.canvas import ZOOM, Canvas, Pixel, around, zoomed
from bot.cards.pictures.colours import BLUE, DIM, GROUND, INK, RED, TRACK, VIOLET, Colour, colour_of
from bot.rules.values.gauges import Condition, Gauge

WIDTH = 800
HEIGHT = 700
_CENTRE = (WIDTH / 2, 350)
_INNER = 150  # the radius at which the ring of facings begins
_OUTER = 206
_GAP = 3.5  # degrees either side of a facing

# The starboard half of each shape, from the bow; the port half is its mirror.
_HULL = [(0, -112), (11, -84), (17, -36), (30, -8), (74, 36), (80, 72), (44, 56), (30, 60), (26, 82), (0, 76)]
_SPINE = [(0, -98), (6, -76), (9, -20), (14, 30), (10, 62), (0, 66)]
_CANOPY = [(0, -62), (5, -50), (5, -32), (0, -26)]
_FIGURE = [(0, -52), (26, -48), (42, -34), (52, 24), (39, 27), (29, -14), (27, 30), (30, 98), (10, 98), (0, 36)]


def _at(radius: float, bearing: float) -> Pixel:
    """The point at a distance from the middle, on a bearing in degrees clockwise from the bow."""
    return around(_CENTRE, radius, bearing)


def _arc(radius: float, start: float, end: float) -> list[Pixel]:
    steps = max(2, int(abs(end - start)))
    return [_at(radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def _band(inner: float, outer: float, start: float, end: float) -> list[Pixel]:
    """The outline of one stretch of a ring."""
    return _arc(outer, start, end) + _arc(inner, end, start)


def _pieces(start: float, end: float, about: float) -> Iterator[tuple[float, float]]:
    """Cut a span of bearings into equal pieces, each roughly `about` degrees wide."""
    count = max(1, round((end - start) / about))
    size = (end - start) / count
    return ((start + size * piece, start + size * (piece + 1)) for piece in range(count))


class _GlowingCanvas(Canvas):
    """A canvas on which a shape can have a halo. Halos are drawn small, and blurred as the picture is finished."""

    def __init__(self) -> None:
        super().__init__(WIDTH, HEIGHT)
        self._halos = Image.new("RGB", (WIDTH // 4, HEIGHT // 4))

    def glowing(self, shape: list[Pixel], colour: Colour) -> None:
        self.pen.polygon(zoomed(shape), fill=colour)
        halo = (colour[0] // 2, colour[1] // 2, colour[2] // 2)
        ImageDraw.Draw(self._halos).polygon([(x / 4, y / 4) for x, y in shape], fill=halo)

    def finished(self) -> Image.Image:
        glow = self._halos.filter(ImageFilter.GaussianBlur(4)).resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR)
        return ImageChops.screen(super().finished(), glow)


def _sky(canvas: Canvas) -> None:
    for star in range(90):  # scattered by the golden angle, so that every picture has the same sky
        shade = 50 + star * 37 % 60
        canvas.circle(_at(225 + star * 3.4, star * 137.508), 1 + star % 3 / 3, (shade, shade + 8, shade + 28))
    canvas.circle(_CENTRE, _INNER - 14, (15, 24, 45), TRACK)


def _mirrored(half: list[tuple[int, int]]) -> list[Pixel]:
    whole = half + [(-x, y) for x, y in reversed(half)]
    return zoomed([(_CENTRE[0] + x, _CENTRE[1] + y) for x, y in whole])


def _ship_or_person(canvas: _GlowingCanvas, condition: Condition) -> None:
    body, edge = ((58, 44, 54), RED) if condition.destroyed else ((74, 92, 128), (190, 206, 236))
    if condition.shields[0].kind == "personal shield":
        canvas.pen.polygon(_mirrored(_FIGURE), body, edge, 2 * ZOOM)
        canvas.circle((_CENTRE[0], _CENTRE[1] - 78), 21, body, edge)
        return
    if not condition.destroyed:
        for side in (-1, 1):
            flame = [(side * 8, 78), (side * 25, 82), (side * 16, 116)]
            canvas.glowing([(_CENTRE[0] + x, _CENTRE[1] + y) for x, y in flame], (255, 176, 96))
    canvas.pen.polygon(_mirrored(_HULL), body, edge, 2 * ZOOM)
    canvas.pen.polygon(_mirrored(_SPINE), (112, 132, 172))
    canvas.pen.polygon(_mirrored(_CANOPY), BLUE)


def _facing(canvas: _GlowingCanvas, gauge: Gauge, start: float, end: float) -> None:
    colour = colour_of(gauge)
    share = min(1, gauge.current / gauge.normal)
    reach = _INNER + max(4, (_OUTER - _INNER) * share)
    if "burned out" in gauge.marks:
        canvas.pen.polygon(zoomed(_band(_INNER, _OUTER, start, end)), (44, 20, 30))
        for left, right in _pieces(start, end, 14):
            canvas.line([_at(_INNER + 10, left + 2), _at(_OUTER - 10, right - 2)], RED, 4)
            canvas.line([_at(_INNER + 10, right - 2), _at(_OUTER - 10, left + 2)], RED, 4)
    elif gauge.up or not gauge.current:
        canvas.pen.polygon(zoomed(_band(_INNER, _OUTER, start, end)), TRACK)
        if gauge.current:
            canvas.glowing(_band(_INNER, reach, start, end), colour)
    else:  # switched off: hollow and dashed, with its charge still marked
        for left, right in _pieces(start, end, 7):
            for radius in {_INNER, reach}:
                canvas.line(_arc(radius, left + 1.4, right - 1.4), colour, 4)
    if gauge.current > gauge.normal:
        height = 10 + 14 * (gauge.current / gauge.normal - 1)
        for left, right in _pieces(start, end, 7):
            tip = _at(_OUTER + 4 + height, (left + right) / 2)
            canvas.glowing([_at(_OUTER + 4, left), tip, _at(_OUTER + 4, right)], VIOLET)
    if "locked" in gauge.marks:
        _padlock(canvas, _at((_INNER + _OUTER) / 2, (start + end) / 2))


def _layer(canvas: Canvas, gauge: Gauge, depth: int) -> None:
    """Draw a layer as a thin ring inside the shield's, which goes as far round as the layer has points."""
    outer = _INNER - 3 - 8 * depth
    canvas.pen.polygon(zoomed(_band(outer - 6, outer, 0, 360)), TRACK)
    if gauge.current:
        canvas.pen.polygon(zoomed(_band(outer - 6, outer, 0, 3.6 * gauge.percent)), colour_of(gauge))


def _padlock(canvas: Canvas, at: Pixel) -> None:
    x, y = at
    canvas.circle(at, 25, GROUND, INK)
    canvas.pen.arc(zoomed([(x - 9, y - 16), (x + 9, y + 6)]), 170, 370, INK, 4 * ZOOM)
    canvas.pen.rounded_rectangle(zoomed([(x - 13, y - 4), (x + 13, y + 14)]), 3 * ZOOM, INK)


def _label(canvas: Canvas, gauge: Gauge, bearing: float) -> None:
    """Write a facing's name, figure and marks: in two wide lines above or below the ring, or in a column beside it."""
    across, down = around((0, 0), 1, bearing)
    name = gauge.name.upper()
    marks = [mark.upper() for mark in gauge.marks]
    figure = reading(gauge) if gauge.in_levels or gauge.kind == "generators" else f"{gauge.percent}%"
    if abs(across) < 0.1:
        x = _CENTRE[0]
        y = _CENTRE[1] + down * 283
        heading = f"{name} · {' + '.join(marks)}" if marks else name
        canvas.write((x, y - 22), heading, INK if marks else DIM, 25, within=390)
        canvas.write((x, y + 20), figure, colour_of(gauge), 48, within=390)
        return
    x = _CENTRE[0] + (308 if across > 0 else -308)
    y = _CENTRE[1] + down * 270
    canvas.write((x, y - 40), name, DIM, 25, within=176)
    canvas.write((x, y + 2), figure, colour_of(gauge), 48, within=150)
    for row, mark in enumerate(marks):
        canvas.write((x, y + 44 + 26 * row), mark, INK, 23, within=168)


def _health(canvas: _GlowingCanvas, gauge: Gauge) -> None:
    def bar(percent: int) -> list[Pixel]:
        right = 24 + 1.76 * percent
        return [(24, HEIGHT - 42), (right, HEIGHT - 42), (right, HEIGHT - 28), (24, HEIGHT - 28)]

    canvas.write((112, HEIGHT - 66), f"{gauge.name.upper()} {reading(gauge)}", INK, 25, within=176)
    canvas.pen.polygon(zoomed(bar(100)), TRACK)
    if gauge.current > 0:
        canvas.glowing(bar(gauge.percent), colour_of(gauge))


def draw(condition: Condition) -> bytes:
    canvas = _GlowingCanvas()
    _sky(canvas)
    _ship_or_person(canvas, condition)
    span = 360 / len(condition.shields)
    half = span / 2 - (_GAP if span < 360 else 0)
    for place, gauge in enumerate(condition.shields):
        _facing(canvas, gauge, place * span - half, place * span + half)
        _label(canvas, gauge, place * span)
    for depth, layer in enumerate(condition.layers):
        _layer(canvas, layer, depth)
    if condition.health:
        _health(canvas, condition.health)
    return canvas.png()

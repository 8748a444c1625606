"""A Full Thrust ship's sheet: its boxes, and a symbol for each system, with what is lost or spent crossed out.

The font has only plain Latin letters, so a system with any other name goes by its place in the card's list.
"""

from collections.abc import Iterator
from io import BytesIO
from itertools import groupby
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.cards.kit.terms import fails_on
from bot.cards.pictures.palette import AMBER, BLUE, DIM, FINE, GROUND, INK, RED, TRACK, Colour, Pixel, fine, font
from bot.rules.thrust.arcs import ARCS
from bot.rules.thrust.gunnery import is_a_weapon, why_not_ready
from bot.rules.thrust.hull import hull_rows
from bot.rules.thrust.ship import Ship
from bot.rules.thrust.system_damage import with_generators
from bot.rules.thrust.systems import System

WIDTH = 800
_MARGIN, _GAP = 20, 12
_ROOM = WIDTH - 2 * _MARGIN
_LABELS, _CHECKS = 112, 56  # the columns either side of the boxes
_LARGEST_BOX, _MOST_BOXES = 44, 30  # in a row
_TEXT = 28  # about 11 points on a phone
_SYMBOL, _HEADING = 58, 44  # the room that each takes in a tile
_SYMBOLS_A_ROW = (_ROOM - 2 * _GAP) // _SYMBOL
_LONGEST_NAME = 32
_BLIND, _CROSSED = (52, 66, 98), (88, 102, 134)  # arcs in which a weapon does not bear, and those of a lost one
_LETTERS = {"fire control": "FC", "adfc": "AD", "ftl": "FTL", "generator": "S"}


class _Row(NamedTuple):
    label: str
    boxes: int
    left: int
    check: str = ""
    is_armor: bool = False


class _Tile(NamedTuple):
    """Like systems that are next to each other."""

    heading: str
    systems: list[tuple[System, bool]]  # with whether each works, but cannot fire now

    @property
    def width(self) -> float:
        text = font(_TEXT).getlength(self.heading) / FINE
        return min(_ROOM, 2 * _GAP + max(text, _SYMBOL * min(len(self.systems), _SYMBOLS_A_ROW)))

    @property
    def height(self) -> int:
        return _HEADING + _SYMBOL * ceil(len(self.systems) / _SYMBOLS_A_ROW) + _GAP // 2


def _rows(ship: Ship) -> Iterator[_Row]:
    for boxes, left in zip(ship.armor, ship.current_armor, strict=True):
        yield _Row("Armor", boxes, left, is_armor=True)
    for place, row in enumerate(hull_rows(ship.hull, ship.rows, ship.current_hull)):
        yield _Row("" if place else "Hull", row.boxes, row.left, fails_on(row.fails_on) if row.fails_on else "")


def _heading(ship: Ship, place: int) -> str:
    if place >= len(ship.systems):
        return f"{ship.screen} screen" + (", lowered" if ship.lowered else "")
    system = ship.systems[place]
    heading = str(system if system.name.isascii() else system.but(name=f"system {place + 1}"))
    return heading if len(heading) <= _LONGEST_NAME else f"{heading[: _LONGEST_NAME - 3]}..."


def _is_resting(ship: Ship, place: int) -> bool:
    return is_a_weapon(ship.systems[place]) and why_not_ready(ship, place) in {"fired", "cooling", "no loads"}


def _tiles(ship: Ship) -> Iterator[_Tile]:
    systems, listed = with_generators(ship), len(ship.systems)
    for _, run in groupby([*range(listed, len(systems)), *range(listed)], lambda place: str(systems[place])):
        places = list(run)
        states = [(systems[place], place < listed and _is_resting(ship, place)) for place in places]
        yield _Tile(_heading(ship, places[0]), states)


def _in_lines(tiles: Iterator[_Tile]) -> list[list[_Tile]]:
    lines: list[list[_Tile]] = [[]]
    for tile in tiles:
        if lines[-1] and sum(each.width + _GAP for each in lines[-1]) + tile.width > _ROOM:
            lines.append([])
        lines[-1].append(tile)
    return lines


class _Pen:
    def __init__(self, image: Image.Image) -> None:
        self._draw = ImageDraw.Draw(image)

    def write(self, at: Pixel, text: str, colour: Colour, size: int = _TEXT, anchor: str = "lm") -> None:
        self._draw.text(fine([at])[0], text, colour, font(size), anchor=anchor, stroke_width=1)

    def shape(self, centre: Pixel, half: Pixel, fill: Colour, edge: Colour | None = None, radius: float = 6) -> None:
        self._draw.rounded_rectangle(self._around(centre, half), radius * FINE, fill, edge, 2 * FINE)

    def cross(self, centre: Pixel, half: float, colour: Colour) -> None:
        (left, top), (right, bottom) = self._around(centre, (half, half))
        for ends in ([(left, top), (right, bottom)], [(left, bottom), (right, top)]):
            self._draw.line(ends, colour, max(3, round(half / 4)) * FINE)

    def sector(self, centre: Pixel, radius: float, arc: int, colour: Colour) -> None:
        start = arc * 60 - 120  # the bow is at the top
        self._draw.pieslice(self._around(centre, (radius, radius)), start, start + 60, colour, GROUND, FINE)

    @staticmethod
    def _around(centre: Pixel, half: Pixel) -> list[Pixel]:
        return fine([(centre[0] - half[0], centre[1] - half[1]), (centre[0] + half[0], centre[1] + half[1])])


def _draw_row(pen: _Pen, row: _Row, y: float, box: float) -> None:
    pen.write((_MARGIN, y), row.label, DIM)
    x, half = _MARGIN + _LABELS, box / 2 - 2
    if row.boxes > _MOST_BOXES:
        pen.write((x, y), f"{row.left} of {row.boxes}", INK if row.left else RED)
        pen.write((WIDTH - _MARGIN, y), row.check, AMBER, anchor="rm")
        return
    for place in range(row.boxes):
        centre, is_lost = (x + box * (place + 0.5), y), place < row.boxes - row.left
        pen.shape(
            centre, (half, half), GROUND if is_lost else TRACK, DIM if is_lost else INK, half if row.is_armor else 3
        )
        if is_lost:
            pen.cross(centre, half * 0.75, RED)
    pen.write((x + box * row.boxes + _GAP, y), row.check, AMBER)


def _figure(system: System) -> str:
    left = {"drive": system.thrust, "magazine": system.loads, "hangar": system.fighters}
    return str(left[system.kind]) if system.kind in left else _LETTERS.get(system.kind, "?")


def _draw_symbol(pen: _Pen, centre: Pixel, system: System, is_resting: bool) -> None:
    """A weapon is a ring of its arcs, which is hollow and amber while it cannot fire."""
    radius = _SYMBOL / 2 - 4
    colour = DIM if not system.works else AMBER if is_resting or system.failures else BLUE
    if is_a_weapon(system):
        for place, arc in enumerate(ARCS):
            pen.sector(centre, radius, place, (colour if system.works else _CROSSED) if system.bears(arc) else _BLIND)
        hub = radius - 7 if is_resting else 7
        pen.shape(centre, (hub, hub), TRACK, radius=hub)
    else:
        pen.shape(centre, (radius, radius), GROUND, colour)
        figure = _figure(system) if system.works else ""
        pen.write(centre, figure, colour, min(_TEXT, 66 // max(1, len(figure))), "mm")
    if not system.works:
        pen.cross(centre, radius - 2, RED if system.lost else INK)


def _draw_line(pen: _Pen, tiles: list[_Tile], top: float, height: float) -> None:
    spare = (_ROOM - sum(tile.width + _GAP for tile in tiles) + _GAP) / len(tiles)
    left: float = _MARGIN
    for tile in tiles:
        width = tile.width + spare
        pen.shape((left + width / 2, top + height / 2), (width / 2, height / 2), TRACK, radius=10)
        pen.write(
            (left + _GAP, top + _HEADING / 2 + 2), tile.heading, INK if any(s.works for s, _ in tile.systems) else DIM
        )
        for place, (system, is_resting) in enumerate(tile.systems):
            row, column = divmod(place, _SYMBOLS_A_ROW)
            centre = left + _GAP - 4 + _SYMBOL * (column + 0.5), top + _HEADING + _SYMBOL * (row + 0.5)
            _draw_symbol(pen, centre, system, is_resting)
        left += width + _GAP


def draw(ship: Ship) -> bytes:
    rows, lines = list(_rows(ship)), _in_lines(_tiles(ship))
    widest = max((row.boxes for row in rows if row.boxes <= _MOST_BOXES), default=1)
    box = min(_LARGEST_BOX, (_ROOM - _LABELS - _CHECKS) / widest)
    pitch, heights = max(box, _TEXT + 4), [max(tile.height for tile in line) for line in lines]
    height = 2 * _MARGIN + pitch * len(rows) + sum(heights) + _GAP * len(lines)
    image = Image.new("RGB", (WIDTH * FINE, ceil(height) * FINE), GROUND)
    pen = _Pen(image)
    for place, row in enumerate(rows):
        _draw_row(pen, row, _MARGIN + pitch * (place + 0.5), box)
    top = _MARGIN + pitch * len(rows) + _GAP
    for line, tall in zip(lines, heights, strict=True):
        _draw_line(pen, line, top, tall)
        top += tall + _GAP
    picture = BytesIO()
    image.reduce(FINE).save(picture, "PNG", compress_level=3)
    return picture.getvalue()

"""A Full Thrust ship's sheet: its boxes, and a symbol for each system, with what is lost or spent crossed out.

A system whose name is not ASCII is headed by its place in the card's list, since the font may lack its letters.
"""

from collections.abc import Iterator
from itertools import groupby
from math import ceil
from typing import NamedTuple

from bot.cards.kit.terms import fails_on
from bot.cards.pictures.canvas import ZOOM, Canvas, Pixel, width_of, zoomed
from bot.cards.pictures.colours import AMBER, BLUE, DIM, GROUND, INK, RED, TRACK, Colour
from bot.rules.thrust.arcs import ARCS
from bot.rules.thrust.gunnery import is_a_weapon, why_not_ready
from bot.rules.thrust.hull import hull_rows
from bot.rules.thrust.ship import Ship
from bot.rules.thrust.system_damage import with_generators
from bot.rules.thrust.systems import System

WIDTH = 800
_MARGIN = 20
_GAP = 12
_INNER_WIDTH = WIDTH - 2 * _MARGIN
_LABELS = 112  # the width of the column to the left of the boxes
_CHECKS = 56  # and of the one to their right, which has each threshold's roll
_LARGEST_BOX = 44
_MOST_BOXES = 30  # in a row, beyond which the row is written as a figure
_TEXT = 27  # about 11 points on a phone
_SYMBOL = 58  # the width and height that a symbol takes in a tile
_HEADING = 44  # the height of a tile's heading
_SYMBOLS_A_ROW = (_INNER_WIDTH - 2 * _GAP) // _SYMBOL
_LONGEST_NAME = 32
_BLIND = (52, 66, 98)  # the colour of an arc in which a weapon does not bear
_CROSSED = (88, 102, 134)  # and of one in which a lost weapon did
_LETTERS = {"fire control": "FC", "adfc": "AD", "ftl": "FTL", "generator": "S"}


class _Row(NamedTuple):
    """One layer of armor, or one row of the hull."""

    label: str
    boxes: int
    left: int
    check: str = ""
    is_armor: bool = False


class _Tile(NamedTuple):
    """A panel with a heading, and a symbol for each of a run of like systems."""

    heading: str
    systems: list[tuple[System, bool]]  # each with whether it is resting

    @property
    def width(self) -> float:
        text = width_of(self.heading, _TEXT)
        return min(_INNER_WIDTH, 2 * _GAP + max(text, _SYMBOL * min(len(self.systems), _SYMBOLS_A_ROW)))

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
    """Whether a weapon works, but cannot fire this turn."""
    return is_a_weapon(ship.systems[place]) and why_not_ready(ship, place) in {"fired", "cooling", "no loads"}


def _tiles(ship: Ship) -> Iterator[_Tile]:
    systems = with_generators(ship)
    listed = len(ship.systems)
    for _, run in groupby([*range(listed, len(systems)), *range(listed)], lambda place: str(systems[place])):
        places = list(run)
        states = [(systems[place], place < listed and _is_resting(ship, place)) for place in places]
        yield _Tile(_heading(ship, places[0]), states)


def _in_lines(tiles: Iterator[_Tile]) -> list[list[_Tile]]:
    """Wrap tiles into lines that fit the sheet."""
    lines: list[list[_Tile]] = [[]]
    for tile in tiles:
        if lines[-1] and sum(each.width + _GAP for each in lines[-1]) + tile.width > _INNER_WIDTH:
            lines.append([])
        lines[-1].append(tile)
    return lines


class _SheetCanvas(Canvas):
    """A canvas with the shapes that a sheet is made of. Each is given by its centre, and half its width and height."""

    def shape(self, centre: Pixel, half: Pixel, fill: Colour, edge: Colour | None = None, radius: float = 6) -> None:
        self.pen.rounded_rectangle(self._corners(centre, half), radius * ZOOM, fill, edge, 2 * ZOOM)

    def cross(self, centre: Pixel, half: float, colour: Colour) -> None:
        (left, top), (right, bottom) = self._corners(centre, (half, half))
        for ends in ([(left, top), (right, bottom)], [(left, bottom), (right, top)]):
            self.pen.line(ends, colour, max(3, round(half / 4)) * ZOOM)

    def sector(self, centre: Pixel, radius: float, arc: int, colour: Colour) -> None:
        start = arc * 60 - 120  # the bow is at the top
        self.pen.pieslice(self._corners(centre, (radius, radius)), start, start + 60, colour, GROUND, ZOOM)

    @staticmethod
    def _corners(centre: Pixel, half: Pixel) -> list[Pixel]:
        return zoomed([(centre[0] - half[0], centre[1] - half[1]), (centre[0] + half[0], centre[1] + half[1])])


def _draw_row(canvas: _SheetCanvas, row: _Row, y: float, box: float) -> None:
    canvas.write((_MARGIN, y), row.label, DIM, _TEXT, anchor="lm")
    x = _MARGIN + _LABELS
    half = box / 2 - 2
    if row.boxes > _MOST_BOXES:
        canvas.write((x, y), f"{row.left} of {row.boxes}", INK if row.left else RED, _TEXT, anchor="lm")
        canvas.write((WIDTH - _MARGIN, y), row.check, AMBER, _TEXT, anchor="rm")
        return
    for place in range(row.boxes):
        centre = (x + box * (place + 0.5), y)
        is_lost = place < row.boxes - row.left
        fill, edge = (GROUND, DIM) if is_lost else (TRACK, INK)
        canvas.shape(centre, (half, half), fill, edge, half if row.is_armor else 3)
        if is_lost:
            canvas.cross(centre, half * 0.75, RED)
    canvas.write((x + box * row.boxes + _GAP, y), row.check, AMBER, _TEXT, anchor="lm")


def _figure(system: System) -> str:
    """What is written in the symbol of a system that is not a weapon."""
    left = {"drive": system.thrust, "magazine": system.loads, "hangar": system.fighters}
    return str(left[system.kind]) if system.kind in left else _LETTERS.get(system.kind, "?")


def _draw_symbol(canvas: _SheetCanvas, centre: Pixel, system: System, is_resting: bool) -> None:
    """Draw one system. A weapon is a ring of its arcs, which is hollow and amber while it cannot fire."""
    radius = _SYMBOL / 2 - 4
    colour = DIM if not system.works else AMBER if is_resting or system.failures else BLUE
    if is_a_weapon(system):
        in_arc = colour if system.works else _CROSSED
        for place, arc in enumerate(ARCS):
            canvas.sector(centre, radius, place, in_arc if system.bears(arc) else _BLIND)
        hub = radius - 7 if is_resting else 7
        canvas.shape(centre, (hub, hub), TRACK, radius=hub)
    else:
        canvas.shape(centre, (radius, radius), GROUND, colour)
        figure = _figure(system) if system.works else ""
        canvas.write(centre, figure, colour, _TEXT, within=2 * radius - 8)
    if not system.works:
        canvas.cross(centre, radius - 2, RED if system.lost else INK)


def _draw_line(canvas: _SheetCanvas, tiles: list[_Tile], top: float, height: float) -> None:
    spare = (_INNER_WIDTH - sum(tile.width + _GAP for tile in tiles) + _GAP) / len(tiles)
    left: float = _MARGIN
    for tile in tiles:
        width = tile.width + spare
        canvas.shape((left + width / 2, top + height / 2), (width / 2, height / 2), TRACK, radius=10)
        colour = INK if any(system.works for system, _ in tile.systems) else DIM
        canvas.write((left + _GAP, top + _HEADING / 2 + 2), tile.heading, colour, _TEXT, anchor="lm")
        for place, (system, is_resting) in enumerate(tile.systems):
            row, column = divmod(place, _SYMBOLS_A_ROW)
            centre = left + _GAP - 4 + _SYMBOL * (column + 0.5), top + _HEADING + _SYMBOL * (row + 0.5)
            _draw_symbol(canvas, centre, system, is_resting)
        left += width + _GAP


def draw(ship: Ship) -> bytes:
    rows = list(_rows(ship))
    lines = _in_lines(_tiles(ship))
    widest = max((row.boxes for row in rows if row.boxes <= _MOST_BOXES), default=1)
    box = min(_LARGEST_BOX, (_INNER_WIDTH - _LABELS - _CHECKS) / widest)
    pitch = max(box, _TEXT + 4)
    heights = [max(tile.height for tile in line) for line in lines]
    height = 2 * _MARGIN + pitch * len(rows) + sum(heights) + _GAP * len(lines)
    canvas = _SheetCanvas(WIDTH, ceil(height))
    for place, row in enumerate(rows):
        _draw_row(canvas, row, _MARGIN + pitch * (place + 0.5), box)
    top = _MARGIN + pitch * len(rows) + _GAP
    for line, tall in zip(lines, heights, strict=True):
        _draw_line(canvas, line, top, tall)
        top += tall + _GAP
    return canvas.png()

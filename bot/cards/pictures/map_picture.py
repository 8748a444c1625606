"""The map: a grid, each unit with its track and its name, and any shots."""

from io import BytesIO
from math import atan2, degrees, dist

from bot.cards.pictures.canvas import AMBER, DIM, FINE, GROUND, INK, RED, TRACK, Colour, Pixel, around
from bot.cards.pictures.map_canvas import SMALL_PRINT, Surface, between, width_of
from bot.cards.pictures.map_frame import Box, Frame, frame_for, points_to_show, spread_out
from bot.cards.pictures.map_guides import Guides
from bot.cards.pictures.map_symbols import draw_unit, side_colour, silhouette
from bot.cards.pictures.markers import CROWD, Marker, Tableau
from bot.rules.thrust.point_defence import REACH

_FEW = 12  # units, beyond which each name is tied to its symbol
_SIZES = {4: (46, 36), _FEW: (33, 31), CROWD: (24, 26)}  # of a symbol's radius and its name, for up to so many units
_SIZES_IN_A_CROWD = (18, 24)
_STRIP = 44  # for the legend

_Rows = list[tuple[str, Colour, int]]  # of text, each with its size


def _dimmed(colour: Colour) -> Colour:
    red, green, blue = ((own + ground) // 2 for own, ground in zip(colour, GROUND, strict=True))
    return red, green, blue


class Chart(Surface):
    def __init__(self, tableau: Tableau, frame: Frame) -> None:
        super().__init__(frame)
        self._tableau, self._overlay = tableau, tableau.overlay
        shown = (marker for marker in tableau.markers if frame.holds(marker.position.at))
        # In the order in which they get their way, where there is too little room.
        self._markers = sorted(shown, key=lambda it: (it.id != self._overlay.own, it.is_a_wreck, it.is_a_group))
        self._is_a_crowd = len(self._markers) > CROWD
        fitting = (sizes for most, sizes in _SIZES.items() if len(self._markers) <= most)
        self._radius, self._type = next(fitting, _SIZES_IN_A_CROWD)
        self._spots = self._spots_for_symbols()
        self.names: dict[int, Box] = {}  # where each has been written

    def drawn(self) -> "Chart":
        guides = [Guides(self, self._overlay, own) for own in self._markers if own.id == self._overlay.own]
        self._grid()
        for each in guides:
            each.draw_arcs_and_rings()
        for marker in self._markers:
            self._wake(marker)
        self._ordnance_and_shots()
        for marker in reversed(self._markers):
            draw_unit(self.pen, marker, self._spots[marker.id], self._radius)
        for each in guides:
            each.draw_order(0.75 * self._radius)
            each.write_choices()
        self._write_names()
        for each in guides:
            each.write_arcs_and_rings()
        self._legend()
        return self

    def _spots_for_symbols(self) -> dict[int, Pixel]:
        """One that would cover another is moved aside, and tied to its true place."""
        true = (self.frame.pixel(marker.position.at) for marker in self._markers)
        spots = spread_out(true, 1.9 * self._radius, self.frame)
        for spot in spots:
            self.room.take(Box.about(spot, 1.7 * self._radius, 1.7 * self._radius))
        return {marker.id: spot for marker, spot in zip(self._markers, spots, strict=True)}

    def _grid(self) -> None:
        frame, (eastings, northings) = self.frame, self.frame.grid()
        self.room.take(Box(0, 0, frame.width, _STRIP))
        across = {x: frame.pixel(frame.centre._replace(x=x))[0] for x in eastings}
        down = {y: frame.pixel(frame.centre._replace(y=y))[1] for y in northings}
        for pixel in across.values():
            self.line([(pixel, 0), (pixel, frame.height)], TRACK)
        for pixel in down.values():
            self.line([(0, pixel), (frame.width, pixel)], TRACK)
        for x, pixel in across.items():
            self.note(str(x), [(pixel, frame.height - 0.7 * SMALL_PRINT)])
        for y, pixel in down.items():
            self.note(str(y), [(8 + width_of(str(y)) / 2, pixel)])

    def _wake(self, marker: Marker) -> None:
        position, pixel, colour = marker.position, self.frame.pixel, side_colour(marker.side)
        at = pixel(position.at)
        if position.track:
            self.line([*map(pixel, position.track), at], _dimmed(colour), 4)
        if position.velocity and not marker.is_a_wreck:
            self.dashes(at, pixel(position.coasts_to), _dimmed(colour))
            self.circle(pixel(position.coasts_to), self._radius / 5, _dimmed(colour))
        if at != self._spots[marker.id]:
            self.line([at, self._spots[marker.id]], colour, 1.5)
            self.dot(at, 4, colour)

    def _ordnance_and_shots(self) -> None:
        overlay, spots, sides = self._overlay, self._spots, {marker.id: marker.side for marker in self._markers}
        for x, y in map(self.frame.pixel, dict.fromkeys(overlay.aimed_at)):
            self.circle((x, y), REACH * self.frame.scale, _dimmed(AMBER))
            self.line([(x - 12, y), (x + 12, y)], AMBER, 3)
            self.line([(x, y - 12), (x, y + 12)], AMBER, 3)
        for by, target in overlay.shots:
            if by in spots and target in spots:
                (x, y), (to_x, to_y) = spots[by], spots[target]
                to_starboard = degrees(atan2(to_x - x, y - to_y)) + 90  # so that return fire has a line of its own
                self.line((around(spots[end], 5, to_starboard) for end in (by, target)), side_colour(sides[by]), 2.5)
        for target in {shot.target for shot in overlay.shots} & spots.keys():
            for bearing in range(15, 360, 30):
                self.line([around(spots[target], self._radius * out, bearing) for out in (1.1, 1.4)], AMBER, 3)
        if overlay.own in spots and overlay.target in spots:
            self.dashes(spots[overlay.own], spots[overlay.target], RED)
            self.circle(spots[overlay.target], 1.2 * self._radius, RED, 3)

    def _room_for_a_name(self, marker: Marker) -> _Rows:
        """Without its words, if there is room for no more. Gives what is to be written."""
        spot, colour = self._spots[marker.id], DIM if marker.is_a_wreck else side_colour(marker.side)
        nearest = self._radius + (4 if len(self._markers) <= _FEW else 14)
        gaps = range(nearest, nearest + (60 if self._is_a_crowd else self.frame.width), 24)
        name, words = (marker.label, colour, self._type), (marker.words, DIM, self._type - 5)
        for rows in ([name, words], [name]) if marker.words and not self._is_a_crowd else ([name],):
            width, height = max(width_of(text, size) for text, _, size in rows), sum(size for *_, size in rows)
            if box := self.room.claim_beside(spot, gaps, width + 4, height + 2):
                self.names[marker.id] = box
                return rows
        return []

    def _write_names(self) -> None:
        """The ties go first, so that none crosses a name."""
        rows = {marker.id: self._room_for_a_name(marker) for marker in self._markers}
        for unit, box in self.names.items():
            spot, (_, colour, _) = self._spots[unit], rows[unit][0]
            if (away := dist(spot, edge := box.nearest_to(spot))) > self._radius + 10:
                self.line([between(spot, edge, 0.9 * self._radius / away), edge], colour, 1.5)
        for unit, box in self.names.items():
            self.blank(box)
            top = box.top + 1
            for text, colour, size in rows[unit]:
                self.write((box.centre[0], top + size / 2), text, colour, size)
                top += size

    def _legend(self) -> None:
        unnamed, beyond = len(self._markers) - len(self.names), len(self._tableau.markers) - len(self._markers)
        remarks = [self._overlay.caption, unnamed and f"{unnamed} unnamed", beyond and f"{beyond} off the edge"]
        caption, middle = " · ".join(str(remark) for remark in remarks if remark), _STRIP / 2
        right = self.frame.width - 12 - width_of(caption)
        self.blank(Box(0, 0, self.frame.width, _STRIP))
        self.write((right + width_of(caption) / 2, middle), caption, INK)
        left = 12.0
        for side, name in self._tableau.legend:
            if left + 44 + width_of(name) < right:
                self.pen.polygon(silhouette(side, (left + 12, middle), 14, 12), side_colour(side))
                self.write((left + 32 + width_of(name) / 2, middle), name, side_colour(side))
                left += width_of(name) + 56


def chart_of(tableau: Tableau) -> Chart:
    return Chart(tableau, frame_for(points_to_show(tableau), len(tableau.markers))).drawn()


def draw(tableau: Tableau) -> bytes:
    picture = BytesIO()
    chart_of(tableau).image.reduce(FINE).save(picture, "PNG", compress_level=3)
    return picture.getvalue()

"""The map, with its grid, zones, units, tracks, names and shots, as one picture or as an animated replay."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import chain
from math import dist

from PIL import Image

from bot.cards.kit.text import dotted
from bot.cards.pictures.canvas import Pixel, around, bearing_of, width_of
from bot.cards.pictures.colours import AMBER, DIM, GROUND, INK, RED, TRACK, Colour
from bot.cards.pictures.map_canvas import (
    SMALL_PRINT,
    Box,
    Frame,
    MapCanvas,
    between,
    boxes_beside,
    frame_for,
    points_to_show,
    spread_out,
)
from bot.cards.pictures.map_guides import Guides
from bot.cards.pictures.map_symbols import draw_unit, side_colour, silhouette
from bot.cards.pictures.map_zones import draw_zone, name_zone
from bot.cards.pictures.markers import CROWD, Marker, Tableau
from bot.rules.thrust.point_defence import REACH

_FEW = 12  # units, beyond which each name is tied to its symbol
_SIZES = {4: (46, 36), _FEW: (33, 31), CROWD: (24, 26)}  # of a symbol's radius and its name, for up to so many units
_SIZES_IN_A_CROWD = (18, 24)
_STRIP = 44  # the height of the legend

_REPLAY_WIDTH = 800
_MOVING = 220  # milliseconds for which a frame of the replay is shown
_STILL = 1_300
_AT_THE_END = 3_500
_SMALLEST = 0.5  # the share of its own scale to which a round may be shrunk, so that the replay's view can stay still

_Rows = list[tuple[str, Colour, int]]  # lines of text, each with its colour and size


def _dimmed(colour: Colour) -> Colour:
    red, green, blue = ((own + ground) // 2 for own, ground in zip(colour, GROUND, strict=True))
    return red, green, blue


class MapPicture(MapCanvas):
    """One picture of the map."""

    def __init__(self, tableau: Tableau, frame: Frame) -> None:
        super().__init__(frame)
        self._tableau = tableau
        self._overlay = tableau.overlay
        shown = (marker for marker in tableau.markers if frame.holds(marker.position.at))
        # Where there is too little room, the console's own unit is placed first, and the fallen last.
        self._markers = sorted(shown, key=lambda each: (each.id != self._overlay.own, each.is_down, each.is_a_group))
        self._is_a_crowd = len(self._markers) > CROWD
        fitting = (sizes for most, sizes in _SIZES.items() if len(self._markers) <= most)
        self._radius, self._name_size = next(fitting, _SIZES_IN_A_CROWD)
        self._spots = self._spots_for_symbols()
        self.names: dict[int, Box] = {}  # where each has been written

    def drawn(self) -> "MapPicture":
        guides = [Guides(self, self._overlay, own) for own in self._markers if own.id == self._overlay.own]
        for patch in self._tableau.patches:
            draw_zone(self, patch)
        self._grid()
        for each in guides:
            each.draw_arcs_and_rings()
        for marker in self._markers:
            self._track_and_course(marker)
        self._ordnance_and_shots()
        for marker in reversed(self._markers):
            draw_unit(self.pen, marker, self._spots[marker.id], self._radius)
        for each in guides:
            each.draw_order(0.75 * self._radius)
        self._write_names()  # before the orders' ends, which would crowd the names away from their units
        for patch in reversed(self._tableau.patches):
            name_zone(self, patch)
        for each in guides:
            each.draw_order_ends()
            each.write_arcs_and_rings()
        self._legend()
        return self

    def _spots_for_symbols(self) -> dict[int, Pixel]:
        """Where each unit's symbol goes. One that would cover another is moved aside, and tied to its true place."""
        true = (self.frame.pixel(marker.position.at) for marker in self._markers)
        spots = spread_out(true, 1.9 * self._radius, self.frame)
        for spot in spots:
            self.space.take(Box.about(spot, 1.7 * self._radius, 1.7 * self._radius))
        return {marker.id: spot for marker, spot in zip(self._markers, spots, strict=True)}

    def _grid(self) -> None:
        frame = self.frame
        eastings, northings = frame.grid()
        self.space.take(Box(0, 0, frame.width, _STRIP))
        across = {x: frame.pixel(frame.centre._replace(x=x))[0] for x in eastings}
        down = {y: frame.pixel(frame.centre._replace(y=y))[1] for y in northings}
        for pixel in across.values():
            self.line([(pixel, 0), (pixel, frame.height)], TRACK)
        for pixel in down.values():
            self.line([(0, pixel), (frame.width, pixel)], TRACK)
        for x, pixel in across.items():
            self.write_if_clear(str(x), [(pixel, frame.height - 0.7 * SMALL_PRINT)])
        for y, pixel in down.items():
            self.write_if_clear(str(y), [(8 + width_of(str(y), SMALL_PRINT) / 2, pixel)])

    def _track_and_course(self, marker: Marker) -> None:
        position = marker.position
        pixel = self.frame.pixel
        colour = side_colour(marker.side)
        at = pixel(position.at)
        if position.track:
            self.line([*map(pixel, position.track), at], _dimmed(colour), 4)
        if position.velocity:
            self.dashes(at, pixel(position.coasts_to), _dimmed(colour))
            self.circle(pixel(position.coasts_to), self._radius / 5, edge=_dimmed(colour))
        if at != self._spots[marker.id]:
            self.line([at, self._spots[marker.id]], colour, 1.5)
            self.circle(at, 4, colour)

    def _ordnance_and_shots(self) -> None:
        overlay = self._overlay
        spots = self._spots
        sides = {marker.id: marker.side for marker in self._markers}
        for x, y in map(self.frame.pixel, dict.fromkeys(overlay.aimed_at)):
            self.circle((x, y), REACH * self.frame.scale, edge=_dimmed(AMBER))
            self.line([(x - 12, y), (x + 12, y)], AMBER, 3)
            self.line([(x, y - 12), (x, y + 12)], AMBER, 3)
        for by, target in overlay.shots:
            if by in spots and target in spots:
                to_starboard = bearing_of(spots[by], spots[target]) + 90  # so that return fire has a line of its own
                self.line((around(spots[end], 5, to_starboard) for end in (by, target)), side_colour(sides[by]), 2.5)
        for target in {shot.target for shot in overlay.shots} & spots.keys():
            for bearing in range(15, 360, 30):
                self.line([around(spots[target], self._radius * out, bearing) for out in (1.1, 1.4)], AMBER, 3)
        if overlay.own in spots and overlay.target in spots:
            self.dashes(spots[overlay.own], spots[overlay.target], RED)
            self.circle(spots[overlay.target], 1.2 * self._radius, edge=RED, width=3)

    def _place_name(self, marker: Marker) -> _Rows:
        """Claim room for a unit's name and words, or failing that its name alone. Gives the lines that fit."""
        spot = self._spots[marker.id]
        colour = DIM if marker.is_down else side_colour(marker.side)
        nearest = self._radius + (4 if len(self._markers) <= _FEW else 14)
        gaps = range(nearest, nearest + (60 if self._is_a_crowd else self.frame.width), 24)
        name = (marker.label, colour, self._name_size)
        words = (marker.words, DIM, self._name_size - 5)
        for rows in ([name, words], [name]) if marker.words and not self._is_a_crowd else ([name],):
            width = max(width_of(text, size) for text, _, size in rows)
            height = sum(size for *_, size in rows)
            close = boxes_beside(spot, () if self._is_a_crowd else gaps[:2], width + 4, height + 2)
            unmistakable = (box for box in close if self._is_plainly_of(marker.id, box))
            boxes = chain(unmistakable, boxes_beside(spot, gaps, width + 4, height + 2))
            if box := next(filter(self.space.claim, boxes), None):
                self.names[marker.id] = box
                return rows
        return []

    def _is_plainly_of(self, unit: int, name: Box) -> bool:
        """Whether a name in this box would be much nearer to its own unit than to any other."""
        others = (spot for other, spot in self._spots.items() if other != unit)
        clear_by = name.distance_to(self._spots[unit]) + self._radius / 2
        return all(name.distance_to(spot) > clear_by for spot in others)

    def _write_names(self) -> None:
        """Write each name, with a line to its unit if that is in doubt. Lines go first, so that none crosses a name."""
        rows = {marker.id: self._place_name(marker) for marker in self._markers}
        for unit, box in self.names.items():
            spot = self._spots[unit]
            _, colour, _ = rows[unit][0]
            edge = box.nearest_to(spot)
            away = dist(spot, edge)
            if away > self._radius + 10 or not self._is_plainly_of(unit, box):
                self.line([between(spot, edge, 0.7 * self._radius / away), edge], colour, 1.5)
        for unit, box in self.names.items():
            self.blank(box)
            top = box.top + 1
            for text, colour, size in rows[unit]:
                self.write((box.centre[0], top + size / 2), text, colour, size)
                top += size

    def _legend(self) -> None:
        unnamed = len(self._markers) - len(self.names)
        beyond = len(self._tableau.markers) - len(self._markers)
        caption = dotted(self._overlay.caption, unnamed and f"{unnamed} unnamed", beyond and f"{beyond} off the edge")
        middle = _STRIP / 2
        right = self.frame.width - 12 - width_of(caption, SMALL_PRINT)
        self.blank(Box(0, 0, self.frame.width, _STRIP))
        self.write((right + width_of(caption, SMALL_PRINT) / 2, middle), caption, INK, SMALL_PRINT)
        left = 12.0
        for side, name in self._tableau.legend:
            width = width_of(name, SMALL_PRINT)
            if left + 44 + width < right:
                self.pen.polygon(silhouette(side, (left + 12, middle), 14, 12), side_colour(side))
                self.write((left + 32 + width / 2, middle), name, side_colour(side), SMALL_PRINT)
                left += width + 56


def picture_of(tableau: Tableau) -> MapPicture:
    return MapPicture(tableau, frame_for(points_to_show(tableau), len(tableau.markers))).drawn()


def draw(tableau: Tableau) -> bytes:
    return picture_of(tableau).png()


def _framed(rounds: Sequence[Sequence[Tableau]]) -> Iterator[MapPicture]:
    """The pictures of a replay. All show one part of the map, unless the battle ranged too far for that."""
    points = [points_to_show(tableaux[-1]) for tableaux in rounds]
    units = max(len(tableaux[-1].markers) for tableaux in rounds)
    whole = frame_for([point for some in points for point in some], units)
    own_frames = [frame_for(some, units, is_square=True) for some in points]
    stays_still = whole.scale >= _SMALLEST * min(frame.scale for frame in own_frames)
    for tableaux, own in zip(rounds, own_frames, strict=True):
        yield from (MapPicture(tableau, whole if stays_still else own).drawn() for tableau in tableaux)


def _reduced(picture: MapPicture) -> Image.Image:
    """A small copy for the GIF. It is made straight away, since the picture of a crowd takes 40 MB as drawn."""
    return picture.image.reduce(picture.image.width // _REPLAY_WIDTH).quantize(128, Image.Quantize.FASTOCTREE)


def draw_replay(rounds: Sequence[Sequence[Tableau]]) -> bytes:
    """A battle as an animated GIF, from the frames of each round. A round's last one is held long enough to read."""
    pauses = [pause for tableaux in rounds for pause in (*[_MOVING] * (len(tableaux) - 1), _STILL)]
    pictures = map(_reduced, _framed(rounds))
    gif = BytesIO()
    next(pictures).save(gif, "GIF", save_all=True, append_images=pictures, duration=[*pauses[:-1], _AT_THE_END], loop=0)
    return gif.getvalue()

"""What a console adds to its map: the unit's arcs and range rings, and where each order would take it."""

from math import dist

from bot.cards.pictures.canvas import ZOOM, around
from bot.cards.pictures.colours import DIM, INK
from bot.cards.pictures.map_canvas import Box, MapCanvas
from bot.cards.pictures.map_symbols import silhouette
from bot.cards.pictures.markers import Marker, Overlay

_GUIDE = (62, 84, 128)
_SMALLEST_RING = 40  # pixels


class Guides:
    """The guides of a console's own unit. While an order is picked, its arcs and rings are drawn where it would end."""

    def __init__(self, canvas: MapCanvas, overlay: Overlay, own: Marker) -> None:
        self._canvas = canvas
        self._overlay = overlay
        self._own = own
        frame = canvas.frame
        position = overlay.plotted or own.position
        self._centre = frame.pixel(position.at)
        self._bow = 30 * position.heading
        self._rings = [ring for ring in overlay.rings if _SMALLEST_RING < ring * frame.scale < 1.5 * frame.width]

    def _bearing_of(self, side: float) -> float:
        return self._bow + side * 360 / len(self._overlay.sides)

    def draw_arcs_and_rings(self) -> None:
        for side in range(len(self._overlay.sides)):
            far_off = around(self._centre, 2 * self._canvas.frame.width, self._bearing_of(side + 0.5))
            self._canvas.line([self._centre, far_off], _GUIDE)
        for ring in self._rings:
            self._canvas.circle(self._centre, ring * self._canvas.frame.scale, edge=_GUIDE)

    def draw_order(self, size: float) -> None:
        """Draw the course of the order that is picked, and the unit's outline where it would end."""
        canvas = self._canvas
        end = self._overlay.plotted
        pixel = self._canvas.frame.pixel
        if end is None:
            return
        canvas.line(map(pixel, (*end.track, end.at)), INK, 3)
        outline = silhouette(self._own.side, self._centre, size, end.heading)
        canvas.pen.line([*outline, outline[1]], INK, 3 * ZOOM, joint="curve")
        canvas.space.take(Box.about(self._centre, size, size))

    def draw_order_ends(self) -> None:
        """Mark where each possible order would end, and label it on the side away from the unit if that is clear."""
        for at, label in self._overlay.order_ends:
            self._canvas.circle(self._canvas.frame.pixel(at), 5 if label else 3, INK if label else DIM)
            self._canvas.space.take(Box.about(self._canvas.frame.pixel(at), 4, 4))
        start = self._canvas.frame.pixel(self._own.position.at)
        for at, label in self._overlay.order_ends:
            spots = [around(self._canvas.frame.pixel(at), 32, bearing) for bearing in range(0, 360, 45)]
            if label:
                self._canvas.write_if_clear(label, sorted(spots, key=lambda spot: -dist(spot, start)), INK)

    def write_arcs_and_rings(self) -> None:
        for place, side in enumerate(self._overlay.sides):
            spots = (around(self._centre, out, self._bearing_of(place)) for out in (150, 190, 110, 230))
            self._canvas.write_if_clear(side, spots)
        for ring in self._rings:
            radius = ring * self._canvas.frame.scale
            spots = (around(self._centre, radius, self._bow + off) for off in range(15, 375, 30))
            self._canvas.write_if_clear(f"{ring:.4g}", spots)

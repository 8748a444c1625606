"""What a console adds to its map: the unit's arcs and range rings, and where each order would take it."""

from math import dist

from bot.cards.pictures.canvas import DIM, FINE, INK, around
from bot.cards.pictures.map_canvas import Surface
from bot.cards.pictures.map_frame import Box
from bot.cards.pictures.map_symbols import silhouette
from bot.cards.pictures.markers import Marker, Overlay

_GUIDE = (62, 84, 128)
_SMALLEST_RING = 40  # pixels


class Guides:
    """While an order is being picked, the arcs and rings are those that the unit would end with."""

    def __init__(self, surface: Surface, overlay: Overlay, own: Marker) -> None:
        self._surface, self._overlay, self._own = surface, overlay, own
        frame, position = surface.frame, overlay.plotted or own.position
        self._centre, self._bow = frame.pixel(position.at), 30 * position.heading
        self._rings = [ring for ring in overlay.rings if _SMALLEST_RING < ring * frame.scale < 1.5 * frame.width]

    def _bearing_of(self, side: float) -> float:
        return self._bow + side * 360 / len(self._overlay.sides)

    def draw_arcs_and_rings(self) -> None:
        surface, centre = self._surface, self._centre
        for side in range(len(self._overlay.sides)):
            surface.line([centre, around(centre, 2 * surface.frame.width, self._bearing_of(side + 0.5))], _GUIDE)
        for ring in self._rings:
            surface.circle(centre, ring * surface.frame.scale, _GUIDE)

    def draw_order(self, size: float) -> None:
        surface, end, pixel = self._surface, self._overlay.plotted, self._surface.frame.pixel
        if end is None:
            return
        for at, label in self._overlay.choices:
            surface.dot(pixel(at), 5 if label else 3, INK if label else DIM)
            surface.room.take(Box.about(pixel(at), 4, 4))
        surface.line(map(pixel, (*end.track, end.at)), INK, 3)
        outline = silhouette(self._own.side, self._centre, size, end.heading)
        surface.pen.line([*outline, outline[1]], INK, 3 * FINE, joint="curve")
        surface.room.take(Box.about(self._centre, size, size))

    def write_choices(self) -> None:
        """Each is tried first on the side away from the unit."""
        start = self._surface.frame.pixel(self._own.position.at)
        for at, label in self._overlay.choices:
            spots = [around(self._surface.frame.pixel(at), 32, bearing) for bearing in range(0, 360, 45)]
            if label:
                self._surface.note(label, sorted(spots, key=lambda spot: -dist(spot, start)), INK)

    def write_arcs_and_rings(self) -> None:
        surface, centre = self._surface, self._centre
        for place, side in enumerate(self._overlay.sides):
            surface.note(side, (around(centre, out, self._bearing_of(place)) for out in (150, 190, 110, 230)))
        for ring in self._rings:
            radius = ring * surface.frame.scale
            surface.note(f"{ring:.4g}", (around(centre, radius, self._bow + off) for off in range(15, 375, 30)))

"""The card that answers /map, and the picture of the map that other cards carry."""

from collections.abc import Sequence
from functools import lru_cache, partial

from bot.cards.kit import gauges
from bot.cards.kit.card import PLAY, Attachment, Card, shortened
from bot.cards.kit.text import dotted, figure, name, plain, some
from bot.cards.narration import positions
from bot.cards.narration.zones import zone_lines
from bot.cards.pictures.markers import Overlay, Tableau, labels_of, patches_of, tableau_of
from bot.rules.base_unit import allegiance
from bot.rules.map.geometry import Point, distance
from bot.rules.map.zones import Zone
from bot.rules.secrecy.views import EncounterView, MaskedUnit, UnitView
from bot.rules.values.refusal import Refusal

_UNITS_LISTED = 30
_ZONES_LISTED = 20
_UNITS_IN_ALT_TEXT = 16
_NO_OVERLAY = Overlay()


@lru_cache(maxsize=16)  # a console shows the same one after many picks
def _draw(tableau: Tableau) -> bytes:
    from bot.cards.pictures.map_picture import draw  # Pillow is loaded only once a picture is wanted

    return draw(tableau)


def _spots(views: Sequence[UnitView]) -> list[tuple[UnitView, Point]]:
    return [(view, view.position.at) for view in views if view.position]


def nearest_to(unit: UnitView, start: Point, views: Sequence[UnitView]) -> list[tuple[UnitView, Point]]:
    """List the others that are not destroyed, with their points. Enemies come first and the fallen last, by range."""
    others = [(view, at) for view, at in _spots(views) if view.ref.id != unit.ref.id and not view.is_destroyed]
    own = allegiance(unit.ref, unit.side)
    others.sort(key=lambda each: distance(start, each[1]))
    return sorted(others, key=lambda each: (each[0].is_down, allegiance(each[0].ref, each[0].side) == own))


def _alt_text(views: Sequence[UnitView], zones: Sequence[Zone]) -> str:
    phrases = []
    for view, at in _spots(views)[:_UNITS_IN_ALT_TEXT]:
        if view.is_destroyed:
            note = "a wreck"
        elif others := nearest_to(view, at, views):
            nearest, there = others[0]
            note = f"{nearest.ref.name} at {positions.range_and_bearing(at, there)}"
        else:
            note = "alone"
        phrases.append(f"{view.ref.name} {positions.point(at)}: {note}")
    phrases += (f"zone {zone.name} {positions.point(zone.at)}" for zone in zones if zone.at)
    return shortened(f"Map. {'; '.join(phrases)}.", 1_000)


def map_picture(
    views: Sequence[UnitView], zones: Sequence[Zone], overlay: Overlay = _NO_OVERLAY, first: int | None = None
) -> list[Attachment]:
    """Give the picture of the map, if anything is on it. Its alt text starts with the unit whose id is `first`."""
    tableau = tableau_of(views, overlay)._replace(patches=patches_of(zones))
    alt = _alt_text(sorted(views, key=lambda view: (view.ref.id != first, view.ref.id)), zones)
    picture = Attachment("map.png", partial(_draw, tableau), alt, in_play=True)
    return [picture] if tableau.markers or tableau.patches else []


def names_as_drawn(views: Sequence[UnitView]) -> dict[int, str]:
    """Each unit's name in bold, followed by its number where the picture shows a number in place of the name."""
    labels = labels_of(views)
    numbered = {view.ref.id for view in views if labels[view.ref.id].startswith("#") != view.ref.name.startswith("#")}
    return {
        view.ref.id: f"**{name(view.ref)}**" + (f" ({plain(labels[view.ref.id])})" if view.ref.id in numbered else "")
        for view in views
    }


def _line(view: UnitView, named: str) -> str:
    assert view.position
    state = gauges.in_words(view.words) if isinstance(view, MaskedUnit) else view.is_destroyed and "destroyed"
    where = positions.point(view.position.at) if view.is_destroyed else positions.where(view.position)
    return dotted(f"{named} {where}", state, view.ref.visibility == "unseen" and "unseen")


def map_card(view: EncounterView) -> Card:
    header = view.header
    placed = [unit for unit in view.units if unit.position]
    if not view.has_a_map:
        raise Refusal("no_map")
    names = names_as_drawn(placed)
    lines = [_line(unit, names[unit.ref.id]) for unit in placed]
    lines = some(lines, _UNITS_LISTED, "more units, which `/status unit:` places")
    lines += zone_lines(view.zones, _ZONES_LISTED)
    if off_it := [name(unit.ref) for unit in view.units if not unit.position]:
        lines.append(f"Not on the map: {', '.join(some(off_it, 6))}")
    footer = dotted("x east, y north", "heading 12 is north", header.scale and f"1 is {figure(header.scale)} yd")
    buttons = [PLAY] if header.live else []
    return Card(
        f"Map · round {header.round}", lines, footer, buttons=buttons, attachments=map_picture(placed, view.zones)
    )

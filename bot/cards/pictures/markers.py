"""What a map shows, worked out from the views of its units. Nothing here needs Pillow."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Literal, NamedTuple

from bot.rules.base_unit import allegiance
from bot.rules.map.geometry import Point, Position
from bot.rules.map.zones import Zone
from bot.rules.secrecy.views import MaskedUnit, ShieldWord, UnitView, Words
from bot.rules.values.effects import Effects
from bot.rules.values.gauges import Gauge

CROWD = 30  # units, beyond which names become initials
SIDE_COLOURS = ("green", "pink", "white", "yellow", "orange", "blue", "red")
_LONGEST_NAME = 16
# The names that can be drawn: Latin, Greek and Cyrillic, which the font has and which need no shaping.
DRAWABLE = re.compile(
    r"[ -~\xa1-\xac\xae-\u024f\u0388-\u038a\u038e-\u03a1\u03a3-\u045f\u1ea0-\u1ef9\u2013\u2018\u2019]+"
)
_THIRDS: dict[ShieldWord, int] = {"holding": 3, "strained": 2, "failing": 1, "down": 0}


class Marker(NamedTuple):
    """One unit, as the map draws it."""

    id: int
    label: str
    side: int  # a number, which picks its colour and shape
    position: Position
    ring: tuple[Gauge, ...] = ()
    words: str = ""  # under its name
    is_down: bool = False  # it is destroyed, unconscious or out
    is_a_group: bool = False


PatchKind = Literal["wall", "hazard", "shelter", "other", "landmark"]


class Patch(NamedTuple):
    """A patch is one zone, as the map draws it."""

    label: str  # empty if its name cannot be drawn
    at: Point
    radius: float
    kind: PatchKind


class OrderEnd(NamedTuple):
    """Where one of the orders that a console offers would end."""

    at: Point
    label: str


class Shot(NamedTuple):
    by: int | None
    target: int


class Overlay(NamedTuple):
    """What is drawn besides the units."""

    own: int | None = None  # the unit whose arcs or facings, range rings and orders these are
    sides: tuple[str, ...] = ()
    rings: tuple[float, ...] = ()
    target: int | None = None
    plotted: Position | None = None  # where the order that is picked would leave it
    order_ends: tuple[OrderEnd, ...] = ()
    aimed_at: tuple[Point, ...] = ()
    shots: tuple[Shot, ...] = ()
    caption: str = ""


class Tableau(NamedTuple):
    """Everything that one picture of the map shows."""

    markers: tuple[Marker, ...]
    legend: tuple[tuple[int, str], ...]  # the sides that have names
    overlay: Overlay
    patches: tuple[Patch, ...] = ()


def _shortened(name: str) -> str:
    """Cut a long name down. Its last word is kept, since that tells like units apart."""
    if len(name) <= _LONGEST_NAME:
        return name
    last = name.rpartition(" ")[2][-6:] if " " in name else ""
    return f"{name[: _LONGEST_NAME - 2 - len(last)].rstrip()}… {last}".strip()


def _initials(name: str) -> str:
    first, _, last = name.rpartition(" ")
    return first[0] + last[: 4 if last.isdecimal() else 3] if first else name[:4]


def labels_of(views: Sequence[UnitView]) -> dict[int, str]:
    """Each placed unit's label. A name that cannot be drawn, or is cut to the same as another, becomes a number."""
    placed = sorted((view.ref for view in views if view.position), key=lambda unit: unit.id)
    cut = _initials if len(placed) > CROWD else _shortened
    labels = {unit.id: cut(unit.name) for unit in placed if DRAWABLE.fullmatch(unit.name)}
    times = Counter(labels.values())
    numbers = (f"#{number}" for number in count(1) if f"#{number}" not in times)
    return {unit.id: labels[unit.id] if times[labels.get(unit.id, "")] == 1 else next(numbers) for unit in placed}


def _kind_of(effects: Effects) -> PatchKind:
    if effects.blocks_fire or effects.each_turn:
        return "wall" if effects.blocks_fire else "hazard"
    if not effects:
        return "landmark"
    protects = max(-effects.to_be_hit, effects.dodge, effects.dr, effects.screen) > 0
    return (
        "shelter" if protects and not (effects.to_hit < 0 or effects.no_recharge or effects.screens_down) else "other"
    )


def patches_of(zones: Iterable[Zone]) -> tuple[Patch, ...]:
    """Give a patch for each zone that is on the map, with the largest first so that none hides a smaller one."""
    patches = []
    for zone in sorted(zones, key=lambda zone: -zone.radius):
        label = _shortened(zone.name) if DRAWABLE.fullmatch(zone.name) else ""
        if zone.at:
            label = f"{label} (unseen)".strip() if zone.is_unseen else label
            patches.append(Patch(label, zone.at, float(zone.radius), _kind_of(zone.effects)))
    return tuple(patches)


def ring_of(words: Words) -> tuple[Gauge, ...]:
    """A masked unit's ring, with each facing in thirds."""
    return tuple(Gauge(facing, _THIRDS[word], len(_THIRDS) - 1) for facing, word in words.shields or words.layers[:1])


def in_brief(words: Words) -> str:
    """Give the words under a masked unit's name: its weakest facing or the layer that is up, and its health."""
    weakest = min((word for _, word in words.shields), key=_THIRDS.__getitem__, default=None)
    layer = next((f"layer {word}" for _, word in words.layers if word != "down"), None)
    return ", ".join(filter(None, (layer if layer and weakest in {None, "down"} else weakest, words.health)))


def _side_keys(views: Sequence[UnitView]) -> dict[int, object]:
    """What each unit shares with its allies. Where one crew has all that are seen and none has a side, it is a duel."""
    keys = {view.ref.id: allegiance(view.ref, view.side) for view in views}
    seen = [view for view in views if view.ref.visibility != "unseen"]
    is_a_duel = len({keys[view.ref.id] for view in seen}) == 1 and not seen[0].side
    return {view.ref.id: view.ref.id if is_a_duel and not view.side else keys[view.ref.id] for view in views}


def _numbered_sides(side_keys: Iterable[object], so_far: dict[object, int]) -> dict[object, int]:
    """Give a number to each side that has none yet. A side named for a colour gets that colour, if it is free."""
    sides = dict(so_far)
    keys = [key for key in dict.fromkeys(side_keys) if key not in so_far]
    for key in keys:
        named = [SIDE_COLOURS.index(word) for word in str(key).split() if word in SIDE_COLOURS]
        if named and named[0] not in sides.values():
            sides[key] = named[0]
    taken = set(sides.values())
    free = (number for number in count() if number not in taken)
    return sides | {key: next(free) for key in keys if key not in sides}


def tableau_of(views: Sequence[UnitView], overlay: Overlay) -> Tableau:
    """What the map shows of these units. Unseen ones take their colours last, so a GM's map matches the channel's."""
    placed = [view for view in views if view.position]
    placed.sort(key=lambda view: (view.ref.visibility == "unseen", view.ref.id))
    keys = _side_keys(placed)
    sides = _numbered_sides((keys[view.ref.id] for view in placed if view.ref.visibility != "unseen"), {})
    sides = _numbered_sides(keys.values(), sides)
    labels = labels_of(placed)
    markers = []
    legend = dict[int, str]()
    for view in placed:
        assert view.position
        side = sides[keys[view.ref.id]]
        if isinstance(view, MaskedUnit):
            ring = ring_of(view.words)
            words = in_brief(view.words)
        else:
            condition = view.unit.condition()
            ring = condition.shields or condition.layers[:1]
            words = "unseen" if view.ref.visibility == "unseen" else ""
        unit = view.ref.id
        position = view.position.but(velocity=0) if view.is_destroyed else view.position  # a wreck does not coast
        markers.append(Marker(unit, labels[unit], side, position, ring, words, view.is_down, view.is_a_group))
        if view.side and DRAWABLE.fullmatch(view.side):
            legend.setdefault(side, _shortened(view.side))
    return Tableau(tuple(markers), tuple(legend.items()), overlay)

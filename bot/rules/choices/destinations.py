"""These functions list the places that units can move to by one tap, and the moves that take them there."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest
from math import dist

from bot.rules import actions
from bot.rules.choices.choice import Choice, Viewer
from bot.rules.map.courses import Destination
from bot.rules.map.zones import Zone, seen_zones
from bot.rules.moves.movement import can_move, enemies_by_distance, planned_move
from bot.rules.moves.sealed_orders import position_of
from bot.rules.state.encounter import Unit
from bot.rules.values.refusal import Refusal

_MOST = 16  # destinations, which leaves room in a menu for the likeliest deeds
_FEWEST = 4  # for a large group, since each is worked out for every unit of it
_MOVES_TRIED = 160
_ALLIES = 3


def destinations(viewer: Viewer, units: Sequence[Unit]) -> list[Destination]:
    """List the destinations to offer these units. If there are too many, the nearest of each sort are kept."""
    if not can_move(viewer.header, units[0]):
        return []
    sorts = _by_sort(viewer, units)
    most = max(_FEWEST, min(_MOST, _MOVES_TRIED // len(units)))
    kept = set([each for one_of_each in zip_longest(*sorts) for each in one_of_each if each][:most])
    return [each for sort in sorts for each in sort if each in kept]


def _by_sort(viewer: Viewer, units: Sequence[Unit]) -> list[list[Destination]]:
    """List the destinations by sort: to the nearest enemy, to zones, away from danger, to other enemies, to allies."""
    lead, own = units[0], {unit.id for unit in units}
    start = position_of(lead).at
    others = {unit.id: unit for unit in viewer.projection.known_units() if unit.position and unit.id not in own}
    enemies = enemies_by_distance(others, lead)
    friends = (unit for unit in others.values() if unit.is_allied_with(lead) and unit.visibility != "unseen")
    allies = sorted((unit for unit in friends if not unit.destroyed), key=lambda u: dist(start, position_of(u).at))
    placed = [zone for zone in seen_zones(viewer.header.zones) if zone.at]
    zones = sorted(placed, key=lambda zone: dist(start, zone.at or start) - zone.radius)
    around_it = [zone for zone in zones if zone.effects and zone.holds(start)]
    to_enemies = [Destination(unit=unit.id) for unit in enemies[:_MOST]]
    to_allies = (Destination(unit=unit.id) for unit in allies[:_ALLIES])
    return [
        to_enemies[:1],
        [each for zone in zones[:_MOST] for each in _ways_to_use(zone)],
        [
            *(Destination(way="away from", unit=unit.id) for unit in enemies[:1]),
            *(Destination(way="away from", zone=zone.name) for zone in around_it[:1]),
        ],
        to_enemies[1:],
        [each for each in to_allies if each not in to_enemies],
    ]


def _ways_to_use(zone: Zone) -> Iterator[Destination]:
    """Yield the moves that make use of a zone. One that only blocks fire does nothing for a unit inside it."""
    if zone.effects.blocks_fire:
        yield Destination(way="behind", zone=zone.name)
    if not zone.effects.blocks_fire or zone.effects.without({"blocks_fire"}):
        yield Destination(zone=zone.name)


def moves(viewer: Viewer, units: Sequence[Unit]) -> Iterator[Choice]:
    """Yield a move to each destination, outside plotted orders. It is made by those of the units that can make it."""
    movers = [unit for unit in units if not unit.pace and can_move(viewer.header, unit)]
    if viewer.header.is_plotted or not movers:
        return
    known = {unit.id: unit for unit in viewer.projection.known_units()}
    holding_course = [None] if movers[0].drive else []
    for destination in (*destinations(viewer, movers), *holding_course):
        if parts := list(_possible(viewer, known, movers, destination)):
            yield Choice("move", actions.together(parts))


def _possible(
    viewer: Viewer, known: Mapping[int, Unit], units: Sequence[Unit], destination: Destination | None
) -> Iterator[actions.Move]:
    for unit in units:
        move = actions.Move(unit=unit.id, to=destination)
        with suppress(Refusal):
            planned_move(viewer.header, known, move)
            yield move

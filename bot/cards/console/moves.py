"""These functions write the entries of the Move menu. Each says where it ends, and the range from there."""

from bot.cards.kit.card import MenuEntry
from bot.cards.kit.text import dotted, figure, listed, unescaped, upper_first
from bot.cards.narration import positions
from bot.cards.sheets.map_card import nearest_to
from bot.rules import actions, events
from bot.rules.choices.choice import Choice, stable_id
from bot.rules.choices.orders import Route
from bot.rules.console.helm import Helm
from bot.rules.console.layout import Layout, Surroundings
from bot.rules.map.courses import Course, Destination, end_of, sent
from bot.rules.map.geometry import Point, Position, distance
from bot.rules.map.typed_orders import write_order
from bot.rules.secrecy.views import UnitView

_HURRIED = "then -2 to shoot, -4 in melee"


def move_entries(layout: Layout) -> list[MenuEntry]:
    """Give an entry for each move. Under plotted orders it picks the order, which Seal then seals."""
    around, helm = layout.surroundings, layout.helm
    if around is None:
        return []
    if helm:
        return [_to_pick(route, helm, around) for route in helm.routes]
    return [_to_make(choice, around, layout.picks.target) for choice in layout.of_kind("move")]


def _to_make(choice: Choice, around: Surroundings, target: int | None) -> MenuEntry:
    moved, movers = choice.preview[0], len(actions.parts_of(choice.action))
    assert isinstance(moved, events.Moved)
    about = dotted(
        movers > 1 and f"first of {movers}",
        moved.slowed_by == "attacking" and "one step",
        not moved.course.to and write_order(moved.course),
        _the_end(around, moved.position.at, _mark(around, moved.destination, moved.position.at, target)),
        moved.is_hurried and _HURRIED,
    )
    return MenuEntry(_label(around, moved.destination), f"act:{choice.id}:{choice.promise}", upper_first(about))


def _to_pick(route: Route, helm: Helm, around: Surroundings) -> MenuEntry:
    end = end_under_orders(helm, around, route.course)
    mark = _mark(around, route.destination, end.at, None)
    about = dotted(
        helm.drive and write_order(route.course),
        _the_end(around, end.at, mark, if_it_coasts=True) + (", if it holds" if route.course.follows else ""),
        distance(helm.position.at, end.at) > helm.unhurried_distance and _HURRIED,
    )
    value = f"go:{stable_id(route.destination)}"
    return MenuEntry(_label(around, route.destination), value, upper_first(about), route == helm.route)


def end_under_orders(helm: Helm, around: Surroundings, course: Course) -> Position:
    """Give where a course ends. One that follows a unit is taken to find it where it would coast to."""
    goals = (view.position.coasts_to for view in around.placed if view.position and view.ref.id == course.follows)
    goal = next(goals, helm.position.at)
    return end_of(helm.position, course) or sent(helm.position, goal, helm.farthest, helm.stops_short_by)


def _unit_with(around: Surroundings, unit_id: int | None) -> UnitView | None:
    return next((view for view in around.placed if view.ref.id == unit_id), None)


def _label(around: Surroundings, destination: Destination | None) -> str:
    if destination is None:
        return "Hold course"
    unit = _unit_with(around, destination.unit)
    return upper_first(unescaped(positions.destination_in_words(destination, unit and unit.ref)))


def _mark(around: Surroundings, destination: Destination | None, end: Point, target: int | None) -> UnitView | None:
    """Find the unit whose range matters: the one that the move names, or else the target, or else the nearest enemy."""
    named = _unit_with(around, destination.unit if destination else None) or _unit_with(around, target)
    return named or next((view for view, _ in nearest_to(around.unit, end, around.placed)), None)


def _the_end(around: Surroundings, end: Point, mark: UnitView | None, *, if_it_coasts: bool = False) -> str:
    inside = [zone.name for zone in around.zones if zone.at and zone.holds(end)]
    where = f"ends at {positions.point(end)}" + (f" in {listed(inside[:2])}" if inside else "")
    if not (mark and mark.position):
        return where
    there = mark.position.coasts_to if if_it_coasts else mark.position.at
    is_blocked = any(zone.blocks(end, there) for zone in around.zones)
    return dotted(where, f"range {figure(distance(end, there))} to {mark.ref.name}", is_blocked and "no line of fire")

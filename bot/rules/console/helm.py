"""The console's menus for a sealed order, which take the place of the fire panel while orders are taken."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.rules.choices.choice import Choice, Viewer
from bot.rules.choices.orders import LaunchChoice, Navigator, Route
from bot.rules.console.picks import Picks
from bot.rules.map.courses import HOLD, Course, Drive, Launching, Sealed
from bot.rules.map.geometry import Position
from bot.rules.moves.movement import stops_short_by, unhurried_distance
from bot.rules.moves.sealed_orders import can_take_an_order
from bot.rules.state.encounter import Unit


class Helm(NamedTuple):
    """The order that is being picked for a unit, with the courses and launches that it could be changed to."""

    position: Position
    drive: Drive | None
    farthest: Fraction | None  # that the unit can go, if it has no drive
    orders: Mapping[int, Sealed]  # each unit's as they are picked, by its id, with the first unit's first
    sealed: Sealed | None  # what the unit has already, if the viewer may read that
    overrules: bool  # Seal would replace orders that the viewer cannot read
    directions: Sequence[Course]
    speeds: Sequence[Course]
    more_launches: Sequence[LaunchChoice]
    routes: Sequence[Route]
    route: Route | None  # the one that is picked
    stops_short_by: Fraction  # of a unit that it goes to
    unhurried_distance: float
    seal: Choice  # what Seal would do, which has yet to be tried on the rules

    @property
    def course(self) -> Course:
        return next(iter(self.orders.values())).course or HOLD

    @property
    def launches(self) -> tuple[Launching, ...]:
        return next(iter(self.orders.values())).launches

    @property
    def is_sealed(self) -> bool:
        return self.sealed is not None and (self.sealed.course, self.sealed.launches) == (self.course, self.launches)


def still_unsealed(viewer: Viewer, picked: Mapping[int, Sealed]) -> dict[int, Sealed]:
    """Those of the picked orders that differ from what their units would do, if the move came now."""
    if not (picked and viewer.header.takes_orders):
        return {}
    unsealed = {}
    for unit in viewer.encounter.units:
        if unit.id in picked and viewer.who.runs(unit) and can_take_an_order(unit):
            standing, orders = viewer.projection.sealed(unit) or Sealed(), picked[unit.id]
            if (standing.course or HOLD, standing.launches) != (orders.course, orders.launches):
                unsealed[unit.id] = orders
    return unsealed


def _as_picked(viewer: Viewer, unit: Unit, picks: Picks, route: Route | None) -> Sealed:
    """Give the orders that Seal would give the unit: those that were picked for it, or else those that it has."""
    so_far = picks.unsealed.get(unit.id) or viewer.projection.sealed(unit) or Sealed()
    return Sealed(course=route.courses[unit.id] if route else so_far.course or HOLD, launches=so_far.launches)


def helm(viewer: Viewer, units: Sequence[Unit], picks: Picks) -> Helm:
    """The helm for these picks. It raises a refusal if the first of the units can take no order."""
    navigator = Navigator(viewer, units)
    lead = units[0]
    sealed = viewer.projection.sealed(lead) if len(units) == 1 else None
    routes = list(navigator.routes())
    route = next((route for route in routes if route.destination == picks.destination), None)
    orders = {unit.id: _as_picked(viewer, unit, picks, route) for unit in units}
    if not navigator.can_steer(orders[lead.id].course or HOLD):
        orders[lead.id] = orders[lead.id].but(course=HOLD)
    picked = orders[lead.id]
    course = picked.course or HOLD
    return Helm(
        position=navigator.position,
        drive=lead.drive,
        farthest=navigator.farthest,
        orders=orders,
        sealed=sealed,
        overrules=any(unit.sealed and not viewer.projection.sealed(unit) for unit in units),
        directions=navigator.directions(course),
        speeds=navigator.speeds(course),
        more_launches=list(navigator.launches(picked.launches)),
        routes=routes,
        route=route,
        stops_short_by=stops_short_by(viewer.header, lead),
        unhurried_distance=unhurried_distance(viewer.header, lead),
        seal=navigator.seal(orders),
    )

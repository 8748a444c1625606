"""The console's menus for a sealed order, which take the place of the fire panel while orders are taken."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.rules.choices.choice import Choice, Viewer
from bot.rules.choices.orders import LaunchChoice, Navigator, Route
from bot.rules.console.picks import Picks
from bot.rules.map.courses import HOLD, Course, Drive, Launching, Sealed
from bot.rules.map.geometry import Position
from bot.rules.moves.movement import stops_short_by
from bot.rules.moves.sealed_orders import can_take_an_order
from bot.rules.state.encounter import Unit


class Helm(NamedTuple):
    """The order that is being picked for a unit, with the courses and launches that it could be changed to."""

    position: Position
    drive: Drive | None
    farthest: Fraction | None  # that the unit can go, if it has no drive
    course: Course  # as it is picked
    launches: tuple[Launching, ...]  # as they are picked
    sealed: Sealed | None  # what the unit has already, if the viewer may read that
    overrules: bool  # Seal would replace orders that the viewer cannot read
    directions: Sequence[Course]
    speeds: Sequence[Course]
    more_launches: Sequence[LaunchChoice]
    routes: Sequence[Route]
    route: Route | None  # the one that is picked
    stops_short_by: Fraction  # of a unit that it goes to
    seal: Choice  # what Seal would do, which has yet to be tried on the rules

    @property
    def orders(self) -> Sealed:
        return Sealed(course=self.course, launches=self.launches)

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


def helm(viewer: Viewer, units: Sequence[Unit], picks: Picks) -> Helm:
    """The helm for these picks. It raises a refusal if the first of the units can take no order."""
    navigator = Navigator(viewer, units)
    lead = units[0]
    sealed = viewer.projection.sealed(lead) if len(units) == 1 else None
    picked = picks.unsealed.get(lead.id) or sealed or Sealed()
    course = picked.course if picked.course and navigator.can_steer(picked.course) else HOLD
    routes = list(navigator.routes())
    route = next((route for route in routes if route.destination == picks.destination), None)
    course = route.course if route else course
    return Helm(
        position=navigator.position,
        drive=lead.drive,
        farthest=navigator.farthest,
        course=course,
        launches=picked.launches,
        sealed=sealed,
        overrules=any(unit.sealed and not viewer.projection.sealed(unit) for unit in units),
        directions=navigator.directions(course),
        speeds=navigator.speeds(course),
        more_launches=list(navigator.launches(picked.launches)),
        routes=routes,
        route=route,
        stops_short_by=stops_short_by(viewer.header, lead),
        seal=navigator.seal(Sealed(course=course, launches=picked.launches), route),
    )

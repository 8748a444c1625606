"""Putting units on the map, and taking them off."""

from collections.abc import Sequence

from bot.rules import actions, events
from bot.rules.map.geometry import CLOCK, Point, Position, turned
from bot.rules.map.typed_orders import check_point
from bot.rules.moves.draft import Draft
from bot.rules.state.encounter import Unit
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal, refuse_options

_ABREAST = 2  # the distance between one unit and the next


def place(draft: Draft, action: actions.Place) -> None:
    unit = draft.unit(action.unit)
    if action.at is None:
        refuse_options("it is leaving the map", heading=action.heading, velocity=action.velocity)
        draft.must_change(unit.but(position=None, sealed=None), events.Placed, position=None)
        return
    check_point(action.at)
    if action.heading is not None and not 1 <= action.heading <= CLOCK:
        raise Refusal("bad_heading", typed=action.heading)
    was = unit.position or Position(at=action.at)
    velocity = was.velocity if action.velocity is None else action.velocity
    if velocity < 0:
        raise Refusal("bad_velocity")
    limits.VELOCITY.check(velocity)
    position = Position(at=action.at, heading=action.heading or was.heading, velocity=velocity)
    draft.must_change(unit.but(position=position), events.Placed, position=position)


def spots_abreast(first: Point, heading: int, how_many: int) -> list[Point]:
    """The points of a line that runs from the first to starboard."""
    return [first.ahead(turned(heading, CLOCK // 4), _ABREAST * index) for index in range(how_many)]


def abreast(units: Sequence[Unit], at: Point | None, heading: int | None, velocity: int | None) -> list[actions.Place]:
    """Place units in a line from the point to starboard. The unseen go last, so that they leave no gap."""
    if at is None:
        placed = [unit for unit in units if unit.position] or units[:1]
        return [actions.Place(unit=unit.id, at=None, heading=heading, velocity=velocity) for unit in placed]
    line = sorted(units, key=lambda unit: unit.mustered().visibility == "unseen")
    if heading is None:
        heading = line[0].position.heading if line[0].position else CLOCK
    spots = spots_abreast(at, heading, len(line))
    parts = [
        actions.Place(unit=unit.id, at=spot, heading=heading, velocity=velocity)
        for unit, spot in zip(line, spots, strict=True)
    ]
    return [part for part, unit in zip(parts, line, strict=True) if not _is_there(unit, part)] or parts[:1]


def _is_there(unit: Unit, action: actions.Place) -> bool:
    """Whether the unit is already there. Placing it again would get the whole line refused."""
    now = unit.position
    if now is None or action.velocity not in {None, now.velocity}:
        return False
    return (now.at, now.heading) == (action.at, action.heading)

"""A GURPS unit on the map."""

from collections.abc import Sequence
from fractions import Fraction

from bot.rules import actions
from bot.rules.base_unit import Aim
from bot.rules.gurps.explosions import explosion_of
from bot.rules.gurps.facings import FACINGS
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.map.geometry import Point, Position, distance
from bot.rules.moves.gurps.hits import damage_of
from bot.rules.state.encounter import Header
from bot.rules.values.refusal import Refusal


def _yards(start: Point, end: Point, scale: Fraction) -> Fraction:
    return round(distance(start, end) * scale, 2)


def _side_struck(unit: GurpsUnit, position: Position, source: Point) -> str | None:
    """The side that faces the source, or None if the unit has neither facings nor hull sections."""
    facings = unit.shield.facing_names
    if len(facings) > 1:
        return position.side_towards(source, facings)
    return position.side_towards(source, FACINGS[4]) if unit.armor.has_sections else None


def measured(header: Header, action: actions.Strike, attacker: Position, unit: GurpsUnit, target: Position) -> Aim:
    """The facing and range that the map gives. Only an attack gets a range, since a hit has no use for one."""
    scale = header.scale if isinstance(action, actions.Attack) else None
    yards = _yards(attacker.at, target.at, scale) if scale else None
    return Aim(facing=_side_struck(unit, target, attacker.at), range=yards)


def caught_around(
    header: Header, action: actions.Strike, centre: GurpsUnit, units: Sequence[GurpsUnit]
) -> tuple[actions.InBlast, ...]:
    """The units in the blast, nearest first. The unseen come last, so that no other's dice depend on them."""
    reach = explosion_of(damage_of(action, 1)).reach
    if centre.position is None:
        raise Refusal("off_the_map", unit=centre.name)
    if not header.scale:
        raise Refusal("no_scale")
    spot, others = centre.position.at, []
    for unit in units:
        if unit.position and unit.id != centre.id and not unit.destroyed:
            yards = _yards(spot, unit.position.at, header.scale)
            facing = _side_struck(unit, unit.position, spot)
            if yards <= reach:
                others.append((unit.visibility == "unseen", yards, unit.id, facing))
    return (
        actions.InBlast(unit=centre.id, distance=Fraction(0), facing=action.facing),
        *(actions.InBlast(unit=unit, distance=yards, facing=facing) for _, yards, unit, facing in sorted(others)),
    )

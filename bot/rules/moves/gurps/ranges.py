"""These functions measure the map for GURPS: ranges, facings, melee reach, and who is in a blast."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.rules import actions
from bot.rules.base_unit import Aim, BaseUnit, Weapon
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.explosions import explosion_of
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.map.geometry import ROUNDING, Point, Position, distance
from bot.rules.moves.gurps.hits import damage_of
from bot.rules.state.encounter import Header
from bot.rules.values.refusal import Refusal


def _yards(start: Point, end: Point, scale: Fraction) -> Fraction:
    return round(distance(start, end) * scale, 2)


def measured(header: Header, action: actions.Strike, attacker: Position, unit: GurpsUnit, target: Position) -> Aim:
    """The facing and range that the map gives. Only an attack gets a range, since a hit has no use for one."""
    scale = header.scale if isinstance(action, actions.Attack) else None
    yards = _yards(attacker.at, target.at, scale) if scale else None
    return Aim(facing=unit.side_towards(target, attacker.at), range=yards)


def caught_around(
    header: Header, action: actions.Strike, centre: GurpsUnit, units: Sequence[GurpsUnit]
) -> tuple[actions.InBlast, ...]:
    """The units in the blast, nearest first. The unseen come last, so that no other's dice depend on them."""
    damage = damage_of(action, 1)
    explosion_of(damage)  # other damage is refused first, as that is the clearer message
    if centre.position is None:
        raise Refusal("off_the_map", unit=centre.name)
    if not header.scale:
        raise Refusal("no_scale")
    others = caught_at(centre.position.at, header.scale, damage, [unit for unit in units if unit.id != centre.id])
    return actions.InBlast(unit=centre.id, distance=Fraction(0), facing=action.facing), *others


def caught_at(spot: Point, scale: Fraction, damage: Damage, units: Iterable[GurpsUnit]) -> list[actions.InBlast]:
    """Find those of the units that an explosion at this point could hurt."""
    reach = explosion_of(damage).reach
    caught = [
        (unit.visibility == "unseen", yards, unit.id, unit.side_towards(unit.position, spot))
        for unit in units
        if unit.position and not unit.destroyed and (yards := _yards(spot, unit.position.at, scale)) <= reach
    ]
    return [actions.InBlast(unit=unit, distance=yards, facing=facing) for _, yards, unit, facing in sorted(caught)]


def must_be_in_reach(
    header: Header, attacker: BaseUnit, weapon: Weapon, target: BaseUnit, typed: Fraction | None = None
) -> None:
    """Refuse a melee attack on a unit that is too far away. On the map, no range that is typed can overrule that."""
    if not (weapon.reach and weapon.is_melee):
        return
    is_too_far = typed is not None and typed > weapon.reach.most
    if attacker.position and target.position:
        away = distance(attacker.position.at, target.position.at)
        is_too_far, typed = away > weapon.reach.most * header.yard + ROUNDING, round(away / header.yard, 2)
    if is_too_far:
        reach = weapon.reach.most
        raise Refusal(
            "out_of_melee", unit=attacker.name, target=target.name, weapon=weapon.name, reach=reach, range=typed
        )


def is_in_reach(header: Header, attacker: BaseUnit, weapon: Weapon, target: BaseUnit) -> bool:
    """Say whether the map has the target near enough for the weapon. Only a melee weapon can fail this."""
    try:
        must_be_in_reach(header, attacker, weapon, target)
    except Refusal:
        return False
    return True

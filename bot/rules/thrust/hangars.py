"""Fighter groups, out of their hangars and back."""

from collections.abc import Sequence

from bot.rules.base_unit import BaseUnit
from bot.rules.thrust.ship import Ship, Sortie, ThisTurn
from bot.rules.thrust.systems import A_GROUP


def is_a_carrier(unit: BaseUnit) -> bool:
    return isinstance(unit, Ship) and any(system.kind == "hangar" for system in unit.systems)


def hangars(ship: Ship, *, full: bool) -> list[int]:
    """The places of the working hangars that are full, or of those that are empty."""
    working = (place for place, system in enumerate(ship.systems) if system.kind == "hangar" and system.works)
    return [place for place in working if bool(ship.systems[place].fighters) == full]


def launched(carrier: Ship, hangar: int, name: str) -> tuple[Ship, Ship]:
    """Launch a hangar's fighters. Give the carrier without them, and the new group."""
    its = carrier.systems[hangar]
    group = Ship(
        name=name,
        hull=its.size if its.fighters <= its.size else A_GROUP,
        current_hull=its.fighters,
        rows=1,
        sortie=Sortie(carrier=carrier.id),
        position=carrier.position.at_rest() if carrier.position else None,
        this_turn=ThisTurn(has_fired=hangar in carrier.this_turn.used),
        **{shared: getattr(carrier, shared) for shared in ("side", "crew", "visibility", "speed")},
    )
    return carrier.with_system(hangar, its.but(fighters=0)), group


def landed(carrier: Ship, group: Ship) -> Ship:
    """The carrier with the group aboard. The hangar notes if it attacked, so a relaunch gives no second attack."""
    hangar = hangars(carrier, full=False)[0]
    carrier = carrier.with_system(hangar, carrier.systems[hangar].but(fighters=group.current_hull))
    used = tuple(place for place in carrier.this_turn.used if place != hangar)
    return carrier.having(used=(*used, hangar) if group.this_turn.has_fired else used)


def groups_of(carrier: Ship, units: Sequence[BaseUnit]) -> list[Ship]:
    groups = (unit for unit in units if isinstance(unit, Ship) and not unit.destroyed)
    return [group for group in groups if group.sortie and group.sortie.carrier == carrier.id]

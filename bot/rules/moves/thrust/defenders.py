"""The guns that can meet a missile, a plasma bolt or fighters."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.base_unit import Incoming, Ref
from bot.rules.state.actions import Guard
from bot.rules.thrust.gunnery import why_not_ready
from bot.rules.thrust.point_defence import KILLS, Threat
from bot.rules.thrust.salvo import read_salvo
from bot.rules.thrust.ship import Ship, are_close


class Defender(NamedTuple):
    """Guns of one kind that can fire in point defence."""

    unit: Ref
    gun: str
    ready: int
    usually: int  # how many fire unless others are chosen


def threat_of(attack: Incoming) -> Threat:
    threat = read_salvo(attack.damage)[0].mount.threat
    assert threat  # nothing else waits
    return threat


def ready(ship: Ship, threat: Threat) -> dict[str, list[int]]:
    """The places of the guns that can fire at this threat, by the guns' name, with the PDS first."""
    guns: dict[str, list[int]] = {"pds": []}
    ship = ship.in_action
    for place, system in enumerate(() if ship.destroyed else ship.systems):
        if system.gun and system.gun.defence in KILLS[threat] and not why_not_ready(ship, place):
            guns.setdefault(system.name, []).append(place)
    return guns


def pds_ready(ship: Ship) -> int:
    return len(ready(ship, "salvo")["pds"])


def own_pds(ship: Ship) -> tuple[Guard, ...]:
    return (Guard(unit=ship.id, gun="pds", count=pds_ready(ship)),)


def can_cover(friend: Ship, ship: Ship, attack: Incoming) -> bool:
    if not (friend.is_allied_with(ship) and are_close(friend, ship)) or friend.id in {ship.id, attack.by.id}:
        return False
    return any(system.kind == "adfc" and system.works for system in friend.in_action.systems)


def defenders(ship: Ship, others: Sequence[Ship], attack: Incoming) -> list[Defender]:
    own = ready(ship, threat_of(attack)).items()
    guns = [Defender(ship.ref, gun, len(places), len(places) if gun == "pds" else 0) for gun, places in own]
    guns += [Defender(friend.ref, "pds", pds_ready(friend), 0) for friend in others if can_cover(friend, ship, attack)]
    return [each for each in guns if each.ready]

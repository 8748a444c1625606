"""These functions choose what a Full Thrust ship does besides steering and firing its guns."""

from collections.abc import Iterator
from contextlib import suppress
from math import dist
from typing import Literal

from bot.rules import actions
from bot.rules.map.courses import Launching
from bot.rules.tactics.intent import Intent, Why
from bot.rules.tactics.targeting import Targeting
from bot.rules.tactics.thrust import ShipCombatant
from bot.rules.thrust import hangars, launchers, system_damage
from bot.rules.thrust.point_defence import REACH
from bot.rules.thrust.ship import Ship, are_close
from bot.rules.thrust.systems import System
from bot.rules.values.refusal import Refusal

_MENDED_FIRST = ("fire control", "drive", "generator")  # then the guns, and then the rest
_CLEAR_OF_A_BOLT = 1.5 * REACH  # inches between a plasma bolt and any friend, which may yet change course


def getting_ready(me: ShipCombatant, targeting: Targeting[ShipCombatant]) -> Iterator[Intent]:
    """Yield raising its screen, launching its fighters, and its repairs."""
    ship = me.unit
    if ship.lowered:
        yield Intent(actions.Switch(unit=ship.id, up=True), Why("lowered"))
    if hangars.hangars(ship, full=True) and targeting.enemies:
        yield Intent(actions.Launch(unit=ship.id), Why("enemy in sight"))
    if ship.working < ship.generators or any(system.failures for system in ship.systems):
        yield from _repairs(ship)


def _urgency(system: System) -> tuple[int, bool]:
    place = _MENDED_FIRST.index(system.kind) if system.kind in _MENDED_FIRST else len(_MENDED_FIRST)
    return place, system.gun is None


def _repairs(ship: Ship) -> Iterator[Intent]:
    """Yield work for the ship's damage control parties, with the systems that matter most in a fight first."""
    broken = (each for each in system_damage.with_generators(ship) if system_damage.can_be_mended(each))
    of_use = (each for each in broken if each.has_a_rule and each.kind != "ftl" and not each.spent)
    parties = ship.parties if ship.counts_parties else int(not ship.failed_repairs)
    for system in sorted(of_use, key=_urgency):
        if parties <= 0:
            return
        sent: Literal[1, 2, 3] = 3 if parties > 2 else 2 if parties == 2 else 1
        parties -= sent
        repair = actions.Repair(unit=ship.id, parties=sent, system=str(system) if ship.systems else None)
        yield Intent(repair, Why("lost", str(system)))


def carrier_to_rearm_on(me: ShipCombatant, targeting: Targeting[ShipCombatant]) -> ShipCombatant | None:
    """Find the nearest friend with an empty hangar, if this is a fighter group that has no attack left."""
    if me.unit.sortie is None or me.unit.sortie.attacks:
        return None
    carriers = (each for each in targeting.surroundings.all_friends if hangars.hangars(each.unit, full=False))
    return min(carriers, key=me.distance_to, default=None)


def landing(me: ShipCombatant, targeting: Targeting[ShipCombatant]) -> Iterator[Intent]:
    carrier = carrier_to_rearm_on(me, targeting)
    if carrier and are_close(me.unit, carrier.unit):
        yield Intent(actions.Launch(unit=me.unit.id, recall=True), Why("rearms", carrier.unit.name))


def launches(me: ShipCombatant, targeting: Targeting[ShipCombatant]) -> tuple[Launching, ...]:
    """Aim each launcher at where the nearest ship in its arc would coast to, unless a friend could be caught there."""
    ships = (enemy.unit for enemy in targeting.enemies if not enemy.is_a_fighter_group)
    marks = [ship.position.coasts_to for ship in ships if ship.position]
    friends = [each.unit.position for each in (me, *targeting.surroundings.all_friends)]
    clear = [mark for mark in marks if all(dist(mark, each.coasts_to) > _CLEAR_OF_A_BOLT for each in friends if each)]
    orders: list[Launching] = []
    for gun in (each.gun for each in me.guns if each.place is not None and each.gun.mount.threat):
        for mark in clear if gun.kind == "plasma bolt" else marks:
            with suppress(Refusal):
                launch = Launching(gun=str(gun), at=mark)
                launchers.having_launched(me.unit, (*orders, launch))
                orders.append(launch)
                break
    return tuple(orders)

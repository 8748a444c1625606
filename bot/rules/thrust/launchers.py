"""Salvos, heavy missiles and plasma bolts that are aimed at a point, as part of a sealed order."""

from collections.abc import Collection, Sequence

from bot.rules.base_unit import BaseUnit, Person
from bot.rules.map.courses import Launching
from bot.rules.map.geometry import distance
from bot.rules.thrust import gunnery
from bot.rules.thrust.arcs import ARCS
from bot.rules.thrust.gunnery import Bearing, Call
from bot.rules.thrust.salvo import read_salvo
from bot.rules.thrust.ship import Ship
from bot.rules.thrust.systems import System
from bot.rules.values.refusal import Refusal


def is_a_launcher(system: System) -> bool:
    return bool(system.gun and system.gun.mount.threat)


def _places(ship: Ship) -> list[int]:
    return [place for place, system in enumerate(ship.systems) if is_a_launcher(system)]


def _kinds(ship: Ship, places: Sequence[int]) -> list[str]:
    return list(dict.fromkeys(ship.systems[place].name for place in places))


def ready(ship: Ship) -> list[str]:
    return _kinds(ship, [place for place in _places(ship) if not gunnery.why_not_ready(ship, place)])


def named(ship: Ship, typed: str | None) -> list[str]:
    """The launchers that the text names: one of each kind, unless it gives a count."""
    carried = _places(ship)
    if not carried:
        raise Refusal("no_launcher", unit=ship.name)
    guns = []
    for places, count in [Call(carried)] if typed is None else gunnery.called_for(ship, typed):
        kinds = _kinds(ship, [place for place in places if place in carried])
        if not kinds:
            raise Refusal("not_launched", typed=typed, names=_kinds(ship, carried))
        kind, *others = [kind for kind in kinds if kind in ready(ship)] or kinds[:1]
        if others:
            raise Refusal("which_launcher", names=[kind, *others], example=kind)
        guns += [kind] * (count or 1)
    return guns


def must_lock_on(ship: Ship, gun: str, mark: BaseUnit, gms: Collection[Person]) -> None:
    """Refuse ordnance that is aimed at a unit which it would pass by. A plasma bolt does catch an ally."""
    if mark.is_a_fighter_group:
        raise Refusal("no_lock_on_fighters", unit=mark.name)
    if mark.is_spared_by(ship, gms) and read_salvo(gun)[0].mount.threat != "plasma bolt":
        raise Refusal("no_lock_on_an_ally", unit=mark.name, ship=ship.name)


def having_launched(ship: Ship, launches: Sequence[Launching]) -> Ship:
    """The ship after these launches. A launch uses up no fire control's target, but one of them must work."""
    assert ship.position  # it has been given an order
    if gunnery.targets_allowed(ship) == 0:
        raise Refusal("no_fire_control")
    position = ship.position
    for launch in launches:
        bearing = Bearing(distance(position.at, launch.at), position.side_towards(launch.at, ARCS))
        its_kind = [place for place in _places(ship) if ship.systems[place].name == launch.gun]
        if not its_kind:
            raise Refusal("no_launcher", unit=ship.name)
        firing = gunnery.broadside(ship, [Call(its_kind, 1)], bearing, is_named=True)
        if not firing.places:
            raise Refusal("cannot_launch", range=bearing.range, arc=bearing.arc, held=firing.held)
        ship = gunnery.having_fired(ship, firing.places)
    return ship

"""A Full Thrust ship on the map."""

from collections.abc import Sequence

from bot.rules import actions
from bot.rules.aiming import Aim, Reaches
from bot.rules.encounter.state import Header
from bot.rules.map.geometry import distance
from bot.rules.map.position import Position
from bot.rules.refusal import Refusal
from bot.rules.thrust import gunnery
from bot.rules.thrust.arcs import ARCS
from bot.rules.thrust.point_defence import REACH
from bot.rules.thrust.salvo import read_salvo
from bot.rules.thrust.ship import Ship

_RINGS = 4


def measured(header: Header, action: actions.Strike, attacker: Position, ship: Ship, target: Position) -> Aim:
    """Only a ship's own guns have arcs."""
    has_arcs = isinstance(action, actions.Attack) and not action.damage
    return Aim(range=distance(attacker.at, target.at), arc=attacker.side_towards(target.at, ARCS) if has_arcs else None)


def caught_around(header: Header, action: actions.Strike, ship: Ship, ships: Sequence[Ship]) -> tuple[()]:
    raise Refusal("options_do_not_apply", options=["the @"], why="only GURPS has explosions")


def are_close(ship: Ship, other: Ship) -> bool:
    """Within the reach of point defence and fighters. Off the map, that is taken on trust."""
    return not (ship.position and other.position) or distance(ship.position.at, other.position.at) <= REACH


def reaches(header: Header, ship: Ship) -> Reaches:
    """With many guns, every ring but those at multiples of 12 is left out."""
    working = gunnery.salvo_of(ship, (place for place, system in enumerate(ship.systems) if system.works))
    saved = (gun for weapon in ship.weapons for gun in read_salvo(weapon.damage))
    edges = sorted({edge for gun in (*working, *saved) for edge in gun.band_edges})
    if len(edges) > _RINGS:
        edges = [edge for edge in edges if edge % 12 == 0 or edge == edges[-1]]
    return Reaches((), [REACH]) if ship.sortie else Reaches(ARCS, edges)

"""What plotted ordnance finds at its point, once all have moved."""

from collections.abc import Sequence

from bot.rules import events, limits
from bot.rules.encounter.draft import Draft
from bot.rules.map.courses import Launching
from bot.rules.map.geometry import distance
from bot.rules.thrust.moves import ordnance
from bot.rules.thrust.point_defence import REACH
from bot.rules.thrust.salvo import read_salvo
from bot.rules.thrust.ship import Ship, as_ship


def arrive(draft: Draft, launches: Sequence[tuple[int, Launching]]) -> None:
    """Unseen ships come last, so that nothing in the open depends on where they are."""
    ships = [unit for unit in draft.units.values() if isinstance(unit, Ship) and not (unit.destroyed or unit.sortie)]
    in_the_open: list[tuple[Ship, Ship, Launching]] = []
    hidden: list[tuple[Ship, Ship, Launching]] = []
    for unit_id, launch in launches:
        by = as_ship(draft.unit(unit_id))
        found = _found(by, launch, ships)
        seen = [(by, ship, launch) for ship in found if ship.visibility != "unseen"]
        # A move cannot be refused, so past the limit, ordnance is spent for nothing and the card says so.
        is_too_many = len(in_the_open) + len(seen) > limits.HITS.most
        fate = "too many" if is_too_many else "found" if seen else "nothing there"
        draft.change(by, events.OrdnanceLaunched, gun=launch.gun, at=launch.at, fate=fate)
        if not is_too_many:
            in_the_open += seen
            hidden += [(by, ship, launch) for ship in found if ship.visibility == "unseen"]
    for by, ship, launch in (*in_the_open, *hidden[: limits.HITS.most]):
        ordnance.home_in(draft, by.ref, ship.id, read_salvo(launch.gun)[0])


def _found(by: Ship, launch: Launching, ships: Sequence[Ship]) -> list[Ship]:
    """A bolt catches every ship in reach. A missile takes the nearest enemy, and cannot lock on to an unseen one."""
    away = {ship.id: distance(launch.at, ship.position.at) for ship in ships if ship.position}
    near = [ship for ship in ships if ship.id in away and away[ship.id] <= REACH]
    if read_salvo(launch.gun)[0].mount.threat == "plasma bolt":
        return near
    enemies = [ship for ship in near if ship.visibility != "unseen" and not by.is_a_friend_of(ship)]
    return sorted(enemies, key=lambda ship: away[ship.id])[:1]

"""Which of a ship's own guns fire, and what firing them costs."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.rules.thrust import point_defence
from bot.rules.thrust.salvo import Salvo, tallied
from bot.rules.thrust.ship import Ship
from bot.rules.thrust.system_text import places_of, read_entries
from bot.rules.thrust.systems import System
from bot.rules.values.refusal import Refusal

Why = Literal[
    "lost", "spent", "no loads", "fired", "dealt", "cooling",  # the gun is not ready
    "fighters", "range", "arc", "fire control", "no rule", "not named",  # it cannot fire in this attack
]  # fmt: skip
Held = dict[Why, str]  # the guns that did not fire, by reason, as a card writes them


ALL_GUNS = "All guns"


class Call(NamedTuple):
    """The guns that an attack asks for by one name."""

    places: list[int]
    how_many: int | None = None


class Bearing(NamedTuple):
    """Where the target is, and what it is. If there is no arc, every gun bears."""

    range: Fraction | None = None
    arc: str | None = None
    at_fighters: bool = False
    has_control: bool = True
    dealt: Collection[int] = ()  # guns that the same command has fired at another target


class Broadside(NamedTuple):
    places: tuple[int, ...]
    held: Held


def names_all(weapon: str | None) -> bool:
    """Whether the text asks for all guns, alone or among other weapons. No text asks for them too."""
    return weapon is None or any(entry.is_everything for entry in read_entries(weapon))


def is_a_weapon(system: System) -> bool:
    return system.gun is not None or bool(system.arcs)


def fires_unasked(system: System) -> bool:
    return is_a_weapon(system) and not (system.gun and system.gun.must_be_named)


def called_for(ship: Ship, weapon: str | None) -> list[Call]:
    systems = ship.systems
    armament = [place for place, system in enumerate(systems) if system.gun or not system.has_a_rule]
    calls = []
    for entry in read_entries(weapon or ALL_GUNS):
        if entry.is_everything:
            calls.append(Call([place for place, system in enumerate(systems) if fires_unasked(system)]))
            continue
        if not armament:
            raise Refusal("no_guns", unit=ship.name)
        places = [armament[index] for index in places_of(entry, [systems[place] for place in armament], "weapon")]
        if (entry.how_many or 0) > len(places):
            raise Refusal("too_few_guns", wanted=entry.how_many, carried=in_writing(ship, places))
        calls.append(Call(places, entry.how_many))
    return calls


def magazine_of(ship: Ship, launcher: System) -> list[int]:
    """The places of the magazines that can feed the launcher now, its own first."""
    loaded = [place for place, each in enumerate(ship.systems) if each.loads and launcher.feed in {0, each.feed}]
    return sorted(loaded, key=lambda place: ship.systems[place].feed != launcher.feed)


def why_not_ready(ship: Ship, place: int) -> Why | None:
    system = ship.systems[place]
    if not system.works:
        return "lost" if system.lost else "spent"
    if place in ship.this_turn.used:
        return "fired"
    if place in ship.this_turn.cooling:
        return "cooling"
    return "no loads" if system.kind == "salvo launcher" and not magazine_of(ship, system) else None


def _why_cannot_hit(system: System, bearing: Bearing, *, is_named: bool) -> Why | None:
    gun = system.gun
    if gun is None:
        return "no rule"
    if bearing.at_fighters and not (gun.defence and is_named):
        return "fighters"
    if (bearing.range or 0) > (point_defence.REACH if bearing.at_fighters else gun.reach):
        return "range"
    if bearing.arc and not system.bears(bearing.arc):
        return "arc"
    is_point_defence = gun.kind == "pds" or bearing.at_fighters
    return None if is_point_defence or bearing.has_control else "fire control"


def broadside(ship: Ship, calls: list[Call], bearing: Bearing, *, is_named: bool, most: int | None = None) -> Broadside:
    """Choose the guns that fire. Those that cannot are reported only if they leave the attack short."""
    firing: list[int] = []
    held: dict[int, Why] = {}
    for places, count in calls:
        enough = min(len(firing) + (count or len(places)), most or len(ship.systems))
        passed: dict[int, Why] = {}
        for place in places:
            if place in firing or len(firing) == enough:
                continue
            if why := why_not_ready(ship, place) or _why_cannot_hit(ship.systems[place], bearing, is_named=is_named):
                passed[place] = "dealt" if place in bearing.dealt else why
                continue
            firing.append(place)
            if ship.systems[place].kind == "salvo launcher":  # the next may share its magazine
                ship = having_fired(ship, [place])
        if len(firing) < enough:
            held |= passed
    whys = dict.fromkeys(held.values())
    return Broadside(tuple(firing), {why: in_writing(ship, (p for p in held if held[p] == why)) for why in whys})


def having_fired(ship: Ship, places: Iterable[int]) -> Ship:
    for place in places:
        system = ship.systems[place]
        if system.kind == "salvo launcher":
            magazine = magazine_of(ship, system)[0]
            ship = ship.with_system(magazine, ship.systems[magazine].but(used=ship.systems[magazine].used + 1))
        elif system.gun and system.gun.mount.one_shot:
            ship = ship.with_system(place, system.but(used=1))
        ship = ship.having(used=(*ship.this_turn.used, place))
    return ship


def targets_allowed(ship: Ship) -> int | None:
    """How many targets the ship's fire controls allow in a turn, or None if it lists no fire control."""
    controls = [system for system in ship.systems if system.kind == "fire control"]
    return sum(1 if each.name == each.kind else 2 for each in controls if each.works) if controls else None


def has_control(ship: Ship, target: int) -> bool:
    allowed = targets_allowed(ship)
    return allowed is None or target in ship.this_turn.targets[:allowed] or len(ship.this_turn.targets) < allowed


def salvo_of(ship: Ship, places: Iterable[int]) -> Salvo:
    return tuple(filter(None, (ship.systems[place].gun for place in places)))


def in_writing(ship: Ship, places: Iterable[int]) -> str:
    return tallied(str(ship.systems[place]) for place in places)

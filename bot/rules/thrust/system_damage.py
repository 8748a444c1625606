"""Losing and mending systems. Here each generator counts as a system, with a place after the rest."""

import re
from collections.abc import Callable
from contextlib import suppress

from bot.rules.thrust.ship import Ship, Threshold
from bot.rules.thrust.system_text import Entry, places_of, read_entries
from bot.rules.thrust.systems import System
from bot.rules.values import limits
from bot.rules.values.dice import Dice
from bot.rules.values.refusal import Refusal

GENERATOR = System(name="generator")
_BEYOND_REPAIR = re.compile(r" beyond repair$", re.IGNORECASE)


def with_generators(ship: Ship) -> list[System]:
    lost = ship.generators - ship.working - ship.wrecked
    states = ((GENERATOR, ship.working), (GENERATOR.failed(), lost), (_wrecked(GENERATOR), ship.wrecked))
    return [*ship.systems, *(generator for generator, count in states for _ in range(count))]


def changed(ship: Ship, place: int, system: System) -> Ship:
    if place < len(ship.systems):
        return ship.with_system(place, system)
    old = with_generators(ship)[place]
    return ship.but(
        working=ship.working + system.works - old.works, wrecked=ship.wrecked + system.wrecked - old.wrecked
    )


def _wrecked(system: System) -> System:
    return system.but(failures=system.lives, wrecked=True)


def checked(ship: Ship, threshold: Threshold, dice: Dice) -> tuple[Ship, Threshold]:
    """Make a threshold check: the generators roll, and then each system that is neither lost nor spent."""
    threshold = threshold.but(dice=dice.roll(ship.working))
    ship = ship.but(working=ship.working - threshold.failures)
    at_risk = [place for place, system in enumerate(ship.systems) if system.works]
    faces = dice.roll(len(at_risk))
    failing = [place for place, face in zip(at_risk, faces, strict=True) if face >= threshold.fails_on]
    for place in failing:
        ship = ship.with_system(place, ship.systems[place].failed())
    return ship, threshold.but(system_dice=faces, failed=tuple(ship.systems[place] for place in failing))


def _one_entry(typed: str) -> Entry:
    entry, *others = read_entries(typed)
    if others or (entry.how_many or 1) > 1:
        raise Refusal("one_system", typed=typed)
    return entry


def _place_named(ship: Ship, entry: Entry, suits: Callable[[System], object]) -> int | None:
    """The place of a suitable system that the entry names. Any will do, since the card shows its arcs."""
    systems = with_generators(ship)
    if not systems:
        raise Refusal("no_systems")
    places = [place for place in places_of(entry, systems, "system") if suits(systems[place])]
    names = list(dict.fromkeys(systems[place].name for place in places))
    if len(names) > 1:
        raise Refusal("ambiguous_name", what="system", typed=entry.name, names=names[:8])
    return min(places, key=lambda place: (systems[place].lost, bool(systems[place].arcs)), default=None)


def _destroyed(ship: Ship, entry: Entry) -> tuple[Ship, System]:
    place = _place_named(ship, entry, lambda system: not (system.wrecked or system.spent))
    if place is None:
        raise Refusal("nothing_to_needle", typed=entry.name)
    wreck = _wrecked(with_generators(ship)[place])
    return changed(ship, place, wreck), wreck


def needled(ship: Ship, typed: str, times: int) -> tuple[Ship, tuple[System, ...]]:
    """Wreck the systems that needles hit. On a hidden ship they may find nothing, as a refusal would give it away."""
    entry = _one_entry(typed)
    wrecks = []
    if ship.visibility == "open":
        _destroyed(ship, entry)  # only to refuse a bad name, whatever the dice
    with suppress(Refusal):
        for _ in range(times):
            ship, wreck = _destroyed(ship, entry)
            wrecks.append(wreck)
    return ship, tuple(wrecks)


def can_be_mended(system: System) -> bool:
    return bool(system.failures) and not system.wrecked


def to_mend(ship: Ship, typed: str | None) -> int:
    """The place of the system to repair. If none is named, it is a generator, or else the only broken one."""
    systems = with_generators(ship)
    if typed is not None:
        entry = _one_entry(typed)
        place = _place_named(ship, entry, can_be_mended)
        if place is not None:
            return place
        is_wrecked = any(systems[place].wrecked for place in places_of(entry, systems, "system"))
        raise Refusal("beyond_repair" if is_wrecked else "not_lost", typed=typed)
    broken = {str(system): place for place, system in enumerate(systems) if can_be_mended(system)}
    if not broken:
        raise Refusal("nothing_to_repair")
    if len(broken) > 1 and GENERATOR.name not in broken:
        raise Refusal("which_system", names=list(broken)[:12])
    return max(broken.values())


def lost_by_hand(ship: Ship, typed: str) -> Ship:
    """Cross off the named systems. A name may be followed by `beyond repair`."""
    for entry in _one_by_one(typed):
        named, for_good = _BEYOND_REPAIR.subn("", entry.name)
        if for_good:
            ship, _ = _destroyed(ship, _one_entry(named))
            continue
        place = _place_named(ship, entry, lambda system: not system.lost)
        if place is None:
            raise Refusal("already_lost", typed=named)
        ship = changed(ship, place, with_generators(ship)[place].failed())
    return ship


def repaired_by_hand(ship: Ship, typed: str) -> Ship:
    if any(entry.is_everything for entry in read_entries(typed)):
        return ship.but(working=ship.generators, wrecked=0, systems=tuple(each.as_new() for each in ship.systems))
    for entry in _one_by_one(typed):
        place = _place_named(ship, entry, lambda system: _put_right(system) != system)
        if place is None:
            raise Refusal("not_lost", typed=entry.name)
        ship = changed(ship, place, _put_right(with_generators(ship)[place]))
    return ship


def _put_right(system: System) -> System:
    """Mend a broken system, or refill one that is not broken."""
    return system.mended() if system.failures else system.as_new()


def _one_by_one(typed: str) -> list[Entry]:
    entries = read_entries(typed)
    limits.SYSTEMS.check(sum(entry.how_many or 1 for entry in entries))
    return [entry for entry in entries for _ in range(entry.how_many or 1)]

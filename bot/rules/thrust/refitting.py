"""A ship's new list of systems, each with the place that it had on the old sheet."""

from collections.abc import Sequence
from operator import attrgetter

from bot.rules.thrust.salvo import tech_shifted
from bot.rules.thrust.systems import System

Refit = list[tuple[int | None, System]]


def by_hand(old: Sequence[System], new: Sequence[System]) -> Refit:
    """What was there already keeps its damage, even with other arcs or another size."""
    unmatched, came_from = dict(enumerate(old)), dict[int, int]()
    for likeness in (attrgetter("name", "arcs", "size"), attrgetter("kind", "gun")):
        for place, system in enumerate(new):
            alike = (was for was, its in unmatched.items() if likeness(its) == likeness(system))
            if place not in came_from and (was := next(alike, None)) is not None:
                came_from[place] = was
                del unmatched[was]
    return [
        (came_from[place], system.worn_as(old[came_from[place]])) if place in came_from else (None, system)
        for place, system in enumerate(new)
    ]


def by_a_tech_shift(old: Sequence[System]) -> Refit:
    return [(place, _shifted(system)) for place, system in enumerate(old) if system.kind != "magazine"]


def _shifted(system: System) -> System:
    if system.gun is None or (gun := tech_shifted(system.gun)) == system.gun:
        return system
    return system.but(name=str(gun), used=0, feed=0)

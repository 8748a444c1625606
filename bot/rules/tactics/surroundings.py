"""A unit's surroundings are the friends and the enemies that its side knows of, at one moment."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from heapq import nsmallest
from typing import Generic

from bot.rules.state.encounter import Header
from bot.rules.tactics.combatant import C, Spot
from bot.rules.values.names import folded

_WEIGHED = 4  # of the nearest units, so that a turn takes hardly longer in a great battle


def nearest_to(unit: C, others: Iterable[C]) -> list[C]:
    """List the few of the others that are nearest to the unit. Off the map, those that joined first are."""
    return nsmallest(_WEIGHED, others, key=unit.distance_to)


class Surroundings(Generic[C]):
    """These are one unit's surroundings. Its enemies and its friends are those that are still fighting."""

    def __init__(self, header: Header, me: C, everyone: Sequence[C]) -> None:
        self.header = header
        self.me = me
        self.everyone = everyone

    @cached_property
    def all_enemies(self) -> list[C]:
        camp = self.me.camp
        return [each for each in self.everyone if each.camp != camp and not each.has_fallen]

    @cached_property
    def all_friends(self) -> list[C]:
        camp, own = self.me.camp, self.me.unit.id
        return [each for each in self.everyone if each.camp == camp and not each.has_fallen and each.unit.id != own]

    @cached_property
    def enemies(self) -> list[C]:
        return nearest_to(self.me, self.all_enemies)

    def named(self, name: str) -> C | None:
        """Find the other unit that has this name, if it is still fighting."""
        others = (*self.all_enemies, *self.all_friends)
        return next((each for each in others if folded(each.unit.name) == folded(name)), None)

    def expected_at(self, other: C) -> Spot:
        """Give the spot from which a unit is expected to fire next. Before a plotted move, it has yet to coast."""
        position = other.unit.position
        if position and position.velocity and self.header.takes_orders:
            return other.spot_at(position.coasts_to, position.heading)
        return other.spot._replace(is_hurried=False) if other.spot.is_hurried else other.spot

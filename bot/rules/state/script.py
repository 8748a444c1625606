"""A fight's script is its goals, its clocks, and the `When` lines that say what happens and when."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, Self

from pydantic import model_validator

from bot.rules.map.geometry import Point
from bot.rules.map.zones import Zone
from bot.rules.values.model import Count, Frozen, Positive, Sparse, require

ConditionKind = Literal["round-begins", "round-ends", "down", "below", "shield-down", "arrives", "reaches", "full"]
EffectKind = Literal["say", "reveal", "arrives", "leaves", "wins"]


class Group(Frozen):
    """A group is the units that part of a line names: one unit, a list or a side. It can name a zone instead.

    Units that join in the same action have no ids yet, so -1, -2 and so on stand for them.
    """

    named: str = ""  # as it was typed
    units: tuple[int, ...] = ()
    side: Sparse[str | None] = None  # whoever is on this side when the line is tested belongs too
    is_the_party: Sparse[bool] = False  # and so does any unit that then has a player
    zone: Sparse[str | None] = None

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        return self.but(units=tuple(ids.get(old, 0) for old in self.units))


NOBODY = Group()


class WhenCondition(Frozen):
    """A condition is what a `When` line waits for."""

    kind: ConditionKind
    who: Group = NOBODY
    needs_all: bool = True  # or else any one of the group is enough
    number: Sparse[Count] = 0  # the round, or the percentage
    mark: Group = NOBODY  # the units or the zone to reach
    point: Sparse[Point | None] = None  # or else the point to reach
    clock: Sparse[str] = ""


class WhenEffect(Frozen):
    """An effect is one thing that a `When` line makes happen."""

    kind: EffectKind
    who: Group = NOBODY
    text: Sparse[str] = ""  # what is said, or the name of the winner


class WhenLine(Frozen):
    """A `When` line is a condition with the effects that follow, once, when it is met."""

    text: str  # as a GM would type it
    condition: WhenCondition
    effects: tuple[WhenEffect, ...]

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        old = self.condition
        return self.but(
            condition=old.but(who=old.who.renumbered(ids), mark=old.mark.renumbered(ids)),
            effects=tuple(effect.but(who=effect.who.renumbered(ids)) for effect in self.effects),
        )

    def units_that(self, kind: EffectKind) -> set[int]:
        """Give the ids of the units that the line's effects of this kind name."""
        return {unit for effect in self.effects if effect.kind == kind for unit in effect.who.units}


class SceneClock(Frozen):
    """A clock counts towards something, such as a scan. A GM advances it."""

    name: str
    size: Positive
    filled: Count = 0

    @model_validator(mode="after")
    def _no_more_than_full(self) -> Self:
        require(self.filled <= self.size, "filled must not pass size")
        return self

    @property
    def is_full(self) -> bool:
        return self.filled == self.size


class Script(Frozen):
    """A script is what a scene brings to a fight besides its units."""

    goals: tuple[str, ...] = ()
    clocks: tuple[SceneClock, ...] = ()
    lines: tuple[WhenLine, ...] = ()
    zones: Sparse[tuple[Zone, ...]] = ()

    def __bool__(self) -> bool:
        return bool(self.goals or self.clocks or self.lines or self.zones)


def unfired(lines: Iterable[WhenLine], fired: Iterable[int]) -> Iterator[tuple[int, WhenLine]]:
    """Yield each line that has yet to fire, with its place in the list."""
    done = set(fired)
    return ((place, line) for place, line in enumerate(lines) if place not in done)

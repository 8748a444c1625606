"""A fight's script: its goals, its clocks, and the `When` lines that say what happens and when."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, Self

from pydantic import model_validator

from bot.rules.map.geometry import Point
from bot.rules.values.model import Count, Frozen, Positive, Sparse, require

ConditionKind = Literal["round-begins", "round-ends", "down", "below", "shield-down", "arrives", "reaches", "full"]
EffectKind = Literal["say", "reveal", "arrives", "leaves", "wins"]


class Group(Frozen):
    """The units that part of a line names: one unit, a list or a side.

    In an action that also brings units, the ids -1, -2 and so on stand for those, since they have no ids yet.
    """

    named: str = ""  # as it was typed
    units: tuple[int, ...] = ()
    side: Sparse[str | None] = None  # whoever is on this side when the line is tested belongs too
    is_the_party: Sparse[bool] = False  # and so does any unit that then has a player

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        return self.but(units=tuple(ids.get(old, 0) for old in self.units))


NOBODY = Group()


class WhenCondition(Frozen):
    """What a line waits for."""

    kind: ConditionKind
    who: Group = NOBODY
    needs_all: bool = True  # or else any one of the group is enough
    number: Sparse[Count] = 0  # the round, or the percentage
    mark: Group = NOBODY  # the units to reach
    point: Sparse[Point | None] = None  # or else the point to reach
    clock: Sparse[str] = ""


class WhenEffect(Frozen):
    """One thing that a line makes happen."""

    kind: EffectKind
    who: Group = NOBODY
    text: Sparse[str] = ""  # what is said, or the name of the winner


class WhenLine(Frozen):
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
        """The ids of the units that its effects of this kind name."""
        return {unit for effect in self.effects if effect.kind == kind for unit in effect.who.units}


class SceneClock(Frozen):
    """A count towards something, such as a scan, which a GM advances."""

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
    """What a scene brings to a fight besides its units."""

    goals: tuple[str, ...] = ()
    clocks: tuple[SceneClock, ...] = ()
    lines: tuple[WhenLine, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.goals or self.clocks or self.lines)


def unfired(lines: Iterable[WhenLine], fired: Iterable[int]) -> Iterator[tuple[int, WhenLine]]:
    """Each line that has yet to fire, with its place in the list."""
    done = set(fired)
    return ((place, line) for place, line in enumerate(lines) if place not in done)

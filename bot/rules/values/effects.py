"""An effect is a change that a condition or a zone makes to the rules for a unit, such as `to hit -3`."""

from collections.abc import Collection, Iterable
from typing import Literal, Self

from bot.rules.values.model import Frozen, Sparse


class Effects(Frozen):
    """This is the list of effects that one condition or one zone has. Each field is named for the words that set it."""

    to_hit: Sparse[int] = 0
    to_be_hit: Sparse[int] = 0
    dodge: Sparse[int] = 0
    dr: Sparse[int] = 0
    screen: Sparse[int] = 0
    each_turn: Sparse[tuple[str, ...]] = ()  # the damage of each hit
    no_recharge: Sparse[bool] = False
    screens_down: Sparse[bool] = False
    blocks_fire: Sparse[bool] = False

    def __bool__(self) -> bool:
        return any(self.__dict__.values())

    def __str__(self) -> str:
        phrases = []
        for kind, value in self.__dict__.items():
            words = kind.replace("_", " ")
            if isinstance(value, tuple):
                phrases += [f"{words} {damage}" for damage in value]
            elif value:
                phrases.append(words if value is True else f"{words} {value:+}")
        return ", ".join(phrases) or "none"

    def only(self, kinds: Collection[str]) -> Self:
        """Keep only the effects of these kinds."""
        return type(self)(**{kind: getattr(self, kind) for kind in kinds})

    def without(self, kinds: Collection[str]) -> Self:
        return self.only(self.__dict__.keys() - kinds)


NO_EFFECTS = Effects()


class Influence(Frozen):
    """An influence is a condition or a zone that acts on a unit, with those of its effects that count."""

    name: str
    effects: Effects
    # A posture can be seen by anyone, but a masked unit's other conditions are among its secrets.
    source: Literal["condition", "posture", "zone", "unseen zone"] = "zone"

    @property
    def is_a_zone(self) -> bool:
        return self.source in {"zone", "unseen zone"}


Influences = tuple[Influence, ...]


def of_kinds(influences: Iterable[Influence], *kinds: str) -> Influences:
    """Keep the influences that have an effect of these kinds, and of each keep only those effects."""
    kept = []
    for each in influences:
        its_kinds = {kind for kind, value in each.effects.__dict__.items() if value}
        if not its_kinds.isdisjoint(kinds):
            kept.append(each if its_kinds.issubset(kinds) else each.but(effects=each.effects.only(kinds)))
    return tuple(kept)


def total(influences: Iterable[Influence], kind: str) -> int:
    """Add up the effects of one kind. For a kind that has no figure, count the influences that have it."""
    return sum(getattr(each.effects, kind) for each in influences)


def summed(*lists: Effects) -> Effects:
    """Add several lists of effects together into one."""
    if len(lists) < 2:
        return lists[0] if lists else NO_EFFECTS
    first, second, *others = lists
    both = {kind: its_own + getattr(second, kind) for kind, its_own in first}
    return summed(first.but(**both), *others)

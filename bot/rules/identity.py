"""What units of both games share."""

from typing import Literal

from bot.rules.model import Count, Exact, Frozen, Positive

Visibility = Literal["open", "masked", "unseen"]
Refresh = Literal["shields", "all", "none"]
Person = int  # a key in the store's `people` table, never a Discord id


class Weapon(Frozen):
    name: str
    damage: str
    skill: int | None = None
    shots: Positive = 1
    recoil: Positive = 1


class Ref(Frozen):
    """A unit as an event names it, with enough to decide later who may read the event."""

    id: Count = 0
    name: str
    visibility: Visibility = "open"
    crew: tuple[Person, ...] = ()


class Incoming(Frozen):
    """An attack that has hit, and waits for the defender's answer."""

    id: Count
    by: Ref
    weapon: str
    damage: str
    hits: Positive
    facing: str
    bypass: bool = False
    wounding: Exact | None = None


class BaseUnit(Ref):
    side: str | None = None
    speed: Exact | None = None
    weapons: tuple[Weapon, ...] = ()
    incoming: tuple[Incoming, ...] = ()

    @property
    def ref(self) -> Ref:
        return Ref(id=self.id, name=self.name, visibility=self.visibility, crew=self.crew)

    def side_struck(self, attack: Incoming) -> str:
        return attack.facing

    def facings_to_suggest(self, *, figures_seen: bool, to_shift: bool) -> tuple[str, ...]:
        return ()

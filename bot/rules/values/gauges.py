"""How a unit is doing, in the one form that every kind of unit can give.

Every event stores two `Condition`s, so these classes are tuples, which are small and quick. New fields go last.
"""

from typing import Literal, NamedTuple

from bot.rules.values.status import Status

Mark = Literal[
    "overcharged", "locked", "dropped", "lowered", "burned out", "reinforced front", "reinforced rear",
    "adapted", "nova spent",
]  # fmt: skip
# Why a recharge would give nothing.
Idle = Literal["recharged", "dropped", "no power", "locked", "overcharge", "burned out", "full"]
GaugeKind = Literal["facing", "personal shield", "generators", "armor", "health", "systems"]

# A gauge is stored by its name alone. Any other name is a facing's.
_KINDS: dict[str, GaugeKind] = {
    "shield": "personal shield", "generators": "generators", "armor": "armor", "systems": "systems",
    "HP": "health", "hull": "health", "fighters": "health",
}  # fmt: skip


class Gauge(NamedTuple):
    """One bar on a card: a facing, a pool, hull or HP. `current` is always what is left."""

    name: str
    current: int
    normal: int
    marks: tuple[Mark, ...] = ()
    in_levels: bool = False
    wait: int = 0

    @property
    def kind(self) -> GaugeKind:
        return _KINDS.get(self.name, "facing")

    @property
    def percent(self) -> int:
        return max(1, 100 * self.current // self.normal) if self.current > 0 else 0

    @property
    def up(self) -> bool:
        return self.current > 0 and "dropped" not in self.marks and "lowered" not in self.marks


class Condition(NamedTuple):
    shields: tuple[Gauge, ...] = ()
    armor: Gauge | None = None
    health: Gauge | None = None
    destroyed: bool = False
    standing_order: bool = False
    status: Status | None = None  # None if it has no shock, condition or owed roll
    systems: Gauge | None = None  # how many of a ship's systems are undamaged
    layers: tuple[Gauge, ...] = ()  # outermost first, under the names that the table gave them

    @property
    def rolls_owed(self) -> int:
        return self.status.rolls_owed if self.status else 0

    @property
    def is_of_a_ship(self) -> bool:
        return self.health is not None and self.health.name == "hull"

    @property
    def is_of_fighters(self) -> bool:
        return self.health is not None and self.health.name == "fighters"

    @property
    def pools(self) -> tuple[Gauge, ...]:
        """List the bars of the shield and of the layers behind it."""
        return *self.shields, *self.layers

    @property
    def gauges(self) -> tuple[Gauge, ...]:
        return (*self.shields, *self.layers, *filter(None, (self.armor, self.health, self.systems)))

"""A combatant is a unit as a tactic sizes it up. Each game says what its units could do to each other.

Harm is counted as a **share** of what the target has left, so 1 is enough to bring it down. A share is worth its
target's **threat**, which is the damage that the target deals in a turn. So a unit weighs hurting a strong enemy
against finishing a weak one, and either against saving itself.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from math import dist
from typing import Any, Generic, NamedTuple, Self, TypeVar

from bot.rules.base_unit import BaseUnit, Weapon
from bot.rules.map.geometry import CLOCK, Point
from bot.rules.secrecy.views import HealthWord, MaskedUnit, ShieldWord
from bot.rules.state.encounter import Header
from bot.rules.values.effects import NO_EFFECTS, Effects, summed
from bot.rules.values.status import COVER

U = TypeVar("U", bound=BaseUnit)

_LINES_REMEMBERED = 4096
LEAST_THREAT = 0.01  # of a unit that is unarmed, so that it is still attacked once no other is left
# How much of a masked unit's gauge is taken to be left, by the word for it.
LEFT: Mapping[ShieldWord | HealthWord, float] = {
    "holding": 0.9, "strained": 0.5, "failing": 0.2, "down": 0,
    "unhurt": 1, "hurt": 0.6, "badly hurt": 0.2, "crippled": 0, "destroyed": 0,
}  # fmt: skip


class Spot(NamedTuple):
    """This is where a unit stands or could stand, with all the effects that it would be under there."""

    at: Point | None
    heading: int = CLOCK
    is_hurried: bool = False
    effects: Effects = NO_EFFECTS


class Shot(NamedTuple):
    """This is one attack that a unit could make, with its odds."""

    weapon: Weapon
    options: Mapping[str, Any]  # the fields of `Attack` that the map does not supply
    chance: float  # that it lands, in spite of any defence
    share: float  # if it does
    to_hit: float = 1
    is_a_blast: bool = False
    suits: str = ""  # the bar that it was picked for, where the kind of damage matters


class Ground:
    """The ground is the map's scale and its zones, as a side knows them. It keeps what is worked out on it."""

    def __init__(self, header: Header) -> None:
        self.zones = header.zones
        self.scale = float(header.scale or 0)
        self.yard = float(header.yard)
        self.rerolls = header.rerolls
        self.is_plotted = header.is_plotted
        self.worked_out: dict[object, Any] = {}
        self._walls = [zone for zone in header.zones if zone.effects.blocks_fire]
        self.is_blocked = lru_cache(maxsize=_LINES_REMEMBERED)(self._is_blocked)
        self._effects_of_zones = lru_cache(maxsize=_LINES_REMEMBERED)(self._effects_of_the_zones)

    def effects_at(self, at: Point | None, own: tuple[Effects, ...]) -> Effects:
        """Add up the effects of the zones at this point and a unit's own."""
        return summed(*own, *self._effects_of_zones(at))

    def _effects_of_the_zones(self, at: Point | None) -> list[Effects]:
        return [zone.effects for zone in self.zones if zone.holds(at)]

    def _is_blocked(self, start: Point | None, end: Point | None) -> bool:
        return bool(self._walls and start and end and any(wall.blocks(start, end) for wall in self._walls))


class Combatant(ABC, Generic[U]):
    """This is the base of each game's combatants. One is made afresh whenever its unit changes."""

    def __init__(self, unit: U, ground: Ground, camp: object) -> None:
        self.unit = unit
        self.ground = ground
        self.camp = camp
        self.at = unit.position.at if unit.position else None
        self.has_fallen = unit.has_fallen
        self.is_a_fighter_group = unit.is_a_fighter_group
        self._conditions = unit.influences() if unit.status.conditions and not self.has_fallen else ()

    @cached_property
    def spot(self) -> Spot:
        unit = self.unit
        own = tuple(each.effects for each in self._conditions)
        heading = unit.position.heading if unit.position else CLOCK
        return Spot(self.at, heading, unit.pace == "hurried", self.ground.effects_at(self.at, own))

    def spot_at(self, at: Point, heading: int, *, is_hurried: bool = False) -> Spot:
        """Give the spot at which a move would end. A unit that moves leaves its cover."""
        own = tuple(each.effects for each in self._conditions if each.name != COVER)
        return Spot(at, heading, is_hurried, self.ground.effects_at(at, own))

    def distance_to(self, other: "Combatant[Any]") -> float:
        """Give the distance on the map, or 0 unless both are on it."""
        return dist(self.at, other.at) if self.at and other.at else 0

    def last_range_to(self, other: "Combatant[Any]") -> Fraction | None:
        """Give the range at which either of the two last attacked the other off the map, if one was given."""
        attacks = ((other.unit.last_attack, self.unit.id), (self.unit.last_attack, other.unit.id))
        return next((last.aim.range for last, target in attacks if last and last.target == target), None)

    @classmethod
    @abstractmethod
    def guess(cls, masked: MaskedUnit, model: U) -> U:
        """Make a unit that fits what is known of a masked one, and is otherwise about as strong as the model."""

    @property
    @abstractmethod
    def threat(self) -> float: ...

    @property
    @abstractmethod
    def is_armed(self) -> bool: ...

    @property
    @abstractmethod
    def is_ready_to_fire(self) -> bool:
        """Say whether it has a weapon that it could still use in this turn."""

    @abstractmethod
    def firepower(self, here: Spot, target: Self, there: Spot) -> float:
        """Give the share of the target that it could take in a whole turn, with the two at these spots."""

    @abstractmethod
    def could_hit(self, target: Self) -> bool:
        """Say whether it has a fair chance of hitting the target, as the two now stand."""

    @abstractmethod
    def shots_at(self, target: Self, *, faces_only_fighters: bool) -> Iterator[Shot]:
        """Yield the attacks that it could still make on the target in this turn."""

    @abstractmethod
    def harm_from(self, damage: str) -> float:
        """Give the share of it that one hit of this damage would take."""

    def share_with(self, weapon: Weapon, target: Self) -> float:
        """Give the share of the target that this weapon is expected to take, if it can be reloaded or starved."""
        return 0

    def splash(self, shot: Shot, target: Self, bystander: Self) -> float:
        """Give the share of a bystander that an attack on the target would take."""
        return 0


AnyCombatant = Combatant[Any]
C = TypeVar("C", bound=AnyCombatant)

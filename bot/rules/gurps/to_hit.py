"""The roll to hit, part by part."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count

from bot.rules.gurps.damage import Damage
from bot.rules.values.effects import Influences
from bot.rules.values.locations import TO_HIT, Called
from bot.rules.values.model import Exact, Frozen, Sparse
from bot.rules.values.refusal import Refusal
from bot.rules.values.success import LEAST_SKILL, Check, chance_of_success, every_roll

_FIRST_BANDS = (2, 3, 5, 7, 10, 15)  # yards
_FIRST_BURSTS = (5, 9, 13, 17)  # shots
_LONG_BURST = 25
HURRIED_SHOT = -2  # for an attack after more than a step
HURRIED_BLOW = -4
BEST_HURRIED_BLOW = 9
_NEED_A_POINT = {"eye", "vitals"}
_BESIDE_THE_TORSO = {"skull", "eye", "face", "neck", "vitals", "groin"}


def range_bands() -> Iterator[int]:
    """Yield the far edge of each range band. The first is at 0 to hit, and each later one is 1 worse."""
    return (edge * 10**tenfolds for tenfolds in count() for edge in _FIRST_BANDS)


def for_range(yards: Fraction | int) -> int:
    return -next(band for band, edge in enumerate(range_bands()) if yards <= edge)


def for_shots(shots: int) -> int:
    """The rapid-fire bonus for this many shots. Past the first four steps, each doubling adds one."""
    return sum(shots >= least for least in _FIRST_BURSTS) + (shots // _LONG_BURST).bit_length()


def can_be_aimed(damage: Damage, location: Called | None) -> bool:
    """Whether an attack can be aimed there. Linked damage follows its first part."""
    return location not in _NEED_A_POINT or damage.family in {"imp", "pi"} or damage.is_a_beam


def must_suit_its_aim(damage: Damage) -> None:
    if not can_be_aimed(damage, damage.location):
        raise Refusal("cannot_be_aimed_there", location=damage.location, damage=str(damage._replace(location=None)))


def is_a_near_miss(check: Check, location: Called | None) -> bool:
    """Whether the roll misses this location so narrowly that it hits the torso."""
    return location in _BESIDE_THE_TORSO and check.fails_by_one


def hits_scored(check: Check, location: Called | None, shots: int, recoil: int) -> int:
    return 1 if is_a_near_miss(check, location) else check.hits(shots, recoil)


class ToHit(Frozen):
    skill: int
    modifier: int = 0
    yards: Exact | None = None
    size: int | None = 0  # None where the reader may not see the target's
    aim: int | None = None  # the weapon's accuracy, if it was aimed
    rapid_fire: int = 0
    location: Called | None = None
    shock: int = 0
    total_rolled: int | None = None  # in a view, where the check would give the size away
    dice_rolled: Sparse[tuple[int, ...]] = ()  # likewise, unless they were entered
    moving: Sparse[int] = 0
    at_most: Sparse[int | None] = None  # the highest that the level can be
    influences: Sparse[Influences] = ()  # each has `to_hit` if it is on the attacker, or else `to_be_hit`

    @property
    def parts(self) -> dict[str, int]:
        """The modifiers that counted or were asked for, by name."""
        parts = {
            "range": None if self.yards is None else for_range(self.yards),
            "size": self.size or None,
            "aim": self.aim,
            "rapid fire": self.rapid_fire or None,
            str(self.location): TO_HIT.get(self.location),
            "moving": self.moving or None,
            "shock": -self.shock or None,
            "modifier": self.modifier or None,
        }
        return {name: part for name, part in parts.items() if part is not None}

    @property
    def effects(self) -> list[tuple[str, int]]:
        """List each condition or zone that counted, with what it added. One that is at both ends is told apart."""
        own = [(each.name, each.effects.to_hit) for each in self.influences if each.effects.to_hit]
        targets = ((each.name, each.effects.to_be_hit) for each in self.influences if each.effects.to_be_hit)
        return [*own, *((f"target in {name}" if name in dict(own) else name, adds) for name, adds in targets)]

    @property
    def unlimited_level(self) -> int:
        return self.skill + sum(self.parts.values()) + sum(adds for _, adds in self.effects)

    @property
    def level(self) -> int:
        return min(self.unlimited_level, self.at_most) if self.at_most else self.unlimited_level

    def in_a_hurry(self, *, is_melee: bool) -> "ToHit":
        """Give the roll as it is for a unit that has moved more than a step."""
        return self.but(moving=HURRIED_BLOW, at_most=BEST_HURRIED_BLOW) if is_melee else self.but(moving=HURRIED_SHOT)

    def as_an_outsider_knows_it(self) -> "ToHit":
        """Give the roll without the figures of a masked target, which are its size and its conditions' effects."""
        known = (each for each in self.influences if each.source != "condition" or each.effects.to_hit)
        return self.but(size=None, influences=tuple(known))

    @property
    def chance_of_a_near_miss(self) -> float:
        rolls = every_roll(self.level) if self.location in _BESIDE_THE_TORSO else ()
        return sum(chance for check, chance in rolls if is_a_near_miss(check, self.location))

    @property
    def chance(self) -> float:
        """Give the chance that the attack scores a hit, which a near miss does too."""
        return chance_of_success(self.level) + self.chance_of_a_near_miss

    def must_have_a_chance(self) -> None:
        """Refuse a skill that is too low to roll. The refusal leaves out the target's size, which may be secret."""
        if self.level < LEAST_SKILL:
            known = [f"{name} {part:+}" for name, part in (*self.but(size=None).parts.items(), *self.effects)]
            raise Refusal("no_chance", parts=[f"skill {self.skill}", *known])

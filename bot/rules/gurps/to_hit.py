"""The roll to hit, part by part."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count

from bot.rules.gurps.damage import Damage
from bot.rules.values.locations import TO_HIT, Called
from bot.rules.values.model import Exact, Frozen, Sparse
from bot.rules.values.refusal import Refusal
from bot.rules.values.success import LEAST_SKILL, Check, every_roll

_FIRST_BANDS = (2, 3, 5, 7, 10, 15)  # yards
_FIRST_BURSTS = (5, 9, 13, 17)  # shots
_LONG_BURST = 25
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

    @property
    def parts(self) -> dict[str, int]:
        """The modifiers that counted or were asked for, by name."""
        parts = {
            "range": None if self.yards is None else for_range(self.yards),
            "size": self.size or None,
            "aim": self.aim,
            "rapid fire": self.rapid_fire or None,
            str(self.location): TO_HIT.get(self.location),
            "shock": -self.shock or None,
            "modifier": self.modifier or None,
        }
        return {name: part for name, part in parts.items() if part is not None}

    @property
    def level(self) -> int:
        return self.skill + sum(self.parts.values())

    @property
    def chance_of_a_near_miss(self) -> float:
        rolls = every_roll(self.level) if self.location in _BESIDE_THE_TORSO else ()
        return sum(chance for check, chance in rolls if is_a_near_miss(check, self.location))

    def must_have_a_chance(self) -> None:
        """Refuse a skill that is too low to roll. The refusal leaves out the target's size, which may be secret."""
        if self.level < LEAST_SKILL:
            known = [f"{name} {part:+}" for name, part in self.parts.items() if name != "size"]
            raise Refusal("no_chance", parts=[f"skill {self.skill}", *known])

"""What an explosion and its fragments do at a distance, in yards."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from bot.rules.gurps.damage import Damage
from bot.rules.gurps.damage_notation import read_stored_damage
from bot.rules.gurps.to_hit import for_range
from bot.rules.values.refusal import Refusal
from bot.rules.values.success import LEAST_SKILL, Check

_WEAKER_A_YARD = 3
_YARDS_A_DIE = 5
_FRAGMENTS_SKILL = 15
_MARGIN_A_HIT = 3
_MOST_FRAGMENTS = 10  # that hit one unit, however large


class Explosion(NamedTuple):
    blast: tuple[Damage, ...]  # the linked parts of the damage, without the fragments
    fragments: Damage | None

    @property
    def fragments_fly(self) -> int:
        return _YARDS_A_DIE * self.fragments.dice if self.fragments else 0

    @property
    def reach(self) -> Fraction:
        """The farthest that its best roll or its fragments could do any harm."""
        best = max(part.most for part in self.blast if part.explosive)
        return max(Fraction(best, _WEAKER_A_YARD), Fraction(self.fragments_fly))

    def fragments_skill(self, distance: Fraction, size: int) -> int | None:
        """The fragments' skill, or None if they do not roll: at 0 yards they hit once, and too far off they miss."""
        skill = _FRAGMENTS_SKILL + for_range(distance) + size
        return skill if 0 < distance <= self.fragments_fly and skill >= LEAST_SKILL else None


def fragments_in(damage: Damage) -> str | None:
    """The fragments as they are written in the damage, such as `[2d]`, if it has any."""
    words = (word for part in damage.parts for word in part.not_applied)
    return next((word for word in words if word.startswith("[") and _is_damage(word)), None)


def _is_damage(word: str) -> bool:
    try:
        return not read_stored_damage(word).linked
    except Refusal:
        return False


def explodes(damage: Damage) -> bool:
    return any(part.explosive for part in damage.parts)


def explosion_of(damage: Damage) -> Explosion:
    if not explodes(damage):
        raise Refusal("not_explosive", typed=str(damage))
    written = fragments_in(damage)
    blast = (
        part._replace(not_applied=tuple(word for word in part.not_applied if word != written)) for part in damage.parts
    )
    return Explosion(tuple(blast), read_stored_damage(written) if written else None)


def weakening(distance: Fraction) -> Fraction:
    """The divisor of a damage roll at this distance. Standing very near is never worse than a direct hit."""
    return max(Fraction(1), _WEAKER_A_YARD * distance)


def felt_at(distance: Fraction, damage: Damage, points: int) -> int:
    """The points that reach this distance. Linked damage that is not explosive counts only in a direct hit."""
    return floor(points / weakening(distance)) if damage.explosive or not distance else 0


def kind_at(distance: Fraction, damage: Damage) -> Damage:
    return damage._replace(divisor=Fraction(1), location=None) if distance else damage


def fragment_hits(check: Check) -> int:
    return min(_MOST_FRAGMENTS, 1 + max(0, check.margin) // _MARGIN_A_HIT) if check.success else 0

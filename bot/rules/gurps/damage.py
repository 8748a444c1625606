"""What a GURPS attack does, once its notation has been read."""

import re
from fractions import Fraction
from math import floor
from typing import Literal, NamedTuple

from bot.rules.values.locations import Called
from bot.rules.values.model import decimal
from bot.rules.values.names import folded

DamageType = Literal["cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox", "fat"]
Harmless = Literal["kb", "nw", "ctrl"]  # knockback only, no wounding, and control points: none of them injures
Divisor = Fraction | Literal["∞"]
WORD = re.compile(r"[^\W\d_](?:['-]?[^\W\d_])*")


class Damage(NamedTuple):
    dice: int = 0
    add: int = 0
    multiplier: int | Fraction = 1
    divisor: Divisor = Fraction(1)
    type: DamageType | None = None
    explosive: bool = False
    radiation: bool = False
    surge: bool = False
    not_applied: tuple[str, ...] = ()  # trailing text, whose words count only where a weakness names them
    harmless: Harmless | None = None
    location: Called | None = None
    linked: "tuple[Damage, ...]" = ()  # each is a hit of its own, after this one

    @property
    def parts(self) -> "tuple[Damage, ...]":
        return (self._replace(linked=()), *self.linked) if self.linked else (self,)

    @property
    def all_dice(self) -> int:
        return sum(part.dice for part in self.parts)

    @property
    def formula(self) -> str:
        """The dice, add and multiplier as text, such as 6d×5. It is the same however the damage was worded."""
        return f"{self.dice}d{self.arithmetic}"

    def total(self, pips: int) -> int:
        """The damage when the dice add up to `pips`."""
        least = 1 if self.dice and self.type not in {"cr", None} else 0
        return max(least, floor((pips + self.add) * self.multiplier))

    @property
    def least(self) -> int:
        return self.total(self.dice)

    @property
    def most(self) -> int:
        return self.total(6 * self.dice)

    @property
    def average(self) -> int:
        """The average damage, rounded half up as the video-game article does."""
        return max(self.least, min(self.most, ((7 * self.dice + 2 * self.add) * self.multiplier + 1) // 2))

    def flat(self, points: int) -> "Damage":
        return self._replace(dice=0, add=points, multiplier=1)

    def against(self, dr: int) -> int:
        """What is left of a DR after the armor divisor."""
        divisor = self.divisor
        return 0 if isinstance(divisor, str) else dr * divisor.denominator // divisor.numerator

    @property
    def family(self) -> str | None:
        """The type, with the four sizes of piercing as one."""
        return self.type.rstrip("+-") if self.type else None

    @property
    def _modifiers(self) -> tuple[str, ...]:
        modifiers = {"ex": self.explosive, "rad": self.radiation, "sur": self.surge}
        return tuple(word for word, applies in modifiers.items() if applies)

    @property
    def words(self) -> tuple[str, ...]:
        """List the words besides its type that a weakness could name, each once."""
        trailing = filter(WORD.fullmatch, map(folded, self.not_applied))
        return tuple(dict.fromkeys((*trailing, *self._modifiers, *filter(None, [self.harmless]))))

    @property
    def kind(self) -> str:
        """Name what an adaptive pool adapts to: the type, or for damage that has none, its first word."""
        return self.family or next(iter(self.words), "untyped")

    @property
    def is_a_beam(self) -> bool:
        """Whether it is a tight beam, as all burning is taken to be unless it explodes."""
        return self.type == "burn" and not self.explosive

    @property
    def arithmetic(self) -> str:
        """The text that follows the dice, such as +2×5."""
        add = f"{self.add:+}" if self.add and self.dice else ""
        return add + (f"×{decimal(self.multiplier)}" if self.multiplier != 1 else "")

    def __str__(self) -> str:
        amount = (f"{self.dice}d" if self.dice else str(self.add)) + self.arithmetic
        if self.divisor != 1:
            amount += f"({'∞' if self.divisor == '∞' else decimal(self.divisor)})"
        words = (self.type, *self._modifiers, self.harmless, self.location, *self.not_applied)
        first = " ".join(filter(None, (amount, *words)))
        return " linked ".join([first, *map(str, self.linked)])

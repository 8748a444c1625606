"""How far a weapon carries, in yards."""

import re
from fractions import Fraction
from typing import Self

from pydantic import model_validator

from bot.rules.values.figures import read_yards
from bot.rules.values.model import Exact, Frozen, decimal, require
from bot.rules.values.names import folded
from bot.rules.values.refusal import Refusal


class Reach(Frozen):
    half: Exact | None = None  # from here on, damage is halved
    most: Exact

    @model_validator(mode="after")
    def _half_comes_first(self) -> Self:
        require((self.half or 0) <= self.most, "half must not pass most")
        return self

    def halves(self, yards: Fraction) -> bool:
        return self.half is not None and yards >= self.half

    def __str__(self) -> str:
        return "/".join(decimal(figure) for figure in (self.half, self.most) if figure is not None)


def read_reach(typed: str) -> Reach:
    """Read a half-damage range and a maximum range, as in `150/1900`, or the maximum alone."""
    figures = [read_yards(part) for part in re.sub(r"^-\s*/", "", folded(typed[:100])).split("/")]
    *half, most = (figure or 0 for figure in figures)
    could_be_a_pair = not half and "," in typed  # such as a melee weapon's reach of 1,2
    if could_be_a_pair or len(half) > 1 or not all(figures) or max(half, default=0) > most:
        raise Refusal("bad_reach", typed=typed)
    return Reach(half=figures[0] if half else None, most=Fraction(most))

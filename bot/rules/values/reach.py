"""How far a weapon carries, in yards."""

import re
from fractions import Fraction
from typing import Self

from pydantic import model_validator

from bot.rules.values.figures import measure_of, read_yards
from bot.rules.values.model import Exact, Frozen, decimal, require
from bot.rules.values.names import folded
from bot.rules.values.refusal import Refusal

_HALF_LABEL = re.compile(r"^(?:range:? ?)?(?:(?:(?:1/2|½) ?d(?:amage)?|half(?: damage)?)[ :]*)?")
_MAX_LABEL = re.compile(r"[ ,;/]*max(?:imum)?(?: ?range)?[ .:]*")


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


def figures_of_a_reach(text: str) -> tuple[Fraction | None, Fraction] | None:
    """The yards for half damage and the most, from the likes of `150/1900 m`, `max 100` or `1/2D 5, Max 10`."""
    bare = _HALF_LABEL.sub("", folded(text[:100]))
    *halves, last = _MAX_LABEL.sub("/", bare).split("/")
    most = read_yards(last)
    if not most or len(halves) > 1:
        return None
    if not halves or halves[0].strip() in {"", "-"}:
        return None, most
    half = read_yards(halves[0], measure_of(last))
    return None if half is None else (half, most)


def read_reach(typed: str) -> Reach:
    """Read a half-damage range and a maximum range, as in `150/1900`, or the maximum alone."""
    half, most = figures_of_a_reach(typed) or (None, None)
    could_be_a_pair = half is None and re.match(r"\s*\d+,", typed)  # such as a melee weapon's reach of 1,2
    if could_be_a_pair or most is None or (half is not None and not 0 < half <= most):
        raise Refusal("bad_reach", typed=typed)
    return Reach(half=half, most=most)

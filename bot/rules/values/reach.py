"""A reach is how far a weapon carries, in yards. It also says whether the weapon is for melee."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import Self

from pydantic import model_validator

from bot.rules.values.figures import measure_of, read_yards
from bot.rules.values.model import Exact, Frozen, Sparse, decimal, require
from bot.rules.values.names import folded
from bot.rules.values.refusal import Refusal

_HALF_LABEL = re.compile(r"^(?:range:? ?)?(?:(?:(?:1/2|½) ?d(?:amage)?|half(?: damage)?)[ :]*)?")
_MAX_LABEL = re.compile(r"[ ,;/]*max(?:imum)?(?: ?range)?[ .:]*")
_IN_MELEE = r"(?:c(?:lose)?|\d\d?)\*?"
_MELEE = re.compile(
    rf"(?P<said>melee:? ?)?(?:reach:? ?)?(?P<reaches>{_IN_MELEE}(?:(?: ?[-,] ?|(?<=c)/| or ){_IN_MELEE})*)"
)
_PLAINLY_MELEE = 3  # yards. A lone figure above this is a range, unless the word melee comes first
_LONGEST_MELEE_REACH = 12


class Reach(Frozen):
    half: Exact | None = None  # from here on, damage is halved
    most: Exact
    melee: Sparse[str] = ""  # a melee weapon's reaches as they are written, such as `C,1`

    @model_validator(mode="after")
    def _half_comes_first(self) -> Self:
        require((self.half or 0) <= self.most, "half must not pass most")
        if self.melee:
            farthest = re.fullmatch(r"(?:(?:C|\d\d?)[-,])*(?:C|(\d\d?))", self.melee)
            require(bool(farthest and self.most == int(farthest[1] or 1)), "melee must be reaches that end at most")
        return self

    def halves(self, yards: Fraction) -> bool:
        return self.half is not None and yards >= self.half

    def __str__(self) -> str:
        """Write the reach so that it reads back the same, which can take the word `melee` or `max` before it."""
        if self.melee:
            return self.melee if melee_reach(self.melee) else f"melee {self.melee}"
        figures = "/".join(decimal(figure) for figure in (self.half, self.most) if figure is not None)
        return f"max {figures}" if melee_reach(figures) else figures


def melee_reach(text: str) -> Reach | None:
    """Read a melee weapon's reach, such as `C`, `1`, `C,1` or `1-3*`. Give None for any other text.

    Close combat counts as a yard, since that is where a move towards a unit stops.
    """
    found = _MELEE.fullmatch(re.sub(r" ?(?:yards?|yds?)?\.?$", "", folded(text[:100])))
    if not found:
        return None
    reaches = re.findall(r"c|\d+", found["reaches"])
    yards = [0 if each == "c" else int(each) for each in reaches]
    is_a_span = "-" in found["reaches"]
    is_in_order = all(far > near if is_a_span else far == near + 1 for near, far in pairwise(yards))
    longest = _LONGEST_MELEE_REACH if found["said"] or len(yards) > 1 else _PLAINLY_MELEE
    if not is_in_order or yards[-1] > longest or "0" in reaches:
        return None
    return Reach(most=Fraction(max(1, yards[-1])), melee=("-" if is_a_span else ",").join(reaches).upper())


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
    """Read a half-damage range and a maximum range, as in `150/1900`, or the maximum alone, or a melee reach."""
    if melee := melee_reach(typed):
        return melee
    half, most = figures_of_a_reach(typed) or (None, None)
    could_be_a_pair = half is None and re.match(r"\s*\d+,", typed)  # such as 1,5, which may or may not be a decimal
    if could_be_a_pair or most is None or (half is not None and not 0 < half <= most):
        raise Refusal("bad_reach", typed=typed)
    return Reach(half=half, most=most)

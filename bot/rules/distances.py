"""A list of targets with their distances from an explosion: `Grunt 1@0, Grunt*@4`."""

import re
from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from bot.rules import limits
from bot.rules.lists import Listed, find_several
from bot.rules.parsing import folded, read_yards, tidy
from bot.rules.refusal import Refusal

_PLAIN = str.maketrans("\N{FULLWIDTH COMMERCIAL AT}\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}", "@,,")
# A comma ends a distance, unless it is inside the number, as in 1,5.
_DISTANCE = re.compile(r"@([^@,]*(?:,\d+\s*(?:y[a-z]*)?\s*(?=,|$))?),?")


class Placed(NamedTuple):
    listed: Listed
    distance: Fraction


def may_have_distances(typed: str) -> bool:
    return "@" in typed or "\N{FULLWIDTH COMMERCIAL AT}" in typed


def has_distances(typed: str, names: Collection[str]) -> bool:
    """A unit may have an @ in its name."""
    if not may_have_distances(typed):
        return False
    try:
        find_several(typed, names, "unit")
    except Refusal:
        return True
    return False


def centre_of(typed: str) -> str | None:
    """The name in `Grunt 1@`, which leaves the distances to the map."""
    name, _, after = typed.translate(_PLAIN).partition("@")
    return None if tidy(after) else name


def find_placed(typed: str, names: Collection[str]) -> list[Placed]:
    typed = typed.translate(_PLAIN)
    limits.LIST.check(typed.count(","))
    placed, start = dict[str, Placed](), 0
    for mark in _DISTANCE.finditer(typed):
        who, distance = typed[start : mark.start()], read_yards(mark[1])
        if distance is None and any(folded(name).startswith(folded(f"{who}@")) for name in names):
            continue
        if distance is None:
            raise Refusal("bad_distance", typed=mark[1])
        for listed in _one_name_or_pattern(who, names):
            _place(placed, Placed(listed, distance))
        start = mark.end()
    if tidy(typed[start:]).strip(","):
        raise Refusal("distance_missing", name=typed[start:])
    return list(placed.values())


def _one_name_or_pattern(who: str, names: Collection[str]) -> list[Listed]:
    found = find_several(who, names, "unit")
    if len(found) > 1 and "," in who.strip(" ,"):
        raise Refusal("distance_missing", name=found[0].name)
    return found


def _place(placed: dict[str, Placed], new: Placed) -> None:
    """A star takes in only those that have no distance of their own."""
    old = placed.get(new.listed.name)
    if old and old.listed.by_pattern == new.listed.by_pattern:
        raise Refusal("listed_twice", name=new.listed.name)
    if not (old and new.listed.by_pattern):
        placed[new.listed.name] = new


def split_at_last_distance(typed: str) -> tuple[str, str]:
    """For autocomplete: what is settled, and the name that is being typed after it."""
    end = max((mark.end() for mark in _DISTANCE.finditer(typed.translate(_PLAIN))), default=0)
    return typed[:end], typed[end:].strip()

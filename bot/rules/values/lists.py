"""Several names in one option: `Tom, Grunt*`, or with distances from an explosion, `Tom@0, Grunt*@4`."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.rules.values import limits
from bot.rules.values.figures import read_yards
from bot.rules.values.names import begins, find, folded, spelling, suggest, tidy
from bot.rules.values.refusal import Refusal

_COMMA = re.compile("[,\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}]")
_STARS = ("*", "\N{FULLWIDTH ASTERISK}")
_LIST_MARKS = re.compile(f"{_COMMA.pattern}|[{''.join(_STARS)}]")


class Listed(NamedTuple):
    name: str
    by_pattern: bool = False


def _find_unless_a_list(typed: str, names: Collection[str], what: str) -> str | None:
    """Find the one name that was typed, or give None if it is a list. A name wins even if it has a comma or star."""
    try:
        return find(typed, names, what)
    except Refusal as refusal:
        if refusal.reason != "unknown_name" or not _LIST_MARKS.search(typed):
            raise
    return None


def find_one(typed: str, names: Collection[str], what: str) -> str:
    if name := _find_unless_a_list(typed, names, what):
        return name
    raise Refusal("one_only", what=what, typed=typed)


def find_several(typed: str, names: Collection[str], what: str) -> list[Listed]:
    if one := _find_unless_a_list(typed, names, what):
        return [Listed(one)]
    found = [each for item in _items(typed, names) for each in _matching(item, names, what)]
    if not found:
        raise Refusal("empty_name")
    name, times = Counter(each.name for each in found).most_common(1)[0]
    if times > 1:
        raise Refusal("listed_twice", name=name)
    return found


def _items(typed: str, names: Collection[str]) -> list[str]:
    """Split the text at its commas, except that a name with commas of its own stays whole."""
    pieces = _COMMA.split(typed)
    limits.LIST.check(len(pieces) - 1)
    whole = {spelling(name) for name in names if "," in spelling(name)}
    longest = max((name.count(",") + 1 for name in whole), default=1)
    items = []
    while pieces:
        size = next((size for size in range(longest, 1, -1) if spelling(",".join(pieces[:size])) in whole), 1)
        items.append(",".join(pieces[:size]).strip())
        del pieces[:size]
    return [item for item in items if tidy(item)]


def _matching(item: str, names: Collection[str], what: str) -> list[Listed]:
    if not tidy(item).endswith(_STARS) or folded(item) in map(folded, names):
        return [Listed(find(item, names, what))]
    stem = tidy(item)[:-1]
    matches = [Listed(name, by_pattern=True) for name in names if begins(stem, name)]
    if not matches:
        raise Refusal("no_match", what=what, typed=stem)
    return matches


def suggest_for_a_list(typed: str, names: Sequence[str]) -> list[str]:
    """Suggest completions of a typed list: each is the whole text with its last name completed."""
    whole = suggest(typed, names)
    if whole or not _LIST_MARKS.search(typed):
        return whole
    items = _items(typed, names)
    *earlier, last = [*items, ""] if _COMMA.fullmatch(tidy(typed)[-1:]) else items
    taken = {each.name for item in earlier for each in _matching(item, names, "unit")}
    left = [name for name in names if name not in taken]
    is_a_pattern = tidy(last).endswith(_STARS) and any(begins(tidy(last)[:-1], name) for name in left)
    return [", ".join([*earlier, ending]) for ending in ([last] if is_a_pattern else suggest(last, left))]


_PLAIN = str.maketrans("\N{FULLWIDTH COMMERCIAL AT}\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}", "@,,")
# A comma ends a distance, unless it is inside the number, as in 1,5.
_DISTANCE = re.compile(r"@([^@,]*(?:,\d+\s*(?:y[a-z]*)?\s*(?=,|$))?),?")


class Placed(NamedTuple):
    listed: Listed
    distance: Fraction


def may_have_distances(typed: str) -> bool:
    return "@" in typed or "\N{FULLWIDTH COMMERCIAL AT}" in typed


def has_distances(typed: str, names: Collection[str]) -> bool:
    """Whether the text gives distances with @. It does not if the @ is only part of a unit's name."""
    if not may_have_distances(typed):
        return False
    try:
        find_several(typed, names, "unit")
    except Refusal:
        return True
    return False


def centre_of(typed: str) -> str | None:
    """The name before a bare @, as in `Grunt 1@`, which leaves the distances to the map. Otherwise None."""
    name, _, after = typed.translate(_PLAIN).partition("@")
    return None if tidy(after) else name


def find_placed(typed: str, names: Collection[str]) -> list[Placed]:
    typed = typed.translate(_PLAIN)
    limits.LIST.check(typed.count(","))
    placed: dict[str, Placed] = {}
    start = 0
    for mark in _DISTANCE.finditer(typed):
        who = typed[start : mark.start()]
        distance = read_yards(mark[1])
        if distance is None and any(folded(name).startswith(folded(f"{who}@")) for name in names):
            continue
        if distance is None:
            raise Refusal("bad_distance", typed=mark[1])
        found = find_several(who, names, "unit")
        if len(found) > 1 and "," in who.strip(" ,"):
            raise Refusal("distance_missing", name=found[0].name)
        for listed in found:
            _record_distance(placed, Placed(listed, distance))
        start = mark.end()
    if tidy(typed[start:]).strip(","):
        raise Refusal("distance_missing", name=typed[start:])
    return list(placed.values())


def _record_distance(placed: dict[str, Placed], new: Placed) -> None:
    """Record a unit's distance. A distance given to it by name wins over one given to a pattern with a star."""
    old = placed.get(new.listed.name)
    if old and old.listed.by_pattern == new.listed.by_pattern:
        raise Refusal("listed_twice", name=new.listed.name)
    if not (old and new.listed.by_pattern):
        placed[new.listed.name] = new


def split_at_last_distance(typed: str) -> tuple[str, str]:
    """Split the text, for autocomplete, into the finished entries and the name that is being typed after them."""
    end = max((mark.end() for mark in _DISTANCE.finditer(typed.translate(_PLAIN))), default=0)
    return typed[:end], typed[end:].strip()

"""Several names in one option: `Tom, Grunt*`, `Grunt 1-3 and Tom`, or for a blast, `Tom@0, Grunt*@4`."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.rules.values import limits
from bot.rules.values.figures import read_yards
from bot.rules.values.names import (
    begins,
    find,
    fitting,
    folded,
    named_in_full,
    number_of,
    suggest,
    tidy,
    unpunctuated,
    without_number,
)
from bot.rules.values.refusal import Refusal

_STARS = ("*", "\N{FULLWIDTH ASTERISK}")
_PLAIN = str.maketrans(
    "\N{FULLWIDTH COMMERCIAL AT}\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}\N{FULLWIDTH SEMICOLON}", "@,,;"
)
_BETWEEN = r"[,;&]|(?<=[\s,])(?i:and|\+)(?=\s)"
_SEPARATOR = re.compile(f"({_BETWEEN})")
# One or more of a numbered series, as in `Grunts 1`, `Grunt 1-3` or `Grunt 1 to Grunt 3`. After another, `2` will do.
_OF_A_SERIES = re.compile(
    r"(?P<stem>.*?) ?#?(?<!\d)(?P<first>\d{1,9})"
    r"(?: ?(?:-|\.\.+|to|through|thru) ?(?:(?P=stem) ?)?#?(?P<last>\d{1,9}))?"
)


class Listed(NamedTuple):
    name: str
    by_pattern: bool = False  # a star or a range of numbers matched it


def _of_a_series(item: str) -> re.Match[str] | None:
    return _OF_A_SERIES.fullmatch(folded(unpunctuated(item[:200])))


def _stem_before_a_star(item: str) -> str | None:
    bare = unpunctuated(item)
    return bare[:-1] if bare.endswith(_STARS) else None


def _is_a_pattern(item: str) -> bool:
    series = _of_a_series(item)
    return _stem_before_a_star(item) is not None or bool(series and series["last"])


def find_one(typed: str, names: Collection[str], what: str) -> str:
    """Find the one name that was typed, and refuse a list as such."""
    if len(_items(typed, names)) > 1 or (names and _is_a_pattern(typed) and not fitting(typed, names)):
        raise Refusal("one_only", what=what, typed=typed)
    return find(typed, names, what)


def split_list(typed: str) -> list[str]:
    """The items of a list in which none has a comma of its own."""
    return _items(typed, ())


def find_several(typed: str, names: Collection[str], what: str) -> list[Listed]:
    found = _all_matching(_items(typed, names), names, what)
    if not found:
        raise Refusal("empty_name")
    name, times = Counter(each.name for each in found).most_common(1)[0]
    if times > 1:
        raise Refusal("listed_twice", name=name)
    return found


def _items(typed: str, names: Collection[str]) -> list[str]:
    """Split the text at each comma, semicolon or `and`, except that a name with one of its own stays whole."""
    if named_in_full(typed, names):
        return [typed]
    pieces = _SEPARATOR.split(tidy(typed).translate(_PLAIN))  # every second piece is a separator
    limits.LIST.check(len(pieces) // 2)
    plain = (name.translate(_PLAIN) for name in names)
    compound = [name for name in plain if _SEPARATOR.search(name)]
    longest = max((len(_SEPARATOR.split(name)) for name in compound), default=1)
    items = []
    while pieces:
        size = 1
        for longer in range(3, min(longest, len(pieces)) + 1, 2):
            if not any(begins(unpunctuated("".join(pieces[: longer - 2])), name) for name in compound):
                break
            if _is_one_name(pieces[:longer], compound, names):
                size = longer
        items.append("".join(pieces[:size]).strip())
        del pieces[: size + 1]
    return list(filter(None, items))


def _is_one_name(pieces: Sequence[str], compound: Collection[str], names: Collection[str]) -> bool:
    """Whether the pieces are one of the `compound` names, or the start of one and not whole names themselves."""
    text = "".join(pieces)
    if named_in_full(text, compound):
        return True
    series = _of_a_series(text)
    start = _stem_before_a_star(text) or (series and series["stem"]) or text
    is_a_start = bool(tidy(pieces[-1]) and fitting(start, compound))
    return is_a_start and not all(named_in_full(piece, names) for piece in pieces[::2])


def _all_matching(items: Sequence[str], names: Collection[str], what: str) -> list[Listed]:
    found: list[Listed] = []
    for item in items:
        found += _matching(item, names, what, found[-1].name if found else "")
    return found


def _matching(item: str, names: Collection[str], what: str, previous: str) -> list[Listed]:
    """The names that one item stands for. A bare number is of the same series as the `previous` name."""
    if named_in_full(item, names):
        return [Listed(find(item, names, what))]
    if (stem := _stem_before_a_star(item)) is not None:
        if matches := [Listed(name, by_pattern=True) for name in names if begins(stem, name)]:
            return matches
        raise Refusal("no_match", what=what, typed=stem)
    return _by_number(item, names, what, previous) or [Listed(find(item, names, what))]


def _by_number(item: str, names: Collection[str], what: str, previous: str) -> list[Listed]:
    """The members of a series that the item names, if it does. A range may have gaps, but both its ends must exist."""
    series = _of_a_series(item)
    if series is None or (series["stem"] and fitting(item, names)):
        return []
    members = _members(series["stem"] or without_number(previous), names)
    if not members:
        return []
    first, last = int(series["first"]), int(series["last"] or series["first"])
    for end in (first, last):
        if end not in members:
            nearest = [members[number] for number in sorted(members, key=lambda number: abs(number - end))[:6]]
            raise Refusal("unknown_name", what=what, typed=f"{without_number(nearest[0])} {end}", names=nearest)
    numbers = sorted(
        (number for number in members if min(first, last) <= number <= max(first, last)), reverse=last < first
    )
    return [Listed(members[number], by_pattern=first != last) for number in numbers]


def _members(stem: str, names: Collection[str]) -> dict[int, str]:
    """The names that are the stem and a number, by number. The stem may be a plural."""
    series: dict[str, dict[int, str]] = {}
    for name in names:
        if (number := number_of(name)) is not None:
            series.setdefault(without_number(name), {})[number] = name
    for singular in (stem, stem.removesuffix("s"), stem.removesuffix("es")):
        if len(stems := named_in_full(singular, series)) == 1:
            return series[stems[0]]
    return {}


def suggest_for_a_list(typed: str, names: Sequence[str]) -> list[str]:
    """Suggest completions of a typed list: each is the whole text with its last name completed."""
    if whole := suggest(typed, names):
        return whole
    items = _items(typed, names)
    is_unfinished = not items or _SEPARATOR.fullmatch(tidy(typed).translate(_PLAIN)[-1:])
    *earlier, last = [*items, ""] if is_unfinished else items
    taken = [each.name for each in _all_matching(earlier, names, "unit")]
    left = [name for name in names if name not in taken]
    stem = _stem_before_a_star(last)
    is_complete = stem is not None and any(begins(stem, name) for name in left)
    is_complete = is_complete or bool(_by_number(last, names, "unit", taken[-1] if taken else ""))
    return [", ".join([*earlier, ending]) for ending in ([last] if is_complete else suggest(last, left))]


# A separator ends a distance, unless it is a comma inside the number, as in 1,5.
_DISTANCE = re.compile(
    rf"@((?:(?!{_BETWEEN})[^@])*(?:,\d+\s*[a-z]*\s*(?={_BETWEEN}|\.?$))?)(?:(?:{_BETWEEN})(?:\s*(?i:and)(?=\s))?)?"
)
# Before a distance, `Tom and Sue` and `Grunt 1, 2` share it. In `Tom, Sue`, Tom's may have been forgotten.
_NEW_ENTRY = re.compile(r"[,;](?!\s*(?:(?i:and)\s|&)?\s*#?\d)")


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
    return None if unpunctuated(after) else name


def find_placed(typed: str, names: Collection[str]) -> list[Placed]:
    typed = typed.translate(_PLAIN)
    limits.LIST.check(typed.count(","))
    placed: dict[str, Placed] = {}
    start = 0
    for mark in _DISTANCE.finditer(typed):
        who = typed[start : mark.start()]
        distance = read_yards(mark[1].rstrip(" .!"))
        if distance is None and any(folded(name).startswith(folded(f"{who}@")) for name in names):
            continue
        if distance is None:
            raise Refusal("bad_distance", typed=mark[1])
        found = find_several(who, names, "unit")
        if len(found) > 1 and _NEW_ENTRY.search(who.strip(" ,;")):
            raise Refusal("distance_missing", name=found[0].name)
        for listed in found:
            _record_distance(placed, Placed(listed, distance))
        start = mark.end()
    if unpunctuated(typed[start:]):
        raise Refusal("distance_missing", name=typed[start:])
    return list(placed.values())


def _record_distance(placed: dict[str, Placed], new: Placed) -> None:
    """Record a unit's distance. A distance given to it by name wins over one given to a pattern."""
    old = placed.get(new.listed.name)
    if old and old.listed.by_pattern == new.listed.by_pattern:
        raise Refusal("listed_twice", name=new.listed.name)
    if not (old and new.listed.by_pattern):
        placed[new.listed.name] = new


def split_at_last_distance(typed: str) -> tuple[str, str]:
    """Split the text, for autocomplete, into the finished entries and the name that is being typed after them."""
    end = max((mark.end() for mark in _DISTANCE.finditer(typed.translate(_PLAIN))), default=0)
    return typed[:end], typed[end:].strip()

"""Several names in one option: a list with commas, in which `Grunt*` is every name that starts so."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.rules import limits
from bot.rules.parsing import begins, find, folded, spelling, suggest, tidy
from bot.rules.refusal import Refusal

_COMMA = re.compile("[,\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}]")
_STARS = ("*", "\N{FULLWIDTH ASTERISK}")
_LIST_MARKS = re.compile(f"{_COMMA.pattern}|[{''.join(_STARS)}]")


class Listed(NamedTuple):
    name: str
    by_pattern: bool = False


def _unless_a_list(typed: str, names: Collection[str], what: str) -> str | None:
    """One unit's name wins over either reading."""
    try:
        return find(typed, names, what)
    except Refusal as refusal:
        if refusal.reason != "unknown_name" or not _LIST_MARKS.search(typed):
            raise
    return None


def find_one(typed: str, names: Collection[str], what: str) -> str:
    if name := _unless_a_list(typed, names, what):
        return name
    raise Refusal("one_only", what=what, typed=typed)


def find_several(typed: str, names: Collection[str], what: str) -> list[Listed]:
    if one := _unless_a_list(typed, names, what):
        return [Listed(one)]
    found = [each for item in _items(typed, names) for each in _matching(item, names, what)]
    if not found:
        raise Refusal("empty_name")
    name, times = Counter(each.name for each in found).most_common(1)[0]
    if times > 1:
        raise Refusal("listed_twice", name=name)
    return found


def _items(typed: str, names: Collection[str]) -> list[str]:
    """What stands between the commas, except that a name with commas of its own stays whole."""
    pieces = _COMMA.split(typed)
    limits.LIST.check(len(pieces) - 1)
    whole = {spelling(name) for name in names if "," in spelling(name)}
    longest, items = max((name.count(",") + 1 for name in whole), default=1), []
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
    """What is typed, with its last name completed."""
    if (whole := suggest(typed, names)) or not _LIST_MARKS.search(typed):
        return whole
    items = _items(typed, names)
    *earlier, last = [*items, ""] if _COMMA.fullmatch(tidy(typed)[-1:]) else items
    taken = {each.name for item in earlier for each in _matching(item, names, "unit")}
    left = [name for name in names if name not in taken]
    is_a_pattern = tidy(last).endswith(_STARS) and any(begins(tidy(last)[:-1], name) for name in left)
    return [", ".join([*earlier, ending]) for ending in ([last] if is_a_pattern else suggest(last, left))]

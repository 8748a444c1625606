"""Names as people type them: tidying them, and finding the one that was meant."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import count, groupby, islice
from typing import Protocol, TypeVar

from bot.rules.values import limits
from bot.rules.values.refusal import Refusal

# What phone keyboards and word processors put in place of the plain character.
PLAIN = str.maketrans("‐‑‒–—−‘’“”＋（）", "------''\"\"+()")
_JOINERS = "\u200c\u200d"  # invisible, but emoji and Persian need them
_OPENING = " `'\"([«„‘“"
_CLOSING = " `'\")]»“’”.,;:!?…。、\N{FULLWIDTH COMMA}\N{FULLWIDTH EXCLAMATION MARK}\N{FULLWIDTH QUESTION MARK}"
_BETWEEN_NUMBERS = re.compile(r"(?<=\d)[ _-]+(?=\d)")
_NUMBERED = re.compile(r"(.+) (\d{1,9})")


def tidy(text: str) -> str:
    """Reduce the text to one line, with single spaces and no invisible characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in {"Cc", "Cf", "Cs"})
    return " ".join("".join(kept).strip(_JOINERS).split())


def unpunctuated(text: str) -> str:
    """The text without the quotes or brackets round it, or the punctuation that closes it."""
    return tidy(text).lstrip(_OPENING).rstrip(_CLOSING)


def read_name(text: str) -> str:
    name = tidy(text)
    limits.NAME.check(len(name))
    if not name:
        raise Refusal("empty_name")
    return name


def read_label(text: str | None) -> str | None:
    """Read an optional name, such as a title. `none` clears it, and is read as the empty string."""
    if text is None:
        return None
    return "" if folded(unpunctuated(text[:100])) in {"none", "0"} else read_name(text)


@lru_cache(maxsize=2048)
def folded(name: str) -> str:
    """The form in which two names count as the same."""
    return tidy(name).translate(PLAIN).casefold()


@lru_cache(maxsize=2048)
def spelling(name: str) -> str:
    """The folded name without its accents, spaces, hyphens or quotes, for loose matching.

    Numbers stay apart, so that `1-3`, `1 3` and `13` all differ.
    """
    kept_apart = _BETWEEN_NUMBERS.sub(lambda gap: "~" if "-" in gap[0] else "|", folded(name))
    letters = unicodedata.normalize("NFKD", kept_apart)
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in " -_'\"")


@lru_cache(maxsize=2048)
def _bare_spelling(name: str) -> str:
    return spelling(unpunctuated(name))


def named_in_full(typed: str, names: Collection[str]) -> list[str]:
    """The names that were typed whole: exactly, or else but for case, accents, spacing or closing punctuation."""
    if typed in names:  # as autocomplete sends it
        return [typed]
    for form in (folded, spelling, _bare_spelling):
        wanted = form(typed[:200])
        if matches := [name for name in names if wanted and form(name) == wanted]:
            return matches
    return []


def is_short_for(typed: str, name: str) -> bool:
    """Whether the name starts with the text. A number must be whole, so `Grunt 1` is not short for Grunt 10."""
    start, whole = spelling(typed), spelling(name)
    cuts_a_number = start[-1:].isdecimal() and whole[len(start) :][:1].isdecimal()
    return bool(start) and whole.startswith(start) and not cuts_a_number


def fitting(typed: str, names: Collection[str]) -> list[str]:
    """The names that the text could mean: those that it gives in full, or else those that it is short for."""
    starts = (typed[:200], unpunctuated(typed[:200]))
    shortened = ([name for name in names if is_short_for(start, name)] for start in starts)
    return named_in_full(typed, names) or next(filter(None, shortened), [])


def with_a_word_begun(typed: str, names: Iterable[str]) -> list[str]:
    """The names in which the text starts a word. The middle of a word is too wild a guess to act on."""
    start = unpunctuated(typed)
    return [
        name for name in names if any(is_short_for(start, name[word.start() :]) for word in re.finditer(r"\w+", name))
    ]


def find(typed: str, names: Collection[str], what: str) -> str:
    """Find the one name that the text fits."""
    matches = fitting(typed, names)
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Refusal("ambiguous_name", what=what, typed=typed, names=matches[:8])
    if not names:
        raise Refusal("none_to_name", what=what, typed=typed)
    by_spelling = {spelling(name): name for name in names}
    nearest = get_close_matches(spelling(typed[:200]), by_spelling, n=6, cutoff=0)
    raise Refusal("unknown_name", what=what, typed=typed, names=[by_spelling[near] for near in nearest])


def find_by_any_word(typed: str, names: Collection[str], what: str) -> str:
    """Find a name as `find` does, or else the only one in which the text starts a later word."""
    by_a_word = [] if fitting(typed, names) else with_a_word_begun(typed, names)
    return by_a_word[0] if len(by_a_word) == 1 else find(typed, names, what)


def begins(typed: str, name: str) -> bool:
    return spelling(name).startswith(spelling(typed))


def suggest(typed: str, names: Iterable[str]) -> list[str]:
    """The names that contain what was typed. Those that start with it come first."""
    wanted = spelling(typed)
    if not wanted:
        return list(names)
    holding = [name for name in names if wanted in spelling(name)]
    return sorted(holding, key=lambda name: not spelling(name).startswith(wanted))


def numbered(name: str, how_many: int, taken: Iterable[str], first: int = 1, digits: int = 1) -> list[str]:
    """Make names such as Raider 1 and Raider 2, passing over any that are in use."""
    used = {folded(other) for other in taken}
    endings = (f" {number:0{digits}}" for number in count(first))
    candidates = (name[: limits.NAME.most - len(ending)].rstrip() + ending for ending in endings)
    return list(islice((candidate for candidate in candidates if folded(candidate) not in used), how_many))


def without_number(name: str) -> str:
    ending = _NUMBERED.fullmatch(name)
    return ending[1] if ending else name


def number_of(name: str) -> int | None:
    ending = _NUMBERED.fullmatch(name)
    return int(ending[2]) if ending else None


def as_a_series(names: Sequence[str]) -> str:
    """Write one name, or several that differ only in their numbers, as in `Grunt 1-3, 5`."""
    if len(names) == 1:
        return names[0]
    numbers = sorted(number_of(name) or 0 for name in names)
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])]
    spans = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{without_number(names[0])} {spans}"


def in_a_series(name: str, how_many: int, taken: Iterable[str], first: int = 1) -> list[str]:
    """Number units of this name. One that ends in a number counts on from it, so there is no Raider 1 1."""
    if ending := _NUMBERED.fullmatch(name):
        return numbered(ending[1], how_many, taken, int(ending[2]), len(ending[2]))
    return numbered(name, how_many, taken, first)


def free_unit_name(name: str, taken: Collection[str]) -> str:
    """The name itself if it is free, otherwise the next free one of its series."""
    return name if unused(name, taken) == name else in_a_series(name, 1, taken, first=2)[0]


def names_for(name: str, copies: int, taken: Collection[str], arriving: Collection[str]) -> list[str]:
    """Free names for the copies of a new unit. No number that it is given makes the name of another `arriving` unit."""
    if copies > 1:
        return in_a_series(name, copies, [*taken, *arriving])
    return [name if unused(name, taken) == name else free_unit_name(name, [*taken, *arriving])]


def unused(name: str, taken: Collection[str]) -> str:
    """The name itself if it is free, otherwise the whole name and then a number, as in Glock 17 2."""
    in_use = folded(name) in {folded(other) for other in taken}
    return numbered(name, 1, taken, first=2)[0] if in_use else name


class _Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named)


def forerunners(old: Sequence[N], new: Sequence[N], is_renamed: Callable[[N, N], bool]) -> dict[str, N]:
    """Map the name of each thing in a new list to the thing in the old list that it replaces.

    That is the one of the same name, or else one that has gone and that `is_renamed` finds to be otherwise the same.
    """
    unclaimed = {folded(each.name): each for each in old}
    found = {each.name: unclaimed.pop(folded(each.name)) for each in new if folded(each.name) in unclaimed}
    for each in (each for each in new if each.name not in found):
        if key := next((key for key, gone in unclaimed.items() if is_renamed(gone, each)), None):
            found[each.name] = unclaimed.pop(key)
    return found

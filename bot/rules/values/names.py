"""Names as people type them: tidying them, and finding the one that was meant."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import count, islice

from bot.rules.values import limits
from bot.rules.values.refusal import Refusal

# What phone keyboards and word processors put in place of the plain character.
PLAIN = str.maketrans("‐‑‒–—−‘’“”＋（）", "------''\"\"+()")
_JOINERS = "\u200c\u200d"  # invisible, but emoji and Persian need them


def tidy(text: str) -> str:
    """Reduce the text to one line, with single spaces and no invisible characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in {"Cc", "Cf", "Cs"})
    return " ".join("".join(kept).strip(_JOINERS).split())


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
    return "" if folded(text[:100]) in {"none", "0"} else read_name(text)


@lru_cache(maxsize=2048)
def folded(name: str) -> str:
    """The form in which two names count as the same."""
    return tidy(name).translate(PLAIN).casefold()


def spelling(name: str) -> str:
    """The folded name without its accents, spaces, hyphens or quotes, for loose matching."""
    letters = unicodedata.normalize("NFKD", folded(name))
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in " -_'\"")


def find(typed: str, names: Collection[str], what: str) -> str:
    """Find the name that was meant: an exact match, else one that differs in accents or spacing, else a prefix."""
    if typed in names:  # as autocomplete sends it
        return typed
    wanted = folded(typed[:200])
    for name in names:
        if folded(name) == wanted:
            return name
    bare = spelling(wanted)
    spelled = {name: spelling(name) for name in names}
    matches = [name for name in names if spelled[name] == bare]
    matches = matches or [name for name in names if bare and spelled[name].startswith(bare)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Refusal("ambiguous_name", what=what, typed=typed, names=matches[:8])
    if not names:
        raise Refusal("none_to_name", what=what, typed=typed)
    by_spelling = {bare: name for name, bare in spelled.items()}
    nearest = get_close_matches(bare, by_spelling, n=6, cutoff=0)
    raise Refusal("unknown_name", what=what, typed=typed, names=[by_spelling[near] for near in nearest])


def begins(typed: str, name: str) -> bool:
    return spelling(name).startswith(spelling(typed))


def suggest(typed: str, names: Iterable[str]) -> list[str]:
    """The names that contain what was typed. Those that start with it come first."""
    wanted = spelling(typed)
    if not wanted:
        return list(names)
    holding = [name for name in names if wanted in spelling(name)]
    return sorted(holding, key=lambda name: not spelling(name).startswith(wanted))


def numbered(name: str, how_many: int, taken: Iterable[str], first: int = 1) -> list[str]:
    """Make names such as Raider 1 and Raider 2, passing over any that are in use."""
    used = {folded(other) for other in taken}
    candidates = (f"{name[: limits.NAME.most - len(str(n)) - 1].rstrip()} {n}" for n in count(first))
    return list(islice((candidate for candidate in candidates if folded(candidate) not in used), how_many))


def without_number(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def unused(name: str, taken: Collection[str]) -> str:
    """The name itself if it is free, otherwise the name with a number."""
    in_use = folded(name) in {folded(other) for other in taken}
    return numbered(name, 1, taken, first=2)[0] if in_use else name

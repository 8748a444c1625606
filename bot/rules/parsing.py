"""Names and numbers as people type them."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from itertools import count, islice

from bot.rules import limits
from bot.rules.refusal import Refusal

# What phone keyboards and word processors put in place of the plain character.
PLAIN = str.maketrans("‐‑‒–—−‘’“”＋（）", "------''\"\"+()")
_JOINERS = "\u200c\u200d"  # invisible, but emoji and Persian need them


def tidy(text: str) -> str:
    """One line, single spaces, nothing invisible."""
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
    """An optional name, such as a title. `none` clears it, and is read as empty."""
    if text is None:
        return None
    return "" if folded(text[:100]) in {"none", "0"} else read_name(text)


@lru_cache(maxsize=2048)
def folded(name: str) -> str:
    """The form in which two names count as the same."""
    return tidy(name).translate(PLAIN).casefold()


def spelling(name: str) -> str:
    """Without accents or spacing."""
    letters = unicodedata.normalize("NFKD", folded(name))
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in " -_'\"")


def find(typed: str, names: Collection[str], what: str) -> str:
    """An exact name, else one that differs only in accents or spacing, else a unique prefix."""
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
    """The names that hold what was typed, those that start with it first."""
    wanted = spelling(typed)
    if not wanted:
        return list(names)
    holding = [name for name in names if wanted in spelling(name)]
    return sorted(holding, key=lambda name: not spelling(name).startswith(wanted))


def numbered(name: str, how_many: int, taken: Iterable[str], first: int = 1) -> list[str]:
    """Raider 1, Raider 2 and so on, passing over names that are in use."""
    used = {folded(other) for other in taken}
    candidates = (f"{name[: limits.NAME.most - len(str(n)) - 1].rstrip()} {n}" for n in count(first))
    return list(islice((candidate for candidate in candidates if folded(candidate) not in used), how_many))


def without_number(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def unused(name: str, taken: Collection[str]) -> str:
    """The name itself if it is free, otherwise the name with a number."""
    in_use = folded(name) in {folded(other) for other in taken}
    return numbered(name, 1, taken, first=2)[0] if in_use else name


def read_figure(digits: str) -> int:
    figure = int(digits.replace(",", "")[:40])
    limits.FIGURE.check(figure)
    return figure


def read_whole(text: str, what: str, least: int | None = None) -> int | None:
    """From a form's field, which may be left empty."""
    digits = folded(text).replace(" ", "")
    if not digits:
        return None
    if not re.fullmatch(r"[-+]?\d+", digits) or (least is not None and read_figure(digits) < least):
        raise Refusal("bad_whole" if least is None else "bad_count", what=what, typed=text, least=least)
    return read_figure(digits)


def read_measure(text: str, what: str) -> Fraction | None:
    """From a form's field, in which the unit may be written too."""
    digits = re.sub(r'\s*(mw|in|inch|inches|"|″)$', "", folded(text))
    if tidy(text) and read_ratio(digits) is None:
        raise Refusal("bad_measure", what=what, typed=text)
    return read_ratio(digits)


def read_yards(text: str) -> Fraction | None:
    """Read 4, 1.5, 1,900 or 4 yd. None for anything else."""
    digits = re.sub(r"\s*(yards?|yds?|y)\.?$", "", folded(text))
    if " " in digits:
        return None
    return read_ratio(digits.replace(",", "") if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", digits) else digits)


def read_ratio(text: str) -> Fraction | None:
    """Read 2, 0.5, 0,5 or 1/3. None for anything else, including 1,000, which could mean 1."""
    text = text.replace(" ", "")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        return None
    if not re.fullmatch(r"\d{1,40}|\d{0,40}[.,]\d{1,40}|\d{1,40}/[1-9]\d{0,40}", text):
        return None
    ratio = Fraction(text.replace(",", "."))
    limits.FIGURE.check(ratio)
    if ratio.denominator > 10**limits.DECIMALS.most:
        limits.DECIMALS.check(ratio.denominator)
    return ratio

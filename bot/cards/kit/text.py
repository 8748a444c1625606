"""The plain pieces of every card's text: escaped names, counts, lists, figures and mentions."""

import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache

from bot.rules.base_unit import Person, Ref
from bot.rules.secrecy.views import People
from bot.rules.values.model import decimal

UNCHANGED = "Nothing has changed"
NOT_YET = "Nothing has changed yet"
NOT_STORED = "A ruling: nothing has changed"

_MARKUP = re.compile(r"[\\*_~|`\[\]<>#&]|^[-+]")
_MENTION_OR_LINK = re.compile(r"@(?=everyone|here|[!&]?\d)|:(?=//)|discord\.(?=gg|com)", re.IGNORECASE)
_PEOPLE_SHOWN = 12
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


def plain(text: object) -> str:
    """A user's text, escaped so that it cannot become Markdown, a mention or a link."""
    return _escaped(str(text))


@lru_cache(maxsize=2048)  # the same names are on card after card
def _escaped(text: str) -> str:
    return _MENTION_OR_LINK.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))


def unescaped(text: str) -> str:
    """A card's words with the escapes taken out, for a menu, which shows every character as it is."""
    return re.sub(r"\\(.)", r"\1", text)


def without_markup(text: str) -> str:
    """A card's line as plain words, for a footer, which shows every character as it is and has no mentions."""
    return re.sub(r"\\(.)|\*\*|~~|__|`| \((?:<@\d+>(?:, )?)+\)", lambda found: found[1] or "", text)


def name(unit: Ref) -> str:
    return plain(unit.name)


def whose_turn(unit: Ref, side: str | None) -> str:
    return f"{plain(side)} to act" if side else f"{name(unit)}'s turn"


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    ending = "th" if number % 100 in {11, 12, 13} else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def quoted(lines: Iterable[str]) -> list[str]:
    """The lines as a block quote. A blank line follows, which ends the quote in every dialect of Markdown."""
    block = [f"> {line}" for line in lines]
    return [*block, ""] if block else []


def some(lines: Sequence[str], most: int | None, rest: str = "more") -> list[str]:
    """The first `most` lines and a count of the rest. All are kept if only one is over, or if `most` is None."""
    if most is None or len(lines) <= most + 1:
        return list(lines)
    return [*lines[:most], f"… and {len(lines) - most} {rest}"]


def with_note(text: str, note: object) -> str:
    return f"{text} ({note})" if note else text


def with_times(text: str, count: int) -> str:
    return f"{text} (×{count})" if count > 1 else text


def present(*parts: object) -> list[str]:
    """The parts that are not empty, as text. This lets an optional part be written as `condition and text`."""
    return [str(part) for part in parts if part]


def dotted(*parts: object) -> str:
    return " · ".join(present(*parts))


def figure(value: Fraction) -> str:
    """The number as a decimal, which is exact if six places are enough and is marked `about` otherwise."""
    if (value * 10**6).denominator == 1:
        return decimal(value)
    return f"about {float(value):.4g}" if value < 1000 else f"about {round(value)}"


def percent(chance: float) -> str:
    if 0 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1 - 1e-12:
        return "over 99.9%"
    return f"{100 * chance:.1f}%".replace(".0%", "%")


def mention(person: Person, people: People) -> str:
    """The person's mention, which inside an embed shows their name and pings nobody."""
    return f"<@{people[person]}>" if person in people else "someone"


def mentions(persons: Iterable[Person], people: People) -> str:
    return ", ".join(some([mention(person, people) for person in persons], _PEOPLE_SHOWN))


def tenths(value: float) -> str:
    rounded = Decimal(str(value)).quantize(Decimal("0.1"), ROUND_HALF_UP)
    return f"{rounded + 0:f}".removesuffix(".0")  # the sum turns -0.0 into 0.0

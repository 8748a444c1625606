"""This module reads and writes the value of one entry, such as the `12` of `HP 12 [4]`."""

import re
from fractions import Fraction
from typing import Any

from bot.rules.gurps.weakness import write_weakness
from bot.rules.map.geometry import Point
from bot.rules.values.fields import Measure, OneOf, Option, Whole
from bot.rules.values.figures import read_figure
from bot.rules.values.model import decimal
from bot.rules.values.names import PLAIN, folded, tidy, unpunctuated
from bot.rules.values.refusal import Refusal
from bot.scenes.keys import Entry, is_quoted, outside_quotes, quoted, refuse_a_misspelt_key, unquoted

_POINT_COST = re.compile(r" ?\[[-+]?[\d.]+\]")
_NOTHING = {"", "-", "--", "n/a", "na", "no"}
# A number, any footnote's mark or a vehicle's letter, and then a remark that begins with a word or a bracket.
_NUMBER = re.compile(
    r"(?P<number>[-+]? ?[\d.,/]*\d)(?:[*†‡§]+|[cfx](?=[.,]?$))?(?: ?(?:mw|hours?|hrs?|h|yards?|yds?)\b)?"
    r"(?:[.,]*|[.,]* ?(?P<aside>\(.*)|[.,]* (?!(?:or|to|x) ?\d)(?P<remark>[^\W\d].*))",
    re.IGNORECASE,
)
_WHOLE = re.compile(r"[-+]? ?(?:\d+|\d{1,3}(?:,\d{3})+)")
_COUNT = re.compile(r" ?\( ?[x×] ?(\d+) ?\)$|(?: [x*]| ?×) ?(\d+)$|^(\d+) ?[x×] ", re.IGNORECASE)
_PLAIN_PROSE = re.compile(r"(?:[^\W_]|[ ,.!?'’-])+")
_PLAIN_NAME = re.compile(r"(?:[^\W\d_]| )+")
_WORDS_QUOTED = 4


class Notes:
    """What the reader of a text inferred, and what it left out."""

    def __init__(self) -> None:
        self.inferred: list[str] = []
        self.left_out: list[str] = []
        self._routine = 0  # how many of the last of those are routine

    def leave_out(self, text: object, *, is_routine: bool = False) -> None:
        """Note that some text was left out, by its first words. Routine text, such as a book's DX, is listed last."""
        words = str(text).strip(" ,;.+").split()
        if words:
            named = " ".join(words[:_WORDS_QUOTED])[:40] + ("…" if len(words) > _WORDS_QUOTED else "")
            self.left_out.insert(len(self.left_out) - (0 if is_routine else self._routine), named)
            self._routine += is_routine


def without_costs(text: str) -> str:
    return tidy(_POINT_COST.sub("", text.translate(PLAIN)))


def without_its_full_stop(text: str) -> str:
    """The text without a closing full stop, unless that ends an abbreviation, as in `Dr. Kaine, Jr.`"""
    return text if re.search(r"[^\W\d]\..*[^\W\d]\.$", text[-100:]) else text.removesuffix(".")


def name_and_count(text: str) -> tuple[str, int | None]:
    """Read `Grunt x6`, `6x Grunt` or a name alone."""
    count = _COUNT.search(outside_quotes(text))
    if not count:
        return unquoted(text), None
    name = (text[: count.start()] + text[count.end() :]).strip(" ,")
    return unquoted(name), read_figure(next(filter(None, count.groups())))


def is_a_number(option: Option) -> bool:
    return isinstance(option, Whole | Measure)


def is_blank(value: str) -> bool:
    """Whether the value says that there is no such figure, as N/A and a dash do."""
    return folded(without_costs(value).partition("(")[0]).strip(" .,*") in _NOTHING


def number_and_remark(value: str) -> tuple[str, str] | None:
    """The number that a value begins with, and whatever follows it. None if it is not one plain number."""
    found = _NUMBER.fullmatch(without_costs(value))
    return (found["number"], found["aside"] or found["remark"] or "") if found else None


def read_value(option: Option, entry: Entry, notes: Notes) -> Any:
    """Read an entry as its slash option would. It gives None where print says that there is no such figure."""
    if not entry.value:
        raise Refusal("no_value", key=entry.label)
    if is_quoted(entry.value):
        return option.read(unquoted(entry.value))
    if not is_a_number(option):
        text = unpunctuated(entry.value) if isinstance(option, OneOf) else entry.value
        return option.read(without_its_full_stop(text))
    if is_blank(entry.value):
        return None
    if folded(unpunctuated(entry.value)) == "none":
        return 0 if option.clears else None
    number, remark = number_and_remark(entry.value) or ("", "")
    if not number or (isinstance(option, Whole) and not _WHOLE.fullmatch(number)):
        raise Refusal("not_one_number", key=entry.label, typed=entry.value)
    if remark:
        refuse_a_misspelt_key(remark)
        notes.leave_out(f"{entry.label} {remark}" if remark.startswith("(") else remark)
    return option.read(number.replace(",", "") if isinstance(option, Whole) else number)


def written_point(point: Point) -> str:
    return ",".join(f"{coordinate:.2f}".rstrip("0").rstrip(".") for coordinate in point)


def as_prose(text: str, *, is_a_name: bool = False) -> str:
    """Give the text as it is if it would be read back whole, and otherwise in quotes."""
    return text if (_PLAIN_NAME if is_a_name else _PLAIN_PROSE).fullmatch(text) else quoted(text)


def written(value: object) -> str:
    """A field's value as its option reads it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction):
        return decimal(value)
    if isinstance(value, dict):
        return write_weakness(value)
    if isinstance(value, tuple):
        return ", ".join(map(written, value)) or "none"
    return str(value)

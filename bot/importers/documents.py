"""What every importer takes and gives, and safe ways to read JSON of unknown quality."""

import re
from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from bot.rules.state.encounter import Unit
from bot.rules.values import limits
from bot.rules.values.names import tidy
from bot.rules.values.refusal import Refusal, refuse_options


class ImportOptions(NamedTuple):
    """The options of /import."""

    kind: str | None = None
    dr: int | None = None
    ship: str | None = None

    def refuse_all_but(self, why: str, *allowed: str) -> None:
        refuse_options(why, **{name: value for name, value in self._asdict().items() if name not in allowed})


class Reading(NamedTuple):
    """What was read from a file: its units, and notes for the card on what was inferred and what was left out."""

    units: list[Unit]
    inferred: list[str]
    left_out: list[str]


def named(things: Iterable[str], most: int = 12) -> str:
    """A list of names for a note, with each name once."""
    distinct = list(dict.fromkeys(things))
    rest = len(distinct) - most
    return ", ".join(distinct[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def check_size(document: Any, most: int = 100_000, leaving_out: Collection[object] = ()) -> None:
    """Refuse a document with too many values. Reading millions of tiny ones would hold up every other upload."""
    ahead = [document]
    values = 0
    passed_over = set(map(id, leaving_out))
    while ahead:
        node = ahead.pop()
        if isinstance(node, dict | list) and id(node) not in passed_over:
            values += len(node)
            if values > most:
                raise Refusal("too_many_entries", most=f"{most:,}")
            ahead += node.values() if isinstance(node, dict) else node


def dig(node: Any, *path: str) -> Any:
    """The value at a path of keys, or None if the path is not there."""
    for key in path:
        node = node.get(key) if isinstance(node, dict) else None
    return node


def objects(nodes: Any) -> list[dict[str, Any]]:
    """The objects in what should be a list of them."""
    return [node for node in nodes if isinstance(node, dict)] if isinstance(nodes, list) else []


def text(value: Any, most: int = limits.NAME.most) -> str:
    """A value as tidy text of limited length. It is empty unless the value is text or a whole number."""
    return tidy(str(value)[: 4 * most])[:most].strip() if isinstance(value, str | int) else ""


def number(value: Any) -> Fraction | None:
    """A figure, whether it was saved as a number or as text. None for anything else, or past the limit."""
    if not isinstance(value, str | int | float) or not re.fullmatch(r"\s*[+-]?\d{1,12}(\.\d+)?\s*", str(value)[:60]):
        return None
    return round(Fraction(str(value)[:60].strip()), 4)


def whole(value: Any) -> int:
    return int(number(value) or 0)


def within_limit(figure: int) -> int:
    """A figure cut down to the limit. Figures that are each within it can pass it when added or multiplied."""
    return max(-limits.FIGURE.most, min(figure, limits.FIGURE.most))


def positive(value: Any) -> int | None:
    return whole(value) if whole(value) > 0 else None

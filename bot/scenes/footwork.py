"""These functions find a stat block's Move, Parry and Block, which books print in several ways."""

import re
from collections.abc import Iterator

from bot.rules.values.names import folded
from bot.rules.values.refusal import Refusal
from bot.scenes.attacks import parry_of
from bot.scenes.block_figures import Figures
from bot.scenes.figures import is_blank, number_and_remark, without_costs
from bot.scenes.keys import FOOTWORK, Entry, on_line

_NEEDLESS = re.compile(r"(?<=\d)(?:[UF]|\.0+)\b")  # U and F are for unbalanced and fencing, which have no rule here
_OTHER_MEASURE = re.compile(r"(?:feet|ft|m|mph|met(?:er|re)s)\b", re.IGNORECASE)
_LEAST_DEFENCE = 3


def settle_footwork(figures: Figures) -> None:
    """Leave the block with at most one Move, one Parry and one Block. Any other is named as left out.

    Of several Parries or Blocks the best is kept. Move comes before Basic Move, which allows for no load.
    """
    readable = [each for entry in figures.take(*FOOTWORK) for each in _readable(entry, figures)]
    of_its_weapons = [entry for line in figures.block.others if line.kind == "attack" for entry in parry_of(line.text)]
    by_key = {key: [entry for entry in readable if entry.key == key] for key in FOOTWORK}
    parries = by_key["parry"] + [entry._replace(line=figures.block.line) for entry in of_its_weapons]
    moves = [entry._replace(key="move") for entry in by_key["move"] + by_key["basic move"]]
    for alike in (
        moves,
        sorted(parries, key=_figure, reverse=True),
        sorted(by_key["block"], key=_figure, reverse=True),
    ):
        for entry in alike[:1]:
            figures.put_back(entry)
        for other in (entry for entry in alike if _figure(entry) != _figure(alike[0])):
            figures.notes.leave_out(other)


def _readable(entry: Entry, figures: Figures) -> Iterator[Entry]:
    """Yield the entry if it is a score. `Parry/Block` gives both, with one figure for the two or one for each."""
    for part in _parts_of(entry):
        if _is_a_score(part):
            yield part
        else:
            figures.notes.leave_out(entry.label if is_blank(part.value) else entry, is_routine=is_blank(part.value))


def _parts_of(entry: Entry) -> list[Entry]:
    value = _NEEDLESS.sub("", without_costs(entry.value))
    if entry.key != "parry/block":
        return [entry._replace(value=value)]
    pair = re.fullmatch(r"(\d+|-+) ?/ ?(.+)", value)
    parry, block = pair.groups() if pair else (value, value)
    return [entry._replace(key="parry", value=parry), entry._replace(key="block", value=block)]


def _is_a_score(entry: Entry) -> bool:
    """Say whether the entry is a whole number with no sign, and is not a modifier or the start of a sentence."""
    number, remark = number_and_remark(entry.value) or ("", "")
    is_an_aside = remark.startswith("(") or (len(remark.split()) <= 1 and not _OTHER_MEASURE.match(remark))
    return number.isdecimal() and is_an_aside and (str(entry.key).endswith("move") or _figure(entry) >= _LEAST_DEFENCE)


def must_be_scores(figures: Figures) -> None:
    """Refuse a Move, a Parry or a Block that would be left out. In an edit, that would take the unit's own away."""
    for entry in figures.peek(*FOOTWORK):
        if not all(
            _is_a_score(part) or is_blank(part.value) or folded(part.value) in {"0", "none"}
            for part in _parts_of(entry)
        ):
            with on_line(entry.line, entry):
                raise Refusal("not_one_number", key=entry.label, typed=entry.value)


def _figure(entry: Entry) -> int:
    digits = re.search(r"\d{1,9}", entry.value)
    return int(digits[0]) if digits else 0

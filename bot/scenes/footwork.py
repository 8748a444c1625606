"""These functions find a stat block's Move, Parry and Block, which print gives in several ways."""

import re
from collections.abc import Iterator

from bot.scenes.attacks import parry_of
from bot.scenes.block_figures import Figures
from bot.scenes.figures import is_blank, number_and_remark, without_costs
from bot.scenes.keys import FOOTWORK, Entry

_KIND_OF_WEAPON = re.compile(r"(?<=\d)[UF]\b")  # unbalanced or fencing, neither of which has a rule here


def settle_footwork(figures: Figures) -> None:
    """Leave the block with at most one entry for each of the three. Any other is named as left out.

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
    """Yield the entry if it has one figure. `Parry/Block` gives both, with one figure for the two or one for each."""
    value = _KIND_OF_WEAPON.sub("", without_costs(entry.value))
    parts = {str(entry.key): value}
    if entry.key == "parry/block":
        pair = re.fullmatch(r"(\d+|-+) ?/ ?(.+)", value)
        parts = {"parry": pair[1], "block": pair[2]} if pair else dict.fromkeys(("parry", "block"), value)
    for key, text in parts.items():
        if number_and_remark(text) and "/" not in text.partition(" ")[0]:
            yield entry._replace(key=key, value=text)
        else:
            figures.notes.leave_out(entry.label if is_blank(text) else entry, is_routine=is_blank(text))


def _figure(entry: Entry) -> int:
    digits = re.search(r"\d{1,9}", entry.value)
    return int(digits[0]) if digits else 0

"""Finding where each stat block of a text begins, and which of the lines above its figures is its name."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import groupby
from typing import Literal

from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.scenes.figures import Notes, name_and_count, without_its_full_stop
from bot.scenes.keys import (
    FIGURES,
    HEADING,
    LOOSELY_USED,
    PARTY,
    ZONE,
    Entry,
    masked,
    on_line,
    outside_quotes,
    refuse_a_misspelt_key,
    unquoted,
)
from bot.scenes.lines import Line, looks_like_a_title
from bot.scenes.wrapping import lines_of
from bot.scenes.zones import name_and_entries

_POINT_TOTAL = re.compile(r",? ?[(\[]?-?\d{1,4}[ -](?:points?|pts?\.?)[)\]]?$| \[-?\d{1,4}\]$", re.IGNORECASE)
_SEVERAL = re.compile(r"(?P<first>\d\d?) (?P<after>[^\W\d].*s)|(?P<before>[^\W\d].*s) \((?P<last>\d\d?)\)")  # 3 Grunts
_HAS_A_COUNT = re.compile(r"[ (][x×] ?\d+\)?$")
_A_HEADING = re.compile(
    r"(?:room|area|chapter|act|encounter|wave|part) \w{1,4}|(?:the )?(?:enemies|monsters|foes|villains|npcs|bestiary)",
    re.IGNORECASE,
)
_SHORT = 30  # characters
_MOST_WORDS = 6  # in a name that has no capitals
# A printed block has these above its notes, so one that comes below them is only mentioned.
_PRINTED = {"st", "hp", "ht", "speed", "dodge", "armor", "size"}


@dataclass
class Block:
    """A block is the lines that belong together: a unit's, the party's, a scene's heading, or its whole script."""

    of: Literal["unit", "party", "heading", "script"]
    line: int
    name: str | None = None
    count: int | None = None
    entries: list[Entry] = field(default_factory=list)
    others: list[Line] = field(default_factory=list)  # its attacks, supplies, traits and the like

    def has(self, key: str) -> bool:
        return any(entry.key == key for entry in self.entries)

    @property
    def is_printed(self) -> bool:
        """Whether it comes from a book, and so may use a key's word in a sense of its own."""
        return self.has("st")


def is_a_scene(text: str) -> bool:
    return any(_opens_a_scene(line) for line in lines_of(text))


def _opens_a_scene(line: Line) -> bool:
    return line.kind == "figures" and line.label.lower() == "scene"


def blocks_of(text: str, notes: Notes) -> list[Block]:
    """Divide a text into blocks. Prose and notes are named as left out."""
    blocks: list[Block] = []
    words: list[Line] = []  # the prose and notes since the last figures
    script, others = _script_apart(lines_of(text))
    for is_words, lines in _runs(others, [line.number for line in script if line.kind == "zone"]):
        if is_words:
            words = lines
            continue
        current = blocks[-1] if blocks else None
        name = None if _opens_a_block(lines[0]) else _name_among(words, lines, current)
        _leave_out([line for line in words if line is not name], notes)
        if name or _opens_a_block(lines[0]):
            blocks.append(_opened_by(name or lines[0]))
        elif current is None:
            with on_line(lines[0].number, lines[0].text):
                raise Refusal("block_needs_a_name", most=limits.NAME.most)
        else:
            _must_not_be_a_zones(lines[0], current, script)
        follows_words = bool(words) and blocks[-1] is current
        for line in lines:
            _add(blocks[-1], line, notes, follows_words=follows_words and not lines[0].opens_a_paragraph)
        words = []
    _leave_out(words, notes)
    return [*blocks, Block("script", script[0].number, others=script)] if script else blocks


def _must_not_be_a_zones(line: Line, block: Block, script: Sequence[Line]) -> None:
    """Refuse figures that would go on with a block from before a zone, since they may be meant for that zone."""
    ended = max([block.line, *(entry.line for entry in block.entries), *(other.number for other in block.others)])
    zones = [each for each in script if each.kind == "zone" and ended < each.number < line.number]
    could_be_its_own = line.kind == "figures" and any(entry.key in ZONE for entry in line.entries)
    is_apart = block.of != "heading" and any(zone.opens_a_paragraph for zone in zones)
    if zones and (could_be_its_own or is_apart):
        with on_line(line.number, line.text):
            raise Refusal("figures_after_a_zone")


def _script_apart(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """Separate the `When`, `Goal:`, `Clock:` and `Zone:` lines from the rest.

    Players are shown goals and clocks, so a doubtful one is kept as a GM's note. That is any among a unit's own lines,
    and a goal among stat blocks that have no heading, clock, zone or `When` line. A zone is doubtful only if it
    has nothing but a name.
    """
    script: list[Line] = []
    others: list[Line] = []
    has_a_script = any(line.kind in {"when", "clock", "zone"} or _opens_a_scene(line) for line in lines)
    has_a_script |= all(line.is_of_the_script for line in lines)
    is_in_a_unit = opens_a_paragraph = False
    for line in lines:
        if line.opens_a_paragraph or _opens_a_scene(line):
            is_in_a_unit = False
        opens_a_paragraph |= line.opens_a_paragraph
        is_surely_a_zone = line.kind == "zone" and name_and_entries(line.text)[1]
        if line.kind == "when" or is_surely_a_zone or (line.is_of_the_script and has_a_script and not is_in_a_unit):
            script.append(line)
            continue
        is_in_a_unit |= line.kind == "figures" and any(entry.key not in {None, *HEADING} for entry in line.entries)
        kind = "note" if line.is_of_the_script else line.kind
        others.append(replace(line, kind=kind, opens_a_paragraph=opens_a_paragraph))
        opens_a_paragraph = False
    return script, others


def _runs(lines: Sequence[Line], zones: Sequence[int]) -> Iterator[tuple[bool, list[Line]]]:
    """Group the lines into runs of words and runs of figures. A run begins at a new block, and after a zone."""
    for is_words, alike in groupby(lines, lambda line: line.kind in {"prose", "note"}):
        run: list[Line] = []
        for line in alike:
            if run and (
                _opens_a_block(line) or (not is_words and bisect(zones, run[-1].number) < bisect(zones, line.number))
            ):
                yield is_words, run
                run = []
            run.append(line)
        yield is_words, run


def _opens_a_block(line: Line) -> bool:
    is_a_name = line.kind == "figures" and FIGURES.key_of(line.label) == "name"
    return is_a_name or line.kind == "party" or _opens_a_scene(line)


def _opened_by(line: Line) -> Block:
    if line.kind == "party":
        return Block("party", line.number, unquoted(line.after_its_label) or None)
    if _opens_a_scene(line):
        return Block("heading", line.number)
    text = line.entries[0].value if line.kind == "figures" else line.text.rstrip(":")
    if total := _POINT_TOTAL.search(outside_quotes(text)):
        text = text[: total.start()]
    if plural := _SEVERAL.fullmatch(text):
        text = f"{plural['after'] or plural['before']} x{plural['first'] or plural['last']}"
    with on_line(line.number, line.text):
        return Block("unit", line.number, *name_and_count(without_its_full_stop(text)))


def _must_be_new(keys: set[str | None], figures: Sequence[Line], current: Block | None) -> bool:
    """Whether these lines cannot be more of the current block, as when one of their keys is one that it has."""
    if current is None:
        return True
    if current.of == "heading":
        return not (keys <= HEADING.keys() and all(line.kind in {"figures", "briefing"} for line in figures))
    if current.of == "party" and not keys <= PARTY.keys():
        return True
    return any(entry.key in keys - {"armor"} for entry in current.entries)


class _Likelihood(IntEnum):
    """How surely a line is the name of the figures below it."""

    NONE = 0
    FOR_WANT_OF_ANOTHER = 1
    AMONG_PROSE = 2
    A_TITLE_FURTHER_UP = 3
    A_TITLE_IN_THEIR_PARAGRAPH = 4
    HEADS_THEIR_PARAGRAPH = 5


def _name_among(words: Sequence[Line], figures: Sequence[Line], current: Block | None) -> Line | None:
    """The line that names the figures below it, or None if they go on with the current block."""
    keys = {entry.key for line in figures if line.kind == "figures" for entry in line.entries} - {None, *LOOSELY_USED}
    must_be_new = _must_be_new(keys, figures, current)
    if not must_be_new and keys & {"st", "hp", "hull"} and len(words) == 1 and looks_like_a_title(words[0].text):
        return words[0] if words[0].kind == "prose" else None
    is_more_print = current and current.is_printed and keys and keys <= _PRINTED and not must_be_new
    if is_more_print and not any(_HAS_A_COUNT.search(line.text) for line in words):  # as after a page's footer
        return None
    paragraph = max((place for place, line in enumerate(words) if line.opens_a_paragraph), default=0)
    attached = [] if figures[0].opens_a_paragraph else [line.number for line in words[paragraph:]]
    likelihoods = [_likelihood(line, attached, must_be_new=must_be_new) for line in words]
    if not any(likelihoods):
        return None
    best = likelihoods.index(max(likelihoods))
    while best + 1 < len(words) and _is_a_heading_over(words[best], words[best + 1]):
        best += 1
    return words[best]


def _is_a_heading_over(line: Line, below: Line) -> bool:
    """Whether a line that could be a name only heads a list, in which the next line is the first name."""
    if below.kind != "prose" or not looks_like_a_title(below.text):
        return False
    is_larger = 0 < line.depth < below.depth
    has_the_count = _HAS_A_COUNT.search(below.text) and not _HAS_A_COUNT.search(line.text)
    is_a_running_head = line.text.isupper() and re.search(r"^\d+ | \d+$", line.text) and not below.text.isupper()
    return bool(
        is_larger or has_the_count or is_a_running_head or line.text.endswith(":") or _A_HEADING.fullmatch(line.text)
    )


def _likelihood(line: Line, attached: Sequence[int], *, must_be_new: bool) -> _Likelihood:
    """Rate how surely a line of words is the name of the figures below it.

    `attached` holds the numbers of the lines of words that share a paragraph with those figures.
    """
    is_a_title = looks_like_a_title(line.text)
    is_short = len(masked(line.text).split()) <= _MOST_WORDS
    is_right_above = attached[-1:] == [line.number]
    is_alone_above = line.opens_a_paragraph and attached == [line.number]
    is_a_sentence = line.text.endswith((".", "!", "?"))
    if line.kind == "note":  # such as Boss: The Warden
        return _Likelihood.FOR_WANT_OF_ANOTHER if is_alone_above and must_be_new and is_a_title else _Likelihood.NONE
    if line.opens_a_paragraph and is_a_title:
        return _Likelihood.HEADS_THEIR_PARAGRAPH if line.number in attached else _Likelihood.A_TITLE_FURTHER_UP
    if is_alone_above and is_short and not line.text.endswith((".", ":")):
        return _Likelihood.HEADS_THEIR_PARAGRAPH
    if not must_be_new:
        return _Likelihood.NONE
    if is_a_title:
        return _Likelihood.A_TITLE_IN_THEIR_PARAGRAPH if line.number in attached else _Likelihood.AMONG_PROSE
    if is_short and line.opens_a_paragraph and not is_a_sentence:
        return _Likelihood.AMONG_PROSE
    would_do = is_short and (is_alone_above or (is_right_above and not is_a_sentence))
    return _Likelihood.FOR_WANT_OF_ANOTHER if would_do else _Likelihood.NONE


def _leave_out(words: Sequence[Line], notes: Notes) -> None:
    """Name each note by its label, and prose by its first words if it is short or has a figure."""
    for place, line in enumerate(words):
        if not line.has_a_known_label:
            with on_line(line.number, line.text):
                refuse_a_misspelt_key(line.text)
        if line.kind == "note":
            notes.leave_out(line.label, is_routine=line.has_a_known_label)
        elif not place or line.opens_a_paragraph or words[place - 1].kind == "note" or len(line.text) < _SHORT:
            may_matter = re.search(r"\d", line.text) or len(line.text) < _SHORT
            notes.leave_out(line.text if may_matter else "prose", is_routine=line.is_finished or not may_matter)


def _add(block: Block, line: Line, notes: Notes, *, follows_words: bool) -> None:
    if line.kind != "figures":
        if line.kind != "party":
            block.others.append(line)
        return
    entries = line.entries[1:] if block.of == "unit" and _opens_a_block(line) else line.entries
    for entry in entries:
        is_below_its_place = block.is_printed and entry.key in _PRINTED and line.is_finished and block.others
        if follows_words and entry.key and (block.has(entry.key) or is_below_its_place):
            notes.leave_out(f"a note's {entry}")
        else:
            block.entries.append(entry)

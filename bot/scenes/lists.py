"""A stat block's lists: its traits, its supplies and its conditions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bot.rules.effect_text import is_a_list_of_effects, read_effects
from bot.rules.gurps.injury import Body
from bot.rules.gurps.traits import Traits, read_traits, traits_named_in
from bot.rules.values.fields import Option
from bot.rules.values.figures import read_figure
from bot.rules.values.names import folded, read_name, unpunctuated
from bot.rules.values.refusal import Refusal
from bot.scenes.figures import Notes, name_and_count, read_value, without_costs
from bot.scenes.keys import (
    CONDITION,
    CONDITION_FIGURES,
    FIGURES,
    FOOTWORK,
    UNIT,
    Entry,
    Vocabulary,
    on_line,
    outside_quotes,
    split,
)
from bot.scenes.lines import Line

_BODIES: dict[str, Body] = {
    "diffuse": "diffuse", "homogenous": "homogenous", "homogeneous": "homogenous",
    "unliving": "unliving", "machine": "unliving",
}  # fmt: skip
_LIMITED_DR = re.compile(r"(?:dr|damage resistance)\b.*\b(?:limited|only|vs|partial)\b", re.IGNORECASE)
_ROUNDS = r"(?:[,;] ?| \(?)(?:rounds:? ?\d+|(?:for )?\d+ rounds?)\)?"
_EFFECTS = re.compile(rf"(?:[,;] ?| \(?)effects?: ?(?P<effects>.*?)(?P<rounds>{_ROUNDS})?$", re.IGNORECASE)
_TOLERANCE = re.compile(r"injury tolerance|it ?[:(]")


class Listed(NamedTuple):
    """What a block's lists of traits come to."""

    traits: Traits | None
    figures: list[Entry]  # such as DR 2, each of which counts only if the block has none of its own


def read_trait_lists(lines: Sequence[Line], notes: Notes, *, is_printed: bool) -> Listed:
    names: list[str] = []
    figures: list[Entry] = []
    traits = None
    for line in lines:
        for item in split(without_costs(line.after_its_label), r"[;,]|\.(?: |$)"):
            if _LIMITED_DR.match(item):
                notes.leave_out(item)
                continue
            found, its_figures = _traits_in(item), _figures_in(item, line.number)
            names += found
            figures += its_figures
            if not (found or its_figures):
                notes.leave_out("other traits" if is_printed else item, is_routine=is_printed)
        with on_line(line.number, line.text):
            distinct = [name for name in dict.fromkeys(names) if name != "none" or set(names) == {"none"}]
            traits = read_traits(", ".join(distinct)) if names else None
    return Listed(traits, figures)


def _traits_in(item: str) -> list[str]:
    """The traits with a rule that one item of a list gives. One with a limit in brackets is not counted."""
    if folded(unpunctuated(item)) == "none":
        return ["none"]
    found, rest = traits_named_in(item)
    if rest and not _TOLERANCE.match(folded(item)):
        return []
    return [str(Traits.model_validate(dict([trait]))) or "none" for trait in found]


def _figures_in(item: str, line: int) -> list[Entry]:
    text = folded(item)
    words = re.findall(r"\w+", text) if _TOLERANCE.match(text) else [text]
    if body := next((body for word, body in _BODIES.items() if word in words), None):
        return [Entry("body", "Body", body, line=line)]
    entries = FIGURES.entries(item)
    is_a_figure = all(
        entry.key in UNIT.keys() - FOOTWORK and (entry.has_a_colon or entry.value[:1].isdecimal()) for entry in entries
    )
    return [entry._replace(line=line) for entry in entries] if is_a_figure else []


def read_items(text: str, options: Mapping[str, Option], keys: Vocabulary, notes: Notes) -> list[dict[str, Any]]:
    """Read named things that have figures of their own, as in `Shield cell x2, points 20; Medkit, 5 HP`."""
    items: list[dict[str, Any]] = []
    for entry in _entries_in(text.removesuffix("."), keys):
        if entry.key in {None, "name"}:
            name, count = name_and_count(entry.value)
            if FIGURES.leading_key(entry.value) and re.fullmatch(r"\w+:? ?[-+]?[\d.]+", entry.value):
                raise Refusal("key_out_of_place", typed=entry.value)
            items.append({"name": read_name(name)} | ({} if count is None else {"count": count}))
        elif not items or entry.key in items[-1]:
            raise Refusal("given_twice", key=entry.label) if items else Refusal("empty_name")
        else:
            items[-1][entry.key] = read_value(options[entry.key], entry, notes)
    if not items:
        raise Refusal("empty_name")
    return items


def read_conditions(text: str, notes: Notes) -> Iterator[dict[str, Any]]:
    """Read the likes of `prone; burning, rounds 3, effect: each turn 1d burn`. Effects go with the name before them."""
    for piece in _each_with_its_effects(text.removesuffix(".")) or [""]:
        found = _EFFECTS.search(outside_quotes(piece))
        named = piece[: found.start()] + (found["rounds"] or "") if found else piece
        items = read_items(named, CONDITION, CONDITION_FIGURES, notes)
        if found:
            effects = piece[slice(*found.span("effects"))]
            items[-1]["effect"] = read_effects(effects.removesuffix(")") if found[0].startswith(" (") else effects)
        if any("count" in item for item in items):
            raise Refusal("key_of_another_block", key="A count", what="a condition")
        yield from items


def _each_with_its_effects(text: str) -> list[str]:
    """Split a list of conditions at its semicolons, except for those before a condition's effects or its rounds."""
    pieces: list[str] = []
    for piece in split(text, r";(?! ?(?:effects?:|rounds\b|(?:for )?\d+ rounds?))"):
        without_rounds = re.sub(f"{_ROUNDS}$", "", piece, flags=re.IGNORECASE)
        if pieces and _EFFECTS.search(outside_quotes(pieces[-1])) and is_a_list_of_effects(without_rounds):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    return pieces


def _entries_in(text: str, keys: Vocabulary) -> Iterator[Entry]:
    """The names and figures of a list. A figure can be in brackets, and can come before its key."""
    words = "|".join(word for word, key in keys.keys.items() if key != "name")
    key_first = rf"(?P<key>{words}):? ?(?P<after>\d+)"
    key_last = rf"(?:restores |for )?(?P<before>\d+) (?:shield )?(?P<noun>{words})"
    figure = re.compile(rf"\(?\b(?:{key_first}|{key_last})\b\)?", re.IGNORECASE)
    start = 0
    for found in figure.finditer(outside_quotes(text)):
        yield from _names_in(text[start : found.start()], keys)
        label = found["key"] or found["noun"]
        yield Entry(keys.key_of(label), label, str(read_figure(found["after"] or found["before"])))
        start = found.end()
    yield from _names_in(text[start:], keys)


def _names_in(text: str, keys: Vocabulary) -> Iterator[Entry]:
    for piece in split(text, "[;,]"):
        first = keys.entries(piece)[0]
        is_a_figure = first.key and (first.has_a_colon or first.label.islower())
        if piece[0] in ".-/" or piece.isdecimal():
            raise Refusal("not_one_number", key="figure", typed=piece)
        if folded(piece) not in {"and", "each"}:
            yield first if is_a_figure else Entry(None, "", piece)

"""This module reads the parts of a stat block that are about layers, weaknesses and spare shields."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.rules.gurps.damage_notation import TYPES
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.shields.layers import LayerEdit, check_layers
from bot.rules.gurps.shields.shield_text import figures_in, names_a_figure, read_layers, read_shield
from bot.rules.values.names import folded, read_name
from bot.rules.values.refusal import Refusal
from bot.scenes import keys
from bot.scenes.block_figures import Figures
from bot.scenes.blocks import Block
from bot.scenes.figures import Notes, written
from bot.scenes.keys import Entry, on_line, outside_quotes, split, unquoted
from bot.scenes.lists import read_items

_KIND = r"(?:video[ -]?game|semi[ -]?ablative|depleting|energy[ -]?levels)"
_A_SPARE = re.compile(rf"(?:[,;] ?| \(|: )(?:shield: ?|(?:shield )?(?={_KIND}(?: shield| screen)? \d))", re.IGNORECASE)
_LIKE_A_SUPPLY = re.compile(r", ?(?P<word>[A-Z][a-z]+) [x×]\d+\b(?![./])")
_OF_A_SHIELD = {None, *ShieldEdit.model_fields}
_ITS_LAYER = re.compile(r"[,;] ?layer:? (?P<layer>[^,;]+)", re.IGNORECASE)


def with_its_shield_spelt_out(block: Block) -> Block:
    """Give a key to each weakness and trait that follows `Shield` with none, as in `Shield: video-game 20, ion x2`."""
    entries: list[Entry] = []
    listed: list[Entry] = []
    follows_the_shield = False
    for entry in block.entries:
        follows_the_shield = entry.key == "kind" or (follows_the_shield and entry.key in _OF_A_SHIELD)
        figure, _, rest = entry.value.partition(", ") if entry.key else ("", "", entry.value)
        if follows_the_shield and entry.key not in keys.LISTS and _is_a_list_of_figures(rest):
            listed.append(entry._replace(value=rest))
            entries += [entry._replace(value=figure)] if entry.key else []
        else:
            entries.append(entry)
    if not listed:
        return block
    with on_line(listed[0].line, listed[0].value):
        figures = figures_in(", ".join(entry.value.removesuffix(".") for entry in listed))
    keyed = [Entry(key, key.capitalize(), written(value), True, listed[0].line) for key, value in figures.items()]
    place = next(place for place, entry in enumerate(entries, 1) if entry.key == "kind")
    return replace(block, entries=[*entries[:place], *keyed, *entries[place:]])


def _is_a_list_of_figures(text: str) -> bool:
    try:
        return bool(figures_in(text.removesuffix(".")))
    except Refusal:
        return False


def layers_in(entries: Sequence[Entry]) -> tuple[LayerEdit, ...]:
    """Read a block's layers, which may be in one list or on a line each. A refusal names the line that is at fault."""
    layers: tuple[LayerEdit, ...] = ()
    for entry in entries:
        with on_line(entry.line, entry):
            if not entry.value:
                raise Refusal("no_value", key=entry.label)
            layers += read_layers(unquoted(entry.value))
            check_layers([layer.name for layer in layers])
    return layers


def settle_weaknesses(figures: Figures, *, shield_has_some: bool) -> None:
    """Decide whether each plain `Weakness` is the shield's or the body's.

    It is the shield's if the shield can have one, unless HP, DR or layers have been given since the `Shield` entry.
    """
    marks = [
        entry for entry in figures.block.entries if entry.key in {"kind", "screen", "hp", "armor", "layers", "weakness"}
    ]
    names_its_shield = any(entry.key in {"kind", "screen"} for entry in marks)
    for entry in figures.take("weakness"):
        before = [each.key for each in marks[: marks.index(entry)] if each.key != "weakness"]
        is_the_shields = shield_has_some and (before[-1] in {"kind", "screen"} if before else not names_its_shield)
        if shield_has_some and not is_the_shields:
            figures.notes.inferred.append(f"that the Weakness on line {entry.line} is the body's")
        key = "weakness" if is_the_shields else keys.BODY_WEAKNESS
        for earlier in figures.peek(key):
            with on_line(entry.line, entry):
                raise Refusal("key_given_twice", key=entry.label, first=earlier.line)
        figures.put_back(entry._replace(key=key))


def read_supplies(text: str, notes: Notes) -> Iterator[dict[str, Any]]:
    """Read the likes of `Patch x2, points 10, layer: Plating; Bulwark, shield: video-game 90, delay 4`."""
    for piece in _each_with_its_figures(text.removesuffix(".")):
        named, of_the_last = _without_its_shield_or_layer(piece)
        *others, last = read_items(named, keys.SUPPLY, keys.SUPPLY_FIGURES, notes)
        yield from (*others, last | of_the_last)


def _without_its_shield_or_layer(text: str) -> tuple[str, dict[str, Any]]:
    """Take the `shield` or the `layer` out of a supply's text. Give the rest of the text, and that option."""
    if spare := _A_SPARE.search(outside_quotes(text)):
        shield = text[spare.end() :]
        if (doubtful := _LIKE_A_SUPPLY.search(shield)) and folded(doubtful["word"]) not in TYPES:
            raise Refusal("weakness_or_supply", typed=doubtful[0].lstrip(", "))
        return text[: spare.start()], {"shield": read_shield(shield.removesuffix(")") if "(" in spare[0] else shield)}
    if layer := _ITS_LAYER.search(outside_quotes(text)):
        name = read_name(unquoted(text[slice(*layer.span("layer"))].strip()))
        return text[: layer.start()] + text[layer.end() :], {"layer": name}
    return text, {}


def _each_with_its_figures(text: str) -> list[str]:
    """Split a list of supplies after each spare shield or layer, whose own figures may follow semicolons."""
    pieces: list[str] = []
    for piece in split(text, ";"):
        earlier = outside_quotes(pieces[-1]) if pieces else ""
        if _A_SPARE.search(earlier):
            goes_on = names_a_figure(piece)
        else:
            goes_on = bool(pieces) and (not _ITS_LAYER.search(earlier) or bool(keys.SUPPLY_FIGURES.leading_key(piece)))
        if goes_on:
            pieces[-1] += f"; {piece}"
        else:
            pieces.append(piece)
    return pieces or [""]

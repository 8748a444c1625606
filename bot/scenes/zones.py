"""These functions find, read and write a zone's block, such as `Zone: Nebula; At: 5,10; Effect: to hit -3`."""

import re
from difflib import get_close_matches
from typing import Any

from bot.rules import actions
from bot.rules.effect_text import is_a_list_of_effects
from bot.rules.map.zones import Zone
from bot.rules.moves.zones import zone_from
from bot.rules.values.names import folded
from bot.rules.values.refusal import Refusal
from bot.scenes.figures import (
    Notes,
    as_prose,
    number_and_remark,
    read_value,
    without_its_full_stop,
    written,
    written_point,
)
from bot.scenes.keys import (
    FIGURES,
    ZONE,
    ZONE_FIGURES,
    Entry,
    begins_with_a_number,
    outside_quotes,
    refuse_a_misspelt_key,
    unquoted,
)

_A_POINT = r"\(?[-+]?[\d.]+ ?, ?[-+]?[\d.]+"
# With no colon after it, the word could begin a unit's name. Then the line must have something that only a zone has.
_LABEL = re.compile(
    rf"(?:\d{{1,3}}[.)] )?zone(?:(?: \d{{1,3}})? ?: ?(?=\S)| (?=.*(?:\bat {_A_POINT}|\bradius:? \d|\beffects?:)))",
    re.IGNORECASE,
)
_END_OF_THE_NAME = re.compile(
    rf";|,? (?=(?:at|radius|effects?|visibility):|at {_A_POINT}|radius \d|(?P<bare>\({_A_POINT}\)))|$", re.IGNORECASE
)


def opens_a_zone(line: str) -> bool:
    return bool(_LABEL.match(outside_quotes(line[:500])))


def goes_on_with_a_zone(line: str) -> bool:
    """Say whether a line below a zone's gives more of it: a key of a zone, a slip for one, or some effects."""
    first = ZONE_FIGURES.entries(line)[0]
    if first.key:
        return first.key != "at" or first.has_a_colon or begins_with_a_number(first.value.lstrip("("))
    label, colon, _ = folded(line[:60]).partition(":")
    # `DR 4` is a unit's figure, while `DR +4` is an effect.
    is_a_units_figure = FIGURES.leading_key(line) and not re.search(r"[-+] ?\d|down", outside_quotes(line))
    is_a_slip = colon and get_close_matches(label, ZONE_FIGURES.keys, cutoff=0.8)
    return bool(is_a_slip) or (is_a_list_of_effects(line) and not is_a_units_figure)


def name_and_entries(text: str) -> tuple[str, list[Entry]]:
    """Divide a zone's text. Its name can hold any word, even one that is a key, as `Low visibility` does."""
    mask = outside_quotes(text)
    label = _LABEL.match(mask[:500])
    assert label
    end = _END_OF_THE_NAME.search(mask, label.end())
    assert end
    rest = ("At: " if end["bare"] else "") + text[end.end() :]
    return unquoted(without_its_full_stop(text[label.end() : end.start()].strip())), ZONE_FIGURES.entries(rest)


def read_zone(text: str) -> Zone:
    name, entries = name_and_entries(text)
    given: dict[str, Any] = {}
    effects = []
    for entry in entries:
        number, remark = (entry.key == "radius" and number_and_remark(entry.value)) or (entry.value, "")
        if entry.key in given:
            raise Refusal("given_twice", key=entry.label)
        if entry.key == "effect":
            effects.append(entry.value)
        elif entry.key:
            given[entry.key] = read_value(ZONE[entry.key], entry._replace(value=number), Notes())
        if loose := remark if entry.key else entry.value:
            effects.append(_as_effects(loose))
    if effects:
        given["effect"] = ZONE["effect"].read(", ".join(effects))
    return zone_from(actions.SetZone(name=name, **given))


def _as_effects(text: str) -> str:
    """Accept words that have no key, if they are effects."""
    if not is_a_list_of_effects(text):
        refuse_a_misspelt_key(text)
        raise Refusal("not_of_a_zone", typed=text)
    return text


def write_zone(zone: Zone) -> str:
    entries = [f"Zone: {as_prose(zone.name, is_a_name=True)}"]
    if zone.at:
        entries += [f"At: {written_point(zone.at)}", f"Radius: {written(zone.radius)}"]
    if zone.is_unseen:
        entries.append("Visibility: unseen")
    if zone.effects:
        entries.append(f"Effect: {zone.effects}")
    return "; ".join(entries)

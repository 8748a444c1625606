"""These functions read and write a zone's block, such as `Zone: Nebula; At: 5,10; Radius: 6; Effect: to hit -3`."""

from typing import Any

from bot.rules import actions
from bot.rules.map.zones import Zone
from bot.rules.moves.zones import zone_from
from bot.rules.values.refusal import Refusal
from bot.scenes.figures import Notes, as_prose, read_value, written, written_point
from bot.scenes.keys import ZONE, ZONE_FIGURES, Entry, refuse_a_misspelt_key


def read_zone(text: str, notes: Notes) -> Zone:
    given: dict[str, Any] = {}
    for entry in ZONE_FIGURES.entries(text):
        if entry.key is None:
            raise _out_of_place(entry)
        if entry.key in given:
            raise Refusal("given_twice", key=entry.label)
        given[entry.key] = read_value(ZONE[entry.key], entry, notes)
    return zone_from(actions.SetZone(**given))


def _out_of_place(entry: Entry) -> Refusal:
    refuse_a_misspelt_key(entry.value)
    return Refusal("not_of_a_zone", typed=entry.value)


def write_zone(zone: Zone) -> str:
    entries = [f"Zone: {as_prose(zone.name, is_a_name=True)}"]
    if zone.at:
        entries += [f"At: {written_point(zone.at)}", f"Radius: {written(zone.radius)}"]
    if zone.is_unseen:
        entries.append("Visibility: unseen")
    if zone.effects:
        entries.append(f"Effect: {zone.effects}")
    return "; ".join(entries)

"""What one trait or item adds to the DR of a location."""

import re
from collections import Counter
from typing import Any

from bot.importers.gcs.coverage import ALL
from bot.importers.gcs.rows import Node, Row
from bot.importers.reading import number, text

ByLimit = Counter[str]  # DR by what it protects against. Every other key adds to ALL.

_EVERYWHERE = {"all", "full_body", "full_body_except_eyes"}
_RESISTANCE = re.compile(r"damage resistance|^dr\b", re.IGNORECASE)


def is_resistance(row: Row) -> bool:
    return row.section == "trait" and bool(_RESISTANCE.search(row.full_name)) and not row.node.get("children")


def _bonuses(row: Row) -> list[tuple[Row, Node]]:
    return [(owner, each) for owner, each in row.features if each.get("type") == "dr_bonus" and row.has_on(each)]


def _places(bonus: Node) -> set[str]:
    places: Any = bonus.get("locations") or [bonus.get("location")]
    return {text(place).lower() for place in places} - {""} if isinstance(places, list) else set()


def places_covered(row: Row) -> set[str]:
    return {place for _, bonus in _bonuses(row) for place in _places(bonus)}


def covers_whole_body(row: Row) -> bool:
    places = places_covered(row)
    return bool(places & _EVERYWHERE) or {"torso", "arm", "leg", "face"} <= places


def added_to(location: str, row: Row, only_from: Row | None = None) -> ByLimit:
    added: ByLimit = Counter()
    reaching = {location, *_EVERYWHERE}
    reaches = bool(places_covered(row) & reaching)
    for owner, bonus in _bonuses(row):
        # A bonus that names no place, such as a thicker plate's, goes wherever the armor does.
        applies = _places(bonus) & reaching if _places(bonus) else reaches
        if applies and only_from in {None, owner}:
            levels = (owner.levels or row.levels) if bonus.get("per_level") else 1
            limit = text(owner.filled(bonus.get("specialization"))).lower() or ALL
            added[limit] += int((number(bonus.get("amount")) or 0) * levels)
    return Counter({limit: amount for limit, amount in added.items() if amount})

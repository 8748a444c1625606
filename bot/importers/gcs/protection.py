"""What one trait or item adds to the DR of a location."""

import re
from collections import Counter

from bot.importers.documents import within_limit
from bot.importers.gcs.coverage import ALL
from bot.importers.gcs.rows import Row

ByLimit = Counter[str]  # DR by what it protects against. Every other key adds to ALL.

_EYES_TOO = frozenset({"all", "full_body"})
_EVERYWHERE = _EYES_TOO | {"full_body_except_eyes"}
_RESISTANCE = re.compile(r"damage resistance|^dr\b", re.IGNORECASE)


def is_resistance(row: Row) -> bool:
    return row.section == "trait" and bool(_RESISTANCE.search(row.full_name)) and not row.node.get("children")


def covers_whole_body(row: Row) -> bool:
    places = row.places_covered
    return bool(places & _EVERYWHERE) or {"torso", "arm", "leg", "face"} <= places


def added_to(ids: frozenset[str], row: Row, only_from: Row | None = None) -> ByLimit:
    """To the location that answers to these ids."""
    reaching = ids | (_EYES_TOO if "eye" in ids else _EVERYWHERE)
    added: dict[str, int] = {}
    if not row.places_covered.isdisjoint(reaching):
        for owner, places, against, amount in row.dr_bonuses:
            # A bonus that names no place, such as a thicker plate's, goes wherever the armor does.
            if (not places or places & reaching) and only_from in {None, owner}:
                added[against or ALL] = added.get(against or ALL, 0) + amount
    return Counter({limit: within_limit(amount) for limit, amount in added.items() if amount})

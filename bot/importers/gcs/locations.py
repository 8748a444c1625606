"""The DR that a sheet has computed for each location. A unit has only one, which is the torso's."""

from collections import Counter
from typing import NamedTuple

from bot.importers.gcs.coverage import ALL
from bot.importers.gcs.protection import ByLimit
from bot.importers.gcs.rows import Node
from bot.importers.reading import Reading, check_size, dig, named, objects, text, whole

_LIKE_A_TORSO = ("torso", "chest", "body", "hull", "central", "center", "centre", "middle", "mid")
_MOST_LIMITS = 1_000
_SKULL_DR = 2  # the bone's, which is not armor


class Location(NamedTuple):
    id: str
    name: str
    dr: ByLimit
    innate: int  # the part that no trait or gear gives


def torso_of(document: Node, reading: Reading) -> Location:
    body = dig(document, "settings", "body_type") or dig(document, "settings", "hit_locations")
    outer = objects(dig(body, "locations"))
    nodes = [*outer, *(inner for node in outer for inner in objects(dig(node, "sub_table", "locations")))]
    locations = [_location(node) for node in nodes if dig(node, "calc", "dr") is not None]
    if not locations:
        reading.left_out.append("armor: the sheet gives no torso DR")
        return Location("torso", "torso", Counter(), 0)
    torso = min(locations, key=_unlikeness)
    if "torso" not in {torso.id, torso.name}:
        reading.inferred.append(f"the armor, from the {torso.name} location, as the body has no torso")
    if others := named(f"{other.name} {other.dr[ALL]}" for other in locations if _differs(other, torso)):
        reading.left_out.append(f"DR by location: {others}")
    return torso


def _location(node: Node) -> Location:
    dr, key = dig(node, "calc", "dr"), text(node.get("id")).lower()
    check_size(dr, _MOST_LIMITS)
    by_limit: ByLimit = Counter()
    for limit, amount in (dr if isinstance(dr, dict) else {ALL: dr}).items():
        by_limit[text(limit).lower() or ALL] += whole(amount)
    name = text(node.get("choice_name") or node.get("table_name")).lower() or key.replace("_", " ") or "unnamed"
    return Location(key, name, by_limit, whole(node.get("dr_bonus")))


def _unlikeness(location: Location) -> int:
    words = {location.id, *location.name.split()}
    return next((rank for rank, word in enumerate(_LIKE_A_TORSO) if word in words), len(_LIKE_A_TORSO))


def _differs(location: Location, torso: Location) -> bool:
    """Eyes and skulls differ on everyone, so that alone is not worth a line."""
    bone = _SKULL_DR if location.id == "skull" else 0
    return location.id != "eye" and location.dr[ALL] - torso.dr[ALL] not in {0, bone}

"""The DR that a sheet has computed for each location, and which of ours each one is."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from bot.importers.documents import Reading, check_size, dig, objects, text, whole
from bot.importers.gcs.coverage import ALL, ByLimit
from bot.importers.gcs.rows import Node
from bot.rules.values.locations import SECTIONS, Location, read_location
from bot.rules.values.refusal import Refusal

_LIKE_A_TORSO = ("torso", "chest", "body", "hull", "central", "center", "centre", "middle", "mid")
_MOST_LIMITS = 1_000
_MOST_VALUES = 10_000  # a humanoid has about 150
_MOST_PLACES = 50  # each is worked out against every trait and item


class Place(NamedTuple):
    """A location as the sheet has it."""

    ids: frozenset[str]  # its own, and that of the one around it, whose DR it shares
    name: str
    dr: ByLimit
    innate: int  # the part that no trait or gear gives
    location: Location | None  # its counterpart here


def places_of(document: Node, reading: Reading) -> list[Place]:
    """The sheet's locations. The one that serves as the torso comes first."""
    places = _listed(dig(document, "settings", "body_type") or dig(document, "settings", "hit_locations"))
    if not places:
        reading.left_out.append("armor: the sheet gives no torso DR")
        return [Place(frozenset({"torso"}), "torso", Counter(), 0, "torso")]
    has_torso = any("torso" in {*place.ids, place.name} for place in places)
    if has_torso or any(place.location == "skull" for place in places):
        # A creature may have a front and a rear, but hull sections would make it a vessel.
        places = [place._replace(location=None) if place.location in SECTIONS else place for place in places]
    torso = min(places, key=_unlikeness)
    if not has_torso and torso.location != "central":
        reading.inferred.append(f"the armor, from the {torso.name} location, as the body has no torso")
    places.sort(key=lambda place: (place is not torso, place.location is None))
    if unread := len(places[_MOST_PLACES:]):
        reading.left_out.append(f"the DR of {unread:,} more location{'s' if unread > 1 else ''}")
    return places[:_MOST_PLACES]


def _listed(body: object) -> list[Place]:
    check_size(body, _MOST_VALUES)
    places = []
    inner = []
    for node in objects(dig(body, "locations")):
        outer = _place(node)
        places += [outer] if _has_dr(node) else []
        parts = (_place(part) for part in objects(dig(node, "sub_table", "locations")) if _has_dr(part))
        inner += [
            part._replace(ids=part.ids | outer.ids, innate=part.innate + outer.innate)
            for part in parts
            if part.location or part.dr != outer.dr or not _has_dr(node)  # an elbow is only more of its arm
        ]
    return places + inner


def _has_dr(node: Node) -> bool:
    return dig(node, "calc", "dr") is not None


def _place(node: Node) -> Place:
    dr = dig(node, "calc", "dr")
    key = text(node.get("id")).lower()
    check_size(dr, _MOST_LIMITS)
    by_limit: ByLimit = Counter()
    for limit, amount in (dr if isinstance(dr, dict) else {ALL: dr}).items():
        by_limit[text(limit).lower() or ALL] += whole(amount)
    words = key.replace("_", " ")
    name = text(node.get("table_name") or node.get("choice_name")).lower() or words or "unnamed"
    location = _counterpart(words) or _counterpart(name)
    return Place(frozenset({key}), name, by_limit, whole(node.get("dr_bonus")), location)


def _counterpart(words: str) -> Location | None:
    with suppress(Refusal):
        if (called := read_location(words)) != "random":
            return called
    return None


def _unlikeness(place: Place) -> int:
    """How unlike a torso a location is, from 0. A front or rear hull is a hull, but does not count as one."""
    words = set() if place.location in {"front", "rear"} else {*place.ids, *place.name.split()}
    return next((rank for rank, word in enumerate(_LIKE_A_TORSO) if word in words), len(_LIKE_A_TORSO))

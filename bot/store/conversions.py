"""What migrations cannot do in SQL alone. They call these by name, so none may change."""

import json
import zlib
from hashlib import blake2b
from typing import Any


def inflate(record: bytes) -> str:
    return zlib.decompress(record).decode()


def deflate(text: str) -> bytes:
    return zlib.compress(text.encode(), level=1)


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _weapons_set_apart(text: str) -> tuple[object, dict[str, str]]:
    parts: dict[str, str] = {}

    def relabelled(node: dict[str, Any]) -> dict[str, Any]:
        if node.get("weapons") and isinstance(node["weapons"], list):
            part = _compact({"version": 2, "data": node["weapons"]})  # a weapon is the same in versions 1 and 2
            label = f"part:{blake2b(part.encode(), digest_size=8).hexdigest()}"
            node["weapons"], parts[label] = label, part
        return node

    return json.loads(text, object_hook=relabelled), parts


def weapon_lists(text: str) -> str:
    """A JSON object: each list as a part, under its label."""
    return _compact(_weapons_set_apart(text)[1])


def with_weapon_labels(text: str) -> str:
    return _compact(_weapons_set_apart(text)[0])


def last_attacks(text: str) -> str:
    """A JSON object with the `last_attack` of each unit that fired in this step, under the unit's id."""
    told = json.loads(text)["data"].get("events") or []
    fired = (event for event in told if event["type"] in {"aimed", "fired", "ordnance"} and not event.get("follows"))
    newest = {event["by"]["id"]: event for event in fired if event["by"]}
    return _compact({unit: _last_attack(event) | {"together": list(newest)} for unit, event in newest.items()})


def _last_attack(event: dict[str, Any]) -> dict[str, Any]:
    to_hit = event.get("to_hit") or {}
    aim = {
        "facing": None if event.get("facing") == "screen" else event.get("facing"),
        "range": event.get("range", to_hit.get("yards")),
        "arc": event.get("arc"),
    }
    measured = event.get("measured") or {}
    return {
        "target": event["unit"]["id"],
        "weapon": event["weapon"],
        "aim": {name: figure for name, figure in aim.items() if measured.get(name) is None},
        "overrides": event.get("overrides") or {},
        "location": event.get("location"),
        "was_aimed": to_hit.get("aim") is not None,
        "system": event.get("system"),
        "was_a_blast": event.get("at_a_spot", False),
    }


FUNCTIONS = (inflate, deflate, weapon_lists, with_weapon_labels, last_attacks)

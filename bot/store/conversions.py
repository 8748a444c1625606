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


FUNCTIONS = (inflate, deflate, weapon_lists, with_weapon_labels)

"""The versions of the JSON in which models are stored and exported. Older data is brought up to date as it is read."""

from collections.abc import Callable
from typing import Any

from bot.rules.values.refusal import Refusal


def _to_format_2(model: str, data: object) -> object:
    """Its new fields have defaults that suit the old data, except that an attack was rolled by other rules."""
    action = data.get("action") if isinstance(data, dict) and model in {"Record", "Retake"} else None
    if isinstance(data, dict) and action and action["type"] == "attack":
        return data | {"action": action | {"as_in_format_1": True}}
    return data


def _to_format_3(model: str, data: object) -> object:
    """Three fields have new names: an attack's `as_in_format_1`, the picks' `sighting`, and a question's `choices`."""
    if not isinstance(data, dict):
        return data
    if model == "Picks":
        return _renamed(data, "sighting", "on_fine_aim")
    if model == "OpenQuestion":
        return {"head": data["head"], "proposals": [_action_in_format_3(each) for each in data["choices"]]}
    if model in {"Record", "Retake", "Approval"} and data["action"]:
        return data | {"action": _action_in_format_3(data["action"])}
    return data


def _action_in_format_3(action: dict[str, Any]) -> dict[str, Any]:
    if "parts" in action:
        return action | {"parts": [_action_in_format_3(part) for part in action["parts"]]}
    return _renamed(action, "as_in_format_1", "plain_roll")


def _renamed(data: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    return {new if name == old else name: value for name, value in data.items()}


# Entry n takes the name of a model and its JSON from version n + 1 to n + 2.
UPGRADES: list[Callable[[str, object], object]] = [_to_format_2, _to_format_3]
VERSION = len(UPGRADES) + 1


def upgrade(model: str, version: int, data: object) -> object:
    if version > len(UPGRADES) + 1:
        raise Refusal("newer_format", version=version, known=VERSION)
    for step in UPGRADES[version - 1 :]:
        data = step(model, data)
    return data

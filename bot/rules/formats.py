"""The version of the JSON in which models are stored and exported."""

from collections.abc import Callable

from bot.rules.refusal import Refusal


def _to_format_2(model: str, data: object) -> object:
    """Its new fields have defaults that suit the old data, except that an attack was rolled by other rules."""
    action = data.get("action") if isinstance(data, dict) and model in {"Record", "Retake"} else None
    if isinstance(data, dict) and action and action["type"] == "attack":
        return data | {"action": action | {"as_in_format_1": True}}
    return data


# Entry n takes the name of a model and its JSON from version n + 1 to n + 2.
UPGRADES: list[Callable[[str, object], object]] = [_to_format_2]
VERSION = len(UPGRADES) + 1


def upgrade(model: str, version: int, data: object) -> object:
    if version > len(UPGRADES) + 1:
        raise Refusal("newer_format", version=version, known=VERSION)
    for step in UPGRADES[version - 1 :]:
        data = step(model, data)
    return data

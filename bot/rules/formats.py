"""The version of the JSON in which models are stored and exported."""

from collections.abc import Callable

from bot.rules.refusal import Refusal


def _only_additions(model: str, data: object) -> object:
    """For a version whose new fields all have defaults that suit the old data."""
    return data


# Entry n takes the name of a model and its JSON from version n + 1 to n + 2.
UPGRADES: list[Callable[[str, object], object]] = [_only_additions]
VERSION = len(UPGRADES) + 1


def upgrade(model: str, version: int, data: object) -> object:
    if version > len(UPGRADES) + 1:
        raise Refusal("newer_format", version=version, known=VERSION)
    for step in UPGRADES[version - 1 :]:
        data = step(model, data)
    return data

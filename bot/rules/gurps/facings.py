"""The sides of a split screen, and the words that people use for them."""

import re
from typing import Literal

from bot.rules.values.lists import split_list
from bot.rules.values.names import find, fitting, folded, unpunctuated
from bot.rules.values.refusal import Refusal

Facings = Literal[1, 2, 4, 6]

# Clockwise from the bow.
FACINGS: dict[int, tuple[str, ...]] = {
    1: ("screen",),
    2: ("front", "rear"),
    4: ("front", "right", "rear", "left"),
    6: ("front", "front-right", "rear-right", "rear", "rear-left", "front-left"),
}
_ARCS = {"f": "front", "fs": "front-right", "as": "rear-right", "a": "rear", "ap": "rear-left", "fp": "front-left"}
_WORDS = {
    "fore": "front", "forward": "front", "fwd": "front", "bow": "front",
    "aft": "rear", "stern": "rear", "back": "rear",
    "port": "left", "starboard": "right",
}  # fmt: skip
_SAID_OF_ANY = {"the", "side", "facing", "screen", "shield", "arc"}


def _standard_name(typed: str) -> str:
    words = [_WORDS.get(word, word) for word in re.split(r"[\s_/-]+", folded(unpunctuated(typed[:100])))]
    words = [word for word in words if word not in _SAID_OF_ANY] or words
    words.sort(key=lambda word: word in {"left", "right"})  # "port bow" is front-left
    return _ARCS.get("-".join(words), "-".join(words))


def read_facing(typed: str | None, facings: tuple[str, ...]) -> str:
    """The facing that was meant. A screen in one piece covers every side that can be named."""
    if typed is None:
        if len(facings) > 1:
            raise Refusal("which_facing", facings=facings)
        return facings[0]
    wanted = typed if typed in facings else _standard_name(typed)
    is_a_side = wanted in FACINGS[4] + FACINGS[6]
    if wanted in facings or (len(facings) == 1 and (is_a_side or wanted == "all")):
        return wanted if wanted in facings else facings[0]
    if is_a_side:
        raise Refusal("no_such_facing", typed=typed, facings=facings)
    return find(wanted if fitting(wanted, facings) else typed, facings, "facing")


def read_facings(typed: str | None, facings: tuple[str, ...]) -> tuple[str, ...]:
    """The facings that a list names. No list, or `all`, means every one."""
    if typed in facings:  # as the console gives it
        return (typed,)
    if typed is None or _standard_name(typed) == "all":
        return facings
    named = {read_facing(item, facings) for item in split_list(typed) or [typed]}
    return tuple(facing for facing in facings if facing in named)


def check_side(typed: str | None) -> None:
    """Refuse text that names no side. It is for a screen in one piece, where the side makes no other difference."""
    read_facing(typed, FACINGS[1])


def side_named(typed: str | None, facings: tuple[str, ...]) -> str:
    """The facing, or on a screen in one piece, the side that was typed."""
    return _standard_name(typed) if typed is not None and len(facings) == 1 else read_facing(typed, facings)

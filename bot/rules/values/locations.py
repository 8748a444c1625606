"""Where a hit lands: a part of the body, or a section of a hull."""

import re
from typing import Literal, get_args

from bot.rules.values.names import folded, spelling, unpunctuated
from bot.rules.values.refusal import Refusal

Section = Literal["front", "central", "rear"]
Location = Literal["skull", "eye", "face", "neck", "vitals", "torso", "groin", "arm", "leg", "hand", "foot", Section]
Called = Literal[Location, "random"]  # what an attacker can ask for

SECTIONS: tuple[Section, ...] = get_args(Section)
LOCATIONS: tuple[Location, ...] = get_args(Location)
CALLS: tuple[Called, ...] = get_args(Called)

TO_HIT: dict[Called | None, int] = {
    "skull": -7, "eye": -9, "face": -5, "neck": -5, "vitals": -3, "groin": -3,
    "arm": -2, "leg": -2, "hand": -4, "foot": -4,
}  # fmt: skip

BY_ROLL: dict[int, Location] = {
    3: "skull", 4: "skull", 5: "face", 6: "leg", 7: "leg", 8: "arm", 9: "torso", 10: "torso",
    11: "groin", 12: "arm", 13: "leg", 14: "leg", 15: "hand", 16: "foot", 17: "neck", 18: "neck",
}  # fmt: skip

WORDS: dict[str, Called] = {call: call for call in CALLS} | {
    "eyes": "eye", "vital": "vitals", "arms": "arm", "legs": "leg", "hands": "hand", "feet": "foot",
}  # fmt: skip

# In damage text these words could mean something else, so only the `location` option takes them.
_OTHER_WORDS: dict[str, Called] = {
    "brain": "skull", "throat": "neck", "chest": "torso", "body": "torso",
    "fore": "front", "forward": "front", "bow": "front", "aft": "rear", "stern": "rear",
    "center": "central", "centre": "central", "middle": "central",
}  # fmt: skip
_MAKES_NO_DIFFERENCE = re.compile(r"\b(?:the|left|right|hull|both|section)\b")
_BETWEEN = re.compile(r"[,;&+/\N{FULLWIDTH COMMA}]|\band\b")


def read_locations(typed: str) -> list[Called]:
    """Read one location or several, as in `arms, legs`."""
    text = _MAKES_NO_DIFFERENCE.sub("", folded(unpunctuated(typed[:100]))).replace("limbs", "arms, legs")
    words = [word for word in map(spelling, _BETWEEN.split(text)) if word]
    return list(dict.fromkeys(_location(word, word if len(words) > 1 else typed) for word in words or [""]))


def read_location(typed: str) -> Called:
    location, *others = read_locations(typed)
    if others:
        raise Refusal("one_location", typed=typed)
    return location


def _location(wanted: str, typed: str) -> Called:
    if known := WORDS.get(wanted) or _OTHER_WORDS.get(wanted):
        return known
    begun = [call for call in CALLS if wanted and call.startswith(wanted)]
    if len(begun) == 1:
        return begun[0]
    if begun or wanted == "head":
        raise Refusal("ambiguous_location", typed=typed, names=begun or ["skull", "face"])
    raise Refusal("unknown_location", typed=typed, names=CALLS)


def section_behind(side: str) -> Section:
    return side if side in SECTIONS else "central"

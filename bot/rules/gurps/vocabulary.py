"""The words of GURPS damage, and how to recognise them when they are mistyped."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import get_args

from bot.rules.gurps.damage import DamageType, Harmless

TYPES: dict[str, DamageType] = {name: name for name in get_args(DamageType)} | {
    "crush": "cr", "crushing": "cr", "cutting": "cut", "impale": "imp", "impaling": "imp",
    "burning": "burn", "corr": "cor", "corrosion": "cor", "corrosive": "cor",
    "toxic": "tox", "fatigue": "fat", "fp": "fat",
}  # fmt: skip
# The four sizes of piercing as one, and without `fp`, which is a score as often as a type.
FAMILY_WORDS: dict[str, str] = {word: kind for word, kind in TYPES.items() if word.isalpha() and word != "fp"}
FAMILY_WORDS["piercing"] = "pi"
MODIFIERS = {
    "ex": "explosive", "exp": "explosive", "explosion": "explosive", "explosive": "explosive",
    "rad": "radiation", "radiation": "radiation", "sur": "surge", "surr": "surge", "surge": "surge",
}  # fmt: skip
HARMLESS: dict[str, Harmless] = {"kb": "kb", "knockback": "kb", "nw": "nw", "ctrl": "ctrl", "control": "ctrl"}
PHRASES = {"no wounding": "nw", "no knockback": "nkb", "double knockback": "dkb"}

# Sheets use these on purpose, though they are close to a word above.
_MEANT_AS_WRITTEN = {"hp", "mp", "lp", "psi", "inc", "dkb", "nkb", "nbt", "dmg", "dam", "damage", "radius"}
_SPELLINGS = {**FAMILY_WORDS, "knockback": "kb"}


def _is_known(word: str) -> bool:
    return word in TYPES or word in MODIFIERS or word in HARMLESS or word in _MEANT_AS_WRITTEN


def _likeness(word: str, spelling: str) -> float:
    """How like the spelling the word is. It is 0 unless the word is one slip from it, or begins as it does."""
    ratio = SequenceMatcher(None, word, spelling).ratio()
    one_wrong = len(word) == len(spelling) and sum(a != b for a, b in zip(word, spelling, strict=True)) == 1
    shuffled = sorted(word) == sorted(spelling)
    return ratio if ratio >= 0.75 or one_wrong or shuffled or word[:4] == spelling[:4] else 0


def _meant(word: str, spellings: Mapping[str, str]) -> str | None:
    if _is_known(word):
        return None
    nearest = max(spellings, key=lambda spelling: _likeness(word, spelling))
    return spellings[nearest] if _likeness(word, nearest) else None


def type_meant(word: str) -> str | None:
    """The damage type that the word probably misspells. A leading d may be the die's, as in `3dbrun`."""
    return _meant(word, _SPELLINGS) or (None if _is_known(word) else _meant(word.removeprefix("d"), _SPELLINGS))


def modifier_meant(word: str) -> str | None:
    return _meant(word, {"explosive": "ex", "radiation": "rad", "surge": "sur"})

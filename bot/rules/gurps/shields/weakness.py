"""What each type of damage costs a video-game shield, as a multiple of the usual."""

import re
from fractions import Fraction

from bot.rules.gurps.damage import Damage, DamageType
from bot.rules.gurps.damage_notation import TYPES
from bot.rules.values import limits
from bot.rules.values.figures import read_ratio
from bot.rules.values.model import Exact
from bot.rules.values.names import folded
from bot.rules.values.refusal import Refusal

Weakness = dict[DamageType, Exact]

_TYPES: dict[str, DamageType] = TYPES | {"piercing": "pi"}
_ENTRY = re.compile(r"([a-z]+?[+-]{0,2}) ?[:=]? ?[x×*]? ?(\d*[.,/]?\d+)(?: ?[x×](?![a-z]))?(?:[ ,;]|and )*")


def weakness_to(weakness: Weakness, damage: Damage) -> Fraction:
    """The multiplier for this damage. `pi` covers every size of piercing that has no figure of its own."""
    if damage.type in weakness:
        return weakness[damage.type]
    return weakness.get("pi", Fraction(1)) if damage.family == "pi" else Fraction(1)


def read_weakness(typed: str) -> Weakness:
    """Read weaknesses such as `burn x2, pi x0.5`. `none` clears them."""
    limits.WEAKNESS_TEXT.check(len(typed))
    text = folded(typed)
    weakness = Weakness()
    if text in {"none", "0"}:
        return {}
    while text or not weakness:
        entry = _ENTRY.match(text)
        multiplier = read_ratio(entry[2]) if entry else None
        if entry is None or multiplier is None:
            raise Refusal("bad_weakness", typed=typed)
        word = entry[1] if entry[1] in _TYPES else entry[1].removesuffix("x")  # as in `burnx2`
        if word not in _TYPES:
            raise Refusal("unknown_type", typed=word, names=list(dict.fromkeys(TYPES.values())))
        if _TYPES[word] in weakness:
            raise Refusal("listed_twice", name=_TYPES[word])
        weakness[_TYPES[word]] = multiplier
        text = text[entry.end() :]
    return weakness

"""How personal screens differ: their variants, and a video-game shield's weaknesses."""

import re
from collections.abc import Collection
from fractions import Fraction
from typing import Literal, cast, get_args

from bot.rules.gurps.armor import Family
from bot.rules.gurps.damage import Damage, DamageType
from bot.rules.gurps.damage_notation import TYPES
from bot.rules.values import limits
from bot.rules.values.figures import read_ratio
from bot.rules.values.model import Exact
from bot.rules.values.names import find, folded
from bot.rules.values.refusal import Refusal

Variant = Literal[
    "kinetic", "energy", "velocity", "adjustable",
    "cloaking", "opaque", "permeable", "reality-stabilized", "safety-switch",
]  # fmt: skip
VARIANTS: tuple[Variant, ...] = get_args(Variant)
PHYSICAL: frozenset[Family] = frozenset({"cr", "cut", "imp", "pi"})
ENERGY: frozenset[Family] = frozenset({"burn", "cor"})


def stops(variants: Collection[Variant], damage: Damage) -> bool:
    if damage.type is None and not damage.radiation:
        return True
    if "kinetic" in variants:
        return damage.family in PHYSICAL
    if "energy" in variants:
        return damage.type in ENERGY or damage.radiation
    return True


def read_variants(typed: str | None) -> tuple[Variant, ...]:
    text = folded((typed or "")[:200]).replace("stabilised", "stabilized")
    words = re.findall(r"reality stabilized|safety switch|[^\s,;+&/]+", text)
    chosen = {cast(Variant, find(word, VARIANTS, "variant")) for word in words if word not in {"and", "none"}}
    if {"kinetic", "energy"} <= chosen:
        raise Refusal("kinetic_and_energy")
    return tuple(variant for variant in VARIANTS if variant in chosen)


Weakness = dict[DamageType, Exact]  # what each type of damage costs the shield, as a multiple of the usual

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

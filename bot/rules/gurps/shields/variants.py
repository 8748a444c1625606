"""Variants of personal screens."""

import re
from collections.abc import Collection
from typing import Literal, cast, get_args

from bot.rules.gurps.armor import Family
from bot.rules.gurps.damage import Damage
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

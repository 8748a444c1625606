"""Personal screens differ by their variants. A video-game shield or a layer may list traits among them too."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator

from bot.rules.gurps.armor import Family
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.damage_notation import read_damage
from bot.rules.gurps.explosions import explodes, explosion_of
from bot.rules.values import limits
from bot.rules.values.names import find, folded
from bot.rules.values.refusal import Refusal

Variant = Literal[
    "kinetic", "energy", "velocity", "adjustable",
    "cloaking", "opaque", "permeable", "reality-stabilized", "safety-switch",
]  # fmt: skip
VARIANTS: tuple[Variant, ...] = get_args(Variant)
TRAITS = ("adaptive", "amp", "nova")
PHYSICAL: frozenset[Family] = frozenset({"cr", "cut", "imp", "pi"})
ENERGY: frozenset[Family] = frozenset({"burn", "cor"})

_NAMES = (*VARIANTS, *TRAITS)
# A nova's damage runs to the next mark, or to the next variant's name.
ENTRY = re.compile(
    rf"""(?: nova\b:?\ ?(?P<nova>(?:(?!\b(?:and\ )?(?:{"|".join(_NAMES)})\b)(?:[^,;]|(?<=\d),\d))*)
           | amp(?![a-z]):?\ ?(?P<amp>[-+]?[\d.]*)(?:\ ?%)?
           | (?P<word>reality\ stabili[sz]ed|safety\ switch|[^\s,;+&/]+) )
         (?:[\s,;+&/]|and\ )*""",
    re.VERBOSE,
)
_OF_ANOTHER_OPTION = re.compile(
    r"(?:^|[,;] ?)(?P<typed>(?P<option>overflow|delay|rate)\b|(?!nova|amp)[a-z]+ (?:[x×] ?[\d.]+|passes))"
)


def stops(variants: Collection[str], damage: Damage) -> bool:
    if damage.type is None and not damage.radiation:
        return True
    if "kinetic" in variants:
        return damage.family in PHYSICAL
    if "energy" in variants:
        return damage.type in ENERGY or damage.radiation
    return True


def figure_of(trait: str, variants: Iterable[str]) -> str | None:
    """Find what follows this trait's name in the list, such as the 25 of `amp 25`."""
    return next((each.partition(" ")[2] for each in variants if each.startswith(f"{trait} ")), None)


def _nova(typed: str) -> str:
    """Read a nova's damage. It always explodes, whether or not the text says `ex`."""
    if not typed.strip():
        raise Refusal("nova_needs_damage")
    damage = read_damage(typed.strip())
    if damage.location:
        raise Refusal("nova_has_no_location", location=damage.location)
    damage = damage if explodes(damage) else damage._replace(explosive=True)
    fragments = explosion_of(damage).fragments
    limits.NOVA.check(damage.all_dice + (fragments.dice if fragments else 0))
    limits.DAMAGE_TEXT.check(len(str(damage)))  # as it is stored, which may be longer
    return f"nova {damage}"


def _amp(typed: str) -> str:
    percent = typed.removesuffix(".")
    if not (re.fullmatch(r"\d{1,3}", percent) and 1 <= int(percent) <= 100):
        raise Refusal("bad_amp")
    return f"amp {int(percent)}"


def variant_in(entry: re.Match[str]) -> str:
    """Give the variant or the trait that `ENTRY` has matched, as it is stored."""
    if entry["nova"] and (word := re.match(r"(?:kinetic|energy)\b", entry.string[entry.end("nova") :])):
        raise Refusal("word_or_variant", typed=word[0])
    if entry["word"] is None:
        return _amp(entry["amp"]) if entry["nova"] is None else _nova(entry["nova"])
    name = find(entry["word"].replace("stabilised", "stabilized"), _NAMES, "variant")
    return _amp("") if name == "amp" else _nova("") if name == "nova" else name


def in_order(variants: Iterable[str]) -> tuple[str, ...]:
    """Put the variants in their usual order, and refuse any that cannot go together."""
    by_name: dict[str, str] = {}
    for variant in variants:
        name = variant.partition(" ")[0]
        if by_name.setdefault(name, variant) != variant:
            raise Refusal("listed_twice", name=name)
    if {"kinetic", "energy"} <= by_name.keys():
        raise Refusal("kinetic_and_energy")
    return tuple(by_name[name] for name in _NAMES if name in by_name)


def read_variants(typed: str | None) -> tuple[str, ...]:
    """Read a list such as `velocity, amp 25, nova 4d burn ex`. `none` clears it."""
    limits.TRAITS_TEXT.check(len(typed or ""))
    text = folded(typed or "")
    if other := _OF_ANOTHER_OPTION.search(text):
        raise Refusal("not_a_variant", typed=other["typed"], option=other["option"] or "weakness")
    entries = ENTRY.finditer(text)
    return in_order(variant_in(entry) for entry in entries if entry["word"] not in {"and", "none"})


@lru_cache(maxsize=256)  # every stored shield is checked as it is read
def _checked(variant: str) -> str:
    try:
        if read_variants(variant) == (variant,):
            return variant
    except Refusal:
        pass
    raise ValueError(f"should be adaptive, an amp or a nova, or else {', '.join(VARIANTS[:-1])} or {VARIANTS[-1]}")


VariantOrTrait = Annotated[str, AfterValidator(_checked)]
NovaDamage = Annotated[str, AfterValidator(lambda damage: _checked(f"nova {damage}") and damage)]

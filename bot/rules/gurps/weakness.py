"""A weakness list says what each kind of damage does to a shield, a layer or a body, such as `burn x2, ion passes`.

A kind is one of GURPS's types of damage, or any other word that damage text carries after its type.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from math import prod
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator

from bot.rules.gurps.damage import WORD, Damage, DamageType
from bot.rules.gurps.damage_notation import HARMLESS, MODIFIERS, TYPES, modifier_meant, read_damage, type_meant
from bot.rules.values import limits
from bot.rules.values.figures import read_ratio
from bot.rules.values.model import Exact, decimal, require
from bot.rules.values.names import folded
from bot.rules.values.refusal import Refusal

_TYPES: dict[str, DamageType] = TYPES | {"piercing": "pi"}
_NO_SLIPS = {"toxin", "impact", "corrupt", "corruption", "implosion"}  # real words, though each is close to a type
_OF_A_POOL = {
    "nova", "amp", "overflow", "overflows", "dr", "weakness", "weaknesses", "variant", "variants", "trait", "traits",
}  # fmt: skip
_BUILT_IN = {*get_args(DamageType), "ex", "rad", "sur", *HARMLESS.values()}


def _checked_kind(kind: str) -> str:
    require(kind in _BUILT_IN or bool(WORD.fullmatch(kind)), "a kind of damage is one word")
    return kind


Kind = Annotated[str, AfterValidator(_checked_kind)]
Times = Literal["passes"] | Exact
Weakness = dict[Kind, Times]
BodyWeakness = dict[Kind, Exact]

_USUAL = Fraction(1)
ENTRY = re.compile(
    rf"""(?P<kind>{WORD.pattern}?[+-]{{0,2}}) \ ?[:=]?\ ?
         (?: (?<![^\W\d])(?P<passes>pass(?:es)?)\b
           | (?P<before>[×*]|(?<![^\W\d])x|x(?!\ ))?\ ?(?P<times>\d*[.,/]?\d+)(?P<after>\ ?[x×](?![^\W\d]))? )
         (?:[ ,;]|and\ )*""",
    re.VERBOSE,
)


def _entries_for(weakness: Weakness | BodyWeakness, damage: Damage) -> list[Times]:
    """Find the entries that apply to this damage. `pi` covers every size of piercing that has no entry of its own."""
    its_type = damage.type if damage.type in weakness else damage.family
    return [weakness[kind] for kind in (its_type, *damage.words) if kind and kind in weakness]


def weakness_to(weakness: Weakness | BodyWeakness, damage: Damage) -> Fraction:
    """Multiply together the figures for the damage's type and for each of its words."""
    if not weakness:
        return _USUAL
    return prod((times for times in _entries_for(weakness, damage) if not isinstance(times, str)), start=_USUAL)


def lets_pass(weakness: Weakness, damage: Damage) -> bool:
    return bool(weakness) and "passes" in _entries_for(weakness, damage)


def own_words(kinds: Iterable[str]) -> list[str]:
    """Pick out the kinds that are a table's own words, and not GURPS's."""
    return [kind for kind in dict.fromkeys(kinds) if kind not in _BUILT_IN]


def kind_called(word: str) -> str:
    """Give the kind of damage that a typed word stands for. A slip for one of GURPS's own words is refused."""
    if word in _TYPES:
        return _TYPES[word]
    if word in _OF_A_POOL:
        raise Refusal("word_of_a_pool", typed=word)
    is_known = word in MODIFIERS or word in HARMLESS
    if not (is_known or word in _NO_SLIPS) and (meant := modifier_meant(word) or type_meant(word)):
        raise Refusal("misspelt_kind", typed=word, meant=meant)
    with suppress(Refusal):
        damage = read_damage(f"1d {word}" if is_known else f"1d cr {word}")
        if len(damage.words) == 1 and (is_known or damage.words == (word,)):
            return damage.words[0]
    raise Refusal("not_a_damage_word", typed=word)


def with_entry(weakness: Weakness, entry: re.Match[str]) -> Weakness:
    """Add one entry that `ENTRY` has matched to the list."""
    times: Times | None = "passes" if entry["passes"] else read_ratio(entry["times"])
    if times is None:
        raise Refusal("bad_weakness", typed=entry[0].strip(" ,;"))
    is_run_together = entry["before"] and entry["kind"] + "x" in _TYPES and entry.end("kind") == entry.start("before")
    kind = kind_called(entry["kind"] + "x" if is_run_together else entry["kind"])  # the first is for `tox2`
    if kind in weakness:
        raise Refusal("listed_twice", name=kind)
    return weakness | {kind: times}


def read_weakness(typed: str) -> Weakness:
    """Read weaknesses such as `burn x2, pi x0.5, viral passes`. `none` clears them."""
    limits.WEAKNESS_TEXT.check(len(typed))
    text = folded(typed).removesuffix(".")
    weakness = Weakness()
    if text in {"none", "0"}:
        return {}
    while text or not weakness:
        entry = ENTRY.match(text)
        if entry is None:
            raise Refusal("bad_weakness", typed=typed)
        weakness = with_entry(weakness, entry)
        text = text[entry.end() :]
    return weakness


def read_body_weakness(typed: str) -> BodyWeakness:
    """Read a body's weaknesses. Nothing lies behind a body, so no damage can pass it."""
    multipliers = {}
    for kind, times in read_weakness(typed).items():
        if isinstance(times, str):
            raise Refusal("nothing_passes_a_body", kind=kind)
        multipliers[kind] = times
    return multipliers


def write_weakness(weakness: Weakness | BodyWeakness, sign: str = "x") -> str:
    entries = (
        f"{kind} {times if isinstance(times, str) else sign + decimal(times)}" for kind, times in weakness.items()
    )
    return ", ".join(entries) or "none"

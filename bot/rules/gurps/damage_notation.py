"""Reading GURPS damage, as sheets print it and as people type it."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from fractions import Fraction
from functools import lru_cache
from itertools import dropwhile
from typing import get_args

from bot.rules.gurps.damage import Damage, DamageType, Divisor, Harmless
from bot.rules.values import limits, locations
from bot.rules.values.figures import read_figure, read_ratio
from bot.rules.values.names import PLAIN, tidy
from bot.rules.values.refusal import Refusal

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

# Sheets and tables use these on purpose, though they are close to a word above.
_MEANT_AS_WRITTEN = {
    "hp", "mp", "lp", "psi", "inc", "dkb", "nkb", "nbt", "dmg", "dam", "damage", "radius",
    "emp", "fae", "radiant", "purge",
}  # fmt: skip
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


_PIERCING = {"small": "pi-", "large": "pi+", "huge": "pi++", None: "pi"}

# Forms that need a character sheet, or are not damage at all.
_NOT_FOR_US = {
    "strength_damage": re.compile(r"^(\w+ )?(thr|thrust|sw|swing)\b|[+-] ?(thr|sw)\b"),
    "leveled_damage": re.compile(r"(\bper |/ ?)(\d+ )?(level|lvl|point|pt)s?\b"),
    "affliction": re.compile(r"\baff(liction)?\b|^(\(\d+\) ?|\d+ |r-)?(ht|will)\b"),
}

_FIGURE = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+)"
_ANOTHER_DIE = re.compile(r"\W*\d* ?d[a-wyz](?![a-z])", re.IGNORECASE)  # as in 4dF
_RATIO = r"\d*\.\d+|\d+,\d{1,2}(?!\d)|\d+/\d+"
_AMOUNT = re.compile(
    rf"""(?: (?P<dice>\d*)\ ?d(?:6|ice)? (?=$|[\W_]|x\ ?\d|{"|".join(map(re.escape, TYPES))})
           | (?P<flat>{_FIGURE}) (?!\d|\ ?d\d) )
         (?P<adds>(?:\ ?[+-]\ ?{_FIGURE})*)
         (?:\ ?[x×*]\ ?(?P<multiplier>{_RATIO}|{_FIGURE}))?""",
    re.VERBOSE,
)
_TOKEN = re.compile(
    r"""\(\ ?(?P<per_die>[+-]\ ?\d+)\ ?(?:per\ |/)die\ ?\)
      | \((?P<divisor>[\d\ .,/+-]*|\ ?(?:∞|inf|infinite|infinity)\ ?)\)
      | (?P<aside>\([^()]*\) | \[[^\[\]]*\] | (?<![^\ ])\d+\ ?(?:yd|yds|yard|yards|sec|seconds?)\b)
      | (?P<piercing>pi\ ?(?:\+\+|\+|-))(?![\w+-]|\ \w*\d)
      | (?P<too_large>pi\+{3})
      | (?P<word>[^\W\d_]+(?:['-][^\W\d_]+)*)
      | (?P<filler>[\ ,;.:*†‡§/&+])
      | (?P<stray>.)""",
    re.VERBOSE,
)

# Matches the link between two damages. Brackets are matched too, so that nothing in them is taken for a link.
_LINK = re.compile(
    r"""\([^()]*\) | \[[^\[\]]*\]
      | (?P<link> (?:[,+&]\ ?)? \b(?:and\ )?(?:linked(?:\ (?:to|with))?|and|plus):?\ ?
                | (?<!\d),\ ? | ,\  | \ [+&]\ ? | (?<!pi)(?<=[a-z\]])\+\ ? )
        (?=\d|d6?\b)""",
    re.VERBOSE,
)
_BARE_NUMBER = re.compile(r"\d+ ?(?:$|[,+&]|y|sec)")  # an add or an aside, and not a second damage


@lru_cache(maxsize=512)
def read_damage(typed: str) -> Damage:
    """Read damage such as `6dx5(2) burn`, or refuse it. No number in it is ever passed over."""
    if _ANOTHER_DIE.match(typed):
        raise Refusal("bad_damage", typed=typed)
    damage = read_stored_damage(typed)
    if _ANOTHER_DIE.match(str(damage)):  # as it would be saved
        raise Refusal("bad_damage", typed=typed)
    for part in damage.parts:
        for word in filter(str.isalpha, part.not_applied):
            if meant := modifier_meant(word) or (not part.type and type_meant(word)):
                raise Refusal("misspelt_damage", word=word, typed=typed, meant=meant)
    return damage


def stands_for_a_weapon(typed: str) -> bool:
    """Whether the text can be fired as damage with no saved weapon. A mistyped name such as `9mm` cannot."""
    return is_notation(typed) or bool(re.match(r"\W*\d+ ?d(?![a-wyz])|\W*\d+ ", typed, re.IGNORECASE))


def is_notation(typed: str) -> bool:
    """Whether the text is damage with no word left over. `9mm` can be read as damage, but is more likely a name."""
    try:
        return not any(part.not_applied for part in read_damage(typed).parts)
    except Refusal:
        return False


@lru_cache(maxsize=512)
def read_stored_damage(typed: str) -> Damage:
    """Read damage without looking for misspellings, so that whatever was once accepted stays readable."""
    limits.DAMAGE_TEXT.check(len(typed))
    text = tidy(typed.lower()).translate(PLAIN).strip("`\"' ")
    if bracketed := re.fullmatch(r"\[(.+)]", text):  # fragments alone, which cut unless they say otherwise
        fragments = _read(bracketed[1].strip(), typed)
        return fragments if fragments.type or fragments.not_applied else fragments._replace(type="cut")
    try:
        return _read(text, typed)
    except Refusal as refusal:
        if refusal.reason not in {"stray_damage", "bad_divisor"}:
            raise
        return _read_linked(text, typed, refusal)


def _read_linked(text: str, typed: str, as_one: Refusal) -> Damage:
    """Read several linked damages. It is tried only for text that was refused as one, with `as_one`."""
    parts, start = [], 0
    for link in (found for found in _LINK.finditer(text) if found["link"]):
        left = _read(text[start : link.start()].strip(), typed)
        is_a_word = any(map(str.isalpha, link[0]))
        could_be_an_add = not is_a_word and "+" in link[0] and not (left.type or left.harmless)
        if not could_be_an_add and (is_a_word or not _BARE_NUMBER.match(text, link.end())):
            parts.append(left)
            start = link.end()
    if not parts:
        raise as_one
    parts.append(_read(text[start:].strip(), typed))
    named = list(dict.fromkeys(part.location for part in parts if part.location))
    left_over = [word for part in parts for word in part.not_applied if word.strip("()") in locations.WORDS]
    if len(named) > 1 or left_over:
        raise Refusal("two_locations", names=[*named, *left_over])
    first, *others = (part._replace(location=None) for part in parts)
    damage = first._replace(linked=tuple(others), location=next(iter(named), None))
    limits.DAMAGE_TEXT.check(len(str(damage)))
    return damage


def _read(text: str, typed: str) -> Damage:
    for reason, form in _NOT_FOR_US.items():
        if form.search(text):
            raise Refusal(reason, typed=typed)
    text = re.sub(r"\b(?:(small|large|huge) )?piercing\b", lambda size: _PIERCING[size[1]], text)
    for phrase, word in PHRASES.items():
        text = text.replace(phrase, word)
    amount = _AMOUNT.match(text)
    if not amount:
        raise Refusal("bad_damage", typed=typed)
    damage = _read_amount(amount, typed)
    tokens = [token for token in _TOKEN.finditer(text, amount.end()) if not token["filler"]]
    if sum(token["divisor"] is not None for token in tokens) > 1:
        raise Refusal("bad_divisor", typed=typed)
    for token in tokens:
        damage = _with_token(damage, token, typed)
    damage = _with_harmlessness(damage)
    limits.FIGURE.check(damage.add)
    limits.DAMAGE_TEXT.check(len(str(damage)))
    return damage


def _read_amount(amount: re.Match[str], typed: str) -> Damage:
    add = sum(map(read_figure, re.findall(rf"[+-]{_FIGURE}", amount["adds"].replace(" ", ""))))
    multiplier = _read_multiplier(amount["multiplier"] or "1")
    add += read_figure(amount["flat"] or "0")
    dice = 0 if amount["flat"] else int(amount["dice"] or 1)
    is_valid = add >= 0 if amount["flat"] else dice > 0
    limits.DICE_A_ROLL.check(dice)
    if not (is_valid and multiplier):
        raise Refusal("bad_damage", typed=typed)
    return Damage(dice, add, multiplier)


def _read_multiplier(text: str) -> int | Fraction:
    ratio = (read_ratio(text) or 0) if re.fullmatch(_RATIO, text) else read_figure(text)
    return int(ratio) if ratio.denominator == 1 else ratio


def _with_token(damage: Damage, token: re.Match[str], typed: str) -> Damage:
    text = token[0]
    if token["divisor"] is not None:
        return damage._replace(divisor=_read_divisor(token["divisor"].strip(), typed))
    if token["per_die"] and damage.dice:
        return damage._replace(add=damage.add + damage.dice * read_figure(token["per_die"].replace(" ", "")))
    # A lone d or x is what is left of a mistyped roll, and not a word.
    if token["stray"] or token["too_large"] or token["per_die"] or text in {"d", "x", "dice"}:
        raise Refusal("stray_damage", typed=typed, stray=token.string[token.start() :])
    word = text.replace(" ", "") if token["piercing"] else text
    if word in TYPES and damage.type is None:
        return damage._replace(type=TYPES[word])
    if word in MODIFIERS:
        return damage._replace(**{MODIFIERS[word]: True})  # type: ignore[arg-type]
    if word.strip("()") in locations.WORDS and damage.location is None:
        leading_up = ("to", "at", "in", "the", "left", "right")
        others = tuple(dropwhile(lambda earlier: earlier in leading_up, reversed(damage.not_applied)))[::-1]
        return damage._replace(location=locations.WORDS[word.strip("()")], not_applied=others)
    return damage._replace(not_applied=(*damage.not_applied, word))


def _with_harmlessness(damage: Damage) -> Damage:
    """Mark the damage as harmless if it says `nw`, or says knockback or control and has no type that injures."""
    found = [word for word in damage.not_applied if word in HARMLESS and (word == "nw" or not damage.type)]
    if not found:
        return damage
    others = tuple(word for word in damage.not_applied if word not in found)
    return damage._replace(harmless=HARMLESS[found[0]], not_applied=others)


def _read_divisor(text: str, typed: str) -> Divisor:
    if text.startswith(("∞", "inf")):
        return "∞"
    divisor = None if re.search(r"\d \d", text) else read_ratio(text)
    if not divisor:
        raise Refusal("bad_divisor", typed=typed)
    return divisor

"""A stat block's line for a weapon, such as `SMG (12): 3d+1 pi, Acc 3, RoF 5`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from math import prod
from typing import Any, NamedTuple

from bot.rules.base_unit import Weapon
from bot.rules.gurps.damage import WORD, Damage
from bot.rules.gurps.damage_notation import TYPES, read_damage, read_stored_damage
from bot.rules.moves.damage_text import damage_for
from bot.rules.thrust.salvo import names_a_weapon
from bot.rules.values import limits
from bot.rules.values.figures import read_figure
from bot.rules.values.names import PLAIN, folded, read_name
from bot.rules.values.reach import Reach, melee_reach
from bot.rules.values.refusal import Refusal
from bot.scenes.figures import Notes, is_blank, read_value
from bot.scenes.keys import FIGURES, WEAPON, WEAPON_FIGURES, Entry, is_quoted, masked, outside_quotes, split, unquoted

_TYPE = rf"(?:(?:small|large|huge|tight-?beam) )?(?:piercing|{'|'.join(filter(str.isalpha, TYPES))})\b"
_MANNER = r"(?:(?:thrust|thr|swing|swung|sw|thrown|damage:?|dmg:?) )"
_DICE = r"(?<![\w/+-])\d{1,4} ?d6?(?![a-wyz])"
# Dice or a flat figure, any add, multiplier and divisor, and a type.
_TYPED_DAMAGE = rf"(?:{_DICE}|(?<![\w/+-])\d{{1,12}})[-+x×*\d \0()./∞]{{0,24}}(?:points? (?:of )?)?{_TYPE}"
_BEGINS_WITH_DAMAGE = re.compile(rf"{_MANNER}?(?:{_DICE}|{_TYPED_DAMAGE})", re.IGNORECASE)
_ANY_DAMAGE = re.compile(f"{_DICE}|{_TYPED_DAMAGE}", re.IGNORECASE)
_SOON_GIVES_DAMAGE = re.compile(rf"(?!no\b)(?:[^ .]+ ){{0,4}}?{_TYPED_DAMAGE}", re.IGNORECASE)
_NEXT_MODE = rf"(?:[,;]? or |; |, (?=sw|thr))(?={_MANNER}?{_TYPED_DAMAGE})"
_SENTENCE_END = r"(?<!\bvs)\.(?: |$)"

_PREFIX = re.compile(r"(?:weapon|attack) ?: ?", re.IGNORECASE)
_SKILL = re.compile(
    r" ?\((?:skill:? ?|[A-Z][a-z/]{1,20}-)?(?P<in_brackets>\d{1,12})(?P<remark>[^()]{0,60})\)"
    r"(?P<aside>(?: ?\([^()]{0,60}\))*)$"
    r"|(?<=[a-z]{3}) ?- ?(?P<after_a_dash>\d\d?)$"
)
# As in `1d imp (12)`. An armor divisor would come before the type.
_SKILL_AFTER_THE_DAMAGE = re.compile(rf"{_TYPE}[+-]*(?P<skill> \((?P<level>[6-9]|[12]\d)\))", re.IGNORECASE)
_WITH_NO_COLON = re.compile(
    rf"(?:[^\W\d][^\s,;.]* ){{1,5}}?(?:\0+ |\d\d? (?=- ))?(?:- )?(?={_MANNER}?{_TYPED_DAMAGE})", re.IGNORECASE
)
_SAYS_NOTHING = re.compile(r"(?<=[\d)]) (?:points?(?: of)?|tight-?beam)\b")  # all burning is taken for a tight beam
_SUM = re.compile(r"(\d[\d,]*)(?:\+(\d+))?(?:[x×]\d+s?)?(?: ?\(.*)?")  # as in Acc 5+2, or Shots 30+1(3)
_RATE = re.compile(r"(\d+)(?: ?[x×] ?(\d+))?[!#*]*(?:/[\dx!#]+)?")
# A figure below 3 is a modifier, as tables of weapons print it.
_PARRY = re.compile(r"[,;.] ?parry:? ?([3-9]|[1-9]\d)[UF]?(?=$|[,;.]| \()", re.IGNORECASE)
_LONGEST_HEAD = 200
_OF_GURPS = re.compile(r"\[\d.*|dkb|nkb|nbt|inc")
_MOST_OWN_WORDS = 3
_OF_A_SENTENCE = {
    "a", "an", "and", "as", "at", "by", "damage", "each", "for", "if", "in", "of", "on", "only", "or", "per", "plus",
    "the", "to", "vs", "with",
}  # fmt: skip


class AttackLine(NamedTuple):
    """A weapon's line, split into its name, its skill and the text that follows them."""

    name: str
    skill: int | None
    rest: str
    remark: str = ""  # what else is said with its skill
    is_declared: bool = False  # it begins with `Weapon:`

    @property
    def is_only_dice(self) -> bool:
        """Whether nothing but its dice suggests a weapon, as in `Pack size: 2d`."""
        return self.skill is None and not self.is_declared and bool(re.fullmatch(rf"{_DICE}[-+ \d]*\.?", self.rest))

    @property
    def gives_damage(self) -> bool:
        """Whether dice and a type come within its first few words. With a skill, dice alone will do."""
        rest = masked(self.rest)
        return bool(_SOON_GIVES_DAMAGE.match(rest) or (self.skill is not None and _BEGINS_WITH_DAMAGE.match(rest)))


def as_an_attack(text: str) -> AttackLine | None:
    """The parts of the line, if it gives a weapon."""
    if prefix := _PREFIX.match(text):
        return _declared(text[prefix.end() :])
    mask = masked(text[:_LONGEST_HEAD])
    colon = mask.find(":")
    if colon > 0:
        attack = _with_its_skill(text[:colon], text[colon + 1 :])
        is_damage = _BEGINS_WITH_DAMAGE.match(masked(attack.rest)) or is_a_salvo(attack.rest)
        is_one_name = ";" not in mask[:colon] and not (
            re.search(r"\d", attack.name) and FIGURES.leading_key(attack.name)
        )
        if is_one_name and (attack.skill is not None or (is_damage and not FIGURES.key_of(attack.name))):
            return attack
    elif head := _WITH_NO_COLON.match(mask):
        name = re.sub(r" (\d\d?) [-–—] $", r" (\1)", text[: head.end()]).rstrip(" -–—")
        attack = _with_its_skill(name, text[head.end() :])
        is_plain = attack.skill is not None or all(not word[0].islower() for word in attack.name.split())
        if is_plain and FIGURES.leading_key(attack.name) is None:
            return attack
    return None


def is_a_salvo(text: str) -> bool:
    with suppress(Refusal):
        return names_a_weapon(text)
    return False


def _declared(text: str) -> AttackLine:
    """The parts of what follows `Weapon:`. The name ends at a colon or a comma, or where the damage begins."""
    end = re.search(rf"[:;,]| (?={_DICE}|damage\b)|$", masked(text), re.IGNORECASE)
    assert end
    return _with_its_skill(text[: end.start()], text[end.end() :])._replace(is_declared=True)


def _with_its_skill(head: str, rest: str) -> AttackLine:
    head = head.strip()
    skill = _SKILL.search(outside_quotes(head))
    if not skill:
        late = _SKILL_AFTER_THE_DAMAGE.search(outside_quotes(rest))
        without_it = rest[: late.start("skill")] + rest[late.end() :] if late else rest
        return AttackLine(head, int(late["level"]) if late else None, without_it.strip())
    level = int(skill["in_brackets"] or skill["after_a_dash"])
    remark = f"{skill['remark'] or ''} {skill['aside'] or ''}".strip(" ,;*")
    return AttackLine(head[: skill.start()], level, rest.strip(), remark)


def read_attack(attack: AttackLine, notes: Notes, *, is_a_ship: bool) -> list[Weapon]:
    """The weapons of one line. `1d cutting or 1d-1 impaling` is two, each named for its type of damage."""
    name = read_name(unquoted(attack.name))
    if attack.remark:
        notes.leave_out(f"{name} {attack.remark}")
    first, *later = split(attack.rest, _SENTENCE_END) or [""]
    modes = [first] if is_a_ship else split(first, _NEXT_MODE) or [""]
    limits.WEAPONS.check(len(modes))
    modes[-1] = "; ".join([modes[-1], *_of_its_figures(later, notes)])
    weapons: list[Weapon] = []
    figures: dict[str, Any] = {}
    for mode in reversed(modes):  # a mode with no figures of its own shares those that follow it
        damage, entries = _damage_and_entries(mode)
        its_own = _figures(name, entries, notes)
        figures = its_own if any(entry.key for entry in entries) else figures
        damage = damage if is_a_ship else _damage_in(damage, notes)
        given = {"name": name, "damage": damage, "skill": attack.skill or None}
        weapons.insert(0, Weapon.model_validate(given | figures))
    return weapons if len(weapons) == 1 else list(map(_named_for_its_damage, weapons))


def _of_its_figures(sentences: list[str], notes: Notes) -> Iterator[str]:
    """Yield the sentences after the damage that give the weapon's figures, and name the others as left out."""
    for sentence in sentences:
        if WEAPON_FIGURES.leading_key(sentence) or re.match(r"(?:ranged|thrown|jet|melee)\b", sentence, re.IGNORECASE):
            yield sentence
        else:
            notes.leave_out(sentence)


def _named_for_its_damage(weapon: Weapon) -> Weapon:
    ending = f" ({read_stored_damage(weapon.damage).type or weapon.damage[:20]})"
    return weapon.but(name=weapon.name[: limits.NAME.most - len(ending)].rstrip() + ending)


def _damage_and_entries(mode: str) -> tuple[str, list[Entry]]:
    # Print leads up to a key with words such as "Ranged, with", after which it would not be taken for one.
    entries = WEAPON_FIGURES.entries(
        ";".join(split(mode, r"\branged(?: attack)?\b(?:,? with\b)?|,? with(?= acc\b)|,(?= reach\b)"))
    )
    entries = [entry for entry in entries if entry.key or entry.value.strip(" .,")]
    damage = next((entry for entry in entries if entry.key == "damage"), entries[0] if entries else None)
    if damage is None or damage.key not in {None, "damage"}:
        raise Refusal("no_damage_given")
    return damage.value, [entry for entry in entries if entry is not damage]


def _damage_in(text: str, notes: Notes) -> str:
    """The damage in the text, as it is stored. Any words round it are left out."""
    if is_quoted(text):
        return str(read_damage(unquoted(text)))
    text = text.translate(PLAIN)
    start = _ANY_DAMAGE.search(masked(text))
    if not start:
        return str(damage_for(text))
    lead = re.sub(f"{_MANNER}$", "", text[: start.start()], flags=re.IGNORECASE)
    if re.search(r"[\d+-] ?$", lead):  # the dice are only part of something that cannot be read
        return str(read_damage(text))
    words = _SAYS_NOTHING.sub("", text[start.start() :], count=1).split()
    readings = _readings(words)
    if not readings:
        return str(read_damage(text))
    length = max(
        readings, key=lambda each: (bool(readings[each].type), -sum(map(len, _unknown_words(readings[each]))), each)
    )
    damage, rest = readings[length], " ".join(words[length:])
    if rest and (not damage.type or rest[0].isdecimal()):  # it may be mistyped, and is then refused
        damage, rest = read_damage(" ".join(words)), ""
    if rest and len(words) in readings and _has_only_own_words(readings[len(words)]):
        with suppress(Refusal):
            damage, rest = read_damage(" ".join(words)), ""
    notes.leave_out(lead)
    notes.leave_out(rest.removeprefix("damage"))
    return str(damage)


def _readings(words: list[str]) -> dict[int, Damage]:
    """Try reading the first word as damage, then the first two, and so on. Each success is kept by its length."""
    readings = {}
    for length in range(1, len(words) + 1):
        text = " ".join(words[:length])
        if len(text) > limits.DAMAGE_TEXT.most:
            break
        if words[length - 1] in "+-" and length < len(words):  # or `pi + follow-up` would be read as pi+
            continue
        with suppress(Refusal):
            readings[length] = read_stored_damage(text)
    return readings


def _unknown_words(damage: Damage) -> list[list[str]]:
    """List each part's words that GURPS has no meaning for. Fragments, as in [2d], and marks such as dkb have one."""
    return [[word for word in part.not_applied if not _OF_GURPS.fullmatch(word)] for part in damage.parts]


def _has_only_own_words(damage: Damage) -> bool:
    """Say whether the words after the type are a table's own, as in `3d burn ion`, and not part of a sentence."""
    return all(
        len(words) <= _MOST_OWN_WORDS and all(WORD.fullmatch(word) and word not in _OF_A_SENTENCE for word in words)
        for words in _unknown_words(damage)
    )


def _figures(name: str, entries: list[Entry], notes: Notes) -> dict[str, Any]:
    typed: dict[str, Entry] = {}
    has_a_range = any(entry.key in {"reach", "max"} for entry in entries)  # which wins, for one that is also thrown
    is_a_gun = any(entry.key in {"accuracy", "shots"} for entry in entries)
    in_melee = None
    for entry in entries:
        is_a_range = _is_a_range(entry.value, is_of_a_gun=is_a_gun and not has_a_range)
        key = "reach" if entry.key == "melee reach" and is_a_range else entry.key
        if key in typed and typed[key].value != entry.value:
            raise Refusal("given_twice", key=entry.label)
        if key in {*WEAPON, "half", "max"} - {"name", "damage"}:
            typed[key] = entry
        elif key == "melee reach" and not has_a_range and (reach := _melee_reach(entry.value, notes)):
            in_melee = reach
        elif not parry_of(f", {entry}"):
            notes.leave_out(entry.label or entry.value, is_routine=bool(entry.key))
    if "max" in typed:
        half = typed.pop("half", None)
        typed["reach"] = Entry("reach", "Range", f"{half.value if half else ''}/{typed.pop('max').value}")
    if "half" in typed:
        raise Refusal("bad_reach", typed=typed["half"])
    figures = {key: _figure(name, key, entry, notes) for key, entry in typed.items()}
    rate = _RATE.fullmatch(folded(typed["shots"].value).rstrip(".")) if "shots" in typed else None
    if rate and rate[2] and figures.get("ammo"):
        figures["ammo"] *= read_figure(rate[2])
        notes.inferred.append(f"{name}: shots and load counted in pellets")
    return {key: figure for key, figure in ({"reach": in_melee} | figures).items() if figure}


def _melee_reach(value: str, notes: Notes) -> Reach | None:
    first, *others = split(value, r"\.(?: |$)|, (?=\D)| (?=\0)") or [""]
    reach = melee_reach(first) or melee_reach(f"melee {first}")
    if reach:
        notes.leave_out(" ".join(others))
    return reach


def parry_of(text: str) -> list[Entry]:
    """Find any Parry score among the figures of a weapon's line."""
    return [Entry("parry", "Parry", score) for score in _PARRY.findall(outside_quotes(text))]


def _is_a_range(reach: str, *, is_of_a_gun: bool) -> bool:
    """Say whether a `Reach` value is a range, such as `120/1500`, and not a melee weapon's reach, such as `C, 1`."""
    figure = re.fullmatch(r"(\d{1,12})\.?", reach)
    is_too_long = figure and not melee_reach(reach if is_of_a_gun else f"melee {reach}")
    return bool(is_too_long or re.match(r"[\d,.]+ ?/", reach))


def _figure(name: str, key: str, entry: Entry, notes: Notes) -> Any:
    """One of a weapon's figures, as its option takes it or as a table of weapons prints it."""
    first, *others = split(entry.value, r"\.(?: |$)|, (?=\D)") or [""]
    notes.leave_out(" ".join(others))
    text = folded(first)
    if entry.value and is_blank(text):
        return None
    if re.match(r"jet|t\b|var|spec|melee|[x×]\d|/[x×]\d", text):
        notes.leave_out(f"{name} {entry.label} {first}")
        return None
    if key in {"accuracy", "ammo"} and (figures := _SUM.fullmatch(text)):
        return sum(read_figure(figure) for figure in figures.groups() if figure)
    if key == "shots" and (figures := _RATE.fullmatch(text)):
        return WEAPON[key].read(str(prod(read_figure(figure) for figure in figures.groups() if figure)))
    if key == "reach" and re.fullmatch(r"\d+(?: ?y[a-z]+)?", text):  # under this key, even a short one is a range
        first = f"max {first}"
    if key == "recoil":
        first = first.partition("/")[0]  # the second is for slugs
    return read_value(WEAPON[key], entry._replace(value=first), notes)

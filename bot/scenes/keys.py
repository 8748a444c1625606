"""The keys of a stat block, and how a line such as `HP 10; DR 4` is split at them.

The keys are made from the options of the slash commands, so a new option is a key with no more work.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple, get_args

from bot.rules import actions
from bot.rules.base_unit import Refresh, Weapon
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.shields.shield_text import is_more_of_a_layer, name_of_a_layer
from bot.rules.thrust.ship import ShipEdit
from bot.rules.values.fields import OneOf, Option, Text, Whole, options_of
from bot.rules.values.names import PLAIN, folded, read_name, unpunctuated
from bot.rules.values.refusal import Refusal

# Each of these holds options by the name of their field.
UNIT = options_of(actions.UnitEdit)
SHIELD = {**options_of(actions.EditShield), **options_of(ShieldEdit)}
SHIP = options_of(ShipEdit)
PLACE = options_of(actions.Place)
WEAPON = options_of(Weapon)
SUPPLY = options_of(actions.SaveSupply, "name count points hp")  # its layer and its shield are read apart
CONDITION = options_of(actions.SetCondition, "name rounds")
ZONE = options_of(actions.SetZone, "at radius effect visibility")
PARTY = {**options_of(actions.UnitEdit, "side visibility"), **PLACE}
BLOCK: dict[str, Option] = {
    "count": Whole("How many there are", name="count", noun="count"),
    "from": Text("The roster entry to start from", read_name, name="from"),
    "owner": Text("Who runs it", name="owner"),
    "fighters": Whole("The size of a fighter group", name="fighters", noun="number of fighters"),
    "st": Whole("ST, which serves for HP where there is none", name="st", noun="ST", clears=True),
}
HEADING: dict[str, Option] = {
    **options_of(actions.Settings),
    "refresh": OneOf(
        "What is restored on the party", {each: each for each in get_args(Refresh)}, name="refresh", noun="refresh"
    ),
}

BODY_WEAKNESS = "body_weakness"  # the key of `weakness` in /edit unit, since a shield has an option of that name too

# What printed blocks have, and no rule here uses.
NO_RULE = (
    "dx", "iq", "will", "per", "perception", "fp", "bl", "basic lift", "damage", "dmg", "db", "tl", "fright check",
)  # fmt: skip
FOOTWORK = ("move", "basic move", "parry", "block", "parry/block")
# Notes and descriptions use these words freely, so they are no sign of where a block begins or ends.
LOOSELY_USED = (*NO_RULE, *FOOTWORK)
# The values of these keys are lists or prose, in which a word such as `thrust` begins no new entry.
LISTS = {
    "systems", "lost", "repaired", "traits", "weakness", "variants", "title", "effect", "layers", "tactic",
    BODY_WEAKNESS,
}  # fmt: skip
# A further figure of these may follow a semicolon.
_SEVERAL_FIGURES = {"armor", "current_armor", "at", "points"}

_NAMES_FOR_LAYERS = {"armor", "armour", "hull", "body"}  # though they are keys too

_QUOTED = re.compile(r'(?:^|(?<=[\s:]))"(?:[^"]|"")*"(?=$|[\s;,.:]|[\'’]s )')
_BRACKETED = re.compile(r"\([^()]*(?:\)|$)|\[[^\[\]]*(?:\]|$)")
HIDDEN = "\0"


def outside_quotes(text: str) -> str:
    """The text with plain punctuation, and with each quoted character hidden. Every character keeps its place."""
    return _QUOTED.sub(_hidden, text).translate(PLAIN)


def masked(text: str) -> str:
    """Hide whatever is in quotes or in brackets, so that no key is found there. Every character keeps its place."""
    return _BRACKETED.sub(_hidden, _BRACKETED.sub(_hidden, outside_quotes(text)))


def _hidden(found: re.Match[str]) -> str:
    return HIDDEN * len(found[0])


def is_quoted(text: str) -> bool:
    return bool(_QUOTED.fullmatch(text))


def unquoted(text: str) -> str:
    """A name as it is meant: what is between its quotes, if it has them."""
    return text[1:-1].replace('""', '"') if is_quoted(text) else text


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def split(text: str, between: str) -> list[str]:
    """Split the text where a pattern matches outside quotes and brackets."""
    pieces, start = [], 0
    for found in re.finditer(between, masked(text), re.IGNORECASE):
        pieces.append(text[start : found.start()])
        start = found.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


class Entry(NamedTuple):
    """One key with its value, such as `HP 10`. Words that begin with no key are an entry whose key is None."""

    key: str | None  # the name of an option's field, or one of `LOOSELY_USED`
    label: str  # the key as it was typed
    value: str
    has_a_colon: bool = False
    line: int = 0

    def __str__(self) -> str:
        return f"{self.label}{':' if self.has_a_colon else ''} {self.value}".strip()


@contextmanager
def on_line(number: int, text: object) -> Iterator[None]:
    """Make any refusal that is raised inside the `with` name this line of the text."""
    try:
        yield
    except Refusal as refusal:
        if refusal.reason == "on_a_line":
            raise
        raise Refusal("on_a_line", line=number, text=str(text), cause=refusal) from None


class Vocabulary:
    """A set of keys, with all their spellings."""

    def __init__(self, options: Iterable[Mapping[str, Option]], other_spellings: Mapping[str, str]) -> None:
        declared = {option.name: field for each in options for field, option in each.items()}
        self.keys = {_spelling(word): key for word, key in {**declared, **other_spellings}.items()}
        longest_first = sorted(self.keys, key=len, reverse=True)
        words = "|".join(re.escape(word).replace(r"\ ", "[ _-]?") for word in longest_first)
        self._by_letters = {word.replace(" ", ""): key for word, key in self.keys.items()}
        self._key = re.compile(rf"(?<![\w/'-])({words})(?![^\W\d]|'\w)\.? ?([:=] ?)?", re.IGNORECASE | re.ASCII)

    def key_of(self, label: str) -> str | None:
        return self._by_letters.get(_spelling(label).replace(" ", ""))

    def leading_key(self, text: str) -> str | None:
        """The key that the text begins with, if it begins with one."""
        found = self._key.match(masked(text))
        return self.key_of(found[1]) if found else None

    def entries(self, text: str) -> list[Entry]:
        """Split a line into its entries."""
        entries: list[Entry] = []
        for piece in split(text, ";"):
            first, *others = self._entries_of(piece)
            if entries and entries[-1].key == "layers" and self.is_of_layers(piece):
                value = f"{entries[-1].value}; {piece}"
                first, others = entries.pop()._replace(value=value), []
            elif entries and first.key is None and _runs_on(entries[-1], piece):
                more, others = (piece, []) if entries[-1].key in LISTS else (first.value, others)
                first = entries[-1]._replace(value=f"{entries.pop().value}; {more}")
            entries += [first, *others]
        return entries

    def is_of_layers(self, text: str) -> bool:
        """Say whether the text goes on with a list of layers. In one, `Armor 30` is a layer, and `DR 4` is not."""
        name = name_of_a_layer(text)
        is_a_layer = name and (folded(name) in _NAMES_FOR_LAYERS or not self.key_of(name))
        label, colon, _ = masked(text).partition(":")
        has_a_label = colon and not is_more_of_a_layer(text[label.rfind(",") + 1 :].strip())  # as a weapon has
        return bool(is_a_layer and not has_a_label) or is_more_of_a_layer(text)

    def _entries_of(self, piece: str) -> list[Entry]:
        """The entries between two semicolons. There can be several, as in `ST: 11 HP: 12` or `HP 10, DR 4`."""
        mask = masked(piece)
        entries, start = [Entry(None, "", "")], 0
        for found in self._key.finditer(mask):
            if not found.start() or _begins_an_entry(found, entries[-1], mask[start : found.start()]):
                entries[-1] = entries[-1]._replace(value=piece[start : found.start()].strip(" ,"))
                entries.append(Entry(self.key_of(found[1]), piece[found.start() : found.end(1)], "", bool(found[2])))
                start = found.end()
        entries[-1] = entries[-1]._replace(value=piece[start:].strip(" ,"))
        return [entry for entry in entries if entry.key or entry.value] or entries


def _spelling(word: str) -> str:
    return re.sub(r"[_-]", " ", folded(word))


def _runs_on(entry: Entry, after_a_semicolon: str) -> bool:
    if entry.key in _SEVERAL_FIGURES:
        return begins_with_a_number(after_a_semicolon)
    return entry.key in LISTS and ":" not in masked(after_a_semicolon)


def begins_with_a_number(text: str) -> bool:
    return bool(re.match(r"[-+]? ?\.?\d", text[:4].translate(PLAIN)))


def _begins_an_entry(key: re.Match[str], current: Entry, since: str) -> bool:
    """Whether a key in the middle of a line begins an entry, and is not just a word of the current one."""
    ends_in_a_word = since.rstrip()[-1:].isalpha()
    is_part_of_a_label = current.key is None and ends_in_a_word and not re.search(r"\d", since)  # as in Top Speed 30
    if current.key == "title" or is_part_of_a_label:
        return False
    if current.key == "layers" and is_more_of_a_layer(key.string[key.start() :]):
        return False
    if current.key == "arrives":  # its condition can hold any name
        return bool(key[2]) or key[1].lower() == "visibility"
    if current.key in {"kind", "screen"} and key[1].lower() == "dr" and ends_in_a_word:  # Shield: depleting DR 100
        return False
    if key[2] or key[1].lower() == "visibility":
        return True
    is_a_name_so_far = current.has_a_colon and not since.strip() and current.key in {"name", "side", "from", "model"}
    return not (current.key in LISTS or is_a_name_so_far) and begins_with_a_number(key.string[key.end() :])


# The labels that blocks are written with, where they are not the option's own name.
UNIT_LABELS = {"hp": "HP", "ht": "HT", "current_hp": "Current HP", "size": "SM", "kind": "Shield"}
WEAPON_LABELS = {"accuracy": "Acc", "reach": "Range", "shots": "RoF", "ammo": "Shots", "recoil": "Rcl"}

FIGURES = Vocabulary(
    [UNIT, SHIELD, SHIP, PLACE, BLOCK, HEADING],
    {
        **{word: word for word in LOOSELY_USED},
        **{label: field for field, label in UNIT_LABELS.items()},
        # As in print, DR is armor. The shield's own follows its kind.
        "dr": "armor", "armour": "armor", "damage resistance": "armor",
        "basic speed": "speed", "size modifier": "size", "hit points": "hp", "strength": "st", "st/hp": "hp",
        "screens": "screen", "shields": "kind", "weaknesses": "weakness", "seat": "seats", "unit": "name",
        "body weakness": BODY_WEAKNESS, "body weaknesses": BODY_WEAKNESS, "layer": "layers",
        "scene": "title", "arrives": "arrives",
    },
)  # fmt: skip

WEAPON_FIGURES = Vocabulary(
    [WEAPON],
    {
        **{label: field for field, label in WEAPON_LABELS.items()},
        "rate of fire": "shots", "dmg": "damage", "1/2d": "half", "½d": "half", "max": "max", "max range": "max",
        "reach": "melee reach", "bulk": "bulk", "st": "st", "parry": "parry",
    },
)  # fmt: skip

_WORD_AND_VALUE = re.compile(r"([^\W\d]+(?:[ -][^\W\d]+)?) ?(?::| [-+]?\d[\d.,]*$)")
_WORDS_THAT_COUNT = [
    *(word for word, key in FIGURES.keys.items() if len(word) > 3 and key not in LOOSELY_USED),
    *("briefing", "supply", "traits", "condition", "weapon"),
]


def refuse_a_misspelt_key(text: str) -> None:
    """Refuse text that is about to be left out, if it looks like a slip for a key, as `Visiblity: unseen` does."""
    if folded(unpunctuated(text[:60])) in {"unseen", "masked", "hidden"}:
        raise Refusal("key_needs_another", key=text, other="Visibility:")
    found = _WORD_AND_VALUE.match(text[:60])
    word = _spelling(found[1]) if found else ""
    if word and word not in _WORDS_THAT_COUNT:
        shuffled = [each for each in _WORDS_THAT_COUNT if sorted(each) == sorted(word)]
        if meant := shuffled or get_close_matches(word, _WORDS_THAT_COUNT, n=1, cutoff=0.82):
            raise Refusal("misspelt_key", typed=word, meant=meant[0].capitalize())


SUPPLY_FIGURES = Vocabulary([SUPPLY], {})
CONDITION_FIGURES = Vocabulary([CONDITION], {})
ZONE_FIGURES = Vocabulary([ZONE], {"effects": "effect"})

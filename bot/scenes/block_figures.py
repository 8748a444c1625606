"""This module sorts a stat block's entries by key, and sees that each is used, refused or named as left out."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, get_args

from bot.rules.gurps.damage_notation import TYPES
from bot.rules.gurps.injury import Body
from bot.rules.gurps.shields import KINDS
from bot.rules.values import limits
from bot.rules.values.fields import Option
from bot.rules.values.names import fitting, folded
from bot.rules.values.refusal import Refusal
from bot.scenes import keys
from bot.scenes.blocks import Block
from bot.scenes.figures import Notes, is_blank, number_and_remark, read_value
from bot.scenes.keys import Entry, on_line, refuse_a_misspelt_key

_MAY_REPEAT = {
    "armor", "location", "points", "facing", "systems", "lost", "repaired", "layers", "weakness", *keys.FOOTWORK,
}  # fmt: skip
# A book may use these words in a sense of its own, as in `Size: two hexes` or `Location: swamps`.
_BOOK_WORDS = {"size", "body", "attacks", "count", "heading", "thrust", "engineering", "electronics"}
_WORN_ARMOR = re.compile(r"[^\W\d]\D* \(DR (?P<dr>[^()]+)\)\.?")  # as in Armor: leather (DR 2)


class Figures:
    """One block's entries. Each is taken out by whatever has a use for it."""

    def __init__(self, block: Block, notes: Notes) -> None:
        self.block = block
        self.notes = notes
        self._entries: dict[str, list[Entry]] = {}
        with on_line(block.line, block.name or ""):
            limits.BLOCK.check(len(block.entries) + len(block.others))
        for entry in block.entries:
            with on_line(entry.line, entry):
                self._add(entry)

    def _add(self, entry: Entry) -> None:
        if entry.key is None:
            refuse_a_misspelt_key(entry.value)
            self.notes.leave_out(entry.value)
        elif entry.key in keys.NO_RULE or (entry.key == "hp" and entry.value and is_blank(entry.value)):
            self.notes.leave_out(entry.label, is_routine=True)
        elif entry.key == "armor" and (worn := _WORN_ARMOR.fullmatch(entry.value)):
            self._add(entry._replace(label="DR", value=worn["dr"]))
        elif self._is_a_books_word(entry):
            self.notes.leave_out(entry)
        elif entry.key in _MAY_REPEAT or entry.key not in self._entries:
            self._entries.setdefault(entry.key, []).append(entry)
        elif folded(entry.value).rstrip(".") != folded(self._entries[entry.key][0].value).rstrip("."):
            raise Refusal("key_given_twice", key=entry.label, first=self._entries[entry.key][0].line)

    def _is_a_books_word(self, entry: Entry) -> bool:
        """Whether the entry uses a key's word in another sense, as `Size: two hexes` does."""
        if entry.key == "armor":  # as in Armor: leather
            return folded(entry.label) != "dr" and bool(re.fullmatch(r"(?!none)[^\W\d]\D*", entry.value))
        if not self.block.is_printed:
            return False
        if entry.key == "kind":  # as in Shield: Medium (DB 2)
            return not get_close_matches(re.sub(r"[\d ]", "", folded(entry.value)), KINDS, cutoff=0.6)
        if entry.key == "weakness":  # as in Weakness: sunlight
            text = folded(entry.value)
            return not (
                re.search(r"[x×] ?[\d.]|\dx|passes", text) or (re.search(r"\d", text) and text.split()[0] in TYPES)
            )
        if entry.key not in _BOOK_WORDS or folded(entry.label) == "sm":
            return False
        if entry.key == "body":
            return not fitting(entry.value, get_args(Body))
        number, remark = number_and_remark(entry.value) or ("", "")
        return bool(remark) or not number or (number.startswith("-") and entry.key != "size")

    def has(self, key: str) -> bool:
        return key in self._entries

    def peek(self, *wanted: str) -> list[Entry]:
        return [entry for key in wanted for entry in self._entries.get(key, ())]

    def take(self, *wanted: str) -> list[Entry]:
        """Take out the entries with these keys, in the order that they were typed."""
        taken = [entry for key in wanted for entry in self._entries.pop(key, ())]
        return sorted(taken, key=lambda entry: self.block.entries.index(entry) if entry in self.block.entries else 0)

    def put_back(self, entry: Entry) -> None:
        """Make this the only entry with its key, for whatever takes that key next."""
        self._entries[str(entry.key)] = [entry]

    def fall_back_on(self, entry: Entry, source: str) -> None:
        """Use this entry if the block has none with its key. `source` tells the user where it was inferred from."""
        if entry.key and not self.has(entry.key):
            self._entries[entry.key] = [entry]
            self.notes.inferred.append(f"{entry} from {source}")
        elif number_and_remark(entry.value) != number_and_remark(self._entries[str(entry.key)][0].value):
            self.notes.leave_out(f"its traits' {entry}")

    def read(self, options: Mapping[str, Option], *fields: str) -> tuple[dict[str, Any], list[Entry]]:
        """Take and read these fields, or else all of the options. It gives their values, and their entries."""
        entries = self.take(*fields or options)
        values = {}
        for entry in entries:
            assert entry.key
            with on_line(entry.line, entry):
                values[entry.key] = read_value(options[entry.key], entry, self.notes)
        return values, entries

    def must_be_used_up(self, what: str) -> None:
        """Refuse any entry that nothing has taken. `what` says what kind of block this is."""
        for entry in (each for alike in self._entries.values() for each in alike):
            if self.block.is_printed:
                self.notes.leave_out(entry)
                continue
            with on_line(entry.line, entry):
                raise _out_of_place(entry, what, self.block)


def _out_of_place(entry: Entry, what: str, block: Block) -> Refusal:
    if block.of == "unit" and entry.key in keys.HEADING:
        return Refusal("key_of_a_heading", key=entry.label)
    if block.of == "unit" and what == "a GURPS unit":
        return Refusal("key_of_a_ship" if entry.key in keys.SHIP else "key_of_a_shield", key=entry.label)
    return Refusal("key_of_another_block", key=entry.label, what=what)

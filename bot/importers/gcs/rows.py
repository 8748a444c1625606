"""A sheet's nested traits, gear, skills and spells: what each is called, and whether it is in use."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

from bot.importers.documents import dig, number, objects, positive, text, within_limit
from bot.rules.values.refusal import Refusal

Node = dict[str, Any]
Section = Literal["trait", "gear", "uncarried", "skill", "spell", "modifier"]

_PLACEHOLDER = re.compile(r"@([^@]+)@")
_RESISTANCE = re.compile(r"damage resistance|^dr\b", re.IGNORECASE)
_MOST_ROWS = 3_000  # with their enabled modifiers; each is searched many times over
_MOST_TAGS = 20
_LONGEST = 1_000  # characters of a name or a note that are looked at
# One long answer, used many times, must not make a small file slow.
_MOST_PLACEHOLDERS = 12
_MOST_ADDED = 120  # characters
# GURPS rounds a kilogram to 2 pounds, and GCS follows it.
POUNDS_IN = {
    "lb": Fraction(1), "#": Fraction(1), "oz": Fraction(1, 16), "tn": Fraction(2_000), "t": Fraction(2_000),
    "kg": Fraction(2), "g": Fraction(1, 500),
}  # fmt: skip
_WEIGHT = re.compile(r"([+-]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?) ?([a-z#]*?)s?")


class DrBonus(NamedTuple):
    owner: "Row"
    places: frozenset[str]
    against: str  # empty if it has no limit
    amount: int


@dataclass(eq=False)
class Row:
    """One trait, item, skill, spell or modifier on a sheet."""

    node: Node
    section: Section
    in_use: bool
    parent: "Row | None" = None  # its container, or what it modifies
    carried: int = 1  # its quantity, times that of each container around it

    def filled(self, value: Any) -> str:
        """A value as one line of text, with each @placeholder@ replaced. One with no answer keeps its label."""
        saved = str(value)[:_LONGEST] if isinstance(value, str | int | float) else ""
        answered = _PLACEHOLDER.sub(self._answer_or_label, saved, _MOST_PLACEHOLDERS)
        return " ".join(answered[: len(saved) + _MOST_ADDED].split())

    def _answer_or_label(self, placeholder: re.Match[str]) -> str:
        return self._answer(placeholder[1]) or placeholder[1].partition("|")[0]

    def has_blank(self, value: Any) -> bool:
        return isinstance(value, str) and not all(map(self._answer, _PLACEHOLDER.findall(value[:_LONGEST])))

    def _answer(self, key: str) -> str:
        answer = dig(self.node, "replacements", key)
        if answer is None and self.section == "modifier" and self.parent:
            answer = dig(self.parent.node, "replacements", key)
        return str(answer)[:_MOST_ADDED].strip() if isinstance(answer, str | int) else ""

    @property
    def saved_name(self) -> Any:
        return self.node.get("name") or self.node.get("description")

    @cached_property
    def full_name(self) -> str:
        return self.filled(self.saved_name)

    @cached_property
    def name(self) -> str:
        """Its name, cut to fit a card."""
        return text(self.full_name)

    @cached_property
    def notes(self) -> str:
        node = self.node
        return self.filled(dig(node, "calc", "resolved_notes") or node.get("local_notes") or node.get("notes"))

    @cached_property
    def tags(self) -> list[str]:
        tags = self.node.get("tags") or self.node.get("categories")
        return [text(tag) for tag in tags[:_MOST_TAGS]] if isinstance(tags, list) else []

    @cached_property
    def modifiers(self) -> list["Row"]:
        """Its enabled modifiers. A trait from the library lists every one that it could have."""
        enabled = (row.node for row in _walk(self.node.get("modifiers"), "modifier") if row.in_use)
        return [Row(node, "modifier", self.in_use, self) for node in enabled if not node.get("children")]

    @cached_property
    def levels(self) -> int:
        node = self.node
        return int(number(dig(node, "calc", "current_level") or node.get("levels") or node.get("level")) or 0)

    @property
    def weapons(self) -> list[Node]:
        return [weapon for weapon in objects(self.node.get("weapons")) if not weapon.get("hide")]

    @cached_property
    def features(self) -> list[tuple["Row", Node]]:
        """Its own features and its modifiers', each with its owner."""
        return [(owner, each) for owner in (self, *self.modifiers) for each in objects(owner.node.get("features"))]

    def is_switched_on(self, feature: Node) -> bool:
        return not feature.get("switchable") or bool(self.node.get("switched_on"))

    def bonuses(self, kind: str) -> Iterator[tuple["Row", Node, int]]:
        """Its features of one type that are switched on, each with its owner and what it adds."""
        for owner, feature in self.features:
            if feature.get("type") == kind and self.is_switched_on(feature):
                levels = (owner.levels or self.levels) if feature.get("per_level") else 1
                yield owner, feature, int((number(feature.get("amount")) or 0) * levels)

    @cached_property
    def dr_bonuses(self) -> list[DrBonus]:
        return [
            DrBonus(owner, _places(bonus), text(owner.filled(bonus.get("specialization"))).lower(), amount)
            for owner, bonus, amount in self.bonuses("dr_bonus")
        ]

    @cached_property
    def places_covered(self) -> frozenset[str]:
        return frozenset(place for bonus in self.dr_bonuses for place in bonus.places)

    @property
    def is_resistance(self) -> bool:
        """Whether it is the Damage Resistance trait."""
        return self.section == "trait" and bool(_RESISTANCE.search(self.full_name)) and not self.node.get("children")

    @property
    def has_dr_switched_off(self) -> bool:
        return any(each.get("type") == "dr_bonus" and not self.is_switched_on(each) for _, each in self.features)


class Sheet:
    """A sheet's rows. `rows` has them all, and the other lists have only those that are in use."""

    def __init__(self, document: Node) -> None:
        self.document = document
        self.attributes = {text(node.get("attr_id")): node for node in objects(document.get("attributes"))}
        self.rows = [
            *_walk(document.get("traits") or document.get("advantages"), "trait"),
            *_walk(document.get("equipment"), "gear"),
            *_walk(document.get("other_equipment"), "uncarried"),
            *_walk(document.get("skills"), "skill"),
            *_walk(document.get("spells"), "spell"),
        ]
        if len(self.rows) > _MOST_ROWS or sum(1 + len(row.modifiers) for row in self.rows) > _MOST_ROWS:
            raise Refusal("too_many_entries", most=f"{_MOST_ROWS:,}")
        self.in_use = [row for row in self.rows if row.in_use]
        self.traits = [row for row in self.in_use if row.section == "trait"]
        self.skills = [row for row in self.in_use if row.section == "skill"]


def _places(bonus: Node) -> frozenset[str]:
    places = bonus.get("locations") or [bonus.get("location")]
    return frozenset(text(place).lower() for place in places) - {""} if isinstance(places, list) else frozenset()


def _walk(nodes: Any, section: Section) -> Iterator[Row]:
    """Every row at any depth, in the sheet's order. What a container holds is in use only if the container is."""
    ahead: list[tuple[Node, Row | None]] = [(node, None) for node in reversed(objects(nodes))]
    while ahead:
        node, parent = ahead.pop()
        carried = within_limit((positive(node.get("quantity")) or 1) * (parent.carried if parent else 1))
        row = Row(node, section, is_on(node, section) and (parent is None or parent.in_use), parent, carried)
        yield row
        ahead += [(child, row) for child in reversed(objects(node.get("children")))]


def is_on(node: Node, section: Section) -> bool:
    """Whether a row is equipped or enabled by its own settings, whatever its container's are."""
    if section == "uncarried" or node.get("disabled") or (node.get("switchable") and not node.get("switched_on")):
        return False
    return section != "gear" or (bool(node.get("equipped")) and not _none_left(node))


def _none_left(item: Node) -> bool:
    quantity = number(item.get("quantity"))
    if quantity is not None:
        return quantity <= 0
    # Some releases of GCS leave out a quantity of 0, and others a container's 1. The weight tells them apart.
    return bool(pounds(item.get("weight"))) and pounds(dig(item, "calc", "extended_weight")) == 0


def pounds(weight: Any, usual_unit: str = "lb") -> Fraction | None:
    """A weight as GCS writes it, in pounds. None for what is not a weight."""
    match = _WEIGHT.fullmatch(text(str(weight) if isinstance(weight, float) else weight).lower())
    if not match:
        return None
    amount = number(match[1].replace(",", ""))
    unit = POUNDS_IN.get(match[2] or usual_unit)
    return None if amount is None or unit is None else amount * unit

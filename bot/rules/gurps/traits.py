"""The traits that change what injury does to a character, and how people type them."""

import re
from typing import Literal, NamedTuple

from bot.rules.values import limits
from bot.rules.values.model import Count, Frozen, Sparse
from bot.rules.values.names import folded
from bot.rules.values.refusal import Refusal
from bot.rules.values.status import Reason

PainThreshold = Literal["high", "low"]

_AGAINST_KNOCKDOWN: dict[PainThreshold | None, int] = {"high": 3, "low": -4, None: 0}
_TIMES_THE_SHOCK: dict[PainThreshold | None, int] = {"high": 0, "low": 2, None: 1}


class Traits(Frozen):
    """The traits of one unit that change its shock, its wounds or its HT rolls."""

    pain_threshold: Sparse[PainThreshold | None] = None
    no_brain: Sparse[bool] = False
    no_vitals: Sparse[bool] = False
    hard_to_kill: Sparse[Count] = 0
    hard_to_subdue: Sparse[Count] = 0

    def __bool__(self) -> bool:
        return any(value for _, value in self)

    def __str__(self) -> str:
        missing_parts = ("No Brain" if self.no_brain else None, "No Vitals" if self.no_vitals else None)
        names = (self.name_for("wound"), *missing_parts, self.name_for("death"), self.name_for("consciousness"))
        return ", ".join(filter(None, names))

    @property
    def bonuses(self) -> dict[Reason, int]:
        """What the traits add to each kind of HT roll."""
        knockdown = _AGAINST_KNOCKDOWN[self.pain_threshold]
        return {"wound": knockdown, "death": self.hard_to_kill, "consciousness": self.hard_to_subdue}

    def name_for(self, reason: Reason) -> str | None:
        """The trait that changes this kind of HT roll, if there is one."""
        names: dict[Reason, str] = {
            "wound": f"{self.pain_threshold} pain threshold".title(),
            "death": f"Hard to Kill {self.hard_to_kill}",
            "consciousness": f"Hard to Subdue {self.hard_to_subdue}",
        }
        return names[reason] if self.bonuses.get(reason) else None

    def shock_from(self, injury: int, hp: int) -> int:
        return injury // max(1, hp // 10) * _TIMES_THE_SHOCK[self.pain_threshold]


NO_TRAITS = Traits()

_LEVEL = r"(?:[ :(]*(?:level|lvl?|x)? ?\+?(?P<level>\d{1,9}))?"
# Each spelling, with the field that it sets and the value. A level takes the place of the value.
_SPELLINGS: dict[str, tuple[str, str | int]] = {
    r"high[ -]?pain(?:[ -]?thresh?h?old)?|hpt": ("pain_threshold", "high"),
    r"low[ -]?pain(?:[ -]?thresh?h?old)?|lpt": ("pain_threshold", "low"),
    r"no[ -]?brains?": ("no_brain", True),
    r"no[ -]?vitals?": ("no_vitals", True),
    rf"(?:hard[ -]?to[ -]?kill|htk){_LEVEL}": ("hard_to_kill", 1),
    rf"(?:hard[ -]?to[ -]?subdue|hts){_LEVEL}": ("hard_to_subdue", 1),
}
_POINT_COST = re.compile(r"\[-?\d+\]")  # as a stat block has after each trait
_FILLER = re.compile(r"\b(?:and|injury tolerance|it)\b|[,;:.&+/()`\"'\uff0c]")


class NamedTrait(NamedTuple):
    field: str  # of `Traits`
    value: str | int

    @property
    def has_a_level(self) -> bool:
        return self.field in {"hard_to_kill", "hard_to_subdue"}


def traits_named_in(text: str) -> tuple[list[NamedTrait], str]:
    """Each trait that the text names, and the words that are left over."""
    rest = _POINT_COST.sub(" ", folded(text))
    found: list[NamedTrait] = []
    for spelling, (field, value) in _SPELLINGS.items():
        pattern = re.compile(rf"\b(?:{spelling})\b")
        levels = (match.groupdict().get("level") for match in pattern.finditer(rest))
        found += [NamedTrait(field, int(level) if level else value) for level in levels]
        rest = pattern.sub(" ", rest)
    return found, " ".join(_FILLER.sub(" ", rest).split())


def read_traits(typed: str) -> Traits:
    """Read a unit's whole list of traits, such as `high pain threshold, hard to kill 2`, or `none`."""
    limits.TRAITS_TEXT.check(len(typed))
    found, unknown = traits_named_in(typed)
    if not found and unknown in {"none", "0"}:
        return NO_TRAITS
    if unknown or not found:
        raise Refusal("unknown_trait", stray=unknown or typed, typed=typed)
    if len(set(found)) > len(dict(found)):
        raise Refusal("traits_disagree", typed=typed)
    return Traits.model_validate(dict(found))

"""Armor behind the screen."""

import re
from typing import Literal

from bot.rules.gurps.damage import Damage
from bot.rules.model import Count, Frozen
from bot.rules.parsing import read_figure
from bot.rules.refusal import Refusal

Family = Literal["cr", "cut", "imp", "pi", "burn", "cor", "tox", "fat"]


class Armor(Frozen):
    dr: Count = 0
    against: dict[Family, Count] = {}  # types of damage that meet another DR
    flexible: bool = False

    def effective(self, damage: Damage) -> int:
        dr = next((dr for family, dr in self.against.items() if family == damage.family), self.dr)
        if dr == 0 and damage.divisor != "∞" and damage.divisor < 1:
            return 1
        return damage.against(dr)

    def __bool__(self) -> bool:
        return bool(self.dr or self.against)

    def __str__(self) -> str:
        star = "*" if self.flexible else ""
        if self.against.keys() == {"pi", "cut"} and self.against["pi"] == self.against["cut"]:
            return f"{self.against['pi']}/{self.dr}{star}"
        exceptions = ", ".join(f"{family} {dr}" for family, dr in self.against.items())
        return f"{self.dr}{star}" + (f" ({exceptions})" if exceptions else "")


def read_armor(typed: str | None) -> Armor:
    text = "0" if typed is None or typed.strip().lower() == "none" else typed.strip().lower()
    match = re.fullmatch(r"(?:dr\s*)?(?:(\d+)\*?\s*/\s*)?(\d+)\s*(\*?)", text)
    if not match:
        raise Refusal("bad_armor", typed=typed)
    split, dr, star = match.groups()
    against: dict[Family, int] = {"pi": read_figure(split), "cut": read_figure(split)} if split else {}
    return Armor(dr=read_figure(dr), against=against, flexible=bool(star) or "*" in text)

"""Armor behind the screen."""

import re
from typing import Literal, Self

from bot.rules.gurps.damage import Damage
from bot.rules.values.figures import read_figure
from bot.rules.values.locations import SECTIONS, Location
from bot.rules.values.model import Count, Frozen, Sparse
from bot.rules.values.names import folded, unpunctuated
from bot.rules.values.refusal import Refusal

Family = Literal["cr", "cut", "imp", "pi", "burn", "cor", "tox", "fat"]

SKULL_DR = 2  # a living skull's own DR
_FLEXIBLE = re.compile(r"\*|flex(?:ible)?")
_RIGID = re.compile("rigid")


class Protection(Frozen):
    """The armor of one location."""

    dr: Count = 0
    against: dict[Family, Count] = {}  # types of damage that meet another DR
    flexible: bool = False

    def effective(self, damage: Damage) -> int:
        dr = next((dr for family, dr in self.against.items() if family == damage.family), self.dr)
        if dr == 0 and damage.divisor != "∞" and damage.divisor < 1:
            return 1
        return damage.against(dr)

    def plus(self, dr: int) -> "Protection":
        against = {family: max(0, other + dr) for family, other in self.against.items()}
        return Protection(dr=max(0, self.dr + dr), against=against, flexible=self.flexible)

    def __bool__(self) -> bool:
        return bool(self.dr or self.against)

    def __str__(self) -> str:
        star = "*" if self.flexible else ""
        if self.against.keys() == {"pi", "cut"} and self.against["pi"] == self.against["cut"]:
            return f"{self.against['pi']}/{self.dr}{star}"
        exceptions = ", ".join(f"{family} {dr}" for family, dr in self.against.items())
        return f"{self.dr}{star}" + (f" ({exceptions})" if exceptions else "")


class Armor(Protection):
    """A unit's armor. Its own figures are the torso's, and serve for every location that has none of its own."""

    locations: Sparse[dict[Location, Protection]] = {}

    @property
    def torso(self) -> Protection:
        return Protection(dr=self.dr, against=self.against, flexible=self.flexible)

    @property
    def has_sections(self) -> bool:
        """Say whether the armor is given by hull section."""
        return not self.locations.keys().isdisjoint(SECTIONS)

    def at(self, location: Location | None, *, living: bool) -> Protection:
        if location in self.locations:
            return self.locations[location]
        return self.plus(SKULL_DR) if location == "skull" and living else self

    def with_location(self, location: Location, protection: Protection | None) -> Self:
        """The armor with this protection at the location. With None, the location uses the torso's again."""
        others = {other: its for other, its in self.locations.items() if other != location}
        return self.but(locations=others if protection is None else others | {location: protection})


def read_armor(typed: str | None) -> Armor:
    """Read `15`, split DR such as `30/15`, or a hull's `20/10/5`. A star or the word makes it flexible."""
    text = folded("0" if typed is None else typed)
    bare = unpunctuated((_FLEXIBLE if _FLEXIBLE.search(text) else _RIGID).sub(" ", text).replace("( )", ""))
    match = re.fullmatch(r"(?:dr[ :]*)?((?:\d+ ?/ ?){0,2}\d+)(?: ?dr)?", "0" if bare == "none" else bare)
    if not match:
        raise Refusal("bad_armor", typed=typed)
    figures = [read_figure(digits) for digits in re.findall(r"\d+", match[1])]
    flexible = bool(_FLEXIBLE.search(text))
    if len(figures) == len(SECTIONS):
        front, central, rear = (Protection(dr=dr, flexible=flexible) for dr in figures)
        return Armor(dr=central.dr, flexible=flexible, locations={"front": front, "rear": rear})
    against: dict[Family, int] = {"pi": figures[0], "cut": figures[0]} if len(figures) == 2 else {}
    return Armor(dr=figures[-1], against=against, flexible=flexible)

"""A tactic says how the bot plays a unit when it is asked to. This module also reads one as it is typed."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from bot.rules.values.model import Frozen, Sparse, require
from bot.rules.values.names import PLAIN, read_name, tidy, unpunctuated
from bot.rules.values.refusal import Refusal

TacticKind = Literal["fight", "nearest", "attack", "guard", "go to", "hold", "flee"]

WITH_A_MARK: tuple[TacticKind, ...] = ("attack", "guard", "go to")
_LONGEST = 120  # characters
_SPELLINGS: dict[str, TacticKind] = {
    "": "fight", "fight": "fight", "none": "fight", "default": "fight",
    "nearest": "nearest", "attack nearest": "nearest", "attack the nearest": "nearest",
    "hold": "hold", "hold position": "hold", "flee": "flee",
}  # fmt: skip
_NAMES_A_MARK = re.compile(r"(attack|guard|go[ -]?to)(?:(?::? |:)(.+))?", re.IGNORECASE)
_FLEES_BELOW = re.compile(
    r"(?:^|[,;] ?| )(?:(?:and|then|but) )?flees? (?:(?:if|when) )?(?:below|under|at|<) ?(-?\d{1,9}) ?(?:%|percent)?"
    r"(?: (?:hp|hull))?[.!]?$",
    re.IGNORECASE,
)


class Tactic(Frozen):
    """This is one unit's tactic. It is false if it is the usual one, which is to fight to the end."""

    kind: TacticKind = "fight"
    mark: Sparse[str] = ""  # the name of the unit or the zone that it attacks, guards or goes to
    flees_below: Sparse[Annotated[int, Field(ge=0, le=100)]] = 0  # percent of its HP or hull

    @model_validator(mode="after")
    def _has_a_mark_if_it_needs_one(self) -> Self:
        require(bool(self.mark) == (self.kind in WITH_A_MARK), "attack, guard and go to need a mark, and no other has")
        return self

    def __bool__(self) -> bool:
        return self.kind != "fight" or bool(self.flees_below)

    def __str__(self) -> str:
        text = f"{self.kind} {self.mark}".strip()
        return f"{text}, flee below {self.flees_below}%" if self.flees_below else text


FIGHT = Tactic()


def read_tactic(typed: str) -> Tactic:
    """Read the likes of `nearest` or `guard Freighter, flee below 30%`. The caller checks that the mark exists."""
    text = tidy(typed[: 2 * _LONGEST])
    ending = _FLEES_BELOW.search(text.translate(PLAIN))
    percent = int(ending[1]) if ending else 0
    if ending and not 1 <= percent <= 100:
        raise Refusal("bad_percentage")
    first_part = text[: ending.start()] if ending else text
    if kind := _SPELLINGS.get(unpunctuated(first_part).lower()):
        return Tactic(kind=kind, flees_below=percent)
    found = _NAMES_A_MARK.fullmatch(first_part) or _NAMES_A_MARK.fullmatch(unpunctuated(first_part))
    if not found or len(text) > _LONGEST:
        raise Refusal("unknown_tactic", typed=typed)
    kind = next(each for each in WITH_A_MARK if each[:2] == found[1][:2].lower())
    if not found[2]:
        raise Refusal("tactic_needs_a_mark", kind=kind)
    return Tactic(kind=kind, mark=read_name(found[2]), flees_below=percent)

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
_SPELLINGS: dict[TacticKind, str] = {
    "fight": "|fight|none|default",
    "nearest": "(attack )?(the )?(nearest|closest)( enemy)?",
    "hold": "hold( position)?",
    "flee": "flee|retreat|run away",
    "attack": "attack|kill|target",
    "guard": "guard|protect|defend",
    "go to": "(go|move)[ -]?to",
}
_FLEES_BELOW = re.compile(
    r"(?:^|[,;] ?| )\(?(?:(?:and|then|but) )?flees? (?:(?:if|when) )?(?:below|under|at|<) ?(?P<figure>-?\d{1,9}|half)"
    r" ?(?P<percent>%|percent)?(?: ?(?P<of>hp|hull|health))?\)?[.!]?$",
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
    percent = _percentage(ending) if ending else 0
    first_part = text[: ending.start()] if ending else text
    for kind, spelling in _SPELLINGS.items() if len(text) <= _LONGEST else ():
        if re.fullmatch(spelling, unpunctuated(first_part), re.IGNORECASE):
            if kind in WITH_A_MARK:
                raise Refusal("tactic_needs_a_mark", kind=kind)
            return Tactic(kind=kind, flees_below=percent)
        if kind in WITH_A_MARK and (found := re.fullmatch(f"(?i)(?:{spelling})(?::? |:)(?P<mark>.+)", first_part)):
            return Tactic(kind=kind, mark=read_name(found["mark"]), flees_below=percent)
    raise Refusal("unknown_tactic", typed=typed)


def _percentage(ending: re.Match[str]) -> int:
    if ending["figure"].lower() == "half":
        return 50
    if ending["of"] and not ending["percent"]:
        raise Refusal("flight_is_a_percentage")
    if not 1 <= int(ending["figure"]) <= 100:
        raise Refusal("bad_percentage")
    return int(ending["figure"])

"""A target that is made up from a command's options."""

from typing import Literal, NamedTuple

from bot.rules.gurps.injury import Body


class Described(NamedTuple):
    kind: str | None = None
    dr: int | None = None
    level: Literal[1, 2] | None = None
    points: int | None = None
    overflow: bool | None = None
    armor: str | None = None
    hp: int | None = None
    body: Body | None = None
    weakness: str | None = None

"""What someone has chosen on a console so far."""

from typing import Literal

from bot.rules.actions import Guard, InBlast, Overrides
from bot.rules.aiming import Aim
from bot.rules.map.courses import Sealed
from bot.rules.model import Count, Exact, Frozen, Sparse

MenuName = Literal[
    "unit",
    "target",
    "weapon",
    "order",
    "answer",
    "range",
    "location",
    "ring",
    "blast",
    "system",
    "guard",
    "way",
    "speed",
]


class AttackOptions(Overrides):
    range: Exact | None = None
    rolled: tuple[int, ...] | None = None


class Picks(Frozen):
    """What is left out, or can no longer be had, is filled in when the console is laid out."""

    units: tuple[int, ...] = ()
    target: int | None = None
    weapon: str | None = None
    aim: Aim | None = None
    options: AttackOptions = AttackOptions()
    pages: dict[MenuName, Count] = {}
    sighting: bool = False  # the console shows the finer aim, which the next four hold
    aimed: bool = False
    location: str | None = None
    bystanders: tuple[InBlast, ...] = ()
    ring: Count = 1  # the distance whose bystanders are being picked
    system: Sparse[str | None] = None  # that a needle is aimed at
    guards: Sparse[tuple[Guard, ...]] = ()  # where they differ from the usual point defence
    orders: Sparse[Sealed | None] = None  # that Seal would give

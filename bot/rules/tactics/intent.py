"""An intent is one thing that a unit means to do, with the reason for it."""

from typing import Literal, NamedTuple

from bot.rules import actions

Reason = Literal[
    # For an attack.
    "best shot", "could finish", "suits", "nearest", "ordered", "threatens", "blast",
    # For a move.
    "out of reach", "better shot", "shelter", "hazard", "guns bear", "strong facing", "stays by", "makes for", "stays",
    "flees", "escaped", "rearms", "too close",
    # For a deed.
    "weak facing", "under fire", "low", "empty", "lull", "prone", "lowered", "enemy in sight", "lost",
    # For doing nothing, or for a tactic that cannot be followed.
    "no enemy", "unarmed", "no shot", "unplaced", "has acted", "hindered", "barred", "mark gone", "cannot move",
]  # fmt: skip


class Why(NamedTuple):
    """This is the reason for an intent, with the facts that its words need."""

    reason: Reason
    name: str = ""  # of a unit, a zone, a gauge or a condition
    percent: int = 0  # a chance, or how full that gauge is


class Intent(NamedTuple):
    """This is one action with its reason. With no action, it only says why the unit does not do something."""

    action: actions.Part | None
    why: Why
    harm: float = 0  # for an attack, the share of its target that it is expected to take
    to_hit: float = 1

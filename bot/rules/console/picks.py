"""What someone has chosen on a console so far."""

from typing import Literal

from bot.rules import actions
from bot.rules.actions import Guard, InBlast
from bot.rules.base_unit import Aim, Overrides
from bot.rules.map.courses import Destination, Sealed
from bot.rules.tactics.advice import Advice
from bot.rules.values.fields import options_of
from bot.rules.values.model import Count, Exact, Frozen, Sparse

# The boxes of the console's forms.
ATTACK_BOXES = options_of(actions.Attack, "modifier skill range shots rolled wounding bypass")
SHIFT_BOXES = options_of(actions.ShiftPower, "to source amount skill modifier")
DIVERT_BOXES = options_of(actions.Recharge, "divert facing repeat")
DODGE_BOXES = options_of(actions.Defend)


# These are in the ids of menus that have been posted, so they never change. "order" is the menu of deeds.
MenuName = Literal[
    "unit", "target", "weapon", "order", "answer", "range", "location", "ring", "blast", "system", "guard",
    "way", "speed", "move", "tactic",
]  # fmt: skip


class AttackOptions(Overrides):
    range: Exact | None = None
    rolled: tuple[int, ...] | None = None


class Picks(Frozen):
    """What is picked in a console's menus. Whatever is left out, or can no longer be had, `lay_out` fills in."""

    units: tuple[int, ...] = ()
    target: int | None = None
    weapon: str | None = None
    aim: Aim | None = None
    options: AttackOptions = AttackOptions()
    pages: dict[MenuName, Count] = {}
    on_fine_aim: bool = False  # the console shows its second page, which sets the next five
    aimed: bool = False
    location: str | None = None
    bystanders: tuple[InBlast, ...] = ()
    ring: Count = 1  # the distance from a blast whose bystanders are being picked
    system: Sparse[str | None] = None  # that a needle is aimed at
    guards: Sparse[tuple[Guard, ...]] = ()  # where they differ from the usual point defence
    unsealed: Sparse[dict[int, Sealed]] = {}  # by unit, the orders that have been picked and not yet sealed
    destination: Sparse[Destination | None] = None  # that those orders were worked out from
    on_rare_deeds: Sparse[bool] = False  # the console shows the deeds that are seldom wanted
    advice: Sparse[Advice | None] = None  # that Suggest gave, until anything else is picked

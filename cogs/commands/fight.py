"""/play, /hit, /attack, /condition, /launch, and what a crew does with its screens."""

from functools import partial
from typing import Any

from discord.ext import commands

from bot.cards import notices
from bot.rules import actions
from bot.rules.values.fields import options_of
from bot.table import attacks, movement
from bot.table.unit_lists import LeftOut
from cogs.components import console, joining
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.command import NAMED, play_with_each, slash

_TARGETS_AND_ATTACKERS = {"target": autocomplete.targets, "by": autocomplete.lists_of_own_units}
_TARGET = "The unit that is hit, or several: Tom, Grunt*. A blast: Tom@0, Grunt*@3, or on the map, Tom@"
_BY = "The attacker, or several: Tom, Grunt*. By default, your only unit"


class Fight(commands.Cog):
    @slash(
        "play",
        "Open your console, and play a whole turn by taps",
        unit="Which unit; by default, one that has yet to act",
    )
    async def play(self, request: Request, unit: str | None = None) -> Reply:
        return await (joining.press_play(request) if unit is None else console.open_for(request, unit))

    @slash(
        "hit",
        "Roll damage against a unit's screen, armor and hull",
        options_of(actions.Hit),
        first="facing hits",
        complete=_TARGETS_AND_ATTACKERS,
        target=_TARGET,
        by=_BY,
        damage="2d+2 pi, 6dx5(2) burn, 2x beam 3, or a saved weapon",
    )
    async def hit(self, request: Request, target: str, damage: str, by: str | None = None, **given: Any) -> Reply:
        return await request.play(lambda seat: attacks.hit(seat, target, damage, by, **given))

    @slash(
        "attack",
        "Roll to hit with a saved weapon, or fire all of a ship's guns that bear",
        options_of(actions.Attack),
        first="by weapon facing skill modifier shots",
        complete=_TARGETS_AND_ATTACKERS,
        target=_TARGET,
        by=_BY,
        rolled="Your to-hit dice, or their total; for Full Thrust, every die",
        range="Yards in GURPS, and inches in Full Thrust",
        weapon="A saved weapon, GURPS damage with skill, or some of a ship's guns: beam 3, torpedo",
    )
    async def attack(
        self, request: Request, target: str, by: str | None = None, weapon: str | None = None, **given: Any
    ) -> Reply:
        left_out: LeftOut = {}
        return await request.play(
            lambda seat: attacks.attack(seat, target, by, weapon, left_out, **given),
            partial(notices.with_those_left_out, left_out),
        )

    @slash(
        "condition",
        "Set or clear cover, prone, stunned, unconscious, out, or a tag of your own, with any effects",
        options_of(actions.SetCondition),
        complete={"name": autocomplete.conditions},
    )
    async def condition(self, request: Request, units: str | None = None, **given: Any) -> Reply:
        return await play_with_each(request, units, actions.SetCondition(unit=NAMED, **given))

    @slash(
        "shift-power",
        "Move points between facings, or reinforce an adjustable screen",
        options_of(actions.ShiftPower),
        first="source amount",
        complete={"to": autocomplete.facings, "source": autocomplete.facings},
    )
    async def shift_power(self, request: Request, units: str | None = None, **given: Any) -> Reply:
        return await play_with_each(request, units, actions.ShiftPower(unit=NAMED, **given))

    @slash("recharge", "Recharge a screen from diverted or freed power", options_of(actions.Recharge))
    async def recharge(self, request: Request, units: str | None = None, **given: Any) -> Reply:
        return await play_with_each(request, units, actions.Recharge(unit=NAMED, **given))

    @slash("shields", "Raise or lower a screen until told otherwise", options_of(actions.Switch))
    async def shields(self, request: Request, units: str | None = None, **given: Any) -> Reply:
        return await play_with_each(request, units, actions.Switch(unit=NAMED, **given))

    @slash("restore", "A shield cell or first aid; with no figure, back to full", options_of(actions.Restore))
    async def restore(self, request: Request, units: str | None = None, **given: Any) -> Reply:
        return await play_with_each(request, units, actions.Restore(unit=NAMED, **given))

    @slash("repair", "Repair a burned-out facing, or try Full Thrust damage control", options_of(actions.Repair))
    async def repair(self, request: Request, units: str | None = None, **given: Any) -> Reply:
        return await play_with_each(request, units, actions.Repair(unit=NAMED, **given))

    @slash(
        "launch",
        "Send out a carrier's fighter groups, or take them back",
        options_of(actions.Launch),
        units="The carriers, or the groups to recall; by default, your only carrier",
    )
    async def launch(self, request: Request, units: str | None = None, **given: Any) -> Reply:
        launch = actions.Launch(unit=NAMED, **given)
        if units is None:
            return await request.play(lambda seat: launch.but(unit=movement.only_carrier(seat).id))
        return await play_with_each(request, units, launch)

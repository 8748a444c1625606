"""/play, /hit, /attack, /condition, /launch, and what a crew does with its screens."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, Literal

from discord.ext import commands

from bot.cards import notices
from bot.rules import actions
from bot.rules.dice import read_rolled
from bot.rules.gurps.injury import read_wounding
from bot.rules.gurps.shields.powered import Drop
from bot.table import attacks
from bot.table.carriers import carrier
from cogs.components import console
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.declaring import slash
from cogs.slash.lists import LISTED_OR_YOURS, LISTS, play_with_each
from cogs.slash.options import Figure, Many, Measure, Signed, exact

_LISTS = {"target": autocomplete.targets, "by": autocomplete.lists_of_own_units}
_LISTED = {
    "target": "The unit that is hit, or several: Tom, Grunt*. A blast: Tom@0, Grunt*@3, or on the map, Tom@",
    "by": "The attacker, or several: Tom, Grunt*. By default, your only unit",
}


@dataclass
class Circumstances:
    range: Measure | None = None
    rolled: str | None = None
    bypass: bool = False
    wounding: str | None = None
    location: str | None = None
    system: str | None = None

    def read(self) -> dict[str, Any]:
        rolled, wounding = read_rolled(self.rolled), read_wounding(self.wounding)
        where = {"range": exact(self.range), "location": self.location, "system": self.system}
        return where | {"rolled": rolled, "bypass": self.bypass, "wounding": wounding}


class Fight(commands.Cog):
    @slash(
        "play",
        "Open your console, and play a whole turn by taps",
        unit="Which unit; by default, one that has yet to act",
    )
    async def play(self, request: Request, unit: str | None = None) -> Reply:
        return await console.open_for(request, unit)

    @slash("hit", "Roll damage against a unit's screen, armor and hull", complete=_LISTS, **_LISTED)
    async def hit(
        self,
        request: Request,
        target: str,
        damage: str,
        facing: str | None = None,
        hits: Many = 1,
        by: str | None = None,
        *,
        circumstances: Circumstances,
    ) -> Reply:
        options = circumstances.read()
        return await request.play(
            lambda seat: attacks.hit(seat, target, damage, by, facing=facing, hits=hits, **options)
        )

    @slash(
        "attack",
        "Roll to hit with a saved weapon, or fire all of a ship's guns that bear",
        complete=_LISTS,
        **_LISTED,
        rolled="Your to-hit dice, or their total; for Full Thrust, every die",
        range="Yards in GURPS, and inches in Full Thrust",
        weapon="A saved weapon, GURPS damage with skill, or some of a ship's guns: beam 3, torpedo",
    )
    async def attack(
        self,
        request: Request,
        target: str,
        by: str | None = None,
        weapon: str | None = None,
        facing: str | None = None,
        skill: Signed | None = None,
        modifier: Signed = 0,
        shots: Many | None = None,
        *,
        circumstances: Circumstances,
        aim: bool = False,
        arc: str | None = None,
    ) -> Reply:
        options = circumstances.read() | {"facing": facing, "skill": skill, "modifier": modifier, "shots": shots}
        options |= {"aim": aim, "arc": arc}
        outcome, left_out = await request.act(lambda seat: attacks.attack(seat, target, by, weapon, **options))
        return await request.reply_to(outcome, partial(notices.with_those_left_out, left_out))

    @slash(
        "condition",
        "Set or clear stunned, prone, unconscious, out, or a tag of your own",
        LISTS | {"name": autocomplete.conditions},
        name="stunned, prone, unconscious, out, or any text, such as in cover",
        unit=LISTED_OR_YOURS,
        rounds="How long it lasts; by default, until it is removed",
        remove="Clear it instead",
    )
    async def condition(
        self, request: Request, name: str, unit: str | None = None, rounds: Figure | None = None, remove: bool = False
    ) -> Reply:
        return await play_with_each(
            request, unit, actions.SetCondition(unit=0, name=name, rounds=rounds, remove=remove)
        )

    @slash(
        "shift-power",
        "Move points between facings, or reinforce an adjustable screen",
        complete={"to": autocomplete.facings, "from_": autocomplete.facings},
        to="The facing that gains",
        from_="The facing that gives; by default, the strongest other",
        rolled="Your three dice, or their total",
    )
    async def shift_power(
        self,
        request: Request,
        to: str,
        from_: str | None = None,
        amount: Figure | None = None,
        unit: str | None = None,
        skill: Signed | None = None,
        modifier: Signed = 0,
        rolled: str | None = None,
    ) -> Reply:
        shift = actions.ShiftPower(
            unit=0, to=to, source=from_, amount=amount, skill=skill, modifier=modifier, rolled=read_rolled(rolled)
        )
        return await _play_with_unit(request, unit, shift)

    @slash(
        "recharge",
        "Recharge a screen from diverted or freed power",
        facing="Where the points go; by default, the lowest",
        repeat="True makes it a standing order; False cancels one",
    )
    async def recharge(
        self,
        request: Request,
        unit: str | None = None,
        facing: str | None = None,
        divert: Measure | None = None,
        drop: Drop = "none",
        repeat: bool | None = None,
    ) -> Reply:
        power = exact(divert) or Fraction(0)
        return await _play_with_unit(
            request, unit, actions.Recharge(unit=0, facing=facing, divert=power, drop=drop, repeat=repeat)
        )

    @slash("shields", "Raise or lower a screen until told otherwise", state="Up or down")
    async def shields(
        self, request: Request, state: Literal["up", "down"], unit: str | None = None, facing: str | None = None
    ) -> Reply:
        return await _play_with_unit(request, unit, actions.Switch(unit=0, up=state == "up", facing=facing))

    @slash("restore", "A shield cell or first aid; with no figure, back to full", hp="HP, or hull boxes")
    async def restore(
        self,
        request: Request,
        unit: str | None = None,
        points: Figure | None = None,
        hp: Figure | None = None,
        facing: str | None = None,
    ) -> Reply:
        return await _play_with_unit(request, unit, actions.Restore(unit=0, points=points, hp=hp, facing=facing))

    @slash(
        "repair",
        "Repair a burned-out facing, or try Full Thrust damage control",
        rolled="The die thrown at the table",
        system="What to mend; by default, a generator or the only thing that is lost",
    )
    async def repair(
        self,
        request: Request,
        unit: str | None = None,
        facing: str | None = None,
        parties: Literal[1, 2, 3] | None = None,
        rolled: str | None = None,
        system: str | None = None,
    ) -> Reply:
        repair = actions.Repair(unit=0, facing=facing, parties=parties, rolled=read_rolled(rolled), system=system)
        return await _play_with_unit(request, unit, repair)

    @slash(
        "launch",
        "Send out a carrier's fighter groups, or take them back",
        unit="The carrier, or one group to recall; by default, your only carrier",
        groups="How many; by default, all",
        recall="Take them back, and rearm them",
    )
    async def launch(
        self, request: Request, unit: str | None = None, groups: Many | None = None, recall: bool = False
    ) -> Reply:
        return await request.play(
            lambda seat: actions.Launch(unit=carrier(seat, unit).id, groups=groups, recall=recall)
        )


async def _play_with_unit(request: Request, unit: str | None, action: actions.Part) -> Reply:
    """Take an action with the unit that was named. Its id is known only once the channel is loaded."""
    return await request.play(lambda seat: action.but(unit=seat.unit(unit).id))

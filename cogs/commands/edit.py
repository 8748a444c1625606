"""/edit, /crew and /remove"""

from typing import Any

import discord
from discord.ext import commands

from bot.cards.kit.card import Form
from bot.rules import actions
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.thrust.ship import ShipEdit
from bot.rules.values.fields import options_of
from bot.table import new_units
from cogs.components import stat_blocks
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.command import LISTED, NAMED, build_and_play_with_each, play_with_each, slash


class Edit(
    commands.GroupCog, group_name="edit", group_description="Change a unit. 0 or none clears an optional figure"
):
    @slash("unit", "Change a unit's name, side, visibility, body or skills", options_of(actions.UnitEdit), units=LISTED)
    async def unit(self, request: Request, units: str, **given: Any) -> Reply:
        return await request.play(lambda seat: new_units.edit_unit(seat, units, actions.UnitEdit(**given)))

    @slash(
        "shield",
        "Change a GURPS shield, or its layers",
        {
            **options_of(actions.EditShield, "kind facing"),
            **options_of(ShieldEdit),
            **options_of(actions.EditShield, "layers"),
        },
        units=LISTED,
    )
    async def shield(self, request: Request, units: str, **given: Any) -> Reply:
        facing = given.pop("facing", None)
        kind = given.pop("kind", None)
        layers = given.pop("layers", None)
        action = actions.EditShield(unit=NAMED, edit=ShieldEdit(**given), kind=kind, facing=facing, layers=layers)
        return await play_with_each(request, units, action)

    @slash(
        "ship",
        "Change a Full Thrust ship",
        options_of(ShipEdit),
        complete=dict.fromkeys(("lost", "repaired"), autocomplete.lists_of_systems),
        units=LISTED,
    )
    async def ship(self, request: Request, units: str, **given: Any) -> Reply:
        return await play_with_each(request, units, actions.EditShip(unit=NAMED, edit=ShipEdit(**given)))

    @slash("text", "Change anything about a unit in its stat block, even its kind of shield")
    async def text(self, request: Request, unit: str | None = None) -> Form:
        return await stat_blocks.open_block(request, unit)


class Units(commands.Cog):
    @slash("remove", "Take a unit out of the fight", units=LISTED)
    async def remove(self, request: Request, units: str) -> Reply:
        return await play_with_each(request, units, actions.Remove(unit=NAMED))

    @slash("crew", "Let someone else run a unit too", user="Who joins the crew")
    async def crew(self, request: Request, user: discord.User, units: str | None = None, remove: bool = False) -> Reply:
        return await build_and_play_with_each(
            request, units, lambda seat: actions.SetCrew(unit=NAMED, person=seat.person(user.id), remove=remove)
        )

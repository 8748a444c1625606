"""/place, /move, /plot, /zone and /map"""

from functools import partial
from typing import Any

from discord.ext import commands

from bot.cards import notices
from bot.cards.sheets.map_card import map_card
from bot.rules import actions
from bot.rules.values.fields import options_of
from bot.table import movement
from bot.table.unit_lists import LeftOut
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.command import slash


class Moving(commands.Cog):
    @slash(
        "place",
        "Put a unit on the map, which then gives its ranges, arcs and facings",
        options_of(actions.Place),
        units="Which unit, or several in a line abreast: Tom, Grunt*",
    )
    async def place(self, request: Request, units: str, **given: Any) -> Reply:
        return await request.play(lambda seat: movement.place(seat, units, **given))

    @slash(
        "move",
        "Move on the map, as far as this turn allows",
        complete={"to": autocomplete.destinations},
        to="12,7, a unit, a zone, away from Raider or behind Pillar. A ship also takes P2+4 or hold",
    )
    async def move(self, request: Request, to: str, units: str | None = None) -> Reply:
        left_out: LeftOut = {}
        return await request.play(
            lambda seat: movement.move(seat, units, to, left_out), partial(notices.with_those_left_out, left_out)
        )

    @slash(
        "zone",
        "Add, change or remove a zone: cover, a nebula, a minefield or a landmark",
        options_of(actions.SetZone),
        complete={"name": autocomplete.zones},
    )
    async def zone(self, request: Request, **given: Any) -> Reply:
        return await request.play(lambda seat: actions.SetZone(**given))

    @slash(
        "plot",
        "Seal a unit's order for this round's move. Nobody else sees it",
        complete={"order": autocomplete.orders, "launch": autocomplete.launches},
        order="P2+4, S1, -3 or hold. Or to 12,7, to Raider, to Gate or away from Raider",
        launch="Where ordnance is aimed: 12,7 or Raider, or salvo at Raider; plasma bolt at 3,4. Or none",
    )
    async def plot(
        self, request: Request, order: str | None = None, units: str | None = None, launch: str | None = None
    ) -> Reply:
        return await request.play(lambda seat: movement.plot(seat, units, order, launch))

    @slash("map", "Draw the map")
    async def map(self, request: Request, private: bool = False) -> Reply:
        return await show_map(request, private=private)


async def show_map(request: Request, *, private: bool = True) -> Reply:
    return Reply.of(await request.look(lambda seat: map_card(seat.view(private=private).fight)), private=private)

"""/place, /plot and /map"""

from discord.ext import commands

from bot.table import plotting
from cogs.components.status import map_reply
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.declaring import slash
from cogs.slash.lists import LISTED_OR_YOURS, LISTS
from cogs.slash.options import Signed


class Moving(commands.Cog):
    @slash(
        "place",
        "Put a unit on the map, which then gives its ranges, arcs and facings",
        LISTS,
        unit="Which unit, or several in a line abreast: Tom, Grunt*",
        at="x east and y north, such as 12,7. none takes it off the map",
        heading="A clock point from 1 to 12, where 12 is north",
        velocity="How far it goes in a plotted move",
    )
    async def place(
        self, request: Request, unit: str, at: str, heading: Signed | None = None, velocity: Signed | None = None
    ) -> Reply:
        return await request.play(lambda seat: plotting.place(seat, unit, at, heading, velocity))

    @slash(
        "plot",
        "Seal a unit's order for this round's move. Nobody else sees it",
        LISTS | {"order": autocomplete.orders, "launch": autocomplete.launches},
        order="P2+4, S1, -3 or hold. With no thrust: to 12,7 or to Raider",
        unit=LISTED_OR_YOURS,
        launch="Where ordnance is aimed: 12,7 or Raider, or salvo at Raider; plasma bolt at 3,4. Or none",
    )
    async def plot(
        self, request: Request, order: str | None = None, unit: str | None = None, launch: str | None = None
    ) -> Reply:
        return await request.play(lambda seat: plotting.plot(seat, unit, order, launch))

    @slash("map", "Draw the map")
    async def map(self, request: Request, private: bool = False) -> Reply:
        return await map_reply(request, private=private)

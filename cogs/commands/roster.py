"""/roster"""

from discord.ext import commands

from bot.table.roster import Roster
from cogs.components.status import press_roster
from cogs.runtime.reply import Reply, reply_to
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.decorator import slash


class SavedUnits(commands.GroupCog, group_name="roster", group_description="Units that this server has saved"):
    @slash("save", "Save a unit at full health, with its weapons")
    async def save(self, request: Request, unit: str | None = None) -> Reply:
        return reply_to(await request.act(lambda seat: Roster(seat).save(unit)))

    @slash("list", "List the saved units")
    async def list(self, request: Request) -> Reply:
        return await press_roster(request, 0)

    @slash("delete", "Delete a saved unit", complete={"name": autocomplete.saved_units})
    async def delete(self, request: Request, name: str) -> Reply:
        return reply_to(await request.act(lambda seat: Roster(seat).delete(name)))

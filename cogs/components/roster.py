"""The roster's pages."""

from bot.cards.sheets import roster
from bot.table.roster import Roster
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def press_roster(request: Request, page: int) -> Reply:
    views = await request.look(lambda seat: Roster(seat).views())
    return Reply(private=roster.roster_card(views, request.room, page), in_place=True)

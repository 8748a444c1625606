"""/help, /about and /forget-me"""

from discord.ext import commands

from bot.cards import notices
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash.decorator import slash


class About(commands.Cog):
    @slash("help", "How to get started")
    async def help(self, request: Request) -> Reply:
        return Reply(private=notices.HELP if request.can_hold_a_fight else notices.HELP_AWAY_FROM_A_TABLE)

    @slash("about", "Licence, credits, trademarks and privacy")
    async def about(self, request: Request) -> Reply:
        return Reply(private=notices.about(request.bot.settings.grace_days))

    @slash("forget-me", "Remove your Discord id from everything that this bot stores")
    async def forget_me(self, request: Request) -> Reply:
        return Reply(private=notices.FORGET)

"""/help, /about and /forget-me"""

from discord.ext import commands

from bot.cards import notices
from bot.store import people
from cogs.ask import Ask, Reply
from cogs.slash import slash


class About(commands.Cog):
    @slash("help", "How to get started")
    async def help(self, ask: Ask) -> Reply:
        return Reply(private=notices.HELP)

    @slash("about", "Licence, credits, trademarks and privacy")
    async def about(self, ask: Ask) -> Reply:
        return Reply(private=notices.about(ask.bot.settings.grace_days))

    @slash("forget-me", "Remove your Discord id from everything that this bot stores")
    async def forget_me(self, ask: Ask) -> Reply:
        return Reply(private=notices.FORGET)


async def press_forget(ask: Ask) -> Reply:
    store = ask.bot.store
    seated_in = await store.write(lambda db: people.forget(db, ask.interaction.user.id))
    for channel in seated_in or ():
        ask.bot.live_cards.touch(channel)
    return Reply(private=notices.forgotten(known=seated_in is not None, scrubbed=await store.scrub()), in_place=True)

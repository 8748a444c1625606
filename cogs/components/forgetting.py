"""The confirmation of /forget-me."""

from bot.cards import notices
from bot.store import people
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def press_forget(request: Request) -> Reply:
    store = request.bot.store
    seated_in = await store.write(lambda db: people.forget(db, request.interaction.user.id))
    for channel in seated_in or ():
        request.bot.live_cards.touch(channel)
    return Reply(private=notices.forgotten(known=seated_in is not None, scrubbed=await store.scrub()), in_place=True)

"""The confirmation of /forget-me."""

from functools import partial

from bot.cards import notices
from bot.cards.sheets.encounter import handed_over_card
from bot.table import forgetting
from bot.table.seat import public_scene
from cogs.background.posting import post
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def press_forget(request: Request) -> Reply:
    bot = request.bot
    left = await bot.store.write(partial(forgetting.forget, discord_id=request.interaction.user.id))
    scrubbed = await bot.store.scrub()
    for channel, handed_to in left or ():
        bot.live_cards.touch(channel.id)
        if handed_to:
            await post(bot, channel, handed_over_card(*public_scene(channel), handed_to))
    return Reply(private=notices.forgotten(known=left is not None, scrubbed=scrubbed), in_place=True)

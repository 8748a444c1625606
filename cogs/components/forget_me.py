"""The confirmation of /forget-me."""

from functools import partial

from bot.cards import notices
from bot.cards.sheets.encounter import handed_over_card
from bot.table import members
from bot.table.seat import public_view
from cogs.background.posts import post
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def press_forget(request: Request) -> Reply:
    bot, user = request.bot, request.interaction.user.id
    before = await bot.store.read(partial(members.called_on_where_they_play, discord_id=user))
    known = await bot.store.write(partial(members.forget, discord_id=user))
    scrubbed = await bot.store.scrub()
    for channel_id, called_on in before.items():
        channel, called = await bot.store.read(partial(members.hand_over, channel_id=channel_id, before=called_on))
        bot.live_cards.touch(channel.id)
        if called:
            await post(bot, channel, handed_over_card(*public_view(channel), called))
    return Reply(private=notices.forgotten(known=known, scrubbed=scrubbed), in_place=True)

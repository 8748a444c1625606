"""Running a deadline out, and telling the channel."""

import discord

from bot.cards.play.results import cards_again, played_card
from bot.store import steps
from bot.table import Call, history
from cogs.background.posting import post
from cogs.runtime.bot import Bot
from cogs.runtime.earlier_cards import edit_cards


async def run_out(bot: Bot, clock: Call) -> None:
    ran_out = await bot.table.run_out(clock)
    if ran_out is None:
        return
    played, channel = ran_out
    step = played.public
    assert step  # that the deadline has passed is never a secret
    bot.live_cards.touch(channel.id)
    if message := await post(bot, channel, played_card(played, step, public=True)):
        await bot.store.write(lambda db: steps.set_message(db, channel.id, step.id, message))
        edits = await bot.table.look(clock, lambda seat: cards_again(history.outdated_by(seat, played), played.people))
        await edit_cards(bot, channel.id, dict(edits), discord.Permissions(channel.permissions))

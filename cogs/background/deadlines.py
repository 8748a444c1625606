"""Running a deadline out, and telling the channel."""

import logging
from functools import partial

import discord

from bot.cards.play.results import played_card
from bot.rules.values.refusal import Refusal
from bot.store import channels, steps
from bot.table import Call
from cogs.background.posts import post
from cogs.runtime.bot import Bot
from cogs.runtime.earlier_cards import edit_cards
from cogs.runtime.reply import edits_after

log = logging.getLogger(__name__)


async def run_out_those_due(bot: Bot, now: float) -> None:
    for channel, guild, permissions in await bot.store.read(lambda db: channels.with_deadlines_due(db, now)):
        try:
            await _run_out(bot, Call(0, guild, channel, user=0, now=now, bot_permissions=permissions))
        except Refusal:  # the database is failing, for every channel
            raise
        except Exception:
            log.exception("A deadline could not be run out, and will be tried again")


async def _run_out(bot: Bot, clock: Call) -> None:
    ran_out = await bot.table.run_out(clock)
    if ran_out is None:
        return
    played, channel = ran_out
    step = played.public
    assert step  # that the deadline has passed is never a secret
    bot.live_cards.touch(channel.id)
    if message := await post(bot, channel, played_card(played, step, public=True)):
        await bot.store.write(lambda db: steps.set_message(db, channel.id, step.id, message))
        edits = await bot.table.look(clock, partial(edits_after, played))
        await edit_cards(bot, channel.id, dict(edits), discord.Permissions(channel.permissions))

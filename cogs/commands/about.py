"""/help, /about and /forget-me"""

from functools import partial

from discord.ext import commands

from bot.cards import notices
from bot.cards.sheets.overview import handed_over_card
from bot.rules.choices.choice import stable_id
from bot.store import channels, people
from bot.table import members
from bot.table.seat import public_view
from cogs.runtime.delivery import post
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash.command import slash


class About(commands.Cog):
    @slash("help", "How to get started")
    async def help(self, request: Request) -> Reply:
        return Reply(private=notices.HELP if request.can_hold_a_fight else notices.HELP_AWAY_FROM_A_TABLE)

    @slash("about", "Licence, credits, trademarks and privacy")
    async def about(self, request: Request) -> Reply:
        return Reply(private=notices.about(request.bot.settings.grace_days))

    @slash("forget-me", "Remove your Discord id from everything that this bot stores")
    async def forget_me(self, request: Request) -> Reply:
        run_alone = await request.bot.store.read(partial(channels.run_alone_by, discord_id=request.interaction.user.id))
        return Reply(private=notices.forget_card(run_alone))


async def press_forget(request: Request, warned_of: int = 0) -> Reply:
    """Forget the caller, and ping the GMs who must now act in their place.

    `warned_of` stands for the channels that their card named. If they are now the last GM of others, it asks again.
    """
    bot = request.bot
    user = request.interaction.user.id
    run_alone = await bot.store.read(partial(channels.run_alone_by, discord_id=user))
    if run_alone and stable_id(*run_alone) != warned_of:
        return Reply(private=notices.forget_card(run_alone), in_place=True)
    before = await bot.store.read(partial(members.called_on_where_they_play, discord_id=user))
    known = await bot.store.write(partial(members.forget, discord_id=user))
    request.committed = True
    scrubbed = await bot.store.scrub()
    out_of_backups = await bot.store.write_to_backups(partial(people.forget_user, discord_id=user))
    for channel_id, called_on in before.items():
        channel, called = await bot.store.read(partial(members.hand_over, channel_id=channel_id, before=called_on))
        bot.live_cards.touch(channel.id)
        if called:
            await post(bot, channel, handed_over_card(*public_view(channel), called))
    card = notices.forgotten(known=known, scrubbed=scrubbed, out_of_backups=out_of_backups)
    return Reply(private=card, in_place=True)

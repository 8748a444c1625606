"""The place where a command was used: whether the bot can post there, and keeping its data from being deleted."""

from contextlib import suppress

import discord

from bot.cards.notices import Barrier, Host
from bot.rules.values.refusal import Refusal
from bot.store import Db, upkeep
from cogs.runtime.messages import UNDELIVERED, can_post
from cogs.runtime.request import Request


def host_of(request: Request) -> Host:
    bot = request.bot
    assert bot.user
    return Host(bot.user.id, bot.invite_link)


def known_barrier(request: Request) -> Barrier | None:
    """The barrier that the interaction itself shows. No post is then tried, since Discord counts each 403."""
    if not request.is_invited:
        return "not_invited"
    in_thread = isinstance(request.interaction.channel, discord.Thread)
    return None if can_post(request.permissions, in_thread=in_thread) else "no_permission"


def may_be_barred(request: Request) -> bool:
    """Whether there could be a barrier, judged without asking Discord.

    Permissions do not show whether the bot is in a private thread, but one that it is not in is never cached.
    """
    is_unknown_thread = _is_in_a_private_thread(request) and not request.is_in_a_cached_channel
    return bool(known_barrier(request)) or is_unknown_thread or _was_refused(request)


async def barrier(request: Request) -> Barrier | None:
    """What stops the bot from posting here, if anything. Finding out may take a request to Discord."""
    known = known_barrier(request)
    if known:
        return known
    if _is_in_a_private_thread(request) and await _is_hidden_from_the_bot(request):
        return "not_in_thread"
    return "refused" if _was_refused(request) else None


def _is_in_a_private_thread(request: Request) -> bool:
    channel = request.interaction.channel
    return isinstance(channel, discord.Thread) and channel.is_private()


def _was_refused(request: Request) -> bool:
    return request.interaction.channel_id in request.bot.live_cards.forbidden_in


async def _is_hidden_from_the_bot(request: Request) -> bool:
    try:
        await request.bot.fetch_channel(request.call().channel)
    except UNDELIVERED as error:
        return isinstance(error, discord.Forbidden)
    return False


async def cancel_any_deletion(request: Request) -> None:
    """Cancel a pending deletion of this server's or channel's data, since a command shows that it is in use."""
    if not request.can_hold_a_fight or request.is_in_a_cached_channel:  # nothing that is cached is ever deleted
        return
    store = request.bot.store
    call = request.call()
    here: list[tuple[upkeep.Place, int]] = [("guild", call.guild), ("channel", call.channel)]
    if call.parent:
        here.append(("channel", call.parent))
    is_invited = request.is_invited

    def is_at_risk(db: Db) -> bool:
        has_an_unnoticed_removal = not is_invited and upkeep.has_membership(db, call.guild)
        return has_an_unnoticed_removal or any(upkeep.due_date(db, kind, place) is not None for kind, place in here)

    def reprieve(db: Db) -> None:
        if not is_invited:  # or the next review would start the grace period, though the server is in use
            upkeep.end_membership(db, call.guild)
        for kind, place in here:
            upkeep.reprieve(db, kind, place)

    with suppress(Refusal):  # a database that cannot be written should not stop a command that only looks
        if await store.read(is_at_risk):
            await store.write(reprieve)

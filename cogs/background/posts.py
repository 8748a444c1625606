"""Posting a card that answers no command in its channel."""

import logging

import discord

from bot.cards.kit.card import Card
from bot.store.channels import Channel
from cogs.runtime.bot import Bot
from cogs.runtime.files import with_its_files
from cogs.runtime.messages import UNDELIVERED, can_post

log = logging.getLogger(__name__)


async def post(client: Bot, channel: Channel, card: Card) -> int | None:
    """Gives its message, if it was delivered."""
    permissions = discord.Permissions(channel.permissions)
    in_thread = channel.parent is not None
    if not can_post(permissions, in_thread=in_thread):
        permissions = _permissions_now(client, channel)
    if not can_post(permissions, in_thread=in_thread):
        return None
    try:
        for message in await with_its_files(client, card, permissions):
            posted: discord.Message = await client.get_partial_messageable(channel.id).send(**message)
    except UNDELIVERED as error:
        log.warning("A reminder or a deadline's card could not be delivered: %s", error)
        return None
    return posted.id


def _permissions_now(client: discord.Client, channel: Channel) -> discord.Permissions:
    """Those that are stored are as of the last step, and may have been mended since."""
    place = client.get_channel(channel.parent or channel.id)
    if isinstance(place, discord.abc.GuildChannel):
        return place.permissions_for(place.guild.me)
    return discord.Permissions.none()

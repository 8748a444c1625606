"""A reply's way to Discord: as the interaction's answer, or through the channel."""

import asyncio
import logging

import discord

from bot.cards.kit.card import Card, shortened
from bot.cards.kit.text import present
from bot.cards.notices import unposted_card
from cogs.runtime import access
from cogs.runtime.messages import UNDELIVERED, Message, as_edit, for_another_try, render
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request

_LONGEST_ENDING = 256  # characters

log = logging.getLogger(__name__)


def _done(reply: Reply) -> str:
    """A question's card says how it ended."""
    ending = reply.in_place and reply.public and shortened(reply.public.title, _LONGEST_ENDING)
    return "\n".join(present("Done. The result follows.", ending))


class Delivery:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._interaction = request.interaction
        self._deferring: asyncio.Task[object] | None = None
        self.began_in_public = False

    @property
    def is_deferred(self) -> bool:
        return self._deferring is not None

    def defer(self) -> None:
        # Privately: it is not yet known whether this is a refusal, or whether the options hold secrets.
        self._deferring = asyncio.create_task(self._interaction.response.defer(ephemeral=True, thinking=True))

    async def send(self, reply: Reply, private: list[Message], public: list[Message]) -> int | None:
        """Gives the id of the public card, if the channel got it."""
        if self._deferring:
            await self._deferring
        if self._deferring or (reply.in_place and self._is_on_a_private_message and self._may_post):
            private = private or [{"content": _done(reply)}]
        for message in private:
            await self._answer(message, private=True, in_place=reply.in_place)
        if not public:
            return None
        card = await self._publish(public, follows_a_secret=bool(reply.private) and not reply.has_no_secret)
        if card is None and self._request.committed:
            barrier, host = await access.barrier(self._request), access.host_of(self._request)
            await self.add(unposted_card(barrier, host, asks_a_gm=reply.asks_a_gm), private=True)
        return card

    async def add(self, card: Card, *, private: bool) -> None:
        """A card with no files, after the reply."""
        for message in render(card, self._request.permissions):
            await self._answer(message, private=private)

    async def _publish(self, messages: list[Message], *, follows_a_secret: bool) -> int | None:
        """What follows a private message is tied to it, and to its command's options, unless the channel gets it."""
        if follows_a_secret:
            return await self._post(messages)
        response = self._interaction.response
        if not response.is_done() and self._is_on_a_private_message and self._may_post:
            await response.defer()  # this shows nothing
        if response.is_done():
            return await self._post(messages) or await self._answer_in_public(for_another_try(messages))
        card = await self._answer_in_public(messages)
        self.began_in_public = card is not None
        # Slowmode or AutoMod can force an answer private. That is left to stand, unless the fight has changed.
        if card is None and self._request.committed:
            return await self._post(for_another_try(messages))
        return card

    @property
    def _is_on_a_private_message(self) -> bool:
        pressed = self._interaction.message
        return pressed is not None and pressed.flags.ephemeral

    @property
    def _may_post(self) -> bool:
        return self._request.can_hold_a_fight and not access.known_barrier(self._request)

    async def _post(self, messages: list[Message]) -> int | None:
        if not self._may_post:
            return None
        bot, interaction = self._request.bot, self._interaction
        channel = bot.get_partial_messageable(self._request.call().channel)
        try:
            for page, message in enumerate(messages):
                posted: discord.Message = await channel.send(**message, nonce=f"{interaction.id}:{page}")
        except UNDELIVERED as error:
            log.warning("A result could not be posted in its channel: %s", error)
            if isinstance(error, discord.Forbidden):
                bot.live_cards.refused.add(channel.id)
            return None
        return posted.id

    async def _answer_in_public(self, messages: list[Message]) -> int | None:
        """None if Discord made any of it private."""
        sent = [await self._answer(message, private=False) for message in messages]
        return sent[-1] if all(sent) else None

    async def _answer(self, message: Message, *, private: bool, in_place: bool = False) -> int | None:
        """Gives the message's id, if it is public."""
        interaction = self._interaction
        if self._deferring:
            self._deferring = None
            await interaction.edit_original_response(**as_edit(message))
            return None
        if interaction.response.is_done():
            followup: discord.WebhookMessage = await interaction.followup.send(**message, ephemeral=private, wait=True)
            return None if followup.flags.ephemeral else followup.id
        if in_place and self._is_on_a_private_message:
            await interaction.response.edit_message(**as_edit(message))
            return None
        response = await interaction.response.send_message(**message, ephemeral=private)
        return None if response.is_ephemeral() else response.message_id

"""Sends cards to Discord: as an interaction's answer, or as a post in the channel."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.cards.kit.card import Card, shortened
from bot.cards.kit.text import present
from bot.cards.notices import unposted_card, warning_card
from bot.rules.values.refusal import Refusal
from bot.store import upkeep
from bot.store.channels import Channel
from cogs.runtime import access
from cogs.runtime.bot import Bot, with_its_files
from cogs.runtime.messages import UNDELIVERED, Message, as_edit, can_post, for_another_try, render, upload_size
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request

LARGE_UPLOAD = 128 * 1024  # bytes, which take a second on a slow link, and count against Discord's three
_LONGEST_WAIT = 3  # seconds for which a public card waits behind a private reply
_LONGEST_ENDING = 256  # characters

log = logging.getLogger(__name__)


def _done_note(reply: Reply) -> str:
    """The private note that stands in for a public result. On a question's card, it also says how that ended."""
    ending = shortened(reply.public.title, _LONGEST_ENDING) if reply.in_place and reply.public else None
    return "\n".join(present("Done. The result follows.", ending))


class Delivery:
    """The sending of one interaction's messages: first the private ones, and then the public card."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._interaction = request.interaction
        self._deferring: asyncio.Task[object] | None = None
        self._is_thinking = False  # Discord shows a placeholder, which the first message replaces
        self._answering: asyncio.Task[None] | None = None
        self.has_failed = False  # the interaction could not be answered, so only the channel can be reached
        self.began_in_public = False

    @property
    def is_deferred(self) -> bool:
        return self._deferring is not None

    def defer(self) -> None:
        """Acknowledge the interaction, to gain time.

        A press is deferred as an update, which shows nothing and lets its console be redrawn in place. A command is
        deferred in private, since it is not yet known whether its reply is a refusal or holds secrets.
        """
        if self._deferring is None:
            self._is_thinking = self._interaction.message is None
            deferring = self._interaction.response.defer(ephemeral=self._is_thinking, thinking=self._is_thinking)
            self._deferring = asyncio.create_task(deferring)

    async def show_progress(self, message: Message) -> None:
        """Show a private message in place of any earlier one. The reply will replace it in turn."""
        interaction = self._interaction
        if self._deferring is None:
            self._is_thinking = True
            self._deferring = asyncio.create_task(interaction.response.send_message(**message, ephemeral=True))
            await self._deferring
        else:
            await self._deferring
            if self._is_thinking:  # otherwise the edit would be to the card whose button was pressed
                await interaction.edit_original_response(**as_edit(message))

    async def answer_in_private(self, reply: Reply, private: list[Message], public: list[Message]) -> None:
        """Send the private messages. A step's public card does not wait long for them, and never fails with them."""
        if upload_size(private or public) > LARGE_UPLOAD or (reply.told_on and not private):
            self.defer()
        if not (public and self._request.committed):
            await self._send_in_private(reply, private)
            return
        self._answering = asyncio.create_task(self._try_in_private(reply, private))
        await asyncio.wait([self._answering], timeout=_LONGEST_WAIT)

    async def _try_in_private(self, reply: Reply, messages: list[Message]) -> None:
        try:
            await self._send_in_private(reply, messages)
        except UNDELIVERED as error:
            self._note_failure(error)

    def _note_failure(self, error: Exception) -> None:
        log.warning("A reply could not be delivered, and its card is posted without it: %s", error)
        self.has_failed = True

    async def _send_in_private(self, reply: Reply, messages: list[Message]) -> None:
        if self._deferring:
            await self._deferring
        if self._is_thinking or (reply.in_place and self._is_on_a_private_message and self._may_post):
            messages = messages or [{"content": _done_note(reply)}]
        for page, message in enumerate(messages):
            await self._answer(message, private=True, in_place=reply.in_place and not page)

    async def publish(self, reply: Reply, messages: list[Message]) -> int | None:
        """Send the public card, if there is one, and give its id if the channel got it."""
        is_late = self._answering is not None and not self._answering.done()
        # Discord ties a follow-up to its command and options, so a card that follows a secret is only ever posted.
        follows_a_secret = bool(reply.private) and not reply.has_no_secret
        card = None
        if messages:
            by_post = is_late or self.has_failed or follows_a_secret
            card = await (self._post(messages) if by_post else self._publish(messages))
        if self._answering:
            await self._answering
        if messages and card is None and self._request.committed and not self.has_failed:
            barrier = await access.barrier(self._request)
            host = access.host_of(self._request)
            await self.add(unposted_card(barrier, host, asks_a_gm=reply.asks_a_gm), private=True)
        return card

    async def add(self, card: Card, *, private: bool) -> None:
        """Send one more card after the reply. It can have no files."""
        for message in render(card, self._request.permissions):
            await self._answer(message, private=private)

    async def _publish(self, messages: list[Message]) -> int | None:
        """Send a card as the interaction's answer where that suits it, and otherwise as a post."""
        response = self._interaction.response
        try:
            if not response.is_done() and self._is_on_a_private_message and self._may_post:
                await response.defer()  # this shows nothing
            if response.is_done():
                return await self._post(messages) or await self._answer_in_public(for_another_try(messages))
            card = await self._answer_in_public(messages)
        except UNDELIVERED as error:
            if not self._request.committed:
                raise
            self._note_failure(error)
            card = None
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
                bot.live_cards.forbidden_in.add(channel.id)
            return None
        return posted.id

    async def _answer_in_public(self, messages: list[Message]) -> int | None:
        """Answer the interaction in public, and give the last message's id, or None if Discord made any private."""
        sent = [await self._answer(message, private=False) for message in messages]
        return sent[-1] if all(sent) else None

    async def _answer(self, message: Message, *, private: bool, in_place: bool = False) -> int | None:
        """Send one message through the interaction, and give its id if it is public."""
        interaction = self._interaction
        replaces = in_place and self._is_on_a_private_message
        if self._is_thinking or (replaces and interaction.response.is_done()):
            self._is_thinking = False
            await interaction.edit_original_response(**as_edit(message))
            return None
        if interaction.response.is_done():
            followup: discord.WebhookMessage = await interaction.followup.send(**message, ephemeral=private, wait=True)
            return None if followup.flags.ephemeral else followup.id
        if replaces:
            await interaction.response.edit_message(**as_edit(message))
            return None
        response = await interaction.response.send_message(**message, ephemeral=private)
        return None if response.is_ephemeral() else response.message_id


async def warn_if_barred(request: Request, reply: Reply, delivery: Delivery) -> None:
    """Tell a table, once, that it gets no live card or reminders because the bot cannot post there."""
    if request.can_hold_a_fight and access.may_be_barred(request):
        with suppress(Refusal):  # the database is failing, and the warning will keep
            await _warn(request, reply, delivery)


async def _warn(request: Request, reply: Reply, delivery: Delivery) -> None:
    store, invited = request.bot.store, request.is_invited
    channel = request.call().channel
    # An invite may be anyone's to give, so the whole table hears of it. But nothing public follows a private reply.
    in_public = not invited and delivery.began_in_public
    is_first = (in_public or invited) and await store.read(lambda db: upkeep.warning_is_due(db, channel, invited))
    if is_first and invited:
        is_first = await request.look(lambda seat: seat.audience.is_gm)
    barrier = await access.barrier(request) if is_first or reply.promises_posts else None
    if not barrier:
        return
    is_first = is_first and await store.write(lambda db: upkeep.claim_warning(db, channel, invited))
    if is_first or reply.promises_posts:
        try:
            await delivery.add(warning_card(barrier, access.host_of(request)), private=not (is_first and in_public))
        except UNDELIVERED:
            await store.write(lambda db: upkeep.clear_warning(db, channel))
            raise


async def post(bot: Bot, channel: Channel, card: Card) -> int | None:
    """Post a card that answers no command, and give its message's id if it was delivered."""
    permissions = discord.Permissions(channel.permissions)
    in_thread = channel.parent is not None
    if not can_post(permissions, in_thread=in_thread):
        permissions = _permissions_now(bot, channel)
    if not can_post(permissions, in_thread=in_thread):
        return None
    try:
        for message in await with_its_files(bot, card, permissions):
            posted: discord.Message = await bot.get_partial_messageable(channel.id).send(**message)
    except UNDELIVERED as error:
        log.warning("A reminder or a deadline's card could not be delivered: %s", error)
        return None
    return posted.id


def _permissions_now(client: discord.Client, channel: Channel) -> discord.Permissions:
    """The bot's permissions in the channel now. The stored ones date from the last step, and may since be mended."""
    place = client.get_channel(channel.parent or channel.id)
    if isinstance(place, discord.abc.GuildChannel):
        return place.permissions_for(place.guild.me)
    return discord.Permissions.none()

"""The one wrapper around every command, button and form: in time, once, and never with silence."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from io import BytesIO

import discord

from bot.cards.history.news import news_card
from bot.cards.kit.card import Card
from bot.cards.kit.components import Form
from bot.cards.refusals import refusal_card
from bot.rules.refusal import Refusal
from bot.store import steps
from cogs.runtime.bot import Interaction
from cogs.runtime.discord_ui import modal_of
from cogs.runtime.messages import UNDELIVERED, Message, as_edit, discard, render
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request

Work = Callable[[Request], Awaitable[Reply | Form]]

PATIENCE = 1.5  # seconds of Discord's 3 that a reply may take before it is deferred
_LEAST_PATIENCE = 0.25  # so that a host whose clock runs fast still answers in one request

log = logging.getLogger(__name__)


async def answer(interaction: Interaction, work: Work) -> None:
    bot, request = interaction.client, Request(interaction)
    if interaction.id in bot.in_flight:  # delivered twice, and the first is still being answered
        return
    with bot.in_flight.holding(interaction.id, interaction.user.id):
        answering = _Answer(request)
        try:
            async with answering.turn:
                await answering.give(work)
        except UNDELIVERED as error:
            log.warning("A reply could not be delivered: %s", error)
        finally:
            if request.committed and interaction.channel_id:
                bot.live_cards.touch(interaction.channel_id)


class _Answer:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._interaction = request.interaction
        self._deferring: asyncio.Task[object] | None = None
        self.turn = AsyncExitStack()  # the caller's next command waits until it is closed

    async def give(self, work: Work) -> None:
        age = (discord.utils.utcnow() - self._interaction.created_at).total_seconds()
        timer = asyncio.get_running_loop().call_later(max(_LEAST_PATIENCE, PATIENCE - max(0, age)), self._defer)
        try:
            reply, private, public = await self._prepare(work)
        finally:
            timer.cancel()
        if not any("files" in message for message in (*private, *public)):  # or they could pile up on a slow link
            await self.turn.aclose()
        if self._deferring:
            await self._deferring
        if isinstance(reply, Form):
            await self._interaction.response.send_modal(modal_of(reply))
        else:
            await self._deliver(reply, private, public)
            discard([*private, *public])
            if self._request.has_news:
                await self._tell_news()

    async def _tell_news(self) -> None:
        with suppress(Refusal):  # the database is failing, and the news will keep
            news, people = await self._request.bot.table.take_news(self._request.call())
            for message in await self._render(news_card(news, people) if news else None):
                await self._send(message, ephemeral=True)

    def _defer(self) -> None:
        # Privately: it is not yet known whether this is a refusal, or whether the options hold secrets.
        self._deferring = asyncio.create_task(self._interaction.response.defer(ephemeral=True, thinking=True))

    async def _prepare(self, work: Work) -> tuple[Reply | Form, list[Message], list[Message]]:
        in_flight, user = self._request.bot.in_flight, self._interaction.user.id
        try:
            in_flight.admit(user)
            await self.turn.enter_async_context(in_flight.commands[user])
            reply = await work(self._request)
            if isinstance(reply, Reply):
                return reply, await self._render(reply.private), await self._render(reply.public)
            if not self._deferring:
                return reply, [], []
            refusal = Refusal("too_busy_for_a_form")
        except Refusal as raised:
            refusal = raised
        except Exception:
            command = self._interaction.command
            log.exception("Unexpected error in %s", f"/{command.qualified_name}" if command else "a button")
            refusal = Refusal("unexpected_after" if self._request.committed else "unexpected")
        return Reply(), await self._render(refusal_card(refusal)), []

    async def _render(self, card: Card | None) -> list[Message]:
        if card is None:
            return []
        bot, permissions, files = self._request.bot, self._request.permissions, []
        for attachment in card.attachments if permissions.attach_files else ():
            thread = bot.diagram_thread if attachment.in_play else bot.slow_thread
            data = await self._request.off_the_loop(attachment.make, thread)
            files.append(discord.File(BytesIO(data), attachment.name, description=attachment.alt))
        return render(card, permissions, files)

    async def _deliver(self, reply: Reply, private: list[Message], public: list[Message]) -> None:
        interaction = self._interaction
        if self._deferring and not private:
            private = [{"content": "Done. The result follows."}]
        for message in private:
            await self._send(message, ephemeral=True, in_place=reply.in_place)
        sent = [await self._send(message, ephemeral=False) for message in public]
        channel, step = interaction.channel_id, reply.step
        if channel and step and sent and (message_id := sent[-1]):
            self._request.bot.store.write_later(lambda db: steps.set_message(db, channel, step, message_id))
        if channel and self._request.permissions.view_channel:
            await self._edit_earlier(channel, reply)

    async def _send(self, message: Message, *, ephemeral: bool, in_place: bool = False) -> int | None:
        interaction = self._interaction
        if self._deferring:
            self._deferring = None
            return (await interaction.edit_original_response(**as_edit(message))).id
        if interaction.response.is_done():
            followup: discord.WebhookMessage = await interaction.followup.send(
                **message, ephemeral=ephemeral, wait=True
            )
            return followup.id
        if in_place and interaction.message and interaction.message.flags.ephemeral:
            await interaction.response.edit_message(**as_edit(message))
            return None
        return (await interaction.response.send_message(**message, ephemeral=ephemeral)).message_id

    async def _edit_earlier(self, channel_id: int, reply: Reply) -> None:
        channel = self._request.bot.get_partial_messageable(channel_id)
        for message_id, card in reply.edits:
            # A card that is deleted or too old stays as it is; a 403 ends the lot, and is never retried.
            try:
                await channel.get_partial_message(message_id).edit(
                    **as_edit(render(card, self._request.permissions)[-1])
                )
            except discord.Forbidden:
                return
            except UNDELIVERED as error:
                log.info("An undone or redone card could not be edited: %s", error)

"""The wrapper around every command, button and form. It answers each once and in time, even if the work fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress

import discord

from bot.cards.history.log import news_card
from bot.cards.kit.card import Card, Form
from bot.cards.refusals import refusal_card
from bot.rules.values.refusal import Refusal
from cogs.runtime.access import cancel_any_deletion
from cogs.runtime.bot import Interaction, with_its_files
from cogs.runtime.delivery import LARGE_UPLOAD, Delivery, warn_if_barred
from cogs.runtime.earlier_cards import EarlierCards
from cogs.runtime.messages import UNDELIVERED, Message, discard, modal_of, upload_size
from cogs.runtime.reply import Reply, despite
from cogs.runtime.request import Request

Work = Callable[[Request], Awaitable[Reply | Form]]

PATIENCE = 1.5  # seconds of Discord's 3 that a reply may take before it is deferred
_LEAST_PATIENCE = 0.25  # so that a host whose clock runs fast still answers in one request

log = logging.getLogger(__name__)


async def answer(interaction: Interaction, work: Work) -> None:
    bot = interaction.client
    if interaction.id in bot.in_flight:  # delivered twice, and the first is still being answered
        return
    with bot.in_flight.holding(interaction.id, interaction.user.id):
        answering = _Answer(interaction)
        request = answering.request
        try:
            async with answering.callers_lock:
                await answering.give(work)
        except UNDELIVERED as error:
            log.warning("A reply could not be delivered: %s", error)
        finally:
            if request.committed and interaction.channel_id:
                bot.live_cards.touch(interaction.channel_id)


class _Answer:
    def __init__(self, interaction: Interaction) -> None:
        self.request = request = Request(interaction, self._show_progress)
        self._interaction = interaction
        self._delivery = Delivery(request)
        self._earlier_cards = EarlierCards(request)
        self.callers_lock = AsyncExitStack()  # the caller's next command waits until it is closed

    async def give(self, work: Work) -> None:
        age = (discord.utils.utcnow() - self._interaction.created_at).total_seconds()
        patience = max(_LEAST_PATIENCE, PATIENCE - max(0, age))
        timer = asyncio.get_running_loop().call_later(patience, self._delivery.defer)
        try:
            reply, private, public = await self._prepare(work)
        finally:
            timer.cancel()
        if not upload_size([*private, *public]):
            await self.callers_lock.aclose()
        if isinstance(reply, Form):
            await self._interaction.response.send_modal(modal_of(reply))
            return
        try:
            await self._send(reply, private, public)
        finally:
            await self._earlier_cards.bring_up_to_date()
        discard([*private, *public])
        if self._delivery.has_failed:  # any news will keep for their next command
            return
        if self.request.has_news:
            await self._tell_news()
        if reply.public or reply.private:  # not after a refusal
            await warn_if_barred(self.request, reply, self._delivery)

    async def _show_progress(self, card: Card) -> None:
        """Show a private card until the reply is ready. The caller's next command need not wait for that."""
        await self.callers_lock.aclose()
        (message,) = await self._render(card)
        await self._delivery.show_progress(message)

    async def _send(self, reply: Reply, private: list[Message], public: list[Message]) -> None:
        """Send the messages. The caller's lock is kept while a reply's files go up, or those could pile up."""
        await self._delivery.answer_in_private(reply, private, public)
        if upload_size(public) <= LARGE_UPLOAD:
            await self.callers_lock.aclose()
        is_told_already = reply.told_on and await self._earlier_cards.have_told(reply.told_on)
        card = await self._delivery.publish(reply, [] if is_told_already else public)
        if card and reply.step:
            self._earlier_cards.note_card(reply.step, card)

    async def _tell_news(self) -> None:
        with suppress(Refusal):  # the database is failing, and the news will keep
            news, people = await self.request.bot.table.take_news(self.request.call())
            if news:
                await self._delivery.add(news_card(news, people), private=True)

    async def _prepare(self, work: Work) -> tuple[Reply | Form, list[Message], list[Message]]:
        """Do the work, and give the reply with its private and public messages. A failure becomes a private card.

        Only one that comes before the commit is a refusal. After it, whatever was saved is still told.
        """
        in_flight, user = self.request.bot.in_flight, self._interaction.user.id
        try:
            in_flight.admit(user)
            await self.callers_lock.enter_async_context(in_flight.commands[user])
            await cancel_any_deletion(self.request)
            reply = await work(self.request)
            if isinstance(reply, Reply):
                self._earlier_cards.note_reply(reply)
                return reply, await self._render(reply.private), await self._render(reply.public)
            if not self._delivery.is_deferred:
                return reply, [], []
            refusal = Refusal("too_busy_for_a_form")
        except Refusal as raised:
            refusal = raised
        except Exception:
            command = self._interaction.command
            log.exception("Unexpected error in %s", f"/{command.qualified_name}" if command else "a button")
            refusal = Refusal("unexpected")
        if not self.request.committed:
            return Reply(), await self._render(refusal_card(refusal)), []
        reply = despite(refusal, self.request.reply_so_far)
        self._earlier_cards.note_reply(reply)
        return reply, await self._render(reply.private), await self._render(reply.public)

    async def _render(self, card: Card | None) -> list[Message]:
        return await with_its_files(self.request.bot, card, self.request.permissions) if card else []

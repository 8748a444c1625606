"""One interaction, as a command or a button sees it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Executor
from functools import cached_property, partial
from typing import Any, TypeVar

import discord

from bot.cards.kit.card import Card
from bot.rules.actions import Action
from bot.rules.secrecy.views import Played
from bot.rules.values.refusal import Refusal
from bot.table import Call, Seat
from bot.table.play import Outcome, play
from cogs.runtime import messages
from cogs.runtime.bot import Interaction
from cogs.runtime.reply import Reply, bare_reply, reply_to, with_its_edits

P = TypeVar("P")
T = TypeVar("T")


async def _show_nothing(progress: Card) -> None:
    """Stand in where an interaction has no message in which to show progress, as an autocomplete has none."""


class Request:
    def __init__(
        self, interaction: Interaction, show_progress: Callable[[Card], Awaitable[None]] = _show_nothing
    ) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.committed = False
        self.reply_so_far = Reply()  # to what has been committed, which is sent even if the rest then fails
        self.has_news = False
        # Work that takes many seconds calls this with a private card, which its reply then replaces.
        self.show_progress = show_progress

    @cached_property
    def can_hold_a_fight(self) -> bool:
        """Whether a fight can be held here: not in a DM, nor in a server where only the caller has the app."""
        interaction = self.interaction
        only_the_callers = interaction.is_user_integration() and not interaction.is_guild_integration()
        return interaction.guild_id is not None and not only_the_callers

    @cached_property
    def is_invited(self) -> bool:
        """Whether the bot is in this server, which can have its commands without it. One in an outage counts."""
        return self.bot.get_guild(self.interaction.guild_id or 0) is not None

    @property
    def is_in_a_cached_channel(self) -> bool:
        guild = self.bot.get_guild(self.interaction.guild_id or 0)
        return guild is not None and guild.get_channel_or_thread(self.interaction.channel_id or 0) is not None

    @cached_property
    def permissions(self) -> discord.Permissions:
        """The bot's permissions here. In a DM it has them all."""
        if not self.interaction.guild_id:
            return discord.Permissions.all()
        permissions = self.interaction.app_permissions
        if not self.is_invited:  # the permissions then say only what a reply may hold, not that the bot can post
            permissions.view_channel = False
        return permissions

    @property
    def room(self) -> int:
        return messages.room(self.permissions)

    @property
    def _data(self) -> Mapping[str, Any]:
        return self.interaction.data or {}

    @property
    def chosen(self) -> list[str]:
        """The values picked from a menu."""
        return list(self._data["values"])

    @property
    def entered(self) -> dict[str, str]:
        """What was typed into a form, by field."""
        boxes = (label["component"] for label in self._data["components"])
        return {box["custom_id"]: box["value"].strip() for box in boxes}

    def call(self) -> Call:
        """Who asks, where and when. It is refused where no fight can be held."""
        interaction = self.interaction
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal("in_a_dm")
        if not self.can_hold_a_fight:
            raise Refusal("not_this_servers")
        return Call(
            interaction=interaction.id,
            guild=interaction.guild_id,
            channel=interaction.channel_id,
            user=interaction.user.id,
            now=discord.utils.utcnow().timestamp(),
            parent=interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None,
            manages_server=interaction.permissions.manage_guild,
            bot_permissions=self.permissions.value,
        )

    def _noting_news(self, work: Callable[[Seat], T], seat: Seat) -> T:
        result = work(seat)
        self.has_news = seat.has_news
        return result

    async def look(self, work: Callable[[Seat], T]) -> T:
        return await self.bot.table.look(self.call(), partial(self._noting_news, work))

    async def act(self, work: Callable[[Seat], T]) -> T:
        result = await self.bot.table.act(self.call(), partial(self._noting_news, work))
        self.committed = True
        return result

    async def plan_and_act(self, plan: Callable[[Seat], P], carry_out: Callable[[Seat, P], T]) -> T:
        result = await self.bot.table.plan_and_act(self.call(), partial(self._noting_news, plan), carry_out)
        self.committed = True
        return result

    async def play(
        self, action: Callable[[Seat], Action], add_notes: Callable[[Card], Card] = lambda card: card
    ) -> Reply:
        """Play the action that `action` builds from the caller's seat, and reply with the outcome."""
        return await self.reply_to(await self.act(lambda seat: play(seat, action(seat))), add_notes)

    async def reply_to(self, outcome: Outcome, add_notes: Callable[[Card], Card] = lambda card: card) -> Reply:
        """The reply that tells of an outcome, with edits to the earlier cards that it has put out of date."""
        if not isinstance(outcome, Played):
            return reply_to(outcome, add_notes)
        try:
            self.reply_so_far = reply_to(outcome, add_notes)
        except Exception:
            self.reply_so_far = bare_reply(outcome)
            raise
        if outcome.retaken or outcome.outdated or outcome.is_bookkeeping:
            self.reply_so_far = await self.look(partial(with_its_edits, self.reply_so_far, outcome, self.room))
        return self.reply_so_far

    async def off_the_loop(self, work: Callable[[], T], thread: Executor | None = None) -> T:
        """Run slow work in a thread, so that it does not block the event loop."""
        return await asyncio.get_running_loop().run_in_executor(thread or self.bot.slow_thread, work)

"""One interaction, as a command or a button sees it."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import discord

from bot.cards import results
from bot.cards.card import Card
from bot.rules.actions import Action
from bot.rules.refusal import Refusal
from bot.rules.views import Question
from bot.table import Call, Seat
from bot.table.play import Outcome, play
from cogs import messages
from cogs.base import Interaction

T = TypeVar("T")


@dataclass(frozen=True)
class Reply:
    """With both cards, the caller is answered in private and the channel gets the other."""

    public: Card | None = None
    private: Card | None = None
    step: int | None = None  # the step that the public card shows
    in_place: bool = False  # replace the private message whose button was pressed
    edits: Sequence[tuple[int, Card]] = ()  # earlier messages, with what they should now show

    @classmethod
    def of(cls, card: Card, *, private: bool) -> "Reply":
        return cls(private=card) if private else cls(public=card)


def reply_to(outcome: Outcome, dress: Callable[[Card], Card] = lambda card: card) -> Reply:
    """`dress` adds to the card that the caller is answered with."""
    if isinstance(outcome, Question):
        return Reply(private=results.question_card(outcome))
    public = outcome.public and results.played_card(outcome, outcome.public, public=True)
    private = outcome.private and results.played_card(outcome, outcome.private, public=False)
    step = outcome.public.id if outcome.public else None
    public, private = (public, dress(private)) if private else (public and dress(public), None)
    return Reply(public, private, step, edits=results.cards_again(outcome.outdated, outcome.people))


class Ask:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.committed = False

    @property
    def permissions(self) -> discord.Permissions:
        """The bot's. Nothing is withheld from it in a DM."""
        return self.interaction.app_permissions if self.interaction.guild_id else discord.Permissions.all()

    @property
    def room(self) -> int:
        return messages.room(self.permissions)

    def call(self) -> Call:
        interaction = self.interaction
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal("in_a_dm")
        return Call(
            interaction=interaction.id,
            guild=interaction.guild_id,
            channel=interaction.channel_id,
            user=interaction.user.id,
            now=discord.utils.utcnow().timestamp(),
            parent=interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None,
            manages_server=interaction.permissions.manage_guild,
            bot_permissions=interaction.app_permissions.value,
        )

    async def look(self, work: Callable[[Seat], T]) -> T:
        return await self.bot.table.look(self.call(), work)

    async def act(self, work: Callable[[Seat], T]) -> T:
        result = await self.bot.table.act(self.call(), work)
        self.committed = True
        return result

    async def play(self, action: Callable[[Seat], Action], dress: Callable[[Card], Card] = lambda card: card) -> Reply:
        return reply_to(await self.act(lambda seat: play(seat, action(seat))), dress)

    async def study(self, work: Callable[[], T]) -> T:
        """Slow work, off the event loop."""
        return await asyncio.get_running_loop().run_in_executor(self.bot.study, work)

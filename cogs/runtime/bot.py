"""What the cogs need of the bot, and its record of the interactions in hand. `bot.client` completes it."""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import BytesIO
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.cards.kit.card import Card
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.settings import Settings
from bot.simulator import Simulator
from bot.store import Store
from bot.table import Locks, Table
from cogs.background.live_card import LiveCards
from cogs.runtime.messages import Message, render

log = logging.getLogger(__name__)


class Traffic:
    """What has happened to a channel's cards since it last had nothing in flight."""

    def __init__(self) -> None:
        self.posted: list[tuple[int, int]] = []  # each step whose card was posted, with its message
        self.rewinds = 0  # how many commands may have changed earlier steps
        self.edits: dict[int, Card] = {}  # the edits that are still to be made, by message
        self.drawn_at: dict[int, int] = {}  # the channel's revision when each message's newest edit was drawn
        self.unedited: set[int] = set()  # the messages whose last edit failed
        self.editing = asyncio.Lock()


class InFlight:
    """The interactions that are being answered."""

    def __init__(self) -> None:
        self._in_hand: set[int] = set()
        self._by_person: Counter[int] = Counter()
        self._idle = asyncio.Event()
        self._closing = False
        self._traffic: WeakValueDictionary[int, Traffic] = WeakValueDictionary()
        # A person's commands are worked one at a time, so no queue ever has two of theirs ahead of someone else.
        self.commands = Locks()
        self.suggestions = Locks()

    def __contains__(self, interaction: int) -> bool:
        return interaction in self._in_hand

    @contextmanager
    def holding(self, interaction: int, user: int) -> Iterator[None]:
        self._in_hand.add(interaction)
        self._by_person[user] += 1
        try:
            yield
        finally:
            self._in_hand.remove(interaction)
            self._by_person[user] -= 1
            if not self._by_person[user]:
                del self._by_person[user]
            if self._closing and not self._in_hand:
                self._idle.set()

    def traffic_in(self, channel: int) -> Traffic:
        return self._traffic.setdefault(channel, Traffic())

    def admit(self, user: int) -> None:
        """Refuse an interaction if the bot is stopping, or if this person has too many waiting."""
        if self._closing:
            raise Refusal("shutting_down")
        limits.WAITING.check(self._by_person[user])

    async def close(self) -> None:
        """Take no more interactions, and wait for those in hand."""
        self._closing = True
        if self._in_hand:
            await self._idle.wait()


class Bot(commands.AutoShardedBot):
    settings: Settings
    invite_link: str
    store: Store
    table: Table
    in_flight: InFlight
    live_cards: LiveCards
    simulator: Simulator
    # One thread each: matplotlib is not thread-safe, and none of these should wait behind another.
    slow_thread: ThreadPoolExecutor
    diagram_thread: ThreadPoolExecutor
    upload_thread: ThreadPoolExecutor


Interaction = discord.Interaction[Bot]


async def with_its_files(bot: Bot, card: Card, permissions: discord.Permissions) -> list[Message]:
    """Make a card's messages, with its files, which are drawn off the event loop."""
    files = []
    for attachment in card.attachments if permissions.attach_files else ():
        thread = bot.diagram_thread if attachment.in_play else bot.slow_thread
        try:
            data = await asyncio.get_running_loop().run_in_executor(thread, attachment.make)
        except Exception:
            if not attachment.alt:  # a file is what was asked for, where a picture only goes with the words
                raise
            log.exception("A picture could not be drawn, and is left out")
            card = card.plus("I could not draw its picture.")
        else:
            files.append(discord.File(BytesIO(data), attachment.name, description=attachment.alt))
    return render(card, permissions, files)

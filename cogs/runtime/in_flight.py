"""The interactions that are being answered."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from bot.cards.kit.card import Card
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.table import Locks


class Traffic:
    """What has happened to a channel's cards since it last had nothing in flight."""

    def __init__(self) -> None:
        self.posted: list[tuple[int, int]] = []  # steps, with their messages
        self.rewinds = 0
        self.edits: dict[int, Card] = {}  # messages, with what they have yet to be made to show
        self.editing = asyncio.Lock()


class InFlight:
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
        if self._closing:
            raise Refusal("shutting_down")
        limits.WAITING.check(self._by_person[user])

    async def close(self) -> None:
        """Take no more, and finish what is in hand."""
        self._closing = True
        if self._in_hand:
            await self._idle.wait()

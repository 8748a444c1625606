"""The table runs one command: it loads the channel, checks who may act, applies and saves, in one transaction."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.rules.secrecy.views import People, Played, StepView
from bot.rules.values.refusal import Refusal
from bot.store import Db, Store, upkeep
from bot.store.channels import Channel
from bot.table import news, turns
from bot.table.seat import Call, PlanOutdated, Seat

P = TypeVar("P")
T = TypeVar("T")

__all__ = ["Call", "Locks", "Seat", "Table"]


class Locks:
    """A lock for each person or channel, which lasts only while someone holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class Table:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._planning = Locks()

    async def look(self, call: Call, work: Callable[[Seat], T]) -> T:
        """Run work that only reads."""
        return await self._store.read(lambda db: _run(work, Seat(db, call)))

    async def take_news(self, call: Call) -> tuple[list[StepView], People]:
        return await self._store.write(lambda db: news.take(Seat(db, call)))

    async def run_out(self, clock: Call) -> tuple[Played, Channel] | None:
        """Take the deadline's step, if it is still due. `clock` is a call that no person made."""

        def transaction(db: Db) -> tuple[Played, Channel] | None:
            seat = Seat(db, clock)
            played = turns.run_out(seat)
            return (played, seat.channel) if played else None

        async with self._planning[clock.channel]:
            return await self._store.write(transaction)

    async def act(self, call: Call, work: Callable[[Seat], T]) -> T:
        """Run work that writes, and return once it is committed. If the work raises, nothing has changed."""
        async with self._planning[call.channel]:
            pass  # wait for any plan to finish, or a busy channel could overtake it for ever
        return await self._write(call, work)

    async def plan_and_act(self, call: Call, plan: Callable[[Seat], P], carry_out: Callable[[Seat, P], T]) -> T:
        """Do long work in two parts. The plan only reads, so it holds up its own channel and no other."""

        def write(planned: P, seat: Seat) -> T:
            return carry_out(seat, planned)

        async with self._planning[call.channel]:
            while True:  # only a command that was already queued can get in first
                revision, planned = await self.look(call, lambda seat: (seat.channel.revision, plan(seat)))
                with suppress(PlanOutdated):
                    return await self._write(call, partial(write, planned), revision)

    async def _write(self, call: Call, work: Callable[[Seat], T], revision: int | None = None) -> T:
        def transaction(db: Db) -> T:
            if not upkeep.receive(db, call.interaction, call.now):
                raise Refusal("already_applied")
            seat = Seat(db, call)
            if revision not in {None, seat.channel.revision}:  # before sitting down, which can count as a change
                raise PlanOutdated
            seat.sit_down()
            return _run(work, seat)

        return await self._store.write(transaction)


def _run(work: Callable[[Seat], T], seat: Seat) -> T:
    try:
        return work(seat)
    except Refusal as refusal:
        raise seat.with_a_remedy(refusal) from None

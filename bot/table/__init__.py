"""One command: load the channel, check who may, apply, and save, all in one transaction."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from bot.rules.secrecy.views import People, Played, StepView
from bot.rules.values.refusal import Refusal
from bot.store import Db, Store, upkeep
from bot.store.channels import Channel
from bot.table import news, turns
from bot.table.seat import Call, Overtaken, Seat
from bot.table.turnstiles import Turnstiles

P = TypeVar("P")
T = TypeVar("T")

__all__ = ["Call", "Seat", "Table"]


class Table:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._planning = Turnstiles()

    async def look(self, call: Call, work: Callable[[Seat], T]) -> T:
        return await self._store.read(lambda db: work(Seat(db, call)))

    async def take_news(self, call: Call) -> tuple[list[StepView], People]:
        return await self._store.write(lambda db: news.take(Seat(db, call)))

    async def run_out(self, clock: Call) -> tuple[Played, Channel] | None:
        """The deadline's step, if it is still due."""

        def transaction(db: Db) -> tuple[Played, Channel] | None:
            seat = Seat(db, clock)
            played = turns.run_out(seat)
            return played and (played, seat.channel)

        async with self._planning[clock.channel]:
            return await self._store.write(transaction)

    async def act(self, call: Call, work: Callable[[Seat], T]) -> T:
        """Returns once it is committed. If the work raises, nothing has changed."""
        async with self._planning[call.channel]:
            pass  # so that a busy channel cannot overtake a plan for ever
        return await self._write(call, work)

    async def plan_and_act(self, call: Call, plan: Callable[[Seat], P], carry_out: Callable[[Seat, P], T]) -> T:
        """For long work. The plan only reads, so it holds up its own channel and no other."""

        def carrying_out(planned: P) -> Callable[[Seat], T]:
            return lambda seat: carry_out(seat, planned)

        async with self._planning[call.channel]:
            while True:  # only a command that was already queued can get in first
                revision, planned = await self.look(call, lambda seat: (seat.channel.revision, plan(seat)))
                with suppress(Overtaken):
                    return await self._write(call, carrying_out(planned), revision)

    async def _write(self, call: Call, work: Callable[[Seat], T], revision: int | None = None) -> T:
        def transaction(db: Db) -> T:
            if not upkeep.receive(db, call.interaction, call.now):
                raise Refusal("already_applied")
            seat = Seat(db, call)
            if revision not in {None, seat.channel.revision}:  # before sitting down, which can count as a change
                raise Overtaken
            seat.sit_down()
            return work(seat)

        return await self._store.write(transaction)

"""One command: load the channel, check who may, apply, and save, all in one transaction."""

from collections.abc import Callable
from typing import TypeVar

from bot.rules.refusal import Refusal
from bot.rules.secrecy.views import People, StepView
from bot.store import Db, Store, upkeep
from bot.table import news
from bot.table.seat import Call, Seat

T = TypeVar("T")

__all__ = ["Call", "Seat", "Table"]


class Table:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def look(self, call: Call, work: Callable[[Seat], T]) -> T:
        return await self._store.read(lambda db: work(Seat(db, call)))

    async def take_news(self, call: Call) -> tuple[list[StepView], People]:
        return await self._store.write(lambda db: news.take(Seat(db, call)))

    async def act(self, call: Call, work: Callable[[Seat], T]) -> T:
        """Returns once it is committed. If the work raises, nothing has changed."""

        def transaction(db: Db) -> T:
            if not upkeep.receive(db, call.interaction, call.now):
                raise Refusal("already_applied")
            seat = Seat(db, call)
            seat.sit_down()
            return work(seat)

        return await self._store.write(transaction)

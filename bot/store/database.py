"""The connections, and the queue of writes."""

import asyncio
import logging
import sqlite3
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import aiosqlite

from bot.rules.values.refusal import Refusal
from bot.store import people
from bot.store.files import LOCK_TIMEOUT, Db, change_upgrade_backups, connect, is_about_the_file, prepare

T = TypeVar("T")
BATCH = 128  # commands that may share one commit
READERS = 4  # one person can hold two: with a command, and with suggestions
_SCRUB_TRIES = 20
_SCRUB_PAUSE = 0.1  # seconds

log = logging.getLogger(__name__)


class _Connection(aiosqlite.Connection):
    """An aiosqlite connection that runs a whole transaction in one trip to its thread.

    aiosqlite's public methods make a trip for each statement, and it has none that runs a function there. So this
    class uses two of its private names: `_execute`, which runs a function on the thread, and `_conn`, which is the
    sqlite3 connection. That is why pyproject.toml holds aiosqlite to one minor version.
    """

    async def run(self, work: Callable[[Db], T]) -> T:
        """Run the work on the connection's thread. A locked or unwritable file becomes a refusal."""
        # The thread holds its last job and result until the next, which could keep a whole fight in memory.
        # So it is given only lists that end up empty.
        jobs = [work]
        results: list[T] = []
        try:
            await self._execute(lambda: results.append(jobs.pop()(self._conn)))  # type: ignore[no-untyped-call]
        except sqlite3.OperationalError as error:
            if not is_about_the_file(error):
                raise
            log.error("The database failed: %s", error)
            busy = error.sqlite_errorname.startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))
            raise Refusal("database_locked" if busy else "database_unwritable") from error
        return results.pop()


class _Job(NamedTuple):
    """A write that waits in the queue. It has no `answer` if nobody waits for its result."""

    work: Callable[[Db], Any]
    answer: asyncio.Future[Any] | None


class Store:
    """The database. It has one writer, whose transactions never interleave, and readers that never wait for it."""

    def __init__(self, path: Path, writer: _Connection, readers: list[_Connection]) -> None:
        self._path = path
        self._writer = writer
        self._readers = readers
        self._idle_readers = asyncio.LifoQueue[_Connection]()  # the one that was used last has the pages in its cache
        for reader in readers:
            self._idle_readers.put_nowait(reader)
        self._queue: deque[_Job] = deque()
        self._draining: asyncio.Task[None] | None = None
        self._backups_lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        was_upgraded = await asyncio.to_thread(prepare, path)
        writer = _Connection(partial(connect, path), iter_chunk_size=64)
        readers = [_Connection(partial(connect, path, read_only=True), iter_chunk_size=64) for _ in range(READERS)]
        for connection in (writer, *readers):
            await connection
        store = cls(path, writer, readers)
        if was_upgraded:  # earlier releases forgot people only in the database itself
            known = await store.read(people.everyone)
            await store.write_to_backups(partial(people.forget_all_but, known=known))
        return store

    async def close(self) -> None:
        await self._drain_soon()
        for connection in (*self._readers, self._writer):
            await connection.close()

    async def read(self, work: Callable[[Db], T]) -> T:
        reader = await self._idle_readers.get()
        try:
            return await reader.run(partial(_read, work))
        finally:
            self._idle_readers.put_nowait(reader)

    async def write(self, work: Callable[[Db], T]) -> T:
        """Run the work in a transaction, and return once it is on disk. If it raises, none of it is."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(_Job(work, answer))
        self._drain_soon()
        return await answer

    def write_later(self, work: Callable[[Db], object]) -> None:
        """Queue work that is not worth a commit of its own. It goes with the next one."""
        self._queue.append(_Job(work, None))

    async def scrub(self) -> bool:
        """Empty the write-ahead log, which keeps old copies of pages. False if a reader was in the way."""
        for _ in range(_SCRUB_TRIES):
            if await self._writer.run(_empty_the_log):
                return True
            await asyncio.sleep(_SCRUB_PAUSE)
        return False

    async def write_to_backups(self, work: Callable[[Db], object]) -> bool:
        """Repeat a deletion in the backups that upgrades have made. False if one of them could not be changed."""
        async with self._backups_lock:
            return await asyncio.to_thread(change_upgrade_backups, self._path, work)

    def _drain_soon(self) -> asyncio.Task[None]:
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return self._draining

    async def _drain(self) -> None:
        """Commit what is in the queue. Writes that come while one commit is under way share the next."""
        while self._queue:
            jobs = [self._queue.popleft() for _ in range(min(BATCH, len(self._queue)))]
            try:
                outcomes = await self._writer.run(partial(_commit, jobs))
            except Exception as error:  # noqa: BLE001  (everyone who waited is told)
                outcomes = [error] * len(jobs)
            for job, outcome in zip(jobs, outcomes, strict=True):
                _tell_outcome(job, outcome)
            if not any(job.answer for job in self._queue):
                break


def _tell_outcome(job: _Job, outcome: object) -> None:
    if job.answer is None or job.answer.cancelled():
        if isinstance(outcome, Exception):
            log.warning("A write that nobody waited for failed: %r", outcome)
    elif isinstance(outcome, Exception):
        job.answer.set_exception(outcome)
    else:
        job.answer.set_result(outcome)


def _empty_the_log(db: Db) -> bool:
    """Try to empty the write-ahead log. It does not wait for readers, since every other write would wait too."""
    db.execute("PRAGMA busy_timeout = 0")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {LOCK_TIMEOUT * 1000:.0f}")


def _run_work(work: Callable[[Db], T], db: Db) -> T:
    try:
        return work(db)
    except StopIteration as error:  # a future cannot hold one, so whoever waits would wait for ever
        raise RuntimeError("An iterator ran out") from error


def _read(work: Callable[[Db], T], db: Db) -> T:
    db.execute("BEGIN")
    try:
        return _run_work(work, db)
    finally:
        db.rollback()


def _commit(jobs: list[_Job], db: Db) -> list[object]:
    """Run jobs in one transaction, so that they share one sync. Each has a savepoint, so that it fails alone."""
    outcomes: list[object] = []
    db.execute("BEGIN IMMEDIATE")
    with db:
        for job in jobs:
            db.execute("SAVEPOINT job")
            try:
                outcomes.append(_run_work(job.work, db))
            except Exception as error:
                if is_about_the_file(error):
                    raise
                db.execute("ROLLBACK TO job")
                outcomes.append(error)
            db.execute("RELEASE job")
    return outcomes

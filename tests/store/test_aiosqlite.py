"""The store uses two of aiosqlite's private names. If an upgrade changes them, these say so."""

import sqlite3
import threading

import aiosqlite

from bot.store import Store


async def test_execute_runs_a_function_on_the_thread_that_owns_conn():
    async with aiosqlite.connect(":memory:") as connection:
        assert isinstance(connection._conn, sqlite3.Connection)
        # sqlite3 refuses a connection on any thread but the one that opened it.
        assert await connection._execute(lambda: connection._conn.execute("SELECT 7").fetchone()) == (7,)
        assert await connection._execute(threading.get_ident) != threading.get_ident()


async def test_a_whole_transaction_takes_one_trip_to_that_thread(tmp_path, monkeypatch):
    store = await Store.open(tmp_path / "test.db")
    trips = []
    execute = aiosqlite.Connection._execute

    def counted(connection, *call):
        trips.append(call)
        return execute(connection, *call)

    monkeypatch.setattr(aiosqlite.Connection, "_execute", counted)
    try:
        rows = await store.write(lambda db: [db.execute("SELECT ?", (n,)).fetchone() for n in range(3)])
        assert (rows, len(trips)) == ([(0,), (1,), (2,)], 1)
    finally:
        await store.close()

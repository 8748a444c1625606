import asyncio
import sqlite3
import sys
import weakref
from contextlib import closing
from functools import partial

import pytest

from bot.rules import GurpsUnit, Refusal, VideoGame, formats
from bot.rules.state.encounter import Header, Snapshot
from bot.store import Store, UnusableDatabase, channels, codec, files, roster, upkeep


@pytest.fixture
def path(tmp_path):
    folder = "new folder#" if sys.platform == "win32" else "new folder?"  # Windows allows no ? in a name
    path = tmp_path / folder / "100% ours.db"
    files.prepare(path)
    sql(path, "INSERT INTO notes VALUES ('kept', 'yes')")
    return path


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def scribble(path):
    data = bytearray(path.read_bytes())
    data[4096:20000] = b"\xff" * (20000 - 4096)
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "saying"),
    [
        (lambda path: path.write_text("a shopping list\n" * 99), "not a database"),
        (scribble, "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 999"), "newer release"),
        (lambda path: sql(path, "PRAGMA application_id = 1"), "another program's"),
    ],
)
async def test_a_database_that_cannot_be_trusted_is_refused_untouched(path, spoil, saying):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match=saying):
        await Store.open(path)
    assert path.read_bytes() == before


def with_migration(monkeypatch, script):
    scripts = [*files.migrations(), script]
    monkeypatch.setattr(files, "migrations", lambda: scripts)
    return len(scripts) - 1


def test_a_backup_is_made_before_a_migration(path, monkeypatch):
    old = with_migration(monkeypatch, "UPDATE notes SET value = 'migrated';\n")
    files.prepare(path)
    assert sql(path, "SELECT value FROM notes") == [("migrated",)]
    assert sql(f"{path}.v{old}.backup", "SELECT value FROM notes") == [("yes",)]


def test_a_backup_is_flushed_as_a_commit_is(path, tmp_path, monkeypatch):
    flushes = []

    class Watched(sqlite3.Connection):
        def backup(self, target):
            flushes.append(target.execute("PRAGMA fullfsync").fetchone())
            super().backup(target)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Watched))
    files.backup(path, tmp_path / "copy.db")
    assert flushes == [(1,)]


def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    old = with_migration(monkeypatch, "DELETE FROM notes;\nDROP TABLE no_such_table;\n")
    with pytest.raises(UnusableDatabase):
        files.prepare(path)
    assert (files.vet(path), sql(path, "SELECT value FROM notes")) == (old, [("yes",)])


def test_stored_json_is_read_through_the_upgrades(monkeypatch):
    stored = codec.encode(GurpsUnit(name="old"))
    monkeypatch.setattr(formats, "UPGRADES", [*formats.UPGRADES, lambda model, data: data | {"name": model}])
    assert codec.decode(GurpsUnit, stored).name == "GurpsUnit"


@pytest.fixture
async def store(path):
    opened = await Store.open(path)
    yield opened
    await opened.close()


async def test_a_unit_that_could_not_be_read_back_is_never_stored(store):
    unit = GurpsUnit(name="Tom").but(shield=VideoGame(dr=60).but(points=61))
    await store.write(lambda db: channels.create(db, 1, 1, None))
    for save in (
        lambda db: channels.pack(db, channels.load(db, 1), Snapshot(header=Header(), units={1: unit})),
        lambda db: roster.add(db, 1, 1, 1, unit),
    ):
        with pytest.raises(ValueError, match="points must not pass DR"):
            await store.write(save)


async def test_a_statement_that_sqlite_does_not_know_is_not_blamed_on_the_disk(store):
    keep = store.write(lambda db: upkeep.set_note(db, "beside it", "yes"))
    failed, _ = await asyncio.gather(store.write(lambda db: db.execute("UPSERT")), keep, return_exceptions=True)
    assert isinstance(failed, sqlite3.OperationalError)
    assert await store.read(lambda db: upkeep.note(db, "beside it")) == "yes"


def test_too_old_an_sqlite_is_named_at_the_start(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(UnusableDatabase, match=r"3\.34 or later"):
        files.prepare(path)


async def test_commits_are_durable_and_the_reader_cannot_write(store):
    assert await store.write(lambda db: db.execute("PRAGMA synchronous").fetchone()) == (2,)  # FULL
    assert await store.write(lambda db: db.execute("PRAGMA fullfsync").fetchone()) == (1,), "which macOS needs"
    with pytest.raises(Refusal):
        await store.read(lambda db: upkeep.set_note(db, "kept", "no"))


async def test_one_failure_in_a_shared_commit_fails_alone(store):
    def note(name):
        return store.write(lambda db: (upkeep.set_note(db, name, "yes"), int(name)))

    outcomes = await asyncio.gather(note("1"), note("two"), note("3"), return_exceptions=True)
    assert isinstance(outcomes[1], ValueError)
    assert await store.read(lambda db: [upkeep.note(db, name) for name in ("1", "two", "3")]) == ["yes", None, "yes"]


@pytest.mark.parametrize(
    ("fault", "cure"), [("query_only = 1", "query_only = 0"), ("max_page_count = 1", "max_page_count = 9999")]
)
async def test_a_read_only_or_full_database_is_refused_and_recovers(store, fault, cure):
    def save():
        return store.write(lambda db: upkeep.set_note(db, "long", "x" * 99_999))

    await store._writer.execute(f"PRAGMA {fault}")
    with pytest.raises(Refusal, match="database_unwritable"):
        await save()
    await store._writer.execute(f"PRAGMA {cure}")
    await save()
    assert len(await store.read(lambda db: upkeep.note(db, "long"))) == 99_999


async def test_an_idle_connection_does_not_keep_what_it_last_read(store):
    unit = await store.read(lambda db: GurpsUnit(name="Tom"))
    alive = weakref.ref(unit)
    del unit
    await asyncio.sleep(0)
    assert alive() is None

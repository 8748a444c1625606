"""The copies that upgrades leave beside the database, in each released schema."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import files
from bot.store.database import Store
from tests.cogs.test_privacy import forget, guilds_after, on_disk

SAMPLES = sorted((Path(__file__).parents[1] / "formats").glob("*.sqlite"))


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA secure_delete=ON")
        return db.execute(statement, values).fetchall()


@pytest.fixture
def backups(server):
    """Each has this server's fight, which the GM and Ann play, and its roster."""
    made = {}
    for sample in SAMPLES:
        version = int(sample.stem.split("-")[1].removeprefix("schema"))
        path = made[version] = shutil.copy(sample, f"{server.settings.database}.v{version}.backup")
        for key, name in enumerate(("gm", "ann"), 1):
            sql(path, "UPDATE people SET discord_id = ? WHERE key = ?", server.people[name].id, key)
        sql(path, "UPDATE steps SET message = NULL")  # the simulator may give Ann an id that it once gave a message
        for table in ("channels", "roster"):
            sql(path, f"UPDATE {table} SET guild = ?", server.guild.id)
    return {version: Path(path) for version, path in made.items()}


async def test_forgetting_reaches_every_backup_and_leaves_it_usable(server, backups, tmp_path):
    steps = {version: sql(path, "SELECT * FROM steps") for version, path in backups.items()}
    by_hand = shutil.copy(backups[1], tmp_path / "mine.backup")
    await server.run("/add unshielded name:Buoy", "@ann /add unshielded name:Ann")

    assert "You are forgotten" in await forget(server, "ann")
    assert not on_disk(server, server.people["ann"].id)
    for version, path in backups.items():
        assert files.vet(path) == version
        assert sql(path, "PRAGMA journal_mode") == [("delete",)], "it is still one file"
        assert sql(path, "SELECT discord_id FROM seats LEFT JOIN people ON key = person") == [(server.people["gm"].id,)]
        assert sql(path, "SELECT * FROM steps") == steps[version]
    assert len(sql(by_hand, "SELECT * FROM people")) == 2


async def test_a_backup_that_cannot_be_changed_is_owned_up_to_and_tried_again(server, backups, caplog):
    server.expects_errors = True
    sound = backups[1].read_bytes()
    backups[1].write_bytes(b"damaged" + sound)
    answer = await forget(server, "ann")
    assert ("Nearly forgotten" in answer, "backup" in answer) == (True, True)
    assert str(backups[1]) in caplog.text
    assert len(sql(backups[5], "SELECT * FROM people")) == 1

    backups[1].write_bytes(sound)
    assert "Nearly" not in await server.press("ann", answer, "Forget me")
    assert not on_disk(server, server.people["ann"].id), "though only a backup knew her"


async def test_a_server_that_is_deleted_goes_from_the_backups_and_no_other_does(server, backups):
    sql(backups[1], "UPDATE channels SET guild = 7")
    await server.run("/add unshielded name:Buoy")
    await server.bot.get_guild(server.guild.id).leave()
    await server.env.settle()
    assert await guilds_after(server, 31) == set()

    other = backups.pop(1)
    assert (sql(other, "SELECT guild FROM channels"), len(sql(other, "SELECT * FROM people"))) == ([(7,)], 2)
    for path in backups.values():
        for table in ("channels", "units", "steps", "roster", "people"):
            assert sql(path, f"SELECT * FROM {table}") == []
        assert b"Tom" not in path.read_bytes()


@pytest.mark.parametrize(
    ("live", "left"), [("v2-schema5.sqlite", [(1,)]), (None, [(1,), (2,)])], ids=["upgrade", "new"]
)
async def test_an_upgrade_takes_those_who_were_forgotten_out_of_older_backups(tmp_path, live, left):
    """A new database has forgotten nobody, so the backups of an earlier one in its place are left alone."""
    older = shutil.copy(SAMPLES[0], tmp_path / "bot.db.v1.backup")
    if live:
        sql(shutil.copy(SAMPLES[0].with_name(live), tmp_path / "bot.db"), "DELETE FROM people WHERE discord_id = 2")
    await (await Store.open(tmp_path / "bot.db")).close()
    assert sql(older, "SELECT discord_id FROM people") == left

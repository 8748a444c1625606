"""The bot on the oldest SQLite that it supports. `OLDEST_SQLITE` names that version's shared library."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.store import files
from tests.wire.process import finished, running, stop

RELEASED = Path(__file__).parents[1] / "formats" / "v1-schema1.sqlite"

pytestmark = [
    pytest.mark.fresh_process,
    pytest.mark.skipif(sys.platform != "linux", reason="it swaps the library with LD_PRELOAD, which needs Linux"),
]


@pytest.fixture(autouse=True)
def oldest_sqlite(monkeypatch):
    if not os.environ.get("OLDEST_SQLITE"):
        pytest.skip("set OLDEST_SQLITE to the path of an old libsqlite3.so")
    # The usual one comes second, since Python will not load without functions that the bot never calls.
    usual = re.search(r"/\S+/libsqlite3\.so\S*", Path("/proc/self/maps").read_text())
    if not usual:
        pytest.skip("this Python has SQLite built in")
    monkeypatch.setenv("LD_PRELOAD", f"{os.environ['OLDEST_SQLITE']} {usual[0]}")
    version = subprocess.check_output([sys.executable, "-c", "import sqlite3; print(sqlite3.sqlite_version)"])
    assert tuple(map(int, version.split(b".")[:2])) == files.OLDEST_SQLITE


async def test_a_fight_is_played_kept_and_forgotten(discord):
    async with running(discord) as bot:
        assert "60/60" in (await discord.ask("add video-game", name="Tom", dr=60)).text
        assert "Pistol" in (await discord.ask("weapon add", name="Pistol", damage="2d pi", skill=12)).text
        assert "51/60" in (await discord.ask("hit", target="Tom", damage="9")).text
        question = await discord.ask("amend", step=3, damage="5")
        assert "55/60" in (await (await discord.press(question, "Confirm"))).text
        assert "51/60" in (await discord.ask("undo")).text
        await discord.ask("roster save", unit="Tom")
        assert "Tom" in (await discord.ask("roster list")).text
        exported = discord.upload((await discord.ask("export")).message["files"]["encounter.json"])
        await discord.ask("import", file=exported, channel=2)
        assert "51/60" in (await discord.ask("status", channel=2)).text
        assert "You are forgotten" in (await (await discord.press(await discord.ask("forget-me"), "Forget me"))).text
        assert (await finished(discord, "backup", "copy.db"))[0] == 0
        await stop(bot)


async def test_a_released_database_is_upgraded(discord, tmp_path):
    shutil.copy(RELEASED, tmp_path / "test.db")
    async with running(discord) as bot:
        await discord.ask("undo", steps=36)
        await discord.ask("redo", steps=36)
        assert "449/400" in (await discord.ask("status", private=True)).text
        assert "You are forgotten" in (await (await discord.press(await discord.ask("forget-me"), "Forget me"))).text
        await stop(bot)

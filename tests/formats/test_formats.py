"""What released versions stored. These files never change: every later version must open, show and undo them."""

import json
import shutil
from pathlib import Path

import pytest

from bot.rules import formats
from bot.rules.history.step import Retake
from bot.store import codec, files
from tests.wire.process import running
from tests.wire.stand_in import open_stand_in

HERE = Path(__file__).parent
FIGURES = ["The chase", "round 2", "449/400", "350/400", "340/400", "2/8", "Zoë", "51/60", "24/24", "2 hits"]


def missing_from(text):
    return [figure for figure in FIGURES if figure not in text]


def test_the_current_formats_have_their_files():
    assert (HERE / f"v{formats.VERSION}-schema{len(files.migrations())}.sqlite").exists()


@pytest.mark.parametrize("database", sorted(HERE.glob("*.sqlite")), ids=lambda path: path.name)
async def test_a_database_opens_shows_and_undoes(database, tmp_path):
    shutil.copy(database, tmp_path / "test.db")
    async with open_stand_in() as discord, running(discord) as bot:

        async def status():
            return (await discord.ask("status", private=True)).text

        assert not missing_from(await status())
        assert "Tom" in (await discord.ask("roster list", user=2)).text
        assert "42/60" in (await discord.ask("redo")).text
        await discord.ask("undo", steps=37)
        assert "No encounter" in await status()
        await discord.ask("redo", steps=36)
        assert not missing_from(await status())
        assert "34 steps" in (await discord.ask("log", fight=1, file=True, private=True)).text
        assert "Traceback" not in bot.log()


@pytest.mark.parametrize("export", sorted(HERE.glob("*.json")), ids=lambda path: path.name)
async def test_an_export_opens_shows_and_undoes(server, export):
    await server.say("/import", file=(export.name, export.read_bytes()))
    assert not missing_from(repr(await server.run("/status private:true")))
    await server.run("/undo")
    await server.refuses("/status", "No encounter")


def test_an_attack_from_format_1_gains_no_bonus_for_rapid_fire_in_a_replay():
    stored = {"action": {"type": "attack", "target": 1, "by": 2, "damage": "2d", "skill": 12, "shots": 15}}
    read = [codec.decode(Retake, json.dumps({"version": version, "data": stored})) for version in (1, 2)]
    assert [retake.action.modifier for retake in read] == [-3, 0]

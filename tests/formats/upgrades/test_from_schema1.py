"""What the first release stored, and later ones read differently. Its database, beside this file, holds:

Fight 1: Mook, Boss and Spy join in the open, and each is hit. Mook is removed. Boss is masked and removed.
Fight 2: Spy carries over, and is then made unseen. Tom joins, is hit for 90 (amended to 9) and for `10 kb`,
and has yet to answer an attack of `10 pie`. Steps 17 to 20 are the 90, a turn, the amendment and the `10 kb`.
"""

import shutil
from pathlib import Path

import pytest

from tests.wire.process import running
from tests.wire.stand_in import open_stand_in

PLAYER = 2


@pytest.fixture
async def discord(tmp_path):
    shutil.copy(Path(__file__).with_name("schema1.sqlite"), tmp_path / "test.db")
    async with open_stand_in() as discord, running(discord) as bot:
        yield discord
        assert "Traceback" not in bot.log()


async def test_units_that_left_are_as_secret_as_they_were_last(discord):
    async def log_of(unit):
        return (await discord.ask("log", user=PLAYER, fight=1, unit=unit)).text

    assert "Mook: shield down to 99%" in await log_of("Mook")
    assert "Boss is hit: screen holding" in await log_of("Boss")
    assert "no unit called" in await log_of("Spy")
    await discord.ask("edit unit", unit="Spy", visibility="open")
    assert "Spy: shield down to 99%" in await log_of("Spy")


async def test_damage_that_is_now_refused_or_harmless_still_shows_and_lands(discord):
    log = (await discord.ask("log")).text
    assert ("Tom: 10 injury" in log, "Knockback does no injury" in log) == (True, False)
    waiting = await (await discord.press(await discord.ask("status"), "Answer attacks"))
    taken = await (await discord.press(waiting, "Take hits"))
    assert ("HP **81/100**" in waiting.text, "HP **71/100**" in taken.text) == (True, True)


async def test_an_old_amendment_can_be_built_on(discord):
    assert "100 → 98/100" in (await discord.ask("amend", step=17, damage="2")).text

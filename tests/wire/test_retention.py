"""How long a server's data is kept when the bot is not a member of it."""

import shutil
import time
from pathlib import Path

from tests.wire.database import sql
from tests.wire.payloads import GUILD
from tests.wire.process import catching_up, running, until

RELEASED = Path(__file__).parents[1] / "formats" / "v2-schema5-a866ed4.sqlite"
DAY = 24 * 3600
TWO_YEARS = 731  # days, with a leap day


async def days_left():
    """Waits for the upkeep that the bot does as it starts."""
    await until(lambda: sql("SELECT 1 FROM departures"))
    ((due,),) = sql("SELECT due FROM departures WHERE kind = 'guild' AND id = ?", GUILD)
    return round((due - time.time()) / DAY)


async def test_a_server_that_never_had_the_bot_is_kept_for_two_years_without_use(discord):
    discord.invited = False
    async with running(discord):
        await discord.ask("add video-game", name="Tom", dr=60)
        await discord.ask("roster save")
        await until(lambda: discord.said("deleted if nobody uses me for two years"))
    async with catching_up(discord):
        assert await days_left() == TWO_YEARS
    sql("UPDATE departures SET due = due - ?", (TWO_YEARS + 1) * DAY)
    async with catching_up(discord):
        await until(lambda: not sql("SELECT 1 FROM departures"))
    assert sql("SELECT id FROM channels UNION SELECT id FROM roster") == []


async def test_a_removal_while_offline_starts_the_grace_period_and_any_use_ends_it(discord):
    async with catching_up(discord):
        await until(lambda: sql("SELECT 1 FROM memberships"))
        await discord.ask("add video-game", name="Tom", dr=60)
    discord.invited = False
    async with catching_up(discord):
        assert await days_left() == 30
        await discord.ask("status")
    async with catching_up(discord):
        assert await days_left() == TWO_YEARS


async def test_use_counts_even_before_the_bot_has_noticed_its_removal(discord):
    async with catching_up(discord):
        await until(lambda: sql("SELECT 1 FROM memberships"))
        await discord.ask("add video-game", name="Tom", dr=60)
    discord.invited = False
    async with running(discord, GUILD_READY_TIMEOUT=600):
        await discord.ask("status")
    async with catching_up(discord):
        assert await days_left() == TWO_YEARS


async def test_a_deletion_that_the_last_release_had_planned_is_not_taken_for_a_removal(discord, tmp_path):
    shutil.copy(RELEASED, tmp_path / "test.db")
    sql("INSERT OR REPLACE INTO departures VALUES ('guild', ?, 0)", GUILD)
    discord.invited = False
    async with catching_up(discord):
        await until(lambda: not sql("SELECT 1 FROM departures WHERE due = 0"))
        assert sql("SELECT guild FROM channels") == [(GUILD,)]
        assert await days_left() == TWO_YEARS

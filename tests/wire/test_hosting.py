"""`run`, `doctor` and `backup`, as a host meets them."""

import asyncio
import shutil
import signal

import pytest

from tests.wire.process import finished, running, started, stop, until
from tests.wire.stand_in import TOKEN


@pytest.mark.parametrize(
    ("token", "saying"),
    [(None, "There is no Discord token"), ("wrong", "rejected the token"), ("two words", "characters that no token")],
)
@pytest.mark.fresh_process
async def test_a_bad_token_gets_plain_advice_and_no_restart(discord, token, saying):
    status, output = await finished(discord, "run", DISCORD_TOKEN=token)
    assert (status, "Traceback" in output) == (78, False)
    assert saying in output
    assert "Reset Token" in output


@pytest.mark.fresh_process
async def test_a_login_that_fails_for_now_can_be_retried(discord):
    discord.fail("users/@me", 503)
    status, output = await finished(discord, "run")
    assert (status, "Traceback" in output) == (1, False)
    assert "could not be reached" in output


async def test_run_logs_the_invite_and_the_path_but_never_the_token_and_syncs_once(discord, tmp_path):
    for _ in range(2):
        async with running(discord, SHIELDS_UP_LOG_LEVEL="debug") as bot:
            await discord.ask("help")
            log = bot.log()
    assert "permissions=2252074691709952" in log
    assert str(tmp_path / "test.db") in log
    assert TOKEN not in log
    assert discord.counts["PUT applications"] == 1


@pytest.mark.fresh_process
async def test_a_damaged_database_stops_the_bot_with_advice(discord, tmp_path):
    (tmp_path / "test.db").write_text("not a database\n" * 99)
    for command, expected in (("run", 78), ("doctor", 1)):
        status, output = await finished(discord, command)
        assert (status, "Traceback" in output) == (expected, False)
        assert "Restore a backup" in output


async def test_doctor_passes_a_sound_setup_and_names_each_fault(discord, tmp_path):
    (tmp_path / ".env").write_bytes(f'\ufeffDISCORD_TOKEN = "{TOKEN}" \r\n'.encode())
    status, output = await finished(discord, "doctor", DISCORD_TOKEN=None)
    assert (status, output.count("ok  ")) == (0, 3)
    assert not (tmp_path / "test.db").exists()

    status, output = await finished(discord, "doctor", DISCORD_TOKEN="wrong", SHIELDS_UP_DATABSE="typo.db")
    assert status == 1
    assert "SHIELDS_UP_DATABSE is not a setting" in output
    assert "FAIL Token: Discord rejected" in output


async def test_a_backup_made_while_the_bot_runs_restores(discord, tmp_path):
    async with running(discord):
        await discord.ask("add video-game", name="Tom", dr=60)
        await discord.ask("hit", target="Tom", damage="9")
        assert (await finished(discord, "backup", "copy.db"))[0] == 0
        await discord.ask("hit", target="Tom", damage="9")
    assert "already exists" in (await finished(discord, "backup", "copy.db"))[1]

    for file in tmp_path.glob("test.db*"):
        file.unlink()
    shutil.copy("copy.db", "test.db")
    async with running(discord):
        assert "51/60" in (await discord.ask("status")).text
        assert "60/60" in (await discord.ask("undo")).text


@pytest.mark.parametrize("stop_signal", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.fresh_process
async def test_a_stop_signal_is_heard_during_a_rate_limited_sync(discord, stop_signal):
    discord.fail("PUT applications", 429, times=5, retry_after=25)
    async with started(discord, "run") as bot:
        await until(lambda: discord.counts[429])
        bot.send_signal(stop_signal)
        assert (await asyncio.wait_for(bot.wait(), 60), "Traceback" in bot.log()) == (0, False)
    assert not discord.commands


async def test_a_sync_that_must_wait_long_does_not_keep_the_bot_from_play(discord):
    discord.fail("PUT applications", 429, retry_after=3600)
    async with running(discord) as bot:
        assert "first hit" in (await discord.ask("help")).text
        assert "in 60 minutes" in bot.log()
        await stop(bot)
    async with running(discord):
        assert "hit" in discord.commands


@pytest.mark.fresh_process
async def test_commands_that_discord_rejects_are_not_blamed_on_the_network(discord):
    discord.fail("PUT applications", 400, code=50035, message="Invalid Form Body")
    status, output = await finished(discord, "run")
    assert (status, "Traceback" in output, "network" in output) == (78, False, False)
    assert "rejected the slash commands" in output


@pytest.mark.parametrize(("code", "saying"), [(4004, "Reset Token"), (4013, "code 4013")])
@pytest.mark.fresh_process
async def test_nor_is_a_gateway_that_turns_the_bot_away(discord, code, saying):
    discord.close_code = code
    status, output = await finished(discord, "run")
    assert (status, "Traceback" in output, "network" in output) == (78, False, False)
    assert saying in output


async def test_a_sync_can_be_forced(discord):
    for flags in ((), ("--sync",)):
        async with running(discord, "run", *flags):
            pass
    assert discord.counts["PUT applications"] == 2


async def test_from_offers_only_channels_that_can_hold_a_fight(discord):
    async with running(discord):
        (start,) = (each for each in discord.commands["encounter"]["options"] if each["name"] == "start")
    (source,) = (each for each in start["options"] if each["name"] == "from")
    text, voice, announcements, threads, stage = 0, 2, 5, (10, 11, 12), 13
    assert sorted(source["channel_types"]) == [text, voice, announcements, *threads, stage]

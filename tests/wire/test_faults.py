"""Races, crashes and bad weather, with the real `shields-up run`."""

import asyncio
import os
import re
import signal
import sys
from contextlib import closing

import pytest

from bot.settings import Settings
from bot.store import channels, files, steps
from tests.wire.database import locked
from tests.wire.process import catching_up, running, until
from tests.wire.stand_in import CHANNEL, open_stand_in

POOL = 10_000


async def add_tom(discord):
    return await discord.ask("add video-game", name="Tom", dr=POOL)


def hit(discord, user=1, **options):
    return discord.slash("hit", target="Tom", damage="1", user=user, **options)


async def racing_hits(discord, how_many):
    return [await hit(discord, user=1 + number % 20) for number in range(how_many)]


async def all_seen(exchanges):
    async with asyncio.timeout(60):
        return [await exchange for exchange in exchanges]


def stored_hits():
    """How many hits the database holds, having checked that its units, log and receipts agree."""
    assert files.vet(Settings().database)
    with closing(files.connect(Settings().database, read_only=True)) as db:
        channel = channels.load(db, CHANNEL)
        log = [step.record.after.units[1].shield.points for step in steps.live(db, CHANNEL, 1)]
        (receipts,) = db.execute("SELECT count(*) FROM receipts").fetchone()
    points = channel.encounter.units[0].shield.points
    assert log == list(range(points, POOL + 1))
    assert receipts == channel.last_step == len(log)
    return POOL - points


@pytest.fixture
async def bot(discord):
    async with running(discord) as process:
        await add_tom(discord)
        yield process
        assert "Traceback" not in process.log()


async def test_a_hundred_racing_hits_all_count_and_share_card_edits(discord, bot):
    answers = await all_seen(await racing_hits(discord, 100))
    assert {int(re.search(r"→ (\d+)/", answer.text)[1]) for answer in answers} == set(range(POOL - 100, POOL))
    assert stored_hits() == 100
    await until(lambda: "9900/10000" in discord.cards.get(CHANNEL, ""))
    assert discord.counts["PATCH channels"] < 50


async def test_kill_9_loses_nothing_acknowledged_and_half_applies_nothing(discord):
    for seen_first in (1, 40, 150):
        async with running(discord) as bot:
            if seen_first == 1:
                await add_tom(discord)
            before, exchanges = stored_hits(), await racing_hits(discord, 600)
            await all_seen(exchanges[:seen_first])
            bot.kill()
            await bot.wait()
        shown = [re.search(r"→ (\d+)/", each.text) for each in exchanges if each.message]
        assert before < POOL - min(int(points[1]) for points in shown) <= stored_hits()
    async with catching_up(discord):
        await until(lambda: f"{POOL - stored_hits()}/{POOL}" in discord.cards.get(CHANNEL, ""))


async def test_a_repeated_delivery_applies_once_even_after_a_restart(discord):
    async with running(discord):
        await add_tom(discord)
        payload = (await hit(discord)).payload
        await all_seen([await discord.deliver(payload)])
    async with running(discord):
        (again,) = await all_seen([await discord.deliver(payload)])
    assert "already been applied" in again.text
    assert stored_hits() == 1


async def test_two_people_pressing_next_together_advance_one_turn(discord, bot):
    card = await discord.ask("status")
    presses = await all_seen([await discord.press(card, "Next") for _ in range(2)])
    assert sorted(press.text[:12] for press in presses) == ["Round 2", "That turn ha"]


@pytest.mark.parametrize("status", [429, 500])
async def test_a_429_or_a_500_is_ridden_out(discord, bot, status):
    await until(lambda: discord.counts["PUT channels"])
    discord.fail("POST interactions", status)
    discord.fail("PATCH channels", status)
    assert "9999/10000" in (await all_seen([await hit(discord)]))[0].text
    await until(lambda: "9999/10000" in discord.cards[CHANNEL])
    assert (discord.counts[status], stored_hits()) == (2, 1)


async def test_a_dropped_gateway_is_ridden_out(discord, bot):
    in_flight = await racing_hits(discord, 20)
    await discord.drop_gateway()
    await until(discord.connected.is_set)
    await all_seen([*in_flight, await hit(discord)])
    assert stored_hits() == 21


async def test_a_public_reply_that_fails_is_posted_in_the_channel(discord, bot):
    discord.fail("POST interactions", 404)
    lost = await hit(discord)
    await until(lambda: "9999/10000" in discord.cards.get(CHANNEL, ""))
    assert [card.route for card in lost.public] == ["channel"]
    assert "Tom: shield down" in (await discord.ask("log")).text


async def test_a_locked_database_is_answered_in_time_and_recovers(discord, bot):
    with locked():
        refused = await discord.ask("hit", target="Tom", damage="1")
        assert "10000/10000" in (await discord.ask("status")).text
    assert "has my database locked" in refused.text
    assert refused.requests == 2, "it was deferred, not left to miss the deadline"
    await all_seen([await hit(discord)])
    assert stored_hits() == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit the file sizes of another process")
@pytest.mark.parametrize("room", [0, 50_000], ids=["read-only", "fills up"])
async def test_a_disk_that_takes_no_more_is_named_and_recovers(discord, bot, room):
    import resource  # Windows has no such module

    most = room and room + os.stat(f"{Settings().database}-wal").st_size  # noqa: PTH116
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (most, resource.RLIM_INFINITY))
    answers = [await discord.ask("hit", target="Tom", damage="1") for _ in range(10)]
    assert "the disk is full, read-only or failing" in answers[-1].text
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)
    await all_seen([await hit(discord)])
    assert stored_hits() == 1 + sum(not answer.private for answer in answers)


async def test_a_second_process_on_the_same_file_corrupts_nothing(discord, bot):
    async with open_stand_in() as other, running(other):
        exchanges = [await hit(each, user=1 + number % 20) for number in range(100) for each in (discord, other)]
        twin = await other.deliver(exchanges[0].payload)
        answers = await all_seen([*exchanges, twin])
    assert stored_hits() == sum("shield down" in answer.text for answer in answers) == 200


@pytest.mark.fresh_process
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_a_stop_signal_finishes_what_is_in_flight(discord, bot, stop):
    with locked():
        waiting = await racing_hits(discord, 30)
        await discord.ask("help", user=99)  # so the bot has taken them all
        bot.send_signal(stop)
        await until(lambda: "Stopping" in bot.log())
        assert "I am restarting" in (await discord.ask("help", user=99)).text
    await all_seen(waiting)
    assert (await asyncio.wait_for(bot.wait(), 60), stored_hits()) == (0, 30)
    assert "9970/10000" in discord.cards[CHANNEL]


async def test_one_persons_flood_is_refused_past_a_hundred_and_others_play_on(discord, bot):
    with locked():
        flood = [await hit(discord) for _ in range(130)]
        neighbour = await hit(discord, user=2)
        refused = await all_seen(flood[100:])
    assert all("100 commands from one person" in answer.text for answer in refused)
    await all_seen([*flood, neighbour])
    assert stored_hits() == 101

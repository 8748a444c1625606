"""The bot's process against the floor's, and against itself with more stored. Each yields rows of the table."""

import asyncio
from collections import defaultdict
from functools import partial
from statistics import median, quantiles
from time import perf_counter

from bot.rules.values import limits
from tests.benchmark import disk
from tests.benchmark.load import CHANNELS, open_bot, turn_about

SETTLE = 3  # seconds for the live cards to catch up, so that they do not run into the next measure


def ms(seconds):
    return f"{1000 * seconds:.1f} ms"


async def _race(floor, bot, answers):
    """Hits a second, in words and as a share of the floor's."""

    async def rate(which):
        await asyncio.sleep(SETTLE)
        per_second, seen = await which.load(3_000)
        answers[which] += seen
        return per_second

    for channel in CHANNELS:
        await bot.add_ships(channel)
    theirs, ours = await turn_about(5, partial(rate, floor), partial(rate, bot))
    return f"{ours:,.0f}; floor {theirs:,.0f}", ours / theirs


async def on_slower_disks(folder):
    for delay in (1, 2):
        slow = disk.slower_by(delay, folder)
        async with (
            open_bot(folder / f"floor-{delay}.db", "floor", **slow) as floor,
            open_bot(folder / f"load-{delay}.db", **slow) as bot,
        ):
            yield f"`/hit` a second, with {delay} ms added to each sync", *await _race(floor, bot, defaultdict(list))


async def under_load(folder):
    async with open_bot(folder / "floor.db", "floor") as floor, open_bot(folder / "load.db") as bot:
        answers, stored = defaultdict(list), bot.stored_bytes
        yield "`/hit` a second, 50 channels of 10 units", *await _race(floor, bot, answers)
        yield "Requests before a result is seen", "the most", max(each.requests for each in answers[bot]), "<=", 1
        growth = (bot.stored_bytes - stored) / len(answers[bot]) / 1000
        yield "Database growth, KB a hit", f"over {len(answers[bot]):,} hits", growth, "<=", 3

        slowest, reply = await _autocomplete_p99(bot), median(each.seen_in for each in answers[floor])
        yield (
            "Autocomplete p99 under that load",
            f"{ms(slowest)}; floor's median reply {ms(reply)}",
            slowest / reply,
            "<=",
            2,
        )

        await asyncio.sleep(SETTLE)
        burst = [await bot.send_hit(CHANNELS[n % 50], user=1 + n % 100) for n in range(500)]
        last = max([(await each).acknowledged_in for each in burst])
        yield "500 commands at once from 100 people", "seconds to the last first response", last, "<=", 3
        yield (
            "Memory after that load",
            f"{bot.megabytes:.0f} MB; floor {floor.megabytes:.0f} MB",
            bot.megabytes / floor.megabytes,
            "<=",
            2,
        )


async def _autocomplete_p99(bot):
    load, times = asyncio.create_task(bot.load(10_000)), []
    while not load.done():
        answer = await bot.discord.ask("hit", focused="target", target="sh", channel=CHANNELS[len(times) % 50])
        assert len(answer.message["choices"]) == 10
        times.append(answer.seen_in)
    await load
    return quantiles(times, n=100)[98]


def _hit_and_undo(bot, channel):
    async def hit():
        return (await bot.hit(channel)).seen_in

    async def undo():
        seconds = (await bot.play("undo", channel=channel, user=channel)).seen_in
        await asyncio.sleep(0.005)  # for the undone card's edit
        return seconds

    return hit, undo


async def _against_fresh(what, old, fresh):
    await asyncio.sleep(SETTLE)
    hit, undo, fresh_hit, fresh_undo = await turn_about(500, *_hit_and_undo(old, 1), *_hit_and_undo(fresh, 1))
    for command, aged, new in (("/hit", hit, fresh_hit), ("/undo", undo, fresh_undo)):
        yield f"`{command}` {what}", f"{ms(aged)}; fresh {ms(new)}", aged / new, "<=", 1.2


async def with_age(folder):
    many = range(1, 10_001)
    async with open_bot(folder / "fresh.db") as fresh, open_bot(folder / "old.db", channels=many) as old:
        for bot in (fresh, old):
            await bot.add_ships(1)
        await old.load(5_000, [1] * 50)
        early = old.megabytes
        await old.load(45_000, [1] * 50)
        late = old.megabytes
        yield "Memory over 50,000 commands", f"{late:.0f} MB; {early:.0f} MB after 5,000", late / early, "<=", 1.1
        async for row in _against_fresh("after 50,000 steps", old, fresh):
            yield row
        for start in range(1, len(many), 50):
            await asyncio.gather(*map(old.add_ships, many[start : start + 50]))
        async for row in _against_fresh("with 10,000 channels too", old, fresh):
            yield row


async def _of_the_console(bot):
    """A GM's, with every menu full, the odds of a last attack, and a hit to tell of."""
    requests = []

    async def opened(channel):
        answer = await bot.discord.ask("play", channel=channel, user=channel)
        assert "to hit" in answer.text
        assert "Since you last acted" in answer.text
        requests.append(answer.requests)
        return answer.seen_in

    for channel in (1, 2):
        as_gm = partial(bot.play, channel=channel, user=channel)
        await as_gm("weapon add", unit="Ship*", name="Gun", damage="6dx5", skill=12)
        await as_gm("attack", by="Ship 1", target="Ship 2", facing="front", rolled="17")
        await as_gm("next")
        await bot.play("hit", target="Ship 1", damage="99", facing="front", channel=channel, user=9)
    crowded, usual = await turn_about(200, partial(opened, 1), partial(opened, 2))
    yield "`/play` with 200 units", f"{ms(crowded)}; with 20, {ms(usual)}", crowded / usual, "<=", 3
    yield "Requests to open the console", "the most", max(requests), "<=", 1


async def with_a_script(folder):
    """Two channels are alike, but that one has as many `When` lines as a fight may, none of which fires."""
    async with open_bot(folder / "script.db") as bot:
        for channel in (1, 2):
            await bot.add_ships(channel)
        lines = "\n".join(f"When Ship* is below 1%: say Line {number}" for number in range(limits.WHEN_LINES.most))
        added = await bot.discord.ask("import", file=bot.discord.upload(lines.encode()), channel=1, user=1)
        assert "When lines added" in added.text, added.text
        scripted, plain = await turn_about(500, *(_hit_and_undo(bot, channel)[0] for channel in (1, 2)))
        yield (
            "`/hit` with 100 `When` lines on all ten units",
            f"{ms(scripted)}; with none, {ms(plain)}",
            scripted / plain,
        )


async def with_zones(folder):
    """Two channels are alike, but that one has 50 zones, all with effects and a fifth of them round the two units."""
    async with open_bot(folder / "zones.db") as bot:
        units = "Tom\nAt: 0,0\nHP 20\nRifle (30): 1d pi\n\nOrc\nAt: 10,0; Auto-roll: yes\nHP 900; Dodge 3\n"
        effects = ["to hit -1", "to be hit +1", "dr +1", "dodge -1", "blocks fire"]
        zones = "".join(
            f"\nZone: Zone {number}; At: 5,{number}; Radius: {1 if number > 9 else 12}; Effect: {effects[number % 5]}"
            for number in range(50)
        )
        for channel, text in ((1, units + zones), (2, units)):
            await bot.discord.ask("import", file=bot.discord.upload(text.encode()), channel=channel, user=1)

        def attack_in(channel):
            async def attack():
                began = perf_counter()
                told = await bot.discord.ask("attack", by="Tom", target="Orc", rolled="10", channel=channel, user=1)
                took = perf_counter() - began
                assert ("Zone 0 -1" in told.text) == (channel == 1), told.text
                await bot.discord.ask("undo", channel=channel, user=1)
                return took

            return attack

        among_zones, plain = await turn_about(500, attack_in(1), attack_in(2))
        yield "`/attack` with 50 zones", f"{ms(among_zones)}; with none, {ms(plain)}", among_zones / plain, "<=", 2


async def with_a_crowd(folder):
    async with open_bot(folder / "crowd.db") as bot:
        await bot.add_ships(1, 200)
        await bot.add_ships(2, 20)
        hit_in = {channel: _hit_and_undo(bot, channel)[0] for channel in (1, 2)}
        crowded, usual = await turn_about(500, hit_in[1], hit_in[2])
        yield "`/hit` with 200 units", f"{ms(crowded)}; with 20, {ms(usual)}", crowded / usual, "<=", 3

        async for row in _of_the_console(bot):
            yield row

        async def charts():
            for _ in range(10):
                await bot.discord.ask("ruling odds", damage="20d", dr=4000, per_round=3, channel=3, user=3)

        drawing, times = asyncio.create_task(charts()), []
        while not drawing.done():
            times.append(await hit_in[2]())
        await drawing
        yield (
            "Slowest `/hit` while odds and charts are made",
            f"seconds; median {ms(median(times))}",
            max(times),
            "<=",
            1,
        )

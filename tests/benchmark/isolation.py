"""One person does the heaviest things that the limits allow, while another channel plays."""

import asyncio
import time
from functools import partial

from tests.benchmark.load import open_bot, turn_about
from tests.large_fights import as_file, fight

BYSTANDER = 50  # a channel, and its player


async def finish(exchange):
    return await asyncio.wait_for(await exchange, 600)


async def do(bot, command, /, saying="", **options):
    answer = await finish(bot.discord.slash(command, **options))
    assert saying in answer.text, answer.text
    return answer


async def upload(bot, document, saying="Grunt 2", **options):
    data = await asyncio.to_thread(as_file, document)
    return await do(bot, "import", saying, file=bot.discord.upload(data), **options)


async def with_turns(bot, turns, channel=1, **size):
    await upload(bot, fight(**size), "Grunt 2", channel=channel)
    await do(bot, "hit", "Grunt 1", target="Grunt 1", damage="5", channel=channel)
    for _ in range(turns):
        await do(bot, "next", "Round", channel=channel)


async def bloated_files(bot):
    for field, entries, saying in (("weapons", 700_000, "50 weapons"), ("weapons", 2_700_000, "entries")):
        document = fight(units=1)
        document["encounter"]["units"][0][field] = [{}] * entries
        await upload(bot, document, saying)
    document = fight()
    for unit in document["encounter"]["units"]:
        unit["weapons"] = [dict.fromkeys(map(str, range(35)), 0)] * 50
    await upload(bot, document, "damaged")
    await upload(bot, ["ab"] * 1_600_000, "not a file that I know")


async def long_log(bot):
    await with_turns(bot, 200, weapons=5)
    await do(bot, "log", "no unit called", unit="typo")
    await do(bot, "log", "Battle report", file=True)


async def long_way_back(bot, **size):
    await with_turns(bot, 48, **size)
    await do(bot, "undo", "48 steps", steps=48)
    await do(bot, "redo", "48 steps", steps=48)
    await do(bot, "log", "Battle report", file=True)
    question = await do(bot, "amend", "Grunt 1", step=2, damage="1")
    assert "Step 2" in (await finish(bot.discord.press(question, "Confirm"))).text
    await do(bot, "undo", "49 steps", steps=49)


async def unwanted_imports(bot):
    await with_turns(bot, 0, units=2)
    for number in range(12):
        document = fight(weapons=50, people=1_000, first_id=10**17 + 1_000 * number)
        question = await upload(bot, document, "Grunt 1")
        if number % 2:
            await finish(bot.discord.press(question, "Cancel"))


async def flood(bot):
    await bot.add_ships(1)
    odds = partial(do, bot, "ruling odds", "torpedo", damage="200x torpedo", kind="advanced", armor="40,30", hp=500)
    sheets = [do(bot, "status", "Ship", unit=f"Ship {1 + number % 10}") for number in range(89)]
    await asyncio.gather(*sheets, *(odds() for _ in range(10)))


async def round_trips(bot):
    await upload(bot, fight(weapons=50, people=5_000, attacks=25, overtaking=5, long_names=True))
    exported = (await do(bot, "export")).message["files"]["encounter.json"]
    for channel in range(2, 10):
        await do(bot, "import", "Grunt", file=bot.discord.upload(exported), channel=channel)
        await do(bot, "status", "Grunt", channel=channel)
    question = await do(bot, "import", "Grunt", file=bot.discord.upload(exported), channel=9)
    assert "Grunt" in (await finish(bot.discord.press(question, "Start"))).text
    await do(bot, "undo", "Grunt", channel=9)
    question = await do(bot, "encounter start", keep="all", channel=9)
    assert "Grunt" in (await finish(bot.discord.press(question, "Start"))).text
    await finish(bot.discord.press(await do(bot, "forget-me"), "Forget me"))


HEAVY = {
    "bloated files of up to 8 MiB": bloated_files,
    "200 turns of 200 units, then `/log unit:typo` and a report": long_log,
    "48 turns of 200 units of 50 weapons, undone, redone, reported and amended": partial(long_way_back, weapons=50),
    "the same, with 25 attacks waiting on each unit": partial(long_way_back, weapons=50, attacks=25, overtaking=4),
    "12 imports of 1,000 people, cancelled or left": unwanted_imports,
    "89 pictures and 10 heavy odds at once": flood,
    "the largest export, imported in 8 channels and over itself": round_trips,
}


async def longest_wait(bot, heavy):
    """For a hit or a suggestion in another channel, which asks for one after the other throughout."""
    await bot.add_ships(BYSTANDER)
    working, waits = asyncio.create_task(heavy(bot)), []
    while not working.done():
        waits.append((await bot.hit(BYSTANDER)).seen_in)
        suggested = await bot.discord.ask("hit", channel=BYSTANDER, user=BYSTANDER, focused="target", target="Sh")
        assert suggested.message["choices"]
        waits.append(suggested.seen_in)
        await asyncio.sleep(0.02)
    await working
    return max(waits)


async def of_a_bystander(folder):
    peaks = []
    for number, (name, heavy) in enumerate(HEAVY.items()):
        async with open_bot(folder / f"heavy-{number}.db") as bot:
            start = time.perf_counter()
            wait = await longest_wait(bot, heavy)
            peaks.append(bot.peak_megabytes)
            readings = f"seconds; it took {time.perf_counter() - start:.0f} s and {peaks[-1]:.0f} MB"
            yield f"Another channel's longest wait: {name}", readings, wait, "<=", 1
    yield "Peak memory in any of those", "MB", max(peaks), "<=", 400


async def of_weapons(folder):
    async with open_bot(folder / "weapons.db") as bot:
        for weapons in (50, 1):
            await with_turns(bot, 48, channel=weapons, weapons=weapons)

        async def seconds(command, options, channel):
            answer = await do(bot, command, channel=channel, **options)
            if command == "undo":
                await do(bot, "redo", "48 steps", channel=channel, **options)
            return answer.seen_in

        for name, command, options in (
            ("/undo steps:48", "undo", {"steps": 48}),
            ("/log", "log", {}),
            ("/next", "next", {}),
        ):
            many, one = await turn_about(5, *(partial(seconds, command, options, channel) for channel in (50, 1)))
            readings = f"{1000 * many:,.0f} ms; with one, {1000 * one:,.0f} ms"
            yield f"`{name}` with 200 units of 50 weapons", readings, many / one, "<=", 2

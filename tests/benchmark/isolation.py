"""One person does the heaviest things that the limits allow, while another channel plays."""

import asyncio
import time
from functools import partial

from bot.rules.thrust.arcs import ARCS
from bot.rules.thrust.weapons import EVERY_GUN
from tests.benchmark.load import SHIP, open_bot, turn_about
from tests.large_fights import as_file, fight

BYSTANDER = 50  # a channel, and its player


class Hog:
    """The one person, at a channel of their own."""

    def __init__(self, bot, channel):
        self.discord, self.channel = bot.discord, channel

    async def do(self, command, /, saying="", **options):
        return await self._answer(self.discord.slash(command, **{"channel": self.channel} | options), saying)

    async def press(self, card, label, saying=""):
        return await self._answer(self.discord.press(card, label), saying)

    @staticmethod
    async def _answer(sending, saying):
        answer = await asyncio.wait_for(await sending, 600)
        assert saying in answer.text, answer.text
        return answer

    async def upload(self, document, saying="Grunt 2"):
        return await self.do("import", saying, file=self.discord.upload(await asyncio.to_thread(as_file, document)))

    async def play_turns(self, turns, **size):
        await self.upload(fight(**size))
        await self.do("hit", "Grunt 1", target="Grunt 1", damage="5")
        for _ in range(turns):
            await self.do("next", "Round")


async def bloated_files(hog):
    for entries, saying in ((700_000, "50 weapons"), (2_700_000, "entries")):
        document = fight(units=1)
        document["encounter"]["units"][0]["weapons"] = [{}] * entries
        await hog.upload(document, saying)
    document = fight()
    for unit in document["encounter"]["units"]:
        unit["weapons"] = [dict.fromkeys(map(str, range(35)), 0)] * 50
    await hog.upload(document, "damaged")
    await hog.upload(["ab"] * 1_600_000, "not a file that I know")


async def long_log(hog):
    await hog.play_turns(200, weapons=5)
    await hog.do("log", "no unit called", unit="typo")
    await hog.do("log", "Battle report", file=True)


async def long_way_back(hog, **size):
    await hog.play_turns(48, **size)
    await hog.do("undo", "48 steps", steps=48)
    await hog.do("redo", "48 steps", steps=48)
    await hog.do("log", "Battle report", file=True)
    await hog.press(await hog.do("amend", "Grunt 1", step=2, damage="1"), "Confirm", "Step 2")
    await hog.do("undo", "49 steps", steps=49)


async def longest_commands(hog):
    await hog.play_turns(0, weapons=50)
    await hog.do("next", "501", rounds=500)
    await hog.do("hit", "280 more", target="Grunt 1", damage="33d pi", hits=300)
    await hog.do("encounter tech-shift")
    for number in range(500):
        await hog.do("edit unit", "Saved", unit=f"Saved {number - 1}" if number else "Grunt 2", name=f"Saved {number}")
        await hog.do("roster save", "Saved", unit=f"Saved {number}")
    await hog.do("roster list", "Saved")
    assert (await hog.do("add saved", focused="name", name="Sav")).message["choices"]


async def full_sheets(hog):
    """Each ship has a sheet of its own, once the thresholds have been at it."""
    guns = [str(gun) for gun in EVERY_GUN if gun.mount.ratings]
    systems = ", ".join([*guns, *(f"20x beam 4 {arc}" for arc in ARCS), "magazine 9 loads, 5x hangar, drive 4"])
    await hog.do("add full-thrust", "Wolf", name="Wolf", hull=4_000, rows=20, count=200, systems=systems)
    for tens in range(10, 20):
        await hog.do("hit", "Wolf", target=f"Wolf {tens}*", damage="200")
    for _ in range(3):
        await hog.do("attack", "Wolf", by="Wolf 1*", target="Wolf 2*", range=47, arc="F")
        await hog.do("next", "Round")
        await hog.do("play", "All guns", unit="Wolf 1*")
    await hog.do("status", "Wolf", unit="Wolf 100")
    await hog.do("encounter tech-shift")
    await hog.do("undo", "steps", steps=17)


async def long_battle(hog):
    await hog.do("add depleting", "Ship", name="Ship", count=200, **SHIP)
    for rank in range(10):
        ships = ", ".join(f"Ship {20 * rank + file}" for file in range(1, 21))
        await hog.do("place", "20 units", unit=ships, at=f"{rank},{8 * rank}", heading=1 + rank, velocity=1)
    await hog.do("encounter settings", order="plotted")
    for _ in range(60):
        await hog.do("next", "all move")
        await hog.do("hit", "Ship", target="Ship 2*", by="Ship 3*", damage="20")
        await hog.do("next", "Round")
    assert "replay.gif" in (await hog.do("log", "Battle report", file=True)).message["files"]


async def unwanted_imports(hog):
    await hog.play_turns(0, units=2)
    for number in range(12):
        question = await hog.upload(fight(weapons=50, people=1_000, first_id=10**17 + 1_000 * number), "Grunt 1")
        if number % 2:
            await hog.press(question, "Cancel")


async def flood(hog):
    await hog.do("add depleting", "Ship", name="Ship", count=10, **SHIP)
    odds = partial(hog.do, "ruling odds", "torpedo", damage="200x torpedo", kind="advanced", armor="40,30", hp=500)
    sheets = [hog.do("status", "Ship", unit=f"Ship {1 + number % 10}") for number in range(89)]
    await asyncio.gather(*sheets, *(odds() for _ in range(10)))


async def round_trips(hog):
    await hog.upload(fight(weapons=50, people=5_000, attacks=25, overtaking=5, long_names=True))
    exported = hog.discord.upload((await hog.do("export")).message["files"]["encounter.json"])
    for channel in range(21, 29):
        await hog.do("import", "Grunt", file=exported, channel=channel)
        await hog.do("status", "Grunt", channel=channel)
    await hog.press(await hog.do("import", "Grunt", file=exported), "Start", "Grunt")
    await hog.do("undo", "Grunt")
    await hog.press(await hog.do("encounter start", keep="all"), "Start", "Grunt")
    await hog.press(await hog.do("forget-me"), "Forget me", "forgotten")


HEAVY = {
    "bloated files of up to 8 MiB": bloated_files,
    "200 turns of 200 units, then `/log unit:typo` and a report": long_log,
    "48 turns of 200 units of 50 weapons, undone, redone, reported and amended": partial(long_way_back, weapons=50),
    "the same, with 25 attacks waiting on each unit": partial(long_way_back, weapons=50, attacks=25, overtaking=4),
    "500 rounds at once, 300 hits at once, and a full roster": longest_commands,
    "200 ships of 200 systems fire, meet thresholds and are undone": full_sheets,
    "60 plotted rounds of 200 units, each with its map, and their replay": long_battle,
    "12 imports of 1,000 people, cancelled or left": unwanted_imports,
    "89 pictures and 10 heavy odds at once": flood,
    "the largest export, imported in 8 channels and over itself": round_trips,
}


async def longest_wait(bot, heavy):
    """For a hit or a suggestion in another channel, which asks for one after the other throughout."""
    working, waits = asyncio.create_task(heavy), []
    while not working.done():
        waits.append((await bot.hit(BYSTANDER)).seen_in)
        suggested = await bot.discord.ask("hit", channel=BYSTANDER, user=BYSTANDER, focused="target", target="Sh")
        assert suggested.message["choices"]
        waits.append(suggested.seen_in)
        await asyncio.sleep(0.02)
    await working
    return max(waits)


async def of_a_bystander(folder):
    """All in one process, so that the peak counts what each has left behind."""
    async with open_bot(folder / "heavy.db") as bot:
        await bot.add_ships(BYSTANDER)
        for channel, (name, heavy) in enumerate(HEAVY.items(), 1):
            start = time.perf_counter()
            wait = await longest_wait(bot, heavy(Hog(bot, channel)))
            readings = f"seconds; it took {time.perf_counter() - start:.0f} s"
            yield f"Another channel's longest wait: {name}", readings, wait, "<=", 1
        yield "Peak memory over all of those", "MB", bot.peak_megabytes, "<=", 400


async def of_weapons(folder):
    async with open_bot(folder / "weapons.db") as bot:
        hogs = [Hog(bot, channel=weapons) for weapons in (50, 1)]
        for hog in hogs:
            await hog.play_turns(48, weapons=hog.channel)

        async def seconds(command, options, hog):
            answer = await hog.do(command, "48 steps" if command == "undo" else "Round", **options)
            if command == "undo":
                await hog.do("redo", "48 steps", **options)
            return answer.seen_in

        for name, command, options in (
            ("/undo steps:48", "undo", {"steps": 48}),
            ("/log", "log", {}),
            ("/next", "next", {}),
        ):
            many, one = await turn_about(5, *(partial(seconds, command, options, hog) for hog in hogs))
            readings = f"{1000 * many:,.0f} ms; with one, {1000 * one:,.0f} ms"
            yield f"`{name}` with 200 units of 50 weapons", readings, many / one, "<=", 2

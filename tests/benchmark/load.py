"""Bots under load, and what is read off them."""

import asyncio
import re
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from statistics import median

from tests.wire.process import running
from tests.wire.stand_in import open_stand_in

CHANNELS = range(1, 51)
UNITS = 10
# Four facings, with a pool and a hull that outlast the run, so that every hit does its full working.
SHIP = {"dr": 100, "facings": 4, "levels": 10**6, "power": 200.0, "hp": 10**7, "armor": "15"}


class Bot:
    def __init__(self, discord, process, database):
        self.discord, self.process, self.database = discord, process, database
        self._hits = 0

    async def add_ships(self, channel, count=UNITS):
        await self.play("add depleting", name="Ship", count=count, channel=channel, user=channel, **SHIP)

    async def play(self, command, **options):
        answer = await self.discord.ask(command, **options)
        assert not answer.private, answer.text
        return answer

    def send_hit(self, channel, user=None):
        self._hits += 1
        options = {"target": f"Ship {1 + self._hits % UNITS}", "damage": "6dx5 burn", "facing": "front"}
        return self.discord.slash("hit", channel=channel, user=user or channel, **options)

    async def hit(self, channel, user=None):
        answer = await asyncio.wait_for(await self.send_hit(channel, user), 60)
        assert not answer.private, answer.text
        return answer

    async def load(self, hits, channels=CHANNELS):
        """Each channel sends its next hit as soon as it sees the last. Gives hits a second, and the answers."""

        async def player(user, channel):
            return [await self.hit(channel, user) for _ in range(hits // len(channels))]

        start = time.perf_counter()
        played = await asyncio.gather(*(player(user, channel) for user, channel in enumerate(channels, 1)))
        answers = [answer for each in played for answer in each]
        return len(answers) / (time.perf_counter() - start), answers

    def _memory(self, reading):
        return int(re.search(rf"{reading}:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1024

    @property
    def megabytes(self):
        return self._memory("VmRSS")

    @property
    def peak_megabytes(self):
        return self._memory("VmHWM")

    @property
    def processor_seconds(self):
        """What all its threads have used, to the nanosecond. The process's own total is only to 10 ms."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    @property
    def stored_bytes(self):
        with closing(sqlite3.connect(self.database)) as db:
            return db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]


@asynccontextmanager
async def open_bot(database, command="run", channels=CHANNELS, **environment):
    environment |= {"SHIELDS_UP_DATABASE": database, "MALLOC_ARENA_MAX": 1}  # as in the manual's service file
    async with open_stand_in(channels) as discord, running(discord, command, **environment) as process:
        yield Bot(discord, process, database)
        assert "Traceback" not in process.log(), process.log()


async def turn_about(times, *measures):
    """The median of each measure. They take turns, so that a slow spell of the machine falls on all alike."""
    rounds = [[await measure() for measure in measures] for _ in range(times)]
    return [median(column) for column in zip(*rounds, strict=True)]

"""This code against the last release's, by the processor time that each process spends on the same commands."""

import asyncio
import shutil
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmark.commands import ms
from tests.benchmark.load import open_bot
from tests.wire.process import until

RELEASE = "a866ed4"
ROOT = Path(__file__).parents[2]
FIRING, HITTING = 1, 2  # the channels, each with the user of that number as its GM
# Two processes of the same code can differ by a few percent for as long as they run, so several pairs are raced.
PAIRS, TURNS = 12, 12


async def _set_up(bot):
    """Ten ships in each channel. The console opens with its last target and facing chosen, and no attack waits."""
    await bot.add_ships(HITTING)
    await bot.add_ships(FIRING)
    as_gm = partial(bot.play, channel=FIRING, user=FIRING)
    await as_gm("encounter settings", auto_roll="all")
    await as_gm("weapon add", unit="Ship*", name="Gun", damage="6dx5 burn", skill=16)
    await as_gm("edit unit", unit="Ship 1", auto_roll=True, attacks=10**6)  # a release with no `attacks` ignores it
    await as_gm("attack", by="Ship 1", target="Ship 2", facing="front")
    # A sync costs more while SQLite's log is still growing, and two releases may not fill it equally soon.
    for _ in range(200):
        await _hit(bot)


async def _open_and_fire(bot):
    console = await bot.discord.ask("play", unit="Ship 1", channel=FIRING, user=FIRING)
    fired = await bot.discord.press(console, "Fire", user=FIRING)
    await until(lambda: fired.public)  # the attack's card, which a refusal would not have


async def _hit(bot):
    await bot.hit(HITTING)


async def _when_idle(bot):
    """Its processor time, once it has finished whatever follows a reply."""
    before, now = None, bot.processor_seconds
    while now != before:
        await asyncio.sleep(0.01)
        before, now = now, bot.processor_seconds
    return now


async def _cost(bot, play, times):
    start = await _when_idle(bot)
    for _ in range(times):
        await play(bot)
    return (await _when_idle(bot) - start) / times


# Each with how many are played in a turn, and its target.
ROWS = {"Opening the console and pressing Fire": (_open_and_fire, 4, 0.7), "A plain `/hit`": (_hit, 20, 1.0)}


async def _unpacked(folder):
    source = folder / RELEASE
    git = await asyncio.create_subprocess_exec("git", "archive", "--output", f"{source}.zip", RELEASE, cwd=ROOT)
    assert await git.wait() == 0, f"this needs a clone that has {RELEASE}"
    shutil.unpack_archive(f"{source}.zip", source)
    return source


def _running(source, database):
    # A live card is redrawn on a timer, and would fall in one turn or another by chance.
    settings = {"SHIELDS_UP_CARD_DELAY": 60, "PYTHONHASHSEED": 0, "PYTHONDONTWRITEBYTECODE": None}
    return open_bot(database, PYTHONPATH=source, **settings)


async def against_the_release(folder):
    source = await _unpacked(folder)
    costs = defaultdict(list)  # for each row, pairs of ours and the release's
    for pair in range(PAIRS):
        async with _running(ROOT, folder / f"now-{pair}.db") as bot, _running(source, folder / f"old-{pair}.db") as old:
            for each in (bot, old):
                await _set_up(each)
            for row, (play, times, _) in ROWS.items():
                for each in (bot, old):
                    await _cost(each, play, 2 * times)  # to warm its caches
                for turn in range(TURNS):
                    order = (bot, old) if turn % 2 else (old, bot)
                    cost = {each: await _cost(each, play, times) for each in order}
                    costs[row].append((cost[bot], cost[old]))
    assert (source / "cogs" / "__pycache__").exists(), "the released code was not what ran"
    for row, (*_, target) in ROWS.items():
        ours, theirs = map(median, zip(*costs[row], strict=True))
        ratio = median(now / then for now, then in costs[row])
        yield f"{row}, in processor time", f"{ms(ours)}; {RELEASE} {ms(theirs)}", ratio, "<=", target

"""`python -m tests.benchmark [PART ...]` prints the table in docs/performance.md. It needs Linux."""

import asyncio
import os
import platform
import sqlite3
import sys
import tempfile
from pathlib import Path

from tests.benchmark import commands, disk, isolation, maps, odds, page, release, tactics

PARTS = {
    "load": commands.under_load,
    "release": release.against_the_release,
    "disks": commands.on_slower_disks,
    "age": commands.with_age,
    "crowd": commands.with_a_crowd,
    "script": commands.with_a_script,
    "zones": commands.with_zones,
    "isolation": isolation.of_a_bystander,
    "weapons": isolation.of_weapons,
    "maps": maps.of_maps,
    "odds": odds.of_odds,
    "tournament": tactics.against_simple_players,
    "simulation": tactics.of_simulations,
    "balance": tactics.of_a_balance,
    "page": page.when_long,
}


def judged(result, sign=None, target=None):
    """Whether the target is met, and its words. A row that is only for information has none."""
    if sign is None:
        return True, ""
    met = result >= target if sign == ">=" else result <= target
    return met, f"{'at least' if sign == '>=' else 'at most'} {target}{'' if met else ', MISSED'}"


async def main(parts):
    all_met = True
    # Not under /tmp, which may be memory, where an fsync costs nothing.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd()) as folder:
        versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
        print(f"{os.cpu_count()} cores, {versions}, {1000 * disk.sync_seconds(Path(folder)):.2f} ms a sync\n")
        print("| Measure | Readings | Result | Target |\n|---|---|---|---|")
        for part in parts:
            async for measure, readings, result, *target in PARTS[part](Path(folder)):
                met, bound = judged(result, *target)
                print(f"| {measure} | {readings} | **{result:,.{0 if result >= 10 else 2}f}** | {bound} |", flush=True)
                all_met &= met
    return all_met


sys.exit(0 if asyncio.run(main(sys.argv[1:] or PARTS)) else 1)

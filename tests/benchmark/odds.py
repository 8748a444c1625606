"""Odds, from the options to the words of the card. Charts are timed apart."""

import time
from fractions import Fraction
from statistics import median

import icepool

from bot.cards.rulings import cases
from bot.rules import actions
from bot.rules.rulings.cases import described_case
from bot.rules.rulings.gurps_cases import Attacking
from bot.rules.rulings.trial import Described

TABLE = [
    ("2d+2", Described("video-game", 60)),
    ("2d+2", Described("semi-ablative", 60)),
    ("2d+2", Described("depleting", 60)),
    ("6dx5", Described("depleting", 100)),
    ("6dx100", Described("depleting", 4000)),
    ("1d", Described("video-game", 4000)),
]


def odds(damage, described, per_round=None, rerolls=None, distance=None):
    hit = actions.Hit(target=0, damage=damage, range=distance)
    return cases.odds(described_case(described, hit, rerolls), per_round, Attacking())


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def hard_cases():
    """Every GURPS kind at once, and every screen at once, from small figures up to the limits."""
    for damage in ("1d", "6dx101(3) sur", "200d", "200dx997", "200dx999999937(0.3)"):
        for dr in (60, 701, 4001, 49_999, 10**6 + 3, 10**9, 10**12):
            for per_round in (None, 1, 300):
                yield damage, Described(dr=dr, overflow=True), per_round
    mixed = ("20x beam 3, 50x k-gun 6, missile 50", "10x salvo rack, 10x graser 4, 10x plasma bolt 6")
    for salvo in ("50x beam 4", "200x torpedo", "66x megabattery 3", *mixed):
        for armor in (None, "9", "40,30", "9,9,9,9,9,9,9,9,9,9", "999999"):
            yield salvo, Described("advanced", armor=armor, hp=500), None, True, Fraction(5)


async def of_odds(folder):
    chart = odds(*TABLE[0]).attachments[0]
    chart.make()  # numpy and matplotlib load here, once
    slowest = max(median(seconds(odds, *case) for _ in range(3)) for case in TABLE)
    drawn = median(seconds(chart.make) for _ in range(5))
    yield "Slowest case of the odds table", f"ms; its chart adds {1000 * drawn:.0f}", 1000 * slowest, "<=", 250

    worst, case = max(((seconds(odds, *case), case) for case in hard_cases()), key=lambda timed: timed[0])
    yield f"Slowest of {len([*hard_cases()])} hard odds", f"seconds; `{case[0]}`", worst, "<=", 2

    def with_icepool():
        icepool.map_and_time(lambda left, hit: max(0, left - hit), 600, 2 @ icepool.d6 + 2, time_limit=150)

    ours = median(seconds(odds, "2d+2", Described("video-game", 600)) for _ in range(5))
    theirs = seconds(with_icepool)
    yield (
        "2d+2 until 600 points are gone",
        f"{1000 * ours:.1f} ms; icepool {1000 * theirs:.0f} ms",
        theirs / ours,
        ">=",
        20,
    )

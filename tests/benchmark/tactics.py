"""How well and how quickly units play by their tactics, and what a balance costs everyone else."""

import re
import time
from statistics import fmean, median

from bot.rules import Dice, apply
from bot.rules.tactics import enemy_turn
from bot.rules.tactics.simulation import Simulation, outcome_of
from bot.scenes.ready_fights import EXAMPLES
from bot.simulator import faces_from
from tests import tournament
from tests.benchmark.isolation import BYSTANDER, Hog, longest_wait
from tests.benchmark.load import open_bot
from tests.benchmark.odds import seconds
from tests.tactics import GM, GM_ALONE, GM_AND_PLAYER, Skirmish, started
from tests.wire.process import until

_FIGHTS = 300
_MIRRORED_FIGHTS = 50  # for each side's mirror, going first and again going second
_OPPONENTS = {
    "random legal choices": (tournament.at_random, 0.85),
    "the first weapon at the nearest enemy": (tournament.first_weapon_at_the_nearest, 0.6),
}


async def against_simple_players(folder):
    for name, (opponent, least) in _OPPONENTS.items():
        for scenario in EXAMPLES:
            sides = tournament.sides_of(scenario)
            shares = [tournament.share_of_wins(scenario, opponent, _MIRRORED_FIGHTS, [side]) for side in sides]
            readings = "; ".join(f"{side} {share:.2f}" for side, share in zip(sides, shares, strict=True))
            yield f"`fight` against {name}: `{scenario}`", readings, fmean(shares), ">=", least


def _replay(simulation, steps, faces):
    fight = simulation.start
    for step in steps:
        fight, _ = apply(fight, step.action, Dice(faces), simulation.gms)
    assert fight == steps[-1].encounter


async def of_simulations(folder):
    for scenario in EXAMPLES:
        simulation, played, replayed, won = Simulation(started(scenario), GM_ALONE), 0, 0, 0
        heroes = next(unit.side for unit in simulation.start.units if unit.seats)
        for seed in range(_FIGHTS):
            start = time.perf_counter()
            steps = list(simulation.steps(faces_from(seed)))
            played += time.perf_counter() - start
            replayed += seconds(_replay, simulation, steps, faces_from(seed))
            won += outcome_of(steps[-1].encounter).winner == heroes
        readings = f"{1000 * played / _FIGHTS:.1f} ms; replayed, {1000 * replayed / _FIGHTS:.1f} ms"
        yield (
            f"A simulated fight: `{scenario}`",
            f"{readings}; heroes win {won / _FIGHTS:.0%}",
            played / replayed,
            "<=",
            3,
        )

    def armies(units):
        """Two ranks face each other, and the GM has both."""
        block = "HP 10; HT 10; Move 5; Dodge 8; DR 4\nSMG (12): 3d+1 pi, RoF 5, Rcl 2, Range 120/1500, Shots 15"
        ranks = (f"{side} x{units // 2}\nSide: {side}; At: {x},0; {block}" for side, x in (("Red", 0), ("Blue", 12)))
        return Skirmish("Scale: 1\n\n" + "\n\n".join(ranks)).encounter

    fights = armies(200), armies(20)
    rounds = [[seconds(enemy_turn.plan, fight, GM_AND_PLAYER, GM) for fight in fights] for _ in range(9)]
    many, few = map(median, zip(*rounds, strict=True))
    yield "A plan for 200 units", f"{1000 * many:.0f} ms; for 20, {1000 * few:.0f} ms", many / few, "<=", 15


async def of_a_balance(folder):
    async with open_bot(folder / "balance.db") as bot:
        await bot.add_ships(BYSTANDER)
        hog, results = Hog(bot, channel=1), []
        await hog.do("encounter example", scenario="squad")

        async def weigh():
            start = time.perf_counter()
            answer = await hog.do("ruling balance")
            await until(lambda: "Balance of" in answer.messages[-1].text)
            results.append((time.perf_counter() - start, answer.messages[-1].text))

        wait = max([await longest_wait(bot, weigh()) for _ in range(3)])
    fights = ", ".join(re.search(r"(\d+) fights", text)[1] for _, text in results)
    wanted = sum("seconds ran out" not in text for _, text in results)
    yield "Balances of `squad` that reach a margin of 5 points", f"of 3, with {fights} fights", wanted, ">=", 3
    yield "The slowest of those", "seconds", max(taken for taken, _ in results), "<=", 20
    yield "Another channel's longest wait meanwhile", "seconds", wait, "<=", 0.25

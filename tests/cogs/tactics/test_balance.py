"""/ruling balance, and Balance on a scene's card. Each balance that runs starts a real process."""

import asyncio
import multiprocessing
import pickle
import re
from contextlib import aclosing

import pytest

from bot import simulator
from bot.rules.tactics.balance import Trial
from bot.rules.values.refusal import Refusal
from tests.fight import refused
from tests.forms import paste
from tests.tactics import GM_ALONE, started
from tests.wire.process import until

SHOOT_OUT = (
    "Ada\nSide: First; HP 1; Speed 6; Seat: open\nGun (10): 1d+99 cr\n\nBo\nSide: Second; HP 1\nGun (10): 1d+99 cr"
)


async def test_a_scenes_balance_is_private_gives_the_exact_odds_and_changes_nothing(server):
    saved = await paste(server, f"Scene: High noon\nOrder: turns\n\n{SHOOT_OUT}")
    before = await server.stored()
    answer = await server.press("gm", saved, "Balance")
    assert answer.private
    assert await server.stored() == before
    share, margin = map(int, re.search(r"First (\d+)% ± (\d+)", repr(answer)).groups())
    assert margin == 5
    assert abs(share - 200 / 3) < 13, "five standard deviations"
    assert f"Ada {100 - share}%" in answer
    for words in ("Draws 0%", "usually ends in round 1", "simulation of ordinary play", "fights from its start"):
        assert words in answer
    assert server.file(answer, "balance.png").startswith(b"\x89PNG")
    assert "Playing the fight out" in str([request.json for request in server.env.http_requests])
    await until(lambda: not multiprocessing.active_children())


@pytest.mark.parametrize(
    ("blocks", "line", "saying"),
    [
        (SHOOT_OUT.replace("Second", "First"), "/ruling balance", "Only one side"),
        ("Ada\nSide: First; HP 1\n\nBo\nSide: Second; HP 1", "/ruling balance", "nobody could win"),
        (SHOOT_OUT.replace("Second", "Second; Visibility: masked"), "@ann /ruling balance", "only a GM can ask"),
        (SHOOT_OUT, "/ruling balance scene:Nowhere", "Nowhere"),
    ],
    ids=["one side", "unarmed", "masked", "no such scene"],
)
async def test_a_fight_that_cannot_be_weighed_is_refused_with_the_cause(server, blocks, line, saying):
    await paste(server, blocks)
    await server.refuses(line, saying)


@pytest.fixture
def weighed(server, monkeypatch):
    """The fights that the simulator is given. It plays none of them."""
    fights = []

    def only_note_it(trial):
        fights.append(trial.encounter)
        raise Refusal("balance_is_running")

    monkeypatch.setattr(server.bot.simulator, "weigh", only_note_it)
    return fights


async def test_a_players_balance_of_a_ready_fight_has_its_script_which_anyone_can_read(server, weighed):
    await server.run("/encounter example scenario:squad")
    await server.say("/ruling balance")
    await paste(server, "Tank\nSide: Guards; HP 99; Arrives: round 2\n\nWhen round 4 ends: Guards win")
    await server.say("@ann /ruling balance")
    the_gms, the_players = weighed
    assert (the_players.absent, the_players.header.when_lines) == (the_gms.absent, the_gms.header.when_lines)


async def test_a_players_balance_is_the_same_whatever_only_a_gm_knows(server, weighed):
    await paste(server, SHOOT_OUT)
    await server.say("@ann /ruling balance")
    await paste(server, "Sniper\nSide: Second; HP 9; Visibility: unseen\n\nWhen round 2 ends: Second wins")
    await server.run("/edit unit unit:Bo tactic:flee")
    await server.say("@ann /ruling balance")
    await server.say("/ruling balance")
    before, after, the_gms = weighed
    assert (after.units, after.header.when_lines) == (before.units, ())
    assert (len(the_gms.units), len(the_gms.header.when_lines)) == (3, 1)


def _a_long_trial():
    return Trial(started("squad"), GM_ALONE)


async def _at_work(weighing):
    """Gives the task that waits for the first fights, and the process that plays them."""
    await anext(weighing)
    task = asyncio.ensure_future(anext(weighing))
    await until(lambda: len(multiprocessing.active_children()) == simulator._WORKERS)
    return task, multiprocessing.active_children()[0]


async def test_a_second_balance_is_refused_while_one_runs(server):
    await paste(server, SHOOT_OUT)
    async with aclosing(server.bot.simulator.weigh(_a_long_trial())) as first:
        await anext(first)
        await server.refuses("/ruling balance", "one runs at a time")


async def test_a_worker_that_dies_is_named_as_the_cause_and_the_next_balance_may_begin():
    working = simulator.Simulator()
    task, worker = await _at_work(working.weigh(_a_long_trial()))
    worker.kill()
    with refused("balance_failed", "stopped before it had finished"):
        await task
    async with aclosing(working.weigh(_a_long_trial())) as second:
        assert (await anext(second)).fights == 0


async def test_stopping_the_bot_stops_its_workers(server):
    task, _ = await _at_work(server.bot.simulator.weigh(_a_long_trial()))
    await server.restart()
    with refused("shutting_down"):
        await task
    await until(lambda: not multiprocessing.active_children())


def test_a_refusal_comes_back_from_the_worker_as_it_was():
    again = pickle.loads(pickle.dumps(Refusal("mark_is_destroyed", unit="Ada")))
    assert (again.reason, again.facts) == ("mark_is_destroyed", {"unit": "Ada"})


@pytest.mark.long
async def test_a_balance_shows_its_progress_and_stops_when_its_time_is_up(server, monkeypatch):
    monkeypatch.setattr(simulator, "MOST_SECONDS", 7)
    monkeypatch.setattr("bot.rules.tactics.balance.MARGIN_WANTED", 0)
    await paste(server, SHOOT_OUT)
    assert "simulation of ordinary play" in await server.run("/ruling balance")
    assert "So far, after" in str([request.json for request in server.env.http_requests])


async def test_a_balance_whose_time_runs_out_before_any_fight_says_so(monkeypatch):
    monkeypatch.setattr(simulator, "MOST_SECONDS", 0)
    with refused("balance_too_slow"):
        _ = [each async for each in simulator.Simulator().weigh(_a_long_trial())]

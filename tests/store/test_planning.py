"""Long work is planned on a reader, and holds up only its own channel."""

import asyncio
from itertools import count
from threading import Event

import pytest

from bot.importers import export
from bot.rules import GurpsUnit, actions
from bot.store import Store
from bot.table import Call, Table, exports
from bot.table.play import play
from tests.large_fights import fight

_IDS = count(1)


@pytest.fixture
async def table(tmp_path):
    store = await Store.open(tmp_path / "test.db")
    yield Table(store)
    await store.close()


def call(channel):
    return Call(next(_IDS), guild=1, channel=channel, user=channel, now=0)


def add(table, channel, name):
    return table.act(call(channel), lambda seat: play(seat, actions.Add(units=(GurpsUnit(name=name),))))


async def test_a_plan_holds_up_its_own_channel_and_no_other(table):
    begun, may_end = Event(), Event()

    def plan(seat):
        begun.set()
        assert may_end.wait(60)
        return seat.names()

    await add(table, 1, "Tom")
    planning = asyncio.create_task(table.plan_and_act(call(1), plan, lambda seat, names: (names, seat.names())))
    await asyncio.to_thread(begun.wait)
    behind = asyncio.create_task(add(table, 1, "Ann"))
    await add(table, 2, "Bob")
    assert await table.look(call(2), lambda seat: seat.names()) == ["Bob"]
    assert not behind.done()
    may_end.set()
    assert await planning == (["Tom"], ["Tom"])
    await behind


async def test_a_plan_that_was_overtaken_is_made_again(table):
    planned, plans = Event(), []

    def slow_add(seat):
        assert planned.wait(60)
        play(seat, actions.Add(units=(GurpsUnit(name="Ann"),)))

    def plan(seat):
        plans.append(seat.names())
        planned.set()
        return plans[-1]

    await add(table, 1, "Tom")
    _, acted_on = await asyncio.gather(
        table.act(call(1), slow_add), table.plan_and_act(call(1), plan, lambda _, names: names)
    )
    assert (plans, acted_on) == ([["Tom"], ["Tom", "Ann"]], ["Tom", "Ann"])


async def test_an_import_whose_keys_were_taken_meanwhile_keeps_its_crew(table):
    saved, plans = export.read(fight(units=1, people=2)), []
    loop = asyncio.get_running_loop()

    def plan(seat):
        plans.append(exports.plan_resume(saved, seat))
        asyncio.run_coroutine_threadsafe(add(table, 2, f"Ann {len(plans)}"), loop).result()
        return plans[-1]

    await table.plan_and_act(call(1), plan, exports.resume)
    crew = await table.look(call(1), lambda seat: {seat.channel.people[key] for key in seat.encounter.units[0].crew})
    assert (len(plans), crew) == (2, {10**17 + 1, 10**17 + 2})


@pytest.mark.parametrize("how", ["look", "act"])
async def test_work_in_which_an_iterator_runs_out_fails_and_does_not_hang(table, how):
    with pytest.raises(RuntimeError):
        await asyncio.wait_for(getattr(table, how)(call(1), lambda seat: next(iter(()))), 10)

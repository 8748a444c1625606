"""A step with several exchanges. No command makes one yet, so here a hit or an attack falls on every unit."""

import pytest

from bot.rules import actions, reducer
from bot.rules.encounter.moves import combat


@pytest.fixture
def on_everyone(monkeypatch):
    def spread(move):
        def play(draft, action):
            for unit in list(draft.units):
                if unit != action.by:
                    assert move(draft, action.but(target=unit)) is None

        return play

    monkeypatch.setitem(reducer._MOVES, actions.Hit, spread(combat.hit))
    monkeypatch.setitem(reducer._MOVES, actions.Attack, spread(combat.attack))


@pytest.fixture
async def squad(server, on_everyone):
    await server.run("/add unshielded name:Orc", "/weapon add name:Gun damage:9 pi skill:12")
    await server.run("@ann /add video-game name:Tom dr:60", "@bob /add unshielded name:Sue hp:10")
    return server


def labels(server, answer):
    return [button.label for button in server.buttons(answer.messages[-1])]


async def test_two_hits_on_two_units_both_show(squad):
    hit = await squad.run("/hit target:Tom damage:9 pi by:Orc")
    assert hit.public.splitlines()[0] == "Tom: shield down to 85%; Sue: 9 injury"
    for working in ("stops it all; costs 9", "Shield 60 → 51/60", "Injury 9", "HP 10 → 1/10", "Major wound"):
        assert working in hit
    assert hit.public.index("51/60") < hit.public.rindex("Sue: 9 injury") < hit.public.index("1/10")


async def test_both_show_in_the_log_the_report_and_an_undo(squad):
    await squad.run("/hit target:Tom damage:9 pi by:Orc")
    for line in ("/log", "/log unit:Tom", "/log unit:Sue"):
        assert (await squad.run(line)).public.count("Orc hits with 9 pi") == 2
    report = squad.file(await squad.run("/log file:true"), "battle-report.md").decode()
    assert "51/60" in report
    assert "1/10" in report
    assert "Tom: shield down to 85%; Sue: 9 injury" in await squad.run("/undo")


async def test_each_exchange_is_projected_by_itself(squad):
    await squad.run("/edit unit unit:Tom visibility:masked", "/add unshielded name:Spy hp:77 visibility:unseen")
    public = (await squad.run("/hit target:Tom damage:9 pi by:Orc")).public
    assert public.splitlines()[0] == "Tom is hit: screen holding; Sue: 9 injury"
    assert [secret for secret in ("/60", "Spy", "/77", "more") if secret in public] == []


async def test_each_roll_to_hit_stays_with_its_own_hits(squad):
    lines = (await squad.run("/attack target:Tom by:Orc rolled:3")).public.splitlines()
    told = [line for line in lines[1:] if line.startswith(("Tom:", "Sue:", "Orc scores"))]
    assert told == ["Tom: shield down to 85%", "Orc scores 1 hit on Tom", "Sue: 9 injury", "Orc scores 1 hit on Sue"]


async def test_every_waiting_attack_is_called_on_and_can_be_answered(squad):
    attack = await squad.run("/attack target:Tom by:Orc rolled:11")
    assert attack.pinged == {"ann", "bob"}
    assert labels(squad, attack) == ["Answer attacks", "Undo"]
    assert "Sue: 9 injury" in await squad.press("bob", await squad.press("bob", attack, "Answer attacks"), "Take hits")


async def test_one_button_shifts_power_for_whoever_presses_it(server, on_everyone):
    await server.run("/add unshielded name:Orc")
    await server.run("@ann /add depleting name:Ajax dr:100 facings:2", "@bob /add depleting name:Bold dr:100 facings:2")
    hit = await server.run("/hit target:Ajax damage:90 facing:front by:Orc")
    assert labels(server, hit).count("Shift power") == 1
    assert "Ajax: shift power" in await server.press("ann", hit, "Shift power")
    assert "Bold: shift power" in await server.press("bob", hit, "Shift power")


async def test_a_headline_counts_the_outcomes_that_it_has_no_room_for(squad):
    await squad.run("/add unshielded name:Grunt hp:30 count:5")
    hit = await squad.run("/hit target:Tom damage:9 pi by:Orc")
    assert hit.public.splitlines()[0] == "Tom: shield down to 85%; Sue: 9 injury; … and 5 more"
    assert hit.public.count("HP 30 → 21/30") == 5

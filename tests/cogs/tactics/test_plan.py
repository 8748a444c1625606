"""A GM gives units their tactics, reads the plan, and runs it."""

import json

import pytest

from bot.scenes.ready_fights import EXAMPLES
from tests.console import Console
from tests.forms import choose, edit, paste, text_in, upload

UNITS = """\
Grunt x3
Side: Foes; HP 10; Speed 4
Pistol (16): 1d pi

Barge
Side: Heroes; HP 50; Speed 1; Body: unliving
"""


@pytest.fixture
async def fight(server, loaded_dice):
    loaded_dice()
    await paste(server, UNITS)
    await server.run(
        "@ann /add unshielded name:Vega hp:40 side:Heroes speed:6 dodge:3",
        "@ann /weapon add unit:Vega name:Rifle damage:2d pi skill:14",
    )
    return server


async def plan(server):
    return await server.press("gm", await server.run("/play"), "Plan")


async def encounter(server):
    return (await server.stored()).encounter


async def as_it_shows(server):
    """Without the counters that an undo leaves as they are, so that no old button fits a new turn."""
    fight = await encounter(server)
    return fight.but(header=fight.header.but(serial=0, turn=0))


@pytest.mark.parametrize("order", ["free", "turns", "sides"])
@pytest.mark.parametrize("grunts", [1, 24])
async def test_two_taps_play_the_whole_enemy_turn_with_one_card_and_one_ping(server, loaded_dice, order, grunts):
    loaded_dice()
    await paste(server, f"Grunt x{grunts}\nSide: Foes; HP 10; Speed 4\nPistol (16): 1d pi")
    await server.run("@ann /add unshielded name:Vega hp:400 side:Heroes speed:6 dodge:3")
    await server.run(f"/encounter settings order:{order}", *["/next"] * (order != "free"))
    ping = await server.run("@ann /done")
    assert ping.pinged == {"gm"}
    before, shown = await server.stored(), await as_it_shows(server)
    planned = await server.press("gm", ping, "Plan")
    assert planned.private
    assert "Pistol at Vega" in planned
    assert await encounter(server) == before.encounter
    ran = await server.press("gm", planned, "Run")
    assert (sum(not message.flags.ephemeral for message in ran.messages), ran.pinged) == (1, {"ann"})
    assert (len((await server.unit("Vega")).incoming), (await encounter(server)).header.round) == (grunts, 2)
    await server.run("/undo")
    assert await as_it_shows(server) == shown


async def test_two_taps_seal_the_enemys_orders_and_move_everyone(server):
    await server.press("ann", await server.run("/encounter example scenario:fleet"), "Play")
    for ship in ("Aerie", "Bastion", "Curlew", "Dart"):
        await server.run(f"/crew unit:{ship} user:@ann")
    await server.run("/encounter settings order:plotted")
    sealed = await server.run("@ann /plot unit:Aerie, Bastion, Curlew, Dart order:hold")
    assert "Plan" not in sealed
    ran = await server.press("gm", await server.press("gm", await server.live_card(), "Plan"), "Run")
    assert "all move" in ran.public
    assert not (await encounter(server)).header.takes_orders
    assert (await server.unit("Warhound")).position.at != (16, 0)


async def test_only_a_gm_reads_or_runs_a_plan(fight):
    ping = await fight.run("@ann /done")
    await fight.refuses(fight.press("ann", ping, "Plan"), "GM")
    await fight.refuses(fight.press_again("ann", (await plan(fight)).messages[0], "Run"), "GM")


async def test_a_double_tap_runs_one_turn(fight):
    await fight.run("@ann /done")
    (planned,) = (await plan(fight)).messages
    await fight.press("gm", planned, "Run")
    await fight.refuses(fight.press_again("gm", planned, "Run"), "turn")
    assert len((await fight.unit("Vega")).incoming) == 3


async def test_a_double_tap_runs_one_turn_while_a_player_is_still_awaited(fight):
    (planned,) = (await plan(fight)).messages
    await fight.press("gm", planned, "Run")
    await fight.refuses(fight.press_again("gm", planned, "Run"), "has a turn to take now")
    assert (len((await fight.unit("Vega")).incoming), (await encounter(fight)).header.round) == (3, 1)


async def test_a_unit_that_is_taken_out_waits_to_be_played_by_hand_even_after_a_restart(fight):
    await fight.run("@ann /done")
    planned = await choose(fight, "gm", await plan(fight), "Grunt 2")
    assert "Grunt 2: to be played by hand" in planned
    await fight.restart()
    await fight.press("gm", planned, "Run")
    assert [attack.by.name for attack in (await fight.unit("Vega")).incoming] == ["Grunt 1", "Grunt 3"]
    assert (await encounter(fight)).header.round == 1
    assert not (await fight.say("/attack by:Grunt 2 target:Barge")).refused


async def test_a_plan_that_the_fight_has_overtaken_is_redrawn_and_not_run(fight):
    planned = await plan(fight)
    await fight.run("/remove unit:Vega")
    await fight.refuses(fight.press("gm", planned, "Run"), "The fight has changed, so nothing was run")


async def test_later_units_choose_again_when_an_early_shot_fells_their_target(server, loaded_dice):
    loaded_dice()
    await paste(server, "Grunt x2\nSide: Foes; HP 10\nPistol (10): 9d+30 cr")
    await server.run(*(f"@ann /add unshielded name:{name} hp:5 side:Heroes" for name in ("Vega", "Lin")))
    await server.run("/edit unit unit:Grunt* tactic:attack Vega", "/encounter settings auto-roll:all")
    planned = await plan(server)
    assert planned.raw.count("Pistol at Vega") == 2
    ran = await server.press("gm", planned, "Run")
    assert "Grunt 1 → Vega" in ran
    assert "Grunt 2 → Lin" in ran


async def test_an_amendment_replays_what_was_chosen_and_does_not_choose_again(fight):
    await fight.run("/encounter settings auto-roll:all")
    hit = await fight.run("/hit target:Barge damage:1 cr", "@ann /done")
    await fight.press("gm", await fight.press("gm", hit, "Plan"), "Run")
    before = await fight.unit("Vega")
    assert before.current_hp < 40
    step = hit.raw.split("step ")[1].split()[0]
    await fight.press("gm", await fight.run(f"/amend step:{int(step) - 1} damage:48 cr"), "Confirm")
    assert ((await fight.unit("Barge")).current_hp, await fight.unit("Vega")) == (2, before)


async def test_what_an_amendment_makes_impossible_lapses_and_later_answers_keep_their_attacks(fight):
    hit = await fight.run("/hit target:Grunt 1 damage:1 cr")
    step = hit.raw.split("step ")[1].split()[0]
    await fight.press("gm", await fight.press("gm", await fight.run("@ann /done"), "Plan"), "Run")
    first, second, third = (await fight.unit("Vega")).incoming
    console = await Console.typed(fight, "ann")
    await console.press("Dodge all")
    await fight.run("@ann /undo")
    for damage, waiting in ((99, (second, third)), (98, (second, third)), (2, (first, second, third))):
        await fight.press("gm", await fight.run(f"/amend step:{step} damage:{damage} cr"), "Confirm")
        assert [(each.id, each.by) for each in (await fight.unit("Vega")).incoming] == [
            (each.id, each.by) for each in waiting
        ]


async def test_the_gms_units_answer_each_others_attacks_in_the_same_step(fight):
    await fight.run("/remove unit:Vega", "/edit unit unit:Barge dodge:3")
    await fight.press("gm", await plan(fight), "Run")
    assert ((await fight.unit("Barge")).incoming, (await fight.unit("Barge")).current_hp < 50) == ((), True)


async def test_a_run_that_meets_the_limit_on_waiting_attacks_says_so_and_the_next_goes_on(fight):
    await fight.run("/remove unit:Barge")
    await paste(fight, "Thug x27\nSide: Foes; HP 10\nPistol (16): 1d-5 cr")
    ran = await fight.press("gm", await fight.press("gm", await fight.run("@ann /done"), "Plan"), "Run")
    assert "some units have yet to act" in ran.public
    await fight.press("ann", ran, "Dodge all")
    await fight.press("gm", await plan(fight), "Run")
    assert (len((await fight.unit("Vega")).incoming), (await encounter(fight)).header.round) == (5, 2)


@pytest.mark.parametrize("order", ["free", "turns", "sides", "plotted"])
@pytest.mark.parametrize("scenario", EXAMPLES)
@pytest.mark.long
async def test_a_gm_can_run_every_unit_of_a_ready_fight_and_undo_it_all(server, seeded_dice, scenario, order):
    await server.run(f"/encounter example scenario:{scenario}", f"/encounter settings order:{order} auto-roll:all")
    if order in {"turns", "sides"} or (order == "plotted" and not (await encounter(server)).units[0].position):
        await server.run("/next")
    before = await as_it_shows(server)
    assert not (await server.press("gm", await plan(server), "Run")).refused
    after = await as_it_shows(server)
    await server.run("/undo")
    assert await as_it_shows(server) == before
    await server.run("/redo")
    assert await as_it_shows(server) == after


async def test_a_plan_for_two_hundred_units_has_pages_that_fit(server):
    await paste(server, f"{'Grunt ' * 4}x199\nSide: Foes; HP 10\nSMG (12): 6d pi, RoF 12\n\nVega\nSide: Heroes; HP 9")
    first = await plan(server)
    assert "200 units" in first
    assert "page 1 of" in first
    assert "Vega: holds" in await server.press("gm", first, "Previous page")


async def test_a_table_that_only_keeps_the_books_is_offered_no_plan(server):
    await server.run("/add unshielded name:Orc hp:10", "@ann /add unshielded name:Vega hp:10")
    assert "Plan" not in (await server.run("@ann /done")).raw
    assert "Plan" not in (await Console.typed(server, "gm")).labels


# Giving a tactic


async def test_a_tactic_is_given_in_private_and_players_never_see_it(fight):
    given = await fight.run("/edit unit unit:Grunt 1 tactic:attack bar, flee below 30%")
    assert given.private
    assert "attack Barge, flee below 30%" in given
    assert "Grunt 1: Pistol at Barge" in await plan(fight)
    for line in ("/status unit:Grunt 1", "/status", "/log", "/play"):
        assert "flee" not in await fight.run(f"@ann {line}")


@pytest.mark.parametrize(
    ("tactic", "saying"),
    [
        ("charge", "“charge” is not a tactic"),
        ("guard Nobody", "no unit called “Nobody”"),
        ("go to Gate", "no unit or zone called “Gate”"),
        ("attack Grunt 1", "cannot name Grunt 1 itself"),
    ],
)
async def test_a_bad_tactic_is_refused_by_command_and_in_a_block(fight, tactic, saying):
    await fight.refuses(f"/edit unit unit:Grunt 1 tactic:{tactic}", saying)
    await fight.refuses(edit(fight, "Grunt 1", "Side: Foes", f"Side: Foes; Tactic: {tactic}"), saying)


async def test_undoing_a_change_of_name_does_not_tell_whose_tactic_names_the_unit(fight):
    await fight.run("/edit unit unit:Grunt 1 tactic:attack Vega", "@ann /edit unit unit:Vega name:Vera")
    assert "Grunt" not in await fight.run("@ann /undo")


async def test_tactics_are_suggested_as_they_are_typed_and_name_nothing_unseen(fight):
    await paste(fight, "Bandit\nHP 5; Visibility: unseen")
    assert (await fight.suggest("gm", "edit unit", "tactic"))[:4] == ["fight", "nearest", "hold", "flee"]
    assert await fight.suggest("gm", "edit unit", "tactic", "guard b") == ["guard Barge"]
    assert await fight.suggest("gm", "edit unit", "tactic", "hold, flee below 4") == ["hold, flee below 4"]


async def test_only_go_to_takes_a_zone(fight):
    await paste(fight, "Zone: Gate; At: 9,9; Radius: 1")
    await fight.refuses("/edit unit unit:Grunt 1 tactic:guard Gate", "Gate is a zone")


async def test_a_unit_from_the_roster_keeps_its_tactic_and_the_plan_says_if_its_mark_is_missing(fight):
    await fight.run("/edit unit unit:Grunt 1 tactic:attack Barge", "/roster save unit:Grunt 1", "/remove unit:Grunt*")
    await fight.run("/remove unit:Barge", "/add saved name:Grunt 1 side:Foes")
    assert "Barge is down or gone, so it fights" in await plan(fight)


async def test_a_player_cannot_give_the_gms_units_a_tactic(fight):
    await fight.refuses("@ann /edit unit unit:Grunt 1 tactic:flee", "Grunt 1")


async def test_a_block_may_name_a_unit_or_a_zone_that_comes_later_and_reads_back(fight):
    text = "Thief\nAt: 0,0; Move 5; Tactic: go to gate, flee below 50%\n\nMinder\nTactic: guard thief\n\n"
    assert not (await paste(fight, f"{text}Zone: Gate; At: 9,9; Radius: 1")).refused
    assert str((await fight.unit("Minder")).tactic) == "guard Thief"
    assert "Tactic: go to Gate, flee below 50%" in text_in(await fight.say("/edit text unit:Thief"))
    await edit(fight, "Minder", "guard Thief", "hold")
    assert str((await fight.unit("Minder")).tactic) == "hold"


async def test_the_gms_console_gives_a_tactic_by_taps(fight):
    console = await Console.typed(fight, "gm", "unit:Grunt*")
    await console.more()
    await console.choose("Tactic", "Attack Barge")
    assert {str((await fight.unit(f"Grunt {number}")).tactic) for number in (1, 2, 3)} == {"attack Barge"}


async def test_tactics_and_the_setting_survive_an_export(fight):
    await fight.run("/edit unit unit:Grunt 1 tactic:guard Grunt 2", "/encounter settings enemies:anyone")
    exported = fight.file(await fight.run("/export"), "encounter.json").decode()
    assert json.loads(exported)["encounter"]["units"][0]["tactic"] == {"kind": "guard", "mark": "Grunt 2"}
    await fight.run("/edit unit unit:Grunt 1 tactic:fight", "/encounter settings enemies:gm")
    await fight.press("gm", await upload(fight, exported), "Start")
    assert str((await fight.unit("Grunt 1")).tactic) == "guard Grunt 2"
    assert (await encounter(fight)).header.enemies == "anyone"

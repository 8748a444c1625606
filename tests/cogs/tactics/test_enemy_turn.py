"""Players run the enemy where the GM allows it, play solo, and ask for advice."""

import pytest

from bot.scenes.ready_fights import EXAMPLES
from tests.console import Console
from tests.forms import paste, upload
from tests.server import text_of
from tests.solo import play_solo


@pytest.fixture
async def fight(server, loaded_dice):
    loaded_dice()
    await paste(server, "Grunt x2\nSide: Foes; HP 30; Speed 4; Dodge 3\nPistol (16): 1d pi")
    await server.run(
        "@ann /add unshielded name:Vega hp:40 side:Heroes speed:6 dodge:3",
        "@bob /add unshielded name:Lin hp:40 side:Heroes speed:5 dodge:3",
        "/weapon add unit:Vega, Lin name:Rifle damage:2d pi skill:14",
        "/encounter settings enemies:anyone",
    )
    return server


async def header(server):
    return (await server.stored()).encounter.header


@pytest.mark.parametrize("order", ["free", "turns", "sides"])
async def test_a_round_never_waits_for_the_gm(fight, order):
    await fight.run(f"/encounter settings order:{order}", *["/next"] * (order != "free"))
    answers = []
    for who, hero in (("ann", "Vega"), ("bob", "Lin")):
        answers += [await fight.run(f"@{who} /attack by:{hero} target:Grunt 1"), await fight.run(f"@{who} /done")]
    assert (await fight.unit("Grunt 1")).current_hp < 30, "it has answered at once"
    answers.append(await fight.press("bob", answers[-1], "Enemy turn"))
    assert "Enemy turn: 2 of 2 attacks on target" in answers[-1].public
    assert "its best shot" not in answers[-1]
    assert (await header(fight)).round == 2
    assert not any("gm" in each.pinged for each in answers)


async def test_it_is_offered_only_once_every_player_has_finished_and_runs_once(fight):
    assert "Enemy turn" not in await fight.run("@ann /done")
    await fight.run("@bob /done")
    last = await fight.live_card()
    await fight.refuses(fight.press("cat", last, "Enemy turn"), "unit")
    await fight.run("@bob /undo")
    await fight.refuses(fight.press_again("ann", last, "Enemy turn"), "once every player has finished")
    await fight.run("@bob /done")
    await fight.restart()
    assert not (await fight.press_again("ann", last, "Enemy turn")).refused
    await fight.refuses(fight.press_again("bob", last, "Enemy turn"), "turn")


@pytest.mark.parametrize("order", ["turns", "sides", "plotted"])
async def test_a_player_can_begin_the_first_turn(fight, order):
    await fight.run(f"/encounter settings order:{order}")
    console = await Console.typed(fight, "ann")
    await console.press("Enemy turn")
    assert "Suggest" in (await Console.typed(fight, "ann")).labels


async def test_by_default_only_a_gm_runs_the_enemy(fight):
    await fight.run("@ann /done", "@bob /done")
    last = await fight.live_card()
    await fight.refuses("@ann /encounter settings enemies:gm", "GM")
    await fight.run("/encounter settings enemies:gm")
    await fight.refuses(fight.press_again("ann", last, "Enemy turn"), "Only a GM runs the enemy here")


async def test_a_deadline_does_not_skip_the_enemys_turn(fight):
    await fight.run("/encounter settings deadline:24", "@ann /done")
    posted = await fight.after_hours(25)
    assert "Enemy turn" in "".join(map(text_of, posted))
    assert (await header(fight)).round == 1


async def test_the_card_of_an_enemy_turn_keeps_the_gms_secrets(fight):
    await paste(fight, "Sniper\nSide: Foes; HP 77; Visibility: unseen\nRailgun (17): 1d+1 imp")
    await fight.run("/edit unit unit:Grunt* visibility:masked")
    ran = await fight.press("ann", await fight.run("@bob /done", "@ann /done"), "Enemy turn")
    told = f"{ran}{await fight.press('ann', ran, 'Working')}{await fight.run('@ann /log')}"
    assert sum([len((await fight.unit(hero)).incoming) for hero in ("Vega", "Lin")]) == 3
    assert [secret for secret in ("Sniper", "Railgun", "against 16", "against 17") if secret in told] == []


async def test_no_card_says_what_a_tactic_is_making_for(fight):
    await paste(fight, "Thief\nSide: Foes; At: 0,0; Move 5; Tactic: go to Gate\n\nZone: Gate; At: 30,0; Radius: 1")
    ran = await fight.press("ann", await fight.run("@bob /done", "@ann /done"), "Enemy turn")
    assert "(5, 0)" in ran
    assert "Gate" not in f"{ran}{await fight.press('ann', ran, 'Working')}"


async def test_an_unseen_unit_that_is_last_in_the_turn_order_has_no_turn_before_its_first_tick(fight):
    await paste(fight, "Sniper\nSide: Foes; HP 9; Speed 1; Visibility: unseen\nRailgun (17): 1d imp")
    await fight.run(
        "/remove unit:Grunt 2", "/edit unit unit:Grunt 1 speed:9", "/encounter settings order:turns", "/next"
    )
    await fight.press("ann", await fight.live_card(), "Enemy turn")
    assert [each.by.name for hero in ("Vega", "Lin") for each in (await fight.unit(hero)).incoming] == ["Grunt 1"]


# Playing solo


@pytest.mark.parametrize(
    "scenario", [pytest.param(each, marks=() if each == "video-game" else pytest.mark.long) for each in EXAMPLES]
)
async def test_every_ready_fight_is_played_solo_to_its_ending_by_taps(server, seeded_dice, scenario):
    answers = await play_solo(server, scenario)
    assert " win" in answers[-1].public
    assert (await header(server)).round > 1


async def test_a_gm_who_plays_solo_sees_no_more_than_a_player(server):
    card = await server.run("/encounter example scenario:squad")
    (status,) = (await server.run("/status private:true")).messages
    assert "Drone" in await server.press("gm", status, "Script")
    await server.press("gm", card, "Play solo")
    assert "Script" not in await server.run("/status private:true")
    await server.refuses(server.press_again("gm", status, "Script"), "While you play solo")
    await server.refuses("/export", "While you play solo")
    await server.refuses("/edit unit unit:Warden hp:1", "While you play solo")
    await server.run("/encounter settings enemies:gm")
    assert "Script" in await server.run("/status private:true")


async def test_an_exported_solo_fight_still_needs_no_gm_and_offers_no_seats_that_are_taken(server):
    await server.press("ann", await server.run("/encounter example scenario:video-game"), "Play solo")
    exported = server.file(await server.run("/export"), "encounter.json").decode()
    imported = await server.press("gm", await upload(server, exported), "Start")
    assert "Play solo" not in imported
    assert not (await server.press("ann", await server.run("@ann /done"), "Enemy turn")).refused


async def test_solo_lasts_for_one_fight(server):
    await server.press("gm", await server.run("/encounter example scenario:squad"), "Play solo")
    await server.press("gm", await server.run("/encounter example scenario:squad"), "Start")
    assert ((await header(server)).soloist, (await header(server)).anyone_runs_the_enemy) == (None, False)


async def test_play_solo_takes_nobodys_fight_away(server):
    (card,) = (await server.run("/encounter example scenario:squad")).messages
    await server.run("/crew unit:Vega user:@bob")
    await server.refuses(server.press("ann", card, "Play solo"), "Someone else is playing")
    for the_gms_doing in ("/next", "/edit unit unit:Warden visibility:masked"):
        await server.run("/undo", the_gms_doing)
        await server.refuses(server.press("ann", card, "Play solo"), "only a GM can make it a solo one")
    await server.press("gm", card, "Play solo")
    await server.refuses(server.press_again("gm", card, "Play solo"), "solo already")


async def test_under_trust_gm_only_a_gm_plays_solo(server):
    await server.run("/add unshielded name:Orc", "/encounter settings trust:gm", "/encounter end")
    card = await server.run("/encounter example scenario:squad")
    card = await server.press("gm", card, "Start") if card.private else card
    await server.refuses(server.press("ann", card, "Play solo"), "only a GM")


# Advice


async def test_suggest_has_no_order_for_a_ship_that_is_off_the_map(server):
    ship = "Hull: 9\nSystems: salvo rack FP-FS, fire control, drive 4"
    await paste(server, f"Foe\nSide: Foes; At: 9,0; {ship}")
    await paste(server, f"Ajax\nSide: Heroes; At: 0,0; {ship}\n\nLaggard\nSide: Heroes; {ship}", "ann")
    await server.run("/encounter settings order:plotted")
    console = await Console.typed(server, "ann", "unit:Laggard")
    await console.press("Suggest")
    assert console.text.startswith("Ajax")


async def test_suggest_makes_the_picks_and_nothing_happens_until_they_are_pressed(fight):
    await fight.run("/hit target:Grunt 2 damage:25 cr")
    console, before = await Console.typed(fight, "ann"), await fight.stored()
    await console.press("Suggest")
    assert "Rifle at Grunt 2" in console.text
    assert (console.chosen("Target")[0].startswith("Grunt 2"), await fight.stored()) == (True, before)
    await console.press("Fire")
    assert (await fight.unit("Grunt 2")).current_hp < 5


async def test_suggest_says_why_in_a_line(server, loaded_dice):
    loaded_dice()
    await server.run("/encounter example scenario:bridge", "/crew unit:Halcyon user:@ann")
    await server.run(
        "/place unit:Halcyon at:0,8 heading:3 velocity:0", *["/hit target:Halcyon damage:74 facing:front"] * 2
    )
    console = await Console.typed(server, "ann")
    await console.press("Suggest")
    while "shift" not in console.text:
        assert console.taps < 3, console.text
        await console.press(console.labels[0])
    assert "Front screen at 48%: shift 50 from the rear" in console.text
    await console.press(console.labels[0])
    assert (await server.unit("Halcyon")).shield.points["front"] == 242

"""The squad and the bridge, by taps."""

import pytest

from tests.console import Console


@pytest.fixture
async def squad(server, loaded_dice):
    loaded_dice()
    await server.run("/encounter example scenario:squad", "/crew unit:Vega user:ann", "/crew unit:Lin user:bob")
    await server.run("/place unit:Vega, Okoro, Lin, Warden, Grunt* at:none")


async def test_range_aim_and_location_are_picked_and_again_repeats_them(server, squad):
    await server.run("/edit unit unit:Lin attacks:2")
    console = await Console.typed(server, "bob")
    await console.choose("Target", "Warden")
    await console.press("Range & aim")
    await console.choose("Range", "Range up to 20 yd")
    await console.choose("Location", "Face")
    await console.press("Aim (+6)")
    parts = "Skill 15, range 20 yd -6, size +1, aim +6, face -5 = 11"
    assert parts in console.text
    assert parts in (await console.press("Fire")).public
    assert "Laser 9/12" in console.text
    assert "Fire Laser on Warden at 20 yd\n" in console.text, "the range is kept, and the called shot is not"
    assert parts in (await console.press("Again")).public


async def test_a_grenade_and_its_bystanders(server, squad):
    console = await Console.typed(server, "ann")
    await console.choose("Target", "Grunt 1")
    await console.choose("Weapon", "Grenade")
    assert "An average hit does 35: HP 10 → -18/10" in console.text, "with the fragment that is sure to hit"
    await console.press("Range & blast")
    await console.choose("Bystanders", "Grunt 2", "Grunt 3")
    await console.choose("Distance", "4 yards")
    await server.restart()
    await console.choose("Bystanders", "Grunt 3", "Lin")
    assert "Also in the blast: Grunt 2 at 1, Grunt 3 at 4, Lin at 4" in console.text
    assert "Vega's Grenade hits 4 of 4" in (await console.press("Fire")).public
    assert "Again" not in console.buttons


async def test_ticking_nobody_clears_the_bystanders_who_are_still_ticked(server, squad):
    console = await Console.typed(server, "ann")
    await console.choose("Target", "Grunt 1")
    await console.choose("Weapon", "Grenade")
    await console.press("Range & blast")
    await console.choose("Bystanders", "Grunt 2")
    await console.choose("Bystanders", "Nobody", "Grunt 2")
    assert "Also in the blast: nobody yet" in console.text


async def test_rolls_come_first_and_always_roll_ends_the_asking(server, squad):
    await server.run("/hit target:Vega damage:11 cr bypass:true")
    console = await Console.typed(server, "ann")
    assert (console.buttons, list(console.menus)) == (["Roll HT", "Always roll"], [])
    assert "9 against 12" in (await console.press("Always roll")).public
    assert "Target" in console.menus
    assert "Roll HT" not in await server.run("/hit target:Vega damage:11 cr bypass:true")


async def test_gear_is_in_a_menu_with_its_result(server, squad):
    await server.run(
        "/hit target:Vega damage:25", "/condition unit:Lin name:prone", "@bob /attack target:Grunt 1 rolled:17"
    )
    await server.run("/next")
    console = await Console.typed(server, "bob")
    assert console.entries("Screens")[:3] == ["Get up", "Reload Laser", "Use Shield cell on Vega"]
    assert "Lin uses Shield cell on Vega" in (await console.choose("Screens", "Use Shield cell on Vega")).public
    assert "Shield cell ×1" in console.text


async def test_a_gm_fires_those_who_can_and_reloads_them_together(server, squad):
    await server.run("/condition unit:Grunt 1 name:stunned", "/encounter settings auto-roll:all")
    console = await Console.typed(server, "gm")
    await console.choose("Unit", "Grunt*: all 5")
    await console.choose("Target", "Vega")
    await server.run("/edit unit unit:Vega hp:9999", "/edit unit unit:Grunt* attacks:5")
    await console.choose("Target", "Vega")
    for _ in range(3):
        await console.press("Fire")
    assert ("SMG is empty" in console.text, "Fire" in console.buttons) == (True, False)
    assert "5 units reload" in (await console.choose("Gear", "Reload 5 empty weapons")).public
    assert "Fire" in console.buttons


async def test_a_stunned_unit_is_told_why_it_cannot_fire(server, squad):
    await server.run("/condition unit:Lin name:stunned")
    console = await Console.typed(server, "bob")
    assert ("Lin is stunned, and cannot attack" in console.text, "Target" in console.menus) == (True, False)


async def test_the_gunner_and_the_engineer_want_the_same_power(server, loaded_dice):
    loaded_dice(6, 6, 5)
    await server.run("/encounter example scenario:bridge", "/crew unit:Halcyon user:ann", "/crew unit:Halcyon user:bob")
    engineer = await Console.typed(server, "bob")
    assert "MW 150/150" in engineer.text
    assert {"Divert 50 MW and keep the Phaser: +12", "Divert all 150 MW: +37"} <= set(engineer.entries("Screens"))
    assert "too little for the Phaser" in (await engineer.choose("Screens", "Divert all 150")).public
    gunner = await Console.typed(server, "ann")
    await gunner.choose("Weapon", "Phaser")
    assert ("the recharge took 148" in gunner.text, "Fire" in gunner.buttons) == (True, False)
    assert "MW 2/150" in await server.run("/status")
    await server.run("/next")
    gunner = await Console.typed(server, "ann")
    await gunner.choose("Weapon", "Phaser")
    await gunner.press("Fire")
    assert "Divert all 50 MW: +12" in (await Console.typed(server, "bob")).entries("Screens")


async def play_a_turn(server, who, unit):
    """Whatever is asked of the unit, and then one shot."""
    console = await Console.typed(server, who, f"unit:{unit.name}")
    while asked := [
        label for label in ("Roll HT", "Dodge all", "Dodge", "Take all", "Take hits") if label in console.buttons
    ]:
        await console.press(asked[0])
        console = await Console.typed(server, who, f"unit:{unit.name}")
    for menu in ("Target", "Weapon"):
        if menu in console.menus and not console.chosen(menu):
            await console.choose(menu, "")
    if "Fire" in console.buttons:
        await console.press("Fire")
    elif "is empty" in console.text:
        await console.choose(list(console.menus)[-1], "Reload")


@pytest.mark.parametrize(("scenario", "players"), [("squad", ["Vega", "Okoro", "Lin"]), ("bridge", ["Halcyon"])])
async def test_it_is_played_to_the_end_on_consoles(server, seeded_dice, scenario, players):
    crews = dict(zip(players, ("ann", "bob", "cat"), strict=False))
    await server.run(
        f"/encounter example scenario:{scenario}", *(f"/crew unit:{unit} user:{who}" for unit, who in crews.items())
    )

    async def standing():
        return [unit for unit in (await server.stored()).encounter.units if not (unit.destroyed or unit.helpless)]

    for _ in range(40):
        for unit in await standing():
            await play_a_turn(server, crews.get(unit.name, "gm"), unit)
            if (await server.stored()).encounter.header.is_decided:
                assert "End fight" in await server.run("/status")
                return
        await server.press("gm", await server.live_card(), "Next")
    pytest.fail("both sides still stand")

"""Moving, cover and melee by taps."""

import pytest

from tests.console import Console


@pytest.fixture
async def squad(server, loaded_dice):
    loaded_dice()
    await server.run("/encounter example scenario:squad", "/crew unit:Vega user:ann", "/encounter settings trust:gm")
    return server


def about(console, menu, label):
    return next(entry.description for entry in console.menus[menu].options if entry.label.endswith(label))


async def opened(server, who):
    return await Console.from_card(server, who, await server.run("/status"))


@pytest.mark.parametrize("order", ["free", "turns", "sides"])
async def test_a_move_and_an_attack_take_five_taps(squad, order):
    await squad.run(f"/encounter settings order:{order} rerolls:true", "/next")
    console = await opened(squad, "ann")
    assert about(console, "Move", "To Crates").startswith("Ends at (4, 5) in Crates · range 7 to Grunt 6")
    await console.choose("Move", "To Crates")
    assert ("Move" in console.menus, "In Crates (to be hit -2)" in console.text) == (False, True)
    await console.choose("Target", "Grunt 6")
    await console.choose("Weapon", "Rifle")
    parts = "Skill 14, range 7 yd -3, rapid fire +2, moving -2 = 11"
    assert parts in console.text
    assert (parts in (await console.press("Fire")).public, console.taps) == (True, 5)


async def test_taking_cover_takes_two_taps_and_the_odds_against_it_follow(squad):
    console = await opened(squad, "ann")
    assert ("Vega takes cover" in (await console.choose("Screens", "Take cover")).public, console.taps) == (True, 2)
    gm = await Console.typed(squad, "gm", "unit:Grunt 5")
    await gm.choose("Target", "Vega")
    assert "range 11 yd -5, rapid fire +1, cover -2 = 6" in gm.text


async def test_a_gm_moves_and_fires_a_group_in_four_taps(squad):
    console = await opened(squad, "gm")
    await console.choose("Unit", "Grunt*")
    assert "6 units move towards Okoro" in (await console.choose("Move", "To Okoro")).public
    assert console.chosen("Target") == ["Okoro"]
    assert ("of 6 attacks" in (await console.press("Fire")).public, console.taps) == (True, 4)


async def test_a_target_behind_a_wall_is_marked_and_cannot_be_fired_on(squad):
    await squad.run("/place unit:Vega at:5,9")
    console = await opened(squad, "ann")
    assert about(console, "Target", "Grunt 6").startswith("behind Pillar: no line of fire")
    await console.choose("Target", "Grunt 6")
    await console.choose("Weapon", "Rifle")
    assert ("Fire" in console.buttons, "Pillar is in the way" in console.text) == (False, True)


async def test_a_move_that_would_now_end_elsewhere_is_out_of_date(squad):
    console = await opened(squad, "ann")
    await squad.run("/place unit:Warden at:0,20")
    await console.choose("Move", "To Warden")
    assert ("out of date" in console.text, (await squad.unit("Vega")).position.at) == (True, (0, 3))


async def test_the_console_leads_with_the_best_defence(squad):
    await squad.run("/place unit:Vega at:13,0")
    attacker = await opened(squad, "ann")
    await attacker.choose("Target", "Warden")
    await attacker.choose("Weapon", "Vibroblade")
    assert "it blocks 50%" in attacker.text
    await attacker.press("Fire")
    gm = await opened(squad, "gm")
    assert gm.buttons[:4] == ["Block", "Parry", "Dodge", "Take hits"]
    assert "Block 10 (50%) · Parry 9 (37.5%) · Dodge 8 (25.9%)" in gm.text
    assert "Warden parries the hit" in (await gm.press("Parry")).public


async def test_a_masked_targets_conditions_are_not_in_the_odds(squad):
    await squad.run("/edit unit unit:Warden visibility:masked")
    console = await opened(squad, "ann")
    await console.choose("Target", "Warden")
    await console.choose("Weapon", "Rifle")
    before = console.text
    await squad.run("/condition unit:Warden name:cloaked effect:to be hit -1")
    await console.choose("Weapon", "Rifle")
    assert console.text == before
    assert "cloaked" not in (await console.press("Fire")).public


async def test_a_ship_moves_by_the_same_menu_once_a_turn(server):
    await server.run("/encounter example scenario:bridge", "/crew unit:Halcyon user:ann")
    console = await opened(server, "ann")
    assert console.entries("Move") == ["To Marauder", "To Nebula", "Away from Marauder", "Hold course"]
    order = about(console, "Move", "To Nebula").split()[0]
    assert f"{order} ends at" in (await console.choose("Move", "To Nebula")).public
    assert "Move" not in console.menus


async def test_under_plotted_orders_each_unit_of_a_group_seals_its_own_course(squad):
    await squad.run("/encounter settings order:plotted")
    console = await opened(squad, "gm")
    await console.choose("Unit", "Grunt*")
    await console.choose("Move", "Away from")
    await squad.restart()
    await console.press("Seal")
    await squad.run("/next")
    ends = [(await squad.unit(f"Grunt {number}")).position.at for number in range(1, 7)]
    assert (len(set(ends)), min(x for x, _ in ends) > 14) == (6, True)


async def test_each_ship_of_a_group_keeps_its_own_course_and_its_own_launches(server):
    await server.run(
        "/encounter example scenario:fleet", "/encounter settings order:plotted", "/zone name:Gate at:8,12"
    )
    await server.run("/plot unit:Viper order:hold launch:salvo at Bastion")
    group = ("Viper", "Yataghan", "Zealot")
    console = await Console.typed(server, "gm", f"unit:{', '.join(group)}")
    await console.choose("Move", "To Gate")
    await console.choose("Unit", "Dart")
    await console.choose("Unit", *group)
    await console.press("Seal")
    by_taps = [(await server.unit(name)).sealed for name in group]
    await server.run(f"/move unit:{', '.join(group)} to:Gate")
    assert [each.course for each in by_taps] == [(await server.unit(name)).sealed.course for name in group]
    assert ([len(each.launches) for each in by_taps], len({each.course for each in by_taps}) > 1) == ([1, 0, 0], True)


@pytest.mark.parametrize("visibility", ["open", "masked"])
async def test_a_fallen_enemy_is_not_the_nearest(squad, visibility):
    await squad.say(f"/edit unit unit:Grunt* visibility:{visibility}")
    await squad.run("/condition unit:Grunt 5, Grunt 6 name:out")
    console = await opened(squad, "ann")
    assert "range 8.06 to Grunt 4" in about(console, "Move", "To Crates")
    assert ("Grunt 4 range" in console.text, "Grunt 5 range" in console.text) == (True, False)


async def test_a_groups_odds_in_brief_run_from_its_worst_to_its_best(squad):
    gm = await Console.typed(squad, "gm", "unit:Grunt*")
    await gm.choose("Move", "To Vega")
    await gm.choose("Target", "Vega")
    assert "Fire: 16.2%–25.9% to hit" in gm.footer

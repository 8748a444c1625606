"""A Full Thrust battle by taps."""

import pytest

from tests.console import Console
from tests.ships import ESCORT


@pytest.fixture
async def fleet(server):
    """Ann's Escort, Cat's friendly Curlew, and Bob's Viper."""
    await server.run(
        f"/add full-thrust name:Escort hull:190 owner:ann side:Blue systems:{ESCORT}",
        "/add full-thrust name:Curlew hull:90 owner:cat side:Blue systems:2x pds, adfc",
        "/add full-thrust name:Viper hull:600 owner:bob side:Red systems:2x heavy missile, needle, pds, 2x hangar",
        "/add full-thrust name:Hulk hull:900 side:Red",
    )
    return server


async def test_all_that_bears_takes_four_taps_and_two_the_next_turn(fleet):
    console = await Console.from_card(fleet, "ann", await fleet.run("/next"))
    await console.choose("Target", "Viper")
    await console.choose("Weapon", 'All guns within 18", arc F')
    assert "beam 3, 2x beam 2, torpedo" in console.text
    assert "Escort fires with beam 3, 2x beam 2, torpedo" in (await console.press("Fire")).public
    assert (console.taps, "Again" in console.buttons) == (4, False)
    console = await Console.from_card(fleet, "ann", await fleet.run("/next"))
    assert 'at 18" in arc F' in (await console.press("Again")).public


async def test_arcs_in_which_the_same_guns_bear_share_an_entry(fleet):
    console = await Console.typed(fleet, "ann")
    await console.choose("Target", "Viper")
    at_24 = [entry for entry in console.entries("Weapon") if entry.startswith('All guns within 24"')]
    assert [entry.split("arc ")[1] for entry in at_24] == ["F", "FS-AS", "AP-FP"]
    await console.choose("Weapon", 'All guns within 24", arc FS-AS')
    assert "with beam 2 at" in await console.press("Fire")


async def test_fire_is_split_until_the_fire_controls_run_out(fleet):
    await fleet.run("@ann /attack target:Viper range:6 weapon:beam 3", "@ann /attack target:Hulk range:6 weapon:beam 1")
    console = await Console.typed(fleet, "ann")
    await console.choose("Target", "Curlew")
    await console.choose("Weapon", "All guns")
    assert ("a target too many" in console.text, "Fire" in console.buttons) == (True, False)


async def test_a_needle_is_aimed_from_a_menu(fleet, loaded_dice):
    loaded_dice(6)
    console = await Console.typed(fleet, "bob")
    await console.choose("Target", "Escort")
    await console.choose("Weapon", "All guns")
    await console.press("Aim the needle")
    await console.choose("System", "beam 2 F-AS")
    assert "The needle destroys beam 2 F-AS" in await console.press("Fire")


async def test_ordnance_goes_one_at_a_time_and_its_odds_allow_for_pds(fleet):
    console = await Console.typed(fleet, "bob")
    await console.choose("Target", "Escort")
    await console.choose("Weapon", "1x heavy missile")
    assert "29.6% to hit" in console.text
    assert (await console.press("Fire")).pinged == {"ann"}
    assert len((await fleet.unit("Escort")).incoming) == 1


async def test_point_defence_holds_some_back_and_adds_other_guns_and_a_friends(fleet, loaded_dice):
    loaded_dice()
    sent = await fleet.run("@bob /attack target:Escort range:20 weapon:1x heavy missile")
    console = Console(fleet, "ann", await fleet.press("ann", sent, "Choose guns"))
    assert "Point defence fires 3x pds" in console.text
    for entry in ("Hold back 2x pds", "Add 1x beam 1", "Add 2x pds from Curlew"):
        await console.choose("Guns", entry)
    met = (await console.press("Point defence")).public
    assert all(guns in met for guns in ("defence pds [3]", "beam 1 [3]", 'Curlew, taken to be within 6", adds 2x pds'))
    await fleet.run("@bob /attack target:Escort range:20 weapon:heavy missile")
    console = await Console.typed(fleet, "ann")
    assert ("Point defence fires 2x pds" in console.text, "Curlew" in console.everything) == (True, False)


@pytest.mark.parametrize("line", ["/edit unit unit:Curlew visibility:masked", "/encounter settings trust:gm"])
async def test_another_crews_friend_is_not_called_on_while_it_is_hidden_or_trust_is_gm(fleet, line):
    await fleet.run(line, "@bob /attack target:Escort range:20 weapon:1x heavy missile")
    assert "from Curlew" not in (await Console.typed(fleet, "ann")).everything
    gms = (await Console.typed(fleet, "gm", "unit:Escort")).everything
    assert ("from Curlew" in gms, "all will see its kills" in gms) == (True, "masked" in line)


async def test_a_masked_friends_point_defence_is_not_told(fleet):
    await fleet.run("/edit unit unit:Curlew visibility:masked", "@bob /attack target:Escort range:9 weapon:1x heavy")
    console = await Console.typed(fleet, "gm", "unit:Escort")
    await console.choose("Guns", "Add 2x pds from Curlew")
    met = (await console.press("Point defence")).public
    assert ("Curlew" in met, "Figures" in met) == (False, False)
    assert "Curlew" not in (await fleet.run("/log unit:Escort")).public
    assert not (await fleet.run("/log unit:Curlew")).public.count("Escort")


async def test_repairs_launches_and_recalls_are_in_the_menu(fleet, loaded_dice):
    loaded_dice(4)
    await fleet.run("/edit ship unit:Viper lost:pds")
    console = await Console.typed(fleet, "bob")
    assert "pds is back" in await console.choose("Screens", "Repair pds with 3 parties: on 4+")
    assert "launches 1 fighter group" in await console.choose("Screens", "Launch 1")
    assert "recalls 1 fighter group" in await console.choose("Screens", "Recall 1")


async def test_a_players_groups_attack_together(fleet):
    await fleet.run("@bob /launch")
    console = await Console.typed(fleet, "bob")
    await console.choose("Unit", "Viper fighters*")
    await console.choose("Target", "Escort")
    assert console.chosen("Unit") == ["Viper fighters*: all 2"]
    assert "2 attacks on Escort" in (await console.press("Fire")).public


async def test_only_point_defence_is_offered_against_fighters_even_masked_ones(fleet):
    await fleet.run("/edit unit unit:Viper visibility:masked", "@bob /launch groups:1")
    console = await Console.typed(fleet, "ann")
    await console.choose("Target", "Viper fighters 1")
    assert console.entries("Weapon") == ['beam 1 within 6"', 'pds within 6"']
    await console.choose("Weapon", "pds")
    assert "87.5% to hit" in console.text


async def play_a_turn(server, who, unit):
    """Whatever is asked of the ship, a launch or a repair, and then all that it can fire at its first foe."""
    console = await Console.typed(server, who, f"unit:{unit.name}")
    if "Point defence" in console.buttons:
        await console.press("Point defence")
        console = await Console.typed(server, who, f"unit:{unit.name}")
    orders = list(console.menus)[-1]
    if order := next((each for each in console.entries(orders) if each.startswith(("Launch", "Repair"))), None):
        await console.choose(orders, order)
    while "Target" in console.menus and len({each.side for each in await standing(server)}) > 1:
        await console.choose("Target", "")
        if not (weapons := [menu for menu in console.menus if menu.startswith("Weapon")]):
            return
        await console.choose(weapons[0], "")
        if "Fire" not in console.buttons:
            return
        await console.press("Fire")


async def standing(server):
    return [unit for unit in (await server.stored()).encounter.units if not (unit.destroyed or unit.sortie)]


@pytest.mark.long
async def test_the_example_is_played_to_the_end_on_consoles(server, seeded_dice):
    await server.run("/encounter example scenario:fleet")
    for _ in range(20):
        for name in [unit.name for unit in (await server.stored()).encounter.units]:
            if len({each.side for each in await standing(server)}) < 2:
                return
            if not (unit := await server.unit(name)).destroyed:
                await play_a_turn(server, "gm", unit)
        await server.press("gm", await server.live_card(), "Next")
    pytest.fail("both sides still stand")

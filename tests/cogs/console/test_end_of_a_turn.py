"""A turn ends: what the console offers and where it goes once a unit has acted, and what typing can still do."""

import pytest

from tests.console import Console


@pytest.fixture(autouse=True)
def misses(loaded_dice):
    loaded_dice(*[6, 6, 5] * 9)


@pytest.fixture
async def squad(server):
    await server.run("/encounter example scenario:squad", "/crew unit:Lin user:ann", "/crew unit:Vega user:bob")


async def fire_at(console, target, weapon=None):
    await console.choose("Target", target)
    if weapon:
        await console.choose("Weapon", weapon)
    return await console.press("Fire")


async def test_a_spent_unit_leads_with_done_and_has_nothing_to_fire(server, squad):
    console = await Console.typed(server, "ann")
    await fire_at(console, "Warden")
    assert (console.labels, console.entries("Screens")) == (["Done"], ["Take cover", "Go prone", "Lower the screen"])
    assert "Lin has had its action this turn" in console.text
    await server.run("/undo")
    assert "Target" in (await Console.typed(server, "ann")).menus


async def test_it_moves_on_to_the_callers_next_unit(server, squad):
    await server.run("/crew unit:Okoro user:ann")
    console = await Console.typed(server, "ann")
    assert console.chosen("Unit") == ["Okoro"]
    await fire_at(console, "Warden")
    assert console.chosen("Unit") == ["Lin"]
    await fire_at(console, "Warden")
    assert (console.chosen("Unit"), console.labels) == (["Lin"], ["Done"])


async def test_a_gm_goes_through_their_own_units_and_not_the_players(server, squad):
    await server.run("/crew unit:Okoro user:ann", "/edit unit unit:Warden attacks:0")
    console = await Console.typed(server, "gm")
    await console.choose("Unit", "Grunt*")
    await fire_at(console, "Vega")
    assert console.chosen("Unit") == ["Warden"]
    await fire_at(console, "Vega")
    assert console.labels == ["Next"]
    assert not [entry for entry in console.entries("Unit") if "*" in entry]


async def test_a_vessel_is_offered_each_weapon_once(server):
    await server.run("/encounter example scenario:bridge", "/crew unit:Halcyon user:ann")
    console = await Console.typed(server, "ann")
    await fire_at(console, "Marauder", "Torpedo")
    assert (console.entries("Weapon"), console.labels[0]) == (["Phaser"], "Fire Phaser")
    await console.press("Fire")
    assert console.labels == ["Done"]
    assert {"Reload", "Shift"} < {entry.split()[0] for entry in console.entries("Screens")}


async def test_a_ship_is_finished_once_nothing_that_is_left_can_reach(server, loaded_dice):
    loaded_dice()
    await server.run("/add full-thrust name:Foe hull:99 count:2")
    await server.run("@ann /add full-thrust name:Ajax hull:9 systems:beam 2 F, beam 2 A, beam 2 AS, pds")
    await server.run("/place unit:Ajax at:0,0", "/place unit:Foe 1 at:0,5", "/place unit:Foe 2 at:0,-5")
    console = await Console.typed(server, "ann")
    await fire_at(console, "Foe 1", "All guns")
    assert (console.chosen("Target"), console.labels[0]) == (["Foe 2"], "Fire All guns")
    await console.press("Fire")
    assert console.labels[0] == "Done"


@pytest.mark.parametrize(
    ("unit", "again", "said"),
    [
        ("Lin", "/attack target:Warden", "This is Lin's second attack this turn"),
        ("Lin", "/weapon reload name:Laser", "second action this turn"),
        ("Lin", "/attack target:Grunt 1-3", "This is Lin's fourth attack this turn"),
        ("Lin", "/attack weapon:4d cr ex skill:12 target:Grunt 1@0", "This is Lin's second attack this turn"),
    ],
)
async def test_under_open_trust_a_typed_second_action_works_and_its_card_says_so(server, squad, unit, again, said):
    assert "this turn" not in await server.run("@ann /attack target:Warden")
    assert said in (await server.run(f"@ann {again}")).public
    await server.run("/undo", "/encounter settings trust:gm")
    await server.refuses(f"@ann {again}", "only a GM" if "skill" in again else f"{unit} has had its action this turn")


async def test_under_trust_gm_a_gunner_fires_one_torpedo(server):
    await server.run("/encounter example scenario:bridge", "/crew unit:Halcyon user:ann", "/crew unit:Halcyon user:bob")
    await server.run("/encounter settings trust:gm", "@ann /attack target:Marauder weapon:Torpedo")
    await server.refuses("@bob /attack target:Marauder weapon:Torpedo", "Halcyon has fired its Torpedo this turn")
    await server.refuses("@bob /edit unit unit:Halcyon attacks:4", "only a GM")
    assert "2 attacks a turn with each saved weapon" in await server.run("/edit unit unit:Halcyon attacks:2")
    assert "second attack" not in await server.run("@bob /attack target:Marauder weapon:Torpedo")


async def test_a_masked_units_allowance_is_a_secret(server, squad):
    await server.run("/edit unit unit:Warden visibility:masked attacks:0", "/attack by:Warden target:Lin")
    second = await server.run("/attack by:Warden target:Lin")
    assert ("second attack" in second, "second attack" in second.public) == (True, False)


async def test_an_export_keeps_what_a_unit_has_used_of_its_turn(server, squad):
    exported = await server.run("@ann /attack target:Warden", "/export")
    elsewhere = server.guild.create_text_channel("other")
    await server.say("/import", elsewhere, file=("fight.json", server.file(exported, "encounter.json")))
    assert (await server.unit("Lin", elsewhere)).turn_so_far.attacks == {"Laser": 1}


async def test_a_gms_next_does_not_take_the_place_of_their_done(server):
    await server.run("/encounter example scenario:bridge", "/crew unit:Halcyon user:ann")
    await server.run("/encounter settings order:plotted", "/next")
    console = await Console.typed(server, "gm")
    await console.press("Fire")
    assert console.labels == ["Done"]
    await console.press("Done")
    assert console.labels == ["(Done)", "Next"]


async def test_an_attacker_is_told_what_came_of_an_attack_that_was_answered_later(server, squad, loaded_dice):
    loaded_dice(3, 3, 3, 1, 1, 1)
    attack = await server.run("@ann /attack target:Warden")
    loaded_dice(1, 1, 1)
    await server.press("gm", attack, "Dodge")
    assert "- Warden dodges all 3 hits · from Lin" in (await Console.typed(server, "ann")).text

"""What a unit may not do in a turn that it has lost, and for how many turns a condition lasts."""

import pytest

DEEDS = [
    "/use name:Cell facing:front",
    "/weapon reload name:Rifle",
    "/condition name:prone remove:true",
    "/shift-power to:front from:rear rolled:3",
    "/recharge divert:40 facing:front",
    "/shields state:down",
    "/attack target:Orc",
]


@pytest.fixture
async def tom(server, loaded_dice):
    loaded_dice(4, 4, 4)
    await server.run(
        "/add unshielded name:Orc hp:90 speed:4",
        "@ann /add depleting name:Tom dr:20 facings:2 power:100 spare-power:100 engineering:14 hp:12 ht:10 speed:6",
        "/edit unit unit:Tom body:living",
        "/weapon add unit:Tom name:Rifle damage:1d pi skill:14 ammo:5",
        "/supply unit:Tom name:Cell count:1 points:5",
        "/attack by:Tom target:Orc",
        "/edit shield unit:Tom facing:front points:9",
        "/condition unit:Tom name:prone",
    )


async def refused_deeds(server):
    refused = []
    for deed in DEEDS:
        if (await server.say(f"@ann {deed}")).refused:
            refused.append(deed)
        else:
            await server.run("/undo")
    return refused


@pytest.mark.parametrize(
    "lost",
    [
        [],
        ["/condition unit:Tom name:stunned"],
        ["/condition unit:Tom name:unconscious"],
        ["/hit target:Tom damage:7 bypass:true facing:front"],
        ["/hit target:Tom damage:7 bypass:true facing:front", "Roll HT", "/next"],
    ],
    ids=["able", "stunned", "unconscious", "owing a roll", "in the turn after a failed roll"],
)
async def test_a_unit_does_nothing_in_a_turn_that_it_has_lost(server, tom, lost):
    for line in lost:
        await (server.press("ann", await server.run("/status"), line) if line == "Roll HT" else server.run(line))
    assert await refused_deeds(server) == (DEEDS if lost else [])


@pytest.mark.parametrize("typed", ["Crippled leg", "CRIPPLED  LEG.", "crippled leg"])
async def test_no_spelling_lets_a_player_clear_a_crippled_leg(server, tom, typed):
    await server.run("/condition unit:Tom name:crippled leg", "/encounter settings trust:gm")
    for remove in ("", " remove:true"):
        await server.refuses(f"@ann /condition name:{typed}{remove}", "only a GM may set or clear crippled leg")


async def test_under_trust_a_grenade_lands_on_one_unit(server, tom):
    await server.run(
        "/add copy unit:Orc name:Gob count:2", "/weapon add unit:Tom name:Grenade damage:3d cr ex skill:12"
    )
    await server.run("/encounter settings trust:gm", "/next")
    await server.refuses("@ann /attack weapon:Grenade target:Gob*@0", "more than one unit within a yard")
    assert (await server.run("@ann /attack weapon:Grenade target:Gob 1@0, Gob 2@2")).public


async def turns_lost(server, order):
    """How many of its next turns Tom cannot attack in."""
    lost = 0
    for _ in range(8):
        stored = await server.stored()
        tom_is_up = order == "free" or (await server.unit("Tom")).id in stored.encounter.header.up
        if tom_is_up and not (await server.say("/attack by:Tom target:Orc")).refused:
            return lost
        lost += tom_is_up
        await server.run("/next")
    return None


@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("order", ["turns", "sides", "free"])
@pytest.mark.parametrize("when", ["before it acts", "after it acts", "a turn later"])
async def test_a_stun_of_so_many_rounds_costs_so_many_turns(server, tom, order, when, rounds):
    await server.run(f"/encounter settings order:{order}", "/next")
    if when != "before it acts":
        await server.run("@ann /attack target:Orc")
    if when == "a turn later":
        await server.run("/next")
    await server.run(f"/condition unit:Tom name:stunned rounds:{rounds}")
    if when == "after it acts":
        await server.run("/next")
    assert await turns_lost(server, order) == rounds


@pytest.mark.parametrize(("figures", "falls"), [("ht:10", False), ("ht:10 body:living", True)])
async def test_a_ship_with_facings_and_plain_armor_is_not_knocked_prone(server, loaded_dice, figures, falls):
    loaded_dice(4, 4, 4)
    await server.run("/add depleting name:Kite dr:10 facings:4 hp:100 armor:5 auto-roll:true")
    await server.run(f"/edit unit unit:Kite {figures}", "/hit target:Kite damage:70 bypass:true facing:front")
    status = (await server.unit("Kite")).status
    assert (status.has("stunned"), status.has("prone")) == (True, falls)


async def test_an_attack_from_an_earlier_turn_is_answered_before_the_unit_acts(server, tom):
    await server.run("/attack by:Orc target:Tom facing:front weapon:8 cr skill:14 rolled:9 bypass:true", "/next")
    assert await refused_deeds(server) == DEEDS

"""Nobody is made an ally unasked, and nobody's own ships are taken for foes."""

import pytest

from tests.console import Console
from tests.uploads import saved, ship

FLEET = saved({"name": "Navy", "ships": [ship("Ajax"), ship("Belfast"), ship("Cairo")]})


async def imported(server, who, options):
    return await server.say(f"@{who} /import {options}", file=("fleet.json", FLEET))


async def sides(server):
    return [unit.side for unit in (await server.stored()).encounter.units]


async def test_two_players_who_import_from_one_fleet_are_on_two_sides(server):
    assert "Navy" in await imported(server, "ann", "ship:Ajax")
    assert "Navy 2" in await imported(server, "bob", "ship:Belfast")
    await imported(server, "bob", "ship:Cairo")
    assert await sides(server) == ["Navy", "Navy 2", "Navy 2"]


async def test_an_import_takes_a_side(server):
    await imported(server, "ann", "ship:Ajax side:Blue")
    assert "Blue" in await imported(server, "bob", "ship:Belfast side:Blue")
    assert await sides(server) == ["Blue", "Blue"]


@pytest.fixture
async def sideless(server):
    await server.run(
        "/add full-thrust name:Wolf hull:20 systems:beam 2",
        "@ann /add full-thrust name:Ajax hull:20 count:2 systems:beam 2, salvo rack",
    )


async def test_a_players_own_ships_are_not_offered_as_targets(server, sideless):
    console = await Console.typed(server, "ann", "unit:Ajax 1")
    assert [entry.split()[0] for entry in console.entries("Target")] == ["Wolf"]


async def test_a_salvo_at_an_ally_is_refused_and_keeps_its_load(server, sideless):
    await server.run("/place unit:Ajax* at:0,0", "/place unit:Wolf at:0,9", "/encounter settings order:plotted")
    await server.run("/edit unit unit:Wolf, Ajax 1 side:Navy")
    await server.refuses("@ann /plot unit:Ajax 1 order:hold launch:salvo at Wolf", "Wolf is Ajax 1's ally")


async def test_a_ship_that_a_player_shares_is_not_offered_as_a_target(server, sideless):
    await server.run("/crew unit:Ajax 2 user:bob")
    console = await Console.typed(server, "ann", "unit:Ajax 1")
    assert [entry.split()[0] for entry in console.entries("Target")] == ["Wolf"]


@pytest.mark.parametrize(("owner", "second", "is_attacked"), [("ann", "bob", False), ("gm", "bob", True)])
async def test_missiles_pass_by_a_ship_that_shares_a_player_but_not_a_gm(server, owner, second, is_attacked):
    await server.run(
        "/encounter start order:plotted",
        f"/add full-thrust name:Fox hull:20 systems:salvo rack owner:{owner}",
        f"/add full-thrust name:Cub hull:20 owner:{owner}",
        f"/crew unit:Cub user:{second}",
        "/place unit:Fox at:0,0",
        "/place unit:Cub at:0,11",
    )
    assert (await server.say("/plot unit:Fox order:hold launch:salvo at Cub")).refused != is_attacked
    moved = await server.run("/plot unit:Fox order:hold launch:salvo at 0,11", "/next")
    assert ("finds nothing" in moved) != is_attacked

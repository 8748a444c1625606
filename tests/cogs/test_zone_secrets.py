"""An unseen zone changes nothing that an outsider sees, until it first has an effect."""

from functools import partial

import pytest

from tests.console import Console
from tests.forms import paste
from tests.witness import Witness, seen_with_each

FIELD = """
Tom
Side: Heroes; At: 0,0
HP 50; Move 5; Dodge 8
Shield: depleting 20; Power: 10; Points: 10
Rifle (14): 2d pi

Orc
Side: Orcs; At: 10,0
HP 50
"""
HIDDEN = [
    "Zone: Far; At: 900,900; Visibility: unseen",
    "Zone: Wall; At: 5,0; Radius: 2; Visibility: unseen; Effect: blocks fire",
    "Zone: Haze; Visibility: unseen; Effect: to hit -20, to be hit -2, dodge +3, dr +9, no recharge, screens down",
    "Zone: Mines; At: 0,2; Visibility: unseen; Effect: each turn 3d cr",
]


async def among(server, zone):
    await paste(server, f"{FIELD}\n{zone}")
    await server.run("/encounter settings scale:1", "/crew unit:Tom user:ann")


async def prying(witness, zone):
    server = witness.server
    await among(server, zone)
    names = ("Far", "Wall", "Haze", "Mines")
    await witness.say(*(f"@ann /move to:{way}{name}" for name in names for way in ("", "behind ")))
    await witness.say("@ann /attack target:Orc modifier:-20", "@ann /attack target:Orc rolled:1 2", "@ann /recharge")
    await witness.say("@ann /zone name:Wall remove:true", "@ann /ruling odds target:Orc damage:2d skill:12")
    await witness.say("@ann /move to:0,2")
    await witness.look_around()
    for command, option in (("move", "to"), ("zone", "name"), ("plot", "order")):
        witness.seen.append(await server.suggest("ann", command, option))


async def test_an_outsider_sees_the_same_whatever_unseen_zone_there_is(tmp_path):
    first, *others = await seen_with_each(tmp_path, partial(Witness, who="ann"), prying, [(each,) for each in HIDDEN])
    assert all(seen == first for seen in others)


async def test_the_same_prying_would_notice_a_zone_that_is_seen(tmp_path):
    zones = [(zone.replace("Visibility: unseen", ""),) for zone in HIDDEN[:2]]
    first, second = await seen_with_each(tmp_path, partial(Witness, who="ann"), prying, zones)
    assert first != second


@pytest.mark.parametrize(
    ("zone", "line"), [(1, "/attack target:Orc"), (2, "/attack target:Orc"), (2, "/recharge divert:10")]
)
async def test_one_that_stops_a_command_is_revealed_in_its_place(server, zone, line):
    await among(server, HIDDEN[zone])
    before = (await server.stored()).encounter.units
    assert "nothing else has happened" in (await server.run(f"@ann {line}")).public
    after = (await server.stored()).encounter
    assert (after.units, after.header.zones[0].is_unseen) == (before, False)
    assert (await server.say(f"@ann {line}")).refused


async def test_a_gm_is_simply_refused_and_a_console_is_told_what_it_met(server):
    await among(server, HIDDEN[1])
    await server.refuses("/attack by:Tom target:Orc", "Wall is in the way")
    console = await Console.typed(server, "ann")
    assert "Wall is revealed" in (await console.press("Fire")).public
    assert "no line of fire" in console.text


async def test_a_gms_unseen_zone_is_set_in_private_and_shown_only_on_their_own_map(server):
    await among(server, "")
    added = await server.run("/zone name:Mines at:3,3 effect:each turn 1d visibility:unseen")
    assert added.posts_nothing
    assert ("Mines" in await server.run("/map private:true"), "Mines" in await server.run("/map")) == (True, False)
    assert "Mines" not in (await server.run("/undo")).public
    assert (await server.stored()).has_secrets


async def test_a_players_unseen_unit_cannot_feel_for_a_wall_without_a_trace(server):
    await among(server, HIDDEN[1])
    await server.run("/edit unit unit:Tom visibility:unseen")
    assert "Wall is revealed" in (await server.run("@ann /attack target:Orc")).public
    assert "@someone" not in (await server.run("@bob /log")).public.split("Wall is revealed")[1].splitlines()[0]

"""An outsider is shown the same, whatever the When lines, the units yet to arrive, or a duellist's fleet may be."""

from functools import partial

import pytest

from tests.forms import paste, upload
from tests.witness import Witness, seen_with_each

SCENE = """\
Scene: The depot
Scale: 1
Goal: Hold on

Vega
Side: Boarders; At: 0,0; Seat: open
HP 12

Warden
Side: Guards; At: 9,0
HP 5
"""
SECRETS = [
    "",
    "\nWhen round 9 ends: say Too late; Guards win\nWhen Vega is below 10%: Warden leaves",
    "\nDrone x3\nSide: Guards; At: 50,50; Arrives: round 7\nHP 8",
    "\nWarden\nSide: Pirates; Arrives: Vega is down\nHP 80\n\nSpy\nVisibility: unseen; Arrives: round 2\nHP 1",
]


async def to_an_ending(witness, secret):
    server = witness.server
    await server.press("gm", await upload(server, SCENE + secret), "Run")
    await witness.say("/crew unit:Vega user:ann", "@ann /hit target:Drone damage:1", "@ann /status unit:Drone 1")
    await witness.say("@ann /add unshielded name:Drone count:2 side:Boarders", "@ann /undo", "@ann /done", "/next")
    ending = await witness.say("@ann /hit target:Warden damage:99")
    assert "Boarders hold the field" in ending
    witness.note_answer(await server.press("ann", ending, "End fight"))
    await witness.look_around("/roster save unit:Spy", "/log unit:Drone")
    await witness.say("/encounter end")
    await witness.look_around("/encounter history")


async def test_a_script_changes_nothing_for_a_player_until_it_fires(tmp_path, loaded_dice):
    loaded_dice()
    witness = partial(Witness, who="ann", with_ids=False)  # every unit takes an id, as an unseen one does
    first, *others = await seen_with_each(tmp_path, witness, to_an_ending, [[each] for each in SECRETS])
    for other in others:
        assert other == first


async def test_but_the_gm_is_told(tmp_path, loaded_dice):
    loaded_dice()

    async def play(witness, secret):
        await witness.server.press("gm", await upload(witness.server, SCENE + secret), "Run")
        await witness.say("/hit target:Warden damage:99")

    plain, with_a_wave = await seen_with_each(tmp_path, partial(Witness, who="gm"), play, [[""], [SECRETS[2]]])
    assert ("Yet to arrive" in str(plain), "Yet to arrive" in str(with_a_wave)) == (False, True)


async def mustering(witness, fleet):
    server = witness.server
    await server.run("/encounter gm user:gm")
    await server.press("bob", await server.run("@ann /encounter duel opponent:bob"), "Accept")
    assert not (await paste(server, fleet, "bob")).refused
    await paste(server, "Viper\nHull: 9; At: 0,0", "ann")
    for who in ("ann", "gm"):
        await server.say(f"@{who} /roster save unit:Wolf")
    await witness.say(*(f"@{witness.who} {line}" for line in ("/status unit:Wolf", "/export", "/undo steps:2")))
    await witness.look_around("/roster list", "/scene")
    await server.press("bob", await server.run("@bob /play"), "Ready")
    await witness.look_around()
    await server.press("bob", await server.press("bob", await server.live_card(), "Concede"), "Concede")
    await witness.look_around("/export", "/undo", "/edit ship unit:Wolf hull:1", "/encounter start")


@pytest.mark.parametrize("who", ["ann", "gm"])
async def test_a_fleet_changes_nothing_for_the_opponent_or_a_gm_before_both_are_ready(tmp_path, who):
    fleets = [
        ["Wolf\nHull: 20; At: 9,9"],
        ["Viper x3\nHull: 4; At: 0,0\n\nGhost\nHull: 6; At: 1,1; Visibility: masked"],
    ]
    first, second = await seen_with_each(tmp_path, partial(Witness, who=who, with_ids=False), mustering, fleets)
    assert first == second

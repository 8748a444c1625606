"""/place, /plot and /map, and a plotted round from the table's side."""

import json
from io import BytesIO

import pytest
from PIL import Image

from tests.server import text_of


@pytest.fixture
async def battle(server, loaded_dice):
    """Ann has two ships and Bob one. Gives the card that calls for their orders."""
    loaded_dice()
    return await server.run(
        "/add full-thrust name:Ajax count:2 hull:20 side:Blue owner:ann systems:beam 3 FP-FS, pds, drive 4",
        "/add full-thrust name:Wolf hull:20 side:Red owner:bob systems:beam 2, salvo rack F, heavy missile F, drive 6",
        "/place unit:Ajax* at:0,0 velocity:4",
        "/place unit:Wolf at:0,20 heading:6 velocity:4",
        "/encounter settings order:plotted",
    )


async def spot(server, name):
    return (await server.unit(name)).position.at


def pictures(message):
    return [file.filename for file in message.attachments]


async def test_a_fight_with_no_map_has_no_sign_of_one(server):
    await server.run("/add video-game name:Tom dr:60", "/add unshielded name:Orc")
    assert "map" not in (await server.run("/hit target:Tom damage:5 by:Orc")).raw.lower()
    assert "Map" not in await server.run("/status")
    await server.refuses("/map", "No unit is on the map")
    await server.refuses("/plot order:hold unit:Tom", "order:plotted")


async def test_the_card_says_what_the_map_supplied(server):
    await server.run("/add depleting name:Kite dr:60 facings:4", "/add unshielded name:Raider")
    placed = await server.run("/place unit:Kite at:0,0", "/place unit:Raider at:10.04,4 heading:9")
    assert ("Raider is at (10, 4), heading 9" in placed, pictures(placed.messages[0])) == (True, ["map.png"])
    assert "From the map: on the right" in await server.run("/hit target:Kite by:Raider damage:50")
    assert "From the map" not in await server.run("/hit target:Kite by:Raider damage:50 facing:rear")
    assert "Kite (0, 0): Raider at range 10.81, bearing 2" in await server.run("/map")
    await server.run("/place unit:Raider at:none")
    assert "Not on the map: Raider" in await server.run("/map")


async def test_a_round_is_two_waits(server, battle):
    assert battle.pinged == {"ann", "bob"}
    assert (await server.run("@ann /plot unit:Ajax 1 order:P1+2")).private
    sealed = await server.run("@bob /plot order:-4")
    assert (sealed.posts_nothing, "Waiting on Ajax 2 (" in sealed) == (True, True)
    assert sealed.result.response.ephemeral, "anyone can open the options of a public command"
    moved = await server.run("@ann /plot unit:Ajax 2 order:hold")
    assert "Ajax 1 P1+2 → (-1.5, 5.6), heading 11, velocity 6" in moved.public
    assert (moved.pinged, pictures(moved.messages[-1])) == ({"ann", "bob"}, ["map.png"])
    assert "From the map: range 14.48, arc F" in await server.run("@bob /attack target:Ajax 1")
    assert not (await server.run("@bob /done")).pinged
    again = await server.run("@ann /done")
    assert ("Round 2" in again, "Seal your orders" in again, again.pinged) == (True, True, {"ann", "bob"})


async def test_done_holds_the_rest_and_an_order_can_be_changed_across_a_restart(server, battle):
    await server.run("@ann /plot unit:Ajax* order:+1", "@ann /done", "@ann /plot unit:Ajax 2 order:+2")
    await server.restart()
    await server.run("@bob /done")
    assert [await spot(server, name) for name in ("Ajax 1", "Ajax 2", "Wolf")] == [(0, 5), (2, 6), (0, 16)]


async def test_a_gm_who_replaces_a_players_orders_does_so_openly(server, battle):
    assert "launch sealed" in await server.run("@bob /plot launch:salvo @ Ajax 1")
    await server.run("@bob /plot order:S2")
    await server.refuses("/plot unit:Wolf launch:none", "cannot read")
    assert "replace orders that you cannot read" in await server.run("/play unit:Wolf")
    replaced = await server.run("/plot unit:Wolf order:P1")
    assert ("Wolf: orders replaced" in replaced.public, "P1" in replaced.public) == (True, False)
    assert replaced.pinged == {"bob"}
    assert "Sealed P1" in await server.run("@bob /play")


async def test_a_ships_sheet_is_drawn_in_either_half_of_the_round(server, battle):
    await server.run("/edit ship unit:Wolf lost:beam 2", "@bob /plot order:S1 launch:salvo at Ajax 1")
    for _ in range(2):
        assert pictures((await server.run("/status unit:Wolf")).messages[0]) == ["sheet.png"]
        await server.run("/next")


async def test_a_gm_is_awaited_by_a_unit_that_has_no_player(server):
    await server.run("/encounter example scenario:bridge", "/crew unit:Halcyon user:ann")
    for line in ("/encounter settings order:plotted", "/next"):
        assert "), Marauder (" in await server.run(line)


async def test_one_of_a_crew_speaks_for_it(server, battle):
    await server.run("/crew unit:Wolf user:cat", "@ann /done")
    assert "all move" in await server.run("@cat /done")


async def test_only_a_gm_forces_the_move_or_undoes_it(server, battle):
    await server.run("@ann /plot unit:Ajax 1 order:+3")
    await server.refuses("@ann /next", "Only a GM")
    await server.run("@ann /done", "@bob /plot order:+1")
    await server.refuses("@bob /undo", "Only a GM may undo a move")
    undone = await server.run("/undo")
    assert (undone.pinged, "Everyone has seen the orders of Ajax 1." in undone.public) == ({"ann", "bob"}, True)
    assert await spot(server, "Ajax 1") == (0, 0)
    await server.run("/next")
    assert [await spot(server, name) for name in ("Ajax 1", "Wolf")] == [(0, 7), (0, 16)]


async def test_the_deadline_moves_everyone_and_posts_the_map(server, battle):
    await server.run("/encounter settings deadline:1", "@bob /plot order:+1 launch:salvo at Ajax 1")
    (card,) = (message for message in await server.after_hours(2) if "all move" in text_of(message))
    assert ("The deadline has passed" in text_of(card), pictures(card)) == (True, ["map.png"])
    assert await spot(server, "Wolf") == (0, 15)
    assert any("Round 2" in text_of(message) for message in await server.after_hours(2))
    assert not (await server.unit("Ajax 1")).incoming


async def test_the_moves_card_keeps_its_map_once_its_salvo_is_answered(server, battle):
    await server.run("@ann /done", "@bob /plot launch:salvo at Ajax 1")
    moved = await server.run("@bob /plot order:hold")
    assert "Wolf launches a salvo at (0, 4)" in moved.public
    await server.press("ann", moved, "Point defence")
    card = next(message for message in server.channel.history() if message.id == moved.messages[-1].id)
    assert ("**Then**" in text_of(card), pictures(card)) == (True, ["map.png"])


BAD_INPUT = {
    "@bob /plot order:P4": "too sharp",
    "@bob /plot order:+7": "needs thrust 7",
    "@bob /plot order:-5": "never negative",
    "@bob /plot order:sideways": "cannot read",
    "@bob /plot": "Give an order",
    "@bob /plot order:hold unit:Ajax 1": "Only Ajax 1's crew",
    "@bob /plot launch:Ajax 1": "Say what to launch",
    "@bob /plot launch:beam at Ajax 1": "is not launched at a point",
    "@bob /plot launch:salvo at 0,-5": "Out of range",
    "@bob /plot launch:salvo at 1,2,3": "as a point",
    "@bob /plot launch:salvo at Decoy": "Decoy is not on the map",
    "@ann /plot unit:Ajax 1 launch:Wolf": "has no salvo",
    "/plot order:hold unit:Decoy": "Decoy is not on the map",
    "/place unit:Wolf at:2000000,0": "limit of 1,000,000",
    "/place unit:Ajax* at:1000000,0": "limit of 1,000,000",
    "/place unit:Wolf at:1,1 heading:13": "from 1 to 12",
    "/place unit:Wolf at:1,1 velocity:-1": "never negative",
    "/place unit:Wolf at:1,1 velocity:10001": "limit of 10,000",
    "/place unit:Wolf at:none heading:3": "Leave out heading",
    "@ann /place unit:Wolf at:1,1": "Only Wolf's crew",
    "/edit unit unit:Wolf thrust:9": "drive gives it its own",
    "/next rounds:2": "one move at a time",
    "@bob /attack target:Ajax 1": "Orders come first",
}


async def test_bad_input_is_refused_in_private_and_changes_nothing(server, battle):
    await server.run("/add full-thrust name:Decoy hull:5")
    for line, cause in BAD_INPUT.items():
        await server.refuses(line, cause)
    await server.run("/next")
    await server.refuses("@bob /plot order:hold", "orders are revealed")
    await server.refuses("@bob /attack target:Decoy", "Decoy is not on the map")


async def test_under_trust_gm_the_map_is_the_gms(server, battle):
    await server.run("/encounter settings trust:gm", "@bob /plot order:+1", "/next")
    await server.refuses("@bob /place unit:Wolf at:0,5", "only a GM may place")
    await server.refuses("@bob /attack target:Ajax 1 range:3", "give range, which the map has")
    assert 'at 11"' in await server.run("@bob /attack target:Ajax 1")
    assert 'at 3"' in await server.run("/attack by:Ajax 1 target:Wolf range:3")


async def test_an_amendment_measures_again_and_keeps_the_moves(server, battle, loaded_dice):
    loaded_dice(6, 6)
    await server.run("@ann /plot unit:Ajax 2 order:-4", "/next", "@bob /attack target:Ajax 1")
    step = (await server.stored()).last_step
    await server.run("/next", "@ann /plot unit:Ajax 1 order:+1", "/next", "/next", "@bob /plot order:+6")
    before = (await server.stored()).encounter.units
    amended = await server.press("gm", await server.run(f"/amend step:{step} target:Ajax 2"), "Confirm")
    after = (await server.stored()).encounter.units
    assert ("range 16.12" in amended, [unit.current_hull for unit in after]) == (True, [20, 18, 20])
    assert [(unit.position, unit.sealed) for unit in after] == [(unit.position, unit.sealed) for unit in before]


async def test_an_export_has_the_map_and_no_sealed_order(server, battle):
    await server.run("@ann /plot unit:Ajax 1 order:+3", "@ann /done")
    exported = await server.run("/export")
    file = server.file(exported, "encounter.json")
    assert ("Sealed orders are left out" in exported, b"sealed" in file) == (True, False)
    await server.press("gm", await server.say("/import", file=("encounter.json", file)), "Start")
    assert ("Ajax 1" in (await server.run("@bob /done")).raw, await spot(server, "Wolf")) == (True, (0, 20))
    for fault, cause in (
        ({"heading": 13}, "heading should be at most 12"),
        ({"at": [None, 0]}, "should be a number"),
        ({"at": [0, -9e12]}, "past the limit"),
        ({"velocity": 10**20}, "past the limit"),
    ):
        document = json.loads(file)
        document["encounter"]["units"][0]["position"] |= fault
        await server.refuses("/import", cause, file=("bad.json", json.dumps(document).encode()))


async def test_copies_and_the_next_fight_start_off_the_map(server, battle):
    await server.run("@bob /plot order:+1", "/add copy unit:Wolf", "/roster save unit:Wolf", "/add saved name:Wolf")
    assert [(unit.position, unit.sealed) for unit in (await server.stored()).encounter.units[3:]] == [(None, None)] * 2
    await server.press("gm", await server.run("/encounter start keep:all"), "Start")
    await server.refuses("/map", "No unit is on the map")


async def test_leaving_plotted_order_drops_what_was_sealed_and_says_so(server, battle):
    await server.run("@bob /plot order:+1")
    assert "sealed are dropped" in await server.run("/encounter settings order:free")
    assert (await server.unit("Wolf")).sealed is None


async def test_suggestions_never_replace_what_was_typed(server, battle):
    assert (await server.suggest("bob", "plot", "order"))[:3] == ["hold", "P1", "-1"]
    assert (await server.suggest("bob", "plot", "order", "-3"))[0] == "-3"
    assert "salvo rack at Ajax 1" in await server.suggest("bob", "plot", "launch")
    assert await server.suggest("ann", "plot", "launch", unit="Wolf") == []


async def test_a_grenade_on_the_map_by_typing(server, loaded_dice):
    loaded_dice()
    await server.run("/encounter example scenario:squad", "/encounter settings scale:2", "/place unit:Grunt* at:0,0")
    await server.run("/place unit:Vega at:0,-4")
    thrown = await server.run("/attack by:Vega weapon:Grenade target:Grunt 1@")
    assert ("From the map: range 8" in thrown, "Vega at 8" in thrown, "Grunt 5 at 16" in thrown) == (True,) * 3
    assert "Grunt 6" not in thrown
    assert await server.suggest("gm", "attack", "target", "Grunt 1@") == ["Grunt 1@"]
    await server.run("/crew unit:Vega user:ann", "/encounter settings trust:gm", "/next")
    await server.refuses("@ann /attack weapon:Grenade target:Grunt 6@0, Grunt 5@0", "give distances, which the map has")


def frames_of(data):
    return Image.open(BytesIO(data)).n_frames


@pytest.mark.parametrize(
    ("rounds", "frames"), [(2, range(9, 12)), pytest.param(70, range(30, 61), marks=pytest.mark.long)]
)
async def test_the_report_has_a_replay_of_at_most_60_frames(server, battle, rounds, frames):
    await server.run(*["/next"] * 2 * rounds)
    report = await server.run("/log file:true")
    assert frames_of(server.file(report, "replay.gif")) in frames
    assert b"(replay.gif)" in server.file(report, "battle-report.md")

"""An outsider's every message and picture is the same, whatever an unseen unit's position or a sealed order is."""

import re
from functools import partial

import pytest

from tests.witness import Witness, seen_with_each

SET_UP = [
    "/add full-thrust name:Ajax hull:30 side:Blue systems:beam 3, plasma bolt 2, salvo rack, pds, drive 4",
    "/crew unit:Ajax user:ann",
    "/add full-thrust name:Wolf hull:30 side:Red owner:bob systems:beam 2, pds, drive 6 auto-roll:true",
    "/add unshielded name:Tom hp:40 owner:bob",
    "/add unshielded name:Orc hp:40",
    "/weapon add unit:Tom name:Grenade damage:3d cr ex [1d] skill:18",
    "/place unit:Ajax at:0,0 velocity:2",
    "/place unit:Wolf at:0,20 heading:6",
    "/place unit:Tom,Orc at:9,9",
    "/encounter settings order:plotted scale:1",
]


class MapWitness(Witness):
    async def look_around(self, *more):
        await super().look_around("/status unit:Ajax private:true", *more)
        for option in ("order", "launch"):
            self.seen.append(await self.server.suggest(self.who, "plot", option, unit="Ajax"))


async def witnessed(folder, who, play, secrets):
    async def on_the_map(witness, *secret):
        await witness.server.run(*SET_UP)
        await play(witness, *secret)

    return await seen_with_each(folder, partial(MapWitness, who=who), on_the_map, secrets)


async def sealing(witness, first, second):
    await witness.say(f"@ann /plot {first}", f"@ann /plot {second}")
    await witness.look_around("/export", "/play unit:Ajax", "/add copy unit:Ajax", "/undo", "/plot unit:Ajax order:P9")
    await witness.say("/undo", "/redo")
    if witness.who == "gm":
        await witness.say("/amend step:7 void:true", "/amend step:11 void:true", "/plot unit:Ajax order:hold")


ORDERS = [
    ("order:hold", "order:hold"),
    ("order:P2+2 launch:salvo at Wolf", "order:S1-2 launch:salvo at Wolf; plasma at 3,3"),
]


@pytest.mark.parametrize("who", ["bob", "gm"])
async def test_a_sealed_order_changes_nothing_for_anyone_else(tmp_path, loaded_dice, who):
    """The GM is even in the ship's crew."""
    loaded_dice()
    one, other = await witnessed(tmp_path, who, sealing, ORDERS)
    assert one == other


async def test_but_its_crew_sees_it(tmp_path, loaded_dice):
    loaded_dice()
    one, other = await witnessed(tmp_path, "ann", sealing, ORDERS)
    assert ("Sealed** S1-2" in repr(one), "Sealed** S1-2" in repr(other)) == (False, True)


async def lurking(witness, ship_at, unit_at, order):
    await witness.say(
        "/add full-thrust name:Ghost hull:30 side:Green visibility:unseen systems:pds, drive 6",
        "/add unshielded name:Lurker hp:10 ht:10 visibility:unseen",
        f"/place unit:Ghost at:{ship_at}",
        f"/place unit:Lurker at:{unit_at}",
        f"/plot unit:Ghost order:{order}",
        "@ann /plot order:hold launch:salvo at 0,19; plasma at 0,19",
        "@bob /done",
    )
    await witness.look_around()
    await witness.say("/done", "@bob /attack by:Tom target:Orc@", "@bob /attack by:Wolf target:Ajax")
    await witness.look_around("/play unit:Tom", "/play unit:Wolf", "/undo", "/undo", "/redo")
    await witness.say("/next", "@ann /plot order:hold", "/next")
    await witness.look_around()


PLACES = [("0,18", "11,10", "+1"), ("-900,4000", "-70,70", "P3+3")]


async def test_an_unseen_units_position_changes_nothing_for_an_outsider(tmp_path, loaded_dice):
    """In one fight it is in the way of a salvo, a bolt and a grenade, and in the other, far off."""
    loaded_dice()
    one, other = await witnessed(tmp_path, "bob", lurking, PLACES)
    assert one == other
    assert not re.search("Ghost|Lurker|Green", repr([entry[0] for entry in one if entry]))


async def test_but_the_gm_sees_it_and_is_told_what_caught_it(tmp_path, loaded_dice):
    loaded_dice()
    one, other = await witnessed(tmp_path, "gm", lurking, PLACES)
    assert ["Lurker must roll HT" in repr(seen) or "Lurker: " in repr(seen) for seen in (one, other)] == [True, False]
    assert "-900, 4000" in repr(other)


async def test_a_seen_unit_cannot_point_at_an_unseen_one(server):
    await server.run(*SET_UP, "/edit unit unit:Tom visibility:unseen")
    await server.refuses("/plot unit:Orc order:to Tom", "it is unseen")
    await server.run("/edit unit unit:Tom visibility:open", "/plot unit:Orc order:to Tom")
    moved = await server.run("/edit unit unit:Tom visibility:unseen", "/next")
    assert ("Tom" in moved.public, (await server.unit("Orc")).position.at) == (False, (11, 9))


async def test_a_masked_unit_is_on_the_map_in_words(server, loaded_dice):
    loaded_dice()
    await server.run(*SET_UP, "/edit unit unit:Ajax visibility:masked", "@ann /plot order:S1 launch:salvo at Wolf")
    moved, drawn = await server.run("/next"), await server.run("/map")
    assert ("Ajax S1 →" in moved, "launches ordnance at (0, 20)" in moved, "salvo" in moved) == (True, True, False)
    assert "heading 1, velocity 2 · unhurt" in drawn


async def test_an_amendment_that_makes_a_sealed_order_impossible_does_not_tell_of_it(server):
    await server.run(*SET_UP, "/edit unit unit:Tom thrust:6")
    step = (await server.stored()).last_step
    await server.run("@bob /plot unit:Tom order:S3+3")
    assert not (await server.press("gm", await server.run(f"/amend step:{step} void:true"), "Confirm")).refused
    assert "Tom holds (its order could no longer" in await server.run("/next")


async def test_the_map_does_not_tell_of_a_masked_hulls_sections(server):
    await server.run(*SET_UP, "/edit unit unit:Orc armor:9/6/3")
    assert "From the map: on the left" in await server.run("/hit target:Orc by:Tom damage:1")
    await server.run("/edit unit unit:Orc visibility:masked")
    assert "left" not in (await server.run("/hit target:Orc by:Tom damage:1")).public


async def test_the_gm_plots_the_unseen_first_and_hears_when_a_blast_finds_one(server):
    await server.run(*SET_UP, "/add unshielded name:Lurker hp:99 visibility:unseen", "/place unit:Lurker at:9,10")
    assert "Lurker · round 1" in await server.run("/play")
    assert "Lurker" not in await server.run("@bob /hit target:Orc@ damage:30 cr ex")
    assert "News of unseen units" in await server.run("/status")

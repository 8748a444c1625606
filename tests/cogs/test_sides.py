import pytest

from tests.console import Console


@pytest.fixture
async def sides(server):
    await server.run(
        "/encounter start order:sides",
        "/add unshielded name:Orc speed:6 side:Foes count:2",
        "@ann /add video-game name:Tom dr:60 delay:0 speed:4 side:Heroes",
        "@bob /add unshielded name:Sue hp:5 speed:7 side:heroes",
        "@cat /add unshielded name:Stray speed:5",
    )
    return server


def turn(answer):
    return next(line for line in answer.public.splitlines() if line.startswith("Round")), answer.pinged


async def test_sides_go_by_their_fastest_and_the_last_done_passes_the_turn(sides):
    assert turn(await sides.run("/next")) == ("Round 1: heroes to act", {"ann", "bob"})
    assert (await sides.run("/status")).public.count("▶") == 3
    await sides.refuses("@cat /done", "not your turn")
    await sides.refuses("@ann /next", "Others on your side")
    assert "Waiting on Sue" in await sides.run("@ann /done")
    assert turn(await sides.run("@bob /done")) == ("Round 1: Foes to act", {"gm"})
    assert turn(await sides.run("/done")) == ("Round 1: Stray's turn", {"cat"})
    assert turn(await sides.run("@cat /done")) == ("Round 2: heroes to act", {"ann", "bob"})


async def test_a_unit_ticks_once_a_round_as_its_side_comes_up(sides):
    await sides.run("/edit shield unit:Tom points:0")
    points = []
    for line in ["/next", "/edit unit unit:Tom side:Foes", "/next", "/next", "/next", "/next"]:
        await sides.run(line)
        points.append((await sides.unit("Tom")).shield.points)
    assert points == [6, 6, 6, 6, 6, 12]


async def test_a_gm_is_awaited_for_a_unit_on_the_players_side(sides):
    assert (await sides.run("/edit unit unit:Orc 1 side:Heroes", "/next")).pinged == {"ann", "bob", "gm"}
    assert "Waiting on Orc 1" in await sides.run("@ann /done", "@bob /done")


async def test_a_newcomer_acts_with_its_side(sides):
    await sides.run(
        "/next", "@admin /add unshielded name:Late side:Heroes", "/add unshielded name:Imp side:Foes owner:cat"
    )
    assert "Waiting on Late" in await sides.run("@ann /done", "@bob /done")
    assert (await sides.run("@admin /done")).pinged == {"gm", "cat"}


async def test_the_destroyed_and_the_unseen_neither_act_nor_set_the_order(sides):
    await sides.run("/hit target:Sue damage:99", "/add unshielded name:Spy speed:9 side:Heroes visibility:unseen")
    told = [turn(await sides.run("/next")) for _ in range(3)]
    assert [line for line, _ in told] == ["Round 1: Foes to act", "Round 1: Stray's turn", "Round 1: Heroes to act"]
    assert told[-1][1] == {"ann"}


async def test_under_trust_gm_a_side_acts_in_any_order_but_only_in_its_turn(sides):
    await sides.run("/encounter settings trust:gm", "/next", "@ann /shields state:down", "/next")
    await sides.refuses("@ann /shields state:up", "outside its turn")


@pytest.mark.parametrize("kind", ["full-thrust name:Ajax hull:9", "copy unit:Tom name:Ajax", "saved name:Ajax"])
async def test_every_add_takes_a_side(sides, kind):
    await sides.run("/add unshielded name:Ajax side:Old", "/roster save unit:Ajax", "/remove unit:Ajax")
    await sides.run(f"/add {kind} side:Navy")
    assert (await sides.unit("Ajax")).side == "Navy"


@pytest.mark.parametrize("gone", ["/hit target:Sue damage:99", "/remove unit:Sue"])
async def test_when_the_last_who_was_awaited_is_gone_their_side_can_pass_the_turn(sides, gone):
    await sides.run("/next", "@ann /done")
    assert "Next" not in (await Console.typed(sides, "ann")).buttons
    assert (await sides.run(gone)).pinged == {"gm"}
    assert "Foes to act" in await (await Console.typed(sides, "ann")).press("Next")


async def test_whoever_runs_several_is_told_which_have_yet_to_act(sides):
    await sides.run("/weapon add unit:Orc* name:Axe damage:1 skill:9", "/add unshielded name:Imp side:Others")
    assert "Waiting on Orc 1 and 1 more" in await sides.run("/next", "/next")
    console = await Console.typed(sides, "gm")
    assert console.text.endswith("Also yet to act: Orc 2")
    await sides.run("/attack by:Orc 2 target:Tom rolled:18")
    assert "yet to act" not in (await Console.typed(sides, "gm")).text


@pytest.mark.parametrize("first", ["/next", "/next rounds:1"])
async def test_a_fast_newcomer_does_not_give_its_side_two_turns_running(server, first):
    await server.run("/encounter start order:sides", "/add unshielded name:Orc speed:4 side:Foes")
    await server.run("@ann /add unshielded name:Tom speed:6 side:Heroes", "/next", "/next")
    await server.run("/add unshielded name:Wolf speed:9 side:Foes")
    sides_up = [turn(await server.run(line))[0].split()[2] for line in (first, "/next", "/next", "/next")]
    assert sides_up == ["Heroes", "Foes", "Heroes", "Foes"]


async def test_a_revealed_ambusher_does_not_join_the_turn_that_is_under_way(server):
    await server.run("/encounter start order:sides", "/add unshielded name:Spy speed:9 side:Foes visibility:unseen")
    await server.run("/add unshielded name:Orc speed:1 side:Wild", "@ann /add unshielded name:Tom speed:6 side:Heroes")
    await server.run("/next", "/edit unit unit:Spy visibility:open")
    assert "▶ Spy" not in await server.run("/status")
    assert turn(await server.run("@ann /done"))[0] == "Round 1: Wild to act"


async def test_a_newcomers_first_turn_with_its_side_counts(sides):
    await sides.run(
        "/next", "/add unshielded name:Wolf side:Foes", "/condition unit:Wolf name:stunned rounds:1", "/next"
    )
    assert (await sides.unit("Wolf")).is_stunned
    await sides.run("/next", "/next", "/next")
    assert not (await sides.unit("Wolf")).is_stunned

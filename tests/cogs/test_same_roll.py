"""After an undo the same roll comes up again, whatever comes between."""

import re

import pytest

ATTACK = "@ann /attack target:Orc weapon:Rifle"
HIT = "@ann /hit target:Orc damage:9d pi location:random"
BURN = "@ann /hit target:Orc damage:1d-6 cr by:Ann"
SALVO = "@bob /hit target:Wolf damage:beam 3, torpedo, graser 3"


@pytest.fixture(autouse=True)
async def a_fight(server, seeded_dice):
    await server.run(
        "/add unshielded name:Orc hp:9000 dodge:3 auto-roll:true",
        "/add unshielded name:Lurker hp:9000 visibility:unseen",
        "/add full-thrust name:Wolf hull:900",
        "@ann /add unshielded name:Ann hp:9000 dodge:3",
        "/weapon add unit:Orc, Ann name:Rifle damage:9d pi skill:16",
    )


def dice_of(answer):
    dice = re.findall(r"\[[\d ]+]", repr(answer))
    assert dice
    return dice


BETWEEN = [
    [],
    [BURN],
    ["@ann /attack target:Ann weapon:1d-6 cr skill:3", "@bob /hit target:Wolf damage:pds"],
    ["@ann /hit target:Orc damage:8d", "/hit target:Lurker damage:5d", "/next", "/hit target:Wolf damage:beam 2"],
]


@pytest.mark.parametrize("between", BETWEEN, ids=["nothing", "a die", "other rolls", "a hidden step and a turn"])
async def test_the_same_command_rolls_the_same_dice(server, between):
    first = [dice_of(await server.run(line)) for line in (ATTACK, HIT, SALVO)]
    await server.run("/undo steps:3", *between)
    assert [dice_of(await server.run(line)) for line in (ATTACK, HIT, SALVO)] == first
    assert dice_of(await server.run(HIT)) != first[1], "and the roll after that is a new one"


async def test_a_players_undo_past_a_hidden_roll_and_a_restart(server):
    first = dice_of(await server.run(HIT))
    await server.run("/hit target:Lurker damage:5d", "@ann /undo")
    await server.restart()
    assert dice_of(await server.run(HIT)) == first


async def test_a_corrected_command_keeps_the_dice_but_nobody_else_gets_them(server):
    first = dice_of(await server.run("@ann /hit target:Orc damage:9d pi"))
    assert dice_of(await server.run("@ann /undo", "@bob /hit target:Ann damage:9d pi")) != first
    assert dice_of(await server.run("@ann /hit target:Orc damage:9d+1 cut")) == first
    assert dice_of(await server.run("@ann /hit target:Orc damage:9d+1 cut")) != first


async def test_a_roll_that_is_redone_is_used_up(server):
    first = dice_of(await server.run(HIT))
    assert dice_of(await server.run("/undo", "/redo", HIT)) != first


async def test_the_damage_is_the_same_whichever_way_it_is_answered(server):
    attack = await server.run("/attack by:Orc target:Ann rolled:12")
    (damage,) = dice_of(await server.press("ann", attack, "Take hits"))
    await server.run("@ann /undo")
    dodge, again = dice_of(await server.press("ann", attack, "Dodge"))
    assert again == damage
    assert not damage.startswith(dodge[:-1]), "the dodge was not to be foreseen"


async def test_an_undo_of_done_that_passes_over_a_hidden_step_takes_it_back(server):
    await server.run("@bob /add unshielded name:Bob", "@cat /add unshielded name:Spy")
    await server.run("/edit unit unit:Spy visibility:unseen", "@ann /done", "@cat /done")
    await server.run("/hit target:Lurker damage:5d", "@ann /undo")
    stored = await server.stored()
    assert [stored.people[person] for person in stored.encounter.header.done] == [server.people["cat"].id]


async def test_undoing_again_does_not_swap_two_rolls(server):
    first, second = [dice_of(await server.run(HIT)) for _ in range(2)]
    await server.run("/undo steps:2")
    for _ in range(2):
        assert dice_of(await server.run(HIT)) == first
        await server.run("/undo")
    assert [dice_of(await server.run(HIT)) for _ in range(2)] == [first, second]


async def test_a_roll_that_was_moved_to_another_target_is_not_had_again_in_a_later_round(server):
    await server.run("/add unshielded name:Imp hp:9000 count:2")
    hits = [f"@ann /hit target:{target} damage:9d" for target in ("Orc", "Imp 1", "Imp 2")]
    first = dice_of(await server.run(hits[0]))
    for hit in hits[1:]:
        assert dice_of(await server.run("/undo", hit)) == first
    assert first not in [dice_of(await server.run("/next", hit)) for hit in hits]


@pytest.mark.parametrize(
    ("between", "reworded"),
    [
        ([BURN], "damage:9d pi+ by:Ann"),
        ([BURN, "/undo", BURN], "damage:Rifle by:Ann"),
        ([], "damage:9d pi by:Drone"),
        ([], "damage:9d pi"),
    ],
)
async def test_other_words_for_the_same_roll_get_the_same_dice(server, between, reworded):
    first = dice_of(await server.run("@ann /add unshielded name:Drone", "@ann /hit target:Orc damage:9d pi by:Ann"))
    assert dice_of(await server.run("/undo", *between, f"@ann /hit target:Orc {reworded}")) == first


async def test_a_dodge_is_the_same_whether_it_is_pressed_or_rolled_at_once(server):
    attack = "/attack by:Orc target:Ann rolled:15"
    at_once = dice_of(await server.run("/encounter settings auto-roll:all", attack))
    waiting = await server.run("/undo steps:2", attack)
    assert dice_of(await server.press("ann", waiting, "Dodge")) == at_once

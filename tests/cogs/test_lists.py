"""Several units in one command."""

import pytest


@pytest.fixture
async def squad(server):
    await server.run(
        "/add unshielded name:Grunt hp:10 count:3",
        "/weapon add unit:Grunt* name:Rifle damage:2d pi skill:12",
        "@ann /add video-game name:Tom dr:60",
        "@bob /add unshielded name:Sue hp:99",
    )
    return server


async def names(server):
    return [unit.name for unit in (await server.stored()).encounter.units]


@pytest.mark.parametrize(
    "typed", ["Grunt*, Sue", "grunt *,sue", " Su , G* ,", "Grunt 1,Grunt 2,, Grunt3, Sue", "Grunt\uff0a\uff0cSue"]
)
async def test_a_list_as_people_type_it(squad, typed):
    assert "4 units leave" in await squad.run(f"/remove unit:{typed}")
    assert await names(squad) == ["Tom"]
    await squad.run("/undo")
    assert len(await names(squad)) == 5


@pytest.mark.parametrize(
    ("typed", "gone"),
    [
        ("Tom, Sue", {"Tom, Sue"}),
        ("Tom, S", {"Tom, Sue"}),
        ("Grunt*", {"Grunt*"}),
        ("Sue, Tom", {"Sue", "Tom"}),
        ("Grunt 2, tom,sue, Grunt*", {"Grunt 2", "Tom, Sue", "Grunt*"}),
    ],
)
async def test_a_whole_name_wins_over_either_reading(squad, typed, gone):
    await squad.run("/add unshielded name:Tom, Sue", "/add unshielded name:Grunt*")
    before = await names(squad)
    await squad.run(f"/remove unit:{typed}")
    assert set(before) - set(await names(squad)) == gone


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/hit target:Tom, Sou, Grunt 1 damage:3", "no unit called “Sou”"),
        ("/hit target:Tom, Orc* damage:3", "starts with “Orc”"),
        ("/hit target:Grunt*, Grunt 2 damage:3", "Grunt 2 more than once"),
        ("/hit target:, damage:3", "at least one visible character"),
        ("/hit target:Tom, Sue damage:1d rolled:3", "Leave out rolled"),
        ("/hit target:Tom, Sue damage:1 hits:151", "300 hits"),
        (f"/hit target:{'Tom,' * 201} damage:3", "200 commas"),
        ("/attack by:Grunt*, Tom target:Sue", "Tom has no saved weapon"),
        ("/attack by:Grunt* target:Sue weapon:Axe", "Grunt 1: There is no weapon called “Axe”"),
        ("/edit unit unit:Grunt* name:Orc", "cannot share one name"),
        ("/edit unit unit:Sue, Grunt* current-hp:50", "Grunt 1: current-hp can be at most 10"),
        ("/weapon remove unit:Grunt 1, Sue name:Rifle", "Sue: There is no weapon"),
        ("@ann /remove unit:Tom, Sue", "Only Sue's crew"),
        ("@ann /edit unit unit:Tom, Sue hp:99", "Only Sue's crew"),
        ("@ann /attack by:Grunt* target:Sue", "Only Grunt 1's crew"),
    ],
)
async def test_if_any_part_is_refused_nothing_happens(squad, line, cause):
    await squad.refuses(line, cause)


async def test_an_edit_passes_over_a_unit_that_is_so_already(squad):
    await squad.run("/edit unit unit:Grunt 2 side:Foes")
    assert "2 units: side changed\nGrunt 1, Grunt 3" in await squad.run("/edit unit unit:Grunt* side:Foes")
    await squad.refuses("/edit unit unit:Grunt* side:Foes", "already")


async def test_a_hit_is_rolled_afresh_for_each_target(squad, loaded_dice):
    loaded_dice(1, 2, 5)
    await squad.run("/hit target:Grunt* damage:1d")
    assert [(await squad.unit(f"Grunt {n}")).current_hp for n in (1, 2, 3)] == [9, 8, 5]


@pytest.mark.parametrize(
    ("by", "pairs"),
    [
        ("Grunt*", {"Tom": ["Grunt 1", "Grunt 3"], "Sue": ["Grunt 2"]}),
        ("Grunt 3", {"Tom": ["Grunt 3"], "Sue": ["Grunt 3"]}),
    ],
)
async def test_attackers_are_dealt_to_targets_in_order_with_one_card_and_one_ping(squad, loaded_dice, by, pairs):
    loaded_dice()
    attack = await squad.run(f"/attack by:{by} target:Tom, Sue")
    assert {name: [each.by.name for each in (await squad.unit(name)).incoming] for name in pairs} == pairs
    assert (len(attack.messages), attack.pinged) == (1, {"ann", "bob"})


async def test_those_who_fire_together_fire_at_once(squad, loaded_dice):
    loaded_dice(*[1] * 6)
    await squad.run("/weapon add unit:Grunt* name:Rifle damage:99 skill:12")
    await squad.run("/attack by:Grunt 1, Grunt 2 target:Grunt 2, Grunt 1")
    assert [(await squad.unit(f"Grunt {n}")).destroyed for n in (1, 2)] == [True, True]
    assert not (await squad.press("gm", await squad.run("/amend step:4 void:true"), "Confirm")).refused


async def test_a_pattern_in_an_attack_passes_over_the_destroyed_and_says_so(squad):
    await squad.run("/hit target:Grunt 2 damage:99")
    assert "Left out, as destroyed: Grunt 2" in await squad.run("/attack by:Grunt* target:Sue")
    await squad.refuses("/attack by:Grunt 1, Grunt 2 target:Sue", "Grunt 2 is destroyed")
    await squad.refuses("/attack by:Grunt 1 target:Grunt 2*", "Every unit that the pattern matches is destroyed")


async def test_a_facing_is_asked_for_once_for_each_target(squad, loaded_dice):
    loaded_dice()
    await squad.run("/add depleting name:Ship dr:9 facings:2 count:2")
    first = await squad.run("/attack by:Grunt* target:Ship*")
    assert "Which facing of Ship 2" in (second := await squad.press("gm", first, "Rear"))
    assert "3 of 3 attacks hit\n" in await squad.press("gm", second, "Front")
    assert [each.facing for each in (await squad.unit("Ship 1")).incoming] == ["rear", "rear"]


async def test_a_pattern_never_matches_counts_or_mentions_a_unit_that_the_caller_cannot_see(squad):
    await squad.run("/add unshielded name:Grunt 9 hp:10 visibility:unseen", "/add copy unit:Grunt 9 name:Spy")
    assert "Grunt 9" not in await squad.run("@ann /hit target:Grunt* damage:1")
    assert (await squad.unit("Grunt 9")).current_hp == 10
    await squad.refuses("@ann /hit target:Spy* damage:1", "No unit's name starts with “Spy”.")
    assert await squad.suggest("ann", "hit", "target", "Tom, Spy*") == []
    await squad.run("/remove unit:Grunt 3")
    for line in ("/hit target:Grunt* damage:1", "/edit unit unit:Grunt* dodge:9", "/remove unit:Grunt*"):
        answer = await squad.run(line)
        assert answer.messages[0].flags.ephemeral, "its options could be opened"
        assert "Grunt 2" in answer.public
        assert not [secret for secret in ("Grunt 9", "3 units", "more", "Working") if secret in answer.public]


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("Grunt 1, gr", ["Grunt 1, Grunt 2", "Grunt 1, Grunt 3"]),
        ("Grunt*,", ["Grunt*, Tom", "Grunt*, Sue"]),
        ("Tom, Gr*", ["Tom, Gr*"]),
        ("su", ["Sue"]),
    ],
)
async def test_autocomplete_completes_the_last_name(squad, typed, suggested):
    for command, option in [("hit", "target"), ("attack", "by"), ("remove", "unit"), ("weapon add", "unit")]:
        assert await squad.suggest("gm", command, option, typed) == suggested
    assert await squad.suggest("gm", "attack", "weapon", by="Grunt*") == ["Rifle"]


async def test_under_trust_gm_a_list_is_one_request(squad):
    await squad.run("/crew user:ann unit:Sue", "/encounter settings trust:gm")
    request = await squad.run("@ann /weapon add unit:Tom, Sue name:Knife damage:1d")
    assert "2 units: weapon saved" in await squad.press("gm", request, "Approve")


class TestAmending:
    @staticmethod
    async def amend(server, options):
        return await server.press("gm", await server.run(f"/amend step:5 {options}"), "Confirm")

    async def test_each_part_keeps_its_own_dice(self, squad, loaded_dice):
        loaded_dice(1, 1, 2, 2, 4, 4)
        await squad.run("/hit target:Grunt* damage:2d")
        await self.amend(squad, "damage:1d")
        assert [(await squad.unit(f"Grunt {n}")).current_hp for n in (1, 2, 3)] == [9, 8, 6]

    async def test_a_volley_and_its_answers_follow_a_new_target(self, squad, loaded_dice):
        loaded_dice()
        await squad.press("ann", await squad.run("/attack by:Grunt* target:Tom"), "Dodge all")
        await self.amend(squad, "target:Sue")
        assert ((await squad.unit("Tom")).shield.points, (await squad.unit("Sue")).current_hp) == (60, 81)

    async def test_a_step_with_several_targets_cannot_be_given_one(self, squad):
        await squad.run("/hit target:Grunt* damage:2d")
        await squad.refuses("/amend step:5 target:Sue", "several targets")


@pytest.mark.parametrize("line", ["/roster save unit:Imp*", "/add copy unit:Imp 1 and Imp 2"])
async def test_an_option_that_takes_one_unit_says_so(server, line):
    await server.run("/add video-game name:Imp dr:9 count:2")
    await server.refuses(line, "takes one unit, not a list")

"""Zones, effects, moving and melee, by their commands and on their cards."""

import json
from io import BytesIO

import pytest
from PIL import Image

from bot.rules.values import limits
from tests.console import Console
from tests.forms import edit, paste

FIELD = """
Zone: Nebula; At: 0,0; Radius: 2; Effect: to hit -3
Zone: Pillar; At: 5,5; Effect: blocks fire

Tom
Side: Heroes; At: 0,0
HP 50; Move 5; Dodge 8
Rifle (14): 2d pi
Sword (14): 6 cr, Reach 1

Orc
Side: Orcs; At: 10,0
HP 50; Move 5; Dodge 8; Parry 11; Block 10
Bow (14): 1d imp

Imp x2
Side: Orcs; At: 10,10
HP 9; Move 3
"""


@pytest.fixture
async def field(server, loaded_dice):
    loaded_dice()
    await paste(server, FIELD)
    await server.run("/encounter settings scale:1", "/crew unit:Tom user:ann")
    return server


async def test_an_attacks_card_names_each_effect_that_counted(field):
    await field.run("/condition unit:Orc name:cover")
    shot = await field.run("@ann /attack target:Orc weapon:Rifle")
    assert "Skill 14, range 10 yd -4, Nebula -3, cover -2 = 5" in shot.public
    await field.run("/zone name:Ward effect:dr +2, dodge +1")
    shot = await field.run("@ann /attack target:Orc weapon:Rifle rolled:5")
    answered = await field.press("gm", shot, "Dodge")
    assert "Dodge, Ward +1: [3 3 3] = 9 against 9" in answered.public
    assert "Counting Ward (dr +2)" in await field.run("/hit target:Orc damage:9")


async def test_a_ruling_counts_the_effects_on_its_target(field):
    await field.run("/condition unit:Orc name:cover", "/zone name:Ward at:10,0 effect:dr +20")
    odds = await field.run("/ruling odds target:Orc damage:2d skill:12")
    assert ("cover -2 = 10" in odds, "0% past the armor" in odds, "Ward (dr +20)" in odds) == (True, True, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/zone name:Fog effect:to hit -3, flying", "no effect called “flying”"),
        ("/condition unit:Tom name:odd effect:luck +1", "no effect called “luck +1”"),
        ("@ann /zone name:Fog effect:dr +9", "Only a GM"),
        ("@ann /attack target:Imp 1 weapon:Rifle", "Pillar is in the way"),
        ("@ann /attack target:Orc weapon:Sword", "10 yd away"),
        ("@ann /move to:Narnia", "no unit or zone called “Narnia”"),
        ("@ann /move to:behind Orc", "no zone called “Orc”"),
        ("@ann /move to:P2", "no thrust"),
        ("@ann /move to:Tom", "Tom"),
        ("@ann /move to:1,1 unit:Orc", "crew"),
    ],
)
async def test_bad_input_gets_a_private_refusal_that_names_the_cause(field, line, cause):
    await field.refuses(line, cause)


async def test_a_negative_radius_and_one_zone_too_many_are_refused(field):
    await field.refuses(paste(field, "Zone: Fog; At: 1,1; Radius: -3"), "radius")
    await paste(field, "\n".join(f"Zone: Z{number}; At: {number},50" for number in range(limits.ZONES.most - 2)))
    await field.refuses("/zone name:Last at:0,0", "100 zones")


async def test_a_slip_in_an_edited_block_does_not_take_a_figure_away(field):
    await field.refuses(edit(field, "Orc", "Parry 11", "Parry 1O"), "1O")


@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("orc", (5, 0)),
        ("To Orc.", (5, 0)),
        ("(3, 4)", (3, 4)),
        ("towards the Orc", (5, 0)),
        ("Away from orc", (-5, 0)),
        ("pill", (3.54, 3.54)),
    ],
)
async def test_a_move_as_people_type_it_is_made_once_a_turn(field, typed, end):
    await field.run("/encounter settings trust:gm", f"@ann /move to:{typed}")
    assert (await field.unit("Tom")).position.at == end
    await field.refuses("@ann /move to:0,0", "already moved this turn")
    await field.run("@ann /undo", "@ann /move to:1,0")


async def test_a_group_takes_one_order_and_a_pattern_passes_over_those_that_have_moved(field):
    assert "2 units move towards Tom" in await field.run("/move unit:Imp* to:Tom")
    await field.run("/next", "/move unit:Imp 1 to:Tom")
    assert "Left out, as moved already: Imp 1" in await field.run("/move unit:Imp* to:Tom")
    await field.refuses("/move unit:Imp* to:Tom", "already moved")


async def test_under_plotted_orders_a_move_is_sealed(field):
    await field.run("/encounter settings order:plotted")
    assert (await field.run("@ann /move to:Orc")).private
    await field.run("/plot unit:Orc order:away from Tom", "/next")
    assert [(await field.unit(name)).position.at for name in ("Tom", "Orc")] == [(5, 0), (15, 0)]


async def test_under_trust_gm_a_player_may_only_take_cover_or_go_prone(field):
    await field.run("/condition unit:Tom name:burning effect:each turn 1 burn", "/encounter settings trust:gm")
    await field.run("@ann /condition name:cover", "@ann /condition name:prone")
    for options in ("cover effect:to be hit -9", "tough dr +9", "burning remove:true", "burning effect:none"):
        await field.refuses(f"@ann /condition name:{options}", "take cover or go prone")


async def test_a_blows_card_leads_with_the_best_defence(field):
    await field.run("/place unit:Tom at:9,0")
    first, second = [await field.run("@ann /attack target:Orc weapon:Sword") for _ in range(2)]
    assert [button.label for button in field.buttons(first.messages[-1])][:4] == [
        "Parry",
        "Block",
        "Dodge",
        "Take hits",
    ]
    assert "Orc parries the hit" in (await field.press("gm", first, "Parry")).public
    assert "Parry, 1 earlier parry -4: [3 3 3] = 9 against 7" in (await field.press("gm", second, "Parry")).public


async def test_a_parry_against_a_bullet_is_refused(field):
    await field.run("/place unit:Tom at:9,0")
    blow = await field.run("@ann /attack target:Orc weapon:Sword")
    (as_drawn,) = blow.messages
    await field.press("gm", await field.run(f"/amend step:{(await field.stored()).last_step} damage:Rifle"), "Confirm")
    await field.refuses(field.press_again("gm", as_drawn, "Parry"), "only against a melee weapon")


async def test_a_masked_units_card_does_not_say_which_defences_it_has(field):
    await field.run("/place unit:Tom at:9,0", "/edit unit unit:Orc visibility:masked")
    blow = await field.run("@ann /attack target:Orc weapon:Sword")
    assert ("Parry" in blow, "Block" in blow) == (False, False)
    assert "Orc parries" not in blow
    await field.press("gm", blow, "Defend")
    assert (await field.unit("Orc")).current_hp == 50


async def test_a_new_round_tells_of_damage_each_turn_and_the_roll_that_it_brings(field):
    await field.run("/edit unit unit:Tom ht:10", "/condition unit:Tom name:burning effect:each turn 30 burn")
    round_two = await field.run("/next")
    assert ("Burning hits with 30 burn" in round_two, "Tom must roll HT" in round_two) == (True, True)
    await field.run("/undo")
    assert (await field.unit("Tom")).current_hp == 50


async def test_zones_are_stored_once_and_not_with_each_step(field):
    def size(db):
        return db.execute(
            "SELECT (SELECT sum(length(part)) FROM parts), max(id), sum(length(record)) FROM steps"
        ).fetchone()

    async def growth_of_a_round():
        before = await field.bot.store.read(size)
        await field.run("/hit target:Orc damage:0", "/next")
        after = await field.bot.store.read(size)
        return after[0] - before[0], after[2] - before[2]

    await growth_of_a_round()
    _, among_two = await growth_of_a_round()
    await paste(
        field, "\n".join(f"Zone: Z{7**number % 9973}; At: {number},50; Effect: dr +{number}" for number in range(1, 90))
    )
    parts, among_many = await growth_of_a_round()
    assert (parts, among_many < among_two + 40) == (0, True)


async def test_zones_outlast_an_export_and_a_hand_edit_is_held_to_the_limits(field):
    await field.run("/condition unit:Tom name:burning effect:each turn 1d burn", "/zone name:Nebula visibility:unseen")
    before = (await field.stored()).encounter
    export = field.file(await field.run("/export"), "encounter.json")
    await field.press("gm", await field.say("/import", file=("fight.json", export)), "Start")
    after = (await field.stored()).encounter
    assert (after.header.zones, after.units[0].status) == (before.header.zones, before.units[0].status)
    for old, new, cause in (("1d burn", "900d burn", "dice or guns"), ("Pillar", "nebula", "more than once")):
        edited = json.dumps(json.loads(export)).replace(old, new).encode()
        await field.refuses("/import", cause, file=("fight.json", edited))


def colours(picture):
    image = Image.open(BytesIO(picture))
    image.seek(getattr(image, "n_frames", 1) - 1)
    return image.convert("RGB").getcolors(1 << 20)


def reddened(picture):
    """The share of a picture that has the dark red of a zone that does damage."""
    counts = colours(picture)
    red = sum(count for count, (red, green, blue) in counts if 50 < red < 90 and red > green + 15 and red > blue + 5)
    return red / sum(count for count, _ in counts)


@pytest.mark.parametrize(("circle", "least", "most"), [
    ("at:5,0 radius:2", 0.03, 0.2), ("at:5,0 radius:900000", 0.6, 1), ("at:900005,0 radius:900000", 0.3, 0.55),
])  # fmt: skip
async def test_a_zone_of_any_size_is_drawn_on_the_map_and_in_the_replay(field, circle, least, most):
    assert reddened(field.file(await field.run("/map"), "map.png")) < 0.005
    await field.run(f"/zone name:Lava {circle} effect:each turn 1 burn", "@ann /move to:Orc")
    assert least < reddened(field.file(await field.run("/map"), "map.png")) < most
    assert least < reddened(field.file(await field.run("/log file:true"), "replay.gif")) < most


async def test_a_zones_name_stays_text(field):
    card = await field.run("/zone name:**@everyone** at:0,0 effect:to hit -1")
    shot = await field.run("@ann /attack target:Orc weapon:Rifle")
    assert all("\\*\\*@\u200beveryone" in each.raw for each in (card, shot, await field.run("/map")))


async def test_a_player_cannot_lie_down_for_the_shot_and_get_up_for_the_dodge(field):
    await field.run("@ann /condition name:prone", "/attack by:Orc target:Tom rolled:6")
    await field.refuses("@ann /condition name:prone remove:true", "before it answers")


async def test_a_second_blows_card_leads_with_what_will_then_be_best(field):
    await field.run("/place unit:Tom at:9,0")
    _, second = [await field.run("@ann /attack target:Orc weapon:Sword") for _ in range(2)]
    assert [button.label for button in field.buttons(second.messages[-1])][:3] == ["Block", "Dodge", "Parry"]


async def test_a_group_attacks_with_those_that_are_placed_to(field):
    await field.run("/weapon add unit:Imp* name:Claw damage:1 cr skill:12 reach:C", "/place unit:Imp 1 at:1,0")
    console = await Console.typed(field, "gm", "unit:Imp*")
    assert "Left out, as out of reach or sight: Imp 2" in console.text
    assert "Imp 1 scores 1 hit on Tom" in (await console.press("Fire")).public
    assert "Left out, as out of reach or sight: Imp 2" in await field.run("/attack by:Imp* target:Tom")
    await field.refuses("/attack by:Imp 1, Imp 2 target:Tom", "Imp 2")


async def test_a_ruling_names_the_defence_that_it_counts_on(field):
    assert "Parry 11" in await field.run("@ann /ruling odds damage:Sword target:Orc skill:14")


async def test_a_name_that_a_unit_and_a_zone_share_is_not_guessed_at(field):
    await field.run("/zone name:Orc at:0,9")
    await field.refuses("@ann /move to:Orc", "both a unit and a zone")
    assert "both a unit and a zone" in await paste(field, "When Tom reaches Orc: say Hello")
    assert not (await field.stored()).encounter.header.when_lines


async def test_the_closing_card_does_not_list_those_who_leave_cover(field):
    await field.run("/condition name:cover unit:Imp*")
    assert "cover" not in (await field.run("/encounter end")).public
    assert "cover" not in await field.run("/status")

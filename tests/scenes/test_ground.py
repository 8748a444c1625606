"""Zones, conditions with effects, Move, Parry, Block and Reach, as text."""

import pytest

from bot.rules import Dice, Encounter, Refusal, actions, apply
from bot.rules.effect_text import read_effects
from bot.rules.map.zones import Zone
from bot.scenes.lines import cleaned
from bot.scenes.ready_fights import no_roster
from bot.scenes.scene import opening, read_scene, write_scene
from tests.scenes.texts import _WORDS, only_unit, read

NEBULA = Zone(name="Nebula", at=(5, 10), radius=6, effects=read_effects("to hit -3, no recharge"))
LIN = "Lin\nAt: 0,0\nHP 10; Move 5"


def scene(text):
    return read_scene(cleaned(f"Scene: Test\n{text}"), no_roster)


@pytest.mark.parametrize(
    "text",
    [
        "Zone: Nebula; At: 5,10; Radius: 6; Effect: to hit -3, no recharge",
        "ZONE: Nebula\nAt: 5, 10\nRadius: 6\nEffects: To hit −3, No recharge.",
        "- **Zone:** Nebula\n- **At:** 5,10\n- **Radius:** 6\n- **Effect:** to hit -3,\nno recharge",
        "Zone: Nebula at 5,10 radius 6\nEffect: to hit -3; no recharge",
        "Zone: Nebula; Radius 6; At 5,10\nEffect:\nto hit -3\nno recharge",
        "1. Zone: Nebula (5,10); Radius: 6, to hit -3\nno recharge",
        "Zone 1: Nebula; At: 5,10; Radius: 6\nEffect to hit -3, no recharge",
        "Zone Nebula at 5,10, radius 6, to hit -3, no recharge",
    ],
)
@pytest.mark.parametrize("layout", ["{zone}\n\n{lin}", "\n{lin}\n\n{zone}", "\n{lin}\n{zone}", "\n{zone}\n{lin}"])
def test_a_zone_as_gms_write_it(text, layout):
    found = scene(layout.format(zone=text, lin=LIN))
    assert (found.script.zones, found.notes.left_out) == ((NEBULA,), [])
    assert [each.unit for each in found.blocks] == [only_unit(LIN)]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Zone: Fog; At: 1,1; Raduis: 3", "not_of_a_zone"),
        ("Zone: Fog; At: 1,1\nRaduis: 3", "not_of_a_zone"),
        (f"{LIN}\n\nZone: Fog; At: 1,1\n\nVisibility: unseen", "figures_after_a_zone"),
        (f"{LIN}\n\nZone: Fog; At: 1,1\nSide: Guards", "figures_after_a_zone"),
        ("Briefing: Go.\nZone Mines at 1,1, each turn 1d, unseen", "bad_point"),
        ("Zone: Fog; At: 1,1\nVisiblity: unseen", "misspelt_key"),
        ("Zone: Fog; At: 1,1; unseen", "key_needs_another"),
        ("Zone: Fog; At: 1,1; HP 10", "not_of_a_zone"),
        ("Zone: Fog; At: 1,1; At: 2,2", "given_twice"),
        ("Zone: Fog; Effect: gloom", "unknown_effect"),
        ("Zone: Fog; At: 1,1\nZone: fog; At: 2,2", "zone_exists"),
        ("Zone: Fog", "zone_needs_a_place"),
    ],
)
def test_a_mistake_in_a_zone_is_refused(text, why):
    with pytest.raises(Refusal) as raised:
        scene(f"\n{text}")
    assert raised.value.facts["cause"].reason == why


@pytest.mark.parametrize("aside", ["Notes: laid last night", "It was laid last night."])
def test_a_note_in_a_zones_block_does_not_give_its_keys_to_the_unit_above(aside):
    found = scene(f"\n{LIN}\n\nZone: Mines\nEffect: each turn 2d cr\n{aside}\nVisibility: unseen\nAt: 5,10")
    assert [(zone.is_unseen, zone.at) for zone in found.script.zones] == [(True, (5, 10))]
    assert found.blocks[0].unit == only_unit(LIN)


def test_a_units_figures_go_on_after_a_zone_in_its_block():
    found = scene(f"\n{LIN}\nZone: Crates; At: 1,1; Effect: to be hit -2\nDR 4")
    assert (found.blocks[0].unit.armor.dr, str(found.script.zones[0].effects)) == (4, "to be hit -2")


@pytest.mark.parametrize("name", ["Drop Zone 1", "Low visibility", "Command Center 2", "Fog at sea"])
def test_a_zones_name_can_hold_a_key(name):
    assert scene(f"Zone: {name}; At: 1,1").script.zones[0].name == name


@pytest.mark.parametrize("note", ["Effects: stinks.", "Zones: swamp, marsh.", "Radios: two.", "Zone Guardian"])
def test_a_units_other_notes_are_not_taken_for_slips(note):
    assert only_unit(f"{LIN}\n{note}") == only_unit(LIN)


def test_a_units_own_note_about_a_zone_stays_a_note():
    (lin,), notes = read(f"{LIN}\nZone: north wing")
    assert (lin, notes.left_out) == (only_unit(LIN), ["Zone"])


@pytest.mark.parametrize("name", [*_WORDS, "Low Visibility", "Effect at Radius"])
def test_any_zone_reads_back_the_same(name):
    zones = (NEBULA.but(name=name, is_unseen=True), Zone(name="Dark", effects=read_effects("each turn 1d burn")))
    header = Encounter().header.but(zones=zones)
    assert read_scene(write_scene("Test", header, None, [], []), no_roster).script.zones == zones


def test_a_when_line_can_reach_and_reveal_a_zone():
    zones = "Zone: Gate; At: 8,0; Radius: 2\nZone: Mines; At: 0,9; Visibility: unseen"
    action, unknown = opening(scene(f"\n{zones}\n\n{LIN}\n\nWhen Lin reaches the Gate: reveal Mines"), [], 1)
    fight, _ = apply(Encounter(), action, Dice(()))
    assert (unknown, fight.header.zones[1].is_unseen) == ([], True)
    fight, _ = apply(fight, actions.Move(unit=fight.units[0].id, to={"zone": "Gate"}), Dice(()))
    assert not fight.header.zones[1].is_unseen


@pytest.mark.parametrize(
    "line",
    [
        "Condition: prone; burning, rounds 3, effect: each turn 1d burn, no recharge",
        "Conditions: prone, burning; Effect: each turn 1d burn, no recharge, for 3 rounds",
        "Condition: prone\nCondition: burning (3 rounds)\nEffect: each turn 1d burn, no recharge",
        "Condition: prone; burning, effect: each turn 1d burn; no recharge (3 rounds)",
        "Condition: prone; burning, rounds 3 (effect: each turn 1d burn, no recharge)",
    ],
)
def test_a_condition_with_effects(line):
    prone, burning = only_unit(f"Tom\nHP 9\n{line}").status.as_shown().conditions
    assert (prone.name, burning.name, burning.ticks) == ("prone", "burning", 3)
    assert str(burning.effects) == "each turn 1d burn, no recharge"


@pytest.mark.parametrize(
    ("text", "figures", "left_out"),
    [
        ("Move 5; Parry 10; Block 9", (5, 10, 9), []),
        ("Basic Move 6 [0]; Move 4; Parry 10U", (4, 10, None), ["Basic Move 6"]),
        ("Basic Move: 6 Parry/Block: 10/9", (6, 10, 9), []),
        ("Parry 9; Parry 11", (None, 11, None), ["Parry 9"]),
        ("Move: 5/10; Parry: N/A", (None, None, None), ["Move: 5/10", "Parry"]),
        ("Sword (14): 2d cut, Reach 1, Parry 10; Move 5", (5, 10, None), []),
        ("Sword (14): 2d cut, Reach 1, Parry -1", (None, None, None), ["Parry"]),
        ("Move 5.00; Parry: -1; Block +1", (5, None, None), ["Parry: -1", "Block +1"]),
        ("Move 5.5; Parry: 10,11", (None, None, None), ["Move 5.5", "Parry: 10,11"]),
        ("Move: 15 feet; Block 4 guards at it", (None, None, None), ["Move: 15 feet", "Block 4 guards at…"]),
        ("Sword (14): 2d cut, Reach 1. Cannot parry 3 times.", (None, None, None), ["Cannot parry 3 times"]),
    ],
)
def test_move_parry_and_block(text, figures, left_out):
    (unit,), notes = read(f"Tom\nHP 9\n{text}")
    assert ((unit.move, unit.parry, unit.block), notes.left_out) == (figures, left_out)


@pytest.mark.parametrize(
    ("figure", "reach"),
    [
        ("Reach C, 1.", "C,1"),
        ("Reach 5", "melee 5"),
        ("Range 2", "max 2"),
        ("Reach 10, Acc 2", "10"),
        ("Reach 1, Range 5/10", "5/10"),
    ],
)
def test_reach_is_for_melee_and_range_is_not(figure, reach):
    assert str(only_unit(f"Tom\nKnife (12): 1d cut, {figure}").weapons[0].reach) == reach

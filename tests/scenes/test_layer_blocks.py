"""Layers, weaknesses, damage words and spare shields in stat blocks."""

import pytest

from bot.rules import Supply
from bot.rules.gurps.shields.shield_text import read_shield
from bot.rules.gurps.weakness import read_body_weakness
from bot.scenes.blocks import blocks_of
from bot.scenes.figures import Notes
from bot.scenes.ready_fights import no_roster
from bot.scenes.units import read_units
from tests.fight import refused
from tests.layers import layered, spare


def read(text, notes=None):
    notes = notes or Notes()
    (newcomers,) = read_units(blocks_of(text, notes), no_roster, notes)
    return newcomers.unit


LAYERS = "Barrier 50, rate 20, delay 3, cor x2; Armor 30, burn x2, overflow, nova 4d burn ex"


@pytest.mark.parametrize(
    "lines",
    [
        f"HP 100\nShield: video-game 20\nLayers: {LAYERS}",
        f"HP 100; Shield: video-game 20; Layers: {LAYERS}",
        f"Layers: {LAYERS}; HP 100\nShield: video-game 20",
        "HP 100\nShield: video-game 20\n" + "\n".join(f"Layer: {each}" for each in LAYERS.split("; ")),
        "HP 100\nShield: video-game 20\n**Layers:**\n" + "\n".join(f"- {each}" for each in LAYERS.split("; ")),
        "HP 100\nShield: video-game 20\nLayers: " + LAYERS.replace("; ", ";\n"),
        "HP 100\nShield: video-game 20\nLayers: " + LAYERS.replace(", burn", ",\nburn"),
        "HP 100\nShield: video-game 20\nLayers: Barrier 50; Rate: 20; Delay: 3; Weakness: cor x2\n"
        "Layers: Armor 30, overflow: yes, weakness: burn x2, variants: nova 4d burn ex.",
    ],
)
def test_layers_as_people_write_them(lines):
    notes = Notes()
    assert read(f"Tom\n{lines}", notes) == layered(shield="video-game 20", layers=LAYERS)
    assert notes.left_out == []


def test_what_follows_the_layers_is_still_the_units():
    unit = read("Tom\nLayers: Ward 5; DR 4; Dodge 8; Side: Red\nSword (12): 2d cut")
    assert ([each.name for each in unit.layers], unit.armor.dr, unit.dodge, unit.side) == (["Ward"], 4, 8, "Red")
    assert unit.weapons[0].name == "Sword"


@pytest.mark.parametrize(
    ("lines", "of_the_shield", "of_the_body"),
    [
        ("HP 9\nShield: video-game 20; Weakness: ion x2", "ion", None),
        ("HP 9\nShield: video-game 20\nWeakness: ion x2", "ion", None),
        ("HP 9; Weakness: ion x2\nShield: video-game 20", None, "ion"),
        ("Shield: video-game 20\nHP 9; Weakness: ion x2", None, "ion"),
        ("HP 9\nShield: depleting 20\nWeakness: ion x2", None, "ion"),
        ("HP 9\nWeakness: ion x2", None, "ion"),
        ("HP 9; Weakness: warp x2\nShield: video-game 20; Weakness: ion x2", "ion", "warp"),
        ("HP 9\nShield: video-game 20; Weakness: ion x2; Body weakness: warp x2", "ion", "warp"),
    ],
)
def test_a_weakness_is_the_shields_only_beside_the_shield(lines, of_the_shield, of_the_body):
    unit = read(f"Tom\n{lines}")
    assert unit.shield.kinds_known == ((of_the_shield,) if of_the_shield else ())
    assert unit.weakness == read_body_weakness(f"{of_the_body} x2" if of_the_body else "none")


def test_a_books_weakness_is_left_out_and_named():
    notes = Notes()
    assert read("Ghoul\nST: 12 HP: 12\nDX: 11 Will: 10\nWeakness: sunlight", notes).weakness == {}
    assert "Weakness: sunlight" in notes.left_out


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("Gun (12): 3d burn ion", "3d burn ion"),
        ("Gun (12): 3d burn Ion warp, RoF 3", "3d burn ion warp"),
        ("Gun (12): 3d ion", "3d ion"),
        ("Gun (12): 3d burn ion linked 1d tox viral.", "3d burn ion linked 1d tox viral"),
        ("Gun (12): 3d burn in a cone", "3d burn"),
    ],
)
def test_a_weapon_keeps_its_damage_words(line, damage):
    assert read(f"Tom\nHP 9\n{line}").weapons[0].damage == damage


def test_a_shields_traits_go_in_its_variants():
    variants = "Variants: nova 4d burn ex, amp 25"
    unit = read(f"Tom\nHP 9\nShield: video-game 20; {variants}; Rate: 0\n{variants}")
    assert (unit.shield.variants, unit.shield.rate, unit.weapons) == (("amp 25", "nova 4d burn ex"), 0, ())


@pytest.mark.parametrize(
    "lines",
    [
        "Supply: Bulwark x1, shield: video-game 90, delay 4, rate 5\nSupply: Patch x2, points 10, layer: Plating",
        "Supplies: Bulwark (video-game 90, delay 4, rate 5); Patch x2, layer Plating, 10 points",
        "Supply: Bulwark; Shield: video-game 90; Delay: 4; Rate: 5; Patch x2; Layer: Plating; Points: 10",
        "Supplies:\n- Bulwark, shield video-game 90, delay 4, rate 5\n- Patch x2, 10 points, layer Plating",
    ],
)
def test_supplies_as_people_write_them(lines):
    unit = read(f"Tom\nHP 9\n{lines}")
    patch = Supply(name="Patch", count=2, points=10, layer="Plating")
    assert (unit.supplies, unit.layers) == ((spare("Bulwark", "video-game 90, delay 4, rate 5"), patch), ())


@pytest.mark.parametrize(
    ("lines", "saying"),
    [
        ("Layer: Ward 5\nLayer: Ward 6", "Line 4"),
        ("Layers: Ward 5, sparkly", "sparkly"),
        ("Layers: Ward 5; Hide", "Hide"),
        ("Layers:", "Layers"),
        ("Weakness: ion x2\nBody weakness: warp x2", "line 4"),
        ("Supply: Bulwark, shield: video-game 9, Medkit x2", "another supply"),
        ("Supply: Bulwark, shield: huge", "huge"),
    ],
)
def test_a_bad_line_is_named(lines, saying):
    with refused("on_a_line", saying):
        read(f"Tom\nHP 9\n{lines}")


@pytest.mark.parametrize(
    "line",
    [
        "video-game 20, delay 4, rate 5, ion x2, pi x0.5, adaptive, amp 25",
        "video-game 20, ion x2, amp 25, delay 4, pi x0.5, rate 5, adaptive",
        "video-game 20; ion x2; pi x0.5; adaptive; amp 25; Delay: 4; Rate: 5",
    ],
)
def test_a_worn_shield_may_be_written_as_a_spare_is(line):
    notes = Notes()
    unit = read(f"Tom\nShield: {line}; HP 9", notes)
    assert unit.shield == read_shield("video-game 20, delay 4, rate 5, ion x2, pi x0.5, adaptive, amp 25")
    assert (unit.hp, unit.weakness, notes.left_out) == (9, {}, [])


def test_a_printed_block_takes_a_weakness_with_no_x():
    assert read("Tom\nST 10\nShield: video-game 20; Weakness: burn 2").shield.weakness == {"burn": 2}


def test_a_weapon_below_a_layer_is_no_layer():
    unit = read("Tom\nHP 9\nLayer: Ward 30\nGun mark 1, heavy (12): 3d pi")
    assert ([layer.name for layer in unit.layers], len(unit.weapons)) == (["Ward"], 1)

"""Blocks in the two printed layouts, with what a PDF or a web page does to them. The creatures are our own."""

import textwrap
from fractions import Fraction

import pytest

from bot.rules import Protection, Reach, Traits, Weapon
from tests.scenes.texts import only_unit, read

IN_COLUMNS = """\
Marsh Raider
Marsh raiders come up the river at dusk in flat boats, and
are gone before the bell is rung. Their hide shirts give
DR 5 against thorns, or so they like to tell the people
whom they rob (a little more for
chiefs), and they smell of tar.
ST: 11 HP: 12 Speed: 6.00
DX: 12 Will: 10 Move: 5
IQ: 9 Per: 11
HT: 11 FP: 11 SM: 0
Dodge: 8 Parry/Block: 9 DR: 2
Boot (10): 1d+1 crushing (includes +1 for nails).
Reach C, 1.
Knife (13): 1d cutting or 1d–1 impaling. Reach C, 1.
Shield Rush (12): 1d-1 crushing. Reach 1.
Reed Bow (13): 1d-1(2) piercing + follow-up 1 point toxic
(HT to resist). Ranged, with Acc 2, 1/2D 110, Max 165,
Shots 1(2), Bulk -6.
Traits: Bad Smell; Cowardice (12); High Pain
Threshold; Night Vision 5; Hard to Kill
2; Social Stigma (Outlaw).
Skills: Boating-13; Bow-13; Brawling-13; Knife-13;
Shield-12; Stealth-12.
Class: Mundane.
Notes: Wears tarred hide (DR included
above; sticky), and carries a wicker shield (DB 1). A boatboy
would have ST 9 (and less damage), DX 10, HP
9, Speed 5.25, and no bow. Chiefs have
HP 15; DR 4.
"""

A_BEAST = """\
Bog Hound
ST: 9 HP: 9 Speed: 5.75
DX: 11 Will: 10 Move: 10
IQ: 4 Per: 12
HT: 12 FP: N/A SM: -1
Dodge: 9 Parry: N/A DR: 1 (Tough Skin)
Bite or Front Claw (14): 1d-1 cutting. Reach C.
Howl (Resisted by Will): Anyone within 4 yards is stunned.
Grab (14): No damage, but next turn does 1d crushing. Reach C.
Traits: Injury Tolerance (No Blood; Unliving; No Vitals); Quadruped.
"""

IN_A_RUN = """\
Dock Guard
50 points
A bored man with a lamp, who would rather be at home.

ST 10 [0]; DX 10 [0]; IQ 9 [-20]; HT 11 [10].
Damage 1d-2/1d; BL 20 lbs.; HP 13 [6]; Will 9 [0]; Per 10 [5]; FP 11 [0].
Basic Speed 5.25 [0]; Basic Move 5 [0]; Dodge 9*; Parry 9 (Staff).
5'10"; 170 lbs.

Advantages: Fit [5]; Hard to Subdue 1 [2].
Disadvantages: Laziness [-10].
Skills: Electronics Operation (Shields)-12; Engineering-11; Guns (Pistol)-12; Shield-10; Staff-12.

Auto Pistol, 9mm (12): 2d+2 pi, Acc 2, Range 150/1,850, RoF 3, Shots 15+1(3), ST 9, Bulk -2, Rcl 2.
Shotgun (12): 1d+1 pi, Acc 3, Range 50/125, RoF 2x9, Shots 5(3i), Rcl 1/5.

A sergeant has HP 15 and DR 2. Night guards carry
stunners, and have HP 14.
"""

AN_ANIMAL = """\
Tunnel Boar
Big, and cross.
ST 15; DX 12; IQ 5; HT 14.
Will 12; Per 12; Speed 6.5; Dodge 10; Move 8.
SM +1; 400 lbs.
Traits: Bad Temper (9); Combat Reflexes; DR 2 (Tough Skin);
Quadruped; Striker (Tusks).
"""

ALL = [IN_COLUMNS, A_BEAST, IN_A_RUN, AN_ANIMAL]


def figures(unit):
    return unit.name, unit.hp, unit.ht, unit.speed, unit.dodge, unit.armor.dr, unit.size


def test_a_block_in_columns():
    (raider,), notes = read(IN_COLUMNS)
    assert figures(raider) == ("Marsh Raider", 12, 11, 6, 8, 2, 0)
    assert raider.traits == Traits(pain_threshold="high", hard_to_kill=2)
    assert raider.shield.kind == "unshielded"
    assert (raider.move, raider.parry, raider.block) == (5, 9, 9)
    close = Reach(most=1, melee="C,1")
    assert raider.weapons == (
        Weapon(name="Boot", damage="1d+1 cr", skill=10, reach=close),
        Weapon(name="Knife (cut)", damage="1d cut", skill=13, reach=close),
        Weapon(name="Knife (imp)", damage="1d-1 imp", skill=13, reach=close),
        Weapon(name="Shield Rush", damage="1d-1 cr", skill=12, reach=Reach(most=1, melee="1")),
        Weapon(name="Reed Bow", damage="1d-1(2) pi", skill=13, accuracy=2, reach=Reach(half=110, most=165), ammo=1),
    )
    assert {"DX", "Bulk", "Skills", "Notes", "other traits"} <= set(notes.left_out)
    assert any(note.startswith("follow-up") for note in notes.left_out)


def test_attacks_with_no_damage_are_named_as_left_out():
    (hound,), notes = read(A_BEAST)
    assert figures(hound) == ("Bog Hound", 9, 12, Fraction("5.75"), 9, 1, -1)
    assert (hound.body, hound.traits) == ("unliving", Traits(no_vitals=True))
    assert [weapon.name for weapon in hound.weapons] == ["Bite or Front Claw"]
    assert {"Grab (no dice)", "Howl (Resisted by Will)"} <= set(notes.left_out)


def test_a_block_in_a_run():
    guard = only_unit(IN_A_RUN)
    assert figures(guard) == ("Dock Guard", 13, 11, Fraction("5.25"), 9, 0, 0)
    assert (guard.traits, guard.engineering) == (Traits(hard_to_subdue=1), None)
    pistol, shotgun = guard.weapons
    assert (pistol.name, pistol.shots, pistol.recoil, pistol.ammo) == ("Auto Pistol, 9mm", 3, 2, 16)
    assert pistol.reach == Reach(half=150, most=1850)
    assert (shotgun.shots, shotgun.ammo, shotgun.recoil) == (18, 45, 1)


def test_with_no_hp_it_is_st_and_with_no_dr_it_is_that_of_the_traits():
    (boar,), notes = read(AN_ANIMAL)
    assert figures(boar) == ("Tunnel Boar", 15, 14, Fraction("6.5"), 10, 2, 1)
    assert "HP 15 from ST" in notes.inferred


@pytest.mark.parametrize("between", ["", "\n", "\n\n\n"])
def test_blocks_that_follow_each_other(between):
    assert read(between.join(ALL))[0] == [only_unit(block) for block in ALL]


def rewrapped(text, width):
    """The text as a narrower page has it. Prose that was wrapped already is joined up first."""
    paragraphs = []
    for line in text.splitlines():
        is_wrapped = paragraphs and len(paragraphs[-1]) > 36 and not paragraphs[-1].endswith(".")
        if is_wrapped and not paragraphs[-1].startswith("Dodge"):
            paragraphs[-1] += f" {line}"
        else:
            paragraphs.append(line)
    return "\n".join(textwrap.fill(each, width, break_on_hyphens=False) for each in paragraphs)


@pytest.mark.parametrize("block", ALL, ids=lambda block: block.split("\n")[0])
def test_a_block_is_the_same_however_it_is_wrapped(block):
    unit = only_unit(block)
    for width in (*range(44, 80), 1000):
        assert read(rewrapped(block, width))[0] == [unit], rewrapped(block, width)


@pytest.mark.parametrize(
    "mess",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text.replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: text.replace(": ", ":\t").replace("\n", "  \n   "),
        lambda text: f"```\n{text}```",
    ],
)
def test_a_block_is_the_same_however_it_is_spaced(mess):
    assert [only_unit(mess(block)) for block in ALL] == [only_unit(block) for block in ALL]


def test_a_table_that_was_copied_a_cell_to_a_line():
    cutter = only_unit(
        "Cutter\n\nTypical Stats\nST:\n12\nHP:\n13\nSpeed:\n6\nHT:\n12\nSM\n+0\nDodge:\n10\n"
        "Parry:\n9 (8 with the dirk)\n"
        "DR:\n3* on torso (1 vs crushing)\nSabre (11): swing 2d cutting, Reach 1; or thrust 1d crushing, Reach 1."
    )
    assert figures(cutter) == ("Cutter", 13, 12, 6, 10, 3, 0)
    assert cutter.armor.torso == Protection(dr=3, against={"cr": 1}, flexible=True)
    assert cutter.armor.at("arm", living=True).dr == 0
    assert [weapon.damage for weapon in cutter.weapons] == ["2d cut", "1d cr"]


@pytest.mark.parametrize(
    "note",
    [
        "Notes: A leader has HP 30, and DR 6.",
        "Notes: Leaders are a good deal tougher than the others.\nHP 30; DR 6.",
        "Notes: The ones that live in the high passes come with\nHP 30; DR 6.",
        "Variant: Chiefs have ST 25; HP 30.",
        "\nLeaders: ST 25; HP 30; DR 6.",
        "\nHP 30 is typical of the biggest.",
        "\nDR 6 is what the ones in plate have.",
        "Traits: Ally (Wolf; HP 30; DR 6; High Pain Threshold).",
        "Size: 2 hexes\nShield: Medium (DB 2)\nLocation: Hills\nPoints: 150\nWeakness: Sunlight\nNumber appearing: 2d",
    ],
)
def test_what_a_note_mentions_is_not_the_blocks_own(note):
    block = "Ogre\nST 20; DX 11; IQ 7; HT 13.\nClub (14): 3d+4 crushing. Reach 1-2.\n"
    units, notes = read(block + note)
    assert units == [only_unit(block)]
    assert len(notes.left_out) > len(read(block)[1].left_out)

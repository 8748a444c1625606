"""Blocks as GMs type them."""

from fractions import Fraction

import pytest

from bot.rules import Armor, GurpsUnit, Point, Position, Protection, Reach, Refusal, Ship, Supply, VideoGame, Weapon
from bot.rules.actions import Place, SaveSupply, UnitEdit
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.thrust.ship import ShipEdit
from bot.rules.thrust.system_text import read_systems
from bot.rules.values import limits
from bot.rules.values.fields import options_of
from bot.scenes import keys
from bot.scenes.ready_fights import no_roster
from bot.scenes.scene import read_scene
from bot.scenes.units import Newcomers, mustered
from tests.scenes.texts import only_unit, read

GRUNTS = """\
Grunt x2
Side: Guards; At: 12,0
HP 10; HT 10; Speed 5.25; Dodge 8; DR 4
Shield: video-game 20; Delay: 3; Weakness: burn x2, pi x0.5
SMG (12): 3d+1 pi, Acc 3, Range 120/1500, RoF 5, Shots 15, Rcl 2
Supply: Shield cell x2, points 20
"""
SMG = Weapon(
    name="SMG", damage="3d+1 pi", skill=12, shots=5, recoil=2, accuracy=3, reach=Reach(half=120, most=1500), ammo=15
)
GRUNT = GurpsUnit(
    name="Grunt", side="Guards", hp=10, ht=10, speed=Fraction("5.25"), dodge=8, armor=Armor(dr=4),
    shield=VideoGame(dr=20, delay=3, weakness={"burn": 2, "pi": 0.5}),
    weapons=(SMG,), supplies=(Supply(name="Shield cell", count=2, points=20),),
)  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        GRUNTS,
        GRUNTS.replace("; ", "\n"),
        GRUNTS.replace("; ", ", "),
        GRUNTS.replace("; ", " | "),
        GRUNTS.replace("\n", ".\n"),
        GRUNTS.replace("\n", ";\n"),
        GRUNTS.replace("\n", "\n\n"),
        GRUNTS.replace("\n", "\n- ").removesuffix("- "),
        GRUNTS.replace("Grunt x2", "For Saturday\n\nThese guard the depot.\n2x Grunt"),
        GRUNTS.replace("Grunt x2\n", "Grunt ×2: "),
        GRUNTS.replace("Grunt x2", "Name: Grunt; Count: 2"),
        "## Grunt (x2)\n* **Side:** Guards\n* **At:** (12, 0)\n"
        "* **HP** 10, HT=10, Basic Speed 5,25, dodge: 8, Armor 4\n"
        "* Shield: Video game DR 20, delay 3, weakness: burn x2, pi x0.5\n"
        "Weapon: SMG, damage 3d+1 piercing, skill 12, accuracy 3, reach 120/1500, rof 5, ammo 15, recoil 2\n"
        "Supplies: 2x Shield cell (20 points)",
    ],
)
def test_a_block_with_a_count_brings_a_line_abreast(text):
    assert read(text)[0] == [
        GRUNT.but(name="Grunt 1", position=Position(at=Point(12, 0))),
        GRUNT.but(name="Grunt 2", position=Position(at=Point(14, 0))),
    ]


@pytest.mark.parametrize(
    "rest",
    [
        "Generators: 1; Armor: 4,2\nSystems: 2x beam 3 FP-FS, 3x pds, fire control, drive 4",
        "Screen: standard 1, Armor 4, 2\nSystems: 2x beam 3 FP-FS; 3x pds; fire\ncontrol,\nthrust 4",
        "Screens: 1; Armour: 4/2\nSystems:\n- 2x beam 3 FP-FS\n- 3x pds\n- fire control\n- thrust 4",
    ],
)
def test_a_block_with_a_hull_is_a_ship(rest):
    systems = read_systems("2x beam 3 FP-FS, 3x pds, fire control, drive 4")
    assert only_unit(f"Ajax\nHull: 24; {rest}") == Ship(
        name="Ajax", hull=24, armor=(4, 2), screen="standard", systems=systems
    )


def test_every_option_is_a_key():
    for model in (UnitEdit, ShieldEdit, ShipEdit, Place):
        assert all(keys.FIGURES.key_of(option.name) for option in options_of(model).values())
    assert all(keys.WEAPON_FIGURES.key_of(option.name) for option in options_of(Weapon).values())
    read_apart = {
        field for field, option in options_of(SaveSupply).items() if not keys.SUPPLY_FIGURES.key_of(option.name)
    }
    assert read_apart == {"layer", "shield"}


def test_a_location_and_a_facing_go_with_the_figure_beside_them():
    unit = only_unit(
        "Tank\nDR 10\nArmor: 2; Location: arms, legs\nLocation: skull; Armor: 30\n"
        "Shield: depleting 100; Facings: 4\nPoints: 240; Facing: front\nPoints: rear 10, left 20"
    )
    limb = Protection(dr=2)
    assert unit.armor == Armor(dr=10, locations={"arm": limb, "leg": limb, "skull": Protection(dr=30)})
    assert unit.shield.points == {"front": 240, "right": 400, "rear": 10, "left": 20}


def test_a_block_can_start_from_the_roster():
    units, _ = read("Sergeant\nFrom: Grunt; HP 14; Delay: 1\nSMG (15): 3d pi", {"Grunt": GRUNT}.get)
    better_gun = Weapon(name="SMG", damage="3d pi", skill=15)
    changes = {"hp": 14, "current_hp": 14, "shield": GRUNT.shield.but(delay=1), "weapons": (better_gun,)}
    assert units == [GRUNT.but(name="Sergeant", **changes)]


@pytest.mark.parametrize("name", ["Shield Maiden", "Speed Demon", "Dr. Kaine, Jr.", "Level 3 Guard", "old tom", "船"])
def test_a_name_is_kept_whatever_it_looks_like(name):
    assert [unit.name for unit in read(f"Grunt\nHP 10\n\n{name}\nHP 12")[0]] == ["Grunt", name]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Sniper\nGun (12): 2d pi; Visibility: unseen; DR 4", "Sniper\nGun (12): 2d pi\nVisibility: unseen\nDR 4"),
        ("Sniper\nGun (12): 2d pi, Acc 2, visibility unseen", "Sniper\nGun (12): 2d pi, Acc 2\nVisibility: unseen"),
        ("Sniper\nHP 9\nNotes: lurks. Visibility: unseen", "Sniper\nHP 9\nVisibility: unseen"),
        ("Sniper\nMove 5, visibility unseen", "Sniper\nMove 5\nVisibility: unseen"),
        ("A\nAxe (13): 2d cut. Gun (11): 2d pi, RoF 3", "A\nAxe (13): 2d cut\nGun (11): 2d pi, RoF 3"),
        ("A\nAxe (13): 2d cut; Gun (11): 2d pi; RoF 3", "A\nAxe (13): 2d cut\nGun (11): 2d pi, RoF 3"),
        ("A\nGun (14): 5d pi. With other ammo, 5d(2) pi-, Acc 5.", "A\nGun (14): 5d pi"),
        ("A\nGun (12): 2d pi\nAcc 2, RoF 3", "A\nGun (12): 2d pi acc 2 rof 3"),
        ("A\nKnife: 1d imp (12)\nGun (Guns-13): 2d pi", "A\nKnife (12): 1d imp\nGun (13): 2d pi"),
        ("A\nHP 9\nLong Knife\n(13): 1d+2 cut-\nting.", "A\nHP 9\nLong Knife (13): 1d+2 cut"),
        ("A\nHP 9\nInitiative: 1d+6", "A\nHP 9"),
        ("# Saturday\n## Guard\nHP 10", "Guard\nHP 10"),
        ("Room 2\nGuard\nHP 10", "Guard\nHP 10"),
        ("At The Gate:\nGuard x3\nHP 10", "Guard x3\nHP 10"),
        ("CHAPTER THREE 47\nGuard\n10 hp, HT 11f, DR 5 + 2", "Guard\nHP 10; HT 11; DR 7"),
        ("3 Guards\nHP 10", "Guards x3\nHP 10"),
        ("Guard\nST 10\nGun (12): 2d pi\nSergeant\nHP 14", "Guard\nHP 10\nGun (12): 2d pi\n\nSergeant\nHP 14"),
        ("Guard\nST: 10 HP: 10\n\nTHE BESTIARY 49\n\nDodge: 8 DR: 3", "Guard\nHP 10; Dodge 8; DR 3"),
        ("Drone\nHP 8\n\nUnit 7\nDR 9", 'Drone\nHP 8\n\n"Unit 7"\nDR 9'),
        ("Grunt, hp 10, dr 4\nSergeant (HP 14, DR 6)\nCook - HP 9",
         "Grunt\n10 hp, 4 dr\n\nSergeant\nHP 14; DR 6\n\nCook\nHP 9"),
        ("A\nHP 9\nTraits: Damage Resistance 10 (Limited, Burning); DR 2.", "A\nHP 9; DR 2"),
        ("A\nST/HP: 150; DR 1,000/500 (6 on head)", "A\nHP 150; DR 1000/500, 6 on skull/face"),
        ("A\nDR: Head 4, Torso 8", "A\nDR 8 on torso, 4 on head"),
        ("A\nArmor: leather (DR 2)\n\nB\nArmor: Flak vest, DR 7", "A\nDR 2\n\nB\nDR 7"),
        ("A\nSide: Guards\n(they are bored)", "A\nSide: Guards"),
        ("A\nHull 8; Screens: 2 (advanced)\nWeapons: beam 2 F, 2x beam 1",
         "A\nHull 8; Screen: advanced 2\nSystems: beam 2 F, 2x beam 1"),
    ],
)  # fmt: skip
def test_other_ways_of_writing_a_block(typed, meant):
    assert read(typed)[0] == read(meant)[0]


def test_what_may_matter_is_named_before_what_every_book_has():
    _, notes = read(
        "A\nST 10; DX 10; HP 12; DR 3\nSword (15): sw+1 cut\nTraits: Fit; DR 5 (Force Field).\nSkills: Bow-9."
    )
    assert notes.left_out[:2] == ["its traits' DR 5…", "Sword (no dice)"]


@pytest.mark.parametrize("heading", ["Scene - Dock", "# Scene 1: Dock", "SCENE Dock", "Scenario: Dock."])
def test_a_scene_is_known_by_any_such_heading(heading):
    assert read_scene(f"{heading}\n\nWarden\nHP 10", no_roster).title == "Dock"


def test_settings_may_follow_a_briefing_on_its_line():
    scene = read_scene("Scene: A\nBriefing: Go in; be quick; Order: turns; Scale: 2", no_roster)
    assert (scene.briefing, scene.settings.order, scene.settings.scale) == ("Go in; be quick", "turns", 2)


def test_a_sign_that_ends_a_damage_type_does_not_join_two_lines():
    unit = only_unit("Gunman\nHoldout (12): 1d pi-\nMagnum (12): 3d pi+\nHP 10.")
    assert ([weapon.damage for weapon in unit.weapons], unit.hp) == (["1d pi-", "3d pi+"], 10)


def test_units_in_sight_are_numbered_as_if_there_were_no_others():
    blocks = [Newcomers(GRUNT.but(visibility="unseen"), 2), Newcomers(GRUNT, 2)]
    names = [each.unit.name for each in mustered(blocks, ["Grunt 1"], ["Grunt 2", "Grunt 5"])]
    assert names == ["Grunt 4", "Grunt 6", "Grunt 2", "Grunt 3"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("HP ten", "not_one_number"),
        ("HP 10-15", "not_one_number"),
        ("HP 7/12", "not_one_number"),
        ("HP 10 12", "not_one_number"),
        ("HP 1O", "not_one_number"),
        ("Dodge 8 or 9", "not_one_number"),
        ("Hull: N/A", "not_one_number"),
        ("HP -3", "bad_count"),
        ("HP:", "no_value"),
        ("HP 10; Dodg 8", "misspelt_key"),
        ("HP 10, Dodg 8", "misspelt_key"),
        ("Visiblity: unseen", "misspelt_key"),
        ("HP 10; unseen", "key_needs_another"),
        ("Visibility: hidden", "unknown_name"),
        ("HT 12", "key_given_twice"),
        ("DR 4; DR 5", "given_twice"),
        ("DR thick", "bad_armor"),
        ("HP 10; Current HP 11", "too_high"),
        ("Delay: 3", "key_of_a_shield"),
        ("Shield: 20", "shield_needs_a_kind"),
        ("Shield: video-game", "shield_needs_a_figure"),
        ("Shield: video-game 20; Facings: 4", "options_do_not_apply"),
        ("Systems: beam 2", "key_of_a_ship"),
        ("Order: sides", "key_of_a_heading"),
        ("Heading: 3", "key_needs_another"),
        ("At: north", "bad_point"),
        ("At: 0,0; Heading: 13", "bad_heading"),
        ("SMG (12): 3d+1 pii", "misspelt_damage"),
        ("SMG (12): 3x+1 pi", "stray_damage"),
        ("SMG (12): 3d pi, RoF 5, RoF 3", "given_twice"),
        ("SMG (12): 3d pi, RoF 5000", "over_limit"),
        ("Guns: 2x beam 3", "thrust_damage_on_gurps"),
        ("Supply: Cell x2; Dodge 8", "key_out_of_place"),
        ("From: Nobody", "none_to_name"),
        ("Owner: @ann", "owner_needs_an_id"),
        ("Arrives: soon", "bad_condition"),
        ("Seats: 26", "over_limit"),
        ("Party", "party_needs_a_scene"),
    ],
)
def test_a_mistake_names_its_line(line, reason):
    with pytest.raises(Refusal) as refused:
        read(f"\nGrunt\nHT 10\n{line}")
    assert (refused.value.facts["line"], refused.value.facts["cause"].reason) == (4, reason)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Grunt\nHP 10", "scene_needs_a_title"),
        ("Scene: A\n\nScene: B", "one_scene_only"),
        ("Scene: A\nOrder: sideways", "unknown_name"),
        ("Scene: A\nDeadline: 9000", "over_limit"),
        ("Scene: A\nHP 10", "key_of_another_block"),
        ("Scene: A\n\nParty\nHP 10", "key_of_another_block"),
        ("Scene: A\n\nParty\n\nParty", "key_given_twice"),
        ("Scene: A\n\nGrunt\nOwner: 123456789012345678", "scene_names_nobody"),
        ("Scene: A\n\nGrunt x150\nHP 1\n\nDrone x51\nHP 1", "over_limit"),
        ("Scene: A\n\nGrunt x0\nHP 1", "bad_count"),
        ("Scene: A\nBriefing: " + "word " * limits.BRIEFING.most, "over_limit"),
        ("Scene: A\n" + "x" * limits.SCENE_TEXT.most, "over_limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_scene_is_refused(text, reason):
    with pytest.raises(Refusal) as refused:
        read_scene(text, no_roster)
    assert refused.value.facts.get("cause", refused.value).reason == reason


def test_a_briefing_takes_its_wrapped_lines_and_no_note():
    text = "Scene: Showdown at 12\nBriefing: The doors are open; take the\nWarden. At 0600 help comes."
    text += "\nSecret: it is a trap"
    scene = read_scene(text, no_roster)
    assert (scene.title, scene.briefing) == (
        "Showdown at 12",
        "The doors are open; take the Warden. At 0600 help comes.",
    )
    assert scene.notes.left_out == ["Secret"]

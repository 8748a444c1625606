import pytest

from tests.importers.sheets import imported, injuries, shield_and_armor
from tests.uploads import dr_bonus, item, resistance, trait, weapon

VEST = item("Vest", dr_bonus(12))
SCREEN = item("Force Screen", dr_bonus(60, on="all"))
PISTOL = item("Pistol", weapons=[weapon("", "2d pi")])


@pytest.mark.parametrize(
    "put_away",
    [
        lambda gear: gear | {"equipped": False},
        lambda gear: gear | {"quantity": 0},
        lambda gear: gear | {"quantity": None, "weight": "2 lb", "calc": {"extended_weight": "0 lb"}},
        lambda gear: gear | {"switchable": True},
        lambda gear: {"description": "Duffel", "children": [gear]},
        lambda gear: item("Duffel", quantity=0, children=[item("Pouch", children=[gear])]),
    ],
)
def test_gear_that_is_not_in_use_is_only_named(put_away):
    unit, notes = imported(equipment=[VEST, put_away(SCREEN), put_away(PISTOL), put_away(item("Rope"))], torso=12)
    assert (shield_and_armor(unit), unit.weapons) == ((None, 12), ())
    assert notes == "not in use on the sheet: Force Screen, Pistol"


def test_gear_in_an_equipped_container_or_switched_on_is_in_use():
    belt = item("Belt", children=[SCREEN | {"switchable": True, "switched_on": True}, PISTOL])
    unit, _ = imported(equipment=[VEST, belt], torso=72)
    assert (shield_and_armor(unit), len(unit.weapons)) == ((60, 12), 1)


@pytest.mark.parametrize(("on", "torso", "expected"), [(False, 12, (None, 12)), (True, 72, (60, 12))])
def test_a_screens_dr_can_have_a_switch_of_its_own(on, torso, expected):
    screen = item("Force Screen, DR 60", dr_bonus(60, switchable=True), switched_on=on)
    unit, notes = imported(equipment=[VEST, screen], torso=torso)
    assert shield_and_armor(unit) == expected
    assert ("not in use" in notes) != on


def test_stowed_gear_that_an_older_gcs_counted_is_taken_out_of_the_armor():
    unit, notes = imported(version=4, equipment=[VEST, {"description": "Duffel", "children": [SCREEN]}], torso=72)
    assert shield_and_armor(unit) == (None, 12)
    assert "stowed" in notes


@pytest.mark.parametrize(
    "sections",
    [
        *(
            {"equipment": [item(name, dr_bonus(40, on="all"))]}
            for name in ("Kinetic Barrier", "Energy Shield", "Deflector Belt", "Shield Generator", "Personal Shields")
        ),
        {"equipment": [item("Halo", dr_bonus(40), tags=["Force Screens"])]},
        {"equipment": [item("Halo", dr_bonus(40), categories=["Force Field"])]},
        {"equipment": [item("Halo", dr_bonus(40, on="all"), notes="Projects a force field")]},
        {"equipment": [item("@Model@", dr_bonus(40), replacements={"Model": "Forcefield"})]},
        {"equipment": [item("Suit", dr_bonus(10), modifiers=[{"name": "Force Screen", "features": [dr_bonus(40)]}])]},
        {"traits": [resistance(40, name="DR", notes="Energy shield")]},
        {"traits": [trait("Force Field", children=[resistance(40)])]},
        {"traits": [trait("Powers", "Force Field", children=[resistance(40)])]},
    ],
)
@pytest.mark.parametrize("options", [{}, {"kind": "video-game", "dr": 40}])
def test_a_screen_by_any_name_is_not_counted_twice(sections, options):
    unit, _ = imported(torso=50, **sections, **options)
    assert (shield_and_armor(unit), unit.shield.variants) == ((40, 10), ())


@pytest.mark.parametrize("name", ["Field Plate", "Flak Vest"])
def test_armor_is_not_taken_for_a_screen(name):
    gear = [item(name, dr_bonus(40, on="all"))]
    assert imported(equipment=gear, torso=40)[1] == ""
    unit, notes = imported(equipment=gear, torso=40, dr=40)
    assert shield_and_armor(unit) == (40, 40)
    assert "on top of the armor" in notes


def test_what_may_be_a_screen_is_one_only_if_the_options_ask():
    sheet = {"equipment": [item("Arcane Ward", dr_bonus(40))], "torso": 50}
    unit, notes = imported(**sheet)
    assert shield_and_armor(unit) == (None, 50)
    assert "Arcane Ward" in notes
    assert shield_and_armor(imported(**sheet, kind="video-game")[0]) == (40, 10)


def test_the_dr_option_picks_out_the_gear_that_gives_it():
    gear = [item("Halo Mk II", dr_bonus(40, on="all"))]
    assert shield_and_armor(imported(equipment=gear, torso=50, dr=40)[0]) == (40, 10)


def test_a_field_stated_in_points_is_a_pool():
    unit, _ = imported(equipment=[item("Halo", tags=["Force Field"], local_notes="Soaks up 40 points.")])
    assert (unit.shield.kind, shield_and_armor(unit)) == ("video-game", (40, 4))


@pytest.mark.parametrize(
    "sections",
    [
        {"equipment": [item("Halo", tags=["Energy Shield"], max_uses=40)]},
        {"equipment": [item("Halo", notes="A force field. It has DR 40.")]},
        {"traits": [trait("Halo", tags=["Force Field"], notes="40 points")]},
        {
            "attributes": [{"attr_id": "sp", "calc": {"value": 40, "current": 40}}],
            "settings": {"attributes": [{"id": "sp", "name": "Halo Shields"}]},
        },
    ],
)
def test_a_field_whose_strength_is_unsure_is_named(sections):
    unit, notes = imported(**sections)
    assert unit.shield.kind == "unshielded"
    assert "Halo" in notes


@pytest.mark.parametrize(
    ("field", "torso"),
    [
        (resistance(30, "Force Field", "Limited (Energy)", against="energy"), {"all": 5, "energy": 30}),
        (resistance(30, "Force Field", against="burning/corrosion"), {"all": 5, "burning/corrosion": 30}),
        (resistance(30, "Force Field", "Limited, Energy Attacks"), 35),
        (resistance(30, "Force Field", {"name": "Limited", "notes": "@To@"}, replacements={"To": "Energy"}), 35),
        (resistance(30, "Force Field", "Energy Only", "Limited Use"), 35),
        (resistance(30, name="Force Screen (Energy)"), 35),
        (resistance(30, notes="Force field +20%; only vs. energy"), 35),
    ],
)
def test_a_screen_against_energy_lets_a_bullet_by(field, torso):
    unit, _ = imported(traits=[field], torso=torso)
    assert (unit.shield.variants, shield_and_armor(unit), unit.armor.against) == (("energy",), (30, 5), {})
    assert injuries(unit, "20 pi", "20 burn") == [15, 0]


@pytest.mark.parametrize("limit", ["Physical", "Kinetic", "Physical Projectiles", "non-energy"])
def test_a_screen_against_blows_lets_a_beam_by(limit):
    unit, notes = imported(traits=[resistance(30, "Force Field", f"Limited ({limit})")], torso=35)
    assert injuries(unit, "20 pi", "20 burn") == [0, 15]
    assert limit.lower() in notes


def test_a_screens_other_variants_are_kept():
    unit, _ = imported(equipment=[SCREEN | {"modifiers": [{"name": "Adjustable"}, {"name": "Velocity"}]}], torso=60)
    assert unit.shield.variants == ("velocity", "adjustable")


def test_a_screen_with_a_limit_that_no_variant_has_is_armor_against_that_type():
    unit, notes = imported(traits=[resistance(30, "Force Field", "Limited (Crushing)")], torso=35)
    assert injuries(unit, "20 pi", "20 cr") == [15, 0]
    assert "counts as armor" in notes


def test_a_limit_that_the_chosen_kind_cannot_have_is_named():
    unit, notes = imported(traits=[resistance(30, "Force Field", "Limited (Energy)")], torso=35, kind="depleting")
    assert shield_and_armor(unit) == (30, 5)
    assert "its limit to energy" in notes


def test_a_screens_extra_against_one_type_stays_in_the_armor():
    screen = item("Force Screen", dr_bonus(20), dr_bonus(10, "burning"))
    unit, _ = imported(equipment=[screen], torso={"all": 25, "burning": 10})
    assert (shield_and_armor(unit), unit.armor.against) == ((20, 5), {"burn": 15})


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        ("non crushing", [15, 0, 0]),
        ("Non-Crushing", [15, 0, 0]),
        ("all except cr", [15, 0, 0]),
        ("all but crushing and burning", [15, 0, 15]),
        ("vs. piercing & cutting", [15, 0, 15]),
        ("piercing or burning damage", [15, 0, 0]),
        ("energy", [15, 15, 0]),
        ("physical attacks", [0, 0, 15]),
        ("non-magical", [0, 0, 0]),
        ("crushing, falls", [0, 15, 15]),
    ],
)
def test_limited_armor_meets_the_types_that_it_names(limit, expected):
    stated, _ = imported(torso={"all": 10, limit: 20})
    by_modifier, _ = imported(traits=[resistance(20, {"name": "Limited", "notes": limit})], torso=30)
    assert injuries(stated, "25 cr", "25 pi", "25 burn") == expected
    assert by_modifier.armor == stated.armor


@pytest.mark.parametrize("limit", ["fire", "large piercing", "pi++", "radiation"])
def test_a_limit_that_is_not_a_type_of_damage_is_named(limit):
    for sheet in ({"torso": {"all": 10, limit: 20}}, {"traits": [resistance(20, f"Limited ({limit})")], "torso": 30}):
        unit, notes = imported(**sheet)
        assert str(unit.armor) == "10"
        assert f"armor's +20 against {limit}" in notes


def test_what_else_changes_a_dr_is_named():
    hide = resistance(4, {"name": "Directional", "notes": "Front"}, "Can't Wear Armor", notes="Hardened 1 +20%")
    assert imported(traits=[hide])[1] == "Damage Resistance: no rule for Directional (Front), Hardened"


def test_resistance_that_the_sheet_does_not_count_is_named():
    unit, notes = imported(traits=[trait("Damage Resistance", levels=2)], torso=0)
    assert unit.armor.dr == 0
    assert "Damage Resistance 2" in notes


def test_a_semi_ablative_field_is_what_the_default_kind_already_is():
    field = resistance(30, "Force Field", "Semi-Ablative")
    assert "no rule" not in imported(traits=[field], torso=30)[1]
    assert "no rule for Semi-Ablative" in imported(traits=[field], torso=30, kind="video-game")[1]


def test_a_screen_against_both_groups_of_damage_has_no_variant():
    unit, _ = imported(traits=[resistance(30, "Force Field", "Limited (Physical and Energy)")], torso=30)
    assert injuries(unit, "20 pi", "20 burn") == [0, 0]


def test_no_more_is_taken_out_of_the_armor_than_the_sheet_put_in():
    unit, _ = imported(traits=[resistance(30, "Force Field", against="energy")], torso=5)
    assert str(unit.armor) == "5"


def test_a_screen_against_what_is_no_type_of_damage_is_named_once():
    unit, notes = imported(traits=[resistance(30, "Force Field", "Limited (Magic)")], torso=35)
    assert shield_and_armor(unit) == (None, 5)
    assert notes == "Damage Resistance: its DR 30 force screen against magic is not counted"

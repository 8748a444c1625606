import pytest

from tests.importers.sheets import imported
from tests.uploads import item, trait, weapon


def gun(calc=None, **figures):
    listed = weapon("", "4d pi", **figures)
    listed["calc"] |= calc or {}
    unit, notes = imported(equipment=[item("Gun", weapons=[listed])])
    return (unit.weapons[0].shots, unit.weapons[0].recoil), notes


@pytest.mark.parametrize(
    ("calc", "figures"),
    [({"rate_of_fire": "12", "recoil": "2"}, (12, 2)), ({"rate_of_fire": "1"}, (1, 3)), ({"recoil": "4"}, (3, 4))],
)
def test_what_gear_has_changed_overrides_the_weapons_own_figures(calc, figures):
    assert gun(calc, rate_of_fire="3", recoil="3") == (figures, "")


@pytest.mark.parametrize(
    ("rate", "recoil", "figures", "said"),
    [
        ("20", "0.5", (20, 1), "recoil 1 for the sheet's 0.5"),
        ("20", "2.5", (20, 2), "recoil 2 for the sheet's 2.5"),
        ("20", "0", (20, 1), "recoil 1 for the sheet's 0"),
        ("20", "", (20, 1), "recoil 1, as the sheet gives none"),
        ("3x9", "1/5", (27, 1), "27 shots for the sheet's rate of fire, 3x9"),
        ("3x9", "1/5", (27, 1), "recoil 1 for the sheet's 1/5"),
        ("9#/7", "2", (9, 2), "9 shots for the sheet's rate of fire, 9#/7"),
        ("Jet", "", (1, 1), "1 shot for the sheet's rate of fire, Jet"),
        ("1,000!", "2", (300, 2), "300 shots, the most that one attack takes, for its 1000"),
    ],
)
def test_a_figure_that_is_changed_is_named(rate, recoil, figures, said):
    found, notes = gun(rate_of_fire=rate, recoil=recoil)
    assert found == figures
    assert f"Gun: {said}" in notes


@pytest.mark.parametrize(("rate", "recoil"), [("", ""), ("1", "-"), ("1", "0"), ("33!", "2"), ("9#", "2"), (3, 2)])
def test_plain_figures_need_no_note(rate, recoil):
    assert gun(rate_of_fire=rate, recoil=recoil, shots="200+1(3)")[1] == ""


@pytest.mark.parametrize("section", ["traits", "equipment", "skills", "spells"])
def test_placeholders_are_filled_in(section):
    blanks = {"Limb": "Tail", "How": "Lash", "Type": "cut"}
    row = {"name": "Striker (@Limb@)", "equipped": True, "weapons": [weapon("@How@", "1d @Type@")]}
    unit, notes = imported(**{section: [row | {"replacements": blanks}]})
    assert (unit.weapons[0].name, unit.weapons[0].damage, notes) == ("Striker (Tail) (Lash)", "1d cut", "")


def test_a_placeholder_longer_than_a_name_is_filled_before_the_name_is_cut():
    key = "Body part: " + "tail, horn, " * 30
    row = trait(f"Striker (@{key}@)", replacements={key: "Horn"}, weapons=[weapon("", "1d imp")])
    assert imported(traits=[row])[0].weapons[0].name == "Striker (Horn)"


def test_a_placeholder_with_no_answer_keeps_its_label():
    unit, notes = imported(traits=[trait("Striker (@Limb|Tail|Horn@)", weapons=[weapon("", "1d cut")])])
    assert unit.weapons[0].name == "Striker (Limb)"
    assert "not filled in" in notes


def test_a_skills_specialty_can_be_a_placeholder():
    skill = {"name": "Engineer", "specialization": "@Of@", "replacements": {"Of": "Shields"}, "calc": {"level": 15}}
    assert imported(skills=[skill])[0].engineering == 15


def test_weapons_past_the_limit_are_counted():
    unit, notes = imported(traits=[trait("Arsenal", weapons=[weapon(f"{n}", "1d") for n in range(700)])])
    assert len(unit.weapons) == 50
    assert "650 more weapons, past the limit of 50" in notes

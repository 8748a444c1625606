import pytest

from tests.importers.sheets import imported, injuries
from tests.uploads import trait

OFF = {"disabled": True}


@pytest.mark.parametrize(("version", "section"), [(2, "advantages"), (3, "advantages"), (4, "traits"), (5, "traits")])
@pytest.mark.parametrize(
    ("said", "body"),
    [
        (trait("Injury Tolerance", "Unliving", {"name": "Diffuse"} | OFF), "unliving"),
        (trait("Injury Tolerance", {"name": "Kinds", "children": [{"name": "Diffuse"}]}), "diffuse"),
        (trait("Injury Tolerance", {"name": "Body", "notes": "Homogenous"}), "homogenous"),
        (trait("Injury Tolerance (No Blood, Unliving)"), "unliving"),
        (trait("injury tolerance: homogeneous"), "homogenous"),
        (trait("IT: Diffuse"), "diffuse"),
        (trait("Injury Tolerance (Unliving; also in Alternate Form)"), "unliving"),
        (trait("Injury Tolerance (@Kind@)", replacements={"Kind": "Diffuse"}), "diffuse"),
        (trait("Injury Tolerance", notes="No blood.  Unliving (bullets do less)"), "unliving"),
        (trait("Injury Tolerance", local_notes="Homogenous, and not diffuse"), "homogenous"),
        (trait("Homogenous"), "homogenous"),
        (trait("Diffuse (Swarm)"), "diffuse"),
        (trait("Android", children=[trait("Machine", children=[trait("Injury Tolerance", "Unliving")])]), "unliving"),
        (trait("Meta-Trait: Machine"), "unliving"),
        (trait("Body of Stone"), "homogenous"),
        (trait("Body of Water"), "diffuse"),
        (trait("Revenant", notes="Includes Injury Tolerance (No Blood, Unliving)"), "unliving"),
    ],
)
def test_a_body_is_read_however_the_sheet_says_it(version, section, said, body):
    unit, notes = imported(version=version, **{section: [said]})
    assert unit.body == body
    assert f"the body, {body}, from " in notes


@pytest.mark.parametrize(
    "said",
    [
        trait("Unliving", **OFF),
        trait("Injury Tolerance", "No Blood", {"name": "Unliving"} | OFF),
        trait("Injury Tolerance", {"name": "Kinds", "children": [{"name": "Diffuse"}]} | OFF),
        trait("Injury Tolerance", {"name": "No Vitals", "notes": "Comes free with Diffuse"}),
        trait("Injury Tolerance (No Eyes)", notes="Is not Unliving"),
        trait("Android", children=[trait("Unliving")], **OFF),
        trait("Machine", children=[trait("Unliving", **OFF)]),
        trait("Enemy (Unliving)"),
        trait("Diffuse Light"),
        trait("Language: Machine"),
        trait("Affliction", "Diffuse"),
        trait("Ally", notes="A robot with Injury Tolerance (Unliving)"),
    ],
)
def test_a_body_that_is_disabled_or_someone_elses_is_not_taken(said):
    unit, notes = imported(traits=[said])
    assert (unit.body, "the body" in notes) == ("living", False)


def test_an_unliving_body_takes_a_third_from_a_bullet():
    assert injuries(imported(traits=[trait("Unliving")], torso=0)[0], "18 pi") == [6]


def test_of_two_bodies_the_hardier_is_taken_and_the_other_named():
    unit, notes = imported(traits=[trait("Unliving"), trait("Mist Form", children=[trait("Diffuse")])])
    assert unit.body == "diffuse"
    assert "also says unliving" in notes


def test_other_traits_that_change_injury_are_named():
    traits = [trait("Injury Tolerance", "Damage Reduction 2"), trait("Vulnerability (Silver)"), trait("Luck")]
    assert imported(traits=traits)[1] == "no rule for Damage Reduction 2, Vulnerability (Silver)"

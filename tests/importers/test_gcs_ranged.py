import pytest

from bot.rules.values import limits
from tests.importers.sheets import imported
from tests.uploads import item, trait, weapon

THROWN = weapon("", "1d imp", shots="T(1)")


def gun(calc=None, **figures):
    listed = weapon("", "4d pi", **figures)
    listed["calc"] |= calc or {}
    unit, notes = imported(equipment=[item("Gun", weapons=[listed])])
    return unit.weapons[0], notes


@pytest.mark.parametrize(("stated", "accuracy"), [("5", 5), ("+3", 3), (4, 4), ("", 0), ("-", 0), ("Jet", 0)])
def test_accuracy_is_the_sheets(stated, accuracy):
    found, notes = gun(accuracy=stated)
    assert (found.accuracy, notes) == (accuracy, "")


def test_accuracy_includes_a_built_in_scope():
    found, notes = gun(accuracy="5+2")
    assert (found.accuracy, notes) == (7, "accuracy with the scope's bonus: Gun 5+2")


@pytest.mark.parametrize(
    ("stated", "reach"),
    [
        ("150/1,900", "150/1900"),
        ("100", "100"),
        ("-/100", "100"),
        ("2.5 / 10 yd", "2.5/10"),
        ("200/100", "100"),
        ("0.5/2 mi", "880/3520"),
        ("1 mi./3 miles", "1760/5280"),
        ("500 yd/1 mi", "500/1760"),
        ("max 100", "100"),
        ("1/2D 5, Max 10", "5/10"),
        ("½D: 150; Max: 1,900 yds.", "150/1900"),
        ("1/2D -, Max 1,900", "1900"),
        ("150/1900 m", "164/2078"),
        ("500 m/2 km", "547/2187"),
        ("30 ft", "10"),
        ("10/10", "10/10"),
        ("0", "None"),
        ("-", "None"),
    ],
)
def test_reach_is_the_range_in_yards(stated, reach):
    found, notes = gun(range=stated)
    assert (str(found.reach), notes) == (reach, "")


def test_a_minimum_range_is_left_out():
    found, notes = gun(range="300/40-2,000")
    assert (str(found.reach), notes) == ("300/2000", "minimum range: Gun 300/40-2,000")


@pytest.mark.parametrize(("stated", "yards"), [("C", 1), ("C,1", 1), ("1, 2*", 2), ("1-3*", 3), ("5", 5)])
def test_a_reach_makes_a_melee_weapon(stated, yards):
    found, notes = gun(reach=stated)
    assert (found.is_melee, found.reach.most, found.ammo, notes) == (True, yards, None, "")


def test_a_reach_that_cannot_be_read_is_named():
    found, notes = gun(reach="Special")
    assert (found.reach, "reach that cannot be read" in notes) == (None, True)


@pytest.mark.parametrize(
    ("stated", "ammo"),
    [("30+1(3)", 31), ("6(3i)", 6), ("40", 40), ("1,000(5)", 1000), ("4x1s(5)", 4), ("", None), ("0", None)],
)
def test_a_load_includes_the_chamber(stated, ammo):
    found, notes = gun(shots=stated)
    assert (found.ammo, notes) == (ammo, "")


def test_what_the_sheet_has_computed_comes_first():
    calc = {"accuracy": "4", "range": "10/15", "shots": "50(3)"}
    found, notes = gun(calc, accuracy="3", range="x1/x1.5", shots="30(3)")
    assert (found.accuracy, str(found.reach), found.ammo, notes) == (4, "10/15", 50, "")


@pytest.mark.parametrize(
    ("key", "stated"),
    [
        *(("range", each) for each in ("x10/x15", "ST×2", "Sight", "1/2/3", "9" * 13, "999999999999 mi", "9" * 5_000)),
        *(("accuracy", each) for each in ("varies", "-2", "9" * 13)),
        *(("shots", each) for each in ("2 FP", "3/day", "Special", "9" * 13)),
    ],
    ids=lambda value: value[:20],
)
def test_a_figure_that_cannot_be_read_gives_none_and_is_named(key, stated):
    found, notes = gun(**{key: stated})
    assert (found.accuracy, found.reach, found.ammo) == (0, None, None)
    assert f"cannot be read: Gun {stated[:20]}" in notes


def test_a_shotguns_load_is_counted_in_pellets_as_its_shots_are():
    found, notes = gun(rate_of_fire="3x9", shots="7+1(2i)")
    assert (found.shots, found.ammo) == (27, 72)
    assert "loads counted in pellets: Gun 72" in notes


def test_a_load_of_pellets_lasts_as_many_attacks_when_the_shots_are_cut():
    found, _ = gun(rate_of_fire="2x400", shots="10(3)")
    assert found.ammo == 5 * found.shots


@pytest.mark.parametrize(
    ("gear", "ammo"),
    [
        ([item("Dart", weapons=[THROWN], quantity=4)], 4),
        ([item("Dart", weapons=[THROWN], quantity=None)], 1),
        ([item("Pouch", quantity=2, children=[item("Dart", weapons=[THROWN], quantity=3)])], 6),
        ([item("Dart", weapons=[THROWN, THROWN], quantity=2)] * 2, 4),
        ([item("Pouch", quantity=10**11, children=[item("Dart", weapons=[THROWN], quantity=99)])], limits.FIGURE.most),
    ],
)
def test_a_thrown_item_has_as_many_shots_as_are_carried(gear, ammo):
    assert [each.ammo for each in imported(equipment=gear)[0].weapons] == [ammo]


def test_a_thrown_trait_never_runs_out():
    assert imported(traits=[trait("Quills", weapons=[THROWN])])[0].weapons[0].ammo is None


def test_modes_that_would_share_a_load_are_said_to_have_one_each():
    modes = [weapon("Low", "1d burn", shots="30(3)"), weapon("High", "3d burn", shots="30(3)")]
    unit, notes = imported(equipment=[item("Beamer", weapons=modes)])
    assert ([each.ammo for each in unit.weapons], notes) == ([30, 30], "a separate load for each mode of Beamer")


def test_one_line_serves_every_weapon_that_needs_it():
    rifles = [item(name, weapons=[weapon("", "5d pi", accuracy="5+2", range="x2")]) for name in ("Long", "Short")]
    assert imported(equipment=rifles)[1].splitlines() == [
        "accuracy with the scope's bonus: Long 5+2, Short 5+2",
        "range that is a multiple of ST or cannot be read: Long x2, Short x2",
    ]

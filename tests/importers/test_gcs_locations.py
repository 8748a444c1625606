import pytest

from bot.rules.values import limits
from tests.fight import refused
from tests.importers.sheets import imported, shield_and_armor
from tests.uploads import dr_bonus, item, resistance, trait


def place(key, dr, **more):
    return {"id": key, "calc": {"dr": dr}, **more}


def body(*places, **plain):
    return {"body_type": {"locations": [*(place(key, dr) for key, dr in plain.items()), *places]}}


def stored(unit):
    return {location: str(its) for location, its in unit.armor.locations.items()}


def test_only_locations_that_differ_from_the_torso_are_stored():
    unit, notes = imported(settings=body(eye=0, skull=8, face=0, torso=6, arm=6, foot=7))
    assert (unit.armor.dr, stored(unit), notes) == (6, {"eye": "0", "face": "0", "foot": "7"}, "")


@pytest.mark.parametrize(
    ("traits", "skull", "expected"),
    [([], 2, {"skull": "2"}), ([], 8, {}), ([trait("Machine")], 8, {"skull": "8"}), ([trait("Machine")], 6, {})],
)
def test_a_skull_includes_its_bone_which_only_the_living_have_anyway(traits, skull, expected):
    assert stored(imported(settings=body(skull=skull, torso=6), traits=traits)[0]) == expected


def test_a_location_is_known_by_its_id_or_its_name():
    unit, _ = imported(settings=body(place("x1", 3, table_name="Left Hand"), torso=6, brain=1, right_leg=2))
    assert stored(unit) == {"skull": "1", "leg": "2", "hand": "3"}


def test_a_screen_is_taken_out_of_each_location_and_named_once():
    screen = item("Force Screen", dr_bonus(60, on="all"))
    unit, notes = imported(settings=body(skull=62, torso=72, arm=72, leg=60), equipment=[screen])
    assert (shield_and_armor(unit), stored(unit)) == ((60, 12), {"skull": "2", "leg": "0"})
    assert notes.count("Force Screen") == 1


@pytest.mark.parametrize("on", ["torso", "full_body_except_eyes"])
def test_a_screen_is_not_taken_out_of_a_location_that_it_adds_nothing_to(on):
    unit, _ = imported(settings=body(eye=5, torso=60), equipment=[item("Force Screen", dr_bonus(60, on=on))])
    assert stored(unit) == {"eye": "5"}


def test_a_screen_that_misses_the_torso_is_not_counted_twice_elsewhere():
    field = trait("Damage Resistance", "Force Field", levels=10, features=[dr_bonus(10, on="arm")])
    unit, _ = imported(settings=body(torso=0, arm=13), traits=[field])
    assert (shield_and_armor(unit), stored(unit)) == ((10, 0), {"arm": "3"})


@pytest.mark.parametrize(
    ("more", "torso"),
    [
        ({"modifiers": [{"name": "Force Screen", "features": [dr_bonus(40)]}]}, 50),
        ({"notes": "Has a DR 40 force screen"}, 10),
    ],
)
def test_a_suit_keeps_its_own_dr_where_its_screen_is_taken_out(more, torso):
    suit = item("Suit", dr_bonus(10), dr_bonus(6, on="arm"), **more)
    unit, _ = imported(settings=body(torso=torso, arm=6), equipment=[suit])
    assert (shield_and_armor(unit), stored(unit)) == ((40, 10), {"arm": "6"})


def test_a_screen_that_the_sheet_has_not_counted_leaves_the_bone():
    unit, _ = imported(settings=body(place("skull", 2, dr_bonus=2), torso=0), traits=[resistance(9, "Force Field")])
    assert stored(unit) == {}


def test_an_inner_location_has_what_covers_the_one_around_it():
    torso = place("torso", 64, sub_table={"locations": [place("vitals", 69), place("spine", 64)]})
    unit, notes = imported(settings=body(torso), equipment=[item("Force Screen", dr_bonus(60))])
    assert stored(unit) == {"vitals": "9"}
    assert "spine" not in notes


def test_stowed_gear_is_taken_out_of_each_location_in_one_note():
    bag = {"description": "Bag", "children": [item("Helm", dr_bonus(5, on="skull")), item("Vest", dr_bonus(3))]}
    unit, notes = imported(settings=body(place("skull", 7, dr_bonus=2), torso=3), equipment=[bag])
    assert (unit.armor.dr, stored(unit)) == (0, {})
    assert notes.count("though stowed") == 1
    assert "without Vest, Helm" in notes


@pytest.mark.parametrize("modifiers", [["Limited (Crushing)"], ["Limited (Crushing)", "Force Field"]])
def test_limited_dr_is_limited_at_each_location_and_named_once(modifiers):
    unit, notes = imported(settings=body(torso=25, arm=20, leg=25), traits=[resistance(20, *modifiers)])
    assert (str(unit.armor), stored(unit)) == ("5 (cr 25)", {"arm": "0 (cr 20)"})
    assert notes.count("against crushing") == 1


def test_what_has_no_rule_is_named_once_even_if_it_is_not_on_the_torso():
    helm = item("Helm", dr_bonus(4, on="skull"), dr_bonus(4, on="face"), modifiers=[{"name": "Hardened"}])
    settings = body(torso=0, skull={"all": 6, "fire": 3}, face={"all": 4, "fire": 2})
    assert sorted(imported(settings=settings, equipment=[helm])[1].splitlines()) == [
        "Helm: no rule for Hardened",
        "armor's +3 against fire: no rule for it",
    ]


def test_resistance_on_one_location_is_not_called_left_out():
    horns = trait("Damage Resistance", levels=3, features=[dr_bonus(3, on="skull")])
    unit, notes = imported(settings=body(torso=0, skull=5), traits=[horns])
    assert (stored(unit), notes) == ({"skull": "5"}, "")


def test_where_left_and_right_differ_the_weaker_counts():
    arms = place("arm", 6, choice_name="Arm", table_name="Right Arm"), place("arm", 2, table_name="Left Arm")
    unit, notes = imported(settings=body(*arms, place("leg", 1), place("leg", 1), torso=6))
    assert stored(unit) == {"arm": "2", "leg": "1"}
    assert notes == "the weaker armor where a location's parts differ: left arm 2 (not right arm 6)"


def test_a_location_with_no_counterpart_is_named_if_it_differs_from_the_torso():
    unit, notes = imported(settings=body(torso=6, wing=1, tail=6, fin={"all": 6, "crushing": 2}))
    assert (stored(unit), notes) == ({}, "DR of locations that have no rule here: wing 1, fin 6 (cr 8)")


@pytest.mark.parametrize(("front", "rear"), [(30, 10), (20, 20)])
def test_a_vessel_has_its_front_and_rear_and_its_middle_is_its_armor(front, rear):
    unit, notes = imported(settings=body(front_hull=front, central_hull=20, rear_hull=rear))
    assert (unit.armor.dr, stored(unit), notes) == (20, {"front": str(front), "rear": str(rear)}, "")


@pytest.mark.parametrize("rest", [{"torso": 4}, {"body": 4, "skull": 6}])
def test_a_creature_with_a_front_and_a_rear_is_no_vessel(rest):
    unit, notes = imported(settings=body(front=9, rear=1, **rest))
    assert not unit.armor.has_sections
    assert "front 9, rear 1" in notes


def test_a_body_with_no_torso_says_what_stands_in_for_it():
    unit, notes = imported(settings=body(tentacle=3, body=3))
    assert (unit.armor.dr, notes) == (3, "the armor, from the body location, as the body has no torso")


def test_of_very_many_locations_those_with_a_rule_are_read_first():
    unit, notes = imported(settings=body(*(place(f"spike {n}", 4) for n in range(500)), place("leg", 1), torso=4))
    assert stored(unit) == {"leg": "1"}
    assert "452 more locations" in notes


def test_a_body_far_larger_than_any_real_one_is_refused():
    with refused("too_many_entries"):
        imported(settings=body(*[place("spike", 4)] * 5_000))


def test_no_dr_passes_the_limit_on_figures():
    most = limits.FIGURE.most
    field = trait("Force Field", levels=most - 1, features=[dr_bonus(most - 1, per_level=True)])
    unit, _ = imported(settings=body(torso=0, arm={"all": most - 1, "cr": most - 1}, leg=-5), traits=[field])
    assert (unit.shield.dr, unit.armor.locations["arm"].against, list(stored(unit))) == (most, {"cr": most}, ["arm"])

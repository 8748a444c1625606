"""Text with one plain meaning is read so, and a guess never picks the wrong thing."""

import pytest

from bot.rules import Course, actions
from bot.rules.base_unit import Weapon
from bot.rules.gurps.armor import read_armor
from bot.rules.map.typed_orders import read_launches, read_order, read_place
from bot.rules.moves.damage_text import damage_for
from bot.rules.moves.thrust.broadsides import mounted
from bot.rules.thrust import gunnery, system_damage
from bot.rules.thrust.arcs import read_arcs
from bot.rules.thrust.hull import read_layers
from bot.rules.thrust.system_text import read_systems
from bot.rules.values import locations
from bot.rules.values.lists import centre_of, find_one, find_placed, find_several, suggest_for_a_list
from bot.rules.values.names import find, read_label
from bot.table.attacks import saved_weapon
from tests.fight import Fight, refused
from tests.ships import ship

GRUNTS = ["Grunt 1", "Grunt 2", "Grunt 3"]
UNITS = [*GRUNTS, "Grunt 5", "Grunt 13", "Grunt 40", "Orc 2", "Tom", "Tommy", "Sue", "Andy", "Salt", "Dr. No", "Drone"]
UNITS += ["Salt and Pepper", "Rock & Roll 1", "Rock & Roll 2", "Orc 1-2", "Tom and Sue's dog"]


def listed(typed):
    return [each.name for each in find_several(typed, UNITS, "unit")]


@pytest.mark.parametrize(
    "typed", ["Tom.", "tom!", "Tom?", "Tom,", "Tom…", "“Tom.”", "`Tom`", "(Tom)", "«Tom»", "Tom。"]
)
def test_punctuation_round_a_name(typed):
    assert (find_one(typed, UNITS, "unit"), listed(typed)) == ("Tom", ["Tom"])


@pytest.mark.parametrize(
    "typed",
    [
        *("Grunt 1 and Grunt 2 and Grunt 3", "Grunt 1, Grunt 2, and Grunt 3.", "Grunt 1; Grunt 2 & Grunt 3"),
        *("Grunt 1-3", "grunt1–3.", "Grunts 1 to 3", "Grunt 1 through Grunt 3", "Grunt #1..3", "Grunt 1 - Grunt 3"),
        *("Grunts 1, 2 and 3", "Grunt 1,2,3", "Grunt 1-2 + 3", "Grunt 1, 2-3", '"Grunt 1", "Grunt 2", "Grunt 3"'),
    ],
)
def test_a_list_in_plain_words(typed):
    assert listed(typed) == GRUNTS


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Grunt 3-5", ["Grunt 3", "Grunt 5"]),
        ("Grunt 3-1", GRUNTS[::-1]),
        ("Orc 1-2", ["Orc 1-2"]),
        ("Dr.", ["Dr. No"]),
        ("And", ["Andy"]),
        ("Sue and And", ["Sue", "Andy"]),
        ("Tom and Sue", ["Tom", "Sue"]),
        ("Salt and Pepper.", ["Salt and Pepper"]),
        ("Salt and Pep and Salt", ["Salt and Pepper", "Salt"]),
        ("Tom & Rock & Roll*.", ["Tom", "Rock & Roll 1", "Rock & Roll 2"]),
        ("Rock & Roll 1-2", ["Rock & Roll 1", "Rock & Roll 2"]),
    ],
)
def test_a_units_own_name_wins(typed, names):
    assert listed(typed) == names


@pytest.mark.parametrize(
    ("typed", "missing"),
    [("Grunt 4", "Grunt 4"), ("Grunt 1-4", "Grunt 4"), ("Grunt 1 and 4", "Grunt 4"), ("Grunt 1 3", "Grunt 1 3")],
)
def test_a_number_is_never_taken_for_another(typed, missing):
    with refused("unknown_name", f"“{missing}”"):
        listed(typed)


@pytest.mark.parametrize("typed", ["Grunt 1-3", "Grunt 1 and Grunt 2", "Tom and Sue"])
def test_a_list_where_one_name_is_wanted(typed):
    with refused("one_only"):
        find_one(typed, UNITS, "unit")


def test_other_names_take_a_full_stop():
    assert find("rifle.", ["Rifle", "Rifle butt"], "weapon") == "Rifle"
    assert read_label("None.") == ""


@pytest.mark.parametrize(
    "typed", ["Tom@0 and Grunt 1-3@4.", "Tom@0; Grunts 1, 2 and 3@4", "Tom@0, and Grunt 1 & Grunt 2@4 & Grunt 3@4 yd"]
)
def test_a_blast_in_plain_words(typed):
    distances = {each.listed.name: each.distance for each in find_placed(typed, UNITS)}
    assert distances == {"Tom": 0} | dict.fromkeys(GRUNTS, 4)


def test_a_blast_with_a_distance_left_out():
    assert centre_of("Tom@.") == "Tom"
    with refused("distance_missing", "Tom"):
        find_placed("Tom; Sue@3", UNITS)


def test_suggestions_keep_a_lists_meaning():
    assert suggest_for_a_list("Grunt 1-3", UNITS) == ["Grunt 1-3"]
    assert suggest_for_a_list("Grunt 1, 2", UNITS) == ["Grunt 1, 2"]
    assert suggest_for_a_list("Grunt 1-2 and Tomm", UNITS) == ["Grunt 1-2, Tommy"]


ARMED = ship("Ajax", "plasma bolt 1, beam 3, long-range torpedo, fire control, drive 4")


@pytest.mark.parametrize("typed", ["SM", "eam", "ma bolt", "PS", "olt"])
def test_the_middle_of_a_word_fires_no_gun(typed):
    with refused("not_on_the_sheet", "plasma bolt"):
        gunnery.called_for(ARMED, typed)


@pytest.mark.parametrize(("typed", "place"), [("plas", 0), ("bolt", 0), ("beams!", 1), ("torps", 2)])
def test_the_start_of_a_word_names_a_gun(typed, place):
    assert gunnery.called_for(ARMED, typed) == [gunnery.Call([place])]


def test_the_middle_of_a_word_breaks_no_system():
    with refused("not_on_the_sheet"):
        system_damage.lost_by_hand(ARMED, "ive")


def test_a_start_that_fits_a_gun_and_a_saved_weapon():
    both = ARMED.but(weapons=(Weapon(name="Plasma lance", damage="beam 4"),))
    with refused("ambiguous_name", "Plasma lance, plasma bolt 1"):
        mounted(both, "Plas")
    assert mounted(both, "plasma lance.") is None
    assert mounted(both, "plasma bolt").name == "plasma bolt"


def test_a_saved_weapon_goes_by_the_start_of_a_word():
    armed = ship("Ajax", "drive 4", weapons=tuple(Weapon(name=name, damage="3") for name in ("Big axe", "Big axe 2")))
    assert saved_weapon(armed, "xe 2") is None
    assert saved_weapon(armed, "axe 2").name == "Big axe 2"
    assert saved_weapon(armed, "big axe.").name == "Big axe"
    with refused("ambiguous_name"):
        saved_weapon(armed, "axe")


@pytest.mark.parametrize("point", ["3,5; 4,5", "3;4", "(3,5; 4)", "3,5 4,5", "x=3; y=4."])
def test_a_point_is_the_same_everywhere(point):
    place = read_place(point)
    assert read_order(f"to {point}") == ("to", place)
    assert read_launches(f"Salvo at {point}", []) == [("Salvo", place)]
    for between in (";", ",", " and"):
        assert read_launches(f"Salvo at {point}{between} bolt at 1,2", []) == [("Salvo", place), ("bolt", (1, 2))]


def test_points_that_can_be_paired_in_two_ways():
    with refused("which_points", "at 3,5; at 4,5"):
        read_launches("Salvo at 3,5; 4,5; 6,5", [])
    assert read_launches("at 3,5; at 4,5", []) == [(None, (3, 5)), (None, (4, 5))]


@pytest.mark.parametrize(
    ("course", "spellings"),
    [
        (Course(turn=-2), ["Left 2", "L2", "turn left 2 points.", "2 to port", "turn to port by 2"]),
        (Course(turn=-2, change=4), ["Left 2 +4", "+4, 2 left", "left 2 then speed up by 4", "port 2, speed +4"]),
        (Course(turn=1, change=2), ["right 1, accelerate 2", "R1+2", "accel 2 and 1 point starboard"]),
        (Course(change=-3), ["decelerate 3", "slow down by 3", "brake 3!", "straight, -3"]),
        (Course(), ["Coast", "Hold.", "drift", "steady", "straight ahead", "no change", "maintain course and speed"]),
    ],
)
def test_an_order_in_plain_words(course, spellings):
    assert {typed: read_order(typed) for typed in spellings} == dict.fromkeys(spellings, course)


@pytest.mark.parametrize("typed", ["left", "accelerate to 4", "speed 4", "slow -2", "+42 left", "stop", "hold left 1"])
def test_an_order_that_could_mean_two_things(typed):
    with refused("bad_order"):
        read_order(typed)


@pytest.mark.parametrize("arcs", ["F,FP,FS", "F, FP and FS", "(F, FP & FS)", "fore; fore port; FS.", ", FP-FS"])
def test_arcs_with_commas(arcs):
    assert read_systems(f"Beam 3 {arcs}, a cargo hold") == read_systems("beam 3 FP-FS, a cargo hold")


def test_arcs_with_commas_before_a_count_or_loads():
    typed = "beam 3 F,FP x2, salvo launcher F,FP,FS 3 loads"
    assert read_systems(typed) == read_systems("2x beam 3 FP-F, salvo launcher FP-FS 3 loads")
    assert read_arcs("F, FP and FS.") == read_arcs("FP-FS")


@pytest.mark.parametrize("typed", ["12/4 flexible", "12/4 (flexible)", "Flexible DR 12/4.", "DR: 12/4, flex", "12/4*."])
def test_flexible_armor_in_words(typed):
    assert read_armor(typed) == read_armor("12/4*")


def test_other_armor_in_words():
    assert read_armor("12 rigid") == read_armor("12")
    assert read_layers("4 and 2.") == (4, 2)
    with refused("bad_armor"):
        read_armor("12* rigid")


def test_locations_in_a_list():
    assert locations.read_location("Skull.") == "skull"
    for typed in ("Arms, Legs", "left and right arms & legs.", "arm/leg", "limbs"):
        assert locations.read_locations(typed) == ["arm", "leg"]
    with refused("one_location"):
        locations.read_location("Arms, Legs")


@pytest.mark.parametrize("typed", ["Laser", "Needler", "Beam rifle", "Missile launcher", "Laser 2"])
def test_a_name_is_not_taken_for_a_ships_gun(typed):
    with refused("bad_damage"):
        damage_for(typed)


def test_a_gun_with_its_arcs_in_an_attack():
    fight = Fight(ship("Ajax", "beam 1 FP-FS, beam 1 A"), ship("Wolf", "drive 4"))
    fight.do(actions.Attack(by=1, target=2, weapon="Beam 1 F,FP,FS", range=3), 1)
    assert fight.unit.this_turn.used == (0,)

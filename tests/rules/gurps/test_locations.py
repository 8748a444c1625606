"""Hit locations, hull sections and blunt trauma."""

from itertools import product

import pytest

from bot.rules import Depleting, GurpsUnit, VideoGame, actions
from bot.rules.gurps.armor import read_armor
from bot.rules.values.locations import read_location
from tests.fight import Fight, refused


def guard(armor="4", **figures):
    return Fight(GurpsUnit(name="Guard", armor=read_armor(armor), **{"hp": 12} | figures))


def edit(fight, armor, location=None):
    armor = armor if armor in {"torso", None} else read_armor(armor)
    fight.do(actions.EditUnit(unit=1, edit=actions.UnitEdit(armor=armor, location=location)))


@pytest.mark.parametrize(("location", "injury"), {"skull": 32, "vitals": 30, "arm": 7, "hand": 5, "torso": 10}.items())
def test_14_pi_against_armor_4(location, injury):
    assert guard().wound("14 pi", location=location).injury == injury
    assert guard().wound(f"14 pi {location}").injury == injury


@pytest.mark.parametrize(
    ("locations", "to_hit"),
    {
        "skull": -7,
        "eye": -9,
        "face neck": -5,
        "vitals groin": -3,
        "arm leg": -2,
        "hand foot": -4,
        "torso rear random": 0,
    }.items(),
)
def test_to_hit(locations, to_hit):
    for location in locations.split():
        attack = actions.Attack(target=1, by=1, damage="1 pi", skill=16, location=location, rolled=(18,))
        assert guard().do(attack).check.skill == 16 + to_hit


def test_the_random_table():
    throws = {sum(throw): throw for throw in product(range(1, 7), repeat=3)}
    struck = [guard().wound("1", *throws[total], location="random").location for total in range(3, 19)]
    assert " ".join(struck) == "skull skull face leg leg arm torso torso groin arm leg leg hand foot neck neck"


def test_each_hit_of_a_burst_has_its_own_place_rolled_after_the_damage():
    wounds = guard().hit("1d", 5, 6, 1, 1, 1, 6, 6, 6, hits=2, location="random").wounds
    assert [(wound.points, wound.location) for wound in wounds] == [(5, "skull"), (6, "neck")]


def test_entered_dice_may_go_on_to_the_location():
    assert guard().wound("1d", rolled=(5, 1, 2, 2), location="random").location == "face"
    assert guard().wound("1d", 1, 1, 1, rolled=(5,), location="random").location == "skull"


@pytest.mark.parametrize(
    ("location", "multipliers"),
    {
        "skull": {"cr": 4, "pi-": 4, "imp": 4, "burn": 4, "tox": 1, "fat": 1},
        "eye": {"pi": 4, "tox": 1},
        "face": {"cor": 1.5, "cr": 1, "imp": 2},
        "neck": {"cr": 1.5, "cor": 1.5, "cut": 2, "pi": 1},
        "vitals": {"imp": 3, "pi-": 3, "pi++": 3, "burn": 2, "burn ex": 1, "cr": 1, "cut": 1.5},
        "groin": {"cr": 1, "imp": 2},
        "leg": {"imp": 1, "pi+": 1, "pi++": 1, "pi-": 0.5, "cut": 1.5},
        "foot": {"imp": 1, "cut": 1.5},
    }.items(),
)
def test_wounding_in_place_of_the_usual(location, multipliers):
    assert {kind: guard().wound(f"9 {kind}", location=location).modifier for kind in multipliers} == multipliers


def test_a_limb_never_makes_an_unliving_body_softer():
    assert guard(body="unliving").wound("9 pi+", location="arm").modifier == 0.5


@pytest.mark.parametrize(("body", "injury"), [("homogenous", 10), ("diffuse", 2)])
@pytest.mark.parametrize("location", ["skull", "hand"])
def test_some_bodies_ignore_a_locations_wounding(body, injury, location):
    assert guard(body=body).wound("14 cr", location=location).injury == injury


@pytest.mark.parametrize(("location", "most_uncrippled"), [("arm", 6), ("leg", 6), ("hand", 4), ("foot", 4)])
def test_crippling_is_above_a_share_of_hp_and_is_noted(location, most_uncrippled):
    fight = guard("0")
    assert "crippled" not in fight.wound(most_uncrippled, location=location).milestones
    assert "crippled" in fight.wound(most_uncrippled + 1, location=location).milestones
    assert fight.unit.status.has(f"crippled {location}")


def test_a_shield_covers_them_all():
    assert guard(shield=VideoGame(dr=60)).wound("14 pi", location="eye").injury == 0


def test_a_location_has_the_torsos_armor_until_it_has_its_own():
    def dr(location):
        return fight.wound("0", location=location).armor_dr

    fight = guard()
    edit(fight, "9", "skull")
    edit(fight, "0", "face")
    edit(fight, "6")
    assert [dr(each) for each in ("skull", "face", "arm", None)] == [9, 0, 6, 6]
    edit(fight, "torso", "skull")
    assert dr("skull") == 8
    assert guard(body="unliving").wound("0", location="skull").armor_dr == 4


@pytest.mark.parametrize(("armor", "location"), [(None, "arm"), ("3", "random"), ("torso", None)])
def test_an_edit_needs_a_location_and_its_armor_together(armor, location):
    with refused("armor_for_a_location"):
        edit(guard(), armor, location)


@pytest.mark.parametrize(
    ("facings", "options", "dr"),
    [
        (4, {"facing": "front"}, 20),
        (4, {"facing": "aft"}, 5),
        (4, {"facing": "left"}, 10),
        (6, {"facing": "front-left"}, 10),
        (4, {"facing": "front", "location": "rear"}, 5),
        (1, {"facing": "stern"}, 5),
        (1, {}, 10),
        (1, {"location": "random"}, 10),
    ],
)
def test_hull_sections(facings, options, dr):
    assert guard("20/10/5", shield=Depleting(dr=1, facings=facings)).wound("9", **options).armor_dr == dr


def test_a_waiting_attack_remembers_the_section_behind_a_screen_in_one_piece():
    fight = guard("20/10/5")
    waiting = fight.do(actions.Attack(target=1, by=1, damage="9", skill=12, facing="rear", rolled=(9,))).attack
    assert fight.do(actions.Defend(unit=1, attack=waiting, dodged=0)).wounds[0].armor_dr == 5


@pytest.mark.parametrize(
    ("damage", "armor", "injury"),
    [
        ("25 cr", "30*", 5),
        ("29 pi", "30*", 2),
        ("19 cut", "30*", 1),
        ("30 imp", "30*", 3),
        ("25 burn", "30*", 0),
        ("25 cr", "30", 0),
        ("31 cr", "30*", 1),
        ("25 cr nw", "30*", 0),
    ],
)
def test_blunt_trauma(damage, armor, injury):
    assert guard(armor).wound(damage).injury == injury


def test_blunt_trauma_is_only_from_what_gets_past_the_screen():
    assert guard("30*", shield=Depleting(dr=20)).wound("30 cr").injury == 2


@pytest.mark.parametrize(
    ("typed", "read"),
    {
        "Skull": "skull",
        " left  ARM": "arm",
        "feet": "foot",
        "vit": "vitals",
        "rear hull": "rear",
        "centre": "central",
    }.items(),
)
def test_a_location_as_people_type_it(typed, read):
    assert read_location(typed) == read


def test_a_location_that_cannot_be_settled():
    with refused("unknown_location", "skull, eye"):
        read_location("wing")
    with refused("ambiguous_location", "skull, face"):
        read_location("head")
    with refused("two_locations", "arm, leg"):
        guard().hit("3 pi arm", location="leg")

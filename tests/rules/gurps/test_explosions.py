"""Blasts, fragments and linked damage."""

from fractions import Fraction

import pytest

from bot.rules import Depleting, GurpsUnit, VideoGame, Weapon, actions
from bot.rules.gurps.armor import read_armor
from bot.rules.values.lists import find_placed, has_distances
from tests.fight import Fight, refused

TWENTY_ONE = (3, 4) * 3
NAMES = ["Grunt 1", "Grunt 2", "Grunt 3", "Tom, Jr", "R2@home"]


def grunts(how_many=3, **figures):
    return Fight(*(GurpsUnit(name=f"Grunt {number}", hp=100, **figures) for number in range(1, how_many + 1)))


def at(*distances):
    return tuple(actions.InBlast(unit=unit, distance=yards) for unit, yards in enumerate(distances, 1))


def injuries(fight):
    return [100 - unit.current_hp for unit in fight.encounter.units]


def test_one_roll_of_21_gives_21_7_and_1():
    fight = grunts()
    fight.hit("6d cr ex", *TWENTY_ONE, blast=at(0, 1, 4))
    assert injuries(fight) == [21, 7, 1]


def test_away_from_the_centre_it_has_no_divisor_and_strikes_the_torso():
    fight = grunts(2, armor=read_armor("4"))
    fight.hit("21(2) cr ex", blast=at(0, 1), location="skull")
    assert injuries(fight) == [(21 - 3) * 4, 3]


def test_a_result_of_0_is_no_hit_and_restarts_no_delay():
    fight = grunts(2, shield=VideoGame(dr=60))
    fight.hit("21 cr ex", blast=at(7, 8))
    assert [unit.shield.wait for unit in fight.encounter.units] == [2, 0]


def test_standing_very_near_is_no_worse_than_a_direct_hit():
    fight = grunts(1)
    fight.hit("21 cr ex", blast=at(0.1))
    assert injuries(fight) == [21]


def test_fragments_hit_once_at_0_and_attack_the_others_out_to_5_yards_a_die():
    fight = grunts(4)
    at_0, at_4, at_10 = (2, 2), (2, 2, 3, *[1, 1] * 3), (4, 4, 4)
    fight.hit("0 cr ex [2d]", *at_0, *at_4, *at_10, blast=at(0, 4, 10, 11))
    blasted = [event for event in fight.events if event.type == "blasted"]
    assert [[check.skill for check in event.fragment_checks] for event in blasted] == [[], [13], [11], []]
    assert [event.fragments for event in blasted] == [1, 3, 0, 0]
    assert injuries(fight) == [6, 9, 0, 0]


def test_fragments_take_the_size_keep_their_own_type_and_cannot_be_dodged():
    fight = grunts(1, size=-4, dodge=18)
    fight.hit("0 cr ex [1d burn]", 3, 4, 4, 6, blast=at(2))
    assert (fight.events[0].fragment_checks[0].skill, injuries(fight)) == (11, [6])


def test_with_no_distances_fragments_are_not_applied():
    fight = grunts(1)
    assert fight.hit("6d cr ex [2d]", *TWENTY_ONE).damage == "6d cr ex [2d]"
    assert injuries(fight) == [21]


def test_distances_need_an_explosion():
    with refused("not_explosive"):
        grunts().hit("2d pi", blast=at(0, 1))


def test_each_unit_with_facings_is_asked_for_its_own():
    fight = grunts(2, shield=Depleting(dr=10, facings=2))
    hit = actions.Hit(target=1, damage="30 cr ex", blast=at(0, 1))
    with refused("which_facing"):
        fight.do(hit.on_facing(1, "front"))
    fight.do(hit.on_facing(1, "front").on_facing(2, "rear"))
    assert [event.facing for event in fight.events if event.type == "struck"] == ["front", "rear"]


class TestAThrow:
    GRENADE = Weapon(name="Grenade", damage="21 cr ex", skill=12, ammo=2)

    def throw(self, total):
        fight = grunts(size=5, dodge=18, weapons=(self.GRENADE,))
        fight.do(actions.Attack.with_weapon(fight.encounter.unit(3), self.GRENADE, 1, blast=at(0, 1), rolled=(total,)))
        return fight

    def test_one_roll_for_the_spot_lands_it_at_once(self):
        fight = self.throw(12)
        assert (fight.events[0].check.skill, injuries(fight)) == (12, [21, 7, 0])
        assert fight.encounter.unit(3).spent == {"Grenade": 1}

    def test_a_miss_applies_nothing_and_says_by_how_many_yards(self):
        fight = self.throw(15)
        assert (fight.events[0].missed_by, injuries(fight)) == (3, [0, 0, 0])


def test_linked_damage_is_one_hit_of_each_against_the_armor():
    fight = grunts(1, armor=read_armor("2"))
    fight.hit("2d cr linked 1d burn", 3, 4, 5)
    assert [(event.damage, event.wounds[0].injury) for event in fight.events] == [("2d cr", 5), ("1d burn", 3)]


def test_linked_damage_waits_and_is_dodged_as_one():
    fight = grunts(1)
    waiting = fight.do(actions.Attack(target=1, by=1, damage="4 cr, 3 burn", skill=12, shots=2, rolled=(10,))).attack
    fight.do(actions.Defend(unit=1, attack=waiting, dodged=1))
    assert injuries(fight) == [7]


def test_in_a_blast_what_does_not_explode_is_for_the_direct_hit():
    fight = grunts(2)
    fight.hit("30 imp linked 9 cr ex", blast=at(0, 1))
    assert injuries(fight) == [69, 3]


@pytest.mark.parametrize(
    ("typed", "placed"),
    [
        ("Grunt 1@0, Grunt 2@1,Grunt 3@4", {"Grunt 1": 0, "Grunt 2": 1, "Grunt 3": 4}),
        ("grunt 1 @ 2 yd, tom, jr @1,5,", {"Grunt 1": 2, "Tom, Jr": 1.5}),
        ("Grunt 2\N{FULLWIDTH COMMERCIAL AT}0\N{FULLWIDTH COMMA}Grunt*@3", {"Grunt 2": 0, "Grunt 1": 3, "Grunt 3": 3}),
        ("R2@home@2.5", {"R2@home": 2.5}),
    ],
)
def test_distances_as_people_type_them(typed, placed):
    assert has_distances(typed, NAMES)
    assert {listed.name: yards for listed, yards in find_placed(typed, NAMES)} == {
        name: Fraction(yards) for name, yards in placed.items()
    }


def test_a_name_with_an_at_in_it_is_only_a_name():
    assert not has_distances("R2@home, Grunt 1", NAMES)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Grunt 1@-1", "bad_distance"),
        ("Grunt 1@", "bad_distance"),
        ("Grunt 1@1 5", "bad_distance"),
        ("Grunt 1@near", "bad_distance"),
        ("Grunt 1@0 Grunt 2@1", "bad_distance"),
        ("Grunt 1, Grunt 2@1", "distance_missing"),
        ("Grunt 1@0, Grunt 2", "distance_missing"),
        ("Grunt 1@0, Grunt 1@1", "listed_twice"),
        ("Grant@0", "unknown_name"),
        ("Grunt 1@" + "9" * 20, "over_limit"),
    ],
)
def test_distances_that_cannot_be_read(typed, why):
    with refused(why):
        find_placed(typed, NAMES)

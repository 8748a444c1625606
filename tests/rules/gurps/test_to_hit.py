"""The roll to hit, part by part, and a weapon's reach and load."""

from fractions import Fraction

import pytest

from bot.rules import GurpsUnit, Weapon, actions
from bot.rules.gurps.to_hit import for_range, for_shots
from bot.rules.values.lists import find_placed
from bot.rules.values.reach import read_reach
from tests.fight import Fight, refused

RIFLE = Weapon(name="Rifle", damage="9 pi", skill=14, shots=15, recoil=2, accuracy=5, reach=read_reach("150/1900"))


def range_with(weapon=RIFLE, **target):
    return Fight(GurpsUnit(name="Guard", hp=1000, **target), GurpsUnit(name="Gunner", weapons=(weapon,)))


def attack(fight, total, **options):
    gunner = fight.encounter.unit(2)
    fight.do(actions.Attack.with_weapon(gunner, gunner.weapons[0], 1, rolled=(total,), **options))
    return fight.events[0]


@pytest.mark.parametrize(
    ("yards", "adds"),
    {
        0: 0,
        2: 0,
        2.5: -1,
        3: -1,
        5: -2,
        7: -3,
        10: -4,
        15: -5,
        20: -6,
        21: -7,
        30: -7,
        50: -8,
        70: -9,
        100: -10,
    }.items(),
)
def test_range(yards, adds):
    assert for_range(Fraction(str(yards))) == adds
    if yards >= 2:
        assert for_range(Fraction(str(yards)) * 1000) == adds - 18


@pytest.mark.parametrize(("least", "adds"), {5: 1, 9: 2, 13: 3, 17: 4, 25: 5, 50: 6, 100: 7, 200: 8}.items())
def test_rapid_fire(least, adds):
    assert (for_shots(least - 1), for_shots(least)) == (adds - 1, adds)


def test_fifteen_shots_at_minus_1_are_16_and_an_11_scores_3_hits():
    aimed = attack(range_with(), 11, modifier=-1)
    assert (aimed.check.skill, aimed.hits) == (16, 3)


def test_aimed_at_the_skull_from_20_yards_is_9():
    aimed = attack(range_with(), 11, range=20, aim=True, location="skull")
    assert aimed.to_hit.parts == {"range": -6, "aim": 5, "rapid fire": 3, "skull": -7}
    assert aimed.check.skill == 9


@pytest.mark.parametrize("size", [-2, 4])
def test_size_is_added_as_it_is(size):
    assert attack(range_with(size=size), 11, shots=1).check.skill == 14 + size


def test_below_3_there_is_no_roll():
    assert attack(range_with(), 11, shots=1, modifier=-11).check.skill == 3
    with refused("no_chance", "skill 14, range -12"):
        attack(range_with(), 3, shots=1, range=200)


@pytest.mark.parametrize(("yards", "points"), [(149, 9), (150, 4), (1900, 4)])
@pytest.mark.parametrize("answered_later", [False, True])
def test_damage_is_halved_from_the_first_figure_of_its_reach(yards, points, answered_later):
    fight = range_with(auto_roll=not answered_later)
    waiting = attack(fight, 16, shots=1, range=yards, skill=40).attack
    if answered_later:
        fight.do(actions.Defend(unit=1, attack=waiting, dodged=0))
    assert fight.unit.current_hp == 1000 - points


def test_past_the_second_it_is_refused():
    with refused("out_of_reach", "1900 yards"):
        attack(range_with(), 3, range=1901, skill=40)


@pytest.mark.parametrize(
    ("typed", "read"), [("150/1900", "150/1900"), ("150 / 1,900 yds", "150/1900"), ("30", "30"), ("–/7.5", "7.5")]
)
def test_reach_as_people_type_it(typed, read):
    assert str(read_reach(typed)) == read


@pytest.mark.parametrize(
    "typed", ["1900/150", "far", "1/2/3", "0", "-5", "1,C", "x1/x1.5", "", "1,5", "150, 1900", "150,900", "1 5"]
)
def test_a_reach_that_cannot_be_read(typed):
    with refused("bad_reach"):
        read_reach(typed)


class TestAmmunition:
    def test_it_is_spent_fires_what_is_left_and_is_refused_at_0(self):
        fight = range_with(RIFLE.but(ammo=20))
        assert attack(fight, 17).ammo_left == 5
        last = attack(fight, 17)
        assert (last.shots, last.check.skill, last.ammo_left) == (5, 15, 0)
        with refused("weapon_empty", "Gunner's Rifle is empty"):
            attack(fight, 17)
        fight.do(actions.Reload(unit=2, name="rif"))
        assert attack(fight, 17, shots=1).ammo_left == 19

    def test_reloading_needs_something_to_do(self):
        with refused("no_ammo_counted"):
            range_with().do(actions.Reload(unit=2, name="Rifle"))
        with refused("already_loaded"):
            range_with(RIFLE.but(ammo=20)).do(actions.Reload(unit=2, name="Rifle"))

    @pytest.mark.parametrize("name", ["Rifle", "RIFLE"])
    def test_a_weapon_that_is_saved_again_is_full(self, name):
        fight = range_with(RIFLE.but(ammo=20))
        attack(fight, 17)
        fight.do(actions.SaveWeapon(unit=2, weapon=RIFLE.but(name=name, ammo=9)))
        assert fight.encounter.unit(2).spent == {}

    @pytest.mark.parametrize(("refresh", "left"), [("all", 20), ("shields", 5), ("none", 5)])
    def test_only_refreshing_all_refills_it(self, refresh, left):
        fight = range_with(RIFLE.but(ammo=20))
        attack(fight, 17)
        gunner = fight.encounter.unit(2).refreshed(refresh)
        assert gunner.shots_left(gunner.weapons[0]) == left


def test_other_measures_are_turned_into_yards():
    assert [str(read_reach(typed)) for typed in ("150/1900 m", "150 metres / 1,900 m.", "max 2m")] == [
        "164/2078", "164/2078", "2.19",
    ]  # fmt: skip
    assert [each.distance for each in find_placed("Tom@10 m, Ann@6ft", ["Tom", "Ann"])] == [11, 2]

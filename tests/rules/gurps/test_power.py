"""Weapons and diverting share the turn's spare power."""

from fractions import Fraction

import pytest

from bot.rules import Depleting, EnergyLevels, GurpsUnit, Weapon, actions
from tests.fight import Fight, refused

PHASER = Weapon(name="Phaser", damage="6d burn", skill=14, power=100)
MISS = (6, 5, 5)


def bridge(points=200, spare_power=150, **screen):
    shield = Depleting(**{"dr": 100, "power": 200, "spare_power": spare_power, "points": {"screen": points}} | screen)
    return Fight(GurpsUnit(name="Ship", shield=shield, dodge=8, weapons=(PHASER,)), GurpsUnit(name="Foe"))


def fire(fight):
    return fight.do(actions.Attack.with_weapon(fight.unit, PHASER, 2), *MISS)


def test_after_firing_diverting_is_cut_to_what_is_left():
    fight = bridge()
    assert fire(fight).power.left == 50
    assert fight.recharge(divert=150).diverted == 50
    assert fight.points == [212]


def test_a_standing_order_spends_first_and_the_weapon_is_refused_with_what_took_the_power():
    fight = bridge()
    fight.recharge(divert=100, repeat=True)
    fight.next()
    assert fight.points == [250]
    with refused("no_power", "Phaser needs 100 MW of power, and 50 of 150 is left this turn: the recharge took 100"):
        fire(fight)


def test_the_budget_comes_back_at_the_tick():
    fight = bridge()
    fire(fight)
    with refused("no_power", "Phaser took 100"):
        fire(fight)
    fight.next()
    assert fight.shield.budget.left == 150


@pytest.mark.parametrize(
    ("points", "order", "left"), [(395, {}, 130), (360, {"drop": "all"}, 150), (345, {"drop": "all"}, 130)]
)
def test_a_recharge_spends_only_what_it_uses_and_a_drop_is_used_first(points, order, left):
    fight = bridge(points)
    fight.recharge(divert=150, **order)
    assert (fight.points, fight.shield.budget.left) == ([400], left)


def test_an_energy_level_screen_pays_by_the_level():
    screen = EnergyLevels(dr=100, power=60, spare_power=150, points={"screen": 3})
    fight = Fight(GurpsUnit(name="Ship", shield=screen))
    fight.recharge(divert=150)
    assert (fight.points, fight.shield.budget.left) == ([5], 30)


def test_with_too_little_left_for_a_point_the_recharge_is_refused_but_an_order_can_be_left():
    fight = bridge(spare_power=103)
    fire(fight)
    with refused("no_power_to_divert", "3 is left this turn: Phaser took 100"):
        fight.recharge(divert=100)
    assert fight.recharge(divert=100, repeat=True).yields == 25


def test_a_weapon_that_could_never_be_powered_says_so():
    with refused("never_enough_power", "only 60 spare"):
        fire(bridge(spare_power=60))


def test_with_no_spare_power_nothing_is_checked():
    fight = bridge(spare_power=None)
    assert [fire(fight).power for _ in range(3)] == [None] * 3


def test_a_hit_keeps_the_books_and_draws_nothing():
    fight = bridge()
    fight.do(actions.Hit(target=2, by=1, damage="5", weapon="Phaser"))
    assert fight.shield.budget.left == 150


def test_power_that_was_drawn_outlasts_a_late_answer():
    fight = bridge()
    waiting = fight.do(actions.Attack(target=1, by=2, damage="60", skill=12), 3, 3, 3).attack
    fight.hit(70)
    fire(fight)
    fight.do(actions.Defend(unit=1, attack=waiting, dodged=0))
    assert fight.shield.budget.left == Fraction(50)


def test_power_does_not_come_back_until_the_waiting_attack_is_answered():
    fight = bridge()
    fight.do(actions.Attack(target=1, by=2, damage="60", skill=12), 3, 3, 3)
    fight.next()
    with refused("answer_first"):
        fire(fight)

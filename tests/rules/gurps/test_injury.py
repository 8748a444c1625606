from fractions import Fraction

import pytest

from bot.rules import GurpsUnit, actions
from bot.rules.gurps.armor import read_armor
from bot.rules.values.success import Check
from tests.fight import Fight, refused


def guard(armor=None, **unit):
    return Fight(GurpsUnit(name="Guard", armor=read_armor(armor), **unit))


@pytest.mark.parametrize(
    ("body", "injuries"),
    [
        ("living", [30, 60, 90, 120, 120, 90, 60, 60, 60]),
        ("unliving", [12, 20, 30, 60, 60, 90, 60, 60, 60]),
        ("homogenous", [6, 12, 20, 30, 30, 90, 60, 60, 60]),
        ("diffuse", [1, 1, 1, 1, 1, 2, 2, 2, 60]),
    ],
)
def test_wounding_by_type_and_body(body, injuries):
    types = ["pi-", "pi", "pi+", "pi++", "imp", "cut", "burn", "", "cr ex"]
    assert [guard(body=body).wound(f"60 {name}").injury for name in types] == injuries


@pytest.mark.parametrize(
    ("armor", "damage", "dr"),
    [
        ("30/15*", "9 pi+", 30),
        ("30/15*", "9 cut", 30),
        ("30/15*", "9 imp", 15),
        ("DR 15", "9(2) cr", 7),
        ("15", "9(∞) cor", 0),
        ("15", "9(0.5) pi", 30),
        ("none", "9(0.2) pi", 1),
    ],
)
def test_effective_armor(armor, damage, dr):
    assert guard(armor).wound(damage).armor_dr == dr


def test_whatever_penetrates_injures():
    assert guard("5", body="homogenous").wound("6 pi-").injury == 1


def test_a_hit_may_name_its_own_wounding_multiplier():
    assert guard().wound("5 pi-", wounding=Fraction(3)).injury == 15


def test_fatigue_is_reported_and_not_taken_from_hp():
    fight = guard(hp=10)
    assert (fight.wound("6 fat").injury, fight.unit.current_hp) == (6, 10)


@pytest.mark.parametrize(
    ("damage", "faces", "points"), [("1d-3 cr", [1], 0), ("1d-3", [1], 0), ("1d-3 cut", [1], 1), ("2d+1x5", [1, 2], 20)]
)
def test_the_add_comes_first_and_a_roll_has_a_minimum(damage, faces, points):
    assert guard().wound(damage, *faces).points == points


@pytest.mark.parametrize(
    ("before", "damage", "announced"),
    [
        (12, 6, []),
        (12, 7, ["major wound"]),
        (5, 1, []),
        (4, 1, ["reeling"]),
        (3, 1, []),
        (1, 1, ["0 HP"]),
        (0, 1, []),
        (-11, 1, ["-1×HP"]),
        (-20, 20, ["major wound", "-2×HP", "-3×HP"]),
        (-47, 13, ["major wound", "-4×HP", "dead"]),
    ],
)
def test_announcements(before, damage, announced):
    assert list(guard(hp=12, current_hp=before).wound(damage).milestones) == announced


@pytest.mark.parametrize(
    ("skill", "total", "success", "critical"),
    [
        (1, 4, True, True),
        (14, 5, True, False),
        (15, 5, True, True),
        (15, 6, True, False),
        (16, 6, True, True),
        (20, 7, True, False),
        (12, 12, True, False),
        (12, 13, False, False),
        (20, 17, False, False),
        (15, 17, False, True),
        (20, 18, False, True),
        (6, 16, False, True),
        (7, 16, False, False),
    ],
)
def test_success_rolls(skill, total, success, critical):
    check = Check(skill=skill, total=total)
    assert (check.success, check.critical) == (success, critical)


class TestAttack:
    @staticmethod
    def attack(fight, *faces, **options):
        shot = {"target": 1, "by": 1, "damage": "2 cr", "skill": 13, "shots": 5, "recoil": 2}  # 14, with rapid fire
        fight.do(actions.Attack(**shot | options), *faces)
        return fight.events[0]

    @pytest.mark.parametrize(
        ("total", "shots", "hits"), [(15, 5, 0), (14, 5, 1), (13, 5, 1), (12, 5, 2), (7, 5, 4), (7, 3, 3)]
    )
    def test_rapid_fire(self, total, shots, hits):
        assert self.attack(guard(), rolled=(total,), shots=shots).hits == hits

    @pytest.mark.parametrize(("dodge", "left"), [((4, 3, 3), 12), ((3, 3, 3), 14), ((3, 3, 2), 16), ((1, 1, 2), 20)])
    def test_a_dodge_avoids_one_hit_and_one_more_for_each_point_of_margin(self, dodge, left):
        fight = guard(hp=20, dodge=9)
        attack = self.attack(fight, 2, 2, 3).attack
        fight.do(actions.Defend(unit=1, attack=attack), *dodge)
        assert fight.unit.current_hp == left
        with refused("attack_answered"):
            fight.do(actions.Defend(unit=1, attack=attack, dodged=0))

    def test_a_critical_hit_cannot_be_dodged(self):
        fight = guard(hp=20)
        self.attack(fight, 1, 1, 1, shots=1)
        assert (fight.unit.incoming, fight.unit.current_hp) == ((), 18)

    def test_too_many_dice_are_refused_before_the_defender_is_asked(self):
        with refused("over_limit", "10,000 dice"):
            self.attack(guard(), damage="100d", shots=101)


def test_entered_dice_must_be_just_enough():
    for rolled, why in (((1, 2, 3), "too_few_dice"), ((1, 2, 3, 4, 5), "too_many_dice"), ((7, 1, 1, 1), "not_a_die")):
        with refused(why):
            guard().hit("2d", hits=2, rolled=rolled)
    assert [wound.points for wound in guard().hit("2d", hits=2, rolled=(1, 2, 3, 4)).wounds] == [3, 7]

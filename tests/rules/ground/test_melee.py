from fractions import Fraction

import pytest

from bot.rules import actions
from bot.rules.choices.deadline import deadline_steps
from bot.rules.state.party import Party
from bot.rules.values.reach import read_reach
from tests.fight import refused
from tests.ground import HIT, MISS, RIFLE, SWORD, Ground, person


@pytest.mark.parametrize(
    ("typed", "is_melee", "yards"),
    [("C", True, 1), ("c, 1", True, 1), ("1-3*", True, 3), ("2", True, 2), ("melee 5", True, 5), ("5", False, 5),
     ("max 2", False, 2), ("1/2", False, 2)],
)  # fmt: skip
def test_which_reaches_are_for_melee(typed, is_melee, yards):
    reach = read_reach(typed)
    assert (bool(reach.melee), reach.most, read_reach(str(reach))) == (is_melee, yards, reach)


def test_a_melee_weapon_needs_its_target_near_whatever_range_is_typed():
    fight = Ground(person("Tom", 0), person("Orc", 1.1), person("Imp", 0, 1), person("Far"))
    for options in ({}, {"range": Fraction(1)}):
        with refused("out_of_melee", "1.1 yd away"):
            fight.level(SWORD, **options)
    assert (fight.level(SWORD, target=3), fight.level(SWORD, target=4)) == (14, 14)


def attacked(times=1, weapon=SWORD, **figures):
    fight = Ground(person("Tom"), person("Orc", **{"dodge": 8, "parry": 12, "block": 10} | figures))
    for _ in range(times):
        fight.attack(weapon, *HIT)
    return fight


def test_each_further_parry_is_at_minus_4_and_there_is_one_block():
    fight = attacked(5)
    assert [fight.answer(using, *MISS).check.skill for using in ("parry", "block", "parry", "parry")] == [12, 10, 8, 4]
    with refused("one_block_a_turn"):
        fight.answer("block")


def test_the_next_turn_brings_them_back():
    fight = attacked(2)
    fight.answer("parry", *MISS)
    fight.answer("block", *MISS)
    fight.next()
    for using, level in (("parry", 12), ("block", 10)):
        fight.attack(SWORD, *HIT)
        assert fight.answer(using, *MISS).check.skill == level


def test_a_late_answer_counts_against_the_turn_of_its_attack():
    fight = attacked(2)
    fight.answer("parry", *MISS)
    fight.next()
    fight.attack(SWORD, *HIT)
    assert [fight.answer("parry", *MISS).check.skill for _ in range(2)] == [8, 12]


def test_a_parry_avoids_the_hit():
    fight = attacked(2)
    assert (fight.answer("parry", 4, 4, 4).dodged, fight.hp(2)) == (1, 100)
    assert (fight.answer("block", 4, 4, 4).dodged, fight.hp(2)) == (0, 94)


def test_auto_roll_takes_the_best_that_is_left():
    fight, taken = attacked(0, auto_roll=True), []
    for _ in range(3):
        fight.attack(SWORD, *HIT, *MISS)
        taken.append((fight.events[1].defence, fight.events[1].check.skill))
    assert taken == [("parry", 12), ("block", 10), ("dodge", 8)]
    fight.attack(RIFLE, *HIT, *MISS)
    assert fight.events[1].defence == "dodge"


def test_a_deadline_takes_the_best():
    fight = attacked(crew=(2,), block=13)
    fight.do(next(deadline_steps(fight.encounter, Party(players=frozenset({2})))), *MISS)
    assert [event.defence for event in fight.events if event.type == "dodged"] == ["block"]


def test_stun_prone_and_effects_count_as_they_do_for_dodge():
    fight = attacked(0, parry=15)
    for name, effect in (("stunned", None), ("prone", None), ("braced", "dodge +1")):
        fight.condition(name, effect, unit=2)
    fight.attack(SWORD, *HIT)
    assert fight.answer("parry", *MISS).check.skill == 9


@pytest.mark.parametrize(
    ("fight", "why"), [(attacked(weapon=RIFLE), "only_against_melee"), (attacked(parry=None), "no_such_defence")]
)
def test_a_parry_that_cannot_be_made(fight, why):
    with refused(why):
        fight.do(actions.Defend(unit=2, attack=fight.encounter.unit(2).incoming[0].id, using="parry"))

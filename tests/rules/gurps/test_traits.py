"""The traits that change injury."""

import pytest

from bot.cards.narration.gurps_conditions import ht_rolled
from bot.cards.sheets.gurps_sheet import figures
from bot.rules import GurpsUnit, Ship, Traits, actions
from bot.rules.gurps.traits import read_traits
from tests.fight import Fight, refused


def guard(traits, **others):
    return Fight(GurpsUnit(name="Guard", hp=12, ht=10, traits=read_traits(traits), **others), GurpsUnit(name="Gunner"))


def owed(fight):
    return [(roll.reason, roll.modifier) for roll in fight.unit.status.owed]


def give(fight, traits):
    fight.do(actions.EditUnit(unit=1, edit=actions.UnitEdit(traits=read_traits(traits))))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("high pain threshold, hard to kill 2", "High Pain Threshold, Hard to Kill 2"),
        (" HPT.", "High Pain Threshold"),
        ("Hard-to-Subdue +3; LPT and no brain", "Low Pain Threshold, No Brain, Hard to Subdue 3"),
        ("Injury Tolerance (No Brain, No Vitals)", "No Brain, No Vitals"),
        ("High Pain Threshold [10]; Hard to Kill (2) [4]", "High Pain Threshold, Hard to Kill 2"),
        ("htk2 & hard to subdue", "Hard to Kill 2, Hard to Subdue 1"),
        ("no brain no vitals", "No Brain, No Vitals"),
        ("None", ""),
        ("0", ""),
    ],
)
def test_traits_as_people_type_them(typed, meant):
    assert str(read_traits(typed)) == meant
    assert read_traits(meant or "none") == read_traits(typed)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("hpt, combat reflexes", "unknown_trait"), ("hard to kill -2", "unknown_trait"), ("hpt 2", "unknown_trait"),
        (",", "unknown_trait"), ("hard to kill 1.5", "unknown_trait"), ("Injury Tolerance (Unliving)", "unknown_trait"),
        ("hpt, lpt", "traits_disagree"), ("htk 1, hard to kill 2", "traits_disagree"),
    ],
)  # fmt: skip
def test_traits_that_are_refused(typed, why):
    with refused(why):
        read_traits(typed)


def test_high_pain_threshold_has_no_shock_and_adds_3_against_knockdown():
    fight = guard("hpt")
    fight.hit("1 cr face")
    assert not fight.unit.status
    fight.hit("7 cr face")
    assert (fight.unit.status.shock_coming, owed(fight)) == (0, [("wound", -2)])
    rolled = fight.do(actions.RollHT(unit=1), 2, 3, 3)
    assert (rolled.rolls[0].check.skill, fight.unit.status.conditions) == (8, ())
    assert "at -2, with High Pain Threshold" in ht_rolled(rolled).rolls[0]


def test_low_pain_threshold_doubles_shock_and_takes_4_off():
    fight = guard("lpt")
    fight.hit("1 cr face")
    assert (fight.unit.status.shock_coming, owed(fight)) == (2, [("wound", -4)])


@pytest.mark.parametrize(
    ("traits", "damage", "injury", "modifiers"),
    [
        ("no brain", "5 pi skull", 3, [0]), ("no brain", "9 pi skull", 7, [-5]), ("no brain", "4 cor eye", 6, [-5]),
        ("no brain", "2 pi vitals", 6, [0]), ("no vitals", "3 pi skull", 4, [0]),
        ("no vitals", "2 imp vitals", 4, []), ("no vitals", "7 pi vitals", 7, [0]), ("no vitals", "7 cr groin", 7, [0]),
    ],
)  # fmt: skip
def test_no_brain_and_no_vitals(traits, damage, injury, modifiers):
    fight = guard(traits)
    assert fight.wound(damage).injury == injury
    assert owed(fight) == [("wound", modifier) for modifier in modifiers]
    assert fight.unit.status.has("crippled eye") == ("eye" in damage)


def test_hard_to_kill_and_hard_to_subdue_each_add_to_their_own_roll():
    fight = guard("hard to kill 2, hard to subdue 3")
    fight.hit("24 cr")
    fight.next()
    fight.next()
    assert owed(fight) == [("death", 2), ("wound", 0), ("consciousness", 2)]
    assert [roll.check.skill for roll in fight.do(actions.RollHT(unit=1), *[3] * 12).rolls] == [12, 10, 12, 12]


def test_an_edit_replaces_the_traits_and_counts_for_rolls_that_are_owed():
    fight = guard("hard to kill 2")
    fight.hit("24 cr")
    give(fight, "hpt")
    assert owed(fight) == [("death", 0), ("wound", 3)]
    assert "Traits: High Pain Threshold" in figures(fight.unit)
    give(fight, "none")
    assert (fight.unit.traits, owed(fight)) == (Traits(), [("death", 0), ("wound", 0)])
    assert "traits" not in fight.unit.model_dump()
    with refused("options_do_not_apply", "traits"):
        give(Fight(Ship(name="Resolute", hull=10)), "hpt")


def test_a_late_answer_counts_the_traits():
    fight = guard("hpt, no vitals", dodge=8)
    attack = fight.do(actions.Attack(target=1, by=2, damage="7 pi vitals", skill=15, rolled=(9,))).attack
    fight.next()
    fight.do(actions.Defend(unit=1, attack=attack, dodged=0))
    assert (fight.unit.current_hp, fight.unit.status.shock, owed(fight)) == (5, 0, [("wound", 3)])

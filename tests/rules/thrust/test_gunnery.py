"""Firing a ship's own guns."""

import pytest

from bot.rules import Dice, GurpsUnit, Weapon, actions
from bot.rules.moves.reducer import attempt
from tests.fight import refused
from tests.ships import ESCORT, Battle, ship


def battle(systems=ESCORT, **figures):
    return Battle(ship("Hulk"), ship("Escort", systems, **figures), ship("Barge"), ship("Tug"))


def test_all_that_bears_and_reaches_fires():
    fired = battle().fire(4, 4, 5, 6, 4, 3, at=14, arc="F")
    assert [(shot.gun, len(shot.dice), shot.needed) for shot in fired.shots] == [
        *[("beam 3", 2, None), ("beam 2", 1, None), ("beam 2", 1, None), ("torpedo", 1, 4)]
    ]
    assert fired.held == {"range": "beam 1"}


def test_to_starboard_one_beam_2_fires_and_the_rest_are_listed():
    fired = battle().fire(4, at=14, arc="fs")
    assert (fired.damage, fired.arc) == ("beam 2", "FS")
    assert fired.held == {"arc": "beam 3 F, beam 2 AP-F, torpedo F", "range": "beam 1"}


def test_the_arc_is_asked_for_only_where_it_matters():
    question = attempt(battle().encounter, actions.Attack(by=2, target=1, range=14), Dice([]))
    assert question.salvos == dict.fromkeys(["FS", "AS", "AP", "FP"], "beam 2") | {
        "F": "beam 3, 2x beam 2, torpedo",
        "A": "",
    }
    assert battle("beam 3, beam 1 F").fire(1, 1, at=14).damage == "beam 3"


def test_named_guns_with_no_arc_are_taken_to_bear():
    assert battle().fire(1, 1, at=14, weapon="beam 2").damage == "2x beam 2"
    assert battle().fire(1, at=14, weapon="beam 2", arc="AP").held == {"arc": "beam 2 F-AS"}


@pytest.mark.parametrize(
    ("options", "damage", "dice"),
    [
        ({"weapon": "beam 3"}, "3x beam 3", 3),
        ({"weapon": "beam 3", "count": 2}, "2x beam 3", 2),
        ({"weapon": "2x Beam-3"}, "2x beam 3", 2),
        ({"weapon": "beams"}, "3x beam 3, beam 4", 5),
        ({"weapon": "kgun, beam 4"}, "k-gun 2, beam 4", 3),
        ({"weapon": "All guns", "count": 1}, "beam 3", 1),
    ],
)
def test_weapon_and_shots_narrow_it(options, damage, dice):
    fired = battle("3x beam 3, beam 4, k-gun 2").fire(*[1] * dice, at=30, **options)
    assert (fired.damage, fired.held) == (damage, {})


def test_each_gun_fires_once_a_turn():
    fight = battle("3x beam 3")
    fight.fire(1, 1, at=30, weapon="beam 3", count=2)
    fired = fight.fire(1, at=30, weapon="beam 3", count=2)
    assert (fired.damage, fired.held) == ("beam 3", {"fired": "2x beam 3"})
    with refused("nothing_fires", "Already fired this turn: 3x beam 3"):
        fight.fire(at=30)
    fight.next()
    assert fight.fire(1, 1, 1, at=30).damage == "3x beam 3"


@pytest.mark.parametrize(
    "gun", ["pds", "mkp", "scattergun", "submunitions", "salvo rack", "heavy missile", "plasma bolt 1"]
)
def test_point_defence_one_shots_and_ordnance_must_be_named(gun):
    assert battle(f"{gun}, beam 1").fire(1).damage == "beam 1"
    with refused("nothing_fires", f"named in `weapon`: {gun}"):
        battle(gun).fire()


@pytest.mark.parametrize(
    ("gun", "dice"), [("mkp", 1), ("scattergun", 1), ("submunitions", 3), ("salvo rack", 0), ("heavy missile", 0)]
)
def test_a_one_shot_is_spent(gun, dice):
    fight = battle(gun)
    fight.fire(*[1] * dice, weapon=gun)
    fight.next()
    with refused("nothing_fires", f"Spent: {gun}"):
        fight.fire(weapon=gun)


def test_launchers_spend_the_loads_of_their_magazine():
    fight = battle("2x salvo launcher, magazine 3 loads")
    fight.fire(weapon="salvo")
    fight.next()
    assert fight.fire(weapon="salvo").held == {"no loads": "salvo launcher"}
    assert len(fight.unit.incoming) == 3


def test_a_launcher_whose_magazine_is_lost_has_no_loads():
    fight = battle("salvo launcher F 3 loads, salvo launcher A 2 loads")
    fight.edit(2, lost="magazine")
    assert fight.fire(weapon="salvo launcher").held == {"no loads": "salvo launcher F"}


def test_a_plasma_bolt_fires_every_other_turn():
    fight = battle("plasma bolt 2")
    for skipped in (None, 2):
        fight.fire(weapon="plasma")
        fight.next(skipped)
        if not skipped:
            with refused("nothing_fires", "Fired last turn"):
                fight.fire(weapon="plasma")
            fight.next()
    assert fight.fire(weapon="plasma").damage == "plasma bolt 2"


@pytest.mark.parametrize(
    ("controls", "targets"), [("fire control", 1), ("2x fire control", 2), ("advanced fire control", 2), ("ftl", 3)]
)
def test_each_fire_control_allows_a_target(controls, targets):
    fight, others = battle(f"9x beam 1, pds, {controls}"), [1, 3, 4]
    for target in others[:targets] * 2:
        fight.fire(1, target=target, count=1)
    for target in others[targets:]:
        with refused("target_too_many", f"allow {targets} a turn"):
            fight.fire(target=target)
    assert fight.fire(1, target=4, weapon="pds").damage == "pds"


def test_with_its_fire_control_lost_only_point_defence_fires():
    fight = battle("beam 1, pds, fire control", weapons=(Weapon(name="Spare", damage="beam 2"),))
    fight.edit(2, lost="fire control")
    for options in ({}, {"damage": "beam 2", "weapon": "Spare"}):
        with refused("no_fire_control"):
            fight.fire(**options)
    assert fight.fire(1, weapon="beam 1, pds").held == {"fire control": "beam 1"}


@pytest.mark.parametrize(
    ("options", "why", "saying"),
    [
        ({"arc": "X"}, "bad_arc", "There is no arc “X”"),
        ({"arc": "A", "at": 14}, "nothing_fires", "Out of arc: beam 3 F"),
        ({"weapon": "torpedo"}, "nothing_fires", "Lost: torpedo F"),
        ({"weapon": "beam 4"}, "not_on_the_sheet", "no weapon called “beam 4”"),
        ({"weapon": "drive"}, "not_on_the_sheet", "It has: beam 3 F"),
        ({"weapon": "beam 2", "count": 3}, "too_few_guns", "asks for 3"),
        ({"weapon": "4x pds"}, "too_few_guns", "only 3x pds"),
        ({"weapon": "phaser"}, "nothing_fires", "The table's to rule on: phaser"),
        ({"weapon": "p"}, "ambiguous_name", "pds, phaser"),
        ({"weapon": "beam 3", "at": 37}, "nothing_fires", "Out of range: beam 3"),
        ({"at": None}, "range_needed", ""),
    ],
)
def test_refusals(options, why, saying):
    fight = battle(f"{ESCORT}, phaser")
    fight.edit(2, lost="torpedo")
    with refused(why, saying):
        fight.fire(**options)


def test_those_who_fire_together_fire_what_they_had():
    fight = Battle(ship("Viper", "salvo launcher 2 loads, fire control", hull=8), ship("Ajax", "beam 1"))
    salvo = actions.Attack(by=1, target=2, range=6, weapon="salvo")
    fight.do(actions.together([actions.Attack(by=2, target=1, range=6), salvo]), 6, 6, 6, 6)
    assert (len(fight.lost()), fight.unit.systems[1].used, len(fight.encounter.unit(2).incoming)) == (3, 1, 1)


def test_a_ship_with_no_systems_is_not_limited_by_fire_controls():
    fight = battle(None)
    for target in (1, 3, 4, 1):
        assert fight.fire(1, 1, target=target, damage="beam 1", shots=2).damage == "2x beam 1"
    assert fight.encounter.unit(2).but(last_attack=None, turn_so_far=None) == battle(None).encounter.unit(2)


def test_a_hit_keeps_no_account_of_guns():
    fight = battle()
    fight.hit("5x mkp", *[1] * 5, by=2)
    assert not fight.encounter.unit(2).this_turn


def test_a_ships_guns_have_no_rule_against_a_gurps_unit():
    with refused("not_a_target_for_ships"):
        Battle(GurpsUnit(name="Tom"), ship("Escort", ESCORT)).fire()

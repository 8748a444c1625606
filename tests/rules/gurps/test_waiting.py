"""An attack that waits for its answer."""

from fractions import Fraction
from random import Random

import pytest

from bot.rules import (
    Armor,
    Depleting,
    Dice,
    Encounter,
    GurpsUnit,
    Refusal,
    ShieldEdit,
    Ship,
    VideoGame,
    Weapon,
    actions,
    apply,
)
from bot.rules.choices.choice import Viewer
from bot.rules.choices.choice_list import choices
from bot.rules.choices.deadline import deadline_steps
from bot.rules.choices.forecast import Circumstances
from bot.rules.choices.gurps import forecast
from bot.rules.console.layout import lay_out
from bot.rules.console.picks import Picks
from bot.rules.rulings.gurps_cases import Attacking, gurps_case, landing
from bot.rules.state.party import Audience, Party
from bot.rules.values.success import chance_of_success
from tests import random_fights
from tests.fight import Fight, refused
from tests.seeds import seeds

FOE = GurpsUnit(name="Foe", weapons=(Weapon(name="Gun", damage="90 burn", skill=12),))
TAKE_HITS = 0


def attack(fight, damage, **options):
    fight.do(actions.Attack(target=1, by=2, damage=damage, skill=12, rolled=(11,), **options))
    return fight.events[0].attack


def answer(fight, attack_id, dodged=TAKE_HITS, *faces):
    fight.do(actions.Defend(unit=1, attack=attack_id, dodged=dodged), *faces)
    return fight.events


def test_it_lands_on_a_dropped_screen_that_would_since_have_been_raised():
    fight = Fight(GurpsUnit(name="Ship", shield=Depleting(dr=100), hp=300), FOE)
    fight.hit("100 burn")
    fight.next()
    fight.recharge(drop="all")
    waiting = attack(fight, "90 burn")
    fight.next()
    _, struck, caught_up = answer(fight, waiting)
    assert (struck.wounds[0].injury, caught_up.ticks, fight.shield.dropped) == (90, 1, ())


def test_an_empty_shield_regains_nothing_until_the_answer():
    fight = Fight(GurpsUnit(name="Tom", shield=VideoGame(dr=60, points=0), hp=12), FOE)
    waiting = attack(fight, "5 cr")
    fight.next(4)
    assert fight.points == [0]
    answer(fight, waiting)
    assert (fight.unit.current_hp, fight.points) == (7, [12])


def test_a_later_hit_lands_at_once_and_is_worked_again_after_the_answer():
    fight = Fight(GurpsUnit(name="Tom", shield=VideoGame(dr=10), hp=12), FOE)
    waiting = attack(fight, "30 cr")
    fight.hit("7 cr")
    assert (fight.points, fight.unit.current_hp) == ([3], 12)
    caught_up = answer(fight, waiting)[-1]
    assert (fight.points, fight.unit.current_hp, caught_up.milestones) == ([0], 5, ("major wound",))


def test_an_edit_is_not_lost_to_the_answer():
    fight = Fight(GurpsUnit(name="Tom", shield=VideoGame(dr=60)), FOE)
    waiting = attack(fight, "5 cr")
    fight.hit("7 cr")
    fight.do(actions.EditShield(unit=1, edit=ShieldEdit(points=30)))
    answer(fight, waiting)
    assert fight.points == [25]


def test_new_armor_does_not_undo_a_hit_that_has_landed():
    fight = Fight(GurpsUnit(name="Tom", hp=30), FOE)
    waiting = attack(fight, "18 pi")
    fight.hit("10 cr")
    fight.do(actions.EditUnit(unit=1, edit=actions.UnitEdit(armor=Armor(dr=15))))
    answer(fight, waiting)
    assert fight.unit.current_hp == 17


@pytest.mark.parametrize(
    "action",
    [
        actions.ShiftPower(unit=1, to="front", skill=12, rolled=(9,)),
        actions.Recharge(unit=1, drop="all"),
        actions.Recharge(unit=1, repeat=False),
        actions.Switch(unit=1, up=False),
        actions.Restore(unit=1),
        actions.Repair(unit=1),
    ],
    ids=lambda action: action.type,
)
def test_screens_are_not_worked_until_the_answer(action):
    points = {"front": 300, "right": 400, "rear": 400, "left": 0}
    fight = Fight(GurpsUnit(name="Ship", shield=Depleting(dr=100, facings=4, points=points, order={"divert": 1})), FOE)
    waiting = attack(fight, "9", facing="front")
    with refused("answer_first"):
        fight.do(action)
    answer(fight, waiting)
    fight.do(action)


def test_only_so_many_hits_may_overtake_an_attack():
    fight = Fight(GurpsUnit(name="Tom"), FOE)
    attack(fight, "1")
    fight.hit("1", hits=300)
    with refused("over_limit", "ahead of an attack"):
        fight.hit("1")


def test_and_only_so_many_in_a_whole_fight():
    fight = Fight(GurpsUnit(name="Tom"), FOE, *(GurpsUnit(name=name) for name in ("Ann", "Bob", "Cat")))
    for target in (1, 3, 4, 5):
        fight.do(actions.Attack(target=target, by=2, damage="1", skill=12, rolled=(11,)))
        fight.do(actions.Hit(target=target, damage="1", hits=250))
    with refused("over_limit", "whole encounter"):
        fight.hit("1")


def _at_once(seed):
    """A random fight in which every attack is answered at once: its actions with their dice, and how it ends."""
    random, script = Random(seed), []
    units = [unit for unit in (random_fights.unit(random) for _ in range(12)) if not isinstance(unit, Ship)][:3]
    sturdy = tuple(unit.but(hp=10**5, current_hp=10**5) for unit in units)  # a death would change the turn order
    encounter = Encounter()

    def do(action):
        nonlocal encounter
        dice = random_fights.dice(random)
        encounter, _ = apply(encounter, action, dice)
        script.append((action, dice.thrown))

    do(actions.Start(units=sturdy, order=random.choice(["free", "turns"])))
    for _ in range(180):
        action = random_fights.action(random, encounter)
        if isinstance(action, actions.Add | actions.EditShield | actions.Together):
            continue
        if isinstance(action, actions.SetCondition) and action.name in {"stunned", "unconscious"}:  # as for a death
            continue
        if isinstance(action, actions.Configure) and (action.settings.auto_roll or action.settings.order == "plotted"):
            continue
        if random.random() < 0.1:
            action = actions.Next(rounds=random.randint(1, 4))
        if isinstance(action, actions.Hit) and random.random() < 0.6:
            shot = action.model_dump(include={"target", "damage", "facing"})
            action = actions.Attack(by=encounter.units[0].id, skill=14, shots=3, **shot)
        if not isinstance(action, actions.Remove):
            try:
                do(action)
            except Refusal:
                continue
        for unit in encounter.units:
            for waiting in unit.incoming:
                do(actions.Defend(unit=unit.id, attack=waiting.id, dodged=random.choice([None, 0, 1])))
    return script, encounter


@pytest.mark.parametrize("seed", seeds(10, long=30))
def test_answering_late_and_in_any_order_leaves_what_answering_at_once_does(seed):
    (script, expected), random = _at_once(seed), Random(seed)
    encounter, put_off, caught_up = Encounter(), [], []

    def do(action, faces):
        nonlocal encounter
        encounter, happened = apply(encounter, action, Dice(faces))
        encounter = Encounter.model_validate_json(encounter.model_dump_json())
        caught_up.extend(event for event in happened if event.type == "caught-up")

    def answer_those(which):
        for late in random.sample(put_off, len(put_off)):
            if which(late[0]):
                put_off.remove(late)
                do(*late)

    for action, faces in script:
        if isinstance(action, actions.Defend):
            put_off.append((action, faces))
            continue
        works_on = {getattr(action, "unit", None)}
        if isinstance(action, actions.UseSupply):
            works_on.add(action.target)
        if isinstance(action, actions.Attack) and (action.weapon or encounter.unit(action.by).can_be_stunned):
            works_on.add(action.by)  # its ticks bring its power back, and an answer may have cost it the turn
        if isinstance(action, actions.Attack) and any(
            pool.amp for pool in getattr(encounter.unit(action.by), "pools", ())
        ):
            works_on.add(action.by)  # an answer may dent the pool that its amp needs
        answer_those(lambda late, works_on=works_on: late.unit in works_on or random.random() < 0.05)
        do(action, faces)
    answer_those(lambda late: True)
    assert encounter == expected
    assert caught_up, "some answer had something to catch up on"


@pytest.mark.parametrize(("current_hp", "against"), [(4, 9), (3, 5), (-20, 5)])
def test_reeling_halves_dodge_rounding_up(current_hp, against):
    fight = Fight(GurpsUnit(name="Tom", hp=12, current_hp=current_hp, dodge=9), FOE)
    assert answer(fight, attack(fight, "1"), None, 1, 1, 1)[0].check.skill == against


def prone_with_an_attack_waiting(rounds):
    """Tom falls prone for some rounds and is attacked. Two rounds pass without his answer."""
    fight = Fight(GurpsUnit(name="Tom", hp=12, dodge=9), FOE)
    fight.do(actions.SetCondition(unit=1, name="prone", rounds=rounds))
    first = attack(fight, "1")
    fight.next(2)
    return fight, first


@pytest.mark.parametrize(("rounds", "against"), [(1, 9), (2, 9), (3, 6), (None, 6)])
def test_a_dodge_out_of_turn_is_not_hampered_by_a_condition_that_had_run_out(rounds, against):
    fight, first = prone_with_an_attack_waiting(rounds)
    dodged = answer(fight, attack(fight, "1"), None, 1, 1, 1)[0]
    assert (dodged.check.skill, dodged.penalties) == (against, {"prone": -3} if against == 6 else {})
    assert answer(fight, first, None, 1, 1, 1)[0].check.skill == 6


@pytest.mark.parametrize("auto_roll", ["off", "all"])
def test_a_unit_that_would_have_come_round_may_dodge_though_its_ticks_wait(auto_roll):
    fight = Fight(GurpsUnit(name="Tom", hp=12, dodge=9), FOE)
    first = attack(fight, "1")
    fight.do(actions.SetCondition(unit=1, name="unconscious", rounds=1))
    fight.next(2)
    fight.do(actions.Configure(settings={"auto_roll": auto_roll}))
    if auto_roll == "all":
        fight.do(actions.Attack(target=1, by=2, damage="5", skill=12, rolled=(11,)), 1, 1, 1)
    else:
        second = attack(fight, "5")
        offered = choices(Viewer(fight.encounter, Audience(1, is_gm=True), Party()), [fight.unit])
        assert [choice.action.attack for choice in offered if choice.kind == "dodge"] == [second]
        with refused("helpless_cannot_dodge"):
            answer(fight, first, None, 1, 1, 1)
        answer(fight, second, None, 1, 1, 1)
    answer(fight, first)
    assert (fight.unit.current_hp, fight.unit.helpless) == (11, None)


def test_a_deadline_answers_every_attack_though_only_the_later_can_be_dodged():
    fight = Fight(GurpsUnit(name="Tom", hp=12, dodge=9, crew=(2,)), FOE)
    attack(fight, "1")
    fight.do(actions.SetCondition(unit=1, name="unconscious", rounds=1))
    fight.next(2)
    attack(fight, "5")
    fight.do(next(deadline_steps(fight.encounter, Party(players=frozenset({2})))), 1, 1, 1)
    assert (fight.unit.incoming, fight.unit.current_hp) == ((), 11)


def dodge_chances_on_the_console(fight):
    gm = Viewer(fight.encounter, Audience(1, is_gm=True), Party())
    return [best.chance for (best,) in lay_out(gm, Picks(units=(1,))).defences.values()]


def test_the_console_gives_each_waiting_attack_the_chance_that_its_roll_will_have():
    fight, _ = prone_with_an_attack_waiting(rounds=1)
    attack(fight, "1")
    assert dodge_chances_on_the_console(fight) == [chance_of_success(6), chance_of_success(9)]


def test_a_later_wound_lowers_neither_the_dodge_nor_its_chance_on_the_console():
    fight = Fight(GurpsUnit(name="Tom", hp=12, dodge=9), FOE)
    waiting = attack(fight, "1")
    fight.hit("10")
    assert dodge_chances_on_the_console(fight) == [chance_of_success(9)]
    assert answer(fight, waiting, None, 1, 1, 1)[0].check.skill == 9


def test_a_forecast_counts_on_the_dodge_that_will_be_rolled():
    fight, _ = prone_with_an_attack_waiting(rounds=1)
    shot = actions.Attack(target=1, by=2, damage="1", skill=12)
    assert forecast(fight.encounter.header, shot, FOE, fight.unit, Circumstances((), ())).dodge == chance_of_success(9)
    ruling = gurps_case(actions.Hit(target=1, damage="1"), [fight.unit], rerolls=None)
    assert landing(ruling, Attacking(skill=12)).dodge == 9


def test_a_destroyed_unit_does_not_dodge():
    fight = Fight(GurpsUnit(name="Tom", hp=10, dodge=9), FOE)
    waiting = attack(fight, "1")
    fight.hit("60")
    for dodged in (None, 1):
        with refused("destroyed_cannot_dodge"):
            answer(fight, waiting, dodged, 1, 1, 1)
    answer(fight, waiting)
    assert (attack(fight, "2"), fight.unit.current_hp) == (None, -53)


def test_a_destroyed_unit_does_not_act_but_a_hit_can_be_booked_to_it():
    wreck = GurpsUnit(name="Wreck", shield=Depleting(dr=10, facings=2, power=Fraction(5)), hp=1, current_hp=-5)
    fight = Fight(GurpsUnit(name="Tom"), wreck, Ship(name="Hulk", hull=5, current_hull=0))
    for action in (
        actions.Attack(target=1, by=2, damage="1", skill=12),
        actions.Attack(target=3, by=3, damage="beam 1", range=1),
        actions.ShiftPower(unit=2, to="front", skill=12),
        actions.Recharge(unit=2, drop="all"),
    ):
        with refused("destroyed"):
            fight.do(action)
    assert fight.hit("3", by=2).by.name == "Wreck"

"""A unit's choices, the gate that says whether it can act, and who its allies are. No store and no card is used."""

from random import Random

import pytest

from bot.rules import (
    Depleting,
    Dice,
    Encounter,
    GurpsUnit,
    Point,
    Position,
    Refusal,
    Ship,
    Supply,
    VideoGame,
    Weapon,
    actions,
    apply,
    read_systems,
)
from bot.rules.choices.choice import Viewer
from bot.rules.choices.choice_list import choices
from bot.rules.map.courses import end_of
from bot.rules.map.geometry import distance
from bot.rules.state.party import Audience, Party
from bot.scenes.ready_fights import EXAMPLES
from tests import random_fights
from tests.fight import Fight, refused

GM = 1
PARTY = Party(gms=frozenset({GM}), players=frozenset({2, 3}))
RIFLE = Weapon(name="Rifle", damage="2d pi", skill=12, ammo=5)


def listed(encounter, unit=1, person=GM, **options):
    viewer = Viewer(encounter, Audience(person, is_gm=person == GM), PARTY)
    return choices(viewer, [encounter.unit(unit)], **options)


def of_kind(kind, encounter, unit=1, person=GM):
    return [choice for choice in listed(encounter, unit, person) if choice.kind == kind]


def sides_fighting(encounter):
    return {unit.side for unit in encounter.units if not (unit.destroyed or unit.helpless or unit.is_a_fighter_group)}


def closing_in(encounter, unit, seals):
    """The order that ends nearest to an enemy, without gathering speed."""
    enemies = [other.position.at for other in encounter.units if other.side != unit.side and not other.destroyed]

    def how_far(choice):
        end = end_of(unit.position, actions.parts_of(choice.action)[0].orders.course) or unit.position
        return min(distance(end.coasts_to, enemy) for enemy in enemies) + end.velocity

    return min(seals, key=how_far)


def a_plain_choice(random, encounter, unit):
    """Answer what is owed, close in, and attack an enemy. Failing that, do anything at all."""
    by_kind = {}
    for choice in listed(encounter, unit.id):
        by_kind.setdefault(choice.kind, []).append(choice)
    if owed := by_kind.get("roll") or by_kind.get("dodge") or by_kind.get("take"):
        return owed[0]
    if "seal" in by_kind:
        return closing_in(encounter, unit, by_kind["seal"])
    at_enemies = [each for each in by_kind.get("attack", ()) if encounter.unit(each.action.target).side != unit.side]
    return random.choice(at_enemies or by_kind.get("deed") or [None])


def taking(choice, encounter, random):
    return apply(encounter, choice.action, random_fights.dice(random))[0]


def after_a_units_turn(encounter, unit_id, random):
    """It settles what it owes, and then takes one choice of its own."""
    while choice := a_plain_choice(random, encounter, encounter.unit(unit_id)):
        encounter = taking(choice, encounter, random)
        if choice.kind in {"attack", "deed", "seal"}:
            break
    return encounter


def after_a_turn(encounter, random):
    turn = encounter.header.turn
    for unit_id in [unit.id for unit in encounter.units]:
        if encounter.header.turn == turn and unit_id in [unit.id for unit in encounter.units]:
            encounter = after_a_units_turn(encounter, unit_id, random)
    while encounter.header.turn == turn and not encounter.header.is_decided:
        left = listed(encounter, encounter.units[0].id, leaving_out={"attack", "seal"})
        encounter = taking(
            next(each for each in left if each.kind in {"roll", "take", "done", "next"}), encounter, random
        )
    return encounter


@pytest.mark.parametrize("scenario", EXAMPLES)
def test_a_ready_fight_is_played_to_its_end_by_choices_alone(scenario):
    random, units = Random(0), EXAMPLES[scenario].units
    start = actions.Start(order="plotted" if units[0].drive else "free", units=units)
    encounter, _ = apply(Encounter(), start, Dice([]))
    assert len(sides_fighting(encounter)) == 2
    while not encounter.header.is_decided:
        assert encounter.header.round < 100, "it should have ended"
        encounter = after_a_turn(encounter, random)
    assert len(sides_fighting(encounter)) < 2


@pytest.mark.parametrize("seed", range(4))
def test_every_choice_can_be_taken_and_has_an_id_of_its_own(seed):
    taken = 0
    for _, _, encounter in random_fights.play(seed)[3::6]:
        for unit in encounter.units[:3] if encounter.header.live else ():
            its_choices = listed(encounter, unit.id)
            assert len({choice.id for choice in its_choices}) == len({repr(choice[:2]) for choice in its_choices})
            for choice in its_choices[:: 1 + len(its_choices) // 10]:
                apply(encounter, choice.action, random_fights.dice(Random(seed)))
                taken += 1
    assert taken > 50


def test_a_choice_keeps_its_id_while_the_fight_changes_around_it():
    fight = Fight(*(GurpsUnit(name=name, hp=50, weapons=(RIFLE,)) for name in ("Tom", "Orc", "Imp")))
    before = {choice.action.target: choice.id for choice in of_kind("attack", fight.encounter)}
    fight.do(actions.Remove(unit=2))
    fight.do(actions.Hit(target=3, damage="5"))
    fight.next()
    assert [choice.id for choice in of_kind("attack", fight.encounter)] == [before[3]]


def test_a_crew_is_offered_no_unseen_target_and_no_choice_for_anothers_unit():
    fight = Fight(
        GurpsUnit(name="Tom", crew=(2,), weapons=(RIFLE,)),
        GurpsUnit(name="Orc", crew=(GM,), weapons=(RIFLE,), shield=VideoGame(dr=9)),
        GurpsUnit(name="Ghost", crew=(GM,), visibility="unseen"),
    )
    assert [choice.action.target for choice in of_kind("attack", fight.encounter, person=2)] == [2]
    assert [choice.action.target for choice in of_kind("attack", fight.encounter)] == [2, 3]
    assert [choice.kind for choice in listed(fight.encounter, unit=2, person=2)] == ["done"]


def test_what_a_unit_has_done_is_in_the_fight():
    fight = Fight(GurpsUnit(name="Tom", weapons=(RIFLE,)), GurpsUnit(name="Orc"))
    attack = actions.Attack.with_weapon(fight.unit, RIFLE, 2, location="arm", modifier=-1)
    fight.do(attack, 6, 6, 5)
    assert fight.encounter.header.acted == (1,)
    fight.next()
    assert fight.encounter.header.acted == ()
    assert [choice.action for choice in of_kind("again", fight.encounter)] == [attack]


DEEDS = [
    actions.Reload(unit=1, name="Rifle"),
    actions.UseSupply(unit=1, name="Medkit"),
    actions.ShiftPower(unit=1, to="front"),
    actions.Recharge(unit=1, drop="all"),
    actions.Switch(unit=1, up=False),
    actions.Repair(unit=1, facing="left"),
    actions.Give(unit=1, to=2, name="Rifle"),
    actions.Loot(unit=1, fallen=2, name="Rifle"),
]


def a_battered_ship():
    screen = Depleting(dr=10, facings=4, power=10, points={"front": 5, "right": 40, "rear": 40, "left": 0})
    gear = {"weapons": (RIFLE,), "spent": {"Rifle": 2}, "supplies": (Supply(name="Medkit", count=1, hp=2),)}
    wreck = GurpsUnit(name="Wreck", hp=1, current_hp=-5, weapons=(RIFLE,))
    return Fight(GurpsUnit(name="Kite", shield=screen, hp=10, current_hp=5, engineering=12, **gear), wreck)


@pytest.mark.parametrize("deed", DEEDS, ids=lambda deed: deed.type)
@pytest.mark.parametrize(
    ("condition", "why"), [("stunned", "stunned"), ("unconscious", "helpless"), ("out", "helpless")]
)
def test_every_deed_goes_through_the_gate(deed, condition, why):
    fight = a_battered_ship()
    apply(fight.encounter, deed, Dice([1, 1, 1]))
    fight.do(actions.SetCondition(unit=1, name=condition))
    with refused(why):
        fight.do(deed)
    assert [choice.action.type for choice in of_kind("deed", fight.encounter)] == ["condition"]


def test_every_deed_of_a_gurps_unit_is_tried_here():
    assert {type(deed) for deed in DEEDS} == set(actions.Deed.__subclasses__()) - {
        actions.Launch,
        actions.Move,
        actions.Flee,
    }


@pytest.mark.parametrize("deed", DEEDS, ids=lambda deed: deed.type)
def test_a_deed_waits_for_an_answer_or_outlasts_it(deed):
    def played(*steps):
        fight = a_battered_ship()
        fight.do(actions.Add(units=(GurpsUnit(name="Foe"),)))
        waiting = fight.do(actions.Attack(by=3, target=1, damage="1", skill=18, facing="right"), 3, 3, 3).attack
        overtaking = actions.Hit(target=1, damage="1", facing="left")
        named = {"hit": overtaking, "answer": actions.Defend(unit=1, attack=waiting, dodged=1), "deed": deed}
        for step in steps:
            fight.encounter, _ = apply(fight.encounter, named[step], Dice([1, 1, 1]))
        return fight.unit

    at_once = played("answer", "hit", "deed")
    try:
        late = played("hit", "deed", "answer")
    except Refusal as refusal:
        late = refusal.reason
    assert late in (at_once, "answer_first")


def test_a_standing_order_can_be_cancelled_for_a_unit_that_cannot_act():
    fight = a_battered_ship()
    fight.recharge(divert=4, repeat=True)
    fight.do(actions.SetCondition(unit=1, name="unconscious"))
    fight.recharge(repeat=False)
    assert fight.shield.order is None


@pytest.mark.parametrize(
    ("sides", "crews", "are_allies"),
    [
        (("Red", "red"), (2, 3), True),
        (("Red", "Blue"), (2, 2), False),
        (("Red", None), (2, 2), False),
        ((None, None), (2, 2), True),
        ((None, None), (2, 3), False),
    ],
)
def test_a_missile_is_offered_only_at_a_ship_that_is_no_ally(sides, crews, are_allies):
    ships = [
        Ship(
            name=f"Ship {x}",
            hull=9,
            side=side,
            crew=(crew,),
            position=Position(at=Point(x, 0)),
            systems=read_systems("salvo rack"),
        )
        for x, side, crew in zip((0, 9), sides, crews, strict=True)
    ]
    encounter = Fight(*ships, order="plotted").encounter
    assert encounter.unit(1).is_allied_with(encounter.unit(2)) == are_allies
    orders = [actions.parts_of(choice.action)[0].orders for choice in of_kind("seal", encounter, person=2)]
    assert any(each.launches for each in orders) != are_allies

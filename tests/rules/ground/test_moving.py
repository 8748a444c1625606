from fractions import Fraction
from math import dist
from random import Random

import pytest

from bot.rules import Course, Destination, Point, Weapon, actions
from bot.rules.map.courses import Drive, nearest_course, steered
from bot.rules.moves.movement import course_to
from tests.fight import refused
from tests.ground import MISS, RIFLE, SWORD, Ground, person
from tests.maps import Plotted, at
from tests.ships import ship


def field(**settings):
    fight = Ground(person("Tom", 0, move=5), person("Warden", 12, side="Guards"), **settings)
    fight.zone("Gate", at=(0, 3))
    fight.zone("Pillar", "blocks fire", at=(-2, 0))
    return fight


@pytest.mark.parametrize(
    ("way", "mark", "end"),
    [
        ("to", {"unit": 2}, (5, 0)),
        ("to", {"at": (30, 40)}, (3, 4)),
        ("to", {"at": (1, 1)}, (1, 1)),
        ("to", {"zone": "Gate"}, (0, 3)),
        ("away from", {"unit": 2}, (-5, 0)),
        ("away from", {"zone": "Gate"}, (0, -5)),
        ("behind", {"zone": "Pillar"}, (-4.01, 0)),
    ],
)
def test_a_unit_with_move_5_goes_as_far_as_it_can(way, mark, end):
    assert field().go(way, **mark) == pytest.approx(end, abs=0.011)


@pytest.mark.parametrize(("scale", "ends"), [(None, [5, 10, 11]), (2, [2.5, 5, 7.5]), (Fraction(1, 2), [10])])
def test_it_goes_in_yards_and_stops_a_yard_short(scale, ends):
    fight = field(**{"scale": scale} if scale else {})
    for end in ends:
        assert fight.go(unit=2) == (end, 0)
        fight.next()


def test_it_moves_once_a_turn_and_leaves_its_cover():
    fight = field()
    fight.condition("cover")
    fight.go(at=(1, 0))
    assert not fight.unit.status.has("cover")
    with refused("has_moved"):
        fight.go(at=(2, 0))


@pytest.mark.parametrize(("slowed", "end"), [({"current_hp": 30}, 3), ({}, 1)])
def test_the_reeling_and_the_prone_are_slow(slowed, end):
    fight = Ground(person("Tom", 0, move=5, **slowed))
    if not slowed:
        fight.condition("prone")
    assert fight.go(at=(20, 0)) == (end, 0)


@pytest.mark.parametrize(
    ("figures", "why"), [({"x": 0}, "no_move"), ({"move": 5}, "off_the_map"), ({"x": 9, "move": 5}, "is_there_already")]
)
def test_a_move_that_cannot_be_made(figures, why):
    with refused(why):
        Ground(person("Tom", **figures)).go(at=(9, 0))


@pytest.mark.parametrize(
    ("move", "gone", "shot", "blow"), [(5, 1, 14, 14), (5, 1.1, 12, 9), (10, 2, 12, 9), (11, 2, 14, 14)]
)
def test_an_attack_after_more_than_a_step_is_harder(move, gone, shot, blow):
    fight = Ground(person("Tom", 0, move=move), person("Orc", gone + 1))
    fight.go(at=(gone, 0))
    assert (fight.level(), fight.level(SWORD)) == (shot, blow)
    fight.next()
    assert (fight.level(), fight.level(SWORD)) == (14, 14)


def test_a_hurried_blow_is_at_minus_4_and_a_hurried_shot_cannot_be_aimed():
    fight = Ground(person("Tom", 0, move=5), person("Orc", 4))
    fight.go(unit=2)
    assert fight.level(SWORD, skill=12) == 8
    with refused("moved_too_far_to_aim"):
        fight.attack(RIFLE, aim=True)


def test_a_ship_takes_the_legal_order_that_ends_nearest():
    fight = Ground(ship("Ajax", "drive 4", position=at(0, 0, 12, 6)), ship("Raider", position=at(0, 9)))
    assert (fight.go(unit=2), fight.events[0].course) == ((0, 9), Course(change=3))
    with refused("has_moved"):
        fight.go("away from", unit=2)


def test_a_ship_at_rest_comes_about_for_what_is_astern():
    assert abs(nearest_course(at(0, 0), Drive(4), Point(0, -20)).turn) == 2


@pytest.mark.parametrize("is_away", [False, True])
def test_no_legal_order_ends_nearer_or_farther(is_away):
    random, best = Random(1), max if is_away else min
    for _ in range(150):
        start = at(0, 0, random.randint(1, 12), random.randint(0, 20))
        drive = Drive(random.randint(1, 14), random.random() < 0.3)
        spot = Point(random.randint(-25, 25), random.randint(-25, 25))
        turns = range(-drive.most_turn(start), drive.most_turn(start) + 1)
        every = [Course(turn=turn, change=change) for turn in turns for change in drive.changes(start, turn)]
        chosen = nearest_course(start, drive, spot, is_away=is_away)
        assert chosen in every
        away = [dist(steered(start, course).at, spot) for course in (chosen, *every)]
        assert away[0] == pytest.approx(best(away), abs=0.02)


def test_under_plotted_orders_a_move_is_sealed_and_has_the_same_limit_and_penalty():
    fight = Plotted(person("Tom", 0, move=5), person("Orc", 12, move=3))
    with refused("move_is_plotted"):
        fight.do(actions.Move(unit=1, to=Destination(unit=2)))
    with refused("too_far_to_go"):
        fight.plot("to 6,0")
    fight.plot(2)
    fight.move()
    shot = fight.do(actions.Attack.with_weapon(fight.unit, RIFLE, 2), *MISS)
    assert (fight.where()[:2], shot.check.skill) == ((5, 0), 12)


def test_a_sealed_move_is_cut_short_for_a_unit_that_has_since_been_slowed():
    fight = Plotted(person("Tom", 0, move=5))
    fight.plot("to 5,0")
    fight.do(actions.SetCondition(unit=1, name="prone"))
    fight.move()
    assert fight.where()[:2] == (1, 0)


def test_a_unit_that_has_attacked_can_take_only_a_step():
    fight = field()
    fight.level(aim=True)
    assert (fight.go(unit=2), fight.events[0].is_hurried) == ((1, 0), False)


def test_getting_up_uses_the_move():
    fight = field()
    fight.condition("prone")
    fight.condition("prone", remove=True)
    with refused("has_moved"):
        fight.go(unit=2)


def test_under_plotted_orders_a_ship_makes_for_where_its_mark_would_coast():
    fight = Plotted(ship("Ajax", "drive 6", position=at(0, 0, 12, 4)), ship("Raider", position=at(0, 2, 12, 5)))
    units = {unit.id: unit for unit in fight.encounter.units}
    assert course_to(fight.encounter.header, units, fight.unit, Destination(unit=2)) == Course(change=3)


@pytest.mark.parametrize(("die", "spot", "is_hit"), [(1, (13, 0), True), (4, (7, 0), False), (2, (11.5, -2.6), False)])
def test_a_blast_that_misses_scatters_and_goes_off(die, spot, is_hit):
    grenade = Weapon(name="Grenade", damage="8 cr ex", skill=14)
    fight = Ground(person("Tom", 0, weapons=(grenade,)), person("Orc", 10), person("Imp", 13), scale=1)
    thrown = fight.attack(grenade, 4, 4, 5, die, centred=True)  # 13 against 10
    assert (thrown.scatter.at, fight.hp(2), fight.hp(3)) == (spot, 100, 92 if is_hit else 100)


def test_a_scatter_does_not_point_back_at_an_unseen_thrower():
    grenade = Weapon(name="Grenade", damage="8 cr ex", skill=14)
    for x, y in ((0, 0), (16, 8)):
        fight = Ground(person("Tom", x, y, weapons=(grenade,), visibility="unseen"), person("Orc", 10), scale=1)
        assert fight.attack(grenade, 4, 4, 5, 1, centred=True).scatter.at == (10, 3)

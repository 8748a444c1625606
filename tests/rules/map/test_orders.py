"""Reading an order, what a drive allows, and where the move ends."""

import pytest

from bot.rules import Course, GurpsUnit, Point, Ship, Sortie, actions
from bot.rules.map.typed_orders import read_launches, read_order, read_place
from tests.fight import refused
from tests.maps import Plotted, at, vessel
from tests.ships import ship

P2_AND_4 = ["P2+4", "p2+4", " P 2 + 4 ", "+4P2", "+4 p2", "P2, +4", "port 2 and +4", "`P2+4`", "P2＋4."]


@pytest.mark.parametrize(
    ("typed", "course"),
    [
        *((typed, Course(turn=-2, change=4)) for typed in P2_AND_4),
        *((typed, Course(turn=1, change=-3)) for typed in ("S1-3", "s1 −3", "–3 S1", "Starboard 1 - 3")),
        ("S1", Course(turn=1)),
        ("-3", Course(change=-3)),
        ("Hold", Course()),
        *((typed, ("to", Point(12, -7))) for typed in ("to 12,-7", "To (12, −7)", "to12,-7")),
        ("TO  Raider 2", ("to", "Raider 2")),
        ("Away from the Raider", ("away from", "the Raider")),
    ],
)
def test_an_order_in_any_case_order_or_spacing(typed, course):
    assert read_order(typed) == course


@pytest.mark.parametrize("typed", ["", "P", "4", "P2 4", "P1 S1", "+1+1", "P1.5", "P-2", "left", "to", "torpedo"])
def test_what_is_no_order(typed):
    with refused("bad_order", "`P2+4`"):
        read_order(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "-1.5,7",
        "−1.5, 7",
        "(-1.5, 7)",
        "-1.5 7",
        "-1.5;7",
        "-1,5; 7",
        "-1,5 7",
        "x=-1.5, y=7",
        "-1.499\N{FULLWIDTH COMMA}+7.004",
    ],
)
def test_a_point_as_people_type_it(typed):
    assert read_place(typed) == (-1.5, 7)


@pytest.mark.parametrize("typed", ["7", "1,2,3", "1,000, 2,000", "1e3,4", "nan,nan", "north", ","])
def test_what_is_no_point(typed):
    with refused("bad_point", "`12,7`"):
        read_place(typed)


def test_a_coordinate_has_a_limit():
    assert read_place("-1000000,1000000") == (-(10**6), 10**6)
    for typed in ("1000000.01,0", f"0,-{'9' * 400}"):
        with refused("over_limit", "1,000,000 either way"):
            read_place(typed)


@pytest.mark.parametrize(
    ("typed", "launches"),
    [
        ("3;4", [(None, (3, 4))]),
        ("at Raider", [(None, "Raider")]),
        ("Man at Arms", [(None, "Man at Arms")]),
        ("2x salvo AT Man at Arms; plasma bolt at 3,4;", [("2x salvo", "Man at Arms"), ("plasma bolt", (3, 4))]),
        ("None", []),
    ],
)
def test_launches_as_they_are_typed(typed, launches):
    assert read_launches(typed, ["Raider", "Man at Arms"]) == launches


@pytest.mark.parametrize("unit", [ship("Ship", "drive 6"), vessel("Vessel", None, thrust=6)], ids=lambda it: it.name)
@pytest.mark.parametrize(
    ("heading", "velocity", "order", "end"),
    [
        (3, 10, "P3", (4.33, 7.5, 12, 10)),
        (7, 6, "S1+5", (-7.7, -7.33, 8, 11)),
        (9, 10, "S3", (-4.33, 7.5, 12, 10)),
        (12, 3, "-3", (0, 0, 12, 0)),
        (12, 0, "P3", (0, 0, 9, 0)),
    ],
)
def test_a_move_is_two_legs(unit, heading, velocity, order, end):
    fight = Plotted(unit.but(position=at(0, 0, heading, velocity)))
    fight.plot(order)
    assert fight.where() == (0, 0, heading, velocity)
    fight.move()
    assert fight.where() == end


@pytest.mark.parametrize(
    ("drive", "possible", "impossible", "why"),
    [
        ("drive 4", "P2+2", "P2+3", "too_much_thrust"),
        ("drive 4", "P1-3", "S2-3", "too_much_thrust"),
        ("drive 5", "S2", "S3", "turn_too_sharp"),
        ("advanced drive 5", "S5", "S6", "too_much_thrust"),
        ("drive 6", "-3", "-4", "negative_velocity"),
        ("drive 1", "P1", "P1+1", "too_much_thrust"),
        ("drive 4", "hold", "to 1,1", "has_thrust"),
        ("beam 1", "to 900,1", "P1", "no_thrust"),
    ],
)
def test_an_impossible_order_is_refused_when_it_is_given(drive, possible, impossible, why):
    fight = Plotted(ship("Ship", drive, position=at(0, 0, velocity=3)))
    fight.plot(possible)
    with refused(why):
        fight.plot(impossible)


def test_thrust_1_does_not_turn_twice_running():
    fight = Plotted(ship("Tug", "drive 1", position=at(0, 0)))
    for _ in range(2):
        fight.plot("P1")
        fight.move()
        fight.next()
        with refused("turned_last_move", "twice running"):
            fight.plot("S1")
        fight.move()
        fight.next()
    assert fight.where()[2] == 10


def test_a_damaged_drive_has_less_thrust_and_an_order_beyond_it_lapses():
    fight = Plotted(ship("Ship", "drive 4", position=at(0, 0, velocity=2)))
    fight.plot("+4")
    fight.edit(lost="drive")
    with refused("too_much_thrust", "needs thrust 3, and the drive has 2"):
        fight.plot("+3")
    fight.move()
    assert (fight.where(), fight.events[1].lapsed) == ((0, 2, 12, 2), True)


def group(name, position):
    return Ship(name=name, hull=6, sortie=Sortie(), position=position)


def test_a_group_goes_at_most_24():
    fight = Plotted(group("Group", at(0, 0)))
    with refused("too_far_to_go", "24.02 away"):
        fight.plot("to 24.02,0")
    fight.plot("to 24,0")
    fight.move()
    assert fight.where() == (24, 0, 3, 0)


@pytest.mark.parametrize(("start", "end"), [(10, 15), (30, 24)])
def test_a_group_goes_to_where_a_unit_ends_or_as_near_as_it_can(start, end):
    fight = Plotted(group("Group", at(0, 0)), ship("Raider", "drive 4", position=at(0, start, velocity=2)))
    fight.plot(2)
    fight.plot("+3", unit=2)
    fight.move()
    assert fight.where()[:2] == (0, end)


def test_two_that_go_to_each_other_meet_and_a_third_can_follow():
    fight = Plotted(*(GurpsUnit(name=str(y), position=at(0, y)) for y in (50, 0, 10)))
    for unit, goal in ((1, 2), (2, 3), (3, 2)):
        fight.plot(goal, unit=unit)
    fight.move()
    assert {fight.where(unit)[:2] for unit in (1, 2, 3)} == {(0, 5)}


def test_a_wreck_stays_and_a_stunned_unit_coasts():
    fight = Plotted(ship("Wreck", hull=1, position=at(0, 0, 3, 5)), vessel("Stunned", at(0, 0, 3, 5), thrust=4))
    fight.plot("+1", unit=2)
    fight.hit(1)
    fight.do(actions.SetCondition(unit=2, name="stunned"))
    fight.move()
    assert (fight.where(1), fight.where(2)) == ((0, 0, 3, 0), (5, 0, 3, 5))

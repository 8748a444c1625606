"""Range, arc and facing, from positions."""

from fractions import Fraction
from random import Random

import pytest

from bot.rules import GurpsUnit, Point, Reach, Weapon, actions
from bot.rules.base_unit import Aim
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.facings import FACINGS
from bot.rules.map.courses import Course, steered
from bot.rules.map.geometry import distance, turned
from bot.rules.moves.placement import abreast
from bot.rules.thrust.arcs import ARCS
from tests.fight import Fight, refused
from tests.maps import at, vessel
from tests.ships import Battle, ship

SIDES = [ARCS, FACINGS[2], FACINGS[4], FACINGS[6]]


@pytest.mark.parametrize(
    ("heading", "facings", "struck"),
    [(12, 2, "front"), (12, 4, "right"), (12, 6, "front-right"), (3, 2, "front"), (3, 4, "front"), (3, 6, "front")],
)
def test_a_target_at_0_0_is_shot_from_10_4(heading, facings, struck):
    fight = Fight(vessel("Target", at(0, 0, heading), facings), vessel("Raider", at(10, 4)))
    hit = fight.hit(20, by=2)
    assert (hit.facing, hit.measured) == (struck, Aim(facing=struck))
    assert distance(Point(0, 0), Point(10, 4)) == Fraction("10.77")


@pytest.mark.parametrize(
    ("x", "y", "sides"),
    [
        (0, 0, "F front front front"),
        (10, 0, "FS front right front-right"),
        (-10, 0, "FP front left front-left"),
        (10, -0.01, "AS rear right rear-right"),
        (7, 7, "FS front front front-right"),
        (7.01, 7, "FS front right front-right"),
        (-7, -7, "AP rear left rear-left"),
        (-7, -7.01, "AP rear rear rear-left"),
        (5, 8.66, "F front front front"),
        (-5, 8.66, "F front front front"),
        (5.01, 8.66, "FS front front front-right"),
        (5, -8.66, "AS rear rear rear-right"),
        (0, -0.01, "A rear rear rear"),
    ],
)
def test_a_boundary_belongs_to_the_sector_nearer_the_bow(x, y, sides):
    assert [at(0, 0).side_towards(Point(x, y), each) for each in SIDES] == sides.split()


def all_that_follows(one, other):
    return distance(one.at, other.at), [one.side_towards(other.at, sides) for sides in SIDES]


def anywhere(random):
    """Whole figures fall on boundaries often."""
    step = random.choice([1, 1, 0.01])
    return at(*(round(random.uniform(-9, 9) / step) * step for _ in "xy"), random.randint(1, 12))


@pytest.mark.parametrize("seed", range(5))
def test_moving_the_map_or_turning_it_by_quarters_changes_nothing(seed):
    random = Random(seed)
    for _ in range(400):
        pair = shifted = anywhere(random), anywhere(random)
        for _ in range(random.randrange(4)):
            shifted = [at(each.at.y, -each.at.x, turned(each.heading, 3)) for each in shifted]
        east, north = (random.randint(-(10**7), 10**7) / 100 for _ in "xy")
        shifted = [at(each.at.x + east, each.at.y + north, each.heading) for each in shifted]
        assert all_that_follows(*shifted) == all_that_follows(*pair)


@pytest.mark.parametrize("seed", range(5))
def test_turning_the_map_by_any_clock_point_changes_no_more_than_rounding_does(seed):
    """Whole figures, about the first unit. Only the second is rounded, so even a boundary stays one."""
    random = Random(seed)
    for _ in range(400):
        east, north, heading, points = *(random.randint(-30, 30) for _ in "xy"), *random.choices(range(1, 13), k=2)
        east = random.choice([east, east, 0, north])
        spot = Point(0, 0).ahead(points, north).ahead(points + 3, east)
        was = all_that_follows(at(0, 0, heading), at(east, north))
        now = all_that_follows(at(0, 0, turned(heading, points)), at(*spot))
        assert now[1] == was[1]
        assert abs(now[0] - was[0]) <= Fraction(1, 100)


@pytest.mark.parametrize("heading", range(1, 13))
def test_a_move_of_12_ends_at_range_12_on_any_heading(heading):
    assert distance(Point(0, 0), steered(at(0, 0, heading, 12), Course()).at) == 12


@pytest.mark.parametrize(("x", "y", "dice", "arc"), [(0, 12, 3, "F"), (0.3, 12, 3, "F"), (0.4, 12, 2, "F")])
def test_a_range_is_rounded_before_it_meets_a_band(x, y, dice, arc):
    battle = Battle(ship("Target", position=at(x, y)), ship("Cruiser", "beam 3 F, beam 2 A", position=at(0, 0)))
    fired = battle.fire(*[1] * dice, at=None)
    assert (fired.damage, fired.arc, fired.measured.arc, list(fired.held)) == ("beam 3", arc, arc, ["arc"])


def test_a_typed_figure_wins_and_a_named_gun_must_bear():
    battle = Battle(ship("Target", position=at(0, 30)), ship("Cruiser", "beam 3 F, beam 2 A", position=at(0, 0)))
    assert battle.fire(1, 1, 1, at=5).measured == Aim(arc="F")
    with refused("nothing_fires", "Out of arc"):
        battle.fire(at=5, weapon="beam 2")
    assert battle.fire(1, 1, at=5, arc="A").measured is None


@pytest.mark.parametrize(("scale", "yards"), [(None, None), (2, Fraction("21.54"))])
def test_a_gurps_range_needs_a_scale(scale, yards):
    fight = Fight(vessel("Target", at(0, 0)), vessel("Raider", at(10, 4)), scale=scale or 0)
    aimed = fight.do(actions.Attack(target=1, by=2, damage="1d", skill=18), 6, 6, 6)
    assert (aimed.to_hit.yards, aimed.to_hit.level) == (yards, 11 if scale else 18)


def test_a_hull_in_sections_is_struck_by_quarters():
    hull = vessel("Hull", at(0, 0), 1, armor=read_armor("20/10/5"), hp=500)
    fight = Fight(hull, vessel("Abeam", at(9, 0)), vessel("Astern", at(0, -9)))
    assert [fight.wound(500, by=by).location for by in (2, 3)] == ["central", "rear"]


@pytest.mark.parametrize(("placed", "named"), [(1, "Cruiser"), (2, "Target")])
def test_with_one_of_them_off_the_map_the_range_must_be_given(placed, named):
    battle = Battle(ship("Target"), ship("Cruiser", "beam 1"))
    battle.do(actions.Place(unit=placed, at=Point(0, 0)))
    with refused("no_range_off_the_map", f"{named} is not on the map"):
        battle.fire(at=None)
    assert battle.fire(1, at=5).measured is None


GRENADE = Weapon(name="Grenade", damage="3d cr ex", skill=18, reach=Reach(most=30))


def squad(**settings):
    return Fight(
        GurpsUnit(name="Grunt", position=at(0, 0)),
        GurpsUnit(name="Thrower", weapons=(GRENADE,), position=at(0, -10)),
        vessel("Friend", at(0, 3, heading=3)),
        GurpsUnit(name="Too far", position=at(3.01, 0)),
        GurpsUnit(name="Lurker", position=at(0.5, 0), visibility="unseen"),
        GurpsUnit(name="Off the map"),
        **settings,
    )


def test_an_explosion_finds_everyone_that_its_best_roll_could_hurt():
    fight = squad(scale=2)
    fight.do(actions.Attack.with_weapon(fight.encounter.unit(2), GRENADE, 1, centred=True), 1, 2, 3, 6, 6, 6)
    blasts = [(event.unit.name, event.distance, event.felt) for event in fight.events if event.type == "blasted"]
    assert blasts == [("Grunt", 0, 18), ("Friend", 6, 1), ("Lurker", 1, 6)]
    assert [event.facing for event in fight.events if event.type == "struck"][1] == "right"
    assert fight.events[0].measured == Aim(range=20)


def test_fragments_reach_farther():
    fight = squad(scale=1)
    fight.hit("3 cr ex [1d]", 1, *[6] * 9, centred=True)
    assert [event.unit.name for event in fight.events if event.type == "blasted"][1:] == ["Friend", "Too far", "Lurker"]


def test_an_explosion_needs_a_scale_and_a_placed_centre():
    with refused("no_scale", "scale"):
        squad().hit("9 cr ex", centred=True)
    with refused("off_the_map", "Off the map is not on the map"):
        squad(scale=1).do(actions.Hit(target=6, damage="9 cr ex", centred=True))


def test_a_list_is_set_out_abreast_with_the_unseen_last():
    units = [GurpsUnit(id=1, name="A", visibility="unseen"), GurpsUnit(id=2, name="B"), GurpsUnit(id=3, name="C")]
    assert [(each.unit, each.at) for each in abreast(units, Point(5, 5), 3, 0)] == [
        (2, (5, 5)),
        (3, (5, 3)),
        (1, (5, 1)),
    ]


@pytest.mark.parametrize(("away", "covers"), [(6, True), (6.01, False)])
def test_a_friends_point_defence_must_be_within_6(away, covers):
    friend = ship("Friend", "pds, adfc", side="Blue", position=at(away, 0))
    battle = Battle(
        ship("Target", side="Blue", position=at(0, 0)), ship("Foe", "heavy missile", position=at(0, 9)), friend
    )
    battle.fire(at=None, weapon="heavy missile")
    if covers:
        assert battle.defend(6, guards=[(3, "pds", 1)]).shots[0].shot_down == 1
    else:
        with refused("cannot_defend"):
            battle.defend(guards=[(3, "pds", 1)])


def test_a_group_starts_at_its_carrier_and_lands_from_within_6():
    battle = Battle(ship("Carrier", "hangar", position=at(4, 4, 3, 9)))
    battle.do(actions.Launch(unit=1))
    assert battle.encounter.unit(2).position == at(4, 4, 3)
    battle.do(actions.Place(unit=2, at=Point(4, 10.01)))
    for unit, why in ((1, "no_group_near"), (2, "too_far_to_land")):
        with refused(why, "within 6"):
            battle.do(actions.Launch(unit=unit, recall=True))
    battle.do(actions.Place(unit=2, at=Point(4, 10)))
    assert battle.do(actions.Launch(unit=1, recall=True)).type == "left"

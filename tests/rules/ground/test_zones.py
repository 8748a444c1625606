import pytest

from bot.rules import Depleting, actions
from bot.rules.values import limits
from tests.fight import refused
from tests.ground import MISS, RIFLE, Ground, person
from tests.maps import at
from tests.ships import ship


@pytest.mark.parametrize(("x", "y", "level"), [(3, 4, 11), (3, 4.01, 14), (0, 0, 11), (None, 0, 14)])
def test_its_edge_is_inside_it(x, y, level):
    fight = Ground(person("Tom", x, y), person("Orc"))
    fight.zone("Nebula", "to hit -3", at=(0, 0), radius=5)
    assert fight.level() == level


@pytest.mark.parametrize(
    ("wall", "radius", "is_blocked"),
    [
        ((5, 0), 1, True),
        ((5, 1), 1, True),
        ((5, 1.01), 1, False),
        ((1, 0), 1, False),  # the attacker is inside
        ((9, 0), 2, False),  # the target is
        ((13, 0), 2, False),
        ((-3, 0), 2, False),
    ],
)
def test_a_line_of_fire_is_blocked_unless_either_unit_is_inside(wall, radius, is_blocked):
    fight = Ground(person("Tom", 0), person("Orc", 10))
    fight.zone("Rock", "blocks fire", at=wall, radius=radius)
    if is_blocked:
        with refused("line_is_blocked", "Rock is in the way"):
            fight.level()
    else:
        assert fight.level() == 14


def test_a_ships_line_of_fire_is_blocked_too_and_a_hit_overrules_that():
    fight = Ground(ship("Ajax", position=at(0, 0)), ship("Wolf", "beam 2", position=at(10, 0)))
    fight.zone("Asteroid", "blocks fire", at=(5, 0))
    with refused("line_is_blocked"):
        fight.fire(at=None)
    fight.hit(3, by=2)
    assert fight.unit.current_hull == 397


def test_its_damage_strikes_the_side_that_faces_it():
    fight = Ground(person("Kite", 0, shield=Depleting(dr=10, facings=4)))
    fight.zone("Flare", "each turn 9 burn", at=(2, 0), radius=3)
    fight.next()
    assert [event.facing for event in fight.events if event.type == "struck"] == ["right"]


def test_a_change_keeps_what_it_leaves_out():
    fight = Ground(person("Tom"))
    fight.zone("Fog", "to hit -1", at=(1, 2), radius=3)
    fight.zone("FOG", radius=4)
    (fog,) = fight.encounter.header.zones
    assert (fog.name, fog.at, fog.radius, str(fog.effects)) == ("Fog", (1, 2), 4, "to hit -1")


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({}, "zone_needs_a_place"),
        ({"effect": "blocks fire"}, "wall_needs_a_place"),
        ({"effect": "dr +1", "radius": 3}, "options_do_not_apply"),
        ({"at": (0, 0), "radius": limits.RADIUS.most + 1}, "over_limit"),
        ({"remove": True}, "none_to_name"),
    ],
)
def test_a_zone_that_makes_no_sense_is_refused(options, why):
    with refused(why):
        Ground(person("Tom")).zone("Fog", **options)


def test_zones_and_cover_end_with_their_fight():
    fight = Ground(person("Tom"), person("Orc"))
    fight.zone("Dark", "to hit -5")
    fight.condition("cover", unit=2)
    fight.do(actions.Start(units=tuple(unit.refreshed("none") for unit in fight.encounter.units)))
    first, second = (unit.id for unit in fight.encounter.units)
    assert (fight.encounter.header.zones, fight.level(by=first, target=second)) == ((), 14)


def test_nobody_is_in_cover_between_fights():
    fight = Ground(person("Tom"), person("Orc"))
    fight.condition("cover")
    fight.condition("marked")
    fight.do(actions.End())
    assert [tag.name for tag in fight.unit.status.conditions] == ["marked"]


def is_unseen(fight):
    (zone,) = fight.encounter.header.zones
    return zone.is_unseen


def test_an_unseen_zone_is_revealed_when_it_first_affects_a_seen_unit():
    fight = Ground(person("Tom", 0, move=5), person("Spy", 5, visibility="unseen"))
    fight.zone("Mines", "each turn 3 cr", at=(5, 0), visibility="unseen")
    fight.next()
    assert (fight.hp(2), is_unseen(fight)) == (97, True)
    fight.go(at=(5, 0))
    assert is_unseen(fight)
    fight.next()
    assert (fight.hp(), is_unseen(fight)) == (97, False)


def test_an_unseen_zone_whose_effects_do_not_count_stays_unseen():
    fight = Ground(person("Tom", 0), person("Orc", 10))
    fight.zone("Smoke", "to be hit -2, dr +1", at=(0, 0), visibility="unseen")
    fight.attack(RIFLE, *MISS)
    assert is_unseen(fight)
    assert (fight.level(by=2, target=1), is_unseen(fight)) == (12, False)


def test_an_unseen_zone_that_cannot_change_a_ships_screen_stays_unseen():
    fight = Ground(ship("Ajax"))
    fight.zone("Null", "screens down, screen -1", visibility="unseen")
    assert (fight.hit("beam 1", 4).influences, is_unseen(fight)) == ((), True)


@pytest.mark.parametrize("typed", ["Nebula.", "“nebula”"])
def test_a_name_with_stray_marks_changes_the_zone(typed):
    fight = Ground(person("Tom"))
    fight.zone("Nebula", at=(1, 1))
    fight.zone(typed, "to hit -3")
    assert [(zone.name, zone.at) for zone in fight.encounter.header.zones] == [("Nebula", (1, 1))]
    with refused("unknown_name", "Nebula"):
        fight.zone("Nebla", "dr +1")

"""Ordnance that goes with an order, and the fire that follows the move."""

import pytest

from bot.rules import GurpsUnit, Ship, Sortie, Weapon, actions
from bot.rules.ledger import Ledger
from bot.rules.state.party import Party
from tests.fight import refused
from tests.maps import Plotted, at
from tests.ships import ship

LAUNCHERS = "salvo launcher F 1 load, heavy missile F, plasma bolt 2 F, fire control, drive 4"


def fleet(*others, **settings):
    return Plotted(ship("Launcher", LAUNCHERS, side="Red", position=at(0, 0)), *others, **settings)


def blue(name, x, y, velocity=0, **figures):
    return ship(name, "pds, drive 4", side="Blue", position=at(x, y, velocity=velocity), **figures)


@pytest.mark.parametrize(
    ("launches", "held"),
    [
        ([("salvo launcher", 0, 24.01)], "Out of range"),
        ([("plasma bolt 2", 0, 30.01)], "Out of range"),
        ([("heavy missile", 10, 10)], "arc FS, and it cannot be launched there. Out of arc"),
        ([("heavy missile", 0, 9)] * 2, "Spent"),
    ],
)
def test_a_launch_is_within_the_launchers_range_and_arcs(launches, held):
    fight = fleet()
    fight.plot("hold", ("salvo launcher", 0, 24), ("plasma bolt 2", 0, 30))
    with refused("cannot_launch", held):
        fight.plot("hold", *launches)


def test_missiles_take_the_nearest_enemy_within_6_once_all_have_moved():
    friend, group = (
        blue("Friend", 0, 20).but(side="Red"),
        Ship(name="Group", hull=6, sortie=Sortie(), position=at(0, 20)),
    )
    hidden = blue("Unseen", 0, 20, visibility="unseen")
    fight = fleet(friend, group, hidden, blue("Gone", 0, 20, velocity=7), blue("Far", 6, 20), blue("Near", 0, 10, 5))
    fight.plot("hold", ("salvo launcher", 0, 20), ("heavy missile", -6.01, 15))
    assert not fight.unit.this_turn
    fight.move()
    assert fight.attacked() == {"Near": ["salvo launcher"]}
    assert [event.fate for event in fight.events if event.type == "ordnance-launched"] == ["found", "nothing there"]
    assert [system.name for system in fight.unit.systems if system.spent] == ["magazine", "heavy missile"]


def test_a_bolt_takes_every_ship_within_6():
    friend, hidden = blue("Friend", 0, 14).but(side="Red"), blue("Unseen", 0, 20, visibility="unseen")
    fight = fleet(hidden, friend, blue("Foe", 6, 20), blue("Clear", 6.01, 20))
    fight.plot("hold", ("plasma bolt 2", 0, 20))
    fight.move(1, 4, 5)
    assert fight.attacked() == {"Friend": ["plasma bolt 2"], "Foe": ["plasma bolt 2"]}
    assert fight.encounter.unit(2).current_hull == 400 - 9


def test_a_launcher_that_is_lost_before_the_move_does_not_fire():
    fight = fleet(blue("Foe", 0, 9))
    fight.plot("hold", ("heavy missile", 0, 9))
    fight.edit(lost="heavy missile")
    fight.move()
    assert (fight.attacked(), fight.events[-1].fate) == ({}, "not fired")


def test_a_move_is_not_refused_for_all_that_it_launches():
    launchers = (ship(f"Ship {n}", "25x plasma bolt 1", position=at(0, 0)) for n in range(20))
    fight = Plotted(*launchers)
    for unit in range(1, 21):
        fight.plot("hold", *[("plasma bolt 1", 0, 1)] * 25, unit=unit)
    fight.move()
    assert sum(map(len, fight.attacked().values())) == 300


def test_nobody_attacks_before_the_move_and_ordnance_is_only_plotted():
    fight = fleet(blue("Foe", 0, 9))
    with refused("fire_after_the_move"):
        fight.fire(by=1, target=2, at=None, weapon="heavy missile")
    assert fight.do(actions.Hit(target=2, by=1, damage="1")).type == "fired"
    fight.move()
    with refused("launch_with_orders", "/plot launch"):
        fight.fire(by=1, target=2, at=None, weapon="heavy missile")
    with refused("orders_revealed"):
        fight.plot("hold")


def duel(**figures):
    one = ship("One", "beam 2, pds", hull=8, screen="standard", position=at(0, 0), crew=(1,), **figures)
    fight = Plotted(one, ship("Two", "beam 2, heavy missile", position=at(0, 9), crew=(2,)))
    fight.move()
    return fight


def test_a_ship_fires_with_what_it_had_even_once_it_is_destroyed():
    fight = duel()
    fight.hit(2, 1, 6, 1)
    assert fight.lost() == ["beam 2"]
    fight.hit(6)
    party = Party(players=frozenset({1, 2}))
    assert (fight.unit.destroyed, Ledger(fight.encounter, party).awaited) == (True, [1, 2])
    assert fight.fire(6, 6, by=1, target=2, at=None).after.health.current == 396
    assert (fight.unit.destroyed, fight.lost()) == (True, ["beam 2"])
    fight.next()
    fight.move()
    assert Ledger(fight.encounter, party).awaited == [2]
    with refused("destroyed"):
        fight.fire(by=1, target=2, at=None)


def test_it_is_shot_at_through_the_generators_that_it_had():
    fight = duel()
    fight.hit(2, 6, 1, 1)
    assert fight.unit.working == 0
    assert fight.fire(4, 4, at=None).shots[0].points == 0
    fight.next()
    fight.move()
    assert fight.fire(4, 1, at=None).shots[0].points == 1


def test_a_late_answer_meets_the_point_defence_of_its_own_round():
    fight = duel()
    fight.next()
    fight.plot("hold", ("heavy missile", 0, 0), unit=2)
    fight.move()
    fight.hit(2, 1, 1, 6)
    fight.next()
    assert (fight.lost(), fight.defend(6).shots[0].shot_down) == (["pds"], 1)
    assert fight.unit.as_moved is None


def test_a_repair_counts_from_the_next_round_and_an_edit_at_once():
    fight = duel()
    fight.edit(lost="beam 2")
    fight.do(actions.Repair(unit=1), 6)
    with refused("nothing_fires", "Lost: beam 2"):
        fight.fire(by=1, target=2, at=None)


PISTOL = Weapon(name="Pistol", damage="1", skill=12)


def shootout():
    fight = Plotted(*(GurpsUnit(name=name, hp=10, ht=10, weapons=(PISTOL,), position=at(0, 0)) for name in "AB"))
    return fight, actions.Attack.with_weapon(fight.unit, PISTOL, 2)


@pytest.mark.parametrize("damage", [9, 60])
def test_a_gurps_unit_fires_though_it_owes_a_roll_or_is_dead(damage):
    fight, attack = shootout()
    fight.move()
    fight.hit(damage)
    assert fight.do(attack, 6, 6, 6).to_hit.level == 12
    fight.next()
    fight.move()
    with refused("roll_first" if damage == 9 else "destroyed"):
        fight.do(attack)


def test_putting_off_an_answer_does_not_buy_a_shot():
    fight, attack = shootout()
    fight.move()
    fight.do(actions.Attack(target=1, by=2, damage="60", skill=12), 3, 3, 3)
    fight.next()
    fight.move()
    fight.defend(dodged=0)
    with refused("destroyed"):
        fight.do(attack)


def test_the_gms_word_stuns_at_once():
    fight, attack = shootout()
    fight.move()
    fight.do(actions.SetCondition(unit=1, name="stunned"))
    with refused("stunned"):
        fight.do(attack)


def test_a_wreck_that_is_restored_after_the_move_may_fire():
    fight = duel()
    fight.hit(8)
    fight.next()
    fight.move()
    fight.do(actions.Restore(unit=1))
    assert fight.fire(1, 1, by=1, target=2, at=None).damage == "beam 2"


def test_fighters_attack_with_all_that_they_had_at_the_move():
    fight = Plotted(ship("Ship", position=at(0, 0)), Ship(name="Group", hull=6, sortie=Sortie(), position=at(0, 1)))
    fight.move()
    fight.do(actions.Hit(target=2, damage="4"))
    fight.fire(at=None)
    assert fight.defend(*[4] * 6).shots[0].points == 6


def test_a_launch_needs_a_fire_control():
    fight = fleet()
    fight.edit(lost="fire control")
    with refused("no_fire_control"):
        fight.plot("hold", ("heavy missile", 0, 9))

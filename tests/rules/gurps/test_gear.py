"""Spare shields, giving, and loot."""

import pytest

from bot.rules import Ship, Supply, VideoGame, Weapon, actions
from bot.rules.values import limits
from tests.fight import Fight, refused
from tests.layers import bars, layered, spare

BULWARK = spare("Bulwark", "video-game 90, delay 4, rate 5")
RIFLE = Weapon(name="Rifle", damage="5d pi", skill=12, ammo=10)
KITS = Supply(name="Medkit", count=3, left=2, hp=5)


def carried(fight, unit=1):
    return {supply.name: (supply.left, supply.count) for supply in fight.encounter.unit(unit).supplies}


def swap(fight, name="Bulwark"):
    return fight.do(actions.UseSupply(unit=1, name=name))


def test_in_a_fight_a_spare_starts_empty_and_waits_out_its_delay():
    fight = Fight(layered(shield="video-game 20", layers="Plating 5", supplies=(BULWARK,)))
    swap(fight)
    assert (bars(fight), carried(fight)) == ([0, 5, 100], {"Tom's shield": (1, 1)})
    fight.next(4)
    assert bars(fight)[0] == 0
    fight.next()
    assert bars(fight)[0] == 4
    swap(fight, "Tom's")
    assert (fight.shield.dr, fight.shield.points, fight.unit.supplies) == (20, 0, (BULWARK,))


def test_between_fights_it_is_full_and_mending_makes_no_copy():
    fight = Fight(layered(shield="video-game 20", supplies=(BULWARK.but(count=2, left=2),)))
    fight.do(actions.End())
    swap(fight)
    fight.do(actions.Mend(unit=1))
    assert fight.shield == VideoGame(dr=90, delay=4, rate=5, model="Bulwark")
    assert carried(fight) == {"Bulwark": (1, 1), "Tom's shield": (1, 1)}


@pytest.mark.parametrize(("shield", "left"), [("depleting 10, facings 2", [1, 1, 100]), ("semi-ablative 9", [0, 100])])
def test_a_spare_can_be_of_any_kind_and_is_never_put_on_burned_out(shield, left):
    fight = Fight(layered(supplies=(spare("Bulwark", shield),)))
    swap(fight)
    assert (bars(fight), carried(fight)) == (left, {})


def test_a_spares_nova_waits_until_it_has_filled():
    fight = Fight(layered(supplies=(spare("Bulwark", "video-game 20, delay 0, nova 3d burn"),)))
    swap(fight)
    fight.next()
    fight.hit(5)
    assert not fight.unit.has_a_nova_waiting


def test_a_swap_uses_the_turn_and_waits_for_an_answer():
    fight = Fight(layered(shield="video-game 20", supplies=(BULWARK,)), layered("Foe"))
    swap(fight)
    assert swap(fight, "Tom's").extra.number == 2
    fight.do(actions.Attack(by=2, target=1, damage="1", skill=12), 3, 3, 3)
    with refused("answer_first"):
        swap(fight)


def test_a_weapon_goes_with_its_load_and_gets_a_number_if_its_name_is_in_use():
    fight = Fight(layered(weapons=(RIFLE,), spent={"Rifle": 4}), layered("Sue", weapons=(RIFLE,), spent={"Rifle": 1}))
    fight.do(actions.Give(unit=1, to=2, name="rifle"))
    tom, sue = fight.encounter.units
    assert (tom.weapons, tom.spent) == ((), {})
    assert {weapon.name: sue.shots_left(weapon) for weapon in sue.weapons} == {"Rifle": 9, "Rifle 2": 6}


@pytest.mark.parametrize(
    ("has", "then"),
    [
        ((), {"Medkit": (2, 2)}),
        ((KITS.but(name="medkit"),), {"medkit": (4, 5)}),
        ((KITS.but(hp=1),), {"Medkit": (2, 3), "Medkit 2": (2, 2)}),
    ],
)
def test_supplies_join_only_those_that_do_the_same(has, then):
    fight = Fight(layered(supplies=(KITS,)), layered("Sue", supplies=has))
    fight.do(actions.Give(unit=1, to=2, name="Medkit", count=2))
    assert (carried(fight), carried(fight, 2)) == ({"Medkit": (0, 1)}, then)


def test_a_fallen_units_shield_is_taken_as_a_spare_as_good_as_new():
    fight = Fight(layered(), layered("Foe", "video-game 30, overflow, adaptive", hp=1))
    fight.do(actions.Hit(target=2, damage="99 burn"))
    fight.do(actions.Loot(unit=1, fallen=2, name="Foe's shield"))
    assert fight.unit.supplies == (spare("Foe's shield", "video-game 30, overflow, adaptive"),)
    assert fight.encounter.unit(2).condition().shields == ()


def test_a_weapon_and_a_supply_of_one_name_can_each_be_given():
    fight = Fight(layered(weapons=(RIFLE,), supplies=(Supply(name="Rifle", count=1),)), layered("Sue"))
    fight.do(actions.Give(unit=1, to=2, name="Rifle supply"))
    assert (fight.unit.weapons, carried(fight, 2)) == ((RIFLE,), {"Rifle": (1, 1)})


@pytest.mark.parametrize(
    ("action", "why", "saying"),
    [
        (actions.Give(unit=1, to=2, name="Laser"), "does_not_have", "It has: Rifle, Medkit"),
        (actions.Give(unit=1, to=2, name="Medkit", count=3), "has_too_few", "only 2"),
        (actions.Give(unit=1, to=2, name="Rifle", count=2), "has_too_few", "only 1"),
        (actions.Give(unit=1, to=1, name="Rifle"), "has_it_already", "Tom"),
        (actions.Give(unit=1, to=3, name="Rifle"), "ships_keep_their_gear", "GURPS"),
        (actions.Give(unit=1, to=2, name="Medkit"), "over_limit", "10"),
        (actions.Loot(unit=2, fallen=1, name="Rifle"), "still_standing", "Tom has not fallen"),
        (
            actions.SaveSupply(unit=1, name="X", count=1, points=5, shield=VideoGame(dr=5)),
            "options_do_not_apply",
            "points",
        ),
        (actions.SaveSupply(unit=1, name="X", count=1, layer="Ward"), "options_do_not_apply", "give points too"),
    ],
)
def test_what_cannot_be_done_is_refused(action, why, saying):
    full = tuple(Supply(name=f"Kit {number}", count=1) for number in range(limits.SUPPLIES.most))
    fight = Fight(layered(weapons=(RIFLE,), supplies=(KITS,)), layered("Sue", supplies=full), Ship(name="Kite", hull=5))
    with refused(why, saying):
        fight.do(action)


def test_a_masked_unit_with_no_room_is_no_cause_for_a_refusal():
    full = tuple(Supply(name=f"Kit {number}", count=1) for number in range(limits.SUPPLIES.most))
    fight = Fight(layered(supplies=(KITS,)), layered("Sue", supplies=full, visibility="masked"))
    before = fight.encounter.units
    assert fight.do(actions.Give(unit=1, to=2, name="Medkit")).type == "no-room"
    assert fight.encounter.units == before


def test_under_plotted_orders_the_fallen_keep_their_gear_for_their_last_shot():
    fight = Fight(layered(), layered("Foe", hp=1, weapons=(RIFLE,)), order="plotted")
    fight.next()
    fight.do(actions.Hit(target=2, damage="99"))
    with refused("has_a_last_shot"):
        fight.do(actions.Loot(unit=1, fallen=2, name="Rifle"))
    fight.next()
    assert fight.do(actions.Loot(unit=1, fallen=2, name="Rifle")).item.weapon == RIFLE

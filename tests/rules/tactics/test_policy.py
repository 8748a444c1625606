"""What a unit does by its tactic, in the words of a GM's plan."""

from itertools import repeat
from typing import get_args

import pytest

from bot.cards.tactics.intents import reason_in_words
from bot.rules import actions
from bot.rules.tactics.intent import Reason, Why
from tests.tactics import Skirmish

HERO = "Hero\nSide: Heroes; Seat: open; At: 0,0; HP 12; DR 2\nRifle (14): 5d pi, Range 400/2800"
PISTOL, SWORD = "Pistol (13): 3d pi", "Sword (14): 2d cut, Reach 1"
VESSEL = "Hero\nSide: Heroes; Seat: open; At: 0,0; HP 100; Body: unliving\nLaser (14): 6dx4 burn"
SHIP = "Hero\nSide: Heroes; Seat: open; At: 0,0; Heading: 3; Hull: 20\nSystems: 2x beam 2, fire control, drive 4"


def on_foot(at, figures, *others, hero=HERO):
    return Skirmish("\n\n".join(["Scale: 1", hero, f"Foe\nSide: Foes; HP 10; Move 5; At: {at}\n{figures}", *others]))


def vessel(figures, hero=VESSEL):
    return Skirmish(f"\n{hero}\n\nFoe\nSide: Foes; HP 100; At: 10,0; Heading: 9\n{figures}")


def ship(at, figures, order="free"):
    return Skirmish(f"Order: {order}\n\n{SHIP}\n\nFoe\nSide: Foes; At: {at}; Heading: 9; Hull: 20\n{figures}")


def after_its_turn(fight):
    return fight.do(fight.run(repeat(3)), *[3] * 200)["Foe"]


@pytest.mark.parametrize("reason", get_args(Reason))
def test_every_reason_has_words(reason):
    assert "{" not in reason_in_words(Why(reason, "Hero", 5))


# A good turn


def test_a_unit_closes_to_its_weapons_range_and_attacks_if_it_gets_there():
    assert on_foot("30,0", SWORD).lines["Foe"] == "move towards Hero (no good shot from here)"
    assert on_foot("4,0", SWORD).lines["Foe"].endswith("; Sword at Hero (its best shot, 38% to hit)")
    assert ship("60,0", "Systems: beam 2, fire control, drive 4").lines["Foe"].startswith("move towards Hero")


@pytest.mark.parametrize(("weakness", "weapon"), [("burn x2, pi x0.5", "Laser"), ("pi x2, burn x0.5", "Pistol")])
def test_it_picks_the_weapon_that_suits_the_shield(weakness, weapon):
    fight = on_foot(
        "2,0", f"{PISTOL}\nLaser (13): 3d burn", hero=f"{HERO}\nShield: video-game 40; Weakness: {weakness}"
    )
    assert fight.lines["Foe"] == f"{weapon} at Hero (best against its shield, 84% to hit)"


def test_it_turns_a_facing_that_is_nearly_spent_away_from_the_enemy():
    fight = vessel("Thrust 4\nShield: depleting 100; Facings: 4; Points: front 10\nLaser (14): 6dx4 burn")
    assert fight.lines["Foe"].startswith("steer P2 (a strong facing to Hero); Laser at Hero")
    assert after_its_turn(fight).position.heading == 7


def test_it_shifts_power_to_the_facing_under_fire():
    fight = vessel("Engineering 14\nShield: depleting 100; Facings: 2; Points: front 92\nLaser (14): 6dx4 burn")
    assert fight.lines["Foe"].startswith("shift 50 from the rear (front screen at 23%); Laser at Hero")


@pytest.mark.parametrize(("lance", "first"), [("2d", "recharge with 200 MW"), ("6dx10", "Lance at Hero")])
def test_it_gives_its_power_to_the_screen_or_the_guns_whichever_is_worth_more(lance, first):
    screen = "Shield: depleting 100; Power: 200; Spare power: 200; Points: 100"
    fight = vessel(f"{screen}\nGun (14): 6dx3 cr\nLance (14): {lance} burn, Power 200")
    assert fight.lines["Foe"].startswith(first)


def test_it_reloads_uses_a_cell_takes_cover_and_gets_up():
    assert on_foot("2,0", f"{PISTOL}, Shots 6").change("Foe", spent={"Pistol": 6}).lines["Foe"].startswith("reload")
    drained = f"{PISTOL}\nShield: video-game 40; Points: 0"
    assert on_foot("2,0", drained).lines["Foe"].endswith("; take cover (shield at 0%)")
    tough = HERO.replace("HP 12", "HP 60")
    assert on_foot("2,0", f"{drained}\nSupply: Cell x1, points 30", hero=tough).lines["Foe"].startswith("use Cell")
    assert on_foot("2,0", f"{PISTOL}\nCondition: prone").lines["Foe"].startswith("get up (it is prone); Pistol")


def test_it_makes_use_of_shelter():
    fight = on_foot("6,0", "Pistol (16): 3d pi", "Zone: Crates; At: 6,1; Radius: 0.5; Effect: to be hit -4")
    assert fight.lines["Foe"].startswith("move towards Crates (safer in Crates); Pistol at Hero")


@pytest.mark.parametrize(("at", "weapon"), [("6,0", PISTOL), ("10,0", SWORD)], ids=["from it", "towards it"])
def test_it_does_not_end_its_turn_in_a_fire(at, weapon):
    fight = on_foot(at, weapon, "Zone: Fire; At: 6,0; Radius: 2; Effect: each turn 2d burn")
    assert "(worse off in Fire)" in fight.lines["Foe"]
    assert after_its_turn(fight).current_hp == 10


def test_it_goes_round_a_hazard_that_is_too_wide_to_cross():
    fight = on_foot("13,0", SWORD, "Zone: Lava; At: 8,0; Radius: 3; Effect: each turn 3d burn")
    for _ in range(4):
        assert after_its_turn(fight).current_hp == 10
        fight.do(actions.Next())
    assert fight["Foe"].last_attack


def test_a_zone_that_harms_only_ships_is_no_hazard_on_foot():
    assert (
        "Pistol at Hero"
        in on_foot("4,0", PISTOL, "Zone: Flak; At: 4,0; Radius: 3; Effect: each turn beam 2").lines["Foe"]
    )


def test_a_unit_whose_deed_is_refused_still_attacks():
    fight = on_foot("2,0", f"{PISTOL}\nCurrent HP 2\nSupply: Kit x1, hp 8", hero=HERO.replace("HP 12", "HP 90"))
    fight.do(actions.Configure(settings=actions.Settings(order="plotted"))).do(actions.Next())
    assert fight.lines["Foe"].startswith("use Kit")
    assert "Pistol at Hero" in fight.change("Foe", current_hp=10).lines["Foe"]


def test_it_does_not_run_forward_only_because_shock_spoils_its_aim():
    fight = on_foot("14,0", "Rifle (14): 3d pi")
    fight.change("Foe", current_hp=3, status=fight["Foe"].status.but(shock=4))
    assert not fight.lines["Foe"].startswith("move")


def test_a_grenadier_who_is_too_close_to_throw_backs_away():
    assert on_foot("1,0", "Grenade (14): 8d cr ex, Range 30").lines["Foe"].startswith("move away from Hero")


def test_a_vessel_does_not_fly_off_for_no_reason():
    fight = vessel("Thrust 4; Velocity: 4\nLaser (14): 6dx4 burn")
    fight.change("Foe", position=fight["Foe"].position.but(heading=3))
    assert after_its_turn(fight).position.at.x < 14


def test_a_ship_launches_and_repairs():
    carrier = ship("10,0", "Systems: beam 2, hangar, fire control, drive 4").lines
    assert carrier["Foe"].startswith("launch fighters")
    assert "Fighters at Hero" in carrier["Foe fighters 1"]
    blinded = ship("10,0", "Systems: beam 2, fire control, drive 4; Lost: fire control")
    assert blinded.lines["Foe"].startswith("repair fire control with 3 parties")
    salvo = ship("18,0", "Systems: salvo launcher FP-FS, magazine 2 loads, fire control, drive 4", "plotted")
    assert "launch salvo launcher at (0, 0)" in salvo.lines["Foe"]


def test_a_side_spreads_its_fire():
    heroes = "\n\n".join(f"{name}\nSide: Heroes; Seat: open; HP 10\nRifle (14): 5d pi" for name in ("Ada", "Bo"))
    lines = Skirmish(f"\n{heroes}\n\nFoe x2\nSide: Foes; HP 10\nCannon (18): 20d cr").lines
    assert [line.split(" (")[0] for line in lines.values()] == ["Cannon at Ada", "Cannon at Bo"]


def test_it_spares_its_friends_a_blast():
    grenadier = "Tactic: hold\nPistol (12): 1d pi\nGrenade (16): 8d cr ex, Range 30"
    assert on_foot("20,0", grenadier).lines["Foe"].startswith("Grenade at Hero")
    assert on_foot("20,0", grenadier, "Pal\nSide: Foes; HP 10; At: 1,0").lines["Foe"].startswith("Pistol at Hero")


@pytest.mark.parametrize(
    ("figures", "zone", "why"),
    [
        ("", "", "it has no weapon that it can use"),
        (f"{PISTOL}\nCondition: stunned", "", "it is stunned"),
        (
            f"{PISTOL}\nTactic: hold",
            "Zone: Wall; At: 2,0; Radius: 1; Effect: blocks fire",
            "it has no attack that could",
        ),
    ],
)
def test_a_unit_that_can_do_nothing_holds_and_the_plan_says_why(figures, zone, why):
    assert on_foot("4,0", figures, zone).lines["Foe"].startswith(f"holds, since {why}")


def test_a_unit_that_is_off_a_map_which_its_enemies_are_on_is_said_to_need_placing():
    assert "it is not on the map" in on_foot("4,0", SWORD).change("Foe", position=None).lines["Foe"]


def test_a_unit_with_no_enemy_left_holds():
    fight = on_foot("4,0", PISTOL)
    assert "knows of no enemy" in fight.change("Hero", side="Foes").lines["Foe"]


# Its tactic


def with_a_tactic(tactic):
    return on_foot(
        "8,0",
        f"Tactic: {tactic}\nPistol (16): 3d pi",
        "Freighter\nSide: Heroes; Seat: open; HP 50; At: 0,8; Body: unliving",
        "Scout\nSide: Heroes; Seat: open; HP 50; At: 5,0; Body: unliving",
        "Boss\nSide: Foes; HP 20; At: 16,0",
        "Zone: Gate; At: 8,20; Radius: 1",
    )


@pytest.mark.parametrize(
    ("tactic", "target", "ends_at"),
    [
        ("fight", "Hero", (8, 0)),
        ("nearest", "Scout", (8, 0)),
        ("attack Freighter", "Freighter", (8, 0)),
        ("guard Boss", "Hero", (13, 0)),
        ("go to Gate", "Hero", (8, 5)),
        ("go to Boss", "Hero", (13, 0)),
        ("hold", "Hero", (8, 0)),
        ("flee", None, (13, 0)),
        ("fight, flee below 30%; Current HP 3", "Hero", (8, 0)),
        ("fight, flee below 30%; Current HP 2", None, (11, 0)),  # so hurt that its Move is halved
    ],
)
def test_each_tactic_has_its_own_target_and_its_own_way_to_go(tactic, target, ends_at):
    fight = with_a_tactic(tactic)
    attacks = [part for part in actions.parts_of(fight.run(repeat(3))) if isinstance(part, actions.Attack)]
    assert [attack.target for attack in attacks] == ([fight[target].id] if target else [])
    assert after_its_turn(fight).position.at == ends_at


def test_a_unit_on_hold_stays_even_when_nothing_is_in_reach():
    assert after_its_turn(on_foot("30,0", f"{SWORD}\nTactic: hold")).position.at == (30, 0)


def test_a_unit_that_flees_leaves_once_it_is_out_of_everyones_reach():
    fight = on_foot("2,0", "Tactic: flee", hero=HERO.replace("400/2800", "5/10"))
    assert after_its_turn(fight).absence is None
    assert after_its_turn(fight.do(actions.Next())).absence == "gone"


def test_a_unit_whose_mark_has_gone_fights_and_the_plan_says_so():
    fight = with_a_tactic("attack Freighter")
    fight.do(actions.Remove(unit=fight["Freighter"].id))
    assert fight.lines["Foe"].startswith("⚠ Freighter is down or gone, so it fights; Pistol at Hero")


def test_a_tactic_follows_its_mark_through_a_change_of_name():
    fight = with_a_tactic("attack Freighter")
    fight.do(actions.EditUnit(unit=fight["Freighter"].id, edit=actions.UnitEdit(name="Barge")))
    assert "Pistol at Barge (its tactic names that target" in fight.lines["Foe"]

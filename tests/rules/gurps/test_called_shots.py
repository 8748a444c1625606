"""What may be aimed where, the near miss, and what a wound to the head or the vitals brings."""

from fractions import Fraction

import pytest

from bot.cards.narration.gurps_attacks import aimed
from bot.cards.rulings.gurps_odds import odds_card
from bot.rules import GurpsUnit, Header, Weapon, actions
from bot.rules.choices.forecast import Circumstances
from bot.rules.choices.gurps import aim_options, forecast
from bot.rules.rulings.gurps_cases import Attacking, GurpsCase, landing
from bot.rules.secrecy.masks import masked
from bot.rules.values.reach import read_reach
from tests.fight import Fight, refused

GUARD = GurpsUnit(name="Guard", hp=12, ht=10, dodge=8)
GUNNER = GurpsUnit(name="Gunner")


def owed_for(damage, location, **figures):
    fight = Fight(GUARD.but(**figures))
    fight.hit(damage, location=location)
    return [roll.modifier for roll in fight.unit.status.owed if roll.reason == "wound"]


def shot(location, total=None, damage="3 pi", **options):
    rolled = (total,) if total else ()
    return actions.Attack(target=1, by=2, damage=damage, location=location, rolled=rolled, **{"skill": 15} | options)


@pytest.mark.parametrize(
    ("damage", "location", "modifiers"),
    [
        ("3 pi", "skull", [0]), ("1 cr", "face", [0]), ("1 pi", "vitals", [0]), ("1 tox", "face", [0]),
        ("4 pi", "skull", [-10]), ("7 cr", "face", [-5]), ("3 pi", "vitals", [-5]), ("7 cr", "groin", [-5]),
        ("1 cr", "groin", []), ("1 cr", "neck", []), ("2 pi", "skull", []),
        ("3 tox", "skull", []), ("3 tox", "eye", []), ("9 tox", "skull", [0]), ("7 tox", "eye", [0]),
    ],
)  # fmt: skip
def test_the_roll_against_knockdown(damage, location, modifiers):
    assert owed_for(damage, location) == modifiers


def test_an_injury_too_small_for_shock_owes_no_roll():
    assert (owed_for("3 cr", "face", hp=40, current_hp=40), owed_for("4 cr", "face", hp=40, current_hp=40)) == ([], [0])
    assert owed_for("1 pi", "eye", hp=40, current_hp=40) == [0]
    assert owed_for("1 cr", "face", body="homogenous") == []


@pytest.mark.parametrize(
    ("hp", "damage", "injury", "is_crippled"),
    [(40, "1 pi", 4, False), (39, "1 pi", 4, True), (12, "5 pi", 20, True), (12, "5 tox", 5, False)],
)
def test_an_eye_is_crippled_above_a_tenth_of_hp_and_takes_all_the_injury(hp, damage, injury, is_crippled):
    fight = Fight(GurpsUnit(name="Guard", hp=hp))
    assert fight.wound(damage, location="eye").injury == injury
    assert fight.unit.status.has("crippled eye") == is_crippled
    fight.do(actions.Restore(unit=1))
    assert not fight.unit.status


@pytest.mark.parametrize("location", ["eye", "vitals"])
def test_only_impaling_piercing_and_beams_are_aimed_at_an_eye_or_the_vitals(location):
    for damage in ("1d imp", "1d pi-", "1d pi++", "1d(2) burn", "1d pi linked 1d tox"):
        assert Fight(GUARD, GUNNER).do(shot(location, 18, damage)).location == location
        assert location in aim_options(Weapon(name="It", damage=damage), None).locations
    for damage in ("1d cr", "1d cut", "1d burn ex", "1d tox", "1d"):
        with refused("cannot_be_aimed_there", location):
            Fight(GUARD, GUNNER).do(shot(location, 18, damage))
        with refused("cannot_be_aimed_there"):
            Fight(GUARD.but(body="diffuse", size=-20), GUNNER).do(shot(None, 18, f"{damage} {location}"))
        hit = actions.Hit(target=0, damage=damage, location=location)
        with refused("cannot_be_aimed_there"):
            landing(GurpsCase(hit, [GUARD]), Attacking(skill=18))
        assert location not in aim_options(Weapon(name="It", damage=damage), GUARD).locations
        assert Fight(GUARD).wound(damage, 1, location=location).location == location


@pytest.mark.parametrize(
    ("location", "total"), {"skull": 9, "eye": 7, "face": 11, "neck": 11, "vitals": 13, "groin": 13}.items()
)
def test_a_miss_by_one_hits_the_torso_once_and_can_be_dodged(location, total):
    fight = Fight(GUARD, GUNNER)
    assert fight.do(shot(location, total + 1, shots=3)).hits == 0
    attack = fight.do(shot(location, total, shots=3))
    assert aimed(attack).headline.endswith("scores 1 hit on Guard, at the torso")
    assert f"It misses the {location} by 1." in aimed(attack).lines
    assert fight.encounter.unit(2).last_attack.location == location
    (wound,) = fight.do(actions.Defend(unit=1, attack=attack.attack, dodged=0)).wounds
    assert (wound.location, wound.injury) == ("torso", 3)


def test_a_near_miss_that_does_not_wait_hits_the_torso_too():
    assert Fight(GUARD.but(auto_roll=True), GUNNER).do(shot("face", 11), 6, 6, 5).wounds[0].location == "torso"
    blast = (actions.InBlast(unit=1, distance=0),)
    assert Fight(GUARD, GUNNER).do(shot("face", 11, "3 cr ex", blast=blast)).wounds[0].location == "torso"


@pytest.mark.parametrize(
    ("location", "skill", "total"), [("arm", 12, 11), ("torso", 10, 11), ("random", 10, 11), ("face", 21, 17)]
)
def test_other_misses_by_one_stay_misses(location, skill, total):
    attack = Fight(GUARD, GUNNER).do(shot(location, total, skill=skill))
    assert (attack.check.margin, attack.hits) == (-1, 0)


def test_a_near_miss_does_not_give_a_masked_units_size_away():
    attack = masked(Fight(GUARD.but(size=2), GUNNER).do(shot("face", 13)))
    assert "13" not in str(aimed(attack))
    assert "torso" in aimed(attack).headline


def test_the_odds_count_the_near_miss():
    odds = forecast(Header(), shot("face"), GUNNER, GUARD, Circumstances((), ()))
    assert (odds.to_hit, odds.near_miss, odds.hits) == pytest.approx((135 / 216, 27 / 216, 1))
    case = GurpsCase(actions.Hit(target=0, damage="3 pi", location="vitals"), [GUARD])
    assert landing(case, Attacking(skill=13)).mean == pytest.approx((108 - 56 * 104 / 216 + 27 * 160 / 216) / 216)
    card = "\n".join(odds_card(case, None, Attacking(skill=13, dodge=0)).lines)
    assert "mean injury 7.80" in card  # four hits in five do 9, and the fifth does 3
    assert "near miss" in card


def test_half_damage_starts_at_the_first_figure_of_a_reach():
    reach = read_reach("150/1900")
    assert [reach.halves(Fraction(yards)) for yards in (149, 150)] == [False, True]
    bands = aim_options(Weapon(name="Rifle", damage="5d pi", reach=reach), None).bands
    assert [(band.edge, band.halves) for band in bands if 100 < band.edge < 200] == [(149, False), (150, True)]

"""Odds that count attacks, and odds with locations, distances and linked damage, against brute force."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from bot.rules import Dice, Encounter, GurpsUnit, Header, VideoGame, actions, apply, read_damage
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.odds import Exposure, odds
from bot.rules.rulings.gurps_cases import hit_chances
from bot.rules.values.success import Check
from tests.fight import refused

TOTALS = [sum(throw) for throw in product(range(1, 7), repeat=3)]


@pytest.mark.parametrize(("level", "shots", "recoil", "dodge"), [(16, 15, 2, 9), (9, 1, 1, None), (12, 3, 1, 14)])
def test_hits_an_attack(level, shots, recoil, dodge):
    def landed(attack, defense):
        check = Check(skill=level, total=attack)
        hits = check.hits(shots, recoil)
        return hits if dodge is None or check.critical else hits - Check(skill=dodge, total=defense).dodges(hits)

    counts = {pair: landed(*pair) for pair in product(set(TOTALS), repeat=2)}
    every = [counts[pair] for pair in product(TOTALS, repeat=2)]
    expected = {hits: every.count(hits) / len(every) for hits in set(every)}
    assert hit_chances(level, shots, recoil, dodge) == pytest.approx(expected)


@pytest.mark.parametrize("hits", [{0: 0.25, 1: 0.75}, {0: 0.3, 1: 0.2, 3: 0.5}])
def test_attacks_until_the_shield_is_down(hits):
    @cache
    def to_go(left):
        outcomes = [
            (sum(throw), chance / 6**count)
            for count, chance in hits.items()
            if count
            for throw in product(range(1, 7), repeat=count)
        ]
        return (1 + sum(chance * to_go(left - wear) for wear, chance in outcomes if wear < left)) / (1 - hits[0])

    tom = GurpsUnit(name="Tom", shield=VideoGame(dr=30))
    attrition = odds(tom, read_damage("1d pi"), "screen", hits_an_attack=hits).attrition
    assert (attrition.mean, attrition.approximate) == (pytest.approx(to_go(30)), False)


@pytest.mark.parametrize(
    ("damage", "dice", "distance"),
    [("1d+3 pi random", 4, None), ("1d cr linked 1dx2 burn", 2, None), ("3dx2 cr ex", 3, 1)],
)
def test_the_mean_injury_is_that_of_every_throw(damage, dice, distance):
    tom = GurpsUnit(id=1, name="Tom", hp=12, armor=read_armor("2"), shield=VideoGame(dr=3, overflow=True))
    fight = Encounter(header=Header(live=True), units=(tom,))
    hit = actions.Hit(target=1, damage=damage, blast=(actions.InBlast(unit=1, distance=distance),) if distance else ())
    left = [apply(fight, hit, Dice(throw))[0].unit(1).current_hp for throw in product(range(1, 7), repeat=dice)]
    worked = odds(tom, read_damage(damage), "screen", exposure=Exposure(distance=distance and Fraction(distance)))
    assert worked.mean_injury == pytest.approx(12 - sum(left) / len(left))


def test_too_many_linked_dice_are_refused():
    with refused("over_limit", "linked damage"):
        odds(GurpsUnit(name="Tom"), read_damage("30d cr, 30d burn"), "screen")

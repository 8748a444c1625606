from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import inf

import icepool
import pytest

from bot.rules import Depleting, Dice, EnergyLevels, GurpsUnit, SemiAblative, VideoGame, actions, apply, read_damage
from bot.rules.gurps import attrition
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.odds import odds
from bot.rules.gurps.shields.powered import RechargeOrder
from tests.fight import Fight, refused


def odds_of(damage, shield, per_round=None):
    return odds(GurpsUnit(name="T", shield=shield, armor=read_armor("1")), read_damage(damage), "screen", per_round)


@pytest.mark.parametrize(
    ("damage", "shield", "mean"),
    [
        ("2d+2", VideoGame(dr=60), 7.15),
        ("2d+2", SemiAblative(dr=60), 67.15),
        ("2d+2", Depleting(dr=60), inf),
        ("6dx5", Depleting(dr=100), 7.81),
        ("6dx100", Depleting(dr=4000), 73.04),
        ("1d", VideoGame(dr=4000), 1143.33),
    ],
)
def test_mean_hits_until_down(damage, shield, mean):
    answer = odds_of(damage, shield).attrition
    assert (round(answer.mean, 2), answer.approximate) == (mean, False)


def test_the_articles_seven_shots_are_enough_seven_times_in_ten():
    answer = odds_of("2d+2", VideoGame(dr=60)).attrition
    assert (round(answer.down_by[7], 3), answer.hits_for(0.5), answer.hits_for(0.9)) == (0.706, 7, 8)


@pytest.mark.parametrize(
    ("damage", "shield", "wear", "pool"),
    [
        ("2d+2", VideoGame(dr=60), 2 @ icepool.d6 + 2, 60),
        ("1d burn rad sur", VideoGame(dr=25), icepool.d6 * 3, 25),
        ("3d(2)", SemiAblative(dr=9), (3 @ icepool.d6) * 2, 90),
        ("2d+3", Depleting(dr=8), (2 @ icepool.d6 + 3 - 4).clip(0, 8), 32),
    ],
)
def test_agrees_with_icepool(damage, shield, wear, pool):
    hits = icepool.map_and_time(
        lambda left, taken: max(0, left - taken), icepool.Die([pool]), wear, time_limit=pool
    ).marginals[1]
    answer = odds_of(damage, shield).attrition
    assert answer.mean == pytest.approx(float(hits.mean()))
    assert answer.down_by == pytest.approx(
        [float(hits.probability("<=", n)) for n in range(len(answer.down_by))], abs=1e-9
    )


SMALL = [
    VideoGame(dr=9),
    VideoGame(dr=12, overflow=True, rate=25),
    VideoGame(dr=20, points=7, delay=0),
    SemiAblative(dr=3),
    SemiAblative(dr=4, points=2, carried=7),
    Depleting(dr=4),
    Depleting(dr=5, levels=3, points={"screen": 12}),
    EnergyLevels(dr=6, levels=3),
    Depleting(dr=4, power=Fraction(4), order=RechargeOrder(divert=Fraction(4))),
]


@pytest.mark.parametrize(
    ("shield", "damage", "per_round"), list(product(SMALL, ["1d", "1d-2x3(2) cut sur"], [None, 1, 2]))
)
def test_agrees_with_brute_force_over_apply(shield, damage, per_round):
    start = Fight(GurpsUnit(name="T", shield=shield, armor=read_armor("1"))).encounter
    hit = actions.Hit(target=1, damage=damage)
    wounds = [apply(start, hit, Dice([face]))[1][0].wounds[0] for face in range(1, 7)]
    answer = odds_of(damage, shield, per_round)
    assert answer.through == pytest.approx(sum(wound.screen.through > 0 for wound in wounds) / 6)
    assert answer.mean_injury == pytest.approx(sum(wound.injury for wound in wounds) / 6)

    states, chances, down_by = {"": start}, {"": 1.0}, answer.attrition.down_by or (0,)
    for hits in range(1, 9):
        later = defaultdict(float)
        for (state, chance), face in product(chances.items(), range(1, 7)):
            after = apply(states[state], hit, Dice([face]))[0]
            if after.units[0].condition().shields[0].current:
                after = apply(after, actions.Next(), Dice([]))[0] if per_round and hits % per_round == 0 else after
                key = after.units[0].model_dump_json()
                states[key] = after
                later[key] += chance / 6
        chances = later
        assert down_by[min(hits, len(down_by) - 1)] == pytest.approx(1 - sum(chances.values()), abs=1e-6)


def test_a_shield_that_recovers_all_it_can_lose_never_falls():
    assert odds_of("1d", VideoGame(dr=60, delay=0), per_round=1).attrition.mean == inf
    assert odds_of("1d", VideoGame(dr=60, delay=0), per_round=2).attrition.mean != inf
    assert odds_of("6d burn", VideoGame(dr=5, variants=("kinetic",))).attrition.mean == inf


def test_past_two_thousand_hits_the_mean_is_still_exact_and_the_rest_is_reported():
    answer = odds_of("1d", VideoGame(dr=40_000)).attrition
    assert (round(answer.mean, 2), answer.hits_for(0.5)) == (11429.05, None)
    assert answer.still_standing == pytest.approx(1)


@pytest.mark.parametrize(
    ("damage", "shield"), [("6dx101", Depleting(dr=4001)), ("20d", VideoGame(dr=45_000)), ("1d", VideoGame(dr=40_000))]
)
def test_wide_cells_stay_within_a_fifth_of_a_percent(damage, shield, monkeypatch):
    exact = odds_of(damage, shield).attrition
    monkeypatch.setattr(attrition, "_MOST_CELLS", 2_000)
    monkeypatch.setattr(attrition, "_WALK_BUDGET", 50_000)
    rough = odds_of(damage, shield).attrition
    assert rough.approximate
    assert rough.mean == pytest.approx(exact.mean, rel=0.002)


def test_at_most_two_hundred_dice():
    with refused("over_limit", "200 dice"):
        odds_of("201d", VideoGame(dr=60))

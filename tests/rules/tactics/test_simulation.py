"""Simulated fights, against odds that can be worked exactly, and against the rules themselves."""

from collections import Counter
from itertools import cycle, islice
from math import sqrt

import pytest

from bot.rules import Dice, apply
from bot.rules.tactics.balance import Balance, Trial, margin_of
from bot.rules.tactics.simulation import LAST_ROUND, Outcome, Simulation, outcome_of
from bot.scenes.ready_fights import EXAMPLES
from bot.simulator import faces_from
from tests import tournament
from tests.tactics import GM_ALONE, started

HITS_ON = {8: 56 / 216, 10: 108 / 216, 12: 160 / 216}


def outcomes(encounter, fights):
    simulation, faces = Simulation(encounter, GM_ALONE), faces_from(1)
    return [outcome_of(simulation.ending(faces)) for _ in range(fights)]


def shoot_out(first, second):
    """Two units that kill with one hit, in turn order."""
    sides = (("First", 6, first), ("Second", 5, second))
    blocks = (f"{name}\nSide: {name}; HP 1; Speed {speed}\nGun ({skill}): 1d+99 cr" for name, speed, skill in sides)
    return started("Order: turns\n\n" + "\n\n".join(blocks))


def is_within_four_deviations(times, fights, chance):
    return abs(times / fights - chance) < 4 * sqrt(chance * (1 - chance) / fights)


@pytest.mark.parametrize(("first", "second"), [(10, 10), (8, 12), (12, 8)])
@pytest.mark.parametrize("fights", [500, pytest.param(4_000, marks=pytest.mark.long)])
def test_a_shoot_out_is_won_as_often_and_as_soon_as_the_exact_odds_say(first, second, fights):
    ends_in_a_round = 1 - (1 - HITS_ON[first]) * (1 - HITS_ON[second])
    exact = HITS_ON[first] / ends_in_a_round
    assert (first, second) != (10, 10) or exact == pytest.approx(2 / 3)
    played = outcomes(shoot_out(first, second), fights)
    wins = Counter(each.winner for each in played)
    assert wins.keys() == {"First", "Second"}
    assert is_within_four_deviations(wins["First"], fights, exact)
    assert is_within_four_deviations(sum(each.round == 1 for each in played), fights, ends_in_a_round)


def test_a_shoot_out_comes_out_die_for_die_as_it_would_by_hand():
    faces = faces_from(1)

    def by_hand():
        winner = next(side for side, skill in cycle((("First", 12), ("Second", 8))) if sum(islice(faces, 3)) <= skill)
        next(faces)  # the die of damage
        return winner

    assert [each.winner for each in outcomes(shoot_out(12, 8), 200)] == [by_hand() for _ in range(200)]


def test_a_unit_that_ends_at_0_hp_has_fallen_only_if_its_side_lost():
    brawl = started("\n" + "\n\n".join(f"{name}\nSide: {name}; HP 12\nSword (14): 2d cut" for name in "AB"))
    assert {(each.winner, *each.fallen) for each in outcomes(brawl, 20)} == {("A", 2), ("B", 1)}


def test_a_fight_with_no_result_after_fifty_rounds_is_a_draw():
    stalemate = started("\n" + "\n\n".join(f"{name}\nSide: {name}; HP 9; DR 99\nGun (10): 1d pi" for name in "AB"))
    (outcome,) = outcomes(stalemate, 1)
    assert (outcome.winner, LAST_ROUND) == (None, 50)
    assert outcome.round in {50, 51}


@pytest.mark.parametrize("order", ["free", "turns", "sides", "plotted"])
@pytest.mark.parametrize("scenario", EXAMPLES)
def test_a_simulated_fight_is_what_the_rules_make_of_its_actions(scenario, order):
    simulation = Simulation(started(scenario, order=order), GM_ALONE)
    fight, faces = simulation.start, faces_from(2)
    for step in simulation.steps(faces_from(2)):
        fight, _ = apply(fight, step.action, Dice(faces), simulation.gms)
        assert fight == step.encounter
    assert fight.header.is_decided


@pytest.mark.parametrize(("times", "fights", "margin"), [(50, 100, 0.0962), (0, 100, 0.0370), (80, 100, 0.0888)])
def test_the_margin_is_the_farther_side_of_wilsons_interval(times, fights, margin):
    assert margin_of(times, fights) == pytest.approx(margin, abs=1e-4)


@pytest.mark.parametrize(
    ("wins", "losses", "is_precise"), [(99, 0, False), (100, 0, True), (190, 190, False), (195, 195, True)]
)
def test_a_balance_is_precise_at_a_margin_of_five_points(wins, losses, is_precise):
    played = [Outcome(side, 1, frozenset()) for side in ["First"] * wins + ["Second"] * losses]
    assert Balance(Trial(shoot_out(10, 10), GM_ALONE), played).is_precise == is_precise


@pytest.mark.long
@pytest.mark.parametrize("scenario", EXAMPLES)
def test_the_heroes_win_each_ready_fight_more_often_than_not_but_can_lose(scenario):
    heroes = next(unit.side for unit in EXAMPLES[scenario].units if unit.seats)
    assert 0.55 < sum(each.winner == heroes for each in outcomes(started(scenario), 300)) / 300 < 0.85


@pytest.mark.long
@pytest.mark.parametrize(
    ("opponent", "least"), [(tournament.at_random, 0.85), (tournament.first_weapon_at_the_nearest, 0.6)]
)
@pytest.mark.parametrize("scenario", EXAMPLES)
def test_fight_beats_simple_players(scenario, opponent, least):
    assert tournament.share_of_wins(scenario, opponent, 25) >= least

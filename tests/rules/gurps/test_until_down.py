"""The attacks until each bar is gone, against brute force: every roll of the dice, played on the whole unit."""

from collections import defaultdict
from itertools import product
from math import inf

import pytest

from bot.rules import read_damage
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.odds import Exposure, odds, outcomes
from bot.rules.gurps.shields.base import Blow
from bot.rules.gurps.until_down import Attacks, TooLargeError, until_down
from bot.rules.gurps.weakness import read_body_weakness
from tests.layers import layered

ATTACKS = 7
BURSTS = {0: 0.4, 1: 0.35, 2: 0.25}


def worked_out(unit, damage, attacks):
    facing = unit.shield.facing_names[0]
    return until_down(unit, facing, list(outcomes(unit, read_damage(damage), facing, Exposure())), attacks)


class BruteForce:
    """Plays every throw of the damage on the whole unit. A unit is known by its JSON."""

    def __init__(self, unit, damage, attacks):
        self.parts, self.facing, self.attacks = read_damage(damage).parts, unit.shield.facing_names[0], attacks
        self.throws = list(product(*(product(range(1, 7), repeat=part.dice) for part in self.parts)))
        self.units, self.after = {}, {}

    def key_of(self, unit):
        unit = unit.but(current_hp=max(0, unit.current_hp))
        self.units[unit.model_dump_json()] = unit
        return unit.model_dump_json()

    def hit(self, key, amp):
        if (key, amp) not in self.after:
            self.after[key, amp] = []
            for throw in self.throws:
                struck = self.units[key]
                for place, (part, faces) in enumerate(zip(self.parts, throw, strict=True)):
                    struck, _ = struck.take(Blow(part.total(sum(faces)) + amp * (place == 0), part, self.facing))
                self.after[key, amp].append(self.key_of(struck))
        return self.after[key, amp]

    def attack(self, key, amp):
        hits, all_avoided = self.attacks.hits, self.attacks.all_avoided
        yield key, amp, hits.get(0, 0) - all_avoided
        yield key, 0, all_avoided
        ways = {key: 1}
        for count in range(1, max(hits) + 1):
            earlier, ways = ways, defaultdict(float)
            for start, chance in earlier.items():
                for end in self.hit(start, amp * (count == 1)):
                    ways[end] += chance / len(self.throws)
            yield from ((end, 0, chance * hits.get(count, 0)) for end, chance in ways.items())

    def empty_bars(self, key):
        condition = self.units[key].condition()
        bars = (*condition.shields[:1], *condition.layers, condition.health)
        return frozenset(place for place, bar in enumerate(bars) if bar.current <= 0)


def by_brute_force(unit, damage, attacks):
    """Give the chance that each bar has been emptied after each attack. A state is a unit, its amp and those bars."""
    force = BruteForce(unit, damage, attacks)
    states, by_attack = {(force.key_of(unit), attacks.amp, frozenset()): 1}, []
    for number in range(1, ATTACKS + 1):
        earlier, states = states, defaultdict(float)
        ticks = attacks.per_round and number % attacks.per_round == 0
        for (start, amp, gone), chance in earlier.items():
            for end, amp_left, its_chance in force.attack(start, amp):
                if its_chance:
                    afterwards = force.key_of(force.units[end].ticked()) if ticks else end
                    states[afterwards, amp_left, gone | force.empty_bars(end)] += chance * its_chance
        by_attack.append(states)
    return lambda place: [sum(chance for state, chance in each.items() if place in state[2]) for each in by_attack]


BODY = {"hp": 6, "armor": read_armor("1"), "weakness": read_body_weakness("burn x1.5")}
CASES = {
    "three bars": ("video-game 6", "Barrier 5, burn x2; Plating 7, burn x0.5, overflow", "2d-2 burn", Attacks()),
    "bursts": ("video-game 5, overflow", "Ward 6, adaptive", "1d+1 imp", Attacks(BURSTS)),
    "recovery": (
        "video-game 4, delay 1, rate 50",
        "Ward 4, rate 25, overflow",
        "1d burn",
        Attacks({0: 0.5, 1: 0.5}, 1),
    ),
    "two a round": ("video-game 5, overflow, rate 40", "Ward 3", "1d burn", Attacks(per_round=2)),
    "a ship": ("depleting 4, facings 2, levels 3", "Plating 5", "2d cr", Attacks()),
    "semi-ablative": ("semi-ablative 3", "Plating 4, overflow", "1d+2(2) burn", Attacks(per_round=3)),
    "linked": ("video-game 5, adaptive, viral passes", "Hide 4, viral x2", "1d cr linked 1 tox viral", Attacks()),
    "an amp": (None, "Ward 8; Hide 3", "1d cr", Attacks(BURSTS, amp=4, all_avoided=0.25)),
}


@pytest.mark.parametrize(("shield", "layers", "damage", "attacks"), CASES.values(), ids=CASES)
def test_the_odds_agree_with_brute_force(shield, layers, damage, attacks):
    unit = layered(shield=shield, layers=layers, **BODY)
    expected = by_brute_force(unit, damage, attacks)
    bars = worked_out(unit, damage, attacks)
    assert len(bars) == bool(shield) + len(unit.layers) + 1
    for place, bar in enumerate(bars):
        down_by = [*bar.attrition.down_by[1:], *[1] * ATTACKS][:ATTACKS]
        assert down_by == pytest.approx(expected(place), abs=1e-6)
        assert down_by[-1] > 0


def test_the_means_of_flat_damage_can_be_counted_by_hand():
    unit = layered(shield="video-game 20", layers="Plating 30, burn x2, overflow", **BODY | {"hp": 12})
    assert [(bar.name, bar.attrition.mean) for bar in worked_out(unit, "10 burn", Attacks())] == [
        ("shield", 2), ("Plating", 4), (None, 5)
    ]  # fmt: skip
    halved = worked_out(unit, "10 burn", Attacks({0: 0.5, 1: 0.5}))
    assert [bar.attrition.mean for bar in halved] == pytest.approx([4, 8, 10], abs=1e-5)


def test_a_plain_shields_figure_is_the_one_that_its_own_odds_give():
    unit = layered(shield="video-game 60")
    mean = odds(unit, read_damage("2d+2 pi"), "screen").attrition.mean
    assert worked_out(unit, "2d+2 pi", Attacks())[0].attrition.mean == pytest.approx(mean, abs=1e-5)


@pytest.mark.parametrize(
    ("shield", "damage", "attacks", "means"),
    [
        ("video-game 9, ion passes", "5 cr ion", Attacks(), [inf, 2, 4]),
        ("video-game 9, cr x0", "1d cr", Attacks(), [inf, inf, inf]),
        ("video-game 9, delay 0, rate 100", "1d cr", Attacks(per_round=1), [None, None, None]),
        ("video-game 300", "1 cr", Attacks(), [300, 310, 320]),
    ],
)
def test_a_bar_may_never_fall(shield, damage, attacks, means):
    unit = layered(shield=shield, layers="Ward 10", hp=10)
    assert [bar.attrition.mean for bar in worked_out(unit, damage, attacks)] == means


@pytest.mark.parametrize(("shield", "damage"), [("video-game 1000000000", "3d"), ("depleting 300", "120d burn")])
def test_figures_that_are_too_large_are_given_up(shield, damage):
    with pytest.raises(TooLargeError):
        worked_out(layered(shield=shield, layers="Ward 5000"), damage, Attacks())

"""The table of the weapons that come from fan notes, cell by cell."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from bot.rules import Dice, actions, apply
from bot.rules.thrust import odds
from bot.rules.thrust.damage import EVERY_SCREEN, Engagement, Screen
from bot.rules.thrust.salvo import read_salvo, write_salvo
from bot.rules.thrust.weapons import EVERY_GUN
from tests.fight import refused
from tests.ships import Battle, ship

NONE, STANDARD_1, STANDARD_2, ADVANCED_1, ADVANCED_2 = EVERY_SCREEN


def target(screen=NONE, **figures):
    return Battle(ship("Hulk", screen=screen.type, generators=screen.level, **figures))


def points(gun, screen, *faces, **options):
    return target(screen).hit(gun, *faces, **options).shots[0].points


@pytest.mark.parametrize(
    ("gun", "reach", "dice"),
    [
        *[("pulser S", 12, 6), ("pulser M", 24, 2), ("pulser", 24, 2), ("pulser L", 48, 1)],
        *[("graser 1", 12, 1), ("graser 4", 48, 1), ("heavy graser 3", 54, 1), ("beam 6", 72, 1)],
        *[("mkp", 12, 1), ("scattergun", 6, 1), ("salvo launcher", 24, 2), ("salvo rack", 24, 2)],
        *[("heavy missile", 24, 3), ("plasma bolt 1", 30, 1), ("plasma bolt 6", 30, 6)],
        *[("short-range torpedo", 20, 1), ("long-range torpedo", 45, 1)],
        *[("short-range k-gun 2", 20, 1), ("long-range k-gun 2", 45, 1)],
    ],
)
def test_reach_and_dice(gun, reach, dice):
    target().hit(gun, *[1] * dice, range=Fraction(reach))
    with refused("out_of_range"):
        target().hit(gun, range=reach + Fraction(1, 100))


@pytest.mark.parametrize("gun", ["torpedo", "k-gun 1"])
@pytest.mark.parametrize(("variant", "band"), [("short-range", 4), ("", 6), ("long-range", 9)])
def test_range_bands(variant, gun, band):
    ranges = [band * bands + past for bands in range(1, 5) for past in (0, 1)]
    needed = [target().hit(f"{variant} {gun}", 1, range=Fraction(inches)).shots[0].needed for inches in ranges]
    assert needed == [2, 3, 3, 4, 4, 5, 5, 6]


@pytest.mark.parametrize(
    ("gun", "by_screen"),
    [
        ("pulser L", ["000112", "000012", "000011", "000012", "000011"]),
        ("scattergun", ["000112", "000112", "000112", "000012", "000011"]),
        ("mkp", ["000448"] * 5),
        ("plasma bolt 1", ["123456", "012345", "001234", "012345", "001234"]),
        ("k-gun 4", ["888844", "888844", "888844", "888444", "884444"]),
    ],
)
def test_each_die_against_each_screen(gun, by_screen):
    assert ["".join(str(points(gun, screen, face)) for face in range(1, 7)) for screen in EVERY_SCREEN] == by_screen


@pytest.mark.parametrize(("screen", "total"), [(NONE, 9), (STANDARD_2, 9), (ADVANCED_1, 6), (ADVANCED_2, 4)], ids=str)
def test_missiles_are_blunted_die_by_die(screen, total):
    assert points("heavy missile", screen, 1, 2, 6) == total
    assert points("salvo rack", screen, 3, 1, 2, 6) == points("salvo launcher", screen, 3, 1, 2, 6) == total


def test_a_graser_is_a_beam_whose_points_do_1d3():
    assert [points("graser 1", NONE, 4, face) for face in range(1, 7)] == [1, 1, 2, 2, 3, 3]
    assert (
        points("graser 1", NONE, 6, 5, 3),
        points("graser 1", STANDARD_1, 4),
        points("graser 1", ADVANCED_2, 6, 6),
    ) == (5, 0, 3)
    assert [
        len(target().hit("graser 3", *[1] * dice, range=Fraction(inches)).shots[0].dice)
        for inches, dice in ((12, 3), (13, 2))
    ] == [3, 2]
    assert read_salvo("heavy graser 2") == read_salvo("megabattery 2")
    with refused("bad_class", "1 to 4"):
        read_salvo("graser 5")


@pytest.mark.parametrize(
    ("gun", "faces", "armor", "hull"),
    [
        ("graser 1", (6, 6, 6), (5,), 2),
        ("mkp", (6,), (7,), 6),
        ("heavy missile", (6, 3, 1), (3,), 4),
        ("plasma bolt 2", (6, 5), (0,), 2),
    ],
)
def test_on_9_armor(gun, faces, armor, hull):
    battle = target(armor=(9,))
    battle.hit(gun, *faces)
    assert (battle.unit.current_armor, 400 - battle.unit.current_hull) == (armor, hull)


@pytest.mark.parametrize("gun", EVERY_GUN, ids=str)
def test_every_gun_is_read_as_it_is_written_and_has_odds(gun):
    assert read_salvo(write_salvo([gun])) == (gun,)
    spread = odds.spread((gun,), Engagement(STANDARD_1, Fraction(6), rerolls=True), pds=2)
    assert (sum(spread.chances), spread.mean > 0) == (pytest.approx(1), True)


class TestOdds:
    def test_a_salvo_after_point_defence_agrees_with_icepool(self):
        hits = (icepool.d6 - 2 @ icepool.Die([0, 0, 0, 1, 1, 2])).map(lambda left: max(0, left))
        expected = hits @ icepool.Die([0, 1, 2, 3, 4, 5]) + icepool.Die([0, 0, 0, 4, 4, 8])
        spread = odds.spread(read_salvo("salvo rack, mkp"), Engagement(Screen("advanced", 1)), pds=2)
        assert spread.chances == pytest.approx([float(expected.probability(n)) for n in range(39)])

    def test_rerolled_point_defence_kills_four_fifths_of_a_fighter_a_die(self):
        spread = odds.spread(read_salvo("fighters 60"), Engagement(rerolls=True), pds=5)
        assert spread.mean == pytest.approx((60 - 5 * 0.8) * 0.8)

    @pytest.mark.parametrize("gun", ["heavy missile", "plasma bolt 3"])
    def test_the_hull_agrees_with_brute_force_over_apply(self, gun):
        hulk = ship("Hulk", "pds", hull=12, rows=2, armor=(2, 1), auto_roll=True)
        start, attack = Battle(hulk, ship("Viper", gun)).encounter, actions.Attack(by=2, target=1, range=6, weapon=gun)
        fired = [apply(start, attack, Dice([*faces, 1]))[1][-1] for faces in product(range(1, 7), repeat=4)]
        totals = zip(
            *((12 - each.after.health.current, bool(each.threshold), each.after.destroyed) for each in fired),
            strict=True,
        )
        answer = odds.hull_odds(read_salvo(gun), Engagement(), hulk, pds=1)
        assert list(answer) == pytest.approx([sum(total) / 6**4 for total in totals])

    def test_a_salvos_mean_on_a_bare_hull(self):
        assert odds.hull_odds(read_salvo("2x salvo rack"), Engagement(), ship("Hulk")).mean_boxes == pytest.approx(24.5)

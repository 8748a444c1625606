from fractions import Fraction
from itertools import product

import icepool
import pytest

from bot.rules import Dice, Ship, actions, apply
from bot.rules.base_unit import Weapon
from bot.rules.thrust import odds
from bot.rules.thrust.damage import EVERY_SCREEN, Engagement, Screen
from bot.rules.thrust.hull import row_sizes
from bot.rules.thrust.salvo import read_salvo, write_salvo
from bot.rules.thrust.ship import ShipEdit
from tests.fight import Fight, refused

BEAM = {0: [0, 0, 0, 1, 1, 2], 1: [0, 0, 0, 0, 1, 2], 2: [0, 0, 0, 0, 1, 1]}
TORPEDO = {0: [1, 2, 3, 4, 5, 6], 1: [0, 1, 2, 3, 4, 5], 2: [0, 0, 1, 2, 3, 4]}
RAILGUN = {0: [1, 1, 1, 2, 2, 2], 1: [1, 1, 1, 1, 2, 2], 2: [1, 1, 1, 1, 1, 2]}
K_GUN = {0: [1, 2, 3, 4, 5, 5], 1: [0, 1, 2, 3, 4, 5], 2: [0, 0, 1, 2, 3, 4]}


def ship(screen=EVERY_SCREEN[0], hull=400, rerolls=False, **figures):
    return Fight(Ship(name="S", hull=hull, screen=screen.type, generators=screen.level, **figures), rerolls=rerolls)


def row(screen, weapon, *more_faces):
    return [ship(screen).hit(weapon, face, *more_faces).shots[0].points for face in range(1, 7)]


@pytest.mark.parametrize("screen", EVERY_SCREEN, ids=str)
class TestEveryCell:
    def test_beams(self, screen):
        for weapon in ("beam 1", "advanced-battery L", "fighters 1"):
            assert row(screen, weapon) == BEAM[screen.level]

    def test_each_megabattery_point_does_a_die(self, screen):
        for face, points in enumerate(BEAM[screen.level], 1):
            assert ship(screen).hit("megabattery 1", face, *[5] * points).shots[0].points == 5 * points

    def test_only_advanced_screens_affect_ordnance(self, screen):
        level = screen.level if screen.type == "advanced" else 0
        assert row(screen, "submunitions", 1, 1) == BEAM[level]
        assert row(screen, "torpedo") == row(screen, "missile 1") == TORPEDO[level]
        for rating in range(1, 5):
            assert row(screen, f"railgun {rating}") == [rating * times for times in RAILGUN[level]]

    def test_an_advanced_screens_level_comes_off_a_k_guns_class(self, screen):
        doubled_up_to = K_GUN[screen.level if screen.type == "advanced" else 0]
        for rating, most in enumerate(doubled_up_to, 1):
            assert row(screen, f"k-gun {rating}") == [rating * (2 if face <= most else 1) for face in range(1, 7)]

    def test_no_screen_affects_the_rest(self, screen):
        assert row(screen, "needle") == [0, 0, 0, 0, 1, 1]
        assert row(screen, "pds") == [0, 0, 0, 0, 0, 1]
        assert ship(screen).hit("7").shots[0].points == 7


@pytest.mark.parametrize(
    ("weapon", "dice_by_range"),
    [
        ("beam 1", {12: 1}),
        ("beam 4", {0: 4, 12: 4, 12.1: 3, 24: 3, 36: 2, 48: 1}),
        ("advanced-battery L", {48: 1}),
        ("advanced-battery M", {1: 2, 24: 2}),
        ("advanced-battery C", {12: 4}),
        ("megabattery 3", {18: 3, 19: 2, 54: 1}),
        ("submunitions", {6: 3, 12: 2, 18: 1}),
        ("needle", {12: 1}),
        ("pds", {6: 1}),
    ],
)
def test_dice_by_range(weapon, dice_by_range):
    for distance, dice in dice_by_range.items():
        assert len(ship().hit(weapon, *[1] * dice, range=distance).shots[0].dice) == dice
    with refused("out_of_range", f'{max(dice_by_range)}"'):
        ship().hit(weapon, range=max(dice_by_range) + 0.5)


@pytest.mark.parametrize("weapon", ["torpedo", "railgun 1", "k-gun 1"])
def test_rolling_to_hit(weapon):
    for distance, needed in {6: 2, 7: 3, 12: 3, 18: 4, 24: 5, 30: 6}.items():
        assert ship().hit(weapon, needed - 1, range=distance).shots[0].points == 0
        assert ship().hit(weapon, needed, 3, range=distance).shots[0].points > 0
    with refused("out_of_range"):
        ship().hit(weapon, range=31)


def test_a_needles_six_takes_out_a_system():
    assert [ship().hit("needle", face).shots[0].system_lost for face in (5, 6)] == [False, True]


@pytest.mark.parametrize(
    ("armor", "weapon", "faces", "left", "boxes"),
    [
        ((1, 2), "beam 3", (6, 6, 4), (0, 0), 2),
        ((4, 1), "torpedo", (5,), (1, 0), 1),
        ((1,), "torpedo", (6,), (0,), 5),
        ((9,), "missile 2", (1, 3), (6,), 1),
        ((4, 2), "railgun 3", (4,), (3, 1), 4),
        ((4, 2), "k-gun 1", (6,), (3, 2), 0),
        ((4,), "needle", (5,), (4,), 1),
        ((4,), "6", (), (0,), 2),
        ((1, 4), "pds, torpedo", (6, 4), (0, 2), 2),
    ],
)
def test_armor_layers(armor, weapon, faces, left, boxes):
    fight = ship(armor=armor)
    fight.hit(weapon, *faces)
    assert (fight.unit.current_armor, 400 - fight.unit.current_hull) == (left, boxes)


def test_rerolls_go_unscreened_and_a_layer_further_in_each_wave():
    fight = ship(Screen("standard", 2), rerolls=True, armor=(5, 5))
    assert fight.hit("beam 2", 6, 4, 6, 4).shots[0].rerolls == ((6,), (4,))
    assert (fight.unit.current_armor, fight.unit.current_hull) == ((4, 3), 399)


def test_rerolls_stop_after_twenty_waves_and_skip_other_weapons():
    assert ship(rerolls=True).hit("beam 1", *[6] * 21).shots[0].points == 42
    assert ship(rerolls=True).hit("pds, megabattery 1", 6, 6, 6, 6).shots[1].points == 12


@pytest.mark.parametrize(("hull", "rows", "sizes"), [(19, 4, [5, 5, 5, 4]), (2, 4, [1, 1]), (10, 3, [4, 3, 3])])
def test_earlier_rows_take_the_remainder(hull, rows, sizes):
    assert row_sizes(hull, rows) == sizes


@pytest.mark.parametrize(
    ("left", "damage", "fails_on"),
    [(24, 4, 6), (20, 4, 5), (16, 4, 4), (24, 8, 4), (20, 8, 3), (24, 12, 2), (24, 20, 2)],
)
def test_threshold_numbers(left, damage, fails_on):
    fight = ship(Screen("standard", 2), hull=24, rows=6, current_hull=left)
    assert fight.hit(damage, fails_on, fails_on - 1).threshold.fails_on == fails_on
    assert fight.unit.active_screen.level == 1


@pytest.mark.parametrize("damage", [4, 20])
def test_no_check_short_of_a_row_or_at_destruction(damage):
    assert ship(Screen("standard", 1), hull=20).hit(damage).threshold is None


def test_threshold_dice_come_last_and_may_be_entered_too():
    assert ship(Screen("standard", 1), hull=8).hit("beam 1", 3, rolled=(6,)).threshold.dice == (3,)
    assert ship(Screen("standard", 1), hull=8).hit("beam 1", rolled=(6, 2)).threshold.dice == (2,)


def test_a_spare_generator_keeps_the_level_up():
    assert Ship(name="S", hull=9, screen="advanced", generators=4, working=3).active_screen.level == 2


@pytest.mark.parametrize(("parties", "needed"), [(1, 6), (2, 5), (3, 4)])
def test_damage_control_has_one_try_a_generator_a_turn(parties, needed):
    fight, repair = ship(Screen("standard", 1), working=0), actions.Repair(unit=1, parties=parties)
    fight.do(repair, needed - 1)
    with refused("repairs_tried"):
        fight.do(repair)
    fight.next()
    fight.do(repair, needed)
    assert fight.unit.working == 1


def test_tech_shift():
    fight = ship(
        Screen("advanced", 2),
        weapons=(Weapon(name="All", damage="torpedo, missile 3, submunitions, railgun 3, k-gun 2"),),
    )
    fight.do(actions.TechShift())
    assert (fight.unit.active_screen, fight.unit.weapons[0].damage) == (("standard", 2), "3x beam 1, beam 3, beam 2")
    assert fight.do(actions.TechShift()).options == ("screen",)
    assert fight.unit.generators == 0


def test_editing_the_hull_keeps_the_fraction():
    fight = ship(hull=20, current_hull=5)
    fight.do(actions.EditShip(unit=1, edit=ShipEdit(hull=40, generators=2)))
    assert (fight.unit.current_hull, fight.unit.active_screen) == (10, ("standard", 2))


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("2x beam 3, beam 2, torpedo", "2x beam 3, beam 2, torpedo"),
        ("2 × Beam-3 + pulse torpedoes x2", "2x beam 3, 2x torpedo"),
        ("class 2 beam and kgun3", "beam 2, k-gun 3"),
        ("advanced battery m; needle beam", "advanced-battery M, needle"),
        ("3 missiles", "3x missile 1"),
        ("fighters 6", "fighters 6"),
        ("12", "12"),
    ],
)
def test_salvos_as_people_type_them(typed, understood):
    assert write_salvo(read_salvo(typed)) == understood
    assert read_salvo(understood) == read_salvo(typed)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("beam", "bad_class"),
        ("beam 7", "bad_class"),
        ("2x bean 3", "misspelt_gun"),
        ("beam 2, torpeod", "misspelt_gun"),
        ("torpedo 2", "classless"),
        ("nova cannon", "bad_salvo"),
        ("pulser 2", "bad_class"),
        ("0x pds", "bad_salvo"),
        ("", "bad_salvo"),
        ("2d+2 pi", "gurps_damage_on_ship"),
        ("301x pds", "over_limit"),
        ("fighters 1001", "over_limit"),
        ("9" * 90 + "x pds", "over_limit"),
    ],
)
def test_bad_salvos(typed, why):
    with refused(why):
        ship().hit(typed)


class TestOdds:
    @pytest.mark.parametrize("screen", EVERY_SCREEN, ids=str)
    def test_agree_with_icepool(self, screen):
        beam = icepool.Die(BEAM[screen.level])
        torpedo = icepool.Die(TORPEDO[screen.level * (screen.type == "advanced")]) * (icepool.d6 >= 3)
        expected = 6 @ beam + torpedo + (2 @ beam) @ icepool.d6
        spread = odds.spread(read_salvo("2x beam 3, torpedo, megabattery 2"), Engagement(screen, Fraction(10)))
        assert spread.chances == pytest.approx(
            [float(expected.probability(n)) for n in range(expected.max_outcome() + 1)]
        )

    def test_rerolls_raise_a_beam_die_from_two_thirds_to_four_fifths(self):
        assert odds.spread(read_salvo("beam 1"), Engagement(rerolls=True)).mean == pytest.approx(0.8)

    @pytest.mark.parametrize("salvo", ["beam 2, torpedo", "railgun 2, missile 2", "needle, k-gun 3, pds"])
    @pytest.mark.parametrize("screen", [EVERY_SCREEN[0], EVERY_SCREEN[3]], ids=str)
    def test_threshold_and_kill_agree_with_brute_force_over_apply(self, salvo, screen):
        start = ship(screen, hull=8, current_hull=5, rows=2, armor=(2, 1)).encounter
        hit = actions.Hit(target=1, damage=salvo)
        fired = [apply(start, hit, Dice([*faces, 1]))[1][0] for faces in product(range(1, 7), repeat=3)]
        expected = [
            sum(5 - event.after.health.current for event in fired),
            sum(bool(event.threshold) for event in fired),
            sum(event.after.destroyed for event in fired),
        ]
        answer = odds.hull_odds(read_salvo(salvo), Engagement(screen), start.units[0])
        assert list(answer) == pytest.approx([total / 216 for total in expected])

    def test_rerolls_reach_the_hull_past_armor_that_would_stop_the_first_die(self):
        target = ship(hull=100, armor=(9,)).encounter.units[0]
        answer = odds.hull_odds(read_salvo("beam 1"), Engagement(rerolls=True), target)
        assert answer.mean_boxes == pytest.approx(0.8 / 6)

    def test_hull_odds_are_given_up_where_they_would_take_too_long(self):
        target = ship(hull=500, armor=(9,) * 10).encounter.units[0]
        assert odds.hull_odds(read_salvo("50x beam 4"), Engagement(rerolls=True), target) is None


def test_guns_that_do_not_reach_hold_their_fire():
    fired = ship().hit("2x beam 3, 2x beam 1", 6, 6, 4, 1, range=14)
    assert (fired.damage, fired.out_of_range) == ("2x beam 3", "2x beam 1")
    assert [shot.points for shot in fired.shots] == [4, 1]
    with refused("out_of_range", 'beam 3 reaches 36"'):
        ship().hit("beam 1, beam 3, pds", range=37)

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import Depleting, GurpsUnit, actions
from bot.rules.gurps.facings import FACINGS, read_facing
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.shields.depleting import Design
from bot.rules.gurps.shields.powered import RechargeOrder, level_up
from tests.fight import Fight, refused

MADE, FAILED, SIX = (3, 3, 3), (6, 5, 5), FACINGS[6]


def cruiser(*points, order="free", **screen):
    held = dict(zip(FACINGS[len(points)], points, strict=True))
    shield = Depleting(**{"dr": 100, "power": 200, "facings": len(points), "points": held} | screen)
    return Fight(GurpsUnit(name="Cruiser", shield=shield, engineering=14), order=order)


def edit(fight, facing=None, **changes):
    fight.do(actions.EditShield(unit=1, edit=ShieldEdit(**changes), facing=facing))


@pytest.mark.parametrize(
    ("dr", "levels", "toughness", "pool"), [(100, 8, 50, 400), (101, 8, 50, 404), (100, 2, 50, 100), (1, 1, 0, 1)]
)
def test_toughness_is_half_the_dr_and_the_pool_scales_with_levels(dr, levels, toughness, pool):
    screen = Depleting(dr=dr, levels=levels)
    assert (screen.toughness, screen.points) == (toughness, {"screen": pool})


@pytest.mark.parametrize(
    ("damage", "through", "lost"),
    [
        (50, 0, 0),
        (51, 0, 1),
        (100, 0, 50),
        (150, 50, 100),
        (400, 300, 100),
        ("120(2)", 70, 70),
        ("120(∞)", 120, 70),
        ("120 burn rad sur", 20, 70),
    ],
)
def test_a_hit(damage, through, lost):
    fight = cruiser(400)
    assert fight.wound(damage).screen.through == through
    assert fight.points == [400 - lost]


def test_divisors_are_exact():
    assert cruiser(240, dr=60).wound("300(0.2)").screen.through == 0


def test_the_hit_that_burns_a_facing_out_meets_its_full_dr_and_the_next_meets_none():
    fight = cruiser(1, 400)
    assert fight.wound(100, facing="front").screen.through == 0
    assert fight.wound(30, facing="front").screen.through == 30
    assert fight.points == [0, 400]


def test_a_burned_out_facing_takes_nothing_until_a_repair_leaves_it_at_one_point():
    fight = cruiser(0, 400)
    for attempt in (
        lambda: fight.recharge(drop="all"),
        lambda: fight.shift("front"),
        lambda: fight.do(actions.Restore(unit=1, facing="front")),
    ):
        with refused("burned_out"):
            attempt()
    fight.do(actions.Repair(unit=1))
    assert fight.points == [1, 400]
    assert fight.unit.condition().shields[0].percent == 1


@pytest.mark.parametrize(
    ("typed", "count", "facing"),
    [
        *[(word, 2, "front") for word in ("fore", "Forward", "BOW", "f", "fro")],
        *[(word, 4, "rear") for word in ("aft", "stern", "back", "A")],
        ("port", 4, "left"),
        ("starboard", 4, "right"),
        ("FS", 6, "front-right"),
        ("as", 6, "rear-right"),
        ("AP", 6, "rear-left"),
        ("fp", 6, "front-left"),
        ("port bow", 6, "front-left"),
        ("aft_starboard", 6, "rear-right"),
        ("port", 1, "screen"),
    ],
)
def test_facings_as_people_say_them(typed, count, facing):
    assert read_facing(typed, FACINGS[count]) == facing


def test_a_facing_that_the_screen_lacks_is_refused_with_those_it_has():
    with refused("no_such_facing", "front-left"):
        read_facing("port", SIX)


class TestRecharge:
    @pytest.mark.parametrize(
        ("order", "gain"),
        [
            ({"drop": "all"}, 50),
            ({"divert": 100}, 25),
            ({"drop": "all", "divert": 100}, 75),
            ({"drop": "facing"}, 12),
            ({"drop": "facing", "divert": 2}, 13),
        ],
    )
    def test_yield(self, order, gain):
        fight = cruiser(100, 400, 400, 400)
        assert fight.recharge(facing="front", **order).mw_per_point == 4
        assert fight.points[0] == 100 + gain

    def test_a_drop_needs_no_known_power_but_diverting_does(self):
        fight = cruiser(100, power=None)
        with refused("no_power_draw"):
            fight.recharge(divert=100)
        fight.recharge(drop="all")
        assert fight.points == [150]

    def test_diverted_power_is_capped_by_spare_power(self):
        fight = cruiser(100, spare_power=40)
        assert fight.recharge(divert=100).diverted == 40
        assert fight.points == [110]

    def test_once_a_turn(self):
        fight = cruiser(100)
        fight.recharge(divert=4)
        with refused("already_recharged"):
            fight.recharge(divert=4)
        fight.next()
        fight.recharge(divert=4)
        assert fight.points == [102]

    def test_what_is_dropped_stops_nothing_and_loses_nothing_until_the_next_tick(self):
        fight = cruiser(100, 100)
        fight.recharge(drop="facing", facing="front")
        assert [fight.wound(80, facing=facing).screen.through for facing in ("front", "rear")] == [80, 0]
        assert fight.points == [125, 70]
        with refused("still_dropped"):
            fight.do(actions.Switch(unit=1, up=True))
        fight.next()
        assert fight.wound(80, facing="front").screen.through == 0

    def test_a_drop_after_the_shooting_starts_lasts_through_the_next_round(self):
        fight = cruiser(100)
        fight.hit(0)
        fight.recharge(drop="all")
        fight.next()
        assert fight.wound(80).screen.through == 80
        with refused("still_dropped"):
            fight.recharge(drop="all")
        fight.next()
        assert fight.wound(80).screen.through == 0

    @pytest.mark.parametrize(("own_turn", "ticks"), [(True, 1), (False, 2)])
    def test_in_turn_order_only_a_drop_on_its_own_turn_ends_at_the_next_tick(self, own_turn, ticks):
        fight = cruiser(100, order="turns")
        fight.do(actions.Add(units=(GurpsUnit(name="Other"),)))
        for _ in range(1 if own_turn else 2):
            fight.next()
        assert fight.recharge(drop="all").dropped_for == ticks

    def test_points_go_to_the_lowest_facings(self):
        fight = cruiser(390, 360, 400, 345)
        fight.recharge(drop="all")
        assert fight.points == [390, 378, 400, 377]

    @given(st.lists(st.integers(1, 19), min_size=1, max_size=6), st.integers(0, 130))
    def test_levelling_equals_handing_out_points_one_at_a_time(self, held, amount):
        points = dict(zip(SIX, held, strict=False))
        expected = dict(points)
        for _ in range(amount):
            lowest = min(expected, key=expected.get)
            expected[lowest] = min(20, expected[lowest] + 1)
        assert points | level_up(points, amount, 20) == expected

    def test_one_that_could_restore_nothing_is_refused(self):
        with refused("already_full"):
            cruiser(400).recharge(drop="all")
        with refused("too_little_power", "4 MW"):
            cruiser(100).recharge(divert=3)

    def test_a_standing_drop_runs_each_tick_and_ends_when_full(self):
        fight = cruiser(280)
        fight.recharge(drop="all", repeat=True)
        fight.next(2)
        assert (fight.points, fight.shield.dropped) == ([400], ("screen",))
        fight.next()
        assert (fight.shield.order, fight.shield.dropped) == (None, ())

    def test_a_power_only_order_waits_for_damage_and_counts_as_the_turns_recharge(self):
        fight = cruiser(400)
        fight.recharge(divert=100, repeat=True)
        fight.next(3)
        fight.hit(150)
        fight.next()
        assert fight.points == [325]
        with refused("already_recharged"):
            fight.recharge(drop="all")

    def test_a_standing_drop_waits_out_a_lock_without_dropping(self):
        fight = cruiser(400, 400)
        fight.shift("front", *MADE, amount=3)
        fight.recharge(drop="all", repeat=True)
        fight.next(2)
        assert (fight.points, fight.shield.dropped) == ([401, 397], ())
        fight.next()
        assert fight.points == [400, 400]

    @pytest.mark.parametrize("cancel", [actions.Recharge(unit=1, repeat=False), actions.Switch(unit=1, up=True)])
    def test_cancelling_a_standing_drop(self, cancel):
        fight = cruiser(100)
        fight.recharge(drop="all", repeat=True)
        fight.do(cancel)
        fight.next()
        assert (fight.points, fight.shield.dropped) == ([150], ())


class TestTransfer:
    def test_overcharge_bleeds_and_locks_the_donor_until_it_is_gone(self):
        fight = cruiser(400, 400)
        fight.shift("front", *MADE)
        assert (fight.points, fight.shield.locked) == ([450, 350], {"rear"})
        with refused("recharge_locked"):
            fight.recharge(drop="all")
        fight.next()
        assert fight.points == [449, 350]
        fight.hit(99, facing="front")
        assert (fight.points, fight.shield.locked) == ([400, 350], set())

    def test_a_lock_cannot_be_dodged_through_a_third_facing(self):
        fight = cruiser(400, 400, 400, 400)
        fight.shift("front", *MADE, source="rear", amount=25)
        fight.shift("rear", source="left", amount=25)
        with refused("recharge_locked"):
            fight.recharge(drop="all", facing="left")

    def test_toughness_a_turn_for_the_whole_unit_on_one_roll(self):
        fight = cruiser(100, 400, 400, 100)
        fight.shift("front", *MADE, amount=30)
        with refused("transfer_amount", "1 to 20"):
            fight.shift("left", amount=21)
        assert fight.shift("left").check is None
        assert fight.points == [130, 370, 380, 120]

    def test_after_a_failure_there_are_none_until_next_turn(self):
        fight = cruiser(100, 400)
        fight.shift("front", *FAILED)
        with refused("transfer_roll_failed"):
            fight.shift("front")
        fight.next()
        fight.shift("front", *MADE)
        assert fight.points == [150, 350]

    @pytest.mark.parametrize(("before", "after"), [((100, 20), [119, 1]), ((790, 400), [800, 390])])
    def test_the_donor_keeps_a_point_and_the_receiver_stops_at_double(self, before, after):
        fight = cruiser(*before)
        fight.shift("front", *MADE)
        assert fight.points == after

    @pytest.mark.parametrize(("engineering", "electronics", "skill"), [(12, 13, 12), (12, 15, 13), (None, 12, 10)])
    def test_the_better_of_engineering_and_electronics_less_two(self, engineering, electronics, skill):
        unit = GurpsUnit(
            name="C", shield=Depleting(dr=100, facings=2), engineering=engineering, electronics=electronics
        )
        assert Fight(unit).shift("front", *MADE).check.skill == skill

    def test_a_refused_transfer_rolls_nothing(self):
        with refused("no_transfer_skill"):
            Fight(GurpsUnit(name="C", shield=Depleting(dr=100, facings=2))).shift("front")
        with refused("same_facing"):
            cruiser(400, 400).shift("front", source="bow")
        with refused("transfer_amount"):
            cruiser(400, 400).shift("front", amount=0)


class TestEdit:
    def test_a_new_dr_keeps_the_fraction_and_clears_locks_and_orders(self):
        fight = cruiser(400, 400)
        fight.shift("front", *MADE)
        fight.recharge(divert=100, repeat=True)
        edit(fight, dr=50)
        assert (fight.points, fight.shield.locks, fight.shield.order) == ([225, 175], (), None)
        with refused("nothing_to_transfer"):
            fight.shift("front")

    def test_a_live_facing_stays_live(self):
        fight = cruiser(1, 0)
        edit(fight, pool=10)
        assert fight.points == [1, 0]

    def test_new_facings_each_get_the_old_average(self):
        fight = cruiser(100, 300)
        edit(fight, facings=4)
        assert fight.points == [200] * 4

    def test_zero_clears_an_override(self):
        fight = cruiser(400)
        edit(fight, toughness=10)
        assert fight.wound(30).screen.cost == 20
        edit(fight, toughness=0)
        assert fight.shield.toughness == 50

    def test_another_kinds_option_is_refused(self):
        with refused("options_do_not_apply", "delay"):
            edit(cruiser(400), delay=1)


@pytest.mark.parametrize(
    ("levels", "facings", "factor"),
    [(8, 1, 1), (2, 1, Fraction(1, 4)), (8, 6, Fraction(3, 2)), (4, 2, Fraction(11, 20))],
)
def test_mass_and_cost(levels, facings, factor):
    assert Design(Depleting(dr=100, levels=levels, facings=facings)).factor == factor


def test_turns_to_refill_is_what_a_standing_order_takes():
    fight = cruiser(1, 1)
    turns = Design(fight.shield).turns_to_refill(RechargeOrder(drop="all"), facings=2)
    fight.recharge(drop="all", repeat=True)
    fight.next(turns - 2)
    assert fight.points != [400, 400]
    fight.next()
    assert fight.points == [400, 400]

import pytest

from bot.rules import EnergyLevels, GurpsUnit, SemiAblative, VideoGame, actions
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.shields.variants import read_variants
from tests.fight import Fight, refused


def tom(kind=VideoGame, **shield):
    return Fight(GurpsUnit(name="Tom", shield=kind(**{"dr": 60} | shield), hp=12, armor=read_armor("30/15*")))


class TestEnergyLevels:
    @pytest.mark.parametrize(
        ("damage", "levels", "through"), [(50, 0, 0), (51, 1, 0), (100, 1, 0), (101, 2, 1), (400, 2, 300)]
    )
    def test_a_hit(self, damage, levels, through):
        fight = tom(EnergyLevels, dr=100)
        assert fight.wound(damage).screen.through == through
        assert fight.points == [8 - levels]

    def test_it_burns_out_at_its_last_level_and_a_repair_leaves_it_one_short(self):
        fight = tom(EnergyLevels, levels=2, facings=2)
        fight.hit(61, facing="rear")
        assert fight.wound(10, facing="rear").screen.passed == "burned out"
        fight.do(actions.Repair(unit=1))
        assert fight.points == [2, 1]

    @pytest.mark.parametrize(
        ("order", "shed"), [({"drop": "all"}, 1), ({"divert": 599}, 2), ({"drop": "all", "divert": 200}, 2)]
    )
    def test_each_full_power_draw_sheds_a_level(self, order, shed):
        fight = tom(EnergyLevels, power=200, points={"screen": 2})
        fight.recharge(**order)
        assert fight.points == [2 + shed]

    def test_no_transfers(self):
        with refused("cannot_shift"):
            tom(EnergyLevels, facings=2).shift("front")


class TestVideoGame:
    @pytest.mark.parametrize(
        ("damage", "left"),
        [
            ("9 pi", [51, 42, 33, 24, 15, 6, 0]),
            ("18 pi", [42, 24, 6, 0]),
            ("14(10) cr exp", [46]),
            ("21 burn rad sur", [0]),
        ],
    )
    def test_the_articles_robberies_leave_tom_unhurt(self, damage, left):
        fight = tom()
        assert [(fight.wound(damage).screen.through, *fight.points) for _ in left] == [(0, points) for points in left]

    @pytest.mark.parametrize(
        ("damage", "cost"),
        [
            ("10(∞) cor", 10),
            ("10 burn sur", 20),
            ("10 burn rad", 20),
            ("21 burn rad sur", 63),
            ("10 rad sur", 30),
            ("10 tox rad", 10),
            ("10 tox rad sur", 20),
        ],
    )
    def test_surge_and_radiation_multiply_the_cost(self, damage, cost):
        assert tom().wound(damage).screen.cost == cost

    def test_a_burst_resolves_hit_by_hit(self):
        assert [wound.screen.through for wound in tom().hit("40 pi", hits=3).wounds] == [0, 0, 40]

    def test_hit_in_round_one_it_first_recovers_as_round_four_starts(self):
        fight = tom()
        fight.hit(30)
        assert fight.shield.forecast() == (3, 7)
        seen = []
        for _ in range(8):
            fight.next()
            seen += fight.points
        assert seen == [30, 30, 36, 42, 48, 54, 60, 60]

    @pytest.mark.parametrize(
        ("points", "hit"), [(30, {"damage": 0}), (0, {"damage": 5}), (30, {"damage": 5, "bypass": True})]
    )
    def test_any_hit_restarts_the_delay(self, points, hit):
        fight = tom(points=points)
        fight.hit(**hit)
        assert (fight.shield.wait, fight.points) == (2, [points])

    def test_overflow_passes_the_excess_unmultiplied_and_has_no_delay(self):
        fight = tom(overflow=True)
        assert fight.wound("21 burn rad sur").screen.through == 1
        fight.next()
        assert fight.points == [6]
        assert VideoGame(dr=60, overflow=True, delay=3).delay == 3

    def test_it_recovers_at_least_a_point(self):
        fight = tom(dr=5, points=0)
        fight.next()
        assert fight.points == [1]

    def test_a_cell_leaves_the_delay_alone(self):
        fight = tom()
        fight.hit(30)
        fight.do(actions.Restore(unit=1, points=100))
        assert (fight.points, fight.shield.wait) == ([60], 2)


class TestSemiAblative:
    @pytest.mark.parametrize(("damage", "hits", "lost"), [(9, 2, 1), (18, 12, 21)])
    def test_the_remainder_carries_to_the_next_hit(self, damage, hits, lost):
        fight = tom(SemiAblative)
        fight.hit(f"{damage} pi", hits=hits)
        assert fight.points == [60 - lost]

    def test_the_antitank_grenade(self):
        wound = tom(SemiAblative).wound("14(10) cr ex")
        assert (wound.screen.through, wound.screen.cost, wound.injury) == (8, 14, 7)

    @pytest.mark.parametrize(
        ("divisor", "wears", "lost"), [("∞", True, 0), ("∞", False, 3), (5, False, 3), (0.5, True, 3)]
    )
    def test_divisors_wear(self, divisor, wears, lost):
        assert tom(SemiAblative, divisors_wear=wears).wound(f"30({divisor})").screen.cost == lost

    @pytest.mark.parametrize(("damage", "points", "carried"), [(69, 60, 0), (79, 59, 9)])
    def test_only_a_tick_that_leaves_it_full_clears_the_remainder(self, damage, points, carried):
        fight = tom(SemiAblative)
        fight.hit(damage)
        fight.next()
        assert (fight.shield.points, fight.shield.carried) == (points, carried)

    def test_an_empty_screen_stays_dr_0_against_a_low_divisor(self):
        assert tom(SemiAblative, points=0).wound("5(0.5)").screen.through == 5


class TestVariants:
    @pytest.mark.parametrize("kind", [VideoGame, SemiAblative])
    @pytest.mark.parametrize(
        ("variant", "stopped", "passing"),
        [
            ("kinetic", ["cr", "cut", "imp", "pi-", "pi++", ""], ["burn", "cor", "tox rad"]),
            ("energy", ["burn", "cor", "tox rad", ""], ["cr", "pi+", "tox"]),
        ],
    )
    def test_what_passes_does_not_wear(self, kind, variant, stopped, passing):
        for damage_type in stopped + passing:
            fight = tom(kind, variants=(variant,))
            through = fight.wound(f"20 {damage_type}").screen.through
            assert (through, fight.points == [60]) == ((20, True) if damage_type in passing else (0, False))

    def test_an_adjustable_screen_is_stronger_on_one_side(self):
        for facing, through, cost in (("front", 10, 7), ("rear", 70, 20)):
            screen, pool = (tom(kind, variants=("adjustable",)) for kind in (SemiAblative, VideoGame))
            screen.shift("front")
            pool.shift("front")
            assert screen.wound(100, facing=facing).screen.through == through
            assert pool.wound(10, facing=facing).screen.cost == cost

    def test_it_adjusts_once_a_turn_and_stays_until_changed(self):
        fight = tom(variants=("adjustable",))
        fight.shift("aft")
        with refused("already_adjusted"):
            fight.shift("front")
        fight.next()
        assert fight.shield.reinforced == "rear"
        fight.shift("even")
        assert fight.shield.reinforced is None

    def test_reading_them(self):
        assert read_variants("Safety switch, velo and reality-stabilised") == (
            "velocity",
            "reality-stabilized",
            "safety-switch",
        )
        with refused("unknown_name", "cloaking"):
            read_variants("cloakng")
        with refused("kinetic_and_energy"):
            read_variants("kinetic energy")

"""A video-game shield's multipliers by type of damage."""

from fractions import Fraction

import pytest

from bot.rules import GurpsUnit, VideoGame
from bot.rules.gurps.weakness import read_weakness
from tests.fight import Fight, refused


def tom(weakness="burn x2, pi x0.5", **shield):
    return Fight(GurpsUnit(name="Tom", shield=VideoGame(dr=60, weakness=read_weakness(weakness), **shield)))


@pytest.mark.parametrize(("damage", "cost"), [("9 pi", 5), ("9 pi++", 5), ("10 burn sur", 40), ("9 cr", 9), ("9", 9)])
def test_it_multiplies_the_shields_own_multiplier_and_rounds_up(damage, cost):
    assert tom().wound(damage).screen.cost == cost


def test_one_size_of_piercing_can_have_its_own():
    assert [tom("pi x0.5, pi+ x3").wound(f"10 {kind}").screen.cost for kind in ("pi-", "pi+")] == [5, 30]


@pytest.mark.parametrize(("damage", "through"), [("35 burn", 5), ("130 pi", 10)])
def test_overflow_is_not_multiplied(damage, through):
    assert tom(overflow=True).wound(damage).screen.through == through


def test_a_multiplier_of_0_stops_it_for_nothing():
    screen = tom("tox x0", overflow=True).wound("500 tox").screen
    assert (screen.cost, screen.through) == (0, 0)


@pytest.mark.parametrize(
    "typed",
    [
        "burn x2, pi x0.5",
        "Burning ×2; piercing × 0,5",
        "burn*2 pi*1/2",
        "burn 2x and pi .5x",
        "burnx2,pix0.5,",
        "burn: 2, pi=0.5",
    ],
)
def test_as_people_type_it(typed):
    assert read_weakness(typed) == {"burn": 2, "pi": Fraction(1, 2)}


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("burn", "bad_weakness"),
        ("", "bad_weakness"),
        ("burn x-2", "bad_weakness"),
        ("burn -2", "bad_weakness"),
        ("burn x2, 3", "bad_weakness"),
        ("brun x2", "misspelt_kind"),
        ("burn x2, burning x3", "listed_twice"),
        ("burn x2, " * 30, "over_limit"),
    ],
)
def test_what_cannot_be_read_is_refused(typed, why):
    with refused(why):
        read_weakness(typed)

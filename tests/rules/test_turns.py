from fractions import Fraction

from bot.rules import GurpsUnit, VideoGame, actions
from tests.fight import Fight, refused


def clock(name, speed=None, **unit):
    """A unit whose pool counts its ticks."""
    return GurpsUnit(name=name, speed=speed, shield=VideoGame(dr=100, rate=1, points=0), **unit)


def ticks(fight):
    return {unit.name: unit.shield.points for unit in fight.encounter.units}


def turns(fight, count):
    began = []
    for _ in range(count):
        fight.next()
        began.append(f"{fight.events[0].round}{fight.events[0].up.name}")
    return " ".join(began)


def test_fastest_first_then_order_of_joining():
    fight = Fight(clock("a", 5), clock("b", Fraction(21, 4)), clock("c", 5), clock("d"), order="turns")
    assert turns(fight, 5) == "1b 1a 1c 1d 2b"
    assert ticks(fight) == {"a": 1, "b": 2, "c": 1, "d": 1}


def test_a_newcomer_counts_as_having_ticked():
    fight = Fight(clock("a", 5), clock("b", 4), order="turns")
    fight.next()
    fight.do(actions.Add(units=(clock("c", 9),)))
    assert turns(fight, 2) == "1b 2c"


def test_rerating_or_removing_never_skips_or_doubles_a_tick():
    fight = Fight(clock("a", 6), clock("b", 5), clock("c", 4), order="turns")
    fight.next()
    fight.do(actions.EditUnit(unit=3, edit=actions.UnitEdit(speed=9)))
    fight.do(actions.Remove(unit=1))
    assert turns(fight, 3) == "1c 1b 2c"


def test_switching_the_order_never_skips_or_doubles_a_tick():
    fight = Fight(clock("a", 6), clock("b", 5), order="turns")
    fight.next()
    fight.do(actions.Configure(settings=actions.Settings(order="free")))
    fight.next()
    assert ticks(fight) == {"a": 2, "b": 2}
    fight.do(actions.Configure(settings=actions.Settings(order="turns")))
    assert turns(fight, 2) == "3a 3b"
    assert ticks(fight) == {"a": 3, "b": 3}


def test_unseen_and_destroyed_units_tick_without_stopping_the_order():
    fight = Fight(
        clock("a", 6),
        clock("ghost", 5, visibility="unseen"),
        clock("b", 4),
        clock("dead", hp=1, current_hp=-5),
        order="turns",
    )
    assert turns(fight, 3) == "1a 1b 2a"
    assert ticks(fight) == {"a": 2, "ghost": 1, "b": 1, "dead": 1}


def test_too_many_rounds_at_once():
    with refused("over_limit", "100,000"):
        Fight(clock("a"), clock("b")).next(50_001)


def test_a_hit_before_the_first_turn_is_in_round_1():
    fight = Fight(clock("a", 6), clock("b", 5), order="turns")
    fight.hit("1")
    assert turns(fight, 3) == "1a 1b 2a"


def test_rounds_pass_when_nobody_takes_a_turn():
    fight = Fight(clock("ghost", visibility="unseen"), order="turns")
    fight.next()
    assert fight.encounter.header.round == 2

"""When lines, endings and the time between fights, in the rules alone."""

import pytest

from bot.rules import Dice, Point, Result, actions, apply, events
from bot.rules.state.script import SceneClock, Script
from bot.scenes.ready_fights import no_roster
from bot.scenes.scene import opening, read_scene
from tests.fight import Fight, refused
from tests.tactics import Skirmish

UNITS = """\
Scene: The depot
Clock: Scan 2

Lin
Side: Boarders; At: 0,0
HP 20; Speed 6
Supply: Kit x2, hp 5

Warden
Side: Guards; At: 9,0; Visibility: masked
HP 20; Speed 5; Shield: video-game 5

Imp
Side: Guards; At: 20,0
HP 4; Speed 4

"""
LIN, WARDEN, IMP = 1, 2, 3
WAVE = "Drone x2\nSide: Guards; Arrives: {}\nHP 8; Speed 9\n\n"


def story(lines="", order="free"):
    fight = Fight()
    fight.do(opening(read_scene(UNITS + lines, no_roster), [], runner=1).action.but(order=order))
    return fight


def hit(target, damage, **options):
    return actions.Hit(target=target, damage=str(damage), **options)


def told(fight, kind):
    return [event for event in fight.events if isinstance(event, kind)]


def names(units):
    return [unit.name for unit in units]


@pytest.mark.parametrize(
    ("condition", "not_yet", "meets_it"),
    [
        ("round 3 begins", actions.Next(), actions.Next()),
        ("round 2 ends", actions.Next(), actions.Next(rounds=5)),
        ("Imp is down", hit(IMP, 3), hit(IMP, 99)),
        ("Imp is down", hit(IMP, 1), actions.Remove(unit=IMP)),
        ("Imp is down", actions.SetCondition(unit=IMP, name="prone"), actions.SetCondition(unit=IMP, name="out")),
        ("Guards are down", hit(IMP, 99), hit(WARDEN, 999, bypass=True)),
        ("Lin is below 50%", hit(LIN, 10), hit(LIN, 1)),
        ("Warden's shield is down", hit(WARDEN, 4), hit(WARDEN, 1)),
        ("Lin reaches Warden", actions.Place(unit=LIN, at=Point(7.9, 0)), actions.Place(unit=LIN, at=Point(8, 0))),
        ("Scan is full", actions.SetClock(name="Scan", filled=1), actions.SetClock(name="Scan", filled=2)),
    ],
)
def test_a_line_fires_once_in_the_step_that_meets_it(condition, not_yet, meets_it):
    fight = story(f"When {condition}: say Now")
    said = []
    for action in (not_yet, meets_it, actions.Next()):
        fight.do(action)
        said.append(len(told(fight, events.Said)))
    assert said == [0, 1, 0]


def test_one_line_sets_off_the_next_in_the_same_step():
    fight = story(
        WAVE.format("Imp is down") + "When Drone* arrives: reveal Warden; Lin leaves\nWhen Lin is down: Guards win"
    )
    fight.do(hit(IMP, 99))
    assert names(fight.encounter.units) == ["Warden", "Imp", "Drone 1", "Drone 2"]
    assert (fight.encounter.unit(WARDEN).visibility, fight.encounter.header.result.winner) == ("open", "Guards")


def test_a_unit_that_is_to_come_cannot_be_reached_and_does_not_hold_up_its_side():
    fight = story(WAVE.format("round 9") + "When Guards are down: Boarders win")
    with refused("unit_gone"):
        fight.do(hit(fight.encounter.absent[0].id, 1))
    fight.do(actions.together([hit(IMP, 99), hit(WARDEN, 999, bypass=True)]))
    assert fight.encounter.header.result.winner == "Boarders"
    assert told(fight, events.Decided)[0].tally.withdrawn == ()
    assert names(told(fight, events.StillToCome)[0].to_come) == ["Drone 1", "Drone 2"]


def test_a_wave_that_comes_when_its_side_is_down_is_there_before_the_other_side_wins():
    fight = story(
        "When Guards are down: Boarders win\n\nDrone\nSide: Guards\nHP 8\n\nWhen Guards are down: Drone arrives"
    )
    fight.do(actions.together([hit(IMP, 99), hit(WARDEN, 999, bypass=True)]))
    assert (fight.encounter.header.result, "Drone" in names(fight.encounter.units)) == (Result(), True)


@pytest.mark.parametrize("order", ["turns", "sides"])
def test_a_wave_has_a_turn_in_the_round_of_its_arrival(order):
    fight = story(WAVE.format("round 2"), order)
    were_up = set()
    while fight.encounter.header.round < 3:
        were_up |= set(fight.encounter.header.up)
        fight.next()
    assert were_up == {unit.id for unit in fight.encounter.units}


def test_a_unit_that_leaves_keeps_its_wounds_and_can_return():
    fight = story("When Lin is below 50%: Lin leaves\nWhen round 3 begins: Lin arrives")
    fight.do(hit(LIN, 11))
    assert names(fight.encounter.units) == ["Warden", "Imp"]
    fight.next(2)
    assert fight.encounter.unit(LIN).current_hp == 9


def test_a_unit_answers_the_attack_on_it_before_it_leaves():
    fight = story("When round 2 begins: Imp leaves")
    fight.do(actions.EditUnit(unit=IMP, edit=actions.UnitEdit(dodge=9)))
    attack = fight.do(actions.Attack(by=LIN, target=IMP, damage="1", skill=16, range=0), 3, 3, 3).attack
    fight.next()
    fight.do(actions.Defend(unit=IMP, attack=attack, dodged=0))
    assert [(unit.name, unit.current_hp) for unit in fight.encounter.withdrawn] == [("Imp", 3)]


@pytest.mark.parametrize(
    ("line", "still_there"),
    [
        ("When Imp is below 50%: Imp leaves", ["Lin", "Warden", "Imp"]),
        ("When Imp is below 50%: Guards leave", ["Lin", "Imp"]),
        ("When round 2 begins: Guards leave", ["Lin", "Imp"]),
        ("When Imp is down: Imp leaves", ["Lin", "Warden"]),
        ("When any Guards are down: Guards leave", ["Lin"]),
    ],
)
def test_a_fallen_unit_leaves_only_by_a_line_that_waits_for_its_fall(line, still_there):
    fight = story(line)
    fight.do(hit(IMP, 99))
    fight.next()
    assert names(fight.encounter.units) == still_there


def test_an_added_clock_that_differs_from_the_running_one_is_not_dropped():
    fight = story()
    fight.do(actions.SetClock(name="Scan", filled=1))
    for differing in (SceneClock(name="scan", size=5), SceneClock(name="Scan", size=2, filled=2)):
        with refused("clock_is_running"):
            fight.do(actions.Add(units=(), script=Script(clocks=(differing,))))
    fight.do(actions.Add(units=(), script=Script(goals=("Scan it",), clocks=(SceneClock(name="Scan", size=2),))))
    assert fight.encounter.header.clocks == (SceneClock(name="Scan", size=2, filled=1),)


def test_a_gm_can_fire_a_line_by_hand_once():
    fight = story(WAVE.format("round 9"))
    fight.do(actions.FireLine(line=0))
    assert not fight.encounter.absent
    with refused("line_has_fired"):
        fight.do(actions.FireLine(line=0))


class TestEndings:
    def test_the_last_side_in_sight_holds_the_field(self):
        fight = story("Spy\nSide: Guards; Visibility: unseen\nHP 1")
        fight.do(hit(IMP, 99))
        assert not fight.encounter.header.is_decided
        fight.do(actions.EditUnit(unit=WARDEN, edit=actions.UnitEdit(side="Boarders")))
        (decided,) = told(fight, events.Decided)
        assert decided.result == Result(is_fought_out=True, holder="Boarders")
        assert (names(decided.tally.survivors), names(decided.tally.lost)) == (["Lin", "Warden"], ["Imp"])

    def test_it_is_told_once_if_the_table_plays_on_and_is_gone_if_the_fallen_rise(self):
        fight = story()
        fight.do(actions.SetCondition(unit=LIN, name="out"))
        fight.do(actions.PlayOn())
        fight.next()
        assert (fight.encounter.header.is_decided, fight.encounter.header.result.holder) == (False, "Guards")
        fight.do(actions.SetCondition(unit=LIN, name="out", remove=True))
        assert not fight.encounter.header.result

    def test_a_side_that_was_alone_from_the_start_has_won_nothing(self):
        fight = story()
        fight.do(actions.Remove(unit=LIN))
        fight.do(hit(IMP, 99))
        fight.next()
        fight.do(actions.End())
        assert not fight.encounter.header.result

    def test_after_a_win_the_next_rounds_lines_wait_until_the_table_plays_on(self):
        fight = story(WAVE.format("round 3") + "When round 2 ends: Guards win\nWhen round 2 ends: say Too late")
        fight.next(2)
        assert (len(told(fight, events.Said)), len(fight.encounter.absent)) == (1, 2)
        fight.do(hit(LIN, 1))
        assert len(fight.encounter.absent) == 2
        fight.do(actions.PlayOn())
        assert (fight.encounter.absent, fight.encounter.header.is_decided) == ((), False)

    @pytest.mark.parametrize(("between", "winner"), [([], "Boarders"), ([actions.PlayOn()], "Guards")])
    def test_a_win_stands_until_the_table_plays_on(self, between, winner):
        fight = story("When Imp is down: Boarders win\nWhen Lin is below 50%: Guards win")
        for action in (hit(IMP, 99), *between, hit(LIN, 11)):
            fight.do(action)
        assert (fight.encounter.header.result.winner, fight.encounter.header.is_decided) == (winner, True)

    def test_under_simultaneous_fire_the_last_ship_has_its_shot(self):
        ship = "\n\n{0}\nSide: {0}; At: {1},0\nHull: 1\nGun: beam 1"
        ships = "Scene: X\nOrder: plotted" + ship.format("Ajax", 0) + ship.format("Wolf", 1)
        fight = Fight()
        fight.do(opening(read_scene(ships, no_roster), [], runner=1).action)
        fight.next()
        one, other = fight.encounter.units
        fight.do(actions.Attack.with_weapon(one, one.weapons[0], other.id), 5)
        assert not fight.encounter.header.is_decided
        fight.do(actions.Attack.with_weapon(other, other.weapons[0], one.id), 5)
        assert fight.encounter.header.result == Result(is_fought_out=True)


class TestBetweenFights:
    @pytest.fixture
    def fight(self):
        fight = story("When Lin is below 10%: say Never")
        fight.do(hit(LIN, 12))
        fight.do(actions.End())
        return fight

    def test_a_unit_may_use_any_number_of_supplies_and_no_line_fires(self, fight):
        for _ in range(2):
            assert fight.do(actions.UseSupply(unit=LIN, name="Kit")).after.health.current > 8
            assert told(fight, events.Used)[0].extra is None
        fight.do(actions.EditUnit(unit=LIN, edit=actions.UnitEdit(current_hp=1)))
        assert (told(fight, events.Said), fight.encounter.header.live) == ([], False)

    @pytest.mark.parametrize("action", [hit(LIN, 1), actions.Next(), actions.End(), actions.PlayOn()])
    def test_nothing_that_needs_a_fight_is_taken(self, fight, action):
        with refused("no_encounter"):
            apply(fight.encounter, action, Dice(()))


@pytest.mark.parametrize("auto_roll", ["all", "off"])
@pytest.mark.parametrize(("order", "nexts"), [("free", 1), ("plotted", 2)])
@pytest.mark.parametrize(
    ("damage", "winner"), [(11, "Guards"), (99, "Heroes")], ids=["as round 2 begins", "in round 1"]
)
def test_a_round_ends_before_anyone_falls_at_the_start_of_the_next(auto_roll, order, nexts, damage, winner):
    units = "Hero\nSide: Heroes; HP 10\n\nWarden\nSide: Guards; HP 10; HT 10\n\nGrunt\nSide: Guards; HP 10"
    lines = "When Warden is down: Heroes win\nWhen round 1 ends: Guards win"
    fight = Skirmish(f"Order: {order}; Auto-roll: {auto_roll}\n\n{units}\n\n{lines}")
    for _ in range(nexts - 1):
        fight.do(actions.Next())
    fight.do(actions.Hit(target=fight["Warden"].id, damage=f"{damage} cr"), *[1] * 30)
    fight.do(actions.RollHT(unit=fight["Warden"].id, if_owed=True), *[1] * 30)
    if not fight.encounter.header.is_decided:
        fight.do(actions.Next(), *[6] * 30).do(actions.RollHT(unit=fight["Warden"].id, if_owed=True), *[6] * 30)
    assert (fight["Warden"].has_fallen, fight.encounter.header.result.winner) == (True, winner)
    fight.do(actions.Hit(target=fight["Hero"].id, damage="1 cr")).do(actions.End())
    assert fight.encounter.header.result.winner == winner

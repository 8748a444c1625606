"""Reading goals, clocks, When lines and Arrives keys."""

import pytest

from bot.cards.refusals import reason
from bot.rules import Dice, Encounter, Point, Refusal, apply
from bot.scenes.lines import cleaned
from bot.scenes.ready_fights import EXAMPLES, no_roster
from bot.scenes.scene import opening, read_scene

UNITS = """\
Scene: The depot
Clock: Scan 3

Lin
Side: Boarders; At: 0,0
HP 12

Warden
Side: Guards
HP 18; Shield: video-game 20

Drone x2
Side: Guards
HP 8

Console
At: 5,0

"""
FIRST_LINE = UNITS.count("\n") + 1
LIN, WARDEN, DRONES, CONSOLE = (1,), (2,), (3, 4), (5,)


def fight_of(text):
    start, unknown = opening(read_scene(cleaned(text), no_roster), [], runner=1)
    if unknown:
        raise unknown[0]
    return apply(Encounter(), start, Dice(()))[0]


def line_of(typed):
    (line,) = fight_of(UNITS + typed).header.when_lines
    return line


def meaning_of(typed):
    line = line_of(typed)
    condition = line.condition
    waits_for = (condition.kind, condition.who.units, condition.needs_all, condition.number, condition.mark.units)
    return waits_for, [(effect.kind, effect.who.units, effect.text) for effect in line.effects]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("round 3 begins", ("round-begins", (), True, 3, ())),
        ("round 8 ends", ("round-ends", (), True, 8, ())),
        ("Warden is down", ("down", WARDEN, True, 0, ())),
        ("Guards are down", ("down", WARDEN + DRONES, True, 0, ())),
        ("Warden and Drone 2 are down", ("down", (2, 4), True, 0, ())),
        ("any Drone is down", ("down", DRONES, False, 0, ())),
        ("Warden is below 50%", ("below", WARDEN, True, 50, ())),
        ("Warden's shield is down", ("shield-down", WARDEN, True, 0, ())),
        ("Drone* arrives", ("arrives", DRONES, False, 0, ())),
        ("Lin reaches Console", ("reaches", LIN, False, 0, CONSOLE)),
        ("all Guards reach the Console", ("reaches", WARDEN + DRONES, True, 0, CONSOLE)),
        ("Scan is full", ("full", (), True, 0, ())),
    ],
)
def test_each_condition(typed, meant):
    assert meaning_of(f"When {typed}: say So")[0] == meant


def test_each_effect():
    _, effects = meaning_of(
        'When round 2 ends: say "Halt; who goes?"; reveal Warden; Lin leaves; Drone* arrives; Guards win'
    )
    assert effects == [
        ("say", (), "Halt; who goes?"),
        ("reveal", WARDEN, ""),
        ("leaves", LIN, ""),
        ("arrives", DRONES, ""),
        ("wins", (), "Guards"),
    ]


def test_a_point_can_be_reached():
    assert line_of("When Lin reaches 4, -2, Boarders win").condition.point == Point(4, -2)


@pytest.mark.parametrize(
    "typed",
    [
        "WHEN WARDEN’S SHIELD IS DOWN: SAY Run, now; DRONE* LEAVE.",
        "- **When** the Warden's screen goes down: say “Run, now”; the Drones flee",
        "`When Warden's shield is down, then say: Run, now; Drone 1-2 leave`",
        "If Warden's shield is down -> say Run, now; Drone 1, Drone 2 leave;",
        "When Warden's\xa0shield is down:\nsay Run, now;\nDrone* leave",
        "1. ||When Warden's shield is down: say Run, now; Drone* leave||",
        "*When Warden's shield is down: say Run, now; Drone* leave*",
        "When Warden's shield is down:\n- say Run, now\n- Drone* leave",
        'When "Warden"\'s shield is down: say Run,\nnow; all Drones leave',
    ],
)
def test_a_line_as_people_type_it_means_what_the_clean_one_does(typed):
    assert meaning_of(typed) == meaning_of("When Warden's shield is down: say Run, now; Drone* leave")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("When Wraden is down: Guards win", "names_nobody"),
        ("When round 2 ends: Pirates win", "names_nobody"),
        ("When Bot* arrives: say Hi", "names_nobody"),
        ("When Warden is below 50%, wa flees", "names_nobody"),
        ("When Warden sneezes: Guards win", "bad_condition"),
        ("When round 2 ends: Guards cheer", "bad_effect"),
        ("When round 2 ends: say Halt; who goes there?", "bad_effect"),
        ("When round 2 ends", "when_needs_an_effect"),
        ("When round 0 ends: say Hi", "bad_round"),
        ("When Lin is below 0%: say Hi", "bad_percentage"),
        ("When Alarm is full: say Hi", "no_such_clock"),
        ("When Console is below 50%: say Hi", "nothing_to_test"),
        ("When Lin's shield is down: say Hi", "nothing_to_test"),
        ("When Lin reaches Warden: say Hi", "mark_has_no_place"),
        ("When round 2 ends: Lin and Warden win", "only_a_side_wins"),
        ("When Warden arrives: Warden arrives", "line_sets_itself_off"),
        ("When Warden arrives: Lin arrives\nWhen Lin arrives: Warden arrives", "lines_go_round"),
        ("When Warden arrives: Warden leaves\nWhen Warden is down: Warden arrives", "lines_go_round"),
        ("When Warden is down: Warden arrives", "never_arrives"),
        ("When round 2 ends: say " + "ho " * 200, "over_limit"),
        ("Clock: Alarm", "bad_clock"),
        ("Clock: Alarm 4/3", "bad_clock"),
        ("Clock: scan 4", "clock_given_twice"),
        ("Clock: Alarm 101", "over_limit"),
        ("Goal: " + "win " * 50, "over_limit"),
    ],
    ids=lambda value: value[:50],
)
def test_a_mistake_names_its_line_and_its_cause(typed, cause):
    with pytest.raises(Refusal) as refused:
        fight_of(UNITS + typed)
    assert (refused.value.facts["line"], refused.value.facts["cause"].reason) == (FIRST_LINE, cause)
    assert reason(refused.value).startswith(f"**Line {FIRST_LINE}**")


@pytest.mark.parametrize("above", ["Briefing: Go in.\n", "Goal: Win\n", "\nTriggers:\n"])
@pytest.mark.parametrize("typed", ["When Imp drops to 5 HP, Imp leaves", "When Imp is down Imp leaves"])
def test_a_mistyped_line_is_refused_and_never_shown_as_prose(above, typed):
    with pytest.raises(Refusal) as refused:
        fight_of(f"Scene: X\n{above}{typed}\n\nImp\nHP 9")
    assert refused.value.facts["text"] == typed


@pytest.mark.parametrize("before", ["Goal: Hurry.", "When round 2 begins: say Hurry.", "Notes: Hurry."])
def test_a_line_that_follows_a_sentence_is_a_line_of_its_own(before):
    header = fight_of(f"{UNITS}{before} When round 8 ends: Guards win").header
    assert header.when_lines[-1].text == "When round 8 ends: Guards win"
    assert "When" not in str([header.goals, header.when_lines[0].effects[0].text])


def test_a_win_that_is_only_said_is_pointed_out():
    notes = read_scene(f"{UNITS}When round 2 ends: say It is over. Guards win.", no_roster).notes
    assert notes.inferred == ["that “Guards win” is only said, since no semicolon comes before it"]


def test_arrives_can_be_a_sentence():
    assert fight_of(f"{UNITS}Wasp\nHP 3\nArrives in round 3.").absent


def test_two_who_each_leave_when_the_other_is_down_are_no_endless_circle():
    assert (
        len(fight_of(UNITS + "When Lin is down: Warden leaves\nWhen Warden is down: Lin leaves").header.when_lines) == 2
    )


@pytest.mark.parametrize(
    ("typed", "as_a_line"),
    [
        ("round 3", "When round 3 begins: Wasp 1-2 arrive"),
        ("3", "When round 3 begins: Wasp 1-2 arrive"),
        ("at the end of round 2", "When round 2 ends: Wasp 1-2 arrive"),
        ("when Dro* are down", "When Dro* are down: Wasp 1-2 arrive"),
        ("Lin reaches 4,5", "When Lin reaches 4,5: Wasp 1-2 arrive"),
    ],
)
def test_arrives_takes_any_condition(typed, as_a_line):
    fight = fight_of(f"{UNITS}Wasp x2\nArrives: {typed}; HP 3")
    assert [(unit.name, unit.hp) for unit in fight.absent] == [("Wasp 1", 3), ("Wasp 2", 3)]
    assert fight == fight_of(f"{UNITS}Wasp x2\nHP 3\n\n{as_a_line}")


def test_a_unit_that_leaves_before_it_arrives_is_there_from_the_start():
    assert not fight_of(UNITS + "When round 2 ends: Warden leaves\nWhen round 4 begins: Warden returns").absent


def test_those_who_are_there_get_the_first_numbers():
    fight = fight_of("Scene: X\n\nImp x2\nHP 3; Arrives: round 2\n\nImp x2\nHP 4")
    assert [unit.name for unit in fight.units] == ["Imp 1", "Imp 2"]


def test_goals_and_clocks_are_read_in_a_heading_and_among_the_when_lines():
    header = fight_of(
        "Scene: X\nOrder: sides; Goal: Win\nClocks: Scan (3), Alarm 1/4\n\nImp\nHP 3\n\nGoal: Live"
    ).header
    assert (header.order, header.goals) == ("sides", ("Win", "Live"))
    assert [(clock.name, clock.filled, clock.size) for clock in header.clocks] == [("Scan", 0, 3), ("Alarm", 1, 4)]


def test_a_goal_in_a_units_block_and_a_books_prose_stay_the_gms_own():
    imp = "Imp\nST 10; HP 3\nWhen Imp is down: say Oh\nGoal: betray them"
    text = f"Scene: X\n\n{imp}\n\nWhen angered, it bites.\n\nObjective\nAt: 1,1"
    fight = fight_of(text)
    assert (fight.header.goals, len(fight.header.when_lines)) == ((), 1)
    assert [unit.name for unit in fight.units] == ["Imp", "Objective"]
    assert "Goal" in read_scene(text, no_roster).notes.left_out


def test_each_ready_fight_has_a_goal_and_a_way_to_win_and_one_has_a_second_wave():
    fights = [fight_of(example.text) for example in EXAMPLES.values()]
    for fight in fights:
        assert fight.header.goals
        assert "wins" in {effect.kind for line in fight.header.when_lines for effect in line.effects}
    assert any(fight.absent for fight in fights)

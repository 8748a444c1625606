"""A campaign at the table: waves, clocks, endings, the time between fights, and a villain who returns."""

import pytest

from bot.practice import display
from tests.console import Console
from tests.forms import choose, paste, submit, text_in, upload
from tests.server import shown, text_of

DEPOT = """\
Scene: The depot
Goal: Drive the Warden off
Clock: Scan 2

Party
Side: Boarders

Warden
Side: Guards
HP 40

Drone x2
Side: Guards; Arrives: round 2
HP 8

When Drone* arrives: say Two drones drop. @everyone [run](x)
When Warden is below 50%: Warden leaves
When Scan is full: Boarders win
"""


async def run(server, text):
    asked = await server.press("gm", await upload(server, text), "Run")
    return await server.press("gm", asked, "Start") if asked.private else asked


async def header(server):
    return (await server.stored()).encounter.header


async def names(server):
    return [unit.name for unit in (await server.stored()).encounter.units]


async def live(server):
    return shown(text_of(await server.live_card()))


@pytest.fixture
async def depot(server):
    await server.run("/encounter start")
    await paste(server, "Vega\nHP 12; Dodge 9\nRifle (16): 1d pi, Shots 3\nSupply: Kit x2, hp 5", "ann")
    await run(server, DEPOT)
    return server


async def test_a_wave_is_told_on_the_rounds_card_and_an_undo_takes_it_back(depot):
    assert "Goal: Drive the Warden off\nClock: Scan ○○ 0/2" in await live(depot)
    before = (await depot.stored()).encounter
    turn = await depot.run("/next")
    assert "Arriving: Drone 1-2 HP 8/8" in turn
    assert ("[run](x)" in turn, turn.pinged) == (True, {"ann"})
    await depot.run("/undo")
    await depot.restart()
    assert (await depot.stored()).encounter == before
    assert "Arriving: Drone 1-2" in await depot.run("/next")


async def test_an_amendment_fires_a_line_and_another_takes_it_back(depot):
    await depot.run("/hit target:Warden damage:5")
    step = (await depot.stored()).last_step
    await depot.run("@ann /hit target:Vega damage:1")
    amended = await depot.press("gm", await depot.run(f"/amend step:{step} damage:25"), "Confirm")
    assert ("Boarders hold the field" in amended, await names(depot)) == (True, ["Vega"])
    await depot.press("gm", await depot.run(f"/amend step:{step} damage:6"), "Confirm")
    assert ((await depot.unit("Warden")).current_hp, (await header(depot)).is_decided) == (34, False)


async def test_a_gms_console_and_script_card_move_a_clock_and_fire_a_line(depot):
    assert "Advance" not in (await Console.typed(depot, "ann")).everything
    await (await Console.typed(depot, "gm")).choose("Cover", "Advance Scan to 1/2")
    assert "Script" not in await depot.run("@ann /status private:true")
    script = await depot.press("gm", await depot.run("/status private:true"), "Script")
    assert "Yet to arrive: Drone 1-2" in script
    (as_drawn,) = script.messages
    lines = display.menus(as_drawn)[0]
    assert "Arriving: Drone" in (await choose(depot, "gm", script, "When round 2 begins: Drone 1-2 arrive")).public
    await depot.refuses(depot.replay("gm", as_drawn, lines, lines.options[0].value), "has fired already")
    assert "Boarders win" in (await choose(depot, "gm", script, "Scan: on to 2/2")).public


async def test_an_ending_calls_only_the_gm_who_is_warned_before_ending_it(depot):
    ending = await depot.run("@ann /hit target:Warden damage:25")
    assert "Boarders hold the field\nSurvivors: Vega\nLeft the field: Warden" in ending
    assert (ending.pinged, "Waiting on" in await live(depot)) == ({"gm"}, False)
    await depot.refuses(depot.press("ann", ending, "End fight"), "Only a GM")
    asked = await depot.press("gm", ending, "End fight")
    assert (asked.private, "Yet to arrive: Drone 1-2" in asked) == (True, True)
    assert (await depot.press("gm", ending, "Play on")).pinged == {"ann"}
    await depot.run("/next")
    await depot.refuses(depot.press("gm", ending, "End fight"), "The fight is going on")


async def test_a_late_answer_that_ends_the_fight_gets_a_card_of_its_own(depot, loaded_dice):
    loaded_dice()
    await depot.run("/edit unit unit:Warden dodge:3 current-hp:21")
    attack = await depot.run("@ann /attack target:Warden")
    taken = await depot.press("gm", attack, "Take hits")
    assert (taken.posts_nothing, "End fight" in taken.public) == (False, True)


async def test_the_result_is_on_the_closing_card_in_the_history_and_in_the_report(depot):
    await depot.run("/next", "/hit target:Drone* damage:99", "/hit target:Vega damage:3")
    closing = await depot.press("gm", await depot.run("/hit target:Warden damage:25"), "End fight")
    await depot.run("/restore unit:Vega")
    report = await depot.press("bob", closing, "Battle report")
    written = depot.file(report, "battle-report.md").decode()
    for told in (closing, await depot.run("/encounter history"), report, written):
        assert "Boarders hold the field" in told
    assert "Vega restored" in written.partition("## After the fight")[2]
    assert "The depot" in await depot.press("gm", closing, "Next scene")


@pytest.mark.parametrize(
    ("condition", "afterwards", "rounds"),
    [
        ("round 2 ends", [], 2),
        ("round 2 ends", ["/hit target:Vega damage:1"], 2),
        ("round 2 ends", ["/next"], 4),
        ("round 2 ends", ["Play on"], 3),
        ("round 3 begins", [], 3),
    ],
)
async def test_a_fight_that_is_won_as_a_round_ends_has_lasted_that_many(depot, condition, afterwards, rounds):
    await paste(depot, f"When {condition}: Guards win")
    ending = await depot.run("/next", "/next")
    for each in afterwards:
        await (depot.run(each) if each.startswith("/") else depot.press("gm", ending, each))
    assert f"round {rounds} · step" in await depot.run("/encounter end")
    await depot.run("/edit unit unit:Vega hp:13")
    assert f"round {rounds} · over" in await live(depot)
    for line in ("/encounter history", "/log file:true"):
        assert f"{rounds} rounds" in await depot.run(line)


async def test_a_goal_or_a_clock_that_the_fight_has_already_is_refused(depot):
    await depot.refuses(paste(depot, "Goal: Drive the Warden off\nClock: Scan 2"), "already")


class TestBetweenFights:
    @pytest.fixture
    async def closing(self, depot):
        await depot.run("/hit target:Vega damage:11", "/hit target:Warden damage:25")
        return await depot.run("/encounter end")

    async def test_the_party_stays_on_the_same_live_card(self, depot):
        card = await depot.live_card()
        await depot.run("/encounter end", "/edit unit unit:Vega current-hp:4")
        assert (await depot.live_card()).id == card.id
        assert ("HP 4/12" in await live(depot), "Warden" in await live(depot)) == (True, False)

    @pytest.mark.parametrize(
        "line",
        [
            "/edit unit unit:Vega hp:14",
            "/edit shield unit:Vega kind:video-game dr:9",
            "/restore hp:2",
            "/weapon add name:Knife damage:1d cut",
            "/weapon remove name:Rifle",
            "/supply name:Kit count:5",
            "/use name:Kit",
        ],
    )
    async def test_a_command_is_a_step_that_can_be_undone(self, depot, closing, line):
        before = (await depot.stored()).encounter
        assert "between fights" in await depot.run(f"@ann {line}")
        assert (await depot.stored()).encounter != before
        await depot.run("@ann /undo")
        assert (await depot.stored()).encounter == before

    async def test_a_ships_repairs_need_no_roll(self, server):
        await paste(server, "Ajax\nHull: 9\nSystems: beam 1, pds, drive 4\nLost: pds, beam 1")
        await server.run("/encounter end", "/repair system:pds")
        assert "beam 1 repaired" in await server.run("/repair")

    async def test_a_shot_is_refused_with_what_would_work(self, depot, closing):
        await depot.refuses("@ann /hit target:Vega damage:1", "you can use /status")

    async def test_one_press_mends_the_party_and_nobody_else(self, depot, closing):
        await depot.run("@ann /use name:Kit")
        await depot.refuses(depot.press("ann", closing, "Mend everyone"), "Only a GM")
        await depot.press("gm", closing, "Mend everyone")
        vega = await depot.unit("Vega")
        assert (vega.current_hp, vega.supplies[0].left, (await depot.unit("Warden")).current_hp) == (12, 2, 15)
        await depot.refuses(depot.press("gm", closing, "Mend everyone"), "nothing to mend")
        await run(depot, DEPOT)
        await depot.refuses(depot.press("gm", closing, "Mend everyone"), "for another fight")

    async def test_a_villain_returns_wounded_and_the_party_as_it_was_repaired(self, depot, closing):
        await depot.run("/roster save unit:Warden as-is:true", "@ann /use name:Kit")
        await run(depot, "Scene: Again\n\nParty\n\nWarden\nFrom: Warden")
        assert [unit.current_hp for unit in (await depot.stored()).encounter.units] == [6, 15]
        await depot.run("/roster save unit:Warden")


async def test_a_party_member_who_has_left_the_field_goes_on_to_the_next_scene(depot):
    await paste(depot, "When round 2 begins: Vega leaves")
    await depot.run("/hit target:Vega damage:3", "/next")
    assert "Vega" not in await names(depot)
    await run(depot, "Scene: Next\n\nParty")
    assert (await depot.unit("Vega")).current_hp == 9
    assert "Vega: 3 injury" in await depot.run("@bob /log fight:2")


async def test_add_to_this_fight_brings_lines_that_mean_the_scenes_own_units(depot):
    ambush = "Scene: Ambush\n\nWarden\nSide: Pirates\nHP 5\n\nWhen Warden is down: say The double falls; Vega leaves"
    await depot.press("gm", await upload(depot, ambush), "Add to this fight")
    assert "double" not in await depot.run("/hit target:Warden damage:999")
    assert "The double falls" in await depot.run("/hit target:Warden 2 damage:999")


@pytest.mark.parametrize(
    ("who", "text", "saying"),
    [
        ("gm", "When Wraden is down: Guards win", "no unit or side called “Wraden”"),
        ("gm", "Scene: X\n\nParty\n\nWhen Lin is down: say Oh", "no unit or side called “Lin”"),
        ("gm", "When round 3 begins: Vega arrives", "cannot arrive"),
        ("gm", "Imp\nHP 1\n\nWhen Imp arrives: Imp leaves\nWhen Imp is down: Imp arrives", "for ever"),
        ("ann", "When round 2 begins: Boarders win", "Only a GM"),
        ("ann", "When Drone 1 is down: say Oh", "no unit or side called “Drone 1”"),
    ],
)
async def test_a_bad_line_is_refused_in_private(depot, who, text, saying):
    await depot.refuses(paste(depot, text, who), saying)


async def test_a_scene_can_name_a_party_that_is_not_here_yet_but_cannot_run_without_it(server):
    await server.run("/encounter start")
    card = await upload(server, "Scene: X\n\nParty\n\nImp\nHP 1\n\nWhen Lin is down: Imp leaves")
    assert "Run needs a party that has Lin" in card
    await server.refuses(server.press("gm", card, "Run"), "called “Lin”")
    await server.refuses(upload(server, "Scene: Y\n\nParty\n\nWarden\nHP 1\n\nWhen Wraden is down: say Oh"), "Wraden")


async def test_from_this_fight_keeps_the_script_and_names_a_line_that_it_cannot(depot):
    await depot.run("/next", "/edit unit unit:Warden name:Boss")
    card = await depot.press("gm", await depot.run("/scene"), "From this fight")
    assert "left out, since a unit that they name is renamed or gone:\n- When Warden is below" in card
    form = await depot.press("gm", card, "Edit")
    assert "Goal: Drive the Warden off\nClock: Scan 2" in text_in(form)
    await depot.press("gm", await depot.press("gm", await submit(depot, "gm", form), "Run"), "Start")
    assert (await names(depot), len((await header(depot)).when_lines)) == (["Vega", "Boss"], 3)


async def test_an_export_carries_the_script_on_in_another_channel(depot):
    await depot.run("/hit target:Warden damage:25")
    file = depot.file(await depot.run("/export"), "encounter.json")
    thread = await depot.thread()
    await depot.say("/import", thread, file=("fight.json", file))
    assert "Two drones drop" in await depot.run("/next", where=thread)
    assert [unit.current_hp for unit in (await depot.stored(thread)).encounter.withdrawn] == [15]


async def test_an_import_replaces_a_party_member_who_has_left_and_does_not_double_them(depot):
    await paste(depot, "When round 2 begins: Vega leaves")
    await depot.run("/next")
    assert "Vega left the field" in await depot.run("@ann /play")
    await depot.refuses("/status unit:Vega", "has left")
    file = depot.file(await depot.run("/export"), "encounter.json")
    await depot.press("gm", await depot.say("/import", file=("fight.json", file)), "Start")
    await run(depot, "Scene: Next\n\nParty")
    assert await names(depot) == ["Vega"]


async def test_the_party_has_whoever_joins_it_later(depot):
    await paste(depot, "When the party is down: say All is lost")
    await depot.run("@bob /add unshielded name:Kit hp:5")
    assert "All is lost" not in await depot.run("/hit target:Vega damage:999")
    assert "All is lost" in await depot.run("/hit target:Kit damage:999")


async def test_a_paste_in_mid_fight_takes_a_clock_and_tells_the_gm_what_is_to_come(depot):
    await depot.run("/next", "/next")
    await depot.refuses(paste(depot, "Imp\nHP 1; Arrives: round 2"), "Round 2 is over")
    added = await paste(depot, "Imp\nHP 1\n\nBat\nHP 1; Arrives: Bomb is full\n\nClock: Bomb 3\nGoal: Defuse it")
    assert ("Yet to arrive: Bat" in added, "Bat" in added.public) == (True, False), added
    assert "Goal: Defuse it\nClock: Scan ○○ 0/2 · Bomb ○○○ 0/3" in await live(depot)


async def test_a_request_does_not_show_what_a_line_would_do(depot):
    await paste(depot, "When Vega is down: say Checkmate")
    request = await depot.run("/encounter settings trust:gm", "@ann /remove unit:Vega")
    assert "Checkmate" not in request
    assert "Checkmate" in await depot.press("gm", request, "Approve")


async def test_a_console_closes_when_its_own_press_takes_its_last_unit_away(depot, loaded_dice):
    loaded_dice()
    await paste(depot, "When Warden is below 100%: Vega leaves")
    console = await Console.typed(depot, "ann")
    await depot.run("/encounter settings auto-roll:all", "/edit unit unit:Warden dodge:3")
    assert "Vega leaves" in (await console.press("Fire")).public
    assert console.text.startswith("You have left the field")

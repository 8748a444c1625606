import re

import pytest


@pytest.fixture(autouse=True)
async def two_units(server):
    await server.run("/add video-game name:Tom dr:600", "/add depleting name:Kite dr:100 facings:2 power:200")


async def points(server, name):
    return (await server.unit(name)).shield.points


async def test_undo_takes_back_whole_commands_and_redo_returns_them(server):
    states = [(await server.stored()).encounter]
    for line in ("/hit target:Tom damage:9d", "/next rounds:4", "/remove unit:Kite", "/encounter end"):
        await server.run(line)
        states.append((await server.stored()).encounter)
    assert "Step 6: The encounter is over" in await server.run("/undo")
    assert (await server.stored()).encounter == states[3]
    await server.run("/undo steps:3")
    assert (await server.stored()).encounter == states[0]
    await server.refuses("/undo steps:3", "There are: 2")
    await server.run("/redo steps:4")
    assert (await server.stored()).encounter == states[4]


async def test_a_new_command_ends_redo_and_never_reuses_a_number(server):
    assert "step 4" in await server.run("/hit target:Tom damage:1", "/undo", "/hit target:Tom damage:2")
    await server.refuses("/redo", "nothing to redo")


async def test_undoing_cannot_fish_for_dice_and_the_log_keeps_the_roll(server):
    dice = re.search(r"\[[\d ]+\]", repr(await server.run("@ann /hit target:Tom damage:20d")))[0]
    await server.run("@ann /undo")
    await server.restart()
    assert dice in await server.run("@ann /hit target:Tom damage:20d")
    assert repr(await server.run("/log")).count(dice) == 2
    assert dice not in await server.run("@ann /hit target:Tom damage:20d")


async def test_the_undo_button_works_once_for_its_author_and_the_card_says_so(server):
    older, hit = await server.run("@ann /hit target:Tom damage:1"), await server.run("@ann /hit target:Tom damage:2")
    at_first = repr(hit)
    await server.refuses(server.press("ann", older, "Undo"), "no longer the newest")
    await server.refuses(server.press("bob", hit, "Undo"), "only your own")
    undone = await server.press("ann", hit, "Undo")
    assert await points(server, "Tom") == 599
    assert server.now_reads(hit).startswith("Undone: Tom: shield down")
    await server.refuses(server.press("bob", undone, "Redo"), "only what you undid")
    await server.press("ann", undone, "Redo")
    assert server.now_reads(hit) == at_first


async def test_an_amendment_shows_the_differences_then_replays_with_the_same_dice(server):
    await server.run("/hit target:Tom damage:80", "/hit target:Tom damage:30d")
    rolled = 520 - await points(server, "Tom")
    asked = await server.run("/amend step:3 target:Kite facing:rear")
    assert "Kite: rear 400 → 370/400" in asked
    assert await points(server, "Kite") == {"front": 400, "rear": 400}
    assert "Step 3 amended: target and facing changed" in await server.press("gm", asked, "Confirm")
    assert (await points(server, "Tom"), await points(server, "Kite")) == (600 - rolled, {"front": 400, "rear": 370})
    await server.run("/undo")
    assert await points(server, "Tom") == 520 - rolled


async def test_an_amended_step_is_struck_out_until_the_amendment_is_undone(server):
    hit = await server.run("/hit target:Tom damage:300")
    await server.press("gm", await server.run("/amend step:3 void:true"), "Confirm")
    assert server.now_reads(hit).startswith("Corrected in step 4: Tom: shield down to 50%")
    assert "50% (corrected in step 4)" in await server.run("/log")
    assert b"(corrected in step 4)" in server.file(await server.run("/log file:true"), "battle-report.md")
    await server.run("/undo")
    assert server.now_reads(hit).startswith("Tom: shield down")
    assert "corrected" not in await server.run("/log")


async def test_an_amended_attack_can_still_be_answered_from_its_card(server):
    await server.run("/weapon add unit:Kite name:Gun damage:5 skill:12")
    attack = await server.run("/attack target:Tom by:Kite rolled:11")
    await server.press("gm", await server.run("/amend step:4 damage:50"), "Confirm")
    assert "Take hits" in server.now_reads(attack)
    assert "550/600" in await server.press("gm", attack, "Take hits")


async def test_an_amendment_says_which_hits_are_left_to_answer(server):
    await server.run("/weapon add unit:Kite name:Gun damage:5 skill:12")
    await server.run("/attack target:Tom by:Kite rolled:11")
    asked = await server.run("/amend step:4 target:Kite facing:rear")
    assert "Tom: no hit to answer" in asked
    assert "Kite: 1 hit to answer" in asked


async def test_an_amendment_that_moves_the_turn_says_so(server):
    assert "Round 1" in await server.run("/next", "/amend step:3 void:true")


async def test_amendments_build_on_each_other(server):
    await server.run("/hit target:Tom damage:1", "/hit target:Tom damage:10", "/hit target:Tom damage:100")
    for line, left in [("step:4 void:true", 499), ("step:3 damage:2", 498), ("step:5 damage:200", 398)]:
        await server.press("gm", await server.run(f"/amend {line}"), "Confirm")
        assert await points(server, "Tom") == left


async def test_an_amendment_that_cannot_stand_is_refused(server):
    await server.run("/hit target:Kite damage:90 facing:front", "/recharge unit:Kite divert:40")
    await server.refuses("/amend step:3 void:true", "would make step 4 illegal: That is already at full strength")
    await server.refuses("/amend step:4 damage:9", "no damage to correct")
    await server.refuses("/amend step:3", "Give either")
    await server.refuses("/amend step:9 void:true", "not one of this encounter's last 50")
    asked = await server.run("/amend step:3 damage:99")
    await server.run("/next")
    await server.refuses(server.press("gm", asked, "Confirm"), "Run the command again")
    assert "Cancelled" in await server.press("gm", await server.say("/amend step:3 damage:99"), "Cancel")


async def test_only_the_last_fifty_steps_can_be_amended(server):
    await server.run(*["/hit target:Tom damage:1"] * 51)
    await server.refuses("/amend step:3 void:true", "last 50")
    assert "549 → 550/600" in await server.run("/amend step:4 void:true")


async def test_the_log_is_paged_and_can_follow_one_unit(server):
    await server.run(*["/hit target:Tom damage:1"] * 10, "/hit target:Kite damage:77 facing:rear")

    def steps(page):
        return [int(step) for step in re.findall(r"(?m)^(\d+) ", repr(page))]

    newest = await server.run("/log")
    assert steps(newest) == list(range(6, 14))
    assert steps(await server.press("ann", newest, "Older")) == list(range(1, 6))
    assert steps(await server.run("/remove unit:Kite", "/log unit:Kite")) == [2, 13, 14]


async def test_the_battle_report_is_markdown_with_a_chart(server):
    await server.run(
        "/edit unit unit:Tom name:<b>*$x$*", "/hit target:<b> damage:300", "/next", "/hit target:<b> damage:6"
    )
    report = await server.run("/undo", "/log file:true")
    text = server.file(report, "battle-report.md").decode()
    assert "## Round 2" in text
    assert r"- **Step 4.** \<b\>\*$x$\*: shield down to 50%" in text
    assert "(undone)" in text
    assert "<b>*$x$* ends at 50%" in report.raw
    assert server.file(report, "shields.png").startswith(b"\x89PNG")


@pytest.mark.parametrize("oldest", ["/hit target:Tom damage:1", "/add unshielded name:Spy visibility:unseen"])
async def test_redo_brings_back_all_that_its_card_undid(server, oldest):
    await server.run(oldest, "/hit target:Tom damage:10", "/hit target:Tom damage:100")
    before = (await server.stored()).encounter
    undone = await server.run("/undo steps:3")
    await server.press("gm", undone, "Redo")
    assert (await server.stored()).encounter == before
    await server.refuses(server.press("gm", undone, "Redo"), "nothing to redo")


async def test_the_report_names_people_and_tells_namesakes_apart(server):
    await server.run("@ann /hit target:Tom damage:300", "/remove unit:Tom", "/add video-game name:Tom dr:10")
    report = await server.run("/crew unit:Tom user:bob", "/add video-game name:船 dr:5", "/log file:true")
    text = server.file(report, "battle-report.md").decode()
    assert "shield down to 50% · ann" in text
    assert "bob joins the crew" in text
    assert "<@" not in text
    assert all(words in report for words in ("Tom ends at 50%", "Tom 2 ends at 100%", "Unit 1 on the chart is 船"))

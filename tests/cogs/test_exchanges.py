"""A step with several exchanges."""

import pytest


@pytest.fixture
async def squad(server):
    await server.run("/add unshielded name:Orc", "/weapon add name:Gun damage:9 pi skill:99")
    await server.run("@ann /add video-game name:Tom dr:60", "@bob /add unshielded name:Sue hp:10")
    return server


def labels(server, answer):
    return [button.label for button in server.buttons(answer.messages[-1])]


async def test_two_hits_on_two_units_both_show(squad):
    hit = await squad.run("/hit target:Tom, Sue damage:9 pi by:Orc")
    assert hit.public.splitlines()[0] == "Tom: shield down to 85%; Sue: 9 injury"
    for working in ("stops it all; costs 9", "Shield 60 → 51/60", "Injury 9", "HP 10 → 1/10", "Major wound"):
        assert working in hit
    assert hit.public.index("51/60") < hit.public.rindex("Sue: 9 injury") < hit.public.index("1/10")


async def test_both_show_in_the_log_the_report_and_an_undo(squad):
    await squad.run("/hit target:Tom, Sue damage:9 pi by:Orc")
    for line in ("/log", "/log unit:Tom", "/log unit:Sue"):
        assert (await squad.run(line)).public.count("Orc hits with 9 pi") == 2
    report = squad.file(await squad.run("/log file:true"), "battle-report.md").decode()
    assert "51/60" in report
    assert "1/10" in report
    assert "Tom: shield down to 85%; Sue: 9 injury" in await squad.run("/undo")


async def test_each_exchange_is_projected_by_itself(squad):
    await squad.run("/edit unit unit:Tom visibility:masked", "/add unshielded name:Spy hp:77 visibility:unseen")
    public = (await squad.run("/hit target:Tom, Spy, Sue damage:9 pi by:Orc")).public
    assert public.splitlines()[0] == "Tom is hit: screen holding; Sue: 9 injury"
    assert [secret for secret in ("/60", "Spy", "/77", "more") if secret in public] == []


async def test_each_roll_to_hit_stays_with_its_own_hits(squad, loaded_dice):
    loaded_dice(1, 1, 1, 1, 1, 1)
    lines = (await squad.run("/attack target:Tom, Sue by:Orc")).public.splitlines()
    told = [line for line in lines[1:] if line.startswith(("Tom:", "Sue:", "Orc scores"))]
    assert told == ["Tom: shield down to 85%", "Orc scores 1 hit on Tom", "Sue: 9 injury", "Orc scores 1 hit on Sue"]


async def test_every_waiting_attack_is_called_on_and_each_crew_answers_its_own(squad, loaded_dice):
    loaded_dice(*[3] * 6)
    attack = await squad.run("/attack target:Tom, Sue by:Orc")
    assert attack.pinged == {"ann", "bob"}
    assert labels(squad, attack) == ["Dodge all", "Answer attacks", "Always dodge", "Play", "Undo"]
    await squad.refuses(squad.press("cat", attack, "Dodge all"), "Only Tom's crew")
    assert "Sue: 9 injury" in await squad.press("bob", await squad.press("bob", attack, "Answer attacks"), "Take hits")
    assert "Then Sue: 9 injury (step 6)" in squad.now_reads(attack)
    assert "Tom: shield down" in await squad.press("ann", attack, "Take hits")
    assert labels(squad, attack) == ["Play", "Undo", "Status"]


async def test_one_button_shifts_power_for_whoever_presses_it(server):
    await server.run("/add unshielded name:Orc")
    await server.run("@ann /add depleting name:Ajax dr:100 facings:2", "@bob /add depleting name:Bold dr:100 facings:2")
    hit = await server.run("/hit target:Ajax, Bold damage:90 facing:front by:Orc")
    assert labels(server, hit).count("Shift power") == 1
    assert "Ajax: shift power" in await server.press("ann", hit, "Shift power")
    assert "Bold: shift power" in await server.press("bob", hit, "Shift power")


async def test_more_than_two_get_a_line_each_and_working_has_the_rest(squad):
    await squad.run("/add unshielded name:Grunt hp:30 count:5")
    hit = await squad.run("/hit target:Tom, Sue, Grunt* damage:9 pi by:Orc")
    assert hit.public.splitlines()[:2] == [
        "Tom: shield down to 85%; Sue: 9 injury; … and 5 more",
        "Orc → Tom: 9 damage, shield down to 85%",
    ]
    assert hit.public.count("HP 30 → 21/30") == 5
    assert "Major wound" in hit
    working = await squad.press("cat", hit, "Working")
    assert working.private
    assert repr(working).count("Injury 9") == 6


async def test_a_hit_on_every_unit_of_a_full_fight_is_still_one_card(squad):
    await squad.run(f"/add depleting name:{'W' * 55} dr:9 hp:9 count:197")
    assert len((await squad.run("/hit target:* damage:40d")).messages) == 1


async def test_an_amendment_keeps_each_roll_under_its_own_outcome(squad, loaded_dice):
    loaded_dice(1, 1, 1, 1, 1, 2)
    await squad.run("/attack target:Tom, Sue by:Orc")
    told = repr(await squad.run("/amend step:5 damage:5 pi"))
    places = [told.index("= 3"), told.rindex("55/60"), told.rindex("Sue: 5 injury"), told.index("= 4")]
    assert places == sorted(places)


async def test_an_outcome_that_repeats_is_counted(squad, loaded_dice):
    loaded_dice(*[3] * 12)
    await squad.run("/add unshielded name:Imp count:2", "/weapon add unit:Imp* name:Gun damage:9 pi skill:12")
    await squad.run("/edit unit unit:Tom dodge:12 auto-roll:true")
    assert (await squad.run("/attack target:Tom by:Imp*")).public.splitlines()[0] == "Tom dodges the hit (×2)"


async def test_a_volley_on_several_does_not_say_that_all_were_hit_or_take_a_target_for_an_attacker(squad, loaded_dice):
    loaded_dice(1, 1, 1, *[6] * 6)
    await squad.run("/add unshielded name:Imp", "/edit unit unit:Orc visibility:unseen")
    lines = (await squad.run("/attack target:Tom, Sue, Imp by:Orc")).public.splitlines()
    assert (lines[0], lines[2]) == ("1 of 3 attacks lands", "An attack → Sue: misses")

import json

import pytest

from tests.uploads import saved, sheet, ship


@pytest.fixture
async def worn(server):
    await server.run(
        "/add video-game name:Raider dr:20",
        "@ann /add video-game name:Ann dr:60 hp:10 overflow:true",
        "@ann /weapon add name:Pistol damage:2d skill:12",
        "/hit target:Ann damage:64",
    )


async def names(server, where=None):
    return [unit.name for unit in (await server.stored(where)).encounter.units]


@pytest.mark.parametrize(
    ("options", "kept", "figures"),
    [
        ("", ["Ann"], "shield 60/60 · HP 6/10"),
        ("keep:all refresh:all", ["Raider", "Ann"], "shield 60/60 · HP 10/10"),
        ("refresh:none", ["Ann"], "shield 0/60 · HP 6/10"),
        ("keep:none", [], "begins"),
    ],
)
async def test_a_new_fight_asks_first_and_carries_units_over(server, worn, options, kept, figures):
    asked = await server.run(f"/encounter start title:Next {options}")
    assert (await server.stored()).encounter.header.number == 1
    assert figures in await server.press("gm", asked, "Start")
    assert await names(server) == kept


async def test_a_fight_with_no_title_still_says_that_it_begins(server, worn):
    asked = await server.run("/encounter end", "/encounter start")
    assert "A new encounter begins" in await server.press("gm", asked, "Start")


async def test_units_come_only_from_a_channel_whose_gm_the_caller_is(server, worn):
    thread = await server.thread()
    source = {"from": server.channel}
    await server.refuses("@bob /encounter start", "in which you are a GM", where=thread, **source)
    await server.say("/encounter start", thread, **source)
    assert "60/60" in await server.run("@ann /shields state:down", where=thread)


async def test_history_keeps_each_fights_log(server, worn):
    await server.run("/encounter settings title:First blood", "/encounter end", "/encounter start keep:none")
    history = await server.run("@bob /encounter history")
    assert "1 First blood" in history
    assert "Ann: shield down, 4 injury" in await server.press("bob", history, "Log 1")
    assert "Raider joins" in await server.run("/log fight:1 unit:raider")


async def test_the_roster_keeps_whole_units_for_the_server(server, worn):
    await server.run("@ann /roster save")
    thread = await server.thread()
    joined = await server.run("@bob /add saved name:ann", where=thread)
    assert all(words in joined for words in ("60/60", "10/10", "Pistol 2d"))
    assert "Ann shield 60/60" in await server.run("@cat /roster list")
    await server.refuses("@bob /roster save", "someone else's", where=thread)
    await server.refuses("@cat /roster delete name:Ann", "someone else's")
    await server.press("gm", await server.run("/roster delete name:Ann"), "Confirm")
    assert "0 units" in await server.run("/roster list")


async def test_an_export_is_private_holds_no_dice_secret_and_restores_elsewhere(server, worn):
    attack = await server.run("@ann /attack target:Raider rolled:10")
    exported = await server.run("/export")
    data, thread = server.file(exported, "encounter.json"), await server.thread()
    assert exported.private
    assert json.loads(data).keys() == {"format", "version", "people", "encounter"}
    assert (await server.stored()).secret.hex() not in data.decode()

    await server.refuses("@ann /import", "Only a GM", file=("fight.json", data))
    await server.say("/import", thread, file=("fight.json", data))
    assert repr(await server.run("/status", where=thread)) == repr(await server.run("/status"))
    assert "Take hits" in attack
    waiting = await server.press("gm", await server.live_card(thread), "Answer attacks")
    assert "Ann hits with Pistol" in await server.press("gm", waiting, "Take hits")


async def test_an_import_says_what_it_read_and_is_one_step(server, worn):
    character = await server.say("@bob /import dr:30", file=("zoe.gcs", saved(sheet())))
    assert all(words in character for words in ("HP 11/11", "Inferred\nthe kind", "Left out\nCarbine (Stun)"))
    await server.say("/import", file=("fleet.json", saved({"name": "Blue", "ships": [ship(), ship()]})))
    assert await names(server) == ["Raider", "Ann", "Zoë Marsh", "Ajax", "Ajax 2"]
    await server.run("/undo")
    assert await names(server) == ["Raider", "Ann", "Zoë Marsh"]


async def test_a_fleet_that_would_pass_the_limit_imports_nothing(server, worn):
    await server.refuses("/import", "200 units", file=("fleet.json", saved({"ships": [ship()] * 199})))


async def test_too_large_a_file_is_refused_before_it_is_downloaded(server, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    await server.refuses("/import", "8 MiB", file=("big.gcs", b" " * (8 * 2**20 + 1)))


async def test_a_crewmate_updates_a_roster_entry_without_taking_it_over(server, worn):
    assert "replaces" not in await server.run("/crew unit:Ann user:bob", "@ann /roster save")
    assert "replaces the earlier entry" in await server.run("@bob /roster save unit:Ann")
    await server.refuses("@bob /roster delete name:Ann", "someone else's")
    assert "deleted" in await server.press("ann", await server.run("@ann /roster delete name:Ann"), "Confirm")


async def test_undoing_a_new_fight_does_not_say_that_a_unit_both_stays_and_leaves(server):
    undone = await server.run("/add unshielded name:Tom", "/encounter end", "/add unshielded name:Tom", "/undo")
    assert "Now\nTom" in undone
    assert "leaves" not in undone


async def test_the_roster_asks_before_it_loses_anything(server, worn):
    await server.run("@ann /roster save")
    asked = await server.run("/roster delete name:a")
    assert "Delete the roster's Ann?" in asked
    assert f"belongs to {server.people['ann'].mention}" in asked.raw
    await server.press("gm", asked, "Cancel")

    asked = await server.run("/remove unit:Ann", "/add unshielded name:ann", "/roster save unit:ann")
    assert "Replace the roster's Ann?" in asked
    assert "60/60" in await server.run("/roster list")
    await server.restart()
    assert "replaces the earlier entry" in await server.press("gm", asked, "Confirm")
    assert "60/60" not in await server.run("/roster list")


async def test_it_asks_a_crewmate_who_would_change_an_entry_and_an_owner_with_another_games_unit(server, worn):
    await server.run("@ann /crew user:bob", "@ann /roster save", "@bob /edit unit unit:Ann hp:1")
    assert "Replace the roster's Ann?" in await server.run("@bob /roster save")
    await server.run("/remove unit:Ann", "@ann /add full-thrust name:Ann hull:9")
    assert "Replace the roster's Ann?" in await server.run("@ann /roster save")
    assert "HP 10/10" in await server.run("/roster list")


async def test_an_old_question_cannot_delete_the_entry_that_took_its_place(server, worn):
    stale = await server.run("@ann /roster save", "/roster delete name:Ann")
    await server.press("ann", await server.run("@ann /roster delete name:Ann"), "Confirm")
    await server.run("/roster save unit:Raider")
    await server.refuses(server.press("gm", stale, "Confirm"), "has changed since")


async def test_a_refusal_names_only_an_option_that_the_command_has(server, worn):
    await server.run("/add unshielded name:Orc")
    await server.refuses("/roster save", "with unit: Raider, Orc")
    await server.refuses("/attack target:Ann", "with by: Raider, Orc")


async def test_the_question_lists_who_stays_and_who_goes(server, worn):
    asked = await server.run("@ann /attack target:Raider rolled:10", "/encounter start order:turns")
    assert "Carried over: Ann\nLeft behind: Raider\n1 unanswered attack will lapse" in asked
    assert "Turn order" in await server.press("gm", asked, "Start")
    assert "Free order" in await server.run("/encounter end", "/encounter start")


async def test_ending_a_fight_says_which_attacks_lapse(server, worn):
    ended = await server.run("@ann /attack target:Raider rolled:10", "/encounter end")
    assert "Raider has 1 hit from Ann to answer\nThose lapse" in ended


@pytest.mark.parametrize(
    "between",
    [
        ["@bob /add unshielded name:Bob"],
        ["@bob /add unshielded name:Bob", "@bob /hit target:Bob damage:1", "/next"],
        ["/add unshielded name:Orc", "/next", "/encounter end", "@bob /add unshielded name:Bob"],
        ["/encounter example scenario:depleting", "@bob /add unshielded name:Bob"],
    ],
)
async def test_the_party_and_its_damage_survive_an_add_between_fights(server, worn, between):
    asked = await server.run("/encounter end", *between, "/encounter start")
    assert "Carried over: Bob\nBrought back from an earlier fight: Ann" in asked
    assert "Ann shield 60/60 · HP 6/10" in await server.press("gm", asked, "Start")
    assert await names(server) == ["Bob", "Ann"]
    await server.run("/encounter end", "/encounter start")
    assert await names(server) == ["Bob", "Ann"], "they come back once"


async def test_a_namesake_does_not_displace_it_and_the_gm_may_do_without_it(server, worn):
    asked = await server.run("/encounter end", "@ann /add unshielded name:Ann", "/encounter start")
    assert "earlier fight: Ann 2" in asked
    await server.press("gm", asked, "Start without those brought back")
    assert await names(server) == ["Ann"]


async def test_a_player_made_co_gm_keeps_their_unit_but_not_their_enemies(server, worn):
    await server.run("/encounter gm user:ann", "@ann /add unshielded name:Orc")
    for old, new in [("Ann", "Anna"), ("Anna", "Annie")]:
        await server.press(
            "ann", await server.run(f"/edit unit unit:{old} name:{new}", "@ann /encounter start"), "Start"
        )
        assert await names(server) == [new]


async def test_with_two_gms_no_unit_goes_unasked(server, worn):
    await server.run("/encounter gm user:bob", "@bob /add unshielded name:Bob", "/encounter end")
    assert "Left behind: Raider, Bob" in await server.run("/encounter start")


async def test_an_imported_fight_does_not_cost_the_party_the_units_that_it_lacks(server, worn):
    data = server.file(await server.run("/export"), "encounter.json")
    await server.run("@bob /add unshielded name:Bob", "/encounter end")
    await server.press("gm", await server.say("/import", file=("fight.json", data)), "Start")
    assert "Carried over: Ann\nBrought back from an earlier fight: Bob\n" in await server.run("/encounter start")


async def test_an_import_between_fights_names_whom_it_replaces(server, worn):
    data = server.file(await server.run("/export"), "encounter.json")
    await server.run("/hit target:Ann damage:3", "@bob /add unshielded name:Bob", "/encounter end")
    asked = await server.say("/import", file=("fight.json", data))
    assert "Replaced by the file's: Raider, Ann\nLeft behind: Bob" in asked
    assert (await server.unit("Ann")).current_hp == 3


@pytest.mark.parametrize(
    ("between", "options", "listed"),
    [
        ([], "", "Carried over: Ann\nLeft behind: Raider"),
        ([], "keep:none", "Left behind: Raider, Ann"),
        (["/add unshielded name:Minion"], "keep:all", "over: Minion\nBrought back from an earlier fight: Raider, Ann"),
        (["/add unshielded name:Minion"], "", "earlier fight: Ann\nLeft behind: Minion, Raider"),
        (["/add unshielded name:Minion", "/next"], "keep:all", "earlier fight: Ann\nLeft behind: Raider"),
        (
            ["@bob /add unshielded name:Bob", "/next", "/encounter end", "/add unshielded name:Orc"],
            "",
            "earlier fight: Bob\nLeft behind: Orc, Raider, Ann",
        ),
    ],
)
async def test_a_new_fight_names_every_unit_that_it_drops(server, worn, between, options, listed):
    assert listed in await server.run("/encounter end", *between, f"/encounter start {options}")


async def test_a_group_stays_with_its_carrier_whoever_runs_it(server):
    await server.run("/add full-thrust name:Ajax hull:9 systems:hangar owner:ann", "/launch")
    asked = await server.run("/crew unit:Ajax fighters 1 user:ann remove:true", "/encounter start")
    await server.press("gm", asked, "Start")
    assert (await server.unit("Ajax")).systems[0].fighters == 6


async def test_a_players_saved_unit_stays_theirs_when_a_gm_brings_it_back(server, worn):
    await server.run("@ann /roster save", "/roster save unit:Raider")
    other = server.guild.create_text_channel("other")
    for name, who, crew in [("Ann", "gm", "ann"), ("Raider", "gm", "gm"), ("Ann", "bob", "bob")]:
        joined = await server.run(f"@{who} /add saved name:{name}", where=other)
        assert f"Crew: {server.people[crew].mention}" in joined.raw
    await server.run("/encounter gm user:cat", where=other)
    assert f"Crew: {server.people['cat'].mention}" in (await server.run("@cat /add saved name:Raider", where=other)).raw


async def test_the_roster_asks_its_owner_before_another_unit_of_that_name_replaces_an_entry(server, worn):
    await server.run("@ann /roster save", "@ann /edit unit unit:Ann hp:12")
    await server.press("gm", await server.run("/encounter start"), "Start")
    assert "replaces the earlier entry" in await server.run("@ann /roster save")
    await server.run("/remove unit:Ann", "@ann /add unshielded name:Ann")
    assert "Replace the roster's Ann?" in await server.run("@ann /roster save")


async def test_between_fights_the_advice_is_to_start_the_next(server, worn):
    await server.run("/encounter end")
    for line in ("@ann /hit target:Raider damage:1", "@ann /play", "/next"):
        await server.refuses(line, "/encounter start begins the next")


async def test_two_people_who_import_from_one_fleet_are_allies_only_if_they_say_so(server, worn):
    fleet = ("fleet.json", saved({"name": "Blue", "ships": [ship()]}))
    sides = []
    for line in ("@ann /import", "@bob /import", "@bob /import", "@cat /import side:blue", "@cat /import side:none"):
        answer = await server.say(line, file=fleet)
        sides.append((await server.stored()).encounter.units[-1].side)
        assert f"Side: {sides[-1] or 'none'}" in answer
    assert sides == ["Blue", "Blue 2", "Blue 2", "blue", None]


async def test_a_fighter_group_is_named_if_it_goes_or_its_own_pilot_loses_it(server):
    await server.run("/add full-thrust name:Ark hull:20 systems:hangar", "/launch", "/encounter end")
    assert "Left behind: Ark, Ark fighters" in await server.run("/encounter start keep:none")
    asked = await server.run("/undo", "/crew unit:Ark f user:bob", "/encounter end", "/encounter start keep:all")
    assert "Left behind: Ark fighters" in asked


async def test_a_saved_unit_stays_with_a_co_gm_who_ran_it_as_a_player(server):
    await server.run("/encounter start", "@ann /add unshielded name:Tom", "@ann /roster save", "/encounter gm user:ann")
    await server.press("gm", await server.run("/encounter start keep:none"), "Start")
    await server.run("/add saved name:Tom")
    stored = await server.stored()
    assert [stored.people[person] for person in stored.encounter.units[0].crew] == [server.people["ann"].id]


async def test_an_examples_units_are_not_called_carried_over(server, worn):
    asked = await server.run("/encounter example scenario:squad")
    assert ("Brought in: Vega" in asked, "Carried over" in asked) == (True, False)

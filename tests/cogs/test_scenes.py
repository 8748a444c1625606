"""/scene: writing, keeping and running scenes, and what players can learn of them."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.rules.values import limits
from bot.scenes.ready_fights import EXAMPLES
from bot.store import people, scenes, upkeep
from bot.store.scenes import Author
from tests.forms import choose, entries, paste, submit, text_in, upload
from tests.server import text_of

DEPOT = """\
Scene: The depot
Order: sides; Scale: 1; Auto-roll: gm
Briefing: The doors are open.

Party
Side: Boarders; At: 0,0

Warden
Side: Guards; At: 20,3; Visibility: masked
HP 18; HT 12; DR 10

Drone x2
Side: Guards; At: 25,0
HP 8
"""
SNIPER = "\nDrone x3\nSide: Snipers; At: 90,90; Visibility: unseen\nHP 77\n"


async def write(server, text, who="gm"):
    form = await server.press(who, await server.run(f"@{who} /scene"), "New")
    return await submit(server, who, form, text)


async def run(server, name="The depot", where=None):
    asked = await server.press("gm", await server.run(f"/scene name:{name}", where=where), "Run")
    return await server.press("gm", asked, "Start") if asked.private else asked


async def units(server, where=None):
    return {unit.name: unit for unit in (await server.stored(where)).encounter.units}


@pytest.fixture
async def party(server):
    await server.run(
        "/add unshielded name:Orc hp:10",
        "@ann /add video-game name:Vega dr:20 hp:12",
        "@bob /add unshielded name:Lin hp:12",
    )


async def test_one_command_and_two_taps_run_a_scene_with_the_party_as_it_is_then(server, party):
    assert (await write(server, DEPOT)).private
    await server.run("/hit target:Vega damage:5", "/hit target:Lin damage:4")
    await server.restart()
    card = await server.run("/scene name:the d")
    assert [file.filename for file in card.messages[0].attachments] == ["map.png"]
    asked = await server.press("gm", card, "Run")
    assert "Left behind: Orc" in asked
    opened = await server.press("gm", asked, "Start")
    assert "The doors are open." in opened.public
    now, header = await units(server), (await server.stored()).encounter.header
    assert list(now) == ["Vega", "Lin", "Warden", "Drone 1", "Drone 2"]
    assert (now["Vega"].shield.points, now["Lin"].current_hp, now["Lin"].side) == (15, 8, "Boarders")
    assert [now[name].position.at for name in ("Vega", "Lin")] == [(0, 0), (2, 0)]
    assert (header.title, header.order, header.scale, header.auto_roll) == ("The depot", "sides", 1, "gm")
    await server.run("/undo")
    assert list(await units(server)) == ["Orc", "Vega", "Lin"]


async def test_a_hit_between_run_and_start_is_not_rolled_back(server, party):
    await write(server, DEPOT)
    asked = await server.press("gm", await server.run("/scene name:The depot"), "Run")
    await server.run("/hit target:Lin damage:4")
    await server.refuses(server.press("gm", asked, "Start"), "moved on")


async def test_a_scene_can_refresh_the_party_and_place_one_member(server, party):
    await server.run("/hit target:Lin damage:4")
    card = await write(server, "Scene: Camp\nRefresh: all\n\nParty: Lin\nAt: 5,5\n\nParty: Zed\nAt: 1,1")
    assert "no Zed" in card
    await run(server, "Camp")
    now = await units(server)
    assert (now["Lin"].current_hp, now["Lin"].position.at, now["Vega"].position) == (12, (5, 5), None)


async def test_the_party_waits_through_a_scene_that_is_played_without_it(server, party):
    await write(server, "Scene: Meanwhile\n\nSpy\nHP 9")
    await write(server, DEPOT)
    await server.run("/hit target:Lin damage:4")
    await run(server, "Meanwhile")
    assert list(await units(server)) == ["Spy"]
    await run(server)
    assert (await server.unit("Lin")).current_hp == 8


async def test_the_party_waits_through_several_scenes_in_which_players_take_other_seats(server, party):
    await write(server, "Scene: Meanwhile\n\nSpy\nHP 9; Seat: open")
    await write(server, "Scene: Later\n\nRat\nHP 9")
    await write(server, DEPOT)
    await server.run("/hit target:Lin damage:4", "/next")
    await run(server, "Meanwhile")
    await choose(server, "bob", await server.run("@bob /play"), "Spy")
    await server.run("/next")
    await run(server, "Later")
    await run(server)
    assert (await units(server)).keys() >= {"Vega", "Lin"}
    assert (await server.unit("Lin")).current_hp == 8


async def test_add_to_this_fight_brings_only_its_units_and_only_once(server, party):
    await write(server, DEPOT)
    card = await server.run("/scene name:The depot")
    (as_drawn,) = card.messages
    added = await server.press("gm", card, "Add to this fight")
    assert "its settings, its briefing, its Party" in added
    await server.refuses(server.press_again("gm", as_drawn, "Add to this fight"), "added units since")
    assert list(await units(server)) == ["Orc", "Vega", "Lin", "Warden", "Drone 1", "Drone 2"]
    assert (await server.stored()).encounter.header.order == "free"


async def test_a_fight_becomes_a_scene_that_runs_the_same_from_its_file(server, party):
    await write(server, DEPOT + SNIPER)
    await run(server)
    await server.run("/place unit:Lin at:3,4 heading:2", "/edit unit unit:Warden current-hp:9")
    before = (await server.stored()).encounter
    card = await server.press("gm", await server.run("/scene"), "From this fight")
    text = server.file(await server.press("gm", card, "Download"), "the-depot-2.txt").decode()
    assert "Briefing: The doors are open." in text
    await server.run("/place unit:Lin at:none", "/remove unit:Drone*")
    await upload(server, text.replace("depot 2", "copy"))
    await run(server, "The copy")
    after = (await server.stored()).encounter
    assert [unit.but(id=0) for unit in after.units] == [unit.but(id=0) for unit in before.units]


async def test_a_fight_that_is_under_way_is_written_at_full_strength(server, party):
    await server.run("/hit target:Orc damage:50")
    card = await server.press("gm", await server.run("/scene"), "From this fight")
    assert text_in(await server.press("gm", card, "Edit")).endswith("Party\n\nOrc\nHP 10")


async def test_a_scene_of_a_fight_names_the_units_whose_state_its_text_cannot_hold(server):
    await server.run("/encounter example scenario:bridge")
    whole = await server.press("gm", await server.run("/scene"), "From this fight")
    await server.run("/shields state:down unit:Marauder")
    partial = await server.press("gm", await server.run("/scene"), "From this fight")
    assert ("no key for" in whole, "some of Marauder's state" in partial) == (False, True)


@pytest.mark.parametrize("scenario", EXAMPLES)
async def test_a_ready_fight_is_written_whole_before_it_begins_and_after(server, scenario):
    await server.run(f"/encounter example scenario:{scenario}")
    for commands in ((), EXAMPLES[scenario].commands):
        for command in commands:
            await server.say(command)
        assert "no key for" not in await server.press("gm", await server.run("/scene"), "From this fight")


async def test_editing_a_ready_fight_keeps_a_copy(server):
    form = await server.press(
        "gm", await choose(server, "gm", await server.run("/scene"), "Boarding the depot"), "Edit"
    )
    await submit(server, "gm", form, text_in(form).replace("Grunt x6", "Grunt x2"))
    assert "8 units" in await server.run("/scene name:Boarding the depot")
    assert "12 units" in await server.run("/scene name:squad")


async def test_a_title_that_is_taken_is_asked_about_and_a_delete_is_too(server):
    await write(server, DEPOT)
    asked = await upload(server, DEPOT.replace("x2", "x5"))
    assert "3 units" in await server.run("/scene name:The depot")
    card = await server.press("gm", asked, "Replace it")
    assert "6 units" in card
    form = await server.press("gm", card, "Edit")
    card = await submit(server, "gm", form, DEPOT.replace("The depot", "The dock"))
    assert (await server.suggest("gm", "scene", "name", "The do")) == ["The dock"]
    (as_drawn,) = card.messages
    listed = await server.press("gm", await server.press("gm", card, "Delete"), "Delete")
    assert "The dock" not in entries(listed)
    await server.refuses(server.press_again("gm", as_drawn, "Run"), "deleted")


async def test_a_bad_edit_changes_nothing_and_keeps_the_text(server):
    card = await write(server, DEPOT)
    refused = await submit(server, "gm", await server.press("gm", card, "Edit"), DEPOT.replace("sides", "sideways"))
    assert "Line 2" in refused
    assert "sideways" in text_in(await server.press("gm", refused, "Edit the text"))
    assert text_in(await server.press("gm", await server.run("/scene name:The depot"), "Edit")) == DEPOT.strip()


async def test_a_form_that_was_open_while_the_scene_was_saved_asks_before_it_overwrites(server):
    card = await write(server, DEPOT)
    older = await server.press("gm", card, "Edit")
    await server.press("gm", await upload(server, DEPOT.replace("x2", "x5")), "Replace it")
    refused = await submit(server, "gm", older)
    assert "6 units" in await server.run("/scene name:The depot")
    assert "3 units" in await submit(server, "gm", await server.press("gm", refused, "Edit the text"))


async def test_a_double_tap_makes_one_scene_of_a_fight(server, party):
    (listed,) = (await server.run("/scene")).messages
    for _ in range(2):
        await server.press_again("gm", listed, "From this fight")
    assert rows(server, "scenes") == 1


async def test_a_long_scene_is_edited_in_several_boxes(server):
    text = "Scene: Long\n\n" + "\n\n".join(f"Guard {number}\nHP 10\nNotes: {'dull ' * 50}." for number in range(50))
    form = await server.press("gm", await upload(server, text), "Edit")
    assert "50 units" in await submit(server, "gm", form)
    assert (
        server.file(await server.press("gm", await server.run("/scene name:Long"), "Download"), "long.txt").decode()
        == text + "\n"
    )


async def test_a_scene_whose_roster_entry_has_gone_can_still_be_edited(server, party):
    await server.run("/roster save unit:Orc")
    await write(server, "Scene: Orcs\n\nOrc x3\nFrom: Orc")
    await server.press("gm", await server.run("/roster delete name:Orc"), "Confirm")
    card = await server.run("/scene name:Orcs")
    assert "Line 4" in card
    assert [button.label for button in server.buttons(card.messages[0])] == ["Edit", "Download", "Delete"]


async def test_there_is_a_limit_on_how_many_are_kept(server, monkeypatch):
    monkeypatch.setattr(limits, "SCENES", limits.SCENES._replace(most=2))
    await upload(server, "Scene: A")
    await upload(server, "Scene: B")
    await server.refuses(upload(server, "Scene: C"), "limit of 2")
    await server.refuses(server.press("gm", await server.run("/scene"), "New"), "limit of 2")
    assert not (await upload(server, "Scene: C", "ann")).refused


# Secrets


def channel_as_players_see_it(server):
    return [
        (text_of(message), message.edited_at) for message in server.channel.history() if not message.flags.ephemeral
    ]


async def test_no_player_can_learn_anything_of_a_scene_before_it_runs(server, party):
    async def asked():
        lines = ("/scene", "/scene name:The depot", "/status", "/log", "/roster list")
        answers = [(await server.say(f"@ann {line}")).raw for line in lines]
        return answers, await server.suggest("ann", "scene", "name")

    before = await asked()
    stored, seen = await server.stored(), channel_as_players_see_it(server)
    card = await write(server, DEPOT)
    await upload(server, DEPOT.replace("HP 8", "HP ?"))
    await server.press("gm", await server.run("/scene"), "From this fight")
    await server.press("gm", await server.run("/scene name:The depot"), "Run")
    assert (await server.stored(), channel_as_players_see_it(server)) == (stored, seen)
    assert await asked() == before
    for button in server.buttons(card.messages[0]):
        assert "deleted" in await server.replay("ann", (await server.run("@ann /scene")).messages[0], button)


async def test_scenes_of_one_title_belong_each_to_its_author_and_its_server(server):
    authors = {Author(1, 10): "first", Author(1, 20): "another person's", Author(2, 10): "another server's"}

    def kept_and_read_back(db):
        ids = [scenes.add(db, author, "The depot", text) for author, text in authors.items()]
        return [[scene.text for key in ids if (scene := scenes.get(db, author, key))] for author in authors]

    assert await server.bot.store.write(kept_and_read_back) == [[text] for text in authors.values()]


async def test_a_players_scene_card_does_not_count_hidden_steps(server, party):
    async def button_ids():
        card = await server.run("@ann /scene name:squad")
        return [button.custom_id for button in server.buttons(card.messages[0])]

    before = await button_ids()
    await paste(server, "Ghost\nHP 9; Visibility: unseen")
    assert await button_ids() == before


async def test_a_player_keeps_scenes_but_cannot_run_one_or_see_the_party_in_it(server, party):
    await server.run("/edit unit unit:Lin visibility:unseen")
    card = await write(server, DEPOT, "ann")
    assert "Lin" not in card
    await server.refuses(server.press("ann", card, "Run"), "Only a GM")
    from_the_fight = server.buttons((await server.run("/scene")).messages[0])[-1]
    await server.refuses(server.replay("ann", card.messages[0], from_the_fight), "Only a GM")


@pytest.mark.parametrize("how", ["run", "paste"])
async def test_unseen_units_in_a_text_change_nothing_that_the_channel_sees(server, how):
    shown = []
    for number, secret in enumerate(("", SNIPER)):
        server.channel = server.guild.create_text_channel(f"table-{number}")
        text = DEPOT.replace("\nWarden", f"{secret}\nWarden")
        if how == "run":
            card = await upload(server, text)
            await server.press("gm", await server.press("gm", card, "Replace it") if secret else card, "Run")
        else:
            await paste(server, text[re.search("At: 0,0\n", text).end() :])
        public = [message for message in server.channel.history() if not message.flags.ephemeral]
        shown.append(
            [
                (text_of(each), each.interaction_metadata, [server.room.file(f) for f in each.attachments])
                for each in public
            ]
        )
    assert "Drone 1" in str(shown[0])
    assert shown[0] == shown[1]


# Stored data


def rows(server, table):
    with closing(sqlite3.connect(server.settings.database)) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


async def test_forget_me_deletes_scenes_and_refused_texts(server):
    await upload(server, DEPOT, "ann")
    await upload(server, DEPOT.replace("HP 8", "HP ?"), "ann")
    await server.bot.store.write(people.forget_the_unseated)
    assert "3 units" in await server.run("@ann /scene name:The depot")
    await server.press("ann", await server.say("@ann /forget-me"), "Forget me")
    assert [rows(server, table) for table in ("scenes", "refused_texts", "people")] == [0, 0, 0]
    assert b"doors are open" not in b"".join(path.read_bytes() for path in server.settings.database.parent.glob("*.*"))


async def test_scenes_go_with_their_server_and_refused_texts_after_a_week(server):
    await upload(server, DEPOT)
    await upload(server, "Tom\nHP ?", "ann")
    server.env.backend.advance_clock(8 * 24 * 3600)
    await server.restart()
    assert [rows(server, table) for table in ("scenes", "refused_texts", "people")] == [1, 0, 1]
    assert await server.bot.store.read(upkeep.guilds) == {server.guild.id}
    await server.bot.store.write(lambda db: upkeep.delete_data(db, "guild", server.guild.id))
    assert [rows(server, table) for table in ("scenes", "people")] == [0, 0]

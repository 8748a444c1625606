import subprocess
import sys

import pytest

from bot.cards.rulings import explain, table_topics
from bot.rules.thrust.weapons import GUN_KINDS, Gun


@pytest.mark.parametrize(
    ("line", "answers"),
    [
        ("hit damage:120 burn kind:depleting dr:100", ["120 − Toughness 50 costs 70", "400 → 330/400"]),
        ("hit damage:2d+2 pi kind:video-game dr:60", ["Lowest roll, 4", "Average roll, 9", "60 → 46/60"]),
        ("hit damage:14(10) cr dr:60", ["Depleting", "Energy-levels", "Video-game", "Semi-ablative"]),
        ("hit damage:torpedo kind:advanced level:2 rolled:5", ["[5] → 3"]),
        ("hit damage:beam 2 kind:standard", ["mean 1.00, from 0 to 4"]),
        ("odds damage:2d+2 kind:video-game dr:60 hits:7", ["7.15 hits", "median 7", "90% by 8", "7 hits: 70.6%"]),
        ("odds damage:1d kind:video-game dr:4000", ["1,143.33 hits"]),
        ("odds damage:2d+2 dr:60", ["Depleting: never falls", "Semi-ablative: down in 67.15 hits"]),
        ("odds damage:1d kind:semi-ablative dr:60 per-round:2", ["never falls", "It recovers all"]),
        ("odds damage:torpedo hp:4", ["No screen mean 3.50", "Advanced level 2 mean 1.67", "threshold 50% · kill 50%"]),
        ("design dr:100 facings:6 mass:20 power:200", ["Mass 20 → 30", "4 MW a point", "48 turns to refill"]),
        ("design dr:100 levels:2", ["Pool 100", "×0.25"]),
        ("explain topic:Bleed", ["Overcharge", "450 → 449/400", "Our reading"]),
    ],
)
async def test_a_ruling_is_answered_even_in_a_dm(server, line, answers):
    answer = await server.in_a_dm(f"/ruling {line}")
    assert [expected for expected in answers if expected not in answer] == [], answer


async def test_a_ruling_on_a_live_unit_agrees_with_the_hit_and_stores_nothing(server):
    await server.run("/add semi-ablative name:Tom dr:60 hp:12 armor:30/15*", "/hit target:Tom damage:27")
    before = await server.stored()
    ruling = await server.run("@ann /ruling hit target:Tom damage:4d(10) cr rolled:6 6 1 2")
    odds = await server.run("@ann /ruling odds target:Tom damage:4d private:true")
    assert await server.stored() == before
    assert odds.private
    assert server.file(odds, "odds.png").startswith(b"\x89PNG")
    hit = await server.run("/hit target:Tom damage:4d(10) cr rolled:6 6 1 2")
    assert ruling.messages[0].embeds[0].description == hit.messages[0].embeds[0].description


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("/ruling odds damage:201d dr:60", "200 dice"),
        ("/ruling hit damage:9", "Say what is hit"),
        ("/ruling hit damage:9 target:Tom dr:60", "Leave out dr"),
        ("/ruling hit damage:9 kind:depleting", "needs a dr"),
        ("/ruling hit damage:9 kind:depleting dr:9 overflow:true", "Leave out overflow"),
        ("/ruling odds damage:beam 2 kind:standard dr:5", "Leave out dr"),
        ("/ruling odds damage:beam 2 per-round:2", "Leave out per-round"),
        ("/ruling explain topic:xyzzy", "no topic called"),
        ("/ruling odds damage:beam 3 dr:2", "Leave out dr: a Full Thrust ship takes kind, level"),
        ("/ruling odds damage:beam 3 kind:video-game dr:2", "Use kind:standard"),
        ("/ruling odds damage:2x bean 3", "Did you mean beam?"),
        ("/ruling explain topic:ecover", "no topic called"),
        ("/roll dice:3d6 vs 12", "give skill:12"),
        ("/roll dice:3d<=9", "give skill:9"),
        ("/roll dice:4dF", "six-sided"),
        ("/roll dice:20", "no dice in it"),
        ("/roll dice:2d skill:12", "always 3d"),
    ],
)
async def test_a_question_that_cannot_be_answered_is_refused(server, line, saying):
    await server.run("/add video-game name:Tom dr:60")
    await server.refuses(line, saying)


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        ("damage:3d fat hp:10", "mean fatigue 10.50"),
        ("damage:3d armor:17", "100% to get through · 0.5% past the armor"),
        ("damage:3d kind:video-game dr:60 hits:2", "Down within 2 hits: 0%"),
        ("damage:3d pi hp:10", "(living body)\nThe unit, at 0 HP: down in 1.38 hits on average"),
        ("damage:3d pi kind:depleting dr:5", "(unliving body)"),
        ("damage:3d kind:semi-ablative dr:50", "Nothing recovers between hits"),
        ("damage:torpedo", "the roll to hit is skipped"),
        ("damage:2x beam 3, 2x beam 1 range:14", "Out of range, and not fired: 2x beam 1"),
        ("damage:6 fighters", "fighters 6 at"),
    ],
)
async def test_odds_say_what_they_count(server, options, saying):
    assert saying in await server.run(f"/ruling odds {options}")


async def test_topics_are_found_by_the_words_that_people_use(server):
    for word, topic in [("bleed", "overcharge"), ("rad", "surge"), ("railg", "railgun"), ("dodge", "rapid fire")]:
        assert (await server.suggest("ann", "ruling explain", "topic", word))[0] == topic
    for topic in explain.topics():
        assert "Worked example\n  " in await server.run(f"/ruling explain topic:{topic}")


async def test_roll(server, monkeypatch):
    monkeypatch.setattr("cogs.commands.rulings.secret_faces", lambda *_: iter([2, 3, 4]))
    assert "([2 3] +2) ×5 = 35" in await server.in_a_dm("/roll dice:2d+2x5 burn")
    assert "[2 3 4] = 9 against 12: success by 3" in await server.in_a_dm("/roll skill:12")


def test_the_heavy_libraries_wait_for_their_first_use():
    program = "import sys, bot.hosting.service; print(*{'numpy', 'matplotlib', 'PIL', 'simcord'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == []


@pytest.mark.parametrize(
    ("word", "title"),
    [
        *(
            (word, word)
            for word in ("k-gun", "megabattery", "needle", "pds", "torpedo", "melee", "crew", "undo", "import")
        ),
        ("cover", "zones and cover"),
        ("kgun", "k-gun"),
        ("torpedoes", "torpedo"),
        ("masked", "masked and unseen"),
        ("recovery", "delay"),
    ],
)
async def test_a_topic_is_answered_with_its_own_rule(server, word, title):
    assert repr(await server.run(f"/ruling explain topic:{word}")).split("\n")[0].lower() == title


def test_every_weapon_has_a_topic_and_no_word_has_two():
    titles = {kind: explain.explain_card(kind).title.lower() for kind in GUN_KINDS}
    assert [kind for kind, title in titles.items() if not title.startswith(Gun(kind).family)] == []
    words = [word for topic in explain.topics().values() for word in topic.words.split(", ")]
    assert len(set(words)) == len(words)


async def test_the_commands_in_a_topic_run(server):
    await server.run("/add video-game name:Tom dr:60")
    first, *others = [line.strip("`") for topic in table_topics.topics().values() for line in topic.example]
    await server.run(first, "/weapon add unit:Boss name:Gun damage:1 skill:9", "/next", "/hit target:Tom damage:1")
    await server.run(*(line.replace("@player2", "bob") for line in others))


async def test_a_ruling_reads_the_saved_weapon_that_it_suggests(server):
    await server.run("/add unshielded name:Orc", "@ann /add unshielded name:Ann")
    await server.run("@ann /weapon add name:Pistol damage:2d+2 pi")
    assert await server.suggest("ann", "ruling odds", "damage") == ["Pistol"]
    assert "Against 2d+2 pi" in await server.run("@ann /ruling odds damage:Pistol dr:60")
    assert "2d+2 pi against Orc" in await server.run("/ruling hit damage:pist target:Orc")
    assert (await server.run("/edit unit unit:Ann visibility:masked", "@ann /ruling hit damage:Pistol dr:9")).private
    await server.refuses("@bob /ruling hit damage:Pistol dr:9", "I cannot read")


async def test_notation_means_what_it_says_though_a_weapon_is_named_so(server):
    await server.run("/add full-thrust name:Hulk hull:90", "@ann /add full-thrust name:Ajax hull:9")
    for name, damage in [("beam 3", "3x beam 3"), ("torpedo", "torpedo"), ("Missiles", "2x missile 2")]:
        await server.run(f"@ann /weapon add name:{name} damage:{damage}")
    assert "fires with beam 3, against" in await server.run("@ann /hit target:Hulk damage:beam 3")
    assert "Missiles (2x missile 2)" in await server.run("@ann /hit target:Hulk damage:missiles")
    assert "2x missile 2 at" in await server.run("@ann /ruling hit target:Hulk damage:missiles")
    assert await server.suggest("ann", "hit", "damage") == ["3x beam 3", "torpedo", "Missiles"]
    assert "\ntorpedo\n" in await server.run("/status unit:Ajax")


async def test_a_weapon_whose_name_begins_with_a_number_is_still_a_weapon(server):
    await server.run("/add unshielded name:Orc", "@ann /add unshielded name:Ann", "@ann /weapon add name:9mm damage:2d")
    assert "with 9mm (2d)" in await server.run("@ann /hit target:Orc damage:9mm")


async def test_no_two_lines_of_a_design_begin_alike(server):
    lines = repr(await server.run("/ruling design dr:100 facings:4")).split("\n")
    assert len({line[:12] for line in lines}) == len(lines)


@pytest.mark.parametrize(
    "options", ["6dx5(2) burn dr:100 armor:30/15*", "3d pi dr:9 hp:10 location:random overflow:true"]
)
async def test_with_no_kind_each_has_one_line_and_working_has_the_rest(server, options):
    brief = await server.run(f"/ruling hit damage:{options}")
    lines = brief.messages[0].embeds[0].description.splitlines()
    assert [line.split("**")[1] for line in lines] == ["Depleting:", "Energy-levels:", "Video-game:", "Semi-ablative:"]
    await server.restart()
    working = await server.press("ann", brief, "Working")
    assert (working.private, repr(working).count("\n") > 30) == (True, True)
    assert all(f": {line.partition('** ')[2]}\n" in working for line in lines)


async def test_the_working_of_a_saved_weapon_needs_no_fight(server):
    await server.run("/add unshielded name:Orc", "/weapon add name:Axe damage:3d cut")
    brief = await server.run("/ruling hit damage:Axe dr:10 rolled:1 2 3")
    await server.run("/remove unit:Orc")
    assert "3d cut against each kind" in await server.press("ann", brief, "Working")


async def test_a_question_too_long_for_a_button_is_answered_in_full(server):
    weakness = "burn x2, pi x0.5, cut x3, imp x2, cr x2, tox x2, cor x2"
    assert "Lowest roll" in await server.run(f"/ruling hit damage:6dx5(2) burn dr:100 armor:15 weakness:{weakness}")

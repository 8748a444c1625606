"""What a large fight stores, and what a large file leaves behind."""

import pytest

from bot.importers import export, read_upload
from bot.importers.documents import ImportOptions
from bot.rules import Refusal
from bot.rules.values import limits
from bot.store import upkeep
from tests.cogs.test_privacy import on_disk
from tests.large_fights import as_file, fight

STRANGER = 10**17 + 1  # the first of a large fight's people


async def upload(server, document, where=None, who="gm"):
    return await server.say(f"@{who} /import", where, file=("fight.json", as_file(document)))


async def stored(server, query, *values):
    return await server.bot.store.read(lambda db: db.execute(query, values).fetchone()[0])


async def weapons_of(server, name, where=None):
    return [weapon.name for weapon in (await server.unit(name, where)).weapons]


async def test_a_turn_stores_no_more_for_units_with_many_weapons(server):
    sizes = []
    for weapons, where in ((1, server.channel), (50, await server.thread())):
        await upload(server, fight(units=20, weapons=weapons), where)
        await server.run("/next", "/next", where=where)
        sizes.append(await stored(server, "SELECT length(record) FROM steps WHERE channel = ? AND id = 3", where.id))
    assert sizes[1] < 1.1 * sizes[0]
    assert await stored(server, "SELECT count(*) FROM parts") == 40


async def test_a_change_of_weapons_is_undone_after_a_restart(server):
    await upload(server, fight(units=1, weapons=2))
    await server.run("/weapon remove unit:Grunt 1 name:Gun 1-0", "/weapon remove unit:Grunt 1 name:Gun 1-1")
    await server.restart()
    for expected in (["Gun 1-1"], ["Gun 1-0", "Gun 1-1"]):
        await server.run("/undo")
        assert await weapons_of(server, "Grunt 1") == expected


async def test_weapons_outlast_the_channel_that_they_came_from(server):
    first, thread = server.guild.create_text_channel("first"), await server.thread()
    await upload(server, fight(units=1, weapons=1), first)
    await server.run("/roster save unit:Grunt 1", where=first)
    await server.say("/encounter start keep:all", **{"from": first})
    await server.bot.store.write(lambda db: upkeep.depart(db, "channel", [first.id], 0))
    await server.bot.store.write(lambda db: upkeep.purge(db, "channel", first.id))
    assert await stored(server, "SELECT group_concat(channel) FROM parts") == str(server.channel.id)
    await server.run("/add saved name:Grunt 1", where=thread)
    assert await weapons_of(server, "Grunt 1") == await weapons_of(server, "Grunt 1", thread) == ["Gun 1-0"]


@pytest.fixture
async def question(server):
    """Whether to replace a live fight with one that has 25 other people."""
    await server.run("/add unshielded name:Buoy")
    return await upload(server, fight(units=2, people=25))


async def people_counts(server):
    return [await stored(server, f"SELECT count(*) FROM {table}") for table in ("seats", "people")]


async def test_a_cancelled_import_leaves_nobody_behind(server, question):
    await server.press("gm", question, "Cancel")
    assert await people_counts(server) == [1, 1]
    await server.bot.store.scrub()
    assert not on_disk(server, STRANGER)


@pytest.mark.parametrize("line", ["/next", "/encounter end"])
async def test_an_unanswered_import_goes_with_the_turn(server, question, line):
    await server.run(line)
    assert (await stored(server, "SELECT count(*) FROM questions"), await people_counts(server)) == (0, [1, 1])
    await server.refuses(server.press("gm", question, "Cancel"), "its turn has passed")


async def test_a_confirmed_import_seats_its_people(server, question):
    await server.press("gm", question, server.buttons(question.messages[-1])[0].label)
    assert await people_counts(server) == [26, 26]
    assert str(STRANGER).encode() in server.file(await server.run("/export"), "encounter.json")


async def test_only_a_persons_newest_import_waits(server, question):
    await upload(server, fight(units=2, people=3, first_id=10**18))
    assert (await stored(server, "SELECT count(*) FROM questions"), await people_counts(server)) == (1, [1, 4])
    await server.refuses(server.press("gm", question, "Cancel"), "its turn has passed")


async def test_a_persons_oldest_questions_make_way(server):
    await server.run("/add depleting name:Ship dr:100 facings:4", "@ann /add unshielded name:Ann")
    anns = await server.run("@ann /hit target:Ship damage:9")
    oldest, next_oldest, *_ = [await server.run("/hit target:Ship damage:9") for _ in range(limits.QUESTIONS.most + 1)]
    await server.refuses(server.press("gm", oldest, "Front"), "Run the command again")
    for who, card in (("gm", next_oldest), ("ann", anns)):
        assert "front" in (await server.press(who, card, "Front")).public


async def test_imports_cannot_seat_people_without_end(server):
    await upload(server, fight(people=limits.PEOPLE.most))
    await server.run("/encounter end")
    others = as_file(fight(units=1, people=1, first_id=10**18))
    await server.refuses("/import", "5,000 people", file=("fight.json", others))
    assert "Grunt 1" in await upload(server, fight(units=1, people=1))


def read(data):
    return read_upload(data, "fight.json", ImportOptions())


@pytest.mark.long
def test_the_largest_export_imports_again():
    largest = read(as_file(fight(weapons=50, people=5_000, attacks=25, overtaking=5, long_names=True)))
    people = {key: int(discord_id) for key, discord_id in largest.people.items()}
    again = read(export.write(largest.encounter, people))
    assert len(again.people) == 5_000
    assert [unit.but(crew=(), incoming=()) for unit in again.encounter.units] == [
        unit.but(crew=(), incoming=()) for unit in largest.encounter.units
    ]


def test_an_export_that_could_not_be_uploaded_is_refused():
    encounter = read(as_file(fight(units=2, weapons=50))).encounter
    with pytest.raises(Refusal, match="export_too_large"):
        export.write(encounter, {}, upload_limit=5_000)

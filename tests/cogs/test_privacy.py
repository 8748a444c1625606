import pytest

from bot.store import channels, people, upkeep

DAY = 24 * 3600


def on_disk(server, discord_id):
    files = server.settings.database.parent.glob("test.db*")
    forms = (discord_id.to_bytes(8), str(discord_id).encode())
    return any(form in file.read_bytes() for file in files for form in forms)


async def forget(server, who):
    return await server.press(who, await server.run(f"@{who} /forget-me"), "Forget me")


async def test_forgetting_reaches_the_free_pages_and_no_undo_brings_it_back(server):
    ann = server.people["ann"].id
    await server.run("/add unshielded name:Buoy", "@ann /add video-game name:Ann dr:60", "@ann /roster save")
    await server.bot.store.write(lambda db: [people.seat(db, server.channel.id, ann + 99 + n) for n in range(2000)])
    await server.run("@ann /hit target:Buoy damage:1", "@ann /forget-me")
    assert on_disk(server, ann), "asking is not confirming"

    assert "You are forgotten" in await forget(server, "ann")
    assert not on_disk(server, ann)
    await server.run("/undo steps:2", "/redo steps:2")
    assert not on_disk(server, ann)
    assert str(ann) not in (await server.run("/log")).raw
    assert str(ann).encode() not in server.file(await server.run("/export"), "encounter.json")

    await server.refuses("@ann /shields state:down unit:Ann", "Only Ann's crew")
    assert (await server.run("/edit unit unit:Ann speed:9", "/encounter settings order:turns", "/next")).pinged == {
        "gm"
    }


async def test_a_channel_left_with_no_gm_can_be_claimed(server):
    await server.run("/add unshielded name:Buoy")
    await forget(server, "gm")
    assert "is now a GM" in await server.run("@bob /encounter gm user:bob")
    assert "Nothing is stored about you" in await forget(server, "cat")


@pytest.fixture
async def played(server):
    await server.run("/add video-game name:Tom dr:60", "/roster save")


async def guilds_after(server, days):
    server.env.backend.advance_clock(days * DAY)
    await server.restart()
    return await server.bot.store.read(upkeep.guilds)


async def test_a_deleted_channel_and_its_threads_go_after_the_grace_period(server, played):
    thread = await server.thread()
    await server.run("@ann /add unshielded name:Buoy", where=thread)
    await server.bot.get_channel(server.channel.id).delete()
    await server.env.settle()
    await guilds_after(server, 29)
    assert (await server.stored()).secret
    assert await guilds_after(server, 2) == {server.guild.id}, "the roster is the server's"
    assert not (await server.stored()).secret
    assert not (await server.stored(thread)).secret
    assert not on_disk(server, server.people["ann"].id)


async def test_a_server_goes_after_the_bot_is_removed(server, played):
    await server.bot.get_guild(server.guild.id).leave()
    await server.env.settle()
    assert await guilds_after(server, 29) == {server.guild.id}
    assert await guilds_after(server, 2) == set()
    assert not on_disk(server, server.people["gm"].id)


async def test_a_server_goes_though_the_bot_joined_just_before_it_went_offline_and_was_removed(server):
    joined = server.env.create_guild("Brief")
    await server.env.settle()
    await server.bot.store.write(lambda db: channels.create(db, 1, joined.id, None))
    await server.bot.remove_cog("Upkeep")
    await server.bot.get_guild(joined.id).leave()
    await guilds_after(server, 1)
    assert await guilds_after(server, 29) == {joined.id}
    assert await guilds_after(server, 2) == set()


async def test_an_outage_never_starts_the_grace_period(server, played):
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await server.env.advance_time(3700)
    assert server.bot.get_guild(server.guild.id).unavailable
    assert await server.bot.store.read(lambda db: upkeep.departures(db, 2**40)) == []


async def test_nothing_is_deleted_from_a_place_that_discord_says_is_still_there(server, played):
    await server.bot.store.write(lambda db: upkeep.depart(db, "channel", [server.channel.id], 0))
    await guilds_after(server, 400)
    assert "60/60" in await server.run("/status")


async def test_a_thread_that_was_deleted_unseen_goes_too(server, played):
    kept, deleted = await server.thread(), await server.thread()
    for thread in (kept, deleted):
        await server.run("/add unshielded name:Buoy", where=thread)
    await server.bot.get_channel(kept.id).edit(archived=True)
    await server.bot.remove_cog("Upkeep")
    await server.bot.get_channel(deleted.id).delete()
    await guilds_after(server, 1)
    await guilds_after(server, 31)
    assert [bool((await server.stored(thread)).secret) for thread in (kept, deleted)] == [True, False]

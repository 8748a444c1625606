"""A thread has its own fight, and starts with its channel's GMs."""

from tests.wire.database import sql
from tests.wire.payloads import PRIVATE_THREAD as THREAD
from tests.wire.process import running

GM, PLAYER = 1, 2


async def is_gm(discord, user):
    return "files" in (await discord.ask("export", channel=THREAD, user=user)).message


async def test_a_player_who_is_first_into_a_thread_does_not_become_its_gm(discord):
    async with running(discord):
        await discord.ask("add unshielded", name="Buoy", user=GM)
        await discord.ask("add video-game", name="Tom", dr=60, channel=THREAD, user=PLAYER)
        assert [await is_gm(discord, user) for user in (GM, PLAYER)] == [True, False]


async def test_claiming_a_channel_does_not_open_a_thread_that_has_a_gm(discord):
    async with running(discord):
        await discord.ask("add unshielded", name="Spy", visibility="unseen", channel=THREAD, user=GM)
        await discord.ask("add unshielded", name="Buoy", user=PLAYER)
        await discord.ask("add unshielded", name="Tom", channel=THREAD, user=PLAYER)
        assert [await is_gm(discord, user) for user in (GM, PLAYER)] == [True, False]


async def test_an_undo_can_be_what_brings_the_gms_into_a_thread(discord):
    async with running(discord):
        await discord.ask("add unshielded", name="Buoy", user=GM)
        await discord.ask("add video-game", name="Tom", dr=60, channel=THREAD, user=PLAYER)
        await discord.ask("hit", target="Tom", damage="9", channel=THREAD, user=PLAYER)
        sql("UPDATE seats SET gm = 0 WHERE channel = ?", THREAD)
        assert "60/60" in (await discord.ask("undo", channel=THREAD, user=PLAYER)).text
        assert await is_gm(discord, GM)

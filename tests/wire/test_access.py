"""Places where commands work, but the bot cannot post."""

import asyncio

import pytest

from bot.client import PERMISSIONS
from tests.wire.database import sql
from tests.wire.payloads import GUILD, PRIVATE_THREAD, USER_INSTALL
from tests.wire.process import catching_up, running, stop, until
from tests.wire.stand_in import CHANNEL

INVITE = "oauth2/authorize"


def add_tom(discord, **where):
    return discord.ask("add video-game", name="Tom", dr=60, **where)


def hit_tom(discord, **where):
    return discord.ask("hit", target="Tom", damage="9", **where)


def departures():
    return sql("SELECT kind, id FROM departures")


class TestAServerWithOnlyTheCommands:
    @pytest.fixture(autouse=True)
    def uninvited(self, discord):
        discord.invited = False

    async def test_is_told_once_that_the_bot_needs_inviting(self, discord):
        for first in (add_tom, hit_tom):
            async with running(discord) as bot:
                await first(discord)
                await hit_tom(discord, user=2)
                await stop(bot)
        (notice,) = discord.said(INVITE)
        assert ("live card" in notice.text, notice.private) == (True, False)
        assert not discord.counts[403]

    async def test_is_not_told_in_public_after_a_secret(self, discord):
        async with running(discord) as bot:
            secret = await add_tom(discord, visibility="unseen")
            await stop(bot)
        assert not secret.public

    async def test_is_told_again_if_the_notice_was_lost(self, discord):
        async with running(discord) as bot:
            discord.fail("POST webhooks", 404)
            await add_tom(discord)
            await until(lambda: "could not be delivered" in bot.log())
            await hit_tom(discord)
            await stop(bot)
        assert len(discord.said(INVITE)) == 1

    async def test_keeps_its_campaign_through_any_use(self, discord):
        async with running(discord):
            card = await add_tom(discord)
        async with catching_up(discord):
            await until(departures)
            for use in (
                lambda: discord.slash("hit", target="Tom", damage="9"),
                lambda: discord.slash("status"),
                lambda: discord.slash("roll", channel=2),
                lambda: discord.press(card, "Status"),
            ):
                sql("INSERT OR REPLACE INTO departures VALUES ('guild', ?, 0)", GUILD)
                await asyncio.wait_for(await use(), 60)
                assert departures() == []

    async def test_keeps_a_campaign_that_is_used_as_the_sweep_comes_to_it(self, discord):
        async with running(discord):
            await add_tom(discord)
        # The second goes after the first, so it shows when the sweep is over.
        sql("INSERT OR REPLACE INTO departures VALUES ('guild', ?, 0), ('guild', ?, 0)", GUILD, GUILD + 1)
        last_check = discord.hold(f"GET guilds/{GUILD}")
        async with catching_up(discord):
            await until(last_check.reached.is_set)
            await discord.ask("status")
            last_check.released.set()
            await until(lambda: not departures())
            assert "60/60" in (await discord.ask("status")).text

    async def test_loses_a_campaign_once_the_app_is_gone_though_someone_has_it_installed(self, discord):
        async with running(discord):
            await add_tom(discord)
            sql("INSERT OR REPLACE INTO departures VALUES ('guild', ?, 0)", GUILD)
            discord.install = USER_INSTALL
            await discord.ask("roll")
        async with catching_up(discord):
            await until(lambda: not departures())
        assert sql("SELECT id FROM channels") == []


@pytest.mark.parametrize(("channel", "remedy"), [(CHANNEL, "**View Channel**"), (PRIVATE_THREAD, "Mention <@900>")])
class TestAPlaceThatTheBotHasNotJoined:
    @pytest.fixture(autouse=True)
    def closed(self, discord, channel):
        discord.closed.add(channel)
        # A private thread's permissions are its channel's, which show nothing wrong.
        discord.app_permissions[CHANNEL] = PERMISSIONS.value & ~(1 << 10)

    async def test_tells_the_gm_the_remedy_once(self, discord, channel, remedy):
        async with running(discord) as bot:
            opening = await add_tom(discord, channel=channel)
            await stop(bot)
        async with running(discord) as bot:
            await hit_tom(discord, channel=channel)
            await hit_tom(discord, channel=channel, user=2)
            await stop(bot)
        (notice,) = discord.said(remedy)
        assert (notice in opening.messages, notice.private) == (True, True)

    async def test_says_so_again_when_reminders_are_set_and_sends_them_once_mended(self, discord, channel, remedy):
        async with running(discord) as bot:
            await add_tom(discord, channel=channel)
            await until(lambda: discord.said(remedy))
            setting = await discord.ask("encounter settings", reminders=1, channel=channel)
            await stop(bot)
        assert remedy in setting.messages[-1].text
        assert "reminder" in setting.messages[-1].text

        discord.closed.clear()
        sql("UPDATE channels SET remind_at = 0")
        async with catching_up(discord):
            await until(lambda: discord.said("Round 1 is waiting"))


async def test_a_private_thread_that_the_bot_has_joined_gets_its_card_and_no_notice(discord):
    async with running(discord) as bot:
        opening = await add_tom(discord, channel=PRIVATE_THREAD)
        await stop(bot)
    assert (len(opening.messages), "60/60" in discord.cards[PRIVATE_THREAD]) == (1, True)


async def test_a_refusal_that_no_permission_foretold_is_passed_on_each_time_it_begins(discord):
    async with running(discord) as bot:
        await add_tom(discord)
        for times, left in ((1, "33/60"), (2, "6/60")):
            await until(lambda: sql("SELECT 1 FROM channels WHERE card_revision = revision"))
            discord.closed.add(CHANNEL)
            await hit_tom(discord)
            await until(lambda: sql("SELECT 1 FROM channels WHERE card_revision = revision"))
            await discord.ask("status")
            await until(lambda times=times: len(discord.said("Discord refused")) == times)
            discord.closed.clear()
            await discord.ask("hit", target="Tom", damage="18")
            await until(lambda left=left: left in discord.cards[CHANNEL])
        await stop(bot)

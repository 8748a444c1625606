"""Rulings anywhere."""

import pytest

from tests.wire.database import sql
from tests.wire.payloads import GROUP_DM, SERVER_INSTALL, USER_INSTALL
from tests.wire.process import running, stop
from tests.wire.stand_in import CHANNEL


def offered(discord, field, value):
    return {name for name, command in discord.commands.items() if value in command[field]}


async def test_the_commands_follow_what_the_application_allows(discord):
    for allowed, anywhere in (
        ({SERVER_INSTALL}, set()),
        ({SERVER_INSTALL, USER_INSTALL}, {"ruling", "roll", "help"}),
        ({SERVER_INSTALL}, set()),
    ):
        discord.installs_allowed = allowed
        async with running(discord):
            assert offered(discord, "integration_types", USER_INSTALL) == offered(discord, "contexts", 2) == anywhere
            assert offered(discord, "integration_types", SERVER_INSTALL) == discord.commands.keys()


@pytest.mark.parametrize("channel", [CHANNEL, GROUP_DM])
async def test_a_users_install_gives_rulings_and_stores_nothing(discord, channel):
    discord.installs_allowed.add(USER_INSTALL)
    discord.install, discord.invited = USER_INSTALL, False
    async with running(discord) as bot:
        ruling = await discord.ask("ruling hit", damage="9", kind="video-game", dr=60, channel=channel)
        assert ("51/60" in ruling.text, ruling.private) == (True, False)
        assert not (await discord.ask("ruling odds", damage="2d", kind="video-game", dr=60, channel=channel)).private
        assert "against 12" in (await discord.ask("roll", skill=12, channel=channel)).text
        assert "Here you can use" in (await discord.ask("help", channel=channel)).text
        assert "Here you can use" in (await discord.ask("ruling hit", damage="9", target="Tom", channel=channel)).text
        assert "Here you can use" in (await discord.ask("add unshielded", name="Tom", channel=channel)).text
        await stop(bot)
    tables = [name for (name,) in sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert [table for table in tables if sql(f"SELECT 1 FROM {table}")] == ["notes"]
    assert not discord.counts[403]

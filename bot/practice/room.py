"""The simulated server. Whatever reaches below simcord's public surface is in this module."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import discord
import simcord
from simcord.preview import _markdown

from bot.client import ShieldsUp
from bot.practice import script
from bot.settings import Settings

PEOPLE = ("gm", "player1", "player2")
FIRST_COMMANDS = (
    "/add video-game name:Tom dr:60",
    "/hit target:Tom damage:2d+2 pi",
    "/encounter example scenario:depleting",
)


@dataclass
class Room:
    env: simcord.Env
    channel: simcord.ChannelHandle
    people: dict[str, simcord.MemberActor]

    def keep_time(self) -> None:
        """The simulator's clock starts on one fixed day and stands still, and its ids come from that clock.

        On the real time, they cannot be mistaken for the stored ids of an earlier run.
        """
        self.env.backend.advance_clock(max(0, (datetime.now(UTC) - self.env.now()).total_seconds()))

    def commands(self) -> dict[str, dict[str, dict[str, Any]]]:
        """Each command's options, as Discord is told of them."""
        tree: discord.app_commands.CommandTree[Any] = self.env.bot.tree  # type: ignore[attr-defined]
        return {
            command.qualified_name: {option["name"]: option for option in command.to_dict(tree)["options"]}
            for command in tree.walk_commands()
            if isinstance(command, discord.app_commands.Command)
        }

    async def run(self, person: simcord.MemberActor, text: str) -> None:
        """Send a whole typed command. Raises `Mistyped` if Discord would not have."""
        commands = self.commands()
        line = script.split_command(text, commands)
        values = script.values(line, commands[line.command], self.people, {self.channel.name or "": self.channel})
        await person.slash(self.channel, line.command, **values)

    async def announce(self, text: str) -> None:
        await self.env.bot.get_partial_messageable(self.channel.id).send(text)

    def file(self, attachment: discord.Attachment) -> bytes:
        return self.env.backend.cdn.get(attachment.url) or b""


def show_names_in_embeds() -> None:
    """Discord does, but the simulator's page would show a mention there as a raw id."""
    _markdown._FIELD_POLICIES["embed_description"]["mentions"] = True


@asynccontextmanager
async def open_room(settings: Settings) -> AsyncIterator[Room]:
    practice = settings.model_copy(update={"database": settings.practice_database, "card_delay": 0})
    bot = ShieldsUp(practice, always_sync=True)
    env = simcord.Env(bot, shard_count=1, settle_timeout=60)
    env.backend.edit_bot_profile("Shields Up")
    # Made before the clock is set, so that these have the same ids on every run.
    guild = env.create_guild("Practice")
    people = {name: guild.add_member(env.create_user(name)) for name in PEOPLE}
    room = Room(env, guild.create_text_channel("practice"), people)
    room.keep_time()
    await env.start()
    try:
        yield room
    finally:
        await bot.finish()
        await env.shutdown()

"""The practice table as a web page."""

import asyncio
import signal
import webbrowser
from typing import Any

import discord
import simcord
import typer

from bot.cards.kit.text import plain
from bot.practice.room import FIRST_COMMANDS, Room, open_room, show_names_in_embeds
from bot.practice.script import Mistyped
from bot.settings import Settings

GREETING = "\n".join(
    [
        "**This is the practice table.** Nothing here reaches Discord.",
        "Type `/` below to pick a command, or paste a whole line. Try these first:",
        *(f"`{command}`" for command in FIRST_COMMANDS),
        "**Viewing as**, at the top, switches between the GM and two players.",
    ]
)


class _Viewer(simcord.MemberActor):
    """The page sends a pasted command as chat. This runs it, so that examples can be copied."""

    def __init__(self, room: Room, person: simcord.MemberActor) -> None:
        super().__init__(room.env, person.guild, person.user)
        self._room = room

    async def send(self, channel: simcord.ChannelHandle, content: str = "", **extras: Any) -> discord.Message:
        message = await super().send(channel, content, **extras)
        try:
            if content.lstrip().startswith("/"):
                await self._room.run(self, content.strip())
        except Mistyped as error:
            await self._room.announce(plain(error))
        return message


async def _keep_time(room: Room) -> None:
    while True:
        await asyncio.sleep(1)
        room.keep_time()


async def play(settings: Settings, *, open_it: bool) -> None:
    signal.signal(signal.SIGTERM, signal.getsignal(signal.SIGINT))
    show_names_in_embeds()
    async with open_room(settings) as room:
        await room.announce(GREETING)
        viewers = [_Viewer(room, person) for person in room.people.values()]
        async with room.env.preview(room.channel, viewers=viewers, layout="channel") as preview:
            typer.echo(
                f"The practice table is at {preview.url}\nPress Ctrl+C to stop. Your fight is kept for next time."
            )
            if open_it:
                webbrowser.open(preview.url)
            clock = asyncio.create_task(_keep_time(room))
            try:
                await preview.wait_closed()
            finally:
                clock.cancel()

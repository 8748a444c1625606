"""The simulated server. Whatever reaches below simcord's public surface is here, or in `scrollback.py`."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, cast

import discord
import simcord
from simcord.backend.models import Message
from simcord.results import ResponseMessage

from bot.client import ShieldsUp
from bot.practice import private_files, script
from bot.practice.display import menus
from bot.practice.script import Mistyped
from bot.practice.scrollback import Scrollback
from bot.settings import Settings
from bot.store import channels
from bot.store.files import explained

PEOPLE = ("gm", "player1", "player2", "player3")
FIRST_HIT = ("/add video-game name:Tom dr:60", "/hit target:Tom damage:2d+2 pi")
FIRST_COMMANDS = (*FIRST_HIT, "/encounter example scenario:depleting")


class Room:
    """One simulated channel, with the bot and the people in it."""

    scrollback: Scrollback  # given by `open_room`

    def __init__(
        self, env: simcord.Env, channel: simcord.ChannelHandle, people: dict[str, simcord.MemberActor]
    ) -> None:
        self.env = env
        self.channel = channel
        self.people = people
        self.names = {person.id: name for name, person in people.items()}
        self._one_at_a_time = asyncio.Lock()
        self._last_chosen: dict[int, tuple[Message, str, set[str]]] = {}  # by person: the message, menu and entries

    @property
    def _bot(self) -> ShieldsUp:
        return cast(ShieldsUp, self.env.bot)

    def keep_time(self) -> None:
        """Bring the simulator's clock up to the real time.

        Left alone, it starts on the same day in every run and stands still. Ids come from that clock, so new ones
        would repeat the stored ids of an earlier run.
        """
        self.env.backend.advance_clock(max(0, (datetime.now(UTC) - self.env.now()).total_seconds()))

    @asynccontextmanager
    async def acting(self) -> AsyncIterator[None]:
        """Wrap whatever is done at the table in this, since the simulator refuses actions that overlap."""
        async with self._one_at_a_time:
            self.keep_time()
            self.scrollback.catch_up()
            try:
                yield
            except (simcord.SetupError, simcord.BackendError) as error:
                raise Mistyped(str(error)) from error
            finally:
                self.scrollback.keep()
                # These logs are for tests, and would grow with every key that is typed.
                self.env.backend.transcript.clear()
                self.env.backend.http_requests.clear()

    @cached_property
    def declared(self) -> dict[str, dict[str, Any]]:
        """Each command, as Discord is told of it."""
        return {
            command.qualified_name: command.to_dict(self._bot.tree)
            for command in self._bot.tree.walk_commands()
            if isinstance(command, discord.app_commands.Command)
        }

    def commands(self) -> dict[str, dict[str, dict[str, Any]]]:
        """Each command's options."""
        return {name: {each["name"]: each for each in command["options"]} for name, command in self.declared.items()}

    def person(self, name: str) -> simcord.MemberActor:
        if name not in self.people:
            raise Mistyped(f"The people at this table are {', '.join(self.people)}.")
        return self.people[name]

    async def run(
        self, person: simcord.MemberActor, text: str, find_file: script.FindFile = script.from_disk
    ) -> simcord.InteractionResult:
        """Send a whole typed command. Raises `Mistyped` if Discord would not have."""
        commands = self.commands()
        places = {self.channel.name or "": self.channel}
        line = script.split_command(text, commands)
        values = script.values(line, commands[line.command], self.people, places, find_file)
        result = await person.slash(self.channel, line.command, **values)
        if result.response and (asked := self._held(result.response).interaction_metadata):
            asked["name"] = line.command  # the simulator notes only its first word
        return result

    async def choose(
        self, person: simcord.MemberActor, key: int, menu: str, values: list[str]
    ) -> simcord.InteractionResult | None:
        """Choose from a menu. As on Discord, nothing is sent if the menu shows those entries as chosen already.

        A menu goes on showing a choice until its message is drawn again, even where that choice only opened a form.
        """
        message = self.message(person, key)
        as_drawn = self.scrollback.messages[key]
        entries = (entry for each in menus(message.message) if each.custom_id == menu for entry in each.options)
        showing = {entry.value for entry in entries if entry.default}
        last = self._last_chosen.get(person.id)
        if last and last[0] is as_drawn and last[1] == menu:
            showing = last[2]
        if set(values) == showing:
            return None
        self._last_chosen[person.id] = as_drawn, menu, set(values)
        return await person.select(message, values, custom_id=menu)

    def _held(self, message: ResponseMessage) -> Message:
        return self.env.backend.get_message(self.channel.id, message.id)

    def seen_by(self, person: simcord.MemberActor) -> dict[int, Message]:
        return {key: message for key, message in self.scrollback.messages.items() if message.visible_to(person.id)}

    def message(self, person: simcord.MemberActor, key: int) -> ResponseMessage:
        message = self.scrollback.messages.get(key)
        if message is None or not message.visible_to(person.id):
            raise Mistyped("That message has gone.")
        return ResponseMessage(self.env, message)

    def newest_first(self, person: simcord.MemberActor) -> Iterator[discord.Message]:
        """The messages that a person can see. Each is built only when it is reached."""
        return (self.message(person, key).message for key in reversed(self.seen_by(person)))

    def can_see(self, person: simcord.MemberActor, message: ResponseMessage) -> bool:
        return self._held(message).visible_to(person.id)

    def pings(self, message: Message) -> list[int]:
        """The ids of those whom a message pings. People's chat is only text here, and pings nobody."""
        return [] if message.author_id in self.names else message.ping_user_ids

    def last_ping(self, person: simcord.MemberActor) -> str:
        """The time at which the bot last pinged a person, or empty text if it never has."""
        calls = (message.timestamp for message in self.seen_by(person).values() if person.id in self.pings(message))
        return max(calls, default="")

    def dismiss(self, message: ResponseMessage) -> None:
        if not message.ephemeral:
            raise Mistyped("Only a private message can be dismissed.")
        self.env.backend.delete_message(self.channel.id, message.id)

    def file(self, attachment: discord.Attachment) -> bytes:
        return self.file_at(attachment.url)

    def file_at(self, url: str) -> bytes:
        return self.env.backend.cdn.get(url) or b""

    async def live_card(self) -> int | None:
        """The id of the live card's message. There is none until there has been a fight."""
        return await self._bot.store.read(lambda db: channels.card_message(db, self.channel.id))


def _seat_everyone(env: simcord.Env) -> Room:
    """Make the server and its people. Stored fights hold ids that follow from this order, so add only at the end."""
    guild = env.create_guild("Practice")
    people = {name: guild.add_member(env.create_user(name)) for name in PEOPLE[:3]}
    channel = guild.create_text_channel("practice")
    people |= {name: guild.add_member(env.create_user(name)) for name in PEOPLE[3:]}
    return Room(env, channel, people)


class _PracticeBot(ShieldsUp):
    async def setup_hook(self) -> None:
        await super().setup_hook()
        # The live card is then drawn as the bot starts, and shows the fight even where its messages were not kept.
        await self.store.write(channels.outdate_cards)


@asynccontextmanager
async def open_room(settings: Settings) -> AsyncIterator[Room]:
    database = settings.practice_database
    for folder in (settings.practice_messages, settings.practice_files):
        with explained(folder):
            private_files.close_to_others(folder)
    bot = _PracticeBot(settings.model_copy(update={"database": database, "card_delay": 0}), always_sync=True)
    env = simcord.Env(bot, shard_count=1, settle_timeout=60)
    env.backend.edit_bot_profile("Shields Up")
    room = _seat_everyone(env)  # before the clock is set, so that the ids are the same on every run
    room.scrollback = Scrollback(env, room.channel, settings.practice_messages)
    if database.exists():
        room.scrollback.catch_up()
    else:
        room.scrollback.clear()  # their buttons would reach the steps of a new fight
    room.keep_time()
    await env.start()
    try:
        async with room.acting():
            await env.settle()
        yield room
    finally:
        await bot.finish()
        await env.shutdown()

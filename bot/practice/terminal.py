"""The practice table at a prompt, or from a piped script."""

import asyncio
import sys
from collections.abc import AsyncIterator
from pathlib import Path

import discord
import simcord
from prompt_toolkit import PromptSession
from rich.console import Console
from rich.text import Text

from bot.practice import display, script
from bot.practice.completion import Completion
from bot.practice.room import FIRST_COMMANDS, PEOPLE, Room, open_room
from bot.practice.script import Mistyped
from bot.settings import Settings

GREETING = "\n".join(
    [
        "This is the practice table. Nothing here reaches Discord. Try these first:",
        *(f"  {command}" for command in FIRST_COMMANDS),
        "press Undo            presses the newest button with that label",
        "@player1 /status      acts as someone else; @player1 alone stays as them",
        "Tab completes, and quit or Ctrl+D leaves. Your fight is kept for next time.",
    ]
)


class Terminal:
    def __init__(self, room: Room, console: Console, downloads: Path) -> None:
        self.room = room
        self.speaker = PEOPLE[0]
        self.commands = room.commands()
        self._console = console
        self._downloads = downloads
        self._shown: set[int] = set()
        self._form: tuple[simcord.MemberActor, simcord.InteractionResult] | None = None

    async def do(self, line: str) -> None:
        named, text = script.split_speaker(line)
        if named and named not in self.room.people:
            raise Mistyped(f"The people at this table are {', '.join(self.room.people)}.")
        name = named or self.speaker
        self.room.keep_time()
        if not text:
            self.speaker = name
        elif text.lower().startswith("press "):
            await self._press(self.room.people[name], text[6:].strip())
        elif self._form and not text.startswith("/"):
            (person, form), self._form = self._form, None
            await person.submit_modal(form, {"dodged": text})
        else:
            await self.room.run(self.room.people[name], text)
        self._show_news(name)

    def pressable(self, person: simcord.MemberActor) -> list[tuple[discord.Message, str]]:
        """Newest first."""
        messages = reversed(self.room.channel.history(viewer=person))
        return [(message, button.label or "") for message in messages for button in display.buttons(message)]

    async def _press(self, person: simcord.MemberActor, typed: str) -> None:
        buttons = [
            (message, label) for message, label in self.pressable(person) if label.lower().startswith(typed.lower())
        ]
        if not buttons:
            raise Mistyped(f"{person.name} can see no button labelled “{typed}”.")
        newest = [(message, label) for message, label in buttons if message == buttons[0][0]]
        message, label = min(newest, key=lambda button: len(button[1]))
        result = await person.click(message, label=label)
        if result.modal:
            self._form = person, result
            self._console.print(Text(f"{result.modal['components'][0]['label']}? Type the number."))
        elif result.response and result.response.id == message.id and not result.deferred:
            self._shown.discard(message.id)  # it was replaced in place

    def _show_news(self, name: str) -> None:
        names = {person.id: known_as for known_as, person in self.room.people.items()}
        for message in self.room.channel.history(viewer=self.room.people[name]):
            if message.id not in self._shown and message.type is not discord.MessageType.pins_add:
                self._shown.add(message.id)
                files = [self._saved(attachment) for attachment in message.attachments]
                display.show(self._console, message, names, files, name if message.flags.ephemeral else None)

    def _saved(self, attachment: discord.Attachment) -> Text:
        self._downloads.mkdir(exist_ok=True)
        path = self._downloads / attachment.filename
        path.write_bytes(self.room.file(attachment))
        return Text(f"Saved {path}", "dim")


async def _typed_lines(terminal: Terminal, console: Console) -> AsyncIterator[str]:
    if not sys.stdin.isatty():
        for line in (await asyncio.to_thread(sys.stdin.buffer.read)).decode("utf-8-sig", "replace").splitlines():
            if line.strip():
                console.print(Text(f"{terminal.speaker}> {line[:200]}", "bold"))
            yield line
        return
    console.print(Text(GREETING))
    completion = Completion(terminal)
    session: PromptSession[str] = PromptSession(completer=completion, complete_while_typing=False)
    while True:
        try:
            yield await session.prompt_async(f"{terminal.speaker}> ")
        except EOFError:
            return


async def play(settings: Settings) -> bool:
    """False if a script had a line that could not be sent."""
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # not every terminal has the bars' blocks
    console, all_sent = Console(), True
    async with open_room(settings) as room:
        terminal = Terminal(room, console, settings.practice_database.with_suffix(".files"))
        async for typed in _typed_lines(terminal, console):
            line = typed.strip()
            if line.lower() in {"quit", "exit"}:
                break
            try:
                if line and not line.startswith("#"):
                    await terminal.do(line)
            except (Mistyped, simcord.SetupError) as error:
                console.print(Text(str(error), "red"))
                all_sent = False
    return all_sent or sys.stdin.isatty()

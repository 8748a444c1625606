"""A line from the page's box, which is a command or chat."""

import re
from functools import partial
from pathlib import PureWindowsPath

import simcord

from bot.practice import script
from bot.practice.browser.requests import Upload
from bot.practice.room import Room
from bot.practice.script import Mistyped

_LONGEST_CHAT = 2_000  # characters, as on Discord


class FileWanted(Mistyped):
    """The page sends the line again with its attached file, if it has one."""


async def send(
    room: Room, person: simcord.MemberActor, line: str, upload: Upload | None
) -> simcord.InteractionResult | None:
    """Send a line as a command or as chat. A command may hold secrets, so nothing that looks like one is chat."""
    named, text = script.split_speaker(_unwrapped(line))
    is_a_command = text.startswith("/") or re.match(_with_an_option(room), text)
    if named and (is_a_command or not text or named in room.people):
        person = room.person(named)
        line = text
    if is_a_command:
        return await room.run(person, text, partial(_attached, upload))
    if re.search(f"/{_with_an_option(room)}", text):
        raise Mistyped("That has a command in it, so it was not sent as chat. Start the line with the command.")
    if len(line) > _LONGEST_CHAT:
        raise Mistyped(f"A message can be {_LONGEST_CHAT:,} characters long at most.")
    await person.send(room.channel, line)
    return None


def _unwrapped(line: str) -> str:
    """The line without the marks that come along when a command is copied from a card or a page."""
    return line.strip().strip("`\ufeff\u200b").strip()


def _with_an_option(room: Room) -> str:
    """A pattern for the likes of `add video-game name:`, with no slash."""
    return f"(?i:{'|'.join(room.declared)}) +[A-Za-z-]+:"


def _attached(upload: Upload | None, typed: str) -> script.File:
    """The file that came with the line. No file is read from the disk, so the page's address is no key to it."""
    if upload is None:
        raise FileWanted("Attach the file first, with the + beside the box.")
    if typed and PureWindowsPath(typed).name.lower() != upload.name.lower():
        raise Mistyped(f"The attached file is {upload.name}, not {typed}. Attach that one, or leave out file:.")
    return upload.name, upload.data

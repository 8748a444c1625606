"""What could come next in a command, from the bot's own commands and autocomplete."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import simcord
from discord import AppCommandOptionType as OptionType

from bot.practice import script
from bot.practice.room import Room
from bot.practice.script import Mistyped


class Suggestion(NamedTuple):
    replaces: str  # the end of what was typed
    text: str
    note: str = ""


def starting(typed: str, words: Iterable[str]) -> list[Suggestion]:
    return [Suggestion(typed, word) for word in dict.fromkeys(words) if word.lower().startswith(typed.lower())]


async def suggest(room: Room, speaker: str, line: str) -> list[Suggestion]:
    if re.fullmatch(r"@\S*", line):
        return starting(line, (f"@{name}" for name in room.people))
    named, text = script.split_speaker(line)
    if named_commands := _commands(room, text):
        return named_commands
    found = []
    with suppress(Mistyped):
        found += await _values(room, room.person(named or speaker), text)
    with suppress(Mistyped):
        found += _options(room, text)
    return found


def _commands(room: Room, text: str) -> list[Suggestion]:
    """The commands that start with the text, or else those with a later word that does."""
    typed = text.lower().removeprefix("/").strip()
    if text.endswith(" ") and typed in room.declared:
        return []
    names = [name for name in room.declared if name.startswith(typed)]
    names = names or [name for name in room.declared if f" {typed}" in name.replace("-", " ")]
    names.sort(key=lambda name: name != typed)
    return [Suggestion(text, f"/{name} ", room.declared[name]["description"]) for name in names]


def _options(room: Room, text: str) -> list[Suggestion]:
    commands = room.commands()
    stem = text.rpartition(" ")[2]
    command, typed = script.split_command(text.removesuffix(stem), commands)
    if not all(typed.values()):  # the last option still awaits its value
        return []
    return [
        Suggestion(stem, f"{name}:", option["description"] + (" (required)" if option.get("required") else ""))
        for name, option in commands[command].items()
        if name not in typed and name.startswith(stem.lower())
    ]


async def _values(room: Room, person: simcord.MemberActor, text: str) -> list[Suggestion]:
    commands = room.commands()
    command, typed = script.split_command(text, commands)
    if not typed:
        return []
    options = commands[command]
    (name, value) = typed.popitem()
    as_typed = re.split(rf"(?i)\b{name}:\s*", text)[-1]
    if options[name].get("autocomplete"):
        filled = {other: words for other, words in typed.items() if words and options[other].get("autocomplete")}
        words = [choice["value"] for choice in await person.autocomplete(room.channel, command, name, value, **filled)]
    else:
        listed = {OptionType.boolean.value: ["true", "false"], OptionType.user.value: list(room.people)}
        choices = [str(choice["name"]) for choice in options[name].get("choices", ())]
        words = [each.text for each in starting(value.lstrip("@"), choices or listed.get(options[name]["type"], []))]
    if " " in as_typed:  # it may be finished, so only what would carry it on
        words = [each.text for each in starting(as_typed, words) if len(each.text) > len(as_typed)]
    # A word that ends in a colon would be read as the next option.
    return [Suggestion(as_typed, f'"{word}"' if re.search(r" \S+:", word) else word) for word in words]

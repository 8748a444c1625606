"""Lines such as `@player1 /hit target:Tom damage:9 pi`, as Discord would send them."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from discord import AppCommandOptionType as OptionType

Options = Mapping[str, dict[str, Any]]
File = tuple[str, bytes]  # its name, and what it holds
FindFile = Callable[[str], File]  # from what was typed for it, which may be nothing

LONGEST_LINE = 8_000  # characters
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Mistyped(Exception):
    """A line that Discord's own client would not have let through. The message says why."""


class Line(NamedTuple):
    command: str
    typed: dict[str, str]


def split_speaker(line: str) -> tuple[str | None, str]:
    speaker = re.match(r"@(\S+)\s*", line)
    return (speaker[1].lower(), line[speaker.end() :]) if speaker else (None, line)


def split_command(text: str, commands: Mapping[str, Options]) -> Line:
    if len(text) > LONGEST_LINE:
        raise Mistyped(f"A command can be {LONGEST_LINE:,} characters long at most.")
    words = text.removeprefix("/").lower().split()
    command = next((name for name in (" ".join(words[:2]), " ".join(words[:1])) if name in commands), None)
    if command is None:
        family = [name for name in commands if name.split()[:1] == words[:1]]
        near = family or get_close_matches(" ".join(words[:1]), commands, cutoff=0.5)
        cause = f"/{words[0]} is a group of commands" if family else "There is no such command"
        raise Mistyped(f"{cause}. Try {', '.join(f'/{name}' for name in near or ['help'])}.")
    rest = re.sub(rf"^/?\s*(\S+\s*){{{len(command.split())}}}", "", text)
    # A value runs up to the next word that ends in a colon, unless it is in double quotes.
    typed: dict[str, str] = {}
    while rest:
        option = re.match(r'([\w-]+):\s*(?:"([^"]*)"(?=\s|$)|(.*?)(?=\s+[a-zA-Z][\w-]*:(?![/\\])|\s*$))\s*', rest)
        name = option[1].lower() if option else ""
        if not option or name not in commands[command] or name in typed:
            listed = ", ".join(commands[command]) or "none"
            raise Mistyped(
                f"Give each option once, as name:value. /{command} has: {listed}. I stopped at “{rest[:40]}”."
            )
        typed[name] = option[2] or option[3] or ""
        rest = rest[option.end() :]
    return Line(command, typed)


def from_disk(typed: str) -> File:
    if not typed:
        raise Mistyped("Name the file, as in file:hero.gcs.")
    try:
        return Path(typed).name, Path(typed).expanduser().read_bytes()
    except OSError as error:
        raise Mistyped(f"{typed} cannot be read: {error.strerror}.") from None
    except (RuntimeError, ValueError):  # such as ~nobody
        raise Mistyped(f"{typed} is not a path on this machine.") from None


def values(
    line: Line,
    options: Options,
    people: Mapping[str, object],
    channels: Mapping[str, object],
    find_file: FindFile = from_disk,
) -> dict[str, Any]:
    """A line's options, each as a value of its declared type."""
    given = {name: typed for name, typed in line.typed.items() if typed}
    required = [name for name, option in options.items() if option.get("required")]
    files = {name for name in (*given, *required) if options[name]["type"] == OptionType.attachment.value}
    if missing := [name for name in required if name not in given and name not in files]:
        raise Mistyped(f"/{line.command} needs {', '.join(missing)}.")
    read = {name: _value(typed, options[name], people, channels) for name, typed in given.items() if name not in files}
    return read | {name: find_file(given.get(name, "")) for name in files}


def _value(typed: str, option: dict[str, Any], people: Mapping[str, object], channels: Mapping[str, object]) -> object:
    name = option["name"]
    kind = OptionType(option["type"])
    named: Mapping[str, object] | None = {
        OptionType.boolean: _TRUTH,
        OptionType.user: people,
        OptionType.channel: channels,
    }.get(kind)
    if option.get("choices"):
        named = {str(choice["name"]): choice["value"] for choice in option["choices"]}
    if named is not None:
        word = typed.lower().lstrip("@#")
        if word not in named:
            raise Mistyped(f"{name} must be one of: {', '.join(named)}.")
        return named[word]
    return typed if kind is OptionType.string else _number(typed, option, whole=kind is OptionType.integer)


def _number(typed: str, option: dict[str, Any], *, whole: bool) -> float:
    least = option.get("min_value", -(2**53))
    most = option.get("max_value", 2**53 - 1)
    try:
        number = int(typed) if whole else float(typed)
    except ValueError:
        kind = "a whole number" if whole else "a number"
        raise Mistyped(f"{option['name']} must be {kind}, such as 12.") from None
    if not least <= number <= most:
        raise Mistyped(f"{option['name']} must be from {least:,.0f} to {most:,.0f}.")
    return number

"""Buttons, menus and forms. An id holds all that a press needs, so it works for as long as its message lasts.

Their text is plain, and never read as Markdown.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

Style = Literal["primary", "secondary", "danger"]

MOST_ENTRIES = 25  # in a menu, by Discord's limit

_FORMAT = "v1"
_ID = re.compile(rf"{_FORMAT}:([a-z-]+)((?::-?\d{{1,18}})*)")


def component_id(verb: str, *arguments: int) -> str:
    """Such as `v1:undo:31`. `cogs.components.routing` says what each verb does."""
    return ":".join([_FORMAT, verb, *map(str, arguments)])


def read_id(text: str) -> tuple[str, list[int]] | None:
    """The verb and its arguments."""
    match = _ID.fullmatch(text)
    return (match[1], [int(argument) for argument in match[2].split(":")[1:]]) if match else None


class Button(NamedTuple):
    label: str
    id: str
    style: Style = "secondary"


def button(label: str, verb: str, *arguments: int, style: Style = "secondary") -> Button:
    return Button(label, component_id(verb, *arguments), style)


PLAY = button("Play", "play", style="primary")
MAP = button("Map", "map")


def page_buttons(verb: str, page: int, pages: int) -> list[Button]:
    return [button("Previous page", verb, page - 1), button("Next page", verb, page + 1)] if pages > 1 else []


class MenuEntry(NamedTuple):
    label: str
    value: str  # what comes back in `Request.chosen`
    description: str | None = None
    chosen: bool = False


class Menu(NamedTuple):
    prompt: str
    id: str
    entries: Sequence[MenuEntry]  # from 1 to MOST_ENTRIES
    most: int = 1  # that may be chosen together


class FormField(NamedTuple):
    label: str
    name: str  # its key in `Request.entered`
    longest: int
    required: bool = True
    filled_in: str | None = None


class Form(NamedTuple):
    """It opens in place of a reply."""

    title: str
    id: str
    fields: Sequence[FormField]  # Discord takes 1 to 5

"""A card is a message before it becomes an embed or plain text. This holds its buttons, menus and forms too.

A component's id holds all that a press needs, so it works for as long as its message lasts. A component's text is
plain, and is never read as Markdown.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal, NamedTuple
from urllib.parse import parse_qsl, urlencode

Style = Literal["primary", "secondary", "danger"]

MOST_ENTRIES = 25  # in a menu, by Discord's limit
MOST_ROWS = 5  # of menus and buttons in a message

_FORMAT = "v1"
_ID = re.compile(rf"{_FORMAT}:([a-z-]+)((?::-?\d{{1,18}})*)(?:\?.*)?")
_LONGEST_ID = 100  # characters, by Discord's limit


def component_id(verb: str, *arguments: int) -> str:
    """An id such as `v1:undo:31`. `cogs.components.verbs` says what each verb does."""
    return ":".join([_FORMAT, verb, *map(str, arguments)])


def read_id(text: str) -> tuple[str, list[int]] | None:
    """The verb and the arguments in a component's id, or None if it is not one of ours."""
    match = _ID.fullmatch(text)
    return (match[1], [int(argument) for argument in match[2].split(":")[1:]]) if match else None


class Button(NamedTuple):
    label: str
    id: str
    style: Style = "secondary"
    is_disabled: bool = False


def button(label: str, verb: str, *arguments: int, style: Style = "secondary") -> Button:
    return Button(label, component_id(verb, *arguments), style)


def button_with_options(label: str, verb: str, options: Mapping[str, object]) -> Button | None:
    """A button whose id ends in a command's options, as in `v1:ruling?dr=60`. It is None if they are too long."""
    custom_id = f"{component_id(verb)}?{urlencode(options, safe='()[]/*,')}"
    return Button(label, custom_id) if len(custom_id) <= _LONGEST_ID else None


def options_in(custom_id: str) -> dict[str, str]:
    return dict(parse_qsl(custom_id.partition("?")[2]))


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
    most: int = 1  # how many entries may be chosen together


class FormField(NamedTuple):
    label: str
    name: str  # its key in `Request.entered`
    longest: int
    required: bool = True
    filled_in: str | None = None
    is_multiline: bool = False
    placeholder: str | None = None  # shown while it is empty


class Form(NamedTuple):
    """A set of boxes to fill in, which opens in place of a reply."""

    title: str
    id: str
    fields: Sequence[FormField]  # Discord takes 1 to 5


# How many characters of lines fit in one message, leaving room for the title, the footer and any pings.
EMBED_ROOM = 3_900
PLAIN_ROOM = 1_200


class Tone(IntEnum):
    """The colour of a card's edge. It never says anything that the card's words do not."""

    CALM = 0x4C9BE8
    GOOD = 0x3BB273
    WORN = 0xE8B23A
    HURT = 0xE0524D
    QUIET = 0x80848E


class Attachment(NamedTuple):
    name: str
    make: Callable[[], bytes]  # slow, so it is called off the event loop
    alt: str | None = None  # only a picture has one
    in_play: bool = False  # part of a move's reply, so it must not queue behind odds and charts


@dataclass(frozen=True)
class Card:
    title: str
    lines: Sequence[str] = ()
    footer: str = ""  # plain text, not Markdown
    tone: Tone = Tone.CALM
    buttons: Sequence[Button] = ()
    attachments: Sequence[Attachment] = ()
    pings: Sequence[int] = ()
    menus: Sequence[Menu] = ()  # a row each, above the buttons
    keeps_its_pings: bool = False  # an edit leaves the message's mentions, as those people may still be awaited

    def plus(self, *lines: str) -> "Card":
        return replace(self, lines=[*self.lines, *lines])

    def fits(self, room: int) -> bool:
        """Whether the card fits in one message that has room for this many characters."""
        return len(paginate(self.lines, room)) == 1

    def with_first(self, *buttons: Button) -> "Card":
        return replace(self, buttons=[*buttons, *self.buttons])

    def pinging(self, users: Iterable[int]) -> "Card":
        """The card with pings for these users, and a Play button so that they can act from it."""
        pings = list(dict.fromkeys([*self.pings, *users]))
        buttons = [*self.buttons, PLAY] if pings and PLAY not in self.buttons else self.buttons
        return replace(self, pings=pings, buttons=buttons)


def length(text: str) -> int:
    """The text's length in UTF-16 units, which is the stricter way to count an emoji."""
    return len(text.encode("utf-16-le", "replace")) // 2


def shortened(text: str, most: int) -> str:
    if 2 * len(text) <= most or length(text) <= most:  # most texts are too short to need measuring
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def paginate(blocks: Iterable[str], room: int, gap: int = 1) -> list[list[str]]:
    """Fill pages with whole blocks, `gap` characters apart, cutting only one that is larger than a page."""
    pages: list[list[str]] = [[]]
    used = 0
    for piece, size in _pieces(blocks, room):
        if used + size > room:
            pages.append([])
            used = 0
        pages[-1].append(piece)
        used += size + gap
    return pages


def _pieces(blocks: Iterable[str], room: int) -> Iterator[tuple[str, int]]:
    half = room // 2  # so that a piece fits even if it is all emoji
    for block in blocks:
        size = length(block)
        if size < room:
            yield block, size
        else:
            pieces = (block[start : start + half] for start in range(0, len(block), half))
            yield from ((piece, length(piece)) for piece in pieces)

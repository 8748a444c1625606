"""A card as Discord messages: an embed where that is allowed, and plain text where it is not."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any

import aiohttp
import discord
from discord import ui

from bot.cards.kit.card import EMBED_ROOM, PLAIN_ROOM, Button, Card, Form, Menu, paginate, shortened
from bot.cards.kit.text import plain, present

Message = dict[str, Any]  # keyword arguments for sending or editing

# What a request to Discord can end in, once discord.py has given up retrying.
UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_MOST_PINGS = 80  # that fit in a message beside an embed
_MOST_PLAIN_PINGS = 20  # that fit beside a card in plain text

# Discord's limits, in characters.
_TITLE = 256
_BUTTON_LABEL = 80
_MENU_PROMPT = 150
_MENU_TEXT = 100
_FORM_TEXT = 45


def room(permissions: discord.Permissions) -> int:
    """How many characters of a card fit in one message here."""
    return EMBED_ROOM if permissions.embed_links else PLAIN_ROOM


def can_post(permissions: discord.Permissions, *, in_thread: bool) -> bool:
    may_send = permissions.send_messages_in_threads if in_thread else permissions.send_messages
    return permissions.view_channel and may_send


def render(card: Card, permissions: discord.Permissions, files: Sequence[discord.File] = ()) -> list[Message]:
    """Make a card's messages. There is usually one, but a long card runs on, with its buttons at the end."""
    pages = paginate(card.lines, room(permissions))
    messages: list[Message] = []
    for number, page in enumerate(pages, 1):
        title = shortened(card.title, _TITLE) if number == 1 else ""
        footer = card.footer if number == len(pages) else ""
        body = "\n".join(page).strip("\n")
        if permissions.embed_links:
            embed = discord.Embed(title=title, description=body, colour=int(card.tone))
            messages.append({"embed": embed.set_footer(text=footer) if footer else embed})
        else:
            text = present(title and f"**{title}**", body, *(f"*{plain(line)}*" for line in footer.splitlines()))
            messages.append({"content": "\n".join(text)})
    first, last = messages[0], messages[-1]
    pings = card.pings[: _MOST_PINGS if permissions.embed_links else _MOST_PLAIN_PINGS]
    if pings:
        first["content"] = "\n".join(present(" ".join(f"<@{user}>" for user in pings), first.get("content")))
        users = [discord.Object(user) for user in pings]
        first["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    if card.buttons or card.menus:
        last["view"] = _view_of(card)
    if files:
        last["files"] = list(files)
        pictures = [file for file in files if file.description]
        if pictures and "embed" in last:
            last["embed"].set_image(url=f"attachment://{pictures[0].filename}")
    return messages


def as_edit(message: Message) -> Message:
    """The arguments that turn an old message into this one. An edit keeps whatever it does not clear."""
    kept = {name: value for name, value in message.items() if name != "files"}
    return {"content": None, "embed": None, "view": None, "attachments": message.get("files", [])} | kept


def upload_size(messages: Iterable[Message]) -> int:
    """How many bytes of files the messages have."""
    return sum(len(file.fp.getvalue()) for message in messages for file in message.get("files", ()))


def for_another_try(messages: Iterable[Message]) -> list[Message]:
    """Copy the messages with fresh files, since a file can be sent only once."""
    return [each | {"files": [*map(_copy, each["files"])]} if "files" in each else each for each in messages]


def _copy(file: discord.File) -> discord.File:
    file.reset()
    return discord.File(BytesIO(file.fp.read()), file.filename, description=file.description)


def discard(sent: Iterable[Message]) -> None:
    """Empty the views of sent messages. A view and its items refer to each other, so this frees them at once."""
    for message in sent:
        if "view" in message:
            message["view"].clear_items()


def _view_of(card: Card) -> ui.View:
    view = ui.View(timeout=None)
    for menu in card.menus:
        view.add_item(_select(menu))
    buttons: dict[str, Button] = {}
    for each in card.buttons:
        buttons.setdefault(each.id, each)  # Discord refuses a message in which two have the same id
    for label, custom_id, style, is_disabled in buttons.values():
        text = shortened(label, _BUTTON_LABEL)
        view.add_item(
            ui.Button(label=text, custom_id=custom_id, style=discord.ButtonStyle[style], disabled=is_disabled)
        )
    view.stop()
    return view


def _select(menu: Menu) -> ui.Select[ui.View]:
    prompt = shortened(menu.prompt, _MENU_PROMPT)
    most = min(menu.most, len(menu.entries))
    select: ui.Select[ui.View] = ui.Select(custom_id=menu.id, placeholder=prompt, max_values=most)
    for entry in menu.entries:
        label = shortened(entry.label, _MENU_TEXT)
        description = entry.description and shortened(entry.description, _MENU_TEXT)
        select.add_option(label=label, value=entry.value, description=description, default=entry.chosen)
    return select


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=shortened(form.title, _FORM_TEXT), custom_id=form.id)
    for field in form.fields:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field.name,
            style=discord.TextStyle.paragraph if field.is_multiline else discord.TextStyle.short,
            max_length=field.longest,
            required=field.required,
            default=field.filled_in,
            placeholder=field.placeholder,
        )
        modal.add_item(ui.Label(text=shortened(field.label, _FORM_TEXT), component=box))
    modal.stop()
    return modal

"""Discord messages in a terminal."""

from collections.abc import Mapping

import discord
from rich.console import Console, Group
from rich.panel import Panel
from rich.text import Text

from bot.practice.markdown import styled


def _controls(message: discord.Message) -> list[discord.Component]:
    return [item for row in message.components if isinstance(row, discord.ActionRow) for item in row.children]


def buttons(message: discord.Message) -> list[discord.Button]:
    return [item for item in _controls(message) if isinstance(item, discord.Button)]


def menus(message: discord.Message) -> list[discord.SelectMenu]:
    return [item for item in _controls(message) if isinstance(item, discord.SelectMenu)]


def _listed(menu: discord.SelectMenu) -> Text:
    text = Text(f"{menu.placeholder}:" + (f" (up to {menu.max_values})" if menu.max_values > 1 else ""), "magenta")
    for entry in menu.options:
        text.append(f"\n  ({'*' if entry.default else ' '}) {entry.label}")
        if entry.description:
            text.append(f"  {entry.description}", "dim")
    return text


def show(
    console: Console, message: discord.Message, names: Mapping[int, str], files: list[Text], only_for: str | None
) -> None:
    """Print a message, with its files. `only_for` names the one person who can see it, if it is private."""
    if message.content:
        console.print(styled(message.content, names))
    for embed in message.embeds:
        title = styled(embed.title or "", names)
        title.stylize("bold")
        labels = Text(
            "  ".join(f"({button.label})" if button.disabled else f"[{button.label}]" for button in buttons(message)),
            "magenta",
        )
        words = [title, styled(embed.description or "", names), Text(embed.footer.text or "", "dim")]
        parts = [*words, *map(_listed, menus(message)), labels]
        private = Text(f"only {only_for} sees this") if only_for else None
        panel = Panel(
            Group(*filter(None, parts)),
            title=private,
            title_align="right",
            border_style=str(embed.colour),
            expand=False,
        )
        console.print(panel)
    for file in files:
        console.print(file, soft_wrap=True)

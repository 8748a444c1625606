"""Discord messages in a terminal."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

import discord
from rich.console import Console, Group
from rich.panel import Panel
from rich.text import Text

_PIECE = re.compile(
    r"\\(?P<escaped>\W|_)|`(?P<code>[^`]+)`|(?P<mark>\*\*|~~|__)|<@(?P<user>\d+)>|<t:(?P<time>\d+):D>|.", re.DOTALL
)
_STYLES = {"**": "bold", "~~": "strike", "__": "underline"}


def styled(markdown: str, names: Mapping[int, str]) -> Text:
    """The little of Discord's Markdown that cards use."""
    text, marks = Text(), set[str]()
    for piece in _PIECE.finditer(re.sub(r"(?m)^> ", "  ", markdown.replace("\u200b", ""))):
        if piece["mark"]:
            marks ^= {_STYLES[piece["mark"]]}
        elif piece["user"]:
            text.append(f"@{names.get(int(piece['user']), 'someone')}", "blue")
        elif piece["time"]:
            text.append(f"{datetime.fromtimestamp(int(piece['time']), UTC):%Y-%m-%d}")
        else:
            text.append(piece["escaped"] or piece["code"] or piece[0], "cyan" if piece["code"] else " ".join(marks))
    return text


def buttons(message: discord.Message) -> list[discord.Button]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [item for row in rows for item in row.children if isinstance(item, discord.Button)]


def show(
    console: Console, message: discord.Message, names: Mapping[int, str], files: list[Text], only_for: str | None
) -> None:
    if message.content:
        console.print(styled(message.content, names))
    for embed in message.embeds:
        title = styled(embed.title or "", names)
        title.stylize("bold")
        labels = Text("  ".join(f"[{button.label}]" for button in buttons(message)), "magenta")
        parts = [title, styled(embed.description or "", names), Text(embed.footer.text or "", "dim"), labels]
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

"""As much of Discord's Markdown as cards use, for the page and for the terminal. Anything else stays as text."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape
from rich.text import Text

_TAG = re.compile(r"<@(?P<user>\d{1,20})>|<t:(?P<time>\d{1,10})(?::(?P<style>[a-zA-Z]))?>")
_TERMINAL_STYLES = {"**": "bold", "__": "underline", "~~": "strike", "*": "italic", "_": "italic"}


def _mention_or_time(state: StateInline, silent: bool) -> bool:
    """The parser's rule for Discord's own tags, such as `<@123>` and `<t:1798372800:R>`."""
    if not (tag := _TAG.match(state.src, state.pos)):
        return False
    if not silent:
        if tag["user"]:
            state.push("mention", "", 0).content = state.env["names"].get(int(tag["user"]), "someone")
        else:
            moment = datetime.fromtimestamp(int(tag["time"]), UTC)
            state.push("time", "", 0).meta = {"moment": moment, "is_a_date": tag["style"] in {"d", "D"}}
    state.pos = tag.end()
    return True


def _mention(renderer: RendererHTML, tokens: Sequence[Token], at: int, *_: Any) -> str:
    return f'<span class="mention">@{escape(tokens[at].content)}</span>'


def _time(renderer: RendererHTML, tokens: Sequence[Token], at: int, *_: Any) -> str:
    moment = tokens[at].meta["moment"].astimezone()
    return f"{moment.day} {moment:%B %Y}" + ("" if tokens[at].meta["is_a_date"] else f" {moment:%H:%M}")


def _code(renderer: RendererHTML, tokens: Sequence[Token], at: int, *_: Any) -> str:
    code = escape(tokens[at].content)
    if code.startswith("/"):
        return f'<button type="button" class="command" data-lines="{code}">{code}</button>'
    return f"<code>{code}</code>"


def _bold_or_underline(renderer: RendererHTML, tokens: Sequence[Token], at: int, *_: Any) -> str:
    tag = "u" if tokens[at].markup == "__" else "strong"
    return f"<{tag}>" if tokens[at].nesting == 1 else f"</{tag}>"


def _link(renderer: RendererHTML, tokens: Sequence[Token], at: int, *_: Any) -> str:
    address = escape(tokens[at].attrs["href"])
    return f'<a href="{address}" target="_blank" rel="noreferrer">'


_PARSER = MarkdownIt("zero", {"breaks": True})
_PARSER.enable(["backticks", "blockquote", "emphasis", "escape", "link", "newline", "strikethrough"])
_PARSER.inline.ruler.push("mention_or_time", _mention_or_time)
_PARSER.add_render_rule("mention", _mention)
_PARSER.add_render_rule("time", _time)
_PARSER.add_render_rule("code_inline", _code)
_PARSER.add_render_rule("strong_open", _bold_or_underline)
_PARSER.add_render_rule("strong_close", _bold_or_underline)
_PARSER.add_render_rule("link_open", _link)


def as_html(markdown: str, names: Mapping[int, str]) -> Markup:
    return Markup(_PARSER.render(markdown, {"names": names}))


def styled(markdown: str, names: Mapping[int, str]) -> Text:
    """Styled text for a terminal. It keeps its lines as they are, and a quotation is indented."""
    lines = re.sub(r"(?m)^> ", "  ", markdown).split("\n")
    return Text("\n").join(_styled_line(line, names) for line in lines)


def _styled_line(line: str, names: Mapping[int, str]) -> Text:
    text = Text()
    styles: list[str] = []  # of the marks that are open
    address = ""
    for token in _PARSER.parseInline(line, {"names": names})[0].children or ():
        if token.type == "mention":
            text.append(f"@{token.content}", "blue")
        elif token.type == "time":
            text.append(token.meta["moment"].strftime("%Y-%m-%d" if token.meta["is_a_date"] else "%Y-%m-%d %H:%M UTC"))
        elif token.type == "link_open":
            address = str(token.attrs["href"])
        elif token.type == "link_close":
            text.append(f" ({address})")
        elif token.nesting == 1:
            styles.append(_TERMINAL_STYLES[token.markup])
        elif token.nesting == -1:
            styles.pop()
        else:
            text.append(
                token.content.replace("\u200b", ""), "cyan" if token.type == "code_inline" else " ".join(styles)
            )
    return text

"""As much of Discord's Markdown as cards use, as HTML. Whatever else is in the text stays text."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

_TAG = re.compile(r"<@(?P<user>\d{1,20})>|<t:(?P<time>\d{1,10})(?::(?P<style>[a-zA-Z]))?>")


def _mention_or_time(state: StateInline, silent: bool) -> bool:
    if not (tag := _TAG.match(state.src, state.pos)):
        return False
    if not silent:
        token = state.push("mention" if tag["user"] else "text", "", 0)
        if tag["user"]:
            token.content = state.env["names"].get(int(tag["user"]), "someone")
        else:
            moment = datetime.fromtimestamp(int(tag["time"])).astimezone()
            token.content = f"{moment.day} {moment:%B %Y}" + ("" if tag["style"] in {"d", "D"} else f" {moment:%H:%M}")
    state.pos = tag.end()
    return True


def _mention(renderer: RendererHTML, tokens: Sequence[Token], at: int, *_: Any) -> str:
    return f'<span class="mention">@{escape(tokens[at].content)}</span>'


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
_PARSER.add_render_rule("code_inline", _code)
_PARSER.add_render_rule("strong_open", _bold_or_underline)
_PARSER.add_render_rule("strong_close", _bold_or_underline)
_PARSER.add_render_rule("link_open", _link)


def as_html(markdown: str, names: Mapping[int, str]) -> Markup:
    return Markup(_PARSER.render(markdown, {"names": names}))

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.kit.text import plain
from bot.practice.markdown import as_html


@pytest.mark.parametrize(
    ("markdown", "drawn"),
    [
        ("**a** __b__ ~~c~~ *d*", "<p><strong>a</strong> <u>b</u> <s>c</s> <em>d</em></p>"),
        ("a\n> b\n> c\n\nd", "<p>a</p><blockquote><p>b<br>c</p></blockquote><p>d</p>"),
        ("<@5> <@6>", '<p><span class="mention">@&lt;gm&gt;</span> <span class="mention">@someone</span></p>'),
        ("<t:1798372800:D>", "<p>27 December 2026</p>"),
        ("`<b>`", "<p><code>&lt;b&gt;</code></p>"),
        (
            '`/a "b"`',
            '<p><button type="button" class="command" data-lines="/a &#34;b&#34;">/a &#34;b&#34;</button></p>',
        ),
        ("[a](https://a.invalid)", '<p><a href="https://a.invalid" target="_blank" rel="noreferrer">a</a></p>'),
        ("[a](javascript:b) <b> &amp;", "<p>[a](javascript:b) &lt;b&gt; &amp;amp;</p>"),
    ],
)
def test_what_cards_use_is_drawn(markdown, drawn):
    assert as_html(markdown, {5: "<gm>"}).replace("\n", "") == drawn


@given(st.text("*_~`<>@#&[]()!:/\\|-+.'\" 1aé", min_size=1).map(str.strip).filter(bool))
def test_a_name_reads_as_it_was_typed(name):
    for markdown, words in [("{}", "{}"), ("**{}**: hit", "{}: hit"), ("~~**{}** is hit~~", "{} is hit")]:
        drawn = re.sub(r"</?(p|strong|s)>|\u200b|\n", "", as_html(markdown.format(plain(name)), {}))
        assert "<" not in drawn
        assert html.unescape(drawn) == words.format(name)

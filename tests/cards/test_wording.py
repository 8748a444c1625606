import ast
import re
from pathlib import Path
from typing import get_args

import pytest

from bot.cards import refusals
from bot.cards.kit.card import length, paginate
from bot.cards.kit.gauges import bar
from bot.cards.kit.text import plain
from bot.cards.narration.event_words import MASKED_VERBS
from bot.rules import events
from bot.rules.gurps.damage_notation import _NOT_FOR_US
from bot.rules.values.gauges import Gauge
from bot.table.seat import _IN_A_DUEL
from tests.server import shown

PROJECT = Path(__file__).parents[2]


def refusals_raised():
    """Each reason that the source gives, with the facts that go with it."""
    for file in (*PROJECT.glob("bot/**/*.py"), *PROJECT.glob("cogs/**/*.py")):
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Refusal":
                given = call.args[0]
                for reason in [given.body, given.orelse] if isinstance(given, ast.IfExp) else [given]:
                    if isinstance(reason, ast.Constant):
                        yield reason.value, {keyword.arg for keyword in call.keywords}
    for usual, in_a_duel in _IN_A_DUEL.items():
        yield in_a_duel, set(re.findall(r"\{(\w+)\}", refusals.WORDING[usual]))
    yield from ((reason, {"typed"}) for reason in _NOT_FOR_US)


def test_every_refusal_has_wording_and_the_facts_for_it():
    raised = list(refusals_raised())
    assert {reason for reason, _ in raised} == refusals.WORDING.keys()
    for reason, facts in raised:
        assert set(re.findall(r"\{(\w+)\}", refusals.WORDING[reason])) <= facts, reason


def test_every_event_on_a_masked_unit_has_a_verb():
    told_in_full = get_args(events.OnTheMap | events.MayWait | events.Nova)
    masked = [event for event in get_args(events.OnAUnit) if event not in told_in_full]
    assert {event.model_fields["type"].default for event in masked} | {"reveals"} == MASKED_VERBS.keys()


@pytest.mark.parametrize(
    "name", ["**x**", "@everyone", "<@1234>", "`a`", "[a](https://b.example)", "~~_x_~~", "||x||", "# x", "a\\", "> x"]
)
def test_a_name_is_shown_as_it_was_typed(name):
    assert shown(f"**{plain(name)}**") == name
    assert not re.search(r"@everyone|<@\d|://", plain(name))


@pytest.mark.parametrize(("current", "filled"), [(-5, 0), (0, 0), (1, 1), (500, 5), (999, 9), (1000, 10), (1500, 10)])
def test_a_bar_is_full_or_empty_only_when_the_pool_is(current, filled):
    assert bar(Gauge(name="front", current=current, normal=1000)) == f"`{'█' * filled}{'░' * (10 - filled)}`"


def test_pages_lose_nothing_and_never_overflow():
    blocks = ["a" * 30, "🚀" * 45, "", "b" * 250, "c"]
    pages = paginate(blocks, 100)
    assert "".join(piece for page in pages for piece in page) == "".join(blocks)
    assert max(length("\n".join(page)) for page in pages) <= 100

"""Menus and forms, from a card to Discord and back."""

from dataclasses import replace

import pytest

from bot.cards import notices
from bot.cards.kit.card import Card, Form, FormField, Menu, MenuEntry, button, component_id
from cogs.components.verbs import VERBS
from cogs.runtime.reply import Reply
from tests.server import Answer

ENTRIES = [MenuEntry("**Tom**", "1", "51/60", chosen=True), MenuEntry("🚀" * 60, "2"), MenuEntry("Orc", "3")]
CARD = Card(
    "Console", buttons=[button("Options", "options", 7)], menus=[Menu("Target", component_id("aim", 7), ENTRIES, 9)]
)
FORM = Form("Options", component_id("set", 7), [FormField("Skill", "skill", 3), FormField("Note", "note", 40, False)])


@pytest.fixture
async def console(server, monkeypatch):
    async def aim(request, unit):
        return Reply(private=replace(CARD, title=f"{unit} aims at {request.chosen}", menus=()), in_place=True)

    async def options(request, unit):
        return FORM

    async def submitted(request, unit):
        return Reply(private=Card(f"{unit} has {request.entered}"))

    for verb, handler in {"aim": aim, "options": options, "set": submitted}.items():
        monkeypatch.setitem(VERBS, verb, handler)
    monkeypatch.setattr(notices, "HELP", CARD)
    return (await server.say("/help")).messages[0]


async def test_a_menu_has_a_row_above_the_buttons_and_fits_discords_limits(console):
    (menu,), (options,) = (row.children for row in console.components)
    assert (menu.placeholder, menu.min_values, menu.max_values, options.label) == ("Target", 1, 3, "Options")
    assert [(each.label, each.value, each.description, each.default) for each in menu.options] == [
        ("**Tom**", "1", "51/60", True),
        ("🚀" * 49 + "…", "2", None, False),
        ("Orc", "3", None, False),
    ]


async def test_a_choice_reaches_its_verb_even_after_a_restart(server, console):
    await server.restart()
    answer = Answer(await server.people["gm"].select(console, ["1", "3"]))
    assert "7 aims at ['1', '3']" in answer
    assert answer.messages[0].id == console.id
    assert len(answer.messages[0].components) == 1


async def test_a_form_comes_back_by_field(server, console):
    form = await server.people["gm"].click(console, label="Options")
    assert [label["label"] for label in form.modal["components"]] == ["Skill", "Note"]
    answer = Answer(await server.people["gm"].submit_modal(form, {"skill": " 14", "note": ""}))
    assert "7 has {'skill': '14', 'note': ''}" in answer


async def test_the_library_keeps_no_view_for_a_card_or_a_form(server, console):
    await server.people["gm"].click(console, label="Options")
    store = server.bot._connection._view_store
    assert (store._views, store._modals) == ({}, {})

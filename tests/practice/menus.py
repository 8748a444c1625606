"""A /help card with menus and a form of two fields. `python -m tests.practice.menus` is `shields-up` with it."""

from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from bot.cards import notices
from bot.cards.kit.card import Card, Form, FormField, Menu, MenuEntry, button, component_id
from bot.cards.kit.text import plain
from bot.cli import app
from cogs.components.verbs import VERBS
from cogs.runtime.reply import Reply

TARGETS = [MenuEntry("Tom", "t", "51/60"), MenuEntry("Orc 1", "o1"), MenuEntry("<i>Elf</i>", "e")]
UNITS = [MenuEntry("Orc 1", "o1", chosen=True), MenuEntry("Orc 2", "o2"), MenuEntry("Smith, John", "s")]
MENUS = [Menu("Target", component_id("test-menu", 1), TARGETS), Menu("Units", component_id("test-menu", 2), UNITS, 2)]
CARD = Card("Menus", buttons=[button("Options", "test-form")], menus=MENUS)
FIELDS = [FormField("Skill", "skill", 3), FormField("Note", "note", 40, required=False)]


async def chosen(request, menu):
    return Reply(private=replace(CARD, title=f"Menu {menu} has {' and '.join(request.chosen)}"), in_place=True)


async def form(request):
    return Form("Options", component_id("test-entered"), FIELDS)


async def entered(request):
    return Reply(private=Card(plain(f"Entered {request.entered}")))


@contextmanager
def menus_on_the_help_card():
    verbs = {"test-menu": chosen, "test-form": form, "test-entered": entered}
    with patch.object(notices, "HELP", CARD), patch.dict(VERBS, verbs):
        yield


if __name__ == "__main__":
    with menus_on_the_help_card():
        app()

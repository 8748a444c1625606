"""A card's buttons and menus, and a form, as discord.py's items.

Each is stopped before it is sent. Presses are routed by id, so the library need not keep a view for every card.
"""

import discord
from discord import ui

from bot.cards.kit.card import Card, shortened
from bot.cards.kit.components import Form, Menu

# Discord's limits, in characters.
_BUTTON_LABEL = 80
_MENU_PROMPT = 150
_MENU_TEXT = 100
_FORM_TEXT = 45


def view_of(card: Card) -> ui.View:
    view = ui.View(timeout=None)
    for menu in card.menus:
        view.add_item(_select(menu))
    for label, custom_id, style in card.buttons:
        view.add_item(
            ui.Button(label=shortened(label, _BUTTON_LABEL), custom_id=custom_id, style=discord.ButtonStyle[style])
        )
    view.stop()
    return view


def _select(menu: Menu) -> ui.Select[ui.View]:
    select: ui.Select[ui.View] = ui.Select(
        custom_id=menu.id,
        placeholder=shortened(menu.prompt, _MENU_PROMPT),
        max_values=min(menu.most, len(menu.entries)),
    )
    for entry in menu.entries:
        select.add_option(
            label=shortened(entry.label, _MENU_TEXT),
            value=entry.value,
            description=entry.description and shortened(entry.description, _MENU_TEXT),
            default=entry.chosen,
        )
    return select


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=shortened(form.title, _FORM_TEXT), custom_id=form.id)
    for field in form.fields:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field.name, max_length=field.longest, required=field.required, default=field.filled_in
        )
        modal.add_item(ui.Label(text=shortened(field.label, _FORM_TEXT), component=box))
    modal.stop()
    return modal

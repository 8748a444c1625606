"""Answering an attack."""

from bot.cards.kit.card import Card, Tone
from bot.cards.kit.components import Button, Form, FormField, button, component_id
from bot.cards.kit.text import overridden
from bot.cards.sheets import encounter
from bot.rules.secrecy.views import AttackView


def defense_buttons(attack: int) -> list[Button]:
    return [
        button("Dodge", "dodge", attack, style="primary"),
        button("Take hits", "take", attack),
        button("Enter number dodged", "dodged", attack),
    ]


def attack_card(attack: AttackView, others: int) -> Card:
    footer = f"{others} more to answer after this one" if others else ""
    return Card(
        encounter.attack_line(attack), overridden(attack.overrides), footer, Tone.WORN, defense_buttons(attack.id)
    )


def dodged_form(attack: AttackView) -> Form:
    field = FormField(f"Hits dodged, from 0 to {attack.hits}", "dodged", longest=8)
    return Form("Enter number dodged", component_id("number-dodged", attack.id), [field])

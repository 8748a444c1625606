"""Answering an attack."""

from collections.abc import Sequence

from bot.cards.kit.components import Button, Form, FormField, button, component_id
from bot.cards.sheets.encounter import ANSWER_ATTACKS
from bot.rules.secrecy.views import AttackView


def defense_buttons(step: int, attacks: Sequence[int]) -> list[Button]:
    always = button("Always dodge", "always-dodge", step)
    if len(attacks) > 1:
        return [button("Dodge all", "dodge-all", step, style="primary"), ANSWER_ATTACKS, always]
    return [
        button("Dodge", "dodge", attacks[0], style="primary"),
        button("Take hits", "take", attacks[0]),
        button("Enter number dodged", "dodged", attacks[0]),
        always,
    ]


def dodged_field(attack: AttackView) -> FormField:
    return FormField(f"Hits dodged, from 0 to {attack.hits}", "dodged", longest=8)


def dodged_form(attack: AttackView) -> Form:
    return Form("Enter number dodged", component_id("number-dodged", attack.id), [dodged_field(attack)])

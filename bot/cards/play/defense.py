"""Answering an attack, and rolling HT."""

from collections.abc import Sequence

from bot.cards.kit import conditions
from bot.cards.kit.components import Button, Form, FormField, button, component_id
from bot.cards.kit.text import listed, name, some
from bot.cards.sheets.encounter import ANSWER_ATTACKS, ROLL_HT
from bot.rules.secrecy.views import AttackView
from bot.rules.state import events

POINT_DEFENCE, ALWAYS_DEFEND = "Point defence", "Always defend"
_UNITS_WITH_REASONS = 2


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


def point_defence_buttons(step: int, attacks: Sequence[int]) -> list[Button]:
    always = button(ALWAYS_DEFEND, "always-dodge", step)
    if len(attacks) > 1:
        return [button(POINT_DEFENCE, "dodge-all", step, style="primary"), ANSWER_ATTACKS, always]
    return [
        button(POINT_DEFENCE, "dodge", attacks[0], style="primary"),
        button("Take hits", "take", attacks[0]),
        ANSWER_ATTACKS._replace(label="Choose guns", style="secondary"),
        always,
    ]


def dodged_field(attack: AttackView) -> FormField:
    return FormField(f"Hits dodged, from 0 to {attack.hits}", "dodged", longest=8)


def dodged_form(attack: AttackView) -> Form:
    return Form("Enter number dodged", component_id("number-dodged", attack.id), [dodged_field(attack)])


def rolls_asked(owing: Sequence[events.UnitEvent]) -> list[str]:
    if len(owing) > _UNITS_WITH_REASONS:
        return [f"**Roll HT** {listed(some([name(event.unit) for event in owing], 8))}"]
    return [conditions.must_roll(event.unit, event.after.status) for event in owing if event.after.status]


def roll_buttons(owing: Sequence[events.UnitEvent]) -> list[Button]:
    if len(owing) == 1:
        return [button(ROLL_HT.label, "roll-ht", owing[0].unit.id, style=ROLL_HT.style)]
    return [ROLL_HT] if owing else []

"""The console's forms, whose boxes come from the actions' options. A form is None once it is no longer on offer."""

from bot.cards.kit.card import Form, FormField, component_id
from bot.cards.kit.text import present
from bot.cards.sheets.debts import dodged_field
from bot.rules.console.layout import Layout
from bot.rules.console.picks import ATTACK_BOXES, DIVERT_BOXES, DODGE_BOXES, SHIFT_BOXES
from bot.rules.values.fields import Option
from bot.rules.values.model import decimal
from bot.table.console import Stamp

_LONGEST_NUMBER = 16  # characters


def _box(option: Option, filled_in: object = None, *, required: bool = False) -> FormField:
    text = None if filled_in is None else str(filled_in)
    return FormField(option.label, option.name, option.longest, required or option.required, text)


def options_form(stamp: Stamp, layout: Layout) -> Form | None:
    if not layout.fire.form:
        return None
    now = layout.picks.options
    filled_in = now.given() | {
        "range": now.range and decimal(now.range),
        "rolled": now.rolled and " ".join(map(str, now.rolled)),
        "wounding": " ".join(present(now.wounding and decimal(now.wounding), now.bypass and "bypass")) or None,
        "bypass": now.bypass and "yes",
    }
    boxes = [_box(option, filled_in.get(field)) for field, option in ATTACK_BOXES.items() if field in layout.fire.form]
    return Form("Options for this attack", component_id("console-options-in", *stamp), boxes)


def with_a_modifier(layout: Layout) -> str:
    return f"{'Defend' if layout.is_in_melee else 'Dodge'} with a modifier"


def modifier_form(stamp: Stamp, layout: Layout) -> Form | None:
    if not layout.defences:
        return None
    boxes = [_box(DODGE_BOXES["modifier"], required=True)]
    if len(layout.attacks) > 1:
        boxes.append(FormField("Which attack's number? Empty for all", "attack", _LONGEST_NUMBER, required=False))
    return Form(with_a_modifier(layout), component_id("console-modifier-in", *stamp), boxes)


def dodged_form(stamp: Stamp, layout: Layout) -> Form | None:
    if not layout.may_enter_dodges:
        return None
    boxes = [dodged_field(layout.attacks[0])]
    if len(layout.attacks) > 1:
        which = FormField("Which attack's number?", "attack", _LONGEST_NUMBER, filled_in="1")
        boxes = [_box(DODGE_BOXES["dodged"], required=True), which]
    return Form("Enter number dodged", component_id("console-dodged-in", *stamp), boxes)


def shift_form(stamp: Stamp, layout: Layout) -> Form | None:
    if "shift" not in layout.amount_forms:
        return None
    boxes = [_box(SHIFT_BOXES[field]) for field in layout.shift_form]
    return Form("Shift another amount", component_id("console-shift-in", *stamp), boxes)


def divert_form(stamp: Stamp, layout: Layout) -> Form | None:
    if "divert" not in layout.amount_forms:
        return None
    boxes = [_box(option, required=field == "divert") for field, option in DIVERT_BOXES.items()]
    return Form("Divert another amount", component_id("console-divert-in", *stamp), boxes)

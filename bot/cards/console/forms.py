"""The console's forms. Each is None once it is no longer on offer."""

from bot.cards.kit.components import Form, FormField, component_id
from bot.cards.kit.text import present
from bot.cards.play.defense import dodged_field
from bot.rules.console.layout import Layout
from bot.rules.model import decimal
from bot.table.console import Stamp

_FIGURE = 16  # characters
_FACING = 20


def _optional(label: str, name: str, longest: int = _FIGURE, filled_in: object = None) -> FormField:
    return FormField(label, name, longest, required=False, filled_in=None if filled_in is None else str(filled_in))


def options_form(stamp: Stamp, layout: Layout) -> Form | None:
    if not layout.firing.options:
        return None
    now = layout.picks.options
    wounding = " ".join(present(now.wounding and decimal(now.wounding), now.bypass and "bypass")) or None
    fields = [
        _optional("Modifier, such as -2", "modifier", filled_in=now.modifier),
        _optional("Skill, in place of the weapon's", "skill", filled_in=now.skill),
        _optional("Range, in inches", "range", 30, now.range and decimal(now.range)),
        _optional("Shots", "shots", filled_in=now.shots),
        _optional("Dice thrown at the table: 4 5 6", "rolled", 1_000, now.rolled and " ".join(map(str, now.rolled))),
        _optional("Wounding multiplier, the word bypass, or both", "wounding", 40, wounding),
        _optional("Bypass the screen? Yes or no", "bypass", filled_in=now.bypass and "yes"),
    ]
    its_own = [field for field in fields if field.name in layout.firing.options]
    return Form("Options for this attack", component_id("console-options-in", *stamp), its_own)


def modifier_form(stamp: Stamp, layout: Layout) -> Form | None:
    if not layout.dodge_chances:
        return None
    which = [_optional("Which attack's number? Empty for all", "attack")] if len(layout.attacks) > 1 else []
    fields = [FormField("Modifier to Dodge", "modifier", _FIGURE), *which]
    return Form("Dodge with a modifier", component_id("console-modifier-in", *stamp), fields)


def dodged_form(stamp: Stamp, layout: Layout) -> Form | None:
    if not layout.may_enter_dodges:
        return None
    first, *others = layout.attacks
    fields = [
        FormField("Hits dodged", "dodged", _FIGURE),
        FormField("Which attack's number?", "attack", _FIGURE, True, "1"),
    ]
    return Form(
        "Enter number dodged", component_id("console-dodged-in", *stamp), fields if others else [dodged_field(first)]
    )


def shift_form(stamp: Stamp, layout: Layout) -> Form | None:
    if "shift" not in layout.amounts:
        return None
    fields = [
        FormField("To which facing?", "to", _FACING),
        _optional("From which? Empty for the strongest", "from", _FACING),
        _optional("Points. Empty for the most allowed", "amount"),
    ]
    for_the_roll = [_optional("Skill, in place of the unit's", "skill"), _optional("Modifier, such as -2", "modifier")]
    fields += [field for field in for_the_roll if field.name in layout.shift_options]
    return Form("Shift another amount", component_id("console-shift-in", *stamp), fields)


def divert_form(stamp: Stamp, layout: Layout) -> Form | None:
    if "divert" not in layout.amounts:
        return None
    fields = [
        FormField("MW to divert", "divert", 30),
        _optional("Into which facing? Empty for the lowest", "facing", _FACING),
        _optional("As a standing order? Yes or no", "repeat"),
    ]
    return Form("Divert another amount", component_id("console-divert-in", *stamp), fields)

"""The console's card: its lines, its buttons, and the notice of what the last press did."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cards.console import fine_aim, helm, menus
from bot.cards.console.answers import attack_lines
from bot.cards.console.fire import again_line, fire_lines, odds_in_brief
from bot.cards.kit import conditions
from bot.cards.kit.card import Attachment, Button, Card, Style, Tone, button
from bot.cards.kit.text import UNCHANGED, dotted, name, present, some
from bot.cards.narration.exchanges import narrate_exchange
from bot.cards.narration.steps import as_logged, narrate_step
from bot.cards.refusals import reason
from bot.cards.sheets import debts, overview, units
from bot.cards.sheets.debts import ALWAYS_DEFEND, POINT_DEFENCE
from bot.rules.choices.choice import Kind
from bot.rules.secrecy.views import OpenUnit, People, Played, left_waiting
from bot.rules.values.refusal import Refusal
from bot.table.console import Console, Stale

_LINES_LISTED = 6  # in a list of units, or of things that have happened
_BUTTONS_IN_A_ROW = 5  # four menus leave room for only one row

_BUTTONS: dict[Kind, tuple[str, Style]] = {
    "attack": ("Fire", "danger"),
    "seal": ("Seal", "primary"),
    "again": ("Again", "primary"),
    "dodge": ("Dodge", "primary"),
    "take": ("Take hits", "secondary"),
    "dodge all": ("Dodge all", "primary"),
    "take all": ("Take all", "secondary"),
    "always dodge": ("Always dodge", "secondary"),
    "roll": ("Roll HT", "danger"),
    "always roll": ("Always roll", "secondary"),
    "done": ("Done", "secondary"),
    "next": ("Next", "secondary"),
}
_FOR_SHIPS: dict[Kind, str] = {"dodge": POINT_DEFENCE, "dodge all": POINT_DEFENCE, "always dodge": ALWAYS_DEFEND}


class Notice(NamedTuple):
    """The lines at the top of the console that say what came of the last press."""

    lines: Sequence[str] = ()
    is_a_refusal: bool = False


def result_notice(played: Played) -> Notice:
    """The outcome of a press. Its working is included only if the channel gets no card of it."""
    step = played.private or played.public
    assert step
    narration = narrate_step(step, played.people)
    return Notice([f"✓ **{narration.headline}**", *([] if played.public else narration.lines())])


def refusal_notice(refusal: Refusal) -> Notice:
    return Notice([f"⚠ {reason(refusal)}"], is_a_refusal=True)


def stale_notice(stale: Stale, people: People) -> Notice:
    since = [as_logged(narrate_step(step, people).headline, step) for step in stale.since]
    changes = [*since, *present(stale.turn_passed and "The turn has moved on")] or ["That is no longer on offer"]
    cause = "You had acted already" if stale.by_the_caller else "This console was out of date"
    heading = f"⚠ **{cause}, so that did nothing.**"
    return Notice([heading, *(f"- {change}" for change in changes)], is_a_refusal=True)


def _title(console: Console) -> str:
    first, *others = console.layout.units
    return f"{name(first.ref)} and {len(others)} more" if others else name(first.ref)


def _unit_lines(console: Console) -> list[str]:
    views = console.layout.units
    if len(views) == 1 and isinstance(views[0], OpenUnit):
        return units.console_lines(views[0].unit)
    return some([units.in_brief(view) for view in views], _LINES_LISTED)


def _recent_events(console: Console) -> list[str]:
    waiting = {attack.id for attack in console.layout.attacks}  # these have a list of their own
    lines = []
    for step in console.lately:
        for exchange in step.exchanges:
            if waiting.isdisjoint(left_waiting(exchange.events)):
                line = narrate_exchange(exchange, step, console.people).headline
                if exchange.attacker and exchange.events[-1].type not in {"aimed", "ordnance"}:  # those name it already
                    line = dotted(line, f"from {name(exchange.attacker)}")
                lines.append(f"- {line}")
    if not lines:
        return []
    earlier = ["- … `/log` has what came before"] if console.has_more_lately or len(lines) > _LINES_LISTED else []
    return ["**Since you last acted**", *earlier, *lines[-_LINES_LISTED:]]


def _roll_lines(console: Console) -> list[str]:
    owed = ((view.ref, view.unit.condition().status) for view in console.layout.owing if isinstance(view, OpenUnit))
    return some([conditions.must_roll(unit, status) for unit, status in owed if status], _LINES_LISTED)


def _whose_turn(console: Console) -> list[str]:
    table = console.table
    picked = {view.ref.id for view in console.layout.units}
    turn = None if any(unit.id in picked for unit in table.up) else overview.turn_in_words(table)
    done = console.stamp.person in table.header.done and "You have said Done."
    others = ", ".join(some([name(unit) for unit in console.layout.yet_to_act], 3))
    rest = "Also without an order" if table.header.takes_orders else "Also yet to act"
    lines = present(turn and f"▶ {turn}", done, others and f"{rest}: {others}")
    return [*overview.phase(table), *lines, *debts.deadline(table)]


def _buttons(console: Console) -> list[Button]:
    layout, stamp = console.layout, console.stamp
    in_a_menu = {"dodge", "take"} if len(layout.attacks) > 1 else set()
    choices: dict[Kind, Button] = {}
    for choice in layout.choices:
        if choice.kind in _BUTTONS and choice.kind not in in_a_menu:
            label, style = _BUTTONS[choice.kind]
            if layout.is_all_ordnance:
                label = _FOR_SHIPS.get(choice.kind, label)
            choices[choice.kind] = button(label, "console-act", *stamp, choice.id, style=style)
    finishing = [choices.pop(kind) for kind in list(choices) if kind in {"done", "next"}]
    forms = [button("Options", "console-options", *stamp)] if layout.fire.form else []
    if page := layout.fire.fine_aim:
        if layout.picks.on_fine_aim:
            fire = [choices["attack"]] if "attack" in choices else []
            return [*fire, *forms, *fine_aim.buttons(page.options, layout.picks, stamp)]
        forms.insert(0, fine_aim.opening_button(page.options, stamp))
        if len(choices) + len(forms) + len(finishing) > _BUTTONS_IN_A_ROW:
            del finishing[0]  # only a GM has this many, and a GM's Done ends nobody's wait
    if layout.dodge_chances:
        forms.append(button("Dodge with a modifier", "console-modifier", *stamp))
    if layout.may_enter_dodges:
        forms.append(button("Enter number dodged", "console-dodged", *stamp))
    return [*choices.values(), *forms, *finishing]


def _move_or_fire_lines(console: Console) -> list[str]:
    layout = console.layout
    if layout.helm and layout.surroundings:
        return helm.lines(layout.helm, layout.surroundings, layout.hindrance)
    return [*fire_lines(console), *([] if layout.picks.on_fine_aim else again_line(console))]


def _picture(console: Console) -> list[Attachment]:
    """The map or the unit's diagram. There is none while aim or guns are picked, so that the result stays in view."""
    layout = console.layout
    first, *others = layout.units
    if layout.picks.on_fine_aim or layout.guns:
        return []
    if layout.surroundings:
        return helm.picture(console, layout.surroundings)
    return units.picture(first.unit) if isinstance(first, OpenUnit) and not others else []


def _footer(console: Console) -> str:
    """The order or the odds again in brief, since a picture comes between their lines and their button."""
    layout = console.layout
    if layout.helm and layout.surroundings:
        return helm.in_brief(layout.helm, layout.surroundings)
    return odds_in_brief(console)


def console_card(console: Console, notice: Notice) -> Card:
    layout = console.layout
    owed = [*_roll_lines(console), *(attack_lines(console) if layout.attacks else [])]
    ranges = [] if owed else helm.ranges(layout.surroundings)
    standing = [*_unit_lines(console), *_whose_turn(console)]
    blocks = [notice.lines, standing, _recent_events(console), ranges, owed or _move_or_fire_lines(console)]
    lines = [line for block in blocks if block for line in (*block, "")][:-1]  # with a blank line between blocks
    picture = _picture(console)
    footer = _footer(console) if picture else ""
    return Card(
        dotted(_title(console), f"round {console.table.header.round}"),
        lines,
        UNCHANGED if notice.is_a_refusal else footer,
        Tone.WORN if owed or notice.is_a_refusal else Tone.CALM,
        _buttons(console),
        picture,
        menus=menus.menus_of(console),
    )

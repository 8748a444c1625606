"""The console's card: its lines, its buttons, and the notice of what the last press did."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cards.console import fine_aim, helm, menus
from bot.cards.console.answers import attack_lines
from bot.cards.console.fire import again_line, fire_lines, odds_in_brief
from bot.cards.kit import conditions
from bot.cards.kit.card import Attachment, Button, Card, Style, Tone, button
from bot.cards.kit.text import dotted, name, present, some
from bot.cards.narration.exchanges import narrate_exchange
from bot.cards.narration.steps import as_logged, narrate_step
from bot.cards.refusals import reason
from bot.cards.sheets import debts, overview, units
from bot.cards.sheets.debts import ALWAYS_DEFEND, POINT_DEFENCE
from bot.rules.choices.choice import Kind
from bot.rules.secrecy.views import OpenUnit, People, Played, left_waiting
from bot.rules.values.refusal import Refusal
from bot.table.console import Console, Stale

_LISTED = 6  # units, or things that have happened
_A_ROW = 5  # buttons, which is all that four menus leave room for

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
    """What came of the last press."""

    lines: Sequence[str] = ()
    is_a_refusal: bool = False


def result_notice(played: Played) -> Notice:
    """The working is on the channel's card, unless it has none."""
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


def _standing(console: Console) -> list[str]:
    first, *others = views = console.layout.units
    if others or not isinstance(first, OpenUnit):
        return some([units.in_brief(view) for view in views], _LISTED)
    return units.standing(first.unit)


def _lately(console: Console) -> list[str]:
    waiting = {attack.id for attack in console.layout.attacks}  # they have a list of their own
    told = [
        dotted(
            narrate_exchange(exchange, step, console.people).headline,
            exchange.attacker
            and exchange.events[-1].type not in {"aimed", "ordnance"}
            and f"from {name(exchange.attacker)}",
        )
        for step in console.lately
        for exchange in step.exchanges
        if not waiting.intersection(left_waiting(exchange.events))
    ]
    earlier = present((console.has_more_lately or len(told) > _LISTED) and "- … `/log` has what came before")
    return ["**Since you last acted**", *earlier, *(f"- {line}" for line in told[-_LISTED:])] if told else []


def roll_lines(console: Console) -> list[str]:
    owed = ((view.ref, view.unit.condition().status) for view in console.layout.owing if isinstance(view, OpenUnit))
    return some([conditions.must_roll(unit, status) for unit, status in owed if status], _LISTED)


def _whose_turn(console: Console) -> list[str]:
    table, mine = console.table, {view.ref.id for view in console.layout.units}
    is_theirs = any(unit.id in mine for unit in table.up)
    turn = None if is_theirs else overview.turn_in_words(table)
    done = console.stamp.person in table.header.done and "You have said Done."
    others = ", ".join(some([name(unit) for unit in console.layout.yet_to_act], 3))
    rest = "Also without an order" if table.header.takes_orders else "Also yet to act"
    told = present(turn and f"▶ {turn}", done, others and f"{rest}: {others}")
    return [*overview.phase(table), *told, *debts.deadline(table)]


def _buttons(console: Console) -> list[Button]:
    layout, stamp = console.layout, console.stamp
    in_a_menu = {"dodge", "take"} if len(layout.attacks) > 1 else set()
    labels = _FOR_SHIPS if layout.is_all_ordnance else {}
    pressed = {
        choice.kind: button(labels.get(choice.kind, label), "console-act", *stamp, choice.id, style=style)
        for choice in layout.choices
        if choice.kind in _BUTTONS.keys() - in_a_menu
        for label, style in [_BUTTONS[choice.kind]]
    }
    finishing = [pressed.pop(kind) for kind in list(pressed) if kind in {"done", "next"}]
    forms, finer = [], layout.fire.fine_aim
    if layout.fire.form:
        forms.append(button("Options", "console-options", *stamp))
    if finer and layout.picks.on_fine_aim:
        return [
            *([pressed["attack"]] if "attack" in pressed else []),
            *forms,
            *fine_aim.buttons(finer.options, layout.picks, stamp),
        ]
    if finer:
        forms.insert(0, fine_aim.opening_button(finer.options, stamp))
        if len(pressed) + len(forms) + len(finishing) > _A_ROW:  # a GM's, whose Done ends nobody's wait
            del finishing[0]
    if layout.dodge_chances:
        forms.append(button("Dodge with a modifier", "console-modifier", *stamp))
    if layout.may_enter_dodges:
        forms.append(button("Enter number dodged", "console-dodged", *stamp))
    return [*pressed.values(), *forms, *finishing]


def _what_next(console: Console) -> list[str]:
    layout = console.layout
    if layout.helm and console.layout.surroundings:
        return helm.lines(layout.helm, console.layout.surroundings, layout.hindrance)
    return [*fire_lines(console), *([] if layout.picks.on_fine_aim else again_line(console))]


def _picture(console: Console) -> list[Attachment]:
    """Where an aim or the guns are being chosen, the result must stay in view."""
    layout = console.layout
    first, *others = layout.units
    if layout.picks.on_fine_aim or layout.guns:
        return []
    if console.layout.surroundings:
        return helm.picture(console, console.layout.surroundings)
    return units.picture(first.unit) if isinstance(first, OpenUnit) and not others else []


def _in_a_footer(console: Console) -> str:
    """A picture parts the odds or the order from its button, so the gist is said again beneath it."""
    its_helm = console.layout.helm
    return (
        helm.in_brief(its_helm, console.layout.surroundings)
        if its_helm and console.layout.surroundings
        else odds_in_brief(console)
    )


def console_card(console: Console, notice: Notice) -> Card:
    layout = console.layout
    called_on = [*roll_lines(console), *(attack_lines(console) if layout.attacks else [])]
    ranges = [] if called_on else helm.ranges(console.layout.surroundings)
    standing = [*_standing(console), *_whose_turn(console)]
    blocks = [notice.lines, standing, _lately(console), ranges, called_on or _what_next(console)]
    lines = [line for block in blocks if block for line in ("", *block)][1:]
    diagram = _picture(console)
    footer = _in_a_footer(console) if diagram else ""
    return Card(
        dotted(_title(console), f"round {console.table.header.round}"),
        lines,
        "Nothing has changed" if notice.is_a_refusal else footer,
        Tone.WORN if called_on or notice.is_a_refusal else Tone.CALM,
        _buttons(console),
        diagram,
        menus=menus.menus_of(console),
    )

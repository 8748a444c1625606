"""The console's buttons. Fire or Seal keeps the first place while it is greyed out, so that no other takes it."""

from bot.cards.console import fine_aim
from bot.cards.console.forms import with_a_modifier
from bot.cards.kit.card import Button, Style, button, shortened
from bot.cards.kit.text import unescaped, upper_first
from bot.cards.sheets.debts import ALWAYS_DEFEND, DEFEND_ALL, PLAN, POINT_DEFENCE, enemy_buttons
from bot.cards.sheets.overview import ending_buttons
from bot.cards.tactics.intents import action_in_words
from bot.rules import actions
from bot.rules.choices.choice import DEFENCES, Choice, Kind
from bot.rules.console.layout import Layout
from bot.table.console import Console, Stamp

_BUTTONS_IN_A_ROW = 5  # four menus leave room for only one row
_LONGEST_LABEL = 40  # characters
_LONGEST_NAME = 20  # characters of a weapon's or a target's name, on a button

_BUTTONS: dict[Kind, tuple[str, Style]] = {
    "attack": ("Fire", "danger"),
    "seal": ("Seal", "primary"),
    "again": ("Again", "primary"),
    "dodge": ("Dodge", "primary"),
    "parry": ("Parry", "primary"),
    "block": ("Block", "primary"),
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
_IN_MELEE: dict[Kind, str] = {"dodge all": DEFEND_ALL, "always dodge": ALWAYS_DEFEND}
_AMOUNT_FORMS = {"shift": "Shift another amount", "divert": "Divert another amount"}


def _what_it_fires(choice: Choice, layout: Layout) -> str:
    """Words such as `Laser` or `5 × SMG`. They name the target too, if it is not the one that is picked."""
    attacks = [part for part in actions.parts_of(choice.action) if isinstance(part, actions.Attack)]
    weapons = {attack.weapon or "" for attack in attacks}
    times = f"{len(attacks)} × " if len(attacks) > 1 else ""
    what = times + shortened(weapons.pop(), _LONGEST_NAME) if len(weapons) == 1 else f"{len(attacks)} weapons"
    targets = {attack.target for attack in attacks}
    if len(targets) > 1 or targets == {layout.picks.target}:
        return what
    target = next(view.ref for view in layout.fire.targets if view.ref.id in targets)
    return f"{what} at {shortened(target.name, _LONGEST_NAME)}"


def _button(choice: Choice, console: Console) -> Button:
    layout = console.layout
    label, style = _BUTTONS[choice.kind]
    if choice.kind == "attack":
        label = f"Fire {_what_it_fires(choice, layout)}"
    elif choice.kind == "again":
        label = f"Again: {_what_it_fires(choice, layout)}"
    elif choice.starts_the_move:
        label = "Next: all move" if choice.kind == "next" else f"{label} and move"
    elif layout.is_all_ordnance:
        label = _FOR_SHIPS.get(choice.kind, label)
    elif layout.is_in_melee:
        label = _IN_MELEE.get(choice.kind, label)
        style = "secondary" if choice in layout.of_kind(*DEFENCES)[1:] else style
    return button(label, "console-act", *console.stamp, choice.id, choice.promise, style=style)


def _first_button(console: Console) -> list[Button]:
    """Fire or Seal, which is greyed out while it cannot be pressed. A unit with nothing to fire has neither."""
    layout = console.layout
    if choices := layout.of_kind("attack", "seal"):
        return [_button(choices[0], console)]
    if layout.helm:
        label = "Sealed" if layout.helm.is_sealed else "Seal"
    elif layout.fire.targets and not layout.has_finished:
        label = f"Fire {shortened(layout.picks.weapon or '', _LONGEST_NAME)}".strip()
    else:
        return []
    return [_greyed_out(label, console.stamp, 0)]


def _greyed_out(label: str, stamp: Stamp, number: int) -> Button:
    """A button that only holds a place. `number` makes its id differ from any other's."""
    return button(label, "console-act", *stamp, number)._replace(is_disabled=True)


def _to_answer(console: Console) -> list[Button]:
    layout, stamp = console.layout, console.stamp
    in_a_menu = {*DEFENCES, "take"} if len(layout.attacks) > 1 else set()
    buttons = [_button(choice, console) for choice in layout.choices if choice.kind not in in_a_menu]
    if layout.defences:
        buttons.append(button(with_a_modifier(layout), "console-modifier", *stamp))
    if layout.may_enter_dodges:
        buttons.append(button("Enter number dodged", "console-dodged", *stamp))
    return buttons


def _with_the_rare_deeds(layout: Layout, stamp: Stamp) -> list[Button]:
    """The forms for other amounts. They have buttons, since a menu's entry is dead once its form is cancelled."""
    forms = [button(_AMOUNT_FORMS[form], f"console-{form}", *stamp) for form in layout.amount_forms]
    return [*forms, button("Back", "console-more", *stamp, 0)]


def _guidance(console: Console) -> list[Button]:
    """Give a GM's Plan button, or a player's Suggest unless advice is shown already or their turn is over."""
    layout, table, stamp = console.layout, console.table, console.stamp
    if layout.may_pick_several:
        return [PLAN._replace(style="secondary")] if layout.offers_a_plan else []
    could_act = layout.fire.targets or layout.helm or layout.surroundings
    has_more_to_do = (could_act and not layout.has_finished) or layout.yet_to_act
    is_wanted = has_more_to_do and stamp.person in table.awaited and not layout.picks.advice
    return [button("Suggest", "console-suggest", *stamp)] if is_wanted else []


def _advised(console: Console) -> list[Button]:
    buttons = []
    for choice in console.layout.of_kind("advised"):
        words = upper_first(unescaped(action_in_words(actions.parts_of(choice.action)[0], console.names)))
        label = shortened(words, _LONGEST_LABEL)
        buttons.append(button(label, "console-act", *console.stamp, choice.id, choice.promise, style="primary"))
    return buttons


def _options(console: Console) -> list[Button]:
    return [button("Options", "console-options", *console.stamp)] if console.layout.fire.form else []


def _again(console: Console) -> list[Button]:
    return [_button(choice, console) for choice in console.layout.of_kind("again")]


def buttons_of(console: Console, rows: int) -> list[Button]:
    """Give the console's buttons, for this many rows. If there are too many, those that can be spared are left out.

    Options is also on the second page, where there is one, and Fire can do whatever Again can.
    """
    buttons = _all_buttons(console)
    for spare in (_options(console) if console.layout.fire.fine_aim else [], _again(console)):
        if len(buttons) > rows * _BUTTONS_IN_A_ROW:
            buttons = [each for each in buttons if each not in spare]
    return buttons


def _all_buttons(console: Console) -> list[Button]:
    """List the console's buttons. Once its units have used their turn, the one that ends it comes first."""
    layout, stamp = console.layout, console.stamp
    if layout.has_debts:
        return _to_answer(console)
    if console.table.header.is_decided and stamp.person in console.table.referees:
        return ending_buttons(console.table.header.number)
    if layout.picks.on_rare_deeds:
        return _with_the_rare_deeds(layout, stamp)
    page = layout.fire.fine_aim
    first = _first_button(console)
    options = _options(console)
    if page and layout.picks.on_fine_aim:
        return [*first, *options, *fine_aim.buttons(page.options, layout.picks, stamp)]
    firing = [*first, *_again(console), *([fine_aim.opening_button(page.options, stamp)] if page else []), *options]
    if layout.has_finished and not first:
        firing = []
    finishing = [_button(choice, console) for choice in layout.of_kind("done", "next")]
    guidance, advised = _guidance(console), _advised(console)
    if console.table.enemy_is_run_by is not None and not layout.may_pick_several:
        return [*enemy_buttons(console.table), *firing]
    advice = layout.picks.advice
    leads_with_the_end = not advice.action if advice else layout.has_finished and not layout.yet_to_act
    if leads_with_the_end and finishing:
        finishing = [finishing[0]._replace(style="primary")]
    if stamp.person in console.table.header.done and len(firing) + len(guidance) + len(finishing) < _BUTTONS_IN_A_ROW:
        finishing.insert(0, _greyed_out("Done", stamp, 1))  # or a GM's Next would come under the thumb
    return [*finishing, *firing, *guidance] if leads_with_the_end else [*advised, *firing, *guidance, *finishing]

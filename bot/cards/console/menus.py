"""The console's menus. An entry's value is a word for what it does, and a number: `pick:12`, `page:1`."""

from collections.abc import Sequence

from bot.cards.console.attack import aim_in_words, wanted
from bot.cards.console.orders import order_entry
from bot.cards.kit import gauges
from bot.cards.kit.components import Menu, MenuEntry, component_id
from bot.cards.kit.text import counted, dotted, upper_first
from bot.cards.sheets import units
from bot.rules import actions
from bot.rules.console.firing import Way
from bot.rules.console.picks import MenuName
from bot.table.console import Console

_MOST = 25  # entries, by Discord's limit
_A_PAGE = _MOST - 2
_OTHER_AMOUNTS = {
    "shift": MenuEntry("Shift another amount…", "form:0"),
    "divert": MenuEntry("Divert another amount…", "form:1"),
}


def read_choice(values: Sequence[str]) -> dict[str, list[int]]:
    """The numbers that were chosen, by their word."""
    chosen: dict[str, list[int]] = {}
    for word, _, number in (value.partition(":") for value in values):
        chosen.setdefault(word, []).append(int(number))
    return chosen


def _paged(entries: Sequence[MenuEntry], page: int | None) -> Sequence[MenuEntry]:
    """Until a page is turned, it is the one with what is chosen."""
    if len(entries) <= _MOST:
        return entries
    pages = -(-len(entries) // _A_PAGE)
    if page is None:
        page = next((place for place, entry in enumerate(entries) if entry.chosen), 0) // _A_PAGE
    page = min(page, pages - 1)
    back = [MenuEntry("Previous page", f"page:{page - 1}", f"Page {page} of {pages}")] if page else []
    on = [MenuEntry("Next page", f"page:{page + 1}", f"Page {page + 2} of {pages}")] if page + 1 < pages else []
    return [*back, *entries[page * _A_PAGE : (page + 1) * _A_PAGE], *on]


def _menu(console: Console, which: MenuName, prompt: str, entries: Sequence[MenuEntry], most: int = 1) -> list[Menu]:
    shown = _paged(entries, console.layout.picks.pages.get(which))
    return [Menu(prompt, component_id(f"console-{which}", *console.stamp), shown, most)] if shown else []


def _units(console: Console) -> list[MenuEntry]:
    layout = console.layout
    groups = [
        MenuEntry(f"{stem}*: all {len(members)}", f"group:{members[0]}", "To fire together")
        for stem, members in layout.groups.items()
    ]
    singly = [
        MenuEntry(
            view.ref.name,
            f"pick:{view.ref.id}",
            dotted(view.ref.id in layout.acted and "has acted", units.state(view)) or None,
            view.ref.id in layout.picks.units,
        )
        for view in layout.choices
    ]
    return [*groups, *singly] if len(singly) > 1 else []


def _targets(console: Console) -> list[MenuEntry]:
    firing = console.layout.firing
    return [
        MenuEntry(
            view.ref.name,
            f"pick:{view.ref.id}",
            dotted(view.side, units.state(view)) or None,
            view.ref.id == firing.picks.target,
        )
        for view in firing.targets
    ]


def _way(way: Way, chosen: Way | None) -> MenuEntry:
    weapon, aim = way
    where = f' within {aim.range}"' if aim and aim.range else aim_in_words(aim) if aim else ""
    figures = dotted(
        weapon.damage, weapon.skill and f"skill {weapon.skill}", weapon.shots > 1 and f"{weapon.shots} shots"
    )
    return MenuEntry(weapon.name + where, f"pick:{way.key}", figures, way == chosen)


def _orders(console: Console) -> list[MenuEntry]:
    entries = [
        MenuEntry(label, f"act:{offer.key}", description or None)
        for offer in console.layout.offers
        if offer.kind == "order"
        for label, description in [order_entry(offer)]
    ]
    return [*entries, *(_OTHER_AMOUNTS[amounts] for amounts in console.layout.amounts)]


def _answers(console: Console) -> list[MenuEntry]:
    layout = console.layout
    attacks = {attack.id: (number, attack) for number, attack in enumerate(layout.attacks, 1)}
    entries = []
    for offer in layout.offers:
        if offer.kind in {"dodge", "take"} and isinstance(offer.action, actions.Defend) and len(attacks) > 1:
            number, attack = attacks[offer.action.attack]
            source = f" from {attack.by.name}" if attack.by else ""
            label = f"{upper_first(offer.kind)} {number}: {counted(attack.hits, 'hit')}{source}"
            entries.append(
                MenuEntry(label, f"act:{offer.key}", f"On {attack.target.name}{gauges.on_side(attack.facing)}")
            )
    return entries


def menus_of(console: Console) -> list[Menu]:
    firing = console.layout.firing
    return [
        *_menu(console, "unit", "Unit", _units(console), _MOST if console.layout.may_pick_several else 1),
        *_menu(console, "answer", "Answer one attack", _answers(console)),
        *_menu(console, "target", "Target", _targets(console)),
        *_menu(console, "weapon", upper_first(wanted(console)), [_way(way, firing.way) for way in firing.ways]),
        *_menu(console, "order", "Screens", _orders(console)),
    ]

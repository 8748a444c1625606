"""The console's menus. An entry's value is a word for what it does, and a number: `pick:12`, `page:1`."""

from collections.abc import Callable, Collection, Sequence
from math import ceil

from bot.cards.console import fine_aim, helm
from bot.cards.console.answers import answer_entries, gun_entries
from bot.cards.console.deeds import deed_entry, prompt_for, what_is_rare
from bot.cards.console.fire import against_the_bar, aim_in_words, best_weapon, weapon_prompt
from bot.cards.console.moves import move_entries
from bot.cards.kit.card import MOST_ENTRIES, MOST_ROWS, Menu, MenuEntry, component_id
from bot.cards.kit.text import dotted, figure, present, unescaped, upper_first
from bot.cards.sheets import units
from bot.rules import actions
from bot.rules.choices.attacks import WeaponChoice
from bot.rules.choices.choice import Choice
from bot.rules.console.picks import MenuName
from bot.rules.secrecy.views import OpenUnit, UnitView
from bot.table.console import Console

_ENTRIES_ON_A_PAGE = MOST_ENTRIES - 2
_MOST_MENUS = MOST_ROWS - 1  # the buttons need one


def read_values(values: Sequence[str]) -> dict[str, list[int]]:
    """The numbers in the chosen entries' values, grouped by the word before them."""
    chosen: dict[str, list[int]] = {}
    for word, *numbers in (value.split(":") for value in values):
        chosen.setdefault(word, []).extend(map(int, numbers))
    return chosen


def _paged(entries: Sequence[MenuEntry], page: int | None) -> Sequence[MenuEntry]:
    """One page of a long menu. Until a page is turned, it is the page with the chosen entry."""
    if len(entries) <= MOST_ENTRIES:
        return entries
    pages = ceil(len(entries) / _ENTRIES_ON_A_PAGE)
    if page is None:
        page = next((place for place, entry in enumerate(entries) if entry.chosen), 0) // _ENTRIES_ON_A_PAGE
    page = min(page, pages - 1)
    back = [MenuEntry("Previous page", f"page:{page - 1}", f"Page {page} of {pages}")] if page else []
    on = [MenuEntry("Next page", f"page:{page + 1}", f"Page {page + 2} of {pages}")] if page + 1 < pages else []
    return [*back, *entries[page * _ENTRIES_ON_A_PAGE : (page + 1) * _ENTRIES_ON_A_PAGE], *on]


def _menu(console: Console, which: MenuName, prompt: str, entries: Sequence[MenuEntry], most: int = 1) -> list[Menu]:
    """A list that holds the menu at its current page, or an empty list if it has no entries.

    A closed menu shows its chosen entry in place of its prompt, so that entry is made to say what it is.
    """
    shown = list(_paged(entries, console.layout.picks.pages.get(which)))
    first = next((place for place, entry in enumerate(shown) if entry.chosen), None)
    heading = prompt.split()[0].rstrip(",") if prompt else ""
    if first is not None and not shown[first].label.startswith(f"{heading} "):
        shown[first] = shown[first]._replace(label=f"{heading}: {shown[first].label}")
    return [Menu(prompt, component_id(f"console-{which}", *console.stamp), shown, most)] if shown else []


def _entries_for(views: Sequence[UnitView], picked: Collection[int | None]) -> list[MenuEntry]:
    return [MenuEntry(view.ref.name, f"pick:{view.ref.id}", chosen=view.ref.id in picked) for view in views]


def _with_states(menus: list[Menu], views: Sequence[UnitView], remark: Callable[[UnitView], object]) -> list[Menu]:
    """Describe each unit in the menus. That is slow, so it is done only for the page that is shown."""
    by_value = {f"pick:{view.ref.id}": view for view in views}

    def described(entry: MenuEntry) -> MenuEntry:
        view = by_value.get(entry.value)
        return entry._replace(description=dotted(remark(view), unescaped(units.state(view))) or None) if view else entry

    return [menu._replace(entries=list(map(described, menu.entries))) for menu in menus]


def _unit_menu(console: Console) -> list[Menu]:
    layout = console.layout
    if len(layout.selectable) == 1:
        return []
    picked = set(layout.picks.units)
    as_a_group = len(picked) > 1 and not layout.may_pick_several  # the menu can tick only one entry
    groups = [
        MenuEntry(
            f"{stem}*: all {len(members)}",
            f"group:{members[0]}",
            "To give one order" if console.table.header.takes_orders else "To fire together",
            as_a_group and set(members) == picked,
        )
        for stem, members in layout.groups.items()
    ]
    entries = [*groups, *_entries_for(layout.selectable, () if as_a_group else picked)]
    acted = "has its order" if console.table.header.takes_orders else "has acted"
    menu = _menu(console, "unit", "Unit", entries, MOST_ENTRIES if layout.may_pick_several else 1)
    return _with_states(menu, layout.selectable, lambda view: view.ref.id in layout.acted and acted)


def _target_menu(console: Console) -> list[Menu]:
    targets, around = console.layout.fire.targets, console.layout.surroundings
    walls = console.layout.fire.blocked

    def remark(view: UnitView) -> str:
        blocked = view.ref.id in walls and f"behind {walls[view.ref.id]}: no line of fire"
        return dotted(blocked, around and view.position and helm.seen_from(around, view.position.at), view.side)

    menu = _menu(console, "target", "Target", _entries_for(targets, [console.layout.picks.target]))
    return _with_states(menu, targets, remark)


def _helm_menus(console: Console) -> list[Menu]:
    layout = console.layout
    if not (layout.helm and layout.surroundings):
        return []
    directions = _menu(console, "way", *helm.direction_menu(layout.helm, layout.surroundings))
    return [*directions, *_menu(console, "speed", *helm.speed_menu(layout.helm))]


def _deed_entry(choice: Choice) -> MenuEntry:
    label, description = deed_entry(choice)
    return MenuEntry(label, f"act:{choice.id}:{choice.promise}", description or None)


def _deed_menu(console: Console, moves: Sequence[MenuEntry] = ()) -> list[Menu]:
    """Build the menu of deeds, with the rare ones behind one entry.

    Launches and clocks are in it too, and so are the moves if the console has no row to spare for them.
    """
    layout = console.layout
    deeds = layout.of_kind("deed")
    rare = [choice for choice in deeds if choice.is_rare]
    if len(rare) > 1 or layout.amount_forms or layout.takes_a_tactic:
        likely = [_deed_entry(choice) for choice in deeds if not choice.is_rare]
        entries = [*likely, MenuEntry("More orders…", "more:1", what_is_rare(rare, layout))]
    else:
        entries = list(map(_deed_entry, deeds))
    launches = helm.launch_entries(layout.helm) if layout.helm else []
    clocks = [_clock_entry(choice, console) for choice in layout.of_kind("clock")]
    sorts = present(launches and "Launch ordnance", entries and prompt_for(layout), clocks and "Advance a clock")
    prompt = ", or ".join([*present(moves and "Move"), *sorts]).capitalize()
    return _menu(console, "order", prompt, [*launches, *moves, *clocks, *entries])


def _clock_entry(choice: Choice, console: Console) -> MenuEntry:
    action = choice.action
    assert isinstance(action, actions.SetClock)
    size = next(clock.size for clock in console.table.header.clocks if clock.name == action.name)
    return MenuEntry(f"Advance {action.name} to {action.filled}/{size}", f"act:{choice.id}:{choice.promise}")


def _tactic_menu(console: Console) -> list[Menu]:
    entries = []
    for choice in console.layout.of_kind("tactic"):
        edit = actions.parts_of(choice.action)[0]
        assert isinstance(edit, actions.EditUnit)
        entries.append(MenuEntry(upper_first(str(edit.edit.tactic)), f"act:{choice.id}:{choice.promise}"))
    tactics = {str(view.unit.tactic) for view in console.layout.units if isinstance(view, OpenUnit)}
    return _menu(console, "tactic", f"Tactic (now {tactics.pop() if len(tactics) == 1 else 'mixed'})", entries)


def _weapon_entry(choice: WeaponChoice, console: Console) -> MenuEntry:
    layout, compared = console.layout, console.compared
    weapon, aim, damage = choice
    only = layout.units[0] if len(layout.units) == 1 else None
    where = ""
    if aim:
        where = f' within {aim.range}"' if aim.range else aim_in_words(aim, "")
        where += f", arc {aim.arc}" if aim.arc else ""
    is_the_best = weapon.name == best_weapon(console)
    figures = dotted(
        weapon.name in compared and ("★ " if is_the_best else "") + against_the_bar(compared[weapon.name]),
        damage,
        weapon.skill and f"skill {weapon.skill}",
        weapon.shots > 1 and f"{weapon.shots} shots",
        isinstance(only, OpenUnit) and units.load_of(weapon, only.unit.shots_left(weapon)),
        weapon.power and f"{figure(weapon.power)} MW",
    )
    return MenuEntry(weapon.name + where, f"pick:{choice.id}", figures or None, choice == layout.fire.weapon)


def menus_of(console: Console) -> list[Menu]:
    panel = console.layout.fire
    if console.layout.is_on_rare_deeds:
        rare = (choice for choice in console.layout.choices if choice.is_rare)
        return [*_menu(console, "order", "More orders", list(map(_deed_entry, rare))), *_tactic_menu(console)]
    if panel.fine_aim and panel.picks.on_fine_aim:
        return [menu for contents in fine_aim.menus(panel.fine_aim, panel.picks) for menu in _menu(console, *contents)]
    weapons = [_weapon_entry(each, console) for each in panel.weapons]
    menus = [
        *_unit_menu(console),
        *_menu(console, "guard", "Guns for point defence", gun_entries(console.layout)),
        *_menu(console, "answer", "Answer one attack", answer_entries(console.layout)),
        *_target_menu(console),
        *_menu(console, "weapon", upper_first(weapon_prompt(console)), weapons),
        *_helm_menus(console),
    ]
    moves, deeds = move_entries(console.layout), _deed_menu(console)
    if moves and len(menus) + len(deeds) >= _MOST_MENUS:
        return [*menus, *_deed_menu(console, moves)]
    return [*menus, *_menu(console, "move", "Move", moves), *deeds]

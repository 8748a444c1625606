"""A unit's sheet, its card and its line in a list, and the roster's cards."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from bot.cards.kit import conditions, gauges
from bot.cards.kit.card import Attachment, Card, Tone, button, page_buttons, paginate
from bot.cards.kit.text import counted, dotted, figure, mentions, name, plain, present, upper_first
from bot.cards.narration.positions import where
from bot.cards.pictures.attachments import shield_diagram
from bot.cards.sheets import gurps_sheet, thrust_sheet
from bot.rules.base_unit import Weapon
from bot.rules.map.geometry import Position
from bot.rules.secrecy.views import MaskedUnit, OpenUnit, People, RosterChanged, UnitView
from bot.rules.state.encounter import Unit
from bot.rules.values.names import as_a_series


class _GameSheet(NamedTuple):
    """The parts of a unit's sheet that differ from game to game."""

    figures: Callable[[Any], list[str]]
    remark: Callable[[Any], str | None] = lambda unit: None  # shown beside its name in a list
    budget: Callable[[Any], str | None] = lambda unit: None  # shown wherever its gauges are
    what_is_left: Callable[[Any], list[str]] = lambda unit: []
    picture: Callable[[Any], list[Attachment]] = lambda unit: shield_diagram(unit.condition())


_AUTO_ROLL = {True: "Auto-roll on", False: "Auto-roll off", None: None}
_GAMES = {
    "gurps": _GameSheet(gurps_sheet.figures, budget=gurps_sheet.power, what_is_left=gurps_sheet.what_is_left),
    "thrust": _GameSheet(
        thrust_sheet.figures, thrust_sheet.remark, thrust_sheet.budget, thrust_sheet.what_is_left, thrust_sheet.picture
    ),
}


def load_of(weapon: Weapon, left: int | None = None) -> str | None:
    return f"ammo {weapon.ammo if left is None else left}/{weapon.ammo}" if weapon.ammo else None


def weapon_line(weapon: Weapon, left: int | None = None) -> str:
    return dotted(
        f"**{plain(weapon.name)}**" + ("" if weapon.name == weapon.damage else f" {plain(weapon.damage)}"),
        weapon.skill is not None and f"skill {weapon.skill}",
        weapon.shots > 1 and f"{weapon.shots} shots, recoil {weapon.recoil}",
        weapon.accuracy and f"accuracy {weapon.accuracy}",
        weapon.reach and (f"melee, reach {weapon.reach.melee}" if weapon.is_melee else f"reach {weapon.reach}"),
        load_of(weapon, left),
        weapon.power and f"{figure(weapon.power)} MW",
    )


def _on_the_map(position: Position | None, thrust: int | None) -> str:
    return dotted(position and f"At {where(position)}", thrust and f"Thrust {thrust}")


def _allowance(unit: Unit) -> str | None:
    if unit.attacks is None:
        return None
    return f"{counted(unit.attacks, 'attack')} a turn" + (" with each saved weapon" if unit.is_a_vessel else "")


def _how_hidden(view: UnitView) -> str | None:
    if isinstance(view, OpenUnit) and (once_ready := view.unit.once_ready):
        return "Hidden until both players are ready" + ("" if once_ready == "open" else f", and then {once_ready}")
    return None if view.ref.visibility == "open" else upper_first(view.ref.visibility)


def sheet(view: UnitView, people: People) -> list[str]:
    crew = [person for person in view.ref.crew if person in people]
    belonging = dotted(
        view.side and f"Side: {plain(view.side)}",
        crew and f"Crew: {mentions(crew, people)}",
        isinstance(view, OpenUnit) and view.unit.seats and counted(view.unit.seats, "seat"),
        _how_hidden(view),
        isinstance(view, OpenUnit) and _AUTO_ROLL[view.unit.auto_roll],
        isinstance(view, OpenUnit) and view.unit.tactic and f"Tactic: {plain(view.unit.tactic)}",
    )
    if isinstance(view, MaskedUnit):
        return present(upper_first(gauges.in_words(view.words)), _on_the_map(view.position, None), belonging)
    unit = view.unit
    lines = [*_GAMES[unit.game].figures(unit), _allowance(unit), unit.destroyed and "**Destroyed**"]
    weapons = (weapon_line(weapon, unit.shots_left(weapon)) for weapon in unit.weapons)
    return present(*lines, _on_the_map(unit.position, unit.thrust), belonging, *weapons)


def console_lines(unit: Unit) -> list[str]:
    """The unit's gauges, its conditions and what it has left, for its console."""
    condition = unit.condition()
    status = present(conditions.in_bold(condition.status), *conditions.effects(unit.status))
    return [*gauges.lines(condition), *status, *_GAMES[unit.game].what_is_left(unit)]


def picture(unit: Unit) -> list[Attachment]:
    return _GAMES[unit.game].picture(unit)


def state(view: UnitView) -> str:
    """The unit's state on one line, without its name."""
    if isinstance(view, MaskedUnit):
        return gauges.in_words(view.words)
    return dotted(gauges.compact(view.unit.condition()), _GAMES[view.unit.game].budget(view.unit))


def in_brief(view: UnitView) -> str:
    return f"**{name(view.ref)}** {state(view)}".strip()


def by_state(alike: Sequence[UnitView]) -> list[list[UnitView]]:
    """The units in sets whose lines would read the same. All that are destroyed are one set."""
    sets: dict[str, list[UnitView]] = {}
    for view in alike:
        sets.setdefault(_state_of_a_set(view), []).append(view)
    return list(sets.values())


def _state_of_a_set(view: UnitView) -> str:
    return "destroyed" if view.is_destroyed else state(view)


def alike_in_brief(same: Sequence[UnitView]) -> str:
    """One line for units whose names differ only in a number, and whose states are the same: `Grunt 1-3, 5`."""
    if len(same) == 1:
        return in_brief(same[0])
    return f"**{plain(as_a_series([view.ref.name for view in same]))}** {_state_of_a_set(same[0])}".strip()


def in_full(view: UnitView) -> str:
    if isinstance(view, MaskedUnit):
        return in_brief(view)
    condition = view.unit.condition()
    heading = dotted(
        f"**{name(view.ref)}**",
        _GAMES[view.unit.game].remark(view.unit),
        _GAMES[view.unit.game].budget(view.unit),
        ", ".join(conditions.in_words(condition.status)),
        condition.standing_order and "standing order",
        condition.destroyed and "destroyed",
        view.ref.visibility != "open" and view.ref.visibility,
    )
    return "\n".join([heading, *gauges.lines(condition)])


def unit_card(view: UnitView, people: People, round_number: int) -> Card:
    if isinstance(view, MaskedUnit):
        figures = button("Figures", "sheet", view.ref.id)
        return Card(name(view.ref), sheet(view, people), f"round {round_number}", Tone.QUIET, [figures])
    return Card(name(view.ref), sheet(view, people), f"round {round_number}", attachments=picture(view.unit))


def roster_card(views: list[UnitView], room: int, page: int) -> Card:
    pages = paginate(map(in_brief, views), room)
    page %= len(pages)
    lines = pages[page] or ["Nothing yet. `/roster save` keeps a unit for later fights."]
    footer = dotted("/add saved brings one into the fight", len(pages) > 1 and f"page {page + 1} of {len(pages)}")
    buttons = page_buttons("roster", page, len(pages))
    return Card(f"Roster: {counted(len(views), 'unit')}", lines, footer, buttons=buttons)


def changed_card(changed: RosterChanged) -> Card:
    view, how = changed
    if how == "deleted":
        return Card(f"{name(view.ref)} deleted from the roster")
    footer = "It replaces the earlier entry" if how == "replaced" else ""
    return Card(f"{name(view.ref)} saved to the roster", [in_brief(view)], footer)

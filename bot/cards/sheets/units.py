"""One unit: its sheet, its card, and its entry in a list."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.cards.kit import gauges
from bot.cards.kit.card import Card, Tone
from bot.cards.kit.components import button
from bot.cards.kit.text import dotted, mentions, name, plain, present, upper_first
from bot.cards.pictures.attachments import shield_diagram
from bot.cards.sheets import gurps, thrust
from bot.rules.identity import Weapon
from bot.rules.secrecy.views import MaskedUnit, OpenUnit, People, UnitView


class _GameSheet(NamedTuple):
    figures: Callable[[Any], list[str]]
    remark: Callable[[Any], str | None] = lambda unit: None  # beside its name in a list


_AUTO_ROLL = {True: "Auto-roll on", False: "Auto-roll off", None: None}
_GAMES = {"gurps": _GameSheet(gurps.figures), "thrust": _GameSheet(thrust.figures, thrust.remark)}


def weapon_line(weapon: Weapon) -> str:
    return dotted(
        f"**{plain(weapon.name)}**" + ("" if weapon.name == weapon.damage else f" {plain(weapon.damage)}"),
        weapon.skill is not None and f"skill {weapon.skill}",
        weapon.shots > 1 and f"{weapon.shots} shots, recoil {weapon.recoil}",
    )


def sheet(view: UnitView, people: People) -> list[str]:
    crew = [person for person in view.ref.crew if person in people]
    belonging = dotted(
        view.side and f"Side: {plain(view.side)}",
        crew and f"Crew: {mentions(crew, people)}",
        view.ref.visibility != "open" and upper_first(view.ref.visibility),
        isinstance(view, OpenUnit) and _AUTO_ROLL[view.unit.auto_roll],
    )
    if isinstance(view, MaskedUnit):
        return present(upper_first(gauges.in_words(view.words)), belonging)
    unit = view.unit
    lines = _GAMES[unit.game].figures(unit)
    return present(*lines, unit.destroyed and "**Destroyed**", belonging, *map(weapon_line, unit.weapons))


def state(view: UnitView) -> str:
    return gauges.in_words(view.words) if isinstance(view, MaskedUnit) else gauges.compact(view.unit.condition())


def in_brief(view: UnitView) -> str:
    return f"**{name(view.ref)}** {state(view)}".strip()


def in_full(view: UnitView) -> str:
    if isinstance(view, MaskedUnit):
        return in_brief(view)
    condition = view.unit.condition()
    heading = dotted(
        f"**{name(view.ref)}**",
        _GAMES[view.unit.game].remark(view.unit),
        condition.standing_order and "standing order",
        condition.destroyed and "destroyed",
        view.ref.visibility != "open" and view.ref.visibility,
    )
    return "\n".join([heading, *gauges.lines(condition)])


def unit_card(view: UnitView, people: People, round_number: int) -> Card:
    if isinstance(view, MaskedUnit):
        figures = button("Figures", "sheet", view.ref.id)
        return Card(name(view.ref), sheet(view, people), f"round {round_number}", Tone.QUIET, [figures])
    return Card(
        name(view.ref), sheet(view, people), f"round {round_number}", attachments=shield_diagram(view.unit.condition())
    )

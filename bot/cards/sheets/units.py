"""One unit: its sheet, its card, and its entry in a list."""

from functools import partial

from bot.cards.kit import gauges
from bot.cards.kit.card import Attachment, Card, Tone, button, page_buttons, paginate
from bot.cards.kit.text import counted, dotted, figure, mentions, name, plain, present, upper_first
from bot.cards.sheets import shields
from bot.rules.condition import Condition
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.identity import Weapon
from bot.rules.secrecy.views import MaskedUnit, People, UnitView
from bot.rules.thrust.hull import row_sizes
from bot.rules.thrust.ship import Ship

_WIDEST_ROW = 30  # boxes that fit across a phone


def weapon_line(weapon: Weapon) -> str:
    return dotted(
        f"**{plain(weapon.name)}** {plain(weapon.damage)}",
        weapon.skill is not None and f"skill {weapon.skill}",
        weapon.shots > 1 and f"{weapon.shots} shots, recoil {weapon.recoil}",
    )


def _boxes(total: int, left: int, whole: str) -> str:
    if total > _WIDEST_ROW:
        return f"{left}/{total}"
    return f"`{'×' * (total - left)}{whole * left}`"


def hull_rows(ship: Ship) -> list[str]:
    layers = zip(ship.armor, ship.current_armor, strict=True)
    lines = [f"{_boxes(boxes, left, '○')} armor" for boxes, left in layers]
    lost = ship.hull - ship.current_hull
    for row, size in enumerate(row_sizes(ship.hull, ship.rows), 1):
        lines.append(f"{_boxes(size, size - min(size, lost), '□')} row {row}")
        lost = max(0, lost - size)
    return lines


def _gurps_sheet(unit: GurpsUnit) -> list[str]:
    body = dotted(
        unit.armor and f"Armor {plain(unit.armor)}",
        unit.body,
        unit.speed and f"Speed {figure(unit.speed)}",
        unit.dodge and f"Dodge {unit.dodge}",
        unit.engineering and f"Engineering {unit.engineering}",
        unit.electronics and f"Electronics {unit.electronics}",
    )
    return [*gauges.lines(unit.condition()), *shields.specification(unit.shield), upper_first(body)]


def _ship_sheet(ship: Ship) -> list[str]:
    screen = f"{ship.screen} screen, level {ship.active_screen.level}" if ship.generators else "no screen"
    specification = dotted("Full Thrust ship", screen, ship.speed and f"speed {figure(ship.speed)}")
    return [*gauges.lines(ship.condition()), specification, *hull_rows(ship)]


def sheet(view: UnitView, people: People) -> list[str]:
    crew = [person for person in view.ref.crew if person in people]
    belonging = dotted(
        view.side and f"Side: {plain(view.side)}",
        crew and f"Crew: {mentions(crew, people)}",
        view.ref.visibility != "open" and upper_first(view.ref.visibility),
    )
    if isinstance(view, MaskedUnit):
        return present(upper_first(gauges.in_words(view.words)), belonging)
    unit = view.unit
    lines = _ship_sheet(unit) if isinstance(unit, Ship) else _gurps_sheet(unit)
    return present(*lines, unit.destroyed and "**Destroyed**", belonging, *map(weapon_line, unit.weapons))


def in_brief(view: UnitView) -> str:
    state = gauges.in_words(view.words) if isinstance(view, MaskedUnit) else gauges.compact(view.unit.condition())
    return f"**{name(view.ref)}** {state}".strip()


def in_full(view: UnitView) -> str:
    if isinstance(view, MaskedUnit):
        return in_brief(view)
    condition = view.unit.condition()
    heading = dotted(
        f"**{name(view.ref)}**",
        isinstance(view.unit, Ship) and view.unit.generators and f"{view.unit.screen} screen",
        condition.standing_order and "standing order",
        condition.destroyed and "destroyed",
        view.ref.visibility != "open" and view.ref.visibility,
    )
    return "\n".join([heading, *gauges.lines(condition)])


def _draw(condition: Condition) -> bytes:
    from bot.cards.pictures.diagram import draw  # Pillow is loaded only once a picture is wanted

    return draw(condition)


def diagram(condition: Condition) -> list[Attachment]:
    if not condition.shields:
        return []
    states = (dotted(f"{gauge.name} {gauges.reading(gauge)}", gauges.notes(gauge)) for gauge in condition.gauges)
    alt = f"Shield diagram: {'; '.join(states)}."[:1_000]
    return [Attachment("shields.png", partial(_draw, condition), alt, in_play=True)]


def unit_card(view: UnitView, people: People, round_number: int) -> Card:
    if isinstance(view, MaskedUnit):
        figures = button("Figures", "sheet", view.ref.id)
        return Card(name(view.ref), sheet(view, people), f"round {round_number}", Tone.QUIET, [figures])
    return Card(
        name(view.ref), sheet(view, people), f"round {round_number}", attachments=diagram(view.unit.condition())
    )


def roster_card(views: list[UnitView], room: int, page: int) -> Card:
    pages = paginate(map(in_brief, views), room)
    page %= len(pages)
    lines = pages[page] or ["Nothing yet. `/roster save` keeps a unit for later fights."]
    footer = dotted("/add saved brings one into the fight", len(pages) > 1 and f"page {page + 1} of {len(pages)}")
    return Card(
        f"Roster: {counted(len(views), 'unit')}", lines, footer, buttons=page_buttons("roster", page, len(pages))
    )


def saved_card(view: UnitView, *, replaced: bool) -> Card:
    return Card(f"{name(view.ref)} saved to the roster", [in_brief(view)], "It replaces the earlier entry" * replaced)


def deleted_card(view: UnitView) -> Card:
    return Card(f"{name(view.ref)} deleted from the roster")

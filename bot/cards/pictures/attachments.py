"""A unit's diagram and sheet as a card's attachments. They are drawn only when the card is sent."""

from functools import lru_cache, partial

from bot.cards.kit import gauges
from bot.cards.kit.card import Attachment, shortened
from bot.cards.kit.terms import state_of
from bot.cards.kit.text import dotted, present
from bot.rules.thrust.ship import Ship
from bot.rules.values.gauges import Condition


@lru_cache(maxsize=32)  # a console shows the same one after each pick
def _draw(condition: Condition) -> bytes:
    from bot.cards.pictures.diagram import draw  # Pillow is loaded only once a picture is wanted

    return draw(condition)


def shield_diagram(condition: Condition) -> list[Attachment]:
    if not condition.shields:
        return []
    states = (dotted(f"{gauge.name} {gauges.reading(gauge)}", gauges.notes(gauge)) for gauge in condition.gauges)
    alt = f"Shield diagram: {'; '.join(states)}."[:1_000]
    return [Attachment("shields.png", partial(_draw, condition), alt, in_play=True)]


@lru_cache(maxsize=32)
def _draw_sheet(ship: Ship) -> bytes:
    from bot.cards.pictures.ship_sheet import draw

    return draw(ship)


def ship_sheet(ship: Ship) -> list[Attachment]:
    systems = (" ".join(present(system, state_of(ship, place))) for place, system in enumerate(ship.systems))
    states = [*(f"{gauge.name} {gauges.reading(gauge)}" for gauge in ship.condition().gauges), *systems]
    alt = shortened(f"Ship sheet: {'; '.join(states)}.", 1_000)
    return [Attachment("sheet.png", partial(_draw_sheet, ship), alt, in_play=True)]

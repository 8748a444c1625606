"""Pictures as a card carries them."""

from functools import lru_cache, partial

from bot.cards.kit import gauges
from bot.cards.kit.card import Attachment
from bot.cards.kit.text import dotted
from bot.rules.condition import Condition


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

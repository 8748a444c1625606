"""A Full Thrust ship's part of a sheet."""

from bot.cards.kit import gauges
from bot.cards.kit.text import dotted, figure
from bot.rules.thrust.hull import row_sizes
from bot.rules.thrust.ship import Ship

_WIDEST_ROW = 30  # boxes that fit across a phone


def _boxes(total: int, left: int, whole: str) -> str:
    if total > _WIDEST_ROW:
        return f"{left}/{total}"
    return f"`{'×' * (total - left)}{whole * left}`"


def _hull_rows(ship: Ship) -> list[str]:
    layers = zip(ship.armor, ship.current_armor, strict=True)
    lines = [f"{_boxes(boxes, left, '○')} armor" for boxes, left in layers]
    lost = ship.hull - ship.current_hull
    for row, size in enumerate(row_sizes(ship.hull, ship.rows), 1):
        lines.append(f"{_boxes(size, size - min(size, lost), '□')} row {row}")
        lost = max(0, lost - size)
    return lines


def figures(ship: Ship) -> list[str]:
    screen = f"{ship.screen} screen, level {ship.active_screen.level}" if ship.generators else "no screen"
    specification = dotted("Full Thrust ship", screen, ship.speed and f"speed {figure(ship.speed)}")
    return [*gauges.lines(ship.condition()), specification, *_hull_rows(ship)]


def remark(ship: Ship) -> str | None:
    """What its gauges do not show."""
    return f"{ship.screen} screen" if ship.generators else None

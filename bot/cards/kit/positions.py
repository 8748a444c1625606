"""Points, positions and orders in words."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from bot.cards.kit.text import figure, name, present
from bot.cards.kit.thrust import ordnance
from bot.rules.base_unit import Aim, Ref
from bot.rules.map.courses import Course, Launching, end_of
from bot.rules.map.geometry import Point, Position, bearing, distance
from bot.rules.map.typed_orders import write_order
from bot.rules.thrust.salvo import so_many


def tenths(value: float) -> str:
    rounded = Decimal(str(value)).quantize(Decimal("0.1"), ROUND_HALF_UP)
    return f"{rounded + 0:f}".removesuffix(".0")  # the sum turns -0.0 into 0.0


def point(at: Point) -> str:
    return f"({tenths(at.x)}, {tenths(at.y)})"


def where(position: Position) -> str:
    velocity = position.velocity and f"velocity {position.velocity}"
    return ", ".join(present(point(position.at), f"heading {position.heading}", velocity))


def range_and_bearing(start: Point, end: Point) -> str:
    away = distance(start, end)
    return f"range {figure(away)}, bearing {bearing(start, end)}" if away else "range 0"


def order(course: Course, followed: Ref | None) -> str:
    if course.follows is not None:
        return f"to {name(followed) if followed else 'another unit'}"
    return f"to {point(course.to)}" if course.to else write_order(course)


def where_it_ends(position: Position, course: Course) -> str:
    end = end_of(position, course)
    return f"ends at {where(end)}" if end else "ends where that unit does, or as near as it can get"


def launches(aimed: Sequence[Launching]) -> list[str]:
    return [
        f"**Launch** {so_many(aimed.count(each), ordnance(each.gun).removeprefix('a '))} at {point(each.at)}"
        for each in dict.fromkeys(aimed)
    ]


def from_the_map(measured: Aim | None) -> list[str]:
    figures = present(
        measured and measured.range is not None and f"range {figure(measured.range)}",
        measured and measured.arc and f"arc {measured.arc}",
        measured and measured.facing and f"on the {measured.facing}",
    )
    return [f"From the map: {', '.join(figures)}"] if figures else []

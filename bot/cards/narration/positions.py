"""Points, positions, sealed orders and moves in words."""

from collections.abc import Sequence

from bot.cards.kit.card import Tone
from bot.cards.kit.terms import ordnance
from bot.cards.kit.text import figure, name, present, tenths, upper_first
from bot.cards.narration.narration import Narration
from bot.rules import events
from bot.rules.base_unit import Aim, Ref
from bot.rules.map.courses import HOLD, Course, Launching, end_of
from bot.rules.map.geometry import Point, Position, bearing, distance
from bot.rules.map.typed_orders import write_order
from bot.rules.thrust.salvo import so_many

_FATES = {
    "found": "",
    "nothing there": ", and finds nothing",
    "too many": ", in vain: one move can have no more attacks",
}


def point(at: Point) -> str:
    return f"({tenths(at.x)}, {tenths(at.y)})"


def where(position: Position) -> str:
    velocity = position.velocity and f"velocity {position.velocity}"
    return ", ".join(present(point(position.at), f"heading {position.heading}", velocity))


def range_and_bearing(start: Point, end: Point) -> str:
    away = distance(start, end)
    return f"range {figure(away)}, bearing {bearing(start, end)}" if away else "range 0"


def course_in_words(course: Course, followed: Ref | None) -> str:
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
    """A line with the range, arc and facing that were measured on the map, if any were."""
    if measured is None:
        return []
    figures = present(
        measured.range is not None and f"range {figure(measured.range)}",
        measured.arc and f"arc {measured.arc}",
        measured.facing and f"on the {measured.facing}",
    )
    return [f"From the map: {', '.join(figures)}"] if figures else []


def what_is_sealed(event: events.Plotted) -> str:
    if event.orders and event.orders.course is None:
        return "launch sealed" if event.orders.launches else "no launch"
    return "orders replaced" if event.overrules else "orders sealed"


def plotted(event: events.Plotted) -> Narration:
    lines = []
    if event.orders and event.position:
        if course := event.orders.course:
            order = upper_first(course_in_words(course, event.followed))
            lines.append(f"**{order}** {where_it_ends(event.position, course)}")
        else:
            lines.append("It still needs an `order`. `/done` leaves it holding course.")
        lines += launches(event.orders.launches)
    return Narration(f"{name(event.unit)}: {what_is_sealed(event)}", lines, Tone.QUIET)


def how_it_moved(event: events.Moved) -> str:
    order = "holds" if event.course == HOLD else course_in_words(event.course, event.followed)
    lapsed = " (its order could no longer be carried out)" if event.lapsed else ""
    return f"{order}{lapsed} → {where(event.position)}"


def launched(event: events.OrdnanceLaunched) -> Narration:
    what = f"{ordnance(event.gun) if event.gun else 'ordnance'} at {point(event.at)}"
    if event.fate == "not fired":
        return Narration(f"{name(event.unit)} keeps back {what}: the launcher is lost, or no longer bears or reaches")
    return Narration(f"{name(event.unit)} launches {what}{_FATES[event.fate]}")

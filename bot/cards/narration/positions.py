"""Points, positions, sealed orders and moves in words."""

from collections.abc import Sequence

from bot.cards.kit.card import Tone
from bot.cards.kit.terms import ordnance
from bot.cards.kit.text import figure, listed, name, plain, present, some, tenths, upper_first
from bot.cards.narration.narration import Narration
from bot.rules import events
from bot.rules.base_unit import Aim, Ref
from bot.rules.map.courses import HOLD, Course, Destination, Launching, end_of
from bot.rules.map.geometry import Point, Position, bearing, distance
from bot.rules.map.typed_orders import write_order
from bot.rules.thrust.salvo import so_many
from bot.rules.values.status import COVER

_FATES = {
    "found": "",
    "nothing there": ", and finds nothing",
    "too many": ", in vain: one move can have no more attacks",
}
_SLOWED = {
    "prone": "It is prone, so it crawls.",
    "reeling": "It is reeling, so it has half its Move.",
    "attacking": "It has attacked, so it can take only a step.",
}
_HURRIED = "More than a step: -2 to shoot, -4 in melee"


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
    return f"{order}{lapsed} → {where(event.position)}{_inside(event)}"


def _inside(event: events.Moved) -> str:
    return f", in {listed(some([plain(each.name) for each in event.inside], 3))}" if event.inside else ""


def destination_in_words(destination: Destination, unit: Ref | None) -> str:
    """Give words such as `to Gate` or `away from Raider`. `unit` is the one that it names, if that may be told."""
    return f"{destination.way} {_mark_of(destination, unit)}"


def _mark_of(destination: Destination, unit: Ref | None) -> str:
    if destination.unit is not None:
        return name(unit) if unit else "another unit"
    return point(destination.at) if destination.at else plain(destination.zone)


def _has_arrived(event: events.Moved) -> bool:
    goal = event.destination
    is_there = goal and (goal.at == event.position.at or any(each.name == goal.zone for each in event.inside))
    return bool(goal and goal.way == "to" and is_there)


def _making_for(event: events.Moved) -> str:
    """Say where the move was making for. It is only `towards` a place that it has not reached."""
    destination = event.destination
    assert destination
    if _has_arrived(event) or destination.way == "away from":
        return destination_in_words(destination, event.followed)
    return f"towards {'the far side of ' if destination.way == 'behind' else ''}{_mark_of(destination, event.followed)}"


def _what_follows(event: events.Moved) -> list[str]:
    """Give the lines that say what slowed the unit, and what the move does to it."""
    had_cover, has_cover = (each.status and each.status.has(COVER) for each in (event.before, event.after))
    return present(
        event.slowed_by and _SLOWED[event.slowed_by],
        had_cover and not has_cover and "It leaves its cover.",
        *(f"In **{plain(zone.name)}**: {plain(zone.effects)}" for zone in event.inside[:3] if zone.effects),
        event.is_hurried and _HURRIED,
    )


def moved(event: events.Moved) -> Narration:
    if event.destination is None:
        return Narration(f"{name(event.unit)} {how_it_moved(event)}", _what_follows(event))
    end = "" if _has_arrived(event) else f", to {point(event.position.at)}"
    order = [] if event.course.to else [f"**{write_order(event.course)}** ends at {where(event.position)}"]
    verb = "moves" if event.course.to else "steers"
    return Narration(
        f"{name(event.unit)} {verb} {_making_for(event)}{end if event.course.to else ''}",
        [*order, *_what_follows(event)],
    )


def several_moved(moves: Sequence[events.Moved], most: int | None) -> Narration:
    lines = [
        f"**{name(each.unit)}** "
        + (f"to {point(each.position.at)}{_inside(each)}" if each.course.to else how_it_moved(each))
        for each in moves
    ]
    headline = f"{len(moves)} units move" + (f" {_making_for(moves[0])}" if moves[0].destination else "")
    hurried = present(any(each.is_hurried for each in moves) and _HURRIED)
    return Narration(headline, [*some(lines, most, "more units"), *hurried])


def launched(event: events.OrdnanceLaunched) -> Narration:
    what = f"{ordnance(event.gun) if event.gun else 'ordnance'} at {point(event.at)}"
    if event.fate == "not fired":
        return Narration(f"{name(event.unit)} keeps back {what}: the launcher is lost, or no longer bears or reaches")
    return Narration(f"{name(event.unit)} launches {what}{_FATES[event.fate]}")

"""Placing, sealed orders, and the move."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards.kit import positions
from bot.cards.kit.card import Tone
from bot.cards.kit.text import counted, name, present, some, upper_first
from bot.cards.kit.thrust import ordnance
from bot.cards.narration.narration import Narration
from bot.rules.map.courses import HOLD
from bot.rules.secrecy.views import EventView
from bot.rules.state import events

_FATES = {
    "found": "",
    "nothing there": ", and finds nothing",
    "too many": ", in vain: one move can have no more attacks",
}


def _what_is_sealed(event: events.Plotted) -> str:
    if event.orders and event.orders.course is None:
        return "launch sealed" if event.orders.launches else "no launch"
    return "orders replaced" if event.overrules else "orders sealed"


def _plotted(event: events.Plotted) -> Narration:
    lines = []
    if event.orders and event.position:
        course = event.orders.course
        ends = course and positions.where_it_ends(event.position, course)
        sealed = course and f"**{upper_first(positions.order(course, event.followed))}** {ends}"
        lines = [sealed or "It still needs an `order`. `/done` leaves it holding course."]
        lines += positions.launches(event.orders.launches)
    return Narration(f"{name(event.unit)}: {_what_is_sealed(event)}", lines, Tone.QUIET)


def _how_it_moved(event: events.Moved) -> str:
    order = "holds" if event.course == HOLD else positions.order(event.course, event.followed)
    lapsed = " (its order could no longer be carried out)" if event.lapsed else ""
    return f"{order}{lapsed} → {positions.where(event.position)}"


def line_of(event: events.Moved) -> str:
    return f"**{name(event.unit)}** {_how_it_moved(event)}"


def _launched(event: events.OrdnanceLaunched) -> Narration:
    what = f"{ordnance(event.gun) if event.gun else 'ordnance'} at {positions.point(event.at)}"
    if event.fate == "not fired":
        return Narration(f"{name(event.unit)} keeps back {what}: the launcher is lost, or no longer bears or reaches")
    return Narration(f"{name(event.unit)} launches {what}{_FATES[event.fate]}")


def on_the_map(event: events.OnTheMap) -> Narration:
    match event:
        case events.Placed():
            where = f"is at {positions.where(event.position)}" if event.position else "leaves the map"
            return Narration(f"{name(event.unit)} {where}")
        case events.Plotted():
            return _plotted(event)
        case events.Moved():
            return Narration(f"{name(event.unit)} {_how_it_moved(event)}")
        case events.OrdnanceLaunched():
            return _launched(event)
        case _:
            assert_never(event)


def for_several(told: Sequence[EventView], most: int | None) -> Narration | None:
    """Where one command has placed several units, or given them an order."""
    alike = [event for event in told if isinstance(event, events.Placed | events.Plotted)]
    if len(alike) < max(2, len(told)):
        return None
    parts, who = list(map(on_the_map, alike)), counted(len(alike), "unit")
    if isinstance(alike[0], events.Placed):
        headline, lines = f"{who} {'are placed' if alike[0].position else 'leave the map'}", [p.headline for p in parts]
    else:
        headline = f"{who}: {_what_is_sealed(alike[0])}"
        lines = [": ".join(present(name(event.unit), *part.lines)) for event, part in zip(alike, parts, strict=True)]
    return Narration(headline, some(lines, most, "more units") if most else lines)

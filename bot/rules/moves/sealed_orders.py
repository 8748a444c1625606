"""Sealing a unit's orders."""

from collections.abc import Mapping, Sequence

from bot.rules import actions, events
from bot.rules.map import courses
from bot.rules.map.courses import Course, Launching
from bot.rules.map.geometry import Position
from bot.rules.map.typed_orders import check_point
from bot.rules.moves.draft import Draft
from bot.rules.moves.games import game_of
from bot.rules.state.encounter import Header, Unit
from bot.rules.state.gate import hindrance, must_be_able
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal


def plot(draft: Draft, action: actions.Plot) -> None:
    """Seal an order, even an unchanged one. A replay skips the checks, since a refusal would give the order away."""
    unit = draft.unit(action.unit)
    orders = action.orders
    if not draft.is_a_replay:
        must_take_orders(draft.header)
        check_course(draft.header, unit, orders.course or courses.HOLD, draft.units)
        _check_launches(unit, orders.launches)
    elif not (draft.header.takes_orders and unit.position):
        return
    followed = draft.units.get(orders.course.follows or 0) if orders.course else None
    facts = {"orders": orders, "position": unit.position, "followed": followed.ref if followed else None}
    sealed = orders.but(revision=unit.sealed.revision + 1 if unit.sealed else 0)
    overrules = unit.sealed is not None and not set(orders.readers[:1]) <= set(unit.sealed.readers)
    draft.change(unit.but(sealed=sealed), events.Plotted, overrules=overrules, **facts)


def must_take_orders(header: Header) -> None:
    if not header.takes_orders:
        raise Refusal("orders_revealed" if header.is_plotted else "not_plotted")


def position_of(unit: Unit) -> Position:
    if unit.position is None:
        raise Refusal("off_the_map", unit=unit.name)
    return unit.position


def check_course(header: Header, unit: Unit, course: Course, units: Mapping[int, Unit]) -> None:
    position = position_of(unit)
    if hindrance(unit) == "stunned":
        raise Refusal("stunned_holds_course", unit=unit.name)
    if hindrance(unit):
        must_be_able(unit)
    courses.check(course, position, unit.drive, unit.farthest(header.yard))
    if course.to:
        check_point(course.to)
    if course.follows is not None:
        if course.follows not in units:
            raise Refusal("unit_gone")
        must_be_a_mark(unit, units[course.follows])


def is_possible(header: Header, unit: Unit, course: Course, units: Mapping[int, Unit]) -> bool:
    try:
        check_course(header, unit, course, units)
    except Refusal:
        return False
    return True


def can_take_an_order(unit: Unit) -> bool:
    return unit.position is not None and not hindrance(unit)


def must_be_a_mark(unit: Unit, mark: Unit) -> None:
    """Refuse a mark that the unit cannot go to or launch at."""
    position_of(mark)
    if mark.id == unit.id:
        raise Refusal("its_own_mark", unit=unit.name)
    if mark.visibility == "unseen" and unit.visibility != "unseen":
        raise Refusal("unseen_mark", unit=mark.name)


def _check_launches(unit: Unit, launches: Sequence[Launching]) -> None:
    launchers = game_of(unit).launchers
    if not launches:
        return
    limits.LAUNCHES.check(len(launches))
    if launchers is None:
        raise Refusal("no_launcher", unit=unit.name)
    if unit.ticks_waiting:  # its launchers are still as they were last round
        unit.must_have_answered()
    launchers.having_launched(unit, launches)

"""The plotted move, in which all units move at once, and the simultaneous fire that follows it."""

from collections.abc import Mapping, Sequence

from bot.rules import events
from bot.rules.base_unit import AsMoved
from bot.rules.events import Event
from bot.rules.map.courses import HOLD, Course, Launching, end_of, sent
from bot.rules.map.geometry import Position
from bot.rules.moves.draft import Draft
from bot.rules.moves.games import Launchers, game_of
from bot.rules.moves.movement import go, stops_short_by
from bot.rules.moves.sealed_orders import is_possible
from bot.rules.state.encounter import Header, Unit
from bot.rules.values.refusal import Refusal


def reveal(draft: Draft) -> None:
    draft.begin_turn(moved=True)
    draft.events.append(events.Revealed(round=draft.header.round))
    at_first = dict(draft.units)
    movers = [unit for unit in at_first.values() if unit.position and not unit.destroyed]
    given = {unit.id: _as_far_as_it_can(draft.header, unit) for unit in movers}
    # A hit or an edit may have come since an order was sealed.
    courses = {
        unit.id: given[unit.id] if is_possible(draft.header, unit, given[unit.id], at_first) else HOLD
        for unit in movers
    }
    ends = _ends(draft.header, at_first, courses)
    launched, unfired = _launch(draft, movers)
    for unit in [each.but(sealed=None, as_moved=None) for each in draft.units.values()]:
        if unit.id in courses:
            course = courses[unit.id]
            followed = at_first[course.follows].ref if course.follows in at_first else None
            go(draft, unit, course, ends[unit.id], followed=followed, lapsed=course != given[unit.id])
        else:
            draft.units[unit.id] = unit.but(position=unit.position.at_rest() if unit.position else None)
    keep_as_moved(draft, len(draft.events))
    for unit_id, launch in unfired:
        draft.change(draft.unit(unit_id), events.OrdnanceLaunched, gun=launch.gun, at=launch.at, fate="not fired")
    for launchers, its_launches in launched.items():
        launchers.arrive(draft, its_launches)


def _as_far_as_it_can(header: Header, unit: Unit) -> Course:
    """Give the unit's sealed course. One to a point is cut short if the unit has been slowed since it was sealed."""
    course = unit.sealed.course if unit.sealed and unit.sealed.course else HOLD
    if not (course.to and unit.position and unit.slowed_by):
        return course
    return Course(to=sent(unit.position, course.to, unit.farthest(header.yard)).at)


def _ends(header: Header, units: Mapping[int, Unit], courses: Mapping[int, Course]) -> dict[int, Position]:
    """Where each unit ends. A follower moves after its leader, and two that follow each other meet half way."""
    starts = {unit.id: unit.position for unit in units.values() if unit.position}
    ends = {unit: end for unit, course in courses.items() if (end := end_of(starts[unit], course))}
    leaders = {unit: course.follows for unit, course in courses.items() if course.follows is not None}
    while leaders:
        ready = [unit for unit, leader in leaders.items() if leader not in leaders]
        goals = {unit: ends.get(leaders[unit], starts[leaders[unit]]).at for unit in ready}
        in_a_ring = [] if ready else [unit for unit in leaders if _leads_back(unit, leaders)]
        goals |= {unit: starts[unit].at.part_way(starts[leaders[unit]].at, 0.5) for unit in in_a_ring}
        for unit, goal in goals.items():
            short_by = stops_short_by(header, units[unit]) / (2 if in_a_ring else 1)
            ends[unit] = sent(starts[unit], goal.kept(), units[unit].farthest(header.yard), short_by)
            del leaders[unit]
    return ends


def _leads_back(unit: int, leaders: Mapping[int, int]) -> bool:
    ahead = unit
    for _ in leaders:
        ahead = leaders[ahead]
        if ahead == unit:
            return True
    return False


_Launches = list[tuple[int, Launching]]


def _launch(draft: Draft, movers: list[Unit]) -> tuple[dict[Launchers[Unit], _Launches], _Launches]:
    """Launch ordnance from where the units start. Give the launches made, and those that no longer could be."""
    launched: dict[Launchers[Unit], _Launches] = {}
    unfired: _Launches = []
    for unit in movers:
        launchers = game_of(unit).launchers
        if not (launchers and unit.sealed):
            continue
        for launch in unit.sealed.launches:
            try:
                draft.units[unit.id] = launchers.having_launched(draft.unit(unit.id), [launch])
            except Refusal:
                unfired.append((unit.id, launch))
            else:
                launched.setdefault(launchers, []).append((unit.id, launch))
    return launched, unfired


_NO_FIGURES = {"name", "side", "visibility", "auto-roll", "speed", "thrust", "attacks", "move", "parry", "block"}
_DISABLING = {"stunned", "unconscious", "out"}


def keep_as_moved(draft: Draft, since: int) -> None:
    """Update what each unit fights with until the round ends, after the events from index `since` on."""
    set_by_hand = _set_by_hand(draft.events[since:])
    for unit in list(draft.units.values()):
        noted = _as_moved(unit, None if unit.id in set_by_hand else unit.as_moved, has_moved=draft.header.moved)
        if noted != unit.as_moved:
            draft.units[unit.id] = unit.but(as_moved=noted)


def _set_by_hand(happened: Sequence[Event]) -> set[int]:
    """The ids of the units whose figures or conditions were set by hand, which takes effect at once."""
    edited = {each.unit.id for each in happened if isinstance(each, events.Edited) and set(each.options) - _NO_FIGURES}
    ruled = {each.unit.id for each in happened if isinstance(each, events.ConditionSet) and each.name in _DISABLING}
    return edited | ruled


def _as_moved(unit: Unit, noted: AsMoved | None, *, has_moved: bool) -> AsMoved | None:
    if unit.ticks_waiting:  # it owes an answer from an earlier round, so that round is not over for it
        return noted
    if not has_moved:
        return None
    is_restored = noted and noted.health <= 0 < unit.as_it_stands().health
    if noted and not is_restored:
        return noted
    return None if unit.owes_a_roll else unit.as_it_stands()

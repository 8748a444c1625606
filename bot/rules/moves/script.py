"""These moves follow a fight's script: once a step's action is played, each `When` line that it has met fires."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from math import inf
from typing import assert_never

from bot.rules import actions, events
from bot.rules.base_unit import Person
from bot.rules.map.geometry import distance
from bot.rules.map.zones import zone_called
from bot.rules.moves import endings
from bot.rules.moves.arrivals import arrive, withdraw
from bot.rules.moves.draft import Draft
from bot.rules.moves.plotted_move import keep_as_moved
from bot.rules.moves.zones import add_zones, reveal_zones
from bot.rules.state.encounter import Unit
from bot.rules.state.script import Group, SceneClock, Script, WhenCondition, WhenEffect, WhenLine, unfired
from bot.rules.values import limits
from bot.rules.values.names import find, folded
from bot.rules.values.refusal import Refusal

_WITHIN_REACH = 1  # on the map


def take_on(draft: Draft, script: Script, newcomers: Sequence[int]) -> None:
    """Add a scene's script to the fight's. `newcomers` are the ids that the scene's units were given."""
    header = draft.header
    ids = {key: key for key in (*draft.units, *draft.absent)} | {-place: key for place, key in enumerate(newcomers, 1)}
    goals = tuple(goal for goal in script.goals if goal not in header.goals)
    clocks = tuple(clock for clock in script.clocks if not _is_running(clock, header.clocks))
    lines = tuple(line.renumbered(ids) for line in script.lines)
    zones = [zone for zone in script.zones if zone not in header.zones]
    if not (goals or clocks or lines or zones or newcomers):
        raise Refusal("already_so")
    add_zones(draft, zones)
    draft.set(goals=header.goals + goals, clocks=header.clocks + clocks, when_lines=(*header.when_lines, *lines))
    limits.GOALS.check(len(draft.header.goals))
    limits.CLOCKS.check(len(draft.header.clocks))
    limits.WHEN_LINES.check(len(draft.header.when_lines))
    if goals or clocks:
        draft.events.append(events.GoalsSet(goals=goals, clocks=clocks))
    if lines:
        to_come = tuple(draft.absent[key].ref for place, key in ids.items() if place < 0 and key in draft.absent)
        draft.events.append(events.Planned(lines=len(lines), to_come=to_come))


def _is_running(added: SceneClock, clocks: Iterable[SceneClock]) -> bool:
    """Say whether the fight has this clock already. One with other figures is refused, since they would be lost."""
    running = next((clock for clock in clocks if folded(clock.name) == folded(added.name)), None)
    if running and (added.size != running.size or added.filled not in {0, running.filled}):
        raise Refusal("clock_is_running", name=running.name, filled=running.filled, size=running.size)
    return running is not None


def set_clock(draft: Draft, action: actions.SetClock) -> None:
    clocks = {clock.name: clock for clock in draft.header.clocks}
    old = clocks[find(action.name, clocks, "clock")]
    if action.filled > old.size:
        raise Refusal("too_high", option="filled", most=old.size)
    if action.filled == old.filled:
        raise Refusal("already_so")
    clocks[old.name] = old.but(filled=action.filled)
    draft.set(clocks=tuple(clocks.values()))
    draft.events.append(events.ClockSet(clock=clocks[old.name]))


def fire_by_hand(draft: Draft, action: actions.FireLine) -> None:
    """Fire a line whatever its condition. In a replay, one that has now fired earlier is passed over."""
    line = dict(unfired(draft.header.when_lines, draft.header.fired)).get(action.line)
    if line:
        for unit in _leaving(draft, line):
            unit.must_have_answered()
        _fire(draft, action.line, line)
    elif not draft.is_a_replay:
        raise Refusal("line_has_fired")


def follow(draft: Draft) -> None:
    """Fire the lines that are met, one at a time, since each may meet or undo the condition of another.

    Once a side has won, lines that wait for a later round are held until the table plays on. This never refuses,
    because a refusal would tell a player of a secret line.
    """
    if not draft.header.when_lines:
        return
    latest = 0 if draft.has_a_new_win or (endings.still_waits(draft) and draft.header.result.winner) else inf
    of_the_new_round = _met_only_as_the_round_began(draft)

    def moment(place: int, line: WhenLine) -> int:
        return 2 * draft.header.round if place in of_the_new_round else _moment(line)

    while due := [
        (place, line)
        for place, line in unfired(draft.header.when_lines, draft.header.fired)
        if moment(place, line) <= latest and _is_due(draft, line)
    ]:
        # Arrivals go first, so a wave that comes when its side is down is there before the other side can win by that.
        place, line = min(due, key=lambda each: (moment(*each), not each[1].units_that("arrives")))
        _fire(draft, place, line)
        if draft.has_a_new_win:
            latest = min(latest, moment(place, line))


def _met_only_as_the_round_began(draft: Draft) -> set[int]:
    """Find the places of the lines that a new round's ticks have met. They come after the end of the last round."""
    if draft.as_the_round_ended is None:
        return set()
    before = draft.copy()
    before.units = {key: unit.but(as_moved=None) for key, unit in draft.as_the_round_ended.items()}  # fire is over
    lines = unfired(draft.header.when_lines, draft.header.fired)
    return {place for place, line in lines if _is_met(draft, line.condition) and not _is_met(before, line.condition)}


def _is_due(draft: Draft, line: WhenLine) -> bool:
    """Say whether the line fires now.

    It waits while a unit that it takes away has an attack to answer, or the unit would escape that attack.
    """
    return _is_met(draft, line.condition) and not any(unit.incoming for unit in _leaving(draft, line))


def _leaving(draft: Draft, line: WhenLine) -> list[Unit]:
    return [unit for each in line.effects if each.kind == "leaves" for unit in _able_to_leave(draft, line, each.who)]


def _able_to_leave(draft: Draft, line: WhenLine, group: Group) -> list[Unit]:
    """Find the units of the group that the line takes away. A fallen one stays, unless the line waits for its fall."""
    carried_off = _present(draft, line.condition.who) if line.condition.kind == "down" else []
    return [unit for unit in _present(draft, group) if unit in carried_off or not unit.has_fallen]


def _moment(line: WhenLine) -> int:
    """Give a number that sorts lines by the round that they wait for. It is 0 for a line that waits for no round."""
    condition = line.condition
    return {"round-begins": 2 * condition.number, "round-ends": 2 * condition.number + 1}.get(condition.kind, 0)


def _present(draft: Draft, group: Group) -> list[Unit]:
    return _members(draft.units, group, draft.gms)


def _absent(draft: Draft, group: Group) -> list[Unit]:
    return _members(draft.absent, group, draft.gms)


def _members(units: Mapping[int, Unit], group: Group, gms: Collection[Person]) -> list[Unit]:
    if group.side:
        return [unit for unit in units.values() if unit.side_key == folded(group.side)]
    if group.is_the_party and gms:
        return [unit for unit in units.values() if unit.id in group.units or set(unit.crew).difference(gms)]
    return [units[key] for key in group.units if key in units]


# Conditions


def _is_met(draft: Draft, condition: WhenCondition) -> bool:
    match condition.kind:
        case "round-begins":
            return draft.header.round >= condition.number
        case "round-ends":
            return draft.header.round > condition.number
        case "full":
            return any(clock.is_full and folded(clock.name) == folded(condition.clock) for clock in draft.header.clocks)
    answers = _FOR_EACH_UNIT[condition.kind](draft, condition)
    return bool(answers) and (all if condition.needs_all else any)(answers)


def _are_down(draft: Draft, condition: WhenCondition) -> list[bool]:
    """Say for each unit whether it is down, as one that has left or been removed is.

    A unit that has yet to arrive is not down, and does not count as part of its side.
    """
    group = condition.who
    removed = [True for key in group.units if key not in draft.units and key not in draft.absent]
    absent = [unit.absence == "gone" for unit in _absent(draft, group)]
    present = [endings.is_down(draft.header, unit) for unit in _present(draft, group)]
    return [*removed, *(filter(None, absent) if group.side else absent), *present]


def _are_below(draft: Draft, condition: WhenCondition) -> list[bool]:
    gauges = (unit.condition().health for unit in _present(draft, condition.who))
    return [100 * health.current < condition.number * health.normal for health in gauges if health]


def _have_a_shield_down(draft: Draft, condition: WhenCondition) -> list[bool]:
    """Say for each unit with a shield whether that is down. One facing of a split screen is enough."""
    shields = (unit.condition().shields for unit in _present(draft, condition.who))
    return [not all(facing.up for facing in facings) for facings in shields if facings]


def _have_arrived(draft: Draft, condition: WhenCondition) -> list[bool]:
    """Say which of the group have arrived, or give no answers unless one has come in this very step.

    A unit that is to leave and come back counts as arriving only when it comes back.
    """
    awaited = {unit for line in draft.header.when_lines for unit in line.units_that("arrives")}
    joined = (event for event in draft.events if isinstance(event, events.Joined))
    just_come = {event.unit.id for event in joined if event.arrives or event.unit.id not in awaited}
    present = _present(draft, condition.who)
    if just_come.isdisjoint(unit.id for unit in present):
        return []
    return [True, *(unit.absence == "gone" for unit in _absent(draft, condition.who))]


def _have_reached(draft: Draft, condition: WhenCondition) -> list[bool]:
    """Say for each unit that is still standing whether it is within reach of the mark, the point or the zone's edge."""
    zone = zone_called(condition.mark.zone, draft.header.zones)
    marks = [mark for mark in _present(draft, condition.mark) if mark.position]

    def has_reached(unit: Unit) -> bool:
        if zone:
            return zone.holds(unit.position.at if unit.position else None, margin=_WITHIN_REACH)
        spots = [condition.point, *(mark.position and mark.position.at for mark in marks if mark.id != unit.id)]
        return any(spot and unit.position and distance(unit.position.at, spot) <= _WITHIN_REACH for spot in spots)

    standing = (unit for unit in _present(draft, condition.who) if not endings.is_down(draft.header, unit))
    return list(map(has_reached, standing))


_FOR_EACH_UNIT: dict[str, Callable[[Draft, WhenCondition], list[bool]]] = {
    "down": _are_down,
    "below": _are_below,
    "shield-down": _have_a_shield_down,
    "arrives": _have_arrived,
    "reaches": _have_reached,
}


# Effects


def _fire(draft: Draft, place: int, line: WhenLine) -> None:
    draft.set(fired=(*draft.header.fired, place))
    draft.events.append(events.Cued(line=line.text))
    for effect in line.effects:
        _take_effect(draft, line, effect)
    if draft.header.is_plotted:
        keep_as_moved(draft, len(draft.events))


def _take_effect(draft: Draft, line: WhenLine, effect: WhenEffect) -> None:
    match effect.kind:
        case "say":
            draft.events.append(events.Said(text=effect.text))
        case "reveal":
            _reveal(draft, effect.who)
        case "arrives":
            for unit in _absent(draft, effect.who):
                arrive(draft, unit)
        case "leaves":
            for unit in _able_to_leave(draft, line, effect.who):
                withdraw(draft, unit)
        case "wins":
            endings.declare(draft, effect.text, _round_just_ended(draft, line.condition))
        case _:
            assert_never(effect.kind)


def _round_just_ended(draft: Draft, condition: WhenCondition) -> int | None:
    """Give the round whose end the condition waits for, unless that is still to come or is long past."""
    is_fresh = draft.at_first.header.round - 1 <= condition.number < draft.header.round
    return condition.number if condition.kind == "round-ends" and is_fresh else None


def _reveal(draft: Draft, group: Group) -> None:
    reveal_zones(draft, [group.zone] if group.zone else [])
    for unit in _present(draft, group):
        if unit.visibility != "open":
            draft.change(unit.but(visibility="open"), events.Edited, options=("visibility",), reveals=True)
    for unit in _absent(draft, group):
        if unit.absence == "to-come":
            draft.absent[unit.id] = unit.but(visibility="open")

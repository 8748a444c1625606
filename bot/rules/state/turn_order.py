"""The turn order: who acts when."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.rules.state.encounter import Encounter, Header, TurnOrder, Unit
from bot.rules.state.gate import hindrance


def _is_in_the_turn_order(unit: Unit) -> bool:
    """Whether the unit shows in the turn order. An unseen one ticks in passing, as a stop would give it away."""
    return unit.visibility != "unseen" and not unit.destroyed


def takes_a_turn(unit: Unit) -> bool:
    """Whether the fight waits for the unit."""
    return unit.visibility != "unseen" and not hindrance(unit)


def takes_a_turn_after(ticks: int, unit: Unit) -> bool:
    """Whether the unit takes a turn after these ticks, which may end a condition or bring a roll to recover."""
    return takes_a_turn(unit.ticked(ticks) if unit.sits_out else unit)


def _speed(unit: Unit) -> tuple[Fraction | int, int]:
    return -(unit.speed or 0), unit.id


def _by_sides(units: Iterable[Unit]) -> list[Unit]:
    """Sort the units side by side, by each side's fastest visible unit, so that no unseen one is given away."""
    sides: dict[str | int, list[Unit]] = {}
    for unit in sorted(units, key=_speed):
        sides.setdefault(unit.side_key, []).append(unit)
    fastest_first = sorted(sides.values(), key=lambda side: _speed(next(filter(_is_in_the_turn_order, side), side[0])))
    return [unit for side in fastest_first for unit in side]


def in_order(units: Iterable[Unit], order: TurnOrder) -> list[Unit]:
    if order == "sides":
        return _by_sides(units)
    return sorted(units, key=_speed) if order == "turns" else list(units)


def units_up(encounter: Encounter) -> list[Unit]:
    """The unit or the side whose turn it is, as the channel knows it."""
    header = encounter.header
    if not (header.live and header.in_turns):
        return []
    if header.order == "turns":
        return [unit for unit in encounter.units if unit.id in header.up[-1:] and unit.visibility != "unseen"]
    up = set(header.up).difference(header.in_passing)
    return [unit for unit in encounter.units if unit.id in up and takes_a_turn(unit)]


def units_that_may_act(encounter: Encounter) -> Sequence[Unit]:
    """The units that are up, or every unit if the fight is not played in turns."""
    return units_up(encounter) if encounter.header.in_turns else encounter.units


def side_up(header: Header, leader: Unit | None) -> str | None:
    return leader.side if leader and header.order == "sides" else None


def is_on_time(header: Header, unit: Unit) -> bool:
    """Whether a screen dropped now will have been down for a whole turn by the unit's next tick."""
    return unit.id in header.up if header.in_turns else not header.engaged


def has_a_turn_left(header: Header, unit: Unit) -> bool:
    """Whether the unit has a turn that it has yet to use before its next tick."""
    is_up = unit.id in header.up and unit.id not in header.in_passing
    has_finished = unit.id in header.acted or not set(header.done).isdisjoint(unit.crew)
    return header.takes_orders or ((is_up or not header.in_turns) and not has_finished)

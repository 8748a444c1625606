"""From a unit that is added, copied or renamed to the action that does it, with a name of its own."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules import actions, limits
from bot.rules.encounter.state import Unit
from bot.rules.identity import Visibility
from bot.rules.parsing import numbered, read_name, unused
from bot.rules.refusal import Refusal
from bot.table.seat import Seat


class Arrival(NamedTuple):
    owner: int | None = None  # a Discord id
    visibility: Visibility | None = None
    copies: int = 1


def _names_in_use(seat: Seat) -> list[str]:
    return seat.names() if seat.encounter.header.live else []


def add(seat: Seat, unit: Unit, arrival: Arrival) -> actions.Add:
    limits.UNITS.check(arrival.copies)
    taken = _names_in_use(seat)
    if arrival.copies > 1:
        return _joining(seat, [unit.but(name=name) for name in numbered(unit.name, arrival.copies, taken)], arrival)
    if unused(unit.name, taken) != unit.name:
        raise Refusal("name_taken", name=unit.name)
    return _joining(seat, [unit], arrival)


def add_numbering_twins(seat: Seat, units: Sequence[Unit], arrival: Arrival) -> actions.Add:
    """For units whose names the caller did not choose: one that is in use gets a number."""
    limits.UNITS.check(len(units) * arrival.copies)
    taken, named = _names_in_use(seat), []
    for unit in units:
        names = numbered(unit.name, arrival.copies, taken) if arrival.copies > 1 else [unused(unit.name, taken)]
        taken += names
        named += [unit.but(name=name) for name in names]
    return _joining(seat, named, arrival)


def copy(seat: Seat, typed: str, name: str | None, arrival: Arrival) -> actions.Add:
    original = seat.unit_with_figures(typed).refreshed("all")
    if name is not None:
        return add(seat, original.but(name=read_name(name)), arrival)
    stem = re.sub(r" \d+$", "", original.name)  # a copy of Raider 2 is Raider 3, not Raider 2 2
    limits.UNITS.check(arrival.copies)
    names = numbered(stem, arrival.copies, seat.names(), first=2)
    return _joining(seat, [original.but(name=numbered_name) for numbered_name in names], arrival)


def _joining(seat: Seat, units: Sequence[Unit], arrival: Arrival) -> actions.Add:
    crew = (seat.person(arrival.owner or seat.call.user),)
    return actions.Add(
        units=tuple(unit.but(crew=crew, visibility=arrival.visibility or unit.visibility) for unit in units)
    )


def edit_unit(seat: Seat, typed: str | None, edit: actions.UnitEdit) -> actions.EditUnit:
    unit = seat.unit(typed)
    others = [name for name in seat.names() if name != unit.name]
    if edit.name and unused(edit.name, others) != edit.name:
        raise Refusal("name_taken", name=edit.name)
    return actions.EditUnit(unit=unit.id, edit=edit)

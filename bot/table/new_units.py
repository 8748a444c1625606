"""Turns adding, copying and editing units into actions, and keeps their names distinct."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules import actions
from bot.rules.base_unit import Visibility
from bot.rules.moves.enemy import mark_meant
from bot.rules.moves.games import game_of
from bot.rules.state.encounter import Unit
from bot.rules.values import limits
from bot.rules.values.names import folded, in_a_series, names_for, read_name, unused
from bot.rules.values.refusal import Refusal, naming, refuse_options
from bot.rules.values.tactic import FIGHT
from bot.table.roster import Roster
from bot.table.seat import Seat


class Arrival(NamedTuple):
    """The options that every /add command shares."""

    owner: int | None = None  # a Discord id
    visibility: Visibility | None = None
    copies: int = 1
    side: str | None = None  # empty text clears it
    auto_roll: bool | None = None
    players: Sequence[int] = ()  # the Discord ids of a saved unit's crew, whose it stays if a GM brings it back


def _names_in_use(seat: Seat) -> list[str]:
    return seat.names() if seat.encounter.header.live else []


def _names_to_pass_over(seat: Seat, units: Sequence[Unit], arrival: Arrival) -> list[str]:
    """The names that are skipped when these new units are numbered.

    Units that everyone will see skip only public names, since a gap in their numbers would count the unseen.
    """
    if all((arrival.visibility or unit.visibility) == "unseen" for unit in units):
        return _names_in_use(seat)
    known = seat.projection().known_units() if seat.encounter.header.live else []
    return [unit.name for unit in known if unit.mustered().visibility != "unseen"]


def add(seat: Seat, unit: Unit, arrival: Arrival) -> actions.Add:
    if arrival.copies == 1 and unused(unit.name, _names_in_use(seat)) != unit.name:
        raise Refusal("name_taken", name=unit.name)
    return add_with_free_names(seat, [unit], arrival)


def add_with_free_names(seat: Seat, units: Sequence[Unit], arrival: Arrival) -> actions.Add:
    """Add units, giving a number to each copy and to any name that is in use."""
    limits.UNITS.check(len(units) * arrival.copies)
    taken = _names_to_pass_over(seat, units, arrival)
    unnumbered = [unit.name for unit in units if arrival.copies == 1]
    named = []
    for unit in units:
        names = names_for(unit.name, arrival.copies, taken, unnumbered)
        taken += names
        named += [unit.but(name=name) for name in names]
    return _joining(seat, named, arrival)


def add_saved(seat: Seat, typed: str, arrival: Arrival) -> actions.Add:
    unit, players = Roster(seat).load(typed)
    return add_with_free_names(seat, [unit], arrival._replace(players=players))


def free_side(seat: Seat, wanted: str) -> str:
    """The side's name, with a number if another crew's units have it, so that nobody is made an ally unasked."""
    known = seat.projection().known_units() if seat.encounter.header.live else []
    theirs = {folded(unit.side) for unit in known if unit.side and seat.audience.person in unit.crew}
    return unused(wanted, [unit.side for unit in known if unit.side and folded(unit.side) not in theirs])


def copy(seat: Seat, typed: str, name: str | None, arrival: Arrival) -> actions.Add:
    original = seat.unit_with_figures(typed).refreshed("all")
    if not seat.audience.runs(original):  # its tactic is its crew's secret
        original = original.but(tactic=FIGHT)
    if name is not None:
        return add(seat, original.but(name=read_name(name)), arrival)
    limits.UNITS.check(arrival.copies)
    names = in_a_series(original.name, arrival.copies, _names_to_pass_over(seat, [original], arrival), first=2)
    return _joining(seat, [original.but(name=numbered_name) for numbered_name in names], arrival)


def _joining(seat: Seat, units: Sequence[Unit], arrival: Arrival) -> actions.Add:
    is_a_gm = seat.audience.is_gm or seat.channel.can_be_claimed
    users = [arrival.owner] if arrival.owner else (is_a_gm and arrival.players) or [seat.call.user]
    crew = tuple(map(seat.person, users))
    given = actions.UnitEdit(visibility=arrival.visibility, side=arrival.side, auto_roll=arrival.auto_roll).changes()
    return actions.Add(units=tuple(unit.but(crew=crew, **given) for unit in units))


def edit_unit(seat: Seat, typed: str | None, edit: actions.UnitEdit) -> actions.Action:
    units = seat.units(typed)
    if len(units) > 1:
        for unit in units:  # checked first, so that no refusal can give away its figures
            seat.audience.must_run(unit)
        refuse_options("several units cannot share one name", name=edit.name)
    check_new_name(seat, units[0], edit)
    for unit in units:
        edit = with_its_mark(seat, unit, edit)
    to_edit = [unit for unit in units if not _is_so_already(unit, edit)] if len(units) > 1 else units
    edits = [actions.EditUnit(unit=unit.id, edit=edit) for unit in to_edit]
    return actions.together(edits or [actions.EditUnit(unit=units[0].id, edit=edit)])


def check_new_name(seat: Seat, unit: Unit, edit: actions.UnitEdit) -> None:
    """Refuse an edit that would give the unit the name of another that the caller knows of."""
    others = [name for name in seat.names() if name != unit.name]
    if edit.name and unused(edit.name, others) != edit.name:
        raise Refusal("name_taken", name=edit.name)


def with_its_mark(seat: Seat, unit: Unit, edit: actions.UnitEdit) -> actions.UnitEdit:
    """Give the edit with the whole name of the unit or the zone that its tactic names, which the caller must know."""
    if not (edit.tactic and edit.tactic.mark):
        return edit
    seat.audience.must_run(unit)
    to_come = (each for each in seat.encounter.absent if each.absence == "to-come" and seat.audience.runs(each))
    others = [other for other in (*to_come, *seat.projection().known_units()) if other.id != unit.id]
    mark = mark_meant(unit, edit.tactic, others, seat.projection().known_zones())
    return edit.but(tactic=edit.tactic.but(mark=mark.name))


def _is_so_already(unit: Unit, edit: actions.UnitEdit) -> bool:
    """Whether the edit would change nothing. Such a unit is skipped, or an edit of several would be refused."""
    with naming(unit.name):
        return game_of(unit).edited(unit, edit) == unit

"""Which units a console is for: those that can be picked, the one that it opens on, and when it moves on."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from bot.rules.allowance import is_spent
from bot.rules.choices.answers import is_called_on
from bot.rules.choices.attacks import Attackers
from bot.rules.choices.choice import Viewer
from bot.rules.console.picks import Picks
from bot.rules.moves.sealed_orders import can_take_an_order
from bot.rules.state.encounter import Header, Unit
from bot.rules.state.gate import hindrance
from bot.rules.state.turn_order import in_order, units_that_may_act, units_up
from bot.rules.values.names import folded, without_number
from bot.rules.values.refusal import Refusal


def selectable_units(viewer: Viewer, picks: Picks) -> list[Unit]:
    """The units that the viewer runs, with their own first. The destroyed are left out, unless there is no other."""
    run = [unit for unit in viewer.encounter.units if viewer.who.runs(unit)]
    if not run:
        raise Refusal("no_unit_of_yours")
    standing = [unit for unit in run if not unit.in_action.destroyed or unit.incoming or picks.units == (unit.id,)]
    return sorted(standing or run, key=lambda unit: viewer.person not in viewer.party.acting_for(unit))


def has_acted(header: Header, unit: Unit) -> bool:
    """Whether the unit has its order, or has had its go. An armed vessel that has only worked its screens has not."""
    if header.takes_orders:
        return unit.has_its_order
    is_yet_to_fire = unit.is_a_vessel and (unit.weapons or unit.has_guns_ready)
    return unit.turn_so_far is not None or (unit.id in header.acted and not is_yet_to_fire)


def _is_able(header: Header, unit: Unit) -> bool:
    return can_take_an_order(unit) if header.takes_orders else not hindrance(unit.in_action)


def yet_to_act(viewer: Viewer) -> list[Unit]:
    """The units whose turns the viewer takes, that are up and have not acted."""
    header = viewer.header
    if viewer.person in header.done:
        return []
    theirs = (unit for unit in units_that_may_act(viewer.encounter) if viewer.person in viewer.party.acting_for(unit))
    return [unit for unit in theirs if _is_able(header, unit) and not has_acted(header, unit)]


def units_to_open_on(viewer: Viewer, selectable: list[Unit]) -> list[Unit]:
    """Any that must answer or roll, or else one that has yet to act. A GM also gets those that last fired with it."""
    header, is_gm = viewer.header, viewer.who.is_gm
    own = [unit for unit in selectable if viewer.person in viewer.party.acting_for(unit)] or selectable
    if called_on := list(filter(is_called_on, own)):
        return called_on if is_gm else called_on[:1]
    if header.takes_orders:  # the unseen come first, since the move does not wait for them
        return [
            min(own, key=lambda unit: (not _is_able(header, unit), unit.has_its_order, unit.visibility != "unseen"))
        ]
    up = {unit.id for unit in units_up(viewer.encounter)}

    def rank(unit: Unit) -> tuple[bool, ...]:
        is_up = unit.id in up
        return not (is_up or _is_able(header, unit)), not is_up, is_spent(unit), has_acted(header, unit)

    lead = min(in_order(own, header.order), key=lambda unit: (*rank(unit), not unit.weapons))
    fired_together = lead.last_attack.together if lead.last_attack and is_gm and not is_spent(lead) else ()
    return [unit for unit in own if unit.id in fired_together and rank(unit) == rank(lead)] or [lead]


def has_finished(viewer: Viewer, unit: Unit) -> bool:
    """Whether the unit has used its turn. For a vessel, that is once no weapon that it has left can reach an enemy."""
    if unit.turn_so_far is None or viewer.header.takes_orders:
        return False
    return _next_target(viewer, unit) is None if unit.is_a_vessel else is_spent(unit)


def _next_target(viewer: Viewer, unit: Unit) -> int | None:
    """The id of an enemy that the unit can still fire on, if there is one."""
    with suppress(Refusal):
        return Attackers(viewer, [unit]).first_in_reach()
    return None


def after_acting(viewer: Viewer, units: Sequence[Unit]) -> Picks:
    """The picks once these units have acted: those that can do more, or else whichever unit is next."""
    if len(units) == 1 and units[0].is_a_vessel:
        if target := _next_target(viewer, units[0]):
            return Picks(units=(units[0].id,), target=target)
        unfinished = []
    else:
        unfinished = [unit for unit in units if not has_finished(viewer, unit)]
    if not unfinished and yet_to_act(viewer):
        return Picks()
    return Picks(units=tuple(unit.id for unit in unfinished or units))


def groups_among(header: Header, units: Iterable[Unit]) -> dict[str, list[int]]:
    """The ids of units that can still act and whose names differ only in a number, under the name that they share."""
    alike: dict[str, list[Unit]] = {}
    for unit in units:
        if not hindrance(unit.in_action) and (header.takes_orders or not is_spent(unit)):
            alike.setdefault(folded(without_number(unit.name)), []).append(unit)
    return {without_number(group[0].name): [unit.id for unit in group] for group in alike.values() if len(group) > 1}

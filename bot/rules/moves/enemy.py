"""These moves serve units that play by their tactics: their marks, their turn, a flight, and a solo fight."""

import re
from collections.abc import Iterable

from bot.rules import actions, events
from bot.rules.map.zones import Zone
from bot.rules.moves.arrivals import withdraw
from bot.rules.moves.draft import Draft
from bot.rules.moves.games import game_of
from bot.rules.state.encounter import Unit
from bot.rules.values.names import find, fitting, folded, named_in_full
from bot.rules.values.refusal import Refusal
from bot.rules.values.tactic import Tactic


def begin_by_tactics(draft: Draft, action: actions.ByTactics) -> None:
    draft.is_one_by_one = True
    draft.events.append(events.TacticsBegan(is_cut_short=action.is_cut_short))


def flee(draft: Draft, action: actions.Flee) -> None:
    withdraw(draft, draft.unit_to_work_on(action.unit))


def go_solo(draft: Draft, action: actions.GoSolo) -> None:
    """Give one person every seat on the heroes' side, and take them out of the crews of every other side."""
    seated = [unit for unit in draft.units.values() if unit.seats and unit.visibility != "unseen"]
    if not seated:
        raise Refusal("solo_needs_a_seat")

    def recrewed(unit: Unit) -> Unit:
        if unit.side_key != seated[0].side_key:
            return unit.but(crew=tuple(person for person in unit.crew if person != action.person), seats=None)
        return unit.but(crew=(action.person,), seats=None) if unit in seated else unit

    draft.units = {key: recrewed(unit) for key, unit in draft.units.items()}
    draft.absent = {key: recrewed(unit) for key, unit in draft.absent.items()}
    draft.set(soloist=action.person, done=())
    draft.events.append(events.WentSolo(person=action.person, side=seated[0].side))


def follow_a_new_name(draft: Draft, old: str, new: str) -> None:
    """Have the tactics that name a unit go on naming it, now that it has been renamed."""
    for units in (draft.units, draft.absent):
        for unit in [unit for unit in units.values() if folded(unit.tactic.mark) == folded(old)]:
            units[unit.id] = unit.but(tactic=unit.tactic.but(mark=new))


def mark_meant(unit: Unit, tactic: Tactic, others: Iterable[Unit], zones: Iterable[Zone]) -> Unit | Zone:
    """Find what a tactic for this unit names, among the others or for `go to` the zones too. It must be of use."""
    places, units = {zone.name: zone for zone in zones}, {other.name: other for other in others}
    if tactic.kind != "go to" and not fitting(tactic.mark, units) and fitting(tactic.mark, places):
        raise Refusal("mark_is_a_zone", zone=tactic.mark)
    marks: dict[str, Unit | Zone] = {**places, **units} if tactic.kind == "go to" else {**units}
    if named_in_full(tactic.mark, [unit.name]) and not named_in_full(tactic.mark, marks):
        raise Refusal("tactic_names_itself", unit=unit.name)
    typed = tactic.mark if fitting(tactic.mark, marks) else re.sub("(?i)^the ", "", tactic.mark)
    mark = marks[find(typed, marks, "unit or zone" if tactic.kind == "go to" else "unit")]
    if isinstance(mark, Zone):
        if mark.at is None:
            raise Refusal("zone_is_everywhere", zone=mark.name)
        is_unseen = mark.is_unseen
    else:
        if mark.destroyed:
            raise Refusal("mark_is_destroyed", unit=mark.name)
        if tactic.kind == "attack" and game_of(mark) is not game_of(unit):
            raise Refusal("mark_of_the_other_game", unit=unit.name, mark=mark.name)
        is_unseen = mark.visibility == "unseen"
    if is_unseen:
        raise Refusal("mark_is_unseen", mark=mark.name)
    return mark

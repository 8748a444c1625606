"""Who may do what."""

from typing import NamedTuple

from bot.rules import actions
from bot.rules.actions import Action
from bot.rules.encounter.moves.turns import takes_a_turn
from bot.rules.encounter.state import Encounter, Unit
from bot.rules.games import game_of
from bot.rules.history.step import Step
from bot.rules.identity import Person, Ref
from bot.rules.refusal import Refusal


class Audience(NamedTuple):
    """One person, or with no person, the channel at large."""

    person: Person | None = None
    is_gm: bool = False

    def runs(self, unit: Ref) -> bool:
        return self.is_gm or self.person in unit.crew

    def must_run(self, unit: Ref) -> None:
        if not self.runs(unit):
            raise Refusal("not_crew", unit=unit.name)

    def must_be_gm(self, to: str) -> None:
        if not self.is_gm:
            raise Refusal("gm_only", to=to)


PUBLIC = Audience()


class Party(NamedTuple):
    """The people of a channel. Someone who has asked to be forgotten is in neither set."""

    gms: frozenset[Person] = frozenset()
    players: frozenset[Person] = frozenset()

    def crew_of(self, unit: Ref) -> list[Person]:
        """A unit that is left with no crew passes to the GMs."""
        return [person for person in unit.crew if person in self.gms or person in self.players] or sorted(self.gms)

    def awaited(self, encounter: Encounter) -> list[Person]:
        header = encounter.header
        if header.order == "turns":
            people = [person for unit in units_up(encounter) for person in self.crew_of(unit)]
            people = [person for person in people if person in self.players] or people
        else:
            crews = (unit.crew for unit in encounter.units if takes_a_turn(unit))
            people = [person for crew in crews for person in crew if person in self.players]
        return [person for person in dict.fromkeys(people) if person not in header.done]

    def waits_for_a_gm(self, encounter: Encounter) -> bool:
        """Whether those who were to act have all finished, or gone."""
        header = encounter.header
        if not header.live or self.awaited(encounter):
            return False
        if header.order == "turns":
            return bool(header.up)
        crews = (unit.crew for unit in encounter.units if takes_a_turn(unit))
        return bool(header.done) or any(crew and (self.gms | self.players).isdisjoint(crew) for crew in crews)

    def called_on(self, encounter: Encounter) -> set[Person]:
        """Everyone who is waited for, to act or to answer."""
        attacked = (unit for unit in encounter.units if unit.incoming and unit.visibility != "unseen")
        to_act = self.gms if self.waits_for_a_gm(encounter) else self.awaited(encounter)
        return {*to_act, *(person for unit in attacked for person in self.crew_of(unit))}


def units_up(encounter: Encounter) -> list[Unit]:
    """The unit whose turn it is, as the channel knows it: none or one."""
    header = encounter.header
    up = header.up[-1:] if header.live and header.order == "turns" else ()
    return [unit for unit in encounter.units if unit.id in up and unit.visibility != "unseen"]


def check(encounter: Encounter, action: Action, who: Audience) -> None:
    """Raise a refusal unless this person may take this action."""
    if who.is_gm:
        return
    match action:
        case actions.Add():
            if any(unit.crew != (who.person,) for unit in action.units):
                who.must_be_gm("add a unit for someone else")
        case actions.Strike():
            if action.by is not None:
                who.must_run(encounter.unit(action.by))
        case actions.SetCrew():
            _check_crew(encounter.unit(action.unit), action, who)
        case actions.UnitAction():
            unit = encounter.unit(action.unit)
            who.must_run(unit)
            if what := game_of(unit).needs_a_gm(unit, action):
                who.must_be_gm(what)
        case actions.Next():
            _check_next(encounter, action, who)
        case actions.Done():
            _check_done(encounter, who)
        case _:
            who.must_be_gm("start, end or change the encounter")


def _check_crew(unit: Unit, action: actions.SetCrew, who: Audience) -> None:
    """A crew is listed in order of joining, so its owner is first."""
    who.must_run(unit)
    if action.remove and action.person in unit.crew[: unit.crew.index(who.person)]:
        raise Refusal("senior_crew", unit=unit.name)


def _check_next(encounter: Encounter, action: actions.Next, who: Audience) -> None:
    if not any(map(who.runs, units_up(encounter))):
        raise Refusal("next_is_not_yours")
    if action.rounds:
        who.must_be_gm("pass whole rounds")


def _check_done(encounter: Encounter, who: Audience) -> None:
    if not any(map(who.runs, encounter.units)):
        raise Refusal("no_unit_of_yours")
    if encounter.header.order == "turns" and not any(map(who.runs, units_up(encounter))):
        raise Refusal("not_your_turn" if units_up(encounter) else "nobody_up")


def check_undo(encounter: Encounter, step: Step, who: Audience) -> None:
    if who.is_gm:
        return
    if step.author != who.person:
        raise Refusal("not_your_step")
    if encounter.header.trust == "gm" and step.record.dice:
        raise Refusal("trust_gm", what="undo a roll")


def check_redo(step: Step, who: Audience) -> None:
    if not who.is_gm and step.undone_by != who.person:
        raise Refusal("not_your_undo")

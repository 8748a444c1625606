"""The people of a channel, and which of them the fight is waiting for."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules import actions
from bot.rules.encounter.order import takes_a_turn, units_up
from bot.rules.encounter.state import Encounter, Unit
from bot.rules.identity import Person, Ref


class Party(NamedTuple):
    """Someone who has asked to be forgotten is in neither set."""

    gms: frozenset[Person] = frozenset()
    players: frozenset[Person] = frozenset()

    def crew_of(self, unit: Ref) -> list[Person]:
        """A unit that is left with no crew passes to the GMs."""
        return [person for person in unit.crew if person in self.gms or person in self.players] or sorted(self.gms)

    def units_of(self, encounter: Encounter, person: Person | None) -> list[Unit]:
        return [unit for unit in encounter.units if person in self.crew_of(unit)]

    def players_of(self, unit: Ref) -> list[Person]:
        return [person for person in unit.crew if person in self.players]

    def for_auto_roll(self, encounter: Encounter) -> tuple[Person, ...]:
        """Whose units `auto-roll:gm` covers: the GMs', and those of anyone who has been forgotten."""
        if encounter.header.auto_roll != "gm":
            return ()
        return tuple(sorted({person for unit in encounter.units for person in unit.crew} - self.players))

    def acting_for(self, unit: Ref) -> list[Person]:
        """Its players, or where it has none, the GMs who run it."""
        return self.players_of(unit) or self.crew_of(unit)

    def without_orders(self, encounter: Encounter) -> list[Unit]:
        """The units that the move waits for. One Done leaves a whole crew's holding course."""
        done = set(encounter.header.done)
        able = (unit for unit in encounter.units if unit.position and takes_a_turn(unit))
        return [unit for unit in able if not unit.has_its_order and done.isdisjoint(self.acting_for(unit))]

    def awaited(self, encounter: Encounter) -> list[Person]:
        header = encounter.header
        if header.in_turns:
            crews = [self.acting_for(unit) for unit in units_up(encounter) if not unit.sits_out]
        elif header.takes_orders:
            crews = [self.acting_for(unit) for unit in self.without_orders(encounter)]
        elif header.is_plotted:
            crews = [self.acting_for(unit) for unit in encounter.units if takes_a_turn(unit.in_action)]
        else:
            crews = [self.players_of(unit) for unit in encounter.units if takes_a_turn(unit)]
        people = dict.fromkeys(person for crew in crews for person in crew)
        return [person for person in people if person not in header.done]

    def finishing(self, encounter: Encounter, person: Person) -> actions.Done | actions.Next:
        """What Done means. Unless the order is free, the last to finish passes the turn on."""
        passes_it_on = encounter.header.order != "free" and self.is_the_last(encounter, person)
        return actions.Next() if passes_it_on else actions.Done(person=person)

    def is_the_last(self, encounter: Encounter, person: Person | None) -> bool:
        """Whether nobody would be left to wait for, once they had finished."""
        finished = encounter.but(header=encounter.header.but(done=(*encounter.header.done, person)))
        return person in self.awaited(encounter) and not self.awaited(finished)

    def sealing(self, encounter: Encounter, person: Person, plots: Sequence[actions.Plot]) -> actions.Action:
        """The last order that is awaited brings the move with it."""
        ordered = {plot.unit for plot in plots if plot.orders.course}
        is_all = {unit.id for unit in self.without_orders(encounter)} <= ordered
        return actions.together([*plots, *([actions.Next()] if is_all and self.is_the_last(encounter, person) else [])])

    def readers(self, unit: Ref, author: Person) -> tuple[Person, ...]:
        """Of a sealed order. A GM is not among them for being a GM, nor even for being in the crew."""
        return tuple(dict.fromkeys((author, *self.players_of(unit))))

    def waits_for_a_gm(self, encounter: Encounter) -> bool:
        """Whether those who were to act have all finished, fallen or gone."""
        header = encounter.header
        if not header.live or self.awaited(encounter):
            return False
        if header.in_turns:
            return bool(header.up)
        if header.is_plotted:
            return header.moved or any(unit.position and unit.visibility != "unseen" for unit in encounter.units)
        crews = (unit.crew for unit in encounter.units if takes_a_turn(unit))
        has_anyone_finished = bool(set(header.done) - _running_only_the_unseen(encounter))
        is_a_player_down = any(
            unit.sits_out and unit.visibility != "unseen" and self.players_of(unit) for unit in encounter.units
        )
        return (
            has_anyone_finished
            or is_a_player_down
            or any(crew and (self.gms | self.players).isdisjoint(crew) for crew in crews)
        )

    def summonses(self, encounter: Encounter) -> set["Summons"]:
        """Everyone who is waited for, to act, to answer or to roll."""
        if not encounter.header.live:
            return set()
        to_act = self.gms if self.waits_for_a_gm(encounter) else self.awaited(encounter)
        attacked = (unit for unit in encounter.units if unit.incoming and unit.visibility != "unseen")
        return {
            *(Summons(person, turn=encounter.header.turn) for person in to_act),
            *(
                Summons(person, attack=each.id)
                for unit in attacked
                for person in self.crew_of(unit)
                for each in unit.incoming
            ),
            *(Summons(person, roll=unit.id) for unit in known_to_owe(encounter) for person in self.crew_of(unit)),
        }

    def waits_for_a_player(self, encounter: Encounter) -> bool:
        return any(each.person in self.players for each in self.summonses(encounter))


def known_to_owe(encounter: Encounter) -> list[Unit]:
    """Calling for a hidden unit's roll would tell how badly it is hurt."""
    return [unit for unit in encounter.units if unit.owes_a_roll and unit.visibility == "open"]


def _running_only_the_unseen(encounter: Encounter) -> set[Person]:
    unseen = {person for unit in encounter.units if unit.visibility == "unseen" for person in unit.crew}
    return unseen.difference(*(unit.crew for unit in encounter.units if unit.visibility != "unseen"))


class Summons(NamedTuple):
    """One reason for which someone is waited for: to act in that turn, answer that attack, or roll for that unit."""

    person: Person
    turn: int | None = None
    attack: int | None = None
    roll: int | None = None


def newly_called(before: set[Summons], after: set[Summons]) -> tuple[Person, ...]:
    return tuple(sorted({summons.person for summons in after - before}))

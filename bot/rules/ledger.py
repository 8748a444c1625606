"""The ledger lists what is owed in a fight, and by whom: answers, HT rolls, novas, sealed orders and turns.

None of it is stored. A step pings people and edits earlier cards by how this differs before and after it.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from bot.rules import actions
from bot.rules.allowance import is_spent
from bot.rules.base_unit import Person, Ref
from bot.rules.state.encounter import Encounter, Header, Snapshot, Unit
from bot.rules.state.party import Party
from bot.rules.state.turn_order import takes_a_turn, units_that_may_act, units_up


class Debt(NamedTuple):
    """One thing that the fight waits for."""

    kind: Literal["answer", "roll", "nova", "order", "turn", "ending"]
    number: int  # the id of the attack, the id of the unit with the roll or the nova, or the turn or the fight


class Summons(NamedTuple):
    """A debt, with a person who is waited for to settle it."""

    person: Person
    debt: Debt


def numbers_of(debts: Iterable[Debt], kind: str) -> frozenset[int]:
    return frozenset(debt.number for debt in debts if debt.kind == kind)


class Ledger:
    """Everything that is owed at one moment."""

    def __init__(self, encounter: Encounter, party: Party) -> None:
        self._encounter = encounter
        self._header = encounter.header
        self._party = party

    @cached_property
    def of_units(self) -> set[Debt]:
        """The answers and the rolls, whether or not the channel may know of them. They lapse when the fight ends."""
        units = self._encounter.units if self._header.live else ()
        answers = {Debt("answer", attack.id) for unit in units for attack in unit.incoming}
        return answers | {Debt("roll", unit.id) for unit in units if unit.rolls_owed}

    @cached_property
    def without_orders(self) -> list[Unit]:
        """The units that the move waits for. One Done leaves all of a crew's units holding course."""
        done = set(self._header.done)
        able = (unit for unit in self._encounter.units if unit.position and takes_a_turn(unit))
        return [unit for unit in able if not unit.has_its_order and done.isdisjoint(self._party.acting_for(unit))]

    @cached_property
    def awaited(self) -> list[Person]:
        """The people who owe their turn or their sealed orders."""
        header, units, party = self._header, self._encounter.units, self._party
        if header.duel and header.is_mustering:
            return [person for person in party.referees(header) if person not in header.duel.ready]
        if header.is_decided:
            return []
        if header.in_turns:
            crews = [party.acting_for(unit) for unit in units_up(self._encounter) if not unit.sits_out]
        elif header.takes_orders:
            crews = [party.acting_for(unit) for unit in self.without_orders]
        elif header.is_plotted:
            crews = [party.acting_for(unit) for unit in units if takes_a_turn(unit.in_action)]
        else:
            crews = [party.players_of(unit) for unit in units if takes_a_turn(unit)]
        people = dict.fromkeys(person for crew in (*crews, self._duellists_out_of_sight()) for person in crew)
        return [person for person in people if person not in header.done]

    def _duellists_out_of_sight(self) -> list[Person]:
        """Find the duellists who have no unit in sight that can act.

        They are waited for all the same, since they may have unseen units.
        """
        if not self._header.is_a_duel:
            return []
        able = (unit for unit in self._encounter.units if takes_a_turn(unit.in_action))
        in_sight = {person for unit in able for person in unit.crew}
        return [person for person in self._party.referees(self._header) if person not in in_sight]

    @cached_property
    def waits_for_a_gm(self) -> bool:
        """Whether a referee owes the Next, because those who were to act have all finished, fallen or gone."""
        header, party = self._header, self._party
        if not header.is_in_play or self.awaited:
            return False
        if header.in_turns:
            return bool(header.up)
        seen = [unit for unit in self._encounter.units if unit.visibility != "unseen"]
        if header.is_plotted:
            return header.moved or any(unit.position for unit in seen)
        # The Done of someone who runs only unseen units must not show.
        running_the_unseen = {person for unit in self._encounter.units for person in unit.crew}
        running_the_unseen.difference_update(*(unit.crew for unit in seen))
        everyone = party.gms | party.players
        return (
            not running_the_unseen.issuperset(header.done)
            or any(unit.sits_out and party.players_of(unit) for unit in seen)
            or any(unit.crew and everyone.isdisjoint(unit.crew) and takes_a_turn(unit) for unit in seen)
        )

    @cached_property
    def gms_units_awaited(self) -> list[Unit]:
        """List the units in sight that no player runs, and whose turn or order is still to come."""
        header, party = self._header, self._party
        if header.duel or not header.is_in_play:
            return []
        units = self.without_orders if header.takes_orders else units_that_may_act(self._encounter)
        theirs = (unit for unit in units if not party.players_of(unit) and takes_a_turn(unit.in_action))
        return [unit for unit in theirs if set(header.done).isdisjoint(party.crew_of(unit))]

    @cached_property
    def offers_a_plan(self) -> bool:
        """Say whether the GMs are waited for, and as far as everyone can tell, have units that could fight."""
        if self._header.order == "free" and self.awaited and not self.all_have_acted:
            return False
        units = self.gms_units_awaited
        return any(unit.visibility == "masked" or (unit.could_fight and not is_spent(unit)) for unit in units)

    @cached_property
    def waits_for_the_enemy(self) -> bool:
        """Say whether players may run the enemy's turn here, and only that is left before the fight can go on."""
        if not (self._header.anyone_runs_the_enemy and self._party.players.isdisjoint(self.awaited)):
            return False
        has_yet_to_begin = self._header.is_in_play and self._header.order != "free" and bool(self._party.players)
        return bool(self.awaited) or self.waits_for_a_gm or has_yet_to_begin

    @cached_property
    def _of_awaited_players(self) -> list[Unit]:
        """The units whose turn or order is owed by a player."""
        if self._header.takes_orders:
            units = self.without_orders
        else:
            units = [unit for unit in units_that_may_act(self._encounter) if takes_a_turn(unit.in_action)]
        awaited = set(self.awaited)
        return [unit for unit in units if not awaited.isdisjoint(self._party.players_of(unit))]

    @cached_property
    def all_have_acted(self) -> bool:
        """Whether, in free order, the players who are still awaited have used their turns and only owe their Done.

        A shared unit's crew may have more to do, and a masked unit's allowance is a secret, so those never count.
        Where players run the enemy, no GM is called to go on, so they must all say Done.
        """
        if self._header.order != "free" or not self.awaited or self._header.anyone_runs_the_enemy:
            return False
        return all(
            is_spent(unit) and unit.visibility == "open" and len(self._party.players_of(unit)) == 1
            for unit in self._of_awaited_players
        )

    def passed_by(self, person: Person | None) -> list[Ref]:
        """The units that a Next by this person would pass before their players have done anything with them."""
        acted = () if self._header.takes_orders else self._header.acted
        silent = (
            unit
            for unit in self._of_awaited_players
            if unit.id not in acted and (self._header.is_plotted or not unit.pace)
        )
        return [
            unit.ref.but(crew=tuple(players))
            for unit in silent
            if (players := self._party.players_of(unit)) and person not in players
        ]

    @cached_property
    def summonses(self) -> set[Summons]:
        """The debts for which people are pinged. An unseen unit's are left out, and so are a masked unit's rolls."""
        if not self._header.live:
            return set()
        to_act = Debt("order" if self._header.takes_orders else "turn", self._header.turn)
        referees = self._party.referees(self._header)
        to_go_on = referees if self.waits_for_a_gm or self.all_have_acted or self._header.is_overdue else ()
        called = (*to_go_on, *self.awaited)
        if self._header.anyone_runs_the_enemy:  # nobody waits for a GM
            called = tuple(self._party.players.intersection(self.awaited))
        summonses = {Summons(person, to_act) for person in called}
        if self._header.is_decided:
            summonses.update(Summons(person, Debt("ending", self._header.number)) for person in referees)
        for unit in self._encounter.units:
            answers = [Debt("answer", attack.id) for attack in unit.incoming if unit.visibility != "unseen"]
            summonses.update(Summons(person, debt) for debt in answers for person in self._party.crew_of(unit))
            if unit.owes_a_roll and unit.visibility == "open":
                summonses.update(Summons(person, Debt("roll", unit.id)) for person in self._party.acting_for(unit))
            if unit.has_a_nova_waiting and unit.visibility != "unseen":
                summonses.update(Summons(person, Debt("nova", unit.id)) for person in referees)
        return summonses

    @property
    def waits_for_a_player(self) -> bool:
        """Whether a player owes something that a deadline could settle."""
        if self._header.is_mustering or self._header.is_overdue:
            return False
        owed = (each for each in self.summonses if each.debt.kind != "ending" or self._header.duel)
        owed = (each for each in owed if each.debt.kind != "nova")
        return any(each.person in self._party.players for each in owed)

    def is_the_last(self, person: Person | None) -> bool:
        """Whether this person is awaited, and nobody would be once they had finished."""
        finished = self._encounter.but(header=self._header.but(done=(*self._header.done, person)))
        then = Ledger(finished, self._party)
        is_the_enemy_to_come = self._header.soloist is not None and bool(then.gms_units_awaited)  # it may have no GM
        return person in self.awaited and not (then.awaited or is_the_enemy_to_come)

    def done_by(self, person: Person) -> actions.Done | actions.Next:
        """The action that this person's Done stands for. Unless the order is free, the last to finish ends the turn."""
        ends_the_turn = self._header.order != "free" and self.is_the_last(person)
        return actions.Next() if ends_the_turn else actions.Done(person=person)

    def sealed_by(self, person: Person, plots: Sequence[actions.Plot]) -> actions.Action:
        """The action that seals these orders. If they are the last that are owed, it makes the move too."""
        ordered = {plot.unit for plot in plots if plot.orders.course}
        owed = {unit.id for unit in self.without_orders}
        are_the_last = bool(owed) and owed <= ordered and self.is_the_last(person)
        return actions.together([*plots, actions.Next()] if are_the_last else plots)


class Difference(NamedTuple):
    """What a step, an undo or a redo has done to what is owed."""

    called: tuple[Person, ...] = ()  # the people who have a debt that they did not have before
    settled: frozenset[Debt] = frozenset()  # answers and rolls
    arisen: frozenset[Debt] = frozenset()
    orders_shown: tuple[Ref, ...] = ()  # the units whose orders are sealed again, though a move has shown them


def difference(before: Snapshot, after: Snapshot, now: Encounter, party: Party) -> Difference:
    """Compare what was owed on the two sides of a change, which has left the fight as it is `now`."""
    if _bearing_on_debts(before) == _bearing_on_debts(after):
        return Difference()
    old = Ledger(before.onto(now), party)
    new = Ledger(now, party)
    shown = _with_orders_shown(before.header, now)
    to_warn = (person for unit in shown for person in party.acting_for(unit))
    return Difference(
        tuple(dict.fromkeys((*newly_called(old.summonses, new.summonses), *to_warn))),
        frozenset(old.of_units - new.of_units),
        frozenset(new.of_units - old.of_units),
        shown,
    )


def _with_orders_shown(before: Header, now: Encounter) -> tuple[Ref, ...]:
    """The units that have sealed orders again, if the fight has gone back to before a move."""
    header = now.header
    is_earlier = before.number == header.number and (before.round, before.moved) > (header.round, header.moved)
    if not (is_earlier and header.takes_orders):
        return ()
    return tuple(unit.ref for unit in now.units if unit.sealed and unit.visibility != "unseen")


def newly_called(before: set[Summons], after: set[Summons]) -> tuple[Person, ...]:
    return tuple(sorted({summons.person for summons in after - before}))


def _bearing_on_debts(snapshot: Snapshot) -> object:
    """All in a snapshot that the ledger depends on. Most hits change none of it, and so need not look at every unit."""
    header = snapshot.header
    bearing: list[object] = [header.turn, header.order, header.live, header.moved, header.done, header.up]
    bearing += [header.is_decided, header.duel, header.is_overdue, header.anyone_runs_the_enemy]
    for unit in filter(None, snapshot.units.values()):
        bearing += [unit.id, unit.crew, unit.visibility, takes_a_turn(unit), is_spent(unit)]
        bearing += [[attack.id for attack in unit.incoming], bool(unit.rolls_owed), unit.owes_a_roll]
        bearing.append(unit.has_a_nova_waiting)
        if header.is_plotted:
            bearing += [unit.position is None, unit.has_its_order]
    return bearing

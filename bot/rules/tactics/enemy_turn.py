"""The enemy's turn is every unit that no player runs, played by its tactic as one step that ends the GMs' turn."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.rules import actions
from bot.rules.base_unit import Person, Ref
from bot.rules.choices.choice import stable_id
from bot.rules.ledger import Ledger
from bot.rules.map.zones import seen_zones
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.state.party import Party
from bot.rules.tactics.step_by_tactics import Sides, StepByTactics, StepOnPaper, UnitsTurn, with_a_turn_to_play
from bot.rules.values.dice import Dice
from bot.rules.values.refusal import Refusal


def gms_units_to_play(encounter: Encounter, party: Party) -> list[Unit]:
    """List the units that no player runs, and whose turn or order could be played now."""
    done = set(encounter.header.done)
    theirs = (unit for unit in with_a_turn_to_play(encounter) if not party.players_of(unit))
    return [unit for unit in theirs if done.isdisjoint(party.crew_of(unit))] if not encounter.header.duel else []


def is_worth_planning(encounter: Encounter, party: Party) -> bool:
    """Say whether any of those units has weapons or a tactic. A table that only keeps the books needs no plan."""
    return any(unit.could_fight or unit.tactic for unit in gms_units_to_play(encounter, party))


class Plan(NamedTuple):
    """A plan says what each of the GMs' units would do, if no attack changed the fight."""

    turns: Sequence[UnitsTurn]
    by_hand: Sequence[Ref]  # those that were taken out of it, and have yet to act
    names: dict[int, str]  # of every unit that it could speak of
    is_of_orders: bool

    @property
    def promise(self) -> int:
        """Give a number that changes if any unit would do something else."""
        return stable_id(*(intent.action for turn in self.turns for intent in turn.intents))


def _sides(encounter: Encounter, party: Party) -> Sides:
    return Sides(lambda unit: not party.players_of(unit), party.non_players(encounter))


def plan(encounter: Encounter, party: Party, gm: Person, by_hand: Collection[int] = ()) -> Plan:
    due = gms_units_to_play(encounter, party)
    if not due:
        raise Refusal("nothing_to_plan")
    known = encounter.but(header=encounter.header.but(zones=seen_zones(encounter.header.zones)))
    step = StepOnPaper(known, _sides(encounter, party), party, gm)
    left = _play(step, party, by_hand)
    names = {unit.id: unit.name for unit in (*encounter.units, *step.draft.units.values())}
    return Plan(step.turns, [unit.ref for unit in left], names, encounter.header.takes_orders)


def run(
    encounter: Encounter, party: Party, dice: Dice, gm: Person | None, by_hand: Collection[int] = ()
) -> actions.Action:
    """Give the step that plays the enemy's turn. It must then be played with the same dice.

    Only the `gm`, if there is one, may read the orders that it seals.
    """
    step = StepByTactics(encounter, dice, _sides(encounter, party), party, gm)
    _play(step, party, by_hand)
    if len(step.parts) == 1:
        raise step.stopped_by or Refusal("nothing_to_run")
    return step.action


def _play(step: StepByTactics, party: Party, by_hand: Collection[int]) -> list[Unit]:
    """Play the turn, and give any units that hold it up because they are to be played by hand.

    In turn order it goes on while only the GMs' units are up, as far as the end of the round.
    """
    played: set[int] = set()
    this_round = step.draft.header.round

    def settle_their_debts() -> None:
        owing = (each for each in step.draft.units.values() if each.incoming or each.owes_a_roll)
        step.settle_debts([each for each in owing if not (party.players_of(each) or each.id in by_hand)])

    while True:
        settle_their_debts()
        while due := [each for each in _due(step, party) if each.id not in played and each.id not in by_hand]:
            played.update(unit.id for unit in due)
            for unit in due:
                step.take_turn(unit.id)
                settle_their_debts()
        if left := [each for each in _due(step, party) if each.id in by_hand and not each.turn_so_far]:
            return left
        if step.would_decide_the_fight() or not _end_the_turn(step, party):
            return []
        header = step.draft.header
        is_still_theirs = party.players.isdisjoint(Ledger(step.draft.encounter(), party).awaited)
        if not (header.in_turns and header.round == this_round and is_still_theirs):
            return []


def _due(step: StepByTactics, party: Party) -> list[Unit]:
    return gms_units_to_play(step.draft.encounter(), party)


def _end_the_turn(step: StepByTactics, party: Party) -> bool:
    """Begin the next turn, and say whether that was done. While a player is still awaited, the GMs only say Done."""
    encounter = step.draft.encounter()
    ledger, header = Ledger(encounter, party), encounter.header
    if party.players.isdisjoint(ledger.awaited) or ledger.all_have_acted:
        return step.play(actions.Next())
    if not header.takes_orders:
        running = (gm for unit in encounter.units if not party.players_of(unit) for gm in party.crew_of(unit))
        for gm in sorted(set(running).difference(header.done)):
            step.play(actions.Done(person=gm))
    return False

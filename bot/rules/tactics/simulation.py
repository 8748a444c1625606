"""A simulation plays a whole fight by the real rules, with every unit on its tactic and every answer given at once."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.rules import actions
from bot.rules.moves.reducer import apply
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.state.party import Party
from bot.rules.tactics.step_by_tactics import Sides, StepByTactics, with_a_turn_to_play
from bot.rules.values.dice import Dice

LAST_ROUND = 50  # after which a fight with no result is a draw

Player = Callable[[StepByTactics, int], None]  # plays the turn of the unit with that id


class SimulatedStep(NamedTuple):
    """This is one step of a simulated fight, with the fight as it left it."""

    action: actions.Action
    encounter: Encounter


def is_a_hero(unit: Unit, party: Party) -> bool:
    """Say whether a player runs the unit, or is meant to."""
    return bool(unit.seats or party.players_of(unit))


def ready_to_simulate(encounter: Encounter) -> Encounter:
    """Give the fight with no sealed order, nobody finished for the turn, and every unit answering at once."""

    def ready(unit: Unit) -> Unit:
        return unit.but(sealed=None, auto_roll=None)

    header = encounter.header.but(auto_roll="all", done=(), is_decided=False, is_overdue=False)
    return encounter.but(
        header=header, units=tuple(map(ready, encounter.units)), absent=tuple(map(ready, encounter.absent))
    )


class Simulation:
    """This plays one fight over and over. The odds that its sides work out in one serve for the rest."""

    def __init__(self, encounter: Encounter, party: Party, player: Player = StepByTactics.take_turn) -> None:
        self.start = ready_to_simulate(encounter)
        self.gms = party.non_players(self.start)
        self._party = party
        self._player = player
        self._sides = Sides(lambda unit: True, self.gms)

    def steps(self, faces: Iterator[int]) -> Iterator[SimulatedStep]:
        """Yield the steps of one fight, until it is decided or its last round is over."""
        fight = self.start
        step = self._step(fight, faces)
        step.settle_debts(fight.units)
        if len(step.parts) > 1:
            fight = step.finished()
            yield SimulatedStep(step.action, fight)
        while fight.header.is_in_play and fight.header.round < self.start.header.round + LAST_ROUND:
            for each in self._one_turn(fight, faces):
                fight = each.encounter
                yield each

    def ending(self, faces: Iterator[int]) -> Encounter:
        """Play one fight, and give it as it ends."""
        last = deque(self.steps(faces), maxlen=1)
        return last[0].encounter if last else self.start

    def _step(self, fight: Encounter, faces: Iterator[int]) -> StepByTactics:
        return StepByTactics(fight, Dice(faces), self._sides, self._party, None)

    def _one_turn(self, fight: Encounter, faces: Iterator[int]) -> Iterator[SimulatedStep]:
        """Yield a step for each unit that may act, with the players' first as at a table, and then the Next."""
        played: set[int] = set()
        while waiting := [unit for unit in with_a_turn_to_play(fight) if unit.id not in played]:
            for unit in sorted(waiting, key=lambda unit: not is_a_hero(unit, self._party)):
                played.add(unit.id)
                step = self._step(fight, faces)
                self._player(step, unit.id)
                if len(step.parts) > 1:
                    fight = step.finished()
                    yield SimulatedStep(step.action, fight)
                    if not fight.header.is_in_play:
                        return
        yield SimulatedStep(actions.Next(), apply(fight, actions.Next(), Dice(faces), self.gms)[0])


class Outcome(NamedTuple):
    """This says how one simulated fight came out."""

    winner: str | None  # None for a draw
    round: int  # in which it ended
    fallen: frozenset[int]  # the ids of the units that fell, or were at 0 HP or less when their side lost


def outcome_of(encounter: Encounter) -> Outcome:
    header = encounter.header
    winner = (header.result.winner or header.result.holder) if header.is_decided else None
    beaten = frozenset(unit.id for unit in encounter.everyone if _is_beaten(unit, winner))
    return Outcome(winner, header.rounds_fought, beaten)


def _is_beaten(unit: Unit, winner: str | None) -> bool:
    health = unit.condition().health
    has_lost = winner is not None and winner.casefold() != (unit.side or winner).casefold()
    return unit.has_fallen or bool(has_lost and health and health.current <= 0)

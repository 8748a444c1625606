"""Playing old steps again, with the dice that they had."""

from collections.abc import Iterator
from itertools import chain

from bot.rules import actions, events
from bot.rules.dice import Dice
from bot.rules.encounter.draft import Draft
from bot.rules.encounter.moves.turns import move_to
from bot.rules.encounter.state import Clock, Encounter
from bot.rules.events import Event
from bot.rules.history.step import Retake
from bot.rules.reducer import apply
from bot.rules.refusal import Refusal

_CANNOT_DODGE = {"no_dodge", "destroyed_cannot_dodge"}
_DODGE_DICE = 3


class Replay:
    """`takes` is what to play for each step, and becomes what was played. `fresh` makes up for dice that they lack."""

    def __init__(self, past: Encounter, takes: dict[int, Retake], fresh: Iterator[int], *, keeps_turns: bool) -> None:
        self.encounter = past
        self.takes = dict(takes)
        self.new_dice = Dice(fresh)
        self._keeps_turns = keeps_turns

    def play(self, step: int, serial: int) -> None:
        # Later steps name units and attacks by id, so each step must hand out the ids that it did before.
        header = self.encounter.header.but(serial=serial)
        self.encounter = self.encounter.but(header=header)
        happened = self._played(step)
        for answer in self._answers_to(happened, moved_only=True):
            happened += self._played(answer)  # at once, since the new target may have worked its screens since
        self.takes[step] = self.takes[step].but(events=happened, clock=Clock.of(self.encounter.header))

    def with_its_answer(self, step: int) -> list[Event]:
        happened = self.takes[step].events or ()
        answers = self._answers_to(happened, moved_only=False)
        return [*happened, *(event for answer in answers for event in self.takes[answer].events or ())]

    def _answers_to(self, happened: tuple[Event, ...], *, moved_only: bool) -> list[int]:
        targets = {event.attack: event.unit.id for event in happened if isinstance(event, events.Aimed)}
        return [
            step
            for step, take in self.takes.items()
            if isinstance(answer := take.action, actions.Defend)
            and answer.attack in targets
            and not (moved_only and targets[answer.attack] == answer.unit)
        ]

    def _played(self, step: int) -> tuple[Event, ...]:
        take = self.takes[step]
        dice = Dice(chain(take.dice, iter(self.new_dice.one, None)))
        happened: tuple[Event, ...] = ()
        if isinstance(take.action, actions.Defend):
            happened = self._answered(take.action, dice)
        elif isinstance(take.action, actions.Next) and (clock := self._turn_as_played(take)):
            draft = Draft(self.encounter, dice)
            move_to(draft, clock)
            self.encounter, happened = draft.encounter(), tuple(draft.events)
        elif take.action:
            self.encounter, happened = apply(self.encounter, take.action, dice)
        self.takes[step] = take.but(dice=max(take.dice, tuple(dice.thrown), key=len))
        return happened

    def _turn_as_played(self, take: Retake) -> Clock | None:
        """People took their turns in that order, whoever turns out to have been alive."""
        in_turns = self.encounter.header.order == "turns" or (take.clock and take.clock.up)
        return take.clock if self._keeps_turns and in_turns else None

    def _answered(self, answer: actions.Defend, dice: Dice) -> tuple[Event, ...]:
        """An answer follows its attack to another target, and lapses if there is none to answer."""
        waiting = {attack.id: unit.id for unit in self.encounter.units for attack in unit.incoming}
        if answer.attack not in waiting:
            return ()
        answer = answer.but(unit=waiting[answer.attack])
        try:
            self.encounter, happened = apply(self.encounter, answer, dice)
        except Refusal as refusal:
            if refusal.reason not in _CANNOT_DODGE:
                raise
            dice.roll(_DODGE_DICE if answer.dodged is None else 0)  # so that the damage dice stay the same
            self.encounter, happened = apply(self.encounter, answer.but(dodged=0), dice)
        return happened

"""An exchange in words, and a step as its exchanges."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.cards.kit.card import Tone
from bot.cards.kit.text import some

_OUTCOMES_IN_A_HEADLINE = 2
_GRAVEST_FIRST = (Tone.HURT, Tone.WORN, Tone.GOOD, Tone.CALM, Tone.QUIET)


class Narration(NamedTuple):
    headline: str  # the outcome, which must make sense alone
    lines: Sequence[str] = ()  # the working
    tone: Tone = Tone.CALM
    rolls: Sequence[str] = ()  # the dice, which come before the working and stay in the log
    dice: str = ""  # for the log, where `rolls` do not show them
    headline_is_enough: bool = False  # for the log

    def in_full(self) -> list[str]:
        return [*self.rolls, *self.lines]

    def plus(self, *lines: str) -> "Narration":
        return self._replace(lines=[*self.lines, *lines])


Detail = Callable[[Narration], Sequence[str]]  # how much of a part is told


class StepNarration(NamedTuple):
    parts: Sequence[Narration]

    @property
    def headline(self) -> str:
        return "; ".join(some([part.headline for part in self.parts], _OUTCOMES_IN_A_HEADLINE))

    @property
    def tone(self) -> Tone:
        return min((part.tone for part in self.parts), key=_GRAVEST_FIRST.index)

    def lines(self, detail: Detail = Narration.in_full) -> list[str]:
        """Where there are several parts, each is under its own headline."""
        if len(self.parts) == 1:
            return list(detail(self.parts[0]))
        return [line for part in self.parts for line in (f"__{part.headline}__", *detail(part))]

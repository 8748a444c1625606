"""The parts in which one exchange is told, and how a step's exchanges are put together."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.cards.kit.card import Tone
from bot.cards.kit.text import some, with_note, with_times

_OUTCOMES_IN_A_HEADLINE = 2
_GRAVEST_FIRST = (Tone.HURT, Tone.WORN, Tone.GOOD, Tone.CALM, Tone.QUIET)


class Narration(NamedTuple):
    headline: str  # the outcome, which must make sense alone
    lines: Sequence[str] = ()  # the working
    tone: Tone = Tone.CALM
    rolls: Sequence[str] = ()  # the dice, which come before the working and stay in the log
    dice: str = ""  # the dice for the log, where `rolls` does not show them
    headline_is_enough: bool = False  # the log leaves out `lines`
    remark: str = ""  # the dice in brief, for a card that gives it only one line

    @property
    def in_a_line(self) -> str:
        return with_note(self.headline, self.remark)

    def in_full(self) -> list[str]:
        return [*self.rolls, *self.lines]

    def plus(self, *lines: str) -> "Narration":
        return self._replace(lines=[*self.lines, *lines])


Detail = Callable[[Narration], Sequence[str]]  # picks which of a part's lines are shown


def under_headlines(parts: Sequence[Narration], detail: Detail = Narration.in_full) -> list[str]:
    return [line for part in parts for line in (f"__{part.headline}__", *detail(part))]


class StepNarration(NamedTuple):
    parts: Sequence[Narration]
    foot: Sequence[str] = ()  # what follows from the step, such as an arrival or an ending

    @property
    def headline(self) -> str:
        times = Counter(part.headline for part in self.parts)
        outcomes = [with_times(outcome, count) for outcome, count in times.items()]
        unit = outcomes[0].rpartition(": ")[0] if len(outcomes) == 2 else ""
        if unit and outcomes[1].startswith(f"{unit}: "):  # both are about one unit, so it is named once
            return f"{outcomes[0]}, then {outcomes[1].removeprefix(f'{unit}: ')}"
        return "; ".join(some(outcomes, _OUTCOMES_IN_A_HEADLINE))

    @property
    def tone(self) -> Tone:
        return min((part.tone for part in self.parts), key=_GRAVEST_FIRST.index)

    def own_lines(self, detail: Detail = Narration.in_full) -> list[str]:
        return list(detail(self.parts[0])) if len(self.parts) == 1 else under_headlines(self.parts, detail)

    def lines(self, detail: Detail = Narration.in_full) -> list[str]:
        return [*self.own_lines(detail), *self.foot]

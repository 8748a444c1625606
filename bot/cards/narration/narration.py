"""An exchange in words, and a step as its exchanges."""

from collections import Counter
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
    remark: str = ""  # its dice in brief, for where it gets only a line

    @property
    def in_a_line(self) -> str:
        return f"{self.headline} ({self.remark})" if self.remark else self.headline

    def in_full(self) -> list[str]:
        return [*self.rolls, *self.lines]

    def plus(self, *lines: str) -> "Narration":
        return self._replace(lines=[*self.lines, *lines])


Detail = Callable[[Narration], Sequence[str]]  # how much of a part is told


def under_headlines(parts: Sequence[Narration], detail: Detail = Narration.in_full) -> list[str]:
    return [line for part in parts for line in (f"__{part.headline}__", *detail(part))]


class StepNarration(NamedTuple):
    parts: Sequence[Narration]

    @property
    def headline(self) -> str:
        times = Counter(part.headline for part in self.parts)
        outcomes = [outcome if count == 1 else f"{outcome} (×{count})" for outcome, count in times.items()]
        if len(outcomes) == 2 and (unit := outcomes[0].rpartition(": ")[0]) and outcomes[1].startswith(f"{unit}: "):
            return f"{outcomes[0]}, then {outcomes[1].removeprefix(f'{unit}: ')}"
        return "; ".join(some(outcomes, _OUTCOMES_IN_A_HEADLINE))

    @property
    def tone(self) -> Tone:
        return min((part.tone for part in self.parts), key=_GRAVEST_FIRST.index)

    def lines(self, detail: Detail = Narration.in_full) -> list[str]:
        return list(detail(self.parts[0])) if len(self.parts) == 1 else under_headlines(self.parts, detail)

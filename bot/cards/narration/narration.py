"""An event in words."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cards.kit.card import Tone


class Narration(NamedTuple):
    headline: str  # the outcome, which must make sense alone
    lines: Sequence[str] = ()  # the working
    tone: Tone = Tone.CALM
    roll: str | None = None  # the dice, which come before the working and stay in the log
    dice: str = ""  # for the log, where `roll` does not show them

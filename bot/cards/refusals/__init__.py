"""Every refusal's wording: what was wrong, and what would work."""

from fractions import Fraction

from bot.cards.kit.card import Card, Tone
from bot.cards.kit.terms import held_back
from bot.cards.kit.text import UNCHANGED, figure, plain
from bot.cards.refusals import combat, commands, ground, layers, scenes, story, tactics
from bot.rules.values.names import tidy
from bot.rules.values.refusal import Refusal

_LONGEST_FACT = 100  # characters, beyond which what a user typed is cut short

_SUBJECTS = (combat, commands, ground, layers, scenes, story, tactics)

WORDING: dict[str, str] = {why: words for subject in _SUBJECTS for why, words in subject.WORDING.items()}


def _worded(fact: object) -> str:
    if isinstance(fact, Refusal):
        return reason(fact)
    if isinstance(fact, dict):
        return held_back(fact)
    if isinstance(fact, Fraction):
        return figure(fact)
    if isinstance(fact, list | tuple):
        return ", ".join(map(_worded, fact))
    text = tidy(str(fact)[: 2 * _LONGEST_FACT])
    return plain(text if len(text) <= _LONGEST_FACT else f"{text[:_LONGEST_FACT]}…")


def reason(refusal: Refusal) -> str:
    return WORDING[refusal.reason].format_map({name: _worded(fact) for name, fact in refusal.facts.items()})


def refusal_card(refusal: Refusal) -> Card:
    return Card("", [reason(refusal)], UNCHANGED, Tone.QUIET)

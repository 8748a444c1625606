"""A rule with a worked example, which is played through the rules so that it cannot drift."""

from typing import Any, NamedTuple

from bot.cards.narration.steps import narrate_step
from bot.rules.rulings.trial import trial
from bot.rules.state import actions as do
from bot.rules.state.encounter import Unit


class Topic(NamedTuple):
    words: str  # others that people look it up by
    rule: str
    example: list[str]
    reading: str = ""


def played(unit: Unit, *script: do.Action, **circumstances: Any) -> list[str]:
    steps = [narrate_step(step, {}) for step in trial(unit, *script, **circumstances)]
    return [line for step in steps for line in (f"**{step.headline}**", *step.lines()) if line]


def hit(damage: str, **options: object) -> do.Hit:
    return do.Hit.model_validate({"target": 0, "damage": damage} | options)

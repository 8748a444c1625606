"""A topic is a rule with a worked example. The example is played through the rules, so it cannot go out of date."""

from typing import Any, NamedTuple

from bot.cards.narration.steps import narrate_step
from bot.rules import actions as do
from bot.rules.rulings.trial import trial
from bot.rules.state.encounter import Unit


class Topic(NamedTuple):
    words: str  # the other words that people look it up by
    rule: str
    example: list[str]
    reading: str = ""  # what the bot does where the rule is unclear


def played(unit: Unit, *script: do.Action, **circumstances: Any) -> list[str]:
    """The lines that tell what the actions do when they are played on the unit."""
    steps = [narrate_step(step, {}) for step in trial(unit, *script, **circumstances)]
    return [line for step in steps for line in (f"**{step.headline}**", *step.lines()) if line]


def hit(damage: str, **options: object) -> do.Hit:
    return do.Hit.model_validate({"target": 0, "damage": damage} | options)

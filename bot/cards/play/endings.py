"""A card's endings, which are the later steps that gave the answers and the HT rolls that it asked for."""

from dataclasses import replace
from typing import Literal

from bot.cards.kit.card import Card
from bot.cards.kit.text import dotted, present, some
from bot.cards.narration.steps import narrate_as_a_volley, narrate_step
from bot.cards.narration.volleys import TOLD_IN_FULL
from bot.rules import events
from bot.rules.secrecy.views import EventView, People, StepView, left_waiting

# How much a card tells of its endings: all of their working, as much as suits the card, or only their headlines.
Telling = Literal["in full", "as usual", "in a line"]

_ENDINGS_LISTED = 5
_KEEP_THEIR_HEADINGS = ("turn", "revealed", "amended", "timed-out")  # events that matter more than any answer


def as_answered(step: StepView) -> StepView:
    """A copy of the step in which ordnance that has since been answered no longer reads as waiting."""

    def no_longer_waiting(event: EventView) -> EventView:
        if isinstance(event, events.OrdnanceFired) and event.attack in step.answered:
            return event.but(attack=None, pds=None)
        return event

    if not step.answered:
        return step
    exchanges = [each._replace(events=tuple(map(no_longer_waiting, each.events))) for each in step.exchanges]
    return step._replace(exchanges=exchanges)


def _then(ending: StepView, people: People) -> str:
    return f"**Then** {narrate_step(ending, people).headline} (step {ending.id})"


def endings_in_a_line(step: StepView, people: People) -> list[str]:
    lines = [_then(ending, people) for ending in step.endings]
    return some(lines, _ENDINGS_LISTED, "more answers") or present(step.answered and "**Then** it ceased to wait")


def _has_many_attacks(step: StepView) -> bool:
    """Whether the step left so many attacks waiting that its card gives each answer only a line."""
    return len(left_waiting(step.events)) > TOLD_IN_FULL


def _working(ending: StepView, step: StepView, people: People, telling: Telling) -> list[str]:
    if not ending.answers_or_rolls:  # the attack lapsed, as when its target was removed
        return []
    if telling == "in full":
        return narrate_step(ending, people, most=None).lines()
    if _has_many_attacks(step):
        return present(*narrate_as_a_volley(ending, people).lines())
    return narrate_step(ending, people).lines()


def with_its_endings(card: Card, step: StepView, people: People, telling: Telling) -> Card:
    """The step's card with what came of it. If one step answered all of its attacks, it is headed by that outcome."""
    if telling == "in a line" or not any(ending.answers_or_rolls for ending in step.endings):
        return card.plus(*endings_in_a_line(step, people))
    endings = step.endings
    answers = [ending for ending in endings if not all(each.is_a_roll for each in ending.exchanges)]
    if answers == [endings[0]] and not (step.waiting or step.has(*_KEEP_THEIR_HEADINGS)):
        card = _headed_by_its_answer(card, step, people).plus(*_working(endings[0], step, people, telling))
        endings = endings[1:]
    for ending in endings:
        card = card.plus("", _then(ending, people), *_working(ending, step, people, telling))
    return card


def _headed_by_its_answer(card: Card, step: StepView, people: People) -> Card:
    """The card under its answer's headline. A lone attack then reads as if it had been answered at once."""
    answer = step.endings[0]
    outcome = narrate_step(answer, people)
    if len(step.exchanges) == 1:
        (attack,) = narrate_step(as_answered(step), people).parts
        lines = [*attack.rolls, attack.headline, *attack.lines]
    else:
        lines = [*card.lines, "", "**Then**"]
    footer = dotted(card.footer, f"then step {answer.id}")
    return replace(card, title=outcome.headline, lines=lines, footer=footer, tone=outcome.tone)

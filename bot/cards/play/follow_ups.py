"""A card's follow-ups are the later steps that gave the answers and the HT rolls that it asked for."""

from dataclasses import replace
from typing import Literal

from bot.cards.kit.card import Card
from bot.cards.kit.text import dotted, present, some
from bot.cards.narration.steps import narrate_as_a_volley, narrate_step
from bot.cards.narration.volleys import TOLD_IN_FULL
from bot.rules import events
from bot.rules.secrecy.views import EventView, People, StepView, left_waiting

# How much a card tells of its follow-ups: all of their working, as much as suits the card, or only their headlines.
Telling = Literal["in full", "as usual", "in a line"]

_FOLLOW_UPS_LISTED = 5
# These events matter more than any answer.
_KEEP_THEIR_HEADINGS = ("turn", "revealed", "amended", "timed-out", "tactics")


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


def _then(follow_up: StepView, people: People) -> str:
    return f"**Then** {narrate_step(follow_up, people).headline} (step {follow_up.id})"


def follow_ups_in_a_line(step: StepView, people: People) -> list[str]:
    lines = [_then(follow_up, people) for follow_up in step.follow_ups]
    return some(lines, _FOLLOW_UPS_LISTED, "more answers") or present(step.answered and "**Then** it ceased to wait")


def _has_many_attacks(step: StepView) -> bool:
    """Whether the step left so many attacks waiting that its card gives each answer only a line."""
    return len(left_waiting(step.events)) > TOLD_IN_FULL


def _working(follow_up: StepView, step: StepView, people: People, telling: Telling) -> list[str]:
    if not follow_up.answers_or_rolls:  # the attack lapsed, as when its target was removed
        return []
    if telling == "in full":
        return narrate_step(follow_up, people, most=None).lines()
    if _has_many_attacks(step):
        return present(*narrate_as_a_volley(follow_up, people).lines())
    return narrate_step(follow_up, people).lines()


def with_its_follow_ups(card: Card, step: StepView, people: People, telling: Telling) -> Card:
    """The step's card with what came of it. If one step answered all of its attacks, it is headed by that outcome."""
    if not (step.follow_ups or step.answered):
        return card
    if telling == "in a line" or not any(follow_up.answers_or_rolls for follow_up in step.follow_ups):
        return card.plus(*follow_ups_in_a_line(step, people))
    follow_ups = step.follow_ups
    answers = [follow_up for follow_up in follow_ups if not all(each.is_a_roll for each in follow_up.exchanges)]
    if answers == [follow_ups[0]] and not (step.waiting or step.has(*_KEEP_THEIR_HEADINGS)):
        card = _headed_by_its_answer(card, step, people).plus(*_working(follow_ups[0], step, people, telling))
        follow_ups = follow_ups[1:]
    for follow_up in follow_ups:
        card = card.plus("", _then(follow_up, people), *_working(follow_up, step, people, telling))
    return card


def _headed_by_its_answer(card: Card, step: StepView, people: People) -> Card:
    """The card under its answer's headline. A lone attack then reads as if it had been answered at once."""
    answer = step.follow_ups[0]
    outcome = narrate_step(answer, people)
    if len(step.exchanges) == 1:
        (attack,) = narrate_step(as_answered(step), people).parts
        lines = [*attack.rolls, attack.headline, *attack.lines]
    else:
        lines = [*card.lines, "", "**Then**"]
    footer = dotted(card.footer, f"then step {answer.id}")
    return replace(card, title=outcome.headline, lines=lines, footer=footer, tone=outcome.tone)

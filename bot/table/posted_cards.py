"""Earlier cards that a change puts out of date: those that ask for an answer or a roll, and those that it amends."""

from collections.abc import Collection, Iterator, Mapping

from bot.rules import actions, events
from bot.rules.history.step import Step
from bot.rules.ledger import Debt, numbers_of
from bot.rules.secrecy.projection import Projection
from bot.rules.secrecy.views import People, Posted, StepView
from bot.store import step_notes, steps
from bot.table.seat import Seat

_STEPS_SEARCHED = 10  # how far back to look for the cards that ask for a unit's rolls


def as_it_stands(seat: Seat, projection: Projection, step: Step) -> StepView | None:
    """The step, with what has since become of the answers and the rolls that it asked for."""
    view = projection.step(step)
    if view is None or view.state != "live":
        return view
    asked = {Debt("answer", attack) for attack in view.waiting} | {Debt("roll", each.unit.id) for each in view.owing}
    if not asked:
        return view
    settled = asked - seat.ledger.of_units
    answered = numbers_of(settled, "answer")
    later = step_notes.ended_in(seat.db, seat.channel.id, answered) if answered else []
    endings = filter(None, map(projection.step, steps.several(seat.db, seat.channel.id, later)))
    return view._replace(answered=answered, endings=tuple(endings), rolled=numbers_of(settled, "roll"))


def outdated_by(seat: Seat, debts: Collection[Debt], retaken: Mapping[int, Collection[int]]) -> Iterator[Posted]:
    """The cards that ask for these debts, or that these amendments have played again, as they should now read.

    A turn's card has buttons of its own, so it is left alone unless it is voided or asks for an answer.
    """
    db, channel = seat.db, seat.channel.id
    takes = (take for amendment, ids in retaken.items() for take in steps.retakes(db, channel, amendment, ids))
    outdated = {step for step, take in takes if not actions.includes(take.action, actions.Next)}
    outdated.update(step_notes.asked_in(db, channel, numbers_of(debts, "answer")))
    outdated.update(_asking_for_rolls(seat, numbers_of(debts, "roll")))
    outsider = seat.projection(private=False)
    for step in steps.several(db, channel, sorted(outdated)):
        if step.message:
            yield Posted(step.message, as_it_stands(seat, outsider, step))


def _asking_for_rolls(seat: Seat, units: frozenset[int]) -> Iterator[int]:
    """The recent steps that asked for these units' rolls. Where a roll is owed again, only the newest that did."""
    if not units:
        return
    owing = numbers_of(seat.ledger.of_units, "roll")
    recent = steps.naming(seat.db, seat.channel.id, seat.encounter.header.number, units, 0, _STEPS_SEARCHED)
    for view in seat.views_of(recent, private=False):
        asked = units.intersection(event.unit.id for event in view.owing)
        if asked and not view.events_of(events.TurnBegan):
            yield view.id
        units -= asked & owing


def changed_while_posting(seat: Seat, messages: Mapping[int, int]) -> tuple[list[Posted], People]:
    """Find which of these messages, keyed by step, were undone, amended or answered while they were being posted."""
    outsider = seat.projection(private=False)
    stored = steps.several(seat.db, seat.channel.id, messages)
    cards = (Posted(messages[step.id], as_it_stands(seat, outsider, step)) for step in stored)
    return [card for card in cards if card.view is None or _has_changed(card.view)], seat.channel.people


def _has_changed(step: StepView) -> bool:
    """Whether the step's card needs an edit. A turn that was only played again does not, so it keeps its buttons."""
    has_new_figures = step.replayed_in and not step.events_of(events.TurnBegan)
    return step.state != "live" or bool(step.amended_in or step.answered or step.rolled or has_new_figures)

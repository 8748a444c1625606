"""Cards whose steps were undone, amended or answered before it was known which messages they are."""

from collections.abc import Mapping

from bot.rules import events
from bot.rules.secrecy.views import People, Posted, StepView
from bot.store import steps
from bot.table.attack_cards import as_it_stands
from bot.table.seat import Seat


def outdated(seat: Seat, messages: Mapping[int, int]) -> tuple[list[Posted], People]:
    """Those of the messages, given by step, that no longer read as they should."""
    outsider = seat.projection(private=False)
    stored = steps.several(seat.db, seat.channel.id, messages)
    cards = (Posted(messages[step.id], as_it_stands(seat, outsider, step)) for step in stored)
    return [card for card in cards if card.view is None or _has_changed(card.view)], seat.channel.people


def _has_changed(step: StepView) -> bool:
    """A turn's card keeps its buttons when the turn is only played again."""
    has_new_figures = step.replayed_in and not step.events_of(events.TurnBegan)
    return step.state != "live" or bool(step.amended_in or step.answered or step.rolled or has_new_figures)

"""Cards whose steps were undone or amended before it was known which messages they are."""

from collections.abc import Mapping

from bot.rules import events
from bot.rules.secrecy.views import People, Posted, StepView
from bot.store import steps
from bot.table.seat import Seat


def outdated(seat: Seat, messages: Mapping[int, int]) -> tuple[list[Posted], People]:
    """Those of the messages, given by step, that no longer read as they should."""
    outsider = seat.projection(private=False)
    cards = (
        Posted(messages[step.id], outsider.step(step)) for step in steps.several(seat.db, seat.channel.id, messages)
    )
    return [card for card in cards if card.view is None or _has_changed(card.view)], seat.channel.people


def _has_changed(step: StepView) -> bool:
    """A turn's card keeps its buttons when the turn is only played again."""
    has_new_figures = step.replayed_in and not step.events_of(events.TurnBegan)
    return step.state != "live" or bool(step.amended_in or has_new_figures)

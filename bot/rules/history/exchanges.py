"""Which of a step's events belong together."""

from collections.abc import Iterable

from bot.rules import events
from bot.rules.events import Event


def in_exchanges(happened: Iterable[Event]) -> list[list[Event]]:
    """Hits go with the attack roll or the dodge that let them land, and an auto-rolled dodge with its attack.

    Any other event is an exchange of its own.
    """
    exchanges: list[list[Event]] = []
    for event in happened:
        if exchanges and _leads_to(exchanges[-1][-1], event):
            exchanges[-1].append(event)
        else:
            exchanges.append([event])
    return exchanges


def _leads_to(earlier: Event, later: Event) -> bool:
    if isinstance(earlier, events.Aimed) and earlier.auto_rolled:
        return isinstance(later, events.Dodged)
    return isinstance(later, events.Struck) and _lets_hits_land(earlier)


def _lets_hits_land(event: Event) -> bool:
    if isinstance(event, events.Aimed):
        return event.hits > 0 and event.attack is None
    return isinstance(event, events.Dodged) and event.dodged < event.hits

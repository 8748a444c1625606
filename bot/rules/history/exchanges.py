"""Which of a step's events belong together."""

from collections.abc import Iterable

from bot.rules import events
from bot.rules.events import Event


def in_exchanges(happened: Iterable[Event]) -> list[list[Event]]:
    """Group a step's events into exchanges. An event that belongs with no other is an exchange of its own.

    Hits go with whatever let them land, an auto-rolled dodge with its attack, and HT rolls with their cause.
    What a supply restores goes with its use, ordnance with its point defence, and an item's arrival with its giving.
    """
    exchanges: list[list[Event]] = []
    newest_on: dict[int, list[Event]] = {}  # by unit
    for event in happened:
        its_cause = newest_on.get(event.unit.id) if isinstance(event, events.HtRolled) else None
        if its_cause and isinstance(its_cause[-1], events.Struck | events.Ticked):
            its_cause.append(event)  # the rolls come after all of a blast's hits, or a round's ticks
            continue
        if exchanges and _leads_to(exchanges[-1][-1], event):
            exchanges[-1].append(event)
        else:
            exchanges.append([event])
        if isinstance(event, events.UnitEvent):
            newest_on[event.unit.id] = exchanges[-1]
    return exchanges


def _leads_to(earlier: Event, later: Event) -> bool:
    if isinstance(later, events.Struck | events.Restored | events.Fired) and later.follows:
        return True
    if isinstance(earlier, events.Gave):
        return True
    if isinstance(earlier, events.Intercepted) or (isinstance(earlier, events.OrdnanceFired) and not earlier.attack):
        return True
    if isinstance(earlier, events.Aimed) and earlier.auto_rolled:
        return isinstance(later, events.Dodged)
    if isinstance(earlier, events.Aimed):
        return isinstance(later, events.Struck) and earlier.hits > 0 and earlier.attack is None
    return isinstance(earlier, events.Dodged) and isinstance(later, events.Struck) and earlier.dodged < earlier.hits

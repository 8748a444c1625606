"""Each exchange, and each event within it, in words."""

from collections.abc import Sequence
from typing import assert_never, get_args

from bot.cards.kit.card import Tone
from bot.cards.kit.text import name
from bot.cards.narration import bookkeeping, gurps_attacks, gurps_hits, masked, screens, thrust_hits
from bot.cards.narration.narration import Narration
from bot.rules import events
from bot.rules.secrecy.views import EventView, Exchange, MaskedEvent, People, StepView

_WITH_WORKING = {kind.model_fields["type"].default for kind in get_args(events.WithWorking)}


def has_working(exchange: Exchange) -> bool:
    return exchange.events[-1].type in _WITH_WORKING


def _narrate_working(event: events.WithWorking) -> Narration:
    match event:
        case events.Struck():
            return gurps_hits.HitWording(event).narration()
        case events.Aimed():
            return gurps_attacks.aimed(event)
        case events.Dodged():
            return gurps_attacks.dodged(event)
        case events.Fired():
            return thrust_hits.fired(event)
        case events.Shifted():
            return screens.shifted(event)
        case events.Reinforced():
            return screens.reinforced(event)
        case events.Recharged():
            return screens.recharged(event)
        case events.Switched():
            return screens.switched(event)
        case events.Restored():
            return screens.restored(event)
        case events.Repaired():
            return screens.repaired(event)
        case _:
            assert_never(event)


def narrate_event(event: EventView, step: StepView, people: People) -> Narration:
    if isinstance(event, MaskedEvent):
        return masked.narrate(event)
    if isinstance(event, events.OnTheEncounter):
        return bookkeeping.on_the_encounter(event, people)
    if isinstance(event, events.Bookkeeping):
        return bookkeeping.on_a_unit(event, step.units.get(event.unit.id), people)
    return _narrate_working(event)


def narrate_exchange(exchange: Exchange, step: StepView, people: People) -> Narration:
    parts, outcome = [narrate_event(event, step, people) for event in exchange.events], exchange.events[-1]
    if isinstance(outcome, MaskedEvent) and outcome.type == "dodged":  # no hit follows, which is no secret
        parts[-1] = Narration(f"{name(outcome.unit)} dodges", (), Tone.QUIET)
    return _leading_up(parts)


def _leading_up(parts: Sequence[Narration]) -> Narration:
    """The last outcome heads the card, and the earlier ones join the dice that led up to it."""
    *earlier, last = parts
    if not earlier:
        return last
    rolls = [line for part in earlier for line in (*part.rolls, part.headline)]
    lines = [line for part in earlier for line in part.lines]
    return Narration(last.headline, [*lines, *last.in_full()], last.tone, rolls, " ".join(last.rolls))

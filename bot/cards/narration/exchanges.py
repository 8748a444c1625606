"""Each exchange, and each event within it, in words."""

from collections.abc import Sequence
from itertools import dropwhile
from typing import assert_never, get_args

from bot.cards.kit.card import Tone
from bot.cards.kit.positions import from_the_map
from bot.cards.kit.text import name, present
from bot.cards.narration import (
    blasts,
    bookkeeping,
    gurps_attacks,
    gurps_conditions,
    gurps_hits,
    masked,
    moves,
    screens,
    thrust_hits,
    thrust_ordnance,
)
from bot.cards.narration.narration import Narration
from bot.rules.secrecy.views import EventView, Exchange, MaskedEvent, People, StepView
from bot.rules.state import events

_WITH_WORKING = {kind.model_fields["type"].default for kind in get_args(events.WithWorking)}


def has_working(exchange: Exchange) -> bool:
    return exchange.events[0].type in _WITH_WORKING


def _under_fire(event: events.OnATarget | events.Dodged) -> Narration:
    match event:
        case events.Struck():
            return gurps_hits.HitWording(event).narration()
        case events.Aimed():
            return gurps_attacks.aimed(event)
        case events.Blasted():
            return blasts.blasted(event)
        case events.Dodged():
            return gurps_attacks.dodged(event)
        case events.Fired():
            return thrust_hits.fired(event)
        case events.OrdnanceFired():
            return thrust_ordnance.sent(event)
        case events.Intercepted():
            return thrust_ordnance.intercepted(event)
        case _:
            assert_never(event)


def _on_its_defenses(event: events.OnItsDefenses) -> Narration:
    match event:
        case events.Used():
            return gurps_conditions.used(event)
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
    if isinstance(event, events.InBrief):
        return gurps_conditions.in_brief(event)
    if isinstance(event, events.OfFighters):
        return thrust_ordnance.of_fighters(event)
    if isinstance(event, events.OnTheMap):
        return moves.on_the_map(event)
    return _on_its_defenses(event) if isinstance(event, events.OnItsDefenses) else _under_fire(event)


def narrate_exchange(exchange: Exchange, step: StepView, people: People) -> Narration:
    narration, measured = _narrated(exchange, step, people), from_the_map(exchange.measured)
    return narration._replace(rolls=[*measured, *narration.rolls]) if measured else narration


def _narrated(exchange: Exchange, step: StepView, people: People) -> Narration:
    first, outcome = exchange.events[0], exchange.events[-1]
    if isinstance(first, events.Used) and isinstance(outcome, events.Restored):
        return gurps_conditions.used(first, outcome, *screens.restored(outcome).lines)
    if first.type == "ticked" and first is not outcome:
        return _tick_and_rolls(first, outcome)
    if first is outcome and not isinstance(first, MaskedEvent):
        return narrate_event(first, step, people)
    if exchange.has("intercepted"):
        return thrust_ordnance.arrival(exchange.events, [narrate_event(each, step, people) for each in exchange.events])
    hits = list(dropwhile(lambda event: event.type != "struck", exchange.events))
    parts = [narrate_event(event, step, people) for event in exchange.events[: len(exchange.events) - len(hits)]]
    if hits:
        parts.append(_hits_and_rolls(hits))
    elif isinstance(outcome, MaskedEvent) and outcome.type == "dodged":  # no hit follows, which is no secret
        parts[-1] = Narration(f"{name(outcome.unit)} dodges", (), Tone.QUIET)
    return _leading_up(parts)


def _tick_and_rolls(tick: EventView, rolled: EventView) -> Narration:
    if isinstance(tick, events.Ticked) and isinstance(rolled, events.HtRolled):
        return bookkeeping.ticked(tick, rolled)
    assert isinstance(rolled, MaskedEvent)
    return masked.narrate(rolled)


def _hits_and_rolls(told: Sequence[EventView]) -> Narration:
    """On one unit, with any HT rolls that were made at once."""
    first, last = told[0], told[-1]
    if isinstance(first, MaskedEvent) and isinstance(last, MaskedEvent):
        damages = (event.damage for event in told if isinstance(event, MaskedEvent) and event.damage)
        return masked.narrate(first._replace(words=last.words, damage=" and ".join(damages)))
    hits = gurps_hits.struck([event for event in told if isinstance(event, events.Struck)])
    if not isinstance(last, events.HtRolled):
        return hits
    headline = ", ".join(present(hits.headline, gurps_conditions.outcome_of(last)))
    return hits.plus(*gurps_conditions.ht_rolled(last).rolls)._replace(headline=headline)


def _leading_up(parts: Sequence[Narration]) -> Narration:
    """The last outcome heads the card, and the earlier ones join the dice that led up to it."""
    *earlier, last = parts
    if not earlier:
        return last
    rolls = [line for part in earlier for line in (*part.rolls, part.headline)]
    lines = [line for part in earlier for line in part.lines]
    return Narration(last.headline, [*lines, *last.in_full()], last.tone, rolls, " ".join(last.rolls))

"""Each exchange, and each event within it, in words."""

from collections.abc import Sequence
from itertools import dropwhile
from typing import get_args

from bot.cards.kit.card import Tone
from bot.cards.kit.text import counted, listed, name, present, some
from bot.cards.narration import gurps_conditions, gurps_hits, screens, thrust_fire
from bot.cards.narration.event_words import narrate_event, narrate_masked, ticked
from bot.cards.narration.gurps_conditions import condition_in_words
from bot.cards.narration.narration import Narration
from bot.cards.narration.positions import from_the_map, what_is_sealed
from bot.cards.sheets import units
from bot.cards.sheets.gurps_sheet import supply_in_words
from bot.rules.moves.line_of_fire import on_the_map
from bot.rules.secrecy.views import EventView, Exchange, MaskedEvent, People, StepView
from bot.rules.state import events

_WITH_WORKING = {kind.model_fields["type"].default for kind in get_args(events.WithWorking)}


def has_working(exchange: Exchange) -> bool:
    return exchange.events[0].type in _WITH_WORKING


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
        return thrust_fire.arrival(exchange.events, [narrate_event(each, step, people) for each in exchange.events])
    hits = list(dropwhile(lambda event: event.type != "struck", exchange.events))
    parts = [narrate_event(event, step, people) for event in exchange.events[: len(exchange.events) - len(hits)]]
    if hits:
        parts.append(_hits_and_rolls(hits))
    elif isinstance(outcome, MaskedEvent) and outcome.type == "dodged":  # no hit follows, which is no secret
        parts[-1] = Narration(f"{name(outcome.unit)} dodges", (), Tone.QUIET)
    return _leading_up(parts)


def _tick_and_rolls(tick: EventView, rolled: EventView) -> Narration:
    if isinstance(tick, events.Ticked) and isinstance(rolled, events.HtRolled):
        return ticked(tick, rolled)
    assert isinstance(rolled, MaskedEvent)
    return narrate_masked(rolled)


def _hits_and_rolls(told: Sequence[EventView]) -> Narration:
    """On one unit, with any HT rolls that were made at once."""
    first, last = told[0], told[-1]
    if isinstance(first, MaskedEvent) and isinstance(last, MaskedEvent):
        damages = (event.damage for event in told if isinstance(event, MaskedEvent) and event.damage)
        return narrate_masked(first._replace(words=last.words, damage=" and ".join(damages)))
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


def done_to_several(exchanges: Sequence[Exchange], most: int | None) -> Narration | None:
    """Where one command has done the same to each."""
    first, *others = told = [exchange.events[0] for exchange in exchanges]
    if not others or any(event.type != first.type for event in others):
        return None
    names = [name(exchange.target) for exchange in exchanges if exchange.target]
    who, lines = f"{len(told)} units", [", ".join(some(names, most) if most else names)]
    if first.type == "left":
        return Narration(f"{who} leave", lines, Tone.QUIET)
    if isinstance(first, events.Armed) and all(isinstance(event, events.Armed) for event in others):
        fate = "removed" if first.removed else "saved"
        return Narration(f"{who}: weapon {fate}", [*lines, units.weapon_line(first.weapon)])
    if isinstance(first, events.Supplied) and all(isinstance(event, events.Supplied) for event in others):
        return Narration(
            f"{who}: supply {'removed' if first.removed else 'saved'}", [*lines, supply_in_words(first.supply)]
        )
    if isinstance(first, events.ConditionSet) and all(isinstance(event, events.ConditionSet) for event in others):
        return Narration(f"{who}: {condition_in_words(first)}", lines)
    if isinstance(first, events.Edited) and all(
        isinstance(each, events.Edited) and not each.name_lost for each in told
    ):
        return Narration(f"{who}: {listed(first.options)} changed", lines)
    return None


def for_several(told: Sequence[EventView], most: int | None) -> Narration | None:
    """Where one command has placed several units, or given them an order."""
    alike = [event for event in told if isinstance(event, events.Placed | events.Plotted)]
    if len(alike) < max(2, len(told)):
        return None
    parts, who = list(map(on_the_map, alike)), counted(len(alike), "unit")
    if isinstance(alike[0], events.Placed):
        headline, lines = f"{who} {'are placed' if alike[0].position else 'leave the map'}", [p.headline for p in parts]
    else:
        headline = f"{who}: {what_is_sealed(alike[0])}"
        lines = [": ".join(present(name(event.unit), *part.lines)) for event, part in zip(alike, parts, strict=True)]
    return Narration(headline, some(lines, most, "more units") if most else lines)

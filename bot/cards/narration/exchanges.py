"""An exchange in words, put together from its events, and the words for several exchanges that are alike."""

from collections.abc import Sequence
from itertools import dropwhile
from typing import get_args

from bot.cards.kit.card import Tone
from bot.cards.kit.terms import beyond_the_turn, nth_of_the_turn
from bot.cards.kit.text import listed, name, present, some
from bot.cards.narration import gear, gurps_conditions, gurps_hits, screens, thrust_fire
from bot.cards.narration.event_words import narrate_event, narrate_masked, saved_or_removed, ticked
from bot.cards.narration.gurps_attacks import DEFENDS
from bot.cards.narration.gurps_conditions import condition_in_words, what_it_does
from bot.cards.narration.narration import Narration
from bot.cards.narration.positions import from_the_map, several_moved, what_is_sealed
from bot.cards.sheets import units
from bot.cards.sheets.gurps_sheet import supply_in_words
from bot.rules import events
from bot.rules.secrecy.views import EventView, Exchange, MaskedEvent, People, StepView

_WITH_WORKING = {kind.model_fields["type"].default for kind in get_args(events.WithWorking)}


def has_working(exchange: Exchange) -> bool:
    """Whether the exchange has dice or figures to show, which a change to the set-up does not."""
    return exchange.events[0].type in _WITH_WORKING


def narrate_exchange(exchange: Exchange, step: StepView, people: People) -> Narration:
    narration = _put_together(exchange, step, people)
    narration = narration._replace(rolls=[*from_the_map(exchange.measured), *narration.rolls])
    if not exchange.extra:
        return narration
    remark = ", ".join(present(narration.remark, nth_of_the_turn(exchange.extra)))
    return narration._replace(rolls=[*beyond_the_turn(exchange), *narration.rolls], remark=remark)


def _put_together(exchange: Exchange, step: StepView, people: People) -> Narration:
    first = exchange.events[0]
    outcome = exchange.events[-1]
    if isinstance(first, events.Used) and isinstance(outcome, events.Restored):
        return gurps_conditions.used(first, outcome, *screens.restored(outcome).lines)
    if exchange.has("gave", "received", "no-room"):
        return gear.handed_over(exchange.events)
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
    elif isinstance(outcome, MaskedEvent) and outcome.defence:  # no hit follows, which is no secret
        parts[-1] = Narration(f"{name(outcome.unit)} {DEFENDS[outcome.defence]}", (), Tone.QUIET)
    return _under_the_last_outcome(parts)


def _tick_and_rolls(tick: EventView, rolled: EventView) -> Narration:
    if isinstance(tick, events.Ticked) and isinstance(rolled, events.HtRolled):
        return ticked(tick, rolled)
    assert isinstance(rolled, MaskedEvent)
    return narrate_masked(rolled)


def _hits_and_rolls(happened: Sequence[EventView]) -> Narration:
    """The hits on one unit, with any HT rolls that were made at once."""
    first, last = happened[0], happened[-1]
    if isinstance(first, MaskedEvent) and isinstance(last, MaskedEvent):
        damages = (event.damage for event in happened if isinstance(event, MaskedEvent) and event.damage)
        return narrate_masked(first._replace(words=last.words, damage=" and ".join(damages)))
    hits = gurps_hits.struck([event for event in happened if isinstance(event, events.Struck)])
    if not isinstance(last, events.HtRolled):
        return hits
    headline = ", ".join(present(hits.headline, gurps_conditions.outcome_of(last)))
    return hits.plus(*gurps_conditions.ht_rolled(last).rolls)._replace(headline=headline)


def _under_the_last_outcome(parts: Sequence[Narration]) -> Narration:
    """Join the parts so that the last outcome heads the card, and the earlier ones go among its dice."""
    *earlier, last = parts
    if not earlier:
        return last
    rolls = [line for part in earlier for line in (*part.rolls, part.headline)]
    lines = [line for part in earlier for line in part.lines]
    return Narration(last.headline, [*lines, *last.in_full()], last.tone, rolls, " ".join(last.rolls))


def done_to_several(exchanges: Sequence[Exchange], step: StepView, most: int | None) -> Narration | None:
    """The words for a command that did the same thing to several units, or None if it was not such a command."""
    firsts = [exchange.events[0] for exchange in exchanges]
    first = firsts[0]
    if len({exchange.target.id for exchange in exchanges if exchange.target}) < 2:
        return None
    placed_or_plotted = [event for event in firsts if isinstance(event, events.Placed | events.Plotted)]
    if len(placed_or_plotted) == len(firsts):
        return _several_on_the_map(placed_or_plotted, step, most)
    moves = [event for event in firsts if isinstance(event, events.Moved)]
    if len(moves) == len(firsts):
        return several_moved(moves, most)
    if any(event.type != first.type for event in firsts):
        return None
    who = f"{len(firsts)} units"
    names = ", ".join(some([name(exchange.target) for exchange in exchanges if exchange.target], most))
    if first.type == "left":
        return Narration(f"{who} leave", [names], Tone.QUIET)
    lost_a_name = any(isinstance(event, events.Edited) and event.name_lost for event in firsts)
    if lost_a_name or any(isinstance(event, MaskedEvent) for event in firsts):
        return None
    if isinstance(first, events.Armed):
        return Narration(f"{who}: weapon {saved_or_removed(first)}", [names, units.weapon_line(first.weapon)])
    if isinstance(first, events.Supplied):
        return Narration(f"{who}: supply {saved_or_removed(first)}", [names, supply_in_words(first.supply)])
    if isinstance(first, events.ConditionSet):
        return Narration(
            f"{who}: {condition_in_words(first)}", [names, *(what_it_does(first) if first.effects else ())]
        )
    if isinstance(first, events.Edited):
        return Narration(f"{who}: {listed(first.options)} changed", [names])
    return None


def _several_on_the_map(alike: Sequence[events.Placed | events.Plotted], step: StepView, most: int | None) -> Narration:
    parts = [narrate_event(event, step, {}) for event in alike]
    first = alike[0]
    if isinstance(first, events.Placed):
        headline = f"{len(alike)} units {'are placed' if first.position else 'leave the map'}"
        lines = [part.headline for part in parts]
    else:
        headline = f"{len(alike)} units: {what_is_sealed(first)}"
        lines = [": ".join(present(name(event.unit), *part.lines)) for event, part in zip(alike, parts, strict=True)]
    return Narration(headline, some(lines, most, "more units"))

"""An explosion: its one roll, and then a line for each unit, so that the card fits a phone."""

from collections.abc import Callable, Sequence

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.terms import beyond_the_turn, counting, entered, faces, rolled_against
from bot.cards.kit.text import counted, dotted, figure, name, plain, present, some, with_note
from bot.cards.narration import gurps_attacks
from bot.cards.narration.gurps_conditions import outcome_of
from bot.cards.narration.gurps_damage import amped, caveats, summed
from bot.cards.narration.gurps_hits import HitWording, as_one
from bot.cards.narration.narration import Narration, StepNarration
from bot.cards.narration.positions import from_the_map
from bot.rules import events
from bot.rules.gurps.damage_notation import read_stored_damage
from bot.rules.gurps.explosions import explosion_of, weakening
from bot.rules.secrecy.views import Exchange, MaskedEvent

_UNITS_SHOWN = 12
_FATES = {
    "catches some": "goes off",
    "catches nobody": "goes off, with nobody near",
    "waits": "goes off, and a GM must say who is near",
    "fizzles": "fizzles, as there are too many",
}


def nova(event: events.Nova) -> Narration:
    spared = event.unseen_spared and f"the limit on novas spares {counted(event.unseen_spared, 'unseen unit')}"
    return Narration(with_note(f"{name(event.unit)}'s nova {_FATES[event.fate]}", spared), (), Tone.WORN)


def _blast_in(exchange: Exchange) -> events.Blasted:
    first = exchange.events[0]
    blast = first.blast if isinstance(first, MaskedEvent) else first
    assert isinstance(blast, events.Blasted)
    return blast


def _words_that_may_count(exchanges: Sequence[Exchange]) -> Callable[[str], bool]:
    """Make a test of whether a word of a blast's damage counted for any unit. For a masked one, any word may have."""
    told = [event for exchange in exchanges for event in exchange.events]
    if any(isinstance(event, MaskedEvent) for event in told):
        return lambda word: True
    known = {word for event in told if isinstance(event, events.Struck) for word in event.words_known}
    return known.__contains__


def _damage_roll(blast: events.Blasted) -> list[str]:
    if blast.damage is None:
        return []
    explosion = explosion_of(read_stored_damage(blast.damage))
    total = " and ".join(map(str, blast.rolled))
    if blast.dice and len(blast.rolled) == 1:
        part = explosion.blast[0]
        halved = f", halved by range to {blast.rolled[0] - blast.amp}" if blast.halved else ""
        total = summed(blast.dice, part, part.total(sum(blast.dice))) + halved + amped(blast.rolled[0], blast.amp)
    else:
        notes = ", ".join(present(blast.halved and "halved by range", blast.amp and f"with {blast.amp} of amp"))
        total = with_note(" ".join(present(blast.dice and f"{faces(blast.dice)} =", total)), notes)
    return [f"**Blast** {plain(blast.damage)}: {total}{entered(blast.entered)}"]


def _not_applied(blast: events.Blasted, may_count: Callable[[str], bool]) -> list[str]:
    parts = explosion_of(read_stored_damage(blast.damage)).blast if blast.damage else ()
    return [line for part in parts for line in caveats(part, list(filter(may_count, part.words)))]


def how_far(event: events.Blasted) -> str:
    return "near the blast" if event.distance is None else f"{figure(event.distance)} yd from the blast"


def _at(event: events.Blasted) -> str:
    return "" if event.distance is None else f" at {figure(event.distance)}"


def blasted(event: events.Blasted) -> Narration:
    """What a blast does at one unit's distance, for the card that shows the whole working."""
    divided = f" ÷ {figure(weakening(event.distance))} → {event.felt}" if event.distance and event.damage else ""
    rolls = [line + divided for line in _damage_roll(event)]
    rolls += [f"Fragments: {rolled_against(check)}" for check in event.fragment_checks]
    untouched = "" if event.felt or event.fragments or not event.damage else ", and untouched"
    headline = f"{name(event.unit)} is {how_far(event)}{untouched}"
    return Narration(headline, (), Tone.QUIET, rolls)


def _outcome(exchange: Exchange, blast: events.Blasted) -> list[str]:
    last = exchange.events[-1]
    if not exchange.has("struck"):
        return ["untouched"]
    if isinstance(last, MaskedEvent):
        return [gauges.in_words(last.words) or "hit"]
    whole = as_one([event for event in exchange.events if isinstance(event, events.Struck)])
    struck_by = " + ".join(present(blast.felt, blast.fragments and counted(blast.fragments, "fragment")))
    health = whole.after.health
    left = health and health != whole.before.health and not whole.after.destroyed and f"HP {gauges.reading(health)}"
    rolled = isinstance(last, events.HtRolled) and (outcome_of(last) or "holds on")
    return present(struck_by, HitWording(whole).outcome(), left, rolled)


def _is_down(exchange: Exchange) -> bool:
    last = exchange.events[-1]
    if isinstance(last, MaskedEvent):
        return last.words.health == "destroyed" or bool({"stunned", "unconscious", "out"} & set(last.words.conditions))
    assert isinstance(last, events.UnitEvent)
    return last.after.destroyed or bool(last.after.status and last.after.status.sits_out)


def is_of_a_blast(exchange: Exchange) -> bool:
    first = exchange.events[0]
    return exchange.has("blasted") or (isinstance(first, events.Aimed) and first.at_a_spot)


def blast(exchanges: Sequence[Exchange], parts: Sequence[Narration]) -> Narration:
    """A whole explosion, with a line for each unit. `parts` are the same exchanges, each told in full."""
    caught = [(exchange, _blast_in(exchange)) for exchange in exchanges if exchange.has("blasted")]
    rolls = [*beyond_the_turn(exchanges[0]), *from_the_map(exchanges[0].measured)]
    for exchange in exchanges:
        if isinstance(exchange.events[0], events.Aimed):
            rolls += gurps_attacks.aimed(exchange.events[0]).rolls
    may_count = _words_that_may_count(exchanges)
    rolls += dict.fromkeys(line for _, each in caught for line in (*_damage_roll(each), *_not_applied(each, may_count)))
    hits = (event for exchange in exchanges for event in exchange.events if isinstance(event, events.Struck))
    rolls += counting(tuple(dict.fromkeys(each for hit in hits for each in hit.influences)))
    lines = [f"**{name(event.unit)}**{_at(event)}: {dotted(*_outcome(exchange, event))}" for exchange, event in caught]
    headline = _headline(caught[0][1], [exchange for exchange, _ in caught])
    return Narration(headline, (), StepNarration(parts).tone, [*rolls, "", *some(lines, _UNITS_SHOWN, "more units")])


def _headline(first: events.Blasted, caught: Sequence[Exchange]) -> str:
    whose = f"{name(first.by)}'s" if first.by else "The"
    it_hits = f"{whose} {plain(first.weapon or 'blast')} hits"
    hit = [exchange for exchange in caught if exchange.has("struck")]
    if len(caught) == 1:
        return f"{it_hits} {name(first.unit) if hit else 'nobody'}"
    down = sum(map(_is_down, hit))
    and_down = f", and {down} {'is' if down == 1 else 'are'} down" if down else ""
    return f"{it_hits} {len(hit)} of {len(caught)}{and_down}"

"""GURPS attack rolls and dodges."""

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.text import counted, entered, name, overridden, present, rolled_against, with_what
from bot.cards.narration.narration import Narration
from bot.rules import events


def aimed(event: events.Aimed) -> Narration:
    attacker, target = name(event.by) if event.by else "An attack", name(event.unit)
    shots = f", {event.shots} shots" if (event.shots or 1) > 1 else ""
    rolls = [f"Attack{with_what(event)}{shots}: {rolled_against(event.check)}"] if event.check else []
    rolls += overridden(event.overrides)
    if not event.hits:
        return Narration(f"{attacker} misses {target}", (), Tone.QUIET, rolls)
    undodged = "A critical hit" if event.check and event.check.critical else "It"
    lines = [f"{undodged} cannot be dodged."] if event.attack is None and not event.auto_rolled else []
    return Narration(
        f"{attacker} scores {counted(event.hits, 'hit')} on {target}{gauges.on_side(event.facing)}",
        lines,
        Tone.WORN,
        rolls,
    )


def dodged(event: events.Dodged) -> Narration:
    hits = "the hit" if event.hits == 1 else f"all {event.hits} hits"
    if event.dodged in {0, event.hits}:
        outcome = f"{'dodges' if event.dodged else 'takes'} {hits}"
    else:
        outcome = f"dodges {event.dodged} of {event.hits} hits"
    dodge = ", ".join(
        present("Dodge", event.reeling and "halved while reeling", event.modifier and f"{event.modifier:+}")
    )
    rolls = [f"{dodge}: {rolled_against(event.check)}"] if event.check else []
    return Narration(
        f"{name(event.unit)} {outcome}{entered(bool(event.dodged) and not event.check)}", (), Tone.GOOD, rolls
    )

"""Missiles, plasma bolts and fighters, and the point defence that meets them."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.text import counted, entered, name, present, upper_first
from bot.cards.kit.thrust import ordnance
from bot.cards.narration.narration import Narration
from bot.cards.narration.thrust_hits import dice_of, remarks, where
from bot.rules.secrecy.views import EventView, MaskedEvent
from bot.rules.state import events


def assumed(event: events.OrdnanceFired) -> list[str]:
    is_of_fighters = event.damage and event.damage.startswith("fighters")
    return present(is_of_fighters and event.range is None and 'The fighters are taken to be within 6"')


def readiness(event: events.OrdnanceFired) -> list[str]:
    if event.pds is None:
        return []
    ready = f"{event.pds} PDS ready" if event.pds else "no PDS ready. Its console has any other guns that could help"
    return [f"{name(event.unit)} has {ready}."]


def sent(event: events.OrdnanceFired) -> Narration:
    attacker = name(event.by) if event.by else "Something"
    headline = f"{attacker} attacks {name(event.unit)}" + (f" with {ordnance(event.damage)}" if event.damage else "")
    rolls = [*present(upper_first(where(event).strip())), *assumed(event), *remarks(event)]
    return Narration(
        headline, [*present(event.attack and "It waits for point defence."), *readiness(event)], Tone.WORN, rolls
    )


def intercepted(event: events.Intercepted) -> Narration:
    if not event.shots:
        return Narration(f"{name(event.unit)} fires no point defence", (), Tone.QUIET)
    near = "" if event.measured else ', taken to be within 6",'
    whose = f"{name(event.unit)}{near} adds" if event.for_a_friend else "**Point defence**"
    rolls = [f"{whose} {shot.gun} {dice_of(shot)}{entered(event.entered)} → {shot.points}" for shot in event.shots]
    return Narration(
        f"{name(event.unit)}'s point defence scores {sum(shot.points for shot in event.shots)}", rolls=rolls
    )


def of_fighters(event: events.OfFighters) -> Narration:
    match event:
        case events.Launched():
            verb = "recalls" if event.recalled else "launches"
            return Narration(f"{name(event.unit)} {verb} {counted(event.groups, 'fighter group')}", (), Tone.GOOD)
        case events.ShotDown():
            fate = "destroyed" if event.after.destroyed else gauges.changes_in_brief(event.before, event.after)
            return Narration(f"{name(event.unit)}: {fate}", (), Tone.HURT)
        case _:
            assert_never(event)


def arrival(told: Sequence[EventView], parts: Sequence[Narration]) -> Narration:
    """`parts` are the same events, each told alone. What it does to the ship heads the card."""
    first, last = told[0], parts[-1]
    rolls, asides = [], []
    if isinstance(first, events.Intercepted):
        rolls.append(upper_first(ordnance(first.damage)) + (f" from {name(first.by)}" if first.by else ""))
    for event, part in zip(told[:-1], parts, strict=False):
        if event.type == "shot-down":
            asides.append(part.headline)
        elif isinstance(event, events.OrdnanceFired):
            rolls += [part.headline + where(event), *assumed(event), *remarks(event)]
        elif not isinstance(event, MaskedEvent):
            rolls += part.rolls or [part.headline]
    return last._replace(rolls=[*rolls, *last.rolls], lines=[*last.lines, *asides])

"""These functions put zones and their effects into words."""

from collections.abc import Sequence

from bot.cards.kit.card import Tone
from bot.cards.kit.text import figure, plain, present, some, with_note
from bot.cards.narration.narration import Narration
from bot.cards.narration.positions import point
from bot.rules import events
from bot.rules.map.zones import Zone
from bot.rules.thrust.salvo import names_a_weapon

_HOW = {"added": "added", "changed": "changed", "removed": "removed", "revealed": "revealed", "hidden": "now unseen"}


def zone_line(zone: Zone) -> str:
    """Give a zone's name, its place and its effects on one line."""
    where = f"at {point(zone.at)}, radius {figure(zone.radius)}" if zone.at else "everywhere"
    named = with_note(f"**{plain(zone.name)}**", zone.is_unseen and "unseen")
    return f"{named} {where}" + (f": {plain(zone.effects)}" if zone.effects else "")


def zone_lines(zones: Sequence[Zone], most: int) -> list[str]:
    return some([f"○ {zone_line(zone)}" for zone in zones], most, "more zones")


def zones_in_brief(zones: Sequence[Zone]) -> list[str]:
    """Give the lines for a card that has little room. Only a zone that covers the whole fight has its effects told."""
    placed = [with_note(plain(zone.name), zone.is_unseen and "unseen") for zone in zones if zone.at]
    on_the_map = placed and f"○ On the map: {', '.join(some(placed, 6))}"
    return [*zone_lines([zone for zone in zones if not zone.at], 3), *present(on_the_map)]


def zone_set(event: events.ZoneSet) -> Narration:
    zone = event.zone
    headline = f"{plain(zone.name)} is {_HOW[event.how]}"
    if event.how == "removed":
        return Narration(headline, [f"○ **{plain(zone.name)}** is gone"], Tone.QUIET)
    lines = present(
        f"{'⚠ Revealed:' if event.how == 'revealed' else '○'} {zone_line(zone)}",
        event.stops_a_command and "It was in the way of what someone tried to do, so nothing else has happened.",
        any(map(names_a_weapon, zone.effects.each_turn)) and "A salvo hurts only Full Thrust ships.",
    )
    return Narration(headline, lines, Tone.WORN)

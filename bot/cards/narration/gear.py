"""These functions put into words a swap of shields, and gear that changes hands."""

from collections.abc import Sequence

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.text import counted, name, plain, present
from bot.cards.narration.narration import Narration
from bot.cards.sheets.gurps_sheet import shield_in_brief, what_a_supply_does
from bot.cards.sheets.units import weapon_line
from bot.rules import events
from bot.rules.gurps.loot import Item
from bot.rules.secrecy.views import EventView


def item_in_words(item: Item) -> str:
    return f"{item.count} × {item.name}" if item.count > 1 else item.name


def figures_of(item: Item) -> str:
    """Give the item's line as a sheet would have it."""
    if item.weapon:
        return weapon_line(item.weapon, item.weapon.ammo and max(0, item.weapon.ammo - item.shots_fired))
    assert item.supply
    return f"**{plain(item.name)}** {what_a_supply_does(item.supply)}"


def handed_over(told: Sequence[EventView]) -> Narration:
    """Tell of gear that changes hands, from whichever of the two units' events may be seen."""
    units = {event.type: name(event.unit) for event in told if hasattr(event, "unit")}
    if "no-room" in units:
        return Narration(f"{units['no-room']} has no room for it, so nothing changes hands", (), Tone.QUIET)
    giver, receiver = units.get("gave"), units.get("received")
    seen = [event for event in told if isinstance(event, events.Gave | events.Received)]
    what = plain(item_in_words(seen[0].item)) if seen else "something"
    if not giver:
        headline = f"{receiver} gets {what}"
    elif not receiver:
        headline = f"{giver} parts with {what}"
    elif any(event.is_loot for event in seen):
        headline = f"{receiver} takes {what} from {giver}"
    else:
        headline = f"{giver} gives {what} to {receiver}"
    if not seen:
        return Narration(headline, (), Tone.QUIET)
    first, last = seen[0].item, seen[-1].item
    renamed = first.name != last.name and f"{receiver} had a {plain(first.name)} already, so this one has a number."
    hint = last.shield and "It is a spare until it is put on, with `/use` or the console."
    return Narration(headline, present(figures_of(last), renamed, hint), Tone.GOOD)


def how_it_starts(event: events.Used) -> str:
    """Say how full a shield that has just been put on is, and how long it waits."""
    bar = event.after.shields[0]
    if bar.current == bar.normal:
        return "starts full"
    waits = f", and waits {counted(bar.wait, 'turn')}" if bar.wait else ""
    return "starts all but empty" if bar.current else f"starts empty{waits}"


def swapped(event: events.Used) -> Narration:
    spare, old = event.supply, event.taken_off
    assert spare.shield
    lines = present(
        *map(gauges.line, event.after.shields),
        f"**Now** {plain(shield_in_brief(spare.shield))}",
        old and old.shield and f"**Spare** {plain(old.name)}: {plain(shield_in_brief(old.shield))}",
    )
    return Narration(f"{name(event.unit)} puts on {plain(spare.name)}, which {how_it_starts(event)}", lines, Tone.GOOD)

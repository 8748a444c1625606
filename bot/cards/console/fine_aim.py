"""The menus and buttons of fine aim, the console's second page: range, location, aiming, and who is in a blast."""

from typing import NamedTuple

from bot.cards.kit.card import MOST_ENTRIES, Button, MenuEntry, button
from bot.cards.kit.text import counted, dotted, figure, upper_first, with_note
from bot.rules.choices.forecast import AimOptions
from bot.rules.console.fine_aim import RINGS, FineAim
from bot.rules.console.picks import MenuName, Picks
from bot.table.console import Stamp


class MenuContents(NamedTuple):
    which: MenuName
    prompt: str
    entries: list[MenuEntry]
    most: int = 1


def _ranges(options: AimOptions, picks: Picks) -> list[MenuEntry]:
    yards = picks.aim.range if picks.aim else None
    chosen = next((band for band in options.bands if yards is not None and yards <= band.edge), None)
    return [
        MenuEntry(
            f"Range up to {figure(band.edge)} yd",
            f"pick:{place}",
            dotted(f"{band.to_hit:+} to hit", band.halves and "half damage"),
            band == chosen,
        )
        for place, band in enumerate(options.bands)
    ]


def _locations(options: AimOptions, picks: Picks) -> list[MenuEntry]:
    called = [
        MenuEntry(upper_first(location), f"pick:{place}", f"{to_hit:+} to hit", location == picks.location)
        for place, (location, to_hit) in enumerate(options.locations.items(), 1)
    ]
    return [MenuEntry("None called", "pick:0", chosen=picks.location is None), *called] if called else []


def _systems(options: AimOptions, picks: Picks) -> list[MenuEntry]:
    named = [
        MenuEntry(system, f"pick:{place}", chosen=system == picks.system)
        for place, system in enumerate(options.systems, 1)
    ]
    return [MenuEntry("The table picks", "pick:0", chosen=picks.system is None), *named] if named else []


def _blast(page: FineAim, picks: Picks) -> list[MenuContents]:
    if not page.bystanders:
        return []
    rings = [
        MenuEntry(f"{counted(ring, 'yard')} from the blast", f"pick:{place}", chosen=ring == picks.ring)
        for place, ring in enumerate(RINGS)
    ]
    placed = {each.unit: each for each in picks.bystanders}
    entries = [MenuEntry("Nobody", "none:0", "Clears this distance")]
    for bystander in page.bystanders:
        unit, facing = bystander.view.ref, bystander.facing
        now = placed.get(unit.id)
        here = now is not None and now.distance == picks.ring and now.facing == facing
        label = with_note(unit.name, facing)
        entries.append(MenuEntry(label, f"pick:{bystander.id}", f"at {figure(now.distance)} yd" if now else None, here))
    return [
        MenuContents("ring", "Distance", rings),
        MenuContents("blast", f"Bystanders at {picks.ring} yd", entries, MOST_ENTRIES),
    ]


def menus(page: FineAim, picks: Picks) -> list[MenuContents]:
    return [
        MenuContents("range", "Range", _ranges(page.options, picks)),
        MenuContents("location", "Location", _locations(page.options, picks)),
        MenuContents("system", "System for the needle", _systems(page.options, picks)),
        *_blast(page, picks),
    ]


def opening_button(options: AimOptions, stamp: Stamp) -> Button:
    label = "Range & blast" if options.explodes else "Range & aim"
    return button("Aim the needle" if options.systems else label, "console-sighting", *stamp, 1)


def buttons(options: AimOptions, picks: Picks, stamp: Stamp) -> list[Button]:
    label = "Do not aim" if picks.aimed else f"Aim (+{options.accuracy})"
    aim = button(label, "console-aimed", *stamp, int(not picks.aimed))
    return [*([aim] if options.accuracy else []), button("Back", "console-sighting", *stamp, 0)]

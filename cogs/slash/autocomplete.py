"""Suggestions for options as they are typed. They show only what the caller may see."""

import re
from collections.abc import Callable, Coroutine, Iterable, Sequence
from typing import Any

from discord.app_commands import Choice

from bot.cards.rulings import explain
from bot.rules.choices.game_choices import game_choices
from bot.rules.choices.thrust import system_names
from bot.rules.effect_text import EXAMPLES, read_effects
from bot.rules.gurps.facings import FACINGS
from bot.rules.gurps.gurps_unit import as_gurps
from bot.rules.gurps.loot import items_of
from bot.rules.gurps.shields.personal import PersonalScreen
from bot.rules.gurps.shields.variants import VARIANTS
from bot.rules.map.courses import simplest_courses
from bot.rules.map.typed_orders import write_order
from bot.rules.map.zones import Zone, seen_zones
from bot.rules.moves.games import game_of
from bot.rules.state.encounter import Unit
from bot.rules.thrust.arcs import ARCS
from bot.rules.thrust.ship import Ship, as_ship
from bot.rules.thrust.weapons import EVERY_GUN
from bot.rules.values.lists import has_distances, split_at_last_distance, suggest_for_a_list
from bot.rules.values.locations import CALLS
from bot.rules.values.names import folded, suggest
from bot.rules.values.refusal import Refusal
from bot.rules.values.status import READY_MADE, RULED
from bot.table import Seat, scenes
from bot.table.attacks import targets_of
from bot.table.movement import units_to_plot
from bot.table.roster import Roster
from cogs.runtime.bot import Interaction
from cogs.runtime.request import Request

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Filled = dict[str, Any]  # the command's other options, as typed so far

_TRAITS = ("adaptive", "amp 25", "nova 4d burn ex")


def _choices(names: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=name, value=name) for name in dict.fromkeys(names) if 0 < len(name) <= 100][:25]


def _anywhere(matching: Callable[[str], Iterable[str]]) -> Completer:
    """A completer that needs no fight."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        return _choices(matching(typed[:100]))

    return complete


def _at_the_table(
    names: Callable[[Seat, Filled], Sequence[str]],
    matching: Callable[[str, Sequence[str]], list[str]] = suggest,
    *,
    free_text: bool = False,
) -> Completer:
    """A completer that finds `names` from the caller's seat, and suggests those that match what was typed."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        filled = dict(iter(interaction.namespace))  # without `iter`, dict() would call its `keys`, which is None
        try:
            async with interaction.client.in_flight.suggestions[interaction.user.id]:
                found = await Request(interaction).look(lambda seat: matching(typed[:100], names(seat, filled)))
        except Refusal:
            found = []
        # A phone sends the top suggestion, so text that is more than the start of a name must come first.
        return _choices([typed.strip(), *found] if free_text and (typed[:1].isdigit() or not found) else found)

    return complete


def _known_units(seat: Seat, filled: Filled) -> list[str]:
    return seat.names()


def _own_units(seat: Seat, filled: Filled) -> list[str]:
    return [unit.name for unit in seat.units_run()]


def _facings(seat: Seat, filled: Filled) -> tuple[str, ...]:
    typed = filled.get("target") or filled.get("unit")
    unit = targets_of(seat, typed).listed[0].unit if typed else seat.unit(None)
    shield = as_gurps(unit).shield
    # Whether a screen is adjustable is as secret as the unit's other figures.
    if isinstance(shield, PersonalScreen) and shield.is_adjustable and seat.projection().sight(unit) == "open":
        return (*FACINGS[2], "even") if "to" in filled else FACINGS[2]
    return shield.facing_names if len(shield.facing_names) > 1 else ()


def _acting_unit(seat: Seat, filled: Filled) -> Unit:
    """The first unit that the command names as acting, if the caller may act with it."""
    unit = seat.units(filled.get("by") or filled.get("unit"))[0]
    seat.audience.must_run(unit)
    return unit


def _tactics(seat: Seat, filled: Filled) -> list[str]:
    seen = seat.projection(private=False)
    units = [unit.name for unit in seen.known_units()]
    places = [zone.name for zone in seen.known_zones() if zone.at]
    marks = (("attack", units), ("guard", units), ("go to", [*places, *units]))
    with_a_mark = (f"{kind} {name}" for kind, names in marks for name in names)
    return ["fight", "nearest", "hold", "flee", "fight, flee below 30%", *with_a_mark]


def _starting_with(typed: str, names: Sequence[str]) -> list[str]:
    return [name for name in names if folded(name).startswith(folded(typed))]


def _weapons(seat: Seat, filled: Filled) -> list[str]:
    return [weapon.name for weapon in _acting_unit(seat, filled).weapons]


def _arsenal(seat: Seat, filled: Filled) -> list[str]:
    unit = _acting_unit(seat, filled).in_action
    return [weapon.name for weapon in game_choices(unit).arsenal(unit)]


def _systems(seat: Seat, filled: Filled) -> Sequence[str]:
    unit = targets_of(seat, filled["target"]).listed[0].unit if filled.get("target") else _acting_unit(seat, filled)
    ship = as_ship(unit)
    return system_names(ship if seat.projection().sight(ship) == "open" else None)


def _saved_damages(unit: Unit) -> list[str]:
    """The unit's saved weapons, as suggestions for `damage`. One named for a gun is suggested by its whole salvo."""
    return [weapon.damage if game_of(unit).is_notation(weapon.name) else weapon.name for weapon in unit.weapons]


def _damages(seat: Seat, filled: Filled) -> list[str]:
    try:
        saved = _saved_damages(_acting_unit(seat, filled)) if "name" not in filled else []
    except Refusal:
        saved = []
    aimed_at = filled.get("target") or filled.get("unit")
    is_at_a_ship = aimed_at and isinstance(targets_of(seat, aimed_at).listed[0].unit, Ship)
    return [*saved, *map(str, EVERY_GUN)] if is_at_a_ship else saved


def _supplies(seat: Seat, filled: Filled) -> list[str]:
    return [supply.name for supply in as_gurps(_acting_unit(seat, filled)).supplies if supply.left]


def _givers(seat: Seat, filled: Filled) -> list[str]:
    fallen = (unit for unit in seat.projection().known_units() if unit.has_fallen)
    return [unit.name for unit in (*seat.own_units(), *fallen, *seat.units_run())]


def _items(seat: Seat, filled: Filled) -> list[str]:
    return list(items_of(as_gurps(seat.unit_with_figures(filled.get("unit")))))


def _layers(seat: Seat, filled: Filled) -> list[str]:
    """List a unit's layers. Their names are no secret, since a masked unit's bars go by them too."""
    return [bar.name for bar in seat.units(filled.get("target") or filled.get("unit"))[0].condition().layers]


def _conditions(seat: Seat, filled: Filled) -> list[str]:
    try:
        its_own = [tag.name for tag in _acting_unit(seat, filled).status.conditions]
    except Refusal:
        its_own = []
    return its_own if filled.get("remove") else [*RULED, *READY_MADE, *its_own]


def _plotting_unit(seat: Seat, filled: Filled) -> Unit:
    unit = units_to_plot(seat, filled.get("unit"))[0]
    seat.audience.must_run(unit)
    return unit


def _marks(seat: Seat, unit: Unit) -> list[str]:
    """The names of the other units on the map, enemies first."""
    others = (each for each in seat.projection().known_units() if each.position and each.id != unit.id)
    return [each.name for each in sorted(others, key=unit.is_allied_with) if not each.destroyed]


def _orders(seat: Seat, filled: Filled) -> list[str]:
    """The orders that the unit could be given, simplest first."""
    unit = _plotting_unit(seat, filled)
    to_marks = [f"to {mark}" for mark in (*_marks(seat, unit), *(zone.name for zone in _landmarks(seat)))]
    if not (unit.drive and unit.position):
        return ["hold", *to_marks]
    return [*(write_order(course) for course in simplest_courses(unit.position, unit.drive)), *to_marks]


def _landmarks(seat: Seat) -> list[Zone]:
    return [zone for zone in seen_zones(seat.projection().known_zones()) if zone.at]


def _destinations(seat: Seat, filled: Filled) -> list[str]:
    """List what /move could take. Until it is known which unit moves, any on the map may be a destination."""
    try:
        units = _marks(seat, _acting_unit(seat, filled))
    except Refusal:
        units = [unit.name for unit in seat.projection().known_units() if unit.position]
    marks = [*units, *(zone.name for zone in _landmarks(seat))]
    walls = (zone.name for zone in _landmarks(seat) if zone.effects.blocks_fire)
    return [*marks, *(f"behind {wall}" for wall in walls), *(f"away from {mark}" for mark in marks)]


def _launches(seat: Seat, filled: Filled) -> list[str]:
    unit = _plotting_unit(seat, filled)
    launchers = game_of(unit).launchers
    return [f"{gun} at {mark}" for mark in _marks(seat, unit) for gun in (launchers.ready(unit) if launchers else ())]


def _typed_first(typed: str, names: Sequence[str]) -> list[str]:
    """Match with the typed text first. A phone sends the top suggestion, and `P1` must not become `P1+1`."""
    return [typed.strip(), *(name for name in names if folded(typed) in folded(name))]


def _with_distances(typed: str, names: Sequence[str]) -> list[str]:
    """Match a list of targets. One that ends in a distance is suggested as it is, as a phone sends the top one."""
    settled, last = split_at_last_distance(typed)
    if not has_distances(typed, names):
        return suggest_for_a_list(typed, names)
    if not (last or settled.endswith(",")):
        return [typed.strip()]
    return [f"{settled} {name}" for name in suggest(last, names) if f"{name}@" not in settled]


def _effects(typed: str) -> list[str]:
    """Suggest the list as it is typed if that can be read, since a phone sends the top one, and then ways to end it."""
    *earlier, last = re.split(r"\s*,\s*", typed)
    endings = [", ".join([*earlier, effect]) for effect in suggest(last, EXAMPLES)]
    try:
        read_effects(typed)
    except Refusal:
        return endings or [typed.strip()]
    return [typed.strip(), *endings]


def _variants(typed: str) -> list[str]:
    *earlier, last = re.split(r"\s*,\s*", typed)
    endings = [", ".join([*earlier, each]) for each in suggest(last, (*VARIANTS, *_TRAITS)) if each not in earlier]
    return [typed.strip(), *endings] if any(map(str.isdecimal, last)) else endings  # a phone sends the top one


known_units = _at_the_table(_known_units)
own_units = _at_the_table(_own_units)
lists_of_own_units = _at_the_table(_own_units, suggest_for_a_list)
targets = _at_the_table(_known_units, _with_distances)
supplies = _at_the_table(_supplies)
givers = _at_the_table(_givers)
items = _at_the_table(_items)
conditions = _at_the_table(_conditions, free_text=True)
facings = _at_the_table(_facings)
weapons = _at_the_table(_weapons)
lists_of_systems = _at_the_table(_systems, suggest_for_a_list, free_text=True)
orders = _at_the_table(_orders, _typed_first, free_text=True)
destinations = _at_the_table(_destinations, free_text=True)
zones = _at_the_table(lambda seat, filled: [zone.name for zone in seat.projection().known_zones()], _typed_first)
launches = _at_the_table(_launches, _typed_first, free_text=True)
scene_titles = _at_the_table(lambda seat, filled: list(scenes.by_name(seat)))
saved_units = _at_the_table(lambda seat, filled: [view.ref.name for view in Roster(seat).views()])

BY_OPTION: dict[str, Completer] = {
    "target": known_units,
    "unit": own_units,
    "units": lists_of_own_units,
    "by": own_units,
    "facing": facings,
    "layer": _at_the_table(_layers, free_text=True),
    "weapon": _at_the_table(_arsenal),
    "arc": _anywhere(lambda typed: suggest(typed, ARCS)),
    "system": _at_the_table(_systems),
    "location": _anywhere(lambda typed: suggest(typed, CALLS)),
    "damage": _at_the_table(_damages, free_text=True),
    "variants": _anywhere(_variants),
    "effect": _anywhere(_effects),
    "tactic": _at_the_table(_tactics, _starting_with, free_text=True),
    "topic": _anywhere(explain.matching),
}

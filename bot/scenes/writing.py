"""This module writes a unit as a stat block. Reading that block gives the same unit again."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from bot.rules.base_unit import Weapon
from bot.rules.effect_text import effects_in_a_name
from bot.rules.gurps.gurps_unit import GurpsUnit, Supply
from bot.rules.gurps.shields import AnyShield, in_place_of, new_shield
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.shields.shield_text import write_layer, write_shield
from bot.rules.gurps.weakness import write_weakness
from bot.rules.map.geometry import Position
from bot.rules.state.encounter import Unit
from bot.rules.thrust.ship import Ship, ShipEdit
from bot.rules.thrust.system_text import write_systems
from bot.rules.values.effects import NO_EFFECTS
from bot.rules.values.fields import Option
from bot.rules.values.names import number_of, without_number
from bot.rules.values.refusal import Refusal
from bot.rules.values.status import READY_MADE
from bot.rules.values.tactic import Tactic
from bot.scenes import keys
from bot.scenes.armor import write_dr
from bot.scenes.attacks import as_an_attack, read_attack
from bot.scenes.blocks import blocks_of, is_a_scene
from bot.scenes.figures import Notes, is_a_number, written, written_point
from bot.scenes.keys import FIGURES, UNIT_LABELS, WEAPON_LABELS, quoted
from bot.scenes.units import Newcomers, mustered
from bot.scenes.wrapping import lines_of

_PLAIN_WORDS = re.compile(r"[^\W_]+(?:[ '’-][^\W_]+)*")
_PLAIN_WEAPON = re.compile(r"[^\W\d_][\w ,.'’-]*(?:\([\w +-]+\))?")
_ON_THE_SECOND_LINE = ("side", "visibility", "seats", "auto_roll")  # with its place on the map
# Each figure of a ship that damage lowers, and the figure that it equals when the ship is whole.
_WHEN_WHOLE = {"current_hull": "hull", "current_armor": "armor", "working": "generators"}
_FIRST_OF_THE_FIGURES = ("hp", "ht", "speed", "move", "dodge", "parry", "block", "armor")


def unit_figures(unit: Unit) -> dict[str, Any]:
    """What the unit is built to, as the fields of a `UnitEdit`."""
    fields = (field for field in keys.UNIT if field in type(unit).model_fields and field not in {"armor", "current_hp"})
    return {field: getattr(unit, field) for field in fields}


def ship_figures(ship: Ship) -> dict[str, Any]:
    """What the ship is built to, as the fields of a `ShipEdit`."""
    fields = (field for field in keys.SHIP if field in Ship.model_fields and field not in _WHEN_WHOLE)
    as_built = {"systems": tuple(system.as_new() for system in ship.systems), "parties": ship.full_parties}
    return {field: getattr(ship, field) for field in fields} | as_built


def differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return {field: value for field, value in new.items() if value != old.get(field)}


def shield_changes(old: AnyShield, new: AnyShield) -> ShieldEdit:
    """The figures that make the one shield into the other. A shield of another kind is built from its DR."""
    wanted = new.figures()
    if old.kind != new.kind:
        dr = ShieldEdit(dr=wanted.get("dr"))
        return shield_changes(in_place_of(old, new.kind, dr), new).but(dr=dr.dr)
    changes: dict[str, Any] = {}
    for _ in range(2):  # one figure can change another, as overflow does the delay
        so_far = old.edited(ShieldEdit(**changes), None).figures()
        changes |= {field: 0 if value is None else value for field, value in differing(so_far, wanted).items()}
    return ShieldEdit(**changes)


def entry(option: Option, field: str, value: object, *, with_a_colon: bool = True) -> str:
    label = UNIT_LABELS.get(field) or option.name.replace("-", " ").capitalize().replace("Auto roll", "Auto-roll")
    if not with_a_colon and is_a_number(option):
        return f"{label} {written(value)}"
    text = f"{label}: {written(value)}"
    is_free_text = field in {"name", "side", "title", "model"}
    if is_free_text and not (_PLAIN_WORDS.fullmatch(str(value)) and len(FIGURES.entries(text)) == 1):
        return f"{label}: {quoted(str(value))}"
    return text


def _entries(options: Mapping[str, Option], values: Mapping[str, object]) -> list[str]:
    return [entry(options[field], field, value) for field, value in values.items()]


def place_entries(position: Position | None) -> list[str]:
    if position is None:
        return []
    motion = differing(dict(Position(at=position.at)), {"heading": position.heading, "velocity": position.velocity})
    return [f"At: {written_point(position.at)}", *_entries(keys.PLACE, motion)]


def write_unit(unit: Unit, copies: int = 1, *, with_its_wear: bool = True) -> str:
    """Write the unit's stat block. Unless `with_its_wear` is set, its damage and conditions are left out."""
    is_a_ship = isinstance(unit, Ship)
    blank = Ship(name=unit.name, hull=1) if isinstance(unit, Ship) else GurpsUnit(name=unit.name, shield=unit.shield)
    figures = differing(unit_figures(blank), unit_figures(unit))
    standing = {field: figures.pop(field) for field in _ON_THE_SECOND_LINE if field in figures}
    tactic = figures.pop("tactic", None)
    attacks = [_attack_line(weapon, is_a_ship=is_a_ship) for weapon in unit.weapons]
    conditions = _condition_lines(unit) if with_its_wear else ()
    if isinstance(unit, Ship):
        lines = [*_ship_lines(unit, figures, with_its_wear), *attacks, *conditions]
    else:
        lines = [*_gurps_lines(unit, figures, with_its_wear), *attacks, *map(_supply_line, unit.supplies), *conditions]
    below_the_name = list(filter(None, [_second_line(standing, unit.position), *lines, _tactic_line(tactic)]))
    return "\n".join([_first_line(unit.name, copies), *(below_the_name or ["Shield: none"])])


def _tactic_line(tactic: Tactic | None) -> str:
    if not tactic:
        return ""
    return f"Tactic: {tactic if _PLAIN_WORDS.fullmatch(tactic.mark or tactic.kind) else quoted(str(tactic))}"


def _first_line(name: str, copies: int) -> str:
    plain = f"{name} x{copies}" if copies > 1 else name
    if _reads_as_a_name(plain, name, copies):
        return plain
    return f"Name: {quoted(name)}" + (f"; Count: {copies}" if copies > 1 else "")


def _reads_as_a_name(line: str, name: str, copies: int) -> bool:
    """Whether the line would be read as this name and count, both at the top of a text and below another block."""
    with suppress(Refusal):
        block = blocks_of(f"Other\nHT 1\n\n{line}\nHP 1", Notes())[-1]
        as_read = (block.of, block.line, block.name, block.count or 1, len(block.entries))
        return as_read == ("unit", 4, name, copies, 1) and not is_a_scene(line)
    return False


def _second_line(standing: Mapping[str, object], position: Position | None) -> str:
    entries = ["Seat: open" if text == "Seats: 1" else text for text in _entries(keys.UNIT, standing)]
    after_its_side = int("side" in standing)
    entries[after_its_side:after_its_side] = place_entries(position)
    return "; ".join(entries)


def _gurps_lines(unit: GurpsUnit, figures: dict[str, Any], with_its_wear: bool) -> list[str]:
    traits, weakness = figures.pop("traits", None), figures.pop("weakness", None)
    if with_its_wear and unit.hp and unit.current_hp != unit.hp:
        figures["current_hp"] = unit.current_hp
    texts = {field: entry(keys.UNIT[field], field, value, with_a_colon=False) for field, value in figures.items()}
    if unit.armor or unit.armor.flexible or unit.armor.locations:
        texts["armor"] = f"DR {write_dr(unit.armor)}"
    in_order = [texts.pop(field) for field in _FIRST_OF_THE_FIGURES if field in texts] + list(texts.values())
    return [
        "; ".join(in_order),
        _shield_line(unit.shield, with_its_wear),
        *(f"Layer: {write_layer(layer, with_its_wear=with_its_wear)}" for layer in unit.layers),
        f"Body weakness: {write_weakness(weakness)}" if weakness else "",
        f"Traits: {traits}" if traits else "",
    ]


def _shield_line(shield: AnyShield, with_its_wear: bool) -> str:
    if "dr" not in shield.editable:
        return ""
    edit = shield_changes(new_shield("unshielded", ShieldEdit()), shield)
    entries = [f"Shield: {shield.kind} {edit.dr}", *_entries(keys.SHIELD, edit.but(dr=None).given())]
    worn = [gauge for gauge in shield.gauges() if gauge.current != gauge.normal and with_its_wear]
    points = {gauge.name: gauge.normal - gauge.current if gauge.in_levels else gauge.current for gauge in worn}
    is_split = "facings" in shield.editable and len(shield.facing_names) > 1
    if points:
        entries.append(
            "Points: " + ", ".join(f"{name} {left}" if is_split else str(left) for name, left in points.items())
        )
    return "; ".join(entries)


def _attack_line(weapon: Weapon, *, is_a_ship: bool) -> str:
    """The weapon's line, in the plainest form that reads back as the same weapon."""
    skill = "" if weapon.skill is None else f" ({weapon.skill})"
    figures = "".join(
        f", {_figure_of(weapon, field)}"
        for field in keys.WEAPON
        if field not in {"name", "damage", "skill"} and getattr(weapon, field) != Weapon.model_fields[field].default
    )
    declared = f"Weapon: {quoted(weapon.name)}{skill}"
    heads = [f"{weapon.name}{skill}", declared] if _PLAIN_WEAPON.fullmatch(weapon.name) else [declared]
    plainer = (f"{head}: {weapon.damage}{figures}" for head in heads)
    surest = f"{declared}: {quoted(weapon.damage)}{figures}"
    return next((line for line in plainer if _weapons_in(line, is_a_ship=is_a_ship) == [weapon]), surest)


def _figure_of(weapon: Weapon, field: str) -> str:
    if field == "reach" and weapon.reach:
        return f"Reach {weapon.reach}" if weapon.is_melee else f"Range {str(weapon.reach).removeprefix('max ')}"
    return f"{WEAPON_LABELS.get(field, keys.WEAPON[field].name.capitalize())} {written(getattr(weapon, field))}"


def _weapons_in(text: str, *, is_a_ship: bool) -> list[Weapon]:
    """Read a weapon's line back as if it stood below another weapon's. It gives none if the two would be joined."""
    _, *lines = lines_of(f"A gun with a name that fills its line (1): 1d\n{text}")
    attack = as_an_attack(text) if [(line.kind, line.text) for line in lines] == [("attack", text)] else None
    with suppress(Refusal):
        return read_attack(attack, Notes(), is_a_ship=is_a_ship) if attack and not attack.is_only_dice else []
    return []


def _item_name(name: str, options: Mapping[str, Option]) -> str:
    is_plain = all(word.isalpha() and word not in {*options, "and", "each"} for word in re.split("[ -]", name.lower()))
    return name if is_plain else quoted(name)


def _supply_line(supply: Supply) -> str:
    name = _item_name(supply.name, keys.SUPPLY)
    effects = {field: getattr(supply, field) for field in keys.SUPPLY if field not in {"name", "count"}}
    figures = "".join(f", {keys.SUPPLY[field].name} {value}" for field, value in effects.items() if value)
    layer = f", layer: {_item_name(supply.layer, keys.SUPPLY)}" if supply.layer else ""
    shield = f", shield: {write_shield(supply.shield)}" if supply.shield else ""
    return f"Supply: {name} x{supply.count}{figures}{layer}{shield}"


def _condition_lines(unit: Unit) -> Iterator[str]:
    for tag in unit.status.as_shown().conditions:
        by_its_name = effects_in_a_name(tag.name)[1]
        needs_its_effects = by_its_name or tag.effects != READY_MADE.get(tag.name, NO_EFFECTS)
        rounds = f", rounds {tag.ticks}" if tag.ticks else ""
        effects = f", effect: {tag.effects}" if needs_its_effects else ""
        yield f"Condition: {_item_name(tag.name, keys.CONDITION)}{rounds}{effects}"


def _ship_lines(ship: Ship, figures: Mapping[str, Any], with_its_wear: bool) -> list[str]:
    if ship.sortie:
        fitting = [f"Fighters: {ship.hull}"]
    else:
        built = ship_figures(ship)
        usual = ship_figures(Ship(name=ship.name, hull=1).edited(ShipEdit(generators=ship.generators)))
        given = differing(usual | {"hull": None, "generators": 0}, built)
        fitting = _entries(keys.SHIP, {field: value for field, value in given.items() if field != "systems"})
    wear = differing(
        {field: getattr(ship, whole) for field, whole in _WHEN_WHOLE.items()},
        {field: getattr(ship, field) for field in _WHEN_WHOLE},
    )
    lines = ["; ".join([*fitting, *_entries(keys.UNIT, figures), *_entries(keys.SHIP, wear if with_its_wear else {})])]
    lost = list(_lost_systems(ship)) if with_its_wear else []
    return [
        *lines,
        f"Systems: {write_systems(ship.systems)}" if ship.systems else "",
        f"Lost: {', '.join(lost)}" if lost else "",
    ]


def _lost_systems(ship: Ship) -> Iterator[str]:
    for system in ship.systems:
        has_a_namesake = any(other.name == system.name and other.arcs for other in ship.systems)
        named = f"{system.name} {system.arcs or ('all' if has_a_namesake else '')}".strip()
        yield from [f"{named} beyond repair"] if system.wrecked else [named] * system.failures


def write_units(units: Sequence[Unit]) -> list[str]:
    """A block for each unit, except that those which a count would bring share one."""
    blocks = []
    while units:
        copies = _alike_at_the_front(units)
        first = units[0].but(name=without_number(units[0].name)) if copies > 1 else units[0]
        blocks.append(write_unit(first, copies))
        units = units[copies:]
    return blocks


def _alike_at_the_front(units: Sequence[Unit]) -> int:
    """How many of the first units are those that one block with a count would bring."""
    first = units[0]
    if number_of(first.name) != 1:
        return 1
    line = mustered([Newcomers(first.but(name=without_number(first.name)), len(units))])
    for place, (unit, counted) in enumerate(zip(units, line, strict=True)):
        if write_unit(unit) != write_unit(counted.unit):
            return max(1, place)
    return len(units)

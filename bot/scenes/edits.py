"""This module turns a unit's edited stat block into actions, which change only the figures that differ."""

from collections.abc import Iterator
from typing import Any

from bot.rules import actions
from bot.rules.gurps.armor import Armor
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.shields.shield_text import as_typed
from bot.rules.map.geometry import Point
from bot.rules.state.encounter import Unit
from bot.rules.thrust.ship import Ship, ShipEdit
from bot.rules.values.model import rescaled
from bot.rules.values.names import read_name
from bot.rules.values.refusal import Refusal
from bot.scenes import keys
from bot.scenes.block_figures import Figures
from bot.scenes.blocks import blocks_of
from bot.scenes.figures import Notes
from bot.scenes.footwork import must_be_scores
from bot.scenes.keys import Entry, on_line
from bot.scenes.shields import with_its_shield_spelt_out
from bot.scenes.statements import UNIT_ID, Statement, is_wear
from bot.scenes.units import blank_like, name_of, played_on, statements_of
from bot.scenes.writing import differing, shield_changes, ship_figures, unit_figures


def edits_to(unit: Unit, text: str, notes: Notes) -> list[actions.Part]:
    """The actions that give the unit the figures of this block. Its damage changes only where the block gives some."""
    blocks = blocks_of(text, notes)
    if len(blocks) != 1 or blocks[0].of != "unit" or (blocks[0].count or 1) != 1:
        raise Refusal("one_block_only", unit=unit.name)
    (block,) = blocks
    figures = Figures(with_its_shield_spelt_out(block), notes)
    for entry in figures.take("count", "from", "owner", "arrives"):
        with on_line(entry.line, entry):
            raise Refusal("key_of_another_block", key=entry.label, what="a unit that is already in the fight")
    with on_line(block.line, block.name):
        blank = blank_like(unit, read_name(name_of(figures)), figures)
    must_be_scores(figures)
    said = statements_of(figures, blank)
    wanted = played_on(blank, (statement for statement in said if not is_wear(statement)))
    whole_block = [Entry(None, "", block.name or "", line=block.line)]
    changes = [Statement(action, whole_block) for action in _differences(unit, wanted)]
    parts, so_far = [], unit
    for statement in (*changes, *filter(is_wear, said)):
        before, so_far = so_far, played_on(so_far, [statement])
        if so_far != before:
            parts.append(statement.action.but(unit=unit.id))
    return parts


def _differences(old: Unit, new: Unit) -> Iterator[actions.Part]:
    changes = {
        field: _as_an_edit(field, value) for field, value in differing(unit_figures(old), unit_figures(new)).items()
    }
    if isinstance(old, GurpsUnit) and isinstance(new, GurpsUnit):
        yield from _of_a_gurps_unit(old, new, changes)
    elif isinstance(old, Ship) and isinstance(new, Ship):
        yield from _of_a_ship(old, new, changes)
    if _place_of(old) != _place_of(new):
        at, heading, velocity = _place_of(new)
        yield actions.Place(unit=UNIT_ID, at=at, heading=heading, velocity=velocity)


def _place_of(unit: Unit) -> tuple[Point | None, int | None, int | None]:
    position = unit.position
    return (position.at, position.heading, position.velocity) if position else (None, None, None)


def _as_an_edit(field: str, value: Any) -> Any:
    """The value that an edit gives for a figure. A figure that has gone is cleared."""
    option = keys.UNIT[field]
    if value is not None:
        return value
    if not option.clears:
        raise Refusal("cannot_be_cleared", key=option.name.capitalize())
    return option.read("0")


def _of_a_gurps_unit(old: GurpsUnit, new: GurpsUnit, changes: dict[str, Any]) -> Iterator[actions.Part]:
    if old.armor != new.armor:
        changes = changes | {"armor": new.armor}
    if changes:
        yield actions.EditUnit(unit=UNIT_ID, edit=actions.UnitEdit(**changes))
    yield from _armor_taken_off(old.armor, new.armor)
    kind = None if old.shield.kind == new.shield.kind else new.shield.kind
    edit = shield_changes(old.shield, new.shield)
    if kind or edit.given():
        yield actions.EditShield(unit=UNIT_ID, edit=edit, kind=kind)
    if (layers := tuple(map(as_typed, new.layers))) != tuple(map(as_typed, old.layers)):
        yield actions.EditShield(unit=UNIT_ID, edit=ShieldEdit(), layers=layers)
    as_full = tuple(supply.but(left=supply.count) for supply in old.supplies)
    had = {"weapons": old.weapons, "supplies": as_full}
    if gear := differing(had, {"weapons": new.weapons, "supplies": new.supplies}):
        yield actions.Equip(unit=UNIT_ID, **gear)


def _armor_taken_off(old: Armor, new: Armor) -> Iterator[actions.Part]:
    if gone := [location for location in old.locations if location not in new.locations]:
        yield actions.EditUnit(unit=UNIT_ID, edit=actions.UnitEdit(armor="torso", location=", ".join(gone)))


def _of_a_ship(old: Ship, new: Ship, changes: dict[str, Any]) -> Iterator[actions.Part]:
    if fitting := differing(ship_figures(old), ship_figures(new)):
        if "armor" in fitting and old.current_armor != old.armor:
            fitting["current_armor"] = _as_worn_as(old, new.armor)
        yield actions.EditShip(unit=UNIT_ID, edit=ShipEdit(**fitting))
    if changes:
        yield actions.EditUnit(unit=UNIT_ID, edit=actions.UnitEdit(**changes))
    if old.weapons != new.weapons:
        yield actions.Equip(unit=UNIT_ID, weapons=new.weapons)


def _as_worn_as(ship: Ship, layers: tuple[int, ...]) -> tuple[int, ...]:
    """The boxes left in new layers of armor. Each has lost the same share as the layer that it replaces."""
    replacing = tuple(map(rescaled, ship.current_armor, ship.armor, layers))
    return replacing + layers[len(replacing) :]

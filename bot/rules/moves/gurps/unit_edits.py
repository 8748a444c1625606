"""Editing a GURPS unit, its shield and its weapons."""

from bot.rules import actions
from bot.rules.base_unit import Weapon
from bot.rules.gurps.armor import Armor
from bot.rules.gurps.gurps_unit import GurpsUnit, as_gurps
from bot.rules.gurps.late_answers import after_an_edit, check_waiting_attacks
from bot.rules.gurps.shields import KINDS, AnyShield, in_place_of
from bot.rules.gurps.shields.layers import layers_from
from bot.rules.gurps.shields.powered import PoweredScreen
from bot.rules.gurps.shields.shield_text import as_typed
from bot.rules.moves.damage_text import damage_for
from bot.rules.moves.draft import Draft
from bot.rules.moves.gurps.gear import takes_its_shield_off
from bot.rules.values import limits
from bot.rules.values.locations import Called, read_locations
from bot.rules.values.model import rescaled
from bot.rules.values.names import read_name
from bot.rules.values.refusal import Refusal, refuse_options
from bot.rules.values.status import Status


def edited(unit: GurpsUnit, edit: actions.UnitEdit) -> GurpsUnit:
    changes = edit.changes() | {"armor": _armor(unit.armor, edit)}
    changes.pop("location", None)
    changed = unit.but(**changes)
    status = unit.status.with_bonuses(changed.traits.bonuses)
    changed = changed.but(current_hp=_current_hp(unit, changed.hp, edit.current_hp), status=status)
    if changed.destroyed or (unit.ht and not changed.ht):
        changed = changed.but(status=Status(conditions=() if changed.destroyed else unit.status.conditions))
    return after_an_edit(unit, changed)


def _armor(worn: Armor, edit: actions.UnitEdit) -> Armor:
    """The armor after the edit, which may be for several locations. Others that have armor of their own keep it."""
    for location in [None] if edit.location is None else read_locations(edit.location):
        worn = _armor_at(worn, location, edit.armor)
    return worn


def _armor_at(worn: Armor, location: Called | None, new: Armor | str | None) -> Armor:
    if location == "random" or (location and new is None):
        raise Refusal("armor_for_a_location")
    if isinstance(new, str):
        if location is None:
            raise Refusal("armor_for_a_location")
        return worn.with_location(location, None)
    if new is None:
        return worn
    if location is None or location == "torso":
        kept = worn.with_location("central", None) if new.has_sections else worn
        return new.but(locations=kept.locations | new.locations)
    if new.locations:
        refuse_options("three figures are for all three sections of a hull", location=location)
    return worn.with_location(location, new.torso)


def _current_hp(unit: GurpsUnit, hp: int | None, wanted: int | None) -> int:
    if hp is None:
        refuse_options("the unit has no HP; give hp too", current_hp=wanted)
        return 0
    if wanted is None:
        return rescaled(unit.current_hp, unit.hp, hp) if unit.hp else hp
    if wanted > hp:
        raise Refusal("too_high", option="current-hp", most=hp)
    return wanted


def edit_shield(draft: Draft, action: actions.EditShield) -> None:
    unit = as_gurps(draft.unit(action.unit))
    given = [*["kind"] * bool(action.kind), *action.edit.given(), *["layers"] * (action.layers is not None)]
    layers = unit.layers if action.layers is None else layers_from(action.layers, unit.layers)
    draft.edit(after_an_edit(unit, unit.but(shield=_edited_shield(unit.shield, action), layers=layers)), given)


def _edited_shield(shield: AnyShield, action: actions.EditShield) -> AnyShield:
    kind = action.kind or shield.kind
    foreign = {name: value for name, value in action.edit.given().items() if name not in KINDS[kind].editable}
    refuse_options(f"this unit's shield kind is {kind}", **foreign)
    if action.edit.points is None:
        refuse_options("it says where points go; give points too", facing=action.facing)
    if kind != shield.kind:
        shield = in_place_of(shield, kind, action.edit.but(points=None))
    return shield.edited(action.edit, action.facing)


def needs_a_gm(unit: GurpsUnit, action: actions.UnitAction) -> str | None:
    """What in the action needs a GM, if anything. A repair does, even when it is made by an edit."""
    if isinstance(action, actions.EditShield) and unit.incoming:
        return "edit a shield while an attack on it waits"
    if isinstance(action, actions.SetOffNova):
        return "say who is near a nova"
    if _burned_out(unit.shield) and takes_its_shield_off(unit, action):
        return "take off a screen that has a burned-out facing, since a spare is as good as new"
    repairs = isinstance(action, actions.Repair)
    if isinstance(action, actions.EditShield):
        repairs = _burned_out(_edited_shield(unit.shield, action)) < _burned_out(unit.shield)
    return "repair a burned-out facing" if repairs else None


def _burned_out(shield: AnyShield) -> int:
    return len(shield.burned_out) if isinstance(shield, PoweredScreen) else 0


def checked_weapon(weapon: Weapon) -> Weapon:
    damage = damage_for(weapon.damage)
    limits.HITS.check(weapon.shots)
    return weapon.but(damage=str(damage))


def check_limits(unit: GurpsUnit) -> None:
    """Check a unit that comes from a file."""
    limits.SUPPLIES.check(len(unit.supplies))
    for supply in unit.supplies:
        read_name(supply.name)
    layers_from(list(map(as_typed, unit.layers)))  # to refuse any that could not have been typed
    for name in filter(None, [unit.shield.model, *(supply.layer for supply in unit.supplies)]):
        read_name(name)
    novas = (*unit.novas_due, *unit.novas_waiting, *(unit.as_attacked.novas_due if unit.as_attacked else ()))
    limits.HITS.check(len(novas))
    check_waiting_attacks(unit)

"""Editing a GURPS unit, its shield and its weapons."""

from bot.rules import actions, limits
from bot.rules.damage_text import damage_for
from bot.rules.encounter.draft import Draft
from bot.rules.gurps.shields import AnyShield
from bot.rules.gurps.shields.powered import PoweredScreen
from bot.rules.gurps.unit import GurpsUnit, as_gurps
from bot.rules.gurps.waiting import after_an_edit
from bot.rules.identity import Weapon
from bot.rules.model import rescaled
from bot.rules.refusal import Refusal, refuse_options


def edited(unit: GurpsUnit, edit: actions.UnitEdit) -> GurpsUnit:
    changed = unit.but(**edit.changes())
    return after_an_edit(unit, changed.but(current_hp=_current_hp(unit, changed.hp, edit.current_hp)))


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
    draft.edit(after_an_edit(unit, unit.but(shield=_edited_shield(unit.shield, action))), action.edit)


def _edited_shield(shield: AnyShield, action: actions.EditShield) -> AnyShield:
    foreign = {name: value for name, value in action.edit.given().items() if name not in shield.editable}
    refuse_options(f"this unit's shield kind is {shield.kind}", **foreign)
    if action.edit.points is None:
        refuse_options("it says where points go; give points too", facing=action.facing)
    return shield.edited(action.edit, action.facing)


def needs_a_gm(unit: GurpsUnit, action: actions.UnitAction) -> str | None:
    """Repair is the GM's call, whether it is asked for or done by an edit."""
    if isinstance(action, actions.EditShield) and unit.incoming:
        return "edit a shield while an attack on it waits"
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

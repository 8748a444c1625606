"""Adding, editing, arming and removing units."""

from bot.rules import actions, events, limits
from bot.rules.encounter.draft import Draft, refuse_options
from bot.rules.encounter.moves.combat import damage_for, salvo_for
from bot.rules.encounter.moves.lifecycle import house_rules, join, open_encounter
from bot.rules.encounter.state import Unit
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.model import Frozen, rescaled
from bot.rules.parsing import find, folded, unused
from bot.rules.refusal import Refusal
from bot.rules.thrust.salvo import write_salvo
from bot.rules.thrust.ship import Ship


def add(draft: Draft, action: actions.Add) -> None:
    if not draft.header.live:
        open_encounter(draft, house_rules(draft.header), by_adding=True)
    limits.UNITS.check(len(draft.units) + len(action.units))
    for unit in action.units:
        _claim_name(draft, unit.name)
        join(draft, [unit])


def _claim_name(draft: Draft, name: str, for_id: int | None = None) -> None:
    """An unseen unit gives up its name, because a refusal would show that it is there."""
    for holder in draft.units.values():
        if holder.id != for_id and folded(holder.name) == folded(name):
            if holder.visibility != "unseen":
                raise Refusal("name_taken", name=holder.name)
            taken = [unit.name for unit in draft.units.values()]
            draft.change(holder.but(name=unused(holder.name, taken)), events.Edited, options=("name",))
            return


def remove(draft: Draft, action: actions.Remove) -> None:
    draft.change(draft.unit(action.unit), events.Left)
    del draft.units[action.unit]


def _edited(draft: Draft, unit: Unit, edit: Frozen) -> None:
    options = tuple(name.replace("_", "-") for name in edit.given())
    if not options:
        raise Refusal("nothing_given")
    draft.must_change(unit, events.Edited, options=options)


def edit_unit(draft: Draft, action: actions.EditUnit) -> None:
    unit, changes = draft.unit(action.unit), action.edit.given()
    if isinstance(unit, Ship):
        foreign = {name: value for name, value in changes.items() if name == "armor" or name not in Ship.model_fields}
        refuse_options("a Full Thrust ship is changed with /edit ship", **foreign)
    for optional in changes.keys() & {"side", "hp", "speed", "dodge", "engineering", "electronics"}:
        changes[optional] = changes[optional] or None
    if "name" in changes:
        _claim_name(draft, changes["name"], unit.id)
    if isinstance(unit, GurpsUnit):
        changes["current_hp"] = _current_hp(unit, changes.get("hp", unit.hp), action.edit.current_hp)
    _edited(draft, unit.but(**changes), action.edit)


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
    unit = draft.gurps_unit(action.unit)
    shield = unit.shield
    foreign = {name: value for name, value in action.edit.given().items() if name not in shield.editable}
    refuse_options(f"this unit's shield kind is {shield.kind}", **foreign)
    if action.edit.points is None:
        refuse_options("it says where points go; give points too", facing=action.facing)
    _edited(draft, unit.but(shield=shield.edited(action.edit, action.facing)), action.edit)


def edit_ship(draft: Draft, action: actions.EditShip) -> None:
    _edited(draft, draft.ship(action.unit).edited(action.edit), action.edit)


def set_crew(draft: Draft, action: actions.SetCrew) -> None:
    unit = draft.unit(action.unit)
    if (action.person in unit.crew) != action.remove:
        raise Refusal("already_so")
    crew = tuple(person for person in unit.crew if person != action.person)
    if not action.remove:
        crew += (action.person,)
        limits.CREW.check(len(crew))
    draft.change(unit.but(crew=crew), events.CrewChanged, person=action.person, removed=action.remove)


def save_weapon(draft: Draft, action: actions.SaveWeapon) -> None:
    unit, weapon = draft.unit(action.unit), action.weapon
    if isinstance(unit, Ship):
        weapon = weapon.but(damage=write_salvo(salvo_for(weapon.damage)))
        limits.DAMAGE_TEXT.check(len(weapon.damage))
        rapid_fire = {name: figure for name in ("shots", "recoil") if (figure := getattr(weapon, name)) > 1}
        refuse_options("Full Thrust weapons go by range", skill=weapon.skill, **rapid_fire)
    else:
        weapon = weapon.but(damage=str(damage_for(weapon.damage)))
        limits.HITS.check(weapon.shots)
    weapons = {folded(old.name): old for old in unit.weapons} | {folded(weapon.name): weapon}
    limits.WEAPONS.check(len(weapons))
    draft.change(unit.but(weapons=tuple(weapons.values())), events.Armed, weapon=weapon)


def remove_weapon(draft: Draft, action: actions.RemoveWeapon) -> None:
    unit = draft.unit(action.unit)
    weapons = {weapon.name: weapon for weapon in unit.weapons}
    weapon = weapons.pop(find(action.name, weapons, "weapon"))
    draft.change(unit.but(weapons=tuple(weapons.values())), events.Armed, weapon=weapon, removed=True)

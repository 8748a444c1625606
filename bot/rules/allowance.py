"""A turn's allowance: how much a unit may do between one tick and the next.

A person has one action, which is an attack, a reload or the use of a supply. A vessel fires each of its saved weapons
once. A unit's `attacks` figure multiplies either. The guns on a ship's own sheet have a stricter rule of their own.

The rules only count. The console offers nothing beyond the allowance, `trust:gm` refuses it, and a card points it out.
"""

from bot.rules import actions
from bot.rules.base_unit import Extra, TurnSoFar
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.values.refusal import Refusal

_NOTHING_YET = TurnSoFar()
_NOT_SAVED = ""  # stands for a ship's own guns, and for damage that was typed


def _used(unit: Unit, weapon: str | None) -> int:
    """How many of its actions a person has taken, or how often a vessel has fired this saved weapon."""
    so_far = unit.turn_so_far or _NOTHING_YET
    if not unit.is_a_vessel:
        return sum(so_far.attacks.values()) + so_far.other_actions
    return so_far.attacks.get(weapon, 0) if weapon else 0


def has_some_left(unit: Unit, weapon: str | None = None) -> bool:
    """Whether the unit's turn has room to fire this saved weapon, or with none named, for any other action."""
    return _used(unit, weapon) < (unit.attacks or 1)


def is_spent(unit: Unit) -> bool:
    """Whether the unit has acted this turn, and has no action left or no weapon that it has yet to fire."""
    if unit.turn_so_far is None or unit.has_guns_ready:
        return False
    weapons = [weapon.name for weapon in unit.weapons] if unit.is_a_vessel else [_NOT_SAVED]
    return not any(has_some_left(unit, weapon) for weapon in weapons)


def _saved_weapon(action: actions.Part) -> str | None:
    return action.weapon if isinstance(action, actions.Attack) and action.damage else None


def beyond_its_turn(unit: Unit, action: actions.Part) -> Extra | None:
    """How the action would pass the unit's allowance, or None if it fits."""
    weapon = _saved_weapon(action)
    if not (action.uses_the_turn and unit.turn_so_far) or has_some_left(unit, weapon):
        return None
    number = _used(unit, weapon) + 1
    if unit.is_a_vessel:
        return Extra(number=number, of="attack with this weapon")
    are_all_attacks = isinstance(action, actions.Attack) and not unit.turn_so_far.other_actions
    return Extra(number=number, of="attack" if are_all_attacks else "action")


def having_taken(unit: Unit, action: actions.Part) -> Unit:
    """The unit with the action counted against its turn."""
    so_far = unit.turn_so_far or _NOTHING_YET
    if isinstance(action, actions.Attack):
        weapon = _saved_weapon(action) or _NOT_SAVED
        return unit.but(turn_so_far=so_far.but(attacks=so_far.attacks | {weapon: so_far.attacks.get(weapon, 0) + 1}))
    if action.uses_the_turn and not unit.is_a_vessel:
        return unit.but(turn_so_far=so_far.but(other_actions=so_far.other_actions + 1))
    return unit


def must_fit_the_turn(encounter: Encounter, action: actions.Action) -> None:
    """Refuse an action that would take any unit beyond its allowance."""
    units = {unit.id: unit for unit in encounter.units}
    counted: dict[int, Unit] = {}
    for part in actions.parts_of(action):
        if part.uses_the_turn and part.actor in units:
            unit = counted.get(part.actor, units[part.actor])
            if beyond_its_turn(unit, part):
                weapon = _saved_weapon(part) if unit.is_a_vessel else None
                if has_some_left(units[unit.id], weapon):  # it is this command that asks for too many
                    raise Refusal("too_many_targets", unit=unit.name, most=unit.attacks or 1)
                raise Refusal("weapon_has_fired", unit=unit.name, weapon=weapon) if weapon else turn_is_spent(unit)
            counted[unit.id] = having_taken(unit, part)


def turn_is_spent(unit: Unit) -> Refusal:
    """The refusal that says that the unit has nothing left to fire."""
    return Refusal("nothing_left_to_fire" if unit.is_a_vessel else "turn_is_spent", unit=unit.name)

"""Tells whether what was typed as damage is the name of a saved weapon."""

from collections.abc import Iterable

from bot.rules.base_unit import Weapon
from bot.rules.moves.games import game_of
from bot.rules.state.encounter import Unit
from bot.rules.values import limits
from bot.rules.values.names import folded, suggest
from bot.rules.values.refusal import Refusal
from bot.table.seat import Seat


def saved_weapon(attacker: Unit | None, typed: str) -> Weapon | None:
    """The attacker's weapon that `typed` names, if it names one.

    Plain notation is read first, then a weapon's whole name, then any other readable damage, then part of a name.
    """
    limits.DAMAGE_TEXT.check(len(typed))
    if not (attacker and attacker.weapons):
        return None
    name_comes_first = game_of(attacker).yields_to_a_name(typed)
    if game_of(attacker).is_notation(typed) and not name_comes_first:
        return None
    weapons = {weapon.name: weapon for weapon in attacker.weapons}
    for name, weapon in weapons.items():
        if folded(name) == folded(typed):
            return weapon
    near = suggest(typed, weapons)
    if not near or not folded(typed) or (is_readable(typed, attacker) and not name_comes_first):
        return None
    if len(near) > 1:
        raise Refusal("ambiguous_name", what="weapon", typed=typed, names=near[:8])
    return weapons[near[0]]


def is_readable(typed: str, unit: Unit) -> bool:
    try:
        game_of(unit).read_damage(typed)
    except Refusal:
        return False
    return True


def _armed_with(units: Iterable[Unit], typed: str) -> list[tuple[Unit, Weapon]]:
    found = ((unit, saved_weapon(unit, typed)) for unit in units)
    return [(unit, weapon) for unit, weapon in found if weapon]


def for_a_ruling(seat: Seat, typed: str) -> tuple[Unit, Weapon] | None:
    """Find a saved weapon for a ruling, which has no attacker: on the caller's own units, then on any that they run."""
    armed = _armed_with(seat.own_units(), typed) or _armed_with(seat.units_run(), typed)
    armed = [each for each in armed if folded(each[1].name) == folded(typed)] or armed
    if len({weapon.damage for _, weapon in armed}) > 1:
        choices = [f"{weapon.damage} ({unit.name})" for unit, weapon in armed[:8]]
        raise Refusal("which_damage", typed=typed, choices=choices)
    return min(armed, key=lambda each: each[0].visibility != "open", default=None)

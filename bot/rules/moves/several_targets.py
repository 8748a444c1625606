"""Whether one attacker has enough to fire at several targets in one command."""

from bot.rules import actions
from bot.rules.gurps.gurps_unit import as_gurps
from bot.rules.state.encounter import Unit
from bot.rules.values.refusal import Refusal


def must_have_enough(attacker: Unit, attack: actions.Attack, targets: int) -> None:
    """Refuse an attack that would run out before its last target.

    The last part's own refusal would call the weapon empty, though a refused command spends nothing.
    """
    if targets == 1:
        return
    if attacker.is_a_fighter_group and not attack.damage:
        raise Refusal("group_has_one_target", unit=attacker.name)
    weapon = attacker.weapon_named(attack.weapon) if attack.damage else None
    if weapon is None:
        return
    left = attacker.shots_left(weapon)
    if left and left < targets:
        raise Refusal("too_few_shots", unit=attacker.name, weapon=weapon.name, left=left, targets=targets)
    if left and left <= attack.shots * (targets - 1):
        raise Refusal("bursts_too_long", unit=attacker.name, weapon=weapon.name, left=left, shots=left // targets)
    budget = as_gurps(attacker).shield.budget if weapon.power else None
    if budget and weapon.power and weapon.power <= budget.left < weapon.power * targets:
        most = budget.left // weapon.power
        raise Refusal("power_for_fewer", weapon=weapon.name, needs=weapon.power, left=budget.left, most=most)

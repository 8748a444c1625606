"""What an attack comes to before it is rolled, and what it costs the attacker."""

from typing import NamedTuple

from bot.rules import actions
from bot.rules.base_unit import BaseUnit, Weapon
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.shields.power import PowerUse
from bot.rules.gurps.to_hit import ToHit, for_shots
from bot.rules.values.locations import Called
from bot.rules.values.refusal import Refusal


class ShotToRoll(NamedTuple):
    to_hit: ToHit
    shots: int  # fewer than were asked for, if fewer are left
    halved: bool


def shot_of(attacker: BaseUnit, action: actions.Attack, size: int, location: Called | None) -> ShotToRoll:
    """Work out the roll to hit and the shots fired. `size` is the target's, which a throw at a spot ignores."""
    if action.skill is None:
        raise Refusal("no_weapon_skill" if action.weapon else "skill_needed")
    weapon = attacker.weapon_named(action.weapon) or Weapon(name="", damage=action.damage)
    left = attacker.shots_left(weapon)
    if left == 0:
        raise Refusal("weapon_empty", unit=attacker.name, weapon=weapon.name)
    shots = action.shots if left is None else min(action.shots, left)
    if weapon.reach and action.range and action.range > weapon.reach.most:
        raise Refusal("out_of_reach", weapon=weapon.name, reach=weapon.reach.most, range=action.range)
    to_hit = ToHit(
        skill=action.skill,
        modifier=action.modifier,
        yards=action.range,
        size=0 if action.blast else size,
        aim=weapon.accuracy if action.aim else None,
        rapid_fire=for_shots(shots),
        location=location,
        shock=attacker.status.shock if isinstance(attacker, GurpsUnit) else 0,
    )
    return ShotToRoll(to_hit, shots, halved=bool(weapon.reach and action.range and weapon.reach.halves(action.range)))


def must_be_up_to_date(unit: GurpsUnit, weapon: Weapon | None) -> None:
    """Refuse an attacker that owes an answer whose waiting ticks could change the power for this weapon."""
    if unit.ticks_waiting and weapon and weapon.power and unit.shield.budget:
        unit.must_have_answered()


class Cost(NamedTuple):
    ammo_left: int | None = None
    power: PowerUse | None = None


def paid_for(attacker: GurpsUnit, weapon: Weapon, shots: int) -> tuple[GurpsUnit, Cost]:
    if weapon.ammo:
        attacker = attacker.but(spent=attacker.spent | {weapon.name: attacker.spent.get(weapon.name, 0) + shots})
    budget = attacker.shield.budget
    if not (budget and weapon.power):
        return attacker, Cost(attacker.shots_left(weapon))
    budget.must_power(weapon.name, weapon.power)
    later = budget.drawing(weapon.power, weapon.name)
    attacker = attacker.all_along(lambda then: then.but(shield=then.shield.but(drawn=later.drawn)))
    others = [each for each in attacker.weapons if each != weapon]
    return attacker, Cost(attacker.shots_left(weapon), later.use_since(budget, others))

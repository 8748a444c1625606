"""What an attack comes to before it is rolled, and what it costs the attacker."""

from typing import NamedTuple

from bot.rules import actions
from bot.rules.base_unit import BaseUnit, Weapon
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.shields.power import PowerUse
from bot.rules.gurps.to_hit import ToHit, for_shots
from bot.rules.values.effects import Influences, of_kinds
from bot.rules.values.locations import Called
from bot.rules.values.refusal import Refusal


class ShotToRoll(NamedTuple):
    to_hit: ToHit
    shots: int  # fewer than were asked for, if fewer are left
    halved: bool


def weapon_of(attacker: BaseUnit, action: actions.Attack) -> Weapon:
    """Give the saved weapon that the attack uses, or one that stands for the damage that was typed."""
    return attacker.weapon_named(action.weapon) or Weapon(name="", damage=action.damage)


def against_the_target(weapon: Weapon, action: actions.Attack, on_the_target: Influences) -> Influences:
    """Keep those of the target's influences that change this attack's roll. None changes a throw at a spot.

    Being prone counts only against a ranged attack. That is any but a melee one, if it or its weapon has a range.
    """
    is_at_range = not weapon.is_melee and (action.range is not None or weapon.reach is not None)
    counting = (each for each in on_the_target if is_at_range or each.source != "posture")
    return () if action.blast else of_kinds(counting, "to_be_hit")


def shot_of(
    attacker: BaseUnit, action: actions.Attack, size: int, location: Called | None, influences: Influences
) -> ShotToRoll:
    """Work out the roll to hit and the shots fired. `size` is the target's, which a throw at a spot ignores."""
    if action.skill is None:
        raise Refusal("no_weapon_skill" if action.weapon else "skill_needed")
    weapon = weapon_of(attacker, action)
    is_hurried = attacker.pace == "hurried"
    if is_hurried and action.aim:
        raise Refusal("moved_too_far_to_aim", unit=attacker.name)
    yards = None if weapon.is_melee else action.range
    left = attacker.shots_left(weapon)
    if left == 0:
        raise Refusal("weapon_empty", unit=attacker.name, weapon=weapon.name)
    shots = action.shots if left is None else min(action.shots, left)
    if weapon.reach and yards and yards > weapon.reach.most:
        raise Refusal("out_of_reach", weapon=weapon.name, reach=weapon.reach.most, range=yards)
    to_hit = ToHit(
        skill=action.skill,
        modifier=action.modifier,
        yards=yards,
        size=0 if action.blast else size,
        aim=weapon.accuracy if action.aim else None,
        rapid_fire=for_shots(shots),
        location=location,
        shock=attacker.status.shock if isinstance(attacker, GurpsUnit) else 0,
        influences=influences,
    )
    to_hit = to_hit.in_a_hurry(is_melee=weapon.is_melee) if is_hurried else to_hit
    return ShotToRoll(to_hit, shots, halved=bool(weapon.reach and yards and weapon.reach.halves(yards)))


def must_be_up_to_date(unit: GurpsUnit, weapon: Weapon | None) -> None:
    """Refuse an attacker that owes an answer which could change its amp, or the power for this weapon."""
    has_an_amp = any(unit.amps) or ((unit.ticks_waiting or unit.as_attacked) and any(pool.amp for pool in unit.pools))
    if has_an_amp or (unit.ticks_waiting and weapon and weapon.power and unit.shield.budget):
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

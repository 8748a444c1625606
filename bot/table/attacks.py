"""From a hit, an attack or its answer, as it was typed, to the action that it means."""

from collections.abc import Sequence
from typing import Any

from bot.rules import actions, limits
from bot.rules.encounter.state import Unit
from bot.rules.games import game_of
from bot.rules.identity import Weapon
from bot.rules.parsing import folded, suggest
from bot.rules.refusal import Refusal
from bot.rules.secrecy.views import AttackView
from bot.table.seat import Seat


def hit(seat: Seat, target: str, damage: str, by: str | None, **options: Any) -> actions.Hit:
    seat.must_be_live()
    victim = seat.unit(target)
    if by is None:
        attacker = _likely_attacker(seat.own_units(), victim)
    else:
        attacker = seat.unit(by)
        seat.audience.must_run(attacker)
    weapon = saved_weapon(attacker, victim, damage)
    if not (weapon or _is_notation(damage, victim)):
        mine = seat.units_run()
        if armed := [unit.name for unit in mine if folded(damage) in [folded(each.name) for each in unit.weapons]]:
            raise Refusal("whose_weapon", typed=damage, names=armed[:8])
    return actions.Hit(
        target=victim.id,
        by=attacker and attacker.id,
        damage=weapon.damage if weapon else damage,
        weapon=weapon and weapon.name,
        **options,
    )


def _likely_attacker(mine: Sequence[Unit], victim: Unit) -> Unit | None:
    if len(mine) != 1 or mine[0] is victim or mine[0].destroyed or game_of(mine[0]) is not game_of(victim):
        return None
    return mine[0]


def saved_weapon(attacker: Unit | None, victim: Unit, typed: str) -> Weapon | None:
    """A weapon's whole name comes first, then notation, then the start of a weapon's name."""
    weapons = {weapon.name: weapon for weapon in attacker.weapons} if attacker else {}
    limits.DAMAGE_TEXT.check(len(typed))
    if not weapons:
        return None
    for name, weapon in weapons.items():
        if folded(name) == folded(typed):
            return weapon
    near = suggest(typed, weapons)
    if not near or not folded(typed) or _is_notation(typed, victim):
        return None
    if len(near) > 1:
        raise Refusal("ambiguous_name", what="weapon", typed=typed, names=near[:8])
    return weapons[near[0]]


def _is_notation(typed: str, victim: Unit) -> bool:
    try:
        game_of(victim).read_damage(typed)
    except Refusal:
        return False
    return True


def attack(seat: Seat, target: str, by: str | None, weapon: str | None, **options: Any) -> actions.Attack:
    victim, attacker = seat.unit(target), seat.unit(by)
    saved = seat.weapon(attacker, weapon)
    figures = {"skill": saved.skill, "shots": saved.shots, "recoil": saved.recoil}
    figures |= {name: value for name, value in options.items() if value is not None}
    return actions.Attack(target=victim.id, by=attacker.id, damage=saved.damage, weapon=saved.name, **figures)


def attacks_to_answer(seat: Seat) -> list[AttackView]:
    attacks = [attack for attack in seat.scene(private=True).view.attacks if seat.audience.runs(attack.target)]
    if not attacks:
        raise Refusal("no_attacks_for_you")
    return sorted(attacks, key=lambda attack: (seat.audience.person not in attack.defenders, attack.id))


def under_attack(seat: Seat, attack_id: int) -> AttackView:
    for attack in seat.scene(private=True).view.attacks:
        if attack.id == attack_id:
            seat.audience.must_run(attack.target)
            return attack
    raise Refusal("attack_answered")


def defend(seat: Seat, attack_id: int, dodged: int | None) -> actions.Defend:
    return actions.Defend(unit=under_attack(seat, attack_id).target.id, attack=attack_id, dodged=dodged)

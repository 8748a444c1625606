"""From a hit, an attack or its answer, as it was typed, to the action that it means."""

from typing import Any

from bot.rules import actions
from bot.rules.encounter.state import Unit
from bot.rules.games import game_of
from bot.rules.parsing import folded
from bot.rules.refusal import Refusal
from bot.rules.secrecy.views import AttackView
from bot.table.seat import Seat
from bot.table.weapons import is_readable, saved_weapon


def hit(seat: Seat, target: str, damage: str, by: str | None, **options: Any) -> actions.Hit:
    seat.must_be_live()
    victim = seat.unit(target)
    if by is None:
        attacker = _likely_attacker(seat, victim, damage)
    else:
        attacker = seat.unit(by)
        seat.audience.must_run(attacker)
    weapon = saved_weapon(attacker, damage)
    if not (weapon or is_readable(damage, victim)):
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


def _likely_attacker(seat: Seat, victim: Unit, damage: str) -> Unit | None:
    """The caller's only unit. A GM also deals out traps and falls, so a hidden one must be named by its weapon."""
    mine = seat.own_units()
    if len(mine) != 1 or mine[0] is victim or mine[0].destroyed or game_of(mine[0]) is not game_of(victim):
        return None
    if mine[0].visibility != "open" and seat.audience.is_gm and not saved_weapon(mine[0], damage):
        return None
    return mine[0]


def attack(seat: Seat, target: str, by: str | None, weapon: str | None, **options: Any) -> actions.Attack:
    victim, attacker = seat.unit(target), seat.unit(by, option="by")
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

"""From a hit or an attack, as it was typed, to the action that it means."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple, TypeVar

from bot.rules import actions
from bot.rules.encounter.state import Unit
from bot.rules.games import game_of
from bot.rules.identity import Ref
from bot.rules.parsing import folded
from bot.rules.refusal import Refusal, naming, refuse_options
from bot.table.play import Outcome, play
from bot.table.seat import Named, Seat
from bot.table.weapons import is_readable, saved_weapon

A = TypeVar("A", bound=Unit | None)


def _dealt(attackers: Sequence[A], targets: Sequence[Unit], rolled: tuple[int, ...]) -> list[tuple[A, Unit]]:
    """In order, with the shorter list wrapping round, so that every attacker fires and every target is fired on."""
    count = max(len(attackers), len(targets))
    if count > 1:
        refuse_options("with several units, each has a roll of its own", rolled=rolled)
    return list(islice(zip(cycle(attackers), cycle(targets)), count))


def hit(seat: Seat, target: str, damage: str, by: str | None, **options: Any) -> actions.Action:
    seat.must_be_live()
    victims = seat.units(target)
    attackers = [_likely_attacker(seat, victims, damage)] if by is None else seat.units(by)
    pairs = _dealt(attackers, victims, options["rolled"])
    return actions.together(_hit(seat, attacker, victim, damage, options) for attacker, victim in pairs)


def _hit(seat: Seat, attacker: Unit | None, victim: Unit, damage: str, options: dict[str, Any]) -> actions.Hit:
    if attacker:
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


def _likely_attacker(seat: Seat, victims: list[Unit], damage: str) -> Unit | None:
    """The caller's only unit. A GM also deals out traps and falls, so a hidden one must be named by its weapon."""
    mine = seat.own_units()
    if len(mine) != 1 or mine[0].destroyed:
        return None
    if any(mine[0] is victim or game_of(mine[0]) is not game_of(victim) for victim in victims):
        return None
    if mine[0].visibility != "open" and seat.audience.is_gm and not saved_weapon(mine[0], damage):
        return None
    return mine[0]


class Attacked(NamedTuple):
    outcome: Outcome
    left_out: list[Ref]  # destroyed units that a pattern matched


def attack(seat: Seat, target: str, by: str | None, weapon: str | None, **options: Any) -> Attacked:
    (victims, fallen), (attackers, more) = _standing(seat.listed(target)), _standing(seat.listed(by, option="by"))
    given = {name: value for name, value in options.items() if value is not None}
    parts = []
    for attacker, victim in _dealt(attackers, victims, options["rolled"]):
        with naming(attacker.name if len(attackers) > 1 else None):
            parts.append(actions.Attack.with_weapon(attacker, seat.weapon(attacker, weapon), victim.id, **given))
    left_out = [unit.ref for unit in (*more, *fallen) if unit.visibility != "unseen"]
    return Attacked(play(seat, actions.together(parts)), left_out)


def _standing(listed: list[Named]) -> tuple[list[Unit], list[Unit]]:
    """A pattern passes over the destroyed, who come second, or it would be of no use after the first kill."""
    fallen = [unit for unit, by_pattern in listed if by_pattern and unit.destroyed]
    if len(fallen) == len(listed):
        raise Refusal("all_destroyed")
    return [unit for unit, by_pattern in listed if not (by_pattern and unit.destroyed)], fallen

"""Filling in from the map what a hit or an attack has left out. A replay measures again, so nothing is stored."""

from collections.abc import Mapping
from typing import TypeVar

from bot.rules import actions
from bot.rules.base_unit import Aim
from bot.rules.moves.games import game_of
from bot.rules.state.encounter import Header, Unit
from bot.rules.values.refusal import Refusal

S = TypeVar("S", bound=actions.Strike)


def on_the_map(header: Header, action: actions.Strike, attacker: Unit | None, target: Unit) -> Aim | None:
    """The aim that the map gives, whatever was typed. It is None unless both units are on the map."""
    if attacker is None or attacker.position is None or target.position is None or attacker.id == target.id:
        return None
    return game_of(target).measured(header, action, attacker.position, target, target.position)


def line_of_fire(header: Header, attacker: Unit, target: Unit) -> Aim | None:
    """The aim that the map gives for an attack with any of the attacker's weapons."""
    return on_the_map(header, actions.Attack(by=attacker.id, target=target.id), attacker, target)


def measured(header: Header, units: Mapping[int, Unit], action: S) -> tuple[S, Aim | None]:
    """Give the action with its gaps filled from the map, and what the map supplied. A typed figure wins."""
    attacker = units.get(action.by or 0)
    target = units[action.target]
    aim = on_the_map(header, action, attacker, target)
    if attacker and isinstance(action, actions.Attack) and action.range is None:
        off_the_map = [unit for unit in (attacker, target) if unit.position is None]
        if len(off_the_map) == 1 and game_of(target).needs_a_range(header):
            raise Refusal("no_range_off_the_map", unit=off_the_map[0].name)
    supplied = {name: figure for name, figure in aim.given().items() if getattr(action, name) is None} if aim else {}
    if action.blast and "facing" in supplied:  # it is the target's, and not everyone's in the blast
        its_own = next(each.facing for each in action.blast if each.unit == target.id)
        facing = supplied.pop("facing")
        action = action if its_own else action.on_facing(target.id, facing)
    action = action.but(**supplied) if supplied else action
    if action.centred:
        game = game_of(target)
        alike = [unit for unit in units.values() if game_of(unit) is game]
        action = action.but(blast=game.caught_around(header, action, target, alike), facing=None)
    return action, Aim(**supplied) if supplied else None

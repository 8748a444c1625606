"""Hits, attacks, answers and work on screens. Each is handed to the game of the unit that it is done to."""

from collections.abc import Callable

from bot.rules import actions, events
from bot.rules.base_unit import Weapon
from bot.rules.moves.draft import Draft
from bot.rules.moves.games import game_of
from bot.rules.moves.gurps.ranges import is_in_reach
from bot.rules.moves.gurps.screens import point_to_a_worn_layer
from bot.rules.moves.line_of_fire import S, measured
from bot.rules.moves.zones import must_have_a_clear_line, zone_in_the_way
from bot.rules.questions import Unsettled
from bot.rules.state.encounter import Header, Unit
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal


def hit(draft: Draft, action: actions.Hit) -> Unsettled | None:
    limits.HITS.check(action.hits)
    target = draft.unit(action.target)
    by = None if action.by is None else draft.unit(action.by).ref
    return _play_strike(draft, action, lambda in_full: game_of(target).hit(draft, target, by, in_full))


def is_placed_to_attack(header: Header, attacker: Unit, weapon: Weapon | None, target: Unit) -> bool:
    """Say whether the unit has a line of fire, and is near enough for any melee weapon."""
    is_near_enough = not weapon or is_in_reach(header, attacker, weapon, target)
    return is_near_enough and not zone_in_the_way(header.zones, attacker, target)


def attack(draft: Draft, action: actions.Attack) -> Unsettled | None:
    target = draft.unit(action.target)
    by = draft.unit(action.by)
    if draft.header.takes_orders:
        raise Refusal("fire_after_the_move")
    must_have_a_clear_line(draft, by, target)
    return _play_strike(draft, action, lambda in_full: game_of(target).attack(draft, target, by.ref, in_full))


def _play_strike(draft: Draft, action: S, play: Callable[[S], Unsettled | None]) -> Unsettled | None:
    """Play a hit or an attack with what the map supplies filled in, and note that on its first event."""
    if draft.unit(action.target).visibility != "unseen":  # a later drop would otherwise tell of it
        draft.set(engaged=True)
    in_full, supplied = measured(draft.header, draft.units, action)
    first = len(draft.events)
    if question := play(in_full):
        return question
    if supplied:
        draft.events[first] = draft.events[first].but(measured=supplied)
    return None


def defend(draft: Draft, action: actions.Defend) -> None:
    unit = draft.unit(action.unit)
    game_of(unit).defend(draft, unit, action)


def switch(draft: Draft, action: actions.Switch) -> None:
    unit = draft.unit_to_work_on(action.unit)
    draft.must_change(game_of(unit).switched(unit, action), events.Switched, up=action.up)


def restore(draft: Draft, action: actions.Restore) -> None:
    unit = draft.unit_to_work_on(action.unit)
    restored = game_of(unit).restored(unit, action)
    if restored == unit:
        if action.points and not action.layer:
            point_to_a_worn_layer(unit)
        raise Refusal("nothing_to_restore")
    draft.change(restored, events.Restored)


def repair(draft: Draft, action: actions.Repair) -> Unsettled | None:
    unit = draft.unit_to_work_on(action.unit)
    return game_of(unit).repair(draft, unit, action)

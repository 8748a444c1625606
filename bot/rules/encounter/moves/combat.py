"""Hits and attacks, which play out by the rules of the target's game."""

from collections.abc import Callable

from bot.rules import actions, limits
from bot.rules.encounter.draft import Draft
from bot.rules.encounter.state import must_stand
from bot.rules.games import game_of
from bot.rules.map.measuring import S, measured
from bot.rules.questions import Unsettled
from bot.rules.refusal import Refusal


def hit(draft: Draft, action: actions.Hit) -> Unsettled | None:
    limits.HITS.check(action.hits)
    target = draft.unit(action.target)
    by = None if action.by is None else draft.unit(action.by).ref
    return _struck(draft, action, lambda in_full: game_of(target).hit(draft, target, by, in_full))


def attack(draft: Draft, action: actions.Attack) -> Unsettled | None:
    target, by = draft.unit(action.target), draft.unit(action.by)
    must_stand(draft.unit_at_first(by.id).in_action)  # those who fire together fire at once
    if draft.header.takes_orders:
        raise Refusal("fire_after_the_move")
    return _struck(draft, action, lambda in_full: game_of(target).attack(draft, target, by.ref, in_full))


def _struck(draft: Draft, action: S, play: Callable[[S], Unsettled | None]) -> Unsettled | None:
    """Its first event says what the map supplied."""
    draft.engage()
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

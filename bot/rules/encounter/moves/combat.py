"""Hits and attacks, which play out by the rules of the target's game."""

from bot.rules import actions, limits
from bot.rules.encounter.draft import Draft
from bot.rules.encounter.state import must_stand
from bot.rules.games import game_of
from bot.rules.questions import Unsettled


def hit(draft: Draft, action: actions.Hit) -> Unsettled | None:
    limits.HITS.check(action.hits)
    target = draft.unit(action.target)
    by = None if action.by is None else draft.unit(action.by).ref
    draft.engage()
    return game_of(target).hit(draft, target, by, action)


def attack(draft: Draft, action: actions.Attack) -> Unsettled | None:
    target, by = draft.unit(action.target), draft.unit(action.by)
    must_stand(draft.unit_at_first(by.id))  # those who fire together fire at once
    draft.engage()
    return game_of(target).attack(draft, target, by.ref, action)


def defend(draft: Draft, action: actions.Defend) -> None:
    unit = draft.unit(action.unit)
    game_of(unit).defend(draft, unit, action)

"""What a crew can do with its screens in either game."""

from bot.rules import actions, events
from bot.rules.encounter.draft import Draft
from bot.rules.games import game_of
from bot.rules.questions import Unsettled
from bot.rules.refusal import Refusal


def switch(draft: Draft, action: actions.Switch) -> None:
    unit = draft.unit_to_work_on(action.unit)
    draft.must_change(game_of(unit).switched(unit, action), events.Switched, up=action.up)


def restore(draft: Draft, action: actions.Restore) -> None:
    unit = draft.unit_to_work_on(action.unit)
    restored = game_of(unit).restored(unit, action)
    if restored == unit:
        raise Refusal("nothing_to_restore")
    draft.change(restored, events.Restored)


def repair(draft: Draft, action: actions.Repair) -> Unsettled | None:
    unit = draft.unit_to_work_on(action.unit)
    return game_of(unit).repair(draft, unit, action)

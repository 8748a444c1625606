"""These moves are made between fights, when no turn is counted and nothing waits for an answer."""

from collections.abc import Sequence

from bot.rules import actions, events
from bot.rules.moves.draft import Draft
from bot.rules.moves.thrust.fighters import back_aboard
from bot.rules.state.encounter import Unit
from bot.rules.values.refusal import Refusal


def rest(draft: Draft) -> None:
    """Let the last fight's unanswered attacks lapse, and give each unit back what it can do only once a turn."""
    if not draft.events:  # once in a step is enough
        draft.units = {key: unit.at_rest() for key, unit in draft.units.items()}


def _mended(unit: Unit) -> Unit:
    return unit.refreshed("all").but(position=unit.position)


def mend(draft: Draft, action: actions.Mend) -> None:
    draft.change(_mended(draft.unit(action.unit)), events.Restored, in_full=True)


def mending(party: Sequence[Unit]) -> actions.Action:
    """Build the action that brings these units back to full strength. Destroyed units stay so, and fighters land."""
    aboard = {unit.id for unit in party} - {unit.id for unit in back_aboard(party, "all")}
    worn = (unit for unit in party if not unit.destroyed and _mended(unit) != unit.at_rest())
    mends = [actions.Mend(unit=unit.id) for unit in worn if unit.id not in aboard]
    if not mends:
        raise Refusal("nobody_to_mend")
    return actions.together([*mends, *(actions.Remove(unit=group) for group in sorted(aboard))])

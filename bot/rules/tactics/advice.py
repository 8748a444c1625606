"""Advice is the next thing that a player's unit would do on the tactic `fight`, from what that player can see."""

from bot.rules import actions
from bot.rules.choices.choice import Choice, Viewer
from bot.rules.state.encounter import Unit
from bot.rules.tactics.intent import Why
from bot.rules.tactics.step_by_tactics import Sides, StepOnPaper
from bot.rules.values.model import Frozen
from bot.rules.values.tactic import FIGHT


class Advice(Frozen):
    """This is one action with the reason for it. With no action, it says why there is nothing to do."""

    action: actions.Part | None
    why: Why


def advice_for(viewer: Viewer, unit: Unit) -> Advice:
    """Give the first action of the unit's turn that the viewer would be allowed to take."""
    sides = Sides(viewer.who.runs, viewer.party.non_players(viewer.encounter))
    turn = StepOnPaper(viewer.encounter, sides, viewer.party, viewer.person).turn_of(unit)
    turn.following(FIGHT)
    why = Why("no shot")
    for action, why, *_ in turn.intents():
        if action and any(viewer.allowed([Choice("advised", action)])):
            return Advice(action=action, why=why)
    return Advice(action=None, why=Why("has acted") if unit.turn_so_far else why)

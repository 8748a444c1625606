"""The one function that changes a fight."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.rules import actions
from bot.rules.actions import Action
from bot.rules.dice import Dice
from bot.rules.encounter.draft import Draft
from bot.rules.encounter.moves import combat, lifecycle, screens, setup, turns
from bot.rules.encounter.state import Encounter
from bot.rules.events import Event
from bot.rules.gurps.moves import attacks as gurps_attacks
from bot.rules.gurps.moves import editing as gurps_editing
from bot.rules.gurps.moves import screens as gurps_screens
from bot.rules.questions import Unsettled
from bot.rules.refusal import Refusal
from bot.rules.thrust.moves import editing as thrust_editing

_MOVES: dict[type[Action], Callable[[Draft, Any], Unsettled | None]] = {
    actions.Start: lifecycle.start,
    actions.Resume: lifecycle.resume,
    actions.End: lifecycle.end,
    actions.Configure: lifecycle.configure,
    actions.Next: turns.advance,
    actions.Done: turns.finish,
    actions.Add: setup.add,
    actions.Remove: setup.remove,
    actions.EditUnit: setup.edit_unit,
    actions.SetCrew: setup.set_crew,
    actions.SaveWeapon: setup.save_weapon,
    actions.RemoveWeapon: setup.remove_weapon,
    actions.Hit: combat.hit,
    actions.Attack: combat.attack,
    actions.Switch: screens.switch,
    actions.Restore: screens.restore,
    actions.Repair: screens.repair,
    # GURPS only
    actions.Defend: gurps_attacks.defend,
    actions.ShiftPower: gurps_screens.shift_power,
    actions.Recharge: gurps_screens.recharge,
    actions.EditShield: gurps_editing.edit_shield,
    # Full Thrust only
    actions.EditShip: thrust_editing.edit_ship,
    actions.TechShift: thrust_editing.tech_shift,
}


class Applied(NamedTuple):
    encounter: Encounter
    events: tuple[Event, ...]


def attempt(encounter: Encounter, action: Action, dice: Dice) -> Applied | Unsettled:
    """Like `apply`, for a caller who can be asked what the action has left out."""
    if not encounter.header.live and not isinstance(action, actions.Start | actions.Resume | actions.Add):
        raise Refusal("no_encounter")
    draft, already_thrown = Draft(encounter, dice), len(dice.thrown)
    if question := _MOVES[type(action)](draft, action):
        return question
    draft.set(drawn=draft.header.drawn + len(dice.thrown) - already_thrown)
    return Applied(draft.encounter(), tuple(draft.events))


def apply(encounter: Encounter, action: Action, dice: Dice) -> tuple[Encounter, tuple[Event, ...]]:
    """The encounter after the action, and what happened. Raises `Refusal` if the rules do not allow it."""
    outcome = attempt(encounter, action, dice)
    if not isinstance(outcome, Applied):
        raise outcome.refusal()
    return outcome

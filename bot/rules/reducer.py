"""The one function that changes a fight."""

from collections.abc import Callable
from typing import Any

from bot.rules import actions
from bot.rules.actions import Action
from bot.rules.dice import Dice
from bot.rules.encounter.draft import Draft
from bot.rules.encounter.moves import combat, lifecycle, screens, setup, turns
from bot.rules.encounter.state import Encounter
from bot.rules.events import Event
from bot.rules.refusal import Refusal

_MOVES: dict[type[Action], Callable[[Draft, Any], None]] = {
    actions.Start: lifecycle.start,
    actions.Resume: lifecycle.resume,
    actions.End: lifecycle.end,
    actions.Configure: lifecycle.configure,
    actions.TechShift: lifecycle.tech_shift,
    actions.Next: turns.advance,
    actions.Done: turns.finish,
    actions.Add: setup.add,
    actions.Remove: setup.remove,
    actions.EditUnit: setup.edit_unit,
    actions.EditShield: setup.edit_shield,
    actions.EditShip: setup.edit_ship,
    actions.SetCrew: setup.set_crew,
    actions.SaveWeapon: setup.save_weapon,
    actions.RemoveWeapon: setup.remove_weapon,
    actions.Hit: combat.hit,
    actions.Attack: combat.attack,
    actions.Defend: combat.defend,
    actions.ShiftPower: screens.shift_power,
    actions.Recharge: screens.recharge,
    actions.Switch: screens.switch,
    actions.Restore: screens.restore,
    actions.Repair: screens.repair,
}


def apply(encounter: Encounter, action: Action, dice: Dice) -> tuple[Encounter, tuple[Event, ...]]:
    """The encounter after the action, and what happened. Raises `Refusal` if the rules do not allow it."""
    if not encounter.header.live and not isinstance(action, actions.Start | actions.Resume | actions.Add):
        raise Refusal("no_encounter")
    draft, already_thrown = Draft(encounter, dice), len(dice.thrown)
    _MOVES[type(action)](draft, action)
    draft.set(drawn=draft.header.drawn + len(dice.thrown) - already_thrown)
    return encounter.but(header=draft.header, units=tuple(draft.units.values())), tuple(draft.events)

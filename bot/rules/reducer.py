"""The one function that changes a fight."""

from collections.abc import Callable, Collection
from itertools import repeat
from typing import Any, NamedTuple

from bot.rules import actions, limits
from bot.rules.actions import Action
from bot.rules.dice import Dice
from bot.rules.encounter.draft import Draft
from bot.rules.encounter.moves import combat, lifecycle, rolls, screens, setup, turns
from bot.rules.encounter.state import Encounter
from bot.rules.events import Event
from bot.rules.gurps.moves import conditions as gurps_conditions
from bot.rules.gurps.moves import editing as gurps_editing
from bot.rules.gurps.moves import gear as gurps_gear
from bot.rules.gurps.moves import screens as gurps_screens
from bot.rules.identity import Person
from bot.rules.map.moves import placing, plotting
from bot.rules.map.simultaneous import keep_as_moved
from bot.rules.questions import Unsettled
from bot.rules.refusal import Refusal, naming
from bot.rules.thrust.moves import editing as thrust_editing
from bot.rules.thrust.moves import launching as thrust_launching

_MOVES: dict[type[actions.Part], Callable[[Draft, Any], Unsettled | None]] = {
    actions.Start: lifecycle.start,
    actions.Resume: lifecycle.resume,
    actions.End: lifecycle.end,
    actions.Configure: lifecycle.configure,
    actions.Next: turns.advance,
    actions.Done: turns.finish,
    actions.TimeOut: turns.time_out,
    actions.Add: setup.add,
    actions.Remove: setup.remove,
    actions.EditUnit: setup.edit_unit,
    actions.SetCrew: setup.set_crew,
    actions.SaveWeapon: setup.save_weapon,
    actions.RemoveWeapon: setup.remove_weapon,
    actions.Hit: combat.hit,
    actions.Attack: combat.attack,
    actions.Defend: combat.defend,
    actions.Switch: screens.switch,
    actions.Restore: screens.restore,
    actions.Repair: screens.repair,
    actions.Place: placing.place,
    actions.Plot: plotting.plot,
    # GURPS only
    actions.ShiftPower: gurps_screens.shift_power,
    actions.Recharge: gurps_screens.recharge,
    actions.EditShield: gurps_editing.edit_shield,
    actions.RollHT: gurps_conditions.roll_ht,
    actions.SetCondition: gurps_conditions.set_condition,
    actions.Reload: gurps_gear.reload,
    actions.SaveSupply: gurps_gear.save_supply,
    actions.UseSupply: gurps_gear.use,
    # Full Thrust only
    actions.EditShip: thrust_editing.edit_ship,
    actions.Launch: thrust_launching.launch,
    actions.TechShift: thrust_editing.tech_shift,
}


class Applied(NamedTuple):
    encounter: Encounter
    events: tuple[Event, ...]


def apply_part(draft: Draft, part: actions.Part) -> None:
    """For a replay, which gives each part its own dice."""
    if question := _play(draft, part):
        raise question.refusal()


def _play(draft: Draft, action: Action) -> Unsettled | None:
    if not isinstance(action, actions.Together):
        told = len(draft.events)
        if question := _MOVES[type(action)](draft, action):
            return question
        rolls.roll_unasked(draft, told)
        if draft.header.is_plotted:
            keep_as_moved(draft, told)
        return None
    limits.HITS.check(sum(part.hits for part in action.parts if isinstance(part, actions.Hit)))
    for place, part in enumerate(action.parts):
        if place:
            draft.dice.cut()
        with naming(_subject(draft, part)):
            if question := _play(draft, part):
                return question
    return None


def _subject(draft: Draft, part: actions.Part) -> str | None:
    if isinstance(part, actions.Strike):
        units = [part.target] if part.by is None else [part.by, part.target]
        return " on ".join(draft.unit(unit).name for unit in units)
    return draft.unit(part.unit).name if isinstance(part, actions.UnitAction) else None


def attempt(encounter: Encounter, action: Action, dice: Dice, gms: Collection[Person] = ()) -> Applied | Unsettled:
    """Like `apply`, for a caller who can be asked what the action has left out."""
    if not encounter.header.live and not isinstance(action, actions.Start | actions.Resume | actions.Add):
        raise Refusal("no_encounter")
    draft, already_thrown = Draft(encounter, dice, gms), len(dice.thrown)
    if question := _play(draft, action):
        return question
    draft.set(drawn=draft.header.drawn + len(dice.thrown) - already_thrown)
    return Applied(draft.encounter(), tuple(draft.events))


def apply(
    encounter: Encounter, action: Action, dice: Dice, gms: Collection[Person] = ()
) -> tuple[Encounter, tuple[Event, ...]]:
    """The encounter after the action, and what happened. Raises `Refusal` if the rules do not allow it.

    `gms` are those whose units `auto-roll:gm` covers.
    """
    outcome = attempt(encounter, action, dice, gms)
    if not isinstance(outcome, Applied):
        raise outcome.refusal()
    return outcome


def is_needless(encounter: Encounter, part: actions.Part) -> bool:
    """Whether it would be refused only because there is nothing for it to do."""
    try:
        _play(Draft(encounter, Dice(repeat(1))), part)
    except Refusal as refusal:
        return refusal.reason in {"already_so", "already_loaded", "no_roll_owed", "no_such_condition"}
    return False

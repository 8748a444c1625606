"""The one function that changes a fight."""

from collections.abc import Callable, Collection
from itertools import repeat
from typing import Any, NamedTuple

from bot.rules import actions
from bot.rules.actions import Action
from bot.rules.base_unit import Person
from bot.rules.events import Event
from bot.rules.moves import (
    between_fights,
    combat,
    conditions,
    duels,
    endings,
    enemy,
    fights,
    movement,
    placement,
    script,
    sealed_orders,
    set_up,
    turns,
    zones,
)
from bot.rules.moves.deeds import note_acting, note_attacks, pass_the_gate
from bot.rules.moves.draft import Draft
from bot.rules.moves.gurps import gear, ht_rolls, novas, screens, unit_edits
from bot.rules.moves.plotted_move import keep_as_moved
from bot.rules.moves.thrust import fighters, ship_edits
from bot.rules.questions import Unsettled
from bot.rules.state.encounter import Encounter, Header
from bot.rules.values import limits
from bot.rules.values.dice import Dice
from bot.rules.values.refusal import Foiled, Refusal, naming

_MOVES: dict[type[actions.Part], Callable[[Draft, Any], Unsettled | None]] = {
    actions.Start: fights.start,
    actions.Resume: fights.resume,
    actions.End: endings.end,
    actions.PlayOn: endings.play_on,
    actions.SetClock: script.set_clock,
    actions.FireLine: script.fire_by_hand,
    actions.BeginDuel: duels.begin,
    actions.Ready: duels.ready,
    actions.Concede: duels.concede,
    actions.Mend: between_fights.mend,
    actions.Configure: fights.configure,
    actions.Next: turns.advance,
    actions.Done: turns.finish,
    actions.TimeOut: turns.time_out,
    actions.ByTactics: enemy.begin_by_tactics,
    actions.Flee: enemy.flee,
    actions.GoSolo: enemy.go_solo,
    actions.Add: set_up.add,
    actions.Remove: set_up.remove,
    actions.EditUnit: set_up.edit_unit,
    actions.SetCrew: set_up.set_crew,
    actions.TakeSeat: set_up.take_seat,
    actions.Equip: set_up.equip,
    actions.SaveWeapon: set_up.save_weapon,
    actions.RemoveWeapon: set_up.remove_weapon,
    actions.Hit: combat.hit,
    actions.Attack: combat.attack,
    actions.Defend: combat.defend,
    actions.Switch: combat.switch,
    actions.Restore: combat.restore,
    actions.Repair: combat.repair,
    actions.Place: placement.place,
    actions.Plot: sealed_orders.plot,
    actions.Move: movement.move,
    actions.SetZone: zones.set_zone,
    actions.Discover: zones.discover,
    actions.SetCondition: conditions.set_condition,
    # GURPS only
    actions.ShiftPower: screens.shift_power,
    actions.Recharge: screens.recharge,
    actions.EditShield: unit_edits.edit_shield,
    actions.RollHT: ht_rolls.roll_ht,
    actions.Reload: gear.reload,
    actions.SaveSupply: gear.save_supply,
    actions.UseSupply: gear.use,
    actions.Give: gear.give,
    actions.Loot: gear.loot,
    actions.SetOffNova: novas.set_off,
    # Full Thrust only
    actions.EditShip: ship_edits.edit_ship,
    actions.Launch: fighters.launch,
    actions.TechShift: ship_edits.tech_shift,
}


class Applied(NamedTuple):
    encounter: Encounter
    events: tuple[Event, ...]


def apply_part(draft: Draft, part: Action) -> None:
    """Play one part of an action. A replay uses this to give each part its own dice."""
    if question := _play(draft, part):
        raise question.refusal()


def _play(draft: Draft, action: Action) -> Unsettled | None:
    if not isinstance(action, actions.Together):
        first_event = len(draft.events)
        if action.suits_a_rest and not draft.header.live:
            between_fights.rest(draft)
        pass_the_gate(draft, action)
        if question := _MOVES[type(action)](draft, action):
            return question
        note_acting(draft, action, first_event)
        _settle(draft, first_event)
        return None
    limits.HITS.check(sum(part.hits for part in action.parts if isinstance(part, actions.Hit)))
    for index, part in enumerate(action.parts):
        if index:
            draft.dice.cut()
        with naming(_subject(draft, part)):
            if question := _play(draft, part):
                return question
    return None


def _settle(draft: Draft, first_event: int) -> None:
    """Make any HT rolls that need no asking, and note what each unit fights with, after the events from this one on."""
    if draft.header.live:
        turns.roll_unasked(draft, first_event)
        if draft.header.is_plotted:
            keep_as_moved(draft, first_event)


def _subject(draft: Draft, part: actions.Part) -> str | None:
    if isinstance(part, actions.Strike):
        units = [part.target] if part.by is None else [part.by, part.target]
        return " on ".join(draft.unit(unit).name for unit in units)
    return draft.unit(part.unit).name if isinstance(part, actions.UnitAction) else None


def finish_step(draft: Draft, action: Action | None) -> None:
    """Play what follows once all of a step's parts are played: novas, revealed zones, `When` lines, and any ending.

    Zones are revealed no sooner, so that every part of the step is played on the map that its sender knew.
    """
    note_attacks(draft, action)
    own_events = len(draft.events)
    if draft.header.live:
        novas.set_off_those_due(draft)
    if len(draft.events) > own_events:
        _settle(draft, own_events)
    if draft.felt:
        zones.reveal_zones(draft, draft.felt)
    if draft.header.live and not isinstance(action, actions.Resume):  # an import only carries a fight on
        script.follow(draft)
        endings.judge(draft)


def must_have_a_fight_for(header: Header, action: Action) -> None:
    """Refuse an action while no fight is going on, unless it opens one or suits the time between two."""
    if header.live or isinstance(action, actions.Opening | actions.Add):
        return
    if not (header.number and all(part.suits_a_rest for part in actions.parts_of(action))):
        raise Refusal("no_encounter")


def attempt(encounter: Encounter, action: Action, dice: Dice, gms: Collection[Person] = ()) -> Applied | Unsettled:
    """Like `apply`, for a caller who can be asked what the action has left out."""
    must_have_a_fight_for(encounter.header, action)
    draft = Draft(encounter, dice, gms)
    try:
        if question := _play(draft, action):
            return question
    except Refusal as refusal:
        if draft.felt:
            raise Foiled(refusal, tuple(dict.fromkeys(draft.felt))) from None
        raise
    finish_step(draft, action)
    return Applied(draft.encounter(), tuple(draft.events))


def apply(
    encounter: Encounter, action: Action, dice: Dice, gms: Collection[Person] = ()
) -> tuple[Encounter, tuple[Event, ...]]:
    """The encounter after the action, and what happened. Raises `Refusal` if the rules do not allow it.

    `gms` are the people who are not players, for `auto-roll:gm` and for whom missiles spare.
    """
    outcome = attempt(encounter, action, dice, gms)
    if not isinstance(outcome, Applied):
        raise outcome.refusal()
    return outcome


def foresee(encounter: Encounter, action: Action, dice: Dice, gms: Collection[Person] = ()) -> list[Event]:
    """Give the events that an action would have. What `When` lines would add is left out, since those are a secret."""
    draft = Draft(encounter, dice, gms)
    apply_part(draft, action)
    return draft.events


def is_needless(encounter: Encounter, part: actions.Part) -> bool:
    """Whether the part would be refused only because there is nothing for it to do."""
    try:
        foresee(encounter, part, Dice(repeat(1)))
    except Refusal as refusal:
        return refusal.reason in {
            "already_so",
            "already_loaded",
            "no_such_condition",
            "nothing_to_restore",
            "only_a_layer_is_worn",
            "nothing_to_repair",
            "already_full",
            "is_there_already",
            "no_nova_waits",
        }
    return False

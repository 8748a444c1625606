"""What surrounds every action by a unit: the gate before it, and the note of what the unit has done after it."""

from bot.rules import actions, events
from bot.rules.allowance import beyond_its_turn, having_taken
from bot.rules.base_unit import Aim, LastAttack, Overrides
from bot.rules.gurps.facings import FACINGS
from bot.rules.moves.draft import Draft
from bot.rules.state.gate import must_be_able, must_have_rolled


def pass_the_gate(draft: Draft, action: actions.Part) -> None:
    """Refuse the action if it needs a unit that is able, and its unit is not."""
    if not (action.needs_an_able_unit and action.actor):
        return
    unit, to = draft.unit(action.actor), "act"
    if not draft.header.live:  # a stun has passed, and no roll can be made
        must_be_able(unit if unit.helpless else unit.with_its_wounds())
        return
    if isinstance(action, actions.Attack):
        unit, to = draft.as_it_fires(unit.id), "attack"
    # An amendment can leave a stunned unit owing a roll to recover that nobody could make, so a replay lets it act.
    may_have_recovered = draft.is_a_replay and unit.is_stunned and not unit.helpless and unit.rolls_owed
    if not may_have_recovered:
        with draft.unless_waived():
            must_be_able(unit, to)
    if not draft.is_a_replay:  # in which nobody could have rolled
        must_have_rolled(unit, to)


def note_acting(draft: Draft, action: actions.Part, first_event: int) -> None:
    """Note that the action's unit has acted. If that was beyond its allowance, the action's first event says so."""
    if not (action.counts_as_acting and action.actor and draft.header.live):
        return
    if action.actor not in draft.header.acted:
        draft.set(acted=(*draft.header.acted, action.actor))
    if action.uses_the_turn:
        unit = draft.unit(action.actor)
        if extra := beyond_its_turn(unit, action):
            draft.events[first_event] = draft.events[first_event].but(extra=extra)
        draft.units[unit.id] = having_taken(unit, action)


def note_attacks(draft: Draft, action: actions.Action | None) -> None:
    """Give each unit that attacked in the step its `last_attack`."""
    attackers = {part.by for part in actions.parts_of(action) if isinstance(part, actions.Attack)}
    if not attackers:
        return
    fired = (event for event in draft.events if isinstance(event, events.Aimed | events.ShipFire))
    newest = {
        event.by.id: event
        for event in fired
        if event.by and event.by.id in attackers and not (isinstance(event, events.Fired) and event.follows)
    }
    for attacker, event in newest.items():
        if attacker in draft.units:  # a fighter group may have landed since
            together = (attacker,) if draft.is_one_by_one else tuple(newest)
            draft.units[attacker] = draft.unit(attacker).but(last_attack=_last_attack(event).but(together=together))


def _last_attack(event: events.Aimed | events.ShipFire) -> LastAttack:
    last = LastAttack(target=event.unit.id, weapon=event.weapon, overrides=event.overrides or Overrides())
    if isinstance(event, events.ShipFire):
        system = event.system if isinstance(event, events.Fired) else None
        return last.but(aim=Aim(range=event.range, arc=event.arc).without(event.measured), system=system)
    assert event.to_hit  # every attack that is played now has one
    aim = Aim(facing=None if event.facing in FACINGS[1] else event.facing, range=event.to_hit.yards)
    return last.but(
        aim=aim.without(event.measured),
        location=event.location,
        was_aimed=event.to_hit.aim is not None,
        was_a_blast=event.at_a_spot,
    )

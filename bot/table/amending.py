"""From the options of /amend to the amendment that they mean."""

from itertools import islice

from bot.rules import actions, events, limits
from bot.rules.history.amend import Amendment
from bot.rules.history.step import Step
from bot.store import steps
from bot.table.seat import Seat
from bot.table.weapons import saved_weapon


def amendment(
    seat: Seat, step: int, target: str | None, facing: str | None, damage: str | None, void: bool
) -> Amendment:
    seat.must_have_fought()
    seat.audience.must_be_gm("amend a step")
    victim = None if target is None else seat.unit(target)
    stored = steps.get(seat.db, seat.channel.id, step)
    if stored and stored.state == "live" and not void:
        stored = _attack_answered_in(seat, stored) or stored
    action, weapon = stored and stored.record.action, None
    if damage is not None and isinstance(action, actions.Strike):
        attacker = next((unit for unit in seat.encounter.units if unit.id == action.by), None)
        weapon = saved_weapon(attacker, damage)
    return Amendment(
        step=stored.id if stored else step,
        target=victim and victim.id,
        facing=facing,
        damage=weapon.damage if weapon else damage,
        weapon=weapon and weapon.name,
        void=void,
    )


def _attack_answered_in(seat: Seat, step: Step) -> Step | None:
    """The hits are on the answer's card, but their target, facing and damage are the attack's."""
    answer = step.record.action
    if not isinstance(answer, actions.Defend):
        return None
    for earlier in islice(steps.live(seat.db, seat.channel.id, seat.encounter.header.number), limits.STEPS.most):
        aimed = [event for event in earlier.record.events if isinstance(event, events.Aimed)]
        if earlier.record.action and answer.attack in [event.attack for event in aimed]:
            return earlier
    return None

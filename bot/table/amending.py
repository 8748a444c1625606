"""From the options of /amend to the amendment that they mean."""

from bot.rules import actions
from bot.rules.history.amend import Amendment
from bot.store import steps
from bot.table.attacks import saved_weapon
from bot.table.seat import Seat


def amendment(
    seat: Seat, step: int, target: str | None, facing: str | None, damage: str | None, void: bool
) -> Amendment:
    seat.must_have_fought()
    seat.audience.must_be_gm("amend a step")
    victim = None if target is None else seat.unit(target)
    stored = steps.get(seat.db, seat.channel.id, step)
    action, weapon = stored and stored.record.action, None
    if damage is not None and isinstance(action, actions.Strike):
        units = {unit.id: unit for unit in seat.encounter.units}
        aimed_at = victim or units.get(action.target)
        weapon = aimed_at and saved_weapon(units.get(action.by or 0), aimed_at, damage)
    return Amendment(
        step=step,
        target=victim and victim.id,
        facing=facing,
        damage=weapon.damage if weapon else damage,
        weapon=weapon and weapon.name,
        void=void,
    )

"""HT rolls at the table: what a Roll HT button means, and the cards that no longer need one."""

from collections.abc import Collection

from bot.rules import actions, events
from bot.rules.console.answers import rolling
from bot.rules.encounter.state import Snapshot
from bot.rules.refusal import Refusal
from bot.rules.secrecy.views import Posted
from bot.store import steps
from bot.table.attack_cards import as_it_stands
from bot.table.seat import Seat

_STEPS_SEARCHED = 10


def roll_ht(seat: Seat, unit_id: int) -> actions.Action:
    """For that unit, or with 0 for all of the caller's own. A GM rolls for others only when none of theirs owes."""
    seat.must_be_live()
    owing = [unit for unit in seat.projection().known_units() if unit_id in {0, unit.id}]
    if unit_id and owing:
        seat.audience.must_run(owing[0])
        return actions.RollHT(unit=unit_id)
    rolls = rolling(seat.own_units()) or rolling(seat.units_run())
    if unit_id or not rolls:
        raise Refusal("no_roll_owed")
    return actions.together(rolls)


def no_longer_owing(before: Snapshot, after: Snapshot) -> frozenset[int]:
    owed = (key for key, unit in before.units.items() if unit and unit.owes_a_roll)
    return frozenset(key for key in owed if not ((now := after.units[key]) and now.owes_a_roll))


def cards_of(seat: Seat, units: Collection[int]) -> list[Posted]:
    """Those that asked for the units' rolls. A turn's card is left alone, with its buttons."""
    db, channel, outsider = seat.db, seat.channel.id, seat.projection(private=False)
    recent = steps.naming(db, channel, seat.encounter.header.number, units, 0, _STEPS_SEARCHED) if units else []
    views = ((step.message, as_it_stands(seat, outsider, step)) for step in steps.several(db, channel, recent))
    asked = ((message, view) for message, view in views if message and view and not view.rolled.isdisjoint(units))
    return [Posted(message, view) for message, view in asked if not view.events_of(events.TurnBegan)]

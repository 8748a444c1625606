"""The rolls that auto-roll makes unasked."""

from bot.rules import events
from bot.rules.encounter.draft import Draft
from bot.rules.games import game_of


def roll_unasked(draft: Draft, since: int) -> None:
    """Whatever the events from there on have left owing."""
    owing = (event for event in draft.events[since:] if isinstance(event, events.UnitEvent) and event.after.status)
    for unit_id in dict.fromkeys(event.unit.id for event in owing):
        unit = draft.units.get(unit_id)
        if unit and unit.owes_a_roll and draft.auto_rolls(unit):
            game_of(unit).roll_what_is_owed(draft, unit)

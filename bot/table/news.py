"""News is what happens to unseen units, the rolls that hidden units owe, and the units that an ending leaves out.

The channel cannot be told, so those who should know are told in private with their next command.
"""

from bot.rules import actions, events
from bot.rules.base_unit import Person
from bot.rules.history.step import Step
from bot.rules.secrecy.views import People, StepView, left_owing
from bot.store import step_notes, steps
from bot.table.posted_cards import as_it_stands
from bot.table.seat import Seat

_AT_A_TIME = 10


def spread(seat: Seat, step: Step) -> None:
    """Store the step as news for everyone who should hear of it."""
    party = seat.channel.party
    hidden_rolls = (event.unit for event in left_owing(step.record.events) if event.unit.visibility != "open")
    to_tell: set[Person] = {person for unit in hidden_rolls for person in party.crew_of(unit)}
    adds_or_edits = actions.includes(step.record.action, actions.Add | actions.EditUnit)
    for event in step.record.own_events if adds_or_edits else ():
        if isinstance(event, events.Edited) and event.name_lost:
            to_tell |= {*party.gms, *event.unit.crew}
        elif isinstance(event, events.UnitEvent) and event.unit.visibility == "unseen" and not seat.audience.is_gm:
            to_tell |= party.gms
    if _may_catch_the_unseen(step):
        caught = (event.unit for event in step.record.events if isinstance(event, events.UnderFire))
        to_tell |= {person for unit in caught if unit.visibility == "unseen" for person in party.crew_of(unit)}
    if any(map(_is_for_the_gms, step.record.events[len(step.record.own_events) :])):
        to_tell |= party.gms
    if to_tell:
        step_notes.add_news(seat.db, seat.channel.id, to_tell & seat.channel.people.keys(), step.id)
        seat.channel = seat.channel._replace(with_news=seat.channel.with_news | to_tell)


def _is_for_the_gms(event: events.Event) -> bool:
    """Say whether this event from a nova, a `When` line or an ending is one that the channel's card leaves out."""
    is_on_an_unseen_unit = isinstance(event, events.UnitEvent) and event.unit.visibility == "unseen"
    return is_on_an_unseen_unit or isinstance(event, events.StillToCome)


def _may_catch_the_unseen(step: Step) -> bool:
    """Whether the step may hit units that nobody named, because the map finds who is in a blast."""
    parts = actions.parts_of(step.record.action)
    if any(isinstance(event, events.Nova) for event in step.record.events):
        return True
    return any(isinstance(part, actions.Next) or (isinstance(part, actions.Strike) and part.centred) for part in parts)


def take(seat: Seat) -> tuple[list[StepView], People]:
    """Give the caller's news, and remove it from the store."""
    untold = step_notes.take_news(seat.db, seat.channel.id, seat.me, _AT_A_TIME)
    stored = steps.several(seat.db, seat.channel.id, untold)
    projection = seat.projection()
    views = (as_it_stands(seat, projection, step) for step in stored if step.state == "live")
    return [view for view in views if view and (view.owing or not view.rolled)], seat.channel.people

"""What others do to unseen units. The channel cannot be told, so those who should know hear with their next command."""

from bot.rules import actions, events
from bot.rules.history.step import Step
from bot.rules.identity import Person
from bot.rules.secrecy.views import People, StepView
from bot.store import news, steps
from bot.table.seat import Seat

_AT_A_TIME = 10


def spread(seat: Seat, step: Step) -> None:
    if not actions.includes(step.record.action, actions.Add | actions.EditUnit):
        return
    to_tell: set[Person] = set()
    for event in step.record.events:
        if isinstance(event, events.Edited) and event.name_lost:
            to_tell |= {*seat.channel.party.gms, *event.unit.crew}
        elif isinstance(event, events.UnitEvent) and event.unit.visibility == "unseen" and not seat.audience.is_gm:
            to_tell |= seat.channel.party.gms
    if to_tell:
        news.add(seat.db, seat.channel.id, to_tell & seat.channel.people.keys(), step.id)
        seat.channel = seat.channel._replace(with_news=seat.channel.with_news | to_tell)


def take(seat: Seat) -> tuple[list[StepView], People]:
    stored = steps.several(seat.db, seat.channel.id, news.take(seat.db, seat.channel.id, seat.me, _AT_A_TIME))
    projection = seat.projection()
    views = (projection.step(step) for step in stored if step.state == "live")
    return [view for view in views if view], seat.channel.people

"""What has happened to a console's units since its viewer last looked."""

from collections.abc import Collection
from typing import NamedTuple

from bot.rules import events
from bot.rules.secrecy.views import Exchange, StepView, left_waiting
from bot.rules.values import limits
from bot.store import steps
from bot.table.seat import Seat

_NO_NEWS = ("joined", "edited", "crew", "armed", "supplied", "placed")
_EXCHANGES_READ = 1_000  # after which older steps are left unread, so that a console stays quick in a huge fight


class Happening(NamedTuple):
    """One thing that happened to a unit, and the step that it was part of."""

    exchange: Exchange
    step: StepView


class Lately(NamedTuple):
    """The things that have happened to some units since a given step."""

    happenings: list[Happening]  # oldest first
    is_all: bool  # no older step was left unread


def lately(seat: Seat, units: Collection[int], after: int) -> Lately:
    """What others have done to the units or with them, and what their attacks came to, since the step `after`."""
    named = steps.naming(seat.db, seat.channel.id, seat.encounter.header.number, units, after, limits.STEPS.most)
    is_all = len(named) < limits.STEPS.most
    newest_first: list[Happening] = []
    read = 0
    for step in seat.views_of(named):
        if read > _EXCHANGES_READ:
            is_all = False
            break
        read += len(step.exchanges)
        standing = step.now if step.amended_in else step
        if standing and (standing.author != seat.me or standing.events_of(events.TurnBegan)):
            to_them = (each for each in _news_in(standing, named) if _involves(each, units))
            newest_first += reversed([Happening(each, standing) for each in to_them])
    return Lately(newest_first[::-1], is_all)


def _involves(exchange: Exchange, units: Collection[int]) -> bool:
    return any(unit and unit.id in units for unit in (exchange.target, exchange.attacker))


def _news_in(step: StepView, others_told: Collection[int]) -> list[Exchange]:
    """The step's exchanges, less its set-up, and less what is told elsewhere.

    An attack that waited is told by its answer. An amendment is told by the step that it corrected, or if that is not
    told, by the difference that it made.
    """
    for amended in step.events_of(events.Amended):
        return [] if amended.step in others_told else [each for each in step.exchanges if each.has("corrected")]
    return [each for each in step.exchanges if not (each.has(*_NO_NEWS) or left_waiting(each.events))]

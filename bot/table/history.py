"""Reading the log."""

from collections.abc import Iterator
from itertools import islice

from bot.rules.base_unit import Ref
from bot.rules.secrecy.views import LogPage, PastFight, People, StepView
from bot.rules.values.names import find
from bot.rules.values.refusal import Refusal
from bot.store import steps
from bot.table.posted_cards import as_it_stands
from bot.table.seat import Seat

_STEPS_SEARCHED = 200  # for the name of a unit that has left


def figures(seat: Seat, step_id: int) -> tuple[StepView, People]:
    """A step in full, for a caller who may see more of it than the channel does."""
    step = seat.step(step_id)
    view = as_it_stands(seat, seat.projection(), step) if step else None
    if not (step and view) or view == as_it_stands(seat, seat.projection(private=False), step):
        raise Refusal("no_figures")
    return view, seat.channel.people


def working(seat: Seat, step_id: int) -> tuple[StepView, People]:
    """A step in full, as far as the caller may see it."""
    step = seat.step(step_id)
    view = as_it_stands(seat, seat.projection(), step) if step else None
    if not view:
        raise Refusal("no_figures")
    return view, seat.channel.people


def fight_number(seat: Seat, fight: int | None) -> int:
    """Check the number of a fight that was asked for. By default it is the latest."""
    seat.must_have_fought()
    latest = seat.encounter.header.number
    if fight is not None and fight > latest:
        raise Refusal("no_such_fight", latest=latest)
    return fight or latest


def unit_in_log(seat: Seat, typed: str, fight: int) -> Ref:
    """Find a unit by name among those in the fight, or those that the log's last pages name."""
    in_play = seat.projection().known_units() if fight == seat.encounter.header.number else []
    known = {unit.name: unit.ref for unit in in_play}
    if typed not in known:  # a name from autocomplete needs no reading of the log
        recent = islice(step_views(seat, fight, None, private=True), _STEPS_SEARCHED)
        for unit in (unit for step in recent for unit in reversed(_named_in(step))):
            known.setdefault(unit.name, unit)
    return known[find(typed, known, "unit")]


def _named_in(step: StepView) -> list[Ref]:
    exchanges = [*step.exchanges, *(step.now.exchanges if step.now else ())]
    return [unit for exchange in exchanges for unit in (exchange.target, exchange.attacker) if unit]


def step_views(
    seat: Seat, fight: int, unit: int | None, before: int | None = None, *, private: bool
) -> Iterator[StepView]:
    """A fight's steps as the reader sees them, newest first. With `unit`, only those in which that unit can be seen."""
    stored = steps.log(seat.db, seat.channel.id, fight, unit, before)
    views = filter(None, map(seat.projection(private=private).step, stored))
    return (view for view in views if not unit or any(ref.id == unit for ref in _named_in(view)))


def log_page(seat: Seat, fight: int, unit: int | None, before: int | None, *, private: bool, size: int = 8) -> LogPage:
    views = list(islice(step_views(seat, fight, unit, before, private=private), size + 1))
    named = next((ref for view in views for ref in _named_in(view) if unit and ref.id == unit), None)
    return LogPage(fight, named, views[:size], views[size - 1].id if len(views) > size else None, seat.channel.people)


def past_fights(seat: Seat, before: int | None, size: int) -> list[PastFight]:
    seat.must_have_fought()
    now = seat.encounter.header
    return list(steps.fights(seat.db, seat.channel.id, before, size, going_on=now.number if now.live else None))

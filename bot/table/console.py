"""Opening a console, and checking each press on one afresh."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from bot.rules import actions, limits
from bot.rules.actions import Action
from bot.rules.console.firing import Odds, odds_of
from bot.rules.console.layout import Layout, lay_out
from bot.rules.console.lookout import Lookout, lookout
from bot.rules.console.offers import Viewer
from bot.rules.console.past import LastAttack, Past, attacks_in
from bot.rules.console.picks import Picks
from bot.rules.identity import Person
from bot.rules.refusal import Refusal
from bot.rules.secrecy.views import EncounterView, People, Played, StepView
from bot.store import deeds, picks, steps
from bot.table.play import play
from bot.table.seat import Seat

_STEPS_TOLD = 4
_ODDS_SHOWN = 3
_NO_NEWS = ("joined", "edited", "crew", "armed", "supplied", "placed", "plotted")


class Stamp(NamedTuple):
    """What each part of a console carries in its id: whose it is, and how things stood when it was drawn."""

    person: Person
    picks: int  # their label
    turn: int
    seen: int  # the newest step that named any unit that it acts on


class Console(NamedTuple):
    stamp: Stamp
    layout: Layout
    odds: list[Odds]
    lately: list[StepView]  # what has happened to its units since the caller last acted, oldest first
    has_more_lately: bool
    table: EncounterView
    people: People
    is_stored: bool  # its picks
    lookout: Lookout | None = None


class Stale(Exception):
    """The fight has moved on since the console was drawn."""

    def __init__(
        self, since: Collection[StepView] = (), *, turn_passed: bool = False, by_the_caller: bool = False
    ) -> None:
        self.since = since
        self.turn_passed = turn_passed
        self.by_the_caller = by_the_caller  # as in a double tap


def _viewer(seat: Seat) -> Viewer:
    seat.must_be_live()
    return Viewer(seat.encounter, seat.audience, seat.channel.party, seat.projection())


def _past(seat: Seat) -> Past:
    db, channel = seat.db, seat.channel.id

    @cache
    def attacks_of(step_id: int) -> dict[int, LastAttack]:
        step = steps.get(db, channel, step_id)
        return attacks_in(step) if step else {}

    def last_attack(unit: int) -> LastAttack | None:
        step_id = deeds.last_attack(db, channel, unit)
        return attacks_of(step_id).get(unit) if step_id else None

    return Past(deeds.who_has_acted(db, channel, seat.encounter.header.turn), last_attack)


def _layout(seat: Seat, picked: Picks) -> Layout:
    return lay_out(_viewer(seat), picked, _past(seat))


def pick(seat: Seat, picked: Picks, change: Callable[[Layout], Picks]) -> Picks:
    layout = _layout(seat, picked)
    if layout.picks.units != picked.units:
        raise Stale
    return change(layout)


def _involved(picked: Picks, action: Action | None) -> set[int]:
    attacks = (part for part in actions.parts_of(action) if isinstance(part, actions.Attack))
    return {*picked.units, *(target for attack in attacks for target in attack.targets)}


def _naming(seat: Seat, units: Collection[int], after: int, most: int) -> list[int]:
    return steps.naming(seat.db, seat.channel.id, seat.encounter.header.number, units, after, most)


def _told(seat: Seat, step_ids: list[int]) -> Iterator[StepView]:
    return filter(None, map(seat.projection().step, steps.several(seat.db, seat.channel.id, step_ids)))


def _lately(seat: Seat, person: Person, units: Collection[int]) -> Iterator[StepView]:
    """Newest first, and only what was done to the units."""
    last_acted = steps.newest_by(seat.db, seat.channel.id, seat.encounter.header.number, person)
    for step in _told(seat, _naming(seat, units, last_acted, limits.STEPS.most)):
        if standing := step.now if step.amended_in else step:
            to_them = [each for each in standing.exchanges if each.target and each.target.id in units]
            if told := [each for each in to_them if not each.has(*_NO_NEWS)]:
                yield standing._replace(exchanges=told)


def draw(seat: Seat, picked: Picks) -> Console:
    viewer = _viewer(seat)
    layout, person = lay_out(viewer, picked, _past(seat)), seat.me
    involved = {unit for offer in layout.firing.offers for unit in _involved(layout.picks, offer.action)}
    seen = _naming(seat, involved | set(layout.picks.units), 0, 1)
    stamp = Stamp(person, picks.label_of(layout.picks), seat.encounter.header.turn, max(seen, default=0))
    lately = list(islice(_lately(seat, person, layout.picks.units), _STEPS_TOLD + 1))
    fire = [offer for offer in layout.offers if offer.kind == "fire"]
    return Console(
        stamp,
        layout,
        odds_of(viewer, fire[0], _ODDS_SHOWN) if fire else [],
        lately[:_STEPS_TOLD][::-1],
        len(lately) > _STEPS_TOLD,
        seat.scene(private=False).view,
        seat.channel.people,
        is_stored=picks.get(seat.db, seat.channel.id, person, stamp.picks) is not None,
        lookout=lookout(viewer, layout.picks.units[0]),
    )


def for_unit(seat: Seat, typed: str | None) -> Picks:
    if typed is None:
        return Picks()
    units = seat.units(typed)
    for unit in units:
        seat.audience.must_run(unit)
    if len(units) > 1:
        seat.audience.must_be_gm("pick several units")
    return Picks(units=tuple(unit.id for unit in units))


def for_an_answer(seat: Seat) -> Picks:
    """A GM may answer for anyone, but their own units come first."""
    seat.must_be_live()
    attacked = [unit for unit in seat.units_run() if unit.incoming]
    if not attacked:
        raise Refusal("no_attacks_for_you")
    return Picks() if any(unit.incoming for unit in seat.own_units()) else Picks(units=(attacked[0].id,))


def recall(seat: Seat, stamp: Stamp) -> Picks | None:
    """None if they are too old to be remembered."""
    if stamp.person != seat.audience.person:
        raise Refusal("not_your_console")
    return picks.get(seat.db, seat.channel.id, stamp.person, stamp.picks)


def _must_be_fresh(seat: Seat, stamp: Stamp, units: Collection[int]) -> None:
    """Only what the caller can see makes a console stale."""
    changed = _naming(seat, units, stamp.seen, limits.STEPS.most)
    if stamp.seen and not steps.is_live(seat.db, seat.channel.id, stamp.seen):
        changed.append(stamp.seen)
    since = list(islice(_told(seat, changed), _STEPS_TOLD))
    turn_passed = stamp.turn != seat.encounter.header.turn
    if since or turn_passed:
        by_the_caller = {(step.author, step.state) for step in since} == {(stamp.person, "live")}
        raise Stale(since[::-1], turn_passed=turn_passed, by_the_caller=by_the_caller)


def fresh(seat: Seat, stamp: Stamp, picked: Picks) -> Layout:
    """The console as it would be drawn now, if that is still for the same units as they were."""
    _must_be_fresh(seat, stamp, picked.units)
    layout = _layout(seat, picked)
    if layout.picks.units != picked.units:
        raise Stale
    return layout


def press(seat: Seat, stamp: Stamp, picked: Picks, meant: Callable[[Layout], Action | None]) -> Played:
    """`meant` finds the action on the console as it would be drawn now."""
    action = meant(fresh(seat, stamp, picked))
    if action is None:
        _must_be_fresh(seat, stamp, _aimed_at(seat, picked))  # it may be the target that has gone
        raise Stale
    _must_be_fresh(seat, stamp, _involved(picked, action))
    played = play(seat, action)
    assert isinstance(played, Played)  # a console's action leaves nothing out, and needs no approval
    return played


def _aimed_at(seat: Seat, picked: Picks) -> set[int]:
    last_attacks = filter(None, map(_past(seat).last_attack, picked.units))
    return {picked.target or 0, *(last.target for last in last_attacks)}


def offered(key: int, layout: Layout) -> Action | None:
    return next((offer.action for offer in layout.offers if offer.key == key), None)


def after(played: Played, seat: Seat, picked: Picks) -> Picks:
    """It stays with its units, until a turn begins, they have their order, or they were picked only to answer."""
    step = played.private or played.public
    kinds = {event.type for event in step.events} if step else set()
    attacked = {unit.id for unit in seat.own_units() if unit.incoming or unit.owes_a_roll}
    was_an_answer = played.answered or played.rolled
    if kinds & {"turn", "revealed", "plotted"} or (
        was_an_answer and attacked.isdisjoint(picked.units) and (attacked or picked.units[1:])
    ):
        return Picks()
    return Picks(units=picked.units) if kinds & {"aimed", "fired", "ordnance"} else picked.but(pages={})

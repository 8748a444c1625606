"""Drawing a console, and checking each press on one against the fight as it now stands."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import NamedTuple

from bot.rules import actions
from bot.rules.actions import Action
from bot.rules.base_unit import Person
from bot.rules.choices.answers import is_called_on
from bot.rules.choices.choice import Viewer, stable_id
from bot.rules.console.fire_panel import AttackOdds, odds_of
from bot.rules.console.layout import Layout, choice_with_id, lay_out, selectable_units
from bot.rules.console.picks import Picks
from bot.rules.secrecy.views import EncounterView, People, Played, StepView
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.store import picks, steps
from bot.table.play import play
from bot.table.seat import Seat

_STEPS_TOLD = 4
_ODDS_SHOWN = 3
_NO_NEWS = ("joined", "edited", "crew", "armed", "supplied", "placed", "plotted")


class Stamp(NamedTuple):
    """What each button and menu of a console carries in its id: whose it is, and how things stood when it was drawn."""

    person: Person
    picks: int  # the id under which the picks are stored
    turn: int
    seen: int  # the newest step that named any unit that it acts on


class Console(NamedTuple):
    """Everything that a console's card is drawn from."""

    stamp: Stamp
    layout: Layout
    odds: list[AttackOdds]
    lately: list[StepView]  # what has happened to its units since the caller last acted, oldest first
    has_more_lately: bool
    table: EncounterView
    people: People
    is_stored: bool  # whether its picks are in the store already


class Stale(Exception):
    """The fight has moved on since the console was drawn."""

    def __init__(
        self, since: Collection[StepView] = (), *, turn_passed: bool = False, by_the_caller: bool = False
    ) -> None:
        self.since = since
        self.turn_passed = turn_passed
        self.by_the_caller = by_the_caller  # the caller made every change, as in a double tap


def _involved(picked: Picks, action: Action | None) -> set[int]:
    """The ids of the picked units, and of the action's targets."""
    attacks = (part for part in actions.parts_of(action) if isinstance(part, actions.Attack))
    return {*picked.units, *(target for attack in attacks for target in attack.targets)}


def _steps_naming(seat: Seat, units: Collection[int], after: int, most: int) -> list[int]:
    """The ids of this fight's steps that name any of the units, newest first."""
    return steps.naming(seat.db, seat.channel.id, seat.encounter.header.number, units, after, most)


def _lately(seat: Seat, person: Person, units: Collection[int]) -> Iterator[StepView]:
    """The steps since the person last acted, newest first, cut down to what was done to these units."""
    last_acted = steps.newest_by(seat.db, seat.channel.id, seat.encounter.header.number, person)
    for step in seat.views_of(_steps_naming(seat, units, last_acted, limits.STEPS.most)):
        standing = step.now if step.amended_in else step
        if standing:
            to_them = [each for each in standing.exchanges if each.target and each.target.id in units]
            worth_telling = [each for each in to_them if not each.has(*_NO_NEWS)]
            if worth_telling:
                yield standing._replace(exchanges=worth_telling)


def for_unit(seat: Seat, typed: str | None) -> Picks:
    """The picks with which /play opens a console."""
    if typed is None:
        return Picks()
    units = seat.units_to_run(typed)
    if len(units) > 1:
        seat.audience.must_be_gm("pick several units")
    return Picks(units=tuple(unit.id for unit in units))


def for_an_answer(seat: Seat) -> Picks:
    """The picks that open a console on a waiting attack. A GM may answer for anyone, but their own units come first."""
    seat.must_be_live()
    attacked = [unit for unit in seat.units_run() if unit.incoming]
    if not attacked:
        raise Refusal("no_attacks_for_you")
    return Picks() if any(unit.incoming for unit in seat.own_units()) else Picks(units=(attacked[0].id,))


def _must_be_fresh(seat: Seat, stamp: Stamp, units: Collection[int]) -> None:
    """Raise `Stale` if the turn or these units have changed since the console was drawn, as far as the caller sees."""
    changed = _steps_naming(seat, units, stamp.seen, limits.STEPS.most)
    if stamp.seen and not steps.is_live(seat.db, seat.channel.id, stamp.seen):
        changed.append(stamp.seen)
    since = list(islice(seat.views_of(changed), _STEPS_TOLD))
    turn_passed = stamp.turn != seat.encounter.header.turn
    if since or turn_passed:
        by_the_caller = {(step.author, step.state) for step in since} == {(stamp.person, "live")}
        raise Stale(since[::-1], turn_passed=turn_passed, by_the_caller=by_the_caller)


def _viewer(seat: Seat) -> Viewer:
    return Viewer(seat.encounter, seat.audience, seat.channel.party, seat.last_seen)


def draw(seat: Seat, picked: Picks) -> Console:
    viewer = _viewer(seat)
    layout = lay_out(viewer, picked)
    attacks = layout.of_kind("attack", "again")
    involved = set(layout.picks.units).union(*(_involved(layout.picks, each.action) for each in attacks))
    seen = max(_steps_naming(seat, involved, 0, 1), default=0)
    stamp = Stamp(seat.me, stable_id(layout.picks), seat.encounter.header.turn, seen)
    lately = list(islice(_lately(seat, stamp.person, layout.picks.units), _STEPS_TOLD + 1))
    return Console(
        stamp=stamp,
        layout=layout,
        odds=[odds for fire in layout.of_kind("attack") for odds in odds_of(viewer, fire, _ODDS_SHOWN)],
        lately=lately[:_STEPS_TOLD][::-1],
        has_more_lately=len(lately) > _STEPS_TOLD,
        table=seat.view(private=False).fight,
        people=seat.channel.people,
        is_stored=picks.has(seat.db, seat.channel.id, stamp.person, stamp.picks),
    )


def recall(seat: Seat, stamp: Stamp) -> Picks | None:
    """The picks that a console was drawn with, or None if they are too old to be remembered."""
    if stamp.person != seat.audience.person:
        raise Refusal("not_your_console")
    return picks.get(seat.db, seat.channel.id, stamp.person, stamp.picks)


def _still_picked(seat: Seat, stamp: Stamp, *, must_be_fresh: bool) -> Picks:
    """The console's picks. It raises `Stale` unless the caller may still pick all of their units."""
    picked = recall(seat, stamp)
    if picked is None:
        raise Stale
    if must_be_fresh:
        _must_be_fresh(seat, stamp, picked.units)
    if not set(picked.units) <= {unit.id for unit in selectable_units(_viewer(seat), picked)}:
        raise Stale
    return picked


def layout_of(seat: Seat, stamp: Stamp, *, must_be_fresh: bool = True) -> Layout:
    """Lay the console out as it would be drawn now."""
    picked = _still_picked(seat, stamp, must_be_fresh=must_be_fresh)
    return lay_out(_viewer(seat), picked)


class Pressed(NamedTuple):
    played: Played
    picks: Picks  # with which the console is drawn next


def choose(seat: Seat, stamp: Stamp, choice_id: int) -> Pressed:
    """Take the choice that a button or a menu entry names."""
    picked = _still_picked(seat, stamp, must_be_fresh=True)
    choice = choice_with_id(_viewer(seat), picked, choice_id)
    return _take(seat, stamp, picked, choice.action if choice else None)


def submit(seat: Seat, stamp: Stamp, read_action: Callable[[Layout], Action | None]) -> Pressed:
    """Take the action that a filled-in form asks for."""
    layout = layout_of(seat, stamp)
    return _take(seat, stamp, layout.picks, read_action(layout))


def _take(seat: Seat, stamp: Stamp, picked: Picks, action: Action | None) -> Pressed:
    if action is None:  # if that is because the target has gone, the caller is told what became of it
        last_attacks = filter(None, (seat.encounter.unit(unit).last_attack for unit in picked.units))
        _must_be_fresh(seat, stamp, {picked.target or 0, *(last.target for last in last_attacks)})
        raise Stale
    _must_be_fresh(seat, stamp, _involved(picked, action))
    played = play(seat, action)
    if not isinstance(played, Played):  # it was whole when it was drawn, and would now need a question
        raise Stale
    return Pressed(played, _picks_after(seat, played, picked))


def _picks_after(seat: Seat, played: Played, picked: Picks) -> Picks:
    """The picks for the console's next drawing.

    It keeps its units until a turn begins, they have their order, or they have given the answer they were picked for.
    """
    step = played.private or played.public
    kinds = {event.type for event in step.events} if step else set()
    if kinds & {"turn", "revealed", "plotted"}:
        return Picks()
    if played.outdated:
        called_on = {unit.id for unit in seat.own_units() if is_called_on(unit)}
        if called_on.isdisjoint(picked.units) and (called_on or len(picked.units) > 1):
            return Picks()
    return Picks(units=picked.units) if kinds & {"aimed", "fired", "ordnance"} else picked.but(pages={})

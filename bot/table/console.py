"""Drawing a console, and checking each press on one against the fight as it now stands."""

from collections.abc import Callable, Collection
from itertools import islice
from typing import NamedTuple

from bot.rules import actions, events
from bot.rules.actions import Action
from bot.rules.allowance import is_spent
from bot.rules.base_unit import Person
from bot.rules.choices.answers import is_called_on
from bot.rules.choices.choice import Viewer, stable_id
from bot.rules.choices.forecast import Forecast
from bot.rules.console.advice import advised
from bot.rules.console.fire_panel import AttackOdds, odds_of, weapons_compared
from bot.rules.console.helm import still_unsealed
from bot.rules.console.layout import Layout, choice_with_id, lay_out
from bot.rules.console.picks import Picks
from bot.rules.console.units import after_acting, selectable_units
from bot.rules.secrecy.views import EncounterView, People, Played, Requested, StepView
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.store import picks, steps
from bot.table.lately import Lately, lately
from bot.table.play import play
from bot.table.seat import Seat

_STEPS_TOLD = 4
_ODDS_SHOWN = 3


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
    compared: dict[str, Forecast]  # its weapons by name, against the target's bar that is up, the best first
    lately: Lately  # what has happened to its units since the caller last acted
    follows_a_step: bool  # the caller has just acted, so `lately` is what they had not seen when they did
    table: EncounterView
    people: People
    is_stored: bool  # whether its picks are in the store already

    @property
    def names(self) -> dict[int, str]:
        """Give the name of each unit that the console could speak of."""
        return {view.ref.id: view.ref.name for view in (*self.table.units, *self.layout.selectable)}


class Stale(Exception):
    """A press would no longer do what it was drawn to do."""

    def __init__(
        self,
        since: Collection[StepView] = (),
        *,
        turn_passed: bool = False,
        by_the_caller: bool = False,
        starts_the_move: bool = False,
    ) -> None:
        self.since = since
        self.turn_passed = turn_passed
        self.by_the_caller = by_the_caller  # the caller made every change, as in a double tap
        self.starts_the_move = starts_the_move  # all that has changed is that the others have their orders


def _involved(picked: Picks, action: Action | None) -> set[int]:
    """The ids of the picked units, and of the action's targets."""
    attacks = (part for part in actions.parts_of(action) if isinstance(part, actions.Attack))
    return {*picked.units, *(target for attack in attacks for target in attack.targets)}


def _steps_naming(seat: Seat, units: Collection[int], after: int, most: int) -> list[int]:
    """The ids of this fight's steps that name any of the units, newest first."""
    return steps.naming(seat.db, seat.channel.id, seat.encounter.header.number, units, after, most)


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
    party = seat.channel.party
    is_theirs = any(seat.me in party.acting_for(unit) for unit in attacked)
    first = min(attacked, key=lambda unit: seat.me not in party.crew_of(unit))
    return Picks() if is_theirs else Picks(units=(first.id,))


def _viewer(seat: Seat) -> Viewer:
    return Viewer(seat.encounter, seat.audience, seat.channel.party, seat.last_seen)


def draw(seat: Seat, picked: Picks, seen: int | None = None) -> Console:
    """Draw a console. Straight after a step of the caller's, `seen` is the newest that they knew of in taking it."""
    viewer = _viewer(seat)
    layout = lay_out(viewer, picked)
    attacks = layout.of_kind("attack", "again")
    involved = set(layout.picks.units).union(*(_involved(layout.picks, each.action) for each in attacks))
    header = seat.encounter.header
    stamp = Stamp(seat.me, stable_id(layout.picks), header.turn, max(_steps_naming(seat, involved, 0, 1), default=0))
    last_acted = steps.newest_by(seat.db, seat.channel.id, header.number, seat.me, skip=int(seen is not None))
    return Console(
        stamp=stamp,
        layout=layout,
        odds=[odds for fire in layout.of_kind("attack") for odds in odds_of(viewer, fire, _ODDS_SHOWN)],
        compared=weapons_compared(viewer, layout.fire),
        lately=lately(seat, layout.picks.units, after=max(last_acted, seen or 0)),
        follows_a_step=seen is not None,
        table=seat.view(private=False).fight,
        people=seat.channel.people,
        is_stored=picks.has(seat.db, seat.channel.id, stamp.person, stamp.picks),
    )


def recall(seat: Seat, stamp: Stamp) -> Picks | None:
    """The picks that a console was drawn with, or None if they are too old to be remembered."""
    if stamp.person != seat.audience.person:
        raise Refusal("not_your_console")
    return picks.get(seat.db, seat.channel.id, stamp.person, stamp.picks)


def _stale(seat: Seat, stamp: Stamp, picked: Picks, *, starts_the_move: bool = False) -> Stale:
    """The `Stale` for a press, with what has since happened to its units and their targets, as the caller sees it."""
    last_attacks = (unit.last_attack for unit in seat.encounter.units if unit.id in picked.units)
    units = {*picked.units, picked.target or 0, *(last.target for last in last_attacks if last)}
    changed = _steps_naming(seat, units, stamp.seen, limits.STEPS.most)
    if stamp.seen and not steps.is_live(seat.db, seat.channel.id, stamp.seen):
        changed.append(stamp.seen)
    since = list(islice(seat.views_of(changed), _STEPS_TOLD))
    return Stale(
        since[::-1],
        turn_passed=_has_turn_passed(seat, stamp),
        by_the_caller={(step.author, step.state) for step in since} == {(stamp.person, "live")},
        starts_the_move=starts_the_move and not since,
    )


def _has_turn_passed(seat: Seat, stamp: Stamp) -> bool:
    return stamp.turn != seat.encounter.header.turn


def _is_a_double_tap(seat: Seat, stamp: Stamp, picked: Picks, action: Action) -> bool:
    """Whether the caller has taken this very action since the console was drawn."""
    since = steps.several(seat.db, seat.channel.id, _steps_naming(seat, picked.units, stamp.seen, limits.STEPS.most))
    return any(step.author == stamp.person and step.record.action == action for step in since)


def _still_picked(seat: Seat, stamp: Stamp) -> Picks:
    """The console's picks. It raises `Stale` unless the caller may still pick all of their units."""
    picked = recall(seat, stamp)
    if picked is None:
        raise Stale
    if not set(picked.units) <= {unit.id for unit in selectable_units(_viewer(seat), picked)}:
        raise _stale(seat, stamp, picked)
    return picked


def layout_of(seat: Seat, stamp: Stamp) -> Layout:
    """Lay the console out as it would be drawn now."""
    return lay_out(_viewer(seat), _still_picked(seat, stamp))


def suggested(seat: Seat, stamp: Stamp) -> Picks:
    return advised(_viewer(seat), _still_picked(seat, stamp).but(advice=None))


def layout_for_a_form(seat: Seat, stamp: Stamp) -> Layout:
    """The layout from which a form is opened or read. A dodge's form numbers the attacks, so none may have changed."""
    layout = layout_of(seat, stamp)
    if layout.attacks:
        is_stale = any(seat.views_of(_steps_naming(seat, layout.picks.units, stamp.seen, limits.STEPS.most)))
    else:
        is_stale = _has_turn_passed(seat, stamp)
    if is_stale:
        raise _stale(seat, stamp, layout.picks)
    return layout


class Pressed(NamedTuple):
    played: Played | Requested  # taking from the fallen may need a GM's approval
    picks: Picks  # those that the console had when it was pressed
    has_a_unit_left: bool  # a `When` line may have taken the caller's last away


def choose(seat: Seat, stamp: Stamp, choice_id: int, promise: int) -> Pressed:
    """Take the choice that a button or a menu entry names, if it would still do what it promised."""
    picked = _still_picked(seat, stamp)
    viewer = _viewer(seat)
    choice = choice_with_id(viewer, picked, choice_id)
    if choice is None or _is_a_double_tap(seat, stamp, picked, choice.action):
        raise _stale(seat, stamp, picked)
    is_owed = actions.includes(choice.action, actions.Defend | actions.RollHT)  # and is the same in any turn
    if _has_turn_passed(seat, stamp) and not is_owed:
        raise _stale(seat, stamp, picked)
    choice = viewer.tried(choice)
    if choice.promise != promise:
        raise _stale(seat, stamp, picked, starts_the_move=choice.starts_the_move)
    return _take(seat, stamp, picked, choice.action)


def submit(seat: Seat, stamp: Stamp, read_action: Callable[[Layout], Action | None]) -> Pressed:
    """Take the action that a filled-in form asks for."""
    layout = layout_for_a_form(seat, stamp)
    action = read_action(layout)
    if action is None or _is_a_double_tap(seat, stamp, layout.picks, action):
        raise _stale(seat, stamp, layout.picks)
    return _take(seat, stamp, layout.picks, action)


def _take(seat: Seat, stamp: Stamp, picked: Picks, action: Action) -> Pressed:
    played = play(seat, action)
    if not isinstance(played, Played | Requested):  # it was whole when it was drawn, and would now need a question
        raise _stale(seat, stamp, picked)
    return Pressed(played, picked, bool(seat.units_run()))


def _after_moving(picked: Picks, seat: Seat, moved: events.Moved) -> Picks:
    """Give the picks with the enemy that the units have closed on as their target."""
    mark = moved.followed if moved.destination and moved.destination.way == "to" else None
    if mark is None or mark.id == picked.target:
        return picked
    by_id = {unit.id: unit for unit in seat.encounter.units}  # a `When` line may have taken either away
    mover, enemy = by_id.get(moved.unit.id), by_id.get(mark.id)
    is_an_enemy = mover and enemy and not mover.is_allied_with(enemy)
    return picked.but(target=mark.id, aim=None, bystanders=()) if is_an_enemy else picked


def picks_after(pressed: Pressed, seat: Seat) -> Picks:
    """The picks for the console's next drawing.

    It keeps its units until a turn begins, they have their order, they have used their turn, or they have given the
    answer that they were picked for.
    """
    played, picked, _ = pressed
    if isinstance(played, Requested):
        return picked.but(pages={})
    step = played.private or played.public
    kinds = {event.type for event in step.events} if step else set()
    picked = picked.but(advice=None) if kinds & {"finished", "decided"} else picked
    if kinds & {"turn", "revealed"}:
        return Picks()
    if picked.advice:  # they have taken it, so they are given the next
        return advised(_viewer(seat), picked.but(unsealed=still_unsealed(_viewer(seat), picked.unsealed)))
    if "plotted" in kinds:
        return Picks(unsealed=picked.unsealed)
    if played.outdated:
        theirs = (unit for unit in seat.encounter.units if seat.me in seat.channel.party.acting_for(unit))
        called_on = {unit.id for unit in theirs if is_called_on(unit)}
        if called_on.isdisjoint(picked.units) and (called_on or len(picked.units) > 1):
            return Picks(unsealed=picked.unsealed)
        return picked.but(pages={})
    units = [unit for unit in seat.encounter.units if unit.id in picked.units]
    for moved in step.events_of(events.Moved)[:1] if step else ():
        picked = _after_moving(picked, seat, moved)
    has_attacked = bool(kinds & {"aimed", "fired", "ordnance"})
    if has_attacked or (kinds & {"reloaded", "used"} and all(map(is_spent, units))):
        return after_acting(_viewer(seat), units)
    return picked.but(pages={}, on_rare_deeds=False)

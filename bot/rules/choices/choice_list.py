"""The one list of a unit's choices, as its crew sees the fight. The console and the deadline both draw on it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from bot.rules import actions
from bot.rules.actions import Guard
from bot.rules.choices import answers
from bot.rules.choices.attacks import Attackers
from bot.rules.choices.choice import Choice, Kind, Viewer
from bot.rules.choices.destinations import moves
from bot.rules.choices.game_choices import game_choices
from bot.rules.choices.orders import Navigator
from bot.rules.state.encounter import Unit
from bot.rules.state.gate import hindrance
from bot.rules.values.refusal import Refusal

_TAKINGS_OFFERED = 12  # each is tried on the rules whenever a console is drawn


def choices(
    viewer: Viewer, units: Sequence[Unit], *, leaving_out: Collection[Kind] = (), guards: Sequence[Guard] = ()
) -> list[Choice]:
    """Everything that the viewer may do now with one unit, or with several together.

    Attacks and sealed orders can run to thousands, so a caller that picks one by other means may leave those out.
    `guards` are the guns that have been picked for point defence, where they differ from the usual.
    """
    return list(viewer.allowed(candidates(viewer, units, leaving_out=leaving_out, guards=guards)))


def candidates(
    viewer: Viewer, units: Sequence[Unit], *, leaving_out: Collection[Kind] = (), guards: Sequence[Guard] = ()
) -> Iterator[Choice]:
    """The choices before they have been tried on the rules, which is the slow part. Answers and rolls come first."""
    if any(map(answers.is_called_on, units)):
        return owed_by(viewer, units, guards)
    return in_their_turn(viewer, units, leaving_out)


def owed_by(viewer: Viewer, units: Sequence[Unit], guards: Sequence[Guard]) -> Iterator[Choice]:
    """The candidates that settle what the units owe."""
    yield from answers.rolls(units)
    yield from answers.answers(viewer, units, guards)


def in_their_turn(viewer: Viewer, units: Sequence[Unit], leaving_out: Collection[Kind]) -> Iterator[Choice]:
    """The candidates of the units' own turn."""
    with suppress(Refusal):  # a unit that can neither attack nor steer may still have something to do
        if not viewer.header.takes_orders:
            attackers = Attackers(viewer, units)
            yield from () if "attack" in leaving_out else attackers.every_attack()
            yield from attackers.again()
        elif "seal" not in leaving_out:
            yield from Navigator(viewer, units).every_order()
    yield from moves(viewer, units)
    is_rare = game_choices(units[0]).is_rare
    yield from (Choice("deed", deed, is_rare=is_rare(units[0], deed)) for deed in _deeds(viewer, units))
    yield from _clocks(viewer)
    yield from _done_and_next(viewer)


def _deeds(viewer: Viewer, units: Sequence[Unit]) -> Iterable[actions.Action]:
    lead = units[0]
    game = game_choices(lead)
    if len(units) > 1:
        return game.group_deeds([unit for unit in units if game_choices(unit) is game and not hindrance(unit)])
    others = viewer.others_in_the_open(lead)
    takings = islice(game.takings(lead, others), _TAKINGS_OFFERED)
    return chain(game.deeds(lead, list(filter(lead.might_help, others))), takings)


def _clocks(viewer: Viewer) -> Iterator[Choice]:
    """Offer a GM the choice of advancing each clock that is not yet full."""
    for clock in viewer.header.clocks if viewer.who.is_gm else ():
        if not clock.is_full:
            yield Choice("clock", actions.SetClock(name=clock.name, filled=clock.filled + 1))


def _done_and_next(viewer: Viewer) -> Iterator[Choice]:
    """Done and Next, which end the person's turn with all of their units."""
    if not viewer.header.is_in_play:
        return
    awaited = viewer.ledger.awaited
    if viewer.person in awaited or (viewer.header.order == "free" and not viewer.who.is_gm):
        yield Choice("done", viewer.ledger.done_by(viewer.person))
    if not awaited or ((viewer.who.is_gm or viewer.header.is_overdue) and viewer.person not in awaited):
        yield Choice("next", actions.Next())

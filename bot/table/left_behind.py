"""The units that one fight leaves behind for the next, and which of them a new fight would drop."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from bot.rules import actions
from bot.rules.questions import ReplaceFight
from bot.rules.state.encounter import Unit
from bot.rules.values.names import folded
from bot.store import channels, step_notes, steps
from bot.table.seat import Seat


class Waiting(NamedTuple):
    """This is a unit that was left behind when /add, an import, a duel or a scene with no party opened a fight."""

    unit: Unit
    comes_back: Literal["like any other", "if a player's", "never"]


def may_go_on(units: Iterable[Unit | None]) -> list[Unit]:
    """Keep the units that could go on to another fight. A duel's never do, nor do any that have yet to arrive."""
    return [unit for unit in units if unit and not unit.in_a_duel and unit.absence != "to-come"]


def left_behind(seat: Seat, channel: channels.Channel) -> Iterator[Waiting]:
    """The units that wait for the channel's next start, newest first."""
    opening = steps.opening(seat.db, channel.id, channel.encounter.header.number)
    is_being_set_up = channel.encounter.header.round == 1  # nothing has been played since they were left
    has_another_party = False  # a fight since then has been played by other units
    while opening and _is_an_aside(opening.record.action):
        action, before = opening.record.action, opening.record.before
        imported = (
            may_go_on(opening.record.after.present_or_absent.values()) if isinstance(action, actions.Resume) else []
        )
        replaced = {folded(unit.name) for unit in imported}
        left = may_go_on(before.present_or_absent.values())
        units = [unit for unit in left if folded(unit.name) not in replaced]
        is_by_accident = opening.author not in channel.members.gms or (
            is_being_set_up and isinstance(action, actions.Add)
        )
        for unit in units:
            yield Waiting(
                unit, "never" if has_another_party else "like any other" if is_by_accident else "if a player's"
            )
        is_being_set_up &= before.header.round == 1
        opening = steps.opening(seat.db, channel.id, before.header.number)
        if not (opening and isinstance(opening.record.action, actions.Start)):  # a scene's guests replace no party
            has_another_party |= before.header.round > 1 and any(map(channel.members.players_of, units))


def _is_an_aside(opening: actions.Action | None) -> bool:
    """Whether a fight was opened by /add, an import, a duel or a scene with no party, and so carried no units over."""
    if isinstance(opening, actions.Start):
        return opening.is_an_aside
    return isinstance(opening, actions.Add | actions.Resume | actions.BeginDuel)


def who_stays(seat: Seat, action: actions.Start | actions.Resume) -> ReplaceFight:
    """List the units that would stay, return, be replaced and go if the action opened a new fight."""
    here = {unit.id: unit for unit in may_go_on(seat.encounter.everyone)}
    waiting = {} if _is_an_aside(action) else {unit.id: unit for unit, _ in left_behind(seat, seat.channel)}
    coming = action.units if isinstance(action, actions.Start) else ()
    in_the_file = action.encounter.everyone if isinstance(action, actions.Resume) else ()
    imported = {folded(unit.name) for unit in may_go_on(in_the_file)}
    at_stake = here | waiting
    crews = {unit.id: set(unit.crew) for unit in coming}
    # A fighter group that lands on its carrier is not lost, unless someone runs only the group.
    aboard = {unit.id for unit in at_stake.values() if unit.carrier in crews and set(unit.crew) <= crews[unit.carrier]}
    going = [unit for unit in at_stake.values() if unit.id not in crews and unit.id not in aboard]
    return ReplaceFight(
        live=seat.encounter.header.live,
        staying=[unit.ref for unit in coming if unit.id in here],
        arriving=[unit.ref for unit in coming if not unit.id],
        returning=[unit.ref for unit in coming if unit.id in waiting],
        replaced=[unit.ref for unit in going if folded(unit.name) in imported],
        going=[unit.ref for unit in going if folded(unit.name) not in imported],
        unanswered=sum(len(unit.incoming) for unit in here.values()),
    )


def under_every_id(seat: Seat, channel: int, unit: int) -> Iterator[int]:
    """The unit's id, and then each id that it was given in a later fight."""
    yield unit
    while (later := step_notes.last_seen(seat.db, channel, unit)) and later.id != unit:
        unit = later.id
        yield unit

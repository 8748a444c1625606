"""Starting a fight, and choosing which units carry over into it."""

from collections.abc import Iterator
from typing import Literal

from bot.rules import actions
from bot.rules.base_unit import Refresh
from bot.rules.moves.thrust.fighters import back_aboard
from bot.rules.questions import ReplaceFight
from bot.rules.state.encounter import TurnOrder, Unit
from bot.rules.state.party import Party
from bot.rules.state.ready_fights import Example, example_of
from bot.rules.values.names import unused
from bot.rules.values.refusal import Refusal
from bot.store import channels, step_notes, steps
from bot.table import questions
from bot.table.play import Outcome, play
from bot.table.seat import Seat

Keep = Literal["players", "all", "none"]


def start(seat: Seat, title: str | None, order: TurnOrder, keep: Keep, refresh: Refresh, source: int | None) -> Outcome:
    origin = _origin(seat, source)
    units = [unit.refreshed(refresh) for unit in back_aboard(_kept(seat, origin, keep), refresh)]
    if origin.id != seat.channel.id:
        units = _brought_here(seat, origin, units)
    action = actions.Start(title=title, order=order, units=tuple(units))
    question = questions.who_stays(seat, action)
    if seat.audience.is_gm and keep != "none" and _is_in_doubt(question, seat.channel.party):
        return questions.replace_fight(seat, action, question)
    return play(seat, action)


def _origin(seat: Seat, source: int | None) -> channels.Channel:
    """The channel that the units come from: this one, or another in which the caller is a GM."""
    if source is None or source == seat.channel.id:
        return seat.channel
    if source not in channels.run_by(seat.db, seat.me, seat.call.guild):
        raise Refusal("not_gm_there")
    return channels.load(seat.db, source)


def _kept(seat: Seat, origin: channels.Channel, keep: Keep) -> list[Unit]:
    if keep == "none":
        return []
    as_players = {
        (gm, later)
        for gm, unit in channels.units_as_players(seat.db, origin.id)
        for later in _under_every_id(seat, origin.id, unit)
    }

    def is_a_players(unit: Unit) -> bool:
        return any(person in origin.party.players or (person, unit.id) in as_players for person in unit.crew)

    kept = [unit for unit in origin.encounter.units if keep == "all" or is_a_players(unit)]
    for unit, by_a_player in _left_behind(seat, origin):
        if is_a_players(unit) or (keep == "all" and by_a_player):
            kept.append(unit.but(name=unused(unit.name, [other.name for other in kept])))
    return kept


def _under_every_id(seat: Seat, channel: int, unit: int) -> Iterator[int]:
    """The unit's id, and then each id that it was given in a later fight."""
    yield unit
    while (later := step_notes.last_seen(seat.db, channel, unit)) and later.id != unit:
        unit = later.id
        yield unit


def _left_behind(seat: Seat, origin: channels.Channel) -> Iterator[tuple[Unit, bool]]:
    """The units dropped when /add, an import or an example opened a fight, each with whether a player opened it."""
    opening = steps.opening(seat.db, origin.id, origin.encounter.header.number)
    while opening and _is_an_aside(opening.record.action):
        before = opening.record.before
        was_an_import = isinstance(opening.record.action, actions.Resume)
        imported = {unit.name for unit in opening.record.after.units.values() if unit and was_an_import}
        units = [unit for unit in before.units.values() if unit and unit.name not in imported]
        yield from ((unit, opening.author not in origin.party.gms) for unit in units)
        had_its_own_party = before.header.round > 1 and any(origin.party.players & set(unit.crew) for unit in units)
        opening = None if had_its_own_party else steps.opening(seat.db, origin.id, before.header.number)


def _is_an_aside(opening: actions.Action | None) -> bool:
    """Whether a fight was opened by /add, an import or an example, none of which carries units over."""
    if isinstance(opening, actions.Start):
        return example_of(opening.title, [unit.name for unit in opening.units if not unit.id]) is not None
    return isinstance(opening, actions.Add | actions.Resume)


def _brought_here(seat: Seat, origin: channels.Channel, units: list[Unit]) -> list[Unit]:
    """Ready another channel's units for this one, unless that would show a secret to this channel's other GMs."""
    outsiders = seat.channel.party.gms - origin.party.gms
    if any(unit.visibility != "open" and outsiders - set(unit.crew) for unit in units):
        raise Refusal("other_gms")
    return [unit.but(id=0) for unit in units]  # their ids mean other units here


def _is_in_doubt(question: ReplaceFight, party: Party) -> bool:
    """Whether to ask even between fights: units come back, or one may go that someone else counts as theirs."""
    may_be_missed = any(len(party.gms) > 1 or party.players & set(unit.crew) for unit in question.going)
    return bool(question.returning) or may_be_missed


def example(seat: Seat, fight: Example) -> actions.Start:
    return actions.Start(title=fight.title, units=tuple(unit.but(crew=(seat.me,)) for unit in fight.units))

"""What outlasts one fight: GMs, examples and exports."""

from typing import NamedTuple

from bot.importers import export
from bot.rules.base_unit import Person
from bot.rules.moves.fights import people_in, with_people
from bot.rules.state import actions
from bot.rules.state.ready_fights import Example
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.store import people
from bot.table.commits import Ready
from bot.table.play import Outcome, play, ready_import
from bot.table.seat import Overtaken, Seat


def appoint(seat: Seat, discord_id: int, *, remove: bool) -> None:
    """Outside the log, so that no undo can give back the powers of a GM who was removed."""
    claims = not seat.channel.party.gms and discord_id == seat.call.user
    if not (claims or seat.call.manages_server or seat.audience.is_gm):
        raise Refusal("cannot_appoint")
    person = seat.person(discord_id)
    if (person in seat.channel.party.gms) != remove:
        raise Refusal("already_so")
    seat.set_gm(person, not remove)


def example(seat: Seat, fight: Example) -> actions.Start:
    return actions.Start(title=fight.title, units=tuple(unit.but(crew=(seat.me,)) for unit in fight.units))


def exported(seat: Seat, upload_limit: int) -> bytes:
    seat.must_have_fought()
    seat.audience.must_be_gm("export the encounter")
    return export.write(seat.encounter, seat.channel.people, upload_limit)


class Resuming(NamedTuple):
    action: actions.Resume
    keys: dict[int, Person]  # that its people have, or are about to be given
    ready: Ready | None  # unless it has to ask first


def plan_resume(saved: export.Export, seat: Seat) -> Resuming:
    involved = {theirs: int(saved.people[theirs]) for theirs in people_in(saved.encounter) & saved.people.keys()}
    if set(involved.values()) - {seat.call.user, *seat.channel.people.values()}:
        limits.PEOPLE.check(len(seat.channel.people))
    keys = people.keys_to_come(seat.db, [seat.call.user, *involved.values()])  # the caller sits down first
    action = actions.Resume(encounter=with_people(saved.encounter, {old: keys[user] for old, user in involved.items()}))
    return Resuming(action, keys, None if seat.encounter.header.live else ready_import(seat, action))


def resume(seat: Seat, plan: Resuming) -> Outcome:
    if people.keys_to_come(seat.db, plan.keys) != plan.keys:
        raise Overtaken
    people.give_keys(seat.db, plan.keys)
    return play(seat, plan.action, ready=plan.ready)

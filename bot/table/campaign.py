"""What outlasts one fight: GMs, carried-over units, and exports."""

from bot.importers import export
from bot.rules import actions
from bot.rules.encounter.examples import Example
from bot.rules.encounter.moves.lifecycle import Keep, carried_over, with_people
from bot.rules.encounter.state import TurnOrder
from bot.rules.identity import Refresh
from bot.rules.refusal import Refusal
from bot.store import channels
from bot.table.seat import Seat


def appoint(seat: Seat, discord_id: int, *, remove: bool) -> None:
    """Outside the log, so that no undo can give back the powers of a GM who was removed."""
    claims = not seat.channel.party.gms and discord_id == seat.call.user
    if not (claims or seat.call.manages_server or seat.audience.is_gm):
        raise Refusal("cannot_appoint")
    person = seat.person(discord_id)
    if (person in seat.channel.party.gms) != remove:
        raise Refusal("already_so")
    seat.set_gm(person, not remove)


def start(
    seat: Seat, title: str | None, order: TurnOrder, keep: Keep, refresh: Refresh, source: int | None
) -> actions.Start:
    origin = seat.channel
    if source is not None and source != origin.id:
        if source not in channels.run_by(seat.db, seat.me, seat.call.guild):
            raise Refusal("not_gm_there")
        origin = channels.load(seat.db, source)
    units = carried_over(origin.encounter, keep, refresh, origin.party.players)
    outsiders = seat.channel.party.gms - origin.party.gms
    if any(unit.visibility != "open" and outsiders - set(unit.crew) for unit in units):
        raise Refusal("other_gms")
    for person in {person for unit in units for person in unit.crew} & origin.people.keys():
        seat.person(origin.people[person])
    return actions.Start(title=title, order=order, units=units)


def example(seat: Seat, fight: Example) -> actions.Start:
    return actions.Start(title=fight.title, units=tuple(unit.but(crew=(seat.me,)) for unit in fight.units))


def exported(seat: Seat) -> bytes:
    seat.must_have_fought()
    seat.audience.must_be_gm("export the encounter")
    return export.write(seat.encounter, seat.channel.people)


def resume(seat: Seat, saved: export.Export) -> actions.Resume:
    keys = {theirs: seat.person(int(discord_id)) for theirs, discord_id in saved.people.items()}
    return actions.Resume(encounter=with_people(saved.encounter, keys))

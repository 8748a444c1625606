"""Exporting a fight to a file, and resuming one from it."""

from typing import NamedTuple

from bot.importers import export
from bot.rules import actions
from bot.rules.base_unit import Person
from bot.rules.moves.fights import people_in, with_people
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.store import people
from bot.table.commits import PackedStep
from bot.table.left_behind import who_stays
from bot.table.play import Outcome, pack_import, play
from bot.table.seat import PlanOutdated, Seat


def exported(seat: Seat, upload_limit: int) -> bytes:
    seat.must_have_fought()
    if seat.encounter.header.duel:
        raise Refusal("duel_stays_here")
    seat.audience.must_be_gm("export the encounter")
    return export.write(seat.encounter, seat.channel.people, upload_limit)


class ResumePlan(NamedTuple):
    action: actions.Resume
    keys: dict[int, Person]  # by Discord id: the keys that its people have, or are about to be given
    packed: PackedStep | None  # None if the caller must first be asked whether to replace the fight


def plan_resume(saved: export.Export, seat: Seat) -> ResumePlan:
    """Do the slow part of an import, which only reads."""
    involved = {theirs: int(saved.people[theirs]) for theirs in people_in(saved.encounter) & saved.people.keys()}
    if set(involved.values()) - {seat.call.user, *seat.channel.people.values()}:
        limits.PEOPLE.check(len(seat.channel.people))
    keys = people.keys_to_come(seat.db, [seat.call.user, *involved.values()])  # the caller sits down first
    action = actions.Resume(encounter=with_people(saved.encounter, {old: keys[user] for old, user in involved.items()}))
    return ResumePlan(action, keys, None if who_stays(seat, action).must_be_asked else pack_import(seat, action))


def resume(seat: Seat, plan: ResumePlan) -> Outcome:
    """Carry out a planned import."""
    if people.keys_to_come(seat.db, plan.keys) != plan.keys:
        raise PlanOutdated
    people.give_keys(seat.db, plan.keys)
    return play(seat, plan.action, packed=plan.packed)

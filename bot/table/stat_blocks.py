"""Turns pasted stat blocks into actions: adding their units, or changing the unit whose block was edited."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bot.rules import actions
from bot.rules.choices.choice import stable_id
from bot.rules.state.encounter import Unit
from bot.rules.values.refusal import Refusal
from bot.scenes.casting import Stage, cast
from bot.scenes.edits import edits_to
from bot.scenes.figures import Notes
from bot.scenes.script import TypedScript
from bot.scenes.units import FromTheRoster, Newcomers, mustered
from bot.scenes.writing import write_unit
from bot.table.new_units import check_new_name, with_its_mark
from bot.table.roster import Roster
from bot.table.seat import Seat


def roster_of(seat: Seat) -> FromTheRoster:
    """Make the function that finds the saved unit for a `From` key. It loads the roster only when first called."""
    roster = cache(lambda: Roster(seat))
    return cache(lambda typed: roster().load(typed)[0])


def stage_of(seat: Seat) -> Stage:
    """Gather the fight's units, clocks and zones that the caller knows of, which their new `When` lines may name."""
    if not seat.encounter.header.live:
        return Stage()
    known = [*filter(seat.audience.runs, seat.encounter.absent), *seat.projection().known_units()]
    party = [unit.id for unit in known if seat.channel.party.players_of(unit) and not unit.absence]
    header = seat.known_fight.header
    return Stage(known, party, clocks=header.clocks, round=header.round, zones=header.zones)


def adding(seat: Seat, blocks: Sequence[Newcomers], typed: TypedScript) -> actions.Add:
    if not (blocks or seat.encounter.header.live):
        raise Refusal("no_encounter" if typed.zones else "no_blocks")
    stage = stage_of(seat)
    present = [unit.mustered() for unit in stage.units if not unit.absence]
    public = [unit.name for unit in present if unit.visibility != "unseen"]
    unseen = [unit.name for unit in present if unit.visibility == "unseen"]
    newcomers, script, unknown = cast(blocks, mustered(blocks, public, unseen), typed, stage, first=0)
    if unknown:
        raise unknown[0]
    units = (each.unit.but(crew=(seat.person(each.owner or seat.call.user),)) for each in newcomers)
    return actions.Add(units=tuple(units), script=script)


class OwnBlock(NamedTuple):
    """A unit's block, as it is opened for editing."""

    unit: int
    text: str

    @property
    def checksum(self) -> int:
        return stable_id(self.text)


def block_of(seat: Seat, unit: Unit) -> OwnBlock:
    seat.audience.must_run(unit)
    return OwnBlock(unit.id, write_unit(unit.mustered(), with_its_wear=False))


def editing(seat: Seat, unit_id: int, checksum: int, text: str, notes: Notes) -> actions.Action:
    """Work out the action that gives a unit the figures of its edited block.

    `checksum` is of the block as the form opened with it, and the edit is refused if the unit has changed since. A
    checksum of 0 skips that check.
    """
    unit = seat.unit_with_id(unit_id)
    block = block_of(seat, unit)
    if checksum not in {0, block.checksum}:
        raise Refusal("changed_meanwhile", unit=unit.name)
    parts = edits_to(unit.mustered(), text, notes)
    if not parts:
        raise Refusal("nothing_differs", left_out=list(dict.fromkeys(notes.left_out))[:10] or "nothing")
    for place, part in enumerate(parts):
        if isinstance(part, actions.EditUnit):
            check_new_name(seat, unit, part.edit)
            parts[place] = part.but(edit=with_its_mark(seat, unit, part.edit))
    return actions.together(parts)

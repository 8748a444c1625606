"""A scene's `Party` blocks, which give the players' units a side and a place, and leave their figures alone."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.map.geometry import Position
from bot.rules.moves.placement import spots_abreast
from bot.rules.state.encounter import Unit
from bot.rules.values.names import named_in_full
from bot.rules.values.refusal import Refusal
from bot.scenes import keys, statements
from bot.scenes.block_figures import Figures
from bot.scenes.blocks import Block
from bot.scenes.figures import Notes
from bot.scenes.keys import on_line
from bot.scenes.statements import Statement
from bot.scenes.units import played_on
from bot.scenes.writing import entry, place_entries

_THE_PARTY = "the Party, whose units keep their own figures"


class PartyBlock(NamedTuple):
    """What a scene says of the players' units, or of one of them."""

    member: str | None
    edits: Sequence[Statement]
    position: Position | None
    side: str | None = None


def read_party(blocks: Sequence[Block], notes: Notes) -> list[PartyBlock]:
    first_lines: dict[str | None, int] = {}
    for block in blocks:
        if first_lines.setdefault(block.name, block.line) != block.line:
            with on_line(block.line, "Party"):
                raise Refusal("key_given_twice", key="Party", first=first_lines[block.name])
    return [_read_block(block, notes) for block in blocks]


def _read_block(block: Block, notes: Notes) -> PartyBlock:
    figures = Figures(block, notes)
    edits = list(statements.unit_edit(figures, *(field for field in keys.PARTY if field in keys.UNIT)))
    stand_in = played_on(GurpsUnit(name="Party"), [*edits, *statements.placing(figures)])
    figures.must_be_used_up(_THE_PARTY)
    for line in block.others:
        with on_line(line.number, line.text):
            raise Refusal("key_of_another_block", key=line.label, what=_THE_PARTY)
    return PartyBlock(block.name, edits, stand_in.position, stand_in.side)


def arranged(party: Sequence[Unit], blocks: Sequence[PartyBlock]) -> list[Unit]:
    """The party with the sides and places that the blocks give. A member's own block wins over the whole party's."""
    units = {unit.name: unit for unit in party}
    for_all = next((block for block in blocks if block.member is None), PartyBlock(None, (), None))
    for name, unit in units.items():
        units[name] = played_on(unit, for_all.edits)
    for block in blocks:
        for name in named_in_full(block.member, units)[:1] if block.member else ():
            units[name] = played_on(units[name], block.edits).but(position=block.position)
    if first := for_all.position:
        unplaced = (unit for unit in units.values() if not unit.position)
        line = sorted(unplaced, key=lambda unit: unit.visibility == "unseen")  # so that the unseen leave no gap
        for unit, spot in zip(line, spots_abreast(first.at, first.heading, len(line)), strict=True):
            units[unit.name] = unit.but(position=first.but(at=spot.kept()))
    return list(units.values())


def members_missing(party: Sequence[Unit], blocks: Sequence[PartyBlock]) -> list[str]:
    """The names in `Party: Vega` blocks that are those of none of the players' units."""
    names = [unit.name for unit in party]
    return [block.member for block in blocks if block.member and not named_in_full(block.member, names)]


def write_party(party: Sequence[Unit]) -> list[str]:
    """A block for the whole party, and one for each member who has a place or a side of their own."""
    if not party:
        return []
    shared = party[0].side if len({unit.side for unit in party}) == 1 else None
    blocks = ["\n".join(["Party", *_side(shared)])]
    for unit in party:
        if entries := [*_side(None if shared else unit.side), *place_entries(unit.position)]:
            name = entry(keys.UNIT["name"], "name", unit.name).removeprefix("Name: ")
            blocks.append(f"Party: {name}\n{'; '.join(entries)}")
    return blocks


def _side(side: str | None) -> list[str]:
    return [entry(keys.UNIT["side"], "side", side)] if side else []

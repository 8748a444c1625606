"""This module makes a unit from a stat block, by playing the block's statements on a blank unit."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.shields import KINDS
from bot.rules.moves.placement import spots_abreast
from bot.rules.moves.reducer import apply
from bot.rules.state.encounter import Encounter, Header, Unit
from bot.rules.state.script import WhenLine
from bot.rules.thrust.ship import Ship, Sortie
from bot.rules.thrust.systems import A_GROUP
from bot.rules.values import limits
from bot.rules.values.dice import Dice
from bot.rules.values.names import folded, names_for, read_name
from bot.rules.values.refusal import Refusal
from bot.scenes import keys, statements
from bot.scenes.block_figures import Figures
from bot.scenes.blocks import Block
from bot.scenes.figures import Notes, read_value
from bot.scenes.keys import Entry, on_line
from bot.scenes.script import TypedLine
from bot.scenes.shields import with_its_shield_spelt_out
from bot.scenes.statements import UNIT_ID, Statement
from bot.scenes.when_lines import read_condition, without_its_when

FromTheRoster = Callable[[str], Unit]  # gives the saved unit that a name stands for

_USER = re.compile(r"<?@?!?([1-9]\d{15,18})>?")
_LARGEST_ID = 2**63 - 1


class Newcomers(NamedTuple):
    """What one block brings: a unit, and how many there are of it."""

    unit: Unit
    copies: int = 1
    owner: int | None = None  # a Discord id
    arrives: TypedLine | None = None  # its `Arrives` key, as a line that has yet to be given its effect


def played_on(unit: Unit, said: Iterable[Statement]) -> Unit:
    """The unit once the rules have played these statements on it. A refusal names the line that it is about."""
    alone = Encounter(header=Header(live=True)).but(units=(unit.but(id=UNIT_ID),))
    for action, entries in said:
        try:
            alone, _ = apply(alone, action, Dice(()))
        except Refusal as refusal:
            if refusal.reason != "already_so":
                entry = _to_blame(refusal, entries)
                with on_line(entry.line, entry):
                    raise
    return alone.units[0].but(id=unit.id)


def _to_blame(refusal: Refusal, entries: Sequence[Entry]) -> Entry:
    """The entry whose option or whose text the refusal names, or else the first."""
    options = refusal.facts.get("options", [refusal.facts.get("option")])
    fields = [str(option).replace("-", "_") for option in options] if isinstance(options, list) else []
    typed = str(refusal.facts.get("typed") or "\n")
    return next((entry for entry in entries if entry.key in fields or typed in entry.value), entries[0])


def read_units(blocks: Sequence[Block], from_the_roster: FromTheRoster, notes: Notes) -> list[Newcomers]:
    limits.UNITS.check(len(blocks))
    read: list[Newcomers] = []
    for block in blocks:
        read.append(_read_unit(block, from_the_roster, notes))
        limits.UNITS.check(sum(each.copies for each in read))
        limits.SYSTEMS_IN_A_TEXT.check(sum(len(each.unit.systems) for each in read if isinstance(each.unit, Ship)))
    return read


def _read_unit(block: Block, from_the_roster: FromTheRoster, notes: Notes) -> Newcomers:
    figures = Figures(with_its_shield_spelt_out(block), notes)
    given, entries = figures.read(keys.BLOCK, "count", "from", "owner")
    lines = {entry.key: entry for entry in entries}
    with on_line(block.line, block.name):
        name = read_name(name_of(figures))
        copies = _count(block, given.get("count"))
    start = None
    if "from" in given:
        with on_line(lines["from"].line, lines["from"]):
            start = from_the_roster(given["from"])
    start = _blank(name, figures) if start is None else start.but(name=name)
    arrives = next((_arrival(entry, notes) for entry in figures.take("arrives")), None)
    unit = played_on(start, statements_of(figures, start)).but(id=0, crew=())
    return Newcomers(unit, copies, _owner(lines["owner"]) if "owner" in given else None, arrives)


def _arrival(entry: Entry, notes: Notes) -> TypedLine:
    with on_line(entry.line, entry):
        if not entry.value:
            raise Refusal("no_value", key=entry.label)
        condition = read_condition(entry.value, notes)
    is_by_the_round = condition.kind.startswith("round")
    when = condition.kind.replace("-", f" {condition.number} ") if is_by_the_round else entry.value
    text = f"When {without_its_when(when).rstrip('.')}"
    return TypedLine(entry.line, WhenLine(text=text, condition=condition, effects=()))


def name_of(figures: Figures) -> str:
    """The block's name. A `Name` entry in the middle of a line wins over its first line."""
    return str(figures.read(keys.UNIT, "name")[0].get("name") or figures.block.name or "")


def _count(block: Block, entered: int | None) -> int:
    if None not in (block.count, entered) and block.count != entered:
        raise Refusal("given_twice", key="The count")
    copies = entered or (1 if block.count is None else block.count)
    if not copies:
        raise Refusal("bad_count", what="count", typed=copies, least=1)
    limits.UNITS.check(copies)
    return copies


def _owner(entry: Entry) -> int | None:
    user = _USER.fullmatch(entry.value)
    if user and int(user[1]) <= _LARGEST_ID:
        return int(user[1])
    with on_line(entry.line, entry):
        if folded(entry.value) != "me":
            raise Refusal("owner_needs_an_id")
    return None


def _blank(name: str, figures: Figures) -> Unit:
    """The unit that a block starts from, which has as few figures as its game allows."""
    for hull in figures.peek("hull"):
        with on_line(hull.line, hull):
            if read_value(keys.SHIP["hull"], hull, Notes()) is None:
                raise Refusal("not_one_number", key=hull.label, typed=hull.value)
        return Ship(name=name, hull=1)
    if figures.has("fighters") and not figures.block.is_printed:
        given, (entry,) = figures.read(keys.BLOCK, "fighters")
        with on_line(entry.line, entry):
            if not 0 < (given["fighters"] or 0) <= A_GROUP:
                raise Refusal("too_high", option="fighters", most=A_GROUP)
        return Ship(name=name, hull=given["fighters"], sortie=Sortie())
    return GurpsUnit(name=name, body=KINDS[statements.kind_of_shield_in(figures)].default_body)


def statements_of(figures: Figures, start: Unit) -> list[Statement]:
    if isinstance(start, Ship):
        return list(statements.of_a_ship(figures))
    return list(statements.of_a_gurps_unit(figures, kind_of_shield=start.shield.kind))


def blank_like(unit: Unit, name: str, figures: Figures) -> Unit:
    """Make the blank unit on which an edited block is played. A block of another game than the unit's is refused.

    Its body is the default for the unit's old shield, since a block states its body only where that differs.
    """
    blank = _blank(name, figures)
    if type(blank) is not type(unit) or blank.is_a_fighter_group != unit.is_a_fighter_group:
        raise Refusal("another_game", unit=unit.name)
    return blank.but(body=unit.shield.default_body) if isinstance(unit, GurpsUnit) else blank


def mustered(
    blocks: Sequence[Newcomers], public_names: Collection[str] = (), unseen_names: Collection[str] = ()
) -> list[Newcomers]:
    """Expand the blocks into single units, each with a free name and its place in a line abreast.

    Units that players will see at once are numbered first, then those that arrive later, and then the unseen. A gap
    in their numbers would otherwise tell how many are hidden.
    """
    limits.UNITS.check(sum(block.copies for block in blocks))
    names: dict[int, list[str]] = {}
    taken = list(public_names)
    for is_unseen, comes_later in product((False, True), repeat=2):
        alike = {
            place: block
            for place, block in enumerate(blocks)
            if (block.unit.visibility == "unseen", bool(block.arrives)) == (is_unseen, comes_later)
        }
        taken += unseen_names if is_unseen else ()
        reserved = [block.unit.name for block in alike.values() if block.copies == 1]
        for place, block in alike.items():
            names[place] = names_for(block.unit.name, block.copies, taken, reserved)
            taken += names[place]
    return [each for place, block in enumerate(blocks) for each in _in_a_line(block, names[place])]


def _in_a_line(block: Newcomers, names: Sequence[str]) -> Iterator[Newcomers]:
    first = block.unit.position
    spots = spots_abreast(first.at, first.heading, len(names)) if first else []
    for place, name in enumerate(names):
        position = first and first.but(at=spots[place].kept())
        yield block._replace(unit=block.unit.but(name=name, position=position), copies=1)

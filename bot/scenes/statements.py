"""This module turns a stat block's entries into the slash commands' actions, so that the same rules check both."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from bot.rules import actions
from bot.rules.base_unit import Weapon
from bot.rules.gurps.shields import KINDS
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.thrust.ship import Ship, ShipEdit
from bot.rules.values.figures import read_figure
from bot.rules.values.locations import LOCATIONS
from bot.rules.values.names import find, folded, unpunctuated, unused
from bot.rules.values.refusal import Refusal
from bot.scenes import keys
from bot.scenes.armor import locations_in, read_dr
from bot.scenes.attacks import as_an_attack, read_attack
from bot.scenes.block_figures import Figures
from bot.scenes.figures import Notes, is_blank, read_value, without_costs
from bot.scenes.footwork import settle_footwork
from bot.scenes.keys import Entry, on_line, split
from bot.scenes.lines import Line
from bot.scenes.lists import read_conditions, read_trait_lists
from bot.scenes.shields import layers_in, read_supplies, settle_weaknesses

UNIT_ID = 1  # stands for the unit in every statement's action

# These are the harm that a unit has taken, and not what it is built to.
_WEAR = {"current_hp", "points", "facing", "current_hull", "current_armor", "working", "lost", "repaired"}
_SEATS = {"open": "1", "yes": "1", "closed": "0"}
_SHIELD = re.compile(r"(?P<kind>\D*?)(?: (?:shield|screen)s?)?[ ,(]*(?:dr:? ?)?(?P<dr>\d[\d,]*)?\)?\.?")
_SCREEN = re.compile(r"(?P<screen>\D*?)[ ,]*(?:(?:level|x) ?)?(?P<generators>\d+)?(?: \(?(?P<after>[a-z]+)\)?)?\.?")


class Statement(NamedTuple):
    """One action that a stat block asks for, with the entries that it came from."""

    action: actions.Part
    entries: Sequence[Entry]  # those that it was made from, of which a refusal names one


def is_wear(statement: Statement) -> bool:
    """Whether the statement gives the unit damage or a condition, and does not change how the unit is built."""
    return isinstance(statement.action, actions.SetCondition) or any(each.key in _WEAR for each in statement.entries)


def of_a_gurps_unit(figures: Figures, *, kind_of_shield: str) -> Iterator[Statement]:
    block = figures.block
    lists = [line for line in block.others if line.kind == "traits"]
    listed = read_trait_lists(lists, figures.notes, is_printed=block.is_printed)
    settle_footwork(figures)
    for entry in listed.figures:
        figures.fall_back_on(entry, "its traits")
    _take_st_for_hp(figures)
    yield from _armor(figures)
    settle_weaknesses(figures, shield_has_some="weakness" in KINDS[kind_of_shield_in(figures, kind_of_shield)].editable)
    read_apart = {"name", "location", "weakness", *_WEAR}
    yield from unit_edit(figures, *(field for field in keys.UNIT if field not in read_apart), keys.BODY_WEAKNESS)
    if listed.traits is not None:
        yield Statement(actions.EditUnit(unit=UNIT_ID, edit=actions.UnitEdit(traits=listed.traits)), [_whole(lists[0])])
    yield from unit_edit(figures, "current_hp")
    yield from _shield(figures, kind_of_shield)
    yield from _layers(figures)
    yield from _gear(figures, is_a_ship=False)
    yield from placing(figures)
    figures.must_be_used_up("a GURPS unit")


def of_a_ship(figures: Figures) -> Iterator[Statement]:
    own = {"name", "armor"}
    for entry in figures.take(*keys.FOOTWORK):
        figures.notes.leave_out(entry.label, is_routine=True)
    yield from unit_edit(figures, *(field for field in keys.UNIT if field in Ship.model_fields and field not in own))
    screen, screen_entries = _screen(figures)
    built, entries = _joined_up(figures, [field for field in keys.SHIP if field not in _WEAR])
    edits = [(screen | built, [*entries, *screen_entries])]
    edits += [_joined_up(figures, [field]) for field in keys.SHIP if field in _WEAR]
    for values, its_entries in edits:
        if ShipEdit(**values).given():
            yield Statement(actions.EditShip(unit=UNIT_ID, edit=ShipEdit(**values)), its_entries)
    yield from _gear(figures, is_a_ship=True)
    yield from placing(figures)
    figures.must_be_used_up("a Full Thrust ship")


def _joined_up(figures: Figures, fields: Sequence[str]) -> tuple[dict[str, Any], list[Entry]]:
    """Read a ship's fields, of which a list may be spread over several entries."""
    values, used = {}, []
    for field in fields:
        if entries := figures.take(field):
            whole = entries[0]._replace(value=", ".join(entry.value for entry in entries))
            with on_line(entries[-1].line, entries[-1]):
                if field not in keys.LISTS and len(entries) > 1:
                    raise Refusal("key_given_twice", key=whole.label, first=whole.line)
                values[field] = read_value(keys.SHIP[field], whole, figures.notes)
            used += entries
    return values, used


def _screen(figures: Figures) -> tuple[dict[str, Any], list[Entry]]:
    """A ship's screen. Its number of generators may follow its type, as in `Screen: advanced 2`."""
    entries = figures.take("screen", "kind")
    values: dict[str, Any] = {}
    for entry in entries:
        with on_line(entry.line, entry):
            parts = _SCREEN.fullmatch(folded(entry.value))
            if not entry.value:
                raise Refusal("no_value", key=entry.label)
            if typed := (parts["screen"] + (parts["after"] or "") if parts else entry.value):
                values["screen"] = keys.SHIP["screen"].read(typed)
            if parts and parts["generators"]:
                values["generators"] = read_figure(parts["generators"])
    return values, entries


def unit_edit(figures: Figures, *fields: str) -> Iterator[Statement]:
    """An edit for each of these fields that the block gives. `Seat: open` is one seat."""
    for entry in (entry for key in fields for entry in figures.take(key)):
        field = "weakness" if entry.key == keys.BODY_WEAKNESS else str(entry.key)
        text = _SEATS.get(folded(unpunctuated(entry.value)), entry.value) if entry.key == "seats" else entry.value
        with on_line(entry.line, entry):
            value = read_value(keys.UNIT[field], entry._replace(value=text), figures.notes)
        if value is not None:
            yield Statement(actions.EditUnit(unit=UNIT_ID, edit=actions.UnitEdit(**{field: value})), [entry])


def _take_st_for_hp(figures: Figures) -> None:
    for entry in figures.take("st"):
        if figures.has("hp") or is_blank(entry.value):
            figures.notes.leave_out(entry.label, is_routine=True)
        else:
            figures.fall_back_on(
                entry._replace(key="hp", label="HP", value=without_costs(entry.value).rstrip(".")), "ST"
            )


def _with_their_qualifiers(entries: Sequence[Entry], qualifier: str) -> list[tuple[Entry, Entry | None]]:
    """Pair each entry with the `Location` or `Facing` that follows it, or that comes first on its line."""
    pairs: list[tuple[Entry, Entry | None]] = []
    ahead = None
    for place, entry in enumerate(entries):
        leads_its_line = all(earlier.line != entry.line for earlier, its in pairs[-1:] if its is None)
        is_followed = place + 1 < len(entries) and entries[place + 1].line == entry.line
        if entry.key != qualifier:
            pairs.append((entry, ahead))
            ahead = None
        elif (leads_its_line and is_followed) or not pairs or pairs[-1][1]:
            ahead = entry
        else:
            pairs[-1] = (pairs[-1][0], entry)
    if ahead:
        with on_line(ahead.line, ahead):
            raise Refusal("key_needs_another", key=ahead.label, other="DR" if qualifier == "location" else "Points")
    return pairs


def _armor(figures: Figures) -> Iterator[Statement]:
    entries = figures.take("armor", "location")
    if figures.block.is_printed:
        for entry in [each for each in entries if each.key == "location" and not locations_in(each.value)]:
            figures.notes.leave_out(entry)
            entries.remove(entry)
    values = [_dr_at(dr, location) for dr, location in _with_their_qualifiers(entries, "location")]
    if values:
        with on_line(entries[-1].line, entries[-1]):
            edit = actions.UnitEdit(armor=read_dr(values, figures.notes))
        yield Statement(actions.EditUnit(unit=UNIT_ID, edit=edit), entries)


def _dr_at(dr: Entry, location: Entry | None) -> str:
    """A DR entry's value, with the locations that a `Location` beside it gives. As in /edit, torso is the usual DR."""
    with on_line(dr.line, dr):
        if not dr.value:
            raise Refusal("no_value", key=dr.label)
        read_dr([dr.value], Notes())
    if location is None:
        return dr.value
    with on_line(location.line, location):
        places = locations_in(location.value)
        if not places:
            raise Refusal("unknown_location", typed=location.value, names=LOCATIONS)
    return dr.value if places == ("torso",) else f"{dr.value} on {'/'.join(places)}"


def kind_of_shield_in(figures: Figures, otherwise: str = "unshielded") -> str:
    """Give the kind that the block names. One that cannot be read is refused later, in its turn."""
    for entry in figures.peek("kind", "screen"):
        with suppress(Refusal):
            return _kind_and_dr(entry)[0]
    return otherwise


def _kind_and_dr(entry: Entry) -> tuple[str, int | None]:
    """Read `video-game 20`."""
    parts = _SHIELD.fullmatch(folded(entry.value))
    if not parts or not parts["kind"].strip():
        raise Refusal("shield_needs_a_kind", kinds=list(KINDS))
    kind = "unshielded" if parts["kind"] in {"none", "no"} else find(parts["kind"], KINDS, "kind of shield")
    return kind, keys.SHIELD["dr"].read(parts["dr"].replace(",", "")) if parts["dr"] else None


def _shield(figures: Figures, kind: str) -> Iterator[Statement]:
    named = figures.take("kind", "screen")
    dr = None
    for entry in named:
        with on_line(entry.line, entry):
            if entry is not named[0]:
                raise Refusal("key_given_twice", key=entry.label, first=named[0].line)
            kind, dr = _kind_and_dr(entry)
    if kind == "unshielded" and not named:
        return
    values, entries = figures.read(keys.SHIELD, *(field for field in ShieldEdit.model_fields if field not in _WEAR))
    edit = ShieldEdit(**values | {"dr": dr})
    if named or edit.given():
        yield Statement(actions.EditShield(unit=UNIT_ID, edit=edit, kind=kind), [*named, *entries])
    for entry, facing in _with_their_qualifiers(figures.take("points", "facing"), "facing"):
        yield from _points(entry, facing and facing.value, figures.notes)


def _layers(figures: Figures) -> Iterator[Statement]:
    """Give a statement for how the layers are built, and another for their wear if the block gives any."""
    if entries := figures.take("layers"):
        layers = layers_in(entries)
        as_built = tuple(layer.but(points=None) for layer in layers)
        yield Statement(actions.EditShield(unit=UNIT_ID, edit=ShieldEdit(), layers=as_built), entries)
        if as_built != layers:
            wear = [entry._replace(key="points") for entry in entries]
            yield Statement(actions.EditShield(unit=UNIT_ID, edit=ShieldEdit(), layers=layers), wear)


def _points(entry: Entry, facing: str | None, notes: Notes) -> Iterator[Statement]:
    """Read `12`, or a figure for each facing, as in `front 240, rear 400`."""
    for piece in split(entry.value, r"[;,] ?(?=\D)|(?<=\D)[;,]|;") or [""]:
        side = re.search(r"[^\W\d][^\d()]*", piece)
        number = re.sub(r"[():]", "", piece.replace(side[0], "")).strip() if side else piece
        with on_line(entry.line, entry):
            edit = ShieldEdit(points=read_value(keys.SHIELD["points"], entry._replace(value=number), notes))
        yield Statement(actions.EditShield(unit=UNIT_ID, edit=edit, facing=side[0] if side else facing), [entry])


def placing(figures: Figures) -> Iterator[Statement]:
    values, entries = figures.read(keys.PLACE)
    if entries and "at" not in values:
        with on_line(entries[0].line, entries[0]):
            raise Refusal("key_needs_another", key=entries[0].label, other="At")
    if entries:
        yield Statement(actions.Place(unit=UNIT_ID, **values), entries)


def _whole(line: Line) -> Entry:
    return Entry(None, "", line.text, line=line.number)


def _gear(figures: Figures, *, is_a_ship: bool) -> Iterator[Statement]:
    """A block's weapons, supplies and conditions."""
    names: list[str] = []
    for line in figures.block.others:
        with on_line(line.number, line.text):
            parts = list(_actions_of(line, figures, names, is_a_ship=is_a_ship))
        yield from (Statement(part, [_whole(line)]) for part in parts)


def _actions_of(line: Line, figures: Figures, names: list[str], *, is_a_ship: bool) -> Iterator[actions.Part]:
    notes = figures.notes
    if line.kind == "attack":
        for weapon in _weapons(line, figures, is_a_ship=is_a_ship):
            names.append(unused(weapon.name, names))
            yield actions.SaveWeapon(unit=UNIT_ID, weapon=weapon.but(name=names[-1]))
    elif line.kind == "briefing":
        raise Refusal("key_of_a_heading", key=line.label)
    elif line.kind == "condition":
        yield from (actions.SetCondition(unit=UNIT_ID, **item) for item in read_conditions(line.after_its_label, notes))
    elif is_a_ship:
        raise Refusal("key_of_another_block", key=line.label, what="a Full Thrust ship")
    elif line.kind == "supply":
        for item in read_supplies(line.after_its_label, notes):
            yield actions.SaveSupply(unit=UNIT_ID, **{"count": 1} | item)


def _weapons(line: Line, figures: Figures, *, is_a_ship: bool) -> list[Weapon]:
    """The weapons of a line. A book's attack that does no damage that the rules know is left out."""
    attack = as_an_attack(line.text)
    if attack is None:  # it ran on into something else
        figures.notes.leave_out(line.text)
        return []
    is_printed = figures.block.is_printed and not attack.is_declared
    if is_a_ship or attack.is_declared or attack.gives_damage or (not is_printed and re.search(r"\d", attack.rest)):
        if attack.is_only_dice:
            figures.notes.inferred.append(f"that {attack.name} is a weapon")
        return read_attack(attack, figures.notes, is_a_ship=is_a_ship)
    figures.notes.leave_out(f"{attack.name} (no dice)")
    return []

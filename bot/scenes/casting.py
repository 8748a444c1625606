"""Casting finds the units that a scene's `When` lines name, and holds back those that are to arrive later."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.rules.map.zones import Zone
from bot.rules.moves.enemy import mark_meant
from bot.rules.state.encounter import Unit
from bot.rules.state.script import Group, SceneClock, Script, WhenCondition, WhenEffect, WhenLine
from bot.rules.values.lists import find_several
from bot.rules.values.names import as_a_series, find, folded, named_in_full, spelling, without_number
from bot.rules.values.refusal import Refusal
from bot.scenes.figures import Notes
from bot.scenes.keys import on_line, quoted, unquoted
from bot.scenes.script import TypedLine, TypedScript
from bot.scenes.script_checks import check_script
from bot.scenes.units import Newcomers, mustered
from bot.scenes.when_lines import read_when_line, without_how_many

_THE_PARTY = {"party", "players", "pcs"}
_PLAIN_NAME = re.compile(r"[^\W_]+(?:[ -][^\W_]+)*")


class Stage(NamedTuple):
    """The stage is whatever a scene's lines may name that is not the scene's own, such as the party."""

    units: Sequence[Unit] = ()  # each with the id that the lines are to hold
    party: Collection[int] = ()  # the ids of the players' units among them
    sides: Sequence[str] = ()  # any that have no unit yet
    clocks: Sequence[SceneClock] = ()
    round: int = 1
    zones: Sequence[Zone] = ()


class Cast(NamedTuple):
    """A cast is a scene's units and its script, once the names in its lines have been matched to units."""

    newcomers: list[Newcomers]
    script: Script
    unknown: list[Refusal]  # one for each name that fits nobody. Its line never fires


def cast(blocks: Sequence[Newcomers], named: Sequence[Newcomers], typed: TypedScript, stage: Stage, first: int) -> Cast:
    """Match the names in a scene's lines to units, check the lines, and mark the units that arrive later.

    `named` is the blocks as single units with the names that they will have, and `first` counts the units that join
    before them. A line knows a unit by the name that the scene gave it, even if the fight has that name in use.
    """
    ids = [-place for place in range(first + 1, first + len(named) + 1)]
    own = [each.unit.but(id=key) for key, each in zip(ids, mustered(blocks), strict=True)]
    finder = Finder(own, stage._replace(clocks=(*typed.clocks, *stage.clocks), zones=(*typed.zones, *stage.zones)))
    lines = [*_arrivals(named, ids, finder), *(finder.line(each) for each in typed.lines)]
    by_their_block = {key for key, each in zip(ids, named, strict=True) if each.arrives}
    held_back = by_their_block | (_first_to_arrive(each.line for each in lines) & set(ids))
    check_script(lines, [*stage.units, *own], set(ids), held_back)
    newcomers = [
        each._replace(unit=each.unit.but(absence="to-come")) if key in held_back else each
        for key, each in zip(ids, named, strict=True)
    ]
    names = {key: each.unit.name for key, each in zip(ids, named, strict=True)}
    newcomers = [each._replace(unit=finder.with_its_mark(each.unit, names)) for each in newcomers]
    script = Script(goals=typed.goals, clocks=typed.clocks, lines=tuple(each.line for each in lines), zones=typed.zones)
    return Cast(newcomers, script, finder.unknown)


def name_in(unknown: Refusal) -> str:
    """Give the unknown name that one of a cast's refusals is about."""
    cause = unknown.facts["cause"]
    assert isinstance(cause, Refusal)
    return str(cause.facts["typed"])


def still_means_the_same(line: WhenLine, own: Sequence[Unit], stage: Stage) -> bool:
    """Say whether a fight's line would name the same units if its text were read again."""

    def named(each: WhenLine) -> list[object]:
        groups = (each.condition.who, each.condition.mark, *(effect.who for effect in each.effects))
        return [group.is_the_party or group.side or group.zone or set(group.units) for group in groups]

    finder = Finder(own, stage)
    try:
        _, again = finder.line(TypedLine(0, read_when_line(line.text, Notes())))
    except Refusal:
        return False
    return not finder.unknown and named(again) == named(line)


def _first_to_arrive(lines: Iterable[WhenLine]) -> set[int]:
    """Find the units that some line brings in before any takes them away."""
    first_effect: dict[int, str] = {}
    for effect in (effect for line in lines for effect in line.effects if effect.kind in {"arrives", "leaves"}):
        for unit in effect.who.units:
            first_effect.setdefault(unit, effect.kind)
    return {unit for unit, kind in first_effect.items() if kind == "arrives"}


def _arrivals(named: Sequence[Newcomers], ids: Sequence[int], finder: "Finder") -> Iterator[TypedLine]:
    """Make a `When` line for each block that has an `Arrives` key."""
    for arrives, of_a_block in groupby(zip(ids, named, strict=True), lambda each: each[1].arrives):
        if arrives:
            keys, newcomers = zip(*of_a_block, strict=True)
            who = Group(named=_as_a_list([each.unit.name for each in newcomers]), units=keys)
            found = finder.line(arrives).line
            text = f"{found.text}: {who.named} {'arrive' if len(keys) > 1 else 'arrives'}"
            yield TypedLine(arrives.number, found.but(text=text, effects=(WhenEffect(kind="arrives", who=who),)))


def _as_a_list(names: Sequence[str]) -> str:
    """Write one name, or a block's series as a GM would type it, as in `Drone 1-3, 5`."""
    stem, text = without_number(names[0]), as_a_series(names)
    return text if _PLAIN_NAME.fullmatch(stem) and not folded(text).startswith(("say ", "reveal ")) else quoted(text)


class Finder:
    """A finder matches the names in a line to units. A scene's own units come before others of the same name."""

    def __init__(self, own: Sequence[Unit], stage: Stage) -> None:
        self._stage = stage
        self._own = {unit.id for unit in own}
        self._units = [*stage.units, *own]
        self._by_name = {unit.name: unit for unit in self._units}
        self._sides = list(
            {folded(side): side for side in (*stage.sides, *(unit.side for unit in self._units)) if side}.values()
        )
        self.unknown: list[Refusal] = []

    def line(self, typed: TypedLine) -> TypedLine:
        """Give the line with its units filled in. If a name fits nobody, note that, and leave the line as it was."""
        line = typed.line
        try:
            with on_line(typed.number, line.text):
                found = line.but(
                    condition=self._condition(line.condition), effects=tuple(map(self._effect, line.effects))
                )
        except Refusal as refusal:
            cause = refusal.facts["cause"]
            if not (isinstance(cause, Refusal) and cause.reason == "names_nobody"):
                raise
            self.unknown.append(refusal)
            return typed
        return typed._replace(line=found)

    def with_its_mark(self, unit: Unit, new_names: Mapping[int, str]) -> Unit:
        """Give the unit with the whole name of its tactic's mark. If that fits nobody, note it as for a line.

        `new_names` are those that the scene's own units will have in the fight.
        """
        if not unit.tactic.mark:
            return unit
        others = [each for each in self._units if new_names.get(each.id) != unit.name]
        try:
            mark = mark_meant(unit, unit.tactic, others, self._stage.zones)
        except Refusal as cause:
            refusal = Refusal("in_a_tactic", unit=unit.name, cause=cause)
            if cause.reason not in {"unknown_name", "none_to_name"}:
                raise refusal from None
            self.unknown.append(refusal)
            return unit
        name = mark.name if isinstance(mark, Zone) else new_names.get(mark.id, mark.name)
        return unit.but(tactic=unit.tactic.but(mark=name))

    def _condition(self, condition: WhenCondition) -> WhenCondition:
        if condition.kind.startswith("round") and condition.number < self._stage.round:
            raise Refusal("round_is_past", round=condition.number, now=self._stage.round)
        if condition.kind == "full":
            clocks = [clock.name for clock in self._stage.clocks]
            name = named_in_full(condition.clock, clocks) or named_in_full(_without_the(condition.clock), clocks)
            if not name:
                raise Refusal("no_such_clock", typed=condition.clock)
            return condition.but(clock=name[0])
        zone = self._zone(condition.mark)
        if zone and not zone.at:
            raise Refusal("mark_has_no_place", unit=zone.name)
        mark = condition.mark.but(zone=zone.name) if zone else self._group(condition.mark)
        return condition.but(who=self._group(condition.who), mark=mark)

    def _effect(self, effect: WhenEffect) -> WhenEffect:
        if effect.kind == "reveal" and (zone := self._zone(effect.who)):
            return effect.but(who=effect.who.but(zone=zone.name))
        who = self._group(effect.who)
        if effect.kind != "wins":
            return effect.but(who=who)
        units = [unit for unit in self._units if unit.id in who.units]
        side = who.side or (units[0].side if len({unit.side_key for unit in units}) == 1 else None)
        if not (side or who.is_the_party or len(units) == 1):
            raise Refusal("only_a_side_wins", typed=who.named)
        return effect.but(text=side or ("The party" if who.is_the_party else units[0].name))

    def _zone(self, group: Group) -> Zone | None:
        """Find the zone that has this very name. A name that a unit has too is refused."""
        zones = {zone.name: zone for zone in self._stage.zones}
        for typed in map(unquoted, (group.named, _without_the(group.named))) if group.named else ():
            is_a_units = named_in_full(typed, self._by_name)
            for name in named_in_full(typed, zones):
                if is_a_units:
                    raise Refusal("unit_or_zone", name=name)
                return zones[name]
            if is_a_units:
                return None
        return None

    def _group(self, group: Group) -> Group:
        if not group.named:
            return group
        bare = without_how_many(group.named)
        readings = list(dict.fromkeys(map(unquoted, (group.named, bare, _without_the(bare)))))
        for typed in readings:
            if found := self._named_in_full(typed):
                return found.but(named=group.named)
        refusals = []
        for typed in readings:
            try:
                return self._listed(typed).but(named=group.named)
            except Refusal as refusal:
                refusals.append(refusal)
        raise self._as_said_of_a_line(refusals[-1], readings[-1])

    def _named_in_full(self, typed: str) -> Group | None:
        """Find the unit, the side, the party or the numbered series that has this very name."""
        if names := named_in_full(typed, self._by_name):
            return Group(units=(self._by_name[find(typed, names, "unit")].id,))
        for side in named_in_full(typed, self._sides):
            return Group(side=side, units=tuple(unit.id for unit in self._units if unit.side_key == folded(side)))
        if folded(typed) in _THE_PARTY:
            return Group(units=tuple(self._stage.party), is_the_party=True)
        stems = {folded(typed), folded(typed).removesuffix("s"), folded(typed).removesuffix("es")}
        series = [unit.id for name, unit in self._by_name.items() if folded(without_number(name)) in stems]
        return Group(units=self._own_if_any(series)) if series else None

    def _listed(self, typed: str) -> Group:
        """Find the units of a list. A name needs its whole first word, or `he flees` could mean Helena."""
        found = find_several(typed, self._by_name, "unit")
        for name, by_pattern in found:
            if not (by_pattern or spelling(name.split()[0]) in spelling(typed)):
                raise Refusal("unknown_name", what="unit", typed=typed, names=[name])
        listed = [(self._by_name[name].id, by_pattern) for name, by_pattern in found]
        matched = self._own_if_any([key for key, by_pattern in listed if by_pattern])
        return Group(units=tuple(key for key, by_pattern in listed if not by_pattern or key in matched))

    def _own_if_any(self, ids: Sequence[int]) -> tuple[int, ...]:
        return tuple([key for key in ids if key in self._own] or ids)

    def _as_said_of_a_line(self, refusal: Refusal, typed: str) -> Refusal:
        if refusal.reason not in {"unknown_name", "no_match", "none_to_name"}:
            return refusal
        for zone in self._stage.zones:
            if folded(str(refusal.facts.get("typed", typed))).rstrip("* ") in map(
                folded, (zone.name, without_number(zone.name))
            ):
                return Refusal("zone_in_a_line", zone=zone.name)
        names = dict.fromkeys(
            [*self._sides, *map(without_number, self._by_name), *(zone.name for zone in self._stage.zones)]
        )
        return Refusal("names_nobody", typed=refusal.facts.get("typed", typed), names=list(names)[:12] or "nobody")


def _without_the(typed: str) -> str:
    return typed[4:] if typed.lower().startswith("the ") else typed

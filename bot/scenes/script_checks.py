"""These checks refuse `When` lines that could never fire, or that would set each other off for ever."""

from collections.abc import Callable, Collection, Mapping, Sequence

from bot.rules.state.encounter import Unit
from bot.rules.state.script import WhenLine
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.scenes.keys import on_line
from bot.scenes.script import TypedLine


def check_script(lines: Sequence[TypedLine], units: Sequence[Unit], own: set[int], held_back: set[int]) -> None:
    """Refuse any line that could never fire or would never stop. The lines' units must have been found already.

    `own` has the ids of the scene's own units, and `held_back` has the ids of those that arrive later.
    """
    limits.WHEN_LINES.check(len(lines))
    by_id = {unit.id: unit for unit in units}
    leaving = {unit for each in lines for unit in each.line.units_that("leaves")}
    for number, line in lines:
        with on_line(number, line.text):
            _must_have_what_it_tests(line, by_id, own)
            for effect in (effect for effect in line.effects if effect.kind == "arrives"):
                here = [key for key in effect.who.units if not (key in own or key in leaving or by_id[key].absence)]
                if here and len(here) == len(effect.who.units):
                    raise Refusal("is_here_already", unit=by_id[here[0]].name)
    _must_not_go_round(lines)
    _must_be_able_to_arrive(lines, by_id, held_back)


def _must_have_what_it_tests(line: WhenLine, units: Mapping[int, Unit], own: set[int]) -> None:
    condition = line.condition
    tested = [units[key] for key in condition.who.units]
    if tested and condition.kind == "below" and not any(unit.condition().health for unit in tested):
        raise Refusal("nothing_to_test", unit=tested[0].name, lacks="HP")
    if tested and condition.kind == "shield-down" and not any(unit.condition().shields for unit in tested):
        raise Refusal("nothing_to_test", unit=tested[0].name, lacks="shield")
    marks = [units[key] for key in condition.mark.units]
    if marks and all(mark.id in own and not mark.position for mark in marks):
        raise Refusal("mark_has_no_place", unit=marks[0].name)


def _sets_off(line: WhenLine, other: WhenLine) -> bool:
    """Say whether an effect of the line could meet the other line's condition."""
    effect = {"arrives": line.units_that("arrives"), "down": line.units_that("leaves")}.get(other.condition.kind, set())
    return not effect.isdisjoint(other.condition.who.units)


def _circles(lines: Sequence[TypedLine]) -> list[list[TypedLine]]:
    """For each line that would in the end set itself off, list the lines on its way there."""
    places = range(len(lines))
    leads_to = [{later for later in places if _sets_off(each.line, lines[later].line)} for each in lines]
    for between in places:
        for reached in leads_to:
            if between in reached:
                reached.update(leads_to[between])
    on_a_circle = (place for place in places if place in leads_to[place])
    return [[lines[other] for other in sorted(leads_to[place]) if place in leads_to[other]] for place in on_a_circle]


def _must_not_go_round(lines: Sequence[TypedLine]) -> None:
    """Refuse arrivals that bring each other, and lines that would have a unit come and go without end.

    Two units that each leave when the other is down make a circle too, but one that stops.
    """
    circles = _circles([each for each in lines if each.line.condition.kind == "arrives"])
    for circle in _circles(lines):
        coming, going = (
            {unit for each in circle for unit in each.line.units_that(way)} for way in ("arrives", "leaves")
        )
        if coming & going:
            circles.append(circle)
    if circles:
        first, *others = circles[0]
        with on_line(first.number, first.line.text):
            numbers = [each.number for each in circles[0]]
            raise Refusal("lines_go_round", lines=numbers) if others else Refusal("line_sets_itself_off")


def _must_be_able_to_arrive(lines: Sequence[TypedLine], units: Mapping[int, Unit], held_back: set[int]) -> None:
    """Refuse an arrival that waits for something to happen to a unit which cannot be there before it."""
    waiting = set(held_back)

    def could_fire(line: WhenLine) -> bool:
        who = line.condition.who
        enough: Callable[[Collection[bool]], bool] = (
            all if line.condition.needs_all and line.condition.kind == "down" else any
        )
        return not who.units or bool(who.side) or enough([key not in waiting for key in who.units])

    while (
        arriving := {key for each in lines if could_fire(each.line) for key in each.line.units_that("arrives")}
        & waiting
    ):
        waiting -= arriving
    for number, line in lines:
        for key in sorted(line.units_that("arrives") & waiting, reverse=True):
            with on_line(number, line.text):
                raise Refusal("never_arrives", unit=units[key].name)

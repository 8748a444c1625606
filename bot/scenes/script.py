"""These functions read a scene's `Goal:`, `Clock:`, `Zone:` and `When` lines. `casting` then finds what they name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.map.zones import Zone, zone_called
from bot.rules.state.script import SceneClock, WhenLine
from bot.rules.values import limits
from bot.rules.values.figures import read_figure
from bot.rules.values.names import folded, read_name, tidy
from bot.rules.values.refusal import Refusal
from bot.scenes.figures import Notes, without_its_full_stop
from bot.scenes.keys import on_line, outside_quotes, split, unquoted
from bot.scenes.lines import Line
from bot.scenes.when_lines import read_when_line
from bot.scenes.zones import read_zone

_CLOCK = re.compile(
    r"(?P<name>.+?)[ :,-]*[ (\[x×](?:(?P<filled>\d+) ?(?:/|of) ?)?(?P<size>\d+)(?: (?:segments?|ticks?|steps?))?[)\]]?",
    re.IGNORECASE,
)


class TypedLine(NamedTuple):
    """This is a `When` line with its line number in the text. Its names have yet to be matched to units."""

    number: int
    line: WhenLine


class TypedScript(NamedTuple):
    """This is a script as it was read, before its names are matched to units."""

    goals: tuple[str, ...] = ()
    clocks: tuple[SceneClock, ...] = ()
    lines: tuple[TypedLine, ...] = ()
    zones: tuple[Zone, ...] = ()


def read_script(lines: Sequence[Line], notes: Notes) -> TypedScript:
    goals: list[str] = []
    clocks: list[SceneClock] = []
    when: list[TypedLine] = []
    zones: list[Zone] = []
    for line in lines:
        with on_line(line.number, line.text):
            if line.kind == "goal":
                goals.append(tidy(unquoted(line.after_its_label)))
                limits.GOAL_TEXT.check(len(goals[-1]))
                limits.GOALS.check(len(goals))
            elif line.kind == "clock":
                for typed in split(line.after_its_label, r"(?<=[\d\0]) ?[,;] ?"):
                    clocks.append(_read_clock(typed, clocks))
                    limits.CLOCKS.check(len(clocks))
            elif line.kind == "zone":
                limits.ZONES.check(len(zones) + 1)
                zones.append(read_zone(line.text))
                if zone_called(zones[-1].name, zones[:-1]):
                    raise Refusal("zone_exists", name=zones[-1].name)
            else:
                limits.WHEN_TEXT.check(len(line.text))
                when.append(TypedLine(line.number, read_when_line(line.text, notes)))
                limits.WHEN_LINES.check(len(when))
    return TypedScript(tuple(dict.fromkeys(filter(None, goals))), tuple(clocks), tuple(when), tuple(zones))


def _read_clock(typed: str, others: Sequence[SceneClock]) -> SceneClock:
    """Read `Scan 3`, or for a clock that has begun, `Scan 1/3`."""
    text = without_its_full_stop(typed[: 3 * limits.NAME.most])
    found = _CLOCK.fullmatch(outside_quotes(text))
    size, filled = (read_figure(found["size"]), read_figure(found["filled"] or "0")) if found else (0, 0)
    if not (found and size and filled <= size):
        raise Refusal("bad_clock")
    limits.CLOCK_SIZE.check(size)
    name = read_name(unquoted(text[: found.end("name")]))
    if any(folded(other.name) == folded(name) for other in others):
        raise Refusal("clock_given_twice", name=name)
    return SceneClock(name=name, size=size, filled=filled)

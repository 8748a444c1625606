"""These functions put a fight's goals, clocks, `When` lines and ending into words."""

from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from bot.cards.kit.card import Tone
from bot.cards.kit.text import counted, dotted, listed, plain, present, quoted, some
from bot.cards.narration.narration import Narration
from bot.rules import events
from bot.rules.base_unit import Ref
from bot.rules.state.result import Result, Tally
from bot.rules.state.script import SceneClock
from bot.rules.values.names import as_a_series, number_of, without_number

_NAMES_LISTED = 12
_LONGEST_DIAL = 12  # segments


def _side_does(side: str, verb: str) -> str:
    """Join a side's name to a verb that agrees with it, as in `Guards win` and `Blue wins`."""
    is_plural = side.endswith("s") and not side.endswith(("ss", "us"))
    return f"{plain(side)} {verb}{'' if is_plural else 's'}"


def _the_field(result: Result) -> str | None:
    if not result.is_fought_out:
        return None
    return f"{_side_does(result.holder, 'hold')} the field" if result.holder else "Nobody is left to hold the field"


def result_in_words(result: Result) -> str | None:
    if result.conceded_by and result.winner:
        return f"{_side_does(result.conceded_by, 'concede')}, and {_side_does(result.winner, 'win')}"
    return _side_does(result.winner, "win") if result.winner else _the_field(result)


def result_line(result: Result) -> list[str]:
    """Give the starred line that announces a result, or no line if there is no result."""
    return present(result and f"★ **{result_in_words(result)}**")


def names_of(units: Sequence[Ref]) -> str:
    """List the units' names, with each numbered series as one name, as in `Grunt 1-6, Warden`."""
    runs = groupby(units, lambda unit: unit.id if number_of(unit.name) is None else without_number(unit.name))
    return ", ".join(some([plain(as_a_series([unit.name for unit in run])) for _, run in runs], _NAMES_LISTED))


def _how_it_stands(result: Result, tally: Tally) -> list[str]:
    fates = (("Survivors", tally.survivors), ("Left the field", tally.withdrawn), ("Lost", tally.lost))
    field = result.winner and _the_field(result)
    return present(field, *(units and f"**{fate}:** {names_of(units)}" for fate, units in fates))


def clock_in_words(clock: SceneClock) -> str:
    dial = "●" * clock.filled + "○" * (clock.size - clock.filled) if clock.size <= _LONGEST_DIAL else None
    return " ".join(present(plain(clock.name), dial, f"{clock.filled}/{clock.size}"))


def goals_and_clocks(goals: Sequence[str], clocks: Sequence[SceneClock]) -> list[str]:
    dials = dotted(*map(clock_in_words, clocks))
    return [*(f"**Goal:** {plain(goal)}" for goal in goals), *present(dials and f"**Clock:** {dials}")]


def yet_to_be_met(unseen: Sequence[Ref], to_come: Sequence[Ref]) -> list[str]:
    """Give the lines that tell a GM which units are unseen and which have yet to arrive."""
    return present(unseen and f"**Unseen:** {names_of(unseen)}", to_come and f"**Yet to arrive:** {names_of(to_come)}")


def of_the_story(event: events.OfTheStory) -> Narration:
    match event:
        case events.GoalsSet():
            what = listed(present(event.goals and "goal", event.clocks and "clock"))
            return Narration(f"A new {what}", goals_and_clocks(event.goals, event.clocks))
        case events.Planned():
            lines = [f"Only GMs see the {counted(event.lines, 'When line')}.", *yet_to_be_met((), event.to_come)]
            return Narration(f"{counted(event.lines, 'When line')} added", lines)
        case events.ClockSet():
            return Narration(clock_in_words(event.clock) + (": full" if event.clock.is_full else ""), (), Tone.WORN)
        case events.Cued():
            return Narration("A When line fires", [f"*{plain(event.line)}*"])
        case events.Said():
            return Narration("The scene moves on", quoted([plain(event.text)]))
        case events.Decided():
            return Narration(result_in_words(event.result) or "", _how_it_stands(event.result, event.tally), Tone.GOOD)
        case events.StillToCome():
            lines = ["Players are not told of these:", *yet_to_be_met(event.unseen, event.to_come)]
            return Narration("The fight only looks decided", lines, Tone.WORN)
        case events.PlayedOn():
            return Narration("The fight goes on")
        case events.Ended():
            lines = [*result_line(event.result), *_how_it_stands(event.result, event.tally)]
            return Narration("The encounter is over", lines)
        case _:
            assert_never(event)

"""The figures for a battle report's charts: how each unit's shields, or its hull or HP, went round by round."""

from collections.abc import Callable, Sequence

from bot.rules import events
from bot.rules.values.gauges import Condition, Gauge
from bot.rules.values.names import unused

Series = dict[str, dict[int, float]]  # percentages, by unit and then by round


class Trend:
    """Some of every unit's gauges, as one percentage a round. It is given events newest first."""

    def __init__(self, gauges_of: Callable[[Condition], Sequence[Gauge]]) -> None:
        self._gauges_of = gauges_of
        self._at_first: dict[int, tuple[int, float]] = {}
        self._at_round_end: dict[int, dict[int, float]] = {}

    def _percent(self, condition: Condition) -> float:
        """What is left. A destroyed unit has nothing, even if its generators or its pool were never touched."""
        gauges = self._gauges_of(condition)
        if condition.destroyed or not gauges:
            return 0
        return 100 * max(0, sum(gauge.current for gauge in gauges)) / sum(gauge.normal for gauge in gauges)

    def note(self, round_number: int, event: events.UnitEvent) -> None:
        with_gauges = [each for each in (event.before, event.after) if self._gauges_of(each)]
        if with_gauges:
            self._at_round_end.setdefault(event.unit.id, {}).setdefault(round_number, self._percent(event.after))
            self._at_first[event.unit.id] = round_number - 1, self._percent(with_gauges[0])

    def series(self, names: dict[int, str]) -> Series:
        """Each unit's percentage by round, most changed first."""
        series = {unit: dict([self._at_first[unit]]) | points for unit, points in self._at_round_end.items()}
        moved = sorted(series, key=lambda unit: (min(series[unit].values()) - max(series[unit].values()), unit))
        return {names[unit]: series[unit] for unit in moved}


def told_apart(names: dict[int, str]) -> dict[int, str]:
    """The units' names by id, with no two alike. A unit that has left may have had a namesake since."""
    distinct: dict[int, str] = {}
    for unit in sorted(names):
        distinct[unit] = unused(names[unit], distinct.values())
    return distinct

"""A fight as a Markdown battle report, with a chart of its shields."""

from functools import partial

from bot.cards.kit.card import Attachment, Card
from bot.cards.kit.components import button
from bot.cards.kit.text import counted, plain
from bot.cards.narration.steps import as_logged, narrate_step, struck_out
from bot.cards.pictures import charts
from bot.rules import events
from bot.rules.condition import Condition
from bot.rules.refusal import Refusal
from bot.rules.secrecy.views import StepView

CHART = "shields.png"
_MOST_CHARTED = 6


def _strength(condition: Condition) -> float:
    return 100 * sum(gauge.current for gauge in condition.shields) / sum(gauge.normal for gauge in condition.shields)


def _entry(step: StepView) -> str:
    narration = narrate_step(step, {}, most=None)
    headline = as_logged(narration.headline, step)
    working = narration.lines(lambda part: [*part.rolls, part.dice]) if struck_out(step) else narration.lines()
    return "\n".join([f"- **Step {step.id}.** {headline}", *(f"  - {line}" for line in working if line)])


class Report:
    """It takes steps newest first, a few at a time, and keeps only their words and the chart's figures."""

    def __init__(self, fight: int, unit: int, size_limit: int) -> None:
        self._fight, self._unit, self._room = fight, unit, size_limit
        self._entries: list[tuple[int | None, str]] = []  # the round is None for a step that was undone
        self._has_figures = False
        self._names: dict[int, str] = {}
        self._at_first: dict[int, tuple[int, float]] = {}
        self._at_round_end: dict[int, dict[int, float]] = {}

    def add(self, steps: list[StepView]) -> None:
        for step in steps:
            if all(isinstance(event, events.Finished) for event in step.events):  # a file cannot name the person
                continue
            entry = _entry(step)
            self._room -= len(entry.encode()) + 32  # with room for a round's heading
            if self._room < 1_000:
                raise Refusal("report_too_large")
            self._entries.append((step.round if step.state == "live" else None, entry))
            self._has_figures |= step.has_figures
            for event in reversed(step.events) if step.state == "live" else ():
                if isinstance(event, events.UnitEvent) and event.after.shields:
                    self._plot(step.round, event)

    def _plot(self, round_number: int, event: events.UnitEvent) -> None:
        unit = event.unit.id
        self._names.setdefault(unit, event.unit.name)
        self._at_round_end.setdefault(unit, {}).setdefault(round_number, _strength(event.after))
        self._at_first[unit] = round_number - 1, _strength(event.before if event.before.shields else event.after)

    def series(self) -> dict[str, dict[int, float]]:
        """Percent by round, for the units whose figures the reader may see; those that moved most first."""
        series = {unit: dict([self._at_first[unit]]) | points for unit, points in self._at_round_end.items()}
        moved = sorted(series, key=lambda unit: (min(series[unit].values()) - max(series[unit].values()), unit))
        return {self._names[unit]: series[unit] for unit in moved}

    def _markdown(self, title: str, charted: bool) -> bytes:
        lines = [f"# {title}"]
        if charted:
            lines += ["", f"![Shields at the end of each round]({CHART})"]
        current = None
        for round_number, entry in reversed(self._entries):
            if round_number not in {current, None}:
                current = round_number
                lines += ["", f"## Round {current}", ""]
            lines.append(entry)
        return "\n".join([*lines, ""]).encode()

    def card(self, title: str | None) -> Card:
        everyone, heading = self.series(), plain(title or f"Fight {self._fight}")
        series = dict(list(everyone.items())[:_MOST_CHARTED])
        last_round = max((number for number, _ in self._entries if number), default=1)
        attachments = [Attachment("battle-report.md", partial(self._markdown, heading, bool(series)))]
        lines = [f"{counted(last_round, 'round')} and {counted(len(self._entries), 'step')}."]
        if series:
            ends = "; ".join(f"{unit} ends at {points[max(points)]:.0f}%" for unit, points in series.items())
            chart = partial(charts.shields_over_rounds, series, last_round)
            attachments.append(Attachment(CHART, chart, f"Shields by round: {ends}."))
        if len(everyone) > len(series):
            lines.append(f"The chart has the {len(series)} units whose shields moved most; `unit` picks another.")
        buttons = [button("Figures", "report", self._fight, self._unit)] if self._has_figures else []
        return Card(f"Battle report: {heading}", lines, buttons=buttons, attachments=attachments)

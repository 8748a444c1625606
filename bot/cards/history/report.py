"""A fight as a Markdown battle report, with charts of its shields, hull and HP, and a replay of its map."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import NamedTuple

from bot.cards.history.replay import MOST_FRAMES, Replay
from bot.cards.history.trends import Series, Trend, told_apart
from bot.cards.kit.card import Attachment, Card, button
from bot.cards.kit.text import counted, dotted, mention, plain, present
from bot.cards.narration.steps import as_corrected, as_logged, narrate_step, struck_out
from bot.cards.narration.story import result_in_words
from bot.cards.pictures import charts
from bot.rules import events
from bot.rules.secrecy.views import EventView, PastFight, People, StepView
from bot.rules.values.refusal import Refusal

REPLAY = "replay.gif"
_MOST_CHARTED = 6
_LARGEST = 25 * 2**20  # bytes. Discord may take more, but a report is built in memory
_MENTION = re.compile(rb"<@(\d+)>")


class _Chart(NamedTuple):
    file: str
    what: str
    draw: Callable[[Series, int], bytes]
    everyone: Series

    @property
    def series(self) -> Series:
        return dict(list(self.everyone.items())[:_MOST_CHARTED])

    def attachment(self, labels: Mapping[str, str], last_round: int) -> Attachment:
        ends = "; ".join(f"{unit} ends at {points[max(points)]:.0f}%" for unit, points in self.series.items())
        labelled = {labels[unit]: points for unit, points in self.series.items()}
        draw_once = cache(partial(self.draw, labelled, last_round))  # a replay first needs to know its size
        return Attachment(self.file, draw_once, f"{self.what} by round: {ends}.")


def _is_retold(step: StepView) -> bool:
    """Whether the step is an amendment whose figures are already in the steps that it changed."""
    return any(amended.retold for amended in step.events_of(events.Amended))


def _entry(step: StepView, people: People) -> str:
    narration = narrate_step(step, people, most=None)
    heading = dotted(as_logged(narration.headline, step), step.author and mention(step.author, people))
    if struck_out(step) or _is_retold(step):
        working = as_corrected(step, people) or narration.lines(lambda part: [*part.rolls, part.dice])
    else:
        working = narration.lines()
    return "\n".join([f"- **Step {step.id}.** {heading}", *(f"  - {line}" for line in working if line)])


def _events_that_stand(step: StepView) -> list[EventView]:
    if step.state != "live" or _is_retold(step):
        return []
    standing = step.now if step.amended_in else step
    return standing.events if standing else []


class Report:
    """A battle report. It reads steps newest first, and keeps only their words and the figures for its pictures."""

    def __init__(self, fight: int, unit: int, size_limit: int, steps: Iterable[StepView], people: People) -> None:
        self._fight, self._unit = fight, unit
        self._room = min(size_limit, _LARGEST)
        self._entries: list[tuple[int | None, bytes]] = []  # the round is None for a step that was undone
        self._afterwards = 0  # how many of the newest entries come after the fight's end
        self._has_figures = False
        self.people: Counter[int] = Counter()  # the Discord ids that it mentions
        self._names: dict[int, str] = {}
        self._shields = Trend(lambda condition: condition.pools)
        self._health = Trend(lambda condition: [condition.health] if condition.health else [])
        self._replay = Replay()
        for step in steps:  # a Done or a sealed order adds nothing to the story
            if not all(isinstance(event, events.Finished | events.Plotted) for event in step.events):
                self._add(step, people)

    def _add(self, step: StepView, people: People) -> None:
        entry = _entry(step, people).encode()
        self.people.update(map(int, _MENTION.findall(entry)))
        self._room -= len(entry) + 32  # with room for a round's heading
        if self._room < 1_000:
            raise Refusal("report_too_large")
        current = step.now or step
        self._entries.append((current.round if step.state == "live" else None, entry))
        self._has_figures |= step.has_figures
        if step.is_between_fights:  # repairs are no part of the charts
            self._afterwards = len(self._entries)
            return
        standing = _events_that_stand(step)
        if not self._unit:  # a report on one unit has no replay, since the others would stand still
            self._replay.note(current.round, standing, current)
        for event in reversed(standing):
            if isinstance(event, events.UnitEvent):
                self._names.setdefault(event.unit.id, event.unit.name)
                self._shields.note(current.round, event)
                self._health.note(current.round, event)

    def _charts(self) -> list[_Chart]:
        """The charts that have something to show, of the units whose figures the reader may see."""
        names = told_apart(self._names)
        both = (
            _Chart("shields.png", "Shields", charts.shields_over_rounds, self._shields.series(names)),
            _Chart("health.png", "Hull and HP", charts.health_over_rounds, self._health.series(names)),
        )
        return [chart for chart in both if chart.everyone]

    def _markdown(self, title: str, chart: list[str], names: Mapping[int, str]) -> bytes:
        lines = [line.encode() for line in (f"# {title}", *chart)]
        current = None
        for place, (round_number, entry) in reversed(list(enumerate(self._entries, 1))):
            if place == self._afterwards:
                lines.append(b"\n## After the fight\n")
            elif place > self._afterwards and round_number not in {current, None}:
                current = round_number
                lines.append(f"\n## Round {current}\n".encode())
            # Outside Discord, a mention is only a number.
            lines.append(_MENTION.sub(lambda found: plain(names.get(int(found[1]), "someone")).encode(), entry))
        return b"\n".join([*lines, b""])

    def _replay_file(self, room: int) -> Attachment | None:
        """The animated replay, with fewer frames if it would not otherwise fit beside the report."""
        from bot.cards.pictures import map_picture  # Pillow is loaded only once a picture is wanted

        frames = MOST_FRAMES
        while frames > 0 and (by_round := self._replay.frames(frames)):
            gif = map_picture.draw_replay(by_round)
            if len(gif) <= room:
                rounds = " to ".join(dict.fromkeys(each[-1].overlay.caption for each in (by_round[0], by_round[-1])))
                return Attachment(REPLAY, partial(bytes, gif), f"A replay of the map's moves and shots: {rounds}.")
            frames = min(frames // 2, sum(map(len, by_round)) * room // len(gif))
        return None

    def card(self, fight: PastFight, names: Mapping[int, str]) -> Card:
        drawn = self._charts()
        heading = plain(fight.title or f"Fight {self._fight}")
        last_round = max((number for number, _ in self._entries if number), default=1)
        rounds = counted(min(last_round, fight.rounds), "round")
        labels = charts.labels_for(dict.fromkeys(unit for each in drawn for unit in each.series))
        key = [f"{label} on the chart is {plain(unit)}." for unit, label in labels.items() if label != unit]
        result = present(not fight.live and fight.result and f"**{result_in_words(fight.result)}.**")
        chart = ["", *result] if result else []
        chart += [line for each in drawn for line in ("", f"![{each.what} at the end of each round]({each.file})")]
        chart += ["", *key] if key else []
        lines = [*result, f"{rounds} and {counted(len(self._entries), 'step')}.", *key]
        pictures = [each.attachment(labels, last_round) for each in drawn]
        replay = None
        if self._replay.has_a_map:
            replay = self._replay_file(self._room - sum(len(picture.make()) for picture in pictures))
        if replay:
            chart += ["", f"![A replay of the map]({REPLAY})"]
        elif self._replay.has_a_map:
            lines.append("There is no room for a replay of the map within the upload limit.")
        report = Attachment("battle-report.md", partial(self._markdown, heading, chart, names))
        attachments = [report, replay, *pictures] if replay else [report, *pictures]
        if any(len(each.everyone) > _MOST_CHARTED for each in drawn):
            lines.append(f"A chart has the {_MOST_CHARTED} units that changed most; `unit` picks another.")
        buttons = [button("Figures", "report", self._fight, self._unit)] if self._has_figures else []
        return Card(f"Battle report: {heading}", lines, buttons=buttons, attachments=attachments)

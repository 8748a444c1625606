"""A battle's moves and shots, gathered from its log as the frames of a replay."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, dist

from bot.cards.pictures.markers import Overlay, Shot, Tableau, in_brief, patches_of, ring_of, tableau_of
from bot.rules import events
from bot.rules.map.geometry import Point, Position, bearing
from bot.rules.map.zones import Zone
from bot.rules.secrecy.views import EventView, MaskedEvent, MaskedUnit, StepView, UnitView, Words, words
from bot.rules.values.gauges import Condition

MOST_FRAMES = 60
_MOST_FRAMES_A_ROUND = 5
_SHOT_EVENTS = {"aimed", "struck", "fired", "ordnance", "blasted"}


@dataclass
class _Round:
    """What a round did: how it left the units that it changed, and who shot at whom."""

    positions: dict[int, Position | None] = field(default_factory=dict)
    states: dict[int, Condition | Words] = field(default_factory=dict)
    moved: dict[int, Condition | Words] = field(default_factory=dict)  # the state of each unit as it moved
    shots: dict[Shot, None] = field(default_factory=dict)
    aimed_at: list[Point] = field(default_factory=list)
    zones: Sequence[Zone] | None = None


class Replay:
    """The rounds of a fight on the map, gathered from its log.

    Steps are noted newest first, so the first event that is seen for a unit in a round says how that round left it.
    """

    def __init__(self) -> None:
        self._rounds: dict[int, _Round] = {}
        self._units: dict[int, UnitView] = {}

    def note(self, round_number: int, happened: Sequence[EventView], step: StepView) -> None:
        for event in reversed(happened):
            if isinstance(event, events.OnAUnit | MaskedEvent):
                self._note(self._rounds.setdefault(round_number, _Round()), event, step.units.get(event.unit.id))
            elif isinstance(event, events.ZoneSet):
                self._rounds.setdefault(round_number, _Round())
        if (its_round := self._rounds.get(round_number)) and its_round.zones is None:
            its_round.zones = step.zones

    def _note(self, its_round: _Round, event: events.OnAUnit | MaskedEvent, view: UnitView | None) -> None:
        unit = event.unit.id
        if isinstance(event, events.Placed | events.Moved):
            its_round.positions.setdefault(unit, event.position)
        elif event.type == "left" or (event.type == "joined" and view and view.position):
            its_round.positions.setdefault(unit, view.position if view else None)
        if view and view.position:
            self._units.setdefault(unit, view)
        if isinstance(event, MaskedEvent):
            its_round.states.setdefault(unit, event.words)
        elif event.after != Condition():
            its_round.states.setdefault(unit, event.after)
        if isinstance(event, events.Moved):
            its_round.moved[unit] = view.words if isinstance(view, MaskedUnit) else event.after
        elif isinstance(event, events.OrdnanceLaunched) and event.fate != "not fired":
            its_round.aimed_at.append(event.at)
        elif isinstance(event, events.OnATarget | MaskedEvent) and event.type in _SHOT_EVENTS:
            its_round.shots[Shot(event.by.id if event.by else None, unit)] = None

    @property
    def has_a_map(self) -> bool:
        return bool(self._units)

    def frames(self, most_frames: int = MOST_FRAMES) -> list[list[Tableau]]:
        """The frames, grouped by round. All but a round's last show the units on their way.

        A long fight has several rounds to a frame, and a short one several frames a round.
        """
        numbers = sorted(self._rounds)
        together = ceil(len(numbers) / most_frames)
        groups = [numbers[first : first + together] for first in range(0, len(numbers), together)]
        on_the_way = min(_MOST_FRAMES_A_ROUND, most_frames // len(groups)) - 1
        cast = tableau_of(list(self._units.values()), Overlay())
        now = _Round()
        by_round = []
        for group in groups:
            earlier = now
            now = _after(earlier, (self._rounds[number] for number in group))
            caption = f"Round {group[0]}" + (f" to {group[-1]}" if len(group) > 1 else "")
            overlay = Overlay(aimed_at=tuple(now.aimed_at), shots=tuple(now.shots), caption=caption)
            shares = [frame / on_the_way for frame in range(on_the_way)] if now.moved else []
            as_they_moved = earlier.states | now.moved
            moving = [_frame(cast, now, as_they_moved, Overlay(caption=caption), share) for share in shares]
            last = _frame(cast, now, now.states, overlay, 1)
            if last.markers:
                by_round.append([*moving, last])
        return by_round


def _after(earlier: _Round, rounds: Iterable[_Round]) -> _Round:
    now = _Round({unit: at and at.but(track=()) for unit, at in earlier.positions.items()}, dict(earlier.states))
    for each in rounds:
        now.positions |= each.positions
        now.states |= each.states
        now.moved |= each.moved
        now.shots |= each.shots
        now.aimed_at, now.zones = each.aimed_at, each.zones
    return now


def _frame(cast: Tableau, now: _Round, states: dict[int, Condition | Words], overlay: Overlay, share: float) -> Tableau:
    markers = []
    for marker in cast.markers:
        position = now.positions.get(marker.id)
        state = states.get(marker.id)
        if position is None:
            continue
        staged = marker._replace(position=_part_way(position, share).but(velocity=0))
        if isinstance(state, Words):
            staged = staged._replace(ring=ring_of(state), words=in_brief(state), is_down=state.is_down)
        elif state:
            staged = staged._replace(ring=state.shields, is_down=words(state).is_down)
        markers.append(staged)
    return cast._replace(markers=tuple(markers), overlay=overlay, patches=patches_of(now.zones or ()))


def _part_way(end: Position, share: float) -> Position:
    """Where a unit is once it has gone this share of the way along its track."""
    legs = list(pairwise((*end.track, end.at)))
    left = share * sum(dist(*leg) for leg in legs)
    for flown, (start, stop) in enumerate(legs, 1):
        length = dist(start, stop)
        if left < length and share < 1:
            at = start.part_way(stop, left / length)
            return end.but(at=at, heading=bearing(start, stop), track=end.track[:flown])
        left -= length
    return end

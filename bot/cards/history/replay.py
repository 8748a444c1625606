"""A battle's moves and shots, gathered from its log as the scenes of a replay."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, dist

from bot.cards.pictures.markers import Overlay, Shot, Tableau, in_brief, ring_of, tableau_of
from bot.rules.map.geometry import Point, Position, bearing
from bot.rules.secrecy.views import EventView, MaskedEvent, MaskedUnit, StepView, UnitView, Words
from bot.rules.state import events
from bot.rules.values.gauges import Condition

MOST_FRAMES = 60
_MOST_A_ROUND = 5  # frames
_OF_FIRE = {"aimed", "struck", "fired", "ordnance", "blasted"}


Scene = list[Tableau]  # a round, or several. All but the last frame are on the way there


@dataclass
class _Round:
    """How it left the units that it changed."""

    positions: dict[int, Position | None] = field(default_factory=dict)
    states: dict[int, Condition | Words] = field(default_factory=dict)
    moved: dict[int, Condition | Words] = field(default_factory=dict)  # as they were on their way
    shots: dict[Shot, None] = field(default_factory=dict)
    aimed_at: list[Point] = field(default_factory=list)


class Replay:
    """It reads steps newest first, so what it notes first of a unit in a round is how the round left it."""

    def __init__(self) -> None:
        self._rounds: dict[int, _Round] = {}
        self._cast: dict[int, UnitView] = {}

    def note(self, round_number: int, happened: Sequence[EventView], step: StepView) -> None:
        for event in reversed(happened):
            if isinstance(event, events.OnAUnit | MaskedEvent):
                self._note(self._rounds.setdefault(round_number, _Round()), event, step.units.get(event.unit.id))

    def _note(self, its_round: _Round, event: events.OnAUnit | MaskedEvent, view: UnitView | None) -> None:
        unit = event.unit.id
        if isinstance(event, events.Placed | events.Moved):
            its_round.positions.setdefault(unit, event.position)
        elif event.type == "left" or (event.type == "joined" and view and view.position):
            its_round.positions.setdefault(unit, view.position if view else None)
        if view and view.position:
            self._cast.setdefault(unit, view)
        if isinstance(event, MaskedEvent):
            its_round.states.setdefault(unit, event.words)
        elif event.after != Condition():
            its_round.states.setdefault(unit, event.after)
        if isinstance(event, events.Moved):
            its_round.moved[unit] = view.words if isinstance(view, MaskedUnit) else event.after
        elif isinstance(event, events.OrdnanceLaunched) and event.fate != "not fired":
            its_round.aimed_at.append(event.at)
        elif isinstance(event, events.OnATarget | MaskedEvent) and event.type in _OF_FIRE:
            its_round.shots[Shot(event.by.id if event.by else None, unit)] = None

    @property
    def has_a_map(self) -> bool:
        return bool(self._cast)

    def scenes(self, most_frames: int = MOST_FRAMES) -> list[Scene]:
        """A long battle has several rounds to a frame, and a short one several frames to a round."""
        numbers = sorted(self._rounds)
        together = ceil(len(numbers) / most_frames)
        groups = [numbers[first : first + together] for first in range(0, len(numbers), together)]
        on_the_way = min(_MOST_A_ROUND, most_frames // len(groups)) - 1
        cast = tableau_of(list(self._cast.values()), Overlay())
        now, scenes = _Round(), []
        for group in groups:
            earlier, now = now, _after(now, (self._rounds[number] for number in group))
            caption = f"Round {group[0]}" + (f" to {group[-1]}" if group[1:] else "")
            overlay = Overlay(aimed_at=tuple(now.aimed_at), shots=tuple(now.shots), caption=caption)
            shares = [frame / on_the_way for frame in range(on_the_way)] if now.moved else []
            moving = [
                _staged(cast, now, earlier.states | now.moved, Overlay(caption=caption), share) for share in shares
            ]
            if (last := _staged(cast, now, now.states, overlay, 1)).markers:
                scenes.append([*moving, last])
        return scenes


def _after(earlier: _Round, rounds: Iterable[_Round]) -> _Round:
    now = _Round({unit: at and at.but(track=()) for unit, at in earlier.positions.items()}, dict(earlier.states))
    for each in rounds:
        now.positions |= each.positions
        now.states |= each.states
        now.moved |= each.moved
        now.shots |= each.shots
        now.aimed_at = each.aimed_at
    return now


def _staged(
    cast: Tableau, now: _Round, states: dict[int, Condition | Words], overlay: Overlay, share: float
) -> Tableau:
    markers = []
    for marker in cast.markers:
        position, state = now.positions.get(marker.id), states.get(marker.id)
        if position is None:
            continue
        staged = marker._replace(position=_part_way(position, share).but(velocity=0))
        if isinstance(state, Words):
            staged = staged._replace(ring=ring_of(state), words=in_brief(state), is_a_wreck=state.health == "destroyed")
        elif state:
            staged = staged._replace(ring=state.shields, is_a_wreck=state.destroyed)
        markers.append(staged)
    return cast._replace(markers=tuple(markers), overlay=overlay)


def _part_way(end: Position, share: float) -> Position:
    legs = list(pairwise((*end.track, end.at)))
    left = share * sum(dist(*leg) for leg in legs)
    for flown, (start, stop) in enumerate(legs, 1):
        length = dist(start, stop)
        if left < length and share < 1:
            return end.but(
                at=start.part_way(stop, left / length), heading=bearing(start, stop), track=end.track[:flown]
            )
        left -= length
    return end

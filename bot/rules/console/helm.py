"""The console's move: the orders that can be picked, and the one that Seal would give."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from zlib import crc32

from bot.rules import actions
from bot.rules.console.offers import Offer, Viewer
from bot.rules.console.picks import Picks
from bot.rules.encounter.state import Unit
from bot.rules.games import game_of
from bot.rules.identity import Ref
from bot.rules.map.courses import HOLD, Course, Drive, Launching, Sealed
from bot.rules.map.geometry import CLOCK, bearing, distance
from bot.rules.map.moves.plotting import check_course, is_possible, position_of
from bot.rules.map.position import Position
from bot.rules.refusal import Refusal

_MOST_CHANGES = 25  # which fit one menu
_DISTANCES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 21, 24, 30, 40, 50, 75, 100)
_USUAL_DISTANCE = 6
_MARKS = 12  # the nearest units that can be gone to, or aimed at


class LaunchAt(NamedTuple):
    launch: Launching
    mark: Ref  # that would end there, if it held course


class Helm(NamedTuple):
    """The first menu sets the way that the unit goes, and the second how fast or how far."""

    position: Position
    drive: Drive | None
    course: Course  # as it is picked, like the launches
    launches: tuple[Launching, ...]
    sealed: Sealed | None
    ways: Sequence[Course]
    speeds: Sequence[Course]
    more_launches: Sequence[LaunchAt]
    offers: Sequence[Offer] = ()
    hindrance: Refusal | None = None  # why there is no Seal, if it is not sealed already
    overrules: bool = False  # Seal would replace orders that the viewer cannot read
    farthest: int | None = None  # that it can go with no drive

    @property
    def orders(self) -> Sealed:
        return Sealed(course=self.course, launches=self.launches)

    @property
    def is_sealed(self) -> bool:
        return self.sealed is not None and (self.sealed.course, self.sealed.launches) == (self.course, self.launches)

    @property
    def is_unsaved(self) -> bool:
        """Whether the unit would do otherwise than is picked, if the move came now."""
        standing = self.sealed or Sealed()
        return (standing.course or HOLD, standing.launches) != (self.course, self.launches)


def key_of(choice: Course | Launching) -> int:
    return crc32(choice.model_dump_json().encode())


def helm(viewer: Viewer, units: Sequence[Unit], picks: Picks) -> Helm:
    """Several units are all given the first one's order. It refuses if that one can take none."""
    lead, everyone = units[0], {unit.id: unit for unit in viewer.projection.known_units()}
    check_course(lead, HOLD, everyone)
    position, sealed = position_of(lead), None if units[1:] else viewer.projection.sealed(lead)
    picked = picks.orders or sealed or Sealed()

    can_steer = partial(is_possible, lead, units=everyone)
    course = picked.course if picked.course and can_steer(picked.course) else HOLD
    marks = _marks(lead, [unit for unit in everyone.values() if unit.id not in picks.units])
    ways, speeds = _steering(position, lead.drive, course) if lead.drive else _going(position, course, marks)
    more = [] if units[1:] else list(_more_launches(lead, picked.launches, marks))
    at_the_helm = Helm(
        position,
        lead.drive,
        course,
        picked.launches,
        sealed,
        list(filter(can_steer, ways)),
        list(filter(can_steer, speeds)),
        more,
        farthest=lead.farthest,
        overrules=any(unit.sealed and not viewer.projection.sealed(unit) for unit in units),
    )
    try:
        return (
            at_the_helm if at_the_helm.is_sealed else at_the_helm._replace(offers=[_seal(viewer, units, at_the_helm)])
        )
    except Refusal as refusal:
        return at_the_helm._replace(hindrance=refusal)


def _seal(viewer: Viewer, units: Sequence[Unit], picked: Helm) -> Offer:
    """The move that may come with it is not tried, since that would open everyone's orders."""
    person = viewer.who.person
    assert person  # they run a unit
    plots = [
        actions.Plot(unit=unit.id, orders=picked.orders.but(readers=viewer.party.readers(unit, person)))
        for unit in units
    ]
    viewer.offer("seal", actions.together(plots))
    return Offer("seal", viewer.party.sealing(viewer.encounter, person, plots))


def _marks(lead: Unit, others: Sequence[Unit]) -> list[Unit]:
    """Other sides first, and the nearest of them first."""
    start = position_of(lead).at
    placed = (unit for unit in others if unit.position and not unit.destroyed and unit.visibility != "unseen")
    return sorted(placed, key=lambda unit: (unit.side_key == lead.side_key, distance(start, position_of(unit).at)))


def _steering(position: Position, drive: Drive, course: Course) -> tuple[list[Course], list[Course]]:
    """A sharper turn takes the thrust that it needs from the change of velocity."""
    most = min(drive.most_turn(position), CLOCK // 2)
    turns = []
    for turn in range(-most, most + 1):
        left = drive.changes(position, turn)
        turns.append(Course(turn=turn, change=max(left[0], min(course.change, left[-1]))))
    changes = drive.changes(position, course.turn)
    every = 1 if len(changes) <= _MOST_CHANGES else -(-len(changes) // (_MOST_CHANGES - 4))
    offered = {changes[0], changes[-1], course.change, *(change for change in changes if change % every == 0)}
    return turns, [course.but(change=change) for change in sorted(offered, reverse=True)]


def _going(position: Position, course: Course, marks: Sequence[Unit]) -> tuple[list[Course], list[Course]]:
    start = position.at
    length = round(distance(start, course.to)) if course.to else 0

    def towards(heading: int, how_far: int) -> Course:
        return Course(to=start.ahead(heading, how_far))

    to_units = [Course(follows=unit.id) for unit in marks[:_MARKS]]
    ways = [HOLD, *to_units, *(towards(heading, length or _USUAL_DISTANCE) for heading in range(1, CLOCK + 1))]
    return ways, [towards(bearing(start, course.to), how_far) for how_far in _DISTANCES] if course.to else []


def _more_launches(unit: Unit, picked: tuple[Launching, ...], marks: Sequence[Unit]) -> Iterator[LaunchAt]:
    launchers = game_of(unit).launchers
    if launchers is None:
        return
    foes = (mark for mark in marks if mark.side_key != unit.side_key and game_of(mark) is game_of(unit))
    ships = [foe for foe in foes if not foe.flies_in_company][:_MARKS]
    for gun in launchers.ready(unit):
        for mark in ships:
            launch = Launching(gun=gun, at=position_of(mark).coasts_to)
            with suppress(Refusal):
                launchers.having_launched(unit, (*picked, launch))
                yield LaunchAt(launch, mark.ref)

"""The sealed orders that units can choose: which way to go, how fast or how far, and what to launch."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from math import ceil, inf
from typing import NamedTuple

from bot.rules import actions
from bot.rules.base_unit import Ref
from bot.rules.choices.choice import Choice, Viewer
from bot.rules.choices.destinations import destinations
from bot.rules.map.courses import HOLD, Course, Destination, Launching, Sealed
from bot.rules.map.geometry import CLOCK, Point, bearing, distance
from bot.rules.moves.games import game_of
from bot.rules.moves.movement import course_to
from bot.rules.moves.sealed_orders import check_course, is_possible, position_of
from bot.rules.state.encounter import Unit
from bot.rules.values.refusal import Refusal

_MOST_CHANGES = 25  # of velocity, which fit one menu
_DISTANCES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 21, 24, 30, 40, 50, 75, 100)
_USUAL_DISTANCE = 6
_MARKS = 12  # the nearest units that can be gone to, or aimed at


class LaunchChoice(NamedTuple):
    """Ordnance that is aimed at where an enemy would end, if it held course."""

    launch: Launching
    mark: Ref


class Route(NamedTuple):
    """A route is a destination, with the course that each of the picked units would take to it."""

    destination: Destination
    courses: dict[int, Course]  # by unit, in the order of the units

    @property
    def course(self) -> Course:
        return next(iter(self.courses.values()))


def _length_of(course: Course, start: Point) -> int:
    return round(distance(start, course.to)) if course.to else 0


class Navigator:
    """The orders of one unit, which any others with it share. Making one raises a refusal if it can take no order."""

    def __init__(self, viewer: Viewer, units: Sequence[Unit]) -> None:
        self._viewer = viewer
        self._units = units
        self._known = {unit.id: unit for unit in viewer.projection.known_units()}
        self._lead = units[0]
        check_course(viewer.header, self._lead, HOLD, self._known)
        self.position = position_of(self._lead)
        self.farthest = self._lead.farthest(viewer.header.yard)

    def can_steer(self, course: Course) -> bool:
        return is_possible(self._viewer.header, self._lead, course, self._known)

    @cached_property
    def _marks(self) -> list[Unit]:
        """The other units on the map. Enemies come first, and the nearest of them first."""
        own = {unit.id for unit in self._units}
        placed = (unit for unit in self._known.values() if unit.position and unit.id not in own)
        return sorted(
            (unit for unit in placed if not unit.destroyed and unit.visibility != "unseen"),
            key=lambda unit: (self._lead.is_allied_with(unit), distance(self.position.at, position_of(unit).at)),
        )

    def directions(self, course: Course) -> list[Course]:
        """The course with each turn that a drive allows, or with no drive, towards each unit and clock point."""
        drive = self._lead.drive
        if drive:
            most = min(drive.most_turn(self.position), CLOCK // 2)
            courses = []
            for turn in range(-most, most + 1):
                left = drive.changes(self.position, turn)  # a sharper turn takes its thrust from the change of velocity
                courses.append(Course(turn=turn, change=max(left[0], min(course.change, left[-1]))))
        else:
            start = self.position.at
            length = float(min(_length_of(course, start) or _USUAL_DISTANCE, self.farthest or inf))
            marks = [] if self._lead.step else self._marks[:_MARKS]  # on foot, its routes lead to those
            courses = [HOLD, *(Course(follows=unit.id) for unit in marks)]
            courses += [Course(to=start.ahead(heading, length)) for heading in range(1, CLOCK + 1)]
        return list(filter(self.can_steer, courses))

    def speeds(self, course: Course) -> list[Course]:
        """The course with each change of velocity that a drive allows, or with no drive, to each distance."""
        drive, start = self._lead.drive, self.position.at
        if drive:
            changes = drive.changes(self.position, course.turn)
            every = 1 if len(changes) <= _MOST_CHANGES else ceil(len(changes) / (_MOST_CHANGES - 4))
            listed = {changes[0], changes[-1], course.change, *(change for change in changes if change % every == 0)}
            courses = [course.but(change=change) for change in sorted(listed, reverse=True)]
        elif course.to:
            lengths = sorted({*map(float, _DISTANCES), float(self.farthest or 1)})
            courses = [Course(to=start.ahead(bearing(start, course.to), length)) for length in lengths]
        else:
            courses = []
        return list(filter(self.can_steer, courses))

    def routes(self) -> Iterator[Route]:
        """Yield each destination that the units could be sent to, with the course that each would take."""
        header, known = self._viewer.header, self._known
        for destination in destinations(self._viewer, self._units):
            with suppress(Refusal):
                yield Route(destination, {unit.id: course_to(header, known, unit, destination) for unit in self._units})

    def launches(self, already: tuple[Launching, ...]) -> Iterator[LaunchChoice]:
        """What a ship by itself could launch, besides what is in its order already."""
        ship, game = self._lead, game_of(self._lead)
        if game.launchers is None or len(self._units) > 1:
            return
        gms = self._viewer.party.gms
        enemies = (mark for mark in self._marks if not mark.is_spared_by(ship, gms) and game_of(mark) is game)
        marks = [enemy for enemy in enemies if not enemy.is_a_fighter_group][:_MARKS]
        for gun in game.launchers.ready(ship):
            for mark in marks:
                launch = Launching(gun=gun, at=position_of(mark).coasts_to)
                with suppress(Refusal):
                    game.launchers.having_launched(ship, (*already, launch))
                    yield LaunchChoice(launch, mark.ref)

    def seal(self, orders: Mapping[int, Sealed]) -> Choice:
        """Give the choice that seals each unit's orders."""
        person, party = self._viewer.person, self._viewer.party
        plots = [
            actions.Plot(unit=unit.id, orders=orders[unit.id].but(readers=party.readers(unit, person)))
            for unit in self._units
        ]
        return Choice("seal", self._viewer.ledger.sealed_by(person, plots))

    def every_order(self) -> Iterator[Choice]:
        """Each course with no launch, and then each launch while holding course."""
        units = [unit.id for unit in self._units]
        for direction in self.directions(HOLD):
            for course in self.speeds(direction) or [direction]:
                yield self.seal(dict.fromkeys(units, Sealed(course=course)))
        for launch, _ in self.launches(()):
            yield self.seal(dict.fromkeys(units, Sealed(course=HOLD, launches=(launch,))))

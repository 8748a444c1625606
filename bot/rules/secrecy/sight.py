"""How much of a unit an audience may see, in the present or the past."""

from collections.abc import Callable
from typing import TypeVar, get_args

from bot.rules.base_unit import BaseUnit, Ref, Visibility
from bot.rules.state.encounter import Encounter
from bot.rules.state.party import Audience

R = TypeVar("R", bound=Ref)

# What became of a unit that is not in the encounter. It has another id if it went on to a later fight.
LastSeen = Callable[[int], Ref | None]

_SECRECY = get_args(Visibility)


class Sight:
    """A unit's past is as secret as the unit is now, or was when it left."""

    def __init__(self, encounter: Encounter, audience: Audience, last_seen: LastSeen | None) -> None:
        self._audience = audience
        self._last_seen = last_seen
        self._present = {unit.id: unit for unit in encounter.units}
        self._absent: dict[int, Ref | None] = {}

    def __call__(self, then: Ref) -> Visibility:
        now = self.now(then)
        return "open" if now.visibility == "open" or self._audience.runs(now) else now.visibility

    def now(self, then: Ref) -> Ref:
        unit = then
        while self._last_seen and unit.id and unit.id not in self._present:
            if unit.id not in self._absent:
                self._absent[unit.id] = self._last_seen(unit.id)
            last = self._absent[unit.id]
            if last is None:  # its arrival was taken back, perhaps because it was meant to be a secret
                return unit.but(visibility="unseen")
            if last.id == unit.id:
                return last
            unit = last
        return self._present.get(unit.id, unit)

    def as_known(self, then: R) -> R:
        """A name that a unit had only while it was unseen stays a secret, as does its side."""
        if then.visibility != "unseen" or self._audience.runs(now := self.now(then)):
            return then
        known = then.but(name=now.name, visibility=now.visibility)
        return known.but(side=None) if isinstance(known, BaseUnit) else known


class SightOfTheUndone(Sight):
    """Undoing back past the step that hid a unit must not reveal what was done in secret."""

    def __call__(self, then: Ref) -> Visibility:
        at_the_time = "open" if self._audience.runs(then) else then.visibility
        return max(super().__call__(then), at_the_time, key=_SECRECY.index)

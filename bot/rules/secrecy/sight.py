"""How much of a unit an audience may see, in the present or the past."""

from collections.abc import Callable
from typing import TypeVar, get_args

from bot.rules.base_unit import BaseUnit, Ref, Visibility
from bot.rules.state.encounter import Encounter
from bot.rules.state.party import Audience

R = TypeVar("R", bound=Ref)

# Gives the last state of a unit that has left the fight. It has another id if it went on to a later fight.
LastSeen = Callable[[int], Ref | None]

_SECRECY = get_args(Visibility)


class Sight:
    """Says how much of a unit an audience may see. Its past is as secret as it is now, or was when it left."""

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
        """The unit as this audience knows it. A name or side that it had only while unseen stays a secret."""
        if then.visibility != "unseen":
            return then
        now = self.now(then)
        if self._audience.runs(now):
            return then
        known = then.but(name=now.name, visibility=now.visibility)
        return known.but(side=None) if isinstance(known, BaseUnit) else known


class SightOfTheUndone(Sight):
    """The sight for undone steps, which stay as secret as they were, even if the hiding was undone too."""

    def __call__(self, then: Ref) -> Visibility:
        at_the_time = "open" if self._audience.runs(then) else then.visibility
        return max(super().__call__(then), at_the_time, key=_SECRECY.index)

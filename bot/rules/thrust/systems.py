"""One entry on a ship's sheet: a weapon, a fire control, the drive, or anything else."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from bot.rules.thrust.arcs import ARCS, read_arcs
from bot.rules.thrust.salvo import tech_shifted
from bot.rules.thrust.weapons import EVERY_GUN, Gun
from bot.rules.values.model import Count, Frozen, Sparse, require
from bot.rules.values.refusal import Refusal

A_GROUP = 6  # fighters

# Guns whose rating is a head count, such as fighters, cannot be systems.
_GUNS = {str(gun): gun for gun in EVERY_GUN if gun.mount.ratings}
_KINDS = {"fire control", "adfc", "drive", "ftl", "magazine", "hangar", "generator"}


class System(Frozen):
    name: str  # as a card writes it: beam 3, advanced drive, vapor shroud
    arcs: Sparse[str] = ""  # empty for all round
    size: Sparse[Count] = 0  # as built: a drive's thrust, a magazine's loads, or a hangar's fighters
    feed: Sparse[Count] = 0  # links a launcher to its magazine. A launcher with 0 draws on any
    fighters: Sparse[Count] = 0  # aboard now
    used: Sparse[Count] = 0  # loads taken from a magazine, or 1 for a one-shot weapon that has fired
    failures: Sparse[Count] = 0
    wrecked: Sparse[bool] = False  # beyond repair

    @model_validator(mode="after")
    def _figures_are_in_range(self) -> Self:
        try:
            self.bears("F")
        except Refusal:
            raise ValueError("arcs should be such as F or FP-FS") from None
        require(self.failures <= self.lives, "it has failed more often than it can")
        require(self.lost or not self.wrecked, "only what is lost can be wrecked")
        require(self.fighters <= (A_GROUP if self.kind == "hangar" else 0), "it has no room for those fighters")
        require(self.kind != "hangar" or self.size <= A_GROUP, "a hangar holds one group")
        require(self.used <= self._uses, "more has been used than there was")
        return self

    def __str__(self) -> str:
        return " ".join(filter(None, (self.name, str(self.size) if self.kind == "drive" else "", self.arcs)))

    @property
    def gun(self) -> Gun | None:
        return _GUNS.get(self.name)

    @property
    def kind(self) -> str:
        return self.gun.family if self.gun else self.name.removeprefix("advanced ")

    @property
    def has_a_rule(self) -> bool:
        return self.gun is not None or self.kind in _KINDS

    @property
    def lives(self) -> int:
        return 2 if self.kind == "drive" else 1

    @property
    def lost(self) -> bool:
        return bool(self.failures) and self.failures >= self.lives

    @property
    def _uses(self) -> int:
        return self.size if self.kind == "magazine" else int(bool(self.gun and self.gun.mount.one_shot))

    @property
    def spent(self) -> bool:
        return bool(self.used) and self.used == self._uses

    @property
    def works(self) -> bool:
        return not (self.lost or self.spent)

    @property
    def loads(self) -> int:
        return self.size - self.used if self.kind == "magazine" and not self.lost else 0

    @property
    def thrust(self) -> int:
        return (self.size, self.size // 2, 0)[self.failures] if self.kind == "drive" else 0

    def bears(self, arc: str) -> bool:
        return arc in (read_arcs(self.arcs) if self.arcs else ARCS)

    def failed(self) -> Self:
        return self.but(failures=self.failures + 1)

    def having_failed(self, times: int) -> Self:
        return self if times == self.failures else self.but(failures=min(times, self.lives), wrecked=False)

    def mended(self) -> Self:
        return self.but(failures=self.failures - 1, wrecked=False)

    def worn_as(self, old: "System") -> Self:
        """This system with the damage and use of the one that it replaces, which is of the same kind."""
        worn = self.but(failures=old.failures, wrecked=old.wrecked, used=min(old.used, self._uses))
        keeps_its_group = self.kind == "hangar" and bool(self.size) == bool(old.size)
        return worn.but(size=old.size, fighters=old.fighters) if keeps_its_group else worn

    def as_new(self) -> Self:
        return self.but(failures=0, wrecked=False, used=0, fighters=self.size if self.kind == "hangar" else 0)


# Equal systems share one object, since a fleet has thousands and few of them differ.
SharedSystem = Annotated[System, AfterValidator(lru_cache(maxsize=2048)(lambda system: system))]


Refit = list[tuple[int | None, System]]  # each system of the new sheet, with its old place if it had one


def refitted_by_hand(old: Sequence[System], new: Sequence[System]) -> Refit:
    """Match a new list of systems to the old one. A system keeps its damage, even with other arcs or size."""
    unmatched = dict(enumerate(old))
    came_from: dict[int, int] = {}
    for likeness in (attrgetter("name", "arcs", "size"), attrgetter("kind", "gun")):
        for place, system in enumerate(new):
            was = next((was for was, its in unmatched.items() if likeness(its) == likeness(system)), None)
            if place not in came_from and was is not None:
                came_from[place] = was
                del unmatched[was]
    return [
        (came_from[place], system.worn_as(old[came_from[place]])) if place in came_from else (None, system)
        for place, system in enumerate(new)
    ]


def refitted_by_a_tech_shift(old: Sequence[System]) -> Refit:
    return [(place, _shifted(system)) for place, system in enumerate(old) if system.kind != "magazine"]


def _shifted(system: System) -> System:
    gun = tech_shifted(system.gun) if system.gun else None
    return system if gun == system.gun else system.but(name=str(gun), used=0, feed=0)

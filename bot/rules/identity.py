"""What units of both games share."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import model_validator

from bot.rules.bulky import Bulky
from bot.rules.condition import Idle
from bot.rules.gurps.locations import Called, Location
from bot.rules.gurps.reach import Reach
from bot.rules.gurps.status import FINE, Status
from bot.rules.map.courses import Drive, Sealed
from bot.rules.map.position import Position
from bot.rules.model import Count, Exact, Frozen, Positive, Sparse, require
from bot.rules.parsing import folded
from bot.rules.refusal import Refusal

Visibility = Literal["open", "masked", "unseen"]
Refresh = Literal["shields", "all", "none"]
Person = int  # a key in the store's `people` table, never a Discord id


class Weapon(Frozen):
    name: str
    damage: str
    skill: int | None = None
    shots: Positive = 1
    recoil: Positive = 1
    accuracy: Sparse[Count] = 0
    reach: Sparse[Reach | None] = None
    ammo: Sparse[Positive | None] = None  # shots in a full load
    power: Sparse[Exact | None] = None  # MW that one attack draws


class Ref(Frozen):
    """A unit as an event names it, with enough to decide later who may read the event."""

    id: Count = 0
    name: str
    visibility: Visibility = "open"
    crew: tuple[Person, ...] = ()


class Landed(Frozen):
    """Hits whose damage has been rolled, with all that it takes to work them again."""

    damage: str
    points: tuple[Count, ...]
    facing: str
    bypass: bool = False
    wounding: Exact | None = None
    locations: Sparse[tuple[Location, ...]] = ()  # of each, or none at all

    @model_validator(mode="after")
    def _each_has_a_location(self) -> Self:
        require(len(self.locations) in {0, len(self.points)}, "locations must be as many as points")
        return self


class Incoming(Frozen):
    """An attack that has hit, and waits for the defender's answer."""

    id: Count
    by: Ref
    weapon: str
    damage: str
    hits: Positive
    facing: str
    bypass: bool = False
    wounding: Exact | None = None
    since: tuple[Positive | Landed, ...] = ()  # up to the next such attack: ticks that wait, and hits that did not
    location: Sparse[Called | None] = None
    halved: Sparse[bool] = False  # by its range

    @property
    def ticks_waiting(self) -> int:
        return sum(entry for entry in self.since if isinstance(entry, int))


class AsMoved(Frozen):
    """What a unit had when a plotted move ended, and fights with for the rest of that round."""

    health: int  # HP or hull
    status: Sparse[Status] = FINE
    generators: Sparse[Count] = 0  # that worked
    failures: Sparse[tuple[Count, ...]] = ()  # of each of its systems, if there are any


class BaseUnit(Ref):
    side: str | None = None
    speed: Exact | None = None
    weapons: Bulky[Weapon] = ()
    incoming: tuple[Incoming, ...] = ()
    auto_roll: bool | None = None  # None leaves it to the encounter's setting
    position: Sparse[Position | None] = None
    thrust: Sparse[Count | None] = None
    sealed: Sparse[Sealed | None] = None
    as_moved: Sparse[AsMoved | None] = None

    @property
    def ref(self) -> Ref:
        return Ref(id=self.id, name=self.name, visibility=self.visibility, crew=self.crew)

    @property
    def side_key(self) -> str | int:
        """The same for allies. A unit with no side is a side of its own."""
        return folded(self.side) if self.side else self.id

    @property
    def in_action(self) -> Self:
        """As it fights. Where fire is simultaneous, that is without the harm that it has come to since the move."""
        return self

    @property
    def drive(self) -> Drive | None:
        return Drive(self.thrust) if self.thrust else None

    @property
    def farthest(self) -> int | None:
        """That it can go in a move with no drive, if there is a limit."""
        return None

    @property
    def has_its_order(self) -> bool:
        return self.sealed is not None and self.sealed.course is not None

    def off_the_map(self) -> Self:
        return self.but(position=None, sealed=None, as_moved=None)

    def weapon_named(self, name: str | None) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.name == name), None)

    def armed(self, weapons: tuple[Weapon, ...], changed: str) -> Self:
        """With these weapons, of which that one is new or gone."""
        return self.but(weapons=weapons)

    @property
    def helpless(self) -> str | None:
        """The condition that keeps it from doing anything, if it has one."""
        return None

    @property
    def sits_out(self) -> bool:
        """Whether a condition leaves it no turn to take."""
        return False

    @property
    def owes_a_roll(self) -> bool:
        """One that can be made now."""
        return False

    def shots_left(self, weapon: Weapon) -> int | None:
        """None where they are not counted."""
        return None

    def readiness(self, weapon: str | None) -> object:
        """The same for units whose like attacks have the same odds."""
        return None

    @property
    def chance_to_dodge(self) -> float:
        return 0

    @property
    def can_dodge(self) -> bool:
        return False

    @property
    def intercepts(self) -> bool:
        """Whether it answers an attack with point defence, and not with a dodge."""
        return False

    @property
    def flies_in_company(self) -> bool:
        """Whether it is one of several that another unit has sent out, which their crew can pick together."""
        return False

    @property
    def answerable(self) -> tuple[Incoming, ...]:
        return self.incoming

    @property
    def silhouette(self) -> Self | None:
        """A stand-in with none of its figures, where the odds against it differ by what anyone can see."""
        return None

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        """With the new ids of any other units that it keeps track of."""
        return self

    @property
    def hits_ahead(self) -> int:
        """Of the attacks that it has yet to answer."""
        return sum(len(entry.points) for attack in self.incoming for entry in attack.since if isinstance(entry, Landed))

    @property
    def ticks_waiting(self) -> int:
        return sum(attack.ticks_waiting for attack in self.incoming)

    def must_have_answered(self) -> None:
        if self.incoming:
            raise Refusal("answer_first", unit=self.name)

    def side_struck(self, attack: Incoming | Landed) -> str:
        return attack.facing

    def idle_order(self, earlier: "BaseUnit") -> Idle | None:
        """Why the standing order that it had `earlier` gave nothing at its last tick, if it did not."""
        return None

    def facings_to_suggest(self, *, figures_seen: bool, to_shift: bool) -> tuple[str, ...]:
        return ()

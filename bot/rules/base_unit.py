"""What units of both games share."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, Self

from pydantic import model_validator

from bot.rules.map.courses import Drive, Sealed
from bot.rules.map.geometry import Position
from bot.rules.map.zones import Zone
from bot.rules.values.effects import Influence, Influences, of_kinds
from bot.rules.values.fields import IfGm, IfOpen, Measure, Public, Text, Whole
from bot.rules.values.gauges import Idle
from bot.rules.values.locations import Called, Location
from bot.rules.values.model import Bulky, Count, Exact, Frozen, Positive, Sparse, require
from bot.rules.values.names import folded, read_name
from bot.rules.values.reach import Reach, read_reach
from bot.rules.values.refusal import Refusal
from bot.rules.values.status import COVER, FINE, PRONE, Status
from bot.rules.values.tactic import FIGHT, Tactic

Visibility = Literal["open", "masked", "unseen"]
Refresh = Literal["shields", "all", "none"]
Defence = Literal["dodge", "parry", "block"]
Person = int  # a key in the store's `people` table, never a Discord id


class Overrides(Frozen):
    """Figures that an attack adds to its saved weapon or uses in its place. Each is named for its option."""

    skill: int | None = None
    modifier: int | None = None
    shots: int | None = None
    bypass: bool | None = None
    wounding: Exact | None = None


class Aim(Frozen):
    """Where an attack strikes from: the target's facing, the range, and the attacker's arcs, as its game needs them."""

    facing: str | None = None
    range: Exact | None = None
    arc: Sparse[str | None] = None

    def without(self, other: "Aim | None") -> "Aim":
        """This aim, less any figure that the other has."""
        return self.but(**dict.fromkeys(other.given())) if other else self


class LastAttack(Frozen):
    """A unit's newest attack, which its crew can repeat. It leaves out whatever the map supplied."""

    target: int
    weapon: str | None = None
    aim: Aim = Aim()
    overrides: Overrides = Overrides()
    together: tuple[int, ...] = ()  # all the units that fired in that step
    location: Called | None = None
    was_aimed: bool = False
    system: str | None = None  # the system that a needle was aimed at
    was_a_blast: bool = False


class TurnSoFar(Frozen):
    """What a unit has used of its turn's allowance since its last tick."""

    attacks: Sparse[dict[str, Positive]] = {}  # by saved weapon, with all others under the empty name
    other_actions: Sparse[Count] = 0  # a person's reloads and supplies


class Extra(Frozen):
    """An action that is beyond its unit's allowance, such as its second attack of the turn."""

    number: Positive
    of: Literal["attack", "action", "attack with this weapon"]


class Weapon(Frozen):
    """A saved weapon. One with no damage stands for guns on a ship's own sheet."""

    name: Annotated[str, Text("The weapon's name", read_name)]
    damage: Annotated[str, Text("2d+2 pi, or a salvo: 2x beam 3, torpedo")]
    skill: Annotated[int | None, Whole("The level to roll against")] = None
    shots: Annotated[Positive, Whole("Shots in one attack", is_a_count=True)] = 1
    recoil: Annotated[Positive, Whole("Recoil (1)")] = 1
    accuracy: Annotated[Sparse[Count], Whole("Added to the roll when it is aimed", least=0)] = 0
    reach: Annotated[Sparse[Reach | None], Text(
        "Yards to half damage, and the most: 150/1900. For melee: C, 1 or 1,2", read_reach
    )] = None  # fmt: skip
    ammo: Annotated[Sparse[Positive | None], Whole("Shots in a full load")] = None
    power: Annotated[Sparse[Exact | None], Measure("MW that one attack takes from the unit's spare power")] = None

    @property
    def is_melee(self) -> bool:
        return bool(self.reach and self.reach.melee)


class Ref(Frozen):
    """A unit as an event names it, with enough to decide later who may read the event."""

    id: Public[Count] = 0
    name: Public[str]
    visibility: Public[Visibility] = "open"
    crew: Public[tuple[Person, ...]] = ()
    in_a_duel: Public[Sparse[bool]] = False  # no GM sees more of a duel's unit than anyone else, even afterwards


def allegiance(unit: Ref, side: str | None) -> object:
    """What allies have in common: their side, or where they have none, their crew."""
    return folded(side) if side else frozenset(unit.crew)


class Landed(Frozen):
    """Hits whose damage has been rolled, with everything that is needed to apply them again."""

    damage: str
    points: tuple[Count, ...]
    facing: str
    bypass: bool = False
    wounding: Exact | None = None
    locations: Sparse[tuple[Location, ...]] = ()  # one for each hit, or none at all
    influences: Sparse[Influences] = ()  # those on the unit's armor and screens at the time

    @model_validator(mode="after")
    def _each_has_a_location(self) -> Self:
        require(len(self.locations) in {0, len(self.points)}, "locations must be as many as points")
        return self


class Stalled(Frozen):
    """This counts ticks that wait behind an unanswered attack, and at which the unit's shield may not recharge."""

    ticks: Positive = 1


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
    since: tuple[Positive | Landed | Stalled, ...] = ()  # the ticks and hits after it, up to the next waiting attack
    location: Sparse[Called | None] = None
    halved: Sparse[bool] = False  # its damage is halved by the range
    is_melee: Sparse[bool] = False
    influences: Sparse[Influences] = ()  # those on the defender when it hit, which a late answer still goes by
    amp: Sparse[Count] = 0  # points that are added to the first hit that lands
    around: Sparse[dict[int, Position]] = {}  # for a defender with a nova, where it and those in its reach then stood

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        """Give the attack with new ids for the units that it refers to."""
        around = {ids[old]: position for old, position in self.around.items() if old in ids}
        return self.but(by=self.by.but(id=ids.get(self.by.id, 0)), around=around)

    @property
    def ticks_waiting(self) -> int:
        ticks = (entry for entry in self.since if not isinstance(entry, Landed))
        return sum(entry.ticks if isinstance(entry, Stalled) else entry for entry in ticks)


class AsMoved(Frozen):
    """What a unit had when a plotted move ended, and fights with for the rest of that round."""

    health: int  # HP or hull
    status: Sparse[Status] = FINE
    generators: Sparse[Count] = 0  # how many worked
    failures: Sparse[tuple[Count, ...]] = ()  # of each of its systems, if there are any
    amps: Sparse[tuple[Count, ...]] = ()  # what each of its pools would add to an attack, until that is spent


class BaseUnit(Ref):
    # Whether the units of one crew are sure to be friends, and those of another foes, where they have no side.
    a_crew_is_a_fleet: ClassVar[bool] = False
    # Whether it can have the conditions that injury brings, such as stunned.
    feels_injury: ClassVar[bool] = False
    # The kinds of effect for which its game has a rule.
    heeds: ClassVar[frozenset[str]] = frozenset()

    side: IfOpen[str | None] = None
    speed: IfOpen[Exact | None] = None
    weapons: IfOpen[Bulky[Weapon]] = ()
    incoming: tuple[Incoming, ...] = ()
    auto_roll: IfOpen[bool | None] = None  # None leaves it to the encounter's setting
    position: IfOpen[Sparse[Position | None]] = None
    thrust: IfOpen[Sparse[Count | None]] = None
    sealed: Sparse[Sealed | None] = None
    as_moved: IfOpen[Sparse[AsMoved | None]] = None
    attacks: IfOpen[Sparse[Positive | None]] = None  # a turn's allowance, where it is not 1
    seats: IfOpen[Sparse[Positive | None]] = None  # how many players may take it unasked
    absence: Sparse[Literal["to-come", "gone"] | None] = None  # why it is among a fight's absent units
    once_ready: IfOpen[Sparse[Visibility | None]] = None  # the visibility that it gets when a duel's muster ends
    status: IfOpen[Sparse[Status]] = FINE
    tactic: IfGm[Sparse[Tactic]] = FIGHT  # its own crew may see this too

    pace: IfOpen[Sparse[Literal["steady", "hurried"] | None]] = None  # how it has moved this turn, if it has
    last_attack: Sparse[LastAttack | None] = None
    turn_so_far: Sparse[TurnSoFar | None] = None

    @property
    def ref(self) -> Ref:
        return Ref(id=self.id, name=self.name, visibility=self.visibility, crew=self.crew, in_a_duel=self.in_a_duel)

    @property
    def mustered_for(self) -> str | None:
        """Give the unit's side while a duel's muster hides it. Until that ends, both sides may use the same name."""
        return self.side if self.once_ready else None

    def mustered(self) -> Self:
        """Give the unit as it will appear after a duel's muster, with the visibility that its crew chose."""
        return self.but(visibility=self.once_ready, once_ready=None) if self.once_ready else self

    @property
    def side_key(self) -> str | int:
        """What the units of one side share, for the turn order. A unit with no side is a side of its own."""
        return folded(self.side) if self.side else self.id

    def is_spared_by(self, other: "BaseUnit", gms: Collection[Person]) -> bool:
        """Whether the other's missiles pass it by: they are allies, or have no sides and share a player.

        `gms` tells players from GMs, who may be in the crews of both sides. Without it, only allies are spared.
        """
        share_a_player = bool(gms and set(self.crew).intersection(other.crew).difference(gms))
        return self.is_allied_with(other) or (share_a_player and not (self.side or other.side))

    def is_allied_with(self, other: "BaseUnit") -> bool:
        return allegiance(self, self.side) == allegiance(other, other.side)

    def might_help(self, other: "BaseUnit") -> bool:
        """Say whether the other could be a friend. With no sides the bot cannot tell, so any unit could be."""
        return self.is_allied_with(other) or not (self.side or other.side)

    @property
    def in_action(self) -> Self:
        """The unit as it fights. Where fire is simultaneous, harm taken since the plotted move is left out."""
        return self

    @property
    def drive(self) -> Drive | None:
        return Drive(self.thrust) if self.thrust else None

    @property
    def step(self) -> int | None:
        """Give the yards that the unit can walk with no penalty to its attack, or None if it does not go on foot."""
        return None

    @property
    def slowed_by(self) -> str | None:
        """Name what keeps the unit from using its whole Move in this turn, if anything does."""
        return None

    @property
    def yards_a_turn(self) -> int | None:
        """Give the yards that the unit can go on foot in this turn, or None if it has no Move."""
        return None

    def farthest(self, yard: Fraction) -> Fraction | None:
        """Give how far the unit can go in a turn without a drive, on a map where a yard has this length."""
        return self.yards_a_turn * yard if self.yards_a_turn else None

    def influences(self, zones: Collection[Zone] = (), *, at_a_tick: bool = False) -> Influences:
        """List what acts on the unit: its conditions that have effects, and the zones that it is in.

        A condition that a waiting tick will end is left out, since whatever asks now comes after that tick.
        """
        if not (zones or self.status.conditions):
            return ()
        found = []
        for tag in self.status.conditions:
            left = tag.ticks_to_act(self.ticks_waiting) if at_a_tick else tag.ticks and tag.ticks - self.ticks_waiting
            if (left is None or left > 0) and (tag.effects or tag.name == PRONE.name):
                found.append(
                    Influence(name=tag.name, effects=tag.effects, source="condition") if tag.effects else PRONE
                )
        at = self.position.at if self.position else None
        found += (zone.influence for zone in zones if zone.holds(at))
        return of_kinds(found, *self.heeds) if found else ()

    def ticks_of_its_conditions(self) -> list[int]:
        """List how many more ticks each of its timed conditions will act at, leaving out those that are over."""
        counts = (tag.ticks_to_act(self.ticks_waiting) for tag in self.status.conditions if tag.effects)
        return [count for count in counts if count and count > 0]

    def with_status(self, change: Callable[[Status], Status]) -> Self:
        return self.but(status=change(self.status))

    def with_a_new_turn(self, ticks: int) -> Self:
        """Give the unit back what it may do once in a turn, now that these ticks have come."""
        return self.but(turn_so_far=None, pace=None) if self.turn_so_far or self.pace else self

    @property
    def has_its_order(self) -> bool:
        return self.sealed is not None and self.sealed.course is not None

    def out_of_its_fight(self) -> Self:
        """The unit without the fields that mean something only in its current fight."""
        return self.at_rest().mustered().out_of_cover().but(position=None, absence=None)

    def out_of_cover(self) -> Self:
        return self.with_status(lambda status: status.without(COVER)) if self.status.has(COVER) else self

    def at_rest(self) -> Self:
        """Give the unit with no attack to answer, no sealed order, and its turn's actions unused."""
        return self.but(incoming=(), sealed=None, as_moved=None, last_attack=None, turn_so_far=None, pace=None)

    def weapon_named(self, name: str | None) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.name == name), None)

    def armed(self, weapons: tuple[Weapon, ...], changed: str) -> Self:
        """The unit with these weapons. `changed` names the one that was just saved or removed."""
        return self.but(weapons=weapons)

    @property
    def helpless(self) -> str | None:
        """The condition that keeps it from doing anything, if it has one."""
        return None

    @property
    @abstractmethod
    def destroyed(self) -> bool: ...

    @property
    def has_fallen(self) -> bool:
        """Say whether the unit is destroyed, unconscious or out."""
        return self.destroyed or bool(self.helpless)

    @property
    def is_stunned(self) -> bool:
        return False

    @property
    def sits_out(self) -> bool:
        """Whether a condition leaves it no turn to take."""
        return False

    @property
    def can_be_stunned(self) -> bool:
        """Whether an injury can cost it a turn."""
        return False

    @property
    def rolls_owed(self) -> int:
        return 0

    @property
    def owes_a_roll(self) -> bool:
        """Whether it owes an HT roll that can be made now."""
        return False

    @property
    def ready_amp(self) -> int:
        """Give the points that the unit's full shield and layers would add to its next attack that hits."""
        return 0

    @property
    def has_a_nova_due(self) -> bool:
        return False

    @property
    def has_a_nova_waiting(self) -> bool:
        """Say whether a GM has yet to say who is near a nova of the unit's."""
        return False

    @property
    def may_have_loot(self) -> bool:
        """Say whether the unit has fallen, and as far as everyone can tell, has something to take."""
        return False

    def shots_left(self, weapon: Weapon) -> int | None:
        """The shots left in the weapon, or None if they are not counted."""
        return None

    def readiness(self, weapon: str | None) -> object:
        """A key that is equal for two units if the same attack by either has the same odds."""
        return None

    def for_dodging(self, attack: int) -> Self:
        """The unit as it stands for the dodge of this waiting attack."""
        return self

    @property
    def can_defend(self) -> bool:
        """Say whether the unit has a Dodge, a Parry or a Block, and is in a state to use it."""
        return False

    @property
    def intercepts(self) -> bool:
        """Whether it answers an attack with point defence, and not with a dodge."""
        return False

    @property
    def is_a_vessel(self) -> bool:
        """Whether it is a ship or a vehicle, and not a person."""
        return True

    @property
    def has_guns_ready(self) -> bool:
        """Whether a gun on its own sheet, of those that fire without being named, has yet to fire this turn."""
        return False

    @property
    def could_fight(self) -> bool:
        """Say whether it has anything to attack with."""
        return bool(self.weapons)

    @property
    def is_a_fighter_group(self) -> bool:
        return False

    @property
    def carrier(self) -> int | None:
        """The id of the unit that launched it, if one in its fight did."""
        return None

    @property
    def answerable(self) -> tuple[Incoming, ...]:
        return self.incoming

    @property
    def silhouette(self) -> Self | None:
        """A stand-in without the unit's figures, if its visible kind changes the odds against it."""
        return None

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        """Give the unit with new ids for any other units that it or its waiting attacks refer to."""
        return self.but(incoming=tuple(attack.renumbered(ids) for attack in self.incoming))

    @property
    def hits_ahead(self) -> int:
        """How many hits have landed on the unit ahead of attacks that it has yet to answer."""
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


def saved_weapons(unit: BaseUnit) -> Sequence[Weapon]:
    if not unit.weapons:
        raise Refusal("unarmed", unit=unit.name)
    return unit.weapons

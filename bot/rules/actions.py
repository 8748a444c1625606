"""Everything that can be done to a fight. Units are named by id; facings and damage are as typed."""

from collections.abc import Iterable
from fractions import Fraction
from types import UnionType
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from bot.rules.encounter.state import AutoRoll, Encounter, Trust, TurnOrder, Unit
from bot.rules.gurps.armor import Armor
from bot.rules.gurps.injury import Body
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.shields.powered import Drop
from bot.rules.identity import BaseUnit, Person, Ref, Visibility, Weapon
from bot.rules.map.courses import Sealed
from bot.rules.map.geometry import Point
from bot.rules.model import Count, Exact, Frozen, Positive, Sparse
from bot.rules.thrust.ship import ShipEdit

# The encounter


class Start(Frozen):
    type: Literal["start"] = "start"
    title: str | None = None
    order: TurnOrder = "free"
    units: tuple[Unit, ...] = ()


class Resume(Frozen):
    """Carry on with an exported encounter."""

    type: Literal["resume"] = "resume"
    encounter: Encounter


class End(Frozen):
    type: Literal["end"] = "end"


class Settings(Frozen):
    title: str | None = None  # empty clears it
    order: TurnOrder | None = None
    trust: Trust | None = None
    rerolls: bool | None = None
    reminders: Count | None = None
    auto_roll: AutoRoll | None = None
    deadline: Count | None = None
    scale: Exact | None = None  # 0 clears it


class Configure(Frozen):
    type: Literal["configure"] = "configure"
    settings: Settings


class TechShift(Frozen):
    type: Literal["tech-shift"] = "tech-shift"


class Next(Frozen):
    type: Literal["next"] = "next"
    rounds: Positive | None = None


class Done(Frozen):
    type: Literal["done"] = "done"
    person: Person


class TimeOut(Frozen):
    """The deadline has come, and these people pass."""

    type: Literal["time-out"] = "time-out"
    passing: tuple[Person, ...] = ()


class Add(Frozen):
    type: Literal["add"] = "add"
    units: tuple[Unit, ...]


# Setting a unit up


class UnitAction(Frozen):
    """Something that the unit's crew may do."""

    unit: int


class Remove(UnitAction):
    type: Literal["remove"] = "remove"


class UnitEdit(Frozen):
    """None leaves a figure alone; 0 or empty text clears an optional one."""

    name: str | None = None
    side: str | None = None
    visibility: Visibility | None = None
    hp: Count | None = None
    current_hp: int | None = None
    armor: Armor | Literal["torso"] | None = None  # the word gives a location the torso's again
    body: Body | None = None
    speed: Exact | None = None
    dodge: int | None = None
    engineering: int | None = None
    electronics: int | None = None
    auto_roll: bool | None = None
    ht: Count | None = None
    size: int | None = None
    location: str | None = None  # that the armor is for
    thrust: Count | None = None

    def changes(self) -> dict[str, Any]:
        """The figures that were given, with None for those that are cleared."""
        optional = {"side", "hp", "speed", "dodge", "engineering", "electronics", "ht", "thrust"}
        return {name: (value or None) if name in optional else value for name, value in self.given().items()}


class EditUnit(UnitAction):
    type: Literal["edit-unit"] = "edit-unit"
    edit: UnitEdit


class EditShield(UnitAction):
    type: Literal["edit-shield"] = "edit-shield"
    edit: ShieldEdit
    facing: str | None = None


class EditShip(UnitAction):
    type: Literal["edit-ship"] = "edit-ship"
    edit: ShipEdit


class SetCrew(UnitAction):
    type: Literal["crew"] = "crew"
    person: Person
    remove: bool = False


class SaveWeapon(UnitAction):
    type: Literal["save-weapon"] = "save-weapon"
    weapon: Weapon


class RemoveWeapon(UnitAction):
    type: Literal["remove-weapon"] = "remove-weapon"
    name: str


class SaveSupply(UnitAction):
    type: Literal["save-supply"] = "save-supply"
    name: str
    count: Count  # 0 removes it
    points: Positive | None = None
    hp: Positive | None = None


# The map


class Place(UnitAction):
    """A heading or a velocity that is left out stays as it was."""

    type: Literal["place"] = "place"
    at: Point | None  # None takes it off the map
    heading: int | None = None
    velocity: int | None = None


class Plot(UnitAction):
    """In place of any orders that it had."""

    type: Literal["plot"] = "plot"
    orders: Sealed


# Fighting


class Overrides(Frozen):
    """What an attack adds to its saved weapon, or puts in its place. They are named for their options."""

    skill: int | None = None
    modifier: int | None = None
    shots: int | None = None
    bypass: bool | None = None
    wounding: Exact | None = None


class InBlast(Frozen):
    unit: int
    distance: Exact  # in yards
    facing: str | None = None  # in place of the strike's


class Strike(Frozen):
    target: int
    damage: str
    by: int | None = None
    weapon: str | None = None  # the name of the saved weapon that `damage` came from
    facing: str | None = None
    range: Exact | None = None
    rolled: tuple[int, ...] = ()
    bypass: bool = False
    wounding: Exact | None = None
    location: str | None = None
    blast: tuple[InBlast, ...] = ()  # all whom an explosion catches, the target among them
    system: Sparse[str | None] = None  # that a needle is aimed at
    centred: Sparse[bool] = False  # an explosion on the target, for which the map fills `blast` in

    @property
    def targets(self) -> list[int]:
        return [each.unit for each in self.blast] or [self.target]

    def on_facing(self, unit: int, facing: str) -> Self:
        if self.blast:
            return self.but(blast=tuple(each.but(facing=facing) if each.unit == unit else each for each in self.blast))
        return self.but(facing=facing) if unit == self.target else self


class Hit(Strike):
    type: Literal["hit"] = "hit"
    hits: Positive = 1


class Attack(Strike):
    """With no `damage`, a ship fires its own systems: those that `weapon` names, or else all that bear."""

    type: Literal["attack"] = "attack"
    by: int
    damage: str = ""
    skill: int | None = None
    modifier: int = 0
    shots: Positive = 1
    recoil: Positive = 1
    aim: bool = False
    as_in_format_1: bool = False  # with no bonus for rapid fire and no least skill, so that a replay comes out the same
    arc: Sparse[str | None] = None
    count: Sparse[Positive | None] = None  # of those systems, at most
    split: Positive = Field(default=1, exclude_if=lambda split: split == 1)  # targets that they have yet to be dealt to

    @classmethod
    def with_weapon(cls, attacker: Ref, weapon: Weapon, target: int, **options: Any) -> Self:
        figures = {"skill": weapon.skill, "shots": weapon.shots, "recoil": weapon.recoil} | options
        if not weapon.damage:
            figures |= {"shots": 1, "count": options.get("shots")}
        return cls(target=target, by=attacker.id, damage=weapon.damage, weapon=weapon.name, **figures)

    def overrides(self, attacker: BaseUnit) -> Overrides | None:
        saved = attacker.weapon_named(self.weapon) if self.damage else None
        overrides = Overrides(
            skill=self.skill if saved and self.skill != saved.skill else None,
            modifier=self.modifier or None,
            shots=self.shots if saved and self.shots != saved.shots else self.count,
            bypass=self.bypass or None,
            wounding=self.wounding,
        )
        return overrides if overrides.given() else None


class Guard(Frozen):
    """Guns that fire in point defence."""

    unit: int
    gun: str
    count: Count


class Defend(UnitAction):
    type: Literal["defend"] = "defend"
    attack: int
    dodged: Count | None = None  # None rolls Dodge, or point defence
    modifier: int = 0
    if_able: bool = False  # a unit that cannot dodge takes the hits, and is not refused
    guards: tuple[Guard, ...] | None = Field(default=None, exclude_if=lambda guards: guards is None)  # or its own PDS


class Launch(UnitAction):
    """Fighter groups. To recall one by itself, `unit` is the group."""

    type: Literal["launch"] = "launch"
    groups: Positive | None = None
    recall: bool = False


class RollHT(UnitAction):
    """Every roll that the unit owes."""

    type: Literal["roll-ht"] = "roll-ht"
    if_owed: bool = False  # a unit that owes none is not refused


class SetCondition(UnitAction):
    type: Literal["condition"] = "condition"
    name: str
    rounds: Positive | None = None
    remove: bool = False


class Reload(UnitAction):
    type: Literal["reload"] = "reload"
    name: str


class UseSupply(UnitAction):
    type: Literal["use"] = "use"
    name: str
    target: int | None = None  # or else the unit itself
    facing: str | None = None


# Working the screens


class ShiftPower(UnitAction):
    type: Literal["shift-power"] = "shift-power"
    to: str
    source: str | None = None
    amount: int | None = None
    skill: int | None = None
    modifier: int = 0
    rolled: tuple[int, ...] = ()


class Recharge(UnitAction):
    type: Literal["recharge"] = "recharge"
    facing: str | None = None
    divert: Exact = Fraction(0)
    drop: Drop = "none"
    repeat: bool | None = None

    @property
    def has_power(self) -> bool:
        return bool(self.divert) or self.drop != "none"


class Switch(UnitAction):
    type: Literal["switch"] = "switch"
    up: bool
    facing: str | None = None


class Restore(UnitAction):
    type: Literal["restore"] = "restore"
    points: Positive | None = None
    hp: Positive | None = None
    facing: str | None = None


class Repair(UnitAction):
    type: Literal["repair"] = "repair"
    facing: str | None = None
    parties: Literal[1, 2, 3] | None = None
    rolled: tuple[int, ...] = ()
    system: Sparse[str | None] = None


SetUp = Add | EditUnit | EditShield | EditShip | SetCrew | SaveWeapon | RemoveWeapon | SaveSupply
Part = Annotated[
    Start | Resume | End | Configure | TechShift | Next | Done | TimeOut | SetUp | Remove
    | Hit | Attack | Defend | RollHT | SetCondition | Reload | UseSupply | Launch | Place | Plot
    | ShiftPower | Recharge | Switch | Restore | Repair,
    Field(discriminator="type"),
]  # fmt: skip


class Together(Frozen):
    """Several actions as one step. If any is refused, none happens."""

    type: Literal["together"] = "together"
    parts: tuple[Part, ...]


Action = Annotated[Part | Together, Field(discriminator="type")]


def together(parts: Iterable[Part]) -> Action:
    """One part alone is left as it is."""
    first, *others = parts
    return Together(parts=(first, *others)) if others else first


def parts_of(action: Action | None) -> tuple[Part, ...]:
    if action is None:
        return ()
    return action.parts if isinstance(action, Together) else (action,)


def includes(action: Action | None, kinds: type | UnionType) -> bool:
    return any(isinstance(part, kinds) for part in parts_of(action))

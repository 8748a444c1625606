"""Everything that can be done to a fight. Each action is declared here once, with its options and who may take it.

Units are named by id. Facings, damage and other names are kept as they were typed.
"""

from collections.abc import Iterable
from fractions import Fraction
from types import UnionType
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from bot.rules.base_unit import BaseUnit, Defence, Overrides, Person, Ref, Visibility, Weapon
from bot.rules.effect_text import read_effects
from bot.rules.gurps.armor import Armor, read_armor
from bot.rules.gurps.gurps_unit import Supply
from bot.rules.gurps.injury import Body, read_wounding
from bot.rules.gurps.shields import KINDS, AnyShield
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.shields.layers import LayerEdit
from bot.rules.gurps.shields.powered import Drop
from bot.rules.gurps.shields.shield_text import read_layers, read_shield
from bot.rules.gurps.traits import Traits, read_traits
from bot.rules.gurps.weakness import BodyWeakness, read_body_weakness
from bot.rules.map.courses import HOLD, Course, Destination, Sealed
from bot.rules.map.geometry import Point
from bot.rules.map.typed_orders import read_place
from bot.rules.state.encounter import AutoRoll, Encounter, Enemies, Trust, TurnOrder, Unit
from bot.rules.state.script import Script
from bot.rules.thrust.ship import ShipEdit
from bot.rules.values.dice import read_rolled
from bot.rules.values.effects import Effects
from bot.rules.values.fields import TRUSTED, Measure, OneOf, Text, Whole, YesOrNo, options_of
from bot.rules.values.model import Count, Exact, Frozen, IfGiven, Positive, Sparse
from bot.rules.values.names import folded, read_label, read_name, unpunctuated
from bot.rules.values.tactic import Tactic, read_tactic

_WHERE_POINTS_GO = "Where the points go; by default, the lowest"
_WHICH_LAYER = Text("The layer that points go to; by default, the outermost bar")
_SKILL = "The level to roll against"
_EFFECTS = Text("Such as to hit -3, to be hit -2, dr +5, each turn 1d burn, no recharge; or none", read_effects)
_MODIFIER = Whole("Added to the skill", least=None, label="Modifier, such as -2")

WhenAllowed = Literal["never", "with approval", "in turn", "any time"]


class BaseAction(Frozen):
    """What every action declares about itself. The defaults allow a player nothing under `trust:gm`."""

    # When a player may take it under `trust:gm`. They may then give only its `TRUSTED` fields.
    trust: ClassVar[WhenAllowed] = "never"
    # Whether it marks its unit as having acted this turn.
    counts_as_acting: ClassVar[bool] = False
    # Whether it is counted against its unit's allowance for the turn.
    uses_the_turn: ClassVar[bool] = False
    # Whether a replay skips it where there is nothing for it to do.
    may_be_needless: ClassVar[bool] = False
    # Whether it can be taken between fights too.
    suits_a_rest: ClassVar[bool] = False

    @property
    def actor(self) -> int | None:
        """The id of the unit that takes it, if a unit does."""
        return None

    @property
    def needs_an_able_unit(self) -> bool:
        """Whether it goes through the gate, which stops a unit that is destroyed, helpless or stunned."""
        return False


class UnitAction(BaseAction):
    """Something that a unit's crew may do to it or with it."""

    unit: Annotated[int, TRUSTED]

    @property
    def actor(self) -> int:
        return self.unit


class Deed(UnitAction):
    """Something that a unit does in its turn besides attacking, such as reloading or working its screens."""

    trust: ClassVar[WhenAllowed] = "in turn"
    counts_as_acting = True

    @property
    def needs_an_able_unit(self) -> bool:
        return True


# The fight


class Resume(BaseAction):
    """Carry on with an exported fight."""

    type: Literal["resume"] = "resume"
    encounter: Encounter


class End(BaseAction):
    type: Literal["end"] = "end"


class PlayOn(BaseAction):
    """Go on with a fight that has been decided."""

    type: Literal["play-on"] = "play-on"


class Settings(Frozen):
    """New settings for a fight. One that is None is left alone."""

    title: Annotated[str | None, Text("The encounter's title", read_label, clears=True)] = None
    order: Annotated[TurnOrder | None, OneOf(
        "Everyone at once, in turns by Basic Speed, a side at a time, or with sealed orders on the map"
    )] = None  # fmt: skip
    trust: Annotated[
        Trust | None, OneOf("With gm, players act in turn with saved figures, and a GM approves new ones")
    ] = None
    rerolls: Annotated[bool | None, YesOrNo("Full Thrust: a 6 on a beam die rolls again")] = None
    reminders: Annotated[
        Count | None, Whole("Hours before those who are awaited get one reminder; 0 is off", least=0)
    ] = None
    auto_roll: Annotated[AutoRoll | None, OneOf("Whose units dodge at once, unless their crews have chosen")] = None
    deadline: Annotated[
        Count | None, Whole("Hours before waiting rolls are made and players who are awaited pass; 0 is off", least=0)
    ] = None
    scale: Annotated[
        Exact | None, Measure("GURPS: yards to one unit of the map, for ranges and blasts; 0 is none", clears=True)
    ] = None
    enemies: Annotated[IfGiven[Enemies], OneOf("Who may run the enemy's turn: only a GM, or any player too")] = None


class Start(BaseAction):
    type: Literal["start"] = "start"
    title: str | None = None
    order: TurnOrder = "free"
    units: tuple[Unit, ...] = ()
    settings: Sparse[Settings | None] = None  # any others that a scene gives
    briefing: Sparse[str | None] = None
    is_an_aside: Sparse[bool] = False  # it is played without the party, which waits for the next start
    script: Sparse[Script] = Script()
    soloist: Sparse[Person | None] = None


class GoSolo(BaseAction):
    """Seat one person alone on the heroes' side, with the enemy to be run by its tactics."""

    type: Literal["solo"] = "solo"
    person: Person


class BeginDuel(BaseAction):
    """Open a duel between these two players, who then bring in their fleets."""

    type: Literal["duel"] = "duel"
    challenger: Person
    opponent: Person
    settings: Settings = Settings()


class Ready(BaseAction):
    """Declare a duellist's fleet complete. Both fleets appear once both players have done so."""

    trust = "any time"
    type: Literal["ready"] = "ready"
    person: Annotated[Person, TRUSTED]


class Concede(BaseAction):
    """End a duel, and give the win to this person's opponent."""

    trust = "any time"
    type: Literal["concede"] = "concede"
    person: Annotated[Person, TRUSTED]


class SetClock(BaseAction):
    """Set how many segments of a clock are filled."""

    type: Literal["clock"] = "clock"
    name: str
    filled: Count


class FireLine(BaseAction):
    """Fire a `When` line now, whatever its condition. `line` is its place in the fight's list."""

    type: Literal["fire-line"] = "fire-line"
    line: Count


class Configure(BaseAction):
    type: Literal["configure"] = "configure"
    settings: Settings


class TechShift(BaseAction):
    """Move every Full Thrust ship's screens and weapons on by a generation."""

    type: Literal["tech-shift"] = "tech-shift"


class Next(BaseAction):
    """Begin the next turn or round, or under plotted orders, make the move."""

    trust = "any time"
    type: Literal["next"] = "next"
    rounds: Annotated[Positive | None, Whole("Pass this many whole rounds", is_a_count=True)] = None


class Done(BaseAction):
    """A person has finished their turn."""

    trust = "any time"
    type: Literal["done"] = "done"
    person: Annotated[Person, TRUSTED]


class TimeOut(BaseAction):
    """The deadline has come, and these people pass."""

    type: Literal["time-out"] = "time-out"
    passing: tuple[Person, ...] = ()


class ByTactics(BaseAction):
    """This begins a step whose other parts were chosen by tactics. Its units act one by one, and not at once."""

    type: Literal["by-tactics"] = "by-tactics"
    is_cut_short: Sparse[bool] = False  # it met a limit before every unit had acted


# Setting units up


class Add(BaseAction):
    trust = "with approval"
    type: Literal["add"] = "add"
    units: tuple[Unit, ...]
    script: Sparse[Script] = Script()


class Remove(UnitAction):
    trust = "with approval"
    suits_a_rest = True
    type: Literal["remove"] = "remove"


def _read_new_armor(typed: str) -> Armor | Literal["torso"]:
    return "torso" if folded(unpunctuated(typed)) == "torso" else read_armor(typed)


class UnitEdit(Frozen):
    """New figures for a unit, named for its fields. A figure that is None is left alone."""

    name: Annotated[str | None, Text("A new name", read_name)] = None
    side: Annotated[str | None, Text("Its side; none clears it", read_label, clears=True)] = None
    visibility: Annotated[Visibility | None, OneOf("What others may see of it")] = None
    hp: Annotated[Count | None, Whole("Hit points", clears=True)] = None
    current_hp: Annotated[int | None, Whole("HP now", least=None)] = None
    armor: Annotated[Armor | Literal["torso"] | None, Text(
        "Armor DR: 15, 30/15*, or a hull's 20/10/5. With a location, torso makes it the torso's again", _read_new_armor
    )] = None  # fmt: skip
    body: Annotated[Body | None, OneOf("How it takes wounds")] = None
    speed: Annotated[Exact | None, Measure("Basic Speed, for turn order", clears=True)] = None
    dodge: Annotated[int | None, Whole("Dodge score", clears=True)] = None
    engineering: Annotated[int | None, Whole("Engineering skill, for transfers", clears=True)] = None
    electronics: Annotated[int | None, Whole("Electronics Operation skill", clears=True)] = None
    auto_roll: Annotated[bool | None, TRUSTED, YesOrNo("Dodge at once, unasked")] = None
    ht: Annotated[Count | None, Whole("HT, for shock and stun", clears=True)] = None
    size: Annotated[int | None, Whole("Size Modifier, added to attacks on it", least=None)] = None
    location: Annotated[str | None, Text("The locations that armor is for: arms, legs")] = None
    thrust: Annotated[Count | None, Whole("What it can turn and change velocity by in a plotted move", clears=True)] = (
        None
    )
    traits: Annotated[Traits | None, Text(
        "Its whole list: high pain threshold, no brain, no vitals, hard to kill 2, hard to subdue 1; or none",
        read_traits,
    )] = None  # fmt: skip
    attacks: Annotated[Count | None, Whole(
        "Attacks in a turn, or for a vessel, with each saved weapon (1)", clears=True
    )] = None  # fmt: skip
    seats: Annotated[Count | None, Whole("How many players may take it by pressing Play", clears=True)] = None
    move: Annotated[Count | None, Whole("Yards that it goes in a turn on the map", clears=True)] = None
    parry: Annotated[Count | None, Whole("Parry score, against melee weapons", clears=True)] = None
    block: Annotated[Count | None, Whole("Block score, against melee weapons", clears=True)] = None
    weakness: Annotated[IfGiven[BodyWeakness], Text(
        "Multiplies its injury: burn x1.5, viral x2; or none", read_body_weakness
    )] = None  # fmt: skip
    tactic: Annotated[IfGiven[Tactic], Text(
        "fight, nearest, attack X, guard X, go to X, hold or flee. Add: , flee below 30%", read_tactic
    )] = None  # fmt: skip

    def changes(self) -> dict[str, Any]:
        """The figures that were given, with None for those that are cleared."""
        options = options_of(UnitEdit)
        return {name: (value or None) if options[name].clears else value for name, value in self.given().items()}


class EditUnit(UnitAction):
    trust = "any time"
    suits_a_rest = True
    type: Literal["edit-unit"] = "edit-unit"
    edit: Annotated[UnitEdit, TRUSTED]


class EditShield(UnitAction):
    suits_a_rest = True
    type: Literal["edit-shield"] = "edit-shield"
    edit: ShieldEdit
    kind: Annotated[
        Sparse[str | None], OneOf("Another kind of shield, as worn as the old one", {kind: kind for kind in KINDS})
    ] = None
    facing: Annotated[str | None, Text("The facing that points is for; by default, all")] = None
    layers: Annotated[IfGiven[tuple[LayerEdit, ...]], Text(
        "Pools behind it, outermost first: Barrier 50, rate 20; Plating 30, burn x2, overflow", read_layers
    )] = None  # fmt: skip


class EditShip(UnitAction):
    suits_a_rest = True
    type: Literal["edit-ship"] = "edit-ship"
    edit: ShipEdit


class SetCrew(UnitAction):
    trust = "any time"
    suits_a_rest = True
    type: Literal["crew"] = "crew"
    person: Annotated[Person, TRUSTED]
    remove: Annotated[bool, TRUSTED] = False


class TakeSeat(UnitAction):
    """A player takes one of a unit's open seats. The GMs who were minding it leave its crew."""

    trust = "any time"
    type: Literal["take-seat"] = "take-seat"
    person: Annotated[Person, TRUSTED]
    leaving: Annotated[tuple[Person, ...], TRUSTED] = ()


class Equip(UnitAction):
    """Replace a unit's whole list of weapons or of supplies. Spent shots and used supplies stay spent."""

    suits_a_rest = True
    type: Literal["equip"] = "equip"
    weapons: tuple[Weapon, ...] | None = None
    supplies: tuple[Supply, ...] | None = None


class SaveWeapon(UnitAction):
    trust = "with approval"
    suits_a_rest = True
    type: Literal["save-weapon"] = "save-weapon"
    weapon: Weapon


class RemoveWeapon(UnitAction):
    trust = "any time"
    suits_a_rest = True
    type: Literal["remove-weapon"] = "remove-weapon"
    name: Annotated[str, TRUSTED, Text("The weapon's name")]


class SaveSupply(UnitAction):
    trust = "with approval"
    suits_a_rest = True
    type: Literal["save-supply"] = "save-supply"
    name: Annotated[str, Text("Such as Shield cell")]
    count: Annotated[Count, Whole("How many it now has; 0 removes the supply", least=0)]
    points: Annotated[Positive | None, Whole("Shield points that one restores")] = None
    hp: Annotated[Positive | None, Whole("HP that one restores")] = None
    layer: Annotated[Sparse[str | None], _WHICH_LAYER] = None
    shield: Annotated[
        Sparse[AnyShield | None], Text("Makes it a spare shield: video-game 90, delay 4, rate 5", read_shield)
    ] = None


class SetCondition(UnitAction):
    trust = "in turn"
    may_be_needless = True
    suits_a_rest = True
    type: Literal["condition"] = "condition"
    name: Annotated[str, TRUSTED, Text("cover, prone, stunned, unconscious, out, or any text, such as burning")]
    rounds: Annotated[Positive | None, TRUSTED, Whole("How long it lasts; by default, until it is removed")] = None
    remove: Annotated[bool, TRUSTED, YesOrNo("Clear it instead")] = False
    effect: Annotated[IfGiven[Effects], TRUSTED, _EFFECTS] = None


class Restore(UnitAction):
    """Give back shield points or HP by the table's ruling. With no figure, it restores everything."""

    suits_a_rest = True
    type: Literal["restore"] = "restore"
    points: Annotated[Positive | None, Whole("Shield points")] = None
    hp: Annotated[Positive | None, Whole("HP, or hull boxes")] = None
    facing: Annotated[str | None, Text("Which facing")] = None
    layer: Annotated[Sparse[str | None], _WHICH_LAYER] = None


class Mend(UnitAction):
    """Bring a unit back to full strength between fights, with its ammunition and supplies."""

    suits_a_rest = True
    type: Literal["mend"] = "mend"


# The map


class Place(UnitAction):
    """Put a unit on the map, or with no point, take it off. A heading or a velocity that is left out is kept."""

    type: Literal["place"] = "place"
    at: Annotated[Point | None, Text("x east and y north, such as 12,7. none takes it off the map", read_place)]
    heading: Annotated[int | None, Whole("A clock point from 1 to 12, where 12 is north", least=None)] = None
    velocity: Annotated[int | None, Whole("How far it goes in a plotted move", least=None)] = None


def _read_zones_place(typed: str) -> Point | Literal["everywhere"]:
    is_everywhere = folded(unpunctuated(typed)) in {"all", "everywhere"}
    return (None if is_everywhere else read_place(typed)) or "everywhere"


class SetZone(BaseAction):
    """Add a zone, change the one that has this name, or remove it. A figure that is None is left alone."""

    type: Literal["zone"] = "zone"
    name: Annotated[str, Text("Such as Nebula. The name of a zone that is there changes it")]
    at: Annotated[Point | Literal["everywhere"] | None, Text(
        "Its centre, such as 5,10. With none, it covers the whole fight", _read_zones_place
    )] = None  # fmt: skip
    radius: Annotated[Exact | None, Measure("In the map's units (1)")] = None
    effect: Annotated[Effects | None, Text(
        "Such as to hit -3, to be hit -2, each turn 1d burn, no recharge, blocks fire; or none", read_effects
    )] = None  # fmt: skip
    remove: Annotated[bool, YesOrNo("Take it away instead")] = False
    visibility: Annotated[
        Literal["open", "unseen"] | None, OneOf("Only GMs know of an unseen zone, until it first affects a seen unit")
    ] = None


class Discover(BaseAction):
    """Reveal the unseen zones that have stopped a command. This step is taken in that command's place."""

    type: Literal["discover"] = "discover"
    zones: tuple[str, ...]


class Move(Deed):
    """Move on the map, outside plotted orders. With no destination, a ship follows the `order`."""

    counts_as_acting = False  # it has yet to attack
    type: Literal["move"] = "move"
    to: Annotated[Destination | None, TRUSTED] = None
    order: Annotated[Course, TRUSTED] = HOLD


class Flee(Deed):
    """Leave the fight, as a unit does whose tactic has taken it out of everyone's reach."""

    trust = "never"
    counts_as_acting = False
    type: Literal["flee"] = "flee"


class Plot(UnitAction):
    """Seal a unit's orders for the move, in place of any that it had."""

    trust = "any time"
    type: Literal["plot"] = "plot"
    orders: Annotated[Sealed, TRUSTED]


# Hits, attacks and answers


class InBlast(Frozen):
    """A unit that an explosion catches."""

    unit: int
    distance: Exact  # in yards
    facing: str | None = None  # in place of the strike's


def _on_facing(caught: Iterable[InBlast], unit: int, facing: str) -> tuple[InBlast, ...]:
    return tuple(each.but(facing=facing) if each.unit == unit else each for each in caught)


class Strike(BaseAction):
    """What a hit and an attack share."""

    counts_as_acting = True
    target: Annotated[int, TRUSTED]
    damage: str
    by: int | None = None
    weapon: Annotated[str | None, TRUSTED] = None  # the name of the saved weapon that `damage` came from
    facing: Annotated[str | None, TRUSTED, Text("Which facing")] = None
    range: Annotated[Exact | None, TRUSTED, Measure("Full Thrust range, in inches", label="Range, in inches")] = None
    rolled: Annotated[tuple[int, ...], Text(
        "Dice thrown at the table: 4 5 6", read_rolled, label="Dice thrown at the table: 4 5 6", longest=1_000
    )] = ()  # fmt: skip
    bypass: Annotated[bool, YesOrNo(
        "The attack passes the screen, as a slow one passes a velocity screen", label="Bypass the screen? Yes or no"
    )] = False  # fmt: skip
    wounding: Annotated[Exact | None, Text(
        "Your own wounding multiplier: 3, 1.5, 1/2", read_wounding,
        label="Wounding multiplier, the word bypass, or both", longest=40,
    )] = None  # fmt: skip
    location: Annotated[str | None, TRUSTED, Text("Where it strikes: skull, vitals, arm, random, a hull's rear")] = None
    blast: Annotated[tuple[InBlast, ...], TRUSTED] = ()  # all whom an explosion catches, the target among them
    system: Annotated[Sparse[str | None], TRUSTED, Text("Full Thrust: the system that a needle is aimed at")] = None
    centred: Annotated[Sparse[bool], TRUSTED] = False  # an explosion on the target, for which the map fills `blast` in

    @property
    def actor(self) -> int | None:
        return self.by

    @property
    def targets(self) -> list[int]:
        return [each.unit for each in self.blast] or [self.target]

    def on_facing(self, unit: int, facing: str) -> Self:
        if self.blast:
            return self.but(blast=_on_facing(self.blast, unit, facing))
        return self.but(facing=facing) if unit == self.target else self


class Hit(Strike):
    """Deal damage with no roll to hit. It keeps the table's books, so even a fallen unit can be named as its source."""

    type: Literal["hit"] = "hit"
    hits: Annotated[Positive, Whole("How many times it hits", is_a_count=True)] = 1


class Attack(Strike):
    """Attack by the rules. With no `damage`, a ship fires its own guns: those that `weapon` names, or all that bear."""

    trust = "in turn"
    uses_the_turn = True
    type: Literal["attack"] = "attack"
    by: Annotated[int, TRUSTED]
    damage: Annotated[str, TRUSTED] = ""
    skill: Annotated[int | None, TRUSTED, Whole(_SKILL, least=None, label="Skill, in place of the weapon's")] = None
    modifier: Annotated[int, TRUSTED, _MODIFIER] = 0
    shots: Annotated[
        Positive, TRUSTED, Whole("Shots in one attack", is_a_count=True, label="Shots", noun="number of shots")
    ] = 1
    recoil: Annotated[Positive, TRUSTED] = 1
    aim: Annotated[bool, TRUSTED, YesOrNo("Add the weapon's accuracy")] = False
    arc: Annotated[Sparse[str | None], TRUSTED, Text("Full Thrust: the arc that the target is in")] = None
    count: Annotated[Sparse[Positive | None], TRUSTED] = None  # the most of a ship's own guns that fire
    # The figures that were typed although the weapon has the same, which an amendment to another weapon keeps.
    repeated: Annotated[Sparse[tuple[str, ...]], TRUSTED] = ()
    # How many targets a ship's own guns have yet to be shared among, counting this one.
    split: Annotated[Positive, TRUSTED] = Field(default=1, exclude_if=lambda split: split == 1)

    @property
    def needs_an_able_unit(self) -> bool:
        return True

    @classmethod
    def with_weapon(cls, attacker: Ref, weapon: Weapon, target: int, **options: Any) -> Self:
        figures = {"skill": weapon.skill, "shots": weapon.shots, "recoil": weapon.recoil} | options
        if not weapon.damage:
            figures |= {"shots": 1, "count": options.get("shots")}
        elif repeated := [name for name in ("skill", "shots") if options.get(name, "") == getattr(weapon, name)]:
            figures["repeated"] = tuple(repeated)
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
    """Answer a waiting attack. With no number `dodged`, the unit rolls a defence or fires its point defence."""

    trust = "any time"
    type: Literal["defend"] = "defend"
    attack: Annotated[int, TRUSTED]
    dodged: Annotated[
        Count | None, TRUSTED, Whole("Hits dodged", least=0, label="Hits dodged", noun="number dodged")
    ] = None
    modifier: Annotated[int, TRUSTED, Whole("Added to Dodge", least=None, label="Modifier to Dodge")] = 0
    if_able: Annotated[bool, TRUSTED] = False  # a unit that lacks this defence makes another or takes the hits
    # The guns that fire in point defence. None is the ship's own PDS.
    guards: Annotated[IfGiven[tuple[Guard, ...]], TRUSTED] = None
    using: Annotated[Sparse[Defence | None], TRUSTED] = None  # or else the best defence that it has


class SetOffNova(UnitAction):
    """Set off a nova that waits because its wearer is not on the map. A GM says who is `near`."""

    may_be_needless = True
    type: Literal["nova"] = "nova"
    near: tuple[InBlast, ...] = ()

    def on_facing(self, unit: int, facing: str) -> Self:
        return self.but(near=_on_facing(self.near, unit, facing))


class RollHT(UnitAction):
    """Make every HT roll that the unit owes."""

    trust = "any time"
    type: Literal["roll-ht"] = "roll-ht"
    if_owed: bool = False  # a unit that owes none is not refused


# Deeds


class Launch(Deed):
    """Send out a carrier's fighter groups, or recall them. To recall one by itself, `unit` is the group."""

    counts_as_acting = False  # the carrier has yet to fire
    type: Literal["launch"] = "launch"
    groups: Annotated[Positive | None, TRUSTED, Whole("How many; by default, all", is_a_count=True)] = None
    recall: Annotated[bool, TRUSTED, YesOrNo("Take them back, and rearm them")] = False


class Reload(Deed):
    uses_the_turn = True
    may_be_needless = True
    suits_a_rest = True
    type: Literal["reload"] = "reload"
    name: Annotated[str, TRUSTED, Text("The weapon's name")]


class UseSupply(Deed):
    uses_the_turn = True
    suits_a_rest = True
    type: Literal["use"] = "use"
    name: Annotated[str, TRUSTED, Text("Which supply")]
    target: Annotated[int | None, TRUSTED] = None  # or else the unit itself
    facing: Annotated[str | None, TRUSTED, Text(_WHERE_POINTS_GO)] = None
    layer: Annotated[Sparse[str | None], TRUSTED, _WHICH_LAYER] = None


class Give(Deed):
    """Hand a weapon, some of a supply or the unit's shield to another unit."""

    counts_as_acting = False
    suits_a_rest = True
    type: Literal["give"] = "give"
    name: Annotated[str, TRUSTED, Text("A weapon, a supply or a shield")]
    to: Annotated[int, TRUSTED]
    count: Annotated[Positive, TRUSTED, Whole("How many of a supply (1)", is_a_count=True)] = 1


class Loot(Deed):
    """Take a weapon, some of a supply or the shield from a unit that has fallen."""

    trust = "with approval"
    counts_as_acting = False
    suits_a_rest = True
    type: Literal["loot"] = "loot"
    name: str
    fallen: int
    count: Positive = 1


class ShiftPower(Deed):
    """Move points between a screen's facings, or reinforce one side of an adjustable screen."""

    type: Literal["shift-power"] = "shift-power"
    to: Annotated[str, TRUSTED, Text("The facing that gains", label="To which facing?")]
    source: Annotated[str | None, TRUSTED, Text(
        "The facing that gives; by default, the strongest other",
        name="from", label="From which? Empty for the strongest",
    )] = None  # fmt: skip
    amount: Annotated[int | None, TRUSTED, Whole(
        "Points to move; by default, the most allowed", label="Points. Empty for the most allowed"
    )] = None  # fmt: skip
    skill: Annotated[int | None, Whole(_SKILL, least=None, label="Skill, in place of the unit's")] = None
    modifier: Annotated[int, TRUSTED, _MODIFIER] = 0
    rolled: Annotated[tuple[int, ...], Text("Your three dice, or their total", read_rolled)] = ()


class Recharge(Deed):
    """Recharge a screen from power that is diverted, or freed by dropping it."""

    type: Literal["recharge"] = "recharge"
    facing: Annotated[str | None, TRUSTED, Text(_WHERE_POINTS_GO, label="Into which facing? Empty for the lowest")] = (
        None
    )
    divert: Annotated[Exact, TRUSTED, Measure("MW diverted from other systems", label="MW to divert", noun="power")] = (
        Fraction(0)
    )
    drop: Annotated[Drop, TRUSTED, OneOf("What to drop for a turn, to free its power")] = "none"
    repeat: Annotated[bool | None, TRUSTED, YesOrNo(
        "True makes it a standing order; False cancels one",
        label="As a standing order? Yes or no", noun="a standing order",
    )] = None  # fmt: skip

    @property
    def has_power(self) -> bool:
        return bool(self.divert) or self.drop != "none"

    @property
    def needs_an_able_unit(self) -> bool:
        """A standing order runs by itself, so it can be cancelled whatever state the unit is in."""
        return self.has_power or self.repeat is not False


class Switch(Deed):
    """Raise or lower a screen."""

    type: Literal["switch"] = "switch"
    up: Annotated[bool, TRUSTED, OneOf("Up or down", {"up": True, "down": False}, name="state")]
    facing: Annotated[str | None, TRUSTED, Text("Which facing")] = None


class Repair(Deed):
    """Repair a burned-out facing, or try damage control on a Full Thrust ship."""

    suits_a_rest = True
    type: Literal["repair"] = "repair"
    facing: Annotated[str | None, TRUSTED, Text("Which facing")] = None
    parties: Annotated[Literal[1, 2, 3] | None, TRUSTED, OneOf("Damage control parties (1)")] = None
    rolled: Annotated[tuple[int, ...], Text("The die thrown at the table", read_rolled)] = ()
    system: Annotated[
        Sparse[str | None], TRUSTED, Text("What to mend; by default, a generator or the only thing that is lost")
    ] = None


SetUp = Add | EditUnit | EditShield | EditShip | SetCrew | TakeSeat | Equip | SaveWeapon | RemoveWeapon | SaveSupply
Opening = Start | Resume | BeginDuel  # these replace the channel's fight
Part = Annotated[
    Start | Resume | End | Configure | TechShift | Next | Done | TimeOut | SetUp | Remove
    | PlayOn | BeginDuel | Ready | Concede | SetClock | FireLine | Mend
    | Hit | Attack | Defend | RollHT | SetCondition | Reload | UseSupply | Launch | Place | Plot
    | SetZone | Discover | Move | Give | Loot | SetOffNova | ByTactics | Flee | GoSolo
    | ShiftPower | Recharge | Switch | Restore | Repair,
    Field(discriminator="type"),
]  # fmt: skip


class Together(Frozen):
    """Several actions as one step. If any is refused, none happens."""

    type: Literal["together"] = "together"
    parts: tuple[Part, ...]


Action = Annotated[Part | Together, Field(discriminator="type")]


def together(parts: Iterable[Part]) -> Action:
    """The parts as one action. One part alone needs no `Together`."""
    first, *others = parts
    return Together(parts=(first, *others)) if others else first


def parts_of(action: Action | None) -> tuple[Part, ...]:
    if action is None:
        return ()
    return action.parts if isinstance(action, Together) else (action,)


def includes(action: Action | None, kinds: type | UnionType) -> bool:
    return any(isinstance(part, kinds) for part in parts_of(action))

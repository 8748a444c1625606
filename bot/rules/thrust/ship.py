"""A Full Thrust ship."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import chain, repeat
from math import ceil
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from bot.rules.base_unit import AsMoved, BaseUnit, Incoming, Refresh
from bot.rules.map.courses import Drive
from bot.rules.map.geometry import distance
from bot.rules.thrust.damage import TOP_LEVEL, Engagement, Packet, Screen, ScreenType
from bot.rules.thrust.hull import read_boxes_by_layer, read_layers, rows_finished, threshold_number, through_armor
from bot.rules.thrust.point_defence import REACH
from bot.rules.thrust.salvo import read_salvo, tech_shifted, write_salvo
from bot.rules.thrust.system_text import read_systems
from bot.rules.thrust.systems import A_GROUP, Refit, SharedSystem, System, refitted_by_a_tech_shift, refitted_by_hand
from bot.rules.values import limits
from bot.rules.values.effects import Influences, of_kinds, total
from bot.rules.values.fields import IfOpen, OneOf, Text, Whole
from bot.rules.values.gauges import Condition, Gauge, Mark
from bot.rules.values.model import Bulky, Count, Frozen, Positive, Sparse, require, rescaled
from bot.rules.values.refusal import Refusal
from bot.rules.values.status import FINE

ATTACKS_A_SORTIE = 6
HULL_UNKNOWN = 10**15  # more than any salvo can finish a row of
_SCREENING = ("screen", "screens_down")  # the kinds of effect that bear on fire against a ship
_HULL_A_PARTY = 8
_A_GROUPS_MOVE = 24


class Threshold(Frozen):
    row: int
    fails_on: int
    dice: tuple[int, ...] = ()  # one for each working generator
    system_dice: Sparse[tuple[int, ...]] = ()
    failed: Sparse[tuple[System, ...]] = ()  # as they are after failing

    @property
    def failures(self) -> int:
        return sum(face >= self.fails_on for face in self.dice)


class ShipEdit(Frozen):
    """New figures for a Full Thrust ship. A figure that is None is left alone."""

    hull: Annotated[Positive | None, Whole("Hull boxes")] = None
    current_hull: Annotated[Count | None, Whole("Hull boxes left", least=0)] = None
    rows: Annotated[Positive | None, Whole("Hull rows (4)")] = None
    armor: Annotated[
        tuple[Positive, ...] | None, Text("Layers, outermost first: 4,2. They start whole", read_layers)
    ] = None
    current_armor: Annotated[
        tuple[Count, ...] | None, Text("Armor boxes left in each layer: 0,2", read_boxes_by_layer)
    ] = None
    screen: Annotated[ScreenType | None, OneOf("Type of screen")] = None
    generators: Annotated[Count | None, Whole("Screen generators", least=0)] = None
    working: Annotated[Count | None, Whole("Generators that still work", least=0)] = None
    systems: Annotated[
        tuple[System, ...] | None,
        Text("Its whole list: 2x beam 3 FP-FS, pds, drive 4. What it had already keeps its damage", read_systems),
    ] = None
    lost: Annotated[str | None, Text("Systems to cross off: beam 2, 2x pds")] = None
    repaired: Annotated[str | None, Text("Systems to put right, or fill up again")] = None
    parties: Annotated[Count | None, Whole(
        "Repair parties at full hull; 0 is one for each 8 hull boxes", least=0
    )] = None  # fmt: skip


class Sortie(Frozen):
    """The state of a fighter group. A ship that has one is a group, and its hull boxes are its fighters."""

    carrier: Count = 0  # its id, or 0 if it has none in this fight
    attacks: Count = ATTACKS_A_SORTIE  # how many it has left


class ThisTurn(Frozen):
    """What a ship has done this turn, which its next tick clears. Systems are given by their places."""

    has_fired: Sparse[bool] = False
    used: Sparse[tuple[Count, ...]] = ()
    cooling: Sparse[tuple[Count, ...]] = ()  # plasma bolts that were fired last turn
    targets: Sparse[tuple[Count, ...]] = ()  # the ids of the targets that took up a fire control
    parties: Sparse[Count] = 0  # how many damage control parties have worked

    def __bool__(self) -> bool:
        return bool(self.has_fired or self.used or self.cooling or self.targets or self.parties)


class Ship(BaseUnit):
    a_crew_is_a_fleet = True
    heeds = frozenset({*_SCREENING, "each_turn"})

    game: IfOpen[Literal["thrust"]] = "thrust"
    hull: IfOpen[Positive]
    current_hull: IfOpen[Count] = Field(default_factory=lambda fields: fields.get("hull"))
    rows: IfOpen[Positive] = 4
    armor: IfOpen[tuple[Positive, ...]] = ()
    current_armor: IfOpen[tuple[Count, ...]] = Field(default_factory=lambda fields: fields.get("armor"))
    screen: IfOpen[ScreenType] = "none"
    generators: IfOpen[Count] = Field(default_factory=lambda fields: int(fields.get("screen") != "none"))
    working: IfOpen[Count] = Field(default_factory=lambda fields: fields.get("generators"))
    lowered: IfOpen[bool] = False
    failed_repairs: IfOpen[Count] = 0  # this turn
    incoming: Sparse[tuple[Incoming, ...]] = ()
    systems: IfOpen[Sparse[Bulky[SharedSystem]]] = ()  # its sheet. A system's index here is called its "place"
    wrecked: IfOpen[Sparse[Count]] = 0  # generators that are beyond repair
    full_parties: IfOpen[Sparse[Count]] = 0  # its damage control parties at full hull, or 0 to go by its hull boxes
    this_turn: IfOpen[Sparse[ThisTurn]] = ThisTurn()
    sortie: IfOpen[Sparse[Sortie | None]] = None

    @model_validator(mode="after")
    def _figures_are_in_range(self) -> Self:
        require(self.current_hull <= self.hull, "current hull must not pass hull")
        require(self.working <= self.generators, "more generators work than there are")
        require(self.working + self.wrecked <= self.generators, "more generators are wrecked than are lost")
        places = (*self.this_turn.used, *self.this_turn.cooling)
        require(all(place < len(self.systems) for place in places), "this turn names a system that is not there")
        require(not (self.sortie and (self.systems or self.generators or self.armor)), "fighters have only a hull")
        require(not self.sortie or self.hull <= A_GROUP, f"a group has at most {A_GROUP} fighters")
        require((self.screen == "none") == (self.generators == 0), "a screen and its generators go together")
        require(self.status == self.status.healed(), "a ship has no shock, no owed roll and no condition of injury")
        layers = zip(self.current_armor, self.armor, strict=True)
        require(all(left <= boxes for left, boxes in layers), "a layer holds too many boxes")
        return self

    @property
    def destroyed(self) -> bool:
        return not self.current_hull

    @property
    def in_action(self) -> Self:
        then = self.as_moved
        if then is None:
            return self
        systems = tuple(map(System.having_failed, self.systems, chain(then.failures, repeat(0))))
        hull = max(0, min(then.health, self.hull))
        return self.but(current_hull=hull, working=min(then.generators, self.generators), systems=systems)

    def as_it_stands(self) -> AsMoved:
        failures = tuple(system.failures for system in self.systems)
        return AsMoved(health=self.current_hull, generators=self.working, failures=failures if any(failures) else ())

    @property
    def drive(self) -> Drive | None:
        """The drive on the ship's sheet, or else one made from its `thrust`."""
        drives = (Drive(each.thrust, each.name != each.kind) for each in self.systems if each.kind == "drive")
        return next(drives, None) or super().drive

    def farthest(self, yard: Fraction) -> Fraction | None:
        return Fraction(_A_GROUPS_MOVE) if self.sortie else None

    @property
    def active_screen(self) -> Screen:
        level = 0 if self.lowered else min(self.working, TOP_LEVEL)
        return Screen(self.screen, level) if level else Screen()

    def screen_under(self, influences: Influences) -> Screen:
        """Give the screen as effects leave it. Where they give a screen to a ship with none, it is a standard one."""
        level = min(self.active_screen.level + total(influences, "screen"), TOP_LEVEL)
        if level <= 0 or self.sortie or total(influences, "screens_down"):
            return Screen()
        return Screen(self.screen if self.active_screen.level else "standard", level)

    def screening_among(self, influences: Influences) -> Influences:
        """Keep the influences that bear on the screen, unless they change nothing, either alone or together."""
        screening, ship = of_kinds(influences, *_SCREENING), self.in_action
        ways = (screening, *((each,) for each in screening)) if screening else ()
        return screening if any(ship.screen_under(way) != ship.screen_under(()) for way in ways) else ()

    @property
    def rows_finished(self) -> int:
        return rows_finished(self.hull, self.rows, self.current_hull)

    @property
    def intercepts(self) -> bool:
        return True

    @property
    def is_a_fighter_group(self) -> bool:
        return self.sortie is not None

    @property
    def has_guns_ready(self) -> bool:
        fired = self.this_turn.used
        guns = (system.gun for place, system in enumerate(self.systems) if system.works and place not in fired)
        return any(gun and not gun.must_be_named for gun in guns)

    @property
    def could_fight(self) -> bool:
        return bool(self.weapons or self.sortie or any(system.gun or system.fighters for system in self.systems))

    @property
    def carrier(self) -> int | None:
        return self.sortie.carrier or None if self.sortie else None

    @property
    def answerable(self) -> tuple[Incoming, ...]:
        """The attacks that can be answered now. Each meets its own turn's point defence, so older turns go first."""
        last = next((index for index, attack in enumerate(self.incoming) if attack.since), len(self.incoming))
        return self.incoming[: last + 1]

    @property
    def counts_parties(self) -> bool:
        return bool(self.systems or self.full_parties)

    @property
    def parties(self) -> int:
        """How many damage control parties have yet to work this turn."""
        a_box = Fraction(self.full_parties, self.hull) or Fraction(1, _HULL_A_PARTY)
        return max(0, ceil(self.current_hull * a_box) - self.this_turn.parties)

    @property
    def silhouette(self) -> Self | None:
        return type(self)(name=self.name, hull=1, sortie=Sortie()) if self.sortie else None

    def readiness(self, weapon: str | None) -> object:
        return self.systems, self.this_turn, self.sortie and self.current_hull

    def having(self, **done_this_turn: object) -> Self:
        return self.but(this_turn=self.this_turn.but(**done_this_turn))

    def with_system(self, place: int, system: System) -> Self:
        return self.but(systems=(*self.systems[:place], system, *self.systems[place + 1 :]))

    def with_losses_of(self, other: "Ship") -> Self:
        """The ship with the damage of `other`, which is itself at another moment. What it has fired stays fired."""
        ship = self.but(current_hull=other.current_hull)
        for place, (own, its) in enumerate(zip(self.systems, other.systems, strict=False)):
            if own.failures != its.failures:
                ship = ship.with_system(place, own.but(failures=its.failures, wrecked=its.wrecked))
        return ship

    def condition(self) -> Condition:
        marks: tuple[Mark, ...] = ("lowered",) if self.lowered else ()
        generators = Gauge(name="generators", current=self.working, normal=self.generators, marks=marks)
        armor = Gauge(name="armor", current=sum(self.current_armor), normal=sum(self.armor))
        whole = sum(not system.failures for system in self.systems)
        return Condition(
            shields=(generators,) if self.generators else (),
            armor=armor if self.armor else None,
            health=Gauge(name="fighters" if self.sortie else "hull", current=self.current_hull, normal=self.hull),
            destroyed=self.destroyed,
            status=self.status.as_shown() if self.status else None,
            systems=Gauge(name="systems", current=whole, normal=len(self.systems)) if self.systems else None,
        )

    def engaged(
        self, distance: Fraction | None, rerolls: bool, influences: Influences, *, bypass: bool = False
    ) -> Engagement:
        screen = Screen() if bypass else self.in_action.screen_under(influences)
        return Engagement(screen, distance, rerolls, self.sortie is not None)

    def damaged(self, packets: Iterable[Packet]) -> Self:
        armor, boxes = self.current_armor, self.current_hull
        for packet in packets:
            armor, points = through_armor(armor, packet)
            boxes = max(0, boxes - points)
        return self.but(current_armor=armor, current_hull=boxes)

    def threshold_since(self, before: Self) -> Threshold | None:
        if self.destroyed or self.sortie or self.rows_finished <= before.rows_finished:
            return None
        return Threshold(row=self.rows_finished, fails_on=threshold_number(before.rows_finished, self.rows_finished))

    def ticked(self, times: int = 1, *, recharges: bool = True) -> Self:
        """The ship after these ticks. If it has an attack to answer, the ticks wait for that answer."""
        if times and self.incoming:
            *earlier, last = self.incoming
            return self.but(incoming=(*earlier, last.but(since=(last.ticks_waiting + times,))))
        if not (times and (self.failed_repairs or self.this_turn or self.status)):
            return self
        bolts = (place for place in self.this_turn.used if self.systems[place].kind == "plasma bolt")
        status = self.status.ticked(times, has_ht=False, to_stay_conscious=None)
        return self.but(failed_repairs=0, this_turn=ThisTurn(cooling=tuple(bolts) if times == 1 else ()), status=status)

    def at_rest(self) -> Self:
        return super().at_rest().but(failed_repairs=0, this_turn=ThisTurn())

    def with_its_wounds(self) -> Self:
        """Give the ship as it would return in a later fight if nothing was mended in between."""
        return self.refreshed("none")

    def refreshed(self, what: Refresh) -> Self:
        ship = self.out_of_its_fight().but(sortie=self.sortie.but(carrier=0) if self.sortie else None)
        if what != "none":
            ship = ship.but(working=self.generators, wrecked=0, lowered=False, status=ship.status.rested())
        if what != "all":
            return ship
        systems = tuple(system.as_new() for system in self.systems)
        fresh_sortie = Sortie() if self.sortie else None
        mended = ship.but(current_hull=self.hull, current_armor=self.armor, status=FINE)
        return mended.but(systems=systems, sortie=fresh_sortie)

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        sortie = self.sortie.but(carrier=ids.get(self.sortie.carrier, 0)) if self.sortie else None
        targets = tuple(ids.get(old, 0) for old in self.this_turn.targets)
        return super().renumbered(ids).but(sortie=sortie).having(targets=targets)

    def tech_shifted(self) -> Self:
        weapons = tuple(
            weapon.but(damage=write_salvo(map(tech_shifted, read_salvo(weapon.damage)))) for weapon in self.weapons
        )
        ship = self._refitted(refitted_by_a_tech_shift(self.systems)).but(weapons=weapons)
        if self.screen == "advanced":
            return ship.but(screen="standard")
        return ship.but(screen="none", generators=0, working=0, wrecked=0, lowered=False)

    def _refitted(self, systems: Refit) -> Self:
        moved = {old: new for new, (old, _) in enumerate(systems)}
        used = tuple(moved[old] for old in self.this_turn.used if old in moved)
        cooling = tuple(moved[old] for old in self.this_turn.cooling if old in moved)
        return self.but(systems=tuple(system for _, system in systems)).having(used=used, cooling=cooling)

    def edited(self, edit: ShipEdit) -> Self:
        """The ship with the edit's figures. The caller applies its `lost` and `repaired`."""
        screen, generators = self._screen_after(edit)
        hull = edit.hull or self.hull
        kept = {
            "current_hull": rescaled(self.current_hull, self.hull, hull),
            "current_armor": self.current_armor if edit.armor is None else edit.armor,
            "full_parties": self.full_parties if edit.parties is None else edit.parties,
            "working": max(0, generators - (self.generators - self.working)),
        }
        figures = edit.but(systems=None, lost=None, repaired=None, parties=None).given()
        ship = self if edit.systems is None else self._refitted(refitted_by_hand(self.systems, edit.systems))
        ship = ship.but(**kept | figures | {"screen": screen, "generators": generators})
        if ship.current_hull > hull:
            raise Refusal("too_high", option="current-hull", most=hull)
        layers = zip(ship.current_armor, ship.armor, strict=False)
        if len(ship.current_armor) != len(ship.armor) or any(left > boxes for left, boxes in layers):
            raise Refusal("not_its_layers", unit=ship.name, layers=",".join(map(str, ship.armor)) or "no armor")
        if ship.working > generators:
            raise Refusal("too_high", option="working", most=generators)
        ship.check_limits()
        return ship.but(wrecked=min(ship.wrecked, generators - ship.working))

    def _screen_after(self, edit: ShipEdit) -> tuple[ScreenType, int]:
        """The screen and the number of generators after the edit. Giving either one implies the other."""
        if edit.screen == "none" or edit.generators == 0:
            if edit.generators or edit.screen not in {"none", None}:
                raise Refusal("screen_without_generators")
            return "none", 0
        screen = edit.screen or ("standard" if edit.generators and not self.generators else self.screen)
        return screen, edit.generators or self.generators or int(screen != "none")

    def check_limits(self) -> None:
        limits.GENERATORS.check(self.generators)
        limits.HULL_ROWS.check(self.rows)
        limits.ARMOR_LAYERS.check(len(self.armor))
        limits.SYSTEMS.check(len(self.systems))


def as_ship(unit: BaseUnit) -> Ship:
    if not isinstance(unit, Ship):
        raise Refusal("not_a_ship", unit=unit.name)
    return unit


def are_close(ship: Ship, other: Ship) -> bool:
    """Whether two ships are within the reach of point defence and fighters. Off the map, that is assumed."""
    return not (ship.position and other.position) or distance(ship.position.at, other.position.at) <= REACH

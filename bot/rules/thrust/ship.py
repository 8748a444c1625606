"""A Full Thrust ship."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field, model_validator

from bot.rules import limits
from bot.rules.condition import Condition, Gauge, Mark
from bot.rules.identity import BaseUnit, Incoming, Refresh
from bot.rules.model import Count, Frozen, Positive, require, rescaled
from bot.rules.refusal import Refusal
from bot.rules.thrust.hull import rows_finished, threshold_number, through_armor
from bot.rules.thrust.salvo import read_salvo, tech_shifted, write_salvo
from bot.rules.thrust.screens import TOP_LEVEL, Screen, ScreenType
from bot.rules.thrust.weapons import Packet


class Threshold(Frozen):
    row: int
    fails_on: int
    dice: tuple[int, ...] = ()

    @property
    def failures(self) -> int:
        return sum(face >= self.fails_on for face in self.dice)


class ShipEdit(Frozen):
    hull: Positive | None = None
    current_hull: Count | None = None
    rows: Positive | None = None
    armor: tuple[Positive, ...] | None = None
    screen: ScreenType | None = None
    generators: Count | None = None
    working: Count | None = None


class Ship(BaseUnit):
    game: Literal["thrust"] = "thrust"
    hull: Positive
    current_hull: Count = Field(default_factory=lambda fields: fields.get("hull"))
    rows: Positive = 4
    armor: tuple[Positive, ...] = ()
    current_armor: tuple[Count, ...] = Field(default_factory=lambda fields: fields.get("armor"))
    screen: ScreenType = "none"
    generators: Count = Field(default_factory=lambda fields: int(fields.get("screen") != "none"))
    working: Count = Field(default_factory=lambda fields: fields.get("generators"))
    lowered: bool = False
    failed_repairs: Count = 0  # this turn
    # No Full Thrust weapon waits for an answer, so a ship's JSON has no such field.
    incoming: tuple[Incoming, ...] = Field(default=(), max_length=0, exclude_if=lambda attacks: not attacks)

    @model_validator(mode="after")
    def _figures_are_in_range(self) -> Self:
        require(self.current_hull <= self.hull, "current hull must not pass hull")
        require(self.working <= self.generators, "more generators work than there are")
        require((self.screen == "none") == (self.generators == 0), "a screen and its generators go together")
        layers = zip(self.current_armor, self.armor, strict=True)
        require(all(left <= boxes for left, boxes in layers), "a layer holds too many boxes")
        return self

    @property
    def destroyed(self) -> bool:
        return not self.current_hull

    @property
    def active_screen(self) -> Screen:
        level = 0 if self.lowered else min(self.working, TOP_LEVEL)
        return Screen(self.screen, level) if level else Screen()

    @property
    def rows_finished(self) -> int:
        return rows_finished(self.hull, self.rows, self.current_hull)

    def condition(self) -> Condition:
        marks: tuple[Mark, ...] = ("lowered",) if self.lowered else ()
        generators = Gauge(name="generators", current=self.working, normal=self.generators, marks=marks)
        armor = Gauge(name="armor", current=sum(self.current_armor), normal=sum(self.armor))
        return Condition(
            shields=(generators,) if self.generators else (),
            armor=armor if self.armor else None,
            health=Gauge(name="hull", current=self.current_hull, normal=self.hull),
            destroyed=self.destroyed,
        )

    def damaged(self, packets: Iterable[Packet]) -> Self:
        armor, boxes = self.current_armor, self.current_hull
        for packet in packets:
            armor, points = through_armor(armor, packet)
            boxes = max(0, boxes - points)
        return self.but(current_armor=armor, current_hull=boxes)

    def threshold_since(self, before: Self) -> Threshold | None:
        if self.destroyed or self.rows_finished <= before.rows_finished:
            return None
        return Threshold(row=self.rows_finished, fails_on=threshold_number(before.rows_finished, self.rows_finished))

    def ticked(self, times: int = 1) -> Self:
        return self.but(failed_repairs=0) if times and self.failed_repairs else self

    def refreshed(self, what: Refresh) -> Self:
        ship = self.but(failed_repairs=0)
        if what != "none":
            ship = ship.but(working=self.generators, lowered=False)
        return ship.but(current_hull=self.hull, current_armor=self.armor) if what == "all" else ship

    def tech_shifted(self) -> Self:
        weapons = tuple(
            weapon.but(damage=write_salvo(map(tech_shifted, read_salvo(weapon.damage)))) for weapon in self.weapons
        )
        if self.screen == "advanced":
            return self.but(screen="standard", weapons=weapons)
        return self.but(screen="none", generators=0, working=0, lowered=False, weapons=weapons)

    def edited(self, edit: ShipEdit) -> Self:
        screen, generators = self._screen_after(edit)
        hull = edit.hull or self.hull
        kept = {
            "current_hull": rescaled(self.current_hull, self.hull, hull),
            "current_armor": self.current_armor if edit.armor is None else edit.armor,
            "working": max(0, generators - (self.generators - self.working)),
        }
        ship = self.but(**kept | edit.given() | {"screen": screen, "generators": generators})
        if ship.current_hull > hull:
            raise Refusal("too_high", option="current-hull", most=hull)
        if ship.working > generators:
            raise Refusal("too_high", option="working", most=generators)
        ship.check_limits()
        return ship

    def _screen_after(self, edit: ShipEdit) -> tuple[ScreenType, int]:
        """Either of the screen and its generators implies the other."""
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


def as_ship(unit: BaseUnit) -> Ship:
    if not isinstance(unit, Ship):
        raise Refusal("not_a_ship", unit=unit.name)
    return unit

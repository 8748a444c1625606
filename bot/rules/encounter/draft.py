"""The scratch copy that one action works on."""

from typing import Any, cast

from bot.rules.dice import Dice
from bot.rules.encounter.state import Encounter, Unit
from bot.rules.events import Event, UnitEvent
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.refusal import Refusal
from bot.rules.thrust.ship import Ship


class Draft:
    def __init__(self, encounter: Encounter, dice: Dice) -> None:
        self.header = encounter.header
        self.units = {unit.id: unit for unit in encounter.units}
        self.dice = dice
        self.events: list[Event] = []

    def set(self, **changes: Any) -> None:
        self.header = self.header.but(**changes)

    def engage(self) -> None:
        if not self.header.engaged:
            self.set(engaged=True)

    def new_id(self) -> int:
        self.set(serial=self.header.serial + 1)
        return self.header.serial

    def unit(self, unit_id: int) -> Unit:
        if unit_id not in self.units:
            raise Refusal("unit_gone")
        return self.units[unit_id]

    def gurps_unit(self, unit_id: int) -> GurpsUnit:
        unit = self.unit(unit_id)
        if not isinstance(unit, GurpsUnit):
            raise Refusal("not_for_ships", unit=unit.name)
        return unit

    def ship(self, unit_id: int) -> Ship:
        unit = self.unit(unit_id)
        if not isinstance(unit, Ship):
            raise Refusal("not_a_ship", unit=unit.name)
        return unit

    def change(self, new: Unit, event: type[UnitEvent], /, **facts: Any) -> None:
        """Put a unit in place, and say what happened to it."""
        old = self.units.get(new.id, new)
        self.units[new.id] = new
        told = event(unit=new.ref, before=old.condition(), after=new.condition(), **facts)
        self.events.append(cast(Event, told))

    def must_change(self, new: Unit, event: type[UnitEvent], /, **facts: Any) -> None:
        if new == self.units[new.id]:
            raise Refusal("already_so")
        self.change(new, event, **facts)


def refuse_options(why: str, **options: object) -> None:
    """Refuse those of the options that were given, so that none is dropped in silence."""
    if given := [name.replace("_", "-") for name, value in options.items() if value is not None and value != ()]:
        raise Refusal("options_do_not_apply", options=given, why=why)

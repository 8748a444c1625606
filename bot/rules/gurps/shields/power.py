"""A turn's spare power, which weapons and diverting share. All figures are MW."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from bot.rules.base_unit import Weapon
from bot.rules.values.model import Exact, Frozen, decimal
from bot.rules.values.refusal import Refusal


class Draw(Frozen):
    weapon: str | None = None  # None if the power was diverted to the screen
    power: Exact


class PowerUse(Frozen):
    """What an action did to the budget."""

    spent: Exact
    left: Exact
    spare: Exact
    kept: tuple[str, ...] = ()  # the weapons that can still be powered
    starved: tuple[str, ...] = ()  # those that could be powered before, and now cannot


class Budget(NamedTuple):
    spare: Fraction
    drawn: tuple[Draw, ...]

    @property
    def left(self) -> Fraction:
        return max(Fraction(0), self.spare - sum(draw.power for draw in self.drawn))

    def drawing(self, power: Fraction, weapon: str | None = None) -> "Budget":
        by_taker = {draw.weapon: draw.power for draw in self.drawn}
        by_taker[weapon] = by_taker.get(weapon, 0) + power
        return self._replace(drawn=tuple(Draw(weapon=taker, power=its) for taker, its in by_taker.items() if its))

    @property
    def takers(self) -> list[str]:
        return [f"{draw.weapon or 'the recharge'} took {decimal(round(draw.power, 6))}" for draw in self.drawn]

    def must_power(self, weapon: str, power: Fraction) -> None:
        if power > self.spare:
            raise Refusal("never_enough_power", weapon=weapon, needs=power, spare=self.spare)
        if power > self.left:
            raise Refusal("no_power", weapon=weapon, needs=power, left=self.left, spare=self.spare, takers=self.takers)

    def use_since(self, earlier: "Budget", weapons: Iterable[Weapon]) -> PowerUse:
        powered = {weapon.name: weapon.power for weapon in weapons if weapon.power}
        return PowerUse(
            spent=earlier.left - self.left,
            left=self.left,
            spare=self.spare,
            kept=tuple(name for name, power in powered.items() if power <= self.left),
            starved=tuple(name for name, power in powered.items() if self.left < power <= earlier.left),
        )

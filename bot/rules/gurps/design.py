"""What a screen weighs and costs, and how long it takes to refill."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.powered import RechargeOrder


class Design(NamedTuple):
    screen: Depleting
    mass: Fraction | None = None
    cost: Fraction | None = None

    @property
    def factor(self) -> Fraction:
        """Mass and cost, as a multiple of those of an unsplit screen of eight levels."""
        return Fraction(self.screen.levels, 8) * (1 + Fraction(self.screen.facings - 1, 10))

    def turns_to_refill(self, order: RechargeOrder, facings: int) -> int | None:
        """The turns to refill from 1 point, where a repair leaves a facing. None if the recharge restores nothing."""
        points = self.screen.yield_of(order)
        return ceil(Fraction((self.screen.normal - 1) * facings, points)) if points else None

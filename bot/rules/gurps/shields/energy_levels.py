"""A screen that soaks up whole Energy Levels. Its `points` are the levels that it can still take."""

from fractions import Fraction
from typing import Literal

from bot.rules.gurps.shields.base import Blow
from bot.rules.gurps.shields.powered import PoweredScreen
from bot.rules.values.gauges import Gauge


class EnergyLevels(PoweredScreen):
    editable = ("points", "dr", "model", "facings", "levels", "power", "spare_power")

    kind: Literal["energy-levels"] = "energy-levels"

    @property
    def normal(self) -> int:
        return self.levels

    @property
    def points_per_draw(self) -> Fraction:
        return Fraction(1)

    def wear(self, blow: Blow) -> int:
        return (blow.points > self.toughness) + (blow.points > self.dr)

    def gauges(self) -> tuple[Gauge, ...]:
        return tuple(gauge._replace(in_levels=True) for gauge in super().gauges())

    def _points_shown_as(self, figure: int) -> int:
        return self.levels - figure  # cards count the levels gained

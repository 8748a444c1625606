"""A pool that stops everything until it is empty, and comes back after a quiet spell."""

from fractions import Fraction
from math import ceil
from typing import Literal, Self

from pydantic import Field

from bot.rules.gurps.shields.base import Absorbed, Blow, Endurance, ShieldEdit, VideoGameTerms
from bot.rules.gurps.shields.personal import PersonalScreen
from bot.rules.gurps.shields.variants import Weakness, weakness_to
from bot.rules.values.gauges import Gauge
from bot.rules.values.model import Count, Sparse, decimal

USUAL_DELAY = 2


class VideoGame(PersonalScreen):
    editable = ("points", "dr", "delay", "rate", "overflow", "variants", "weakness")

    kind: Literal["video-game"] = "video-game"
    overflow: bool = False
    delay: Count = Field(default_factory=lambda fields: 0 if fields.get("overflow") else USUAL_DELAY)
    rate: Count = 10  # percent of DR
    wait: Count = 0
    weakness: Sparse[Weakness] = {}

    @property
    def recovery(self) -> int:
        return max(1, self.dr * self.rate // 100)

    def multiplier(self, blow: Blow) -> Fraction:
        # `tox rad` is radiation and nothing else, so there is no other damage to add it to.
        radiation = blow.damage.radiation and blow.damage.type != "tox"
        weakness = weakness_to(self.weakness, blow.damage)
        return weakness * (1 + blow.damage.surge + radiation) / self.strength(blow.facing)

    def wear(self, blow: Blow) -> int:
        return ceil(blow.points * self.multiplier(blow))

    def take(self, blow: Blow) -> tuple[Self, Absorbed]:
        shield, absorbed = super().take(blow)
        return shield.but(wait=self.delay), absorbed

    def absorb(self, blow: Blow) -> tuple[Self, Absorbed]:
        cost = self.wear(blow)
        multiplier = self.multiplier(blow)
        through = max(0, blow.points - ceil(self.points / multiplier)) if self.overflow and multiplier else 0
        lost = 0 if self.overflow else max(0, cost - self.points)
        terms = VideoGameTerms(multiplier=decimal(multiplier), lost=lost)
        return self.but(points=max(0, self.points - cost)), Absorbed(through=through, cost=cost, terms=terms)

    def steady_for(self, ticks: int) -> int:
        return min(ticks, self.wait or ticks)

    def ticked(self, times: int = 1) -> Self:
        return self.but(wait=self.wait - times, adjusted=False) if self.wait else super().ticked(times)

    def stalled(self, times: int) -> Self:
        return super().stalled(times).but(wait=max(0, self.wait - times))

    def forecast(self) -> tuple[int, int]:
        starts, full = super().forecast()
        return starts + self.wait, full + self.wait if full else 0

    def endurance(self, facing: str) -> Endurance:
        # Under fire every round, any delay at all keeps it from recovering.
        return Endurance(self.points, self.dr, regain=0 if self.delay else self.recovery)

    def gauges(self) -> tuple[Gauge, ...]:
        return tuple(gauge._replace(wait=self.wait if self.points < self.dr else 0) for gauge in super().gauges())

    def refreshed(self) -> Self:
        return super().refreshed().but(wait=0)

    def edited(self, edit: ShieldEdit, facing: str | None) -> Self:
        shield = super().edited(edit, facing)
        if shield.overflow != self.overflow and edit.delay is None:
            shield = shield.but(delay=0 if shield.overflow else self.delay or USUAL_DELAY)
        return shield.but(wait=min(shield.wait, shield.delay))

"""A video-game shield is a pool that stops everything until it is empty, and comes back after a quiet spell."""

from fractions import Fraction
from math import ceil
from typing import ClassVar, Literal, Self

from pydantic import Field

from bot.rules.gurps.shields.base import Absorbed, Blow, Endurance, Passed, ShieldEdit, VideoGameTerms
from bot.rules.gurps.shields.personal import PersonalScreen
from bot.rules.gurps.shields.variants import figure_of
from bot.rules.gurps.weakness import Kind, Weakness, lets_pass, weakness_to
from bot.rules.values.gauges import Gauge
from bot.rules.values.model import Count, Sparse, decimal

USUAL_DELAY = 2


class VideoGame(PersonalScreen):
    editable: ClassVar[tuple[str, ...]] = ("points", "dr", "model", "delay", "rate", "overflow", "variants", "weakness")
    takes_traits = True

    kind: Literal["video-game"] = "video-game"
    overflow: bool = False
    delay: Count = Field(default_factory=lambda fields: 0 if fields.get("overflow") else USUAL_DELAY)
    rate: Count = 10  # percent of DR
    wait: Count = 0
    weakness: Sparse[Weakness] = {}
    adapted: Sparse[Kind | None] = None  # the type of damage that an adaptive pool last stopped
    nova_is_spent: Sparse[bool] = False  # this counts for nothing while the pool is full

    @property
    def recovery(self) -> int:
        return max(1, self.dr * self.rate // 100) if self.rate else 0

    # Traits

    @property
    def adapts(self) -> bool:
        return "adaptive" in self.variants

    @property
    def wear_key(self) -> object:
        return super().wear_key, self.adapted

    @property
    def nova(self) -> str | None:
        return figure_of("nova", self.variants)

    @property
    def ready_nova(self) -> str | None:
        return self.nova if self.points == self.dr or not self.nova_is_spent else None

    @property
    def amp(self) -> int:
        percent = figure_of("amp", self.variants)
        return max(1, self.dr * int(percent) // 100) if percent else 0

    @property
    def ready_amp(self) -> int:
        return self.amp if self.points == self.dr and not self.lowered else 0

    def drained(self, points: int) -> Self:
        return self.but(points=max(0, self.points - points)).going_on_from(self) if points else self

    # Hits

    @property
    def kinds_known(self) -> tuple[str, ...]:
        return tuple(self.weakness)

    def multiplier(self, blow: Blow) -> Fraction:
        # `tox rad` is radiation and nothing else, so there is no other damage to add it to.
        radiation = blow.damage.radiation and blow.damage.type != "tox"
        times = weakness_to(self.weakness, blow.damage) * (1 + blow.damage.surge + radiation)
        is_adapted = self.adapted and self.adapted == blow.damage.kind
        return (times / 2 if is_adapted else times) / self.strength(blow.facing)

    def wear(self, blow: Blow) -> int:
        return ceil(blow.points * self.multiplier(blow))

    def passes(self, blow: Blow) -> Passed | None:
        return super().passes(blow) or ("weakness" if lets_pass(self.weakness, blow.damage) else None)

    def disturbed(self) -> Self:
        """Restart the delay, as any hit on the wearer does."""
        return self.but(wait=self.delay) if self.rate and self.wait != self.delay else self

    def take(self, blow: Blow) -> tuple[Self, Absorbed]:
        shield, absorbed = super().take(blow)
        return shield.disturbed(), absorbed

    def absorb(self, blow: Blow) -> tuple[Self, Absorbed]:
        multiplier = self.multiplier(blow)
        cost = ceil(blow.points * multiplier)
        through = max(0, blow.points - ceil(self.points / multiplier)) if self.overflow and multiplier else 0
        lost = 0 if self.overflow else max(0, cost - self.points)
        terms = VideoGameTerms(multiplier=decimal(multiplier), lost=lost)
        shield = self.but(
            points=max(0, self.points - cost),
            adapted=blow.damage.kind if self.adapts else None,
            nova_is_spent=bool(self.nova) and (cost >= self.points or not self.ready_nova),
        )
        return shield, Absorbed(through=through, cost=cost, terms=terms)

    def endurance(self, facing: str) -> Endurance:
        # Under fire every round, any delay at all keeps it from recovering.
        return Endurance(self.points, self.dr, regain=0 if self.delay else self.recovery)

    # Time

    def steady_for(self, ticks: int) -> int:
        return min(ticks, self.wait or ticks)

    def ticked(self, times: int = 1) -> Self:
        return self.but(wait=self.wait - times, adjusted=False) if self.wait else super().ticked(times)

    def stalled(self, times: int) -> Self:
        return super().stalled(times).but(wait=max(0, self.wait - times))

    def forecast(self) -> tuple[int, int]:
        starts, full = super().forecast()
        return starts + self.wait, full + self.wait if full else 0

    # Its bar, and changes by hand

    def gauges(self) -> tuple[Gauge, ...]:
        (gauge,) = super().gauges()
        marks = gauge.marks
        if self.adapted and self.points:
            marks += ("adapted",)  # and not to what, which a masked attacker keeps secret
        if self.nova_is_spent and not self.ready_nova:
            marks += ("nova spent",)
        return (Gauge(gauge.name, self.points, self.dr, marks, wait=self.wait if self.points < self.dr else 0),)

    def refreshed(self) -> Self:
        return super().refreshed().but(wait=0, adapted=None, nova_is_spent=False)

    def just_put_on(self) -> Self:
        return super().just_put_on().disturbed().but(nova_is_spent=bool(self.nova))

    def edited(self, edit: ShieldEdit, facing: str | None) -> Self:
        shield = super().edited(edit, facing)
        if shield.overflow != self.overflow and edit.delay is None:
            shield = shield.but(delay=0 if shield.overflow else self.delay or USUAL_DELAY)
        return shield.going_on_from(self)

    def going_on_from(self, old: "VideoGame") -> Self:
        """Give the pool as much of an earlier one's wait, adaptation and spent nova as its own figures allow."""
        return self.but(
            wait=min(old.wait, self.delay) if self.rate else 0,
            adapted=old.adapted if self.adapts else None,
            nova_is_spent=bool(self.nova and old.nova and not old.ready_nova),
        )

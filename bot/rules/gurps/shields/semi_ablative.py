"""A screen whose DR wears away by a point for every ten points of damage."""

from math import floor
from typing import Annotated, Literal, Self

from pydantic import Field

from bot.rules.gurps.shields.base import Absorbed, Blow, Endurance, SemiAblativeTerms
from bot.rules.gurps.shields.personal import PersonalScreen

DAMAGE_PER_DR = 10


class SemiAblative(PersonalScreen):
    editable = ("points", "dr", "model", "variants", "divisors_wear")

    kind: Literal["semi-ablative"] = "semi-ablative"
    divisors_wear: bool = True
    carried: Annotated[int, Field(ge=0, lt=DAMAGE_PER_DR)] = 0

    @property
    def recovery(self) -> int:
        return max(1, self.dr // 10)

    def wear(self, blow: Blow) -> int:
        divisor = blow.damage.divisor
        if not self.divisors_wear:
            return blow.points
        return 0 if divisor == "∞" else max(blow.points, floor(blow.points * divisor))

    def absorb(self, blow: Blow) -> tuple[Self, Absorbed]:
        full_dr = floor(self.points * self.strength(blow.facing))
        wear = self.wear(blow)
        dr = blow.damage.against(full_dr)
        cost, carried = divmod(self.carried + wear, DAMAGE_PER_DR)
        cost = min(cost, self.points)
        terms = SemiAblativeTerms(full_dr=full_dr, wear=wear, carried=self.carried)
        absorbed = Absorbed(through=max(0, blow.points - dr), dr=dr, cost=cost, terms=terms)
        return self.but(points=self.points - cost, carried=carried), absorbed

    def ticked(self, times: int = 1) -> Self:
        shield = super().ticked(times)
        return shield.but(carried=0) if shield.points == self.dr else shield

    def endurance(self, facing: str) -> Endurance:
        return Endurance(
            left=max(0, self.points * DAMAGE_PER_DR - self.carried),
            full=self.dr * DAMAGE_PER_DR,
            regain=self.recovery * DAMAGE_PER_DR,
            slack=DAMAGE_PER_DR - 1,
        )

    def refreshed(self) -> Self:
        return super().refreshed().but(carried=0)

"""What video-game and semi-ablative shields share: one pool that refills itself, and the variants."""

from abc import abstractmethod
from fractions import Fraction
from math import ceil
from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from bot.rules.gurps.facings import FACINGS, check_side, read_facing
from bot.rules.gurps.shields.base import Blow, Passed, Shield, ShieldEdit
from bot.rules.gurps.shields.variants import VARIANTS, VariantOrTrait, stops
from bot.rules.values.gauges import Gauge, Mark
from bot.rules.values.model import Count, Positive, require, rescaled
from bot.rules.values.names import folded
from bot.rules.values.refusal import Refusal


class PersonalScreen(Shield):
    takes_traits: ClassVar[bool] = False

    dr: Positive
    points: Count = Field(default_factory=lambda fields: fields.get("dr"))
    variants: tuple[VariantOrTrait, ...] = ()
    lowered: bool = False
    reinforced: Literal["front", "rear"] | None = None
    adjusted: bool = False  # this turn

    @model_validator(mode="after")
    def _pool_is_in_range(self) -> Self:
        require(self.points <= self.dr, "points must not pass DR")
        require(not self._traits_out_of_place, "only a video-game shield or a layer has traits")
        return self

    @property
    def _traits_out_of_place(self) -> list[str]:
        return [] if self.takes_traits else [each for each in self.variants if each not in VARIANTS]

    @property
    @abstractmethod
    def recovery(self) -> int:
        """Points regained at a tick."""

    @property
    def facing_names(self) -> tuple[str, ...]:
        return FACINGS[2 if self.reinforced else 1]

    @property
    def wear_key(self) -> object:
        return self.model, self.dr, self.reinforced, self.lowered

    def strength(self, facing: str) -> Fraction:
        if not self.reinforced:
            return Fraction(1)
        return Fraction(3 if facing == self.reinforced else 1, 2)

    def gauges(self) -> tuple[Gauge, ...]:
        marks: tuple[Mark, ...] = ("lowered",) if self.lowered else ()
        if self.reinforced:
            marks += ("reinforced front" if self.reinforced == "front" else "reinforced rear",)
        return (Gauge("shield", self.points, self.dr, marks),)

    def passes(self, blow: Blow) -> Passed | None:
        if blow.bypass:
            return "bypass"
        if self.lowered:
            return "lowered"
        if not stops(self.variants, blow.damage):
            return "variant"
        return None if self.points else "empty"

    def ticked(self, times: int = 1) -> Self:
        return self.but(points=min(self.dr, self.points + times * self.recovery), adjusted=False)

    def stalled(self, times: int) -> Self:
        return self.but(adjusted=False)

    def forecast(self) -> tuple[int, int]:
        """The ticks until recovery starts and until it is full, if nothing hits it."""
        return 1, ceil(Fraction(self.dr - self.points, self.recovery))

    def refreshed(self) -> Self:
        return self.but(points=self.dr, lowered=False, reinforced=None, adjusted=False)

    def restored(self, points: int | None, facing: str | None) -> Self:
        check_side(facing)
        return self.but(points=self.dr if points is None else min(self.dr, self.points + points))

    def worn_to(self, left: int, out_of: int) -> Self:
        return self.but(points=rescaled(left, out_of, self.dr))

    def switched(self, up: bool, facing: str | None) -> Self:
        check_side(facing)
        return self.but(lowered=not up)

    @property
    def is_adjustable(self) -> bool:
        """Whether it can reinforce one side at the cost of the other."""
        return "adjustable" in self.variants

    def reinforced_at(self, typed: str) -> Self:
        if not self.is_adjustable:
            raise Refusal("cannot_shift")
        side = None if folded(typed) in {"even", "none"} else read_facing(typed, FACINGS[2])
        if self.adjusted:
            raise Refusal("already_adjusted")
        if side == self.reinforced:
            raise Refusal("already_so")
        return self.but(reinforced=side, adjusted=True)

    def edited(self, edit: ShieldEdit, facing: str | None) -> Self:
        check_side(facing)
        dr = edit.dr or self.dr
        shield = self.but(**{"points": rescaled(self.points, self.dr, dr)} | edit.given())
        if shield.points > dr:
            raise Refusal("too_high", option="points", most=dr)
        if shield._traits_out_of_place:
            raise Refusal("trait_needs_a_pool", traits=shield._traits_out_of_place)
        return shield if shield.is_adjustable else shield.but(reinforced=None)

"""A screen whose DR holds while its pool lasts, with transfers between facings, and what one takes to build."""

from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple, Self

from pydantic import model_validator

from bot.rules.gurps.facings import read_facing
from bot.rules.gurps.shields.base import Blow, Endurance, Transfer, Transfers
from bot.rules.gurps.shields.powered import PoweredScreen, RechargeOrder
from bot.rules.values.model import Count, Positive, require
from bot.rules.values.refusal import Refusal

BLEED = 1


class Depleting(PoweredScreen, Transfers):
    editable = ("points", "dr", "model", "facings", "levels", "toughness", "pool", "power", "spare_power")

    kind: Literal["depleting"] = "depleting"
    toughness_override: Positive | None = None
    pool_override: Positive | None = None
    locks: tuple[tuple[str, str], ...] = ()  # each is a donor, and the overcharged facing that it waits for
    transferred: Count = 0  # this turn
    transfer_roll: Literal["made", "failed"] | None = None  # this turn

    @model_validator(mode="after")
    def _locks_name_facings(self) -> Self:
        require(all(set(lock) <= set(self.facing_names) for lock in self.locks), "a lock names no facing")
        return self

    @property
    def toughness(self) -> int:
        return self.toughness_override or self.dr // 2

    @property
    def normal(self) -> int:
        return self.pool_override or max(1, self.dr * self.levels // 2)

    @property
    def ceiling(self) -> int:
        return 2 * self.normal

    @property
    def points_per_draw(self) -> Fraction:
        return Fraction(self.dr, 2)

    @property
    def locked(self) -> set[str]:
        return {donor for donor, _ in self.locks}

    def wear(self, blow: Blow) -> int:
        return min(max(0, blow.points - self.toughness), self.dr)

    def endurance(self, facing: str) -> Endurance:
        return super().endurance(facing)._replace(bleed=BLEED)

    def with_points(self, changed: dict[str, int]) -> Self:
        points = self.points | changed
        locks = tuple((donor, receiver) for donor, receiver in self.locks if points[receiver] > self.normal)
        return self.but(points=points, locks=locks)

    def steady_for(self, ticks: int) -> int:
        """The ticks are alike until one ends an overcharge, or first leaves room to recharge."""
        excesses = [held - self.normal for held in self.points.values() if held > self.normal]
        until = [(excess - 1) // BLEED for excess in excesses]
        if self.shortfall < 0:
            until.append(-self.shortfall // (BLEED * len(excesses)))
        return min([super().steady_for(ticks), *until])

    def ticked(self, times: int = 1) -> Self:
        normal = self.normal
        bled = self.with_points({name: held - times * BLEED for name, held in self.points.items() if held > normal})
        return PoweredScreen.ticked(bled.but(transferred=0, transfer_roll=None), times)

    @property
    def transfers_without_a_roll(self) -> bool:
        return self.transfer_roll == "made"

    def plan_transfer(self, to: str, source: str | None, amount: int | None) -> Transfer:
        if self.facings == 1:
            raise Refusal("cannot_shift")
        receiver = read_facing(to, self.facing_names)
        strongest = max((name for name in self.facing_names if name != receiver), key=self.points.__getitem__)
        donor = strongest if source is None else read_facing(source, self.facing_names)
        if donor == receiver:
            raise Refusal("same_facing")
        self._must_not_be_burned_out((donor, receiver))
        if self.transfer_roll == "failed":
            raise Refusal("transfer_roll_failed")
        most, because = min(self._room_in(receiver), (self.points[donor] - 1, "the donor keeps 1 point"))
        if not most:
            raise Refusal("nothing_to_transfer", because=because)
        if amount is not None and not 0 < amount <= most:
            raise Refusal("transfer_amount", most=most, because=because)
        return Transfer(donor, receiver, amount or most)

    def _room_in(self, receiver: str) -> tuple[int, str]:
        """The most points that the facing can be given now, and the reason for that limit."""
        return min(
            (max(0, self.toughness - self.transferred), f"at most Toughness {self.toughness} moves in a turn"),
            (self.ceiling - self.points[receiver], "the receiver stops at twice its pool"),
        )

    def donors_to(self, facing: str) -> dict[str, int]:
        if self.transfer_roll == "failed" or not self.points.get(facing):
            return {}
        room = self._room_in(facing)[0]
        donors = (donor for donor in self.facing_names if donor != facing and self.points[donor] > 1)
        return {donor: min(room, self.points[donor] - 1) for donor in donors} if room else {}

    def after_transfer(self, transfer: Transfer, *, success: bool) -> Self:
        if not success:
            return self.but(transfer_roll="failed")
        donor, receiver, amount = transfer
        locks = tuple(sorted({*self.locks, (donor, receiver)}))  # dropped again unless it overcharges
        screen = self.but(locks=locks, transferred=self.transferred + amount, transfer_roll="made")
        return screen.with_points({donor: self.points[donor] - amount, receiver: self.points[receiver] + amount})

    def refreshed(self) -> Self:
        return super().refreshed().but(transferred=0, transfer_roll=None)

    def _field_for(self, option: str) -> str:
        return f"{option}_override" if option in {"toughness", "pool"} else option

    def _rebuilt_from(self, old: Self) -> Self:
        return super()._rebuilt_from(old).but(locks=())


class Design(NamedTuple):
    """What a screen weighs and costs, and how long it takes to refill."""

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

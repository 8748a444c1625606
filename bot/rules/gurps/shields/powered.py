"""What depleting and Energy Level screens share: facings, burn-out, and recharging from power."""

from abc import abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from math import floor
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from bot.rules.gurps.facings import FACINGS, Facings, read_facing, read_facings
from bot.rules.gurps.shields.base import Absorbed, Blow, Endurance, Passed, PoweredTerms, Shield, ShieldEdit
from bot.rules.gurps.shields.power import Budget, Draw
from bot.rules.values.gauges import Gauge, Idle, Mark
from bot.rules.values.model import Count, Exact, Frozen, Positive, Sparse, require, rescaled
from bot.rules.values.refusal import Refusal

Drop = Literal["none", "all", "facing"]


class RechargeOrder(Frozen):
    """How to recharge, once or as a standing order. With no facing, the points go to the lowest."""

    facing: str | None = None
    divert: Exact = Fraction(0)
    drop: Drop = "none"


class PoweredScreen(Shield):
    default_body = "unliving"

    dr: Positive
    levels: Positive = 8
    facings: Facings = 1
    power: Exact | None = None
    spare_power: Exact | None = None
    points: dict[str, Count] = {}  # by facing; left out, every facing starts full
    lowered: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    dropped_for: Annotated[int, Field(ge=0, le=2)] = 0  # ticks
    recharged: bool = False  # this turn
    order: RechargeOrder | None = None
    drawn: Sparse[tuple[Draw, ...]] = ()  # from the spare power, this turn

    @model_validator(mode="after")
    def _facings_agree(self) -> Self:
        names = self.facing_names
        if not self.points:
            self.points.update(dict.fromkeys(names, self.normal))
        named = {*self.lowered, *self.dropped, *filter(None, [self.order and self.order.facing])}
        require(self.points.keys() == set(names) >= named, f"the facings must be {', '.join(names)}")
        require(max(self.points.values()) <= self.ceiling, "a facing holds too many points")
        return self

    @property
    @abstractmethod
    def normal(self) -> int:
        """The points of one facing at full strength."""

    @property
    @abstractmethod
    def points_per_draw(self) -> Fraction:
        """What a turn of the screen's own power draw restores."""

    @property
    def ceiling(self) -> int:
        return self.normal

    @property
    def toughness(self) -> int:
        return self.dr // 2

    @property
    def locked(self) -> set[str]:
        return set()

    @property
    def facing_names(self) -> tuple[str, ...]:
        return FACINGS[self.facings]

    @property
    def burned_out(self) -> tuple[str, ...]:
        return tuple(name for name in self.facing_names if not self.points[name])

    @property
    def has_standing_order(self) -> bool:
        return self.order is not None

    @property
    def wear_key(self) -> object:
        return self.model, self.lowered, self.dropped

    def with_points(self, changed: dict[str, int]) -> Self:
        return self.but(points=self.points | changed)

    def chosen(self, facing: str | None) -> tuple[str, ...]:
        """The facings that were typed, or all of them."""
        return read_facings(facing, self.facing_names)

    def gauges(self) -> tuple[Gauge, ...]:
        normal, locked, gauges = self.normal, self.locked, []
        for name in self.facing_names:
            held = self.points[name]
            marks: tuple[Mark, ...] = ("overcharged",) if held > normal else ()
            if name in locked:
                marks += ("locked",)
            if name in self.dropped:
                marks += ("dropped",)
            if name in self.lowered:
                marks += ("lowered",)
            gauges.append(Gauge(name, held, normal, marks if held else ("burned out",)))
        return tuple(gauges)

    # Hits

    def passes(self, blow: Blow) -> Passed | None:
        if blow.bypass:
            return "bypass"
        if not self.points[blow.facing]:
            return "burned out"
        if blow.facing in self.dropped:
            return "dropped"
        return "lowered" if blow.facing in self.lowered else None

    def absorb(self, blow: Blow) -> tuple[Self, Absorbed]:
        dr = blow.damage.against(self.dr)
        cost = self.wear(blow)
        terms = PoweredTerms(toughness=self.toughness, full_dr=self.dr)
        absorbed = Absorbed(through=max(0, blow.points - dr), dr=dr, cost=cost, terms=terms)
        return self.with_points({blow.facing: max(0, self.points[blow.facing] - cost)}), absorbed

    def endurance(self, facing: str) -> Endurance:
        order = self.order
        feeds_it = order and order.drop == "none" and order.facing in {None, facing} and facing not in self.locked
        regain = self.with_all_its_power.yield_of(order) if order and feeds_it else 0
        return Endurance(self.points[facing], self.normal, regain)

    # Recharging

    @property
    def mw_per_point(self) -> Fraction | None:
        return self.power / self.points_per_draw if self.power else None

    @property
    def budget(self) -> Budget | None:
        return Budget(self.spare_power, self.drawn) if self.spare_power else None

    @property
    def with_all_its_power(self) -> Self:
        """The screen with none of its spare power drawn, as a standing order finds it at a tick."""
        return self.but(drawn=())

    def diverted(self, order: RechargeOrder) -> Fraction:
        return min(order.divert, self.budget.left) if self.budget else order.divert

    def _freed_by(self, drop: Drop) -> Fraction:
        """The points that this drop frees for recharging."""
        share = {"none": Fraction(0), "all": Fraction(1), "facing": Fraction(1, self.facings)}[drop]
        return share * self.points_per_draw

    def yield_of(self, order: RechargeOrder) -> int:
        bought = self.diverted(order) / self.mw_per_point if self.mw_per_point else 0
        return floor(self._freed_by(order.drop) + bought)

    def paying_for(self, order: RechargeOrder, points: int) -> Self:
        """Draw the power for these points. What a drop frees is used first, and the rest comes from spare power."""
        if not (self.budget and self.mw_per_point):
            return self
        used = max(Fraction(0), points - self._freed_by(order.drop)) * self.mw_per_point
        return self.but(drawn=self.budget.drawing(min(used, self.diverted(order))).drawn)

    def _damaged(self, facings: Iterable[str]) -> dict[str, int]:
        return {name: self.points[name] for name in facings if 0 < self.points[name] < self.normal}

    def _facings_to_refill(self, order: RechargeOrder) -> dict[str, int]:
        return self._damaged([order.facing] if order.facing else self.facing_names)

    @property
    def shortfall(self) -> int:
        """The points that all the facings together lack."""
        return self.facings * self.normal - sum(self.points.values())

    @property
    def power_to_refill(self) -> Fraction:
        return self.shortfall * (self.mw_per_point or Fraction(0))

    def _gains(self, order: RechargeOrder, times: int = 1) -> dict[str, int]:
        # Without a cap on the total, a locked donor could be refilled by way of another facing.
        amount = min(times * self.yield_of(order), self.shortfall)
        locked = self.locked
        eligible = {name: held for name, held in self._facings_to_refill(order).items() if name not in locked}
        return level_up(eligible, amount, self.normal) if amount > 0 else {}

    def _this_turns_part(self, order: RechargeOrder) -> RechargeOrder:
        """What of the recharge applies this turn. In a late drop's extra turn, only diverted power gives points."""
        return order.but(drop="none") if self.dropped_for else order

    def _recharged_by(self, order: RechargeOrder, gains: dict[str, int], exposed_for: int) -> Self:
        gained = sum(held - self.points[name] for name, held in gains.items())
        screen = self.paying_for(order, gained).with_points(gains).but(recharged=True)
        if order.drop == "none":
            return screen
        dropped = self.facing_names if order.drop == "all" else (order.facing,)
        return screen.but(dropped=dropped, dropped_for=exposed_for)

    def why_nothing_from(self, order: RechargeOrder) -> Idle | None:
        """Why this recharge would restore nothing now, or None if it would restore something."""
        if self.recharged:
            return "recharged"
        if self._gains(self._this_turns_part(order)):
            return None
        if self._gains(order):
            return "dropped"
        to_refill = self._facings_to_refill(order)
        if not to_refill:
            return "burned out" if set(self.chosen(order.facing)) & set(self.burned_out) else "full"
        if to_refill.keys() <= self.locked:
            return "locked"
        return "overcharge" if self.yield_of(order) else "no power"

    def idle_order(self, earlier: Shield) -> Idle | None:
        order = earlier.order if isinstance(earlier, PoweredScreen) else None
        return self.why_nothing_from(order) if order and not self.recharged else None

    def checked(self, order: RechargeOrder) -> RechargeOrder:
        """Refuse a recharge that this screen could never carry out, or give it with its facing spelled out."""
        if order.facing is not None or order.drop == "facing":
            order = order.but(facing=read_facing(order.facing, self.facing_names))
        if order.divert and not self.power:
            raise Refusal("no_power_draw")
        if not self.with_all_its_power.yield_of(order):
            if self.mw_per_point:
                raise Refusal("too_little_power", cost=self.mw_per_point)
            raise Refusal("too_little_freed")
        return order

    def recharging(self, order: RechargeOrder, *, on_time: bool) -> Self:
        """Recharge now. A drop that is not `on_time` lasts a tick longer, so that it always costs a whole turn."""
        if self.dropped_for and order.drop != "none":
            raise Refusal("still_dropped", facings=self.dropped)
        if self.recharged:
            raise Refusal("already_recharged")
        if gains := self._gains(order):
            return self._recharged_by(order, gains, 1 if on_time else 2)
        budget = self.budget
        if budget and not self.yield_of(order):
            raise Refusal("no_power_to_divert", left=budget.left, cost=self.mw_per_point, takers=budget.takers)
        if to_refill := self._facings_to_refill(order):
            raise Refusal("recharge_locked", facings=tuple(to_refill))
        self._must_not_be_burned_out(self.chosen(order.facing))
        raise Refusal("already_full", facings=self.chosen(order.facing))

    def _must_not_be_burned_out(self, facings: Iterable[str]) -> None:
        if burned_out := tuple(name for name in facings if not self.points[name]):
            raise Refusal("burned_out", facings=burned_out)

    def standing(self, order: RechargeOrder, *, on_time: bool) -> Self:
        """Make the recharge a standing order, and carry it out now if this turn allows."""
        if not self.why_nothing_from(order):
            return self.recharging(self._this_turns_part(order), on_time=on_time).but(order=order)
        if order.drop == "none" or self._facings_to_refill(order):
            return self.but(order=order)
        return self.recharging(order, on_time=on_time)  # this refuses, as the standing order would end at once

    def steady_for(self, ticks: int) -> int:
        return 1 if self.dropped_for > 1 else ticks

    def ticked(self, times: int = 1) -> Self:
        dropped_for = max(0, self.dropped_for - 1)
        dropped = self.dropped if dropped_for else ()
        screen = self.but(recharged=False, drawn=(), dropped_for=dropped_for, dropped=dropped)
        order = self.order
        if order is None:
            return screen
        part = screen._this_turns_part(order)
        if gains := screen._gains(part, times):
            return screen._recharged_by(part, gains, 1)
        waits = order.drop == "none" or screen._facings_to_refill(order)
        return screen if waits else screen.but(order=None)

    def stalled(self, times: int) -> Self:
        return self.but(order=None).ticked(times).but(order=self.order)

    # Switching, repairs and edits

    def switched(self, up: bool, facing: str | None) -> Self:
        chosen = self.chosen(facing)
        lowered = tuple(name for name in self.facing_names if (not up if name in chosen else name in self.lowered))
        order = self.order
        if up and order and (order.drop == "all" or (order.drop == "facing" and order.facing in chosen)):
            order = None
        screen = self.but(lowered=lowered, order=order)
        if up and screen == self and set(chosen) & set(self.dropped):
            raise Refusal("still_dropped", facings=self.dropped)
        return screen

    def restored(self, points: int | None, facing: str | None) -> Self:
        if facing is not None:
            self._must_not_be_burned_out(self.chosen(facing))
        amount = self.facings * self.normal if points is None else points
        return self.with_points(level_up(self._damaged(self.chosen(facing)), amount, self.normal))

    def repaired(self, facing: str | None) -> Self:
        burned_out = tuple(name for name in self.chosen(facing) if name in self.burned_out)
        if not burned_out:
            raise Refusal("nothing_to_repair")
        return self.with_points({read_facing(None, burned_out): 1})

    def refreshed(self) -> Self:
        full = self.with_points(dict.fromkeys(self.facing_names, self.normal))
        return full.but(lowered=(), dropped=(), dropped_for=0, recharged=False, order=None, drawn=())

    def just_put_on(self) -> Self:
        """Give the screen with 1 point on each facing, since with none it would be burned out."""
        return self.refreshed().with_points(dict.fromkeys(self.facing_names, 1))

    def edited(self, edit: ShieldEdit, facing: str | None) -> Self:
        figures = edit.but(points=None, model=None).given()
        screen = self.but(**{self._field_for(name): value or None for name, value in figures.items()})
        screen = screen if edit.model is None else screen.but(model=edit.model)
        if any(getattr(screen, figure) != getattr(self, figure) for figure in ("dr", "levels", "facings", "normal")):
            screen = screen._rebuilt_from(self)
        if screen.order and screen.order.divert and not screen.power:
            screen = screen.but(order=None)
        if edit.points is None:
            return screen
        if edit.points > screen.ceiling:
            raise Refusal("too_high", option="points", most=screen.ceiling)
        return screen.with_points(dict.fromkeys(screen.chosen(facing), screen._points_shown_as(edit.points)))

    def worn_to(self, left: int, out_of: int) -> Self:
        return self.with_points(dict.fromkeys(self.facing_names, rescaled(left, out_of, self.normal)))

    def _points_shown_as(self, figure: int) -> int:
        return figure

    def _rebuilt_from(self, old: Self) -> Self:
        names, points = self.facing_names, old.points
        if self.facings != old.facings:
            points = dict.fromkeys(names, rescaled(sum(points.values()), old.facings, 1))

        def carried_over(facings: tuple[str, ...]) -> tuple[str, ...]:
            return names if len(facings) == old.facings else tuple(name for name in facings if name in names)

        return self.but(
            points={name: rescaled(held, old.normal, self.normal) for name, held in points.items()},
            lowered=carried_over(old.lowered),
            dropped=carried_over(old.dropped),
            order=None,
        )


def level_up(points: dict[str, int], amount: int, normal: int) -> dict[str, int]:
    """Share out points one at a time to the lowest facing, up to normal. Ties go in the order listed."""
    amount = min(amount, sum(normal - held for held in points.values()))
    lowest = sorted(points.values())
    while lowest:
        level, spare = divmod(amount + sum(lowest), len(lowest))
        if level >= lowest.pop():
            raised = [facing for facing, held in points.items() if held <= level]
            return {facing: level + (index < spare) for index, facing in enumerate(raised)}
    return {}

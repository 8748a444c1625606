"""What injury does besides taking HP: shock, conditions, and the HT rolls that are owed."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from bot.rules.values.effects import NO_EFFECTS, Effects, Influence
from bot.rules.values.model import Count, Frozen, Positive, Sparse, require
from bot.rules.values.names import folded
from bot.rules.values.success import Check

Ruled = Literal["stunned", "prone", "unconscious", "out"]  # the conditions that have rules
Reason = Literal["death", "wound", "consciousness", "recovery"]  # why an HT roll is owed, in rolling order

RULED: tuple[Ruled, ...] = get_args(Ruled)
HELPLESS: frozenset[Ruled] = frozenset({"unconscious", "out"})
MOST_SHOCK = 4
COVER = "cover"
READY_MADE = {COVER: Effects(to_be_hit=-2)}  # the conditions that have effects unless they are given others
PRONE = Influence(name="prone", effects=Effects(to_be_hit=-2), source="posture")  # it counts only at range

_TO_DODGE: dict[Ruled, int] = {"stunned": -4, "prone": -3}
_KNOCKED_OUT_BY = 5

Shock = Annotated[int, Field(ge=0, le=MOST_SHOCK)]


def crippled(part: str | None) -> str:
    return f"crippled {part}"


def is_from_injury(condition: str) -> bool:
    return folded(condition) in {*RULED, *map(crippled, ("arm", "leg", "hand", "foot", "eye"))}


class Tag(Frozen):
    """A tag is one condition. It has a rule of its own, or a list of effects, or is only text."""

    name: str
    ticks: Positive | None = None  # ticks left until it ends by itself
    uncounted: Sparse[Count] = 0  # how many of those come first, and end none of the turns that it was set for
    effects: Sparse[Effects] = NO_EFFECTS
    # Its effects skip its last tick, since they began one early. So `rounds` is also how often it deals its damage.
    skips_its_last_tick: Sparse[bool] = False

    @model_validator(mode="after")
    def _lasts_a_turn(self) -> Self:
        require(self.uncounted < (self.ticks or 1), "uncounted must be less than ticks")
        return self

    def lasting(self, rounds: int, ticks_waiting: int, *, is_early: bool) -> Self:
        """Give the tag a duration. It `is_early` if the unit has no turn left before its next tick."""
        uncounted = ticks_waiting + is_early
        skips = is_early and bool(self.effects.each_turn or self.effects.no_recharge)
        return self.but(ticks=rounds + uncounted, uncounted=uncounted, skips_its_last_tick=skips)

    def ticks_to_act(self, ticks_waiting: int) -> int | None:
        """Count the coming ticks at which its effects will act, or give None if there is no end to them."""
        return self.ticks and self.ticks - ticks_waiting - self.skips_its_last_tick

    def after(self, ticks: int) -> Self:
        return self.but(ticks=self.ticks - ticks, uncounted=max(0, self.uncounted - ticks)) if self.ticks else self

    def as_shown(self) -> Self:
        """The tag as a card shows it, whose ticks are the number of the unit's turns that it has left to run."""
        return self.after(self.uncounted)


class OwedRoll(Frozen):
    reason: Reason
    modifier: int = 0
    times: Positive = 1
    ticks_since: Count = 0  # since the wound, so that rolling late costs no extra turn
    from_a_trait: Sparse[int] = 0  # how much of the modifier

    def with_bonus(self, bonus: int) -> Self:
        return self.but(modifier=self.modifier - self.from_a_trait + bonus, from_a_trait=bonus)


class Status(Frozen):
    conditions: tuple[Tag, ...] = ()
    shock: Shock = 0
    shock_coming: Shock = 0  # shock that takes effect at the next tick
    turn_lost: bool = False  # it has lost a turn to its stun, so the next tick brings a roll to recover
    owed: tuple[OwedRoll, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.conditions or self.shock or self.shock_coming or self.owed)

    def has(self, name: str) -> bool:
        return bool(self.conditions) and folded(name) in [folded(tag.name) for tag in self.conditions]

    @property
    def ruled(self) -> tuple[Ruled, ...]:
        names = [folded(tag.name) for tag in self.conditions]
        return tuple(filter(names.__contains__, RULED)) if names else ()

    @property
    def rolls_owed(self) -> int:
        return sum(roll.times for roll in self.owed)

    @property
    def helpless(self) -> Ruled | None:
        ruled = self.ruled  # which lists the worst last
        return ruled[-1] if ruled and ruled[-1] in HELPLESS else None

    @property
    def sits_out(self) -> bool:
        """Whether the unit has no turn: it is helpless, or it is stunned and may not yet roll to recover."""
        may_recover = any(roll.reason == "recovery" for roll in self.owed)
        return bool(self.helpless) or (self.has("stunned") and not may_recover)

    @property
    def to_dodge(self) -> dict[Ruled, int]:
        return {name: _TO_DODGE[name] for name in self.ruled if name in _TO_DODGE}

    @property
    def _must_recover(self) -> bool:
        """Whether it is stunned until it makes a roll. A stun that was given a number of rounds just runs out."""
        return Tag(name="stunned") in self.conditions

    def with_condition(self, condition: str | Tag) -> Self:
        tag = Tag(name=condition) if isinstance(condition, str) else condition
        others = self.without(tag.name)
        return others.but(conditions=(*others.conditions, tag))._owing()

    def without(self, *names: str) -> Self:
        gone = set(map(folded, names))
        return self.but(conditions=tuple(tag for tag in self.conditions if folded(tag.name) not in gone))._owing()

    def without_those_ending_in(self, ticks: int) -> Self:
        return self.without(*(tag.name for tag in self.conditions if tag.ticks and tag.ticks <= ticks))

    def _owing(self, *more: OwedRoll) -> Self:
        """Add these to the owed rolls, count like rolls together, and drop those that no longer matter."""
        times: dict[OwedRoll, int] = {}
        for roll in filter(self._matters, (*self.owed, *more)):
            times[roll.but(times=1)] = times.get(roll.but(times=1), 0) + roll.times
        in_order = sorted(times, key=lambda roll: get_args(Reason).index(roll.reason))
        owed = tuple(roll.but(times=times[roll]) for roll in in_order)
        status = self.but(owed=owed, turn_lost=self.turn_lost and self._must_recover)
        return status.but(shock=0, shock_coming=0) if self.helpless else status

    def _matters(self, roll: OwedRoll) -> bool:
        if self.helpless:
            return roll.reason == "death" and self.helpless != "out"
        return roll.reason != "recovery" or self._must_recover

    def injured(self, shock: int, rolls: Iterable[OwedRoll]) -> Self:
        return self.but(shock_coming=min(MOST_SHOCK, self.shock_coming + shock))._owing(*rolls)

    def with_bonuses(self, bonuses: Mapping[Reason, int]) -> Self:
        """The status with these bonuses from traits on its owed rolls, in place of any that they had."""
        if all(roll.from_a_trait == bonuses.get(roll.reason, 0) for roll in self.owed):
            return self
        return self.but(owed=())._owing(*(roll.with_bonus(bonuses.get(roll.reason, 0)) for roll in self.owed))

    def ticked(self, times: int, *, has_ht: bool, to_stay_conscious: int | None) -> Self:
        """The status after these ticks. `to_stay_conscious` is that roll's modifier, or None if it is not due."""
        status = self
        while times:
            # Ticks pass in batches, but a tick at which a condition ends is taken alone.
            leap = max(1, min([times, *(tag.ticks - 1 for tag in status.conditions if tag.ticks)]))
            status = status._after_ticks(leap)
            times -= leap
            if to_stay_conscious is not None:
                status = status._owing(OwedRoll(reason="consciousness", modifier=to_stay_conscious, times=leap))
            if has_ht:
                status = status._stunned_for(leap)
        return status

    def _after_ticks(self, ticks: int) -> Self:
        lasting = (tag for tag in self.conditions if tag.ticks is None or tag.ticks > ticks)
        return self.but(
            conditions=tuple(tag.after(ticks) for tag in lasting),
            shock=self.shock_coming if ticks == 1 else 0,
            shock_coming=0,
            owed=tuple(
                roll.but(ticks_since=roll.ticks_since + ticks) if roll.reason == "wound" else roll for roll in self.owed
            ),
        )

    def _stunned_for(self, ticks: int) -> Self:
        """The status after staying stunned for these ticks. The first costs a turn, and each later one a roll."""
        if not (ticks and self._must_recover):
            return self
        rolls = ticks if self.turn_lost else ticks - 1
        return self.but(turn_lost=True)._owing(*([OwedRoll(reason="recovery", times=rolls)] if rolls else []))

    def after_rolling(self, check: Check) -> Self:
        """The status after `check` has been made for the first roll that is owed."""
        roll, *later = self.owed
        status = self.but(owed=(roll.but(times=roll.times - 1), *later) if roll.times > 1 else tuple(later))
        if check.success:
            return status.without("stunned") if roll.reason == "recovery" else status
        if roll.reason == "death":
            return status.without("stunned", "unconscious").with_condition("out")
        if roll.reason == "consciousness":
            return status.without("stunned").with_condition("unconscious")
        return status._knocked_down(roll, check) if roll.reason == "wound" else status

    def _knocked_down(self, roll: OwedRoll, check: Check) -> Self:
        if check.critical or check.margin <= -_KNOCKED_OUT_BY:
            return self.without("stunned").with_condition("unconscious").with_condition("prone")
        return self.with_condition("stunned").with_condition("prone")._stunned_for(roll.ticks_since)

    def as_shown(self) -> Self:
        """The status without its hidden tick counts, so that a tick which changes only those is not reported."""
        if not (self.owed or any(tag.uncounted for tag in self.conditions)):
            return self
        owed = tuple(roll.but(ticks_since=0) for roll in self.owed)
        return self.but(conditions=tuple(map(Tag.as_shown, self.conditions)), owed=owed)

    def rested(self) -> Self:
        """The status between fights, when shock, stun and everything else that passes quickly has gone."""
        lasting = tuple(tag for tag in self.conditions if not tag.ticks and tag.name not in _TO_DODGE)
        return type(self)(conditions=lasting, owed=tuple(roll for roll in self.owed if roll.reason == "death"))

    def healed(self) -> Self:
        """The status with all injury gone. Only the conditions that the table made up are left."""
        tags = (tag for tag in self.conditions if not is_from_injury(tag.name))
        return type(self)(conditions=tuple(tags))


FINE = Status()

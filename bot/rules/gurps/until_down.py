"""This module works out exactly how many attacks it takes to empty each of a unit's bars, and to bring it to 0 HP.

A hit goes through stages: any amp, the shield, each layer and the body. The rules themselves say what a stage does
with each blow, and are asked only once. Each state that the stages reach together gets a number, and the chance of
each is carried forward from attack to attack.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, partial
from math import gcd, inf
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from bot.rules.gurps.attrition import AS_GOOD_AS_NONE, MOST_HITS, Attrition, Chances
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.shields.base import Blow, Shield
from bot.rules.values.effects import total

T = TypeVar("T")
Numbers = NDArray[np.int64]
Outcome = tuple[Sequence[Blow], float]  # the blows of one hit, and their chance

# Work is counted in multiplications. The allowance comes to two or three seconds, and the other figures are rough.
WORK = 500_000_000
_TO_ASK_THE_RULES, _TO_ASK_THE_BODY, _TO_FOLLOW_A_HIT = 6_000, 600, 60
_A_STEP = 5_000
_MOST_LEADS, _LEADS_AT_A_TIME = 3_000_000, 100_000  # these keep the tables to some tens of megabytes
_NEGLIGIBLE = 1e-10  # a state with less chance than this is not followed
_BEFORE_DOUBTING = 40  # attacks, after which it is asked whether the bar can be emptied at all
_A_LONG_FIGHT = 100  # attacks, after which a bar that is slow to work out is only said to outlast them


class TooLargeError(Exception):
    """The figures are too large for their odds to be worked out exactly in good time."""


class Attacks(NamedTuple):
    """This says how the attacks come. By default each is one hit, and nothing recovers between them."""

    hits: dict[int, float] = {1: 1}  # the chance of each number of hits that land
    per_round: int | None = None
    amp: int = 0  # points that the first attack which hits adds to its first hit
    all_avoided: float = 0  # the chance that an attack hits, and so spends its amp, but that no hit lands


class Bar(NamedTuple):
    """This is one of a unit's bars, with the attacks that it takes to empty it."""

    name: str | None  # None for HP
    attrition: Attrition


class _Numbered(Generic[T]):
    """This is a list in which equal things share one number."""

    def __init__(self, first: T, key: Callable[[T], Hashable] = lambda thing: thing) -> None:
        self.things = [first]
        self._key = key
        self._numbers = {key(first): 0}

    def number_of(self, thing: T) -> int:
        number = self._numbers.setdefault(self._key(thing), len(self.things))
        if number == len(self.things):
            self.things.append(thing)
        return number


class _Stage(NamedTuple):
    """A stage is one thing that a hit goes through, with each state that it has been found in."""

    states: _Numbered[Any]
    take: Callable[[Any, Blow], tuple[Any, int]]  # gives its new state, and the points that go on
    cost: int = _TO_ASK_THE_BODY
    tick: Callable[[Any], Any] = lambda state: state
    avoided: Callable[[Any], Any] = lambda state: state  # gives its state after an attack that was wholly avoided
    name: str | None = None
    is_gone: Callable[[Any], bool] | None = None  # only a bar has this


def _pool(pool: Shield, facing: str, *, recharges: bool) -> _Stage:
    def take(state: Shield, blow: Blow) -> tuple[Shield, int]:
        after, absorbed = state.take(blow)
        return after, absorbed.through

    return _Stage(
        _Numbered(pool, Shield.model_dump_json),
        take,
        _TO_ASK_THE_RULES,
        tick=lambda state: state.after_ticks(1, recharges=recharges),
        name=pool.gauge_on(facing).name,
        is_gone=lambda state: not state.gauge_on(facing).current,
    )


def _body(unit: GurpsUnit) -> _Stage:
    injury = cache(unit.hp_lost_to)

    def take(hp: int, blow: Blow) -> tuple[int, int]:
        return max(0, hp - injury(blow)), 0

    return _Stage(_Numbered(max(0, unit.current_hp)), take, is_gone=lambda hp: not hp)


def _stages(unit: GurpsUnit, facing: str, amp: int) -> list[_Stage]:
    recharges = not total(unit.influences(), "no_recharge")
    amping = _Stage(_Numbered(amp), lambda points, blow: (0, blow.points + points), avoided=lambda points: 0)
    pools = [_pool(pool, facing, recharges=recharges) for pool in unit.pools if pool.gauges()]
    return [*([amping] if amp else []), *pools, *([_body(unit)] if unit.hp else [])]


class _Leads:
    """This table holds the states that each state leads to. A row is worked out only when it is first needed."""

    def __init__(self, work_out: Callable[[Numbers], Numbers], chances: Sequence[float] = (1,)) -> None:
        self.chances = np.array(chances)  # of each column
        self._work_out = work_out
        self._rows = np.full((0, len(chances)), -1, np.int32)

    def of(self, states: Numbers) -> NDArray[np.int32]:
        needed, width = int(states.max()) + 1, len(self.chances)
        if needed * width > _MOST_LEADS:
            raise TooLargeError
        if needed > len(self._rows):
            self._rows = np.pad(self._rows, ((0, needed + needed // 2 - len(self._rows)), (0, 0)), constant_values=-1)
        new = states[self._rows[states, 0] < 0]
        for batch in np.array_split(new, 1 + len(new) * width // _LEADS_AT_A_TIME) if len(new) else ():
            self._rows[batch] = self._work_out(batch).reshape(len(batch), -1)
        return self._rows[states]


def _sum(one: Chances, other: Chances) -> Chances:
    """Add the chances of two lists of states, of which the second may have grown longer."""
    return np.concatenate([one + other[: len(one)], other[len(one) :]])


class _Chain:
    """A chain holds the states that the stages can be in together, and moves the chances from one to another."""

    def __init__(self, stages: Sequence[_Stage], outcomes: Sequence[Outcome], attacks: Attacks, work: int) -> None:
        self._stages, self._attacks, self._work_left = stages, attacks, work
        self._states = _Numbered((0,) * len(stages))
        self._blows = _Numbered[Blow | None](None)  # the first stands for no blow at all
        self._taken: list[dict[int, tuple[int, int]]] = [{} for _ in stages]
        self._outcomes = np.zeros((len(outcomes), max(len(blows) for blows, _ in outcomes)), np.int64)
        for row, (blows, _) in zip(self._outcomes, outcomes, strict=True):
            row[: len(blows)] = [self._blows.number_of(blow) for blow in blows]
        self._by_a_hit = _Leads(self._struck, [chance for _, chance in outcomes])
        self._by_a_tick = _Leads(partial(self._changed, [stage.tick for stage in stages]))
        self._by_avoiding = _Leads(partial(self._changed, [stage.avoided for stage in stages]))

    def _spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise TooLargeError

    # Where a state leads

    def _by_stage(self, states: Numbers) -> Numbers:
        """Give a row for each of these states, which has the state of each stage."""
        return np.array([self._states.things[state] for state in states.tolist()], np.int64)

    def _numbers_of(self, rows: Numbers) -> Numbers:
        keys = np.zeros(len(rows), np.int64)
        for column in rows.T:  # numbering them a stage at a time is much quicker than sorting whole rows
            _, first, keys = np.unique(keys << 32 | column, return_index=True, return_inverse=True)
        return np.array([self._states.number_of(tuple(row)) for row in rows[first].tolist()], np.int64)[keys]

    def _struck(self, states: Numbers) -> Numbers:
        self._spend(len(states) * self._outcomes.size * _TO_FOLLOW_A_HIT)
        rows = np.repeat(self._by_stage(states), len(self._outcomes), axis=0)
        for part in self._outcomes.T:
            blows = np.tile(part, len(states))
            for place in range(len(self._stages)):
                rows[:, place], blows = self._take(place, rows[:, place], blows)
        return self._numbers_of(rows)

    def _take(self, place: int, states: Numbers, blows: Numbers) -> tuple[Numbers, Numbers]:
        """Have one stage take these blows in these states. Give its new states, and the blows that go on."""
        stage, taken = self._stages[place], self._taken[place]
        pairs, where = np.unique(states << 32 | blows, return_inverse=True)
        new = [pair for pair in pairs.tolist() if pair not in taken]
        self._spend(len(new) * stage.cost + _A_STEP)
        for pair in new:
            state, blow_number = divmod(pair, 1 << 32)
            if blow := self._blows.things[blow_number]:
                after, through = stage.take(stage.states.things[state], blow)
                state, blow_number = stage.states.number_of(after), self._blows.number_of(blow._replace(points=through))
            taken[pair] = state, blow_number
        results = np.array([taken[pair] for pair in pairs.tolist()], np.int64)[where]
        return results[:, 0], results[:, 1]

    def _changed(self, changes: Sequence[Callable[[Any], Any]], states: Numbers) -> Numbers:
        columns = []
        for stage, column, change in zip(self._stages, self._by_stage(states).T, changes, strict=True):
            distinct, where = np.unique(column, return_inverse=True)
            self._spend(len(distinct) * stage.cost + len(states) * _TO_FOLLOW_A_HIT)
            after = [stage.states.number_of(change(stage.states.things[each])) for each in distinct.tolist()]
            columns.append(np.array(after, np.int64)[where])
        return self._numbers_of(np.stack(columns, axis=1))

    # How the chances move

    def _moved(self, chances: Chances, leads: _Leads) -> Chances:
        likely = np.flatnonzero(chances > _NEGLIGIBLE)
        if not len(likely):
            return np.zeros(len(self._states.things))
        self._spend(len(likely) * len(leads.chances) + len(chances) + _A_STEP)
        reached, shares = leads.of(likely), np.outer(chances[likely], leads.chances)
        return np.bincount(reached.ravel(), shares.ravel(), len(self._states.things)).astype(np.float64)

    def _after_an_attack(self, chances: Chances) -> Chances:
        hits, avoided = self._attacks.hits, self._attacks.all_avoided if self._attacks.amp else 0
        after = (hits.get(0, 0) - avoided) * chances
        if avoided:
            after = _sum(after, avoided * self._moved(chances, self._by_avoiding))
        for count in range(1, max(hits) + 1):
            chances = self._moved(chances, self._by_a_hit)
            after = _sum(after, hits.get(count, 0) * chances)
        return after

    def _has_every_state(self) -> bool:
        """Say whether no hit or tick leads from any state that has been found to one that has not."""
        known = len(self._states.things)
        for leads in (self._by_a_hit, *[self._by_a_tick] * bool(self._attacks.per_round)):
            leads.of(np.arange(known))
        return len(self._states.things) == known

    def _chances_of_being_gone(self, place: int) -> Iterator[tuple[float, float]]:
        """Yield for each attack the chance that it is the one to empty this stage's bar, and that the bar is left.

        This ends early if the bar can never be emptied.
        """
        stage, per_round = self._stages[place], self._attacks.per_round
        assert stage.is_gone
        is_gone = cache(lambda state, test=stage.is_gone: test(stage.states.things[state]))
        gone, standing = np.zeros(0, np.bool_), np.ones(1)
        for attacks in range(1, MOST_HITS + 1):
            standing = self._after_an_attack(standing)
            found = self._states.things[len(gone) :]
            gone = np.concatenate([gone, np.array([is_gone(state[place]) for state in found], np.bool_)])
            standing = _sum(standing, np.zeros(len(gone)))
            emptied = float(standing[gone].sum())
            standing[gone] = 0
            yield emptied, float(standing.sum())
            if attacks % _BEFORE_DOUBTING == 0 and not gone.any() and self._has_every_state():
                return
            if per_round and attacks % per_round == 0:
                standing = self._moved(standing, self._by_a_tick)

    def until_gone(self, place: int) -> Attrition:
        """Count the attacks until this stage's bar is first empty."""
        stage, half_the_work = self._stages[place], self._work_left // 2
        if stage.is_gone and stage.is_gone(stage.states.things[0]):
            return Attrition(0, (1,))
        down_by, mean = [0.0], 1.0
        for emptied, left in self._chances_of_being_gone(place):
            down_by.append(min(1, down_by[-1] + emptied))
            mean += left
            if left <= AS_GOOD_AS_NONE / 10:
                return Attrition(mean, (*down_by[:-1], 1))
            is_a_stalemate = len(down_by) > _A_LONG_FIGHT and self._work_left < half_the_work
            if is_a_stalemate or len(down_by) > MOST_HITS:
                return Attrition(None, tuple(down_by))
        return Attrition(inf)


def _is_plainly_too_large(unit: GurpsUnit, facing: str, outcomes: Sequence[Outcome], work: int) -> bool:
    """Guess at the work from the sizes of the pools, so that a hopeless case is given up before it is begun."""
    blows = {blow for blows, _ in outcomes for blow in blows}
    states = 0
    for pool in (pool for pool in unit.pools if pool.gauges()):
        if step := gcd(*(pool.wear(blow) for blow in blows if not pool.lets_by(blow))):
            states += pool.endurance(facing).left // step
    return states * len(blows) * _TO_ASK_THE_RULES > work


def until_down(
    unit: GurpsUnit, facing: str, outcomes: Sequence[Outcome], attacks: Attacks, work: int = WORK
) -> list[Bar]:
    """Count the attacks until each of the unit's bars is gone, from the outermost to its HP."""
    stages = _stages(unit, facing, attacks.amp)
    if not any(stage.is_gone for stage in stages):
        return []
    if _is_plainly_too_large(unit, facing, outcomes, work):
        raise TooLargeError
    chain = _Chain(stages, outcomes, attacks, work)
    return [Bar(stage.name, chain.until_gone(place)) for place, stage in enumerate(stages) if stage.is_gone]


def each_bar_alone(unit: GurpsUnit, facing: str, outcomes: Sequence[Outcome], attacks: Attacks, work: int) -> list[Bar]:
    """Count the attacks that each bar would take if it were the only one, with no amp."""
    stages = _stages(unit, facing, amp=0)
    chains = (_Chain([stage], outcomes, attacks._replace(amp=0), work) for stage in stages)
    return [Bar(stage.name, chain.until_gone(0)) for stage, chain in zip(stages, chains, strict=True)]

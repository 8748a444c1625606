"""How many hits bring a shield down. A hit's wear is the points that it takes off, and each amount has a chance.

`_walk` goes hit by hit, and keeps the chance of each amount left in an array, with a cell for each `cell_size`
points. Where exact cells would be too many to answer quickly, they are made wider, and the answer is marked
approximate. Each amount is then shared between its two nearest cells, so that the mean holds.
"""

from math import ceil, gcd, inf, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.gurps.shields.base import Endurance

Chances = NDArray[np.float64]

MOST_HITS = 2_000
AS_GOOD_AS_NONE = 1e-6  # the walk stops once the chance that the shield stands is below this
_NEGLIGIBLE = 1e-14
_WALK_BUDGET = 8_000_000  # cells × hits
_MOST_CELLS = 50_000
_MOST_CELLS_AN_ATTACK = 5_000


class Attrition(NamedTuple):
    mean: float | None  # inf for never; None where the shield recovers and outlasts the walk
    down_by: tuple[float, ...] = ()  # the chance that it is down after 0, 1, 2... hits
    approximate: bool = False

    def hits_for(self, chance: float) -> int | None:
        """How many hits it takes to have at least this chance of being down."""
        return next((hits for hits, down in enumerate(self.down_by) if down >= chance - 1e-9), None)

    @property
    def followed_for(self) -> int:
        """Give the number of hits for which its chances were worked out."""
        return len(self.down_by) - 1

    @property
    def still_standing(self) -> float:
        return 1 - self.down_by[-1] if self.down_by else 1


class _EnduranceInCells(NamedTuple):
    """The figures of an `Endurance`, counted in cells instead of points."""

    left: int
    full: int
    regain: float
    slack: float
    bleed: float

    @classmethod
    def of(cls, endurance: Endurance, size: int) -> "_EnduranceInCells":
        left, full, regain, slack, bleed = endurance
        return cls(-(-left // size), -(-full // size), regain / size, slack / size, bleed / size)


def hits_until_down(wear: dict[int, float], endurance: Endurance, per_round: int | None = None) -> Attrition:
    """`wear` gives the chance of each amount. The shield ticks after every `per_round` hits, or with None, never."""
    if not endurance.left:
        return Attrition(0, (1,))
    overcharged = endurance.left > endurance.full
    if not per_round or not (endurance.regain or overcharged):
        per_round = None
        endurance = Endurance(endurance.left, endurance.left)
    # More wear than the shield can ever hold is all the same, and would only lengthen the arrays.
    wear = _capped(wear, max(endurance.left, endurance.full))
    if _never_falls(max(wear), endurance, per_round):
        return Attrition(inf)

    recovery = (endurance.left, endurance.full, endurance.regain) if per_round else ()
    exact_size = gcd(*wear, *recovery, endurance.bleed if overcharged else 0, endurance.slack)
    cell_size = max(exact_size, _affordable_cell_size(wear, endurance))
    down_by = _walk(_on_grid(wear, cell_size), _EnduranceInCells.of(endurance, cell_size), per_round)
    walked = Attrition(None, tuple(down_by), cell_size > exact_size)
    if not per_round and (endurance.left <= _MOST_CELLS * exact_size or walked.still_standing > AS_GOOD_AS_NONE):
        mean, exact = _mean_without_recovery(wear, endurance.left, exact_size)
        return walked._replace(mean=mean, approximate=walked.approximate or not exact)
    if walked.still_standing > AS_GOOD_AS_NONE:
        return walked
    return walked._replace(mean=sum(1 - down for down in down_by))


def attacks_until_down(
    wear: dict[int, float], hits: dict[int, float], endurance: Endurance, per_round: int | None = None
) -> Attrition:
    """How many attacks wear a shield down. `wear` is for one hit, and `hits` gives the chance of each count."""
    wear = _capped(wear, max(endurance.left, endurance.full))
    if max(hits) <= 1 or not max(wear):
        of_an_attack = {points: chance * (1 - hits.get(0, 0)) for points, chance in wear.items()}
        return hits_until_down(of_an_attack | {0: of_an_attack.get(0, 0) + hits.get(0, 0)}, endurance, per_round)
    exact_size = gcd(*wear)
    cell_size = max(exact_size, ceil(max(wear) * max(hits) / _MOST_CELLS_AN_ATTACK))
    lowest, cells = _on_grid(wear, cell_size)
    one_hit = np.concatenate([np.zeros(lowest), cells])
    n_hits = np.ones(1)
    chances = np.zeros((len(one_hit) - 1) * max(hits) + 1)
    for count in range(max(hits) + 1):
        chances[: len(n_hits)] += hits.get(count, 0) * n_hits
        n_hits = _convolve(n_hits, one_hit)
    an_attack = {cell * cell_size: chance for cell, chance in enumerate(chances.tolist()) if chance > _NEGLIGIBLE}
    attrition = hits_until_down(an_attack, endurance, per_round)
    return attrition._replace(approximate=attrition.approximate or cell_size > exact_size)


def _capped(wear: dict[int, float], most: int) -> dict[int, float]:
    beyond = sum(chance for points, chance in wear.items() if points >= most)
    return {points: chance for points, chance in wear.items() if points < most} | ({most: beyond} if beyond else {})


def _never_falls(worst: int, endurance: Endurance, per_round: int | None) -> bool:
    """Whether the shield stands for ever, as it does if a tick makes up for a round of the worst rolls."""
    if not per_round:
        return not worst
    a_round = worst * per_round
    return a_round <= endurance.regain and a_round < min(endurance.left, endurance.full)


def _moments(wear: dict[int, float]) -> tuple[float, float]:
    mean = sum(points * chance for points, chance in wear.items())
    return mean, sum((points - mean) ** 2 * chance for points, chance in wear.items())


def _affordable_cell_size(wear: dict[int, float], endurance: Endurance) -> int:
    """The narrowest cell that keeps the walk within its budget. The factors are rough, and err on the large side."""
    mean, variance = _moments(wear)
    most = max(endurance.left, endurance.full)
    # Twice the hits that it takes on average, and some more for a run of bad rolls.
    hits = MOST_HITS if endurance.regain else min(MOST_HITS, 2 * most / mean + 15 * (1 + variance / mean / mean))
    span = max(wear) - min(wear)
    # The amounts left that have any real chance lie within eight standard deviations either side of the mean.
    width = min(most, 16 * sqrt(variance * hits) + 4 * span + endurance.regain) + span
    return ceil(width / min(_WALK_BUDGET / hits, 8 * _MOST_CELLS))


def _on_grid(wear: dict[int, float], cell_size: int) -> tuple[int, Chances]:
    """Spread the wear over cells of `cell_size` points. Give the lowest cell, and the chances from there up."""
    lowest = min(wear) // cell_size
    cells = np.zeros(-(-max(wear) // cell_size) - lowest + 1)
    for points, chance in wear.items():
        cell, remainder = divmod(points, cell_size)
        cells[cell - lowest] += chance * (1 - remainder / cell_size)
        if remainder:
            cells[cell - lowest + 1] += chance * remainder / cell_size
    return lowest, cells


def _convolve(one: Chances, other: Chances) -> Chances:
    if len(one) * len(other) < 200_000 or min(len(one), len(other)) < 64:
        return np.convolve(one, other)
    length = len(one) + len(other) - 1
    size = 1 << length.bit_length()
    return np.fft.irfft(np.fft.rfft(one, size) * np.fft.rfft(other, size), size)[:length].clip(0)


def _walk(grid: tuple[int, Chances], cells: _EnduranceInCells, per_round: int | None) -> list[float]:
    least_wear, wear = grid
    low = cells.left
    standing = np.ones(1)  # standing[i] is the chance that low + i cells are left
    down_by = [0.0]
    for hits in range(1, MOST_HITS + 1):
        low -= least_wear + len(wear) - 1
        standing = _convolve(standing, wear[::-1])
        down_by.append(min(1, down_by[-1] + float(standing[: max(0, 1 - low)].sum())))
        likely = np.flatnonzero(standing > _NEGLIGIBLE)
        first = max(int(likely[0]), 1 - low)
        low += first
        standing = standing[first : likely[-1] + 1]
        if 1 - down_by[-1] <= AS_GOOD_AS_NONE:
            break
        if per_round and hits % per_round == 0:
            low, standing = _tick(low, standing, cells)
    return down_by


def _tick(low: int, standing: Chances, cells: _EnduranceInCells) -> tuple[int, Chances]:
    left = np.arange(len(standing), dtype=np.float64) + low
    raised = left + cells.regain
    raised[raised >= cells.full - cells.slack] = cells.full
    after = np.where(left > cells.full, left - cells.bleed, raised)
    below = np.floor(after)
    low = int(below.min())
    fraction = after - below
    index = (below - low).astype(np.intp)
    size = int(index.max()) + 2
    shared = np.bincount(index, standing * (1 - fraction), size) + np.bincount(index + 1, standing * fraction, size)
    return low, shared.astype(np.float64)


def _mean_without_recovery(wear: dict[int, float], left: int, exact_size: int) -> tuple[float, bool]:
    """The mean number of hits that bring down a shield that never recovers, and whether that is exact."""
    if len(wear) == 1:
        return -(-left // max(wear)), True
    cell_size = max(exact_size, -(-left // _MOST_CELLS))
    if cell_size > exact_size and left > 500 * max(wear):
        # So many hits that only the overshoot of the last one matters: the renewal theorem gives it.
        mean, variance = _moments(wear)
        reach = -(-left // exact_size) * exact_size
        return (reach + (variance / mean + mean - exact_size) / 2) / mean, False
    lowest, cells = _on_grid(wear, cell_size)
    # The mean from any amount left is one hit, plus the mean from wherever that hit leaves it. Work up from empty.
    chance_by_wear = np.concatenate([np.zeros(lowest), cells])[1:][::-1].copy()  # the largest wear first
    most_wear = len(chance_by_wear)
    dense = len(wear) * 20 > most_wear
    amounts = np.flatnonzero(chance_by_wear)
    chances = chance_by_wear[amounts]
    chance_of_any = float(chance_by_wear.sum())
    means = np.zeros(most_wear + -(-left // cell_size))  # means[most_wear + n] is for n + 1 cells left
    for n in range(len(means) - most_wear):
        after_a_hit = chance_by_wear @ means[n : n + most_wear] if dense else chances @ means[amounts + n]
        means[most_wear + n] = (1 + after_a_hit) / chance_of_any
    return float(means[-1]), cell_size == exact_size

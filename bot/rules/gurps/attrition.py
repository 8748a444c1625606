"""How many hits wear a shield down, from the chance of each amount of wear.

The walk keeps the chance of every amount of endurance left, in an array with a cell for each `step`
points. Where exact cells would be too many to answer quickly, they are made wider, each amount being
shared between its two nearest cells so that the mean holds, and the answer is marked approximate.
"""

from math import ceil, gcd, inf, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.gurps.shields.base import Endurance

Chances = NDArray[np.float64]

MOST_HITS = 2_000
CERTAIN = 1e-6  # the walk stops with less than this still standing
_NEGLIGIBLE = 1e-14
_WALK_BUDGET = 8_000_000  # cells × hits
_MOST_CELLS = 50_000
_MOST_CELLS_AN_ATTACK = 5_000


class Attrition(NamedTuple):
    mean: float | None  # inf for never; None where the shield recovers and outlasts the walk
    down_by: tuple[float, ...] = ()  # the chance that it is down after 0, 1, 2... hits
    approximate: bool = False

    def hits_for(self, chance: float) -> int | None:
        return next((hits for hits, down in enumerate(self.down_by) if down >= chance - 1e-9), None)

    @property
    def still_standing(self) -> float:
        return 1 - self.down_by[-1] if self.down_by else 1


class _EnduranceInCells(NamedTuple):
    left: int
    full: int
    regain: float
    slack: float
    bleed: float

    @classmethod
    def of(cls, endurance: Endurance, step: int) -> "_EnduranceInCells":
        left, full, regain, slack, bleed = endurance
        return cls(-(-left // step), -(-full // step), regain / step, slack / step, bleed / step)


def hits_until_down(wear: dict[int, float], endurance: Endurance, per_round: int | None = None) -> Attrition:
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
    exact_step = gcd(*wear, *recovery, endurance.bleed if overcharged else 0, endurance.slack)
    step = max(exact_step, _affordable_step(wear, endurance))
    down_by = _walk(_on_grid(wear, step), _EnduranceInCells.of(endurance, step), per_round)
    walked = Attrition(None, tuple(down_by), step > exact_step)
    if not per_round and (endurance.left <= _MOST_CELLS * exact_step or walked.still_standing > CERTAIN):
        mean, exact = _mean_without_recovery(wear, endurance.left, exact_step)
        return walked._replace(mean=mean, approximate=walked.approximate or not exact)
    return walked._replace(mean=sum(1 - down for down in down_by)) if walked.still_standing <= CERTAIN else walked


def attacks_until_down(
    wear: dict[int, float], hits: dict[int, float], endurance: Endurance, per_round: int | None = None
) -> Attrition:
    """How many attacks wear a shield down. `wear` is for one hit, and `hits` gives the chance of each count."""
    wear = _capped(wear, max(endurance.left, endurance.full))
    if max(hits) <= 1 or not max(wear):
        in_all = {points: chance * (1 - hits.get(0, 0)) for points, chance in wear.items()}
        return hits_until_down(in_all | {0: in_all.get(0, 0) + hits.get(0, 0)}, endurance, per_round)
    exact_step = gcd(*wear)
    step = max(exact_step, ceil(max(wear) * max(hits) / _MOST_CELLS_AN_ATTACK))
    lowest, cells = _on_grid(wear, step)
    one = np.concatenate([np.zeros(lowest), cells])
    several = np.ones(1)
    chances = np.zeros((len(one) - 1) * max(hits) + 1)
    for count in range(max(hits) + 1):
        chances[: len(several)] += hits.get(count, 0) * several
        several = _convolve(several, one)
    an_attack = {cell * step: chance for cell, chance in enumerate(chances.tolist()) if chance > _NEGLIGIBLE}
    attrition = hits_until_down(an_attack, endurance, per_round)
    return attrition._replace(approximate=attrition.approximate or step > exact_step)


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


def _affordable_step(wear: dict[int, float], endurance: Endurance) -> int:
    mean, variance = _moments(wear)
    most = max(endurance.left, endurance.full)
    hits = MOST_HITS if endurance.regain else min(MOST_HITS, 2 * most / mean + 15 * (1 + variance / mean / mean))
    span = max(wear) - min(wear)
    width = min(most, 16 * sqrt(variance * hits) + 4 * span + endurance.regain) + span
    return ceil(width / min(_WALK_BUDGET / hits, 8 * _MOST_CELLS))


def _on_grid(wear: dict[int, float], step: int) -> tuple[int, Chances]:
    """Spread the wear over cells of `step` points. Give the lowest cell, and the chances from there up."""
    lowest = min(wear) // step
    cells = np.zeros(-(-max(wear) // step) - lowest + 1)
    for points, chance in wear.items():
        cell, past = divmod(points, step)
        cells[cell - lowest] += chance * (1 - past / step)
        if past:
            cells[cell - lowest + 1] += chance * past / step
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
        if 1 - down_by[-1] <= CERTAIN:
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
    past = after - below
    index = (below - low).astype(np.intp)
    size = int(index.max()) + 2
    shared = np.bincount(index, standing * (1 - past), size) + np.bincount(index + 1, standing * past, size)
    return low, shared.astype(np.float64)


def _mean_without_recovery(wear: dict[int, float], left: int, exact_step: int) -> tuple[float, bool]:
    """The mean number of hits that bring down a shield that never recovers, and whether that is exact."""
    if len(wear) == 1:
        return -(-left // max(wear)), True
    step = max(exact_step, -(-left // _MOST_CELLS))
    if step > exact_step and left > 500 * max(wear):
        # So many hits that only the overshoot of the last one matters: the renewal theorem gives it.
        mean, variance = _moments(wear)
        reach = -(-left // exact_step) * exact_step
        return (reach + (variance / mean + mean - exact_step) / 2) / mean, False
    lowest, cells = _on_grid(wear, step)
    wearing = np.concatenate([np.zeros(lowest), cells])[1:][::-1].copy()  # the largest wear first
    longest = len(wearing)
    dense = len(wear) * 20 > longest
    amounts = np.flatnonzero(wearing)
    chances = wearing[amounts]
    wears = float(wearing.sum())
    means = np.zeros(longest + -(-left // step))  # means[longest + n] is for n + 1 cells left
    for n in range(len(means) - longest):
        later = wearing @ means[n : n + longest] if dense else chances @ means[amounts + n]
        means[longest + n] = (1 + later) / wears
    return float(means[-1]), step == exact_step

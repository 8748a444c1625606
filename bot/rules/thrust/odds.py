"""The odds of a Full Thrust salvo, found by playing every fall of each die through the weapon's own rules."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules import limits
from bot.rules.dice import FACES, Dice
from bot.rules.refusal import Refusal
from bot.rules.thrust.hull import Layers, row_sizes, through_armor
from bot.rules.thrust.salvo import Salvo
from bot.rules.thrust.ship import Ship
from bot.rules.thrust.weapons import Engagement, Gun, Packet

Falls = dict[tuple[Packet, ...], float]
Chances = NDArray[np.number]

_NEGLIGIBLE = 1e-11
_HULL_BUDGET = 2_500_000  # states of the ship × falls of a die, over the whole salvo
_ARMOR_COST = 40  # of playing one fall through one layer of armor, on that scale

_through_armor = lru_cache(maxsize=4096)(through_armor)  # most falls of a die begin with the same packets


class Spread(NamedTuple):
    """The damage that passes the screen."""

    lowest: int
    chances: tuple[float, ...]  # from `lowest` up

    @property
    def highest(self) -> int:
        return self.lowest + len(self.chances) - 1

    @property
    def mean(self) -> float:
        return sum(points * chance for points, chance in enumerate(self.chances, self.lowest))


class HullOdds(NamedTuple):
    mean_boxes: float
    threshold: float
    kill: float


def _falls(gun: Gun, engagement: Engagement) -> Falls:
    """Everything that one of the gun's dice can do, with its to-hit, damage dice and re-rolls."""
    falls: Falls = defaultdict(float)
    throws: list[tuple[int, ...]] = [()]
    while throws:
        faces = throws.pop()
        try:
            shot = gun.fire(engagement, Dice(faces), how_many=None if gun.kind == "flat" else 1)
        except Refusal:  # it needs another die
            throws += [(*faces, face) for face in FACES]
        else:
            falls[tuple(packet for packet in shot.packets if packet.points)] += 6.0 ** -len(faces)
    return falls


def _dice(salvo: Salvo, engagement: Engagement) -> Iterator[Falls]:
    counts = [max(1, gun.dice_at(engagement.range)) for gun in salvo]
    limits.ODDS_DICE.check(sum(counts))
    falls = {gun: _falls(gun, engagement) for gun in set(salvo)}
    for gun, count in zip(salvo, counts, strict=True):
        yield from [falls[gun]] * count


def spread(salvo: Salvo, engagement: Engagement) -> Spread:
    lowest, chances = 0, np.ones(1)
    for falls in _dice(salvo, engagement):
        totals = np.array([sum(packet.points for packet in packets) for packets in falls])
        lowest += int(totals.min())
        chances = np.convolve(chances, np.bincount(totals - totals.min(), list(falls.values())))
    return Spread(lowest, tuple(chances.tolist()))


def hull_odds(salvo: Salvo, engagement: Engagement, ship: Ship) -> HullOdds | None:
    """None where the armor can stand in too many ways to follow quickly."""
    if salvo[0].kind == "flat":
        after = ship.damaged(Packet(gun.rating) for gun in salvo)
        return HullOdds(ship.current_hull - after.current_hull, bool(after.threshold_since(ship)), after.destroyed)
    # Each way that the ship may stand is an entry in three arrays. Armor is numbered in the order that it is met.
    armor, boxes = np.zeros((2, 1), int)
    chances: Chances = np.ones(1)
    numbers, budget = {ship.current_armor: 0}, _HULL_BUDGET
    for every_fall, dice in groupby(_dice(salvo, engagement)):
        falls = {packets: chance for packets, chance in every_fall.items() if chance > _NEGLIGIBLE}
        moves = np.zeros((0, len(falls), 2), int)  # by armor and fall: the armor left, and the hull boxes lost
        for _ in dice:
            new = list(numbers)[len(moves) :]
            budget -= len(falls) * (len(chances) + len(new) * _ARMOR_COST * max(1, len(ship.armor)))
            if budget < 0:
                return None
            if new:
                moves = np.vstack([moves, [[_move(layers, fall, numbers) for fall in falls] for layers in new]])
            joint = np.outer(chances, list(falls.values()))
            state, fall = np.nonzero(joint > _NEGLIGIBLE)
            armor_left, lost = moves[armor[state], fall].T
            lost = np.minimum(boxes[state] + lost, ship.current_hull)
            states, merged = np.unique(lost * len(numbers) + armor_left, return_inverse=True)
            (boxes, armor), chances = divmod(states, len(numbers)), np.bincount(merged, joint[state, fall])
    return _judged(ship, np.bincount(boxes, chances))


def _move(armor: Layers, packets: tuple[Packet, ...], numbers: dict[Layers, int]) -> tuple[int, int]:
    boxes = 0
    for packet in packets:
        armor, points = _through_armor(armor, packet)
        boxes += points
    return numbers.setdefault(armor, len(numbers)), boxes


def _judged(ship: Ship, chances: Chances) -> HullOdds:
    """From the chance of losing each number of hull boxes."""
    left = ship.current_hull
    end_of_row = sum(row_sizes(ship.hull, ship.rows)[: ship.rows_finished + 1]) - (ship.hull - left)
    return HullOdds(
        mean_boxes=float(np.arange(len(chances)) @ chances),
        threshold=float(chances[end_of_row:left].sum()),
        kill=float(chances[left:].sum()),
    )

"""The odds of a Full Thrust salvo, found by playing every fall of each die through the weapon's own rules."""

from collections import defaultdict
from functools import lru_cache, reduce
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.thrust.damage import REROLL_WAVES, Engagement, Packet
from bot.rules.thrust.hull import Layers, row_sizes, through_armor
from bot.rules.thrust.point_defence import KILLS, Threat
from bot.rules.thrust.salvo import Salvo
from bot.rules.thrust.ship import Ship
from bot.rules.thrust.weapons import Gun
from bot.rules.values import limits
from bot.rules.values.dice import FACES, Dice
from bot.rules.values.refusal import Refusal

Falls = dict[tuple[Packet, ...], float]
Chances = NDArray[Any]

_NEGLIGIBLE = 1e-11
_HULL_BUDGET = 2_500_000  # states of the ship × falls of a die, over the whole salvo
_ARMOR_COST = 40  # of playing one fall through one layer of armor, on that scale

_through_armor = lru_cache(maxsize=4096)(through_armor)  # most falls of a die begin with the same packets


class Spread(NamedTuple):
    """The chance of each amount of damage that passes the screen."""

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
            shot = gun.fire(engagement, Dice(faces), how_many=1)
        except Refusal:  # it needs another die
            throws += [(*faces, face) for face in FACES]
        else:
            falls[tuple(packet for packet in shot.packets if packet.points)] += 6.0 ** -len(faces)
    return falls


class _Throw(NamedTuple):
    """One gun's dice: what each can do, and the chance of each number being left by point defence and lock-on."""

    falls: Falls
    counts: dict[int, float]


def _kills(threat: Threat, pds: int, rerolls: bool) -> dict[int, float]:
    table = KILLS[threat]["pds"]
    sixes = range(REROLL_WAVES + 1 if rerolls else 1)
    one = np.zeros(table[-1] * len(sixes) + 1)
    for earlier, face in product(sixes, FACES):  # a run of sixes, and the die that ends it
        if face < 6 or earlier == sixes[-1]:
            one[earlier * table[-1] + table[face - 1]] += 6.0 ** -(earlier + 1)
    return dict(enumerate(reduce(np.convolve, [one] * pds, np.ones(1)).tolist()))


def _counts(gun: Gun, engagement: Engagement, pds: int) -> dict[int, float]:
    most = max(1, gun.dice_in(engagement))
    threat = gun.mount.threat
    if threat is None or engagement.at_fighters:
        return {most: 1}
    at_first = FACES if threat == "salvo" else [most]
    counts: dict[int, float] = defaultdict(float)
    for dice, (kills, chance) in product(at_first, _kills(threat, pds, engagement.rerolls).items()):
        counts[gun.dice_left(dice, kills)] += chance / len(at_first)
    return {count: chance for count, chance in counts.items() if chance}


def _throws(salvo: Salvo, engagement: Engagement, pds: int) -> list[_Throw]:
    """The dice of each gun. All of the PDS fire at the first ordnance, as they do under auto-roll."""
    limits.ODDS_DICE.check(sum(max(1, gun.dice_in(engagement)) for gun in salvo))
    limits.ODDS_DICE.check(pds)
    falls = {gun: _falls(gun, engagement) for gun in set(salvo)}
    first = next((index for index, gun in enumerate(salvo) if gun.mount.threat), None)
    return [
        _Throw(falls[gun], _counts(gun, engagement, pds if index == first else 0)) for index, gun in enumerate(salvo)
    ]


def spread(salvo: Salvo, engagement: Engagement, pds: int = 0) -> Spread:
    if salvo[0].kind == "flat":
        return Spread(sum(gun.rating for gun in salvo), (1,))
    chances = np.ones(1)
    for falls, counts in _throws(salvo, engagement, pds):
        a_die = np.bincount([sum(packet.points for packet in packets) for packets in falls], list(falls.values()))
        mixed = np.zeros(len(chances) + max(counts) * (len(a_die) - 1))
        for count in range(max(counts) + 1):
            chances = np.convolve(chances, a_die) if count else chances
            mixed[: len(chances)] += counts.get(count, 0) * chances
        chances = mixed
    lowest = int(np.flatnonzero(chances)[0])
    return Spread(lowest, tuple(chances[lowest:].tolist()))


class _States(NamedTuple):
    """The states that the ship may be in. Each state is one entry in all three arrays."""

    armor: Chances  # the number that `_DamageTracker` gave to that state of the armor
    boxes: Chances  # hull boxes lost
    chances: Chances


class _DamageTracker:
    """Follows dice into a ship, one at a time. Each state of the armor is numbered when it is first met."""

    def __init__(self, ship: Ship) -> None:
        self._ship = ship
        self._numbers = {ship.current_armor: 0}
        self._budget = _HULL_BUDGET
        self._falls: Falls = {}
        self._outcomes = np.zeros((0, 0, 2), int)  # by armor and fall: the armor left, and the hull boxes lost

    def after_a_die(self, states: _States, every_fall: Falls) -> _States | None:
        falls = {packets: chance for packets, chance in every_fall.items() if chance > _NEGLIGIBLE}
        if falls != self._falls:
            self._falls = falls
            self._outcomes = np.zeros((0, len(falls), 2), int)
        new = list(self._numbers)[len(self._outcomes) :]
        self._budget -= len(falls) * (len(states.chances) + len(new) * _ARMOR_COST * max(1, len(self._ship.armor)))
        if self._budget < 0:
            return None
        if new:
            outcomes = [[_armor_after(layers, fall, self._numbers) for fall in falls] for layers in new]
            self._outcomes = np.vstack([self._outcomes, outcomes])
        joint = np.outer(states.chances, list(falls.values()))
        state, fall = np.nonzero(joint > _NEGLIGIBLE)
        armor, lost = self._outcomes[states.armor[state], fall].T
        boxes = np.minimum(states.boxes[state] + lost, self._ship.current_hull)
        return self.merged(_States(armor, boxes, joint[state, fall]))

    def merged(self, states: _States) -> _States:
        keys, indices = np.unique(states.boxes * len(self._numbers) + states.armor, return_inverse=True)
        boxes, armor = divmod(keys, len(self._numbers))
        return _States(armor, boxes, np.bincount(indices, states.chances))


def hull_odds(salvo: Salvo, engagement: Engagement, ship: Ship, pds: int = 0) -> HullOdds | None:
    """The odds of hull damage, or None if the armor can be in too many states to follow quickly."""
    if salvo[0].kind == "flat":
        after = ship.damaged(Packet(gun.rating) for gun in salvo)
        return HullOdds(ship.current_hull - after.current_hull, bool(after.threshold_since(ship)), after.destroyed)
    tracker = _DamageTracker(ship)
    states = _States(np.zeros(1, int), np.zeros(1, int), np.ones(1))
    for falls, counts in _throws(salvo, engagement, pds):
        stops = []
        for count in range(max(counts) + 1):
            later = tracker.after_a_die(states, falls) if count else states
            if later is None:
                return None
            states = later
            if count in counts:
                stops.append(states._replace(chances=states.chances * counts[count]))
        states = tracker.merged(_States(*map(np.concatenate, zip(*stops, strict=True))))
    return _summarised(ship, np.bincount(states.boxes, states.chances))


def _armor_after(armor: Layers, packets: tuple[Packet, ...], numbers: dict[Layers, int]) -> tuple[int, int]:
    boxes = 0
    for packet in packets:
        armor, points = _through_armor(armor, packet)
        boxes += points
    return numbers.setdefault(armor, len(numbers)), boxes


def _summarised(ship: Ship, chances: Chances) -> HullOdds:
    """Sum up the odds from the chance of losing each number of hull boxes."""
    left = ship.current_hull
    end_of_row = sum(row_sizes(ship.hull, ship.rows)[: ship.rows_finished + 1]) - (ship.hull - left)
    return HullOdds(
        mean_boxes=float(np.arange(len(chances)) @ chances),
        threshold=float(chances[end_of_row:left].sum()),
        kill=float(chances[left:].sum()),
    )

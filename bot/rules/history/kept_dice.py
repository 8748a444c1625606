"""Dice that have been seen, which come up again when their roll is made again, after an undo or in a replay."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping
from itertools import chain

from bot.rules.values.dice import ANY_ROLL, Dice, Purpose, Throw


def _likenesses(purpose: Purpose) -> list[Purpose]:
    """The looser purposes by which a roll is matched to an earlier one that it may be correcting, closest first.

    One is the same roll by any unit. The other is any roll of that kind by the same unit.
    """
    by_the_same_unit = Purpose(purpose.kind, purpose.unit)
    return [purpose._replace(unit=0), by_the_same_unit] if purpose.target else [by_the_same_unit]


class KeptDice:
    """Earlier throws, each under a key, for the rolls of one step to claim.

    A roll gets the throw that had its purpose. Failing that, it borrows a like one from those that are `to_lend`, so
    that a corrected command keeps its dice. A throw that was for `ANY_ROLL` serves as far as it goes.
    """

    def __init__(self, throws: Mapping[int, Throw], to_lend: Collection[int]) -> None:
        self._throws = throws
        self._by_purpose: dict[Purpose, deque[int]] = defaultdict(deque)
        self._to_lend: dict[Purpose, deque[int]] = defaultdict(deque)
        for key, (purpose, _) in throws.items():
            if purpose != ANY_ROLL:
                self._by_purpose[purpose].append(key)
            for likeness in _likenesses(purpose) if key in to_lend else ():
                self._to_lend[likeness].append(key)
        self.for_any_roll = self._to_lend.pop(ANY_ROLL, deque())
        self._spare: Iterator[int] = chain.from_iterable(throws[key].faces for key in self.for_any_roll)
        self._claimed: set[int] = set()

    def dice(self, fresh: Iterator[int]) -> Dice:
        """Dice that give each roll what was kept for it, and `fresh` faces after that."""
        return Dice(chain(self._spare, fresh), self._faces_for)

    def _faces_for(self, purpose: Purpose) -> tuple[int, ...]:
        key = self.claim(purpose)
        return () if key is None else self._throws[key].faces

    def claim(self, purpose: Purpose) -> int | None:
        """Take the throw that a roll for this purpose begins with, if there is one, and give its key."""
        for queue in (self._by_purpose[purpose], *(self._to_lend[likeness] for likeness in _likenesses(purpose))):
            while queue:
                if (key := queue.popleft()) not in self._claimed:
                    self._claimed.add(key)
                    return key
        return None

    def left_over(self) -> list[Throw]:
        """The throws that no roll has claimed, and what is left of those that were for any roll."""
        unclaimed = [throw for key, throw in self._throws.items() if key not in self._claimed]
        spare = [Throw(ANY_ROLL, faces)] if (faces := tuple(self._spare)) else []
        return [throw for throw in unclaimed if throw.purpose != ANY_ROLL] + spare

"""Dice that have been seen, which come up again when their roll is made again, after an undo or in a replay."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping
from itertools import chain

from bot.rules.values.dice import ANY_ROLL, Dice, Purpose, Throw


class KeptDice:
    """Earlier throws, each under a key, for the rolls of one step to claim.

    A roll gets the throw that had its purpose. Failing that, it borrows one of the same kind and unit from those that
    are `to_lend`, so that a corrected command keeps its dice. A throw that was for `ANY_ROLL` serves as far as it goes.
    """

    def __init__(self, throws: Mapping[int, Throw], to_lend: Collection[int], *, lends_for_good: bool = False) -> None:
        self._throws = throws
        self._by_purpose: dict[Purpose, deque[int]] = defaultdict(deque)
        self._to_lend: dict[Purpose, deque[int]] = defaultdict(deque)
        for key, (purpose, _) in throws.items():
            if purpose != ANY_ROLL:
                self._by_purpose[purpose].append(key)
            if key in to_lend:
                self._to_lend[purpose._replace(detail="")].append(key)
        self._for_any_roll = self._to_lend.pop(ANY_ROLL, deque())
        self._spare: Iterator[int] = chain.from_iterable(throws[key].faces for key in self._for_any_roll)
        self.used: set[int] = set()
        self.lent = self.used if lends_for_good else set[int]()  # otherwise these still wait for their own roll

    def dice(self, fresh: Iterator[int]) -> Dice:
        """Dice that give each roll what was kept for it, and `fresh` faces after that."""
        return Dice(chain(self._spare, fresh), self.claim)

    def claim(self, purpose: Purpose) -> tuple[int, ...]:
        """The faces that a roll for this purpose begins with."""
        its_own, alike = self._by_purpose[purpose], self._to_lend[purpose._replace(detail="")]
        for queue, taken in ((its_own, self.used), (alike, self.lent)):
            while queue:
                key = queue.popleft()
                if key not in self.used:
                    taken.add(key)
                    return self._throws[key].faces
        self.used.update(self._for_any_roll)
        return ()

    def left_over(self) -> list[Throw]:
        """The throws that no roll has claimed, and what is left of those that were for any roll."""
        unclaimed = [throw for key, throw in self._throws.items() if key not in self.used and throw.purpose != ANY_ROLL]
        spare = tuple(self._spare)
        return [*unclaimed, Throw(ANY_ROLL, spare)] if spare else unclaimed

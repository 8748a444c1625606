"""Six-sided dice, which are either derived from a secret or thrown at the table."""

import re
import struct
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from itertools import count, islice
from typing import NamedTuple, Self

from bot.rules.values import limits
from bot.rules.values.names import unpunctuated
from bot.rules.values.refusal import Refusal

FACES = range(1, 7)
MISCOUNTED = {"too_few_dice", "too_many_dice"}  # the reasons for refusing a wrong number of entered dice


def _check_faces(faces: Iterable[int]) -> None:
    for face in faces:
        if face not in FACES:
            raise Refusal("not_a_die", face=face)


class Purpose(NamedTuple):
    """What a roll is for. A later roll with the same purpose counts as that roll made again."""

    kind: str = ""  # such as "to hit" or "damage"
    unit: int = 0  # the id of the unit that rolls, if one does
    target: int = 0  # the id of the other unit, if there is one
    detail: str = ""  # such as the damage or the gun


ANY_ROLL = Purpose()


class Throw(NamedTuple):
    """The dice of one roll. Where the roll was made before and needed more of them, the rest are here too."""

    purpose: Purpose
    faces: tuple[int, ...]


class Dice:
    """Hands out the given faces in order, and remembers which roll each went to.

    `kept` gives the faces that a roll had when it was last made, which it gets before any others.
    """

    def __init__(self, faces: Iterable[int], kept: Callable[[Purpose], Iterable[int]] = lambda purpose: ()) -> None:
        self._faces = iter(faces)
        self._kept = kept
        self._coming: Purpose | None = ANY_ROLL  # the purpose of a roll that has yet to take a die
        self._rolls: list[tuple[Purpose, list[int]]] = []
        self._taken = 0  # of the newest roll's faces
        self.thrown: list[int] = []
        self.cuts: list[int] = []  # where the throws of each later part of the action begin

    @property
    def throws(self) -> tuple[Throw, ...]:
        return tuple(Throw(purpose, tuple(faces)) for purpose, faces in self._rolls)

    def cut(self) -> None:
        """Begin the next part of the action."""
        self.cuts.append(len(self._rolls))
        self._coming = ANY_ROLL

    def for_roll(self, kind: str, unit: int | None, target: int | None = None, detail: object = "") -> Self:
        """Say what the dice that follow are for."""
        self._coming = Purpose(kind, unit or 0, target or 0, str(detail))
        return self

    def roll(self, how_many: int) -> tuple[int, ...]:
        if not how_many:
            return ()
        if self._coming is not None:
            self._rolls.append((self._coming, list(self._kept(self._coming))))
            self._coming, self._taken = None, 0
        _, of_this_roll = self._rolls[-1]
        first, self._taken = self._taken, self._taken + how_many
        of_this_roll += islice(self._faces, max(0, self._taken - len(of_this_roll)))
        faces = tuple(of_this_roll[first : self._taken])
        _check_faces(faces)
        needed = len(self.thrown) + how_many
        self.thrown += faces
        if len(faces) < how_many:
            raise Refusal("too_few_dice", entered=len(self.thrown), needed=needed)
        return faces

    def one(self) -> int:
        return self.roll(1)[0]


def secret_faces(secret: bytes, step: int, skipping: int) -> Iterator[int]:
    """Yield the new dice of one of a channel's steps, after the first so many."""
    first, skipped = divmod(skipping, 8)  # each digest is eight dice
    digests = (blake2b(f"step {step}:{index}".encode(), key=secret).digest() for index in count(first))
    return islice((word % 6 + 1 for digest in digests for word in struct.unpack("<8Q", digest)), skipped, None)


@contextmanager
def entered_or(dice: Dice, rolled: tuple[int, ...]) -> Iterator[Dice]:
    """Give the dice that were thrown at the table, which must all be used, or the bot's if none were entered."""
    _check_faces(rolled)
    cup = Dice(rolled) if rolled else dice
    yield cup
    if len(cup.thrown) < len(rolled):
        raise Refusal("too_many_dice", entered=len(rolled), needed=len(cup.thrown))


def read_rolled(text: str | None) -> tuple[int, ...]:
    if text is None:
        return ()
    faces = [face for face in re.findall(r"[^\s,;+&\[\]()]+", unpunctuated(text)) if face.lower() != "and"]
    if not faces or not all(face.isdecimal() and len(face) < 10 for face in faces):
        raise Refusal("bad_rolled", typed=text)
    limits.DICE_A_COMMAND.check(len(faces))
    return tuple(map(int, faces))

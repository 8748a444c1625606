"""Six-sided dice, which are either derived from a secret or thrown at the table."""

import re
import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from itertools import count, islice

from bot.rules.values import limits
from bot.rules.values.refusal import Refusal

FACES = range(1, 7)


def _check_faces(faces: Iterable[int]) -> None:
    for face in faces:
        if face not in FACES:
            raise Refusal("not_a_die", face=face)


class Dice:
    """Hands out the given faces in order, and remembers which it has handed out."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)
        self.thrown: list[int] = []
        self.cuts: list[int] = []  # where the dice of each later part of the action begin

    def cut(self) -> None:
        self.cuts.append(len(self.thrown))

    def roll(self, how_many: int) -> tuple[int, ...]:
        needed = len(self.thrown) + how_many
        limits.DICE_A_COMMAND.check(needed)
        faces = tuple(islice(self._faces, how_many))
        _check_faces(faces)
        self.thrown += faces
        if len(faces) < how_many:
            raise Refusal("too_few_dice", entered=len(self.thrown), needed=needed)
        return faces

    def one(self) -> int:
        return self.roll(1)[0]


def secret_faces(secret: bytes, encounter: int, drawn: int) -> Iterator[int]:
    """Yield a fight's dice from the `drawn`th on. Undo restores that count, so it brings back the same roll."""
    first, skipped = divmod(drawn, 8)  # each digest is eight dice
    digests = (blake2b(f"{encounter}:{index}".encode(), key=secret).digest() for index in count(first))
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
    faces = re.findall(r"[^\s,;+\[\]()]+", text)
    if not faces or not all(face.isdecimal() and len(face) < 10 for face in faces):
        raise Refusal("bad_rolled", typed=text)
    limits.DICE_A_COMMAND.check(len(faces))
    return tuple(map(int, faces))

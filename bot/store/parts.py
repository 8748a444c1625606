"""A channel's shelf: each bulky part is stored once, under a label made from its contents."""

import re
from collections.abc import Callable
from functools import cached_property
from hashlib import blake2b
from threading import Lock
from typing import Self

from cachetools import LRUCache, cached
from pydantic_core import from_json, to_json

from bot.rules.values.model import Part
from bot.store import codec
from bot.store.files import Db

_LABEL = re.compile(r"part:[0-9a-f]{16}")


def label_for(text: str) -> str:
    return f"part:{blake2b(text.encode(), digest_size=8).hexdigest()}"


def add(db: Db, channel: int, new_parts: bytes) -> None:
    if new_parts:
        query = "INSERT OR IGNORE INTO parts SELECT ?, key, value FROM json_each(CAST(? AS TEXT))"
        db.execute(query, (channel, new_parts))


class _Stored(Part):
    """A part that knows its label, so that a step which leaves it alone does not even write it out."""

    channel: int
    label: str


class ChannelShelf:
    """For encoding or decoding a few rows. It writes nothing."""

    def __init__(self, db: Db, channel: int) -> None:
        self._db, self.channel = db, channel
        self._texts: tuple[str, ...] = ()
        self._new: dict[str, str] = {}

    def put(self, part: Part, dump: Callable[[Part], object]) -> str:
        if isinstance(part, _Stored) and part.channel == self.channel:
            return part.label
        text = codec.versioned(to_json(dump(part)).decode())
        self._new[label := label_for(text)] = text
        return label

    @property
    def new_parts(self) -> bytes:
        """For `add`, in the transaction that stores their labels."""
        return to_json(self._new) if self._new else b""

    def will_read(self, *texts: str) -> Self:
        """So that their parts can be fetched together."""
        self._texts = texts
        return self

    @cached_property
    def _wanted(self) -> dict[str, str]:
        query = """SELECT json_group_object(label, part) FROM parts
                    WHERE channel = ? AND label IN (SELECT value FROM json_each(?))"""
        labels = to_json([label for text in self._texts for label in _LABEL.findall(text)]).decode()
        return dict(from_json(self._db.execute(query, (self.channel, labels)).fetchone()[0]))

    # Two full fights' worth. A label is of its contents, so this is never stale.
    @cached(LRUCache(400), key=lambda self, label, _: (self.channel, label), lock=Lock())
    def get(self, label: str, validate: Callable[[object], Part]) -> Part:
        part = _Stored(validate(codec.current("Part", self._new.get(label) or self._wanted[label])))
        part.channel, part.label = self.channel, label
        return part

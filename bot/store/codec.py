"""Models are stored as JSON, which always carries its format's version.

A bulky part of a unit or a header is stored once on its channel's shelf, under a label that is made from its contents.
"""

import re
from collections.abc import Callable
from functools import cached_property
from hashlib import blake2b
from threading import Lock
from typing import Self, TypeVar

from cachetools import LRUCache, cached
from pydantic import BaseModel, TypeAdapter
from pydantic_core import from_json, to_json

from bot.rules.formats import VERSION, upgrade
from bot.rules.state.encounter import Header, Unit
from bot.rules.values.model import Part, Shelf
from bot.store.files import Db

M = TypeVar("M", bound=BaseModel)
_UNIT: TypeAdapter[Unit] = TypeAdapter(Unit)


def _versioned(data: str) -> str:
    return f'{{"version":{VERSION},"data":{data}}}'


def encode(model: BaseModel, shelf: Shelf | None = None) -> str:
    return _versioned(model.model_dump_json(context=shelf))


def _up_to_date(kind: str, text: str | bytes) -> object:
    stored = from_json(text)
    return upgrade(kind, stored["version"], stored["data"])


def decode(model: type[M], text: str | bytes, shelf: Shelf | None = None) -> M:
    return model.model_validate(_up_to_date(model.__name__, text), context=shelf)


def _kilobytes(unit: Unit) -> int:
    """A rough guess at the memory that a unit takes, which is generous for a small one."""
    attacks = sum(2 + len(attack.since) for attack in unit.incoming)
    return 16 + len(unit.weapons) + len(getattr(unit, "systems", ())) + attacks


# The caches are keyed by the stored text, so that neither a rollback nor another process can make them stale.
@cached(LRUCache(25_000, _kilobytes), key=lambda text, shelf=None: (text, shelf and shelf.channel), lock=Lock())
def decode_unit(text: str, shelf: Shelf | None = None) -> Unit:
    return _UNIT.validate_python(_up_to_date("Unit", text), context=shelf)


@cached(LRUCache(256), key=lambda text, shelf: (text, shelf.channel), lock=Lock())
def decode_header(text: str, shelf: Shelf) -> Header:
    return decode(Header, text, shelf)


_LABEL = re.compile(r"part:[0-9a-f]{16}")


def label_for(text: str) -> str:
    return f"part:{blake2b(text.encode(), digest_size=8).hexdigest()}"


def add_parts(db: Db, channel: int, new_parts: bytes) -> None:
    if new_parts:
        query = "INSERT OR IGNORE INTO parts SELECT ?, key, value FROM json_each(CAST(? AS TEXT))"
        db.execute(query, (channel, new_parts))


class _StoredPart(Part):
    """A part that knows its label, so that a step which leaves it alone does not even write it out."""

    channel: int
    label: str


class ChannelShelf:
    """A channel's bulky parts, for use while a few rows are encoded or decoded. It writes nothing itself."""

    def __init__(self, db: Db, channel: int) -> None:
        self._db, self.channel = db, channel
        self._texts: tuple[str, ...] = ()
        self._new: dict[str, str] = {}

    def put(self, part: Part, dump: Callable[[Part], object]) -> str:
        if isinstance(part, _StoredPart) and part.channel == self.channel:
            return part.label
        text = _versioned(to_json(dump(part)).decode())
        label = label_for(text)
        self._new[label] = text
        return label

    @property
    def new_parts(self) -> bytes:
        """The parts not yet stored. Pass them to `add_parts` in the transaction that stores their labels."""
        return to_json(self._new) if self._new else b""

    def will_read(self, *texts: str) -> Self:
        """Name the rows that are about to be decoded, so that their parts can be fetched together."""
        self._texts = texts
        return self

    @cached_property
    def _fetched_parts(self) -> dict[str, str]:
        query = """SELECT json_group_object(label, part) FROM parts
                    WHERE channel = ? AND label IN (SELECT value FROM json_each(?))"""
        labels = to_json([label for text in self._texts for label in _LABEL.findall(text)]).decode()
        return dict(from_json(self._db.execute(query, (self.channel, labels)).fetchone()[0]))

    # The cache holds two full fights' parts. A label is made from the contents, so an entry is never stale.
    @cached(LRUCache(400), key=lambda self, label, _: (self.channel, label), lock=Lock())
    def get(self, label: str, validate: Callable[[object], Part]) -> Part:
        part = _StoredPart(validate(_up_to_date("Part", self._new.get(label) or self._fetched_parts[label])))
        part.channel, part.label = self.channel, label
        return part

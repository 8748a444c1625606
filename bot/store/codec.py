"""Models as stored JSON, which always carries its format's version."""

from functools import lru_cache
from threading import Lock
from typing import TypeVar

from cachetools import LRUCache, cached
from pydantic import BaseModel, TypeAdapter
from pydantic_core import from_json

from bot.rules.formats import VERSION, upgrade
from bot.rules.state.encounter import Header, Unit
from bot.rules.values.model import Shelf

M = TypeVar("M", bound=BaseModel)
_UNIT: TypeAdapter[Unit] = TypeAdapter(Unit)


def versioned(data: str) -> str:
    return f'{{"version":{VERSION},"data":{data}}}'


def encode(model: BaseModel, shelf: Shelf | None = None) -> str:
    return versioned(model.model_dump_json(context=shelf))


def current(kind: str, text: str | bytes) -> object:
    stored = from_json(text)
    return upgrade(kind, stored["version"], stored["data"])


def decode(model: type[M], text: str | bytes, shelf: Shelf | None = None) -> M:
    return model.model_validate(current(model.__name__, text), context=shelf)


def _kilobytes(unit: Unit) -> int:
    """Roughly, in memory, and generously for a small unit."""
    return (
        16
        + len(unit.weapons)
        + len(getattr(unit, "systems", ()))
        + sum(2 + len(attack.since) for attack in unit.incoming)
    )


# Keyed by the stored text, so that neither a rollback nor another process can make these stale.
@cached(LRUCache(25_000, _kilobytes), key=lambda text, shelf=None: (text, shelf and shelf.channel), lock=Lock())
def decode_unit(text: str, shelf: Shelf | None = None) -> Unit:
    return _UNIT.validate_python(current("Unit", text), context=shelf)


@lru_cache(maxsize=256)
def decode_header(text: str) -> Header:
    return decode(Header, text)


def encode_header(header: Header) -> str:
    """Read back before it is stored, since one unreadable row would lock its channel."""
    text = encode(header)
    decode_header(text)
    return text

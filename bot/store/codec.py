"""Models as stored JSON, which always carries its format's version."""

import zlib
from functools import lru_cache
from typing import TypeVar

from pydantic import BaseModel, TypeAdapter
from pydantic_core import from_json

from bot.rules.encounter.state import Header, Unit
from bot.rules.formats import VERSION, upgrade
from bot.rules.history.step import Record

M = TypeVar("M", bound=BaseModel)
_UNIT: TypeAdapter[Unit] = TypeAdapter(Unit)


def encode(model: BaseModel) -> str:
    return f'{{"version":{VERSION},"data":{model.model_dump_json()}}}'


def _current(kind: str, text: str | bytes) -> object:
    stored = from_json(text)
    return upgrade(kind, stored["version"], stored["data"])


def decode(model: type[M], text: str | bytes) -> M:
    return model.model_validate(_current(model.__name__, text))


# Keyed by the stored text, so that neither a rollback nor another process can make these stale.
@lru_cache(maxsize=1500)
def decode_unit(text: str) -> Unit:
    return _UNIT.validate_python(_current("Unit", text))


@lru_cache(maxsize=256)
def decode_header(text: str) -> Header:
    return decode(Header, text)


def encode_unit(unit: Unit) -> str:
    """Read back before it is stored, since one unreadable row would lock its channel."""
    text = encode(unit)
    decode_unit(text)
    return text


def encode_header(header: Header) -> str:
    text = encode(header)
    decode_header(text)
    return text


def encode_record(record: Record) -> bytes:
    return zlib.compress(encode(record).encode(), level=1)


def decode_record(blob: bytes) -> Record:
    return decode(Record, zlib.decompress(blob))

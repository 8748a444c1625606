"""One at a time for each person or channel, in order of arrival."""

import asyncio
from weakref import WeakValueDictionary


class Turnstiles:
    """A lock for each id, which lasts only while someone holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

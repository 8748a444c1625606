"""Which steps began and ended each attack's wait, so that its card can be kept true without reading the log."""

from collections.abc import Collection

from pydantic_core import to_json

from bot.store.files import Db

_OF_THESE = "attacks.channel = ? AND attack IN (SELECT value FROM json_each(?))"


def note(db: Db, channel: int, step: int, attacks: Collection[int], *, asks: bool) -> None:
    if attacks:
        rows = [(channel, attack, step, asks) for attack in attacks]
        db.executemany("INSERT OR IGNORE INTO attacks VALUES (?, ?, ?, ?)", rows)


def asked_in(db: Db, channel: int, attacks: Collection[int]) -> list[int]:
    return _steps(db, f"SELECT step FROM attacks WHERE {_OF_THESE} AND asks", channel, attacks)


def ended_in(db: Db, channel: int, attacks: Collection[int]) -> list[int]:
    """For attacks that no longer wait."""
    query = f"""SELECT max(step) FROM attacks JOIN steps ON steps.channel = attacks.channel AND steps.id = step
                 WHERE {_OF_THESE} AND NOT asks AND state = 'live' GROUP BY attack"""
    return _steps(db, query, channel, attacks)


def _steps(db: Db, query: str, channel: int, attacks: Collection[int]) -> list[int]:
    return sorted({step for (step,) in db.execute(query, (channel, to_json(list(attacks)).decode()))})

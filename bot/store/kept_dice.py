"""The rolls of undone steps, which are kept until they are made again."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.rules.base_unit import Person
from bot.rules.values.dice import Throw
from bot.store.files import Db

_THROW = TypeAdapter(Throw)


class Kept(NamedTuple):
    """One undone roll, with where it was made and by whom."""

    fight: int
    step: int
    author: Person
    throw: Throw
    is_lent: bool = False


def add(db: Db, channel: int, rolls: Iterable[Kept]) -> None:
    rows = [(channel, each.fight, each.step, each.author, _THROW.dump_json(each.throw).decode()) for each in rolls]
    db.executemany("INSERT INTO kept_dice VALUES (NULL, ?, ?, ?, ?, 0, ?)", rows)


def of_the_fight(db: Db, channel: int, fight: int) -> dict[int, Kept]:
    """The fight's kept rolls by their ids, oldest step first."""
    query = "SELECT id, step, author, throw, is_lent FROM kept_dice WHERE channel = ? AND fight = ? ORDER BY step, id"
    return {
        key: Kept(fight, step, author, _THROW.validate_json(throw), bool(is_lent))
        for key, step, author, throw, is_lent in db.execute(query, (channel, fight))
    }


def settle(db: Db, used: Collection[int], lent: Collection[int]) -> None:
    """Drop the rolls that have been made again, and mark those that others have borrowed."""
    db.executemany("UPDATE kept_dice SET is_lent = 1 WHERE id = ?", [(key,) for key in lent])
    db.executemany("DELETE FROM kept_dice WHERE id = ?", [(key,) for key in used])


def drop_those_of(db: Db, channel: int, steps: Collection[int]) -> None:
    """Drop the rolls of steps that have been redone."""
    db.executemany("DELETE FROM kept_dice WHERE channel = ? AND step = ?", [(channel, step) for step in steps])

"""The rolls of undone steps. Each notes the last step to make it, and waits to come up again unless that is live."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.rules.base_unit import Person
from bot.rules.values.dice import Throw
from bot.store.files import Db

_THROW = TypeAdapter(Throw)


class Place(NamedTuple):
    """Where a roll was made: its step, and its place among that step's throws."""

    step: int
    place: int


class Roll(NamedTuple):
    """One roll. All that have the same `first` place had the same dice."""

    fight: int
    first: Place
    last: Place
    round: int
    throw: Throw


class Kept(NamedTuple):
    """A stored roll, with the author and the state of the last step to make it."""

    roll: Roll
    author: Person
    stands: bool


def add(db: Db, channel: int, rolls: Iterable[Roll]) -> None:
    """Keep these rolls. One that is kept already stays as it is."""
    rows = [
        (channel, each.fight, *each.first, *each.last, each.round, _THROW.dump_json(each.throw).decode())
        for each in rolls
    ]
    db.executemany("INSERT OR IGNORE INTO kept_dice VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def of_the_fight(db: Db, channel: int, fight: int) -> dict[int, Kept]:
    """The fight's kept rolls by their ids, in the order in which their dice first fell."""
    query = """SELECT kept.id, first_step, first_place, step, place, round, throw, author, state = 'live'
                 FROM kept_dice AS kept JOIN steps ON steps.channel = kept.channel AND steps.id = step
                WHERE kept.channel = ? AND fight = ? ORDER BY first_step, first_place, kept.id"""
    return {
        key: Kept(Roll(fight, Place(*places[:2]), Place(*places[2:]), round_, _THROW.validate_json(throw)), by, stands)
        for key, *places, round_, throw, by, stands in db.execute(query, (channel, fight))
    }


def drop(db: Db, keys: Collection[int]) -> None:
    db.executemany("DELETE FROM kept_dice WHERE id = ?", [(key,) for key in keys])

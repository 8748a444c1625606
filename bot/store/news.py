"""Steps that someone has yet to be told of."""

from collections.abc import Iterable

from bot.rules.base_unit import Person
from bot.store.files import Db


def add(db: Db, channel: int, people: Iterable[Person], step: int) -> None:
    db.executemany("INSERT INTO news VALUES (?, ?, ?)", [(channel, person, step) for person in people])


def take(db: Db, channel: int, person: Person, most: int) -> list[int]:
    """The oldest."""
    query = "SELECT step FROM news WHERE channel = ? AND person = ? ORDER BY step LIMIT ?"
    steps = [step for (step,) in db.execute(query, (channel, person, most))]
    db.execute("DELETE FROM news WHERE channel = ? AND person = ? AND step <= ?", (channel, person, max([0, *steps])))
    return steps

"""Each server's saved units."""

from typing import NamedTuple

from bot.rules.base_unit import Person
from bot.rules.state.encounter import Unit
from bot.store import codec
from bot.store.files import Db


class Entry(NamedTuple):
    id: int
    channel: int
    owner: Person
    unit: Unit


def entries(db: Db, guild: int) -> list[Entry]:
    rows = db.execute("SELECT id, channel, owner, unit FROM roster WHERE guild = ?", (guild,))
    return [Entry(entry, channel, owner, codec.decode_unit(unit)) for entry, channel, owner, unit in rows]


def add(db: Db, guild: int, channel: int, owner: Person, unit: Unit) -> None:
    text = codec.encode(unit)
    codec.decode_unit(text)  # read it back first, since one unreadable row would lock the roster
    db.execute("INSERT INTO roster VALUES (NULL, ?, ?, ?, ?)", (guild, channel, owner, text))


def delete(db: Db, entry: int) -> None:
    db.execute("DELETE FROM roster WHERE id = ?", (entry,))

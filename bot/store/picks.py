"""What has been picked on consoles. It is stored, so that a console works after a restart."""

from bot.rules.base_unit import Person
from bot.rules.choices.choice import stable_id
from bot.rules.console.picks import Picks
from bot.rules.values import limits
from bot.store import codec
from bot.store.files import Db


def get(db: Db, channel: int, person: Person, label: int) -> Picks | None:
    query = "SELECT picks FROM picks WHERE channel = ? AND person = ? AND label = ?"
    row = db.execute(query, (channel, person, label)).fetchone()
    return codec.decode(Picks, row[0]) if row else None


def add(db: Db, channel: int, person: Person, picks: Picks) -> None:
    values = (channel, person, stable_id(picks), codec.encode(picks))
    db.execute("INSERT OR IGNORE INTO picks VALUES (NULL, ?, ?, ?, ?)", values)
    oldest = "SELECT id FROM picks WHERE channel = ? AND person = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
    db.execute(f"DELETE FROM picks WHERE id IN ({oldest})", (channel, person, limits.PICKS.most))


def has(db: Db, channel: int, person: Person, label: int) -> bool:
    query = "SELECT 1 FROM picks WHERE channel = ? AND person = ? AND label = ?"
    return bool(db.execute(query, (channel, person, label)).fetchone())

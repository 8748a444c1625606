"""What has been picked on consoles. It is stored, so that a console works after a restart."""

from hashlib import blake2b

from bot.rules import limits
from bot.rules.console.picks import Picks
from bot.rules.identity import Person
from bot.store import codec
from bot.store.files import Db


def label_of(picks: Picks) -> int:
    return int.from_bytes(blake2b(picks.model_dump_json().encode(), digest_size=7).digest())


def get(db: Db, channel: int, person: Person, label: int) -> Picks | None:
    query = "SELECT picks FROM picks WHERE channel = ? AND person = ? AND label = ?"
    row = db.execute(query, (channel, person, label)).fetchone()
    return codec.decode(Picks, row[0]) if row else None


def add(db: Db, channel: int, person: Person, picks: Picks) -> None:
    values = (channel, person, label_of(picks), codec.encode(picks))
    db.execute("INSERT OR IGNORE INTO picks VALUES (NULL, ?, ?, ?, ?)", values)
    oldest = "SELECT id FROM picks WHERE channel = ? AND person = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
    db.execute(f"DELETE FROM picks WHERE id IN ({oldest})", (channel, person, limits.PICKS.most))

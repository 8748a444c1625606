"""Questions asked with buttons. They are stored, so that the buttons work after a restart."""

from bot.rules.actions import Action
from bot.rules.encounter.state import Unit
from bot.rules.history.amend import Amendment
from bot.rules.identity import Person
from bot.rules.model import Frozen
from bot.store import codec
from bot.store.files import Db


class RosterChange(Frozen):
    entry: int
    was: Unit  # since the id of an entry that has gone can be given out again
    replacement: Unit | None = None


Choice = Action | Amendment | RosterChange


class Offer(Frozen):
    choices: tuple[Choice, ...]
    head: int | None  # the newest live step, where the offer holds only while that is so


def add(db: Db, channel: int, person: Person, turn: int, offer: Offer) -> int:
    db.execute("DELETE FROM offers WHERE channel = ? AND turn != ?", (channel, turn))
    cursor = db.execute("INSERT INTO offers VALUES (NULL, ?, ?, ?, ?)", (channel, person, turn, codec.encode(offer)))
    assert cursor.lastrowid
    return cursor.lastrowid


def take(db: Db, offer: int, channel: int, person: Person, turn: int) -> Offer | None:
    """Answering consumes it. None if it is someone else's, is from another turn, or has been answered."""
    query = "SELECT offer FROM offers WHERE id = ? AND channel = ? AND person = ? AND turn = ?"
    row = db.execute(query, (offer, channel, person, turn)).fetchone()
    if row is None:
        return None
    db.execute("DELETE FROM offers WHERE id = ?", (offer,))
    return codec.decode(Offer, row[0])

"""Discord user ids, and forgetting them."""

from bot.rules.identity import Person
from bot.store.files import Db


def key_of(db: Db, discord_id: int) -> Person | None:
    row = db.execute("SELECT key FROM people WHERE discord_id = ?", (discord_id,)).fetchone()
    return row[0] if row else None


def seat(db: Db, channel: int, discord_id: int) -> Person:
    person = key_of(db, discord_id) or db.execute("INSERT INTO people VALUES (NULL, ?)", (discord_id,)).lastrowid
    assert person
    db.execute("INSERT OR IGNORE INTO seats (channel, person) VALUES (?, ?)", (channel, person))
    return person


def forget(db: Db, discord_id: int) -> list[int] | None:
    """The channels that they sat in; None if they are unknown.

    Snapshots go on holding the key, but nothing leads from it to the person any more.
    """
    person = key_of(db, discord_id)
    if person is None:
        return None
    seated_in = db.execute("SELECT channel FROM seats WHERE person = ?", (person,)).fetchall()
    db.executemany("UPDATE channels SET revision = revision + 1 WHERE id = ?", seated_in)
    db.execute("DELETE FROM seats WHERE person = ?", (person,))
    db.execute("DELETE FROM offers WHERE person = ?", (person,))
    _keep_only(db, "key != ?", person)
    return [channel for (channel,) in seated_in]


def forget_the_unseated(db: Db) -> None:
    _keep_only(db, "key IN (SELECT person FROM seats UNION SELECT owner FROM roster)")


def _keep_only(db: Db, where: str, *values: object) -> None:
    # Page splits leave copies of a row in unused space, where deleting the row does not reach them.
    # Emptying the table frees every page, and secure_delete wipes those whole.
    kept = db.execute(f"SELECT key, discord_id FROM people WHERE {where}", values).fetchall()
    db.execute("DELETE FROM people")
    db.executemany("INSERT INTO people VALUES (?, ?)", kept)

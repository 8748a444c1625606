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


def seated_in(db: Db, person: Person) -> list[int]:
    return [channel for (channel,) in db.execute("SELECT channel FROM seats WHERE person = ?", (person,))]


def forget(db: Db, person: Person) -> None:
    """Snapshots go on holding the key, but nothing leads from it to the person any more."""
    theirs = "SELECT channel FROM seats WHERE person = ?"
    db.execute(f"UPDATE channels SET revision = revision + 1 WHERE id IN ({theirs})", (person,))
    for table in ("seats", "offers", "approvals", "news"):
        db.execute(f"DELETE FROM {table} WHERE person = ?", (person,))
    _keep_only(db, "key != ?", person)


def forget_the_unseated(db: Db) -> None:
    _keep_only(db, "key IN (SELECT person FROM seats UNION SELECT owner FROM roster)")


def _keep_only(db: Db, where: str, *values: object) -> None:
    # Page splits leave copies of a row in unused space, where deleting the row does not reach them.
    # Emptying the table frees every page, and secure_delete wipes those whole.
    kept = db.execute(f"SELECT key, discord_id FROM people WHERE {where}", values).fetchall()
    db.execute("DELETE FROM people")
    db.executemany("INSERT INTO people VALUES (?, ?)", kept)


def discord_id_of(db: Db, person: Person) -> int | None:
    row = db.execute("SELECT discord_id FROM people WHERE key = ?", (person,)).fetchone()
    return row[0] if row else None

"""Which channels have been told that the bot cannot post in them."""

from bot.store.files import Db


def is_due(db: Db, channel: int, invited: bool) -> bool:
    """Only where there has been a fight. One that was told to invite the bot is told again if that was not enough."""
    query = """SELECT 1 FROM channels WHERE id = ? AND last_step
                  AND NOT EXISTS (SELECT 1 FROM warnings WHERE channel = id AND invited = ?)"""
    return db.execute(query, (channel, invited)).fetchone() is not None


def claim(db: Db, channel: int, invited: bool) -> bool:
    """False if another command got there first."""
    due = is_due(db, channel, invited)
    if due:
        db.execute("INSERT OR REPLACE INTO warnings VALUES (?, ?)", (channel, invited))
    return due


def clear(db: Db, channel: int) -> None:
    db.execute("DELETE FROM warnings WHERE channel = ?", (channel,))

"""The database. Each module holds the SQL for one subject, as functions that take a `Db`."""

from bot.store.database import Store
from bot.store.files import Db, UnusableDatabase

__all__ = ["Db", "Store", "UnusableDatabase"]

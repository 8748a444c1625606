"""The running bot's database, as another program sees it."""

import sqlite3
from contextlib import closing, contextmanager

from bot.settings import Settings


def sql(statement, *values):
    with closing(sqlite3.connect(Settings().database, timeout=30)) as db, db:
        return db.execute(statement, values).fetchall()


@contextmanager
def locked():
    with closing(sqlite3.connect(Settings().database)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield

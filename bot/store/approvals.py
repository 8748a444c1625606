"""This stores the requests that wait for a GM or an opponent. Each is kept until the next fight begins."""

from typing import NamedTuple

from bot.rules.actions import Action
from bot.rules.base_unit import Person
from bot.rules.history.corrections import Amendment
from bot.rules.values.model import Frozen, Sparse
from bot.store import codec
from bot.store.files import Db


class Rewinding(Frozen):
    """This is a duellist's request to undo or redo these steps."""

    is_a_redo: bool
    steps: tuple[int, ...]


Proposed = Action | Amendment | Rewinding


class Approval(Frozen):
    action: Proposed
    about: str | None  # the name of the unit or weapon, unless that is a secret
    approver: Sparse[Person | None] = None  # the opponent in a duel. Otherwise any GM may approve
    turn: Sparse[int | None] = None  # if set, it can be approved only in this turn


class Waiting(NamedTuple):
    person: Person
    approval: Approval


def add(db: Db, channel: int, fight: int, waiting: Waiting) -> int:
    values = (channel, waiting.person, fight, codec.encode(waiting.approval))
    cursor = db.execute("INSERT INTO approvals VALUES (NULL, ?, ?, ?, ?)", values)
    assert cursor.lastrowid
    return cursor.lastrowid


def count(db: Db, channel: int, fight: int, person: Person) -> int:
    query = "SELECT count(*) FROM approvals WHERE channel = ? AND fight = ? AND person = ?"
    return int(db.execute(query, (channel, fight, person)).fetchone()[0])


def get(db: Db, channel: int, fight: int, approval: int) -> Waiting | None:
    query = "SELECT person, approval FROM approvals WHERE id = ? AND channel = ? AND fight = ?"
    row = db.execute(query, (approval, channel, fight)).fetchone()
    return Waiting(row[0], codec.decode(Approval, row[1])) if row else None


def delete(db: Db, approval: int) -> None:
    db.execute("DELETE FROM approvals WHERE id = ?", (approval,))


def drop_those_before(db: Db, channel: int, fight: int) -> None:
    db.execute("DELETE FROM approvals WHERE channel = ? AND fight < ?", (channel, fight))

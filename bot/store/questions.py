"""Questions asked with buttons. They are stored, so that the buttons work after a restart."""

from collections.abc import Collection

from pydantic_core import to_json

from bot.rules.actions import Action
from bot.rules.base_unit import Person
from bot.rules.history.corrections import Amendment
from bot.rules.state.encounter import Unit
from bot.rules.values import limits
from bot.rules.values.model import Frozen
from bot.store import codec, people
from bot.store.files import Db

_THEIRS_TO_ANSWER = "id = ? AND channel = ? AND person = ? AND turn = ?"


class RosterChange(Frozen):
    entry: int
    was: Unit  # kept to check against, since a deleted entry's id can be given out again
    replacement: Unit | None = None


class StepDown(Frozen):
    """The removal of a channel's last GM."""

    gm: Person


Proposal = Action | Amendment | RosterChange | StepDown


class OpenQuestion(Frozen):
    """A question that waits for its caller, with what each of its buttons would do."""

    proposals: tuple[Proposal, ...]
    head: int | None  # if set, the question holds only while this is the newest live step


def add(
    db: Db, channel: int, person: Person, turn: int, question: OpenQuestion, guests: Collection[Person] | None = None
) -> int:
    """Store a question. One about a whole fight has `guests`, and is so large that a person may have only one open."""
    theirs = "SELECT id FROM questions WHERE channel = ? AND person = ?"
    listed = None if guests is None else to_json(list(guests)).decode()
    values = (channel, person, turn, codec.encode(question), listed)
    added = db.execute("INSERT INTO questions VALUES (NULL, ?, ?, ?, ?, ?)", values).lastrowid
    assert added
    _drop(db, f"id IN ({theirs} ORDER BY id DESC LIMIT -1 OFFSET {limits.QUESTIONS.most})", channel, person)
    if guests is not None:
        _drop(db, f"id IN ({theirs} AND guests NOT NULL AND id < ?)", channel, person, added)
    return added


def get(db: Db, question: int, channel: int, person: Person | None, turn: int) -> OpenQuestion | None:
    """The question, or None if it is someone else's, is from another turn, or has been answered."""
    query = f"SELECT question FROM questions WHERE {_THEIRS_TO_ANSWER}"
    row = db.execute(query, (question, channel, person, turn)).fetchone()
    return codec.decode(OpenQuestion, row[0]) if row else None


def is_open(db: Db, question: int, channel: int, person: Person, turn: int) -> bool:
    """Whether `get` would find the question. It decodes nothing, so the writer never waits on a large one."""
    query = f"SELECT 1 FROM questions WHERE {_THEIRS_TO_ANSWER}"
    return bool(db.execute(query, (question, channel, person, turn)).fetchone())


def close(db: Db, question: int) -> None:
    _drop(db, "id = ?", question)


def close_all(db: Db, channel: int) -> None:
    _drop(db, "channel = ?", channel)


def close_offers_of_a_fight(db: Db, channel: int) -> None:
    """Close the channel's open questions about replacing its fight."""
    _drop(db, "channel = ? AND guests NOT NULL", channel)


def _drop(db: Db, where: str, *values: object) -> None:
    had_guests = db.execute(f"SELECT 1 FROM questions WHERE {where} AND guests != '[]'", values).fetchone()
    db.execute(f"DELETE FROM questions WHERE {where}", values)
    if had_guests:
        people.forget_the_unseated(db)

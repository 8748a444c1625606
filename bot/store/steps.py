"""Each channel's log."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.rules import events
from bot.rules.history.step import Step, StepState
from bot.rules.identity import Person
from bot.store import codec
from bot.store.files import Db

_SELECT = """
SELECT id, author, record, state, undone_by, message,
       (SELECT max(later.id) FROM steps AS later INDEXED BY amendments
         WHERE later.channel = steps.channel AND later.amends = steps.id AND later.state = 'live')
  FROM steps
"""
_NO_END = 2**62


class Fight(NamedTuple):
    number: int
    began: int
    steps: int
    last: Step


def _step(row: tuple[Any, ...]) -> Step:
    step_id, author, record, *rest = row
    return Step(step_id, author, codec.decode_record(record), *rest)


def _first(db: Db, where: str, *values: object) -> Step | None:
    row = db.execute(f"{_SELECT} {where} LIMIT 1", values).fetchone()
    return _step(row) if row else None


def append(db: Db, channel: int, step: Step, now: float) -> None:
    record = step.record
    named = {event.unit.id for event in record.events if isinstance(event, events.UnitEvent)}
    named |= {event.by.id for event in record.events if isinstance(event, events.UnderFire) and event.by}
    db.execute(
        "UPDATE steps INDEXED BY steps_undone SET state = 'abandoned' WHERE channel = ? AND state = 'undone'",
        (channel,),
    )
    db.execute(
        "INSERT INTO steps (channel, id, encounter, author, at, amends, units, record) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            channel,
            step.id,
            record.after.header.number,
            step.author,
            int(now),
            record.amends,
            f",{','.join(map(str, named))},",
            codec.encode_record(record),
        ),
    )


def get(db: Db, channel: int, step: int) -> Step | None:
    return _first(db, "WHERE channel = ? AND id = ?", channel, step)


def newest_live(db: Db, channel: int, before: int = _NO_END) -> Step | None:
    return _first(db, "WHERE channel = ? AND state = 'live' AND id < ? ORDER BY id DESC", channel, before)


def oldest_undone(db: Db, channel: int) -> Step | None:
    return _first(db, "INDEXED BY steps_undone WHERE channel = ? AND state = 'undone' ORDER BY id", channel)


def live(db: Db, channel: int, encounter: int) -> Iterator[Step]:
    """Newest first, each read only when it is wanted."""
    step = newest_live(db, channel)
    while step and step.record.after.header.number == encounter:
        yield step
        step = newest_live(db, channel, step.id)


def page(db: Db, channel: int, encounter: int, unit: int | None, before: int | None, size: int) -> list[Step]:
    """Newest first, undone steps included."""
    where = "WHERE channel = ? AND encounter = ? AND id < ? AND instr(units, ?) ORDER BY id DESC LIMIT ?"
    values = (channel, encounter, before or _NO_END, f",{unit}," if unit else ",", size)
    return [_step(row) for row in db.execute(f"{_SELECT} INDEXED BY steps_by_encounter {where}", values)]


def fights(db: Db, channel: int, before: int | None, size: int) -> list[Fight]:
    rows = db.execute(
        """SELECT encounter, min(at), count(*), max(id) FROM steps INDEXED BY steps_by_encounter
            WHERE channel = ? AND encounter < ? AND state = 'live'
            GROUP BY encounter ORDER BY encounter DESC LIMIT ?""",
        (channel, before or _NO_END, size),
    ).fetchall()
    return [
        Fight(number, began, count, last) for number, began, count, step in rows if (last := get(db, channel, step))
    ]


def set_state(db: Db, channel: int, step: int, state: StepState, by: Person | None) -> None:
    db.execute("UPDATE steps SET state = ?, undone_by = ? WHERE channel = ? AND id = ?", (state, by, channel, step))


def set_message(db: Db, channel: int, step: int, message: int) -> None:
    db.execute("UPDATE steps SET message = ? WHERE channel = ? AND id = ?", (message, channel, step))

"""Each channel's log."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from bot.rules import events
from bot.rules.history.step import Retake, Retold, Step, StepState
from bot.rules.identity import Person
from bot.store import codec
from bot.store.files import Db

# After a step's own columns: the newest amendment of it, and every amendment that played it again.
_COVERS = """
  FROM steps AS later INDEXED BY amendments_by_id
 WHERE later.channel = steps.channel AND later.id > steps.id AND later.amends <= steps.id AND later.state = 'live'
"""
_SELECT = f"""
SELECT id, author, record, state, undone_by, message,
       (SELECT max(later.id) {_COVERS} AND later.amends = steps.id), (SELECT group_concat(later.id) {_COVERS})
  FROM steps
"""
_NO_END = 2**62


class Fight(NamedTuple):
    number: int
    began: int
    steps: int
    last: Step


def _steps(db: Db, channel: int, where: str, *values: object) -> list[Step]:
    """`channel` is the first of the query's values."""

    @cache
    def retakes(amendment: int) -> dict[int, Retake]:
        query = "SELECT record FROM steps WHERE channel = ? AND id = ?"
        return codec.decode_record(db.execute(query, (channel, amendment)).fetchone()[0]).retakes

    def retold(step: int, amendments: str) -> Retold | None:
        newest_first = sorted(map(int, amendments.split(",")), reverse=True)
        return next((Retold(each, retakes(each)[step]) for each in newest_first if step in retakes(each)), None)

    rows = db.execute(f"{_SELECT} {where}", (channel, *values)).fetchall()
    return [
        Step(step, author, codec.decode_record(record), state, undone_by, message, amended_in, by and retold(step, by))
        for step, author, record, state, undone_by, message, amended_in, by in rows
    ]


def _first(db: Db, where: str, channel: int, *values: object) -> Step | None:
    return next(iter(_steps(db, channel, f"{where} LIMIT 1", *values)), None)


def append(db: Db, channel: int, step: Step, now: float) -> None:
    record = step.record
    named = {event.unit.id for event in record.events if isinstance(event, events.UnitEvent)}
    named |= {event.by.id for event in record.events if isinstance(event, events.UnderFire) and event.by}
    abandon_undone(db, channel, step.id)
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


def abandon_undone(db: Db, channel: int, before: int) -> None:
    """They can no longer be redone."""
    where = "WHERE channel = ? AND state = 'undone' AND id < ?"
    db.execute(f"UPDATE steps INDEXED BY steps_undone SET state = 'abandoned' {where}", (channel, before))


def opening(db: Db, channel: int, encounter: int) -> Step | None:
    where = "INDEXED BY steps_by_encounter WHERE channel = ? AND encounter = ? AND state = 'live' ORDER BY id"
    return _first(db, where, channel, encounter)


def get(db: Db, channel: int, step: int) -> Step | None:
    return _first(db, "WHERE channel = ? AND id = ?", channel, step)


def several(db: Db, channel: int, ids: Collection[int]) -> list[Step]:
    """Oldest first. Read together, they decode an amendment once between them."""
    return _steps(db, channel, f"WHERE channel = ? AND id IN ({','.join('?' * len(ids))}) ORDER BY id", *ids)


def newest_live(db: Db, channel: int, before: int = _NO_END) -> Step | None:
    return _first(db, "WHERE channel = ? AND state = 'live' AND id < ? ORDER BY id DESC", channel, before)


def oldest_undone(db: Db, channel: int) -> Step | None:
    return _first(db, "INDEXED BY steps_undone WHERE channel = ? AND state = 'undone' ORDER BY id", channel)


def live(db: Db, channel: int, encounter: int) -> Iterator[Step]:
    """Newest first, each read only when it is wanted, and as it was taken: the amendments are among them."""
    query = """SELECT id, author, record FROM steps INDEXED BY steps_by_encounter
                WHERE channel = ? AND encounter = ? AND state = 'live' AND id < ? ORDER BY id DESC LIMIT 1"""
    step = _NO_END
    while row := db.execute(query, (channel, encounter, step)).fetchone():
        step, author, record = row
        yield Step(step, author, codec.decode_record(record))


def page(db: Db, channel: int, encounter: int, unit: int | None, before: int | None, size: int) -> list[Step]:
    """Newest first, undone steps included. An amendment may have moved a step to the unit, so those come too."""
    about_it = f"instr(units, ?) OR EXISTS (SELECT 1 {_COVERS})"
    where = f"WHERE channel = ? AND encounter = ? AND id < ? AND ({about_it}) ORDER BY id DESC LIMIT ?"
    values = (encounter, before or _NO_END, f",{unit}," if unit else ",", size)
    return _steps(db, channel, f"INDEXED BY steps_by_encounter {where}", *values)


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

"""Each channel's log. A step can be large, so a run of them is read one at a time."""

import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from pydantic_core import to_json

from bot.rules import events
from bot.rules.base_unit import Person
from bot.rules.history.step import Record, Retake, Retold, Step, StepState
from bot.rules.secrecy.views import PastFight
from bot.store import codec
from bot.store.codec import ChannelShelf
from bot.store.files import Db

R = TypeVar("R", Record, Retake)

# The newest live amendment that played a step again.
_RETOLD_IN = """
SELECT max(amendment) FROM retakes JOIN steps AS later ON later.channel = retakes.channel AND later.id = amendment
 WHERE retakes.channel = steps.channel AND step = steps.id AND later.state = 'live'
"""
_AMENDED_IN = """
SELECT max(later.id) FROM steps AS later INDEXED BY amendments_by_id
 WHERE later.channel = steps.channel AND later.id > steps.id AND later.amends = steps.id AND later.state = 'live'
"""
_SELECT = f"""
SELECT id, author, record, state, undone_by, message, ({_AMENDED_IN}), ({_RETOLD_IN}),
       (SELECT retake FROM retakes WHERE channel = steps.channel AND step = steps.id AND amendment = ({_RETOLD_IN}))
  FROM steps
"""
_NO_END = 2**62


class Packed(NamedTuple):
    blob: bytes
    new_parts: bytes


def pack(db: Db, channel: int, record: Record | Retake) -> Packed:
    shelf = ChannelShelf(db, channel)
    return Packed(_compressed(codec.encode(record, shelf).encode()), shelf.new_parts)


def _compressed(text: bytes) -> bytes:
    """zlib's tables are sized to the text, since setting up the usual ones takes longer than compressing a hit."""
    bits = min(max(len(text).bit_length(), 12), zlib.MAX_WBITS)
    compressor = zlib.compressobj(level=1, wbits=bits, memLevel=bits - 7)
    return compressor.compress(text) + compressor.flush()


def _unpacked(db: Db, channel: int, model: type[R], blob: bytes) -> R:
    text = zlib.decompress(blob).decode()
    return codec.decode(model, text, ChannelShelf(db, channel).will_read(text))


def _first(db: Db, where: str, channel: int, *values: object) -> Step | None:
    """The first step that the query finds. `channel` is the first of the query's values."""
    row = db.execute(f"{_SELECT} {where} LIMIT 1", (channel, *values)).fetchone()
    if row is None:
        return None
    step, author, record, state, undone_by, message, amended_in, retold_in, retake = row
    retold = Retold(retold_in, _unpacked(db, channel, Retake, retake)) if retold_in else None
    return Step(step, author, _unpacked(db, channel, Record, record), state, undone_by, message, amended_in, retold)


def _newest_first(db: Db, where: str, channel: int, *values: object, before: int = _NO_END) -> Iterator[Step]:
    while step := _first(db, f"{where} AND id < ? ORDER BY id DESC", channel, *values, before):
        before = step.id
        yield step


def append(db: Db, channel: int, step: Step, packed: Packed, now: float) -> None:
    record = step.record
    named = {event.unit.id for event in record.events if isinstance(event, events.UnitEvent)}
    named |= {
        event.by.id for event in record.events if isinstance(event, events.UnderFire | events.Dodged) and event.by
    }
    abandon_undone(db, channel, step.id)
    codec.add_parts(db, channel, packed.new_parts)
    fight = record.after.header.number
    units = f",{','.join(map(str, named))},"
    db.execute(
        "INSERT INTO steps (channel, id, encounter, author, at, amends, units, record) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (channel, step.id, fight, step.author, int(now), record.amends, units, packed.blob),
    )


def add_retakes(db: Db, channel: int, amendment: int, retakes: Mapping[int, Packed]) -> None:
    for step, retake in retakes.items():
        codec.add_parts(db, channel, retake.new_parts)
        db.execute("INSERT INTO retakes VALUES (?, ?, ?, ?)", (channel, step, amendment, retake.blob))


def retakes(db: Db, channel: int, amendment: int, ids: Collection[int]) -> Iterator[tuple[int, Retake]]:
    query = "SELECT retake FROM retakes WHERE channel = ? AND step = ? AND amendment = ?"
    for step in ids:
        yield step, _unpacked(db, channel, Retake, db.execute(query, (channel, step, amendment)).fetchone()[0])


def abandon_undone(db: Db, channel: int, before: int) -> None:
    """Mark the undone steps before this one as abandoned, so that they can no longer be redone."""
    where = "WHERE channel = ? AND state = 'undone' AND id < ?"
    db.execute(f"UPDATE steps INDEXED BY steps_undone SET state = 'abandoned' {where}", (channel, before))


def opening(db: Db, channel: int, encounter: int) -> Step | None:
    where = "INDEXED BY steps_by_encounter WHERE channel = ? AND encounter = ? AND state = 'live' ORDER BY id"
    return _first(db, where, channel, encounter)


def get(db: Db, channel: int, step: int) -> Step | None:
    return _first(db, "WHERE channel = ? AND id = ?", channel, step)


def several(db: Db, channel: int, ids: Iterable[int]) -> Iterator[Step]:
    return filter(None, (get(db, channel, step) for step in ids))


def newest_live_id(db: Db, channel: int) -> int:
    query = "SELECT id FROM steps WHERE channel = ? AND state = 'live' ORDER BY id DESC LIMIT 1"
    row = db.execute(query, (channel,)).fetchone()
    return row[0] if row else 0


def to_undo(db: Db, channel: int) -> Iterator[Step]:
    """The live steps, newest first, back through every fight."""
    return _newest_first(db, "WHERE channel = ? AND state = 'live'", channel)


def to_redo(db: Db, channel: int) -> Iterator[Step]:
    """The undone steps that can still be redone, oldest first."""
    query = "SELECT id FROM steps INDEXED BY steps_undone WHERE channel = ? AND state = 'undone' ORDER BY id"
    return several(db, channel, [step for (step,) in db.execute(query, (channel,))])


def live(db: Db, channel: int, encounter: int) -> Iterator[Step]:
    """A fight's live steps, newest first, with its amendments among them."""
    where = "INDEXED BY steps_by_encounter WHERE channel = ? AND encounter = ? AND state = 'live'"
    return _newest_first(db, where, channel, encounter)


def log(db: Db, channel: int, encounter: int, unit: int | None, before: int | None) -> Iterator[Step]:
    """A fight's steps, newest first, undone ones too. For one unit, it includes any that an amendment played again."""
    about_it = f"instr(units, ?) OR ({_RETOLD_IN}) NOT NULL"
    where = f"INDEXED BY steps_by_encounter WHERE channel = ? AND encounter = ? AND ({about_it})"
    return _newest_first(db, where, channel, encounter, f",{unit}," if unit else ",", before=before or _NO_END)


def naming(db: Db, channel: int, encounter: int, units: Collection[int], after: int, most: int) -> list[int]:
    """The ids of the live steps that name any of the units, newest first."""
    return _naming(db, "DESC", channel, encounter, after, to_json(list(units)).decode(), most)


def next_naming(db: Db, channel: int, encounter: int, units: Collection[int], after: int, most: int) -> list[int]:
    """The ids of the live steps that name any of the units, oldest first."""
    return _naming(db, "ASC", channel, encounter, after, to_json(list(units)).decode(), most)


def _naming(db: Db, order: str, *values: object) -> list[int]:
    query = f"""SELECT id FROM steps INDEXED BY steps_by_encounter
                 WHERE channel = ? AND encounter = ? AND id > ? AND state = 'live'
                   AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr(units, ',' || value || ','))
                 ORDER BY id {order} LIMIT ?"""
    return [step for (step,) in db.execute(query, values)]


def with_the_newest_cards(db: Db, channel: int, most: int, searched: int) -> list[int]:
    """The ids of the steps that have the channel's newest cards, newest first, among the last `searched` steps."""
    newest = "SELECT id, message FROM steps WHERE channel = ? ORDER BY id DESC LIMIT ?"
    query = f"SELECT id FROM ({newest}) WHERE message NOT NULL ORDER BY id DESC LIMIT ?"
    return [step for (step,) in db.execute(query, (channel, searched, most))]


def newest_by(db: Db, channel: int, encounter: int, author: Person, skip: int = 0) -> int:
    """The id of the author's newest live step, after passing over `skip` of them, or 0 if there is none."""
    query = """SELECT id FROM steps INDEXED BY steps_by_encounter
                WHERE channel = ? AND encounter = ? AND author = ? AND state = 'live'
                ORDER BY id DESC LIMIT 1 OFFSET ?"""
    row = db.execute(query, (channel, encounter, author, skip)).fetchone()
    return row[0] if row else 0


def is_live(db: Db, channel: int, step: int) -> bool:
    query = "SELECT 1 FROM steps WHERE channel = ? AND id = ? AND state = 'live'"
    return bool(db.execute(query, (channel, step)).fetchone())


def fights(db: Db, channel: int, before: int | None, size: int, going_on: int | None) -> Iterator[PastFight]:
    """The newest fights, each as its last step left it. `going_on` is the number of the one that is live, if any."""
    query = """SELECT min(at), count(*), max(id) FROM steps INDEXED BY steps_by_encounter
                WHERE channel = ? AND encounter < ? AND state = 'live'
                GROUP BY encounter ORDER BY encounter DESC LIMIT ?"""
    for began, count, step in db.execute(query, (channel, before or _NO_END, size)).fetchall():
        if last := get(db, channel, step):
            header = last.record.after.header
            is_live = header.number == going_on
            yield PastFight(header.number, header.title, began, header.rounds_fought, count, is_live, header.result)


def set_state(db: Db, channel: int, ids: list[int], state: StepState, by: Person | None) -> None:
    query = "UPDATE steps SET state = ?, undone_by = ? WHERE channel = ? AND id IN (SELECT value FROM json_each(?))"
    db.execute(query, (state, by, channel, to_json(ids).decode()))


def set_message(db: Db, channel: int, step: int, message: int) -> None:
    db.execute("UPDATE steps SET message = ? WHERE channel = ? AND id = ?", (message, channel, step))

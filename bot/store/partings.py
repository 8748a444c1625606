"""What became of the units that are no longer in a channel's fight."""

from bot.rules.base_unit import Ref
from bot.rules.history.step import Record, Step
from bot.rules.state import actions, events
from bot.store import codec
from bot.store.files import Db


def _partings(record: Record) -> dict[int, Ref]:
    if record.action is None:  # an amendment takes a unit away only by voiding its arrival
        return {}
    gone = {key: unit.ref for key, unit in record.before.units.items() if unit and not record.after.units[key]}
    if isinstance(record.action, actions.Start):
        joined = [event.unit for event in record.events if isinstance(event, events.Joined)]
        gone |= {old.id: new for old, new in zip(record.action.units, joined, strict=True) if old.id}
    return gone


def note(db: Db, channel: int, step: Step) -> None:
    for unit, ref in _partings(step.record).items():
        db.execute("INSERT INTO partings VALUES (?, ?, ?, ?)", (channel, unit, step.id, codec.encode(ref)))


def last_seen(db: Db, channel: int, unit: int) -> Ref | None:
    """It has another id if it went on to a later fight. None if its arrival was undone or voided."""
    query = """SELECT ref FROM partings JOIN steps ON steps.channel = partings.channel AND steps.id = step
                WHERE partings.channel = ? AND unit = ? AND state = 'live' ORDER BY step DESC LIMIT 1"""
    row = db.execute(query, (channel, unit)).fetchone()
    return codec.decode(Ref, row[0]) if row else None

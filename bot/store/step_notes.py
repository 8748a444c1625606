"""What is noted beside a step, so that it can be found without reading the log.

That is which attacks it began or ended, which units it took out of the fight, and who has yet to be told of it.
"""

from collections.abc import Collection, Iterable

from pydantic_core import to_json

from bot.rules import actions, events
from bot.rules.base_unit import Person, Ref
from bot.rules.history.step import Record, Step
from bot.store import codec
from bot.store.files import Db

_OF_THESE = "attacks.channel = ? AND attack IN (SELECT value FROM json_each(?))"


def note_attacks(db: Db, channel: int, step: int, attacks: Collection[int], *, asks: bool) -> None:
    """Note that the step began these attacks' wait for an answer, if it `asks`, or else that it ended it."""
    if attacks:
        rows = [(channel, attack, step, asks) for attack in attacks]
        db.executemany("INSERT OR IGNORE INTO attacks VALUES (?, ?, ?, ?)", rows)


def asked_in(db: Db, channel: int, attacks: Collection[int]) -> list[int]:
    return _steps(db, f"SELECT step FROM attacks WHERE {_OF_THESE} AND asks", channel, attacks)


def ended_in(db: Db, channel: int, attacks: Collection[int]) -> list[int]:
    """The steps that ended these attacks' wait. Ask only of attacks that no longer wait."""
    query = f"""SELECT max(step) FROM attacks JOIN steps ON steps.channel = attacks.channel AND steps.id = step
                 WHERE {_OF_THESE} AND NOT asks AND state = 'live' GROUP BY attack"""
    return _steps(db, query, channel, attacks)


def _steps(db: Db, query: str, channel: int, attacks: Collection[int]) -> list[int]:
    return sorted({step for (step,) in db.execute(query, (channel, to_json(list(attacks)).decode()))})


def _partings(record: Record) -> dict[int, Ref]:
    """The units that the step took out of the fight, by id, each as it was last seen."""
    if record.action is None:  # an amendment takes a unit away only by voiding its arrival
        return {}
    before, after = record.before.present_or_absent, record.after.present_or_absent
    gone = {key: unit.ref for key, unit in before.items() if unit and unit.absence != "to-come" and not after[key]}
    if isinstance(record.action, actions.Start):
        brought = (unit for unit in record.action.units if not unit.absence)
        joined = (event.unit for event in record.own_events if isinstance(event, events.Joined))
        gone |= {old.id: new for old, new in zip(brought, joined, strict=True) if old.id}
    return gone


def note_partings(db: Db, channel: int, step: Step) -> None:
    for unit, ref in _partings(step.record).items():
        db.execute("INSERT INTO partings VALUES (?, ?, ?, ?)", (channel, unit, step.id, codec.encode(ref)))


def last_seen(db: Db, channel: int, unit: int) -> Ref | None:
    """A unit that has left, with its new id if it joined a later fight. None if its arrival was undone or voided."""
    query = """SELECT ref FROM partings JOIN steps ON steps.channel = partings.channel AND steps.id = step
                WHERE partings.channel = ? AND unit = ? AND state = 'live' ORDER BY step DESC LIMIT 1"""
    row = db.execute(query, (channel, unit)).fetchone()
    return codec.decode(Ref, row[0]) if row else None


def add_news(db: Db, channel: int, people: Iterable[Person], step: int) -> None:
    db.executemany("INSERT INTO news VALUES (?, ?, ?)", [(channel, person, step) for person in people])


def take_news(db: Db, channel: int, person: Person, most: int) -> list[int]:
    """The oldest steps that the person has yet to be told of. They then count as told."""
    query = "SELECT step FROM news WHERE channel = ? AND person = ? ORDER BY step LIMIT ?"
    steps = [step for (step,) in db.execute(query, (channel, person, most))]
    db.execute("DELETE FROM news WHERE channel = ? AND person = ? AND step <= ?", (channel, person, max([0, *steps])))
    return steps

"""A channel's encounter, its people, and the state of its live card, reminder and deadline."""

import secrets
from collections.abc import Collection
from itertools import filterfalse
from operator import attrgetter
from typing import NamedTuple

from pydantic_core import from_json, to_json

from bot.rules.base_unit import Person
from bot.rules.state.encounter import Encounter, Snapshot, Unit
from bot.rules.state.party import Party
from bot.store import codec
from bot.store.codec import ChannelShelf
from bot.store.files import Db

_NO_FIGHT = Encounter()
_ABSENCE = attrgetter("absence")


class LiveCard(NamedTuple):
    revision: int = 0  # the channel's revision that it shows
    message: int | None = None
    posted_for: str | None = None  # the number of its fight. Anything after a full stop means nothing


class Channel(NamedTuple):
    id: int
    secret: bytes = b""  # empty until the channel is stored
    encounter: Encounter = _NO_FIGHT
    members: Party = Party()  # as they were appointed
    people: dict[Person, int] = {}  # each person's Discord id
    with_news: frozenset[Person] = frozenset()
    card: LiveCard = LiveCard()
    # The rest are the last columns of `_LOAD`, in its order.
    parent: int | None = None  # the channel that a thread is in
    last_step: int = 0
    last_turn: int = 0
    permissions: int = 0
    revision: int = 0
    deadline: float | None = None
    has_secrets: bool = False  # it has had a hidden unit or zone, or a `When` line, which a new GM would be shown
    has_kept_dice: bool = False

    @property
    def party(self) -> Party:
        return self.members.in_fight(self.encounter.header)

    @property
    def is_vacant(self) -> bool:
        """Whether anyone may become its GM: it has none, and no secret that they would then be shown."""
        return not (self.members.gms or self.has_secrets)

    @property
    def can_be_claimed(self) -> bool:
        """Whether anyone may become its GM at this moment. A vacant channel cannot be claimed during a duel."""
        return self.is_vacant and not self.encounter.header.is_a_duel


class Changes(NamedTuple):
    """A snapshot that is packed and ready to save. Packing is the slow half of saving, and needs only a reader."""

    snapshot: Snapshot
    header: str | None  # None where it is as it was stored, as after most hits
    rows: bytes
    new_parts: bytes


# This fetches everything in one row, since under load each further row is another wait for the interpreter lock.
_LOAD = """
SELECT secret, header,
       (SELECT group_concat(unit, char(10)) FROM units WHERE channel = :id),
       (SELECT json_group_array(json_array(person, discord_id, gm))
          FROM seats JOIN people ON key = person WHERE channel = :id),
       (SELECT json_group_array(DISTINCT person) FROM news WHERE channel = :id),
       card_revision, card_message, card_round, parent, last_step, last_turn, permissions, revision, deadline_at,
       has_secrets, EXISTS (SELECT 1 FROM kept_dice WHERE channel = :id)
  FROM channels WHERE id = :id
"""


def _decoded(shelf: ChannelShelf, texts: Collection[str]) -> list[Unit]:
    return [codec.decode_unit(text, shelf) for text in texts]


def load(db: Db, channel: int) -> Channel:
    rows = db.execute(_LOAD, {"id": channel}).fetchall()
    if not rows:
        return Channel(channel)
    secret, header_row, unit_rows, seat_rows, news, card_revision, card_message, card_round, *rest = rows[0]
    texts = unit_rows.split("\n") if unit_rows else []
    shelf = ChannelShelf(db, channel).will_read(header_row, *texts)
    units = sorted(_decoded(shelf, texts), key=attrgetter("id"))
    absent = tuple(filter(_ABSENCE, units))
    present = tuple(filterfalse(_ABSENCE, units))
    seats = from_json(seat_rows)
    people = {person: discord_id for person, discord_id, _ in seats}
    gms = frozenset(person for person, _, gm in seats if gm)
    encounter = _NO_FIGHT.but(header=codec.decode_header(header_row, shelf), units=present, absent=absent)
    party = Party(gms, frozenset(people) - gms)
    card = LiveCard(card_revision, card_message, card_round)
    return Channel(channel, secret, encounter, party, people, frozenset(from_json(news)), card, *rest)


def create(db: Db, channel: int, guild: int, parent: int | None) -> Channel:
    db.execute(
        "INSERT INTO channels (id, guild, parent, secret, header) VALUES (?, ?, ?, ?, ?)",
        (channel, guild, parent, secrets.token_bytes(32), codec.encode(_NO_FIGHT.header)),
    )
    return load(db, channel)


def pack(db: Db, channel: Channel, snapshot: Snapshot) -> Changes:
    """Encode the changes. They are read back first, since one unreadable row would lock the channel."""
    shelf = ChannelShelf(db, channel.id)
    header = None if snapshot.header is channel.encounter.header else codec.encode(snapshot.header, shelf)
    texts = {key: codec.encode(unit, shelf) for key, unit in snapshot.present_or_absent.items() if unit}
    _decoded(shelf.will_read(header or "", *texts.values()), texts.values())
    if header:
        codec.decode_header(header, shelf)
    return Changes(snapshot, header, to_json(texts), shelf.new_parts)


def save(db: Db, channel: int, changes: Changes, last_step: int, permissions: int) -> None:
    header, units = changes.snapshot.header, changes.snapshot.present_or_absent
    hides_a_unit = any(unit and unit.visibility != "open" and not unit.in_a_duel for unit in units.values())
    has_secrets = hides_a_unit or bool(header.when_lines) or any(zone.is_unseen for zone in header.zones)
    db.execute(
        """UPDATE channels SET header = coalesce(?, header), last_step = ?, last_turn = max(last_turn, ?),
                  permissions = ?, has_secrets = has_secrets OR ?, revision = revision + 1 WHERE id = ?""",
        (changes.header, last_step, header.turn, permissions, has_secrets, channel),
    )
    if gone := [key for key, unit in units.items() if not unit]:
        query = "DELETE FROM units WHERE channel = ? AND id IN (SELECT value FROM json_each(?))"
        db.execute(query, (channel, to_json(gone).decode()))
    codec.add_parts(db, channel, changes.new_parts)
    query = """INSERT INTO units SELECT ?, key, value FROM json_each(CAST(? AS TEXT)) WHERE true
                   ON CONFLICT (channel, id) DO UPDATE SET unit = excluded.unit"""
    db.execute(query, (channel, changes.rows))


def set_gm(db: Db, channel: int, person: Person, gm: bool, their_units: list[int]) -> None:
    query = "UPDATE seats SET gm = ?, units_as_player = ? WHERE channel = ? AND person = ?"
    db.execute(query, (gm, to_json(their_units).decode(), channel, person))
    db.execute("UPDATE channels SET revision = revision + 1 WHERE id = ?", (channel,))


def units_as_players(db: Db, channel: int) -> set[tuple[Person, int]]:
    """Each GM, with the id of each unit that they ran when they were appointed."""
    query = "SELECT person, value FROM seats, json_each(units_as_player) WHERE channel = ? AND gm"
    return set(db.execute(query, (channel,)))


def gms(db: Db, channel: int) -> list[int]:
    """The Discord ids of the channel's GMs."""
    query = "SELECT discord_id FROM seats JOIN people ON key = person WHERE channel = ? AND gm"
    return [discord_id for (discord_id,) in db.execute(query, (channel,))]


def run_by(db: Db, person: Person | None, guild: int) -> set[int]:
    """The server's channels in which this person is a GM."""
    query = "SELECT id FROM channels JOIN seats ON channel = id WHERE guild = ? AND person = ? AND gm"
    return {channel for (channel,) in db.execute(query, (guild, person))}


def run_alone_by(db: Db, discord_id: int) -> list[int]:
    """The channels that have secrets, and whose only GM is this user."""
    query = """SELECT id FROM people JOIN seats AS theirs ON person = key JOIN channels ON id = theirs.channel
                WHERE discord_id = ? AND gm AND has_secrets AND (SELECT sum(gm) FROM seats WHERE channel = id) = 1"""
    return [channel for (channel,) in db.execute(query, (discord_id,))]


def save_card(db: Db, channel: int, card: LiveCard) -> None:
    query = "UPDATE channels SET card_revision = ?, card_message = ?, card_round = ? WHERE id = ?"
    db.execute(query, (*card, channel))


def card_message(db: Db, channel: int) -> int | None:
    rows = db.execute("SELECT card_message FROM channels WHERE id = ?", (channel,)).fetchall()
    return rows[0][0] if rows else None


def outdate_cards(db: Db) -> None:
    db.execute("UPDATE channels SET card_revision = 0")


def with_stale_cards(db: Db) -> list[int]:
    return [channel for (channel,) in db.execute("SELECT id FROM channels WHERE card_revision < revision")]


def set_reminder(db: Db, channel: int, turn: int, due: float | None) -> None:
    """Set when the turn's reminder is due. A turn gets only one, even if it is undone and comes again."""
    db.execute("UPDATE channels SET remind_at = iif(reminded_turn < ?, ?, NULL) WHERE id = ?", (turn, due, channel))


def with_reminders_due(db: Db, now: float) -> list[int]:
    return [channel for (channel,) in db.execute("SELECT id FROM channels WHERE remind_at <= ?", (now,))]


def claim_reminder(db: Db, channel_id: int, now: float) -> Channel | None:
    """Mark a due reminder as sent, and give its channel. Marking first means that a crash can never repeat one."""
    channel = load(db, channel_id)
    query = "UPDATE channels SET remind_at = NULL, reminded_turn = ? WHERE id = ? AND remind_at <= ?"
    return channel if db.execute(query, (channel.encounter.header.turn, channel_id, now)).rowcount else None


def set_deadline(db: Db, channel: int, due: float | None) -> None:
    db.execute("UPDATE channels SET deadline_at = ? WHERE id = ?", (due, channel))


def with_deadlines_due(db: Db, now: float) -> list[tuple[int, int, int]]:
    """Each channel whose deadline has passed, with its server and the bot's permissions there."""
    return db.execute("SELECT id, guild, permissions FROM channels WHERE deadline_at <= ?", (now,)).fetchall()


def claim_hint(db: Db, channel: int) -> bool:
    """Whether the channel is now to be told of `auto-roll`. This is true only once for each channel."""
    query = "UPDATE channels SET told_of_auto_roll = 1 WHERE id = ? AND NOT told_of_auto_roll"
    return bool(db.execute(query, (channel,)).rowcount)

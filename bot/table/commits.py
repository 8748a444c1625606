"""Storing a step, and working out who is told of it and who is pinged."""

from typing import NamedTuple

from bot.rules import actions, events
from bot.rules.base_unit import Person
from bot.rules.history.step import Record, Step
from bot.rules.ledger import Difference, Ledger, difference, numbers_of
from bot.rules.secrecy.privacy import is_kept_from_the_channel, is_played_in_private
from bot.rules.secrecy.views import EncounterView, Played, left_waiting
from bot.rules.state.encounter import Encounter
from bot.store import channels, step_notes, steps
from bot.table import dice, news
from bot.table.seat import Seat, public_view

_SETS_THE_TABLE = actions.Opening | actions.Add | actions.TakeSeat | actions.GoSolo  # these ping nobody
# The cards of these say how the whole fight stands, even if nobody is pinged.
_SHOW_THE_TABLE = (
    actions.Next | actions.Done | actions.TimeOut | actions.Attack | actions.End | actions.Configure
    | actions.Plot | actions.Place | actions.PlayOn | actions.BeginDuel | actions.Ready | actions.Concede
    | actions.SetZone | actions.ByTactics | actions.GoSolo
)  # fmt: skip
_KEEPS_THE_BOOKS = actions.Done | actions.Plot | actions.ByTactics


class PackedStep(NamedTuple):
    """A step that is already encoded for the store, so that the writer has only to save it."""

    record: Record
    row: steps.Packed
    changes: channels.Changes


def pack_step(seat: Seat, record: Record) -> PackedStep:
    db, channel = seat.db, seat.channel
    return PackedStep(record, steps.pack(db, channel.id, record), channels.pack(db, channel, record.after))


def commit(seat: Seat, packed: PackedStep, author: Person) -> Played:
    """Store the step, and give what the caller and the channel may see of it."""
    record = packed.record
    before, party = seat.encounter, seat.channel.party
    step = Step(seat.channel.last_step + 1, author, record)
    owed = _store(seat, step, packed)
    is_decided = record.after.header.is_decided
    called = tuple(dict.fromkeys(owed.called + _overruled(seat, record) + _to_run_the_enemy(seat, before, author)))
    if is_decided:
        called = tuple(person for person in called if person != author)
    elif isinstance(record.action, _SETS_THE_TABLE):
        called = ()
    as_seen = None if is_kept_from_the_channel(record) else seat.projection(private=False).step(step)
    keeps_the_books = as_seen is not None and is_bookkeeping(record)
    public = None if keeps_the_books and not called else as_seen
    private = seat.projection().step(step) if public is None or is_played_in_private(record, seat.named) else None
    if public is None and private is None:  # the caller has just left a hidden unit's crew
        private = seat.projection_of(before).step(step)
    is_an_amendment = record.action is None
    shows_the_table = called or is_decided or is_an_amendment or actions.includes(record.action, _SHOW_THE_TABLE)
    table = public_view(seat.channel).fight if shows_the_table else None
    return Played(
        public,
        private,
        table,
        seat.channel.people,
        called=called,
        outdated=owed.settled | owed.arisen if is_an_amendment else owed.settled,
        first_wait_on_a_gm=table is not None and _is_first_wait_on_a_gm(seat, table, before),
        is_bookkeeping=keeps_the_books,
        is_the_last_to_act=bool(table and table.all_have_acted) and not Ledger(before, party).all_have_acted,
        orders_shown=owed.orders_shown,
    )


def _store(seat: Seat, step: Step, packed: PackedStep) -> Difference:
    """Write the step and its effects, and give the debts that it has raised and settled."""
    db, channel, record = seat.db, seat.channel.id, step.record
    if seat.channel.has_kept_dice and record.throws:
        dice.use_up(seat, step)
    steps.append(db, channel, step, packed.row, seat.call.now)
    step_notes.note_partings(db, channel, step)
    seat.save(packed.changes, step.id)
    news.spread(seat, step)
    owed = difference(record.before, record.after, seat.encounter, seat.channel.party)
    step_notes.note_attacks(db, channel, step.id, left_waiting(record.events), asks=True)
    step_notes.note_attacks(db, channel, step.id, numbers_of(owed.settled, "answer"), asks=False)
    return owed


def _overruled(seat: Seat, record: Record) -> tuple[Person, ...]:
    """The people whose sealed orders someone else has replaced. They are pinged, and may want to give them again."""
    plots = (event for event in record.events if isinstance(event, events.Plotted) and event.overrules)
    seen = (event.unit for event in plots if event.unit.visibility != "unseen")
    return tuple(person for unit in seen for person in seat.channel.party.acting_for(unit))


def _to_run_the_enemy(seat: Seat, before: Encounter, author: Person) -> tuple[Person, ...]:
    """List the players to ping for Enemy turn. After a player's own step nobody is, since that player is at hand."""
    party, header = seat.channel.party, seat.encounter.header
    if not header.anyone_runs_the_enemy or author in party.players or not seat.ledger.waits_for_the_enemy:
        return ()
    was_waiting = before.header.turn == header.turn and Ledger(before, party).waits_for_the_enemy
    return () if was_waiting else tuple(party.players_in_sight(seat.encounter))


def is_bookkeeping(record: Record) -> bool:
    """Whether the step only says Done or seals orders. The live card shows that, so it needs no card."""
    parts = actions.parts_of(record.action)
    return bool(parts) and all(isinstance(part, _KEEPS_THE_BOOKS) for part in parts)


def _is_first_wait_on_a_gm(seat: Seat, table: EncounterView, before: Encounter) -> bool:
    """Whether this is the channel's first attack to wait for a GM, whose card then mentions `auto-roll`."""
    if table.header.auto_roll != "off":
        return False
    new = [attack for attack in table.attacks if attack.id > before.header.serial]
    on_a_gm = any(attack.defenders and set(attack.defenders) <= set(table.gms) for attack in new)
    return on_a_gm and table.header.number == before.header.number and channels.claim_hint(seat.db, seat.channel.id)

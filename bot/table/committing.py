"""Storing a step, and working out who is told what."""

from typing import NamedTuple

from bot.rules import actions, events
from bot.rules.encounter.order import takes_a_turn
from bot.rules.encounter.party import newly_called
from bot.rules.encounter.state import Encounter, Snapshot
from bot.rules.history.step import Record, Step
from bot.rules.identity import Person
from bot.rules.secrecy.privacy import is_kept_from_the_channel, is_played_in_private
from bot.rules.secrecy.views import EncounterView, Played, left_waiting
from bot.store import attacks, channels, deeds, partings, steps
from bot.table import attack_cards, news, rolls
from bot.table.seat import Seat, public_scene

Opening = actions.Add | actions.Start | actions.Resume
_NEEDS_THE_TABLE = (
    actions.Next | actions.Done | actions.TimeOut | actions.Attack | actions.End | actions.Configure
    | actions.Plot | actions.Place
)  # fmt: skip


class Ready(NamedTuple):
    """A step with its slow work done, so that the writer has only to store it."""

    record: Record
    packed: steps.Packed
    changes: channels.Changes


def made_ready(seat: Seat, record: Record) -> Ready:
    return Ready(record, steps.pack(seat.db, seat.channel.id, record), seat.pack(record.after))


def commit(seat: Seat, ready: Ready, author: Person) -> Played:
    record, before = ready.record, seat.encounter
    step = Step(seat.channel.last_step + 1, author, record)
    turned = _store(seat, step, ready)
    overruled = _overruled(seat, record)
    is_quiet = is_kept_from_the_channel(record) or (_only_seals_orders(seat, record, before) and not overruled)
    public = None if is_quiet else seat.projection(private=False).step(step)
    private = seat.projection().step(step) if public is None or is_played_in_private(record) else None
    if public is None and private is None:  # the caller has just left a hidden unit's crew
        private = seat.projection_of(before).step(step)
    called = tuple(dict.fromkeys(_called_by(seat, record, before) + overruled))
    shows_the_table = called or record.action is None or actions.includes(record.action, _NEEDS_THE_TABLE)
    table = public_scene(seat.channel).view if shows_the_table else None
    return Played(
        public,
        private,
        table,
        seat.channel.people,
        called=called,
        answered=frozenset(attack for attack in turned if attack <= before.header.serial),
        first_wait_on_a_gm=table is not None and _is_first_wait_on_a_gm(seat, table, before),
        rolled=rolls.no_longer_owing(record.before, record.after),
    )


def _overruled(seat: Seat, record: Record) -> tuple[Person, ...]:
    """Those whose sealed orders someone else has replaced, who may want to give them again."""
    plots = (event for event in record.events if isinstance(event, events.Plotted) and event.overrules)
    seen = (event.unit for event in plots if event.unit.visibility != "unseen")
    return tuple(person for unit in seen for person in seat.channel.party.acting_for(unit))


def _only_seals_orders(seat: Seat, record: Record, before: Encounter) -> bool:
    """The channel hears of those only when it has someone fewer to wait for."""
    parts, awaited = actions.parts_of(record.action), seat.channel.party.awaited
    is_plotting = bool(parts) and all(isinstance(part, actions.Plot) for part in parts)
    return is_plotting and set(awaited(before)) == set(awaited(seat.encounter))


def _store(seat: Seat, step: Step, ready: Ready) -> set[int]:
    """Gives the attacks that began or ceased to wait."""
    db, channel, record = seat.db, seat.channel.id, step.record
    steps.append(db, channel, step, ready.packed, seat.call.now)
    partings.note(db, channel, step)
    deeds.note(db, channel, step)
    seat.save(ready.changes, step.id)
    news.spread(seat, step)
    attacks.note(db, channel, step.id, left_waiting(record.events), asks=True)
    turned = attack_cards.turned(record.before, record.after, seat.encounter)
    attacks.note(db, channel, step.id, turned, asks=False)
    return turned


def _called_by(seat: Seat, record: Record, before: Encounter) -> tuple[Person, ...]:
    """Nobody is called while a fight is being set up."""
    if isinstance(record.action, Opening) or _bearing_on_turns(record.before) == _bearing_on_turns(record.after):
        return ()
    party = seat.channel.party
    return newly_called(party.summonses(before), party.summonses(seat.encounter))


def _bearing_on_turns(snapshot: Snapshot) -> object:
    """So that most hits need not look at every unit to know that they call nobody."""
    header, units = snapshot.header, snapshot.units.values()
    attacked = [[attack.id for attack in unit.incoming] for unit in units if unit]
    crews = [unit and (unit.crew, unit.visibility, takes_a_turn(unit), unit.owes_a_roll) for unit in units]
    plots = [(unit.position is None, unit.has_its_order) for unit in units if unit] if header.is_plotted else None
    return header.turn, header.order, header.live, header.done, crews, attacked, plots


def _is_first_wait_on_a_gm(seat: Seat, table: EncounterView, before: Encounter) -> bool:
    if table.header.auto_roll != "off":
        return False
    new = [attack for attack in table.attacks if attack.id > before.header.serial]
    on_a_gm = any(attack.defenders and set(attack.defenders) <= set(table.gms) for attack in new)
    return on_a_gm and table.header.number == before.header.number and channels.claim_hint(seat.db, seat.channel.id)

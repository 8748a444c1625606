"""An attack's card asks a question, so it goes out of date when the attack is answered, or waits again."""

from collections.abc import Collection, Iterable

from bot.rules.encounter.state import Encounter, Snapshot, Unit
from bot.rules.history.step import Step
from bot.rules.secrecy.projection import Projection
from bot.rules.secrecy.views import Posted, StepView
from bot.store import attacks, steps
from bot.table.seat import Seat


def _waiting_on(units: Iterable[Unit | None]) -> set[int]:
    return {attack.id for unit in units if unit for attack in unit.incoming}


def _waiting(encounter: Encounter) -> set[int]:
    return _waiting_on(encounter.units) if encounter.header.live else set()


def turned(before: Snapshot, after: Snapshot, now: Encounter) -> set[int]:
    """The attacks that began or ceased to wait between the two."""
    if before.header.live != after.header.live:
        return _waiting(before.onto(now)) ^ _waiting(now)
    return _waiting_on(before.units.values()) ^ _waiting_on(after.units.values())


def as_it_stands(seat: Seat, projection: Projection, step: Step) -> StepView | None:
    """The step, with what has since become of the attacks and the rolls that it left waiting."""
    view = projection.step(step)
    if view is None or view.state != "live":
        return view
    if owed := {event.unit.id for event in view.owing}:
        still = {unit.id for unit in seat.encounter.units if unit.condition().rolls_owed}
        view = view._replace(rolled=frozenset(owed - still))
    asked = set(view.waiting)
    answered = asked and asked - _waiting(seat.encounter)
    if not answered:
        return view
    later = attacks.ended_in(seat.db, seat.channel.id, answered)
    endings = filter(None, map(projection.step, steps.several(seat.db, seat.channel.id, later)))
    return view._replace(answered=frozenset(answered), endings=tuple(endings))


def cards_of(seat: Seat, attack_ids: Collection[int]) -> list[Posted]:
    """The cards of these attacks, as they should now read."""
    asking = steps.several(seat.db, seat.channel.id, attacks.asked_in(seat.db, seat.channel.id, attack_ids))
    outsider = seat.projection(private=False)
    return [Posted(step.message, as_it_stands(seat, outsider, step)) for step in asking if step.message]

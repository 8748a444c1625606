"""The little that a console needs from the log."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from bot.rules import actions, events
from bot.rules.aiming import Aim
from bot.rules.gurps.facings import FACINGS
from bot.rules.history.step import Step


class LastAttack(NamedTuple):
    target: int
    weapon: str | None
    aim: Aim
    overrides: actions.Overrides
    together: tuple[int, ...]  # all who fired in that step
    finer_aim: dict[str, object] | None = {}  # None for a blast, which is never the same again


class Past(NamedTuple):
    acted: Collection[int] = ()  # the units that have, this turn
    last_attack: Callable[[int], LastAttack | None] = lambda unit: None


def attacks_in(step: Step) -> dict[int, LastAttack]:
    """By attacker, as any amendment has left them."""
    happened = (step.retold.retake.events if step.retold else step.record.events) or ()
    shots = [event for event in happened if isinstance(event, events.Aimed | events.ShipFire) and event.by]
    shots = [event for event in shots if not (isinstance(event, events.Fired) and event.follows)]
    together = tuple(dict.fromkeys(event.by.id for event in shots if event.by))
    return {
        event.by.id: LastAttack(
            event.unit.id,
            event.weapon,
            _aim(event),
            event.overrides or actions.Overrides(),
            together,
            _finer_aim(event),
        )
        for event in shots
        if event.by
    }


def _aim(event: events.Aimed | events.ShipFire) -> Aim:
    """What the map supplied is measured afresh."""
    if isinstance(event, events.ShipFire):
        return Aim(range=event.range, arc=event.arc).without(event.measured)
    yards = event.to_hit.yards if event.to_hit else None
    return Aim(facing=None if event.facing in FACINGS[1] else event.facing, range=yards).without(event.measured)


def _finer_aim(event: events.Aimed | events.ShipFire) -> dict[str, object] | None:
    if isinstance(event, events.Fired):
        return {"system": event.system}
    if isinstance(event, events.ShipFire) or not event.to_hit:
        return {}
    return None if event.at_a_spot else {"location": event.location, "aim": event.to_hit.aim is not None}

"""What is left of an event when its attacker, or the unit that it happened to, is hidden."""

from typing import assert_never

from bot.rules import actions, events
from bot.rules.condition import Condition
from bot.rules.secrecy import allowed
from bot.rules.secrecy.allowed import only
from bot.rules.secrecy.views import EventView, MaskedEvent
from bot.rules.secrecy.words import words
from bot.rules.thrust.weapons import Packet, Shot

_TOLD_BY_WHAT_SHOWS = events.Ticked | events.CaughtUp | events.HtRolled | events.ConditionSet | events.ShotDown


def without_attackers_figures(event: events.OnATarget) -> events.OnATarget:
    # That there were overrides is no secret, though their figures are.
    overrides = event.overrides and actions.Overrides() if isinstance(event, events.Aimed | events.ShipFire) else None
    match event := only(event, allowed.BY_A_HIDDEN_ATTACKER[type(event)]):
        case events.Struck():
            return event.but(wounds=tuple(only(wound, allowed.WOUND_BY_A_HIDDEN_ATTACKER) for wound in event.wounds))
        case events.Fired():
            total = Packet(sum(shot.points for shot in event.shots))
            shot = Shot(packets=(total,), system_lost=any(shot.system_lost for shot in event.shots))
            return event.but(shots=(shot,), overrides=overrides)
        case events.Aimed() | events.OrdnanceFired():
            return event.but(overrides=overrides)
        case events.Blasted() | events.Intercepted():
            return event
        case _:
            assert_never(event)


def masked(event: events.OnAUnit) -> EventView | None:
    """Only the event's type, the unit's state in words and the attacker's side of it get out."""
    if isinstance(event, events.OnTheMap):
        return _on_the_map(event)
    if isinstance(event, events.UnderFire) and event.measured and len(event.before.shields) < 2:
        event = event.but(measured=event.measured.but(facing=None))  # which would tell of its hull sections
    if isinstance(event, events.Aimed):
        return _without_its_size(only(event, allowed.AIMED_AT_A_MASKED_UNIT).but(before=Condition(), after=Condition()))
    if isinstance(event, events.OrdnanceFired):
        return only(event, allowed.ORDNANCE_AT_A_MASKED_UNIT).but(before=Condition(), after=Condition())
    if isinstance(event, events.Intercepted) and event.for_a_friend:  # which would tell of its ADFC
        return None
    after = words(event.after)
    if isinstance(event, _TOLD_BY_WHAT_SHOWS) and after == words(event.before):
        return None
    if isinstance(event, events.Blasted):
        the_roll = only(event, allowed.BLAST_BY_A_MASKED_UNIT).but(before=Condition(), after=Condition())
        return MaskedEvent(event.type, event.unit, after, event.by, event.damage, blast=the_roll)
    if isinstance(event, events.Fired):
        told = MaskedEvent(event.type, event.unit, after, event.by, event.damage, event.out_of_range, event.overrides)
        return told._replace(held=event.held, measured=event.measured)
    if isinstance(event, events.UnderFire):
        return MaskedEvent(event.type, event.unit, after, event.by, event.damage, measured=event.measured)
    return MaskedEvent(event.type, event.unit, after)


def _on_the_map(event: events.OnTheMap) -> events.OnTheMap | None:
    if isinstance(event, events.OrdnanceLaunched) and event.fate == "not fired":
        return None
    return only(event, allowed.ON_THE_MAP_WHEN_MASKED[type(event)]).but(before=Condition(), after=Condition())


def _without_its_size(event: events.Aimed) -> events.Aimed:
    """The level that was rolled against would give it away."""
    if not (event.to_hit and event.to_hit.size and event.check):
        return event
    return event.but(check=None, to_hit=event.to_hit.but(size=None, total_rolled=event.check.total))

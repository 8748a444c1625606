"""What is left of a unit or an event once the fields that a reader may not see are taken out."""

from functools import cache
from typing import Any, TypeVar, assert_never

from pydantic_core import PydanticUndefined

from bot.rules import events
from bot.rules.base_unit import Overrides
from bot.rules.secrecy.views import EventView, MaskedEvent, words
from bot.rules.thrust.damage import Packet, Shot
from bot.rules.values.fields import shown_fields
from bot.rules.values.gauges import Condition
from bot.rules.values.model import Frozen

M = TypeVar("M", bound=Frozen)


def only_shown(model: M, *, unit_is_open: bool = True, attacker_is_open: bool = True, is_gm: bool = False) -> M:
    """The model with every field that the reader may not see at its default, or at None where it has none."""
    blanks = _blanks(type(model), unit_is_open, attacker_is_open, is_gm)
    for name, blank in blanks.items():
        if getattr(model, name) != blank:
            return model.but(**blanks)
    return model


@cache
def _blanks(kind: type[Frozen], unit_is_open: bool, attacker_is_open: bool, is_gm: bool) -> dict[str, Any]:
    shown = shown_fields(kind, unit_is_open=unit_is_open, attacker_is_open=attacker_is_open, is_gm=is_gm)
    withheld = {name: field.default for name, field in kind.model_fields.items() if name not in shown}
    return {name: None if default is PydanticUndefined else default for name, default in withheld.items()}


def _of_a_masked_unit(event: M) -> M:
    """The event with none of its unit's figures. What is left is public, or is the attacker's."""
    return only_shown(event, unit_is_open=False).but(before=Condition(), after=Condition())


def zone_as_seen(event: events.ZoneSet) -> events.ZoneSet | None:
    """Give what anyone but a GM is told of a zone. To them, one that is hidden has gone."""
    if event.as_last_seen:
        return events.ZoneSet(zone=event.as_last_seen, how="removed")
    return None if event.zone.is_unseen else event


def without_its_orders(event: events.Plotted) -> events.Plotted:
    """The event as it is told to anyone who may not read the sealed orders."""
    return only_shown(event, unit_is_open=False).but(before=event.before, after=event.after)


_SHOWN_IF_WORDS_CHANGE = (
    events.Ticked | events.CaughtUp | events.HtRolled | events.ConditionSet | events.ShotDown | events.Amped
)


def without_attackers_figures(event: events.OnATarget) -> events.OnATarget:
    # The fact that there were overrides is no secret, though their figures are.
    had_overrides = isinstance(event, events.Aimed | events.ShipFire) and event.overrides is not None
    overrides = Overrides() if had_overrides else None
    event = only_shown(event, attacker_is_open=False)
    match event:
        case events.Struck():
            return event.but(wounds=tuple(only_shown(wound, attacker_is_open=False) for wound in event.wounds))
        case events.Fired():
            total = Packet(sum(shot.points for shot in event.shots))
            shot = Shot(packets=(total,), system_lost=any(shot.system_lost for shot in event.shots))
            return event.but(shots=(shot,), overrides=overrides)
        case events.Aimed() | events.OrdnanceFired():
            return event.but(overrides=overrides)
        case events.Blasted(is_a_nova=True, by=None):  # its distances would lead to the unseen unit
            return event.but(distance=None)
        case events.Blasted() | events.Intercepted():
            return event
        case _:
            assert_never(event)


def masked(event: events.OnAUnit) -> EventView | None:
    """What an outsider sees of an event on a masked unit: its type, the unit in words, and the attacker's side."""
    if isinstance(event, events.OrdnanceLaunched) and event.fate == "not fired":
        return None
    if isinstance(event, events.OnTheMap | events.Nova):
        return _of_a_masked_unit(event)
    if isinstance(event, events.UnderFire):
        return _masked_under_fire(event)
    after = words(event.after)
    if isinstance(event, _SHOWN_IF_WORDS_CHANGE) and after == words(event.before):
        return None
    if isinstance(event, events.Edited) and event.reveals:
        return MaskedEvent("reveals", event.unit, after)
    defence = event.defence if isinstance(event, events.Dodged) else None
    return MaskedEvent(event.type, event.unit, after, defence=defence)


def _masked_under_fire(event: events.OnATarget) -> EventView | None:
    after = words(event.after)
    if event.hazard:  # its damage could be that of a secret condition
        return MaskedEvent("struck", event.unit, after)
    if event.measured and len(event.before.shields) < 2:
        event = event.but(measured=event.measured.but(facing=None))  # a facing would reveal its hull sections
    if isinstance(event, events.Aimed):
        return _without_its_size(_of_a_masked_unit(event))
    if isinstance(event, events.OrdnanceFired):
        return _of_a_masked_unit(event)
    if isinstance(event, events.Intercepted) and event.for_a_friend:  # this would reveal its ADFC
        return None
    if isinstance(event, events.Blasted):
        the_roll = _of_a_masked_unit(event)
        return MaskedEvent(event.type, event.unit, after, event.by, event.damage, blast=the_roll)
    if isinstance(event, events.Fired):
        told = MaskedEvent(event.type, event.unit, after, event.by, event.damage, event.out_of_range, event.overrides)
        return told._replace(held=event.held, measured=event.measured, extra=event.extra)
    return MaskedEvent(event.type, event.unit, after, event.by, event.damage, measured=event.measured)


def _without_its_size(event: events.Aimed) -> events.Aimed:
    """Hide the target's size and conditions, even if it has none, and the check, whose level would give them away.

    A near miss hides the roll too, since that is then the skill level plus 1.
    """
    if event.at_a_spot or not (event.to_hit and event.check):
        return event
    faces = () if event.check.entered else event.check.dice
    roll = {} if event.near_miss else {"total_rolled": event.check.total, "dice_rolled": faces}
    return event.but(check=None, to_hit=event.to_hit.as_an_outsider_knows_it().but(**roll))

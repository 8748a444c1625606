"""Whether a command gets a private reply. Anyone can open the options of one that gets a public reply."""

from collections.abc import Collection, Iterable
from typing import assert_never

from bot.rules import actions, events
from bot.rules.base_unit import Ref
from bot.rules.history.step import Record

_MOVES_GEAR = actions.Give | actions.Loot


def is_private(*, asked: bool = False, names: Iterable[Ref] = (), figures_of: Iterable[Ref] = ()) -> bool:
    """Whether to reply in private. A public reply may not name an unseen unit, or give a hidden one's figures."""
    may_be_named = all(unit.visibility in {"open", "masked"} for unit in names)
    return asked or not (may_be_named and all(unit.visibility == "open" for unit in figures_of))


def is_played_in_private(record: Record, named: Collection[Ref]) -> bool:
    """Whether the step gets a private reply, because its options could hold a hidden unit's name or figures.

    `named` is the units that the options named, as they were before it. The step may have passed some of them over.
    """
    parts = actions.parts_of(record.action)
    if actions.includes(record.action, actions.ByTactics):  # a button, which has no options to open
        return False
    if any(map(_sets_a_tactic, parts)):
        return True
    passed_over = [unit for unit in named if unit.id not in record.after.units]
    gives_figures = actions.includes(record.action, actions.SetUp | actions.SetCondition | actions.Reload | _MOVES_GEAR)
    if is_private(names=named, figures_of=passed_over if gives_figures else ()):
        return True
    return any(_holds_a_secret(part, record) for part in parts)


def is_kept_from_the_channel(record: Record) -> bool:
    """Whether the step gets no public card at all, as when it only sets up hidden units and reveals none."""
    parts = actions.parts_of(record.action)
    if not (parts and all(_only_sets_up_secrets(part, record) for part in parts)):
        return False
    has_a_sequel = len(record.own_events) < len(record.events)  # of which the channel gets what it may see
    return not (has_a_sequel or any(map(_tells_the_channel, record.events)))


def _sets_a_tactic(action: actions.Part) -> bool:
    return isinstance(action, actions.EditUnit) and action.edit.tactic is not None


def _only_sets_up_secrets(action: actions.Part, record: Record) -> bool:
    is_only_a_tactic = isinstance(action, actions.EditUnit) and action.edit.given().keys() == {"tactic"}
    return is_only_a_tactic or (isinstance(action, actions.SetUp) and _holds_a_secret(action, record))


def _tells_the_channel(event: events.Event) -> bool:
    """Say whether the event shows everyone a new unit, a zone, a goal or a clock."""
    if isinstance(event, events.ZoneSet):
        return not event.zone.is_unseen
    is_an_open_arrival = isinstance(event, events.Joined) and event.unit.visibility == "open"
    return (
        is_an_open_arrival or isinstance(event, events.GoalsSet) or (isinstance(event, events.Edited) and event.reveals)
    )


def newly_hidden(record: Record) -> list[Ref]:
    """The units that the step adds as masked or unseen, or hides."""
    if not actions.includes(record.action, actions.Add | actions.EditUnit):
        return []
    own = {event.unit.id for event in record.own_events if isinstance(event, events.UnitEvent)}
    changes = ((record.before.units[key], unit) for key, unit in record.after.units.items() if key in own)
    return [
        new.ref for old, new in changes if new and new.visibility != "open" and (not old or old.visibility == "open")
    ]


def _holds_a_secret(action: actions.Part, record: Record) -> bool:
    on_units = [event for event in record.own_events if isinstance(event, events.UnitEvent)]
    match action:
        case actions.Strike():
            attackers = [event.by for event in on_units if isinstance(event, events.UnderFire) and event.by]
            # Units that the map finds in a blast are in no option, and must not affect whether the reply is private.
            named = [event.unit for event in on_units if event.unit.id == action.target or not action.centred]
            return is_private(names=named, figures_of=attackers)
        case actions.Plot() | actions.Discover():  # the command that a zone stopped may have had any options
            return True
        case actions.SetZone():
            zones = (*record.before.header.zones, *record.after.header.zones)
            changed = {event.zone.name for event in record.own_events if isinstance(event, events.ZoneSet)}
            return any(zone.is_unseen and zone.name in changed for zone in zones)
        case actions.Place() | actions.Move():
            return is_private(names=[event.unit for event in on_units if event.unit.id == action.unit])
        case actions.Add() if action.script.lines or any(zone.is_unseen for zone in action.script.zones):
            return True
        case actions.Add() | actions.Resume():
            return is_private(figures_of=[event.unit for event in on_units if isinstance(event, events.Joined)])
        case actions.UseSupply() | actions.Give():
            user = [event.unit for event in on_units if event.unit.id == action.unit]
            return is_private(names=[event.unit for event in on_units], figures_of=user)
        case actions.Loot():
            fallen = [event.unit for event in on_units if event.unit.id == action.fallen]
            return is_private(names=[event.unit for event in on_units], figures_of=fallen)
        case actions.Defend() | actions.SetOffNova():  # a button, which has no options to open
            return False
        case actions.UnitAction():
            return is_private(figures_of=[event.unit for event in on_units if event.unit.id == action.unit])
        case (
            actions.Start() | actions.End() | actions.Configure() | actions.TechShift()
            | actions.Next() | actions.Done() | actions.TimeOut() | actions.PlayOn()
            | actions.BeginDuel() | actions.Ready() | actions.Concede() | actions.SetClock() | actions.FireLine()
            | actions.ByTactics() | actions.GoSolo()
        ):  # fmt: skip
            return False
        case _:
            assert_never(action)

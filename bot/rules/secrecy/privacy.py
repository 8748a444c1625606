"""Whether a command is answered in private. Anyone can open the options of one that is answered in public."""

from collections.abc import Iterable
from typing import assert_never

from bot.rules.base_unit import Ref
from bot.rules.history.step import Record
from bot.rules.state import actions, events


def is_private(*, asked: bool = False, names: Iterable[Ref] = (), figures_of: Iterable[Ref] = ()) -> bool:
    """In public, a command and its answer may name an open or masked unit, and give figures only of an open one."""
    may_be_named = all(unit.visibility in {"open", "masked"} for unit in names)
    return asked or not (may_be_named and all(unit.visibility == "open" for unit in figures_of))


def is_played_in_private(record: Record) -> bool:
    """Goes by whose figures the action's options can hold."""
    return any(_holds_a_secret(part, record) for part in actions.parts_of(record.action))


def is_kept_from_the_channel(record: Record) -> bool:
    """Setting up hidden units gets no public card at all."""
    parts = actions.parts_of(record.action)
    return bool(parts) and all(isinstance(part, actions.SetUp) and _holds_a_secret(part, record) for part in parts)


def _holds_a_secret(action: actions.Part, record: Record) -> bool:
    on_units = [event for event in record.events if isinstance(event, events.UnitEvent)]
    match action:
        case actions.Strike():
            attackers = [event.by for event in on_units if isinstance(event, events.UnderFire) and event.by]
            # Whom the map finds in a blast is in no option, and must not show in how the command is answered.
            named = [event.unit for event in on_units if event.unit.id == action.target or not action.centred]
            return is_private(names=named, figures_of=attackers)
        case actions.Plot():
            return True
        case actions.Place():
            return is_private(names=[event.unit for event in on_units if event.unit.id == action.unit])
        case actions.Add() | actions.Resume():
            return is_private(figures_of=[event.unit for event in on_units if isinstance(event, events.Joined)])
        case actions.Defend():  # a button, which has no options to open
            return False
        case actions.UseSupply():
            user = [event.unit for event in on_units if event.unit.id == action.unit]
            return is_private(names=[event.unit for event in on_units], figures_of=user)
        case actions.UnitAction():
            return is_private(figures_of=[event.unit for event in on_units if event.unit.id == action.unit])
        case actions.Start() | actions.End() | actions.Configure() | actions.TechShift():
            return False
        case actions.Next() | actions.Done() | actions.TimeOut():
            return False
        case _:
            assert_never(action)

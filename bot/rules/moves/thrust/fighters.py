"""Launching and recalling fighter groups."""

from collections.abc import Sequence
from functools import reduce

from bot.rules import actions, events
from bot.rules.base_unit import Refresh
from bot.rules.moves import set_up
from bot.rules.moves.draft import Draft
from bot.rules.state.encounter import Unit
from bot.rules.thrust import hangars
from bot.rules.thrust.ship import Ship, are_close
from bot.rules.values.names import numbered
from bot.rules.values.refusal import Refusal, refuse_options


def launch(draft: Draft, action: actions.Launch) -> None:
    ship = draft.unit(action.unit)
    if not isinstance(ship, Ship):
        raise Refusal("no_hangar", unit=ship.name)
    if action.recall and ship.sortie:
        refuse_options("it is one group", groups=action.groups)
        _take_back(draft, _carrier_for(draft, ship), [ship])
    elif not hangars.is_a_carrier(ship):
        raise Refusal("no_hangar", unit=ship.name)
    elif action.recall:
        _recall(draft, ship, action.groups)
    else:
        _send_out(draft, ship, action.groups)


def _how_many(wanted: int | None, there_are: int) -> int:
    if (wanted or 0) > there_are:
        raise Refusal("too_high", option="groups", most=there_are)
    return wanted or there_are


def _send_out(draft: Draft, carrier: Ship, wanted: int | None) -> None:
    full = hangars.hangars(carrier, full=True)
    if not full:
        raise Refusal("no_group_aboard", unit=carrier.name)
    # Numbering does not skip an unseen unit's name, since the gap would show that it is there.
    is_unseen = carrier.visibility == "unseen"
    taken = [unit.name for unit in draft.units.values() if unit.visibility != "unseen" or is_unseen]
    names = numbered(f"{carrier.name} fighters", _how_many(wanted, len(full)), taken)
    groups = []
    for hangar, name in zip(full, names, strict=False):
        carrier, group = hangars.launched(carrier, hangar, name)
        groups.append(group)
    draft.change(carrier, events.Launched, groups=len(groups))
    set_up.add(draft, actions.Add(units=tuple(groups)))


def _recall(draft: Draft, carrier: Ship, wanted: int | None) -> None:
    """Recall the carrier's groups that are close enough, starting with those that have the fewest attacks left."""
    out = hangars.groups_of(carrier, list(draft.units.values()))
    if not out:
        raise Refusal("no_group_out", unit=carrier.name)
    near = [group for group in out if are_close(group, carrier)]
    if not near:
        raise Refusal("no_group_near", unit=carrier.name)
    near.sort(key=lambda group: group.sortie.attacks if group.sortie else 0)
    _take_back(draft, carrier, near[: _how_many(wanted, len(near))])


def _carrier_for(draft: Draft, group: Ship) -> Ship:
    """The carrier for the group to land on: its own, or else any ally that has room."""
    ships = [unit for unit in draft.units.values() if isinstance(unit, Ship) and not unit.destroyed]
    own = [ship for ship in ships if group.sortie and ship.id == group.sortie.carrier and _is_known_to(ship, group)]
    others = [ship for ship in ships if ship.is_allied_with(group) and _is_known_to(ship, group)]
    with_room = [ship for ship in (*own, *others) if hangars.hangars(ship, full=False)]
    for ship in with_room:
        if are_close(group, ship):
            return ship
    raise Refusal("too_far_to_land" if with_room else "nowhere_to_land", unit=group.name)


def _is_known_to(ship: Ship, group: Ship) -> bool:
    """Whether the group's crew may see the ship. Landing on any other would reveal a hidden ship's hangars."""
    return ship.visibility == "open" or set(group.crew) <= set(ship.crew)


def _take_back(draft: Draft, carrier: Ship, groups: list[Ship]) -> None:
    room = len(hangars.hangars(carrier, full=False))
    if len(groups) > room:
        raise Refusal("no_room_to_land", unit=carrier.name, room=room)
    attacking = {attack.by.id for unit in draft.units.values() for attack in unit.incoming}
    for group in groups:
        if group.id in attacking:
            raise Refusal("group_is_attacking", unit=group.name)
        carrier = hangars.landed(carrier, group)
    draft.change(carrier, events.Launched, groups=len(groups), recalled=True)
    for group in groups:
        set_up.remove(draft, actions.Remove(unit=group.id))


def back_aboard(units: Sequence[Unit], refresh: Refresh) -> list[Unit]:
    """Land groups between fights. One stays a unit only if it has nowhere to land and is not replaced."""
    refilled = {unit.id for unit in units if refresh == "all"}
    units = [unit for unit in units if not _is_written_off(unit, refilled)]
    left = dict(enumerate(units))
    for index, unit in enumerate(units):
        if isinstance(unit, Ship) and unit.systems and not unit.destroyed:
            groups = hangars.groups_of(unit, units)[: len(hangars.hangars(unit, full=False))]
            left[index] = reduce(hangars.landed, groups, unit)
            for group in groups:
                del left[units.index(group)]
    return list(left.values())


def _is_written_off(unit: Unit, refilled: set[int]) -> bool:
    return isinstance(unit, Ship) and unit.sortie is not None and (unit.destroyed or unit.sortie.carrier in refilled)

"""These moves bring units into a fight and take them out of it."""

from collections.abc import Iterable

from bot.rules import events
from bot.rules.moves.draft import Draft
from bot.rules.state.encounter import Unit
from bot.rules.values.names import folded, free_unit_name
from bot.rules.values.refusal import Refusal


def join(draft: Draft, units: Iterable[Unit]) -> list[int]:
    """Bring new units in, and give their ids.

    A unit that is to arrive later gets its id now too, so that a replay gives it the same one.
    """
    ids = []
    for unit in units:
        newcomer = unit.but(id=draft.new_id())
        ids.append(newcomer.id)
        if newcomer.absence:
            draft.absent[newcomer.id] = newcomer
        else:
            draft.change(newcomer, events.Joined)
            _enter_the_turn_order(draft, newcomer, acts_this_round=_has_a_side_to_come(draft, newcomer))
    return ids


def arrive(draft: Draft, unit: Unit) -> None:
    """Bring in a unit that is absent. It acts in this round, unless its side has had its turn."""
    newcomer = _made_present(draft, unit)
    draft.change(newcomer, events.Joined, arrives=True)
    draft.set(ticked=tuple(key for key in draft.header.ticked if key != unit.id))
    has_no_side_yet = draft.header.order == "turns" or (draft.header.order == "sides" and not _allies(draft, newcomer))
    _enter_the_turn_order(draft, newcomer, acts_this_round=has_no_side_yet or _has_a_side_to_come(draft, newcomer))


def _made_present(draft: Draft, unit: Unit) -> Unit:
    """Move an absent unit into the fight. It gets a number if another unit has taken its name meanwhile."""
    is_unseen = unit.visibility == "unseen"
    taken = [other.name for other in draft.units.values() if is_unseen or other.visibility != "unseen"]
    present = unit.but(absence=None, name=free_unit_name(unit.name, taken))
    claim_name(draft, present)
    del draft.absent[unit.id]
    draft.units = dict(sorted((draft.units | {unit.id: present}).items()))
    return present


def _allies(draft: Draft, newcomer: Unit) -> list[Unit]:
    return [unit for unit in draft.units.values() if unit.id != newcomer.id and unit.side_key == newcomer.side_key]


def _has_a_side_to_come(draft: Draft, newcomer: Unit) -> bool:
    """Say whether the newcomer's side has yet to take its turn in this round."""
    header = draft.header
    if header.order != "sides" or not header.up:
        return False
    return any(unit.id not in header.ticked for unit in _allies(draft, newcomer))


def _enter_the_turn_order(draft: Draft, newcomer: Unit, *, acts_this_round: bool) -> None:
    """Have the newcomer wait for its turn or for the next round. If its side is up, it is up too."""
    if not acts_this_round:
        draft.set(ticked=(*draft.header.ticked, newcomer.id))
    up = draft.header.up
    leader = draft.units.get(up[-1]) if up else None
    if draft.header.order == "sides" and leader and leader.side_key == newcomer.side_key and newcomer.id not in up:
        draft.set(up=(newcomer.id, *up))


def claim_name(draft: Draft, unit: Unit) -> None:
    """Refuse a name that another unit has. An unseen holder is renamed instead, since a refusal would give it away."""
    for holder in list(draft.units.values()):
        if holder.id != unit.id and folded(holder.name) == folded(unit.name) and must_differ_in_name(holder, unit):
            if holder.visibility != "unseen":
                raise Refusal("name_taken", name=holder.name)
            taken = [other.name for other in draft.units.values() if must_differ_in_name(holder, other)]
            renumbered = holder.but(name=free_unit_name(holder.name, taken))
            draft.change(renumbered, events.Edited, options=("name",), name_lost=holder.name)


def must_differ_in_name(unit: Unit, other: Unit) -> bool:
    """Say whether two units need different names.

    All do but two unseen units on opposite sides of a duel, since nobody knows of both.
    """
    return not (unit.in_a_duel and unit.visibility == other.visibility == "unseen" and unit.side != other.side)


def take_out(draft: Draft, gone: Unit) -> None:
    """Take a unit out of the fight. The attacks that it has made still wait for their answers."""
    draft.change(gone, events.Left)
    del draft.units[gone.id]
    # Its waiting attacks stay, and remain as secret as it was when it left.
    for unit in list(draft.units.values()):
        if any(attack.by.id == gone.id for attack in unit.incoming):
            incoming = (attack.but(by=gone.ref) if attack.by.id == gone.id else attack for attack in unit.incoming)
            draft.units[unit.id] = unit.but(incoming=tuple(incoming))


def withdraw(draft: Draft, unit: Unit) -> None:
    """Take a unit out of the fight, and keep it with its wounds, in case it returns."""
    take_out(draft, unit)
    draft.absent[unit.id] = unit.at_rest().but(absence="gone")


def bring_back_the_withdrawn(draft: Draft) -> None:
    """Put the units that left back in the list, off the map, so that they can be mended and carried over."""
    for unit in [unit for unit in draft.absent.values() if unit.absence == "gone"]:
        _made_present(draft, unit.but(position=None))

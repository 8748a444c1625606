"""Answering late leaves a unit as answering at once would have.

While an attack waits, the unit notes the ticks and hits that come after it. The answer takes the unit back to
how the attack found it, and then plays those again in order.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.rules.base_unit import BaseUnit, Incoming, Landed, Stalled
from bot.rules.gurps.damage_notation import read_stored_damage
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.injury import Milestone
from bot.rules.gurps.wounds import Wound
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal

Entry = Incoming | Landed | Stalled | int  # a number of ticks


class PlayedOn(NamedTuple):
    unit: GurpsUnit
    ticks: int = 0  # how many have passed, and no longer wait
    hits: int = 0
    milestones: tuple[Milestone, ...] = ()


def _timeline(attacks: Iterable[Incoming]) -> list[Entry]:
    return [entry for attack in attacks for entry in (attack.but(since=()), *attack.since)]


def play_on(unit: GurpsUnit, entries: Iterable[Entry]) -> PlayedOn:
    ticks = 0
    wounds: list[Wound] = []
    for entry in entries:
        if isinstance(entry, Incoming):
            unit = unit.but(incoming=(*unit.incoming, entry))
        elif isinstance(entry, Landed):
            unit, more = unit.struck(entry)
            wounds += more
        else:
            times = entry.ticks if isinstance(entry, Stalled) else entry
            ticks += 0 if unit.incoming else times
            unit = unit.ticked(times, recharges=not isinstance(entry, Stalled))
    milestones = dict.fromkeys(reached for wound in wounds for reached in wound.milestones)
    return PlayedOn(unit, ticks, len(wounds), tuple(milestones))


def _as_first_attacked(unit: GurpsUnit) -> GurpsUnit:
    return unit.but(incoming=(), as_attacked=None, **dict(unit.as_attacked or ()))


def as_each_attack_found_it(unit: GurpsUnit) -> Iterator[tuple[Incoming, GurpsUnit]]:
    """Each waiting attack, with the unit as that attack found it."""
    found = _as_first_attacked(unit)
    for attack in unit.incoming:
        yield attack, found
        found = play_on(found, _timeline([attack])).unit


def back_to(unit: GurpsUnit, attack: Incoming) -> tuple[GurpsUnit, list[Entry]]:
    """The unit as the attack found it, and all that has come since."""
    index = unit.incoming.index(attack)
    found = play_on(_as_first_attacked(unit), _timeline(unit.incoming[:index])).unit
    return found, _timeline(unit.incoming[index:])[1:]


def after_an_edit(old: GurpsUnit, new: GurpsUnit) -> GurpsUnit:
    """Forget the hits since a waiting attack if the edit changed the unit's figures, so that no answer undoes it."""
    figures = ("shield", "layers", "armor", "body", "weakness", "traits", "hp", "current_hp", "ht")
    if all(getattr(old, figure) == getattr(new, figure) for figure in figures):
        return new
    return _with_its_hits_settled(new)


def _with_its_hits_settled(unit: GurpsUnit) -> GurpsUnit:
    """The unit with no note of the hits since its waiting attacks, whose answers will meet it as it is now."""
    incoming = tuple(
        attack.but(since=tuple(entry for entry in attack.since if not isinstance(entry, Landed)))
        for attack in unit.incoming
    )
    return unit.but(incoming=incoming, as_attacked=None)


def within_limits(unit: GurpsUnit, others: Iterable[BaseUnit], *, may_refuse: bool = True) -> GurpsUnit:
    """The unit, checked against the limits on hits that have landed ahead of unanswered attacks.

    An open unit that passes a limit is refused. A refusal must not tell of hidden units, so those are counted apart,
    and one that passes a limit has its hits settled instead. So has any unit where the step cannot be refused.
    """
    is_open = unit.visibility == "open"
    alike = (other for other in others if other.id != unit.id and (other.visibility == "open") == is_open)
    try:
        limits.OVERTAKING.check(unit.hits_ahead)
        limits.ALL_OVERTAKING.check(unit.hits_ahead + sum(other.hits_ahead for other in alike))
    except Refusal:
        if is_open and may_refuse:
            raise
        return _with_its_hits_settled(unit)
    return unit


def check_waiting_attacks(unit: GurpsUnit) -> None:
    """Check the waiting attacks of a unit from a file, since they were not checked when they were made."""
    limits.OVERTAKING.check(unit.hits_ahead)
    for entry in _timeline(unit.incoming):
        if isinstance(entry, Incoming):
            limits.DICE_A_COMMAND.check(entry.hits * read_stored_damage(entry.damage).all_dice)
        elif isinstance(entry, Landed):
            read_stored_damage(entry.damage)

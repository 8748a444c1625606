"""A nova is the explosion of a shield or a layer that has broken. It goes off once the rest of the step is played.

Each must be full again before it can go off a second time, and nothing recovers meanwhile, so a chain of them ends.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.rules import actions, events
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.damage_notation import read_stored_damage
from bot.rules.gurps.explosions import explosion_of
from bot.rules.gurps.gurps_unit import GurpsUnit, as_gurps
from bot.rules.map.geometry import Position
from bot.rules.moves.draft import Draft
from bot.rules.moves.gurps import blasts
from bot.rules.moves.gurps.ranges import caught_at
from bot.rules.questions import WhichFacing
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal

_ITS_NAME = "nova"  # as the weapon of its blast


def positions_around(draft: Draft, wearer: GurpsUnit) -> dict[int, Position]:
    """Note where a unit with a nova stands, and each unit that its novas could reach. Any other unit gives nothing.

    A waiting attack keeps these, so that who is caught does not depend on how late the answer comes.
    """
    novas = {pool.nova for pool in wearer.pools if pool.nova}
    if not (novas and wearer.position):
        return {}
    now = _positions_now(draft)
    near = (each.unit for nova in novas for each in _near(draft, wearer, read_stored_damage(nova), now))
    return {unit: now[unit] for unit in sorted({wearer.id, *near})}


def _positions_now(draft: Draft) -> dict[int, Position]:
    return {unit.id: unit.position for unit in draft.units.values() if unit.position}


def _near(draft: Draft, wearer: GurpsUnit, blast: Damage, positions: Mapping[int, Position]) -> list[actions.InBlast]:
    """Find the other units that the wearer's nova reaches, if all stand at these positions."""
    others = (unit for unit in draft.units.values() if isinstance(unit, GurpsUnit) and unit.id != wearer.id)
    placed = (unit.but(position=positions[unit.id]) for unit in others if unit.id in positions)
    return caught_at(positions[wearer.id].at, 1 / draft.header.yard, blast, placed)


def set_off_those_due(draft: Draft) -> None:
    """Set off each nova that the step's hits have made due, and any that those set off in turn.

    This is never refused, since a refusal would tell of a masked unit's nova. Past the limit, the rest fizzle.
    """
    hits = Counter[str]()  # those of and on the unseen are counted apart, so that no seen nova fizzles for their sake
    for event in draft.events:  # the list grows as they go off
        wearer = draft.units.get(event.unit.id) if isinstance(event, events.UnitEvent) else None
        while wearer and wearer.has_a_nova_due:
            _set_off_the_first(draft, as_gurps(wearer), hits)
            wearer = draft.unit(wearer.id)


def _set_off_the_first(draft: Draft, wearer: GurpsUnit, hits: Counter[str]) -> None:
    damage = wearer.novas_due[0]
    wearer = wearer.all_along(lambda defenses: defenses.but(novas_due=defenses.novas_due[1:]))
    whose = "of the unseen" if wearer.visibility == "unseen" else "seen"
    positions = draft.around_novas.get(wearer.id) or _positions_now(draft)
    is_on_the_map = wearer.id in positions
    if not is_on_the_map and len(wearer.novas_waiting) < limits.NOVAS_WAITING.most:
        waiting = wearer.but(novas_waiting=(*wearer.novas_waiting, damage))
        draft.change(waiting, events.Nova, damage=damage, fate="waits")
    elif not is_on_the_map or hits[whose] >= limits.NOVA_HITS.most:
        draft.change(wearer, events.Nova, damage=damage, fate="fizzles")
    else:
        blast = read_stored_damage(damage)
        near = _near(draft, wearer, blast, positions)
        caught = _within_the_limit(draft, near, blast, whose, hits)
        _go_off(draft, wearer, damage, caught, unseen_spared=len(near) - len(caught))


def _within_the_limit(
    draft: Draft, near: list[actions.InBlast], blast: Damage, whose: str, hits: Counter[str]
) -> list[actions.InBlast]:
    """Count a nova's hits towards the step's limit, and list whom it catches. Past that limit it spares the unseen."""
    seen = _seen_among(draft, near)
    caught = near if hits["on the unseen"] < limits.NOVA_HITS.most else seen
    on_each = len(blast.parts) + bool(explosion_of(blast).fragments)
    hits[whose] += on_each * len(seen)
    hits["on the unseen" if whose == "seen" else whose] += on_each * (len(caught) - len(seen))
    return caught


def _seen_among(draft: Draft, near: Sequence[actions.InBlast]) -> list[actions.InBlast]:
    return [each for each in near if draft.unit(each.unit).visibility != "unseen"]


def _as_a_strike(damage: str, near: Sequence[actions.InBlast]) -> actions.Strike:
    return actions.Strike(target=near[0].unit, damage=damage, weapon=_ITS_NAME, blast=tuple(near))


def _go_off(
    draft: Draft, wearer: GurpsUnit, damage: str, near: Sequence[actions.InBlast], unseen_spared: int = 0
) -> None:
    fate = "catches some" if _seen_among(draft, near) else "catches nobody"
    draft.change(wearer, events.Nova, damage=damage, fate=fate, unseen_spared=unseen_spared)
    if near:
        strike = _as_a_strike(damage, near).but(target=wearer.id)  # so that its roll is the same whoever is near
        blasts.explode(draft, wearer.ref, strike, read_stored_damage(damage), 1, is_a_nova=True)


def set_off(draft: Draft, action: actions.SetOffNova) -> WhichFacing | None:
    """Set off the unit's oldest waiting nova, among those whom a GM has named."""
    wearer = as_gurps(draft.unit(action.unit))
    if not wearer.novas_waiting:
        raise Refusal("no_nova_waits")
    if any(each.unit == wearer.id for each in action.near):
        raise Refusal("nova_spares_its_wearer", unit=wearer.name)
    damage, *others = wearer.novas_waiting
    if action.near and (
        question := blasts.unsettled(draft, _as_a_strike(damage, action.near), read_stored_damage(damage))
    ):
        return question
    _go_off(draft, wearer.but(novas_waiting=tuple(others)), damage, action.near)
    return None

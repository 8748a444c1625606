"""A tick is the start of a unit's turn. Its shield recovers, its conditions run down, and damage each turn lands."""

from collections.abc import Iterator

from bot.rules import events
from bot.rules.map.zones import zone_called
from bot.rules.moves.draft import Draft
from bot.rules.moves.games import game_of
from bot.rules.state.encounter import Unit
from bot.rules.values import limits
from bot.rules.values.effects import Influence, Influences, of_kinds


def tick(draft: Draft, unit: Unit, times: int) -> None:
    """Give the unit these ticks. Those that are alike pass together, and one that deals damage passes by itself."""
    left = times
    while left:
        acting = () if unit.destroyed else unit.influences(draft.header.zones, at_a_tick=True)
        hazards = list(_hazards(unit, acting))
        is_spared = len(hazards) > _room_for_hits(draft, unit)
        leap = 1 if hazards and not is_spared else min([left, *unit.ticks_of_its_conditions()])
        _pass(draft, unit, leap, _what_stalls_it(draft, unit, acting), is_spared=is_spared)
        for hazard, damage in () if is_spared else hazards:
            _suffer(draft, draft.unit(unit.id), hazard, damage, acting)
        unit = draft.unit(unit.id)
        left -= leap
    if times:  # what it may do in a turn comes back at once, though the rest of a tick may wait for an answer
        draft.units[unit.id] = unit.with_a_new_turn(times)


def _hazards(unit: Unit, acting: Influences) -> Iterator[tuple[Influence, str]]:
    """Yield each damage that the unit takes at this tick, with the condition or the zone that deals it."""
    for influence in of_kinds(acting, "each_turn"):
        yield from ((influence, each) for each in influence.effects.each_turn if game_of(unit).is_hurt_by(each))


def _room_for_hits(draft: Draft, unit: Unit) -> int:
    """Count the hits that ticks may still deal in this step. Unseen units are counted apart, so that none is betrayed.

    A new turn is never refused, so past the limit the damage is not dealt, and the card says so.
    """
    return limits.HITS.most - draft.hits_at_ticks[unit.visibility == "unseen"]


def _what_stalls_it(draft: Draft, unit: Unit, acting: Influences) -> Influences:
    """Find what keeps the unit's shield from recovering, if it might have had anything to recover."""
    stalling = of_kinds(acting, "no_recharge")
    shields = unit.condition().pools if stalling else ()
    is_known_to_be_full = unit.visibility == "open" and all(gauge.current >= gauge.normal for gauge in shields)
    return draft.felt_by(unit, stalling) if shields and (unit.incoming or not is_known_to_be_full) else ()


def _pass(draft: Draft, unit: Unit, times: int, stalled_by: Influences, *, is_spared: bool) -> None:
    later = unit.ticked(times, recharges=not stalled_by)
    idle = None if stalled_by else later.idle_order(unit)
    if idle or stalled_by or is_spared or (later is not unit and later.condition() != unit.condition()):
        draft.change(later, events.Ticked, idle=idle, stalled_by=stalled_by, is_spared=is_spared)
    draft.units[unit.id] = later


def _suffer(draft: Draft, unit: Unit, hazard: Influence, damage: str, acting: Influences) -> None:
    if not unit.destroyed:
        draft.hits_at_ticks[unit.visibility == "unseen"] += 1
        zone = zone_called(hazard.name, draft.header.zones)
        source = zone.at if zone and hazard.source != "condition" else None
        (felt,) = draft.felt_by(unit, [hazard])
        game_of(unit).suffer(draft, unit, events.Hazard(name=felt.name, damage=damage), source, acting)

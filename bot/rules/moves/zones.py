"""These moves put zones into a fight, change them, take them away and reveal them."""

from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from fractions import Fraction

from bot.rules import actions, events
from bot.rules.map.typed_orders import check_point
from bot.rules.map.zones import Zone, zone_called
from bot.rules.moves.draft import Draft
from bot.rules.state.encounter import Unit
from bot.rules.values import limits
from bot.rules.values.effects import NO_EFFECTS
from bot.rules.values.names import find, folded, named_in_full, read_name
from bot.rules.values.refusal import Refusal, refuse_options

_USUAL_RADIUS = Fraction(1)
_NEARLY_THE_SAME = 0.88


def zone_from(action: actions.SetZone, old: Zone | None = None) -> Zone:
    """Build the zone that the action describes. Whatever it leaves out stays as the `old` zone had it."""
    at = old.at if old and action.at is None else None if action.at == "everywhere" else action.at
    effects = (old.effects if old else NO_EFFECTS) if action.effect is None else action.effect
    if at is None:
        refuse_options("a zone with no `at` covers the whole fight", radius=action.radius)
        if effects.blocks_fire or not effects:
            raise Refusal("wall_needs_a_place" if effects else "zone_needs_a_place")
    else:
        check_point(at)
    radius = action.radius
    if radius is None:
        radius = old.radius if old and old.at else _USUAL_RADIUS
    limits.RADIUS.check(radius)
    return Zone(
        name=old.name if old else read_name(action.name),
        at=at,
        radius=radius if at else Fraction(0),
        effects=effects,
        is_unseen=action.visibility == "unseen" if action.visibility else bool(old and old.is_unseen),
    )


def set_zone(draft: Draft, action: actions.SetZone) -> None:
    if action.remove:
        _remove(draft, action)
        return
    old = _zone_to_change(action, {zone.name: zone for zone in draft.header.zones})
    new = zone_from(action, old)
    if old is None:
        add_zones(draft, [new])
        return
    if new == old:
        raise Refusal("already_so")
    _must_suit_the_fight(draft, new)
    draft.set(zones=tuple(new if zone is old else zone for zone in draft.header.zones))
    if new.is_unseen == old.is_unseen:
        draft.events.append(events.ZoneSet(zone=new, how="changed"))
    elif new.is_unseen:
        draft.events.append(events.ZoneSet(zone=new, how="hidden", as_last_seen=old))
    else:
        draft.events.append(events.ZoneSet(zone=new, how="revealed"))


def _zone_to_change(action: actions.SetZone, zones: Mapping[str, Zone]) -> Zone | None:
    """Find the zone that the action names, or give None if it is for a new one.

    A slip in the name must not make a zone that covers the whole fight, so without an `at` it is looked for harder.
    """
    is_a_near_miss = get_close_matches(folded(action.name), map(folded, zones), cutoff=_NEARLY_THE_SAME)
    cannot_be_new = action.at is None and (is_a_near_miss or action.radius is not None or not action.effect)
    if named_in_full(action.name, zones) or (zones and cannot_be_new):
        return zones[find(action.name, zones, "zone")]
    return None


def add_zones(draft: Draft, zones: Iterable[Zone]) -> None:
    for zone in zones:
        if zone_called(zone.name, draft.header.zones):
            raise Refusal("zone_exists", name=zone.name)
        _must_suit_the_fight(draft, zone)
        limits.ZONES.check(len(draft.header.zones) + 1)
        draft.set(zones=(*draft.header.zones, zone))
        draft.events.append(events.ZoneSet(zone=zone, how="added"))


def _must_suit_the_fight(draft: Draft, zone: Zone) -> None:
    if zone.is_unseen and draft.header.duel:
        raise Refusal("duel_has_no_unseen_zone")


def _remove(draft: Draft, action: actions.SetZone) -> None:
    given = {"at": action.at, "radius": action.radius, "effect": action.effect, "visibility": action.visibility}
    refuse_options("the zone is being removed", **given)
    zones = {zone.name: zone for zone in draft.header.zones}
    gone = zones.pop(find(action.name, zones, "zone"))
    draft.set(zones=tuple(zones.values()))
    draft.events.append(events.ZoneSet(zone=gone, how="removed"))


def reveal_zones(draft: Draft, names: Collection[str], *, stops_a_command: bool = False) -> None:
    """Show everyone those of the zones with these names that are still unseen."""
    found = {
        zone.name: zone.but(is_unseen=False) for zone in draft.header.zones if zone.is_unseen and zone.name in names
    }
    if found:
        draft.set(zones=tuple(found.get(zone.name, zone) for zone in draft.header.zones))
    draft.events += (
        events.ZoneSet(zone=zone, how="revealed", stops_a_command=stops_a_command) for zone in found.values()
    )


def discover(draft: Draft, action: actions.Discover) -> None:
    reveal_zones(draft, action.zones, stops_a_command=True)


def zone_in_the_way(zones: Iterable[Zone], attacker: Unit, target: Unit) -> Zone | None:
    """Find a zone that blocks fire between two units. A seen one comes first, so that no secret is spent in vain."""
    if not (attacker.position and target.position):
        return None
    blocking = (zone for zone in zones if zone.blocks(attacker.position.at, target.position.at))
    return min(blocking, key=lambda zone: zone.is_unseen, default=None)


def must_have_a_clear_line(draft: Draft, attacker: Unit, target: Unit) -> None:
    if zone := zone_in_the_way(draft.header.zones, attacker, target):
        (wall,) = draft.felt_by(target if attacker.visibility == "unseen" else attacker, [zone.influence])
        raise Refusal("line_is_blocked", zone=wall.name, unit=attacker.name, target=target.name)

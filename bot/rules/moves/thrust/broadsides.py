"""From an attack to the guns that fire in it: a saved salvo, a group's fighters, or the ship's own systems."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules import actions
from bot.rules.base_unit import Aim, BaseUnit, Ref, Weapon
from bot.rules.map.geometry import Position, distance
from bot.rules.moves.damage_text import salvo_for
from bot.rules.questions import WhichArc
from bot.rules.state.encounter import Header
from bot.rules.thrust import gunnery
from bot.rules.thrust.arcs import ARCS, read_arcs
from bot.rules.thrust.damage import Engagement
from bot.rules.thrust.gunnery import ALL_GUNS, Bearing, Broadside, Held
from bot.rules.thrust.salvo import Salvo, must_be_close, write_salvo
from bot.rules.thrust.ship import Ship
from bot.rules.thrust.system_text import Entry, read_entries
from bot.rules.thrust.weapons import Gun
from bot.rules.values import limits
from bot.rules.values.names import fitting, named_in_full
from bot.rules.values.refusal import Refusal, refuse_options

FIGHTERS = "Fighters"


class Loaded(NamedTuple):
    """The guns that fire in an attack, their places on the sheet, and those that were held back."""

    salvo: Salvo
    places: tuple[int, ...] = ()
    held: Held = {}


def mounted(ship: Ship, typed: str | None) -> Weapon | None:
    """A weapon that stands for the ship's own guns, or None if it has none or the text means a saved weapon."""
    has_guns = ship.sortie or any(map(gunnery.is_a_weapon, ship.systems))
    if not has_guns and (ship.weapons or not ship.systems):
        return None
    if typed and _means_a_saved_weapon(ship, typed):
        return None
    return Weapon(name=typed or (FIGHTERS if ship.sortie else ALL_GUNS), damage="")


def _means_a_saved_weapon(ship: Ship, typed: str) -> bool:
    """A whole name wins over the start of one, and a gun's over a saved weapon's. The start of both is refused."""
    saved = fitting(typed, [weapon.name for weapon in ship.weapons])
    if not saved:
        return False
    if named_in_full(typed, saved):
        return not named_in_full(typed, [system.name for system in ship.systems])
    try:
        guns = [ship.systems[place] for call in gunnery.called_for(ship, typed) for place in call.places]
    except Refusal:
        return True
    entry, *others = read_entries(typed)
    is_only_a_name = not (others or entry.is_everything) and entry == Entry(entry.name)
    if is_only_a_name and not named_in_full(typed, [name for gun in guns for name in (gun.name, gun.kind)]):
        names = [*saved[:4], *dict.fromkeys(gun.name for gun in guns)]
        raise Refusal("ambiguous_name", what="weapon", typed=typed, names=names[:8])
    return False


def loaded(attacker: BaseUnit, action: actions.Attack, target: Ref, bearing: Bearing) -> Loaded | WhichArc:
    if action.damage:
        salvo = salvo_for(action.damage)
        limits.HITS.check(len(salvo) * action.shots)
        return Loaded(salvo * action.shots)
    if not isinstance(attacker, Ship) or not (attacker.sortie or attacker.systems):
        raise Refusal("unarmed", unit=attacker.name)
    return _fighters(attacker, action) if attacker.sortie else _own_guns(attacker, action, target, bearing)


def those_that_wait(salvo: Salvo, action: actions.Attack, engagement: Engagement) -> Salvo:
    """The ordnance that waits for point defence. A saved weapon's fighters do not, as there is no group to kill."""
    ordnance = (gun for gun in salvo if gun.mount.threat and not (gun.kind == "fighters" and action.damage))
    return () if engagement.at_fighters else tuple(ordnance)


def _fighters(group: Ship, action: actions.Attack) -> Loaded:
    is_theirs = gunnery.names_all(action.weapon) or fitting(action.weapon or "", [FIGHTERS])
    refuse_options("a group attacks with all of its fighters", weapon=None if is_theirs else True, shots=action.count)
    must_have_an_attack(group)
    must_be_close("a fighter group", action.range)
    return Loaded((Gun("fighters", group.current_hull),))


def must_have_an_attack(group: Ship) -> None:
    if group.this_turn.has_fired:
        raise Refusal("group_has_attacked", unit=group.name)
    if group.sortie and not group.sortie.attacks:
        raise Refusal("group_is_spent", unit=group.name)


def _own_guns(ship: Ship, action: actions.Attack, target: Ref, bearing: Bearing) -> Loaded | WhichArc:
    calls = gunnery.called_for(ship, action.weapon)
    is_named = not gunnery.names_all(action.weapon)
    carried = list(dict.fromkeys(place for call in calls for place in call.places))
    if carried and (action.count or 0) > len(carried):
        raise Refusal("too_few_guns", wanted=action.count, carried=gunnery.in_writing(ship, carried))
    bearing = bearing._replace(has_control=gunnery.has_control(ship, action.target))
    arcs = read_arcs(action.arc) if action.arc else (None,) if is_named else ARCS
    by_arc = {
        arc: gunnery.broadside(ship, calls, bearing._replace(arc=arc), is_named=is_named, most=action.count)
        for arc in arcs
    }
    if len({each.places for each in by_arc.values()}) > 1:
        salvos = {arc: write_salvo(gunnery.salvo_of(ship, each.places)) for arc, each in by_arc.items() if arc}
        return WhichArc(ship.ref, target, salvos)
    firing = by_arc[arcs[0]]
    if not firing.places:
        raise _why_nothing_fires(ship, firing, is_named=is_named)
    is_counted = action.count or any(call.how_many for call in calls)
    places = firing.places if is_counted else firing.places[:: action.split]
    held: Held = {why: guns for why, guns in firing.held.items() if why != "dealt"}
    return Loaded(gunnery.salvo_of(ship, places), places, held)


def _why_nothing_fires(ship: Ship, firing: Broadside, *, is_named: bool) -> Refusal:
    if "fire control" in firing.held:
        return no_control(ship)
    ready = (place for place, each in enumerate(ship.systems) if each.gun and not gunnery.why_not_ready(ship, place))
    to_name = [place for place in ready if not (is_named or gunnery.fires_unasked(ship.systems[place]))]
    held: Held = firing.held | ({"not named": gunnery.in_writing(ship, to_name)} if to_name else {})
    return Refusal("nothing_fires", held=held) if held else Refusal("no_guns", unit=ship.name)


def no_control(ship: Ship) -> Refusal:
    allowed = gunnery.targets_allowed(ship)
    return Refusal("target_too_many", most=allowed) if allowed else Refusal("no_fire_control")


def measured(header: Header, action: actions.Strike, attacker: Position, ship: Ship, target: Position) -> Aim:
    """The range and arc that the map gives. There is an arc only for an attack with the ship's own guns."""
    has_arcs = isinstance(action, actions.Attack) and not action.damage
    return Aim(range=distance(attacker.at, target.at), arc=attacker.side_towards(target.at, ARCS) if has_arcs else None)


def caught_around(header: Header, action: actions.Strike, ship: Ship, ships: Sequence[Ship]) -> tuple[()]:
    raise Refusal("options_do_not_apply", options=["the @"], why="only GURPS has explosions")

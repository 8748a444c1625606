"""Missiles, plasma bolts and fighters, and the point defence for which they wait."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.rules import actions, events
from bot.rules.actions import Guard
from bot.rules.base_unit import Aim, Incoming, Ref
from bot.rules.map.courses import Launching
from bot.rules.map.geometry import distance
from bot.rules.moves.draft import Draft
from bot.rules.moves.thrust.impacts import Cup, land, screening_of
from bot.rules.thrust import gunnery
from bot.rules.thrust.gunnery import why_not_ready
from bot.rules.thrust.point_defence import KILLS, REACH, Threat, intercept
from bot.rules.thrust.salvo import read_salvo, write_salvo
from bot.rules.thrust.ship import Ship, are_close, as_ship
from bot.rules.thrust.weapons import Gun
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal, refuse_options


class Defender(NamedTuple):
    """Guns of one kind that can fire in point defence."""

    unit: Ref
    gun: str
    ready: int
    usually: int  # how many fire unless others are chosen


def threat_of(attack: Incoming) -> Threat:
    threat = read_salvo(attack.damage)[0].mount.threat
    assert threat  # nothing else waits
    return threat


def ready(ship: Ship, threat: Threat) -> dict[str, list[int]]:
    """The places of the guns that can fire at this threat, by the guns' name, with the PDS first."""
    guns: dict[str, list[int]] = {"pds": []}
    ship = ship.in_action
    for place, system in enumerate(() if ship.destroyed else ship.systems):
        if system.gun and system.gun.defence in KILLS[threat] and not why_not_ready(ship, place):
            guns.setdefault(system.name, []).append(place)
    return guns


def pds_ready(ship: Ship) -> int:
    return len(ready(ship, "salvo")["pds"])


def own_pds(ship: Ship) -> tuple[Guard, ...]:
    return (Guard(unit=ship.id, gun="pds", count=pds_ready(ship)),)


def can_cover(friend: Ship, ship: Ship, attack: Incoming) -> bool:
    if not (friend.is_allied_with(ship) and are_close(friend, ship)) or friend.id in {ship.id, attack.by.id}:
        return False
    return any(system.kind == "adfc" and system.works for system in friend.in_action.systems)


def defenders(ship: Ship, others: Sequence[Ship], attack: Incoming) -> list[Defender]:
    own = ready(ship, threat_of(attack)).items()
    guns = [Defender(ship.ref, gun, len(places), len(places) if gun == "pds" else 0) for gun, places in own]
    guns += [Defender(friend.ref, "pds", pds_ready(friend), 0) for friend in others if can_cover(friend, ship, attack)]
    return [each for each in guns if each.ready]


def send(draft: Draft, action: actions.Attack, gun: Gun, cup: Cup, **facts: Any) -> None:
    target = as_ship(draft.unit(action.target))
    attack = _incoming(draft, facts["by"], target, gun).but(bypass=action.bypass)
    _send(draft, target, attack, cup, at_once=draft.auto_rolls(target), range=action.range, **facts)


def home_in(draft: Draft, by: Ref, target_id: int, gun: Gun) -> None:
    """Attack with ordnance in the plotted move, which never refuses. An unseen ship answers at once, with no id."""
    target = as_ship(draft.unit(target_id))
    if target.visibility == "unseen":
        _resolve(draft, target, _incoming(draft, by, target, gun), own_pds(target), Cup(draft.dice))
        return
    at_once = len(target.incoming) >= limits.INCOMING.most or draft.auto_rolls(target)
    _send(
        draft,
        target,
        _incoming(draft, by, target, gun),
        Cup(draft.dice),
        at_once=at_once,
        by=by,
        range=None,
        from_systems=True,
    )


def _incoming(draft: Draft, by: Ref, target: Ship, gun: Gun) -> Incoming:
    influences = screening_of(draft, target)
    return Incoming(id=0, by=by, weapon=str(gun), damage=str(gun), hits=1, facing="screen", influences=influences)


def _send(draft: Draft, target: Ship, attack: Incoming, cup: Cup, /, *, at_once: bool, **facts: Any) -> None:
    attack_id = draft.attack_id(hits=True)
    facts["damage"] = attack.damage
    if at_once or target.destroyed or draft.cannot_wait(target):
        draft.change(target, events.OrdnanceFired, attack=None, **facts)
        _resolve(draft, target, attack, own_pds(target), cup)
        return
    limits.INCOMING.check(len(target.incoming) + 1)
    waiting = target.but(incoming=(*target.incoming, attack.but(id=attack_id)))
    draft.change(waiting, events.OrdnanceFired, attack=attack_id, pds=pds_ready(target), **facts)


def defend(draft: Draft, ship: Ship, action: actions.Defend) -> None:
    attack = next((each for each in ship.incoming if each.id == action.attack), None)
    if attack is None:
        if ship.destroyed and any(each.id == action.attack for each in draft.at_first.unit(ship.id).incoming):
            return  # an earlier answer in this step destroyed it
        raise Refusal("attack_answered")
    why = "point defence is rolled as it stands"
    refuse_options(
        why,
        modifier=action.modifier or None,
        dodged=action.dodged or None,
        using=None if action.if_able else action.using,
    )
    if attack not in ship.answerable and not draft.is_a_replay:
        raise Refusal("earlier_attack_first", unit=ship.name)
    index = ship.incoming.index(attack)
    later = ship.incoming[index + 1 :]
    guards = () if action.dodged == 0 else own_pds(ship) if action.guards is None else action.guards
    ship = ship.but(incoming=ship.incoming[:index])
    draft.units[ship.id] = ship
    _resolve(draft, ship, attack, guards, Cup(draft.dice))
    ship = as_ship(draft.unit(ship.id)).ticked(attack.ticks_waiting)
    draft.units[ship.id] = ship if ship.destroyed else ship.but(incoming=(*ship.incoming, *later))


def caught_up(ship: Ship) -> Ship:
    """The ship with its waiting ticks passed. A replay needs it, as nobody could answer an attack that it adds."""
    incoming = tuple(attack.but(since=()) for attack in ship.incoming)
    return ship.but(incoming=()).ticked(ship.ticks_waiting).but(incoming=incoming)


def _resolve(draft: Draft, ship: Ship, attack: Incoming, guards: tuple[Guard, ...], cup: Cup) -> None:
    """Resolve ordnance that reaches a ship: point defence is rolled first, then the lock-on, then damage."""
    (gun,) = read_salvo(attack.damage)
    shot_down = 0
    group = draft.units.get(attack.by.id) if gun.kind == "fighters" else None
    if isinstance(group, Ship):  # it may have lost some while it waited
        gun = gun._replace(rating=min(gun.rating, group.in_action.current_hull))
    for defender in dict.fromkeys((ship.id, *(guard.unit for guard in guards))):
        its_guns = [guard for guard in guards if guard.unit == defender and gun.rating]
        shot_down += _fire_on(draft, as_ship(draft.unit(defender)), ship, attack, its_guns, cup)
    if isinstance(group, Ship) and gun.rating and shot_down:
        group = as_ship(draft.unit(group.id))
        draft.change(group.but(current_hull=max(0, group.current_hull - shot_down)), events.ShotDown)
    ship = as_ship(draft.unit(ship.id))
    engagement = ship.engaged(None, draft.header.rerolls, attack.influences, bypass=attack.bypass)
    land(
        draft,
        ship,
        (gun,),
        engagement,
        cup,
        shot_down=shot_down,
        by=attack.by,
        follows=True,
        influences=attack.influences,
    )


def _fire_on(draft: Draft, defender: Ship, ship: Ship, attack: Incoming, guards: list[Guard], cup: Cup) -> int:
    """Fire one ship's point defence, and give its kills. A replay makes do with the guns that are there."""
    threat = threat_of(attack)
    is_a_friend = defender.id != ship.id
    shots = []
    for guard in guards:
        may_fire = not is_a_friend or (guard.gun == "pds" and can_cover(defender, ship, attack))
        places = ready(defender, threat).get(guard.gun, [])[: guard.count] if may_fire else []
        if len(places) < guard.count and not draft.is_a_replay:
            raise Refusal("cannot_defend", unit=defender.name, guns=f"{guard.count}x {guard.gun}")
        if guns := gunnery.salvo_of(defender, places):
            assert guns[0].defence
            dice = cup.dice.for_roll("point defence", defender.id, attack.by.id, f"{guard.gun} at {attack.damage}")
            shot = intercept(guns[0].defence, len(guns), threat, draft.header.rerolls, dice)
            shots.append(shot.but(gun=write_salvo(guns)))
            defender = gunnery.having_fired(defender, places)
    if shots or not is_a_friend:
        facts = {"by": attack.by, "damage": attack.damage, "for_a_friend": is_a_friend, "entered": bool(cup.entered)}
        if is_a_friend and defender.position and ship.position:
            facts["measured"] = Aim(range=distance(defender.position.at, ship.position.at))
        draft.change(defender, events.Intercepted, shots=tuple(shots), **facts)
    return sum(shot.points for shot in shots)


def arrive(draft: Draft, launches: Sequence[tuple[int, Launching]]) -> None:
    """Let launched ordnance find its targets. Unseen ships come last, so nothing in the open depends on them."""
    ships = [unit for unit in draft.units.values() if isinstance(unit, Ship) and not (unit.destroyed or unit.sortie)]
    in_the_open: list[tuple[Ship, Ship, Launching]] = []
    hidden: list[tuple[Ship, Ship, Launching]] = []
    for unit_id, launch in launches:
        by = as_ship(draft.unit(unit_id))
        found = _targets_of(draft, by, launch, ships)
        seen = [(by, ship, launch) for ship in found if ship.visibility != "unseen"]
        # The plotted move cannot be refused, so past the limit, ordnance is wasted and the card says so.
        is_too_many = len(in_the_open) + len(seen) > limits.HITS.most
        fate = "too many" if is_too_many else "found" if seen else "nothing there"
        draft.change(by, events.OrdnanceLaunched, gun=launch.gun, at=launch.at, fate=fate)
        if not is_too_many:
            in_the_open += seen
            hidden += [(by, ship, launch) for ship in found if ship.visibility == "unseen"]
    for by, ship, launch in (*in_the_open, *hidden[: limits.HITS.most]):
        home_in(draft, by.ref, ship.id, read_salvo(launch.gun)[0])


def _targets_of(draft: Draft, by: Ship, launch: Launching, ships: Sequence[Ship]) -> list[Ship]:
    """The ships attacked: all in reach for a plasma bolt, and the nearest enemy that is not unseen for a missile."""
    away = {ship.id: distance(launch.at, ship.position.at) for ship in ships if ship.position}
    near = [ship for ship in ships if ship.id in away and away[ship.id] <= REACH]
    if read_salvo(launch.gun)[0].mount.threat == "plasma bolt":
        return near
    enemies = [ship for ship in near if ship.visibility != "unseen" and not ship.is_spared_by(by, draft.gms)]
    return sorted(enemies, key=lambda ship: away[ship.id])[:1]

"""A Full Thrust ship's choices: its deeds, which guns it can fire from where, and what they are likely to do."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from bot.rules import actions
from bot.rules.base_unit import Aim, Weapon, saved_weapons
from bot.rules.choices.forecast import AimOptions, Circumstances, Forecast, LikelyHit, Reaches
from bot.rules.moves.damage_text import salvo_for
from bot.rules.moves.thrust import broadsides
from bot.rules.moves.thrust.ordnance import pds_ready
from bot.rules.state.encounter import Header
from bot.rules.thrust import gunnery, hangars, system_damage
from bot.rules.thrust.arcs import ARCS, write_arcs
from bot.rules.thrust.damage import Engagement, Screen
from bot.rules.thrust.gunnery import ALL_GUNS, Bearing
from bot.rules.thrust.point_defence import REACH
from bot.rules.thrust.salvo import Salvo, read_salvo, split_by_range, write_salvo
from bot.rules.thrust.ship import Ship
from bot.rules.thrust.weapons import Gun
from bot.rules.values.refusal import Refusal

_RINGS = 4  # of range, on the map
_ON_MOST_SHIPS = ("drive", "fire control", "ftl", "generator", "pds", "adfc", "hangar", "magazine")


def deeds(ship: Ship, allies: Sequence[Ship]) -> Iterator[actions.Part]:
    aboard = len(hangars.hangars(ship, full=True))
    yield from (actions.Launch(unit=ship.id, groups=groups) for groups in range(aboard, 0, -1))
    if ship.sortie or hangars.groups_of(ship, allies):
        yield actions.Launch(unit=ship.id, recall=True)
    broken = dict.fromkeys(
        str(system) for system in system_damage.with_generators(ship) if system_damage.can_be_mended(system)
    )
    for system in broken if ship.systems else [None]:
        yield from (actions.Repair(unit=ship.id, parties=parties, system=system) for parties in (1, 2, 3))
    yield from (actions.Switch(unit=ship.id, up=up) for up in (True, False))
    yield from (actions.SetCondition(unit=ship.id, name=tag.name, remove=True) for tag in ship.status.conditions)


def arsenal(ship: Ship) -> Sequence[Weapon]:
    """What the ship can fire now: all of its guns, then each kind. A kind that runs out can also be fired singly."""
    if broadsides.mounted(ship, None) is None:
        return saved_weapons(ship)
    if ship.sortie:
        broadsides.must_have_an_attack(ship)
        return [Weapon(name=broadsides.FIGHTERS, damage="")]
    ready = gunnery.salvo_of(
        ship, (place for place in range(len(ship.systems)) if not gunnery.why_not_ready(ship, place))
    )
    names = [ALL_GUNS] if any(not gun.must_be_named for gun in ready) else []
    for gun in sorted(dict.fromkeys(ready), key=lambda gun: gun.kind == "pds" or not gun.must_be_named):
        runs_out = gun.must_be_named and gun.kind != "pds"
        names += [f"1x {gun}", str(gun)] if runs_out and ready.count(gun) > 1 else [str(gun)]
    saved = [weapon for weapon in ship.weapons if broadsides.mounted(ship, weapon.name) is None]
    if not (names or saved):
        raise Refusal("nothing_left_to_fire", unit=ship.name)
    return [*(Weapon(name=name, damage="") for name in names), *saved]


def is_kept_back(weapon: Weapon, target: Ship) -> bool:
    return weapon.name == "pds" and not (weapon.damage or target.sortie)


def aims(attacker: Ship, weapon: Weapon, target: Ship) -> dict[Aim, str]:
    """An aim for each stretch of range, in each run of arcs, within which no gun's dice change."""
    if attacker.sortie and not weapon.damage:
        return {Aim(range=Fraction(REACH)): str(Gun("fighters", attacker.current_hull))}
    if weapon.damage:
        edges = _band_edges(salvo_for(weapon.damage), target) or [0]
        return {Aim(range=Fraction(edge)): weapon.damage for edge in edges}
    if not target.sortie and _is_all_its_guns(attacker, weapon.name):
        return {}
    calls = gunnery.called_for(attacker, weapon.name)
    is_named = weapon.name != ALL_GUNS
    arcs_of: dict[tuple[int, ...], list[str]] = {}
    for arc in ARCS:
        bearing = Bearing(arc=arc, at_fighters=target.sortie is not None)
        arcs_of.setdefault(gunnery.broadside(attacker, calls, bearing, is_named=is_named).places, []).append(arc)
    salvos = {
        write_arcs(arcs) or None: gunnery.salvo_of(attacker, places) for places, arcs in arcs_of.items() if places
    }
    return {
        Aim(range=Fraction(edge), arc=arcs): write_salvo(gun for gun in salvo if gun.reach >= edge)
        for arcs, salvo in salvos.items()
        for edge in _band_edges(salvo, target)
    }


def _is_all_its_guns(ship: Ship, name: str) -> bool:
    """Whether the ship has only this kind of gun, which All guns then stands for."""
    names = (system.name for system in ship.systems if gunnery.fires_unasked(system))
    return next(names, None) == name and all(other == name for other in names)


def _band_edges(salvo: Salvo, target: Ship) -> list[int]:
    return [REACH] if target.sortie else sorted({edge for gun in salvo for edge in gun.band_edges})


def system_names(ship: Ship | None) -> Sequence[str]:
    """The names of a ship's systems, or for one whose figures are hidden, of those that most ships have."""
    if ship is None:
        return _ON_MOST_SHIPS
    return list(dict.fromkeys(str(system) for system in system_damage.with_generators(ship)))


def aim_options(weapon: Weapon, target: Ship | None) -> AimOptions | None:
    if "needle" not in weapon.damage or (target and not target.systems):
        return None
    standing = target and {str(system) for system in system_damage.with_generators(target) if system.works}
    return AimOptions(systems=[name for name in system_names(target) if standing is None or name in standing])


def forecast(
    header: Header, attack: actions.Attack, attacker: Ship, target: Ship | None, acting: Circumstances
) -> Forecast | None:
    screening = target.screening_among(acting.on_the_target) if target else ()
    unscreened = Engagement(Screen(), attack.range, header.rerolls)
    engagement = target.engaged(attack.range, header.rerolls, screening, bypass=attack.bypass) if target else unscreened
    loaded = broadsides.loaded(
        attacker, attack, target or attacker, Bearing(attack.range, None, engagement.at_fighters)
    )
    assert isinstance(loaded, broadsides.Loaded)  # it has been tried on the rules
    salvo, _ = split_by_range(loaded.salvo, engagement)
    pds = pds_ready(target) if target and broadsides.those_that_wait(salvo, attack, engagement) else 0
    try:
        to_hit, mean = _chance_and_mean(salvo, engagement, pds)
    except Refusal:  # too many dice to follow
        return None
    average = LikelyHit(mean / to_hit if to_hit else 0)
    before = target.condition() if target else None
    guns = "" if attack.damage else write_salvo(salvo)
    return Forecast(to_hit, average, before=before, salvo=guns, pds=pds, influences=screening)


@lru_cache(maxsize=256)
def _chance_and_mean(salvo: Salvo, engagement: Engagement, pds: int) -> tuple[float, float]:
    from bot.rules.thrust.odds import spread  # numpy is loaded only once odds are wanted

    dealt = spread(salvo, engagement, pds)
    return sum(chance for points, chance in enumerate(dealt.chances, dealt.lowest) if points), dealt.mean


def reaches(header: Header, ship: Ship) -> Reaches:
    """The ship's arcs and range bands. With many guns, only the multiples of 12 and the farthest are kept."""
    working = gunnery.salvo_of(ship, (place for place, system in enumerate(ship.systems) if system.works))
    saved = (gun for weapon in ship.weapons for gun in read_salvo(weapon.damage))
    edges = sorted({edge for gun in (*working, *saved) for edge in gun.band_edges})
    if len(edges) > _RINGS:
        edges = [edge for edge in edges if edge % 12 == 0 or edge == edges[-1]]
    return Reaches((), [REACH]) if ship.sortie else Reaches(ARCS, edges)

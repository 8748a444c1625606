"""This is how a tactic sizes up a Full Thrust ship: its guns, and how much it can take."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, dist, inf
from typing import Any, NamedTuple, Self, cast

from bot.rules.allowance import has_some_left
from bot.rules.base_unit import Weapon
from bot.rules.map.geometry import sector
from bot.rules.moves.damage_text import salvo_for
from bot.rules.moves.thrust.broadsides import FIGHTERS
from bot.rules.moves.thrust.ordnance import pds_ready
from bot.rules.secrecy.views import MaskedUnit
from bot.rules.tactics.combatant import LEAST_THREAT, LEFT, Combatant, Shot, Spot
from bot.rules.thrust import gunnery
from bot.rules.thrust.arcs import ARCS
from bot.rules.thrust.damage import Engagement, Screen
from bot.rules.thrust.point_defence import REACH
from bot.rules.thrust.ship import Ship, Sortie
from bot.rules.thrust.systems import A_GROUP, System
from bot.rules.thrust.weapons import Gun
from bot.rules.values.effects import Influence
from bot.rules.values.refusal import Refusal

_USUAL_RANGE = 12  # inches, at which a ship's threat is measured
_CLOSES_BY = 6  # inches a turn off the map, and to no nearer than this
_MOST_DICE = 12  # of one gun that are worked out exactly. More are taken to do as much again
_WORTH_ITS_ONE_SHOT = 0.6  # of the damage that it would do at the closest range


@lru_cache(maxsize=4096)
def _mean(gun: Gun, engagement: Engagement, pds: int) -> float:
    from bot.rules.thrust.odds import spread  # numpy is loaded only once odds are wanted

    if gun.kind != "flat" and gun.rating > _MOST_DICE:
        return _mean(gun._replace(rating=_MOST_DICE), engagement, pds) * gun.rating / _MOST_DICE
    return spread((gun,), engagement, min(pds, _MOST_DICE)).mean


@lru_cache(maxsize=8192)
def mean_damage(gun: Gun, inches: int, screen: Screen, rerolls: bool, *, at_fighters: bool, pds: int = 0) -> float:
    """Give the damage that a gun does on average, or the fighters that it shoots down. It is 0 out of range."""
    if inches > (REACH if at_fighters or gun.kind == "fighters" else gun.reach) or (at_fighters and not gun.defence):
        return 0
    edge = next((Fraction(edge) for edge in gun.band_edges if inches <= edge), None)
    return _mean(gun, Engagement(screen, edge, rerolls, at_fighters), pds if gun.mount.threat else 0)


class Mounted(NamedTuple):
    """This is one gun, with the arcs in which it bears and the weapon that an attack names to fire it."""

    gun: Gun
    arcs: frozenset[str]
    weapon: Weapon
    place: int | None = None  # on the ship's sheet


_ALL_ROUND = frozenset(ARCS)
_ALL_GUNS = Weapon(name=gunnery.ALL_GUNS, damage="")
_FIGHTERS = Weapon(name=FIGHTERS, damage="")


@lru_cache(maxsize=1024)
def _mounted(system: System, place: int) -> Mounted | None:
    gun = system.gun
    if gun is None or not system.works:
        return None
    weapon = Weapon(name=str(gun), damage="") if gun.must_be_named else _ALL_GUNS
    return Mounted(gun, frozenset(filter(system.bears, ARCS)), weapon, place)


class ShipCombatant(Combatant[Ship]):
    """This is a Full Thrust ship or fighter group, as a tactic sizes it up."""

    @classmethod
    def guess(cls, masked: MaskedUnit, model: Ship) -> Ship:
        hull = A_GROUP if masked.is_a_group else model.hull
        left = 0 if masked.is_destroyed else max(1, round(hull * LEFT[masked.words.health or "unhurt"]))
        known: dict[str, Any] = {**dict(masked.ref), "side": masked.side, "position": masked.position}
        if masked.is_a_group:
            return Ship(**known, hull=hull, current_hull=left, sortie=Sortie())
        is_screened = any(word != "down" for _, word in masked.words.shields)
        systems = tuple(system.as_new() for system in model.systems)
        screen: Any = "standard" if is_screened else "none"
        return Ship(**known, hull=hull, current_hull=left, screen=screen, systems=systems, weapons=model.weapons)

    # What it can take

    @cached_property
    def life(self) -> int:
        return max(1, self.unit.current_hull + sum(self.unit.current_armor))

    @cached_property
    def _screen(self) -> Screen:
        return self.unit.active_screen

    def _screen_at(self, spot: Spot) -> Screen:
        if not (spot.effects.screen or spot.effects.screens_down):
            return self._screen
        return self.unit.screen_under((Influence(name="", effects=spot.effects, source="zone"),))

    def harm_from(self, damage: str) -> float:
        with suppress(Refusal):  # it is damage for the other game
            rerolls = self.ground.rerolls
            guns = salvo_for(damage)
            return sum(mean_damage(gun, 0, self._screen, rerolls, at_fighters=False) for gun in guns) / self.life
        return 0

    # What it can do

    @cached_property
    def guns(self) -> list[Mounted]:
        """List the guns that work, whether or not they have fired in this turn."""
        ship = self.unit
        if ship.sortie:
            fighters = Mounted(Gun("fighters", ship.current_hull), _ALL_ROUND, _FIGHTERS)
            return [fighters] if ship.sortie.attacks and ship.current_hull else []
        key = "guns", ship.id, ship.visibility
        systems, guns = self.ground.worked_out.get(key, (None, []))
        if systems != ship.systems:
            guns = [each for place, system in enumerate(ship.systems) if (each := _mounted(system, place))]
            guns = [each for each in guns if each.gun.kind != "salvo launcher" or any(s.loads for s in ship.systems)]
            saved = ((weapon, salvo_for(weapon.damage) * weapon.shots) for weapon in ship.weapons)
            guns += [Mounted(gun, _ALL_ROUND, weapon) for weapon, salvo in saved for gun in salvo]
            self.ground.worked_out[key] = ship.systems, guns
        return cast(list[Mounted], guns)

    @property
    def is_armed(self) -> bool:
        return bool(self.guns)

    @cached_property
    def threat(self) -> float:
        inches = REACH if self.unit.sortie else _USUAL_RANGE
        rerolls = self.ground.rerolls
        means = (mean_damage(each.gun, inches, Screen(), rerolls, at_fighters=False) for each in self.guns)
        return max(LEAST_THREAT, sum(means))

    def _bearing(self, here: Spot, target: Self, there: Spot) -> tuple[float, str]:
        """Give the range and the arc to the target.

        Off the map, it is taken to close from the last range that was given between the two, and always to come
        within its guns' reach. The arc is then the one in which most guns bear.
        """
        if here.at and there.at:
            return round(dist(here.at, there.at), 2), ARCS[sector(here.at, here.heading, there.at, len(ARCS))]
        is_close = self.unit.sortie or target.unit.sortie
        farthest = REACH if is_close else max((each.gun.reach for each in self.guns), default=inf)
        arc = max(ARCS, key=lambda arc: sum(arc in each.arcs for each in self.guns))
        closed_to = max(_CLOSES_BY, float(self.last_range_to(target) or 0) - _CLOSES_BY)
        return min(closed_to, farthest), arc

    @cached_property
    def _damages(self) -> dict[tuple[int, str, Screen, bool], float]:
        """Give what has been worked out of the damage of these guns, by range, arc and target."""
        key = "damages", *((each.gun, each.arcs) for each in self.guns)
        return cast(dict[tuple[int, str, Screen, bool], float], self.ground.worked_out.setdefault(key, {}))

    def firepower(self, here: Spot, target: Self, there: Spot) -> float:
        if self.ground.is_blocked(here.at, there.at):
            return 0
        away, arc = self._bearing(here, target, there)
        key = inches, _, screen, at_fighters = ceil(away), arc, target._screen_at(there), bool(target.unit.sortie)
        damage = self._damages.get(key)
        if damage is None:
            bearing = (each.gun for each in self.guns if arc in each.arcs)
            means = (mean_damage(gun, inches, screen, self.ground.rerolls, at_fighters=at_fighters) for gun in bearing)
            damage = self._damages[key] = sum(means)
        return min(1, damage / target.life)

    def could_hit(self, target: Self) -> bool:
        """Say whether any of its guns has the range. Their arcs do not count, since it could turn."""
        reach = REACH if target.unit.sortie else max((each.gun.reach for each in self.guns), default=0)
        if self.unit.sortie:
            reach = REACH + float(self.unit.farthest(Fraction(1)) or 0)
        return self.is_armed and self.distance_to(target) <= reach and not self.ground.is_blocked(self.at, target.at)

    @cached_property
    def _ready_guns(self) -> list[Mounted]:
        ship = self.unit
        if ship.sortie:
            return [] if ship.this_turn.has_fired else self.guns
        is_launched_by_order = bool(self.at and self.ground.is_plotted)
        return [
            each
            for each in self.guns
            if (
                has_some_left(ship, each.weapon.name)
                if each.place is None
                else not (gunnery.why_not_ready(ship, each.place) or (is_launched_by_order and each.gun.mount.threat))
            )
        ]

    @property
    def is_ready_to_fire(self) -> bool:
        return bool(self._ready_guns)

    def shots_at(self, target: Self, *, faces_only_fighters: bool) -> Iterator[Shot]:
        ship, at_fighters = self.unit, bool(target.unit.sortie)
        if self.ground.is_blocked(self.at, target.at):
            return
        if not (at_fighters or gunnery.has_control(ship, target.unit.id)):
            return
        away, arc = self._bearing(self.spot, target, target.spot)
        screen, rerolls = target._screen_at(target.spot), self.ground.rerolls
        damages: dict[str, tuple[Weapon, float]] = {}
        for gun, arcs, usual_weapon, place in self._ready_guns:
            is_kept_for_defence = gun.kind == "pds" and not faces_only_fighters
            if arc not in arcs or is_kept_for_defence:
                continue
            pds = target._pds if gun.mount.threat else 0
            mean = mean_damage(gun, ceil(away), screen, rerolls, at_fighters=at_fighters, pds=pds)
            if mean and not self._saves(gun, mean, screen, pds):
                weapon = Weapon(name=str(gun), damage="") if at_fighters and place is not None else usual_weapon
                damages[weapon.name] = weapon, damages.get(weapon.name, (weapon, 0))[1] + mean
        for weapon, damage in damages.values():
            options: dict[str, Any] = {} if self.at and target.at else {"range": Fraction(str(away))}
            if options and ship.systems and not weapon.damage:
                options["arc"] = arc
            yield Shot(weapon, options, 1, min(1, damage / target.life))

    @cached_property
    def _pds(self) -> int:
        return pds_ready(self.unit)

    def _saves(self, gun: Gun, mean: float, screen: Screen, pds: int) -> bool:
        """Say whether a gun that fires only once is kept for a closer range. A ship that is badly hurt keeps none."""
        if not gun.mount.one_shot or 2 * self.unit.current_hull < self.unit.hull:
            return False
        at_best = mean_damage(gun, 0, screen, self.ground.rerolls, at_fighters=False, pds=pds)
        return mean < _WORTH_ITS_ONE_SHOT * at_best

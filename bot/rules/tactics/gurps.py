"""This is how a tactic sizes up a GURPS unit: its attacks, and how much it can take."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from math import ceil, dist, inf
from typing import Any, NamedTuple, Self, cast

from bot.rules.allowance import has_some_left
from bot.rules.base_unit import Weapon
from bot.rules.choices.gurps import has_weaknesses
from bot.rules.gurps.damage_notation import read_stored_damage
from bot.rules.gurps.defences import Threat, defence_rolls
from bot.rules.gurps.explosions import explodes
from bot.rules.gurps.facings import FACINGS, Facings
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.injury import DEAD_AT
from bot.rules.gurps.shields import AnyShield
from bot.rules.gurps.shields.base import Unshielded
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.video_game import VideoGame
from bot.rules.gurps.to_hit import can_be_aimed
from bot.rules.map.geometry import ROUNDING, sector
from bot.rules.secrecy.views import MaskedUnit
from bot.rules.tactics.combatant import LEAST_THREAT, LEFT, Combatant, Shot, Spot
from bot.rules.tactics.gurps_harm import Exposure, Harm, blast_radius, fragments_at, harm_to, level_of, odds_at
from bot.rules.values.locations import Location, section_behind
from bot.rules.values.refusal import Refusal
from bot.rules.values.status import Status, Tag

_USUAL_HP = 10  # of a unit that has none saved
_USUAL_PENALTY = 3  # to hit, at which a unit's threat is measured
_IF_IT_MAY_LOSE_TURNS = 0.4  # what its threat is multiplied by
_CALLED_SHOTS: tuple[Location, ...] = ("vitals", "face", "skull")
_WORTH_CALLING = 0.85  # a called shot must be clearly better than a plain one
_SURE_ENOUGH_TO_CALL = 0.7  # the chance to hit below which no location is called
_A_FAIR_CHANCE = 0.1
_SCATTER = 2  # yards by which a bystander is taken to be nearer to a blast, in case it misses
_WEAPONS_WEIGHED = 12


class Armament(NamedTuple):
    """This is a weapon with its figures as plain numbers, which are quick to work with."""

    weapon: Weapon
    skill: int
    half: float  # yards
    most: float
    is_melee: bool
    explodes: bool
    average: int  # damage
    calls: tuple[Location, ...]  # the locations that are worth aiming it at


@lru_cache(maxsize=512)
def _armament(weapon: Weapon) -> Armament:
    damage, reach = read_stored_damage(weapon.damage), weapon.reach
    calls = () if damage.location or explodes(damage) else _CALLED_SHOTS
    return Armament(
        weapon,
        skill=weapon.skill or 0,
        half=float(reach.half) if reach and reach.half else inf,
        most=float(reach.most) if reach else inf,
        is_melee=weapon.is_melee,
        explodes=explodes(damage),
        average=sum(part.average for part in damage.parts),
        calls=tuple(call for call in calls if can_be_aimed(damage, call)),
    )


class GurpsCombatant(Combatant[GurpsUnit]):
    """This is a GURPS character or vessel, as a tactic sizes it up."""

    @classmethod
    def guess(cls, masked: MaskedUnit, model: GurpsUnit) -> GurpsUnit:
        hp, said = model.hp or _USUAL_HP, masked.words
        points = {facing: round(2 * hp * LEFT[word]) for facing, word in said.shields}
        shield: AnyShield = Unshielded()
        if len(points) > 1:
            shield = Depleting(dr=2, facings=cast(Facings, len(points)), pool_override=2 * hp, points=points)
        elif points or said.layers:
            words = [word for _, word in (*said.shields, *said.layers)]
            shield = VideoGame(dr=2 * hp * len(words), points=sum(round(2 * hp * LEFT[word]) for word in words))
        return GurpsUnit(
            **dict(masked.ref),
            side=masked.side,
            position=masked.position,
            hp=hp,
            current_hp=DEAD_AT * hp if masked.is_destroyed else round(hp * LEFT[said.health or "unhurt"]),
            ht=10,
            dodge=8,
            shield=shield,
            weapons=model.weapons,
            status=Status(conditions=tuple(Tag(name=name) for name in said.conditions)),
        )

    # What it can take

    @cached_property
    def life(self) -> float:
        """Give the injury that is likely to bring it down. One that makes no HT rolls fights on until destroyed."""
        hp, left = self.unit.hp, self.unit.current_hp
        if not hp:
            return _USUAL_HP
        return max(left + hp / 2, hp / 4) if self.unit.ht else max(1, left - DEAD_AT * hp)

    @cached_property
    def points(self) -> dict[str, tuple[int, ...]]:
        """Give for each facing the wear that each of its pools could still take there."""
        pools = self.unit.pools
        return {
            facing: tuple(
                pool.endurance(facing).left if pool.gauges() and pool.gauge_on(facing).up else 0 for pool in pools
            )
            for facing in self.unit.shield.facing_names
        }

    @cached_property
    def _facings(self) -> tuple[str, ...]:
        return self.unit.shield.facing_names

    @cached_property
    def _has_sections(self) -> bool:
        return self.unit.armor.has_sections

    @cached_property
    def _defences(self) -> tuple[int | None, int | None]:
        """Give the level of its best defence against a ranged attack, and then against a melee one."""
        unit = self.unit
        at_range = unit.effective_dodge
        in_melee = defence_rolls(unit, Threat(is_melee=True))[:1] if unit.parry or unit.block else []
        return at_range, in_melee[0].level if in_melee else at_range

    @cached_property
    def _harms(self) -> dict[tuple[str, Exposure], Harm]:
        """Give what has been worked out of hits on this unit. That holds for as long as its pools work the same."""
        unit = self.unit
        build = unit.id, unit.visibility, *(pool.wear_key for pool in unit.pools)
        return cast(dict[tuple[str, Exposure], Harm], self.ground.worked_out.setdefault(build, {}))

    def _share(self, damage: str, hits: float, exposure: Exposure) -> float:
        harm = self._harms.get((damage, exposure))
        if harm is None:
            unit = self.unit if self.unit.hp else self.unit.but(hp=_USUAL_HP, current_hp=_USUAL_HP)
            harm = self._harms[damage, exposure] = harm_to(unit, read_stored_damage(damage), exposure)
        return harm.share(hits, self.points[exposure.facing], self.life)

    def side_towards(self, own: Spot, other: Spot) -> str:
        """Give the facing that it turns to the other spot. Off the map an attacker chooses, so that is its weakest."""
        facings = self._facings
        if len(facings) == 1:
            return facings[0]
        if own.at and other.at:
            return facings[sector(own.at, own.heading, other.at, len(facings))]
        return min(facings, key=self.points.__getitem__)

    def _exposure(self, own: Spot, other: Spot, location: Location | None, *, is_halved: bool) -> Exposure:
        facing = self.side_towards(own, other)
        if self._has_sections:
            side = facing
            if len(self.points) == 1 and own.at and other.at:
                side = FACINGS[4][sector(own.at, own.heading, other.at, 4)]
            location = section_behind(side)
        return Exposure(facing, location, is_halved, 0, own.effects.dr, own.effects.screens_down)

    def harm_from(self, damage: str) -> float:
        with suppress(Refusal):  # it is damage for the other game
            return self._share(damage, 1, Exposure(self.unit.shield.facing_names[0]))
        return 0

    # What it can do

    @cached_property
    def arms(self) -> list[Armament]:
        """List its weapons that have a skill to roll against."""
        key = "arms", self.unit.id, self.unit.visibility
        if key not in self.ground.worked_out:
            usable = [weapon for weapon in self.unit.weapons if weapon.skill is not None]
            self.ground.worked_out[key] = list(map(_armament, usable[:_WEAPONS_WEIGHED]))
        return cast(list[Armament], self.ground.worked_out[key])

    @property
    def is_armed(self) -> bool:
        return bool(self.arms)

    @cached_property
    def _is_a_vessel(self) -> bool:
        return self.unit.is_a_vessel

    @cached_property
    def threat(self) -> float:
        damages = []
        for each in self.arms:
            odds = odds_at(each.skill - _USUAL_PENALTY, each.weapon.shots, each.weapon.recoil, None)
            damages.append(odds.lands * odds.hits * each.average / (2 if each.is_melee or each.explodes else 1))
        unit = self.unit
        is_stunned = bool(unit.status.conditions) and unit.is_stunned
        is_fading = bool(unit.ht and unit.hp and unit.current_hp <= 0)  # it must roll each turn to stay conscious
        return max(LEAST_THREAT, self._in_a_turn(damages) * _IF_IT_MAY_LOSE_TURNS ** (is_stunned + is_fading))

    def _in_a_turn(self, by_weapon: list[float]) -> float:
        """Add up a turn's attacks. A vessel fires every weapon, and a person only the best."""
        return (sum(by_weapon) if self._is_a_vessel else max(by_weapon, default=0)) * (self.unit.attacks or 1)

    def _is_a_blast(self, armament: Armament, target: Self) -> bool:
        return armament.explodes and bool(self.ground.scale and target.at)

    def _yards(self, here: Spot, target: Self, there: Spot) -> float | None:
        if here.at and there.at:
            return round(dist(here.at, there.at) * self.ground.scale, 2) if self.ground.scale else None
        last = self.last_range_to(target)
        return None if last is None else float(last)

    def shot(
        self, armament: Armament, here: Spot, target: Self, there: Spot, location: Location | None = None
    ) -> Shot | None:
        """Work out an attack between these two spots, or give None if the weapon does not reach."""
        weapon, unit = armament.weapon, self.unit
        yards = None if armament.is_melee else self._yards(here, target, there)
        if armament.is_melee and here.at and there.at:
            if dist(here.at, there.at) > armament.most * self.ground.yard + ROUNDING:
                return None
        elif yards and yards > armament.most:
            return None
        is_a_blast = self._is_a_blast(armament, target)
        skill = armament.skill - unit.status.shock + here.effects.to_hit
        defence = None
        if not is_a_blast:
            skill += target.unit.size + there.effects.to_be_hit
            defence = target._defences[armament.is_melee]
        shots = min(weapon.shots, unit.shots_left(weapon) or weapon.shots)
        level = level_of(skill, yards and ceil(yards), shots, location, here.is_hurried, armament.is_melee)
        odds = odds_at(level, shots, weapon.recoil, defence and defence + there.effects.dodge)
        if not odds.lands:
            return None
        exposure = target._exposure(there, here, location, is_halved=(yards or 0) >= armament.half)
        return Shot(weapon, {}, odds.lands, target._share(weapon.damage, odds.hits, exposure), odds.to_hit, is_a_blast)

    def firepower(self, here: Spot, target: Self, there: Spot) -> float:
        """Give the share of the target that it could take in a turn. A blast counts only if it has nothing else."""
        if self.ground.is_blocked(here.at, there.at):
            return 0
        arms = [each for each in self.arms if not self._is_a_blast(each, target)] or self.arms
        shots = (self.shot(each, here, target, there) for each in arms)
        return self._in_a_turn([shot.chance * shot.share for shot in shots if shot])

    def could_hit(self, target: Self) -> bool:
        steady = self.spot._replace(is_hurried=False)
        shots = (self.shot(each, steady, target, target.spot) for each in self.arms)
        is_blocked = self.ground.is_blocked(self.at, target.at)
        return not is_blocked and any(shot and shot.to_hit >= _A_FAIR_CHANCE for shot in shots)

    @cached_property
    def ready_arms(self) -> list[Armament]:
        """List the weapons that are loaded and powered, and that its turn still has room for."""
        unit, budget = self.unit, self.unit.shield.budget
        return [
            each
            for each in self.arms
            if unit.shots_left(each.weapon) != 0
            and not (budget and each.weapon.power and each.weapon.power > budget.left)
            and has_some_left(unit, each.weapon.name)
        ]

    @property
    def is_ready_to_fire(self) -> bool:
        return bool(self.ready_arms)

    def share_with(self, weapon: Weapon, target: Self) -> float:
        shots = (self.shot(each, self.spot, target, target.spot) for each in self.arms if each.weapon is weapon)
        is_blocked = self.ground.is_blocked(self.at, target.at)
        return 0 if is_blocked else sum(shot.chance * shot.share for shot in shots if shot)

    def shots_at(self, target: Self, *, faces_only_fighters: bool) -> Iterator[Shot]:
        options = self._typed_options(target)
        if options is None or self.ground.is_blocked(self.at, target.at):
            return
        facing = target.side_towards(target.spot, self.spot)
        is_bare = not (any(target.points[facing]) or target._is_a_vessel or target.unit.visibility != "open")
        suits = target._bar_that_matters(facing) if len(self.arms) > 1 else ""
        for each in self.ready_arms:
            plain = self.shot(each, self.spot, target, target.spot)
            if plain is None:
                continue
            its_options = options | {"range": None} if each.is_melee else options
            if plain.is_a_blast:
                its_options = its_options | {"centred": True}
            yield plain._replace(options=its_options, suits=suits) if its_options or suits else plain
            for location in each.calls if is_bare and plain.share < 1 and plain.to_hit >= _SURE_ENOUGH_TO_CALL else ():
                if called := self.shot(each, self.spot, target, target.spot, location):
                    worth = _WORTH_CALLING * called.share
                    yield called._replace(options=its_options | {"location": location}, share=worth)

    def _typed_options(self, target: Self) -> dict[str, Any] | None:
        """Give what an attack must say that the map does not, or None if it needs a range that nobody has given."""
        if self.at and target.at:
            return {}
        last = self.last_range_to(target)
        if last is None and self.ground.scale and (self.at or target.at):
            return None
        facing = target.side_towards(target.spot, self.spot) if len(target.points) > 1 else None
        return {name: value for name, value in {"range": last, "facing": facing}.items() if value is not None}

    def _bar_that_matters(self, facing: str) -> str:
        """Name its first bar that is up, if the kind of damage makes a difference to this unit."""
        if not has_weaknesses(self.unit):
            return ""
        up = (pool for pool, left in zip(self.unit.pools, self.points[facing], strict=True) if left)
        return next((pool.gauge_on(facing).name for pool in up), "HP")

    def splash(self, shot: Shot, target: Self, bystander: Self) -> float:
        if not bystander.at:
            return 0
        away = bystander.distance_to(target) * self.ground.scale
        damage = shot.weapon.damage
        if away > blast_radius(damage):
            return 0
        yards = max(1, round(away) - (_SCATTER if bystander.camp == self.camp else 0))
        exposure = Exposure(bystander.side_towards(bystander.spot, target.spot))
        share = bystander._share(damage, 1, exposure._replace(yards_from_a_blast=yards))
        fragments, hits = fragments_at(damage, yards, bystander.unit.size)
        return share + (bystander._share(fragments, hits, exposure) if hits else 0)

"""Targeting weighs the attacks that a unit could make now, and picks the one that most helps its side."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from heapq import nlargest
from operator import attrgetter
from typing import Generic, NamedTuple

from bot.rules import actions
from bot.rules.base_unit import Weapon
from bot.rules.tactics.combatant import AnyCombatant, C, Shot
from bot.rules.tactics.intent import Intent, Why
from bot.rules.tactics.surroundings import Surroundings, nearest_to
from bot.rules.values.tactic import Tactic

_WORST_THREATS = 2  # that are weighed however far off they are
_BLASTS_WEIGHED = 2  # since each looks at every unit
_LEAST_LEFT = 0.02  # the share that a target is taken to have left, however much fire is on its way
_A_SCRATCH = 0.02  # the most of a friend that a blast may be expected to take
_A_MENACE = 10  # how much more an enemy counts to a guard, if it could bring the ward down or has just attacked it


class WeighedAttack(NamedTuple):
    """This is an attack with its worth, which is the threat that it is expected to remove."""

    worth: float
    target: AnyCombatant
    shot: Shot


class Targeting(Generic[C]):
    """This weighs one unit's attacks at one moment. Each figure is worked out when it is first wanted."""

    def __init__(
        self,
        surroundings: Surroundings[C],
        tactic: Tactic,
        on_its_way: Mapping[int, float],
        refused: Collection[tuple[str, int]],
    ) -> None:
        """Weigh attacks for this tactic. `refused` pairs weapons' names with targets that the rules have barred."""
        self.surroundings = surroundings
        self._me = surroundings.me
        self._tactic = tactic
        self._on_its_way = on_its_way
        self._refused = refused
        self._ward = surroundings.named(tactic.mark) if tactic.kind == "guard" else None

    @property
    def enemies(self) -> list[C]:
        return self.surroundings.enemies

    @property
    def friends(self) -> list[C]:
        return nearest_to(self._me, self.surroundings.all_friends)

    @property
    def is_in_danger(self) -> bool:
        return any(enemy.could_hit(self._me) for enemy in self.enemies)

    @cached_property
    def ordered_target(self) -> C | None:
        """Give the unit that the tactic tells it to go for, if the tactic does."""
        if self._tactic.kind == "nearest":
            return next(iter(self.enemies), None)
        return self.surroundings.named(self._tactic.mark) if self._tactic.kind == "attack" else None

    @cached_property
    def attacks(self) -> list[WeighedAttack]:
        """List the attacks that would do some good. None of them is a blast that would hurt a friend."""
        if not self._me.is_ready_to_fire:
            return []
        attacks = [attack for target in self._targets() for attack in self._attacks_on(target)]
        blasts = sorted((each for each in attacks if each.shot.is_a_blast), key=lambda each: -each.worth)
        safe = filter(None, map(self._with_its_splash, blasts[:_BLASTS_WEIGHED]))
        return [*(each for each in attacks if not each.shot.is_a_blast), *safe]

    def would_catch_itself(self, target: C) -> bool:
        """Say whether the unit has a blast to use on the target, and is too near it to be safe."""
        me = self._me
        blasts = (each.shot for each in self._attacks_on(target) if each.shot.is_a_blast)
        return any(me.splash(shot, target, me) > _A_SCRATCH for shot in blasts)

    def _targets(self) -> list[C]:
        """List the enemies that are worth weighing: the nearest, the most dangerous, and any that its tactic names.

        Those that are as good as down make room for others.
        """
        enemies, nearest = self.surroundings.all_enemies, self.enemies
        if doomed := {key for key, share in self._on_its_way.items() if share >= 1}:
            enemies = [each for each in enemies if each.unit.id not in doomed] or enemies
            nearest = nearest_to(self._me, enemies)
        worst = nlargest(_WORST_THREATS, enemies, key=attrgetter("threat")) if len(enemies) > len(nearest) else []
        near_the_ward = nearest_to(self._ward, enemies) if self._ward else []
        return list(dict.fromkeys([*nearest, *worst, *near_the_ward, *filter(None, [self.ordered_target])]))

    def _attacks_on(self, target: C) -> Iterator[WeighedAttack]:
        left = max(_LEAST_LEFT, 1 - self._on_its_way.get(target.unit.id, 0))
        weight = target.threat * self._menace_of(target)
        for shot in self._me.shots_at(target, faces_only_fighters=self._faces_only_fighters):
            if shot.share and (shot.weapon.name, target.unit.id) not in self._refused:
                yield WeighedAttack(weight * shot.chance * min(shot.share, left), target, shot)

    @cached_property
    def _faces_only_fighters(self) -> bool:
        return all(enemy.is_a_fighter_group for enemy in self.surroundings.all_enemies)

    def _menace_of(self, enemy: C) -> float:
        """Give how many times over an enemy counts, for what it could do to the unit that is being guarded."""
        ward, last = self._ward, enemy.unit.last_attack
        if ward is None:
            return 1
        has_attacked_it = bool(last and last.target == ward.unit.id)
        could_take = enemy.firepower(self.surroundings.expected_at(enemy), ward, ward.spot)
        return 1 / _A_MENACE + _A_MENACE * (has_attacked_it + could_take)

    def _with_its_splash(self, blast: WeighedAttack) -> WeighedAttack | None:
        """Add what a blast would do to the target's neighbours, or give None if it would hurt a friend."""
        me: AnyCombatant = self._me
        worth, target, shot = blast
        for other in self.surroundings.everyone:
            if other is target or other.unit.destroyed:
                continue
            if other.camp == me.camp and me.splash(shot, target, other) > _A_SCRATCH:
                return None
            if other.camp != me.camp and not other.has_fallen:
                worth += other.threat * shot.chance * me.splash(shot, target, other)
        return blast._replace(worth=worth)

    @cached_property
    def best(self) -> WeighedAttack | None:
        as_ordered = [each for each in self.attacks if each.target is self.ordered_target]
        return max(as_ordered or self.attacks, key=lambda each: each.worth, default=None)

    @property
    def best_worth(self) -> float:
        return self.best.worth if self.best else 0

    def worth_of(self, weapon: Weapon) -> float:
        """Give the worth of the best attack with this weapon on a near enemy, as if it were loaded and powered."""
        return max((enemy.threat * self._me.share_with(weapon, enemy) for enemy in self.enemies), default=0)

    def intent(self) -> Intent | None:
        """Give the best attack with the reason for it, if there is any attack to make."""
        if self.best is None:
            return None
        _, target, shot = self.best
        attack = actions.Attack.with_weapon(self._me.unit, shot.weapon, target.unit.id, **shot.options)
        why = self._why(target, shot)._replace(percent=round(100 * shot.to_hit) if shot.to_hit < 1 else 0)
        return Intent(attack, why, shot.chance * shot.share, shot.to_hit)

    def _why(self, target: AnyCombatant, shot: Shot) -> Why:
        if target is self.ordered_target:
            return Why("nearest" if self._tactic.kind == "nearest" else "ordered")
        if self._ward:
            return Why("threatens", self._ward.unit.name)
        if shot.is_a_blast:
            return Why("blast")
        if shot.share >= 1:
            return Why("could finish")
        return Why("suits", shot.suits) if shot.suits else Why("best shot")

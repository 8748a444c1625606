"""A GURPS character or vessel: a shield, then armor, then HP."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat
from typing import Literal, Self

from pydantic import Field, model_validator

from bot.rules.condition import Condition, Gauge, Idle
from bot.rules.gurps import injury
from bot.rules.gurps.armor import Armor
from bot.rules.gurps.facings import FACINGS
from bot.rules.gurps.injury import Body, Milestone
from bot.rules.gurps.notation import read_stored_damage
from bot.rules.gurps.shields import AnyShield
from bot.rules.gurps.shields.base import Absorbed, Blow
from bot.rules.gurps.shields.capabilities import Adjusts
from bot.rules.gurps.shields.unshielded import Unshielded
from bot.rules.gurps.success import chance_of_success
from bot.rules.identity import BaseUnit, Incoming, Landed, Refresh
from bot.rules.model import Exact, Frozen, Positive, require
from bot.rules.refusal import Refusal


class Wound(Frozen):
    """The working of one blow, from the dice to the injury."""

    dice: tuple[int, ...] = ()
    points: int
    screen: Absorbed
    armor_dr: int
    penetrating: int
    modifier: Exact
    cap: int | None
    injury: int
    milestones: tuple[Milestone, ...]
    fatigue: bool = False  # kept here, since a hidden attacker's damage type is not shown


class Defenses(Frozen):
    shield: AnyShield
    current_hp: int


class GurpsUnit(BaseUnit):
    game: Literal["gurps"] = "gurps"
    shield: AnyShield = Unshielded()
    hp: Positive | None = None
    current_hp: int = Field(default_factory=lambda fields: fields.get("hp") or 0)
    armor: Armor = Armor()
    body: Body = Field(default_factory=lambda fields: fields.get("shield", Unshielded).default_body)
    dodge: int | None = None
    engineering: int | None = None
    electronics: int | None = None
    ht: Positive | None = None
    size: int = 0
    as_attacked: Defenses | None = None  # as the oldest waiting attack found it, once later hits have landed

    @model_validator(mode="after")
    def _hp_is_in_range(self) -> Self:
        require(self.current_hp <= (self.hp or 0), "current HP must not pass HP")
        if self.as_attacked:
            require(self.as_attacked.current_hp <= (self.hp or 0), "current HP must not pass HP")
        return self

    @property
    def destroyed(self) -> bool:
        return self.hp is not None and self.current_hp <= injury.DEAD_AT * self.hp

    @property
    def reeling(self) -> bool:
        return self.hp is not None and injury.is_reeling(self.hp, self.current_hp)

    @property
    def effective_dodge(self) -> int | None:
        return (self.dodge + 1) // 2 if self.dodge and self.reeling else self.dodge

    @property
    def chance_to_dodge(self) -> float:
        return 0 if self.effective_dodge is None else chance_of_success(self.effective_dodge)

    @property
    def can_dodge(self) -> bool:
        return self.dodge is not None and not self.destroyed

    @property
    def transfer_skill(self) -> int | None:
        skills = (self.engineering, self.electronics and self.electronics - 2)
        return max((skill for skill in skills if skill is not None), default=None)

    def condition(self) -> Condition:
        health = Gauge("HP", self.current_hp, self.hp) if self.hp else None
        return Condition(self.shield.gauges(), None, health, self.destroyed, self.shield.has_standing_order)

    def take(self, blow: Blow, wounding: Fraction | None = None) -> tuple[Self, Wound]:
        shield, absorbed = self.shield.take(blow)
        damage = blow.damage
        armor_dr = self.armor.effective(damage)
        penetrating = max(0, absorbed.through - armor_dr)
        modifier = wounding or injury.wounding_modifier(damage, self.body)
        cap = injury.diffuse_cap(damage) if self.body == "diffuse" and wounding is None else None
        points = 0 if damage.harmless else injury.injury(penetrating, modifier, cap)
        current_hp, milestones = self.current_hp, []
        if self.hp and damage.type != "fat":
            current_hp -= points
            milestones = injury.milestones(self.hp, self.current_hp, current_hp, self.body)
        wound = Wound(
            dice=blow.dice,
            points=blow.points,
            fatigue=damage.type == "fat",
            screen=absorbed,
            armor_dr=armor_dr,
            penetrating=penetrating,
            modifier=modifier,
            cap=cap,
            injury=points,
            milestones=tuple(milestones),
        )
        return self.but(shield=shield, current_hp=current_hp), wound

    def struck(self, hits: Landed, dice: Sequence[tuple[int, ...]] = ()) -> tuple[Self, tuple[Wound, ...]]:
        """They land at once, even while an attack waits. Its answer then works them again, in their place."""
        unit, wounds = self, []
        if self.incoming:
            as_attacked = self.as_attacked or Defenses(shield=self.shield, current_hp=self.current_hp)
            unit = self._behind_its_attacks(hits).but(as_attacked=as_attacked)
        damage, facing = read_stored_damage(hits.damage), self.side_struck(hits)
        for points, faces in zip(hits.points, dice or repeat(()), strict=False):
            unit, wound = unit.take(Blow(points, damage, facing, hits.bypass, faces), hits.wounding)
            wounds.append(wound)
        return unit, tuple(wounds)

    def _behind_its_attacks(self, later: int | Landed) -> Self:
        *older, newest = self.incoming
        since = [*newest.since, later]
        if isinstance(later, int) and newest.since and isinstance(ticks := newest.since[-1], int):
            since[-2:] = [ticks + later]
        return self.but(incoming=(*older, newest.but(since=tuple(since))))

    def side_struck(self, attack: Incoming | Landed) -> str:
        """The nearest that is left, if an edit has changed the facings while the attack waited."""
        facings = self.shield.facing_names
        return next((name for name in (attack.facing, *attack.facing.split("-")) if name in facings), facings[0])

    def facings_to_suggest(self, *, figures_seen: bool, to_shift: bool) -> tuple[str, ...]:
        """That a screen is adjustable is one of its figures."""
        shield = self.shield
        if figures_seen and isinstance(shield, Adjusts) and shield.is_adjustable:
            return (*FACINGS[2], "even") if to_shift else FACINGS[2]
        return shield.facing_names if len(shield.facing_names) > 1 else ()

    def ticked(self, times: int = 1) -> Self:
        if self.incoming and times:
            return self._behind_its_attacks(times)
        shield = self.shield
        while times:
            # The last tick goes alone, since it says whether the screen is left dropped.
            leap = max(1, shield.steady_for(times - 1))
            shield, times = shield.ticked(leap), times - leap
        return self if shield == self.shield else self.but(shield=shield)

    def idle_order(self, earlier: BaseUnit) -> Idle | None:
        return None if self.incoming or self.destroyed else self.shield.idle_order(as_gurps(earlier).shield)

    def refreshed(self, what: Refresh) -> Self:
        """Ready for another fight."""
        return self.but(
            shield=self.shield if what == "none" else self.shield.refreshed(),
            current_hp=(self.hp or 0) if what == "all" else self.current_hp,
            incoming=(),
            as_attacked=None,
        )


def as_gurps(unit: BaseUnit) -> GurpsUnit:
    if not isinstance(unit, GurpsUnit):
        raise Refusal("not_for_ships", unit=unit.name)
    return unit

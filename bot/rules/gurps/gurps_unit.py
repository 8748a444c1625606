"""A GURPS unit is a character or a vessel. A hit meets its shield, then any layers, its armor and its HP."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import chain, repeat, takewhile
from math import ceil
from typing import Literal, Self

from pydantic import Field, model_validator

from bot.rules.base_unit import AsMoved, BaseUnit, Incoming, Landed, Refresh, Stalled, Weapon
from bot.rules.gurps import injury
from bot.rules.gurps.armor import Armor
from bot.rules.gurps.damage_notation import read_stored_damage
from bot.rules.gurps.facings import FACINGS, side_named
from bot.rules.gurps.injury import Body
from bot.rules.gurps.shields import AnyShield
from bot.rules.gurps.shields.base import Absorbed, Blow, Shield, Unshielded
from bot.rules.gurps.shields.layers import Layer, through_layers
from bot.rules.gurps.shields.powered import PoweredScreen
from bot.rules.gurps.shields.variants import NovaDamage
from bot.rules.gurps.traits import NO_TRAITS, Traits
from bot.rules.gurps.weakness import BodyWeakness
from bot.rules.gurps.wounds import Victim, Wound, after_a_wound, to_stay_conscious, wound_from
from bot.rules.map.geometry import Point, Position
from bot.rules.values.fields import IfOpen
from bot.rules.values.gauges import Condition, Gauge, Idle
from bot.rules.values.locations import Called, Location, section_behind
from bot.rules.values.model import Count, Frozen, Positive, Sparse, require
from bot.rules.values.refusal import Refusal
from bot.rules.values.status import FINE, Status

_STEPS_IN_A_MOVE = 10


class Supply(Frozen):
    name: str
    count: Positive  # how many there are when it is full
    left: Count = Field(default_factory=lambda fields: fields.get("count"))
    points: Positive | None = None  # the shield points that one restores
    hp: Positive | None = None
    layer: Sparse[str | None] = None  # the one that its points go to, if not the outermost bar
    shield: Sparse[AnyShield | None] = None  # set if it is a spare shield

    @model_validator(mode="after")
    def _no_more_than_full(self) -> Self:
        require(self.left <= self.count, "left must not pass count")
        if self.shield:
            require(bool(self.shield.gauges()), "a spare shield needs a kind that has a DR")
            require(not (self.points or self.hp or self.layer), "a spare shield restores nothing")
        return self


class Defenses(Frozen):
    """These are the figures of a unit that a hit changes, and that a late answer goes back to."""

    shield: AnyShield
    current_hp: int
    status: Sparse[Status] = FINE
    layers: Sparse[tuple[Layer, ...]] = ()
    novas_due: Sparse[tuple[NovaDamage, ...]] = ()


class Fending(Frozen):
    """A fending is one parry or block. It is kept while any attack from its turn has yet to be answered."""

    defence: Literal["parry", "block"]
    turns_ago: Sparse[Count] = 0


class GurpsUnit(BaseUnit):
    feels_injury = True
    heeds = frozenset({"to_hit", "to_be_hit", "dodge", "dr", "each_turn", "no_recharge", "screens_down"})

    game: IfOpen[Literal["gurps"]] = "gurps"
    shield: IfOpen[AnyShield] = Unshielded()
    hp: IfOpen[Positive | None] = None
    current_hp: IfOpen[int] = Field(default_factory=lambda fields: fields.get("hp") or 0)
    armor: IfOpen[Armor] = Armor()
    body: IfOpen[Body] = Field(default_factory=lambda fields: fields.get("shield", Unshielded).default_body)
    dodge: IfOpen[int | None] = None
    engineering: IfOpen[int | None] = None
    electronics: IfOpen[int | None] = None
    ht: IfOpen[Sparse[Positive | None]] = None
    size: IfOpen[Sparse[int]] = 0
    traits: IfOpen[Sparse[Traits]] = NO_TRAITS
    move: IfOpen[Sparse[Positive | None]] = None  # yards a turn
    parry: IfOpen[Sparse[Positive | None]] = None
    block: IfOpen[Sparse[Positive | None]] = None
    fended: IfOpen[Sparse[tuple[Fending, ...]]] = ()
    spent: IfOpen[Sparse[dict[str, Positive]]] = {}  # shots fired, by weapon, since `weapons` is stored apart
    supplies: IfOpen[Sparse[tuple[Supply, ...]]] = ()
    layers: IfOpen[Sparse[tuple[Layer, ...]]] = ()  # outermost first
    weakness: IfOpen[Sparse[BodyWeakness]] = {}
    novas_due: Sparse[tuple[NovaDamage, ...]] = ()  # the damage of each that a hit has set off, until the step ends
    novas_waiting: IfOpen[Sparse[tuple[NovaDamage, ...]]] = ()  # of each that waits for a GM to say who is near
    as_attacked: Defenses | None = None  # as the oldest waiting attack found it, once later hits have landed

    @model_validator(mode="after")
    def _figures_agree(self) -> Self:
        for state in (self, self.as_attacked) if self.as_attacked else (self,):
            require(state.current_hp <= (self.hp or 0), "current HP must not pass HP")
            require(bool(self.ht or not state.status.owed), "a unit with no HT owes no roll")
        return self

    @property
    def destroyed(self) -> bool:
        return self.hp is not None and injury.is_dead(self.hp, self.current_hp)

    @property
    def is_a_vessel(self) -> bool:
        """Whether it has hull sections, or is not alive and has thrust or a ship's kind of screen."""
        is_fitted = bool(self.thrust) or isinstance(self.shield, PoweredScreen)
        return self.armor.has_sections or (is_fitted and self.body != "living")

    @property
    def reeling(self) -> bool:
        return self.hp is not None and injury.is_reeling(self.hp, self.current_hp)

    @property
    def step(self) -> int | None:
        return ceil(self.move / _STEPS_IN_A_MOVE) if self.move and not self.drive else None

    @property
    def slowed_by(self) -> str | None:
        if not self.move or self.drive:
            return None
        if self.for_its_next_dodge.status.has("prone"):
            return "prone"
        return "attacking" if self.turn_so_far and self.turn_so_far.attacks else "reeling" if self.reeling else None

    @property
    def yards_a_turn(self) -> int | None:
        """Give the yards that the unit can go in this turn, which is its Move unless something slows it.

        A prone unit crawls a yard, and a reeling one has half its Move, rounded up. One that has attacked has only a
        step, or it could escape the penalty for moving by attacking first.
        """
        if not self.move:
            return None
        return {"prone": 1, "attacking": self.step, "reeling": (self.move + 1) // 2, None: self.move}[self.slowed_by]

    @property
    def effective_dodge(self) -> int | None:
        if self.dodge is None:
            return None
        return ((self.dodge + 1) // 2 if self.reeling else self.dodge) + sum(self.status.to_dodge.values())

    @property
    def for_its_next_dodge(self) -> Self:
        """The unit without the conditions that its waiting ticks will end, since a new attack comes after those."""
        return self.but(status=self.status.without_those_ending_in(self.ticks_waiting)) if self.incoming else self

    def for_dodging(self, attack: int) -> Self:
        """The unit without the conditions that had run out by the time of this waiting attack."""
        earlier = takewhile(lambda waiting: waiting.id != attack, self.incoming)
        return self.but(incoming=tuple(earlier)).for_its_next_dodge

    @property
    def can_defend(self) -> bool:
        return bool(self.dodge is not None or self.parry or self.block) and not self.has_fallen

    @property
    def helpless(self) -> str | None:
        return self.status.helpless if self.status.conditions else None

    @property
    def is_stunned(self) -> bool:
        return self.status.has("stunned")

    @property
    def sits_out(self) -> bool:
        return bool(self.status.conditions) and self.status.sits_out

    @property
    def can_be_stunned(self) -> bool:
        return bool(self.ht and self.hp)

    @property
    def rolls_owed(self) -> int:
        return self.status.rolls_owed

    @property
    def owes_a_roll(self) -> bool:
        """Whether it can make an owed HT roll now. It cannot while an answer may yet redo the hits that caused it."""
        return bool(self.status.owed) and not self.as_attacked

    @property
    def in_action(self) -> Self:
        then = self.as_moved
        return self.but(current_hp=then.health, status=then.status) if then else self

    def as_it_stands(self) -> AsMoved:
        amps = tuple(pool.ready_amp for pool in self.pools)
        return AsMoved(health=self.current_hp, status=self.status, amps=amps if any(amps) else ())

    def shots_left(self, weapon: Weapon) -> int | None:
        return max(0, weapon.ammo - self.spent.get(weapon.name, 0)) if weapon.ammo else None

    def armed(self, weapons: tuple[Weapon, ...], changed: str) -> Self:
        kept = {weapon.name for weapon in weapons} - {changed}
        return self.but(weapons=weapons, spent={name: shots for name, shots in self.spent.items() if name in kept})

    def readiness(self, weapon: str | None) -> object:
        saved = self.weapon_named(weapon)
        shots = saved and min(saved.shots, self.shots_left(saved) or saved.shots)
        return self.status.shock, self.pace, saved, shots, self.ready_amp

    @property
    def pools(self) -> tuple[Shield, ...]:
        """List the shield and the layers, in the order that a hit meets them."""
        return self.shield, *self.layers

    @property
    def amps(self) -> list[int]:
        """List what each pool would add to an attack. One that was full at a plotted move counts as full still."""
        as_moved = chain(self.as_moved.amps if self.as_moved else (), repeat(0))
        return [pool.ready_amp or min(pool.amp, then) for pool, then in zip(self.pools, as_moved, strict=False)]

    @property
    def ready_amp(self) -> int:
        return 0 if self.incoming else sum(self.amps)

    def having_amped(self, as_it_fired: Self) -> Self:
        """Take from each pool what it added to an attack. The unit may have been caught in its own blast since."""
        shield, *layers = (pool.drained(amp) for pool, amp in zip(self.pools, as_it_fired.amps, strict=True))
        return self.but(shield=shield, layers=tuple(layers), as_moved=self.as_moved and self.as_moved.but(amps=()))

    @property
    def kinds_known(self) -> tuple[str, ...]:
        """List the kinds of damage that any of the unit's weaknesses names."""
        return *(kind for pool in self.pools for kind in pool.kinds_known), *self.weakness

    @property
    def has_a_nova_due(self) -> bool:
        """Say whether a nova is to go off now. It waits while an answer may yet redo the hit that set it off."""
        return bool((self.as_attacked or self).novas_due)

    @property
    def has_a_nova_waiting(self) -> bool:
        return bool(self.novas_waiting)

    @property
    def may_have_loot(self) -> bool:
        """Say whether the unit has fallen with gear on it. A masked one counts whatever it has, as that is secret."""
        has_gear = self.weapons or self.shield.gauges() or any(supply.left for supply in self.supplies)
        return self.has_fallen and (self.visibility == "masked" or (self.visibility == "open" and bool(has_gear)))

    @property
    def transfer_skill(self) -> int | None:
        skills = (self.engineering, self.electronics and self.electronics - 2)
        return max((skill for skill in skills if skill is not None), default=None)

    def condition(self) -> Condition:
        health = Gauge("HP", self.current_hp, self.hp) if self.hp else None
        status = self.status.as_shown() if self.status else None
        layers = tuple(gauge for layer in self.layers for gauge in layer.gauges()) if self.layers else ()
        shield = self.shield
        return Condition(shield.gauges(), None, health, self.destroyed, shield.has_standing_order, status, None, layers)

    def place_struck(self, called: Called | None, side: str | None) -> Called | None:
        """The location that was called. On a vessel with none called, it is the hull section behind that side."""
        if called in {None, "random"} and self.armor.has_sections:
            return section_behind(side_named(side, self.shield.facing_names))
        return called

    def side_towards(self, position: Position, source: Point) -> str | None:
        """Give the side that faces the source from this position, or None if it has no facings or hull sections."""
        facings = self.shield.facing_names
        if len(facings) > 1:
            return position.side_towards(source, facings)
        return position.side_towards(source, FACINGS[4]) if self.armor.has_sections else None

    @property
    def _as_a_victim(self) -> Victim:
        return Victim(self.armor, self.body, self.traits, self.hp, self.current_hp, self.weakness)

    def hp_lost_to(self, blow: Blow) -> int:
        """Give the HP that the blow would cost the unit, if all of it got past the shield and the layers."""
        wound = wound_from(blow, [Absorbed(through=blow.points)], None, self._as_a_victim)
        return 0 if wound.fatigue else wound.injury

    def take(self, blow: Blow, wounding: Fraction | None = None) -> tuple[Self, Wound]:
        shield, absorbed = self.shield.take(blow)
        layers, workings = through_layers(self.layers, blow, absorbed.through)
        pools = zip(self.pools, (shield, *layers), strict=True)
        novas = tuple(nova for old, new in pools if (nova := old.ready_nova) and not new.ready_nova)
        worn = {"shield": shield, "layers": layers, "novas_due": self.novas_due + novas}
        victim = self._as_a_victim
        wound = wound_from(blow, (absorbed, *workings), wounding, victim)
        if not (self.hp and wound.injury) or wound.fatigue:
            return self.but(**worn), wound
        left = self.current_hp - wound.injury
        is_dead = injury.is_dead(self.hp, left)
        status = FINE if is_dead else after_a_wound(self.status, blow, wound, victim, has_ht=bool(self.ht))
        return self.but(**worn, current_hp=left, status=status), wound

    def struck(self, hits: Landed, dice: Sequence[tuple[int, ...]] = ()) -> tuple[Self, tuple[Wound, ...]]:
        """Land these hits at once, even while an attack waits. Its answer then applies them again after itself."""
        unit, wounds = self, []
        if self.incoming:
            unit = self._noted_after_its_attacks(hits).but(as_attacked=self.as_attacked or self._defenses())
        damage = read_stored_damage(hits.damage)
        facing = self.side_struck(hits)
        locations: Iterable[Location | None] = hits.locations or repeat(None)
        for points, faces, location in zip(hits.points, dice or repeat(()), locations, strict=False):
            unit, wound = unit.take(
                Blow(points, damage, facing, hits.bypass, faces, location, hits.influences), hits.wounding
            )
            wounds.append(wound)
        return unit, tuple(wounds)

    def all_along(self, change: Callable[[Defenses], Defenses]) -> Self:
        """Change the defenses both now and as a waiting attack found them, so that its answer keeps the change."""
        now = change(self._defenses())
        return self.but(**dict(now), as_attacked=change(self.as_attacked) if self.as_attacked else None)

    def with_status(self, change: Callable[[Status], Status]) -> Self:
        return self.all_along(lambda then: then.but(status=change(then.status)))

    def with_a_new_turn(self, ticks: int) -> Self:
        return super().with_a_new_turn(ticks).with_its_fendings_aged(ticks)

    def with_its_fendings_aged(self, ticks: int) -> Self:
        """Age the unit's parries and blocks by these ticks, and forget any from before its oldest waiting attack."""
        if not self.fended:
            return self
        older = (each.but(turns_ago=each.turns_ago + ticks) for each in self.fended)
        return self.but(fended=tuple(each for each in older if each.turns_ago <= self.ticks_waiting))

    def _defenses(self) -> Defenses:
        return Defenses(**{figure: getattr(self, figure) for figure in Defenses.model_fields})

    def _noted_after_its_attacks(self, later: int | Landed | Stalled) -> Self:
        *older, newest = self.incoming
        since = [*newest.since, later]
        if isinstance(later, int) and newest.since and isinstance(newest.since[-1], int):
            since[-2:] = [newest.since[-1] + later]
        elif isinstance(later, Stalled) and newest.since and isinstance(newest.since[-1], Stalled):
            since[-2:] = [Stalled(ticks=newest.since[-1].ticks + later.ticks)]
        return self.but(incoming=(*older, newest.but(since=tuple(since))))

    def side_struck(self, attack: Incoming | Landed) -> str:
        """The facing that the attack strikes, or the nearest one if an edit changed the facings while it waited."""
        facings = self.shield.facing_names
        return next((name for name in (attack.facing, *attack.facing.split("-")) if name in facings), facings[0])

    def ticked(self, times: int = 1, *, recharges: bool = True) -> Self:
        if self.incoming and times:
            return self._noted_after_its_attacks(times if recharges else Stalled(ticks=times))
        shield = self.shield.after_ticks(times, recharges=recharges)
        layers = tuple(layer.after_ticks(times, recharges=recharges) for layer in self.layers)
        status = self._status_after(times)
        is_unchanged = (shield, layers, status) == (self.shield, self.layers, self.status)
        return self if is_unchanged else self.but(shield=shield, layers=layers, status=status)

    def _status_after(self, ticks: int) -> Status:
        modifier = to_stay_conscious(self.hp, self.current_hp) if self.ht and self.hp else None
        if self.destroyed or (modifier is None and not self.status):
            return self.status
        status = self.status.ticked(ticks, has_ht=bool(self.ht), to_stay_conscious=modifier)
        return status.with_bonuses(self.traits.bonuses)

    def idle_order(self, earlier: BaseUnit) -> Idle | None:
        return None if self.incoming or self.destroyed else self.shield.idle_order(as_gurps(earlier).shield)

    def at_rest(self) -> Self:
        return super().at_rest().but(as_attacked=None, fended=(), novas_due=(), novas_waiting=())

    def with_its_wounds(self) -> Self:
        """Give the unit as it would return in a later fight: awake, but with its damage and its lasting conditions."""
        return self.out_of_its_fight().with_status(lambda status: status.rested().healed())

    def refreshed(self, what: Refresh) -> Self:
        """The unit made ready for another fight."""
        unit = self.out_of_its_fight()
        if what != "none":
            layers = tuple(layer.refreshed() for layer in self.layers)
            unit = unit.but(shield=self.shield.refreshed(), layers=layers, status=unit.status.rested())
        if what != "all":
            return unit
        supplies = tuple(supply.but(left=supply.count) for supply in self.supplies)
        return unit.but(current_hp=self.hp or 0, status=FINE, spent={}, supplies=supplies)


def as_gurps(unit: BaseUnit) -> GurpsUnit:
    if not isinstance(unit, GurpsUnit):
        raise Refusal("not_for_ships", unit=unit.name)
    return unit

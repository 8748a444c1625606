"""What a hit would do to GURPS units, real or described."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.rules import actions, events
from bot.rules.base_unit import Aim, Defence, Weapon
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.damage import WORD, Damage
from bot.rules.gurps.defences import Threat, defence_rolls
from bot.rules.gurps.explosions import explosion_of
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.shields import KINDS, new_shield
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.shields.layers import layers_from
from bot.rules.gurps.shields.shield_text import read_layers
from bot.rules.gurps.to_hit import hits_scored, must_suit_its_aim
from bot.rules.gurps.weakness import read_weakness
from bot.rules.moves.gurps.hits import damage_of
from bot.rules.moves.gurps.ranges import is_in_reach
from bot.rules.moves.gurps.shots import ShotToRoll, against_the_target, shot_of
from bot.rules.moves.line_of_fire import line_of_fire
from bot.rules.rulings.trial import Described, trial
from bot.rules.state.encounter import Header, Unit
from bot.rules.values import limits
from bot.rules.values.locations import BY_ROLL, Called, Location
from bot.rules.values.refusal import Refusal, refuse_options
from bot.rules.values.success import chance_of_success, every_roll


class GurpsCase(NamedTuple):
    hit: actions.Hit
    targets: list[GurpsUnit]

    @property
    def damage(self) -> Damage:
        return damage_of(self.hit, self.hit.hits)

    @property
    def distance(self) -> Fraction | None:
        return self.hit.blast[0].distance if self.hit.blast else None


def gurps_case(hit: actions.Hit, targets: list[GurpsUnit], rerolls: bool | None) -> GurpsCase:
    limits.HITS.check(hit.hits)
    case = GurpsCase(hit, targets)
    damage = case.damage
    refuse_options("this is GURPS damage, not a Full Thrust salvo", rerolls=rerolls)
    if case.distance is not None:
        explosion_of(damage)
    if case.distance:
        refuse_options("it is for a direct hit, at a distance of 0", location=damage.location)
    return case


def described_units(described: Described) -> list[GurpsUnit]:
    """Build the unit that was described. A DR with no kind of shield gives one unit of every kind."""
    refuse_options("level is for a standard or advanced Full Thrust screen", level=described.level)
    if described.kind is None and described.dr:
        refuse_options("the kinds count points differently, so name a kind", points=described.points)
        return [_unit(described, kind) for kind, shield in KINDS.items() if "dr" in shield.editable]
    if described.kind is None and described.armor is None and described.hp is None and described.layers is None:
        raise Refusal("ruling_needs_target")
    return [_unit(described, described.kind or "unshielded")]


def _unit(described: Described, kind: str) -> GurpsUnit:
    shield_kind = KINDS[kind]
    weakness = None if described.weakness is None else read_weakness(described.weakness)
    given = ShieldEdit(dr=described.dr, points=described.points, overflow=described.overflow, weakness=weakness).given()
    fitting = {name: value for name, value in given.items() if name in shield_kind.editable}
    if described.kind or not described.dr:
        refuse_options(f"the kind is {kind}", **{name: given[name] for name in given if name not in fitting})
    if "dr" in shield_kind.editable and not described.dr:
        raise Refusal("dr_needed", kind=kind)
    shield = new_shield(kind, ShieldEdit(**fitting))
    return GurpsUnit(
        name=kind.capitalize(),
        shield=shield,
        layers=layers_from(() if described.layers is None else read_layers(described.layers)),
        armor=read_armor(described.armor),
        hp=described.hp,
        body=described.body or shield.default_body,
    )


class NotableRoll(NamedTuple):
    which: Literal["lowest", "average", "highest"]
    points: tuple[int, ...]  # of each linked damage


def notable_rolls(damage: Damage) -> list[NotableRoll]:
    return [
        NotableRoll("lowest", tuple(part.least for part in damage.parts)),
        NotableRoll("average", tuple(part.average for part in damage.parts)),
        NotableRoll("highest", tuple(part.most for part in damage.parts)),
    ]


class WhatIf(NamedTuple):
    roll: NotableRoll | None  # None where the dice were entered, or there are none
    hits: list[events.Struck]  # empty if a blast does not reach
    location: Location | None = None  # set when each result of a random location is tried in turn
    novas: Sequence[str] = ()  # the damage of each that would go off


def what_if(unit: GurpsUnit, case: GurpsCase) -> list[WhatIf]:
    """Try the hit on the unit with its notable rolls. Fragments are left out, since they need dice."""
    refuse_options("in GURPS it is for the roll to hit, in /ruling odds with skill", range=case.hit.range)
    damage = case.damage
    parts = explosion_of(damage).blast if case.hit.blast else damage.parts
    blast = tuple(caught.but(unit=unit.id) for caught in case.hit.blast)
    hit = case.hit.but(target=unit.id, blast=blast, location=damage.location)
    rolls = [None] if hit.rolled or not damage.all_dice else notable_rolls(damage)

    def tried(roll: NotableRoll | None, location: Location | None = None) -> WhatIf:
        plain = (part._replace(not_applied=tuple(filter(WORD.fullmatch, part.not_applied))) for part in parts)
        tried_parts = tuple(map(Damage.flat, plain, roll.points)) if roll else parts
        its_hit = hit.but(damage=_written(tried_parts), location=location or hit.location)
        (step,) = trial(unit.but(auto_roll=False), its_hit)
        return WhatIf(
            roll, step.events_of(events.Struck), location, [nova.damage for nova in step.events_of(events.Nova)]
        )

    has_location_dice = len(hit.rolled) > damage.all_dice * hit.hits
    if unit.place_struck(damage.location, hit.facing) == "random" and not has_location_dice:
        return [tried(rolls[len(rolls) // 2], location) for location in dict.fromkeys(BY_ROLL.values())]
    return [tried(roll) for roll in rolls]


def _written(parts: Sequence[Damage]) -> str:
    return " linked ".join(str(part._replace(location=None)) for part in parts)


class Attacking(NamedTuple):
    """The options of a ruling that counts attacks. What is left out comes from the weapon, or the target."""

    skill: int | None = None
    shots: int | None = None
    recoil: int | None = None
    dodge: int | None = None  # 0 for none
    weapon: Weapon | None = None

    @property
    def options(self) -> dict[str, int | None]:
        return {"skill": self.skill, "shots": self.shots, "recoil": self.recoil, "dodge": self.dodge}


class Contender(NamedTuple):
    """This is one of a unit's weapons, as a case against the target that it is to be compared on."""

    case: GurpsCase
    attacking: Attacking
    unit: GurpsUnit
    must_close: bool  # it is a melee weapon, and the map has its target out of reach


def contenders(header: Header, armed: Sequence[Unit], case: GurpsCase, given: Attacking) -> list[Contender]:
    """Make a case of each of these units' weapons, less any that are just like an earlier one.

    The `case` has no damage of its own. What it and `given` leave out comes from the weapon and the map.
    """
    (target,) = case.targets
    found: dict[object, Contender] = {}
    for unit in (unit for unit in armed if isinstance(unit, GurpsUnit)):
        measured = line_of_fire(header, unit, target) or Aim()
        for weapon in unit.weapons:
            attacking = given._replace(skill=weapon.skill if given.skill is None else given.skill, weapon=weapon)
            yards = measured.range if case.hit.range is None else case.hit.range
            has_a_range = attacking.skill is not None and not weapon.is_melee
            aim = {"facing": case.hit.facing or measured.facing, "range": yards if has_a_range else None}
            hit = case.hit.but(damage=weapon.damage, **aim)
            attacking = attacking if attacking.skill is not None else Attacking(weapon=weapon)
            must_close = not is_in_reach(header, unit, weapon, target)
            contender = Contender(case._replace(hit=hit), attacking, unit, must_close)
            found.setdefault((weapon, hit, unit.ready_amp), contender)
    if not found:
        raise Refusal("nothing_to_compare", unit=target.name)
    return list(found.values())


class Landing(NamedTuple):
    shot: ShotToRoll
    recoil: int
    dodge: int | None
    chances: dict[int, float]  # by the number of hits
    defence: Defence  # what `dodge` is the level of

    @property
    def mean(self) -> float:
        return sum(hits * chance for hits, chance in self.chances.items())

    @property
    def all_avoided(self) -> float:
        """Give the chance that an attack hits, but that a defence avoids every one of its hits."""
        return max(0, self.chances.get(0, 0) - 1 + self.shot.to_hit.chance)

    @property
    def near_miss(self) -> float:
        """The chance that an attack lands on the torso by a near miss, and is not dodged."""
        dodged = 0 if self.dodge is None else chance_of_success(self.dodge)
        return self.shot.to_hit.chance_of_a_near_miss * (1 - dodged)


def landing(case: GurpsCase, attacking: Attacking) -> Landing | None:
    """The chance of each number of hits in an attack. With no skill it is None, and every attack hits."""
    hit = case.hit
    target = case.targets[0]
    if attacking.skill is None:
        refuse_options("in GURPS that is for the roll to hit; give skill too", range=hit.range, **attacking.options)
        return None
    if hit.blast:
        refuse_options("a blast cannot be dodged", dodge=attacking.dodge or None)
    must_suit_its_aim(case.damage)
    weapon = (attacking.weapon or Weapon(name="It", damage=hit.damage)).but(ammo=None)
    attacker = GurpsUnit(name="Attacker", weapons=(weapon,))
    recoil = attacking.recoil or weapon.recoil
    shots = attacking.shots or weapon.shots
    figures = {"skill": attacking.skill, "shots": shots, "range": hit.range, "blast": hit.blast}
    attack = actions.Attack.with_weapon(attacker, weapon, target.id, **figures)
    limits.HITS.check(attack.shots)
    acting = target.influences()
    shot = shot_of(attacker, attack, target.size, case.damage.location, against_the_target(weapon, attack, acting))
    shot.to_hit.must_have_a_chance()
    defences = [] if hit.blast else defence_rolls(target, Threat(weapon.is_melee, acting))
    its_own = defences[0].level if defences else None
    dodge = its_own if attacking.dodge is None else attacking.dodge or None
    chances = hit_chances(shot.to_hit.level, shot.shots, recoil, dodge, case.damage.location)
    return Landing(shot, recoil, dodge, chances, defences[0].defence if defences and not attacking.dodge else "dodge")


def hit_chances(
    level: int, shots: int, recoil: int, dodge: int | None, location: Called | None = None
) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    for check, chance in every_roll(level):
        hits = hits_scored(check, location, shots, recoil)
        if dodge is None or check.critical:
            chances[hits] += chance
        else:
            for defense, its_chance in every_roll(dodge):
                chances[hits - defense.dodges(hits)] += chance * its_chance
    return dict(chances)

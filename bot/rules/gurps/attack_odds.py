"""How many hits an attack lands, once it has been rolled for and dodged."""

from collections import defaultdict
from typing import NamedTuple

from bot.rules import actions, limits
from bot.rules.gurps.firing import Shot, shot_of
from bot.rules.gurps.rulings import GurpsCase
from bot.rules.gurps.success import every_roll
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.identity import Weapon
from bot.rules.refusal import refuse_options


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


class Landing(NamedTuple):
    shot: Shot
    recoil: int
    dodge: int | None
    chances: dict[int, float]  # by the number of hits

    @property
    def mean(self) -> float:
        return sum(hits * chance for hits, chance in self.chances.items())


def landing(case: GurpsCase, attacking: Attacking) -> Landing | None:
    """None without a skill, when every attack is taken to hit."""
    hit, target = case.hit, case.targets[0]
    if attacking.skill is None:
        refuse_options("in GURPS that is for the roll to hit; give skill too", range=hit.range, **attacking.options)
        return None
    if hit.blast:
        refuse_options("a blast cannot be dodged", dodge=attacking.dodge or None)
    weapon = (attacking.weapon or Weapon(name="It", damage=hit.damage)).but(ammo=None)
    attacker, recoil = GurpsUnit(name="Attacker", weapons=(weapon,)), attacking.recoil or weapon.recoil
    figures = {
        "skill": attacking.skill,
        "shots": attacking.shots or weapon.shots,
        "range": hit.range,
        "blast": hit.blast,
    }
    attack = actions.Attack.with_weapon(attacker, weapon, target.id, **figures)
    limits.HITS.check(attack.shots)
    shot = shot_of(attacker, attack, target.size, case.damage.location)
    shot.to_hit.must_have_a_chance()
    its_own = target.effective_dodge if target.can_dodge and not hit.blast else None
    dodge = its_own if attacking.dodge is None else attacking.dodge or None
    return Landing(shot, recoil, dodge, hit_chances(shot.to_hit.level, shot.shots, recoil, dodge))


def hit_chances(level: int, shots: int, recoil: int, dodge: int | None) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    for check, chance in every_roll(level):
        hits = check.hits(shots, recoil)
        if dodge is None or check.critical:
            chances[hits] += chance
        else:
            for defense, its_chance in every_roll(dodge):
                chances[hits - defense.dodges(hits)] += chance * its_chance
    return dict(chances)

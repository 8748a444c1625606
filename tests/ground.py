"""A fight among zones, for tests of the rules."""

from fractions import Fraction

from bot.rules import Destination, GurpsUnit, Point, Weapon, actions
from bot.rules.effect_text import read_effects
from bot.rules.values.reach import read_reach
from tests.maps import at
from tests.ships import Battle

RIFLE = Weapon(name="Rifle", damage="10 pi", skill=14, accuracy=3)
SWORD = Weapon(name="Sword", damage="6 cr", skill=14, reach=read_reach("1"))
HIT, MISS = (3, 3, 3), (6, 6, 5)


def person(name, x=None, y=0, **figures):
    position = None if x is None else at(x, y)
    return GurpsUnit(name=name, position=position, **{"hp": 100, "weapons": (RIFLE, SWORD)} | figures)


class Ground(Battle):
    """The first unit moves, and attacks the second."""

    def zone(self, name, effect=None, at=None, radius=None, **options):
        place = {"at": at and Point(*at), "radius": None if radius is None else Fraction(radius)}
        return self.do(actions.SetZone(name=name, effect=effect and read_effects(effect), **place, **options))

    def condition(self, name, effect=None, unit=1, **options):
        return self.do(actions.SetCondition(unit=unit, name=name, effect=effect and read_effects(effect), **options))

    def attack(self, weapon, *faces, by=1, target=2, **options):
        self.do(actions.Attack.with_weapon(self.encounter.unit(by), weapon, target, **options), *faces)
        return self.events[0]

    def level(self, weapon=RIFLE, **options):
        """What an attack is rolled against."""
        return self.attack(weapon, *MISS, **options).check.skill

    def go(self, way="to", mover=1, **mark):
        self.do(actions.Move(unit=mover, to=Destination(way=way, **mark)))
        return self.encounter.unit(mover).position.at

    def answer(self, using, *faces, unit=2, attack=0):
        waiting = self.encounter.unit(unit).incoming[attack]
        self.do(actions.Defend(unit=unit, attack=waiting.id, using=using), *faces)
        return self.events[0]

    def hp(self, unit=1):
        return self.encounter.unit(unit).current_hp

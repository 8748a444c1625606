"""Ships with systems, for tests of the rules."""

from fractions import Fraction

from bot.rules import Ship, actions, read_systems
from tests.fight import Fight

ESCORT = "beam 3 F, beam 2 AP-F, beam 2 F-AS, beam 1, torpedo F, 3x pds, 2x fire control, adfc, drive 4, ftl"


def ship(name, systems=None, hull=400, **figures):
    return Ship(name=name, hull=hull, systems=read_systems(systems), **figures)


class Battle(Fight):
    """The first ship is the one that is fired on, and the second fires."""

    def fire(self, *faces, by=2, target=1, at=6, **options):
        return self.do(actions.Attack(by=by, target=target, range=at and Fraction(at), **options), *faces)

    def defend(self, *faces, unit=1, guards=None, **options):
        attack = self.encounter.unit(unit).incoming[0].id
        chosen = guards and tuple(actions.Guard(unit=its, gun=gun, count=count) for its, gun, count in guards)
        return self.do(actions.Defend(unit=unit, attack=attack, guards=chosen, **options), *faces)

    def edit(self, unit=1, **changes):
        return self.do(actions.EditShip(unit=unit, edit=actions.ShipEdit(**changes)))

    def lost(self, unit=1):
        return [str(system) for system in self.encounter.unit(unit).systems if system.lost]

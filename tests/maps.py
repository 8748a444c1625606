"""Units on the map, for tests of the rules and the pictures."""

from random import Random

from bot.rules import Course, Depleting, GurpsUnit, Launching, Point, Position, Sealed, actions
from bot.rules.map.typed_orders import read_order
from bot.rules.secrecy.projection import Projection
from bot.rules.state.party import PUBLIC
from tests.ships import Battle


def at(x, y, heading=12, velocity=0):
    return Position(at=Point(x, y), heading=heading, velocity=velocity)


def vessel(name, position, facings=4, **figures):
    return GurpsUnit(name=name, shield=Depleting(dr=10, facings=facings), position=position, **figures)


class Plotted(Battle):
    def __init__(self, *units, **settings):
        super().__init__(*units, order="plotted", **settings)

    def plot(self, order="hold", *launches, unit=1):
        """The order may be the id of a unit to go to. Each launch is a gun, x and y."""
        course = Course(follows=order) if isinstance(order, int) else read_order(order)
        course = course if isinstance(course, Course) else Course(to=course.mark)
        aimed = tuple(Launching(gun=gun, at=Point(x, y)) for gun, x, y in launches)
        return self.do(actions.Plot(unit=unit, orders=Sealed(course=course, launches=aimed)))

    def move(self, *faces):
        self.do(actions.Next(), *faces)

    def where(self, unit=1):
        position = self.encounter.unit(unit).position
        return *position.at, position.heading, position.velocity

    def attacked(self):
        return {unit.name: [each.damage for each in unit.incoming] for unit in self.encounter.units if unit.incoming}


def crowd(how_many, spread, seed=0):
    """As the channel sees them."""
    random, names = Random(seed), ["Meridian", "Raider", "Zoë of the Long Night", "Grunt"]
    units = [
        vessel(
            f"{names[number % 4]} {number}",
            at(random.uniform(0, spread), random.uniform(0, spread), random.randint(1, 12), random.randint(0, 6)),
            side=["Convoy", "Pirates", "Navy"][number % 3],
            visibility="masked" if number % 7 == 6 else "open",
            hp=10,
        )
        for number in range(how_many)
    ]
    fight = Plotted(*units)
    fight.move()
    return list(map(Projection(fight.encounter, PUBLIC).unit, fight.encounter.units))

"""The topics of /ruling explain on the map."""

from bot.cards.rulings.topic import Topic, played
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.map.courses import Course, Sealed
from bot.rules.map.geometry import Point, Position
from bot.rules.state import actions as do


def topics() -> dict[str, Topic]:
    cutter = GurpsUnit(id=1, name="Cutter", shield=Depleting(dr=20, facings=4), position=Position(at=Point(0, 0)))
    raider = GurpsUnit(id=2, name="Raider", position=Position(at=Point(10, 4)))
    under_way = cutter.but(thrust=6, position=Position(at=Point(0, 0), heading=3, velocity=10))
    plotting = (
        do.Configure(settings=do.Settings(order="plotted")),
        do.Plot(unit=1, orders=Sealed(course=Course(turn=-3))),
    )
    return {
        "the map": Topic(
            "map, place, position, bearing, heading, scale",
            "Between placed units, the map gives the range, the arc and the facing that is struck. A boundary belongs "
            "to the sector nearer the bow. GURPS has a range only once the map has a scale. Here the target is at "
            "0,0 heading 12, and is shot from 10,4.",
            played(cutter, do.Hit(target=1, by=2, damage="30"), foes=(raider,)),
        ),
        "plotted moves": Topic(
            "plot, sealed orders, movement, thrust, simultaneous fire",
            "All seal orders, move at once, and then fire with what they had when the move ended. Points turned and "
            "velocity changed may total the thrust, and turning may use half of it. A unit turns half its points and "
            "goes half its way, and then does the rest. Here it starts at 0,0, with heading 3 and velocity 10.",
            played(under_way, *plotting, do.Next())[-2:],
            "A wreck stays where it is, and a unit whose order has become impossible holds course.",
        ),
    }

"""The topics of /ruling explain on a Full Thrust ship's own systems."""

from fractions import Fraction

from bot.cards.rulings.topic import Topic, played
from bot.rules.state import actions as do
from bot.rules.thrust.ship import Ship, Sortie
from bot.rules.thrust.system_text import read_systems


def _ship(unit: int, name: str, systems: str) -> Ship:
    return Ship(id=unit, name=name, hull=40, systems=read_systems(systems), auto_roll=True)


def _attack(by: Ship, target: Ship, *faces: int, inches: int, **options: str) -> list[str]:
    attack = do.Attack.model_validate({"by": by.id, "target": target.id, "range": Fraction(inches)} | options)
    return played(target, attack, faces=faces, foes=(by,))


def topics() -> dict[str, Topic]:
    frigate, group = _ship(1, "Frigate", "2x pds"), Ship(id=2, name="Group", hull=6, sortie=Sortie())
    return {
        "firing arcs": Topic(
            "all guns, broadside, fire control",
            "The arcs run clockwise: F, FS, AS, A, AP, FP. An attack fires all that bears, reaches and has not fired "
            "this turn, except that point defence, one-shots and ordnance must be named. Each working fire control "
            "allows one target a turn, and an advanced one two.",
            _attack(_ship(2, "Cruiser", "beam 3 FP-FS, beam 2 A, beam 1"), frigate, 4, 6, inches=14, arc="F"),
            "Ordnance needs a fire control too. A ship that lists none is not limited.",
        ),
        "point defence": Topic(
            "point defense, adfc, area defence, ordnance",
            "Against a salvo or fighters, a PDS kills one on 4 or 5 and two on a 6; a beam 1 or k-gun 1 kills one on "
            "5+; and a scattergun kills its roll. A heavy missile falls to a PDS on 5+, those guns on a 6, or any "
            "scattergun. A plasma bolt loses a class to a PDS on a 6, and to a scattergun on 4 or 5, or two on a 6. "
            "A friend within 6 inches can add its PDS if it has an ADFC.",
            _attack(_ship(2, "Cruiser", "salvo rack"), frigate, 1, 5, 3, 2, 6, inches=20, weapon="salvo rack"),
            "Guns are taken to bear, and off the map, a friend to be near enough.",
        ),
        "fighters": Topic(
            "fighter group, hangar, launch, recall, carrier, dogfight",
            "A group of 6 attacks within 6 inches, once a turn and six times in all. Those that survive point defence "
            "throw a beam die each. Against another group they roll as PDS, and only point defence and fighters can "
            "hurt one. A recall rearms it.",
            _attack(group, frigate, 6, 2, 1, 4, 5, 6, inches=6),
            "A recall does not replace the fighters that were lost.",
        ),
    }

"""The Full Thrust topics of /ruling explain."""

from bot.cards.rulings.topic import Topic, hit, played
from bot.rules import actions as do
from bot.rules.identity import Weapon
from bot.rules.thrust.ship import Ship


def _frigate(screen: str = "advanced", **ship: object) -> Ship:
    return Ship.model_validate({"name": "Frigate", "hull": 20, "screen": screen} | ship)


def _weapon(words: str, rule: str, salvo: str, *faces: int, reading: str = "", **options: object) -> Topic:
    return Topic(words, rule, played(_frigate(), hit(salvo, **options), faces=faces), reading)


def _weapons() -> dict[str, Topic]:
    return {
        "advanced-battery": _weapon(
            "advanced batteries",
            "L throws 1 beam die to 48 inches, M throws 2 to 24, and C throws 4 to 12.",
            "advanced-battery M",
            *(5, 6),
        ),
        "megabattery": _weapon(
            "megabatteries",
            "It fires as a beam with bands of 18 inches, and each point that it scores does 1d6.",
            "megabattery 1",
            *(6, 3, 1),
        ),
        "fighters": _weapon("fighter group", "Each fighter throws a beam die.", "fighters 3", *(2, 5, 6)),
        "submunitions": _weapon(
            "smp",
            "3, 2 or 1 beam dice at 6, 12 or 18 inches. Only advanced screens count against them.",
            "submunitions",
            *(4, 5, 6),
        ),
        "torpedo": _weapon(
            "pulse torpedo",
            "It hits on 2+ within 6 inches, and one worse for each further 6, to 30. It does 1d6, less an advanced "
            "screen's level.",
            "torpedo",
            *(4, 5),
            range=13,
        ),
        "missile": _weapon(
            "warhead",
            "Each does 1d6, less an advanced screen's level.",
            "missile 2",
            *(1, 4),
            reading="Missiles are blunted as torpedoes are, die by die.",
        ),
        "railgun": _weapon(
            "rail gun",
            "It hits as a torpedo, and does its class, doubled on 4+. Advanced screens raise that to 5+ at level 1 "
            "and 6 at level 2.",
            "2x railgun 1",
            *(4, 5),
        ),
        "k-gun": _weapon(
            "kinetic gun",
            "A k-gun hits as a torpedo, and does its class, doubled on a roll up to its class but never on 6. An "
            "advanced screen's level comes off the class for that roll.",
            "k-gun 3",
            3,
        ),
        "needle": _weapon(
            "needle beam",
            "Within 12 inches, a 5 or 6 takes a hull box through any screen and armor. A 6 also takes a system.",
            "needle",
            6,
        ),
        "pds": _weapon(
            "point defense, point defence", "Within 6 inches of a ship, a 6 does 1 through any screen.", "pds", 6
        ),
    }


def topics() -> dict[str, Topic]:
    return _screens_and_hull() | _weapons()


def _screens_and_hull() -> dict[str, Topic]:
    return {
        "beams": Topic(
            "standard screens, battery, full thrust, range, salvo",
            "Each die scores 1 on 4 or 5 and 2 on a 6. A level 1 screen ignores the 4s; level 2 also cuts a 6 to 1. "
            "A beam throws a die for each class, less one for each 12 inches past the first 12. "
            "Guns in a salvo that do not reach hold their fire.",
            played(_frigate("standard"), hit("beam 3"), faces=(4, 5, 6)),
        ),
        "advanced screens": Topic(
            "advanced shields",
            "They work on beams as standard screens do, treat submunitions as beams, and take 1 a level off a torpedo.",
            played(_frigate(), hit("submunitions, torpedo"), faces=(4, 4, 5, 4)),
        ),
        "armor layers": Topic(
            "rerolls, re-rolls, penetrating",
            "Beams fill armor first; torpedoes put half on the outer layer; railguns and k-guns take one box "
            "from each. With `rerolls`, a 6 rolls again, unscreened and one layer further in.",
            played(_frigate("standard", armor=[4]), hit("beam 1"), faces=(6, 4), rerolls=True),
        ),
        "threshold checks": Topic(
            "hull rows, generators, damage control",
            "Finishing a hull row makes each generator roll: it fails on 6 after row 1, 5+ after row 2 and 4+ after "
            "row 3. One, two or three parties mend it on 6, 5+ or 4+.",
            played(_frigate(), hit("5"), do.Repair(unit=0, parties=2), faces=(6, 5)),
        ),
        "tech shift": Topic(
            "relative tech level",
            "Advanced screens become standard, standard ones are removed, and saved ordnance becomes beams.",
            played(_frigate(weapons=[Weapon(name="Tube", damage="torpedo")]), do.TechShift()),
            "The new beams are class 1, except that a railgun or k-gun passes on its own class.",
        ),
    }

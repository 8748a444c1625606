"""The Full Thrust topics of /ruling explain."""

from fractions import Fraction

from bot.cards.rulings.topic import Topic, hit, played
from bot.rules import actions as do
from bot.rules.base_unit import Weapon
from bot.rules.thrust.ship import Ship, Sortie
from bot.rules.thrust.system_text import read_systems


def _frigate(screen: str = "advanced", **ship: object) -> Ship:
    return Ship.model_validate({"name": "Frigate", "hull": 20, "screen": screen} | ship)


def _fired(salvo: str, *faces: int, **options: object) -> list[str]:
    return played(_frigate(hull=60), hit(salvo, **options), faces=faces)


def _ship(unit: int, name: str, systems: str) -> Ship:
    return Ship(id=unit, name=name, hull=40, systems=read_systems(systems), auto_roll=True)


def _attack(by: Ship, target: Ship, *faces: int, inches: int, **options: str) -> list[str]:
    attack = do.Attack.model_validate({"by": by.id, "target": target.id, "range": Fraction(inches)} | options)
    return played(target, attack, faces=faces, foes=(by,))


def topics() -> dict[str, Topic]:
    with_systems = _frigate(systems=read_systems("beam 2, drive 4"))
    frigate = _ship(1, "Frigate", "2x pds")
    group = Ship(id=2, name="Group", hull=6, sortie=Sortie())
    return {
        # Screens and the hull
        "beams": Topic(
            "standard screens, battery, full thrust, range",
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
            "hull rows, generators, damage control, systems, drive, repair parties",
            "Finishing a hull row makes each generator roll, and then each system that is neither lost nor spent. It "
            "fails on 6 after row 1, 5+ after row 2 and 4+ after row 3. A drive halves first, and then stops. One, two "
            "or three parties mend one on 6, 5+ or 4+. A ship has a party for each 8 hull boxes left, rounded up. "
            "One with its own number of `parties`, as an imported one has, loses them in step with its hull.",
            played(with_systems, hit("5"), do.Repair(unit=0, parties=2), faces=(6, 2, 6, 5)),
        ),
        "tech shift": Topic(
            "relative tech level",
            "Advanced screens become standard, standard ones are removed, and what only advanced screens stopped "
            "becomes beams.",
            played(_frigate(weapons=[Weapon(name="Tube", damage="torpedo")]), do.TechShift()),
            "The new beams are class 1, except that a railgun or k-gun passes on its own class. An MKP, which no "
            "screen stops, stays.",
        ),
        # Weapons
        "advanced-battery": Topic(
            "advanced batteries",
            "L throws 1 beam die to 48 inches, M throws 2 to 24, and C throws 4 to 12.",
            _fired("advanced-battery M", 5, 6),
        ),
        "megabattery": Topic(
            "megabatteries, heavy graser",
            "It fires as a beam with bands of 18 inches, and each point that it scores does 1d6. So does a heavy "
            "graser.",
            _fired("megabattery 1", 6, 3, 1),
        ),
        "pulser": Topic(
            "pulsers",
            "S throws 6 beam dice to 12 inches, M throws 2 to 24, and L throws 1 to 48. It may fire as a PDS instead.",
            _fired("pulser M", 5, 6),
        ),
        "graser": Topic(
            "grasers",
            "It fires as a beam, and each point that it scores does 1d3, which meets armor as a torpedo does.",
            _fired("graser 1", 6, 2, 5),
            "A die is halved and rounded up for 1d3. Its sixes do not roll again.",
        ),
        "mkp": Topic(
            "multiple kinetic penetrator",
            "One shot, to 12 inches, through any screen: one hit on 4 or 5, and two on a 6. Each does 4, and takes one "
            "box from each layer of armor.",
            _fired("mkp", 6),
        ),
        "scattergun": Topic(
            "scatter gun",
            "One shot: a beam die to 6 inches, which only advanced screens count against, or else point defence.",
            _fired("scattergun", 6),
        ),
        "salvo launcher": Topic(
            "salvo, salvo missiles, magazine, loads, lock-on",
            "To 24 inches, for a load from its magazine. 1d6 missiles lock on, less those that are shot down, and each "
            "does 1d6, less an advanced screen's level.",
            _fired("salvo launcher", 3, 2, 4, 6),
        ),
        "salvo rack": Topic("smr", "It fires as a salvo launcher does, but only once.", _fired("salvo rack", 2, 1, 5)),
        "heavy missile": Topic(
            "heavy missiles",
            "One shot, to 24 inches, for 3d6. An advanced screen's level comes off each die.",
            _fired("heavy missile", 1, 2, 4),
        ),
        "plasma bolt": Topic(
            "pbl",
            "To 30 inches, every other turn, for 1d6 a class. The level of either kind of screen comes off each die.",
            _fired("plasma bolt 2", 2, 4),
            "It fills armor as a beam does.",
        ),
        "submunitions": Topic(
            "smp",
            "3, 2 or 1 beam dice at 6, 12 or 18 inches. Only advanced screens count against them.",
            _fired("submunitions", 4, 5, 6),
        ),
        "torpedo": Topic(
            "pulse torpedo, short-range torpedo, long-range torpedo",
            "It hits on 2+ within 6 inches, and one worse for each further 6, to 30. It does 1d6, less an advanced "
            "screen's level. A short-range one has bands of 4 inches, and a long-range one of 9.",
            _fired("torpedo", 4, 5, range=13),
        ),
        "missile": Topic(
            "warhead",
            "Each does 1d6, less an advanced screen's level.",
            _fired("missile 2", 1, 4),
            "Missiles are blunted as torpedoes are, die by die.",
        ),
        "railgun": Topic(
            "rail gun",
            "It hits as a torpedo, and does its class, doubled on 4+. Advanced screens raise that to 5+ at level 1 "
            "and 6 at level 2.",
            _fired("2x railgun 1", 4, 5),
        ),
        "k-gun": Topic(
            "kinetic gun, short-range k-gun, long-range k-gun",
            "A k-gun hits as a torpedo, and does its class, doubled on a roll up to its class but never on 6. An "
            "advanced screen's level comes off the class for that roll. Short- and long-range ones have bands of 4 "
            "and 9.",
            _fired("k-gun 3", 3),
        ),
        "needle": Topic(
            "needle beam",
            "Within 12 inches, a 5 or 6 takes a hull box through any screen and armor. A 6 also destroys the `system` "
            "that it was aimed at, beyond repair.",
            _fired("needle", 6),
        ),
        "pds": Topic(
            "anti-ship pds",
            "Within 6 inches of a ship, a 6 does 1 through any screen. Its real work is point defence.",
            _fired("pds", 6),
        ),
        # A ship's systems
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

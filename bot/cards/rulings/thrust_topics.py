"""The Full Thrust topics of /ruling explain."""

from bot.cards.rulings.topic import Topic, hit, played
from bot.rules import actions as do
from bot.rules.identity import Weapon
from bot.rules.thrust.ship import Ship


def _frigate(screen: str = "advanced", **ship: object) -> Ship:
    return Ship.model_validate({"name": "Frigate", "hull": 20, "screen": screen} | ship)


def topics() -> dict[str, Topic]:
    return {
        "beams": Topic(
            "standard screens, battery, megabattery, fighters, full thrust",
            "Each die scores 1 on 4 or 5 and 2 on a 6. A level 1 screen ignores the 4s; level 2 also cuts a 6 to 1.",
            played(_frigate("standard"), hit("beam 3"), faces=(4, 5, 6)),
        ),
        "advanced screens": Topic(
            "submunitions, torpedo, missile",
            "They work on beams as standard screens do, treat submunitions as beams, and take 1 a level off a torpedo.",
            played(_frigate(), hit("submunitions, torpedo"), faces=(4, 4, 5, 4)),
            "Missiles are blunted as torpedoes are, die by die.",
        ),
        "railgun": Topic(
            "k-gun, needle, pds",
            "A railgun does its class, doubled on 4+; advanced screens raise that to 5+ at level 1 and 6 at level 2. "
            "K-guns, needles and point defense ignore screens.",
            played(_frigate(), hit("2x railgun 1"), faces=(4, 5)),
        ),
        "armor layers": Topic(
            "rerolls, re-rolls, penetrating",
            "Beams fill armor first; torpedoes put half on the outer layer; railguns take one box from each. With "
            "`rerolls`, a 6 rolls again, unscreened and one layer further in.",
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
            "The new beams are class 1, except that a railgun passes on its own class.",
        ),
    }

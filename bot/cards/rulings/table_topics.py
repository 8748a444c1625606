"""The topics of /ruling explain that belong to neither game: the map, and the bot itself."""

from bot.cards.rulings.topic import Topic, played
from bot.rules import actions as do
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.map.courses import Course, Sealed
from bot.rules.map.geometry import Point, Position


def map_topics() -> dict[str, Topic]:
    cutter = GurpsUnit(id=1, name="Cutter", shield=Depleting(dr=20, facings=4), position=Position(at=Point(0, 0)))
    raider = GurpsUnit(id=2, name="Raider", position=Position(at=Point(10, 4)))
    under_way = cutter.but(thrust=6, position=Position(at=Point(0, 0), heading=3, velocity=10))
    plotted = do.Configure(settings=do.Settings(order="plotted"))
    to_port = do.Plot(unit=1, orders=Sealed(course=Course(turn=-3)))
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
            played(under_way, plotted, to_port, do.Next())[-2:],
            "A wreck stays where it is, and a unit whose order has become impossible holds course.",
        ),
    }


def _topic(words: str, rule: str, *commands: str) -> Topic:
    return Topic(words, rule, [f"`{command}`" for command in commands])


def topics() -> dict[str, Topic]:
    """The topics about the bot itself, whose examples are commands."""
    return {
        "masked and unseen": _topic(
            "masked, unseen, hidden, visibility, secrets, reveal",
            "Of a masked unit, others see words such as *strained*, and no figure. Of an unseen one they see nothing. "
            "Its crew and the GMs see all. Its past in the log is hidden and revealed with it.",
            "/add video-game name:Boss dr:60 visibility:masked",
            "/edit unit unit:Boss visibility:open",
        ),
        "crew": _topic(
            "owner, gm, permissions",
            "Whoever adds a unit owns it, and can let others run it too. Nobody can be put off a crew by someone who "
            "joined it later. A GM may run any unit.",
            "/crew user:@player2 unit:Boss",
        ),
        "waiting attacks": _topic(
            "answer, take hits, late",
            "An attack waits for its defender, for days if need be, and lands as if it had been answered at once. "
            "Until then the unit's screens do not recover, and cannot be worked.",
            "/attack target:Tom by:Boss",
            "/next",
        ),
        "console": _topic(
            "play, taps, fire, again",
            "Play opens a private console with what your unit may do now: answer attacks, fire, work its screens, and "
            "finish. If the fight has moved on, a press does nothing, and the console says what changed.",
            "/play unit:Boss",
        ),
        "auto-roll": _topic(
            "always dodge, no waiting",
            "The unit's Dodge is rolled at once, on the attack's own card. With no Dodge it takes the hits. A crew "
            "chooses for its unit, and the encounter's setting covers the rest.",
            "/edit unit unit:Boss auto-roll:true",
            "/encounter settings auto-roll:gm",
        ),
        "sides": _topic(
            "teams, group initiative",
            "A whole side is up together, and its last `/done` passes the turn. Sides go by their fastest unit, and a "
            "unit with no side is a side of its own.",
            "/encounter settings order:sides",
        ),
        "deadline": _topic(
            "time limit, hours, skip",
            "When it passes, players' waiting rolls are made, those who are awaited pass, and the turn moves on. It "
            "never runs out on a GM, and rests after a whole round in which nobody acted.",
            "/encounter settings deadline:24",
        ),
        "lists": _topic(
            "several units, pattern, wildcard, squad",
            "Name several units with commas, or with a star for every name that starts so. Attackers are dealt to the "
            "targets in order. If any part is refused, nothing happens.",
            "/hit target:Tom, Bo* damage:2d",
        ),
        "cover": _topic(
            "modifier, darkness, wounding multiplier",
            "The bot has no rule for cover, posture or darkness. Give what they come to as an attack's `modifier`, "
            "which its card shows. A tag reminds the table.",
            "/attack target:Tom by:Boss modifier:-2",
            "/condition name:in cover unit:Tom",
        ),
        "undo": _topic(
            "redo, mistake",
            "A player may take back their own command while it is the newest, and a GM anyone's. The same dice come "
            "up again afterwards. Redo works until a new step is taken.",
            "/undo steps:2",
            "/redo steps:2",
        ),
        "amend": _topic(
            "correct, void",
            "A GM corrects or voids one of the last 50 steps. The later ones are played again with the dice that they "
            "had, and whose turn it is does not change.",
            "/amend step:5 damage:9 pi",
        ),
        "trust": _topic(
            "approve, cheating",
            "With `trust:gm`, a player acts only in turn and with saved figures. Adding or removing a unit, and saving "
            "a weapon, wait for a GM to approve.",
            "/encounter settings trust:gm",
        ),
        "import": _topic(
            "gcs, files, character sheet, fleet, export",
            "`/import` reads a GCS character, an ftLibShip ship or fleet, or a file from `/export`. Its card says what "
            "was inferred and what was left out.",
            "/export",
        ),
        "roster": _topic(
            "saved units, campaign, party",
            "The server's roster keeps units for later fights, at full health. To carry damage on, start the next "
            "fight with `/encounter start` instead.",
            "/roster save unit:Boss",
            "/add saved name:Boss",
        ),
    }

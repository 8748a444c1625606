"""The topics of /ruling explain that belong to neither game: the map, and the bot itself."""

from fractions import Fraction
from itertools import repeat

from bot.cards.rulings.topic import Topic, played
from bot.rules import actions as do
from bot.rules.base_unit import Weapon
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.map.courses import Course, Destination, Sealed
from bot.rules.map.geometry import Point, Position
from bot.rules.values.effects import Effects
from bot.rules.values.reach import melee_reach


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


def ground_topics() -> dict[str, Topic]:
    origin = Position(at=Point(0, 0))
    rifle = Weapon(name="Rifle", damage="5d pi", skill=14)
    sword = Weapon(name="Sword", damage="2d cut", skill=14, reach=melee_reach("1"))
    tom = GurpsUnit(id=1, name="Tom", hp=12, move=5, position=origin, weapons=(rifle, sword))
    warden = GurpsUnit(id=2, name="Warden", hp=20, dodge=8, parry=10, position=Position(at=Point(12, 0)))
    nebula = do.SetZone(name="Nebula", at=origin.at, effect=Effects(to_hit=-3))
    shot = do.Attack.with_weapon(tom, rifle, warden.id, range=Fraction(10))
    blow = do.Attack.with_weapon(tom, sword, warden.id)
    at_hand = warden.but(position=Position(at=Point(1, 0)), auto_roll=True)
    return {
        "zones and cover": Topic(
            "cover, zone, effect, nebula, darkness, terrain, minefield",
            "A condition or a zone has a list of effects, and they add up. A unit in cover is -2 to be hit, until "
            "it moves. A prone one is -2 to be hit at range. A zone's edge is inside it.",
            played(tom, nebula, do.SetCondition(unit=2, name="cover"), shot, foes=(warden,), faces=repeat(4)),
            "Taking cover is free. An attack at a spot ignores what would make its target harder to hit.",
        ),
        "moving": Topic(
            "move, step, move and attack, run",
            "A unit moves once in its turn, up to its Move in yards, and stops a yard short of another unit. After "
            "more than a step, which is a tenth of its Move, it attacks at a penalty. Here Tom has Move 5 at 0,0, and "
            "Warden is at 12,0.",
            played(tom, do.Move(unit=1, to=Destination(unit=2)), foes=(warden,)),
            "A unit that has already attacked can take only a step. A prone one crawls a yard, and getting up uses its "
            "move. A reeling one has half its Move.",
        ),
        "melee": Topic(
            "parry, block, sword",
            "A weapon with a reach such as `C` or `1` needs its target that near on the map. Against it, a unit may "
            "parry or block in place of a dodge. Each further parry in a turn is at -4, and there is one block a turn.",
            played(tom, blow, blow, foes=(at_hand,), faces=repeat(3)),
            "A reach of `C` counts as a yard. Auto-roll takes the best defence that is left.",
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
        "modifiers": _topic(
            "modifier, wounding multiplier",
            "For anything that the bot has no rule for, give what it comes to as an attack's `modifier`, which its "
            "card shows. If it lasts, give a condition the effect.",
            "/attack target:Tom by:Boss modifier:-2",
            "/condition name:dazzled unit:Tom effect:to hit -2 rounds:2",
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

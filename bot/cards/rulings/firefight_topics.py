"""The topics of /ruling explain on GURPS gunfire, and what it does to people."""

from fractions import Fraction

from bot.cards.rulings.topic import Topic, hit, played
from bot.rules import actions as do
from bot.rules.base_unit import Weapon
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.gurps_unit import GurpsUnit, Supply
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.video_game import VideoGame
from bot.rules.gurps.shields.weakness import read_weakness
from bot.rules.values.reach import read_reach

_RIFLE = Weapon(name="Rifle", damage="5d pi", skill=14, shots=15, recoil=2, accuracy=5, reach=read_reach("150/1900"))
_GUARD = GurpsUnit(name="Guard", hp=12, armor=read_armor("4"))


def _shooting(weapon: Weapon, *faces: int, **options: object) -> list[str]:
    gunner = GurpsUnit(id=9, name="Gunner", weapons=(weapon,))
    return played(_GUARD, do.Attack.with_weapon(gunner, weapon, 0, **options), faces=faces, foes=(gunner,))


def _power() -> list[str]:
    phaser = Weapon(name="Phaser", damage="6d×5 burn", skill=14, power=Fraction(100))
    screen = Depleting(dr=100, power=Fraction(200), spare_power=Fraction(150), points={"screen": 200})
    cruiser = GurpsUnit(name="Cruiser", shield=screen, weapons=(phaser,))
    script = do.Attack.with_weapon(cruiser, phaser, 9), do.Recharge(unit=0, divert=Fraction(150))
    return played(cruiser, *script, faces=(5, 5, 5), foes=(GurpsUnit(id=9, name="Raider"),))


def _explosion() -> list[str]:
    grunts = [GurpsUnit(id=place, name=f"Grunt {place + 1}", hp=10) for place in range(3)]
    blast = [{"unit": unit.id, "distance": yards} for unit, yards in zip(grunts, (0, 1, 4), strict=True)]
    return played(grunts[0], hit("6d cr ex", blast=blast), faces=(3, 4) * 3, foes=tuple(grunts[1:]))


def topics() -> dict[str, Topic]:
    tom = GurpsUnit(name="Tom", shield=VideoGame(dr=60, weakness=read_weakness("burn x2, pi x0.5")))
    stun = do.SetCondition(unit=0, name="stunned")
    cell = Supply(name="Shield cell", count=2, points=20)
    return {
        # Attacks
        "spare power": Topic(
            "budget, weapon power, gunner",
            "A unit's spare power is its budget for the turn, shared by its weapons and by diverting. A standing "
            "order spends first. Diverting is cut to what is left, and a weapon that cannot be powered is refused.",
            _power(),
            "A recharge pays only for the points that it gains, and uses what a drop frees first.",
        ),
        "to hit": Topic(
            "range penalty, size, aim, accuracy, yards, speed/range table",
            "The skill takes the range (0 up to 2 yards, then -1 to 3, 5, 7, 10, 15 and 20, and -6 more for each "
            "tenfold), the target's size, the weapon's accuracy if it is aimed, rapid fire, the location and shock. "
            "Below 3 there is no roll.",
            _shooting(_RIFLE, 3, 3, 3, range=Fraction(20), aim=True, location="skull"),
        ),
        "reach": Topic(
            "half damage, maximum range, 1/2D",
            "Past the first figure of a weapon's reach its damage is halved, and past the second it cannot attack.",
            _shooting(_RIFLE.but(shots=1, skill=22), 1, 1, 2, 4, 4, 4, 4, 4, range=Fraction(200)),
        ),
        "ammunition": Topic(
            "ammo, reload, empty, load",
            "An attack spends its shots, fires what is left if that is fewer, and is refused at 0. `/weapon reload` "
            "refills the weapon. `/hit` spends nothing.",
            _shooting(_RIFLE.but(ammo=6), 4, 5, 5),
        ),
        "explosions": Topic(
            "blast, grenade, distance, fragments, fragmentation",
            "Give each target its yards: `Tom@0, Ann@3`. One roll serves all. Away from 0 it is divided by 3 × yards, "
            "has no divisor and strikes the torso. Fragments fly 5 yards a die. They hit a unit at 0 once, and attack "
            "the others at 15 with range and size, for one hit and another for each 3 of margin.",
            _explosion(),
            "An attack with distances is at a spot: it takes no size, and nobody dodges. Fragments strike the torso.",
        ),
        "linked damage": Topic(
            "two damages",
            "Two damages joined by `linked`, `and`, a comma or a plus are one hit of each.",
            played(_GUARD, hit("2d cr linked 1d burn"), faces=(3, 4, 6)),
        ),
        # Wounds
        "weakness": Topic(
            "damage types, resistance",
            "A video-game shield can have a multiplier for each type of damage. It multiplies those for surge and "
            "radiation, and the cost rounds up. `pi` covers all piercing. Overflow is not multiplied.",
            played(tom, hit("9 pi"), hit("10 burn sur")),
        ),
        "locations": Topic(
            "hit location, called shot, skull, eye, face, neck, vitals, groin, limb, crippled, random",
            "To hit: eye -9, skull -7, face and neck -5, hand and foot -4, vitals and groin -3, arm and leg -2. "
            "Skull and eye wound ×4. Vitals wound ×3 from piercing and impaling. An arm or a leg is crippled above "
            "half the HP, a hand or a foot above a third, and takes no more. A shield covers them all.",
            played(_GUARD, hit("14 pi", location="arm"), hit("14 pi", location="skull")),
            "Burning that is no explosion is a beam, and wounds the vitals ×2.",
        ),
        "hull sections": Topic(
            "vessel, front hull, central hull, rear hull",
            "`armor:20/10/5` is a vessel's front, central and rear. With no location named, a front or rear facing "
            "strikes that section, and any other the central one.",
            played(GurpsUnit(name="Cutter", hp=90, armor=read_armor("20/10/5")), hit("30 burn", facing="rear")),
        ),
        "blunt trauma": Topic(
            "flexible armor",
            "When flexible armor stops all that reaches it, each 5 of crushing injures by 1, as does each 10 of "
            "cutting, impaling or piercing.",
            played(_GUARD.but(armor=read_armor("30*")), hit("25 cr")),
        ),
        "HT rolls": Topic(
            "knockdown, consciousness, death check, health",
            "A unit with HT rolls at each death check, or is out. It rolls after a major or crippling wound (-5 for "
            "face, vitals or groin, -10 for skull or eye), or is stunned and prone; by 5 or more, unconscious. At 0 HP "
            "or less it rolls at each tick, at -1 for each full HP below zero, or is unconscious.",
            played(_GUARD.but(ht=10), hit("11 cr"), do.RollHT(unit=0), faces=(4, 4, 4)),
            "A roll that is made late costs no extra turn.",
        ),
        "shock": Topic(
            "pain",
            "A unit with HT has shock of 1 for each point of injury, or for each tenth of its HP from 20 HP up, and "
            "at most 4. It comes off attack and transfer rolls from the unit's next tick to the one after.",
            played(_GUARD.but(ht=10), hit("7 cr"), do.Next(), do.Next()),
        ),
        "conditions": Topic(
            "stunned, prone, unconscious, out, tag",
            "Stunned is no attack and -4 to Dodge: the unit loses its next turn, and then rolls HT at each tick to "
            "recover. Prone is -3 to Dodge. A unit that is unconscious or out takes no turn and cannot dodge, but its "
            "shield still ticks. `/condition` sets or clears these, or a tag of your own.",
            played(_GUARD.but(ht=10), stun, do.Next(), do.Next(), do.RollHT(unit=0), faces=(3, 3, 3)),
            "A stun that is given `rounds` runs out with no roll.",
        ),
        "supplies": Topic(
            "shield cell, medkit, first aid, use",
            "`/supply` gives a unit things that restore shield points or HP. `/use` spends one, on itself or another.",
            played(tom.but(supplies=(cell,), shield=VideoGame(dr=60, points=15)), do.UseSupply(unit=0, name=cell.name)),
        ),
    }

"""The GURPS topics of /ruling explain."""

from fractions import Fraction

from bot.cards.rulings.cases import mass_and_cost
from bot.cards.rulings.topic import Topic, hit, played
from bot.rules import actions as do
from bot.rules.base_unit import Weapon
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.gurps_unit import GurpsUnit, Supply
from bot.rules.gurps.shields.depleting import Depleting, Design
from bot.rules.gurps.shields.energy_levels import EnergyLevels
from bot.rules.gurps.shields.layers import Layer
from bot.rules.gurps.shields.semi_ablative import SemiAblative
from bot.rules.gurps.shields.video_game import VideoGame
from bot.rules.gurps.traits import Traits
from bot.rules.gurps.weakness import read_body_weakness, read_weakness
from bot.rules.values.reach import read_reach

_RIFLE = Weapon(name="Rifle", damage="5d pi", skill=14, shots=15, recoil=2, accuracy=5, reach=read_reach("150/1900"))
_GUARD = GurpsUnit(name="Guard", hp=12, armor=read_armor("4"))
_NEAR = GurpsUnit(id=9, name="Grunt", hp=40)


def _cruiser(**screen: object) -> GurpsUnit:
    return GurpsUnit(name="Cruiser", shield=Depleting.model_validate({"dr": 100} | screen), engineering=14)


def _tom(**shield: object) -> GurpsUnit:
    return GurpsUnit(name="Tom", shield=VideoGame.model_validate({"dr": 60} | shield))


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
    shift = do.ShiftPower(unit=0, to="front", amount=50)
    suit = read_armor("30/15*")
    stun = do.SetCondition(unit=0, name="stunned")
    cell = Supply(name="Shield cell", count=2, points=20)
    stoic = _GUARD.but(ht=10, traits=Traits(pain_threshold="high"))
    plating = Layer(name="Plating", dr=30, overflow=True, weakness=read_weakness("burn x2"))
    plated = _tom(dr=20).but(layers=(plating,), armor=read_armor("2"), hp=12, current_hp=12)
    plated = plated.but(weakness=read_body_weakness("burn x1.5"))
    setting_off = do.SetOffNova(unit=0, near=(do.InBlast(unit=_NEAR.id, distance=Fraction(1)),))
    amped = do.Attack(by=0, target=_NEAR.id, damage="5 cr", skill=12)
    bulwark = Supply(name="Bulwark", count=1, shield=VideoGame(dr=90, delay=4, rate=5))
    return {
        # Starship screens
        "depleting screens": Topic(
            "toughness, pool, screen hit points, DR, levels",
            "The screen stops its full DR from every hit. Damage above its Toughness (half the DR) comes off "
            "its pool (4 × DR), at most DR points a hit.",
            played(_cruiser(), hit("120 burn")),
            "The pool scales with the levels: DR × levels ÷ 2. A divisor lets more through but costs the pool no more.",
        ),
        "burn-out": Topic(
            "burned out, repair",
            "A facing at 0 is burned out and stops nothing. The hit that empties it still meets the full DR.",
            played(_cruiser(points={"screen": 40}), hit("100 burn"), do.Repair(unit=0)),
            "It takes no recharge or transfer until a GM repairs it, which leaves it at 1 point.",
        ),
        "facings": Topic(
            "split screens, arcs, segments, port, starboard",
            "A screen can be split into 2, 4 or 6 facings. A hit wears only the facing that it strikes.",
            played(_cruiser(facings=4), hit("90 burn", facing="port")),
            "Splitting divides nothing: every facing gets the whole DR, and a whole pool.",
        ),
        "recharge": Topic(
            "drop, divert, power, MW, standing order",
            "Once a turn. A point costs 2 × power ÷ DR MW, so dropping the whole screen restores half its DR. "
            "Diverted power adds to that, or works alone with the screen up.",
            played(_cruiser(power=200, points={"screen": 200}), do.Recharge(unit=0, drop="all", divert=Fraction(100))),
            "The screen must be down for a full turn, so a drop that is ordered late ends the turn after next. "
            "Diverted power still works in the extra turn.",
        ),
        "transfers": Topic(
            "shift power, engineering, electronics operation",
            "Up to Toughness points a turn move between facings, on a roll against Engineering or "
            "Electronics Operation − 2.",
            played(_cruiser(facings=2, points={"front": 300, "rear": 400}), shift, faces=(3, 4, 4)),
            "The allowance and the one roll a turn are the unit's, not the facing's. A donor keeps 1 point.",
        ),
        "overcharge": Topic(
            "bleed, lock, locked, doubling, donor",
            "A transfer can lift a facing to twice its pool. Above normal it bleeds 1 point a turn, and its "
            "donors cannot recharge until it is back to normal.",
            played(_cruiser(facings=2), shift, do.Next(), faces=(3, 4, 4)),
            "A locked donor can still receive transfers, and no recharge lifts the total above the normal total.",
        ),
        "energy levels": Topic(
            "levels gained",
            "The screen gains whole levels, and burns out at its last. A turn of its own power sheds one.",
            played(GurpsUnit(name="Cruiser", shield=EnergyLevels(dr=100)), hit("101 burn")),
            "Damage above Toughness adds one level, and damage above DR adds two.",
        ),
        "mass and cost": Topic(
            "design, weight, price",
            "Mass scales with the levels (8 is standard), and grows by a tenth for each facing after the first.",
            mass_and_cost(Design(Depleting(dr=100, facings=6), mass=Fraction(20))),
            "Six facings add 50%, as in the article's example, not the 60% of its wording. Cost follows mass.",
        ),
        # Personal shields, and the rules that all units share
        "video-game shields": Topic(
            "ablative, energy shield, excess",
            "The pool stops everything while it has a point left. Divisors do nothing to it, and damage "
            "beyond what empties it is lost.",
            played(_tom(), hit("14(10) cr ex")),
        ),
        "surge": Topic(
            "radiation, sur, rad",
            "Surge and radiation each add the damage once more to a video-game shield's loss.",
            played(_tom(), hit("21 burn rad sur")),
            "Plain radiation, written `tox rad`, is not doubled.",
        ),
        "delay": Topic(
            "recovery, rate, regenerate",
            "After two turns without a hit, a video-game shield regains a tenth of its DR each turn.",
            played(_tom(), hit("18 pi"), do.Next(rounds=3)),
            "Any hit that lands restarts the wait, even for no damage or on an empty shield.",
        ),
        "overflow": Topic(
            "spill",
            "An option for less bookkeeping: no delay, and what the pool cannot pay for gets through.",
            played(_tom(overflow=True), hit("21 burn rad sur")),
            "The excess is never multiplied by surge or radiation.",
        ),
        "layers": Topic(
            "barrier, plating, bars, boss",
            "Up to four pools can lie behind any shield. Each follows the video-game rule, but regains nothing unless "
            "it has a `rate`. What gets past one meets the next, and then the armor. Any hit restarts every delay.",
            played(plated, hit("25 burn"), hit("10 burn"), hit("12 burn")),
            "A layer is no screen, so `bypass` and `screens down` do not pass it.",
        ),
        "damage words": Topic(
            "passes, own words, ion",
            "Any word in a weakness list is a kind of damage, which damage text carries after its type. The "
            "multipliers for a hit's type and for its words multiply. `passes` lets the hit by untouched.",
            played(
                _tom(weakness=read_weakness("burn x2, ion x2, viral passes")), hit("5 burn ion"), hit("5 tox viral")
            ),
        ),
        "adaptive": Topic(
            "adapts, adapted",
            "After a hit, that type of damage costs an adaptive pool half, until another type hits it.",
            played(_tom(variants=["adaptive"]), hit("10 burn"), hit("10 burn")),
            "The four sizes of piercing are one type.",
        ),
        "nova": Topic(
            "who is near, shield explosion",
            "When a pool with `nova 4d burn ex` breaks, that goes off around its wearer and spares them. It must be "
            "full again before the next. Off the map, a GM says who is near.",
            played(_tom(variants=["nova 4d burn ex"]), hit("60 cr"), setting_off, faces=(4, 4, 5, 5), foes=(_NEAR,)),
            "It goes off at the end of the step, or once its wearer has answered any earlier attack.",
        ),
        "amp": Topic(
            "amplify",
            "While a pool with `amp 25` is full, its wearer's next attack that hits spends a quarter of it, and adds "
            "as many points to its first hit.",
            played(_tom(variants=["amp 25"]), amped, faces=(3, 3, 3), foes=(_NEAR.but(auto_roll=True),)),
            "The points are spent even if the attack is then dodged, and that restarts no delay.",
        ),
        "spare shields": Topic(
            "swap, give, loot, gear",
            "A spare shield is a supply, and `/use` swaps it for the one that is worn. In a fight it starts empty, and "
            "between fights it is full. `/give` hands gear over, or takes it from the fallen.",
            played(_tom().but(supplies=(bulwark,)), do.UseSupply(unit=0, name="Bulwark")),
            "A swap uses the turn. Giving and taking do not, and the table rules on who is near enough.",
        ),
        "semi-ablative": Topic(
            "force screen, wear, divisors-wear",
            "The screen acts as armor of its current DR, loses 1 DR for each 10 damage, and regains a tenth a turn.",
            played(GurpsUnit(name="Tom", shield=SemiAblative(dr=60), armor=suit), hit("14(10) cr ex")),
            "A divisor multiplies the wear too, unless the unit's `divisors-wear` is off.",
        ),
        "variants": Topic(
            "kinetic, energy, velocity, bypass, adjustable, cloaking, opaque, permeable",
            "Kinetic screens stop only physical damage, and energy screens only energy. `bypass` says that a slow "
            "attack passes. An adjustable screen reinforces front or rear with `/shift-power`.",
            played(_tom(variants=["kinetic"]), hit("10 burn")),
            "Untyped damage is always stopped. What passes does not wear the screen.",
        ),
        "time": Topic(
            "tick, turn order, free order, round, Basic Speed, initiative",
            "Bleed, recovery and standing orders happen at a unit's tick. In free order every unit ticks as a round "
            "begins. In turn order each ticks as its own turn begins, fastest first.",
            played(_tom(points=30, delay=0), do.Next(), do.Next(rounds=2)),
            "A unit that joins in mid-round waits for the next.",
        ),
        "damage text": Topic(
            "notation, dice, multiplier",
            "Dice, add, multiplier, divisor, then type, as a sheet has them. The add comes before the multiplier. "
            "Words with no rule here are listed as not applied.",
            played(GurpsUnit(name="Guard"), hit("2d6+1 x3 (2) burning inc"), faces=(3, 4)),
        ),
        "armor and injury": Topic(
            "divisor, wounding, split DR, major wound, death, body, unliving, homogenous, diffuse",
            "Armor DR is divided by the divisor; 30/15 is 30 against piercing and cutting and 15 against the rest. "
            "What penetrates is multiplied for its type and the target's body.",
            played(GurpsUnit(name="Guard", armor=suit, hp=12), hit("20(2) pi+")),
        ),
        "reeling": Topic(
            "destroyed, dead",
            "Below a third of its HP, a unit's Dodge is halved, rounding up. At −5 × HP it is destroyed, and can "
            "neither attack nor dodge.",
            played(GurpsUnit(name="Guard", hp=12), hit("9 cr")),
        ),
        "knockback": Topic(
            "kb, no wounding",
            "Damage that is only knockback wears a shield as any other does, but never injures.",
            played(GurpsUnit(name="Guard", hp=12), hit("10 kb")),
        ),
        "rapid fire": Topic(
            "attack, dodge, recoil, shots, critical",
            "5 shots add 1 to hit, 9 add 2, 13 add 3, 17 add 4, 25 add 5, and each doubling 1 more. "
            "An attack scores one hit, and one more for each Recoil of margin. A Dodge avoids one, and one more "
            "for each point of margin. A critical hit cannot be dodged. Reeling halves Dodge.",
            played(
                GurpsUnit(name="Guard", dodge=9),
                do.Attack(target=0, by=9, damage="4 pi", skill=14, shots=5, recoil=2),
                do.Defend(unit=0, attack=1),
                faces=(3, 3, 4, 2, 3, 3),
                foes=(GurpsUnit(id=9, name="Gunner"),),
            ),
        ),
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
            "From the first figure of a weapon's reach its damage is halved, and past the second it cannot attack.",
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
            "radiation, and the cost rounds up. `pi` covers all piercing. Overflow is not multiplied. "
            "`/edit unit weakness:` gives the body multipliers of its own, for injury, which rounds down.",
            played(_tom(weakness=read_weakness("burn x2, pi x0.5")), hit("9 pi"), hit("10 burn sur")),
        ),
        "locations": Topic(
            "hit location, skull, eye, face, neck, vitals, groin, limb, crippled, random",
            "To hit: eye -9, skull -7, face and neck -5, hand and foot -4, vitals and groin -3, arm and leg -2. "
            "Skull and eye wound ×4, unless it is toxic. Vitals wound ×3 from piercing and impaling. An arm or a leg "
            "is crippled above half the HP, a hand or a foot above a third, and takes no more. An eye is crippled "
            "above a tenth. A shield covers them all.",
            played(_GUARD, hit("14 pi", location="arm"), hit("14 pi", location="skull")),
            "Burning that is no explosion is a beam, and wounds the vitals ×2.",
        ),
        "called shots": Topic(
            "near miss, miss by 1",
            "Only impaling, piercing and beams can be aimed at an eye or the vitals. A miss by 1 at the skull, eye, "
            "face, neck, vitals or groin hits the torso.",
            _shooting(_RIFLE.but(shots=1), 4, 4, 4, location="vitals"),
            "A near miss is one hit, and can be dodged. A 17 or an 18 is never one.",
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
            "face, vitals or groin, -10 for skull or eye), or is stunned and prone; by 5 or more, unconscious. A "
            "lesser wound to the skull, eye, face or vitals owes that roll with no penalty, if it causes shock. At "
            "0 HP or less it rolls at each tick, at -1 for each full HP below zero, or is unconscious.",
            played(_GUARD.but(ht=10), hit("11 cr"), do.RollHT(unit=0), faces=(4, 4, 4)),
            "A roll that is made late costs no extra turn. Toxic damage to the skull or eye counts as to the torso.",
        ),
        "traits": Topic(
            "high pain threshold, low pain threshold, no brain, no vitals, hard to kill, hard to subdue",
            "High Pain Threshold has no shock and +3 against knockdown, and Low has double shock and -4. With No Brain "
            "the skull and eye wound as the face, and with No Vitals the vitals and groin as the torso. Hard to Kill "
            "adds its level to death checks, and Hard to Subdue to rolls to stay conscious.",
            played(stoic, hit("11 cr"), do.RollHT(unit=0), faces=(4, 4, 4)),
            "With no shock, a lesser wound to the head or vitals owes no roll. Doubled shock still stops at 4.",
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
            played(_tom(points=15).but(supplies=(cell,)), do.UseSupply(unit=0, name=cell.name)),
        ),
    }

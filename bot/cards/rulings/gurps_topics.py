"""The GURPS topics of /ruling explain."""

from fractions import Fraction

from bot.cards.rulings.cases import mass_and_cost
from bot.cards.rulings.topic import Topic, hit, played
from bot.rules import actions as do
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.design import Design
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.energy_levels import EnergyLevels
from bot.rules.gurps.shields.semi_ablative import SemiAblative
from bot.rules.gurps.shields.video_game import VideoGame


def _cruiser(**screen: object) -> GurpsUnit:
    return GurpsUnit(name="Cruiser", shield=Depleting.model_validate({"dr": 100} | screen), engineering=14)


def _tom(**shield: object) -> GurpsUnit:
    return GurpsUnit(name="Tom", shield=VideoGame.model_validate({"dr": 60} | shield))


def topics() -> dict[str, Topic]:
    shift = do.ShiftPower(unit=0, to="front", amount=50)
    suit = read_armor("30/15*")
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
    }

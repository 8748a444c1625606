"""One blow, from behind the shield to the injury."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from bot.rules.gurps import injury
from bot.rules.gurps.armor import Armor
from bot.rules.gurps.injury import DEATH_CHECKS, Body, Milestone, as_it_wounds
from bot.rules.gurps.shields.base import Absorbed, Blow
from bot.rules.gurps.traits import Traits
from bot.rules.gurps.weakness import BodyWeakness, weakness_to
from bot.rules.values.effects import total
from bot.rules.values.fields import IfBothOpen, IfOpen
from bot.rules.values.locations import Location
from bot.rules.values.model import Exact, Frozen, Sparse
from bot.rules.values.status import OwedRoll, Status, crippled


class Weakened(Frozen):
    """This is the working of a body's weakness: the injury before it, and what it multiplied that by."""

    injury: int
    times: Exact


class Wound(Frozen):
    """The working of one blow, from the dice to the injury."""

    dice: IfBothOpen[tuple[int, ...]] = ()
    points: IfBothOpen[int]
    screen: IfBothOpen[Absorbed]
    armor_dr: IfBothOpen[int]
    penetrating: IfBothOpen[int]
    modifier: IfBothOpen[Exact]
    cap: IfBothOpen[int | None]
    injury: IfOpen[int]
    milestones: IfOpen[tuple[Milestone, ...]]
    fatigue: IfOpen[bool] = False  # stored here because a hidden attacker's damage type is not shown
    location: IfOpen[Location | None] = None
    layers: IfBothOpen[Sparse[tuple[Absorbed, ...]]] = ()  # those that the blow reached, outermost first
    weakened: IfBothOpen[Sparse[Weakened | None]] = None

    @property
    def through(self) -> int:
        """Give the damage that reached the armor."""
        return (self.layers[-1] if self.layers else self.screen).through

    @property
    def is_blunt_trauma(self) -> bool:
        return bool(self.injury or self.weakened) and not self.penetrating


class Victim(NamedTuple):
    """The figures of a unit that decide what a blow does once it is past the shield."""

    armor: Armor
    body: Body
    traits: Traits
    hp: int | None
    current_hp: int
    weakness: BodyWeakness

    def wounded_at(self, blow: Blow) -> Location | None:
        return as_it_wounds(blow.location, blow.damage, self.body, self.traits)


def wound_from(blow: Blow, absorbed: Sequence[Absorbed], wounding: Fraction | None, victim: Victim) -> Wound:
    """Work out the wound from what passed the shield and then any layers, whose workings are in `absorbed`.

    `wounding` replaces the usual multiplier, if it is given.
    """
    damage, through = blow.damage, absorbed[-1].through
    worn, body, _, hp, current_hp, weakness = victim
    location = victim.wounded_at(blow)
    armor = worn.at(blow.location, living=body == "living")
    if bonus := total(blow.influences, "dr"):
        armor = armor.plus(bonus)
    armor_dr = armor.effective(damage)
    penetrating = max(0, through - armor_dr)
    modifier = wounding or injury.wounding_modifier(damage, body, location)
    cap = injury.diffuse_cap(damage) if body == "diffuse" and wounding is None else None
    if damage.harmless or not through:
        points = 0
    elif armor.flexible and not penetrating:
        points = injury.injury(injury.blunt_trauma(through, damage), Fraction(1), cap)
    else:
        points = injury.injury(penetrating, modifier, cap)
    weakened = None
    if points and weakness and (times := weakness_to(weakness, damage)) != 1:
        weakened, points = Weakened(injury=points, times=times), floor(points * times)

    milestones: list[Milestone] = []
    if hp and points and damage.type != "fat":
        crippling = injury.crippling_injury(hp, location)
        if crippling and points >= crippling:
            points = crippling
            milestones = ["crippled"]
        elif location and blow.location == "eye" and injury.cripples_an_eye(hp, points):
            milestones = ["crippled"]
        milestones += injury.milestones(hp, current_hp, current_hp - points, body)
    return Wound(
        dice=blow.dice,
        points=blow.points,
        location=blow.location,
        screen=absorbed[0],
        layers=tuple(absorbed[1:]),
        weakened=weakened,
        armor_dr=armor_dr,
        penetrating=penetrating,
        modifier=modifier,
        cap=cap,
        injury=points,
        milestones=tuple(milestones),
        fatigue=damage.type == "fat",
    )


_TO_STAY_UP: dict[Location | None, int] = {"face": -5, "vitals": -5, "groin": -5, "skull": -10, "eye": -10}
_STUNNED_BY_ANY_SHOCK = {"skull", "eye", "face", "vitals"}


def after_a_wound(status: Status, blow: Blow, wound: Wound, victim: Victim, *, has_ht: bool) -> Status:
    if "crippled" in wound.milestones:
        status = status.with_condition(crippled(wound.location))
    if not (has_ht and victim.hp):
        return status
    shock = victim.traits.shock_from(wound.injury, victim.hp)
    return status.injured(shock, _rolls_for(wound, victim.wounded_at(blow), shock)).with_bonuses(victim.traits.bonuses)


def _rolls_for(wound: Wound, location: Location | None, shock: int) -> Iterator[OwedRoll]:
    yield from (OwedRoll(reason="death") for reached in wound.milestones if reached in DEATH_CHECKS)
    if {"major wound", "crippled"}.intersection(wound.milestones):
        yield OwedRoll(reason="wound", modifier=_TO_STAY_UP.get(location, 0))
    elif shock and location in _STUNNED_BY_ANY_SHOCK:
        yield OwedRoll(reason="wound")


def to_stay_conscious(hp: int, current: int) -> int | None:
    """The modifier of the roll to stay conscious at each tick, or None if the unit need not roll."""
    return -(-current // hp) if current <= 0 else None

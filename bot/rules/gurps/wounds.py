"""One blow, from behind the shield to the injury."""

from fractions import Fraction
from typing import Protocol

from bot.rules.gurps import injury
from bot.rules.gurps.armor import Armor
from bot.rules.gurps.injury import Body, Milestone
from bot.rules.gurps.locations import Location
from bot.rules.gurps.shields.base import Absorbed, Blow
from bot.rules.model import Exact, Frozen


class Wound(Frozen):
    """The working of one blow, from the dice to the injury."""

    dice: tuple[int, ...] = ()
    points: int
    screen: Absorbed
    armor_dr: int
    penetrating: int
    modifier: Exact
    cap: int | None
    injury: int
    milestones: tuple[Milestone, ...]
    fatigue: bool = False  # kept here, since a hidden attacker's damage type is not shown
    location: Location | None = None

    @property
    def is_blunt_trauma(self) -> bool:
        return bool(self.injury) and not self.penetrating


class Victim(Protocol):
    @property
    def armor(self) -> Armor: ...
    @property
    def body(self) -> Body: ...
    @property
    def hp(self) -> int | None: ...
    @property
    def current_hp(self) -> int: ...


def wound_from(blow: Blow, absorbed: Absorbed, victim: Victim, wounding: Fraction | None) -> Wound:
    """`wounding` is the table's own multiplier."""
    damage, body, hp = blow.damage, victim.body, victim.hp
    place, armor = injury.as_it_wounds(blow.location, body), victim.armor.at(blow.location, living=body == "living")
    armor_dr = armor.effective(damage)
    penetrating = max(0, absorbed.through - armor_dr)
    modifier = wounding or injury.wounding_modifier(damage, body, place)
    cap = injury.diffuse_cap(damage) if body == "diffuse" and wounding is None else None
    if damage.harmless or not absorbed.through:
        points = 0
    elif armor.flexible and not penetrating:
        points = injury.injury(injury.blunt_trauma(absorbed.through, damage), Fraction(1), cap)
    else:
        points = injury.injury(penetrating, modifier, cap)

    milestones: list[Milestone] = []
    if hp and points and damage.type != "fat":
        crippling = injury.crippling_injury(hp, place)
        if crippling and points >= crippling:
            points, milestones = crippling, ["crippled"]
        milestones += injury.milestones(hp, victim.current_hp, victim.current_hp - points, body)
    return Wound(
        dice=blow.dice,
        points=blow.points,
        fatigue=damage.type == "fat",
        screen=absorbed,
        armor_dr=armor_dr,
        penetrating=penetrating,
        modifier=modifier,
        cap=cap,
        injury=points,
        milestones=tuple(milestones),
        location=blow.location,
    )

"""What penetrating damage does to a body."""

from fractions import Fraction
from typing import Literal

from bot.rules.gurps.damage import Damage
from bot.rules.gurps.traits import Traits
from bot.rules.values.figures import read_ratio
from bot.rules.values.locations import Location
from bot.rules.values.refusal import Refusal

Body = Literal["living", "unliving", "homogenous", "diffuse"]
Milestone = Literal[
    "crippled", "major wound", "reeling", "0 HP", "-1×HP", "-2×HP", "-3×HP", "-4×HP", "dead", "destroyed"
]

DEAD_AT = -5  # times HP
DEATH_CHECKS: tuple[Milestone, ...] = ("-1×HP", "-2×HP", "-3×HP", "-4×HP")
_UNMODIFIED = Fraction(1)
_TYPES = ("pi-", "pi", "pi+", "pi++", "imp", "cut")
_WOUNDING = {
    body: dict(zip(_TYPES, map(Fraction, row.split()), strict=True))
    for body, row in {
        "living": "1/2 1 3/2 2 2 3/2",
        "unliving": "1/5 1/3 1/2 1 1 3/2",
        "homogenous": "1/10 1/5 1/3 1/2 1/2 3/2",
        "diffuse": "1 1 1 1 1 1",
    }.items()
}


_WOUNDING_AT: dict[Location, dict[str | None, Fraction]] = {
    "face": {"cor": Fraction(3, 2)},
    "neck": {"cr": Fraction(3, 2), "cor": Fraction(3, 2), "cut": Fraction(2)},
    "vitals": {"imp": Fraction(3), "pi": Fraction(3), "burn": Fraction(2)},
}
_CRIPPLED_ABOVE: dict[Location | None, int] = {"arm": 2, "leg": 2, "hand": 3, "foot": 3}  # HP divided by this
_EYE_CRIPPLED_ABOVE = 10
_DAMAGE_A_BRUISE: dict[str | None, int] = {"cr": 5, "cut": 10, "imp": 10, "pi": 10}


def as_it_wounds(location: Location | None, damage: Damage, body: Body, traits: Traits) -> Location | None:
    """The location as it counts for wounding and knockdown, or None where it makes no difference."""
    if body in {"homogenous", "diffuse"}:
        return None
    if location in {"skull", "eye"}:
        if damage.type in {"tox", "fat"}:
            return None
        return "face" if traits.no_brain else location
    return None if traits.no_vitals and location in {"vitals", "groin"} else location


def wounding_modifier(damage: Damage, body: Body, location: Location | None = None) -> Fraction:
    usual = _WOUNDING[body].get(damage.type or "", _UNMODIFIED)
    if location is None:
        return usual
    if location in {"skull", "eye"}:
        return Fraction(4)
    if location in _CRIPPLED_ABOVE:
        return min(usual, _UNMODIFIED) if damage.family in {"imp", "pi"} else usual
    is_a_fireball = damage.type == "burn" and not damage.is_a_beam
    return usual if is_a_fireball else _WOUNDING_AT.get(location, {}).get(damage.family, usual)


def crippling_injury(hp: int, location: Location | None) -> int | None:
    """The least injury that cripples this limb, which is also the most that it takes. None if it is no limb."""
    return hp // _CRIPPLED_ABOVE[location] + 1 if location in _CRIPPLED_ABOVE else None


def cripples_an_eye(hp: int, points: int) -> bool:
    return points * _EYE_CRIPPLED_ABOVE > hp


def blunt_trauma(stopped: int, damage: Damage) -> int:
    """The injury from damage that flexible armor has stopped altogether."""
    return stopped // _DAMAGE_A_BRUISE[damage.family] if damage.family in _DAMAGE_A_BRUISE else 0


def diffuse_cap(damage: Damage) -> int | None:
    if damage.family in {"pi", "imp"}:
        return 1
    return None if damage.explosive and damage.type != "cut" else 2


def injury(penetrating: int, modifier: Fraction, cap: int | None) -> int:
    if penetrating <= 0:
        return 0
    points = max(1, penetrating * modifier.numerator // modifier.denominator)
    return points if cap is None else min(points, cap)


def is_dead(hp: int, current: int) -> bool:
    return current <= DEAD_AT * hp


def is_reeling(hp: int, current: int) -> bool:
    return 3 * current < hp


def milestones(hp: int, before: int, after: int, body: Body) -> list[Milestone]:
    """The milestones that one injury passes, which the table must roll for or take note of."""
    if after == before:
        return []
    reached: list[tuple[Milestone, bool]] = [
        ("major wound", 2 * (before - after) > hp),
        ("reeling", is_reeling(hp, after) and not is_reeling(hp, before)),
        ("0 HP", after <= 0 < before),
        *((check, after <= -times * hp < before) for times, check in enumerate(DEATH_CHECKS, 1)),
        ("dead" if body == "living" else "destroyed", after <= DEAD_AT * hp < before),
    ]
    return [milestone for milestone, crossed in reached if crossed]


def read_wounding(typed: str | None) -> Fraction | None:
    if typed is None:
        return None
    modifier = read_ratio(typed.lower().strip("x×* "))
    if not modifier:
        raise Refusal("bad_wounding", typed=typed)
    return modifier

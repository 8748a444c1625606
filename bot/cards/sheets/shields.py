"""The wording for each kind of GURPS shield: its specification, and its working against a blow."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.cards.kit.text import counted, dotted, figure, present
from bot.rules.gurps.shields import AnyShield
from bot.rules.gurps.shields.base import Absorbed, Passed
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.energy_levels import EnergyLevels
from bot.rules.gurps.shields.personal import PersonalScreen
from bot.rules.gurps.shields.powered import PoweredScreen, RechargeOrder
from bot.rules.gurps.shields.semi_ablative import SemiAblative
from bot.rules.gurps.shields.video_game import VideoGame


class Wording(NamedTuple):
    specification: Callable[[Any], list[str]]
    working: Callable[[int, Absorbed], str]


def order_in_words(order: RechargeOrder) -> str:
    drop = {"none": "", "all": "drop the screen", "facing": f"drop {order.facing}"}[order.drop]
    divert = f"divert {figure(order.divert)} MW" if order.divert else ""
    into = f" into {order.facing}" if order.facing and order.drop != "facing" else ""
    return " and ".join(filter(None, (drop, divert))) + into


def _power(screen: PoweredScreen) -> list[str]:
    draw = dotted(
        screen.power and f"Draws {figure(screen.power)} MW",
        screen.spare_power and f"{figure(screen.spare_power)} MW spare",
    )
    return present(draw, screen.order and f"Standing order: {order_in_words(screen.order)}")


def _variants(screen: PersonalScreen) -> list[str]:
    return [f"Variants: {', '.join(screen.variants)}"] if screen.variants else []


def _stops(points: int, absorbed: Absorbed) -> str:
    full = absorbed.terms["full_dr"]
    dr = f"DR {full}" if full == absorbed.dr else f"DR {full}, or {absorbed.dr} after the divisor,"
    return f"{dr} stops {points - absorbed.through}"


def _depleting(screen: Depleting) -> list[str]:
    return [dotted("Depleting screen", f"DR {screen.dr}", f"Toughness {screen.toughness}"), *_power(screen)]


def _depleting_working(points: int, absorbed: Absorbed) -> str:
    toughness = int(absorbed.terms["toughness"])
    if not absorbed.cost:
        return f"{_stops(points, absorbed)}; within Toughness {toughness}, so it costs nothing"
    capped = ", the most that one hit can" if absorbed.cost < points - toughness else ""
    return f"{_stops(points, absorbed)}; {points} − Toughness {toughness} costs {absorbed.cost}{capped}"


def _energy_levels(screen: EnergyLevels) -> list[str]:
    return [dotted("Energy Level screen", f"DR {screen.dr}", f"Toughness {screen.toughness}"), *_power(screen)]


def _energy_levels_working(points: int, absorbed: Absorbed) -> str:
    toughness = f"Toughness {absorbed.terms['toughness']}"
    size = (f"within {toughness}", f"above {toughness}", "above its DR")[absorbed.cost]
    return f"{_stops(points, absorbed)}; {points} is {size}, so it gains {counted(absorbed.cost, 'level')}"


def _video_game(shield: VideoGame) -> list[str]:
    after = f" after {counted(shield.delay, 'quiet turn')}" if shield.delay else ""
    lines = [dotted("Video-game shield", f"regains {shield.recovery} a turn{after}", shield.overflow and "overflow")]
    if {"kinetic", "energy"} & set(shield.variants):
        lines.append("The rule's author advises against kinetic and energy: everyone takes the weapon that passes.")
    return lines + _variants(shield)


def _video_game_working(points: int, absorbed: Absorbed) -> str:
    multiplier, lost = absorbed.terms["multiplier"], absorbed.terms["lost"]
    cost = f"costs {absorbed.cost}" if multiplier == "1" else f"{points} × {multiplier} costs {absorbed.cost}"
    stops = f"lets {absorbed.through} overflow" if absorbed.through else "stops it all"
    return f"{stops}; {cost}" + (f", and the excess {lost} is lost" if lost else "")


def _semi_ablative(screen: SemiAblative) -> list[str]:
    specification = dotted(
        "Semi-ablative screen",
        f"regains {screen.recovery} DR a turn",
        not screen.divisors_wear and "divisors add no wear",
        screen.carried and f"{screen.carried} damage carried",
    )
    return [specification, *_variants(screen)]


def _semi_ablative_working(points: int, absorbed: Absorbed) -> str:
    carried = f" + {absorbed.terms['carried']} carried" if absorbed.terms["carried"] else ""
    wear = (
        f"wear of {absorbed.terms['wear']}{carried} costs {absorbed.cost} DR" if absorbed.terms["wear"] else "no wear"
    )
    return f"{_stops(points, absorbed)}; {wear}"


_WORDINGS = {
    "depleting": Wording(_depleting, _depleting_working),
    "energy-levels": Wording(_energy_levels, _energy_levels_working),
    "video-game": Wording(_video_game, _video_game_working),
    "semi-ablative": Wording(_semi_ablative, _semi_ablative_working),
    "unshielded": Wording(lambda shield: ["No shield"], _stops),
}
_PASSED: dict[Passed, str] = {
    "no screen": "none",
    "bypass": "bypassed",
    "lowered": "is lowered, and stops nothing",
    "dropped": "is dropped to recharge, and stops nothing",
    "burned out": "is burned out, and stops nothing",
    "empty": "is empty, and stops nothing",
    "variant": "does not stop this type of damage",
}


def specification(shield: AnyShield) -> list[str]:
    return _WORDINGS[shield.kind].specification(shield)


def working(kind: str, points: int, absorbed: Absorbed) -> str:
    return _PASSED[absorbed.passed] if absorbed.passed else _WORDINGS[kind].working(points, absorbed)

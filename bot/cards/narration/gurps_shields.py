"""What each kind of GURPS shield did to a blow."""

from typing import assert_type

from bot.cards.kit.text import counted
from bot.rules.gurps.shields.base import Absorbed, NoTerms, Passed, PoweredTerms, SemiAblativeTerms, VideoGameTerms

_PASSED: dict[Passed, str] = {
    "no screen": "none",
    "bypass": "bypassed",
    "lowered": "is lowered, and stops nothing",
    "dropped": "is dropped to recharge, and stops nothing",
    "burned out": "is burned out, and stops nothing",
    "empty": "is empty, and stops nothing",
    "variant": "does not stop this type of damage",
}


def _stops(points: int, absorbed: Absorbed, full_dr: int) -> str:
    dr = f"DR {full_dr}" if full_dr == absorbed.dr else f"DR {full_dr}, or {absorbed.dr} after the divisor,"
    return f"{dr} stops {points - absorbed.through}"


def _depleting(points: int, absorbed: Absorbed, terms: PoweredTerms) -> str:
    stops, toughness = _stops(points, absorbed, terms["full_dr"]), terms["toughness"]
    if not absorbed.cost:
        return f"{stops}; within Toughness {toughness}, so it costs nothing"
    capped = ", the most that one hit can" if absorbed.cost < points - toughness else ""
    return f"{stops}; {points} − Toughness {toughness} costs {absorbed.cost}{capped}"


def _energy_levels(points: int, absorbed: Absorbed, terms: PoweredTerms) -> str:
    stops, toughness = _stops(points, absorbed, terms["full_dr"]), f"Toughness {terms['toughness']}"
    size = (f"within {toughness}", f"above {toughness}", "above its DR")[absorbed.cost]
    return f"{stops}; {points} is {size}, so it gains {counted(absorbed.cost, 'level')}"


def _video_game(points: int, absorbed: Absorbed, terms: VideoGameTerms) -> str:
    multiplier, lost = terms["multiplier"], terms["lost"]
    cost = f"costs {absorbed.cost}" if multiplier == "1" else f"{points} × {multiplier} costs {absorbed.cost}"
    stops = f"lets {absorbed.through} overflow" if absorbed.through else "stops it all"
    return f"{stops}; {cost}" + (f", and the excess {lost} is lost" if lost else "")


def _semi_ablative(points: int, absorbed: Absorbed, terms: SemiAblativeTerms) -> str:
    carried = f" + {terms['carried']} carried" if terms["carried"] else ""
    wear = f"wear of {terms['wear']}{carried} costs {absorbed.cost} DR" if terms["wear"] else "no wear"
    return f"{_stops(points, absorbed, terms['full_dr'])}; {wear}"


def working(kind: str, points: int, absorbed: Absorbed) -> str:
    terms = absorbed.terms
    if "toughness" in terms:
        return (_energy_levels if kind == "energy-levels" else _depleting)(points, absorbed, terms)
    if "multiplier" in terms:
        return _video_game(points, absorbed, terms)
    if "wear" in terms:
        return _semi_ablative(points, absorbed, terms)
    assert_type(terms, NoTerms)  # so that a new kind's terms fail the type check until they have words
    assert absorbed.passed
    return _PASSED[absorbed.passed]

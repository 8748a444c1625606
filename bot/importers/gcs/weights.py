"""Weights, as GCS writes them."""

import re
from fractions import Fraction
from typing import Any

from bot.importers.documents import number, text

# GURPS rounds a kilogram to 2 pounds, and GCS follows it.
POUNDS_IN = {
    "lb": Fraction(1), "#": Fraction(1), "oz": Fraction(1, 16), "tn": Fraction(2_000), "t": Fraction(2_000),
    "kg": Fraction(2), "g": Fraction(1, 500),
}  # fmt: skip
_WEIGHT = re.compile(r"([+-]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?) ?([a-z#]*?)s?")


def pounds(weight: Any, usual_unit: str = "lb") -> Fraction | None:
    """None for what is not a weight."""
    match = _WEIGHT.fullmatch(text(str(weight) if isinstance(weight, float) else weight).lower())
    if not match:
        return None
    amount, unit = number(match[1].replace(",", "")), POUNDS_IN.get(match[2] or usual_unit)
    return None if amount is None or unit is None else amount * unit

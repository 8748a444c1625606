"""Numbers as people type them."""

import re
from fractions import Fraction

from bot.rules.values import limits
from bot.rules.values.names import folded, tidy
from bot.rules.values.refusal import Refusal

_YARDS_A_METRE = 1 / Fraction("0.9144")
_YARDS_IN = {
    "yards?|yds?|y": Fraction(1),
    "met(?:re|er)s?|m": _YARDS_A_METRE,
    "kilomet(?:re|er)s?|km": 1_000 * _YARDS_A_METRE,
    "feet|foot|ft": Fraction(1, 3),
    "miles?|mi": Fraction(1_760),
}
_MEASURE = re.compile(rf"(?<![a-z])({'|'.join(_YARDS_IN)})\.?$")
_WHOLE_YARDS_FROM = 10


def read_figure(digits: str) -> int:
    figure = int(digits.replace(",", "")[:40])
    limits.FIGURE.check(figure)
    return figure


def read_whole(text: str, what: str, least: int | None = None) -> int | None:
    """Read a whole number from a form's field. An empty field gives None."""
    digits = folded(text).replace(" ", "")
    if not digits:
        return None
    if not re.fullmatch(r"[-+]?\d+", digits) or (least is not None and read_figure(digits) < least):
        raise Refusal("bad_whole" if least is None else "bad_count", what=what, typed=text, least=least)
    return read_figure(digits)


def read_measure(text: str, what: str) -> Fraction | None:
    """Read megawatts or inches from a form's field, with or without the unit of measure."""
    digits = re.sub(r'\s*(mw|in|inch|inches|"|″)$', "", folded(text))
    if tidy(text) and read_ratio(digits) is None:
        raise Refusal("bad_measure", what=what, typed=text)
    return read_ratio(digits)


def measure_of(text: str) -> str | None:
    """The measure of length that the text ends with, such as `m`, if it has one."""
    measure = _MEASURE.search(folded(text))
    return measure[1] if measure else None


def read_yards(text: str, usual_measure: str | None = None) -> Fraction | None:
    """Read 4, 1.5, 1,900, 4 yd or 20 m, as yards. None for anything else.

    Another measure is rounded to whole yards, or for a short distance, to hundredths.
    """
    digits = _MEASURE.sub("", folded(text)).strip()
    if " " in digits:
        return None
    amount = read_ratio(digits.replace(",", "") if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", digits) else digits)
    measure = measure_of(text) or usual_measure or "yards"
    scale = next(yards for spellings, yards in _YARDS_IN.items() if re.fullmatch(spellings, measure))
    if amount is None or scale == 1:
        return amount
    yards = amount * scale
    limits.FIGURE.check(yards)
    return round(yards, 0 if yards >= _WHOLE_YARDS_FROM else 2)


def read_ratio(text: str) -> Fraction | None:
    """Read 2, 0.5, 0,5 or 1/3. None for anything else, including 1,000, which could mean 1."""
    text = text.replace(" ", "")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        return None
    if not re.fullmatch(r"\d{1,40}|\d{0,40}[.,]\d{1,40}|\d{1,40}/[1-9]\d{0,40}", text):
        return None
    ratio = Fraction(text.replace(",", "."))
    limits.FIGURE.check(ratio)
    if ratio.denominator > 10**limits.DECIMALS.most:
        limits.DECIMALS.check(ratio.denominator)
    return ratio

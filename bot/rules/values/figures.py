"""Numbers as people type them."""

import re
from fractions import Fraction

from bot.rules.values import limits
from bot.rules.values.names import folded, tidy
from bot.rules.values.refusal import Refusal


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


def read_yards(text: str) -> Fraction | None:
    """Read 4, 1.5, 1,900 or 4 yd. None for anything else."""
    digits = re.sub(r"\s*(yards?|yds?|y)\.?$", "", folded(text))
    if " " in digits:
        return None
    return read_ratio(digits.replace(",", "") if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", digits) else digits)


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

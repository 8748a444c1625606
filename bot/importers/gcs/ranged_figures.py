"""A ranged weapon's accuracy, range and load, as GCS writes them."""

import re
from contextlib import suppress
from enum import Enum
from fractions import Fraction

from bot.importers.documents import Reading, named, within_limit
from bot.rules.values import limits
from bot.rules.values.figures import read_yards
from bot.rules.values.reach import Reach
from bot.rules.values.refusal import Refusal

_YARDS_A_MILE = 1_760
_NOTHING = {"", "-", "–", "—", "0", "n/a"}
_ACCURACY = re.compile(r"\+?(\d{1,12})(?:\+(\d{1,12}))?")
_RANGE = re.compile(r"(?:(?P<half>[^/]*)/)?(?:(?P<least>[\d,.]+)[-–])?(?P<most>[^/]+)")
_MILES = re.compile(r"mi(?:les?|\.)?$")
# The magazine, the chamber, a flamer's seconds for each shot, and the time to reload.
_LOAD = re.compile(r"(\d{1,12})(?:\+(\d{1,12}))?(?:x\d+s?)?(?:\(.*)?")
_THROWN = re.compile(r"t(?:\(.*)?")


class Remark(Enum):
    """Something to note about a weapon. The card has one line for all the weapons that it is true of."""

    SCOPE = "accuracy with the scope's bonus"
    PELLETS = "loads counted in pellets"
    MINIMUM = "minimum range"
    ODD_ACCURACY = "accuracy that cannot be read"
    ODD_RANGE = "range that is a multiple of ST or cannot be read"
    ODD_LOAD = "load that cannot be read"


Remarks = dict[Remark, str]  # one weapon's, each with the figure that it is about


def note_remarks(by_weapon: dict[str, Remarks], reading: Reading) -> None:
    for remark in Remark:
        if weapons := named(f"{name} {remarks[remark]}" for name, remarks in by_weapon.items() if remark in remarks):
            notes = reading.inferred if remark in {Remark.SCOPE, Remark.PELLETS} else reading.left_out
            notes.append(f"{remark.value}: {weapons}")


def accuracy_from(stated: str, remarks: Remarks) -> int:
    """A weapon's accuracy. The 2 of 5+2 is a built-in scope, which is added, since whoever aims would use it."""
    figures = _ACCURACY.fullmatch(_bare(stated))
    if not figures:
        if _bare(stated) not in {*_NOTHING, "jet"}:
            remarks[Remark.ODD_ACCURACY] = stated
        return 0
    if scope := int(figures[2] or 0):
        remarks[Remark.SCOPE] = stated
    return within_limit(int(figures[1]) + scope)


def reach_from(stated: str, remarks: Remarks) -> Reach | None:
    """A weapon's range, from the likes of 150/1,900, the second figure alone, or 300/40-2,000 with a minimum."""
    if _bare(stated) in _NOTHING:
        return None
    if parts := _RANGE.fullmatch(_bare(stated)):
        in_miles = bool(_MILES.search(parts["most"]))
        half = Fraction(0) if (parts["half"] or "") in _NOTHING else _yards(parts["half"], in_miles=in_miles)
        most = _yards(parts["most"], in_miles=in_miles)
        if most and half is not None:
            if parts["least"]:
                remarks[Remark.MINIMUM] = stated
            return Reach(half=half if 0 < half < most else None, most=most)
    remarks[Remark.ODD_RANGE] = stated
    return None


def _yards(figure: str, *, in_miles: bool) -> Fraction | None:
    """One figure of a range, in yards. A figure with no unit has that of the range's last."""
    is_miles = _MILES.search(figure) or (in_miles and figure[-1].isdecimal())
    with suppress(Refusal):
        if (amount := read_yards(_MILES.sub("", figure))) is not None:
            yards = amount * _YARDS_A_MILE if is_miles else amount
            limits.FIGURE.check(yards)
            return yards
    return None


def is_thrown(load: str) -> bool:
    return bool(_THROWN.fullmatch(_bare(load)))


def load_from(stated: str, pellets: int, remarks: Remarks) -> int | None:
    """The shots in a full load: 30+1(3) is 31. They are counted in pellets, since an attack spends a shot for each."""
    figures = _LOAD.fullmatch(_bare(stated).replace(",", ""))
    if not figures:
        if _bare(stated) not in _NOTHING and not is_thrown(stated):
            remarks[Remark.ODD_LOAD] = stated
        return None
    load = within_limit((int(figures[1]) + int(figures[2] or 0)) * pellets)
    if load and pellets > 1:
        remarks[Remark.PELLETS] = str(load)
    return load or None


def _bare(stated: str) -> str:
    return stated.lower().replace(" ", "")

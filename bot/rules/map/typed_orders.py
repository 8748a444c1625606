"""Points, orders and launches as people type them: `12,7`, `P2+4`, `salvo at Raider`."""

import re
from typing import NamedTuple

from bot.rules.map.courses import HOLD, Course
from bot.rules.map.geometry import Point
from bot.rules.values import limits
from bot.rules.values.names import folded, tidy
from bot.rules.values.refusal import Refusal

_WIDE_MARKS = str.maketrans("\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}\N{FULLWIDTH SEMICOLON}", ",,;")
_WITH_A_DOT = r"[-+]? ?(?:\d+(?:\.\d+)?|\.\d+)"
_WITH_A_COMMA = r"[-+]? ?\d+(?:,\d\d?)?"
_POINTS = [
    re.compile(rf"(?:x ?[=:]? ?)?({number}){between}(?:y ?[=:]? ?)?({number})")
    for number, between in ((_WITH_A_DOT, "(?: ?[,;] ?| )"), (_WITH_A_COMMA, "(?: ?; ?|, | )"))
]
_TURN = r"(?P<side>p|port|s|stbd|starboard) ?(?P<points>\d+)"
_CHANGE = r"(?P<sign>[-+]) ?(?P<change>\d+)"
_BETWEEN = r"(?: ?[,;/&] ?| and | ?)"
_ORDERS = [re.compile(rf"{_TURN}(?:{_BETWEEN}{_CHANGE})?"), re.compile(rf"{_CHANGE}(?:{_BETWEEN}{_TURN})?")]
_HOLDING = {"hold", "hold course", "0"}
_GOING = re.compile(r"(?:go |move )?to(?: |(?=[-+(\d]))(.+)", re.IGNORECASE)


def _plain(typed: str) -> str:
    limits.ORDER_TEXT.check(len(typed))
    return folded(typed).translate(_WIDE_MARKS).strip("`\"' ").rstrip(".")


def as_a_point(typed: str) -> Point | None:
    text = _plain(typed).strip("()[] ")
    match = next(filter(None, (form.fullmatch(text) for form in _POINTS)), None)
    if match is None:
        return None
    point = Point(*(float(figure.replace(" ", "").replace(",", ".")) for figure in match.groups())).kept()
    check_point(point)
    return point


def check_point(point: Point) -> None:
    for coordinate in point:
        limits.COORDINATE.check(coordinate)


def is_none(typed: str) -> bool:
    return _plain(typed) == "none"


def read_place(typed: str) -> Point | None:
    """Read a point, or `none` for off the map, which gives None."""
    point = as_a_point(typed)
    if point is None and not is_none(typed):
        raise Refusal("bad_point", typed=typed)
    return point


def read_order(typed: str) -> Course | str:
    """Read a sealed order's course. For `to Raider`, give the name of the unit to go to."""
    text = _plain(typed)
    if text in _HOLDING:
        return HOLD
    if going := _GOING.fullmatch(tidy(typed).strip("`")):
        point = as_a_point(going[1])
        return Course(to=point) if point else going[1]
    match = next(filter(None, (form.fullmatch(text) for form in _ORDERS)), None)
    if match is None:
        raise Refusal("bad_order", typed=typed)
    points = int(match["points"] or 0)
    change = int(match["change"] or 0)
    limits.VELOCITY.check(max(points, change))
    to_port = (match["side"] or "").startswith("p")
    return Course(turn=-points if to_port else points, change=-change if match["sign"] == "-" else change)


def write_order(course: Course) -> str:
    """Write a course that has no goal as it is typed, such as `P2+4` or `hold`."""
    turn = f"{'S' if course.turn > 0 else 'P'}{abs(course.turn)}" if course.turn else ""
    change = f"{course.change:+}" if course.change else ""
    return f"{turn}{change}" or "hold"


class TypedLaunch(NamedTuple):
    weapon: str | None
    aim: Point | str  # a string is a unit's name


def read_launches(typed: str, names: list[str]) -> list[TypedLaunch]:
    """Read launches that are separated by semicolons. A point, or one of `names`, is never split."""
    known = set(map(folded, names))

    def is_a_target(text: str) -> bool:
        return bool(as_a_point(text)) or folded(text) in known

    if is_none(typed):
        return []
    launches = []
    for piece in [typed] if is_a_target(typed) else filter(tidy, typed.translate(_WIDE_MARKS).split(";")):
        *weapon, aim = [piece] if is_a_target(piece) else re.split(r"(?i)(?:^| )at | ?@ ?", tidy(piece), maxsplit=1)
        launches.append(TypedLaunch("".join(weapon) or None, as_a_point(aim) or tidy(aim)))
    if not launches:
        raise Refusal("bad_point", typed=typed)
    return launches

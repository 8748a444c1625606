"""Points, orders and launches as people type them: `12,7`, `P2+4`, `salvo at Raider`."""

import re
from typing import NamedTuple

from bot.rules.map.courses import HOLD, Course, Way
from bot.rules.map.geometry import Point
from bot.rules.values import limits
from bot.rules.values.names import folded, named_in_full, tidy, unpunctuated
from bot.rules.values.refusal import Refusal

_WIDE_MARKS = str.maketrans("\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}\N{FULLWIDTH SEMICOLON}", ",,;")
_WITH_A_DOT = r"[-+]? ?(?:\d+(?:\.\d+)?|\.\d+)"
_WITH_A_COMMA = r"[-+]? ?\d+(?:,\d\d?)?"
_POINTS = [
    re.compile(rf"(?:x ?[=:]? ?)?({number}){between}(?:y ?[=:]? ?)?({number})")
    for number, between in ((_WITH_A_DOT, "(?: ?[,;] ?| )"), (_WITH_A_COMMA, "(?: ?; ?|, | )"))
]
_SIDE = r"(?:to (?:the )?)?(?P<side>p|port|l|left|s|stbd|starboard|r|right)"
_POINTS_TURNED = r"(?:by )?(?<!\d)(?P<points>\d+)(?: ?(?:points?|pts?))?"
_HOLDING = (
    r"(?:hold|keep|maintain|same) (?:course|heading)(?: (?:and|&) (?:speed|velocity))?"
    r"|hold|coast|drift|steady|(?:go )?straight(?: on| ahead)?|no change"
)
_TURNS = (rf"(?:turn )?{_SIDE} ?{_POINTS_TURNED}", rf"(?:turn )?{_POINTS_TURNED} ?{_SIDE}", f"(?:{_HOLDING})")
_CHANGE = (
    r"(?:(?:speed |velocity |thrust )?(?:\+|(?P<minus>-))|(?:accel(?:erate)?|speed up)(?: by| ?\+)?"
    r"|(?P<slower>decel(?:erate)?|slow(?: down)?|brake)(?: by)?) ?(?P<change>\d+)"
)
_BETWEEN = r"(?: ?[,;/&] ?|,? (?:and|then|and then) | ?)"
_ORDERS = [
    re.compile(order)
    for turn in _TURNS
    for order in (rf"{turn}(?:{_BETWEEN}{_CHANGE})?", rf"{_CHANGE}(?:{_BETWEEN}{turn})?")
]
# An aim, and then a comma or `and` that leads to another weapon with an `at` of its own.
_NEXT_LAUNCH = re.compile(r"(\bat .+?)(?:,| and )(?= ?(?:\d+ ?x ?)?[^\W\d][^,;]* at )", re.IGNORECASE)
_AT = re.compile(r"(?:^| )at | ?@ ?", re.IGNORECASE)
_WAYS: dict[Way, str] = {
    "away from": r"(?:away|flee|retreat|back)(?: from)?|from",
    "behind": "behind",
    "to": "to(?:wards?)?|into",
}


def _plain(typed: str) -> str:
    limits.ORDER_TEXT.check(len(typed))
    return folded(unpunctuated(typed)).translate(_WIDE_MARKS)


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


class TypedDestination(NamedTuple):
    """This is a destination whose name has yet to be matched to a unit or a zone."""

    way: Way
    mark: Point | str


def as_a_destination(typed: str) -> TypedDestination | None:
    """Read the likes of `to 12,7`, `away from Raider` and `behind Crates`. Give None for any other text."""
    for way, words in _WAYS.items():
        form = rf"(?:(?:go|move|get|run|hide) )?(?:{words})(?: |(?=[-+(\d]))(.+)"
        if found := re.fullmatch(form, tidy(typed).strip("`"), re.IGNORECASE):
            return TypedDestination(way, as_a_point(found[1]) or found[1])
    return None


def read_order(typed: str) -> Course | TypedDestination:
    """Read a turn and a change of velocity, or a destination."""
    text = _plain(typed)
    if text == "0":
        return HOLD
    if destination := as_a_destination(typed):
        return destination
    match = next(filter(None, (form.fullmatch(text) for form in _ORDERS)), None)
    if match is None:
        raise Refusal("bad_order", typed=typed)
    given = match.groupdict()
    points = int(given.get("points") or 0)
    change = int(given["change"] or 0)
    limits.VELOCITY.check(max(points, change))
    to_port = (given.get("side") or "").startswith(("p", "l"))
    return Course(turn=-points if to_port else points, change=-change if given["minus"] or given["slower"] else change)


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

    def is_a_target(text: str) -> bool:
        return bool(as_a_point(text) or named_in_full(text, names))

    def weapon_and_aim(piece: str) -> tuple[str | None, str]:
        *weapon, aim = [piece] if is_a_target(piece) else _AT.split(tidy(piece), maxsplit=1)
        return "".join(weapon) or None, aim

    if is_none(typed):
        return []
    plain = typed.translate(_WIDE_MARKS)
    pieces = [typed] if is_a_target(typed) else list(filter(tidy, _NEXT_LAUNCH.sub(r"\1;", plain).split(";")))
    launches = []
    while pieces:
        weapon, aim = weapon_and_aim(pieces.pop(0))
        if pieces and is_a_target(f"{aim};{pieces[0]}"):
            if len(pieces) > 1 and as_a_point(";".join(pieces[:2])):
                raise Refusal("which_points", typed=typed)
            aim = f"{aim};{pieces.pop(0)}"
        launches.append(TypedLaunch(weapon, as_a_point(aim) or tidy(aim)))
    if not launches:
        raise Refusal("bad_point", typed=typed)
    return launches

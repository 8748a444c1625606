"""What the console shows on the map: the order that would be sealed, its menus, the ranges and the picture."""

from collections.abc import Sequence

from bot.cards.console.moves import end_under_orders
from bot.cards.kit.card import Attachment, MenuEntry
from bot.cards.kit.terms import ordnance
from bot.cards.kit.text import counted, dotted, mention, present, some, tenths, upper_first
from bot.cards.narration import positions
from bot.cards.pictures.markers import OrderEnd, Overlay
from bot.cards.refusals import reason
from bot.cards.sheets.map_card import map_picture, names_as_drawn, nearest_to
from bot.rules.base_unit import Ref
from bot.rules.choices.choice import stable_id
from bot.rules.console.helm import Helm
from bot.rules.console.layout import Surroundings
from bot.rules.map.courses import HOLD, Course, end_of
from bot.rules.map.geometry import Point, bearing, distance
from bot.rules.map.typed_orders import write_order
from bot.table.console import Console

_NEAREST_SHOWN = 4
_OVERRULES = "⚠ Seal would replace orders that you cannot read."


def seen_from(around: Surroundings, at: Point) -> str:
    """The range and bearing from the console's unit to a point, and the arc or facing that it lies in."""
    sides = around.reaches.sides
    side = around.position.side_towards(at, sides) if sides else None
    words = positions.range_and_bearing(around.position.at, at)
    if not side:
        return words
    return f"{words}, arc {side}" if side.isupper() else f"{words}, to your {side}"


def ranges(around: Surroundings | None) -> list[str]:
    if around is None:
        return []
    others = nearest_to(around.unit, around.position.at, around.placed)
    names = names_as_drawn(around.placed)
    lines = [f"{names[view.ref.id]} {seen_from(around, at)}" for view, at in others]
    return [f"At {positions.where(around.position)}", *some(lines, _NEAREST_SHOWN)]


def _followed(around: Surroundings, course: Course) -> tuple[Ref, Point] | tuple[None, None]:
    """The unit that the course follows, and the point to which that unit would coast."""
    marks = ((view.ref, view.position.coasts_to) for view in around.placed if view.position)
    return next((mark for mark in marks if mark[0].id == course.follows), (None, None))


def lines(console: Console, helm: Helm, around: Surroundings) -> list[str]:
    author = helm.sealed.readers[0] if helm.sealed and helm.sealed.readers else console.stamp.person
    by_another = author != console.stamp.person and f"by {mention(author, console.people)}"

    def order_line(heading: str, course: Course) -> str:
        order = positions.course_in_words(course, _followed(around, course)[0])
        return f"**{heading}** {order}: {positions.where_it_ends(helm.position, course)}"

    hindrance = console.layout.hindrance
    earlier = _replaced(helm)
    return [
        dotted(order_line("Sealed" if helm.is_sealed else "Seal", helm.course), helm.is_sealed and by_another),
        *present(
            len(set(helm.orders.values())) > 1 and "That is the first unit's order. Each of the others has its own."
        ),
        *positions.launches(helm.launches),
        *present(earlier and dotted(order_line("In place of", earlier), by_another), hindrance and reason(hindrance)),
        *present(helm.overrules and _OVERRULES, helm.is_sealed and "You can change it until all move."),
    ]


def _replaced(helm: Helm) -> Course | None:
    """The course that Seal would replace, if the viewer may read it."""
    return helm.sealed.course if helm.sealed and not helm.is_sealed else None


def in_brief(helm: Helm, around: Surroundings) -> str:
    def in_words(course: Course) -> str:
        return positions.course_in_words(course, _followed(around, course)[0])

    earlier = _replaced(helm)
    return dotted(
        f"{'Sealed' if helm.is_sealed else 'Seal'}: {in_words(helm.course)}",
        helm.launches and counted(len(helm.launches), "launch", "launches"),
        earlier and f"in place of {in_words(earlier)}",
        helm.drive and f"thrust {helm.drive.thrust}",
        helm.overrules and _OVERRULES,
    )


def _direction(helm: Helm, around: Surroundings, course: Course) -> str:
    if helm.drive:
        return f"{'Starboard' if course.turn > 0 else 'Port'} {abs(course.turn)}" if course.turn else "Straight on"
    if course.to:
        return f"Towards {bearing(helm.position.at, course.to)} o'clock"
    mark, _ = _followed(around, course)
    return f"To {mark.name}" if mark else "Hold"


def _speed(helm: Helm, course: Course) -> str:
    if course.to:
        return f"Distance {tenths(float(distance(helm.position.at, course.to)))}"
    return f"Velocity {helm.position.velocity + course.change}" + (f" ({course.change:+})" if course.change else "")


def _entries(helm: Helm, courses: Sequence[Course], labels: Sequence[str]) -> list[MenuEntry]:
    entries = []
    for course, label in zip(courses, labels, strict=True):
        end = upper_first(positions.where_it_ends(helm.position, course))
        entries.append(MenuEntry(label, f"pick:{stable_id(course)}", end, course == helm.course))
    return entries if len(entries) > 1 else []


def direction_menu(helm: Helm, around: Surroundings) -> tuple[str, list[MenuEntry]]:
    labels = [_direction(helm, around, course) for course in helm.directions]
    return "Turn" if helm.drive else "Go", _entries(helm, helm.directions, labels)


def speed_menu(helm: Helm) -> tuple[str, list[MenuEntry]]:
    labels = [_speed(helm, course) for course in helm.speeds]
    return "Velocity" if helm.drive else "Distance", _entries(helm, helm.speeds, labels)


def launch_entries(helm: Helm) -> list[MenuEntry]:
    entries = {}  # by value, since a menu may not have two entries with the same one
    if helm.launches:
        entries["launch:0"] = MenuEntry(f"Cancel {counted(len(helm.launches), 'launch', 'launches')}", "launch:0")
    for launch, mark in helm.more_launches:
        value = f"launch:{stable_id(launch)}"
        where = f"{upper_first(launch.gun)}, at {positions.point(launch.at)}, where it would end if it held course"
        entries[value] = MenuEntry(f"Launch {ordnance(launch.gun)} at {mark.name}", value, where)
    return list(entries.values())


def _alternatives(helm: Helm) -> list[OrderEnd]:
    """Where the other entries would end: each turn at the picked velocity, and each velocity for the picked turn."""
    ends = []
    for course in dict.fromkeys((*helm.directions, *helm.speeds)):
        end = end_of(helm.position, course)
        if end and course != helm.course:
            is_a_turn = helm.drive and course.turn != helm.course.turn
            ends.append(OrderEnd(end.at, write_order(HOLD.but(turn=course.turn)) if is_a_turn and course.turn else ""))
    return ends


def picture(console: Console, around: Surroundings) -> list[Attachment]:
    helm = console.layout.helm
    overlay = Overlay(own=around.unit.ref.id, sides=tuple(around.reaches.sides), rings=tuple(around.reaches.ranges))
    if helm:
        overlay = overlay._replace(
            plotted=end_under_orders(helm, around, helm.course),
            order_ends=tuple(_alternatives(helm)),
            aimed_at=tuple(launch.at for launch in helm.launches),
        )
    return map_picture(
        around.placed, around.zones, overlay._replace(target=console.layout.picks.target), first=around.unit.ref.id
    )

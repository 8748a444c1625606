"""The console's move, and its map."""

from collections.abc import Sequence

from bot.cards.kit import positions
from bot.cards.kit.card import Attachment
from bot.cards.kit.components import MenuEntry
from bot.cards.kit.text import counted, dotted, present, some, unescaped, upper_first
from bot.cards.kit.thrust import ordnance
from bot.cards.pictures.markers import Choice, Overlay
from bot.cards.refusals import reason
from bot.cards.sheets.map import map_picture, names_as_drawn, nearest_to
from bot.rules.console.helm import Helm, key_of
from bot.rules.console.lookout import Lookout
from bot.rules.identity import Ref
from bot.rules.map.courses import HOLD, Course, end_of, sent
from bot.rules.map.geometry import Point, bearing, distance
from bot.rules.map.typed import write_order
from bot.table.console import Console

_NEAREST = 4


def seen_from(lookout: Lookout, at: Point) -> str:
    sides = lookout.reaches.sides
    side = lookout.position.side_towards(at, sides) if sides else None
    which = side and (f"arc {side}" if side.isupper() else f"to your {side}")
    return ", ".join(present(positions.range_and_bearing(lookout.position.at, at), which))


def ranges(lookout: Lookout | None) -> list[str]:
    if lookout is None:
        return []
    others = nearest_to(lookout.unit, lookout.position.at, lookout.placed)
    names = names_as_drawn(lookout.placed)
    lines = [f"{names[view.ref.id]} {seen_from(lookout, at)}" for view, at in others]
    return [f"At {positions.where(lookout.position)}", *some(lines, _NEAREST)]


def _followed(lookout: Lookout, course: Course) -> tuple[Ref, Point] | tuple[None, None]:
    """With where it would coast to."""
    marks = ((view.ref, view.position.coasts_to) for view in lookout.placed if view.position)
    return next((mark for mark in marks if mark[0].id == course.follows), (None, None))


def lines(helm: Helm, lookout: Lookout) -> list[str]:
    def told(heading: str, course: Course) -> str:
        order = positions.order(course, _followed(lookout, course)[0])
        return f"**{heading}** {order}: {positions.where_it_ends(helm.position, course)}"

    earlier = helm.sealed.course if helm.sealed and not helm.is_sealed else None
    return [
        told("Sealed" if helm.is_sealed else "Seal", helm.course),
        *positions.launches(helm.launches),
        *present(earlier and told("In place of", earlier), helm.hindrance and reason(helm.hindrance)),
        *present(helm.overrules and "⚠ Seal would replace orders that you cannot read."),
        *present(helm.is_sealed and "You can change it until all move."),
    ]


def in_brief(helm: Helm, lookout: Lookout) -> str:
    order = unescaped(positions.order(helm.course, _followed(lookout, helm.course)[0]))
    return dotted(f"{'Sealed' if helm.is_sealed else 'Seal'}: {order}", helm.drive and f"thrust {helm.drive.thrust}")


def _way(helm: Helm, lookout: Lookout, course: Course) -> str:
    if helm.drive:
        return f"{'Starboard' if course.turn > 0 else 'Port'} {abs(course.turn)}" if course.turn else "Straight on"
    if course.to:
        return f"Towards {bearing(helm.position.at, course.to)} o'clock"
    mark, _ = _followed(lookout, course)
    return f"To {mark.name}" if mark else "Hold"


def _speed(helm: Helm, course: Course) -> str:
    if course.to:
        return f"Distance {round(distance(helm.position.at, course.to))}"
    return f"Velocity {helm.position.velocity + course.change}" + (f" ({course.change:+})" if course.change else "")


def _entries(helm: Helm, courses: Sequence[Course], labels: Sequence[str]) -> list[MenuEntry]:
    return [
        MenuEntry(
            label,
            f"pick:{key_of(course)}",
            upper_first(positions.where_it_ends(helm.position, course)),
            course == helm.course,
        )
        for course, label in zip(courses, labels, strict=True)
    ]


def way_menu(helm: Helm, lookout: Lookout) -> tuple[str, list[MenuEntry]]:
    entries = _entries(helm, helm.ways, [_way(helm, lookout, course) for course in helm.ways])
    return "Turn" if helm.drive else "Go", entries if entries[1:] else []


def speed_menu(helm: Helm) -> tuple[str, list[MenuEntry]]:
    entries = _entries(helm, helm.speeds, [_speed(helm, course) for course in helm.speeds])
    return "Velocity" if helm.drive else "Distance", entries if entries[1:] else []


def launch_entries(helm: Helm | None) -> list[MenuEntry]:
    if helm is None:
        return []
    aiming = {
        f"launch:{key_of(launch)}": (
            f"Launch {ordnance(launch.gun)} at {mark.name}",
            f"{upper_first(launch.gun)}, at {positions.point(launch.at)}, where it would end if it held course",
        )
        for launch, mark in helm.more_launches
    }
    cancel = [MenuEntry(f"Cancel {counted(len(helm.launches), 'launch', 'launches')}", "launch:0")]
    return [*(cancel if helm.launches else []), *(MenuEntry(label, value, at) for value, (label, at) in aiming.items())]


def _choices(helm: Helm) -> list[Choice]:
    """Each turn at the velocity that is picked, and each velocity for the turn."""
    choices = []
    for course in dict.fromkeys((*helm.ways, *helm.speeds)):
        if course != helm.course and (end := end_of(helm.position, course)):
            is_a_turn = helm.drive and course.turn != helm.course.turn
            choices.append(Choice(end.at, write_order(HOLD.but(turn=course.turn)) if is_a_turn and course.turn else ""))
    return choices


def picture(console: Console, lookout: Lookout) -> list[Attachment]:
    helm, target = console.layout.helm, console.layout.picks.target
    overlay = Overlay(own=lookout.unit.ref.id, sides=tuple(lookout.reaches.sides), rings=tuple(lookout.reaches.ranges))
    if helm:
        _, goal = _followed(lookout, helm.course)
        overlay = overlay._replace(
            plotted=sent(helm.position, goal, helm.farthest) if goal else end_of(helm.position, helm.course),
            choices=tuple(_choices(helm)),
            aimed_at=tuple(launch.at for launch in helm.launches),
        )
    return map_picture(lookout.placed, overlay._replace(target=target), first=lookout.unit.ref.id)

"""What each entry of a console's menus does to the picks."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import TypeVar

from bot.rules import actions
from bot.rules.base_unit import Aim
from bot.rules.choices.choice import stable_id
from bot.rules.console.fine_aim import RINGS, FineAim
from bot.rules.console.helm import Helm
from bot.rules.console.layout import Layout
from bot.rules.console.picks import MenuName, Picks
from bot.rules.values.refusal import Refusal

T = TypeVar("T")


def on_page(layout: Layout, menu: MenuName, page: int) -> Picks:
    return layout.picks.but(pages=layout.picks.pages | {menu: page})


def with_units(layout: Layout, units: Sequence[int], groups: Sequence[int]) -> Picks:
    """Pick units, or the groups that these members are in. A group wins, so that nothing need be unticked first."""
    in_groups = [unit for members in layout.groups.values() if set(members) & set(groups) for unit in members]
    wanted = tuple(in_groups or units)
    if not wanted or not set(wanted) <= {view.ref.id for view in layout.selectable}:
        raise Refusal("not_listed", what="unit")
    return Picks(units=wanted)


def with_target(layout: Layout, target: int) -> Picks:
    if target not in {view.ref.id for view in layout.fire.targets}:
        raise Refusal("not_listed", what="target")
    options = layout.picks.options.but(range=None)
    return layout.picks.but(target=target, aim=None, options=options, bystanders=(), pages={})


def with_weapon(layout: Layout, entry_id: int) -> Picks:
    chosen = next((each for each in layout.fire.weapons if each.id == entry_id), None)
    if chosen is None:
        raise Refusal("not_listed", what="weapon")
    aim, earlier = chosen.aim, layout.picks.aim
    if aim and earlier and aim.range is None:  # the target is no nearer for a change of weapon
        aim = aim.but(range=earlier.range)
    return layout.picks.but(weapon=chosen.weapon.name, aim=aim, options=layout.picks.options.but(range=None), pages={})


def _fine_aim(layout: Layout) -> FineAim:
    if layout.fire.fine_aim is None:
        raise Refusal("not_listed", what="attack")
    return layout.fire.fine_aim


def _nth(choices: Sequence[T], place: int, what: str) -> T:
    if not 0 <= place < len(choices):
        raise Refusal("not_listed", what=what)
    return choices[place]


def with_fine_aim_shown(layout: Layout, is_shown: int) -> Picks:
    return layout.picks.but(on_fine_aim=bool(is_shown), pages={})


def with_aim_taken(layout: Layout, is_aimed: int) -> Picks:
    return layout.picks.but(aimed=bool(is_aimed))


def with_range(layout: Layout, band: int) -> Picks:
    edge = _nth(_fine_aim(layout).options.bands, band, "range").edge
    return layout.picks.but(aim=(layout.picks.aim or Aim()).but(range=edge))


def with_location(layout: Layout, place: int) -> Picks:
    """The menu's first entry is for none."""
    return layout.picks.but(location=_nth([None, *_fine_aim(layout).options.locations], place, "location"))


def with_system(layout: Layout, place: int) -> Picks:
    """The menu's first entry is for none."""
    return layout.picks.but(system=_nth([None, *_fine_aim(layout).options.systems], place, "system"))


def with_guard(layout: Layout, entry_id: int) -> Picks:
    guard = next((other.guard for gun in layout.guns for other in gun.alternatives() if other.id == entry_id), None)
    if guard is None:
        raise Refusal("not_listed", what="gun")
    others = (each for each in layout.picks.guards if (each.unit, each.gun) != (guard.unit, guard.gun))
    return layout.picks.but(guards=(*others, guard), pages={})


def _helm(layout: Layout) -> Helm:
    if layout.helm is None:
        raise Refusal("not_listed", what="order")
    return layout.helm


def with_course(layout: Layout, entry_id: int) -> Picks:
    helm = _helm(layout)
    course = next((course for course in (*helm.directions, *helm.speeds) if stable_id(course) == entry_id), None)
    if course is None:
        raise Refusal("not_listed", what="order")
    return layout.picks.but(orders=helm.orders.but(course=course))


def with_launch(layout: Layout, entry_id: int) -> Picks:
    """Add a launch to the order, or for an id of 0, cancel them all."""
    helm = _helm(layout)
    launch = next((launch for launch, _ in helm.more_launches if stable_id(launch) == entry_id), None)
    if entry_id and launch is None:
        raise Refusal("not_listed", what="launch")
    return layout.picks.but(orders=helm.orders.but(launches=(*helm.launches, launch) if launch else ()), pages={})


def with_ring(layout: Layout, ring: int) -> Picks:
    return layout.picks.but(ring=_nth(RINGS, ring, "distance"))


def with_bystanders(layout: Layout, entry_ids: Collection[int]) -> Picks:
    """Put these bystanders at the distance that is picked, in place of all who were there."""
    picks = layout.picks
    here = {
        each.view.ref.id: actions.InBlast(unit=each.view.ref.id, distance=Fraction(picks.ring), facing=each.facing)
        for each in _fine_aim(layout).bystanders
        if each.id in entry_ids
    }
    elsewhere = [each for each in picks.bystanders if each.distance != picks.ring and each.unit not in here]
    return picks.but(bystanders=tuple(sorted([*elsewhere, *here.values()], key=lambda each: each.distance)))

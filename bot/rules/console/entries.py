"""What each entry of a console's menus does to the picks, and what its forms come to."""

import re
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from bot.rules import actions
from bot.rules.base_unit import Aim
from bot.rules.choices.answers import dodge
from bot.rules.choices.choice import stable_id
from bot.rules.console.fine_aim import RINGS, FineAim
from bot.rules.console.layout import Layout
from bot.rules.console.picks import ATTACK_BOXES, DIVERT_BOXES, DODGE_BOXES, SHIFT_BOXES, AttackOptions, MenuName, Picks
from bot.rules.map.courses import Sealed
from bot.rules.secrecy.views import AttackView
from bot.rules.values.fields import read_options
from bot.rules.values.figures import read_whole
from bot.rules.values.names import tidy
from bot.rules.values.refusal import Refusal

T = TypeVar("T")


def _listed(found: T | None, what: str) -> T:
    """What a press names. It is refused if the console no longer lists it."""
    if found is None:
        raise Refusal("not_listed", what=what)
    return found


def _nth(choices: Sequence[T], place: int, what: str) -> T:
    if not 0 <= place < len(choices):
        raise Refusal("not_listed", what=what)
    return choices[place]


def _fine_aim(layout: Layout) -> FineAim:
    return _listed(layout.fire.fine_aim, "attack")


def on_page(layout: Layout, menu: MenuName, page: int) -> Picks:
    return layout.picks.but(pages=layout.picks.pages | {menu: page})


def with_units(layout: Layout, units: Sequence[int], groups: Sequence[int]) -> Picks:
    """Pick units, or the groups that these members are in. A group wins, so that nothing need be unticked first."""
    in_groups = [unit for members in layout.groups.values() if set(members) & set(groups) for unit in members]
    wanted = tuple(in_groups or units)
    if not wanted or not set(wanted) <= {view.ref.id for view in layout.selectable}:
        raise Refusal("not_listed", what="unit")
    return Picks(units=wanted, unsealed=layout.picks.unsealed)


def with_target(layout: Layout, target: int) -> Picks:
    if target not in {view.ref.id for view in layout.fire.targets}:
        raise Refusal("not_listed", what="target")
    options = layout.picks.options.but(range=None)
    return layout.picks.but(target=target, aim=None, options=options, bystanders=(), pages={})


def with_weapon(layout: Layout, entry_id: int) -> Picks:
    chosen = _listed(next((each for each in layout.fire.weapons if each.id == entry_id), None), "weapon")
    aim, earlier = chosen.aim, layout.picks.aim
    if aim and earlier and aim.range is None:  # the target is no nearer for a change of weapon
        aim = aim.but(range=earlier.range)
    return layout.picks.but(weapon=chosen.weapon.name, aim=aim, options=layout.picks.options.but(range=None), pages={})


def with_fine_aim_shown(layout: Layout, is_shown: int) -> Picks:
    return layout.picks.but(on_fine_aim=bool(is_shown), pages={})


def with_aim_taken(layout: Layout, is_aimed: int) -> Picks:
    return layout.picks.but(aimed=bool(is_aimed))


def with_range(layout: Layout, band: int) -> Picks:
    edge = _nth(_fine_aim(layout).options.bands, band, "range").edge
    return layout.picks.but(aim=(layout.picks.aim or Aim()).but(range=edge))


def with_location(layout: Layout, place: int) -> Picks:
    """Pick the hit location at this place in the menu, whose first entry is for none."""
    return layout.picks.but(location=_nth([None, *_fine_aim(layout).options.locations], place, "location"))


def with_system(layout: Layout, place: int) -> Picks:
    """Pick the system at this place in the menu, whose first entry is for none."""
    return layout.picks.but(system=_nth([None, *_fine_aim(layout).options.systems], place, "system"))


def with_guard(layout: Layout, entry_id: int) -> Picks:
    named = (other.guard for gun in layout.guns for other in gun.alternatives() if other.id == entry_id)
    guard = _listed(next(named, None), "gun")
    others = (each for each in layout.picks.guards if (each.unit, each.gun) != (guard.unit, guard.gun))
    return layout.picks.but(guards=(*others, guard), pages={})


def with_rare_deeds_shown(layout: Layout, is_shown: int) -> Picks:
    return layout.picks.but(on_rare_deeds=bool(is_shown), pages={})


def _with_orders(layout: Layout, orders: Mapping[int, Sealed]) -> Picks:
    return layout.picks.but(unsealed={**layout.picks.unsealed, **orders}, pages={})


def with_course(layout: Layout, entry_id: int) -> Picks:
    helm = _listed(layout.helm, "order")
    named = (course for course in (*helm.directions, *helm.speeds) if stable_id(course) == entry_id)
    course = _listed(next(named, None), "order")
    orders = {unit: its_own.but(course=course) for unit, its_own in helm.orders.items()}
    return _with_orders(layout, orders).but(destination=None)


def with_destination(layout: Layout, entry_id: int) -> Picks:
    """Pick for each unit the course that takes it to a destination."""
    helm = _listed(layout.helm, "order")
    route = _listed(next((each for each in helm.routes if stable_id(each.destination) == entry_id), None), "order")
    orders = {unit: its_own.but(course=route.courses[unit]) for unit, its_own in helm.orders.items()}
    return _with_orders(layout, orders).but(destination=route.destination)


def with_launch(layout: Layout, entry_id: int) -> Picks:
    """Add a launch to the first unit's order, or for an id of 0, cancel all that it has."""
    helm = _listed(layout.helm, "order")
    launch = next((launch for launch, _ in helm.more_launches if stable_id(launch) == entry_id), None)
    if entry_id and launch is None:
        raise Refusal("not_listed", what="launch")
    launches = (*helm.launches, launch) if launch else ()
    return _with_orders(layout, {layout.picks.units[0]: Sealed(course=helm.course, launches=launches)})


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


# Forms. Their boxes are options of the actions, and are read as the commands read them.

Entered = Mapping[str, str]  # by the name of each box


_BYPASS = re.compile(r"[\s,;]*(?:\band\b)?\s*bypass\s*(?:\band\b)?[\s,;]*", re.IGNORECASE)


def with_options(layout: Layout, entered: Entered) -> Picks:
    """The picks with an attack's options. A form has at most five boxes, so in GURPS bypass shares wounding's."""
    wounding, bypasses = _BYPASS.subn("", tidy(entered.get("wounding", "")))
    given = read_options(ATTACK_BOXES, {**entered, "wounding": wounding})
    given["bypass"] = bool(bypasses or given.get("bypass")) or None
    given["modifier"] = given.get("modifier") or None
    return layout.picks.but(options=AttackOptions(**given))


def _attacks_meant(layout: Layout, entered: Entered) -> Sequence[AttackView]:
    number = read_whole(entered.get("attack", ""), "attack's number", least=1)
    if number and number > len(layout.attacks):
        raise Refusal("too_high", option="attack", most=len(layout.attacks))
    return [layout.attacks[number - 1]] if number else layout.attacks


def dodge_with_a_modifier(entered: Entered, layout: Layout) -> actions.Action | None:
    given = read_options(DODGE_BOXES, entered)
    dodges = [dodge(attack.target.id, attack.id).but(**given) for attack in _attacks_meant(layout, entered)]
    return actions.together(dodges) if dodges else None


def number_dodged(entered: Entered, layout: Layout) -> actions.Action | None:
    attack = next(iter(_attacks_meant(layout, entered)), None)
    given = read_options(DODGE_BOXES, entered)
    if attack and not given:
        raise Refusal("dodged_too_many", hits=attack.hits)
    return attack and actions.Defend(unit=attack.target.id, attack=attack.id, **given)


def shift(entered: Entered, layout: Layout) -> actions.Action:
    return actions.ShiftPower(unit=layout.picks.units[0], **{"to": ""} | read_options(SHIFT_BOXES, entered))


def divert(entered: Entered, layout: Layout) -> actions.Action:
    given = read_options(DIVERT_BOXES, entered)
    if not given.get("divert"):
        raise Refusal("bad_measure", what="power", typed=entered["divert"])
    given["repeat"] = given.get("repeat") or None  # a no must not cancel a standing order
    return actions.Recharge(unit=layout.picks.units[0], **given)

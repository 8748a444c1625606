"""From what is chosen in a console's menus, or typed in its forms, to new picks or an action."""

import re
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from bot.rules import actions
from bot.rules.aiming import Aim
from bot.rules.console.answers import answering
from bot.rules.console.guarding import changes
from bot.rules.console.helm import Helm, key_of
from bot.rules.console.layout import Layout
from bot.rules.console.picks import AttackOptions, MenuName, Picks
from bot.rules.console.sighting import RINGS, Sighting
from bot.rules.dice import read_rolled
from bot.rules.gurps.injury import read_wounding
from bot.rules.parsing import folded, read_measure, read_whole, tidy
from bot.rules.refusal import Refusal
from bot.rules.secrecy.views import AttackView

T = TypeVar("T")
Entered = Mapping[str, str]

_BYPASS = re.compile(r"[\s,;]*(?:\band\b)?\s*bypass\s*(?:\band\b)?[\s,;]*", re.IGNORECASE)
_YES_OR_NO = {"": None, "no": None, "n": None, "false": None, "yes": True, "y": True, "true": True, "bypass": True}


def on_page(layout: Layout, menu: MenuName, page: int) -> Picks:
    return layout.picks.but(pages=layout.picks.pages | {menu: page})


def with_units(layout: Layout, units: Sequence[int], groups: Sequence[int]) -> Picks:
    """A group stands by itself, so that whoever was ticked before need not be unticked. It is named by any member."""
    in_groups = [unit for members in layout.groups.values() if set(members) & set(groups) for unit in members]
    wanted = tuple(in_groups or units)
    if not wanted or not set(wanted) <= {view.ref.id for view in layout.choices}:
        raise Refusal("not_on_offer", what="unit")
    return Picks(units=wanted)


def with_target(layout: Layout, target: int) -> Picks:
    if target not in {view.ref.id for view in layout.firing.targets}:
        raise Refusal("not_on_offer", what="target")
    options = layout.picks.options.but(range=None)
    return layout.picks.but(target=target, aim=None, options=options, bystanders=(), pages={})


def with_way(layout: Layout, key: int) -> Picks:
    way = next((way for way in layout.firing.ways if way.key == key), None)
    if way is None:
        raise Refusal("not_on_offer", what="weapon")
    options, aim, earlier = layout.picks.options.but(range=None), way.aim, layout.picks.aim
    if aim and earlier and aim.range is None:  # the target is no nearer for a change of weapon
        aim = aim.but(range=earlier.range)
    return layout.picks.but(weapon=way.weapon.name, aim=aim, options=options, pages={})


def _sighting(layout: Layout) -> Sighting:
    if layout.firing.sighting is None:
        raise Refusal("not_on_offer", what="attack")
    return layout.firing.sighting


def _nth(choices: Sequence[T], place: int, what: str) -> T:
    if not 0 <= place < len(choices):
        raise Refusal("not_on_offer", what=what)
    return choices[place]


def with_sighting(layout: Layout, is_shown: int) -> Picks:
    return layout.picks.but(sighting=bool(is_shown), pages={})


def with_aiming(layout: Layout, is_aimed: int) -> Picks:
    return layout.picks.but(aimed=bool(is_aimed))


def with_range(layout: Layout, band: int) -> Picks:
    edge = _nth(_sighting(layout).sights.bands, band, "range").edge
    return layout.picks.but(aim=(layout.picks.aim or Aim()).but(range=edge))


def with_location(layout: Layout, place: int) -> Picks:
    """The first is none at all."""
    return layout.picks.but(location=_nth([None, *_sighting(layout).sights.locations], place, "location"))


def with_system(layout: Layout, place: int) -> Picks:
    """The first is none at all."""
    return layout.picks.but(system=_nth([None, *_sighting(layout).sights.systems], place, "system"))


def with_guard(layout: Layout, key: int) -> Picks:
    guard = next((each.guard for each in changes(layout.postings) if each.key == key), None)
    if guard is None:
        raise Refusal("not_on_offer", what="gun")
    others = (each for each in layout.picks.guards if (each.unit, each.gun) != (guard.unit, guard.gun))
    return layout.picks.but(guards=(*others, guard), pages={})


def _helm(layout: Layout) -> Helm:
    if layout.helm is None:
        raise Refusal("not_on_offer", what="order")
    return layout.helm


def with_course(layout: Layout, key: int) -> Picks:
    helm = _helm(layout)
    course = next((course for course in (*helm.ways, *helm.speeds) if key_of(course) == key), None)
    if course is None:
        raise Refusal("not_on_offer", what="order")
    return layout.picks.but(orders=helm.orders.but(course=course))


def with_launch(layout: Layout, key: int) -> Picks:
    """One more, or for 0, none at all."""
    helm = _helm(layout)
    launch = next((launch for launch, _ in helm.more_launches if key_of(launch) == key), None)
    if key and launch is None:
        raise Refusal("not_on_offer", what="launch")
    return layout.picks.but(orders=helm.orders.but(launches=(*helm.launches, launch) if launch else ()), pages={})


def with_ring(layout: Layout, ring: int) -> Picks:
    return layout.picks.but(ring=_nth(RINGS, ring, "distance"))


def with_bystanders(layout: Layout, keys: Collection[int]) -> Picks:
    """They take the place of all who were at that distance."""
    picks = layout.picks
    here = {
        each.view.ref.id: actions.InBlast(unit=each.view.ref.id, distance=Fraction(picks.ring), facing=each.facing)
        for each in _sighting(layout).bystanders
        if each.key in keys
    }
    elsewhere = [each for each in picks.bystanders if each.distance != picks.ring and each.unit not in here]
    return picks.but(bystanders=tuple(sorted([*elsewhere, *here.values()], key=lambda each: each.distance)))


def with_options(layout: Layout, entered: Entered) -> Picks:
    """A form has five fields, so in GURPS bypass shares one with wounding."""
    wounding, bypasses = _BYPASS.subn("", tidy(entered.get("wounding", "")))
    bypass = folded(entered.get("bypass", ""))
    if bypass not in _YES_OR_NO:
        raise Refusal("yes_or_no", what="bypass", typed=bypass)
    options = AttackOptions(
        modifier=read_whole(entered.get("modifier", ""), "modifier") or None,
        skill=read_whole(entered.get("skill", ""), "skill"),
        shots=read_whole(entered.get("shots", ""), "number of shots", least=1),
        range=read_measure(entered.get("range", ""), "range"),
        rolled=read_rolled(entered.get("rolled") or None) or None,
        wounding=read_wounding(wounding or None),
        bypass=True if bypasses else _YES_OR_NO[bypass],
    )
    return layout.picks.but(options=options)


def _attacks_meant(layout: Layout, entered: Entered) -> Sequence[AttackView]:
    number = read_whole(entered.get("attack", ""), "attack's number", least=1)
    if number and number > len(layout.attacks):
        raise Refusal("too_high", option="attack", most=len(layout.attacks))
    return [layout.attacks[number - 1]] if number else layout.attacks


def dodging(entered: Entered, layout: Layout) -> actions.Action | None:
    modifier = read_whole(entered["modifier"], "modifier") or 0
    answers = [
        answering(attack.target.id, attack.id, dodge=True, modifier=modifier)
        for attack in _attacks_meant(layout, entered)
    ]
    return actions.together(answers) if answers else None


def having_dodged(entered: Entered, layout: Layout) -> actions.Action | None:
    attack = next(iter(_attacks_meant(layout, entered)), None)
    dodged = read_whole(entered["dodged"], "number dodged", least=0)
    if attack and dodged is None:
        raise Refusal("dodged_too_many", hits=attack.hits)
    return attack and actions.Defend(unit=attack.target.id, attack=attack.id, dodged=dodged)


def shifting(entered: Entered, layout: Layout) -> actions.Action:
    return actions.ShiftPower(
        unit=layout.picks.units[0],
        to=entered["to"],
        source=entered["from"] or None,
        amount=read_whole(entered["amount"], "amount", least=1),
        skill=read_whole(entered.get("skill", ""), "skill"),
        modifier=read_whole(entered["modifier"], "modifier") or 0,
    )


def diverting(entered: Entered, layout: Layout) -> actions.Action:
    power, repeat = read_measure(entered["divert"], "power"), folded(entered["repeat"])
    if not power:
        raise Refusal("bad_measure", what="power", typed=entered["divert"])
    if repeat not in _YES_OR_NO:
        raise Refusal("yes_or_no", what="a standing order", typed=repeat)
    facing = entered["facing"] or None
    return actions.Recharge(unit=layout.picks.units[0], divert=power, facing=facing, repeat=_YES_OR_NO[repeat])

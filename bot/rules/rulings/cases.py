"""A hit, and what it is tried against."""

from collections.abc import Sequence
from typing import assert_never

from bot.rules import actions
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.map.zones import Zone, seen_zones
from bot.rules.moves.damage_text import damage_for
from bot.rules.rulings.gurps_cases import Attacking, Contender, GurpsCase, contenders, described_units, gurps_case
from bot.rules.rulings.thrust_cases import SCREEN_TYPES, ThrustCase, described_ship, thrust_case
from bot.rules.rulings.trial import Described
from bot.rules.state.encounter import Header, Unit
from bot.rules.thrust.salvo import names_a_weapon
from bot.rules.thrust.ship import Ship
from bot.rules.values.refusal import Refusal, refuse_options
from bot.rules.values.status import Tag

Case = GurpsCase | ThrustCase


def live_case(header: Header, unit: Unit, described: Described, hit: actions.Hit, rerolls: bool | None) -> Case:
    """Make a case against a unit in the fight that has this header."""
    refuse_options("a target brings its own figures", **described._asdict())
    unit = _with_its_ground(unit, seen_zones(header.zones_in_force))
    match unit:
        case GurpsUnit():
            _must_not_be_a_name(hit.damage)
            return gurps_case(hit, [unit], rerolls)
        case Ship():
            return thrust_case(hit, unit, header.rerolls if rerolls is None else rerolls)
        case _:
            assert_never(unit)


def comparison(
    header: Header, target: Unit, armed: Sequence[Unit], described: Described, hit: actions.Hit, given: Attacking
) -> list[Contender]:
    """Make a case of each of these units' weapons against a unit in the fight. The `hit` has no damage."""
    refuse_options("a target brings its own figures", **described._asdict())
    refuse_options(
        "that is for one damage, and not a comparison", distance=hit.blast, hits=hit.hits if hit.hits > 1 else None
    )
    target = _with_its_ground(target, seen_zones(header.zones_in_force))
    if not isinstance(target, GurpsUnit):
        raise Refusal("odds_need_damage")
    return contenders(header, armed, GurpsCase(hit, [target]), given)


def _with_its_ground(unit: Unit, zones: Sequence[Zone]) -> Unit:
    """Give the unit the effects of the zones that it is in as conditions, since a case is tried away from the map."""
    tags = [Tag(name=each.name, effects=each.effects) for each in unit.influences(zones) if each.is_a_zone]
    return unit.with_status(lambda status: status.but(conditions=(*status.conditions, *tags))) if tags else unit


def described_case(described: Described, hit: actions.Hit, rerolls: bool | None) -> Case:
    refuse_options("only a target has facings", facing=hit.facing)
    is_a_salvo = names_a_weapon(hit.damage)
    if not (is_a_salvo or described.kind in SCREEN_TYPES or described.level):
        _must_not_be_a_name(hit.damage)
    if is_a_salvo and described.kind not in {*SCREEN_TYPES, None}:
        raise Refusal("salvo_and_gurps_kind", typed=hit.damage, kind=described.kind)
    if is_a_salvo and described.kind is None and described.dr:
        raise Refusal("salvo_and_dr", typed=hit.damage)
    if is_a_salvo or described.kind in SCREEN_TYPES:
        return thrust_case(hit, described_ship(described), bool(rerolls))
    return gurps_case(hit, described_units(described), rerolls)


def _must_not_be_a_name(damage: str) -> None:
    """Refuse a word that is no damage. Had it named a saved weapon, that weapon's damage would stand in its place."""
    try:
        damage_for(damage)
    except Refusal as refusal:
        if refusal.reason == "bad_damage" and damage[:1].isalpha():
            raise Refusal("no_weapon_to_rule_on", typed=damage) from None

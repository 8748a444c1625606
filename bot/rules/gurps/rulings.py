"""What a hit would do to GURPS units, real or described."""

from typing import Literal, NamedTuple

from bot.rules import actions, events, limits
from bot.rules.damage_text import damage_for
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.shields import KINDS
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.refusal import Refusal, refuse_options
from bot.rules.rulings.described import Described
from bot.rules.rulings.trial import trial


class GurpsCase(NamedTuple):
    hit: actions.Hit
    targets: list[GurpsUnit]


def gurps_case(hit: actions.Hit, targets: list[GurpsUnit], rerolls: bool | None) -> GurpsCase:
    limits.HITS.check(hit.hits)
    limits.DICE_A_COMMAND.check(damage_for(hit.damage).dice * hit.hits)
    refuse_options("this is GURPS damage, not a Full Thrust salvo", range=hit.range, rerolls=rerolls)
    return GurpsCase(hit, targets)


def described_units(described: Described) -> list[GurpsUnit]:
    """One, or with a DR and no kind, one of every kind."""
    refuse_options("level is for a standard or advanced Full Thrust screen", level=described.level)
    if described.kind is None and described.dr:
        refuse_options("the kinds count points differently, so name a kind", points=described.points)
        return [_unit(described, kind) for kind, shield in KINDS.items() if "dr" in shield.editable]
    if described.kind is None and described.armor is None and described.hp is None:
        raise Refusal("ruling_needs_target")
    return [_unit(described, described.kind or "unshielded")]


def _unit(described: Described, kind: str) -> GurpsUnit:
    shield_kind = KINDS[kind]
    given = ShieldEdit(dr=described.dr, points=described.points, overflow=described.overflow).given()
    fitting = {name: value for name, value in given.items() if name in shield_kind.editable}
    if described.kind or not described.dr:
        refuse_options(f"the kind is {kind}", **{name: given[name] for name in given if name not in fitting})
    if "dr" in shield_kind.editable and not described.dr:
        raise Refusal("dr_needed", kind=kind)
    shield = shield_kind.model_validate({"dr": described.dr} if described.dr else {}).edited(
        ShieldEdit(**fitting), None
    )
    return GurpsUnit(
        name=kind.capitalize(),
        shield=shield,
        armor=read_armor(described.armor),
        hp=described.hp,
        body=described.body or shield.default_body,
    )


class NotableRoll(NamedTuple):
    which: Literal["lowest", "average", "highest"]
    points: int


def notable_rolls(damage: Damage) -> list[NotableRoll]:
    return [
        NotableRoll("lowest", damage.least),
        NotableRoll("average", damage.average),
        NotableRoll("highest", damage.most),
    ]


class WhatIf(NamedTuple):
    roll: NotableRoll | None  # None where the dice were entered, or there are none
    struck: events.Struck


def what_if(unit: GurpsUnit, hit: actions.Hit) -> list[WhatIf]:
    damage = damage_for(hit.damage)
    if hit.rolled or not damage.dice:
        return [WhatIf(None, _struck(unit, hit))]
    return [
        WhatIf(roll, _struck(unit, hit.but(damage=str(damage._replace(not_applied=()).flat(roll.points)))))
        for roll in notable_rolls(damage)
    ]


def _struck(unit: GurpsUnit, hit: actions.Hit) -> events.Struck:
    (step,) = trial(unit, hit.but(target=unit.id))
    return step.events_of(events.Struck)[0]
